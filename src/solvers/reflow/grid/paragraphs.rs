//! Divides the lines of a sheet into paragraphs.

use std::ops::Range;

use super::layout::ColumnLayout;
use super::line_pairs;
use super::measure;
use super::tuning::*;
use crate::solvers::Stopped;
use crate::solvers::reflow::breaks::{BreakModel, Heading, LinePair};
use crate::solvers::reflow::cues::{Ending, Opening};
use crate::solvers::sheet::{NANOS_A_ROW, Poller, Progress, Sheet};

/// For each line, whether it starts a paragraph.
pub fn paragraph_starts(
    sheet: &Sheet,
    layout: &mut ColumnLayout,
    poller: &mut Poller,
) -> Result<Vec<bool>, Stopped<Progress>> {
    let count = layout.lines.len();
    let mut stretches = Vec::new();
    let mut start = 1;
    while start < count {
        // A stretch ends with a column. The last one takes whatever is too short to learn from.
        let last = if count - start < 2 * LEARNING_LINES {
            count - 1
        } else {
            start + LEARNING_LINES
        };
        let end = layout.columns[layout.lines[last].column as usize].lines.end;
        stretches.push(std::mem::replace(&mut start, end)..end);
    }
    let judged = poller.share(stretches, count * NANOS_A_ROW, |lines, poller| {
        continuations_in(sheet, layout, lines, poller)
    })?;
    let continuations = std::iter::once(Continuation::Starts)
        .chain(judged.into_iter().flatten())
        .take(count);
    let (mut starts, mut unfinished) = (Vec::with_capacity(count), Vec::new());
    for continuation in continuations {
        if continuation == Continuation::CutsIn && starts.last() == Some(&false) {
            unfinished.push(starts.len());
        }
        starts.push(continuation != Continuation::Continues);
    }
    resume(sheet, layout, &mut starts, &unfinished);
    Ok(starts)
}

/// What a line does to the paragraph above it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Continuation {
    Continues,
    Starts,
    /// It starts a paragraph, though the line above is full and ends in the middle of a sentence.
    CutsIn,
}

fn continuations_in(
    sheet: &Sheet,
    layout: &ColumnLayout,
    lines: Range<usize>,
    poller: &mut Poller,
) -> Result<Vec<Continuation>, Stopped<Progress>> {
    let [first, last] =
        [lines.start - 1, lines.end - 1].map(|line| layout.lines[line].column as usize);
    let sizes = measure::sizes(sheet, layout, first..last + 1, poller)?;
    let base = layout.columns[first].lines.start;
    let mut pairs = Vec::with_capacity(lines.len());
    for below in lines {
        poller.pass(1)?;
        pairs.push(line_pairs::pair(sheet, layout, below, |line| {
            sizes.get(line.checked_sub(base)?)
        }));
    }
    let model = BreakModel::learn(&pairs, true);
    let continuation = |pair: &LinePair| {
        let is_full = model.is_full(&pair.above);
        match model.weigh(pair) > 0.0 {
            false => Continuation::Continues,
            true if is_full && pair.ending.is_unfinished() && pair.heading == Heading::None => {
                Continuation::CutsIn
            }
            true => Continuation::Starts,
        }
    };
    Ok(pairs.iter().map(continuation).collect())
}

/// A footnote or a caption may come between a paragraph's lines in one column and those in the next.
/// Brings the rest up to each paragraph that is cut off before a line of `unfinished`.
fn resume(sheet: &Sheet, layout: &mut ColumnLayout, starts: &mut [bool], unfinished: &[usize]) {
    let mut settled = 0;
    for &aside in unfinished {
        let lines = &layout.lines;
        let resumes = |&at: &usize| {
            let is_new = starts[at]
                || (lines[at].column > lines[at - 1].column
                    && Ending::of(lines[at - 1].text(sheet)) == Ending::Sentence);
            is_new
                && lines[at].column > lines[aside - 1].column
                && Opening::of(lines[at].text(sheet)) == Opening::Lower
        };
        if aside >= settled
            && let Some(rest) = (aside + 1..lines.len().min(aside + LONGEST_ASIDE)).find(resumes)
        {
            settled = (rest + 1..lines.len())
                .find(|&at| starts[at])
                .unwrap_or(lines.len());
            starts[rest] = false;
            starts[aside..settled].rotate_left(rest - aside);
            layout.lines[aside..settled].rotate_left(rest - aside);
        }
    }
}
