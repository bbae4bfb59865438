//! Follows one gutter down a region, though it drifts, narrows to a space or is crossed by a title.
//!
//! A seam is the cell at which the right-hand column starts, row by row. The likeliest one is found
//! by Viterbi's algorithm. Scores are logarithms of odds, in tenths.

use super::gutter::{CELLS, DEEPEST_INDENT, Gutter};
use super::region::{Region, WIDE, excess, gap, ink, percentile, phrases};
use crate::solvers::Stopped;
use crate::solvers::sheet::{Poller, Progress, Word};

/// No column of prose is narrower than this.
pub const NARROWEST: u32 = 11;
/// The states of a row are each cell that the seam may be at, and then that of spanning the gutter.
const SPANNING: usize = CELLS;

/// Where a seam passes through a row.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The number of words on its left.
    pub words: usize,
    /// Where the right-hand column's margin is, unless the row hides it.
    cell: Option<u32>,
}

impl Cut {
    /// Where the line on the right starts, if there is one and it is in its place.
    pub fn right_start(&self, row: &[Word]) -> Option<u32> {
        self.cell.and(row.get(self.words)).map(|word| word.start)
    }
}

/// The cells at which a right-hand column may start, the likeliest first.
pub fn anchors(region: &Region) -> Vec<u32> {
    const MOST: usize = 3;
    const ENOUGH_VOTES: u32 = 3;
    let margin = region.margin();
    let width = region
        .lines()
        .map(|line| line[line.len() - 1].start - margin + 1)
        .max()
        .unwrap_or(0);
    let mut votes = vec![0_u32; width as usize];
    // For each cell, the next row after a run of rows in which a word starts there, and the run's length.
    let mut runs = vec![(0, 0); width as usize];
    for (row, words) in (0_u32..).zip(&region.rows) {
        for (at, word) in words.iter().enumerate() {
            let cell = (word.start - margin) as usize;
            let run = if runs[cell].0 == row {
                runs[cell].1 + 1
            } else {
                1
            };
            runs[cell] = (row + 1, run);
            votes[cell] += match at {
                0 => 2,
                _ if gap(&words[at - 1], word) >= WIDE && excess(words, at) >= 2 => 3,
                _ if run >= 4 => 3,
                _ => 0,
            };
        }
    }
    let mut peaks: Vec<u32> = (NARROWEST..width)
        .filter(|&cell| votes[cell as usize] >= ENOUGH_VOTES)
        .collect();
    peaks.sort_by_key(|&cell| std::cmp::Reverse(votes[cell as usize]));
    let mut anchors = Vec::new();
    for cell in peaks.into_iter().map(|cell| cell + margin) {
        if anchors.len() < MOST
            && anchors
                .iter()
                .all(|&taken: &u32| taken.abs_diff(cell) > NARROWEST / 2)
        {
            anchors.push(cell);
        }
    }
    anchors
}

/// The likeliest seam near `anchor`: a cut for each row, or `None` where a row spans the gutter.
pub fn trace(
    region: &Region,
    anchor: u32,
    poller: &mut Poller,
) -> Result<Vec<Option<Cut>>, Stopped<Progress>> {
    const SHIFT: i32 = 15;
    const SWITCH_AT_BLANK: i32 = 10;
    let mut gutter = Gutter::survey(region, anchor);
    let mut best = [0; CELLS + 1];
    let mut came_from = Vec::with_capacity(region.rows.len());
    let mut after_blank = true;
    for (at, row) in region.rows.iter().enumerate() {
        poller.pass(1)?;
        let switch = if after_blank || row.is_empty() {
            SWITCH_AT_BLANK
        } else {
            gutter.switch_in_text()
        };
        after_blank = row.is_empty();
        // Any move costs the same, so every state is reached from itself or from the leader.
        let leader = (0..CELLS).max_by_key(|&state| best[state]).unwrap_or(0);
        let (shifted, entered) = (best[leader] - SHIFT, best[SPANNING] - switch);
        let (source, moved) = if shifted >= entered {
            (leader, shifted)
        } else {
            (SPANNING, entered)
        };
        let left = best[leader] - switch;
        let top = best[leader].max(best[SPANNING]);
        let (scores, run_on) = gutter.judge(at);
        let (mut from, mut runs_on) = ([0_u8; CELLS + 1], 0);
        for state in 0..CELLS {
            from[state] = if best[state] >= moved { state } else { source } as u8;
            best[state] = best[state].max(moved) + scores[state].max(run_on.score) - top;
            runs_on |= u32::from(run_on.score > scores[state]) << state;
        }
        from[SPANNING] = if best[SPANNING] >= left {
            SPANNING
        } else {
            leader
        } as u8;
        best[SPANNING] = best[SPANNING].max(left) - top;
        came_from.push((from, runs_on, run_on.words));
    }
    let mut state = (0..=CELLS)
        .max_by_key(|&state| best[state])
        .unwrap_or(SPANNING);
    let mut cuts = vec![None; region.rows.len()];
    for (at, row) in region.rows.iter().enumerate().rev() {
        let (from, runs_on, words) = came_from[at];
        let cell = gutter.cell(state);
        cuts[at] = match state {
            SPANNING => None,
            _ if runs_on >> state & 1 == 1 => Some(Cut { words, cell: None }),
            _ => Some(Cut {
                words: row.partition_point(|word| word.end <= cell),
                cell: Some(cell),
            }),
        };
        state = usize::from(from[state]);
    }
    Ok(cuts)
}

/// How much likelier these cuts are to be a gutter than a river that chance left in one column.
pub fn evidence(rows: &[&[Word]], cuts: &[Cut]) -> i32 {
    let mut starts: Vec<u32> = rows
        .iter()
        .zip(cuts)
        .filter_map(|(row, cut)| cut.right_start(row))
        .collect();
    let margin = percentile(&mut starts, 50).unwrap_or(0);
    let mut previous = None;
    let mut total = 0;
    for (row, cut) in rows.iter().zip(cuts) {
        if cut.cell.is_none()
            || row[..cut.words]
                .last()
                .is_some_and(|left| left.end > margin + 2)
        {
            total -= 10;
        }
        let (Some(cell), Some(start)) = (cut.cell, cut.right_start(row)) else {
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
            .any(|phrase| ink(phrase) >= NARROWEST);
        total += match previous.replace(cell) {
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
