//! Finds columns whose gutters have closed. Where a gutter is narrow, `pdftotext` sets a line one
//! space after its neighbour, wherever that ends, so only the rows with a short line show the margins.

use std::cmp::Reverse;
use std::ops::Range;

use super::cues::{Ending, Opening};
use super::fit::{Fit, FullLine};
use super::gutter::DEEPEST_INDENT;
use super::pairs::Pairs;
use super::parting::{self, MOST_COLUMNS};
use super::print::{SPACE, printed_widths};
use super::region::{Region, gap, ink};
use super::seam::NARROWEST;
use crate::solvers::Stopped;
use crate::solvers::sheet::{Poller, Progress, Word};

/// No crowded page is wider than this.
const WIDEST: u32 = 400;
/// How far a first guess at the width of a column may be out.
const ROUGH: f32 = 0.06;
/// Fewer full lines than this cannot correct what the page before has shown.
const FEW_LINES: usize = 20;

/// Some rows of a region, and their columns.
type Band<'a> = (Range<usize>, Vec<Region<'a>>);

/// What has been learnt of the crowded pages in a batch.
pub struct Crowded {
    batch_end: usize,
    pairs: Option<Pairs>,
    /// The cells from one margin to the next on the last such page, and the width of its columns.
    last: Option<(u32, Fit)>,
}

impl Crowded {
    pub fn new(rows: Range<usize>) -> Self {
        Self {
            batch_end: rows.end,
            pairs: None,
            last: None,
        }
    }

    /// The tallest band of the region that is set in columns of one width, if their gutters close.
    pub fn columns<'a>(
        &mut self,
        region: &Region<'a>,
        poller: &mut Poller,
    ) -> Result<Option<Band<'a>>, Stopped<Progress>> {
        for (margins, support) in likely_margins(region, self.last.map(|(pitch, _)| pitch)) {
            let rows = tallest_band(region, &margins);
            let band = region.part(rows.clone());
            let is_crowded =
                |row: &&[Word]| margins[1..].iter().any(|&margin| is_closed(row, margin));
            let closed = band.lines().filter(is_crowded).count();
            match (closed, support) {
                (..2, 2..) => break,
                (..2, _) => continue,
                _ => {}
            }
            // The lines must agree the better, the less there is to gain and the fainter the margins are.
            let doubt = (0.25 * closed as f32 / rows.len() as f32)
                .min(0.015 + 0.005 * support.min(6) as f32);
            if let Some(columns) = self.part(&band, &margins, doubt, poller)? {
                return Ok(Some((rows, columns)));
            }
        }
        Ok(None)
    }

    /// The columns at `margins`, if their lines agree on a width with no more than this `doubt`.
    fn part<'a>(
        &mut self,
        band: &Region<'a>,
        margins: &[u32],
        doubt: f32,
        poller: &mut Poller,
    ) -> Result<Option<Vec<Region<'a>>>, Stopped<Progress>> {
        const ROUNDS: usize = 4;
        let pairs = self
            .pairs
            .get_or_insert_with(|| Pairs::gather(band.sheet, band.first_row..self.batch_end));
        let pitch = (margins[margins.len() - 1] - margins[0]) / (margins.len() as u32 - 1);
        let alike = self
            .last
            .filter(|(last, _)| last.abs_diff(pitch) <= DEEPEST_INDENT);
        let known = alike.map(|(_, fit)| fit);
        let mut fit = known.unwrap_or_else(|| rough_fit(band, pitch));
        // The cuts show the width, and the width shows the cuts.
        for _ in 0..ROUNDS {
            let Some(columns) = parting::columns(band, margins, fit, pairs, poller)? else {
                break;
            };
            let lines = full_lines(&columns);
            if known.is_some() && lines.len() < FEW_LINES && fit.doubt < doubt {
                return Ok(Some(columns));
            }
            let Some(better) = Fit::of(&lines) else { break };
            let is_settled = (better.width / fit.width - 1.0).abs() < fit.doubt
                && better.doubt > 0.5 * fit.doubt
                && fit.doubt < ROUGH;
            fit = better;
            if is_settled && fit.doubt < doubt {
                self.last = Some((pitch, fit));
                return Ok(Some(columns));
            }
        }
        Ok(None)
    }
}

/// Whether `row[at]` starts a line that stands apart from the one on its left. A wide gap next to
/// another is more likely within a justified line.
fn stands_apart(row: &[Word], at: usize) -> bool {
    let is_wide = |at: usize| (1..row.len()).contains(&at) && gap(&row[at - 1], &row[at]) > 1;
    at == 0 || (is_wide(at) && !is_wide(at + 1) && !is_wide(at - 1))
}

/// The margins of two or more columns of about one width, each time with the number of lines that show
/// the faintest of them. The likeliest come first.
fn likely_margins(region: &Region, last_pitch: Option<u32>) -> Vec<(Vec<u32>, u32)> {
    let left = region.margin();
    let right = region
        .lines()
        .map(|line| line[line.len() - 1].end)
        .max()
        .unwrap_or(0);
    if !(left + 4 * NARROWEST..WIDEST).contains(&right) {
        return Vec::new();
    }
    // For each cell, how many lines start there, and how many of those are surely not indented.
    let mut votes = [(0_u32, 0_u32); WIDEST as usize];
    for row in region.lines() {
        for at in (0..row.len().saturating_sub(1)).filter(|&at| stands_apart(row, at)) {
            let (all, flush) = &mut votes[row[at].start as usize];
            *all += 1;
            *flush += u32::from(Opening::of(region.text(&row[at..])) == Opening::Lower);
        }
    }
    let of_count = |(count, pitch): (u32, u32)| {
        let (mut margins, mut support) = (vec![left], u32::MAX);
        for column in 1..count {
            let near = left + column * pitch;
            // A margin that no line shows is as far from the last as that is from the one before.
            let even = margins
                .last_chunk()
                .map_or(near, |[first, second]| 2 * second - first);
            let weight = |&cell: &u32| {
                (
                    votes[cell as usize].0 + 4 * votes[cell as usize].1,
                    Reverse(cell.abs_diff(even)),
                )
            };
            let margin = (near - pitch / 8..=right.min(near + pitch / 4))
                .max_by_key(weight)
                .unwrap_or(near);
            let firsts = votes
                .iter()
                .skip(margin as usize + 1)
                .take(DEEPEST_INDENT as usize)
                .max();
            support = support.min(votes[margin as usize].0 + firsts.map_or(0, |firsts| firsts.0));
            margins.push(margin);
        }
        (margins, support)
    };
    let counts = (2..=MOST_COLUMNS as u32).filter(|count| right - left >= count * 2 * NARROWEST);
    // The last column of a text may be too short to show the width of the page.
    let kept = last_pitch.map(|pitch| ((right - left + pitch * 3 / 4) / pitch, pitch));
    let kept = kept.filter(|&(count, _)| (2..=MOST_COLUMNS as u32).contains(&count));
    let even = counts.map(|count| (count, (right - left) / count));
    let mut found: Vec<_> = even.chain(kept).map(of_count).collect();
    found.sort_by_key(|&(_, support)| Reverse(support));
    found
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
    with_scraps(region, tallest)
}

/// A few rows at the head or the foot of a page may show no margin. They are not a spanning paragraph
/// if they start or stop in the middle of a sentence.
fn with_scraps(region: &Region, mut rows: Range<usize>) -> Range<usize> {
    const TALLEST: usize = 6;
    let count = region.rows.len();
    let flush_text =
        |row: &&[Word]| (row.first()?.start == region.margin()).then(|| region.text(row));
    if !rows.is_empty() {
        let [first, last] = [0, count - 1].map(|row| flush_text(&region.rows[row]));
        if rows.start <= TALLEST && first.map(Opening::of) == Some(Opening::Lower) {
            rows.start = 0;
        }
        if (3..=TALLEST).contains(&(count - rows.end))
            && last.is_some_and(|last| Ending::of(last).is_unfinished())
        {
            rows.end = count;
        }
    }
    rows
}

/// A first guess, from the cells between one margin and the next.
fn rough_fit(band: &Region, pitch: u32) -> Fit {
    let printed: f32 = band
        .lines()
        .map(|row| printed_widths(band.text(row))[0])
        .sum();
    let cells: u32 = band.lines().map(ink).sum();
    Fit {
        face: 0,
        width: (0.92 * pitch as f32 * printed / cells as f32).max(1.0),
        doubt: ROUGH,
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
