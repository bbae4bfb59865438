//! Pictures as SVG.
//!
//! A picture is a card with a title, a caption, a drawing and a legend. The card has a background
//! of its own, so it reads on any page, and it follows a viewer's dark theme.

mod style;

use std::fmt::{self, Display, Write};

use style::SHADES;
pub use style::{Colour, Font, Paint};

use crate::report::{Report, elide, printable};

/// Across and down from the drawing's top left corner, in pixels.
pub type Point = (f64, f64);

const MARGIN: f64 = 28.0;
const NARROWEST: f64 = 320.0;
const ROW_HEIGHT: f64 = 21.0;

/// A picture. It displays as the text of an SVG file.
#[derive(Clone, Debug, Default)]
pub struct Svg {
    size: Point,
    title: String,
    caption: String,
    legend: Vec<(Colour, String)>,
    elements: String,
}

impl Svg {
    /// An empty drawing of this width and height. The margins are added around it.
    pub fn new(width: f64, height: f64) -> Self {
        Self {
            size: (width, height),
            ..Self::default()
        }
    }

    /// A report, as a terminal would show it.
    pub fn of_report(report: &Report) -> Self {
        let font = |role| Font::new(14.0, Colour::from(role)).mono();
        let mut svg = Self::new(0.0, report.lines().len() as f64 * ROW_HEIGHT);
        for (row, line) in report.lines().iter().enumerate() {
            let mut x = 0.0;
            for (role, text) in line.pieces() {
                svg.text((x, (row as f64 + 0.5) * ROW_HEIGHT), text, font(role));
                x += font(role).width(text);
            }
            svg.size.0 = svg.size.0.max(x);
        }
        svg
    }

    /// Sets the heading.
    pub fn title(&mut self, title: impl Display) {
        self.title = title.to_string();
    }

    /// Sets the sentence under the heading, which is wrapped to fit.
    pub fn caption(&mut self, caption: impl Display) {
        self.caption = caption.to_string();
    }

    /// Says, under the drawing, what a colour stands for.
    pub fn legend(&mut self, colour: Colour, meaning: impl Display) {
        self.legend.push((colour, meaning.to_string()));
    }

    /// A rectangle from its top left corner, with corners rounded to `radius`.
    pub fn rect(&mut self, corner: Point, size: Point, radius: f64, paint: Paint) {
        let [x, y, width, height, radius] =
            [corner.0, corner.1, size.0, size.1, radius].map(Rounded);
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#
        ));
    }

    /// A circle.
    pub fn circle(&mut self, centre: Point, radius: f64, paint: Paint) {
        let [x, y, radius] = [centre.0, centre.1, radius].map(Rounded);
        self.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#
        ));
    }

    /// A straight line.
    pub fn line(&mut self, from: Point, to: Point, paint: Paint) {
        self.path(Path::default().move_to(from).line_to(to), paint);
    }

    /// A path. Many strokes of one paint make a smaller file as one path.
    pub fn path(&mut self, path: &Path, paint: Paint) {
        self.add(format_args!(r#"<path d="{}" {paint}/>"#, path.0));
    }

    /// One line of text, whose middle is level with `at`.
    pub fn text(&mut self, at: Point, text: impl Display, font: Font) {
        // Viewers differ on `dominant-baseline`, so the baseline is placed here.
        let [x, y, baseline] = [at.0, at.1, at.1 + 0.35 * font.size].map(Rounded);
        let turn = match font.angle {
            0.0 => String::new(),
            angle => format!(r#" transform="rotate({} {x} {y})""#, Rounded(angle)),
        };
        let text = escape(&text.to_string());
        self.add(format_args!(
            r#"<text x="{x}" y="{baseline}" {font}{turn}>{text}</text>"#
        ));
    }

    /// Gives what `draw` adds a text that a browser shows under the pointer.
    pub fn with_tooltip(&mut self, text: impl Display, draw: impl FnOnce(&mut Self)) {
        let text = escape(&text.to_string());
        self.add(format_args!("<g><title>{text}</title>"));
        draw(self);
        self.add("</g>");
    }

    fn add(&mut self, element: impl Display) {
        let _infallible = writeln!(self.elements, "{element}");
    }

    /// The title, the caption and the legend, laid out around the drawing, and the drawing's top.
    fn frame(&self) -> (Self, f64) {
        let width = self.size.0.max(NARROWEST);
        let cells = |font: Font| (width / font.width("n")) as usize;
        let (mut frame, mut y) = (Self::default(), MARGIN);
        let (heading, small) = (
            Font::new(19.0, Colour::Ink).bold(),
            Font::new(13.0, Colour::Muted),
        );
        for (text, font) in [(&self.title, heading), (&self.caption, small)] {
            let rows = textwrap::wrap(text, cells(font));
            for row in rows.iter().filter(|row| !row.is_empty()) {
                frame.text((MARGIN, y + 0.5 * font.size), row, font);
                y += 1.5 * font.size;
            }
        }
        let top = if y > MARGIN { y + 14.0 } else { y };
        y = top + self.size.1;
        let mut x = f64::INFINITY;
        for (colour, meaning) in &self.legend {
            let meaning = elide(meaning, cells(small) - 3);
            let length = 18.0 + small.width(&meaning);
            if x + length > MARGIN + width {
                (x, y) = (
                    MARGIN,
                    y + ROW_HEIGHT + if x.is_finite() { 0.0 } else { 8.0 },
                );
            }
            frame.rect((x, y - 12.0), (12.0, 12.0), 3.0, Paint::fill(*colour));
            frame.text((x + 18.0, y - 6.0), meaning, small);
            x += length + 14.0;
        }
        frame.size = ((width + 2.0 * MARGIN).ceil(), (y + MARGIN).ceil());
        (frame, top)
    }
}

impl Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (frame, top) = self.frame();
        let (width, height) = frame.size;
        let [light, dark] = [0, 1].map(|theme| {
            let rules = SHADES.iter().enumerate().map(|(index, shades)| {
                format!(
                    ".f{index}{{fill:{0}}}.s{index}{{stroke:{0}}}",
                    shades[theme]
                )
            });
            rules.collect::<String>()
        });
        let mut card = Self::default();
        let paper = Paint::fill(Colour::Paper).outlined(Colour::Rule, 1.0);
        card.rect((0.5, 0.5), (width - 1.0, height - 1.0), 12.0, paper);
        let [left, top] = [(width - self.size.0) / 2.0, top].map(Rounded);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" xml:space="preserve" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="system-ui, Helvetica, Arial, sans-serif">
<title>{title}</title>
<style>
text{{white-space:pre}}.bold{{font-weight:600}}.mono{{font-family:ui-monospace,Menlo,Consolas,monospace}}
{light}
@media (prefers-color-scheme:dark){{{dark}}}
</style>
{card}{frame}<g transform="translate({left} {top})">
{drawing}</g>
</svg>"#,
            title = escape(&self.title),
            card = card.elements,
            frame = frame.elements,
            drawing = self.elements,
        )
    }
}

/// Lines and curves.
#[derive(Clone, Debug, Default)]
pub struct Path(String);

impl Path {
    /// Starts a new stroke.
    pub fn move_to(&mut self, to: Point) -> &mut Self {
        self.step('M', &[to.0, to.1])
    }

    /// A straight line.
    pub fn line_to(&mut self, to: Point) -> &mut Self {
        self.step('L', &[to.0, to.1])
    }

    /// A cubic Bézier curve with two control points.
    pub fn curve_to(&mut self, first: Point, second: Point, to: Point) -> &mut Self {
        self.step('C', &[first.0, first.1, second.0, second.1, to.0, to.1])
    }

    /// An arc of a circle: the longer of the two ways round if `is_long`.
    pub fn arc_to(&mut self, to: Point, radius: f64, is_long: bool, clockwise: bool) -> &mut Self {
        let (long, sweep) = (is_long.into(), clockwise.into());
        self.step('A', &[radius, radius, 0.0, long, sweep, to.0, to.1])
    }

    /// A straight line back to the start of the stroke.
    pub fn close(&mut self) -> &mut Self {
        self.step('Z', &[])
    }

    fn step(&mut self, command: char, numbers: &[f64]) -> &mut Self {
        self.0.push(command);
        for &number in numbers {
            let _infallible = write!(self.0, "{} ", Rounded(number));
        }
        self
    }
}

/// Displays a number to two decimal places at most.
struct Rounded(f64);

impl Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(f)
    }
}

/// `text` as XML character data, with a stand-in for each character that XML forbids.
fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "�")
}
