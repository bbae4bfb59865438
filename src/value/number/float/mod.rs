//! Binary floating point of any precision, with no limits, settings or budget.
//!
//! Each operation is given the bits that its result should have, and is right to a few units in
//! the last of them.

mod constants;
mod elementary;
mod series;
mod short;
mod special;
mod wide;

use std::cmp::Ordering;

use dashu_base::{BitTest, Sign, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig, Word};
pub(super) use short::{SHORT_BITS, Short};
pub(super) use wide::{Wide, power_of_two};

use super::math::log2_of_words;

/// `mantissa` times two to the `exponent`, with a sign.
#[derive(Clone, Debug)]
pub struct Float {
    sign: Sign,
    mantissa: UBig,
    exponent: i64,
}

impl From<i64> for Float {
    #[inline]
    fn from(n: i64) -> Self {
        Self::new(Sign::from(n < 0), n.unsigned_abs().into(), 0)
    }
}

impl Float {
    pub const ZERO: Self = Self::new(Sign::Positive, UBig::ZERO, 0);
    pub const ONE: Self = Self::new(Sign::Positive, UBig::ONE, 0);
    pub const TWO: Self = Self::new(Sign::Positive, UBig::ONE, 1);

    const fn new(sign: Sign, mantissa: UBig, exponent: i64) -> Self {
        Self {
            sign,
            mantissa,
            exponent,
        }
    }

    /// Reads only the leading bits, however long the integer is.
    pub fn from_integer(n: &IBig, bits: usize) -> Self {
        let dropped = n.bit_len().saturating_sub(bits + 8);
        Self::new(n.sign(), (n >> dropped).unsigned_abs(), dropped as i64).rounded(bits)
    }

    /// The quotient of two integers, of which the second is positive.
    pub fn from_terms(numer: &IBig, denom: &IBig, bits: usize) -> Self {
        if denom.is_one() {
            return Self::from_integer(numer, bits);
        }
        Self::from_integer(numer, bits + 4).div(&Self::from_integer(denom, bits + 4), bits)
    }

    /// The exact value of a finite `f64`.
    pub fn from_f64(x: f64) -> Self {
        let (field, fraction) = (x.abs().to_bits() >> 52, x.to_bits() & ((1 << 52) - 1));
        let mantissa = fraction | u64::from(field > 0) << 52;
        Self::new(Sign::from(x < 0.0), mantissa.into(), 0).scaled(field.max(1) as i64 - 1075)
    }

    /// The exact value of a finite number.
    pub fn from_wide(x: Wide) -> Self {
        if x.is_zero() {
            return Self::ZERO;
        }
        let (mantissa, exponent) = x.parts();
        Self::from_f64(mantissa).scaled(exponent)
    }

    /// The nearest `f64`, or at a tie the one further from zero.
    pub fn to_f64(&self) -> f64 {
        let unit = (self.top() - 53).max(-1074);
        if unit > 971 {
            return f64::INFINITY * self.sign;
        }
        let units = self.clone().scaled(-unit).nearest().to_f64().value();
        // Two steps, because one power of two may be out of range where the result is not.
        units * power_of_two(unit / 2) * power_of_two(unit - unit / 2)
    }

    /// The value to about 50 bits.
    #[inline]
    pub fn to_wide(&self) -> Wide {
        const WORD: i64 = Word::BITS as i64;
        let (leading, skipped) = match self.mantissa.as_words() {
            [] => return Wide::ZERO,
            [only] => (*only as f64, 0),
            [rest @ .., next, top] => (*top as f64 * power_of_two(WORD) + *next as f64, rest.len()),
        };
        Wide::new(leading * self.sign, self.exponent + WORD * skipped as i64)
    }

    /// The value of the last of `bits` leading bits, or 0 for 0.
    #[inline]
    pub fn last_place(&self, bits: usize) -> Wide {
        match self.is_zero() {
            true => Wide::ZERO,
            false => Wide::new(1.0, self.top() - bits as i64),
        }
    }

    pub fn is_whole(&self) -> bool {
        let zeros = self.mantissa.trailing_zeros();
        zeros.is_none_or(|zeros| self.exponent + zeros as i64 >= 0)
    }

    /// The exact value, as a numerator and a denominator in lowest terms.
    pub fn to_terms(&self) -> (IBig, IBig) {
        let lowest_bit = self
            .mantissa
            .trailing_zeros()
            .map_or(0, |zeros| self.exponent + zeros as i64);
        let places = (-lowest_bit).max(0);
        (
            self.sign * self.clone().scaled(places).whole_part(),
            IBig::ONE << places as usize,
        )
    }

    /// The integer part of the magnitude.
    pub fn whole_part(&self) -> UBig {
        match usize::try_from(self.exponent) {
            Ok(left) => &self.mantissa << left,
            Err(_) => &self.mantissa >> self.exponent.unsigned_abs() as usize,
        }
    }

    /// The nearest integer.
    pub fn nearest(&self) -> IBig {
        self.sign * ((self.clone().scaled(1).whole_part() + 1u8) >> 1)
    }

    pub fn is_zero(&self) -> bool {
        self.mantissa.is_zero()
    }

    /// How the value compares with 0.
    pub fn signum(&self) -> Ordering {
        self.sign * self.mantissa.cmp(&UBig::ZERO)
    }

    pub fn is_negative(&self) -> bool {
        self.signum().is_lt()
    }

    /// The least power of two above the magnitude; for 0, one far below that of any other number.
    #[inline]
    pub fn top(&self) -> i64 {
        match self.mantissa.bit_len() {
            0 => i64::MIN / 4,
            length => self.exponent + length as i64,
        }
    }

    /// The base-2 logarithm of the magnitude.
    pub fn log2(&self) -> f64 {
        log2_of_words(self.mantissa.as_words()) + self.exponent as f64
    }

    /// The length of the mantissa.
    #[inline]
    pub fn bits(&self) -> usize {
        self.mantissa.bit_len()
    }

    /// Times two to the `power`.
    pub fn scaled(mut self, power: i64) -> Self {
        self.exponent = if self.is_zero() {
            0
        } else {
            self.exponent + power
        };
        self
    }

    pub fn negated_if(mut self, negate: bool) -> Self {
        self.sign *= Sign::from(negate);
        self
    }

    pub fn abs(mut self) -> Self {
        self.sign = Sign::Positive;
        self
    }

    #[inline]
    pub fn rounded(&self, bits: usize) -> Self {
        match self.mantissa.bit_len().saturating_sub(bits) {
            0 => self.clone(),
            _ if let Some(short) = Short::from_float(self) => short.rounded(bits),
            dropped => {
                let mut mantissa = &self.mantissa >> dropped;
                mantissa += u8::from(self.mantissa.bit(dropped - 1));
                Self::new(self.sign, mantissa, self.exponent + dropped as i64)
            }
        }
    }

    pub fn add(&self, other: &Self, bits: usize) -> Self {
        self.add_signed(other, other.sign, bits)
    }

    pub fn sub(&self, other: &Self, bits: usize) -> Self {
        self.add_signed(other, -other.sign, bits)
    }

    fn add_signed(&self, other: &Self, sign: Sign, bits: usize) -> Self {
        if let (Some(a), Some(b)) = (Short::new(self, bits), Short::new(other, bits)) {
            return a.add(Short { sign, ..b }).rounded(bits);
        }
        let (gap, negligible) = (self.top() - other.top(), bits as i64 + 2);
        if gap > negligible || other.is_zero() {
            return self.rounded(bits);
        }
        if gap < -negligible {
            return Self {
                sign,
                ..other.rounded(bits)
            };
        }
        let exponent = self.exponent.min(other.exponent);
        let aligned = |x: &Self| &x.mantissa << (x.exponent - exponent) as usize;
        let (sign, mantissa) = (self.sign * aligned(self) + sign * aligned(other)).into_parts();
        Self::new(sign, mantissa, exponent).rounded(bits)
    }

    pub fn mul(&self, other: &Self, bits: usize) -> Self {
        if let (Some(a), Some(b)) = (Short::new(self, bits), Short::new(other, bits)) {
            return a.mul(b).rounded(bits);
        }
        let mantissa = &self.mantissa * &other.mantissa;
        Self::new(self.sign * other.sign, mantissa, 0)
            .scaled(self.exponent + other.exponent)
            .rounded(bits)
    }

    /// Divides by a number that is not 0.
    pub fn div(&self, other: &Self, bits: usize) -> Self {
        if let (Some(a), Some(b)) = (Short::new(self, bits), Short::new(other, bits)) {
            return a.div(b).rounded(bits);
        }
        let shift = (bits + 3 + other.mantissa.bit_len()).saturating_sub(self.mantissa.bit_len());
        let mantissa = (&self.mantissa << shift) / &other.mantissa;
        let exponent = self.exponent - other.exponent - shift as i64;
        Self::new(self.sign * other.sign, mantissa, 0)
            .scaled(exponent)
            .rounded(bits)
    }

    /// The square root of the magnitude.
    pub fn sqrt(&self, bits: usize) -> Self {
        if let Some(short) = Short::new(self, bits) {
            return short.sqrt().rounded(bits);
        }
        let shift = (2 * bits + 6).saturating_sub(self.mantissa.bit_len()) as i64;
        let shift = shift + ((self.exponent - shift) & 1);
        let root = (&self.mantissa << shift as usize).sqrt();
        Self::new(Sign::Positive, root, 0)
            .scaled((self.exponent - shift) / 2)
            .rounded(bits)
    }

    /// An integer power, whose exponent the caller has seen to fit. A negative one divides.
    pub fn powi(&self, power: i64, bits: usize) -> Self {
        let count = power.unsigned_abs();
        let Some(top_bit) = count.checked_ilog2() else {
            return Self::ONE;
        };
        let bits = bits + top_bit as usize + 2;
        let mut result = self.rounded(bits);
        for bit in (0..top_bit).rev() {
            result = result.mul(&result, bits);
            if count >> bit & 1 == 1 {
                result = result.mul(self, bits);
            }
        }
        if power < 0 {
            Self::ONE.div(&result, bits)
        } else {
            result
        }
    }

    /// Times ten to the `power`.
    pub fn shifted_decimally(&self, power: i64, bits: usize) -> Self {
        let fives = match u32::try_from(power) {
            Ok(power @ 0..=55) => Self::new(Sign::Positive, 5u128.pow(power).into(), 0),
            _ => Self::from(5).powi(power, bits),
        };
        self.mul(&fives, bits).scaled(power)
    }
}
