//! FEEL's simple unary tests, from DMN: `"a","b"`, `not(<10)`, `[1..5)`, `>=date("2024-01-01")`.
//!
//! Only literals are read. A test with a name or any other function in it is refused.

use std::borrow::Cow;

use super::notation::{Link, Op, Term};
use crate::input::is_space;
use crate::solvers::partitions::temporal;

/// Comparisons in order, each with its link to the one before.
pub type Tests<'t> = Vec<(Link, Op, Term<'t>)>;

/// The comparisons in a cell that starts at `offset`, if it holds simple tests. `-` has none.
pub fn parse(cell: &str, offset: usize) -> Option<Tests<'_>> {
    let mut parser = TestParser {
        rest: cell,
        end: offset + cell.len(),
        tests: Vec::new(),
    };
    if matches!(cell.trim_matches(is_space), "" | "-") {
        return Some(parser.tests);
    }
    let is_negated = parser.eat("not");
    (!is_negated || parser.eat("(")).then_some(())?;
    parser.list(is_negated)?;
    (!is_negated || parser.eat(")")).then_some(())?;
    let is_unequal = |test: &(Link, Op, Term)| test.1 == Op::Unequal;
    // `!=1, 2` has no form as comparisons, and nobody writes it.
    let is_mixed =
        parser.tests.iter().any(is_unequal) && parser.tests.iter().any(|test| test.0 == Link::Or);
    (parser.rest.chars().all(is_space) && (is_negated || !is_mixed)).then_some(parser.tests)
}

struct TestParser<'t> {
    rest: &'t str,
    /// The offset at which the cell ends.
    end: usize,
    tests: Tests<'t>,
}

impl<'t> TestParser<'t> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start_matches(is_space);
        let rest = self.rest.strip_prefix(token);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Tests with commas between them. One must pass; under `not`, all must fail.
    fn list(&mut self, is_negated: bool) -> Option<()> {
        let mut link = Link::And;
        loop {
            let (first, second) = self.test()?;
            let turned = |op: Op| if is_negated { op.opposite() } else { op };
            self.tests.push((link, turned(first.0), first.1));
            let inner = if is_negated { Link::Or } else { Link::Both };
            self.tests
                .extend(second.map(|(op, term)| (inner, turned(op), term)));
            if !self.eat(",") {
                return Some(());
            }
            link = if is_negated { Link::And } else { Link::Or };
        }
    }

    /// A comparison, or the two of an interval.
    #[expect(
        clippy::type_complexity,
        reason = "it is a comparison and an optional second"
    )]
    fn test(&mut self) -> Option<((Op, Term<'t>), Option<(Op, Term<'t>)>)> {
        const OPENERS: [(&str, Op); 3] =
            [("[", Op::AtLeast), ("(", Op::Greater), ("]", Op::Greater)];
        const CLOSERS: [(&str, Op); 3] = [("]", Op::AtMost), (")", Op::Less), ("[", Op::Less)];
        const OPERATORS: [(&str, Op); 6] = [
            ("<=", Op::AtMost),
            (">=", Op::AtLeast),
            ("!=", Op::Unequal),
            ("<", Op::Less),
            (">", Op::Greater),
            ("=", Op::Equal),
        ];
        let Some(low_op) = self.one_of(&OPENERS) else {
            return Some((
                (
                    self.one_of(&OPERATORS).unwrap_or(Op::Equal),
                    self.literal()?,
                ),
                None,
            ));
        };
        let low = self.literal()?;
        self.eat("..").then_some(())?;
        let high = self.literal()?;
        Some(((low_op, low), Some((self.one_of(&CLOSERS)?, high))))
    }

    fn one_of(&mut self, tokens: &[(&str, Op)]) -> Option<Op> {
        tokens
            .iter()
            .find(|token| self.eat(token.0))
            .map(|token| token.1)
    }

    fn literal(&mut self) -> Option<Term<'t>> {
        self.rest = self.rest.trim_start_matches(is_space);
        let (rest, start) = (self.rest, self.end - self.rest.len());
        let is_quoted = rest.starts_with('"');
        let (text, length) = match is_quoted {
            true => string(rest)?,
            false => {
                let keyword = ["true", "false", "null"]
                    .into_iter()
                    .find(|it| rest.starts_with(it));
                let length = keyword
                    .map(str::len)
                    .or_else(|| number(rest))
                    .or_else(|| temporal_literal(rest))?;
                (rest[..length].into(), length)
            }
        };
        self.rest = &rest[length..];
        let span = start..start + length;
        Some(Term {
            text,
            span,
            is_quoted,
        })
    }
}

/// The length of the number that `text` starts with.
fn number(text: &str) -> Option<usize> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(text.starts_with('-'));
    let mut end = sign + digits(sign);
    if text[end..].starts_with('.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    let marker = ["e-", "e+", "e", "E-", "E+", "E"]
        .into_iter()
        .find(|it| text[end..].starts_with(it));
    let exponent = marker.map_or(0, |it| it.len() + digits(end + it.len()));
    let is_whole = marker.is_none_or(|it| exponent > it.len());
    (end > sign && is_whole).then_some(end + exponent)
}

/// The length of the `date("...")`, `@"..."` or the like that `text` starts with.
fn temporal_literal(text: &str) -> Option<usize> {
    let length = match text.strip_prefix("@\"") {
        Some(rest) => rest.find('"')? + 3,
        None => text.find(')')? + 1,
    };
    let literal = &text[..length];
    (literal.contains('"') && temporal::read(literal).is_some()).then_some(length)
}

/// The string that `text` starts with, and its length as it is written.
fn string(text: &str) -> Option<(Cow<'_, str>, usize)> {
    let end = text[1..].find(['"', '\\'])? + 1;
    if text[end..].starts_with('"') {
        return Some((text[1..end].into(), end + 1));
    }
    // `\u` gives UTF-16 code units, of which a character may take two.
    let (mut units, mut rest) = (Vec::new(), text[1..].chars());
    loop {
        let character = match rest.next()? {
            '"' => {
                return Some((
                    String::from_utf16(&units).ok()?.into(),
                    text.len() - rest.as_str().len(),
                ));
            }
            '\\' => match rest.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    units.push(
                        u16::from_str_radix(&String::from_iter(rest.by_ref().take(4)), 16).ok()?,
                    );
                    continue;
                }
                same @ ('"' | '\'' | '\\') => same,
                _ => return None,
            },
            character => character,
        };
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
}
