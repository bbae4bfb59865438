//! How much room is left at the end of each line. If the next word would have fitted there, the
//! paragraph has ended.

use unicode_width::UnicodeWidthStr;

use super::layout::{ColumnLayout, Follows};
use super::print_widths::{SPACE, printed_widths};
use super::region::{has_wide_gap, is_stretched, percentile};
use super::tuning::*;
use crate::solvers::Stopped;
use crate::solvers::reflow::breaks::LineSize;
use crate::solvers::reflow::cues::{Opening, first_unit};
use crate::solvers::sheet::{Line, Poller, Progress, Sheet};

/// The sizes of the lines in the columns `layout.columns[columns]`.
pub fn sizes(
    sheet: &Sheet,
    layout: &ColumnLayout,
    columns: std::ops::Range<usize>,
    poller: &mut Poller,
) -> Result<Vec<LineSize>, Stopped<Progress>> {
    let columns = &layout.columns[columns];
    let mut sizes = Vec::new();
    let mut measures = Vec::with_capacity(columns.len());
    for column in columns {
        let lines = &layout.lines[column.lines.clone()];
        poller.pass(lines.len())?;
        let indents = if column.has_closed_gutters {
            closed_gutter_indents(sheet, lines)
        } else {
            indents(lines)
        };
        let first = sizes.len();
        sizes.extend(
            lines
                .iter()
                .zip(indents)
                .map(|(line, indent)| size_in_cells(sheet, line, indent)),
        );
        measures.push(std::array::from_fn::<f32, 3, _>(|metric| {
            let mut lengths: Vec<f32> = sizes[first..]
                .iter()
                .map(|size| size.length[metric])
                .collect();
            percentile(&mut lengths, 90).unwrap_or(1.0).max(1.0)
        }));
    }
    let mut rest = sizes.as_mut_slice();
    for (at, column) in columns.iter().enumerate() {
        let mut measure = measures[at];
        if column.lines.len() < MEASURED_LINES {
            // A few lines may all be short. They are as wide as the column they go on from, or head.
            let heads_next = column.follows != Follows::Beside
                && columns
                    .get(at + 1)
                    .is_some_and(|next| next.follows != Follows::Overleaf);
            let model = measures[if heads_next {
                at + 1
            } else {
                at.saturating_sub(1)
            }];
            measure = std::array::from_fn(|metric| measure[metric].max(model[metric]));
        }
        let mut lines = layout.lines[column.lines.clone()].iter();
        let column = rest.split_off_mut(..column.lines.len()).unwrap_or_default();
        for block in column.chunk_by_mut(|above, below| above.indent == below.indent) {
            let measure = inset_measure(block, measure).unwrap_or(measure);
            for size in block {
                size.length = std::array::from_fn(|metric| size.length[metric] / measure[metric]);
                if lines.next().is_some_and(|line| is_spread(sheet, line)) {
                    let looks = (1.1 * size.length[0]).min(1.0);
                    size.length[1..]
                        .iter_mut()
                        .for_each(|length| *length = length.max(looks));
                }
                size.word = std::array::from_fn(|metric| size.word[metric] / measure[metric]);
                size.cell /= measure[0];
            }
        }
    }
    Ok(sizes)
}

/// How many cells from its column's margin each line starts.
fn indents(lines: &[Line]) -> Vec<i32> {
    let mut starts: Vec<i32> = lines.iter().map(|line| line.cells.start as i32).collect();
    let margin = percentile(&mut starts, 20).unwrap_or(0);
    lines
        .iter()
        .map(|line| line.cells.start as i32 - margin)
        .collect()
}

/// The same where the margin wanders, and a line that runs on from its neighbour says nothing of it.
fn closed_gutter_indents(sheet: &Sheet, lines: &[Line]) -> Vec<i32> {
    let runs_on =
        |line: &Line| line.cells.start > 0 && !sheet.slice(0..line.bytes.start).ends_with("  ");
    let usual = indents(lines);
    let is_near = |at: usize| usual[at] <= 2 * DEEPEST_INDENT as i32;
    let shows_margin = |&at: &usize| {
        is_near(at) && !runs_on(&lines[at]) && Opening::of(lines[at].text(sheet)) == Opening::Lower
    };
    let shown: Vec<usize> = (0..lines.len()).filter(shows_margin).collect();
    let indent = |at: usize| {
        let next = shown.partition_point(|&other| other < at);
        let around = &shown[next.saturating_sub(1)..shown.len().min(next + 1)];
        let past = around.iter().map(|&other| usual[at] - usual[other]);
        past.min().unwrap_or(usual[at]).max(0)
    };
    (0..lines.len())
        .map(|at| if runs_on(&lines[at]) { 0 } else { indent(at) })
        .collect()
}

/// The narrower measure of a quotation or an abstract, which is set in from both sides.
fn inset_measure(block: &[LineSize], column: [f32; 3]) -> Option<[f32; 3]> {
    if block.len() < 3 || block[0].indent < 2 {
        return None;
    }
    let longest: [f32; 3] = std::array::from_fn(|metric| {
        block
            .iter()
            .map(|size| size.length[metric])
            .fold(0.0, f32::max)
    });
    let full = block
        .iter()
        .filter(|size| size.length[0] > 0.85 * longest[0])
        .count();
    ((0.6..0.95).contains(&(longest[0] / column[0])) && 3 * full >= 2 * block.len())
        .then_some(longest)
}

/// Whether justification has spread a line out, so that it is as long as it looks.
fn is_spread(sheet: &Sheet, line: &Line) -> bool {
    has_wide_gap(line.text(sheet)) && is_stretched(&line.words(sheet).collect::<Vec<_>>())
}

fn size_in_cells(sheet: &Sheet, line: &Line, indent: i32) -> LineSize {
    let text = line.text(sheet);
    let word = first_unit(text);
    let (printed, printed_word) = (printed_widths(text), printed_widths(word));
    let typed_word = word.width() as f32 + 1.0;
    let typed = (line.cells.len() as i32 + indent) as f32;
    let [serif, sans] = printed.map(|width| width + indent.max(0) as f32);
    LineSize {
        length: [typed, serif, sans],
        word: [
            typed_word,
            printed_word[0] + SPACE[0],
            printed_word[1] + SPACE[1],
        ],
        cell: 1.0,
        indent,
    }
}
