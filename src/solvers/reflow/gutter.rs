//! How well a row fits a gutter at a given place. The rows in which the gutter is plain to see say
//! what to expect of the others. Scores are logarithms of odds, in tenths.

use super::lengths::Lengths;
use super::region::{Region, WIDE, excess, gap};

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
    /// Needed only if some rows are adrift.
    lengths: Option<Lengths<'a>>,
    /// For each row, whether a plain row lies between the same two blank rows.
    among_plain: Vec<bool>,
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
        let lengths = (adrift > 0).then(|| Lengths::new(region, anchor, &plain_rows));
        let (tight, adrift) = (score(tight, 1.0 / 6.0), score(adrift, 0.5).min(-5));
        let leftmost = (region.margin() + 2 * anchor) / 3;
        Self {
            region,
            anchor,
            leftmost,
            tight: tight.max(adrift),
            adrift,
            lengths,
            among_plain,
        }
    }

    /// The cost of changing between columns and a spanning row with no blank row to mark it. Where the
    /// gutter often closes, a row without one is little sign of a title.
    pub fn switch_in_text(&self) -> i32 {
        50 + 5 * (self.adrift + 35).max(0)
    }

    /// The cell that a position in [`Self::judge`] stands for.
    pub fn cell(&self, state: usize) -> u32 {
        (self.anchor + state as u32).saturating_sub(DRIFT as u32)
    }

    /// How well a row is explained by a right-hand margin at each cell, and by running on.
    pub fn judge(&mut self, at: usize) -> ([i32; CELLS], RunOn) {
        let row = self.region.rows[at];
        if let Some(lengths) = &mut self.lengths {
            lengths.load(at);
        }
        let mut scores = [IMPOSSIBLE; CELLS];
        let (first, last) = (self.cell(0).max(self.leftmost), self.cell(CELLS - 1));
        for cut in row.partition_point(|word| word.start < first)..=row.len() {
            let from = cut
                .checked_sub(1)
                .map_or(first, |left| row[left].end.max(first));
            if from > last {
                break;
            }
            let start = row.get(cut).map(|right| right.start);
            let [aligned, indented, beyond] = self.gap_scores(at, cut);
            let overrun = self
                .lengths
                .as_ref()
                .map_or(0, |lengths| lengths.overrun(cut));
            for cell in from..=start.map_or(last, |start| start.min(last)) {
                let score = match start.map(|start| start - cell) {
                    Some(0) => aligned,
                    Some(..=DEEPEST_INDENT) => indented,
                    _ => beyond,
                };
                scores[(cell + DRIFT as u32 - self.anchor) as usize] =
                    score - overrun - cell.abs_diff(self.anchor) as i32 / 2;
            }
        }
        let is_plain = scores.iter().any(|&score| score >= 25);
        let run_on = if is_plain { None } else { self.run_on(at) };
        (
            scores,
            run_on.unwrap_or(RunOn {
                score: IMPOSSIBLE,
                words: 0,
            }),
        )
    }

    /// The scores of a cut whose right-hand line is at the margin, indented from it, or far beyond it.
    fn gap_scores(&self, at: usize, cut: usize) -> [i32; 3] {
        let row = self.region.rows[at];
        let Some(right) = row.get(cut) else {
            return [2; 3];
        };
        let aligned = match cut.checked_sub(1).map(|left| gap(&row[left], right)) {
            None => return [25, 5, 5],
            Some(WIDE..) if excess(row, cut) >= 2 => return [35, 20, 0],
            Some(2..) if right.start == self.anchor => 20,
            Some(2..) => self.adrift + 30,
            _ if !self.among_plain[at] && self.tight < 10 => -35,
            // Two words that were run together, and parted at the margin.
            Some(0) => 35,
            _ if right.start == self.anchor => self.tight,
            _ => self.adrift,
        };
        [aligned, self.adrift - 15, self.adrift - 15]
    }

    fn run_on(&self, at: usize) -> Option<RunOn> {
        let row = self.region.rows[at];
        let base = if self.among_plain[at] {
            self.adrift
        } else {
            self.adrift - 25
        };
        let first = row
            .partition_point(|word| word.start + 2 * (DRIFT as u32) < self.anchor)
            .max(1);
        let cuts = (first..row.len()).take_while(|&cut| row[cut].start <= self.cell(CELLS));
        let run_on = |cut: usize| {
            let score = if gap(&row[cut - 1], &row[cut]) < WIDE {
                base + 15 * i32::from(row[cut].start == self.anchor)
                    + self.lengths.as_ref()?.run_on(cut)?
            } else {
                // A heading in larger type may be set well short of its margin.
                (self.among_plain[at] && excess(row, cut) >= 2).then_some(-45)?
            };
            Some(RunOn { score, words: cut })
        };
        cuts.filter_map(run_on).max_by_key(|run_on| run_on.score)
    }
}
