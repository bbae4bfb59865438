//! Literals that start as a number does: pasted numbers, complex numbers, quantities and dates.

use super::number::{MathContext, NumberError};
use super::quantity::{COMMA_CURRENCIES, CURRENCIES};
use super::{Complex, Date, Number, Quantity, Unit, Value};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::input::{Ambiguity, Conventions, DecimalMark, Scalar, narrow};

const MINUS: [char; 2] = ['-', '−'];

impl Value {
    /// Reads one literal of code. `None` if it is not even shaped like one.
    #[inline]
    pub fn parse(text: &str, math: MathContext) -> Result<Option<Self>> {
        match Number::parse(text, math) {
            Ok(number) => Ok(Some(number.into())),
            Err(NumberError::NotANumber) if Date::starts(text) => Date::parse(text).map(Some),
            Err(NumberError::NotANumber) => with_unit(text, math),
            Err(error) => Err(error.into()),
        }
    }

    /// Reads a plain or complex number or an amount of money, as people write it in a text.
    #[inline]
    pub fn parse_number(text: &str, math: MathContext) -> Result<Option<Self>> {
        match Number::parse(text, math) {
            Ok(number) => return Ok(Some(number.into())),
            Err(NumberError::NotANumber) => {}
            Err(error) => return Err(error.into()),
        }
        let text = narrow(text);
        let text = text.trim();
        let text = (text.strip_prefix('+').filter(|it| !it.starts_with('-'))).unwrap_or(text);
        let currency = text.chars().find(|c| CURRENCIES.contains(c));
        let bare = match currency {
            Some(sign) => without_sign(text, sign),
            None if text.ends_with('i') => return complex(text, math),
            None => text
                .strip_suffix('%')
                .unwrap_or(text)
                .trim_end()
                .to_string(),
        };
        let Some(number) = numeral(&bare, currency, math)? else {
            return Ok(None);
        };
        match currency {
            Some(sign) => {
                Quantity::value(number.into(), Unit::parse(&sign.to_string(), math)?, math)
            }
            None if text.ends_with('%') => percent(&number, math),
            None => Ok(number.into()),
        }
        .map(Some)
    }
}

/// The number that `text` starts with, as long as it can be read, and the rest.
pub fn split_numeral(text: &str) -> (&str, &str) {
    let digits =
        |text, radix| str::trim_start_matches(text, |c: char| c.is_digit(radix) || c == '_');
    let after_digits =
        |text, radix| Some(digits(text, radix)).filter(|it| it.len() < str::len(text));
    let unsigned = text.strip_prefix(MINUS).unwrap_or(text);
    let radix = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => Some(16),
        [b'0', b'o' | b'O', ..] => Some(8),
        [b'0', b'b' | b'B', ..] => Some(2),
        _ => None,
    };
    let rest = radix.and_then(|radix| after_digits(&unsigned[2..], radix));
    let rest = rest.or_else(|| after_digits(after_digits(unsigned, 10)?.strip_prefix('/')?, 10));
    let rest = rest.unwrap_or_else(|| {
        let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || "_.,".contains(c));
        let exponent = rest.strip_prefix(['e', 'E']);
        let exponent = exponent.map(|it| it.strip_prefix(['+', '-', '−']).unwrap_or(it));
        exponent.and_then(|it| after_digits(it, 10)).unwrap_or(rest)
    });
    text.split_at(text.len() - rest.len())
}

/// An amount without the currency sign at its start or its end.
fn without_sign(text: &str, currency: char) -> String {
    let unsigned = text.strip_prefix(MINUS).unwrap_or(text);
    let digits = unsigned
        .strip_prefix(currency)
        .or(unsigned.strip_suffix(currency));
    [
        &text[..text.len() - unsigned.len()],
        digits.unwrap_or(unsigned).trim(),
    ]
    .concat()
}

fn percent(number: &Number, math: MathContext) -> Result<Value> {
    Ok(number.div(&Number::Small(100), math)?.into())
}

fn with_unit(text: &str, math: MathContext) -> Result<Option<Value>> {
    if let Some((amount, unit)) = text.strip_prefix('(').and_then(|it| it.split_once(')')) {
        let unit = Unit::parse(unit, math)?;
        let amount = complex(amount, math)?;
        return amount.map(|it| Quantity::value(it, unit, math)).transpose();
    }
    let before = text.trim_start_matches(MINUS).chars().next();
    let before = before.filter(|sign| CURRENCIES.contains(sign));
    let bare = before.map_or_else(|| text.into(), |sign| without_sign(text, sign));
    let (digits, rest) = split_numeral(&bare);
    if before.is_none() && (rest == "i" || rest.starts_with(['+', '-', '−'])) {
        return complex(text, math);
    }
    let currency = before.or(rest.chars().next().filter(|sign| CURRENCIES.contains(sign)));
    let Some(number) = numeral(digits, currency, math)? else {
        return Ok(None);
    };
    let unit = match (before, rest) {
        (None, "") => return Ok(Some(number.into())),
        (None, "%") => return percent(&number, math).map(Some),
        (None, _) => rest.to_string(),
        (Some(sign), _) if rest.is_empty() || rest.starts_with(['/', '*']) => {
            format!("{sign}{rest}")
        }
        _ => return Ok(None),
    };
    if !Unit::is_well_formed(&unit) {
        return Ok(None);
    }
    Quantity::value(number.into(), Unit::parse(&unit, math)?, math).map(Some)
}

/// Reads `4i`, `3+4i` or `1-i`.
fn complex(text: &str, math: MathContext) -> Result<Option<Value>> {
    let Some(text) = text.strip_suffix('i') else {
        return Ok(None);
    };
    let (re, im) = match split_numeral(text) {
        (im, "") => ("0", im),
        (re, "+") => (re, "1"),
        (re, "-" | "−") => (re, "-1"),
        (re, im) if im.starts_with(MINUS) => (re, im),
        (re, im) => (
            re,
            im.strip_prefix('+')
                .filter(|it| !it.starts_with(MINUS))
                .unwrap_or(""),
        ),
    };
    match (numeral(re, None, math)?, numeral(im, None, math)?) {
        (Some(re), Some(im)) => Complex::value(re, im, math).map(Some),
        _ => Ok(None),
    }
}

/// Reads a number whose digits may be grouped, and which may go with a currency.
fn numeral(text: &str, currency: Option<char>, math: MathContext) -> Result<Option<Number>> {
    let is_mark = |c| matches!(c, '.' | ',');
    let lone_mark = text.split_once(is_mark).filter(|(whole, fraction)| {
        let is_digits = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
        is_digits(whole.strip_prefix(MINUS).unwrap_or(whole)) && is_digits(fraction)
    });
    let mut conventions = Conventions::default();
    match (currency, lone_mark) {
        (Some(sign), _) if !COMMA_CURRENCIES.contains(&sign) => {
            conventions.mark = Some(DecimalMark::Point);
        }
        (Some(_), Some((whole, fraction))) if fraction.len() != 3 => {
            return Ok(Some(Number::parse(&format!("{whole}.{fraction}"), math)?));
        }
        (_, Some((whole, fraction))) if currency.is_some() || text.contains(',') => {
            return Err(two_readings(text, whole, fraction, currency));
        }
        _ => {}
    }
    match Number::parse(text, math) {
        Err(NumberError::NotANumber) => {}
        read => return Ok(Some(read?)),
    }
    match (conventions.read(text), currency) {
        (Ok(Scalar::Number(it)), _) if it.currency.is_none() && !it.is_percentage => {
            // What the shared reader allows beyond grouping, such as `- 5`, is not taken here.
            let is_grouped = text
                .trim_start_matches(MINUS)
                .starts_with(|c: char| c.is_ascii_digit());
            let unit = Number::Small(10).pow(&it.places.into(), math)?;
            Ok(is_grouped.then_some(Number::from(it.digits).div(&unit, math)?))
        }
        (Err(Ambiguity::OtherMark), Some(sign)) => {
            let help = format!("write `{sign}{}`", text.replace('.', "").replace(',', "."));
            Err(
                Diagnostic::new(format!("after `{sign}` a comma groups digits in threes"))
                    .help(help),
            )
        }
        (Err(reason), _) => Err(Diagnostic::new(format!("{} {reason}", quote(text)))
            .limit_if(reason == Ambiguity::TooLong)),
        _ => Ok(None),
    }
}

fn two_readings(text: &str, whole: &str, fraction: &str, currency: Option<char>) -> Diagnostic {
    let (sign, zero) = currency.map_or((String::new(), ""), |sign| (sign.into(), "0"));
    let decimal = quote(&format!("{sign}{whole}.{fraction}{zero}"));
    let (reason, other) = match fraction.len() {
        3 => (
            Ambiguity::DecimalMark,
            quote(&format!("{sign}{whole}{fraction}")) + " for thousands",
        ),
        _ => (
            Ambiguity::OtherMark,
            quote(&format!("{whole} {fraction}")) + " for two numbers",
        ),
    };
    Diagnostic::new(format!("{} {reason}", quote(text)))
        .help(format_args!("write {decimal} for a decimal, or {other}"))
}
