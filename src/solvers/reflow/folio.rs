//! What a single row shows of being a running head or a page number.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;

use super::region::gap;
use crate::solvers::sheet::{Sheet, Word};

/// A row that may be a running head.
pub struct Candidate {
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

impl Candidate {
    pub fn new(sheet: &Sheet, row: usize) -> Option<Self> {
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
