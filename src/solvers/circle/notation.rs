//! Reads wires as people type them and as spreadsheets save them.

use std::ops::Range;

use super::{MAX_POINT, MAX_WIRES, Wire, parse_brackets};
use crate::input::{InputError, is_space, located_lines};

/// The message for input past [`MAX_WIRES`].
pub(crate) const TOO_MANY_WIRES: &str = "this is past the limit of 2,000,000 wires";

const A_POINT: &str = "points are whole numbers from 0, and a wire joins two, as in `0-3`";
const A_LINE: &str = "write two numbers a line, or join each pair as in `0-3 2-5`";

fn fault<T>(span: Range<usize>, message: &str, help: &str) -> Result<T, InputError> {
    Err(InputError::at(span, message).help(help))
}

/// Reads one point: a whole number, which a spreadsheet may have written as `3.0`.
pub(crate) fn parse_point(text: &str) -> Result<u64, InputError> {
    let number = text.trim();
    // `3.000` may be three thousand, so it is not guessed at.
    let digits = [".0", ".00"]
        .iter()
        .find_map(|zeros| number.strip_suffix(zeros))
        .unwrap_or(number);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return fault(0..text.len(), "this is not the number of a point", A_POINT);
    }
    match digits.parse() {
        Ok(point @ ..=MAX_POINT) => Ok(point),
        _ => Err(
            InputError::at(0..text.len(), "this point is past the limit of 10^18")
                .limit_if(true)
                .help("only their order matters, so renumber the points"),
        ),
    }
}

/// The wire between two points, which are written at `span`.
pub(crate) fn join(a: u64, b: u64, span: Range<usize>) -> Result<Wire, InputError> {
    Wire::new(a, b).ok_or_else(|| {
        InputError::at(span, format_args!("this wire joins point {a} to itself"))
            .help("a wire needs two different ends")
    })
}

/// Reads wires: two numbers a line, any number of pairs like `0-3` or `(0, 3)`, or dot-bracket notation.
///
/// Spaces, tabs, commas, semicolons, bars and quotes all separate. Blank lines, comments from `#`,
/// and lines of words above the first wire (a title or a header) are passed over, as are notes
/// beside the wires under a header.
///
/// # Errors
/// At the first thing that is not a wire, or the first wire past [`MAX_WIRES`].
pub fn parse(text: &str) -> Result<Vec<Wire>, InputError> {
    if let Some((_, wires)) = parse_brackets(text)? {
        return Ok(wires);
    }
    let mut wires = Vec::new();
    let mut fields = Vec::new();
    let mut heading = None;
    for (start, line) in located_lines(text) {
        split_fields(line, start, &mut fields);
        if wires.is_empty() && is_heading(&fields, text) {
            heading.get_or_insert(fields[0].span.clone());
            continue;
        }
        // Under a header, words after the two ends are a column of notes.
        if heading.is_some()
            && fields.get(2).is_some_and(|note| note.is_word(text))
            && !fields[1].dashed
        {
            fields.truncate(2);
        }
        read_line(&fields, text, &mut wires)?;
    }
    match heading {
        Some(span) if wires.is_empty() => {
            fault(span, "this is not a wire, and none follows", A_POINT)
        }
        _ => Ok(wires),
    }
}

/// A run of characters that are not separators.
struct Token {
    span: Range<usize>,
    /// Whether a dash joins it to the field before.
    dashed: bool,
    /// Whether a bracket has opened since the field before.
    bracketed: bool,
}

impl Token {
    fn is_word(&self, text: &str) -> bool {
        text[self.span.clone()].starts_with(char::is_alphabetic)
    }
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='—' | '−')
}

fn is_separator(c: char) -> bool {
    is_space(c) || ",;|\"'()[]{}#".contains(c)
}

fn split_fields(line: &str, offset: usize, fields: &mut Vec<Token>) {
    fields.clear();
    let (mut dashed, mut bracketed) = (false, false);
    let mut chars = line.char_indices().peekable();
    let mut after_separator = true;
    while let Some((start, c)) = chars.next() {
        // The dash in `1 -3` is a minus sign, and stays in its field to be refused there.
        let spaced = chars.peek().is_some_and(|&(_, next)| next.is_whitespace());
        let joins = is_dash(c)
            && !fields.is_empty()
            && !dashed
            && chars.peek().is_some()
            && (!after_separator || spaced);
        after_separator = is_separator(c);
        match c {
            '#' => break,
            // These are enough to be refused.
            _ if fields.len() == 2 * (MAX_WIRES + 1) => break,
            '(' | '[' | '{' => bracketed = true,
            _ if joins => dashed = true,
            _ if after_separator => {}
            _ => {
                let within = |&(_, c): &(usize, char)| {
                    c.is_ascii_digit() || !(is_separator(c) || is_dash(c))
                };
                while chars.next_if(within).is_some() {}
                let end = chars.peek().map_or(line.len(), |&(end, _)| end);
                fields.push(Token {
                    span: offset + start..offset + end,
                    dashed,
                    bracketed,
                });
                (dashed, bracketed) = (false, false);
            }
        }
    }
}

/// A heading starts with a word, and could not be meant as a wire, as `O 3` and `wire 0 3` could.
fn is_heading(fields: &[Token], text: &str) -> bool {
    match fields {
        [first, ..] if !first.is_word(text) => false,
        [first, end] => first.span.len() > 2 || end.is_word(text),
        [_, a, b] => a.is_word(text) || b.is_word(text),
        _ => !fields.is_empty(),
    }
}

fn read_line(fields: &[Token], text: &str, wires: &mut Vec<Wire>) -> Result<(), InputError> {
    let point = |field: &Token| {
        parse_point(&text[field.span.clone()]).map_err(|error| error.moved(field.span.start))
    };
    for pair in fields.chunks(2) {
        let a = point(&pair[0])?;
        let [first, second] = pair else {
            return fault(pair[0].span.clone(), "this point has no other end", A_LINE);
        };
        let b = point(second)?;
        let span = first.span.start..second.span.end;
        let paired = second.dashed || first.bracketed || fields.len() == 2;
        if first.dashed || second.bracketed || !paired {
            fields.iter().try_for_each(|field| point(field).map(drop))?;
            let line = fields[0].span.start..fields[fields.len() - 1].span.end;
            return fault(
                line,
                &format!("these {} numbers are not in pairs", fields.len()),
                A_LINE,
            );
        }
        if wires.len() == MAX_WIRES {
            let error = InputError::limit(TOO_MANY_WIRES).moved(span.start);
            return Err(error.help("solve the parts that do not cross one at a time"));
        }
        wires.push(join(a, b, span)?);
    }
    Ok(())
}
