//! Where a gutter has closed, the lengths of the lines show where it was. Scores are logarithms of
//! odds, in tenths.

use std::ops::Range;

use super::cues::{Ending, Opening};
use super::print::{SPACE, printed_widths};
use super::region::{Region, WIDE, gap, ink, is_stretched, percentile, phrases};
use crate::solvers::sheet::Word;

/// The size of a full line.
#[derive(Clone, Copy)]
struct Measure {
    cells: u32,
    printed: f32,
}

impl Measure {
    fn of(region: &Region, mut lines: Vec<&[Word]>) -> Self {
        let mut cells: Vec<u32> = lines.iter().map(|line| ink(line)).collect();
        let usual = percentile(&mut cells, 55).unwrap_or(1);
        // The longest may be two lines that have run together.
        lines.retain(|line| 2 * ink(line) <= 3 * usual);
        let mut printed: Vec<f32> = lines
            .iter()
            .map(|line| printed_widths(region.text(line))[0])
            .collect();
        Self {
            cells: usual,
            printed: percentile(&mut printed, 88).unwrap_or(1.0).max(1.0),
        }
    }
}

/// Judges the cuts of one row at a time.
pub struct Lengths<'a> {
    region: &'a Region<'a>,
    anchor: u32,
    left: Measure,
    right: Measure,
    /// The row's words in the two columns beside the gutter, and how many come before those.
    words: &'a [Word],
    skipped: usize,
    /// The printed width of the words before each of them, each with a space.
    before: Vec<f32>,
}

impl<'a> Lengths<'a> {
    /// Measures the columns by `plain_rows`, in which the two sides are plainly apart.
    pub fn new(
        region: &'a Region<'a>,
        anchor: u32,
        plain_rows: &[(&'a [Word], &'a [Word])],
    ) -> Self {
        let left_only = region
            .lines()
            .filter(|row| row[row.len() - 1].end <= anchor);
        let lefts = left_only.chain(plain_rows.iter().map(|&(left, _)| left));
        let lefts = lefts.filter_map(|left| phrases(left).next_back());
        let rights = plain_rows
            .iter()
            .filter_map(|(_, right)| phrases(right).next());
        let (left, right) = (
            Measure::of(region, lefts.collect()),
            Measure::of(region, rights.collect()),
        );
        // The fullest lines on the left are the ones that run on, so those that are seen fall short.
        let is_short = right.printed > left.printed && region.margin() + right.cells <= anchor;
        Self {
            region,
            anchor,
            left: if is_short { right } else { left },
            right,
            words: &[],
            skipped: 0,
            before: Vec::new(),
        }
    }

    pub fn load(&mut self, at: usize) {
        let row = self.region.rows[at];
        // Beyond a column's width, a wide gap is the next gutter.
        let is_wide = |pair: &[Word]| gap(&pair[0], &pair[1]) >= WIDE;
        let start = row
            .windows(2)
            .rposition(|pair| is_wide(pair) && pair[0].end + self.left.cells <= self.anchor);
        let end = row
            .windows(2)
            .position(|pair| is_wide(pair) && pair[1].start >= self.anchor + self.right.cells);
        self.skipped = start.map_or(0, |at| at + 1);
        self.words = row
            .get(self.skipped..end.map_or(row.len(), |at| at + 1))
            .unwrap_or_default();
        self.before.clear();
        self.before.push(0.0);
        let mut total = 0.0;
        self.before.extend(self.words.chunks(1).map(|word| {
            total += printed_widths(self.region.text(word))[0] + SPACE[0];
            total
        }));
    }

    /// How full the lines on each side of a cut would be, and their words.
    fn sides(&self, cut: usize) -> [(f32, &'a [Word]); 2] {
        let cut = cut.saturating_sub(self.skipped).min(self.words.len());
        let side = |part: Range<usize>, measure: Measure| {
            let fill =
                (self.before[part.end] - self.before[part.start] - SPACE[0]) / measure.printed;
            let words = &self.words[part];
            (
                if fill < 0.95 && is_stretched(words) {
                    0.95
                } else {
                    fill
                },
                words,
            )
        };
        [
            side(0..cut, self.left),
            side(cut..self.words.len(), self.right),
        ]
    }

    /// The cost of a cut that makes a line too long for its column.
    pub fn overrun(&self, cut: usize) -> i32 {
        let cost = |(fill, _): (f32, _)| match fill {
            1.03..1.6 => (5.0 * ((fill - 1.03) / 0.04).powi(2)).min(50.0) as i32,
            _ => 0,
        };
        self.sides(cut).map(cost).iter().sum()
    }

    /// The score of a cut at a mere space. A row runs on only where the line on the left is full, and
    /// the other is full too unless it ends a paragraph.
    pub fn run_on(&self, cut: usize) -> Option<i32> {
        const WORST: f32 = 16.0;
        let [(left, left_words), (right, right_words)] = self.sides(cut);
        let misfit = |fill: f32| match fill {
            ..0.97 => ((0.97 - fill) / 0.09).powi(2),
            ..1.5 => ((fill - 0.97) / 0.04).powi(2),
            // Two lines, whose own gutter has closed too.
            _ => 1.0 + ((fill - 1.9) / 0.12).powi(2).min(4.0),
        };
        if misfit(left) > WORST {
            return None;
        }
        let (left_text, right_text) = (self.region.text(left_words), self.region.text(right_words));
        let if_short = match Ending::of(right_text) {
            _ if right >= 0.97 => WORST,
            Ending::Sentence | Ending::Colon => 2.0,
            _ => 8.0,
        };
        let wording = match (Ending::of(left_text), Opening::of(right_text)) {
            (Ending::Hyphen, _) | (Ending::Sentence, Opening::Lower) => 20,
            (Ending::Word | Ending::Comma, Opening::Capital) => 10,
            (Ending::Sentence, Opening::Capital) => -15,
            _ => 0,
        };
        Some((20.0 - 5.0 * (misfit(left) + misfit(right).min(if_short))) as i32 + wording)
    }
}
