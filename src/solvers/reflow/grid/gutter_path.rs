//! Follows one gutter down a region, though it drifts, narrows to a space or is crossed by a title.
//!
//! A path gives the cell at which the right-hand column starts, row by row. The likeliest one is found
//! by Viterbi's algorithm. Scores are logarithms of odds, in tenths.

use super::gutter_scores::{CELLS, Gutter};
use super::region::{Region, excess, ink, percentile, phrases};
use super::tuning::*;
use crate::solvers::Stopped;
use crate::solvers::sheet::{Poller, Progress, Word};

/// The states of a row are each cell that the path may be at, and then that of spanning the gutter.
const SPANNING: usize = CELLS;

/// Where a path passes through a row.
#[derive(Clone, Copy)]
pub struct GutterCut {
    /// The number of words on its left.
    pub words: usize,
    /// Where the right-hand column's margin is.
    cell: u32,
}

impl GutterCut {
    /// Where the line on the right starts, if there is one.
    pub fn right_start(&self, row: &[Word]) -> Option<u32> {
        row.get(self.words).map(|word| word.start)
    }
}

/// The likeliest path near `anchor`: a cut for each row, or `None` where a row spans the gutter.
pub fn trace(
    region: &Region,
    anchor: u32,
    poller: &mut Poller,
) -> Result<Vec<Option<GutterCut>>, Stopped<Progress>> {
    let gutter = Gutter::survey(region, anchor);
    let mut best = [0; CELLS + 1];
    let mut came_from = Vec::with_capacity(region.rows.len());
    let mut after_blank = true;
    for (at, row) in region.rows.iter().enumerate() {
        poller.pass(1)?;
        let switch = if after_blank || row.is_empty() {
            SWITCH_COST
        } else {
            gutter.switch_in_text()
        };
        after_blank = row.is_empty();
        // Any move costs the same, so every state is reached from itself or from the leader.
        let leader = (0..CELLS).max_by_key(|&state| best[state]).unwrap_or(0);
        let (shifted, entered) = (best[leader] - SHIFT_COST, best[SPANNING] - switch);
        let (source, moved) = if shifted >= entered {
            (leader, shifted)
        } else {
            (SPANNING, entered)
        };
        let left = best[leader] - switch;
        let top = best[leader].max(best[SPANNING]);
        let scores = gutter.score(at);
        let mut from = [0_u8; CELLS + 1];
        for state in 0..CELLS {
            from[state] = if best[state] >= moved { state } else { source } as u8;
            best[state] = best[state].max(moved) + scores[state] - top;
        }
        from[SPANNING] = if best[SPANNING] >= left {
            SPANNING
        } else {
            leader
        } as u8;
        best[SPANNING] = best[SPANNING].max(left) - top;
        came_from.push(from);
    }
    let mut state = (0..=CELLS)
        .max_by_key(|&state| best[state])
        .unwrap_or(SPANNING);
    let mut cuts = vec![None; region.rows.len()];
    for (at, row) in region.rows.iter().enumerate().rev() {
        let cell = gutter.cell(state);
        let words = row.partition_point(|word| word.end <= cell);
        cuts[at] = (state != SPANNING).then_some(GutterCut { words, cell });
        state = usize::from(came_from[at][state]);
    }
    Ok(cuts)
}

/// How much likelier these cuts are to be a gutter than spaces that line up by chance in one column.
pub fn evidence(rows: &[&[Word]], cuts: &[GutterCut]) -> i32 {
    let mut starts: Vec<u32> = rows
        .iter()
        .zip(cuts)
        .filter_map(|(row, cut)| cut.right_start(row))
        .collect();
    let margin = percentile(&mut starts, 50).unwrap_or(0);
    let mut previous = None;
    let mut total = 0;
    for (row, cut) in rows.iter().zip(cuts) {
        if row[..cut.words]
            .last()
            .is_some_and(|left| left.end > margin + 2)
        {
            total -= 10;
        }
        let Some(start) = cut.right_start(row) else {
            continue;
        };
        let gap = match cut.words {
            0 => 15,
            at => [-7, 5, 25][excess(row, at).min(2) as usize],
        };
        let (left, right) = row.split_at(cut.words);
        let beside = [phrases(left).next_back(), phrases(right).next()];
        let is_prose = beside
            .into_iter()
            .flatten()
            .any(|phrase| ink(phrase) >= NARROWEST_COLUMN);
        total += match previous.replace(cut.cell) {
            // The cells of a table line up too.
            _ if !is_prose => 0,
            None => gap,
            Some(cell) if cell == start => gap + 15,
            Some(cell) if cell.abs_diff(start) <= DEEPEST_INDENT => gap.min(10) - 10,
            Some(_) => -20,
        };
    }
    total
}
