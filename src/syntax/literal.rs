//! What single tokens spell: texts, names, and numbers with an operator attached.

use std::rc::Rc;

use super::{Token, TokenKind};
use crate::diagnostic::{Diagnostic, Result, Span, quote};
use crate::value::{CURRENCIES, Text};

/// A text from the source, which can say where each of its bytes was written.
#[derive(Clone, Debug)]
pub struct TextLiteral {
    /// The text, with its escapes undone.
    pub text: Text,
    /// Pairs of an offset in the text and one in the source, wherever the two fall out of step.
    anchors: Rc<[(usize, usize)]>,
}

impl TextLiteral {
    /// The offset in the source of the byte at `offset` in the text.
    pub fn source_offset(&self, offset: usize) -> usize {
        let after = self
            .anchors
            .partition_point(|&(anchor, _)| anchor <= offset);
        let (anchor, source) = self.anchors[after - 1];
        source + offset - anchor
    }

    /// Reads a token that is a text with no holes.
    pub(super) fn read(token: Token, source: &str) -> Result<Self> {
        let start = token.span.start();
        match token.kind {
            TokenKind::Raw => Self::raw(token.span.of(source), start),
            TokenKind::Text => Self::quoted(token.span.of(source), start),
            TokenKind::Backquoted => match token.span.of(source)[1..].strip_suffix('`') {
                Some(text) => Ok(Self {
                    text: text.into(),
                    anchors: [(0, start + 1)].into(),
                }),
                None => Err(Diagnostic::new("this text is never closed")
                    .help("end it with a backquote on the same line")),
            },
            _ => Err(Diagnostic::new("this text is never closed")
                .at(token.span)
                .help("end it with `\"` on the same line; `\"\"\"` starts a text of many lines")),
        }
    }

    fn raw(spelling: &str, start: usize) -> Result<Self> {
        let fault = |message| Diagnostic::new(message).at(Span::new(start, start + 3));
        let Some((first_line, rest)) = spelling.split_once('\n') else {
            return Err(fault(
                "the `\"\"\"` that opens a raw text must end its line",
            ));
        };
        if !spelling.ends_with("\n\"\"\"") {
            return Err(fault("this raw text is never closed")
                .help("end it with `\"\"\"` at the very start of a line"));
        }
        let (mut text, mut at) = (String::new(), start + first_line.len() + 1);
        let mut anchors = Vec::new();
        for (index, part) in rest[..rest.len() - 3].split("\r\n").enumerate() {
            if index > 0 {
                text.push('\n');
            }
            anchors.push((text.len(), at));
            text.push_str(part);
            at += part.len() + 2;
        }
        Ok(Self {
            text: text.into(),
            anchors: anchors.into(),
        })
    }

    /// Reads what stands between the first and the last byte of `spelling`.
    pub(super) fn quoted(spelling: &str, start: usize) -> Result<Self> {
        let (mut rest, end) = (&spelling[1..spelling.len() - 1], start + spelling.len() - 1);
        let (mut text, mut anchors) = (String::new(), vec![(0, start + 1)]);
        while let Some((plain, escaped)) = rest.split_once('\\') {
            let Some((character, after)) = unescape(escaped) else {
                let at = end - escaped.len() - 1;
                let span = Span::new(at, at + 1 + escaped.ceil_char_boundary(1));
                let message = match &spelling[span.start() - start..span.end() - start] {
                    r"\u" => r"`\u` needs a character's code, in hexadecimal and in braces".into(),
                    culprit => format!("{} does not start an escape", quote(culprit)),
                };
                return Err(Diagnostic::new(message)
                    .at(span)
                    .help(r#"the escapes are \n \r \t \" \\ and \u{1F600}"#));
            };
            text.push_str(plain);
            text.push(character);
            rest = after;
            anchors.push((text.len(), end - rest.len()));
        }
        text.push_str(rest);
        Ok(Self {
            text: text.into(),
            anchors: anchors.into(),
        })
    }
}

/// The character that an escape stands for, and what follows it.
fn unescape(escaped: &str) -> Option<(char, &str)> {
    let mut characters = escaped.chars();
    let character = match characters.next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        same @ ('"' | '\\') => same,
        'u' => {
            let (digits, after) = characters.as_str().strip_prefix('{')?.split_once('}')?;
            let code = u32::from_str_radix(digits, 16)
                .ok()
                .filter(|_| !digits.starts_with('+'))?;
            return Some((char::from_u32(code)?, after));
        }
        _ => return None,
    };
    Some((character, characters.as_str()))
}

/// Whether three quotes that are followed by `rest` end their line.
pub(super) fn opens_raw(rest: &str) -> bool {
    rest.trim_start_matches(|next: char| next.is_whitespace() && next != '\n')
        .starts_with('\n')
}

/// If `atom` starts as a number does, the number and the operator attached to it, which may be `""`.
#[inline]
pub fn split_number(atom: &str) -> Option<(&str, &str)> {
    let digits = match atom.as_bytes() {
        [b'-', rest @ ..] | [0xe2, 0x88, 0x92, rest @ ..] => rest,
        all => all,
    };
    let is_numeral = |text: &[u8]| matches!(text, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
    let is_money = || {
        let amount = atom[atom.len() - digits.len()..].strip_prefix(CURRENCIES);
        amount.is_some_and(|amount| is_numeral(amount.trim_start_matches('-').as_bytes()))
    };
    if !is_numeral(digits) && !is_money() {
        return None;
    }
    let number = atom
        .strip_suffix(['+', '-', '*', '/', '^', '!', '−', '×', '÷'])
        .unwrap_or(atom);
    Some(atom.split_at(number.len()))
}
