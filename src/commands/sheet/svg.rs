//! Draws pages as SVG, with their paragraphs tinted and numbered in reading order.

use crate::diagnostic::count;
use crate::report::elide;
use crate::solvers::pdf::{Document, TextSpan};
use crate::solvers::reflow::LineFrame;
use crate::solvers::sheet::Reading;
use crate::svg::{Colour, Font, Paint, Path, Point, Svg};

const MOST_PAGES: usize = 6;
const PAGES_ACROSS: usize = 2;
/// Whatever lies beyond this on a page, in pixels, is left out.
const LARGEST_PAGE: f32 = 2400.0;
/// The space round a page, and above it for its number.
const PAGE_GAP: f64 = 30.0;

/// A page to draw, in pixels.
struct DrawnPage<'a> {
    number: usize,
    size: Point,
    /// Its lines in reading order, and then those that were left out.
    frames: Vec<LineFrame>,
    /// Its pieces of text, each with the left end of its middle line.
    texts: Vec<(Point, std::borrow::Cow<'a, str>, Font)>,
}

/// The picture of text on a grid of cells.
pub fn of_text(text: &str, reading: &Reading) -> Svg {
    const SIZE: f32 = 11.0;
    const CELL: f32 = 0.6 * SIZE;
    const ROW: f32 = 15.0;
    const BORDER: f32 = 34.0;
    let lines = || reading.lines.iter().chain(&reading.heads);
    let mut used: Vec<usize> = lines()
        .map(|line| {
            reading
                .pages
                .partition_point(|rows| rows.end <= line.row as usize)
        })
        .collect();
    used.sort_unstable();
    used.dedup();
    let page = |&at: &usize| {
        let rows = &reading.pages[at];
        let mut page = DrawnPage {
            number: at + 1,
            size: (0.0, 0.0),
            frames: Vec::new(),
            texts: Vec::new(),
        };
        for line in lines().filter(|line| rows.contains(&(line.row as usize))) {
            let [left, right] =
                [line.cells.start, line.cells.end].map(|cell| BORDER + CELL * cell as f32);
            let baseline = BORDER + ROW * (line.row as usize - rows.start) as f32;
            if left.max(baseline) < LARGEST_PAGE {
                let words = elide(
                    &text[line.bytes.start as usize..line.bytes.end as usize],
                    ((LARGEST_PAGE - left) / CELL) as usize,
                );
                let (right, paragraph) = (
                    right.min(LARGEST_PAGE),
                    line.paragraph.map(|at| at as usize),
                );
                let font = Font::new(SIZE.into(), Colour::Ink).mono();
                page.texts
                    .push(((left.into(), (baseline - 0.35 * SIZE).into()), words, font));
                page.frames.push(LineFrame {
                    page: at,
                    left,
                    right,
                    baseline,
                    size: SIZE,
                    paragraph,
                });
                page.size = (
                    page.size.0.max((right + BORDER).into()),
                    page.size.1.max((baseline + BORDER - SIZE).into()),
                );
            }
        }
        page
    };
    draw(used.iter().take(MOST_PAGES).map(page).collect(), used.len())
}

/// The picture of a PDF. The viewer's typeface stands in for the file's, made small enough to fit.
pub fn of_pdf(document: &Document, frames: &[LineFrame]) -> Svg {
    const MOST_SPANS: usize = 5000;
    const EMS_PER_LETTER: f32 = 0.46;
    let mut used: Vec<usize> = frames.iter().map(|frame| frame.page).collect();
    used.sort_unstable();
    used.dedup();
    let page = |&at: &usize| {
        let page = &document.pages[at];
        let (width, height) = (
            page.width.clamp(1.0, LARGEST_PAGE),
            page.height.clamp(1.0, LARGEST_PAGE),
        );
        let is_inside = |left: f32, baseline: f32| {
            (0.0..width).contains(&left) && (0.0..height).contains(&baseline)
        };
        let spans = page
            .spans
            .iter()
            .filter(|span| !span.is_turned && is_inside(span.left, span.baseline));
        let spans = spans.take(MOST_SPANS);
        // One scale for the whole page looks even, and lets nearly every span fit.
        let fit = |span: &TextSpan| {
            (span.right - span.left) / (EMS_PER_LETTER * span.size * span.text.len() as f32)
        };
        let mut fits: Vec<f32> = spans
            .clone()
            .filter(|span| span.text.len() > 20)
            .map(fit)
            .collect();
        fits.sort_by(f32::total_cmp);
        let scale = fits
            .get(fits.len() / 5)
            .map_or(1.0, |fit| fit.clamp(0.6, 1.0));
        let texts = spans.map(|span| {
            let (text, size) = (span.text.trim_start(), scale * span.size);
            let font = Font::new(size.into(), Colour::Ink);
            let font = if span.font.is_bold { font.bold() } else { font };
            (
                (span.left.into(), (span.baseline - 0.35 * size).into()),
                text.into(),
                font,
            )
        });
        let frames = frames
            .iter()
            .filter(|frame| frame.page == at && is_inside(frame.left, frame.baseline));
        DrawnPage {
            number: page.number,
            size: (width.into(), height.into()),
            frames: frames.take(MOST_SPANS).copied().collect(),
            texts: texts.collect(),
        }
    };
    draw(used.iter().take(MOST_PAGES).map(page).collect(), used.len())
}

fn draw(pages: Vec<DrawnPage>, total: usize) -> Svg {
    let largest = |side: fn(&DrawnPage) -> f64| pages.iter().map(side).fold(0.0, f64::max);
    let size = (largest(|page| page.size.0), largest(|page| page.size.1));
    let (across, down) = (
        pages.len().min(PAGES_ACROSS),
        pages.len().div_ceil(PAGES_ACROSS),
    );
    let mut svg = Svg::new(
        (across as f64 * (size.0 + PAGE_GAP) - PAGE_GAP).max(0.0),
        down as f64 * (size.1 + PAGE_GAP),
    );
    svg.title("Reading order");
    let shown = if total > pages.len() {
        format!(
            " These are the first {} of {}.",
            pages.len(),
            count(total, "page")
        )
    } else {
        String::new()
    };
    svg.caption(format_args!(
        "Each paragraph has a tint and a number. A dashed line leads to where one goes on.{shown}"
    ));
    if pages
        .iter()
        .flat_map(|page| &page.frames)
        .any(|frame| frame.paragraph.is_none())
    {
        svg.legend(Colour::Bad, "left out");
    }
    for (at, page) in pages.iter().enumerate() {
        let x = (at % PAGES_ACROSS) as f64 * (size.0 + PAGE_GAP);
        let y = (at / PAGES_ACROSS) as f64 * (size.1 + PAGE_GAP) + 0.7 * PAGE_GAP;
        svg.text(
            (x, y - 11.0),
            format_args!("Page {}", page.number),
            Font::new(12.0, Colour::Muted),
        );
        svg.rect(
            (x, y),
            size,
            4.0,
            Paint::fill(Colour::Panel).outlined(Colour::Rule, 1.0),
        );
        draw_page(&mut svg, page, (x, y));
    }
    svg
}

fn draw_page(svg: &mut Svg, page: &DrawnPage, (x, y): Point) {
    const PADDING: f64 = 2.0;
    const BADGE_HEIGHT: f64 = 11.0;
    let is_under = |above: &LineFrame, below: &LineFrame| {
        above.paragraph == below.paragraph
            && below.left < above.right
            && above.left < below.right
            && (0.0..3.0 * above.size).contains(&(below.baseline - above.baseline))
    };
    let mut last_end: Option<(usize, Point)> = None;
    for run in page.frames.chunk_by(is_under) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let left =
            x + f64::from(run.iter().map(|frame| frame.left).fold(f32::MAX, f32::min)) - PADDING;
        let right =
            x + f64::from(run.iter().map(|frame| frame.right).fold(f32::MIN, f32::max)) + PADDING;
        let (top, bottom) = (
            y + f64::from(first.baseline - 0.9 * first.size),
            y + f64::from(last.baseline + 0.25 * last.size),
        );
        let colour = first.paragraph.map_or(Colour::Bad, Colour::Series);
        svg.rect(
            (left, top),
            (right - left, bottom - top),
            2.5,
            Paint::fill(colour).opacity(0.17),
        );
        let Some(paragraph) = first.paragraph else {
            continue;
        };
        let number = (paragraph + 1).to_string();
        let font = Font::new(8.0, Colour::Paper).bold().centred();
        let width = (font.width(&number) + 2.0 * PADDING).max(BADGE_HEIGHT);
        let badge = (left - width / 2.0 - 1.0, top + BADGE_HEIGHT / 2.0);
        if let Some((_, from)) = last_end
            .replace((paragraph, (right, bottom)))
            .filter(|&(before, _)| before == paragraph)
        {
            let middle = from.0.midpoint(badge.0);
            let mut path = Path::default();
            path.move_to(from)
                .curve_to((middle, from.1), (middle, badge.1), badge);
            svg.path(&path, Paint::stroke(colour, 1.2).dashed());
        }
        svg.rect(
            (badge.0 - width / 2.0, top),
            (width, BADGE_HEIGHT),
            BADGE_HEIGHT / 2.0,
            Paint::fill(colour),
        );
        svg.text(badge, number, font);
    }
    for (at, text, font) in &page.texts {
        svg.text((x + at.0, y + at.1), text, *font);
    }
}
