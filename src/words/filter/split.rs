//! The fields of a line of plain text.

use std::ops::Range;

use crate::diagnostic::Result;
use crate::input::{DecimalMark, plain_decimal};
use crate::value::{Context, Number, Value};

/// The fields of the line in hand, found only as far as they are asked for.
#[derive(Debug, Default)]
pub(super) struct Fields {
    /// `None` parts them at white space.
    separator: Option<String>,
    found: Vec<Range<usize>>,
    /// Where the search goes on. It is past the end of the line once all are found.
    next: usize,
}

impl Fields {
    pub fn new(separator: Option<String>) -> Self {
        Self {
            separator,
            ..Self::default()
        }
    }

    /// Forgets the line.
    #[inline]
    pub fn clear(&mut self) {
        self.found.clear();
        self.next = 0;
    }

    /// The places of the first `count` fields or more, or of all if there are fewer.
    #[inline]
    pub fn first(&mut self, count: usize, line: &str) -> &[Range<usize>] {
        while self.found.len() < count && self.next <= line.len() {
            let mut start = self.next;
            let end = match self.separator.as_deref() {
                None => {
                    start = end_of_run(line, start, true);
                    if start == line.len() {
                        break;
                    }
                    end_of_run(line, start, false)
                }
                Some(separator) => {
                    let length = match separator.as_bytes() {
                        [only] => line.as_bytes()[start..]
                            .iter()
                            .position(|byte| byte == only),
                        _ => line[start..].find(separator),
                    };
                    length.map_or(line.len(), |length| start + length)
                }
            };
            self.found.push(start..end);
            self.next = end + self.separator.as_ref().map_or(0, String::len);
        }
        &self.found
    }
}

/// Where the run of white space, or else of other characters, that starts at `at` ends.
#[inline(always)]
fn end_of_run(line: &str, mut at: usize, of_space: bool) -> usize {
    while let Some(&byte) = line.as_bytes().get(at) {
        match byte {
            b'!'..=b'~' if of_space => break,
            b'!'..=b'~' => at += 1,
            b' ' if of_space => at += 1,
            b' ' => break,
            _ => match line[at..].chars().next() {
                Some(other) if other.is_whitespace() == of_space => at += other.len_utf8(),
                _ => break,
            },
        }
    }
    at
}

/// A number if the field is a plain decimal, and otherwise a text.
#[inline]
pub(super) fn field_value(field: &str, context: &Context) -> Result<Value> {
    if !matches!(field.as_bytes(), [b'0'..=b'9' | b'-' | b'.' | b' ', ..]) {
        return Ok(field.into());
    }
    let short = plain_decimal(field, DecimalMark::Point);
    match short.and_then(|(digits, places)| Number::from_decimal(digits, places)) {
        Some(number) => Ok(number.into()),
        None if is_plain_decimal(field.trim()) => {
            Ok(Number::parse(field.trim(), context.math)?.into())
        }
        None => Ok(field.into()),
    }
}

fn is_plain_decimal(text: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_code = whole.len() > 1 && whole.starts_with('0');
    !(unsigned.is_empty() || fraction.is_empty() || is_code)
        && is_digits(whole)
        && is_digits(fraction)
}
