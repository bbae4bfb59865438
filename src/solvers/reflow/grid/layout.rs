//! Cuts a page into bands from top to bottom, and each band into columns from left to right.

use std::ops::Range;

use super::closed_gutters::ClosedGutters;
use super::gutter_path::{self, GutterCut};
use super::heads::PageRows;
use super::margins::Margins;
use super::region::{Region, percentile};
use super::run_together;
use super::tuning::*;
use crate::solvers::Stopped;
use crate::solvers::sheet::{Line, NANOS_A_ROW, Poller, Progress, Sheet, inked_spans};

/// How a column follows the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follows {
    Beside,
    Below,
    Overleaf,
}

/// Lines that are read from top to bottom. A title that spans a page is a column too.
pub struct Column {
    pub lines: Range<usize>,
    /// The rows of its band, some of which it may leave blank.
    pub rows: Range<usize>,
    pub follows: Follows,
    /// Some of its lines may run on from those of the column before, away from their margin.
    pub has_closed_gutters: bool,
}

/// The lines and columns of a sheet, in reading order.
#[derive(Default)]
pub struct ColumnLayout {
    pub lines: Vec<Line>,
    pub columns: Vec<Column>,
}

/// Rows that a gutter runs through, and what lies on each side of it.
struct GutterBand<'a> {
    rows: Range<usize>,
    left: Region<'a>,
    right: Region<'a>,
}

impl ColumnLayout {
    pub fn of(
        sheet: &Sheet,
        pages: &[PageRows],
        poller: &mut Poller,
    ) -> Result<Self, Stopped<Progress>> {
        let mut layout = Self::default();
        poller.progress = Progress {
            pages_read: 0,
            pages: pages.len(),
        };
        // Batches are independent, since none starts with a page that takes its columns from the one before.
        let mut rows = 0;
        let mut batches = pages.chunk_by(|page, next| {
            rows += page.rows.len();
            let goes_on = rows < BATCH_ROWS || next.body.len() <= FEW_ROWS;
            rows *= usize::from(goes_on);
            goes_on
        });
        while let round @ [_, ..] = &batches.by_ref().take(BATCHES_A_ROUND).collect::<Vec<_>>()[..]
        {
            let parts = poller.share(
                round.to_vec(),
                round.len() * BATCH_ROWS * NANOS_A_ROW,
                |batch, poller| {
                    let mut part = Self::default();
                    let mut closed_gutters =
                        ClosedGutters::new(batch[0].rows.start..batch[batch.len() - 1].rows.end);
                    batch.iter().try_for_each(|page| {
                        part.add_page(sheet, page.body.clone(), &mut closed_gutters, poller)
                    })?;
                    Ok(part)
                },
            )?;
            parts.into_iter().for_each(|part| layout.append(part));
            poller.progress.pages_read += round.iter().map(|batch| batch.len()).sum::<usize>();
        }
        Ok(layout)
    }

    fn append(&mut self, next: Self) {
        let (lines, columns) = (self.lines.len(), self.columns.len() as u32);
        self.lines.extend(next.lines.into_iter().map(|line| Line {
            column: line.column + columns,
            ..line
        }));
        self.columns
            .extend(next.columns.into_iter().map(|column| Column {
                lines: column.lines.start + lines..column.lines.end + lines,
                ..column
            }));
    }

    fn add_page(
        &mut self,
        sheet: &Sheet,
        rows: Range<usize>,
        closed_gutters: &mut ClosedGutters,
        poller: &mut Poller,
    ) -> Result<(), Stopped<Progress>> {
        let (mut words, mut ends) = (Vec::new(), vec![0]);
        for row in rows.clone() {
            poller.pass(1)?;
            words.extend(sheet.words(row));
            ends.push(words.len());
        }
        let mut page = Region {
            sheet,
            first_row: rows.start,
            rows: ends.windows(2).map(|row| &words[row[0]..row[1]]).collect(),
        };
        let parted = run_together::parted_rows(&page);
        for (row, words) in &parted {
            page.rows[*row] = words;
        }
        let Some(columns) = self.carried_over(&page).or_else(|| narrow_columns(&page)) else {
            return self.divide(&page, Follows::Overleaf, 0, closed_gutters, poller);
        };
        self.add_columns(&columns, Follows::Overleaf, false);
        Ok(())
    }

    /// The columns of the page before, if this page has only a few rows and they fit those columns.
    fn carried_over<'a>(&self, page: &Region<'a>) -> Option<Vec<Region<'a>>> {
        let beside = self
            .columns
            .iter()
            .rev()
            .take_while(|column| column.follows == Follows::Beside);
        let margin = |column: &Column| {
            self.lines[column.lines.clone()]
                .iter()
                .map(|line| line.cells.start)
                .min()
        };
        let mut margins: Vec<u32> = beside
            .filter(|_| page.rows.len() <= FEW_ROWS)
            .filter_map(margin)
            .collect();
        margins.reverse();
        let words = || page.lines().flatten();
        let is_kept = |&margin: &u32| words().all(|word| word.end < margin || word.start >= margin);
        let is_used = margins
            .first()
            .is_some_and(|&margin| words().any(|word| word.start == margin));
        (is_used && margins.iter().all(is_kept)).then(|| page.columns(&margins))
    }

    fn divide(
        &mut self,
        region: &Region,
        mut follows: Follows,
        depth: usize,
        closed_gutters: &mut ClosedGutters,
        poller: &mut Poller,
    ) -> Result<(), Stopped<Progress>> {
        poller.pass(region.rows.len())?;
        if depth == MAX_NESTING {
            self.add_column(region, follows, false);
            return Ok(());
        }
        let margins = Margins::count(region);
        if let Some((rows, columns)) = closed_gutters.columns(region, &margins, poller)? {
            let above = region.part(0..rows.start);
            if above.lines().next().is_some() {
                self.divide(&above, follows, depth + 1, closed_gutters, poller)?;
                follows = Follows::Below;
            }
            self.add_columns(&columns, follows, true);
            let below = region.part(rows.end..region.rows.len());
            return self.divide(&below, Follows::Below, depth + 1, closed_gutters, poller);
        }
        let mut bands = Vec::new();
        for anchor in margins.likeliest() {
            bands = bands_along(region, &gutter_path::trace(region, anchor, poller)?);
            if !bands.is_empty() {
                break;
            }
        }
        if bands.is_empty() {
            self.add_column(region, follows, false);
            return Ok(());
        }
        let mut done = 0;
        for band in bands {
            let above = region.part(done..band.rows.start);
            if above.lines().next().is_some() {
                self.divide(&above, follows, depth + 1, closed_gutters, poller)?;
                follows = Follows::Below;
            }
            self.divide(&band.left, follows, depth + 1, closed_gutters, poller)?;
            self.divide(
                &band.right,
                Follows::Beside,
                depth + 1,
                closed_gutters,
                poller,
            )?;
            follows = Follows::Below;
            done = band.rows.end;
        }
        self.divide(
            &region.part(done..region.rows.len()),
            follows,
            depth + 1,
            closed_gutters,
            poller,
        )
    }

    fn add_columns(&mut self, columns: &[Region], mut follows: Follows, has_closed_gutters: bool) {
        for column in columns {
            self.add_column(column, follows, has_closed_gutters);
            follows = Follows::Beside;
        }
    }

    fn add_column(&mut self, region: &Region, follows: Follows, has_closed_gutters: bool) {
        let (first, column) = (self.lines.len(), self.columns.len());
        let rows = region.first_row..region.first_row + region.rows.len();
        let lines = rows.clone().zip(&region.rows).filter_map(|(row, words)| {
            Some(Line::new(row, *words.first()?, *words.last()?, column))
        });
        self.lines.extend(lines);
        if self.lines.len() > first {
            self.columns.push(Column {
                lines: first..self.lines.len(),
                rows,
                follows,
                has_closed_gutters,
            });
        }
    }
}

/// The runs of rows in which a path is a true gutter.
fn bands_along<'a>(region: &Region<'a>, path: &[Option<GutterCut>]) -> Vec<GutterBand<'a>> {
    let mut bands = Vec::new();
    let mut next = 0;
    while let Some(start) =
        (next..path.len()).find(|&row| path[row].is_some() && !region.rows[row].is_empty())
    {
        next = (start + 1..path.len())
            .find(|&row| path[row].is_none() || is_divide(region, path, row))
            .unwrap_or(path.len());
        let rows = without_banners(region, path, start..next);
        let cuts: Vec<GutterCut> = path[rows.clone()].iter().flatten().copied().collect();
        let whole = region.part(rows.clone());
        let (left, right) = whole.split(cuts.iter().map(|cut| cut.words));
        let has_text = |row: usize| region.rows.get(row).is_some_and(|row| !row.is_empty());
        let abrupt =
            i32::from(rows.start > 1 && has_text(rows.start - 1)) + i32::from(has_text(rows.end));
        let band = GutterBand { rows, left, right };
        if band.is_two_columns(gutter_path::evidence(&whole.rows, &cuts) - ABRUPT_COST * abrupt) {
            bands.push(band);
        }
    }
    bands
}

/// Whether a band ends before `row`, at a deep gap right across it, perhaps with a heading in it.
fn is_divide(region: &Region, path: &[Option<GutterCut>], row: usize) -> bool {
    let has_right = |row: usize| {
        path.get(row)
            .copied()
            .flatten()
            .is_some_and(|cut| cut.words < region.rows[row].len())
    };
    match region.rows[row..] {
        [[], [], [], ..] => true,
        [[], [], [_, ..], [], ..] => !has_right(row + 2) && has_right(row + 4),
        _ => false,
    }
}

/// Leaves out the blank rows at both ends, and what stands apart there without keeping to the
/// right-hand column's margin, such as an author's name or a foot.
fn without_banners(
    region: &Region,
    path: &[Option<GutterCut>],
    mut rows: Range<usize>,
) -> Range<usize> {
    let right_start = |row: usize| path[row]?.right_start(region.rows[row]);
    let margin = percentile(
        &mut rows.clone().filter_map(right_start).collect::<Vec<_>>(),
        40,
    )
    .unwrap_or(0);
    let banner_height = |inward: &mut dyn Iterator<Item = usize>| {
        let block: Vec<usize> = inward
            .take(BANNER_ROWS + 1)
            .take_while(|&row| !region.rows[row].is_empty())
            .collect();
        let mut starts = block.iter().filter_map(|&row| right_start(row)).peekable();
        let is_astray = starts.peek().is_some()
            && starts.all(|start| start + 2 < margin || start > margin + DEEPEST_INDENT);
        // A blank row goes too.
        (block.is_empty() || (block.len() <= BANNER_ROWS && is_astray))
            .then_some(block.len().max(1))
    };
    while !rows.is_empty()
        && let Some(height) = banner_height(&mut rows.clone())
    {
        rows.start += height;
    }
    while !rows.is_empty()
        && let Some(height) = banner_height(&mut rows.clone().rev())
    {
        rows.end -= height;
    }
    rows
}

impl GutterBand<'_> {
    /// Tables, and lists with hanging labels, have gutters too, but they are read across.
    fn is_two_columns(&self, evidence: i32) -> bool {
        let (left, right) = (self.left.phrase_length(), self.right.phrase_length());
        let (left_lines, right_lines) = (self.left.lines().count(), self.right.lines().count());
        // The last few words of a text may be all that there is of its last column.
        let is_tail = right_lines > 0
            && self
                .right
                .rows
                .iter()
                .take(3)
                .filter(|row| !row.is_empty())
                .count()
                == right_lines
            && left_lines > right_lines
            && evidence >= 20 * right_lines as i32;
        let alike = right >= NARROWEST_COLUMN && 5 * left >= 2 * right && 5 * right >= 2 * left;
        let is_glossary = 10 * left < 7 * right && !self.left.is_filled();
        left >= NARROWEST_COLUMN
            && !is_glossary
            && (is_tail || (evidence >= LEAST_EVIDENCE && alike))
    }
}

/// Columns too narrow to be judged as prose, such as lists of words, are read by the contest's
/// rule, unless one of them is of numbers or labels.
fn narrow_columns<'a>(page: &Region<'a>) -> Option<Vec<Region<'a>>> {
    let spans = inked_spans(page.lines().flatten().copied(), WIDE_GAP as usize);
    let widest = spans.iter().map(|span| span.len()).max()?;
    if !(2..=MOST_NARROW_COLUMNS).contains(&spans.len()) || widest >= 2 * NARROWEST_COLUMN as usize
    {
        return None;
    }
    let columns = page.columns(&spans[1..].iter().map(|span| span.start).collect::<Vec<_>>());
    let is_worded = |column: &Region| {
        2 * column
            .lines()
            .filter(|line| page.text(line).starts_with(char::is_alphabetic))
            .count()
            > column.lines().count()
    };
    columns.iter().all(is_worded).then_some(columns)
}
