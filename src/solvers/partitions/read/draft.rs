//! Constraints as they were read, before the kinds of their columns are known.

use std::ops::Range;

use super::notation::{Link, Op, Word};
use crate::solvers::partitions::value::{DecimalMark, Habits};

/// One comparison, in 16 bytes, as a large table has tens of millions.
#[derive(Clone, Copy)]
pub struct Comparison {
    /// Where its value starts in the text, which also tells the partition that it belongs to.
    pub offset: u32,
    pub link: Link,
    pub op: Op,
    length: u8,
    /// The places of a plain number, or [`SPELLED`].
    places: u8,
    /// The digits of a plain number, or where the spelling lies in its [`Sheaf`].
    payload: i64,
}

const SPELLED: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Literal<'a> {
    /// `digits / 10^places`, typed in the usual way.
    Plain {
        digits: i64,
        places: u8,
    },
    Spelled(&'a str),
}

impl Comparison {
    pub fn span(&self) -> Range<usize> {
        self.offset as usize..self.offset as usize + usize::from(self.length)
    }
}

/// The comparisons on one column in one stretch of the text, in order.
#[derive(Default)]
pub struct Sheaf {
    pub comparisons: Vec<Comparison>,
    spellings: String,
}

impl Sheaf {
    #[inline]
    pub fn push(&mut self, link: Link, op: Op, value: &Word, habits: &mut Habits) {
        // Three places may be a group of thousands, which only the whole table can tell.
        let sure = |&(_, places): &_| places != 3 || habits.mark == Some(DecimalMark::Point);
        let (payload, places) = plain_number(&value.text).filter(sure).unwrap_or_else(|| {
            habits.observe(&value.text);
            let start = self.spellings.len() as i64;
            self.spellings.push_str(&value.text);
            (start << 32 | value.text.len() as i64, SPELLED)
        });
        habits.points |= places != 0 && places != SPELLED;
        self.comparisons.push(Comparison {
            offset: value.span.start as u32,
            link,
            op,
            length: value.span.len().min(255) as u8,
            places,
            payload,
        });
    }

    #[inline]
    pub fn literal(&self, comparison: &Comparison) -> Literal<'_> {
        let Comparison {
            payload, places, ..
        } = *comparison;
        if places != SPELLED {
            return Literal::Plain {
                digits: payload,
                places,
            };
        }
        let (start, length) = ((payload >> 32) as usize, payload as u32 as usize);
        Literal::Spelled(&self.spellings[start..start + length])
    }
}

/// The digits and places of a short number that prints just as it is spelled.
#[inline]
fn plain_number(text: &str) -> Option<(i64, u8)> {
    let (sign, bytes) = match text.as_bytes() {
        [b'-', rest @ ..] => (-1, rest),
        bytes => (1, bytes),
    };
    if bytes.len() > 18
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
    const BYTES: usize = 1 << 20;
    let mut stretches = Vec::new();
    while from < text.len() {
        let least = (from + BYTES).min(text.len());
        let line_end = memchr::memchr(b'\n', &text.as_bytes()[least..]);
        let end = line_end.map_or(text.len(), |index| least + index + 1);
        stretches.push(from..end);
        from = end;
    }
    stretches
}
