//! Constraints as they were read, before the kinds of their columns are known.

use std::ops::Range;

use super::notation::{Link, Op, Word};
use crate::solvers::partitions::value::{DecimalMark, Habits, decimal_text};

/// One comparison, in 12 bytes, as a large table has tens of millions.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Comparison {
    /// Where its value starts in the text, which also tells the partition that it belongs to.
    pub offset: u32,
    /// From the top: 54 bits of digits, 5 of places, 3 of operator and 2 of link.
    bits: i64,
}

/// The most characters in a number that is packed.
const PLAIN_LENGTH: usize = 15;

/// In place of the places, says that the digits are the position of a spelling in its [`Sheaf`].
const SPELLED: u8 = 31;

#[derive(Clone, Copy)]
pub enum Literal<'a> {
    /// `digits / 10^places`, typed in the usual way.
    Plain {
        digits: i64,
        places: u8,
    },
    Spelled(&'a str),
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

    /// Equal for equal plain literals.
    #[inline]
    pub fn plain_key(self) -> i64 {
        self.bits >> 5
    }
}

/// The comparisons on one column in one stretch of the text, in order.
#[derive(Default)]
pub struct Sheaf {
    pub comparisons: Vec<Comparison>,
    spellings: String,
    spans: Vec<Range<u32>>,
}

impl Sheaf {
    #[inline]
    pub fn push(&mut self, link: Link, op: Op, value: &Word, habits: &mut Habits) {
        // Three places may be a group of thousands, which only the whole table can tell.
        let sure = |&(_, places): &_| places != 3 || habits.mark == Some(DecimalMark::Point);
        let (digits, places) = plain_number(&value.text).filter(sure).unwrap_or_else(|| {
            habits.observe(&value.text);
            let start = self.spellings.len() as u32;
            self.spellings.push_str(&value.text);
            self.spans.push(start..self.spellings.len() as u32);
            (self.spans.len() as i64 - 1, SPELLED)
        });
        habits.points |= places != 0 && places != SPELLED;
        let quote = usize::from(value.span.len() > value.text.len());
        self.comparisons.push(Comparison {
            offset: (value.span.start + quote) as u32,
            bits: digits << 10 | i64::from(places) << 5 | (op as i64) << 2 | link as i64,
        });
    }

    #[inline]
    pub fn literal(&self, comparison: Comparison) -> Literal<'_> {
        let (digits, places) = (comparison.bits >> 10, (comparison.bits >> 5 & 31) as u8);
        if places != SPELLED {
            return Literal::Plain { digits, places };
        }
        let Range { start, end } = self.spans[digits as usize];
        Literal::Spelled(&self.spellings[start as usize..end as usize])
    }

    pub fn spelling(&self, comparison: Comparison) -> String {
        match self.literal(comparison) {
            Literal::Plain { digits, places } => decimal_text(&digits.into(), places.into()),
            Literal::Spelled(text) => text.into(),
        }
    }

    pub fn span(&self, comparison: Comparison) -> Range<usize> {
        let start = comparison.offset as usize;
        start..start + self.spelling(comparison).len()
    }
}

/// The digits and places of a short number that prints just as it is spelled.
#[inline]
fn plain_number(text: &str) -> Option<(i64, u8)> {
    let (sign, bytes) = match text.as_bytes() {
        [b'-', rest @ ..] => (-1, rest),
        bytes => (1, bytes),
    };
    if bytes.len() > PLAIN_LENGTH
        || matches!(
            bytes,
            [] | [b'.', ..] | [.., b'.'] | [b'0', b'0'..=b'9', ..]
        )
    {
        return None;
    }
    let (mut digits, mut places) = (0, 0);
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            b'.' if places == 0 => places = (bytes.len() - index - 1) as u8,
            _ => return None,
        }
    }
    Some((sign * digits, places))
}

/// What one stretch of the text holds.
#[derive(Default)]
pub struct Batch {
    /// Where each partition starts.
    pub starts: Vec<u32>,
    pub columns: Vec<(String, Sheaf)>,
    pub habits: Habits,
}

/// Cuts `text[from..]` after line ends into stretches that can be read side by side.
pub fn stretches(text: &str, mut from: usize) -> Vec<Range<usize>> {
    // Few and long, so that each sheaf is a block that the allocator gives back when it is freed.
    let bytes = (text.len() / 8).max(1 << 18);
    let mut stretches = Vec::new();
    while from < text.len() {
        let least = (from + bytes).min(text.len());
        let line_end = memchr::memchr(b'\n', &text.as_bytes()[least..]);
        let end = line_end.map_or(text.len(), |index| least + index + 1);
        stretches.push(from..end);
        from = end;
    }
    stretches
}
