//! Reads columns whose gutters have closed. Where a gutter is narrow, `pdftotext` sets a line one
//! space after its neighbour, wherever that ends, so only the rows with a short line show the margins.

use std::ops::Range;

use super::bigrams::Bigrams;
use super::column_width::{ColumnWidth, FullLine};
use super::margins::{Margins, stands_apart};
use super::print_widths::{SPACE, printed_widths};
use super::region::{Region, gap, ink};
use super::row_splits;
use super::tuning::*;
use crate::solvers::Stopped;
use crate::solvers::reflow::cues::{Ending, Opening};
use crate::solvers::sheet::{Poller, Progress, Word};

/// Some rows of a region, and their columns.
type ColumnBand<'a> = (Range<usize>, Vec<Region<'a>>);

/// What has been learnt of the pages with closed gutters in a batch.
pub struct ClosedGutters {
    batch_end: usize,
    bigrams: Option<Bigrams>,
    /// The cells from one margin to the next on the last such page, and the width of its columns.
    last: Option<(u32, ColumnWidth)>,
}

impl ClosedGutters {
    pub fn new(rows: Range<usize>) -> Self {
        Self {
            batch_end: rows.end,
            bigrams: None,
            last: None,
        }
    }

    /// The tallest band of the region that is set in columns of one width, if their gutters close.
    pub fn columns<'a>(
        &mut self,
        region: &Region<'a>,
        votes: &Margins,
        poller: &mut Poller,
    ) -> Result<Option<ColumnBand<'a>>, Stopped<Progress>> {
        for (margins, support) in votes.evenly_spaced(self.last.map(|(pitch, _)| pitch)) {
            let rows = tallest_band(region, &margins);
            let band = region.part(rows.clone());
            let has_closed_gutters =
                |row: &&[Word]| margins[1..].iter().any(|&margin| is_closed(row, margin));
            let closed = band.lines().filter(has_closed_gutters).count();
            match (closed, support) {
                (..2, 2..) => break,
                (..2, _) => continue,
                _ => {}
            }
            // With few closed rows or faint margins, the widths of the lines must agree more closely.
            let error = (0.25 * closed as f32 / rows.len() as f32)
                .min(0.015 + 0.005 * support.min(6) as f32);
            if let Some(columns) = self.part(&band, &margins, error, poller)? {
                return Ok(Some((rows, columns)));
            }
        }
        Ok(None)
    }

    /// The columns at `margins`, if their lines agree on a width to within this `error`.
    fn part<'a>(
        &mut self,
        band: &Region<'a>,
        margins: &[u32],
        error: f32,
        poller: &mut Poller,
    ) -> Result<Option<Vec<Region<'a>>>, Stopped<Progress>> {
        let bigrams = self
            .bigrams
            .get_or_insert_with(|| Bigrams::gather(band.sheet, band.first_row..self.batch_end));
        let pitch = (margins[margins.len() - 1] - margins[0]) / (margins.len() as u32 - 1);
        let alike = self
            .last
            .filter(|(last, _)| last.abs_diff(pitch) <= DEEPEST_INDENT);
        let known = alike.map(|(_, fit)| fit);
        let mut fit = known.unwrap_or_else(|| rough_fit(band, pitch));
        // Split the rows by the width so far, and estimate it again from the result, until it settles.
        for _ in 0..WIDTH_ROUNDS {
            let Some(columns) = row_splits::columns(band, margins, fit, bigrams, poller)? else {
                break;
            };
            let lines = full_lines(&columns);
            if known.is_some() && lines.len() < FEW_LINES && fit.error < error {
                return Ok(Some(columns));
            }
            let Some(better) = ColumnWidth::of(&lines) else {
                break;
            };
            let is_settled = (better.width / fit.width - 1.0).abs() < fit.error
                && better.error > 0.5 * fit.error
                && fit.error < FIRST_WIDTH_ERROR;
            fit = better;
            if is_settled && fit.error < error {
                self.last = Some((pitch, fit));
                return Ok(Some(columns));
            }
        }
        Ok(None)
    }
}

/// Whether a row goes past a margin with no sign of it.
fn is_closed(row: &[Word], margin: u32) -> bool {
    let first = row.partition_point(|word| word.start + DEEPEST_INDENT < margin);
    let mut near = (first..row.len()).take_while(|&at| row[at].start <= margin + DEEPEST_INDENT);
    let is_covered = |word: &Word| word.start < margin && word.end >= margin;
    first > 0
        && row[..row.len() - 1].iter().any(is_covered)
        && near.all(|at| gap(&row[at - 1], &row[at]) == 1)
}

/// The most rows in a run that has no title or abstract across it.
fn tallest_band(region: &Region, margins: &[u32]) -> Range<usize> {
    let shows = |row: &[Word], margin: u32| {
        let reach = |at: usize| if at == 0 { 0 } else { DEEPEST_INDENT };
        (0..row.len())
            .any(|at| row[at].start.abs_diff(margin) <= reach(at) && stands_apart(row, at))
    };
    let (mut tallest, mut start, mut end) = (0..0, None, 0);
    for block in region
        .rows
        .chunk_by(|above, below| above.is_empty() == below.is_empty())
    {
        end += block.len();
        let is_columned = |row: &&[Word]| margins[1..].iter().any(|&margin| shows(row, margin));
        let is_left = |row: &&[Word]| row.last().is_some_and(|last| last.end <= margins[1]);
        // Only the last line of a spanning paragraph is short.
        let has_left = || block.iter().take((block.len() - 1).max(1)).any(is_left);
        if block[0].is_empty() {
            start = start.filter(|_| block.len() < 3);
        } else if block.iter().any(is_columned) || (start.is_some() && has_left()) {
            let rows = *start.get_or_insert(end - block.len())..end;
            if rows.len() > tallest.len() {
                tallest = rows;
            }
        } else {
            start = None;
        }
    }
    with_loose_rows(region, tallest)
}

/// A few rows at the head or the foot of a page may show no margin. They are not a spanning paragraph
/// if they start or stop in the middle of a sentence.
fn with_loose_rows(region: &Region, mut rows: Range<usize>) -> Range<usize> {
    let count = region.rows.len();
    let flush_text =
        |row: &&[Word]| (row.first()?.start == region.margin()).then(|| region.text(row));
    if !rows.is_empty() {
        let [first, last] = [0, count - 1].map(|row| flush_text(&region.rows[row]));
        if rows.start <= LOOSE_ROWS && first.map(Opening::of) == Some(Opening::Lower) {
            rows.start = 0;
        }
        if (3..=LOOSE_ROWS).contains(&(count - rows.end))
            && last.is_some_and(|last| Ending::of(last).is_unfinished())
        {
            rows.end = count;
        }
    }
    rows
}

/// A first guess, from the cells between one margin and the next.
fn rough_fit(band: &Region, pitch: u32) -> ColumnWidth {
    let printed: f32 = band
        .lines()
        .map(|row| printed_widths(band.text(row))[0])
        .sum();
    let cells: u32 = band.lines().map(ink).sum();
    ColumnWidth {
        face: 0,
        width: (0.92 * pitch as f32 * printed / cells as f32).max(1.0),
        error: FIRST_WIDTH_ERROR,
    }
}

fn full_lines(columns: &[Region]) -> Vec<FullLine> {
    let mut lines = Vec::new();
    for column in columns {
        for (above, below) in column.lines().zip(column.lines().skip(1)) {
            let (text, next) = (column.text(above), column.text(&below[..1]));
            if Ending::of(text).is_unfinished()
                && Opening::of(next) == Opening::Lower
                && Opening::of(text) == Opening::Lower
            {
                let (line, word) = (printed_widths(text), printed_widths(next));
                lines.push([
                    line,
                    std::array::from_fn(|face| line[face] + SPACE[face] + word[face]),
                ]);
            }
        }
    }
    lines
}
