//! Gathers the spans of a page into lines.

use std::ops::Range;

use super::tuning::*;
use crate::solvers::pdf::{TextSpan, Typeface};
use crate::solvers::reflow::cues::{self, Ending, Opening};
use crate::solvers::script;

/// A line of one column, or a whole row of a table. Lengths are in points.
#[derive(Clone, Default)]
pub struct PlacedLine {
    pub text: String,
    /// The position of its page in the document.
    pub page: usize,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// The size and the font of most of its text.
    pub size: f32,
    pub font: Typeface,
    /// The fonts of its first and last words, and the [`bit`] of every font that it has words in.
    pub end_fonts: [Typeface; 2],
    pub fonts: u64,
    /// Its ending, apart from any raised figures there.
    pub ending: Ending,
    /// It starts with a raised figure or sign, as a footnote does.
    pub starts_raised: bool,
    /// The bytes at its start that are set off in another font, as a run-in heading is.
    pub lead: Option<usize>,
    /// Its parts, if it has wide gaps that justification does not explain.
    pub cells: Vec<TableCell>,
    /// A gutter parts it from the line that the file draws before it.
    pub follows_gutter: bool,
    /// It is a row of a table, with a cell for each column.
    pub is_row: bool,
    /// Where the lines of its column start, and where the full ones end.
    pub column: Range<f32>,
}

#[derive(Clone, Default)]
pub struct TableCell {
    pub text: String,
    pub left: f32,
    pub right: f32,
}

pub fn bit(font: Typeface) -> u64 {
    1 << ((2 * font.id as u32 + u32::from(font.is_bold)) % u64::BITS)
}

impl PlacedLine {
    pub fn has_size(&self, size: f32) -> bool {
        (self.size - size).abs() < SAME_SIZE * size
    }

    /// Whether one of the two lines stands over some part of the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    /// How far below `above` it stands, in ems.
    pub fn drop_from(&self, above: &Self) -> f32 {
        (self.baseline - above.baseline) / self.size.max(above.size)
    }

    pub fn opening(&self) -> Opening {
        Opening::of(&self.text)
    }

    pub fn is_prose(&self) -> bool {
        self.text.len() >= PROSE_LENGTH && self.cells.is_empty()
    }

    /// Whether it stops in the middle of a sentence that `next` goes on with.
    pub fn wraps_to(&self, next: &Self) -> bool {
        self.is_prose() && self.ending.is_unfinished() && next.opening() == Opening::Lower
    }

    /// The line of some spans, which are in order from left to right.
    fn new(spans: &[TextSpan], page: usize, is_right_to_left: bool) -> Self {
        let main = main_span(spans);
        let is_raised = |span: &TextSpan| {
            span.size < main.size && span.baseline < main.baseline - ALIGNED * main.size
        };
        let mut worded = spans
            .iter()
            .filter(|span| span.text.contains(char::is_alphabetic) && !is_raised(span));
        let fonts = worded.clone().fold(0, |fonts, span| fonts | bit(span.font));
        let first = worded.next().unwrap_or(main);
        let text = words(spans, is_right_to_left);
        let ending = match spans.iter().rposition(|span| !is_raised(span)) {
            Some(last) if last + 1 < spans.len() => Ending::of(spans[last].text),
            _ if cues::ends_with_small_word(&text) => Ending::Comma,
            _ => Ending::of(&text),
        };
        let cell = |spans: &[TextSpan]| TableCell {
            text: words(spans, is_right_to_left),
            left: spans[0].left,
            right: right(spans),
        };
        Self {
            page,
            left: spans[0].left,
            right: right(spans),
            baseline: main.baseline,
            size: main.size,
            font: main.font,
            end_fonts: [first.font, worded.next_back().unwrap_or(first).font],
            fonts: fonts | bit(main.font),
            ending,
            lead: lead(spans)
                .filter(|_| !is_right_to_left)
                .map(|spans| words(spans, false).len())
                .filter(|&end| text.is_char_boundary(end)),
            starts_raised: is_raised(&spans[0]),
            cells: match has_cells(spans) && !cues::has_leader(&text) {
                true => phrases(spans).map(cell).collect(),
                false => Vec::new(),
            },
            text,
            ..Self::default()
        }
    }

    /// Turns it about the middle of its page, so that right-to-left text can be judged like any other.
    pub fn mirror(&mut self, page_width: f32) {
        (self.left, self.right) = (page_width - self.right, page_width - self.left);
        self.end_fonts.reverse();
        self.cells.reverse();
        for cell in &mut self.cells {
            (cell.left, cell.right) = (page_width - cell.right, page_width - cell.left);
        }
    }
}

/// The lines of some spans in the order of the file.
pub fn gather<'a>(
    spans: impl Iterator<Item = TextSpan<'a>>,
    page: usize,
    is_right_to_left: bool,
) -> Vec<PlacedLine> {
    let mut rows = rows(spans);
    mend(&mut rows);
    let margins = inner_margins(&rows);
    let mut lines = Vec::with_capacity(rows.len());
    for row in &rows {
        let is_gutter = |left: &TextSpan, right: &TextSpan| {
            let is_at =
                |&margin: &f32| left.right < margin && right.left > margin - ALIGNED * right.size;
            gap(left, right) > NARROWEST_GUTTER && margins.iter().any(is_at)
        };
        let parts = row.chunk_by(|left, right| !is_gutter(left, right));
        lines.extend(parts.enumerate().map(|(at, spans)| PlacedLine {
            follows_gutter: at > 0,
            ..PlacedLine::new(spans, page, is_right_to_left)
        }));
    }
    lines
}

/// The runs of spans that the file draws one after another along a baseline.
fn rows<'a>(spans: impl Iterator<Item = TextSpan<'a>>) -> Vec<Vec<TextSpan<'a>>> {
    let mut rows: Vec<Vec<TextSpan>> = Vec::new();
    let mut main: Option<TextSpan> = None;
    for span in spans {
        match (rows.last_mut(), &mut main) {
            (Some(row), Some(main)) if goes_on(main, &row[row.len() - 1], &span) => {
                row.push(span);
                if span.text.len() > main.text.len() {
                    *main = span;
                }
            }
            _ => {
                rows.push(vec![span]);
                main = Some(span);
            }
        }
    }
    rows
}

/// Whether `next` goes on from `last`, in a row whose baseline is that of `main`.
fn goes_on(main: &TextSpan, last: &TextSpan, next: &TextSpan) -> bool {
    let (small, large) = (main.size.min(next.size), main.size.max(next.size));
    let (rise, gap) = (main.baseline - next.baseline, gap(last, next));
    let touches = gap.abs() < WIDE_GAP;
    if main.size > DROP_CAPITAL * next.size && main.text.trim().chars().count() == 1 {
        return touches && (-small..large).contains(&rise);
    }
    // A tall sign in a formula hangs from well above the line, and stacked figures step back.
    let is_sign =
        touches && main.text.len().min(next.text.len()) <= 4 && large < DROP_CAPITAL * small;
    let reach = if is_sign {
        large
    } else {
        SAME_LINE * large.min(DROP_CAPITAL * small)
    };
    rise.abs() < reach && gap > -WIDEST_SPACE
}

/// Joins the rows that are parts of one line, though the file draws them at different times.
fn mend<'a>(rows: &mut Vec<Vec<TextSpan<'a>>>) {
    let extent = |row: &Vec<TextSpan<'a>>| {
        let main = main_span(row);
        let left = row.iter().map(|span| span.left).fold(f32::MAX, f32::min);
        TextSpan {
            left,
            right: right(row),
            ..*main
        }
    };
    let mut extents: Vec<(usize, TextSpan)> = rows.iter().map(extent).enumerate().collect();
    let level = |span: &TextSpan| span.baseline.round();
    extents.sort_by(|a, b| {
        level(&a.1)
            .total_cmp(&level(&b.1))
            .then(a.1.left.total_cmp(&b.1.left))
    });
    for at in 0..extents.len() {
        for other in (at.saturating_sub(NEIGHBOURS)..at).rev() {
            let ((row, a), (other_row, b)) = (extents[at], extents[other]);
            let size = a.size.max(b.size);
            let joins = (a.baseline - b.baseline).abs() < SAME_LINE * size
                && size < DROP_CAPITAL * a.size.min(b.size)
                && a.left.max(b.left) - a.right.min(b.right) < NARROWEST_GUTTER * size;
            if joins && row != other_row && !rows[other_row].is_empty() {
                let (kept, emptied) = (row.min(other_row), row.max(other_row));
                let moved = std::mem::take(&mut rows[emptied]);
                rows[kept].extend(moved);
                let main = if a.text.len() > b.text.len() { a } else { b };
                let whole = TextSpan {
                    left: a.left.min(b.left),
                    right: a.right.max(b.right),
                    ..main
                };
                (extents[at], extents[other]) = ((kept, whole), (kept, whole));
            }
        }
    }
    rows.retain(|row| !row.is_empty());
    rows.iter_mut()
        .for_each(|row| row.sort_by(|a, b| a.left.total_cmp(&b.left)));
}

/// The margins of columns that the file draws side by side, a line of each in turn. Unlike the cells
/// of a table, their lines are long and mostly start in the middle of a sentence.
fn inner_margins(rows: &[Vec<TextSpan>]) -> Vec<f32> {
    let mut starts: Vec<&TextSpan> = Vec::new();
    for row in rows {
        let stretches = row.chunk_by(|left, right| gap(left, right) < WIDEST_SPACE);
        let mut is_after_prose = false;
        for stretch in stretches {
            let length: usize = stretch.iter().map(|span| span.text.len()).sum();
            let mut before = 0;
            for (at, span) in stretch.iter().enumerate() {
                let follows_prose = if at == 0 {
                    is_after_prose
                } else {
                    before >= PROSE_LENGTH && gap(&stretch[at - 1], span) > NARROWEST_GUTTER
                };
                starts.extend((follows_prose && length - before >= PROSE_LENGTH).then_some(span));
                before += span.text.len();
            }
            is_after_prose = length >= PROSE_LENGTH;
        }
    }
    starts.sort_by(|a, b| a.left.total_cmp(&b.left));
    let is_margin = |starts: &&[&TextSpan]| {
        let is_opening = |first: char| first.is_uppercase() || first.is_numeric();
        let openings = starts
            .iter()
            .filter(|span| span.text.trim_start().starts_with(is_opening));
        let (margin, size) = (starts[0].left, starts[0].size);
        let heights = starts.iter().map(|span| span.baseline);
        let heights = heights.clone().fold(f32::MAX, f32::min)..heights.fold(f32::MIN, f32::max);
        // Spaces in justified text line up by chance, but then words on the lines between cover the place.
        let covering = || {
            rows.iter().flatten().filter(|span| {
                heights.contains(&span.baseline) && span.left < margin - size && span.right > margin
            })
        };
        starts.len() >= QUORUM
            && 2 * openings.count() <= starts.len()
            && 2 * covering().count() < starts.len()
    };
    let aligned = starts
        .chunk_by(|a, b| b.left - a.left < ALIGNED * ALIGNED * a.size)
        .filter(|starts| starts.len() >= QUORUM)
        .take(NEIGHBOURS);
    aligned
        .filter(is_margin)
        .map(|starts| starts[0].left)
        .collect()
}

/// The first spans of a line, if they end with a stop or a gap and a sentence in a new font follows.
fn lead<'s, 'a>(spans: &'s [TextSpan<'a>]) -> Option<&'s [TextSpan<'a>]> {
    let is_worded = |span: &TextSpan| span.text.contains(char::is_alphabetic);
    let ends_lead = |&at: &usize| {
        let (last, next) = (&spans[at - 1], &spans[at]);
        let is_closed = last.text.ends_with(['.', ':', '?', '—'])
            || next.text.starts_with(['.', ':']) && is_worded(next);
        let is_spaced =
            spans[0].font.is_bold && gap(last, next) > SAME_LINE && next.text.len() >= PROSE_LENGTH;
        let sentence = next.text.trim_start_matches(['.', ':', ' ']);
        (is_closed || is_spaced)
            && sentence.starts_with(|first: char| first.is_uppercase() || first.is_numeric())
            && spans[..at].iter().any(is_worded)
            && (spans[0].font.is_bold || !next.font.is_bold)
            && spans[..at]
                .iter()
                .all(|span| span.font != next.font || !is_worded(span))
    };
    (1..spans.len().min(2 * QUORUM))
        .find(ends_lead)
        .map(|at| &spans[..at])
}

fn has_cells(spans: &[TextSpan]) -> bool {
    let gaps = || {
        spans
            .windows(2)
            .map(|pair| gap(&pair[0], &pair[1]))
            .filter(|&gap| gap > WIDE_GAP)
    };
    let (count, widest) = (gaps().count(), gaps().fold(0.0, f32::max));
    let [first, last] = [&spans[0], &spans[spans.len() - 1]].map(|span| span.text.trim());
    let is_label = matches!(Opening::of_word(first), Opening::Label | Opening::Bullet)
        || (first.parse::<u16>().is_ok()
            && spans.iter().any(|span| span.text.len() >= PROSE_LENGTH));
    let is_numbered_formula = last.starts_with('(') && Opening::of_word(last) == Opening::Label;
    let is_lower =
        |phrase: &&[TextSpan]| Opening::of(phrase[0].text.trim_start()) == Opening::Lower;
    let is_word = |phrase: &&[TextSpan]| matches!(phrase, [span] if !span.text.trim().contains(' ') && span.text.contains(char::is_alphabetic));
    let is_spread_out = count >= 2
        && widest < 2.0 * WIDEST_SPACE
        && 2 * phrases(spans).filter(is_word).count() > count + 1;
    let is_justified = gaps().all(|gap| widest - gap < ALIGNED / 2.0)
        && (is_spread_out
            || widest < WIDEST_SPACE && 2 * phrases(spans).filter(is_lower).count() > count);
    count > usize::from(is_label || is_numbered_formula) && !is_justified
}

/// The stretches of spans between wide gaps.
fn phrases<'s, 'a>(spans: &'s [TextSpan<'a>]) -> impl Iterator<Item = &'s [TextSpan<'a>]> {
    spans.chunk_by(|left, right| gap(left, right) <= WIDE_GAP)
}

fn gap(left: &TextSpan, right: &TextSpan) -> f32 {
    (right.left - left.right) / left.size.max(right.size)
}

fn right(spans: &[TextSpan]) -> f32 {
    spans.iter().map(|span| span.right).fold(f32::MIN, f32::max)
}

/// The longest span in the font and size that most of the text has.
fn main_span<'s, 'a>(spans: &'s [TextSpan<'a>]) -> &'s TextSpan<'a> {
    let weight = |span: &&TextSpan| {
        let alike = spans
            .iter()
            .take(NEIGHBOURS)
            .filter(|other| (other.font, other.size) == (span.font, span.size));
        (
            alike.map(|other| other.text.len()).sum::<usize>(),
            span.text.len(),
        )
    };
    spans
        .iter()
        .take(NEIGHBOURS)
        .max_by_key(weight)
        .unwrap_or(&spans[0])
}

fn words(spans: &[TextSpan], is_right_to_left: bool) -> String {
    let mut text = spans[0].text.trim().to_owned();
    for pair in spans.windows(2) {
        let (gap, next) = (gap(&pair[0], &pair[1]), pair[1].text);
        let is_unspaced = text.ends_with(script::is_unspaced)
            && next.trim_start().starts_with(script::is_unspaced);
        if (gap > WORD_GAP || next.starts_with(' ') && !next.contains(script::is_right_to_left))
            && !(is_unspaced && gap < WIDE_GAP)
        {
            text.push(' ');
        }
        text.push_str(next.trim());
    }
    // A soft hyphen shows only at the end of a line.
    if let Some((last, _)) = text
        .char_indices()
        .next_back()
        .filter(|_| text.contains('\u{ad}'))
    {
        text = text[..last].replace(" \u{ad}", " ").replace('\u{ad}', "-") + &text[last..];
    }
    match !text.is_ascii() && text.contains(script::is_right_to_left) {
        true => script::logical_order(&text, is_right_to_left),
        false => text,
    }
}
