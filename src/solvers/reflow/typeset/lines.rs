//! A line of a PDF, and what its spans say about it.

use std::ops::Range;

use super::rows::{self, gap, main_span, phrases, right};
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
    let runs = rows::of_columns(spans).into_iter();
    runs.map(|(spans, follows_gutter)| PlacedLine {
        follows_gutter,
        ..PlacedLine::new(&spans, page, is_right_to_left)
    })
    .collect()
}

/// The first spans of a line, if they end with a stop or a gap and a sentence in a new font follows.
fn lead<'s, 'a>(spans: &'s [TextSpan<'a>]) -> Option<&'s [TextSpan<'a>]> {
    let is_worded = |span: &TextSpan| span.text.contains(char::is_alphabetic);
    let ends_lead = |&at: &usize| {
        let (last, next) = (&spans[at - 1], &spans[at]);
        let is_closed = last.text.ends_with(['.', ':', '?', '—'])
            || next.text.starts_with(['.', ':']) && is_worded(next);
        let is_spaced = gap(last, next) > SAME_LINE && (spans[0].font.is_bold || at == 1)
            || at == 1 && last.text.trim().eq_ignore_ascii_case("abstract");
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
