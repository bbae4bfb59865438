//! Finds the running heads, page numbers and line numbers of typeset pages.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::PlacedLine;
use super::tuning::*;
use crate::solvers::pdf::{Page, TextSpan};
use crate::solvers::reflow::cues::{self, PageNumber};

/// A line near the top or the bottom of its page.
struct EdgeLine<'a> {
    position: usize,
    line: &'a PlacedLine,
    is_top: bool,
    wording: u64,
    /// A number that is all of the line, or stands apart at one end of it.
    number: Option<PageNumber>,
}

/// For each page, the positions of the lines that are no part of its text.
pub fn find(pages: &[(&[PlacedLine], f32)], body_size: f32) -> Vec<Vec<usize>> {
    let all: Vec<_> = pages
        .iter()
        .map(|&(lines, height)| candidates(lines, height))
        .collect();
    let of_page = |page: usize| {
        let nearby = page.saturating_sub(NEARBY_PAGES)..all.len().min(page + NEARBY_PAGES + 1);
        let recurs = |this: &&EdgeLine| {
            let mut others = nearby
                .clone()
                .filter(|&other| other != page)
                .flat_map(|other| &all[other]);
            this.is_plainly_a_number() || others.any(|other| this.recurs_as(other, body_size))
        };
        let mut heads: Vec<&EdgeLine> = all[page].iter().filter(recurs).collect();
        // What stands level with a page number is a head, though it names another section on each page.
        let is_level = |this: &&EdgeLine| {
            heads.iter().all(|head| head.position != this.position)
                && heads.iter().any(|head| {
                    head.number.is_some()
                        && this.line.drop_from(head.line).abs() < ALIGNED
                        && !this.line.has_size(body_size)
                })
        };
        let level: Vec<_> = all[page].iter().filter(is_level).collect();
        heads.extend(level);
        while let Some(held) = heads
            .iter()
            .position(|head| head.is_held_by_text(&all[page], &heads))
        {
            heads.swap_remove(held);
        }
        let mut positions: Vec<usize> = heads.iter().map(|head| head.position).collect();
        positions.sort_unstable();
        positions
    };
    (0..pages.len()).map(of_page).collect()
}

/// The wordings of the long lines that lie on their side on several pages.
pub fn stamps<'a>(pages: impl Iterator<Item = &'a [PlacedLine]>) -> FxHashSet<u64> {
    let mut first_pages = FxHashMap::default();
    let lines = pages.flatten().filter(|line| line.is_prose());
    let wordings = lines.map(|line| (cues::wording(&line.text), line.page));
    let recurring =
        wordings.filter(|&(wording, page)| *first_pages.entry(wording).or_insert(page) != page);
    recurring.map(|(wording, _)| wording).collect()
}

fn candidates(lines: &[PlacedLine], height: f32) -> Vec<EdgeLine<'_>> {
    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by(|&a, &b| lines[a].baseline.total_cmp(&lines[b].baseline));
    let top = order.iter().take(NEIGHBOURS / 2).map(|&at| (at, true));
    let bottom = order
        .iter()
        .rev()
        .take(NEIGHBOURS / 2)
        .map(|&at| (at, false));
    let is_in_zone = |&(at, is_top): &(usize, bool)| {
        let depth = lines[at].baseline / height;
        (if is_top { depth } else { 1.0 - depth }) < HEAD_ZONE
    };
    let candidate = |(position, is_top): (usize, bool)| {
        let line = &lines[position];
        let ends = [line.cells.first(), line.cells.last()]
            .into_iter()
            .flatten();
        let mut parts = ends.map(|cell| &cell.text).chain([&line.text]);
        EdgeLine {
            position,
            line,
            is_top,
            wording: cues::wording(&line.text),
            number: parts.find_map(|part| PageNumber::of(part)),
        }
    };
    top.chain(bottom)
        .filter(is_in_zone)
        .map(candidate)
        .collect()
}

impl EdgeLine<'_> {
    fn is_plainly_a_number(&self) -> bool {
        self.line.cells.is_empty()
            && self
                .number
                .is_some_and(|number| number.says_page || number.value == self.line.page as i64 + 1)
    }

    /// Whether another page has the same words in the same place, or a number that counts on from this one.
    fn recurs_as(&self, other: &Self, body_size: f32) -> bool {
        let offset = |this: &Self| Some(this.number?.value - this.line.page as i64);
        let counts_on = offset(self).is_some() && offset(self) == offset(other);
        // A title or a chapter's heading is in larger type.
        let is_echo = self.wording == other.wording
            && (self.line.text.contains(char::is_alphabetic) || self.line.text == other.line.text)
            && self.line.has_size(other.line.size)
            && self.line.size < TITLE_SIZE * body_size * if self.is_top { 1.0 } else { TITLE_SIZE };
        self.line.drop_from(other.line).abs() < SAME_LINE && (counts_on || is_echo)
    }

    /// Whether a line that is no head touches it, or lies between it and the edge of the page.
    fn is_held_by_text(&self, all: &[Self], heads: &[&Self]) -> bool {
        let is_text = |other: &&Self| heads.iter().all(|head| head.position != other.position);
        all.iter().filter(is_text).any(|other| {
            let inward = other.line.drop_from(self.line) * if self.is_top { 1.0 } else { -1.0 };
            other.is_top == self.is_top
                && other.line.overlaps(self.line)
                && inward < SINGLE_SPACING
                && other.line.size > self.line.size - 1.0
        })
    }
}

/// The positions of the spans that count a manuscript's lines, in the margin beside all its text.
pub fn line_numbers(page: &Page) -> Vec<usize> {
    let number = |span: &TextSpan| {
        span.text
            .trim()
            .parse::<u32>()
            .ok()
            .filter(|_| !span.is_turned)
    };
    let numbered = (0..page.spans.len()).filter(|&at| number(&page.spans[at]).is_some());
    let mut numbered: Vec<usize> = numbered.collect();
    let follows = |&above: &usize, &below: &usize| {
        let (above, below) = (&page.spans[above], &page.spans[below]);
        number(above).map(|count| count.wrapping_add(1)) == number(below)
            && (above.right - below.right).abs() < above.size
    };
    // The first column of a table counts on too, but it has a heading over it, or is short.
    let is_in_margin = |run: &&[usize]| {
        let (first, last) = (&page.spans[run[0]], &page.spans[run[run.len() - 1]]);
        let beside = first.baseline - ROW_SPACING * first.size..last.baseline;
        let mut text = page.spans.iter().filter(|span| {
            number(span).is_none() && !span.is_turned && beside.contains(&span.baseline)
        });
        last.baseline - first.baseline > page.height / 2.0
            && text.all(|span| span.right < last.left || span.left > last.right)
    };
    let is_outer =
        |&at: &usize| !(HEAD_ZONE..1.0 - HEAD_ZONE).contains(&(page.spans[at].left / page.width));
    numbered.retain(is_outer);
    let runs = numbered
        .chunk_by(follows)
        .filter(|run| run.len() >= QUORUM * QUORUM);
    runs.take(QUORUM)
        .filter(is_in_margin)
        .flatten()
        .copied()
        .collect()
}
