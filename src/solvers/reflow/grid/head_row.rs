//! What a single row shows of being a running head or a page number.

use std::ops::Range;

use super::region::gap;
use super::tuning::*;
use crate::solvers::reflow::cues::{self, PageNumber};
use crate::solvers::sheet::{Sheet, Word};

/// A row that may be a running head.
pub struct HeadRow {
    pub row: usize,
    /// A hash of its text without digits or spaces.
    pub wording: u64,
    /// The number that it starts or ends with, or that follows the word "page".
    pub number: Option<i64>,
    /// It is nothing but a number, perhaps between dashes.
    pub is_bare: bool,
    /// It has "page" and a number at one end.
    pub says_page: bool,
    /// It has parts that stand far apart, and the number is one of them.
    pub is_spread: bool,
    pub number_stands_off: bool,
    /// It is numbered as a heading is: `Chapter 2`, `2 Method`.
    pub is_heading: bool,
    pub cells: Range<u32>,
}

impl HeadRow {
    pub fn new(sheet: &Sheet, row: usize) -> Option<Self> {
        let words: Vec<Word> = sheet.words(row).take(HEAD_WORDS + 1).collect();
        let cells = words.first()?.start..words.last()?.end;
        if words.len() > HEAD_WORDS {
            return None;
        }
        let text = |word: &Word| cues::undecorated(sheet.slice(word.from..word.to));
        let named: Vec<&Word> = words.iter().filter(|word| !text(word).is_empty()).collect();
        let page_number = PageNumber::of(sheet.row(row));
        let says_page = page_number.is_some_and(|number| number.says_page);
        let [leading, trailing] =
            [named.first(), named.last()].map(|word| cues::numeral(text(word?)));
        let is_far = |pair: &[&Word]| pair.len() == 2 && gap(pair[0], pair[1]) >= HEAD_GAP;
        let leads_off = leading.is_some() && named.get(..2).is_some_and(is_far);
        let trails_off = trailing.is_some() && is_far(&named[named.len().saturating_sub(2)..]);
        let is_spread = named.windows(2).any(is_far);
        Some(Self {
            row,
            wording: cues::wording(sheet.row(row)),
            number: page_number.map(|number| number.value).or(if leads_off {
                leading
            } else {
                trailing.or(leading)
            }),
            is_bare: page_number.is_some() && !says_page,
            says_page,
            is_spread,
            number_stands_off: leads_off || trails_off,
            is_heading: !is_spread && !says_page && named.len() == 2 && trailing.is_some(),
            cells,
        })
    }
}
