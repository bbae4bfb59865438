//! Writing numbers.

use std::f64::consts::{LOG2_10, LOG10_2};

use dashu_base::{BitTest, Signed};
use dashu_int::IBig;

use super::approx::{GUARD_DIGITS, Precision};
use super::inline::decimal_places;
use super::{MathContext, Number, Ratio, Result, Rounding};

/// The most characters of a fraction that is printed exactly.
const MAX_EXACT_WIDTH: usize = 40;

/// The lowest exponent of a rounded number that is printed without one.
const MIN_PLAIN_EXPONENT: i64 = -7;

impl Number {
    /// Appends the number as it is printed.
    #[inline]
    pub fn write(&self, out: &mut String, math: MathContext) -> Result<()> {
        if self.is_integer() {
            return self.write_in_base(out, math.settings.base, math);
        }
        if self.write_short_decimal(out, math)? || self.write_short_fraction(out, math)? {
            return Ok(());
        }
        self.write_rounded(out, math)
    }

    /// Appends the number as JSON, which has no fractions and only one base.
    #[inline]
    pub fn write_json(&self, out: &mut String, math: MathContext) -> Result<()> {
        if self.is_integer() {
            return self.write_in_base(out, 10, math);
        }
        if self.write_short_decimal(out, math)? {
            return Ok(());
        }
        self.write_rounded(out, math)
    }

    /// Appends an integer in base 2, 8, 10 or 16, with the prefix that its literal has.
    #[inline]
    pub fn write_in_base(&self, out: &mut String, base: u32, math: MathContext) -> Result<()> {
        match *self {
            Self::Small(n) if base == 10 => out.push_str(itoa::Buffer::new().format(n)),
            _ => write_integer(&*self.integer()?, base, out, math)?,
        }
        Ok(())
    }

    /// Appends an exact number in full: an integer, or else `p/q`.
    pub fn write_exact(&self, out: &mut String, math: MathContext) -> Result<()> {
        let ratio = self.ratio()?;
        write_integer(&ratio.numer, 10, out, math)?;
        if !ratio.is_integer() {
            out.push('/');
            write_integer(&ratio.denom, 10, out, math)?;
        }
        Ok(())
    }

    /// Appends the number rounded to exactly this many decimal places.
    pub fn write_fixed(&self, out: &mut String, places: &Self, math: MathContext) -> Result<()> {
        let count = places.places()?;
        if count <= 0 {
            return self.round_to(places, math)?.write_in_base(out, 10, math);
        }
        let scaled = self.round_at(count, Rounding::Nearest, math)?;
        math.charge(count as u64)?;
        write_pointed(
            scaled.is_negative(),
            &math.digits(&scaled, 10)?,
            count as usize,
            out,
        );
        Ok(())
    }

    /// Appends any number rounded to the precision, in a time that hardly depends on its size.
    pub fn write_rounded(&self, out: &mut String, math: MathContext) -> Result<()> {
        self.write_significant(math.precision_of(&[self]).0, out, math)
    }

    /// Appends all the digits that an approximate number holds, and enough more to restore them.
    pub(super) fn write_held(&self, out: &mut String, math: MathContext) -> Result<()> {
        let precision = self.precision().unwrap_or(math.settings.precision);
        self.write_significant(precision + GUARD_DIGITS + 5, out, math)
    }

    fn write_significant(&self, count: u32, out: &mut String, math: MathContext) -> Result<()> {
        if self.signum().is_eq() {
            out.push('0');
            return Ok(());
        }
        let (digits, exponent) = self.significant_digits(Precision(count), math)?;
        let (digits, negative) = (digits.trim_end_matches('0'), self.signum().is_lt());
        if (MIN_PLAIN_EXPONENT..count.into()).contains(&exponent) {
            let places = digits.len() as i64 - 1 - exponent;
            write_pointed(negative, digits, places.max(0) as usize, out);
            out.extend((places..0).map(|_| '0'));
        } else {
            write_pointed(negative, digits, digits.len() - 1, out);
            out.push('e');
            out.push_str(itoa::Buffer::new().format(exponent));
        }
        Ok(())
    }

    /// The leading digits of a number that is not 0, rounded, and the first one's exponent.
    fn significant_digits(&self, precision: Precision, math: MathContext) -> Result<(String, i64)> {
        math.charge(40 * precision.step_nanos())?;
        let (count, bits) = (i64::from(precision.0), precision.working_bits());
        let value = self.float(bits);
        let tolerance = count as f64 * LOG2_10 + precision.function_error();
        // Start at or just below the true exponent, and step up if a digit too many comes out.
        let mut exponent = (value.log2() * LOG10_2 - 1e-7).floor() as i64;
        loop {
            let places = count - 1 - exponent;
            let rounded = value
                .shifted_decimally(places, bits)
                .round(Rounding::Nearest, tolerance);
            let integer = match self.ratio() {
                Ok(ratio) if rounded.on_boundary => {
                    ratio.round_at(places, Rounding::Nearest, math)?
                }
                _ => rounded.integer,
            };
            let digits = math.digits(&integer, 10)?;
            if digits.len() as i64 <= count {
                return Ok((digits, exponent));
            }
            exponent += 1;
        }
    }

    /// Appends a plain decimal, if the number has one that is short enough.
    pub(super) fn write_short_decimal(&self, out: &mut String, math: MathContext) -> Result<bool> {
        if let Self::Decimal(digits, places) = *self {
            write_pointed(
                digits < 0,
                itoa::Buffer::new().format(digits.unsigned_abs()),
                places.into(),
                out,
            );
            return Ok(true);
        }
        let places = self.ratio().ok().filter(|ratio| ratio.may_be_short());
        match places.and_then(|ratio| decimal_places(u128::try_from(&ratio.denom).ok()?)) {
            Some(places) => write_if_short(out, |out| {
                self.write_fixed(out, &i64::from(places).into(), math)
            }),
            None => Ok(false),
        }
    }

    /// Appends `p/q`, if the number has one that is short enough.
    pub(super) fn write_short_fraction(&self, out: &mut String, math: MathContext) -> Result<bool> {
        Ok(self.ratio().is_ok_and(|ratio| ratio.may_be_short())
            && write_if_short(out, |out| self.write_exact(out, math))?)
    }
}

impl Ratio {
    fn may_be_short(&self) -> bool {
        self.numer.bit_len().max(self.denom.bit_len()) <= 4 * MAX_EXACT_WIDTH
    }
}

fn write_if_short(out: &mut String, write: impl FnOnce(&mut String) -> Result<()>) -> Result<bool> {
    let start = out.len();
    write(out)?;
    let short = out.len() - start <= MAX_EXACT_WIDTH;
    if !short {
        out.truncate(start);
    }
    Ok(short)
}

/// Appends what comes before an integer's digits.
pub(super) fn write_prefix(n: &IBig, base: u32, out: &mut String) {
    out.push_str(if n.is_negative() { "-" } else { "" });
    out.push_str(match base {
        2 => "0b",
        8 => "0o",
        16 => "0x",
        _ => "",
    });
}

fn write_integer(n: &IBig, base: u32, out: &mut String, math: MathContext) -> Result<()> {
    let digits = math.digits(n, base)?;
    write_prefix(n, base, out);
    out.push_str(&digits);
    Ok(())
}

/// Appends digits with the last `places` of them after a point, padded with zeros on the left.
fn write_pointed(negative: bool, digits: &str, places: usize, out: &mut String) {
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
    out.push_str(if negative { "-" } else { "" });
    out.push_str(if whole.is_empty() { "0" } else { whole });
    if places > 0 {
        out.push('.');
        out.extend((fraction.len()..places).map(|_| '0'));
        out.push_str(fraction);
    }
}
