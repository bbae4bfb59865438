//! Finds the pages, and the running heads and page numbers at their edges.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};

use super::region::gap;
use crate::solvers::Stopped;
use crate::solvers::sheet::{Pace, Progress, Sheet, Word};

/// A head, or a foot, has at most so many rows.
const TALLEST: usize = 3;
/// A running head comes again within so many pages.
const NEARBY: usize = 2;
/// No page has fewer rows than this between one head and the next.
const SHORTEST_PAGE: usize = 10;

pub struct Page {
    pub rows: Range<usize>,
    /// The rows between the head and the foot, from the first with text to the last.
    pub body: Range<usize>,
}

impl Page {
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

/// A row that may be a running head.
struct Candidate {
    row: usize,
    /// A hash of its text without digits or spaces.
    wording: u64,
    /// The number that it starts or ends with, or that follows the word "page".
    number: Option<i64>,
    /// It is nothing but a number, perhaps between dashes.
    is_bare: bool,
    /// It has "page" and a number at one end.
    says_page: bool,
    /// It has parts that stand far apart, and the number is one of them.
    is_spread: bool,
    number_stands_off: bool,
    /// It is numbered as a heading is: `Chapter 2`, `2 Method`.
    is_heading: bool,
    cells: Range<u32>,
}

impl Candidate {
    fn new(sheet: &Sheet, row: usize) -> Option<Self> {
        const FAR: u32 = 6;
        const MOST_WORDS: usize = 30;
        let words: Vec<Word> = sheet.words(row).take(MOST_WORDS + 1).collect();
        let cells = words.first()?.start..words.last()?.end;
        let text = |word: &Word| {
            sheet
                .slice(word.from..word.to)
                .trim_matches(|mark: char| "-–—[]()|·•".contains(mark))
        };
        let named: Vec<&Word> = words.iter().filter(|word| !text(word).is_empty()).collect();
        let texts: Vec<&str> = named.iter().map(|word| text(word)).collect();
        let is_page = |word: &str| {
            ["page", "p.", "seite", "página", "pagina"]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(word))
        };
        let digits = |word: &str| word.split('/').next()?.parse::<u32>().ok().map(i64::from);
        let (bare, paged) = match texts[..] {
            [number] => (digits(number).or_else(|| roman(number)), None),
            [number, "of" | "/", total] if digits(total).is_some() => (digits(number), None),
            [.., page, number, _, total] if is_page(page) && digits(total).is_some() => {
                (None, digits(number))
            }
            [.., page, number] | [page, number, ..] if is_page(page) => (None, digits(number)),
            _ => (None, None),
        };
        let (leading, trailing) = (
            texts.first().and_then(|word| digits(word)),
            texts.last().and_then(|word| digits(word)),
        );
        let is_far = |pair: &[&Word]| pair.len() == 2 && gap(pair[0], pair[1]) >= FAR;
        let leads_off = leading.is_some() && named.get(..2).is_some_and(is_far);
        let trails_off = trailing.is_some() && is_far(&named[named.len().saturating_sub(2)..]);
        let mut wording = FxHasher::default();
        sheet
            .row(row)
            .chars()
            .filter(|letter| !letter.is_whitespace() && !letter.is_ascii_digit())
            .for_each(|letter| letter.hash(&mut wording));
        let is_spread = named.windows(2).any(is_far);
        (words.len() <= MOST_WORDS).then(|| Self {
            row,
            wording: wording.finish(),
            number: bare.or(paged).or(if leads_off {
                leading
            } else {
                trailing.or(leading)
            }),
            is_bare: bare.is_some(),
            says_page: paged.is_some(),
            is_spread,
            number_stands_off: leads_off || trails_off,
            is_heading: !is_spread && paged.is_none() && texts.len() == 2 && trailing.is_some(),
            cells,
        })
    }
}

fn roman(word: &str) -> Option<i64> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let units = word.trim_start_matches('x');
    let value = 10 * (word.len() - units.len()) + UNITS.iter().position(|&unit| unit == units)?;
    (value > 0).then_some(value as i64)
}

/// The rows at one edge of a page, from the outside in, as far as the first blank row after them.
struct Margin {
    rows: Vec<Candidate>,
    /// The blank rows between them and the rest of the page; 0 if they run on into it.
    clearance: usize,
}

impl Margin {
    fn new(sheet: &Sheet, body: Range<usize>, edge: Edge) -> Self {
        let inward = |step: usize| {
            if edge == Edge::Top {
                body.start + step
            } else {
                body.end - 1 - step
            }
        };
        let height = (0..body.len().min(TALLEST + 1))
            .take_while(|&step| !sheet.is_blank(inward(step)))
            .count();
        let clearance = (height..body.len())
            .take_while(|&step| sheet.is_blank(inward(step)))
            .count();
        let stands_apart = height <= TALLEST && clearance > 0;
        let rows = (0..height.min(if stands_apart { TALLEST } else { 2 }))
            .map_while(|step| Candidate::new(sheet, inward(step)))
            .collect();
        Self {
            rows,
            clearance: if stands_apart { clearance } else { 0 },
        }
    }
}

pub fn find(sheet: &Sheet, pace: &mut Pace) -> Result<Vec<Page>, Stopped<Progress>> {
    let mut pages = Vec::new();
    for rows in sheet.pages() {
        let mut start = rows.start;
        let unmarked = if sheet.pages().len() == 1 || rows.len() > 100 {
            unmarked_pages(sheet, rows.clone(), pace)?
        } else {
            Vec::new()
        };
        for end in unmarked.into_iter().chain([rows.end]) {
            pages.push(Page {
                rows: start..end,
                body: trimmed(sheet, start..end),
            });
            start = end;
        }
    }
    // A page number may stand apart from a running head, so each edge is peeled twice.
    for (edge, is_outermost) in [
        (Edge::Top, true),
        (Edge::Bottom, true),
        (Edge::Top, false),
        (Edge::Bottom, false),
    ] {
        let mut margins = Vec::with_capacity(pages.len());
        for page in &pages {
            pace.pass(TALLEST)?;
            margins.push(Margin::new(sheet, page.body.clone(), edge));
        }
        for (at, page) in pages.iter_mut().enumerate() {
            let judge = Judge {
                sheet,
                margins: &margins,
                page: at,
                body: page.body.clone(),
                edge,
                is_outermost,
            };
            if let Some(innermost) = judge.heads().last() {
                let rest = if edge == Edge::Top {
                    innermost.row + 1..page.body.end
                } else {
                    page.body.start..innermost.row
                };
                page.body = trimmed(sheet, rest);
            }
        }
    }
    Ok(pages)
}

fn trimmed(sheet: &Sheet, rows: Range<usize>) -> Range<usize> {
    let start = rows
        .clone()
        .find(|&row| !sheet.is_blank(row))
        .unwrap_or(rows.end);
    start
        ..(start..rows.end)
            .rfind(|&row| !sheet.is_blank(row))
            .map_or(start, |last| last + 1)
}

/// Judges the rows at one edge of one page.
struct Judge<'a> {
    sheet: &'a Sheet<'a>,
    margins: &'a [Margin],
    page: usize,
    body: Range<usize>,
    edge: Edge,
    is_outermost: bool,
}

impl Judge<'_> {
    fn heads(&self) -> &[Candidate] {
        let Margin { rows, clearance } = &self.margins[self.page];
        let running = (0..rows.len())
            .take_while(|&depth| self.runs(depth))
            .count();
        let count = match &rows[..] {
            [only]
                if *clearance > 0
                    && self.is_outermost
                    && self.speaks_for_itself(only, *clearance) =>
            {
                1
            }
            _ if *clearance > 0 && running == rows.len() => running,
            // Rows that touch the text must show more: the text beside them does not repeat.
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
    fn neighbours(&self, depth: usize) -> impl Iterator<Item = (i64, &Candidate)> {
        let nearby =
            self.page.saturating_sub(NEARBY)..self.margins.len().min(self.page + NEARBY + 1);
        nearby
            .filter(|&page| page != self.page)
            .filter_map(move |page| {
                Some((
                    page as i64 - self.page as i64,
                    self.margins[page].rows.get(depth)?,
                ))
            })
    }

    fn echoes(&self, depth: usize) -> impl Iterator<Item = &Candidate> {
        let row = &self.margins[self.page].rows[depth];
        self.neighbours(depth)
            .map(|(_, other)| other)
            .filter(|other| other.wording == row.wording)
    }

    /// Whether nearby pages have the same words here, or a number that counts on from this one.
    fn runs(&self, depth: usize) -> bool {
        let row = &self.margins[self.page].rows[depth];
        let counts_on = |(distance, other): (i64, &Candidate)| {
            row.number
                .is_some_and(|number| other.number == Some(number + distance))
        };
        let is_folio = row.is_bare || row.says_page || row.number_stands_off;
        // The title on the first page is often the running head of the others, in another place.
        let may_be_title =
            self.page == 0 && self.edge == Edge::Top && !row.is_spread && row.number.is_none();
        let is_echo =
            |other: &Candidate| !may_be_title || other.cells.start.abs_diff(row.cells.start) <= 3;
        let is_sentence = !row.is_spread
            && row.number.is_none()
            && self
                .sheet
                .row(row.row)
                .trim_end()
                .ends_with(['.', ',', ':', ';', '}']);
        (is_folio && self.neighbours(depth).any(counts_on))
            || (!row.is_heading
                && !row.is_bare
                && self.echoes(depth).filter(|other| is_echo(other)).count()
                    > usize::from(is_sentence))
    }

    /// Whether a row that stands alone is a head even if no other page has it.
    fn speaks_for_itself(&self, row: &Candidate, clearance: usize) -> bool {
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
    fn keeps_to_columns(&self, row: &Candidate) -> bool {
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

/// The rows at which new pages start where no form feed says so, as in the output of `pr`. They show
/// by a lone row that comes again and again, with a rising number or at even distances.
fn unmarked_pages(
    sheet: &Sheet,
    rows: Range<usize>,
    pace: &mut Pace,
) -> Result<Vec<usize>, Stopped<Progress>> {
    let is_clear =
        |row: Option<usize>| row.is_none_or(|row| !rows.contains(&row) || sheet.is_blank(row));
    let mut families: FxHashMap<u64, Vec<Candidate>> = FxHashMap::default();
    for row in rows.clone() {
        pace.pass(1)?;
        let clear = [is_clear(row.checked_sub(1)), is_clear(Some(row + 1))];
        // A foot may touch the next page's first row.
        let may_be_foot = clear[0]
            && sheet
                .row(row)
                .trim_end()
                .trim_end_matches(['-', ' '])
                .ends_with(|last: char| last.is_ascii_digit());
        if (clear == [true; 2] || may_be_foot)
            && let Some(lone) = Candidate::new(sheet, row)
        {
            families.entry(lone.wording).or_default().push(lone);
        }
    }
    let text = trimmed(sheet, rows.clone());
    let is_paging = |family: &&Vec<Candidate>| {
        let first = &family[0];
        let distance = |pair: &[Candidate]| pair[1].row - pair[0].row;
        let is_folio =
            first.says_page || first.number_stands_off || (first.is_bare && first.cells.start > 10);
        let rises = |pair: &[Candidate]| {
            is_folio
                && pair[0].number.is_some_and(|number| {
                    [Some(number + 1), Some(1), Some(2)].contains(&pair[1].number)
                })
        };
        let is_even = |pair: &[Candidate]| {
            family.len() > 2
                && !first.is_heading
                && distance(pair) == distance(&family[..2])
                && distance(pair) >= 3 * SHORTEST_PAGE
        };
        let in_step = family
            .windows(2)
            .filter(|pair| distance(pair) >= SHORTEST_PAGE && (rises(pair) || is_even(pair)))
            .count();
        let is_second_page = family.len() == 1
            && is_folio
            && first.number == Some(2)
            && first.row >= rows.start + 3 * SHORTEST_PAGE;
        is_second_page || (in_step > 0 && 4 * in_step >= 3 * (family.len() - 1))
    };
    let Some(family) = families
        .values()
        .filter(is_paging)
        .max_by_key(|family| (family.len(), std::cmp::Reverse(family[0].row)))
    else {
        return Ok(Vec::new());
    };
    let is_foot = family[0].row != text.start
        && (family[family.len() - 1].row + 1 == text.end || family[0].number == Some(1));
    let starts = family.iter().map(|lone| lone.row + usize::from(is_foot));
    Ok(starts
        .filter(|&start| text.start < start && start < text.end)
        .collect())
}
