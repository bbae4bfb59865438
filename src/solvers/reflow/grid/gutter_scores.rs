//! How well a row fits a gutter at a given place. The rows in which the gutter is plain to see say
//! what to expect of the others. Scores are logarithms of odds, in tenths.

use super::region::{Region, excess, gap};
use super::tuning::*;

/// The number of cells that the margin may be at, round the one that was voted for: its anchor.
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
    closed: i32,
    /// For each row, whether a plain row lies between the same two blank rows.
    among_plain: Vec<bool>,
}

impl<'a> Gutter<'a> {
    pub fn survey(region: &'a Region<'a>, anchor: u32) -> Self {
        let mut among_plain = Vec::with_capacity(region.rows.len());
        let (mut rows, mut tight, mut closed) = (0, 0, 0);
        for block in region
            .rows
            .chunk_by(|above, below| above.is_empty() == below.is_empty())
        {
            let mut has_plain = false;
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
                if near.clone().any(|at| is_plain(&at)) {
                    has_plain = true;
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
            closed += if has_plain { blocked } else { 0 };
            among_plain.extend(block.iter().map(|_| has_plain));
        }
        // One is taken from each count, so that a row does not support its own score.
        let score = |count: u32, by_chance: f32| {
            let share = (count.saturating_sub(1) as f32 + 0.1) / (rows as f32 + 1.0);
            (10.0 * (share / by_chance).ln()) as i32
        };
        let (tight, closed) = (score(tight, 1.0 / 6.0), score(closed, 0.5).min(-5));
        let leftmost = (region.margin() + 2 * anchor) / 3;
        Self {
            region,
            anchor,
            leftmost,
            tight: tight.max(closed),
            closed,
            among_plain,
        }
    }

    /// The cost of changing between columns and a spanning row with no blank row to mark it. Where the
    /// gutter often closes, a row without one is little sign of a title.
    pub fn switch_in_text(&self) -> i32 {
        50 + 5 * (self.closed + 35).max(0)
    }

    /// The cell that a position in [`Self::score`] stands for.
    pub fn cell(&self, state: usize) -> u32 {
        (self.anchor + state as u32).saturating_sub(DRIFT as u32)
    }

    /// How well a row is explained by a right-hand margin at each cell.
    pub fn score(&self, at: usize) -> [i32; CELLS] {
        let row = self.region.rows[at];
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
            for cell in from..=start.map_or(last, |start| start.min(last)) {
                let score = match start.map(|start| start - cell) {
                    Some(0) => aligned,
                    Some(..=DEEPEST_INDENT) => indented,
                    _ => beyond,
                };
                scores[(cell + DRIFT as u32 - self.anchor) as usize] =
                    score - cell.abs_diff(self.anchor) as i32 / 2;
            }
        }
        scores
    }

    /// The scores of a cut whose right-hand line is at the margin, indented from it, or far beyond it.
    fn gap_scores(&self, at: usize, cut: usize) -> [i32; 3] {
        let row = self.region.rows[at];
        let Some(right) = row.get(cut) else {
            return [2; 3];
        };
        let aligned = match cut.checked_sub(1).map(|left| gap(&row[left], right)) {
            None => return [25, 5, 5],
            Some(WIDE_GAP..) if excess(row, cut) >= 2 => return [35, 20, 0],
            Some(2..) if right.start == self.anchor => 20,
            Some(2..) => self.closed + 30,
            _ if !self.among_plain[at] && self.tight < 10 => -35,
            // Two words that were run together, and parted at the margin.
            Some(0) => 35,
            _ if right.start == self.anchor => self.tight,
            _ => self.closed,
        };
        [aligned, self.closed - 15, self.closed - 15]
    }
}
