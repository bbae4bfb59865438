//! Words on texts, and between texts and other values.

use ecow::EcoString;

use super::Action::Function;
use super::{Call, FormatSpec, Intrinsic, Word};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::value::{List, Number, Quantity, Text, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("lower", "s -- t", "A text in lower case.",
        &[("\"To Be\" lower", "to be")], Function(|call| recase(call, EcoString::to_ascii_lowercase, str::to_lowercase))),
    Word::new("upper", "s -- t", "A text in upper case.",
        &[("\"größe\" upper", "GRÖSSE")], Function(|call| recase(call, EcoString::to_ascii_uppercase, str::to_uppercase))),
    Word::new("trim", "s -- t", "A text without the white space at its ends.",
        &[("\"  a b \" trim len", "3")], Function(|call| Ok(call.scan_text(0)?.trim().into()))),
    Word::new("chars", "s -- xs", "The characters of a text.",
        &[("\"abc\" chars", "[\"a\" \"b\" \"c\"]")], Function(chars)),
    Word::new("lines", "s -- xs", "The lines of a text, which end in LF or CRLF. A final line end adds none.",
        &[("\"a\\r\\nb\\n\" lines", "[\"a\" \"b\"]")], Function(|call| pieces(call, call.scan_text(0)?.lines()))),
    Word::new("tokens", "s -- xs", "The pieces of a text between white space.",
        &[("\" to  be \" tokens", "[\"to\" \"be\"]")], Function(|call| pieces(call, call.scan_text(0)?.split_whitespace()))),
    Word::new("split", "s sep -- xs", "The pieces of a text between separators, empty ones included.",
        &[("\"a,,b\" \",\" split", "[\"a\" \"\" \"b\"]")], Function(split)),
    Word::new("join", "xs sep -- s", "The items of a list, each as `str` gives it, with a separator between them.",
        &[("[1 \"a\" 1/2] \", \" join", "1, a, 0.5")], Function(join)),
    Word::new("replace", "s old new -- t", "A text with every `old` in it replaced by `new`.",
        &[("\"a.b.c\" \".\" \"-\" replace", "a-b-c")], Function(replace)),
    Word::new("starts?", "s prefix -- p", "Whether a text starts with another.",
        &[("\"# note\" \"#\" starts?", "true")], Function(|call| Ok(call.text(0)?.starts_with(&**call.scan_text(1)?).into()))),
    Word::new("ends?", "s suffix -- p", "Whether a text ends with another.",
        &[("\"a.csv\" \".txt\" ends?", "false")], Function(|call| Ok(call.text(0)?.ends_with(&**call.scan_text(1)?).into()))),
    Word::new("ord", "s -- n", "The Unicode code point of one character.",
        &[("\"é\" ord", "233")], Function(ord)).known_as(Intrinsic::CodePoint),
    Word::new("chr", "n -- s", "The character with a Unicode code point.",
        &[("65 chr", "A")], Function(chr)).known_as(Intrinsic::Character),
    Word::new("bytes", "s -- xs", "The bytes of a text in UTF-8.",
        &[("\"é\" bytes", "[195 169]")], Function(bytes)),
    Word::new("format", "x spec -- s", "A value as a text, in the format `[fill][<^>][+][0][width][,][.places][x|o|b|e|%]`.",
        &[("1234.5 \",.2\" format", "1,234.50"), ("5 \"08b\" format", "00000101"), ("\"a\" \"*^5\" format", "**a**")],
        Function(|call| formatted(call, FormatSpec::parse(call.text(1)?)?))),
    Word::new("pad", "x width -- s", "A value as a text, with spaces added to fill a width on screen: aligned right, or left if the width is negative.",
        &[("[\"ab\" 4 pad \"ab\" -4 pad]", "[\"  ab\" \"ab  \"]")], Function(pad)),
    Word::new("str", "x -- s", "Any value as the text that it prints as, in base 10.",
        &[("\"total: \" 42 str concat", "total: 42")], Function(str)),
    Word::new("number", "s -- x", "The number or the amount of money that a text spells. Grouped digits, `%`, spaces round it and a leading `+` are fine. A number stays as it is.",
        &[("\" +7.5 \" number 2 *", "15"), ("\"1.234,50 €\" number", "€1234.50")], Function(to_number)),
    Word::new("number?", "s -- p", "Whether `number` would accept a value.",
        &[("\"12.5\" number? \"N/A\" number?", "true\nfalse")], Function(is_number)),
    Word::new("numbers", "s -- xs", "The numbers in a text, which must hold nothing else but white space.",
        &[("\"1 2\\n3.5\" numbers", "[1 2 3.5]")], Function(numbers)),
    Word::new("type", "x -- s", "The name of a value's kind, such as `number`, `text`, `boolean`, `list`, `map` or `null`.",
        &[("[1 \"a\" [] null] map { type }", "[\"number\" \"text\" \"list\" \"null\"]")], Function(kind)),
];

fn recase(
    call: &Call,
    ascii: fn(&EcoString) -> EcoString,
    any: fn(&str) -> String,
) -> Result<Value> {
    let text = call.scan_text(0)?;
    text.map_ascii(ascii)
        .map_or_else(|| call.rewrite_text(any), |text| Ok(text.into()))
}

fn pieces<'a>(call: &Call, pieces: impl Iterator<Item = &'a str>) -> Result<Value> {
    Ok(List::try_gather(pieces.map(|piece| Ok(piece.into())), call.math().budget)?.into())
}

fn chars(call: &mut Call) -> Result<Value> {
    List::check_length(call.text(0)?.char_count())?;
    pieces(call, call.scan_text(0)?.split_inclusive(|_| true))
}

fn split(call: &mut Call) -> Result<Value> {
    let (text, separator) = (call.scan_text(0)?, call.text(1)?);
    match separator.parse::<char>() {
        Ok(character) => pieces(call, text.split(character)),
        Err(_) if separator.is_empty() => Err(Diagnostic::new(
            "`split` needs a separator that is not empty",
        )
        .help("`chars` splits a text into its characters")),
        Err(_) => pieces(call, text.split(&**separator)),
    }
}

fn join(call: &mut Call) -> Result<Value> {
    let (list, separator) = (call.list(0)?, call.text(1)?);
    Text::check_size(list.len().saturating_sub(1).saturating_mul(separator.len()))?;
    let mut joined = String::new();
    list.visit(|index, item| {
        let before = joined.len();
        joined.push_str(if index > 0 { separator } else { "" });
        match item {
            Value::Text(text) => joined.push_str(text),
            _ => item.write_str(&mut joined, call.context)?,
        }
        call.context.charge_bytes(10 + joined.len() - before)?;
        Text::check_size(joined.len())
    })?;
    call.context.text(&joined)
}

fn replace(call: &mut Call) -> Result<Value> {
    let (text, old, new) = (call.scan_text(0)?, &**call.text(1)?, call.text(2)?);
    if old.is_empty() {
        return Err(call.wrong(1, "a text that is not empty"));
    }
    let growth = new.len().saturating_sub(old.len());
    if growth > 0 {
        let added = text.matches(old).count().saturating_mul(growth);
        Text::check_size(text.len().saturating_add(added))?;
        call.context.charge_bytes(added)?;
        call.context.budget().reserve(2 * (text.len() + added))?;
    }
    call.context.text(&text.replace(old, new))
}

fn ord(call: &mut Call) -> Result<Value> {
    match call.text(0)?.parse::<char>() {
        Ok(character) => Ok(u64::from(character).into()),
        Err(_) => Err(call.wrong(0, "one character")),
    }
}

fn chr(call: &mut Call) -> Result<Value> {
    let character = u32::try_from(call.integer(0)?)
        .ok()
        .and_then(char::from_u32);
    (character.map(Value::from)).ok_or_else(|| call.wrong(0, "a Unicode code point"))
}

fn bytes(call: &mut Call) -> Result<Value> {
    List::check_length(call.text(0)?.len())?;
    let bytes = call.scan_text(0)?.bytes().map(i64::from);
    Ok(List::from(Vec::from_iter(bytes)).into())
}

fn pad(call: &mut Call) -> Result<Value> {
    let width = call.integer(1)?;
    let cells = usize::try_from(width.unsigned_abs()).unwrap_or(usize::MAX);
    formatted(call, FormatSpec::padding(cells, width < 0))
}

fn formatted(call: &Call, spec: FormatSpec) -> Result<Value> {
    let mut text = String::new();
    spec.write(&call.args[0], &mut text, call.context)?;
    call.context.text(&text)
}

fn kind(call: &mut Call) -> Result<Value> {
    let kind = call.args[0].kind();
    Ok(kind.split_once(' ').map_or(kind, |(_, noun)| noun).into())
}

fn to_number(call: &mut Call) -> Result<Value> {
    match Quantity::amount_of(&call.args[0]) {
        Some(_) => Ok(call.args[0].take()),
        None => number(call, call.text(0)?.trim()),
    }
}

fn is_number(call: &mut Call) -> Result<Value> {
    match to_number(call) {
        Err(error) if error.stop.is_some() => Err(error),
        outcome => Ok(outcome.is_ok().into()),
    }
}

fn str(call: &mut Call) -> Result<Value> {
    match &call.args[0] {
        Value::Text(_) => Ok(call.args[0].take()),
        Value::Number(Number::Small(integer)) => Ok(itoa::Buffer::new().format(*integer).into()),
        value => {
            let mut text = String::new();
            value.write_str(&mut text, call.context)?;
            call.context.text(&text)
        }
    }
}

#[inline]
fn number(call: &Call, token: &str) -> Result<Value> {
    Value::parse_number(token, call.math())?
        .ok_or_else(|| Diagnostic::new(format!("{} is not a number", quote(token))))
}

fn numbers(call: &mut Call) -> Result<Value> {
    let text = call.scan_text(0)?;
    let (mut rest, mut list, mut number) = (&**text, List::default(), Value::Null);
    loop {
        match next_number(call, &mut rest, &mut number) {
            Ok(true) => list.push_from(&mut number, call.context.budget())?,
            Ok(false) => return Ok(list.into()),
            Err(error) => {
                let line = text[..text.len() - rest.len()].matches('\n').count() + 1;
                return Err(error.prefixed(format_args!("line {line} of the text")));
            }
        }
    }
}

/// Takes the first number, if any, off `rest`, which is left on the line of a token that is no number.
#[inline(always)]
fn next_number(call: &Call, rest: &mut &str, found: &mut Value) -> Result<bool> {
    call.context.charge_items(1)?;
    *rest = rest.trim_ascii_start();
    if let Some((number, after)) = Number::parse_start(rest)
        && after
            .as_bytes()
            .first()
            .is_some_and(u8::is_ascii_whitespace)
    {
        *rest = after;
        found.set_number(Ok(number));
        return Ok(true);
    }
    *rest = rest.trim_start();
    let Some(token) = rest.split_whitespace().next() else {
        return Ok(false);
    };
    *rest = &rest[token.len()..];
    *found = number(call, token)?;
    Ok(true)
}
