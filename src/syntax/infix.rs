//! Reads infix arithmetic, only in order to show how RPN spells it.

use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, multispace0, one_of};
use nom::combinator::{all_consuming, opt};
use nom::multi::{many0, separated_list1};
use nom::number::complete::recognize_float;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::diagnostic::Diagnostic;

/// Longer text gets no suggestion, which also bounds the recursion.
const LONGEST: usize = 120;

type Rpn<'a> = IResult<&'a str, String, ()>;

/// The RPN for `text`, if it is infix with at least one operation.
pub fn to_rpn(text: &str) -> Option<String> {
    if text.len() > LONGEST || text.starts_with("--") || text.split_whitespace().any(is_like_date) {
        return None;
    }
    let (_, rpn) = all_consuming(sum).parse(text).ok()?;
    rpn.contains(' ').then_some(rpn)
}

/// `error`, with the RPN for `text` as its fix if there is one.
pub fn suggest_rpn(error: Diagnostic, text: &str) -> Diagnostic {
    match to_rpn(text) {
        Some(rpn) => error.help(advice(&rpn)).fix(rpn),
        None if is_like_date(text) => {
            error.help("if this is a date, write it as `2024-03-01`; a code needs quotes")
        }
        None => error,
    }
}

/// Whether `word` is more likely a date, a code or a phone number than a calculation.
fn is_like_date(word: &str) -> bool {
    let starts_with_digit = |part: &str| part.starts_with(|first: char| first.is_ascii_digit());
    let is_padded = |part: &&str| part.strip_prefix('0').is_some_and(starts_with_digit);
    ['-', '/'].into_iter().any(|mark| {
        let parts = Vec::from_iter(word.split(mark));
        let is_plain = |part: &&str| !part.is_empty() && part.chars().all(char::is_alphanumeric);
        parts.iter().all(is_plain)
            && match parts[..] {
                [_] => false,
                [year, "10" | "11" | "12"] if year.len() == 4 => starts_with_digit(year),
                [.., middle, last] if parts.len() > 2 => {
                    starts_with_digit(last) && [parts[0], middle].into_iter().any(starts_with_digit)
                }
                _ => parts.iter().any(is_padded),
            }
    })
}

/// The advice that goes with `rpn`, the right spelling of some infix.
pub fn advice(rpn: &str) -> String {
    format!("in RPN the operator comes last: `{rpn}`")
}

fn spaced<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = ()>,
) -> impl Parser<&'a str, Output = T, Error = ()> {
    delimited(multispace0, parser, multispace0)
}

fn chain<'a>(input: &'a str, operators: &'static str, operand: fn(&str) -> Rpn) -> Rpn<'a> {
    let (input, (first, rest)) = (operand, many0((one_of(operators), operand))).parse(input)?;
    let join = |left, (operator, right)| format!("{left} {right} {operator}");
    Ok((input, rest.into_iter().fold(first, join)))
}

fn sum(input: &str) -> Rpn<'_> {
    chain(input, "+-−", |input| chain(input, "*/×÷%", signed))
}

fn signed(input: &str) -> Rpn<'_> {
    let negated = preceded(one_of("-−"), signed).map(|operand| {
        let is_number = operand
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.');
        if is_number {
            format!("-{operand}")
        } else {
            format!("{operand} neg")
        }
    });
    spaced(alt((negated, preceded(opt(char('+')), power)))).parse(input)
}

fn power(input: &str) -> Rpn<'_> {
    let exponent = opt(preceded(char('^'), signed));
    let (input, (mut rpn, factorial, exponent)) =
        (spaced(operand), opt(char('!')), exponent).parse(input)?;
    rpn.extend(factorial.map(|_| " !"));
    rpn.extend(exponent.map(|exponent| format!(" {exponent} ^")));
    Ok((input, rpn))
}

fn operand(input: &str) -> Rpn<'_> {
    let group = || delimited(char('('), separated_list1(char(','), sum), char(')'));
    let name = take_while1(|next: char| next.is_alphanumeric() || next == '_');
    let call = (name, opt(group())).map(|(name, arguments): (&str, _)| {
        [arguments.unwrap_or_default(), vec![name.to_string()]]
            .concat()
            .join(" ")
    });
    alt((
        recognize_float.map(String::from),
        group().map(|parts| parts.join(" ")),
        call,
    ))
    .parse(input)
}
