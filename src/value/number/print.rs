//! Writing numbers.

use std::f64::consts::{LOG2_10, LOG10_2};

use dashu_base::{BitTest, Signed};
use dashu_int::IBig;

use super::float::SHORT_BITS;
use super::inline::decimal_places;
use super::{MathContext, Number, NumberError, Ratio, Result, Rounding};

/// The most characters of a fraction that is printed exactly.
const MAX_EXACT_WIDTH: usize = 40;

/// The lowest exponent of a rounded number that is printed without one.
const MIN_PLAIN_EXPONENT: i64 = -7;

/// A double with up to this many whole digits is printed without an exponent.
const MAX_PLAIN_DOUBLE_DIGITS: usize = 17;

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
        self.write_long(out, math.settings.base, math)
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
        self.write_long(out, 10, math)
    }

    /// Appends a number that has no short exact form.
    fn write_long(&self, out: &mut String, base: u32, math: MathContext) -> Result<()> {
        if let Self::Double(x) = *self {
            write_double(x, out);
            return Ok(());
        }
        match self.hidden_integer(math)? {
            Some(integer) => integer.write_in_base(out, base, math),
            None => self.write_rounded(out, math),
        }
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
        let exact = self.worked_out(math)?;
        let ratio = exact.ratio()?;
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
        math.budget.charge_bytes(count as usize)?;
        write_pointed(
            scaled.is_negative(),
            &math.digits(&scaled, 10)?,
            count as usize,
            out,
        );
        Ok(())
    }

    /// Appends any number rounded to the precision, or to as many digits as hold.
    pub fn write_rounded(&self, out: &mut String, math: MathContext) -> Result<()> {
        match self.significant_digits(math)? {
            Some((digits, exponent)) => {
                let negative = self.signum(math)?.is_lt();
                write_scientific(negative, &digits, exponent, digits.len(), out);
            }
            None => out.push('0'),
        }
        Ok(())
    }

    /// The leading digits of a number that is not 0, rounded, and the first one's exponent. There
    /// are as many as the precision, unless some are lost.
    pub fn significant_digits(&self, math: MathContext) -> Result<Option<(String, i64)>> {
        if self.signum(math)?.is_eq() {
            return Ok(None);
        }
        let mut count = i64::from(math.settings.precision);
        if let Some(real) = self.as_real() {
            real.hold((count as f64 * LOG2_10) as usize + 8, math)?;
            count = count.min((real.ball().accuracy() * LOG10_2 + 1.0) as i64);
        }
        for count in (1..=count).rev() {
            match self.leading_digits(count, math) {
                Err(NumberError::LostDigits) => {}
                digits => return digits.map(Some),
            }
        }
        Err(NumberError::LostDigits)
    }

    /// Just `count` such digits. For an exact number, the time hardly depends on its size.
    fn leading_digits(&self, count: i64, math: MathContext) -> Result<(String, i64)> {
        let ball = self.ball(((count as f64 * LOG2_10) as usize + 48).max(SHORT_BITS));
        let least = ball.mid.to_wide().abs() - ball.radius;
        // Start at or just below the true exponent, and step up if a digit too many comes out.
        let mut exponent = (least.log2() * LOG10_2 - 1e-7).floor() as i64;
        loop {
            let places = count - 1 - exponent;
            let integer = match math.round_ends(&ball, places, Rounding::Nearest)? {
                [low, high] if low == high => low,
                _ => self.round_at(places, Rounding::Nearest, math)?,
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

/// Appends digits whose first has this exponent, which is left out for up to `plain` whole digits.
fn write_scientific(negative: bool, digits: &str, exponent: i64, plain: usize, out: &mut String) {
    let digits = digits.trim_end_matches('0');
    if (MIN_PLAIN_EXPONENT..plain as i64).contains(&exponent) {
        let places = digits.len() as i64 - 1 - exponent;
        write_pointed(negative, digits, places.max(0) as usize, out);
        out.extend((places..0).map(|_| '0'));
    } else {
        write_pointed(negative, digits, digits.len() - 1, out);
        out.push('e');
        out.push_str(itoa::Buffer::new().format(exponent));
    }
}

/// Appends the shortest decimal that reads back as `x`.
fn write_double(x: f64, out: &mut String) {
    match format!("{:e}", x.abs()).replace('.', "").split_once('e') {
        Some((digits, exponent)) if x != 0.0 => {
            let exponent = exponent.parse().unwrap_or(0);
            write_scientific(x < 0.0, digits, exponent, MAX_PLAIN_DOUBLE_DIGITS, out);
        }
        _ => out.push('0'),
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
