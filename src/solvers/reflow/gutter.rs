//! How well a row fits a gutter at a given place. The rows in which the gutter is plain to see say
//! what to expect of the others. Scores are logarithms of odds, in tenths.

use super::cues::{Ending, Opening};
use super::print::printed_width;
use super::region::{Region, WIDE, excess, gap, ink, is_stretched, percentile};
use crate::solvers::sheet::Word;

/// No first line is indented further than this.
pub const DEEPEST_INDENT: u32 = 6;
/// How far the right-hand margin may stray from its anchor, either way.
const DRIFT: usize = 12;
/// The number of cells that the margin may be at.
pub const CELLS: usize = 2 * DRIFT + 1;
const IMPOSSIBLE: i32 = -1_000_000;

pub struct Gutter<'a> {
    region: &'a Region<'a>,
    anchor: u32,
    /// The margin is never so far left that it leaves no room for a column.
    leftmost: u32,
    /// The score of a single space before a line that starts at the anchor.
    tight: i32,
    /// The score of a row in which the right-hand line follows straight on from the left-hand one,
    /// wherever that ends, as `pdftotext` sets it when the gutter is narrow.
    adrift: i32,
    /// The full lines on the left and on the right; known only if some rows are adrift.
    measures: Option<[Measure; 2]>,
    /// For each row, whether a plain row lies between the same two blank rows.
    among_plain: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Measure {
    cells: u32,
    printed: f32,
}

/// The best place to part a row that is adrift.
pub struct RunOn {
    pub score: i32,
    /// The number of words on the left.
    pub words: usize,
}

impl<'a> Gutter<'a> {
    pub fn survey(region: &'a Region<'a>, anchor: u32) -> Self {
        let mut plain_rows = Vec::new();
        let mut among_plain = Vec::with_capacity(region.rows.len());
        let (mut rows, mut tight, mut adrift) = (0, 0, 0);
        for block in region
            .rows
            .chunk_by(|above, below| above.is_empty() == below.is_empty())
        {
            let plain_before = plain_rows.len();
            let (mut blocked, mut blocked_run) = (0, 0);
            for row in block.iter().filter(|row| !row.is_empty()) {
                let first = row.partition_point(|word| word.start + DEEPEST_INDENT < anchor);
                let mut near =
                    (first..row.len()).take_while(|&at| row[at].start <= anchor + DEEPEST_INDENT);
                let is_plain = |&at: &usize| {
                    at == 0
                        || excess(row, at) >= 2
                        || (row[at].start == anchor && gap(&row[at - 1], &row[at]) > 1)
                };
                if let Some(at) = near.clone().find(is_plain) {
                    plain_rows.push(row.split_at(at));
                    blocked_run = 0;
                } else if near.any(|at| row[at].start == anchor) {
                    tight += 1;
                } else if row
                    .iter()
                    .any(|word| word.start <= anchor + 1 && word.end >= anchor)
                {
                    // A long run is more likely one paragraph that spans the gutter.
                    blocked_run += 1;
                    blocked += u32::from(blocked_run <= 3);
                }
                rows += 1;
            }
            let has_plain = plain_rows.len() > plain_before;
            adrift += if has_plain { blocked } else { 0 };
            among_plain.extend(block.iter().map(|_| has_plain));
        }
        // A row is no evidence for itself.
        let score = |count: u32, by_chance: f32| {
            let share = (count.saturating_sub(1) as f32 + 0.1) / (rows as f32 + 1.0);
            (10.0 * (share / by_chance).ln()) as i32
        };
        let measures = (adrift > 0).then(|| {
            let is_close = |left: &Word, right: &Word| gap(left, right) < WIDE;
            let lefts = region
                .lines()
                .filter(|row| row[row.len() - 1].end <= anchor)
                .chain(plain_rows.iter().map(|&(left, _)| left));
            let lefts = lefts.filter_map(|left| left.chunk_by(is_close).next_back());
            let rights = plain_rows
                .iter()
                .filter_map(|(_, right)| right.chunk_by(is_close).next());
            let [left, right] = [
                Measure::of(region, lefts.collect()),
                Measure::of(region, rights.collect()),
            ];
            // The fullest lines on the left are the ones that run on, so those that are seen fall short.
            [
                if right.printed > left.printed && region.margin() + right.cells <= anchor {
                    right
                } else {
                    left
                },
                right,
            ]
        });
        let (tight, adrift) = (score(tight, 1.0 / 6.0), score(adrift, 0.5).min(-5));
        let leftmost = (region.margin() + 2 * anchor) / 3;
        Self {
            region,
            anchor,
            leftmost,
            tight: tight.max(adrift),
            adrift,
            measures,
            among_plain,
        }
    }

    /// The cost of changing between columns and a spanning row with no blank row to mark it. Where the
    /// gutter often closes, a row without one is little sign of a title.
    pub fn switch_in_text(&self) -> i32 {
        50 + 5 * (self.adrift + 35).max(0)
    }

    /// The cell that a position in [`Self::scores`] stands for.
    pub fn cell(&self, state: usize) -> u32 {
        (self.anchor + state as u32).saturating_sub(DRIFT as u32)
    }

    /// How well a right-hand margin at each cell explains a row.
    pub fn scores(&self, at: usize) -> [i32; CELLS] {
        let row = self.region.rows[at];
        let is_apart = !self.among_plain[at] && self.tight < 10;
        let mut cut = row.partition_point(|word| word.end <= self.cell(0));
        let mut misfit = None;
        std::array::from_fn(|state| {
            let cell = self.cell(state);
            while row.get(cut).is_some_and(|word| word.end <= cell) {
                cut += 1;
                misfit = None;
            }
            if cell < self.leftmost || row.get(cut).is_some_and(|right| right.start < cell) {
                return IMPOSSIBLE;
            }
            let overrun = *misfit.get_or_insert_with(|| self.overrun(row, cut));
            let Some(right) = row.get(cut) else {
                return 2 - overrun;
            };
            let indent = right.start - cell;
            let score = match (
                cut.checked_sub(1).map(|left| gap(&row[left], right)),
                indent,
            ) {
                (None, 0) => 25,
                (None, _) => 5,
                (Some(WIDE..), 0) if excess(row, cut) >= 2 => 35,
                (Some(WIDE..), ..=DEEPEST_INDENT) if excess(row, cut) >= 2 => 20,
                (Some(WIDE..), _) if excess(row, cut) >= 2 => 0,
                (_, 1..) => self.adrift - 15,
                (Some(2..), _) if cell == self.anchor => 20,
                (Some(2..), _) => self.adrift + 30,
                _ if is_apart => -35,
                (Some(0), _) => 35,
                _ if cell == self.anchor => self.tight,
                _ => self.adrift,
            };
            score - overrun - state.abs_diff(DRIFT) as i32 / 2
        })
    }

    /// The cost of cutting a row so that a line is too long for its column.
    fn overrun(&self, row: &[Word], cut: usize) -> i32 {
        let Some(fills) = self.fills(row, cut) else {
            return 0;
        };
        let cost = |fill: f32| {
            if fill > 1.6 {
                0.0
            } else {
                (5.0 * ((fill - 1.03).max(0.0) / 0.04).powi(2)).min(50.0)
            }
        };
        (cost(fills[0]) + cost(fills[1])) as i32
    }

    /// A row runs on only where the line on the left is full. The other one mostly is.
    pub fn run_on(&self, at: usize) -> RunOn {
        let row = self.region.rows[at];
        let mut best = RunOn {
            score: IMPOSSIBLE,
            words: 0,
        };
        let first = row
            .partition_point(|word| word.start + 2 * (DRIFT as u32) < self.anchor)
            .max(1);
        for cut in (first..row.len()).take_while(|&cut| row[cut].start <= self.cell(CELLS)) {
            let Some([left, right]) = self
                .fills(row, cut)
                .filter(|_| gap(&row[cut - 1], &row[cut]) < WIDE)
            else {
                continue;
            };
            // A side may hold two lines, if its own gutter has closed too.
            let misfit = |fill: f32| match fill {
                ..0.97 => ((0.97 - fill) / 0.09).powi(2),
                ..1.5 => ((fill - 0.97) / 0.04).powi(2),
                _ => 1.0 + ((fill - 1.9) / 0.12).powi(2).min(4.0),
            };
            let right_misfit = if right < 0.97 {
                misfit(right).min(4.0)
            } else {
                misfit(right)
            };
            let wording = match (
                Ending::of(self.region.text(&row[..cut])),
                Opening::of(self.region.text(&row[cut..])),
            ) {
                (Ending::Hyphen, _) | (Ending::Sentence, Opening::Lower) => 20,
                (Ending::Word | Ending::Comma, Opening::Capital) => 10,
                (Ending::Sentence, Opening::Capital) => -15,
                _ => 0,
            };
            let fit = (20.0 - 5.0 * (misfit(left) + right_misfit)).max(-40.0) as i32 + wording;
            let aligned = 15 * i32::from(row[cut].start == self.anchor);
            let score = fit
                + aligned
                + if self.among_plain[at] {
                    self.adrift
                } else {
                    self.adrift - 25
                };
            if score > best.score {
                best = RunOn { score, words: cut };
            }
        }
        best
    }

    /// How full the lines on each side of a cut would be.
    fn fills(&self, row: &[Word], cut: usize) -> Option<[f32; 2]> {
        const MOST_WORDS: usize = 64;
        let [left_measure, right_measure] = self.measures?;
        let (left, right) = (
            &row[cut.saturating_sub(MOST_WORDS)..cut],
            &row[cut..row.len().min(cut + MOST_WORDS)],
        );
        let is_wide = |pair: &[Word]| gap(&pair[0], &pair[1]) >= WIDE;
        // Beyond a column's width, a wide gap is the next gutter.
        let start = left
            .windows(2)
            .rposition(|pair| is_wide(pair) && pair[0].end + left_measure.cells <= self.anchor)
            .map_or(0, |at| at + 1);
        let end = right
            .windows(2)
            .position(|pair| is_wide(pair) && pair[1].start >= self.anchor + right_measure.cells)
            .map_or(right.len(), |at| at + 1);
        let fill = |words: &[Word], measure: Measure| {
            let fill = printed_width(self.region.text(words)) / measure.printed;
            if is_stretched(words) {
                fill.max(0.95)
            } else {
                fill
            }
        };
        Some([
            fill(&left[start..], left_measure),
            fill(&right[..end], right_measure),
        ])
    }
}

impl Measure {
    fn of(region: &Region, mut lines: Vec<&[Word]>) -> Self {
        let mut cells: Vec<u32> = lines.iter().map(|line| ink(line)).collect();
        let usual = percentile(&mut cells, 55).unwrap_or(1);
        // The longest may be two lines that have run together.
        lines.retain(|line| 2 * ink(line) <= 3 * usual);
        let mut printed: Vec<f32> = lines
            .iter()
            .map(|line| printed_width(region.text(line)))
            .collect();
        Self {
            cells: usual,
            printed: percentile(&mut printed, 88).unwrap_or(1.0).max(1.0),
        }
    }
}
