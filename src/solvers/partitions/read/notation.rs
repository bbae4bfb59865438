//! The notation that constraints, table cells and domains share: names, values and conditions.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::{is_space, quote};
use crate::solvers::partitions::Error;

/// A comparison between a column and a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `=`
    Equal,
    /// `!=`
    Unequal,
    /// `>=`
    AtLeast,
    /// `>`
    Greater,
}

/// How a comparison is joined to the one before it. `Both` binds tightest and `And` loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    And,
    Or,
    /// The upper end of a range.
    Both,
}

/// A name or a value, without its quotes.
#[derive(Debug)]
pub struct Term<'t> {
    pub text: Cow<'t, str>,
    pub span: Range<usize>,
    pub is_quoted: bool,
}

/// Takes each comparison of a condition in turn.
pub trait ComparisonSink<'t>: FnMut(Link, Op, Term<'t>) {}
impl<'t, F: FnMut(Link, Op, Term<'t>)> ComparisonSink<'t> for F {}

/// Bytes that never end a bare word, so that most of one is skipped without decoding it.
const PLAIN: [bool; 256] = {
    let mut plain = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        plain[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        byte += 1;
    }
    plain
};

#[derive(Clone, Copy)]
pub struct ConditionScanner<'t> {
    rest: &'t str,
    /// The offset at which the text ends.
    end: usize,
    /// In a table's cell, a bare value may hold spaces and commas.
    in_cell: bool,
}

impl<'t> ConditionScanner<'t> {
    pub fn line(text: &'t str, offset: usize) -> Self {
        Self {
            rest: text,
            end: offset + text.len(),
            in_cell: false,
        }
    }

    pub fn cell(text: &'t str, offset: usize) -> Self {
        Self {
            in_cell: true,
            ..Self::line(text, offset)
        }
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    #[inline]
    fn skip_spaces(&mut self) {
        while let Some(rest) = self.rest.strip_prefix(' ') {
            self.rest = rest;
        }
        if !(self.rest.as_bytes().first()).is_none_or(u8::is_ascii_graphic) {
            self.rest = self.rest.trim_start_matches(is_space);
        }
    }

    #[inline]
    fn eat(&mut self, token: &str) -> bool {
        let rest = self.rest.strip_prefix(token);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Skips what may stand between two constraints, and tells whether anything follows.
    #[inline]
    pub fn more(&mut self) -> bool {
        loop {
            self.skip_spaces();
            self.rest = match self.rest.as_bytes() {
                [] => return false,
                [b'#', ..] if !self.in_cell => self.rest.trim_start_matches(|c| c != '\n'),
                [b',', ..] if !self.in_cell => &self.rest[1..],
                [b'&', ..] => &self.rest[1..],
                [b'a' | b'A', b'n' | b'N', b'd' | b'D', b' ', ..] => &self.rest[4..],
                _ => return true,
            }
        }
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        let (at, next) = (self.offset(), self.rest.split(is_space).next());
        match next.filter(|next| !next.is_empty()) {
            Some(next) => {
                let message = format!("expected {what}, but found {}", quote(next));
                Error::at(at..at + next.len(), message)
            }
            None => Error::at(at..at, format!("expected {what} here")),
        }
    }

    /// The fast path for a constraint such as `age>=18`: its name, its operator, and its integer
    /// with the offset of that. It takes nothing unless the end or another name follows.
    #[inline]
    pub fn integer_constraint(&mut self) -> Option<(&'t str, Op, i64, usize)> {
        let bytes = self.rest.as_bytes();
        let length = bytes.iter().take_while(|&&b| PLAIN[b as usize]).count();
        let (op, start) = match bytes[length..] {
            [b'<', b'=', ..] => (Op::AtMost, length + 2),
            [b'>', b'=', ..] => (Op::AtLeast, length + 2),
            [b'<', ..] => (Op::Less, length + 1),
            [b'>', ..] => (Op::Greater, length + 1),
            [b'=', ..] => (Op::Equal, length + 1),
            _ => return None,
        };
        let (mut integer, mut end) = (0, start);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end).filter(|_| end - start < 15) {
            (integer, end) = (integer * 10 + i64::from(digit - b'0'), end + 1);
        }
        let is_plain = end == start + 1 || end > start && bytes[start] != b'0';
        let is_whole = matches!(bytes[end..], [] | [b' ', b'a'..=b'z' | b'A'..=b'Z', ..]);
        (length > 0 && is_plain && is_whole).then(|| {
            let found = (&self.rest[..length], op, integer, self.offset() + start);
            self.rest = &self.rest[end..];
            found
        })
    }

    /// A name or a value, bare or quoted.
    #[inline]
    pub fn word(&mut self, what: &str) -> Result<Term<'t>, Error> {
        self.word_until(what, false)
    }

    #[inline]
    fn word_until(&mut self, what: &str, bracketed: bool) -> Result<Term<'t>, Error> {
        let (bytes, start) = (self.rest.as_bytes(), self.offset());
        let mut length = bytes.iter().take_while(|&&b| PLAIN[b as usize]).count();
        match bytes.get(length) {
            Some(&quote @ (b'\'' | b'"')) if length == 0 => return self.quoted_word(quote),
            None | Some(b'<' | b'>' | b'=') if !self.in_cell => {}
            Some(b' ') if !self.in_cell => {}
            _ => length = self.bare_length(length, bracketed)?,
        }
        if length == 0 {
            return Err(self.expected(what));
        }
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok(Term {
            text: text.into(),
            span: start..start + length,
            is_quoted: false,
        })
    }

    /// The length of a bare word whose first `plain` bytes are known to belong to it.
    fn bare_length(&self, plain: usize, bracketed: bool) -> Result<usize, Error> {
        let (mut word, mut after) = (self.rest, "");
        for (index, c) in self.rest[plain..].char_indices() {
            let (before, from) = self.rest.split_at(plain + index);
            let ends = match c {
                '<' | '>' | '=' | '≤' | '≥' | '≠' | '⩽' | '⩾' | '|' | '…' => true,
                '.' => from.starts_with(".."),
                '!' => from.starts_with("!="),
                ')' | ']' | '[' => bracketed,
                ',' | '&' => !self.in_cell,
                _ => !self.in_cell && is_space(c),
            };
            if ends {
                (word, after) = (before, from);
                break;
            }
        }
        let digit = |c: char| c.is_ascii_digit();
        if word.ends_with(digit)
            && after
                .strip_prefix(',')
                .is_some_and(|a| a.starts_with(digit))
        {
            let comma = self.offset() + word.len();
            return Err(
                Error::at(comma..comma + 1, "a comma between digits is ambiguous")
                    .help("write 1000 or 1.5 for a number, and 1|5 for either value"),
            );
        }
        word = word.trim_end_matches(is_space);
        if self.in_cell && !after.is_empty() {
            let conjunctions = [" and", " AND", " And", "&&", "&"];
            let joined = conjunctions.iter().find_map(|and| word.strip_suffix(and));
            word = joined.unwrap_or(word).trim_end_matches(is_space);
        }
        Ok(word.len())
    }

    /// A word in quotes, inside which a doubled quote stands for one.
    fn quoted_word(&mut self, quote: u8) -> Result<Term<'t>, Error> {
        let (start, quote) = (self.offset(), char::from(quote));
        let mut text = String::new();
        while let Some(rest) = self.rest.strip_prefix(quote) {
            let Some((inside, rest)) = rest.split_once(quote) else {
                return Err(Error::at(start..self.end, "this quote is never closed"));
            };
            if self.offset() > start {
                text.push(quote);
            }
            text.push_str(inside);
            self.rest = rest;
        }
        Ok(Term {
            text: text.into(),
            span: start..self.offset(),
            is_quoted: true,
        })
    }

    #[inline]
    pub fn operator(&mut self) -> Option<Op> {
        self.skip_spaces();
        let (op, length) = match self.rest.as_bytes() {
            [b'<', b'=', ..] => (Op::AtMost, 2),
            [b'>', b'=', ..] => (Op::AtLeast, 2),
            [b'<', b'>', ..] | [b'!', b'=', ..] => (Op::Unequal, 2),
            [b'=', b'=', ..] => (Op::Equal, 2),
            [b'<', ..] => (Op::Less, 1),
            [b'>', ..] => (Op::Greater, 1),
            [b'=', ..] => (Op::Equal, 1),
            _ => match self.rest.chars().next()? {
                c @ ('≤' | '⩽') => (Op::AtMost, c.len_utf8()),
                c @ ('≥' | '⩾') => (Op::AtLeast, c.len_utf8()),
                c @ '≠' => (Op::Unequal, c.len_utf8()),
                _ => return None,
            },
        };
        self.rest = &self.rest[length..];
        Some(op)
    }

    /// What follows the operator `op`: values, ranges or comparisons with `|` between them.
    #[inline]
    pub fn condition(
        &mut self,
        mut op: Op,
        sink: &mut impl ComparisonSink<'t>,
    ) -> Result<(), Error> {
        let negated = op == Op::Unequal;
        let mut link = Link::And;
        loop {
            self.skip_spaces();
            match op {
                Op::Equal | Op::Unequal => self.value_or_range(link, negated, sink)?,
                _ => {
                    // Words have no order, so single quotes here only keep spaces in a number or a day.
                    let is_quoted = self.rest.starts_with('"');
                    sink(
                        link,
                        op,
                        Term {
                            is_quoted,
                            ..self.word("a value")?
                        },
                    );
                }
            }
            self.skip_spaces();
            if !self.eat("|") {
                return Ok(());
            }
            if !negated {
                let start = self.offset();
                (link, op) = (Link::Or, self.operator().unwrap_or(Op::Equal));
                if op == Op::Unequal {
                    return Err(Error::at(start..self.offset(), "`!=` cannot follow `|`")
                        .help("put it first: `!=a|b` means neither a nor b"));
                }
            }
        }
    }

    fn value_or_range(
        &mut self,
        link: Link,
        negated: bool,
        sink: &mut impl ComparisonSink<'t>,
    ) -> Result<(), Error> {
        let start = self.offset();
        let opener = self.opener();
        let bracketed = opener.is_some();
        let low = match self.rest.starts_with("..") {
            true => None,
            false => Some(self.word_until("a value", bracketed)?),
        };
        let low_end = self.offset();
        self.skip_spaces();
        let spaced = self.in_cell || bracketed || self.offset() > low_end;
        if !(self.eat("..") || self.eat("…")) {
            let Some(value) = low.filter(|_| !bracketed) else {
                return Err(self.expected("`..`"));
            };
            sink(link, if negated { Op::Unequal } else { Op::Equal }, value);
            return Ok(());
        }
        if spaced {
            self.skip_spaces();
        }
        let high = match self.rest.chars().next() {
            Some('.') => return Err(self.expected("a value after `..`")),
            Some(c) if !is_space(c) && !"|,)][".contains(c) => {
                Some(self.word_until("a value", bracketed)?)
            }
            _ => None,
        };
        let closed_high = !bracketed || self.closer()?;
        let ends = [
            (low, opener.unwrap_or(true), [Op::Greater, Op::AtLeast]),
            (high, closed_high, [Op::Less, Op::AtMost]),
        ];
        let mut links = [link, if negated { Link::Or } else { Link::Both }].into_iter();
        for (value, closed, ops) in ends {
            let op = ops[usize::from(closed)];
            if let Some((value, link)) = value.and_then(|value| Some((value, links.next()?))) {
                sink(
                    link,
                    if negated { op.opposite() } else { op },
                    Term {
                        is_quoted: false,
                        ..value
                    },
                );
            }
        }
        match links.len() {
            2 => Err(Error::at(start..self.offset(), "this range has no ends")),
            _ => Ok(()),
        }
    }

    /// The bracket that opens a range, if there is one: whether the range holds that end.
    fn opener(&mut self) -> Option<bool> {
        let inside = self.rest.strip_prefix(['[', '(', ']'])?;
        // A choice may start with a bracket too, as `(none)` does.
        let inside = inside.trim_start_matches(is_space);
        if inside.starts_with(char::is_alphabetic) && !inside.contains("..") {
            return None;
        }
        let closed = self.rest.starts_with('[');
        self.rest = inside;
        Some(closed)
    }

    /// The bracket that closes a range: whether the range holds that end.
    fn closer(&mut self) -> Result<bool, Error> {
        self.skip_spaces();
        if self.eat(")") || self.eat("[") {
            return Ok(false);
        }
        (self.eat("]").then_some(true)).ok_or_else(|| self.expected("`]` or `)`"))
    }
}

impl Link {
    pub const ALL: [Self; 3] = [Self::And, Self::Or, Self::Both];
}

impl Op {
    pub(super) const ALL: [Self; 6] = [
        Self::Less,
        Self::AtMost,
        Self::Equal,
        Self::Unequal,
        Self::AtLeast,
        Self::Greater,
    ];

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    pub(super) fn orders(self) -> bool {
        !matches!(self, Self::Equal | Self::Unequal)
    }
}
