//! Finds the pages, and the running heads and page numbers at their edges.

use std::ops::Range;

use super::head_row::HeadRow;
use super::page_breaks;
use super::tuning::*;
use crate::solvers::Stopped;
use crate::solvers::sheet::{Poller, Progress, Sheet};

pub struct PageRows {
    pub rows: Range<usize>,
    /// The rows between the head and the foot, from the first with text to the last.
    pub body: Range<usize>,
}

impl PageRows {
    /// A page with no head found yet.
    pub fn new(sheet: &Sheet, rows: Range<usize>) -> Self {
        Self {
            body: sheet.trim(rows.clone()),
            rows,
        }
    }

    /// The rows outside the body, blank ones included.
    pub fn head_rows(&self) -> impl Iterator<Item = usize> + use<> {
        (self.rows.start..self.body.start).chain(self.body.end..self.rows.end)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Top,
    Bottom,
}

/// The rows at one edge of a page, from the outside in, as far as the first blank row after them.
struct EdgeRows {
    rows: Vec<HeadRow>,
    /// The blank rows between them and the rest of the page; 0 if they run on into it.
    clearance: usize,
}

impl EdgeRows {
    fn new(sheet: &Sheet, body: Range<usize>, edge: Edge) -> Self {
        let inward = |step: usize| {
            if edge == Edge::Top {
                body.start + step
            } else {
                body.end - 1 - step
            }
        };
        let height = (0..body.len().min(HEAD_ROWS + 1))
            .take_while(|&step| !sheet.is_blank(inward(step)))
            .count();
        let clearance = (height..body.len())
            .take_while(|&step| sheet.is_blank(inward(step)))
            .count();
        let stands_apart = height <= HEAD_ROWS && clearance > 0;
        let rows = (0..height.min(if stands_apart { HEAD_ROWS } else { 2 }))
            .map_while(|step| HeadRow::new(sheet, inward(step)))
            .collect();
        Self {
            rows,
            clearance: if stands_apart { clearance } else { 0 },
        }
    }
}

pub fn find(sheet: &Sheet, poller: &mut Poller) -> Result<Vec<PageRows>, Stopped<Progress>> {
    let mut pages = Vec::new();
    for rows in sheet.pages() {
        let mut start = rows.start;
        let unmarked = if sheet.pages().len() == 1 || rows.len() > 100 {
            page_breaks::by_heads(sheet, rows.clone(), poller)?
        } else {
            Vec::new()
        };
        for end in unmarked.into_iter().chain([rows.end]) {
            pages.push(PageRows::new(sheet, start..end));
            start = end;
        }
    }
    // A page number may stand apart from a running head, so each edge is searched twice.
    for (edge, is_outermost) in [
        (Edge::Top, true),
        (Edge::Bottom, true),
        (Edge::Top, false),
        (Edge::Bottom, false),
    ] {
        let mut margins = Vec::with_capacity(pages.len());
        for page in &pages {
            poller.pass(HEAD_ROWS)?;
            margins.push(EdgeRows::new(sheet, page.body.clone(), edge));
        }
        for (at, page) in pages.iter_mut().enumerate() {
            let page_edge = PageEdge {
                sheet,
                margins: &margins,
                page: at,
                body: page.body.clone(),
                edge,
                is_outermost,
            };
            if let Some(innermost) = page_edge.heads().last() {
                let rest = if edge == Edge::Top {
                    innermost.row + 1..page.body.end
                } else {
                    page.body.start..innermost.row
                };
                page.body = sheet.trim(rest);
            }
        }
    }
    Ok(pages)
}

/// Judges the rows at one edge of one page.
struct PageEdge<'a> {
    sheet: &'a Sheet<'a>,
    margins: &'a [EdgeRows],
    page: usize,
    body: Range<usize>,
    edge: Edge,
    is_outermost: bool,
}

impl PageEdge<'_> {
    fn heads(&self) -> &[HeadRow] {
        let EdgeRows { rows, clearance } = &self.margins[self.page];
        let running = (0..rows.len())
            .take_while(|&depth| self.runs(depth))
            .count();
        let count = match &rows[..] {
            [only]
                if *clearance > 0 && self.is_outermost && self.is_head_alone(only, *clearance) =>
            {
                1
            }
            _ if *clearance > 0 && running == rows.len() => running,
            // A row that touches the text is a head only if it is numbered, spread out or often repeated.
            [outer, _, ..]
                if self.is_outermost
                    && running == 1
                    && (outer.number.is_some()
                        || outer.is_spread
                        || self.echoes(0).count() >= 2) =>
            {
                1
            }
            _ => 0,
        };
        &rows[..count]
    }

    /// The rows at the same place on nearby pages, each with its distance in pages.
    fn neighbours(&self, depth: usize) -> impl Iterator<Item = (i64, &HeadRow)> {
        let nearby = self.page.saturating_sub(NEARBY_PAGES)
            ..self.margins.len().min(self.page + NEARBY_PAGES + 1);
        nearby
            .filter(|&page| page != self.page)
            .filter_map(move |page| {
                Some((
                    page as i64 - self.page as i64,
                    self.margins[page].rows.get(depth)?,
                ))
            })
    }

    fn echoes(&self, depth: usize) -> impl Iterator<Item = &HeadRow> {
        let row = &self.margins[self.page].rows[depth];
        self.neighbours(depth)
            .map(|(_, other)| other)
            .filter(|other| other.wording == row.wording)
    }

    /// Whether nearby pages have the same words here, or a number that counts on from this one.
    fn runs(&self, depth: usize) -> bool {
        let row = &self.margins[self.page].rows[depth];
        let counts_on = |(distance, other): (i64, &HeadRow)| {
            row.number
                .is_some_and(|number| other.number == Some(number + distance))
        };
        let is_page_number = row.is_bare || row.says_page || row.number_stands_off;
        // The title on the first page is often the running head of the others, in another place.
        let may_be_title =
            self.page == 0 && self.edge == Edge::Top && !row.is_spread && row.number.is_none();
        let is_echo =
            |other: &HeadRow| !may_be_title || other.cells.start.abs_diff(row.cells.start) <= 3;
        let is_sentence = !row.is_spread
            && row.number.is_none()
            && self
                .sheet
                .row(row.row)
                .trim_end()
                .ends_with(['.', ',', ':', ';', '}']);
        (is_page_number && self.neighbours(depth).any(counts_on))
            || (!row.is_heading
                && !row.is_bare
                && self.echoes(depth).filter(|other| is_echo(other)).count()
                    > usize::from(is_sentence))
    }

    /// Whether a row that stands alone is a head even if no other page has it.
    fn is_head_alone(&self, row: &HeadRow, clearance: usize) -> bool {
        let is_own_number = row.number == Some(self.page as i64 + 1);
        let is_dressed = self
            .sheet
            .row(row.row)
            .trim_start()
            .starts_with(['-', '–', '—']);
        let is_placed = row.cells.start > 10 || is_dressed || (clearance >= 2 && is_own_number);
        let ends_sentence = self.sheet.row(row.row).trim_end().ends_with('.');
        (row.is_bare && is_placed)
            || (row.says_page
                && !ends_sentence
                && (is_own_number || row.is_spread || clearance >= 2))
            || (row.number_stands_off && is_own_number)
            || (self.page > 0
                && row.is_spread
                && clearance >= 2
                && self.edge == Edge::Top
                && !self.keeps_to_columns(row))
    }

    /// Whether the row's last part starts where lines below it start: then it is two headings, or
    /// two last lines, side by side.
    fn keeps_to_columns(&self, row: &HeadRow) -> bool {
        let part_starts = |row: usize| {
            let mut end = None;
            self.sheet
                .words(row)
                .filter(move |word| end.replace(word.end).is_none_or(|end| word.start > end + 1))
                .map(|word| word.start)
        };
        let last = part_starts(row.row).last();
        self.body
            .clone()
            .skip(1)
            .take(40)
            .filter(|&row| part_starts(row).any(|start| Some(start) == last))
            .count()
            >= 4
    }
}
