//! Comparisons as they were read, before the kinds of their columns are known.

use std::ops::Range;

use super::Target;
use super::notation::{Link, Op, Term};
use crate::input::{Conventions, DecimalMark, plain_decimal};
use crate::solvers::partitions::constant::decimal_text;

/// One comparison, in 12 bytes, as a large table has tens of millions.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Comparison {
    /// Where its value starts in the text, which also tells the rule that it belongs to.
    pub offset: u32,
    /// From the top: 54 bits of digits, 5 of places, 3 of operator and 2 of link.
    bits: i64,
}

/// In place of the places, these say that the digits are the position of a spelling.
const BARE: u8 = 31;
const QUOTED: u8 = 30;

/// The value in a comparison, as it was written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operand<'a> {
    /// The digits and the places of a number that is typed in the usual way.
    Plain(i64, u8),
    Bare(&'a str),
    Quoted(&'a str),
}

impl Operand<'_> {
    pub fn spelling(self) -> String {
        match self {
            Self::Plain(digits, places) => decimal_text(&digits.into(), places.into()),
            Self::Bare(text) | Self::Quoted(text) => text.into(),
        }
    }
}

impl Comparison {
    #[inline]
    pub fn link(self) -> Link {
        Link::ALL[(self.bits & 3) as usize]
    }

    #[inline]
    pub fn op(self) -> Op {
        Op::ALL[(self.bits >> 2 & 7) as usize]
    }

    /// Equal for equal plain operands.
    #[inline]
    pub fn plain_key(self) -> i64 {
        self.bits >> 5
    }
}

/// The comparisons on one column in one stretch of the text, in order.
#[derive(Default)]
pub struct Comparisons {
    pub list: Vec<Comparison>,
    /// Whether some cell has commas that can only part the items of a list.
    pub has_comma_lists: bool,
    spellings: String,
    spans: Vec<Range<u32>>,
}

impl Comparisons {
    /// Adds a comparison, and notes the conventions that its value shows.
    #[inline]
    pub fn push(&mut self, link: Link, op: Op, term: &Term, conventions: &mut Conventions) {
        // Three places may be a group of thousands, which only the whole table can tell.
        let is_sure =
            |number: &(i64, u8)| number.1 != 3 || conventions.mark == Some(DecimalMark::Point);
        let operand = match plain_decimal(&term.text, DecimalMark::Point).filter(is_sure) {
            _ if term.is_quoted => Operand::Quoted(&term.text),
            Some((digits, 0)) => Operand::Plain(digits, 0),
            Some((digits, places)) => {
                conventions.observe_mark(DecimalMark::Point);
                Operand::Plain(digits, places)
            }
            None => {
                conventions.observe(&term.text);
                Operand::Bare(&term.text)
            }
        };
        let quote = usize::from(term.span.len() > term.text.len());
        self.push_operand(link, op, operand, term.span.start + quote);
    }

    pub fn push_target(&mut self, link: Link, op: Op, target: Target, offset: usize) {
        let operand = match target {
            Target::Number(digits, places)
                if digits.unsigned_abs() < 1 << 53 && places < QUOTED =>
            {
                Operand::Plain(digits, places)
            }
            Target::Number(digits, places) => Operand::Bare(&format!("{digits}e-{places}")),
            Target::Day(day) => Operand::Bare(&day.to_string()),
            Target::Text(text) => Operand::Quoted(text),
            Target::Null => Operand::Bare("null"),
        };
        self.push_operand(link, op, operand, offset);
    }

    #[inline]
    pub fn push_operand(&mut self, link: Link, op: Op, operand: Operand, offset: usize) {
        let (digits, places) = match operand {
            Operand::Plain(digits, places) => (digits, places),
            Operand::Bare(text) => (self.keep(text), BARE),
            Operand::Quoted(text) => (self.keep(text), QUOTED),
        };
        self.list.push(Comparison {
            offset: offset as u32,
            bits: digits << 10 | i64::from(places) << 5 | (op as i64) << 2 | link as i64,
        });
    }

    fn keep(&mut self, spelling: &str) -> i64 {
        let start = self.spellings.len() as u32;
        self.spellings.push_str(spelling);
        self.spans.push(start..self.spellings.len() as u32);
        self.spans.len() as i64 - 1
    }

    #[inline]
    pub fn operand(&self, comparison: Comparison) -> Operand<'_> {
        let (digits, places) = (comparison.bits >> 10, (comparison.bits >> 5 & 31) as u8);
        if places < QUOTED {
            return Operand::Plain(digits, places);
        }
        let Range { start, end } = self.spans[digits as usize];
        let text = &self.spellings[start as usize..end as usize];
        if places == BARE {
            Operand::Bare(text)
        } else {
            Operand::Quoted(text)
        }
    }

    /// Each comparison, with its operand.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Comparison, Operand<'_>)> + Clone {
        self.list
            .iter()
            .map(|&comparison| (comparison, self.operand(comparison)))
    }
}

/// What one stretch of the text holds.
#[derive(Default)]
pub struct ComparisonBatch {
    /// Where each rule starts.
    pub starts: Vec<u32>,
    pub columns: Vec<(String, Comparisons)>,
    pub conventions: Conventions,
}

/// How many bytes of a text of this length are read as one batch. The batches are few and large,
/// so that the allocator gives their memory back when they are freed.
pub fn batch_bytes(length: usize) -> usize {
    (length / 8).max(1 << 18)
}

/// Cuts `text[part]` after line ends into stretches that can be read side by side.
pub fn stretches(text: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let (mut from, bytes) = (part.start, &text.as_bytes()[..part.end]);
    std::iter::from_fn(move || {
        let least = (from + batch_bytes(bytes.len())).min(bytes.len());
        let end = memchr::memchr(b'\n', &bytes[least..]).map_or(bytes.len(), |at| least + at + 1);
        Some(std::mem::replace(&mut from, end)..end).filter(|stretch| !stretch.is_empty())
    })
}
