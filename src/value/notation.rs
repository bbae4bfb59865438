//! Numbers as `set format` and `set group` display them.

use super::number::{MathContext, Notation, NumberError, Settings};
use super::{Complex, Number, Quantity, Value};
use crate::diagnostic::Result;

/// A way to add a number to a text.
pub type WriteNumber<'a> = &'a dyn Fn(&mut String, &Number) -> Result<()>;

impl Value {
    /// Adds a plain or complex number or a quantity, with `write` for each plain number in it.
    /// For any other value it adds nothing, and gives `false`.
    pub fn write_numbers(&self, out: &mut String, write: WriteNumber) -> Result<bool> {
        match self {
            Self::Number(number) => write(out, number)?,
            _ if let Some(complex) = self.downcast::<Complex>() => {
                complex.write_with(out, write)?
            }
            _ if let Some(amount) = self.downcast::<Quantity>() => amount.write_with(out, write)?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// Adds a number as the settings display it.
#[inline]
pub(super) fn write_displayed(out: &mut String, number: &Number, math: MathContext) -> Result<()> {
    if math.settings.base == 10 || !number.is_integer() {
        return write_noted(out, number, math, &|out, x| Ok(x.write(out, math)?));
    }
    Ok(number.write(out, math)?)
}

/// Adds a number in base 10, in the notation and the grouping that are set. `auto` writes it if
/// no notation is.
#[inline]
pub(super) fn write_noted(
    out: &mut String,
    number: &Number,
    math: MathContext,
    auto: WriteNumber,
) -> Result<()> {
    let start = out.len();
    match math.settings.notation {
        Notation::Auto => auto(out, number)?,
        Notation::Fixed(places) => number.write_fixed(out, &i64::from(places).into(), math)?,
        Notation::Scientific(places) => {
            write_with_exponent(out, number, Some(places.into()), 1, math)?
        }
        Notation::Engineering(places) => {
            write_with_exponent(out, number, Some(places.into()), 3, math)?
        }
    }
    if math.settings.group {
        group_digits(out, start);
    }
    Ok(())
}

/// Adds a number with an exponent that is a multiple of `step`. It has this many places, or else
/// as many as it needs up to the precision.
pub fn write_with_exponent(
    out: &mut String,
    number: &Number,
    places: Option<usize>,
    step: i64,
    math: MathContext,
) -> Result<()> {
    let whole_digits = |exponent: i64| exponent.rem_euclid(step) as usize + 1;
    let rounded = |whole: usize| -> Result<_> {
        let precision = places.map_or(math.settings.precision, |it| (whole + it) as u32);
        let settings = &Settings {
            precision,
            ..*math.settings
        };
        let digits = number.significant_digits(MathContext { settings, ..math })?;
        Ok(digits.unwrap_or_else(|| ("0".repeat(precision as usize), 0)))
    };
    let first = rounded(step as usize)?.1;
    let (mut digits, exponent) = rounded(whole_digits(first))?;
    let whole = whole_digits(exponent);
    let length = match places {
        None => digits.trim_end_matches('0').len(),
        Some(places) if digits.len() < whole_digits(first) + places => {
            return Err(NumberError::LostDigits.into());
        }
        // Where it was rounded up to a power of ten, that may be more or fewer than there are.
        Some(places) => whole + places,
    };
    digits = format!("{digits:0<0$.0$}", length.max(whole));
    let sign = if number.signum(math)?.is_lt() {
        "-"
    } else {
        ""
    };
    let point = if digits.len() > whole { "." } else { "" };
    let exponent = (exponent + 1 - whole as i64).to_string();
    out.extend([
        sign,
        &digits[..whole],
        point,
        &digits[whole..],
        "e",
        &exponent,
    ]);
    Ok(())
}

/// Puts commas into the whole part of the number that `out` holds from `start` on, or into both
/// parts of a fraction.
pub fn group_digits(out: &mut String, start: usize) {
    for part in out.split_off(start).split_inclusive('/') {
        let unsigned = part.trim_start_matches('-');
        let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &unsigned[..unsigned.len() - rest.len()];
        out.push_str(&part[..part.len() - unsigned.len()]);
        for (index, digit) in digits.char_indices() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) {
                out.push(',');
            }
            out.push(digit);
        }
        out.push_str(rest);
    }
}
