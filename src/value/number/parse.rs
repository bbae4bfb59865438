//! Reading number literals.

use std::borrow::Cow;

use dashu_int::{IBig, Sign, UBig};

use super::inline::TENS;
use super::math::check_estimate;
use super::radix::from_decimal;
use super::{MathContext, Number, NumberError, Ratio, Result, cost};

impl Number {
    /// Reads one whole literal, such as `-7`, `1_000`, `0xff`, `2.5e-3` or `1/3`.
    #[inline]
    pub fn parse(text: &str, math: MathContext) -> Result<Self> {
        match Self::parse_start(text) {
            Some((number, "")) => Ok(number),
            _ => literal(text, math),
        }
    }

    /// Reads a short integer or price, as nearly all input is, and gives the text after it. That
    /// may be the rest of a longer literal.
    #[inline]
    pub fn parse_start(text: &str) -> Option<(Self, &str)> {
        let bytes = text.as_bytes();
        let negative = bytes.first() == Some(&b'-');
        let (mut at, mut digits) = (usize::from(negative), 0i64);
        let mut read_digits = |at: &mut usize| {
            let start = *at;
            while let Some(&byte @ b'0'..=b'9') = bytes.get(*at) {
                digits = digits.wrapping_mul(10).wrapping_add(i64::from(byte - b'0'));
                *at += 1;
            }
            *at - start
        };
        let (whole, mut places) = (read_digits(&mut at), 0);
        if bytes.get(at) == Some(&b'.') {
            at += 1;
            places = read_digits(&mut at);
        }
        if !(1..TENS.len()).contains(&(whole + places)) {
            return None;
        }
        let number = Self::from_decimal(if negative { -digits } else { digits }, places as u8)?;
        Some((number, &text[at..]))
    }
}

fn literal(text: &str, math: MathContext) -> Result<Number> {
    math.budget.charge_bytes(50 + text.len())?;
    let (sign, text) = signed(text);
    let base = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'o' | b'O', ..] => 8,
        [b'0', b'b' | b'B', ..] => 2,
        _ => 10,
    };
    let mut ratio = if base != 10 {
        integer(&digits(&text[2..], base)?, base, math)?.into()
    } else if let Some((numer, denom)) = text.split_once('/') {
        let (numer, denom) = (digits(numer, 10)?, digits(denom, 10)?);
        Ratio::new(
            &integer(&numer, 10, math)?,
            &integer(&denom, 10, math)?,
            math,
        )?
    } else {
        decimal(text, math)?
    };
    ratio.numer *= sign;
    ratio.checked(math)
}

fn signed(text: &str) -> (Sign, &str) {
    text.strip_prefix(['-', '−'])
        .map_or((Sign::Positive, text), |rest| (Sign::Negative, rest))
}

fn decimal(text: &str, math: MathContext) -> Result<Ratio> {
    let (text, exponent) = match text.split_once(['e', 'E']) {
        Some((text, power)) => (text, exponent(power)?),
        None => (text, 0),
    };
    let (whole, fraction) = match text.split_once('.').unwrap_or((text, "")) {
        (whole, "") => (digits(whole, 10)?, Cow::default()),
        ("", fraction) => (Cow::default(), digits(fraction, 10)?),
        (whole, fraction) => (digits(whole, 10)?, digits(fraction, 10)?),
    };
    let fraction = fraction.trim_end_matches('0');
    let all = integer(&[&whole, fraction].concat(), 10, math)?;
    Ratio::decimal(all, exponent - fraction.len() as i64, math)
}

/// An exponent, cut down to a size that is still far past the limit.
fn exponent(text: &str) -> Result<i64> {
    let (sign, text) = text
        .strip_prefix('+')
        .map_or_else(|| signed(text), |rest| (Sign::Positive, rest));
    let size = digits(text, 10)?.parse().unwrap_or(u32::MAX);
    Ok(i64::from(size) * sign)
}

/// Checks a run of digits, and drops the underscores that stand between them.
fn digits(text: &str, base: u32) -> Result<Cow<'_, str>> {
    let is_group =
        |group: &str| !group.is_empty() && group.bytes().all(|b| char::from(b).is_digit(base));
    if !text.split('_').all(is_group) {
        return Err(NumberError::NotANumber);
    }
    Ok(if text.contains('_') {
        text.replace('_', "").into()
    } else {
        text.into()
    })
}

fn integer(digits: &str, base: u32, math: MathContext) -> Result<IBig> {
    let digits = digits.trim_start_matches('0').to_owned();
    if digits.is_empty() {
        return Ok(IBig::ZERO);
    }
    let bits = (digits.len() - 1) as f64 * f64::from(base).log2();
    check_estimate(bits)?;
    let nanos = cost::conversion(bits as usize / 64, base);
    let parsed = math.budget.run(nanos, move || match base {
        10 => from_decimal(&digits),
        _ => UBig::from_str_radix(&digits, base).unwrap_or_default(),
    });
    Ok(parsed?.into())
}
