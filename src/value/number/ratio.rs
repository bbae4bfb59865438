//! Exact fractions of any size, with every costly step metered.

use std::cmp::Ordering;

use dashu_base::{Abs, Signed};
use dashu_int::IBig;

use super::math::{check_estimate, log2, words};
use super::{Float, MathContext, Number, NumberError, Result, Rounding, cost};

/// A fraction in lowest terms, whose denominator is positive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ratio {
    pub numer: IBig,
    pub denom: IBig,
}

impl From<IBig> for Ratio {
    fn from(numer: IBig) -> Self {
        let denom = IBig::ONE;
        Self { numer, denom }
    }
}

impl From<&Float> for Ratio {
    fn from(value: &Float) -> Self {
        let (numer, denom) = value.to_terms();
        Self { numer, denom }
    }
}

/// Two integers, the second positive, divided by their greatest common divisor; and that divisor.
fn cofactors(a: &IBig, b: &IBig, math: MathContext) -> Result<(IBig, IBig, IBig)> {
    if a.is_one() || b.is_one() {
        return Ok((a.clone(), b.clone(), IBig::ONE));
    }
    // The first step of Euclid's algorithm also does nearly all of the division of a long `a`.
    let (quotient, rest) = math.div_rem(a, b)?;
    if rest.is_zero() {
        return Ok((quotient, IBig::ONE, b.clone()));
    }
    let common = math.gcd(b, &rest)?;
    if common.is_one() {
        return Ok((a.clone(), b.clone(), common));
    }
    let b_part = divide(b, &common, math)?;
    let a_part = math.mul(&quotient, &b_part)? + divide(&rest, &common, math)?;
    Ok((a_part, b_part, common))
}

fn divide(multiple: &IBig, factor: &IBig, math: MathContext) -> Result<IBig> {
    if factor.is_one() {
        return Ok(multiple.clone());
    }
    Ok(math.div_rem(multiple, factor)?.0)
}

/// Multiplies integers, unless the product would be past the limit.
fn limited_product(a: &IBig, b: &IBig, math: MathContext) -> Result<IBig> {
    if words(a) + words(b) > 1000 {
        check_estimate(log2(a) + log2(b))?;
    }
    math.mul(a, b)
}

impl Ratio {
    /// Reduces a fraction whose denominator is not negative.
    pub fn new(numer: &IBig, denom: &IBig, math: MathContext) -> Result<Self> {
        if denom.is_zero() {
            return Err(NumberError::DivisionByZero);
        }
        let (numer, denom, _) = cofactors(numer, denom, math)?;
        Ok(Self { numer, denom })
    }

    /// `digits` times ten to the `exponent`.
    pub fn decimal(digits: IBig, exponent: i64, math: MathContext) -> Result<Self> {
        let Some(twos) = digits.trailing_zeros() else {
            return Ok(digits.into());
        };
        let places = usize::try_from(exponent.unsigned_abs()).unwrap_or(usize::MAX);
        let scale_bits = places as f64 * std::f64::consts::LOG2_10;
        if exponent >= 0 {
            check_estimate(log2(&digits) + scale_bits)?;
            return Ok(math.mul(&digits, &math.power_of_ten(places)?)?.into());
        }
        check_estimate(scale_bits - log2(&digits))?;
        // Only twos and fives can cancel, and finding them is far quicker than a long gcd.
        let twos = twos.min(places);
        let (numer, fives) = math.remove_factor(digits >> twos, 5, places)?;
        let denom = math.pow(&IBig::from(5), places - fives)? << (places - twos);
        Ok(Self { numer, denom })
    }

    pub fn is_integer(&self) -> bool {
        self.denom.is_one()
    }

    pub fn words(&self) -> usize {
        words(&self.numer) + words(&self.denom)
    }

    /// The base-2 logarithm of the magnitude.
    pub fn log2(&self) -> f64 {
        log2(&self.numer) - log2(&self.denom)
    }

    /// The number, unless it is past the limit on digits.
    pub fn checked(self, math: MathContext) -> Result<Number> {
        math.check_size(&self.numer)?;
        math.check_size(&self.denom)?;
        Ok(self.into())
    }

    pub fn neg(&self) -> Self {
        let (numer, denom) = (-&self.numer, self.denom.clone());
        Self { numer, denom }
    }

    pub fn inv(&self) -> Result<Self> {
        if self.numer.is_zero() {
            return Err(NumberError::DivisionByZero);
        }
        let numer = self.denom.clone() * self.numer.sign();
        let denom = (&self.numer).abs();
        Ok(Self { numer, denom })
    }

    pub fn add(&self, other: &Self, subtract: bool, math: MathContext) -> Result<Self> {
        let combine = |a: &IBig, b: &IBig| if subtract { a - b } else { a + b };
        math.charge(cost::pass(self.words() + other.words()))?;
        if self.is_integer() && other.is_integer() {
            return Ok(combine(&self.numer, &other.numer).into());
        }
        // Whatever cancels in the sum divides the denominators' common factor (Knuth 4.5.1).
        let (own_part, other_part, common) = cofactors(&self.denom, &other.denom, math)?;
        let sum = combine(
            &math.mul(&self.numer, &other_part)?,
            &math.mul(&other.numer, &own_part)?,
        );
        let cancelled = math.gcd(&sum, &common)?;
        let numer = divide(&sum, &cancelled, math)?;
        let denom = limited_product(&own_part, &divide(&other.denom, &cancelled, math)?, math)?;
        Ok(Self { numer, denom })
    }

    pub fn mul(&self, other: &Self, math: MathContext) -> Result<Self> {
        if self.is_integer() && other.is_integer() {
            return Ok(limited_product(&self.numer, &other.numer, math)?.into());
        }
        if std::ptr::eq(self, other) {
            return self.pow(&IBig::from(2), math);
        }
        let (own_numer, other_denom, _) = cofactors(&self.numer, &other.denom, math)?;
        let (other_numer, own_denom, _) = cofactors(&other.numer, &self.denom, math)?;
        Ok(Self {
            numer: limited_product(&own_numer, &other_numer, math)?,
            denom: limited_product(&own_denom, &other_denom, math)?,
        })
    }

    /// The quotient, rounded down or towards zero, and the remainder times both denominators.
    pub fn div_rem(
        &self,
        other: &Self,
        rounding: Rounding,
        math: MathContext,
    ) -> Result<(IBig, IBig)> {
        if other.numer.is_zero() {
            return Err(NumberError::DivisionByZero);
        }
        let dividend = math.mul(&self.numer, &other.denom)?;
        let divisor = math.mul(&other.numer, &self.denom)?;
        let (mut quotient, mut rest) = math.div_rem(&dividend, &divisor)?;
        if rounding == Rounding::Floor && !rest.is_zero() && rest.sign() != divisor.sign() {
            quotient -= 1;
            rest += divisor;
        }
        Ok((quotient, rest))
    }

    pub fn pow(&self, exponent: &IBig, math: MathContext) -> Result<Self> {
        if exponent.is_negative() {
            return self.inv()?.pow(&-exponent, math);
        }
        let bits = log2(&self.numer).max(log2(&self.denom));
        // The powers of -1, 0 and 1 repeat from the first on.
        let parity = 2 - exponent.trailing_zeros().map_or(2, |n| usize::from(n == 0));
        let exponent = match usize::try_from(exponent) {
            _ if bits == 0.0 => parity,
            exponent => exponent.map_err(|_| NumberError::TooManyDigits)?,
        };
        check_estimate(bits * exponent as f64)?;
        Ok(Self {
            numer: math.pow(&self.numer, exponent)?,
            denom: math.pow(&self.denom, exponent)?,
        })
    }

    pub fn compare(&self, other: &Self, math: MathContext) -> Result<Ordering> {
        math.charge(cost::pass(self.words().min(other.words())))?;
        if self.denom == other.denom || self.numer.signum() != other.numer.signum() {
            return Ok(self.numer.cmp(&other.numer));
        }
        let gap = self.log2() - other.log2();
        if gap.abs() > 1e-6 {
            return Ok(self.numer.sign() * gap.total_cmp(&0.0));
        }
        let left = math.mul(&self.numer, &other.denom)?;
        Ok(left.cmp(&math.mul(&other.numer, &self.denom)?))
    }
}
