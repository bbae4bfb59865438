//! The four operations, division with a remainder, and order.

use std::cmp::Ordering;

use super::inline::floored;
use super::{Float, MathContext, Number, NumberError, Ratio, Result, Rounding, Settings};
use crate::budget::Budget;

impl Number {
    /// The sum.
    #[inline]
    pub fn add(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.decimal_add(other)
            .map_or_else(|| self.general_add(other, false, math), Ok)
    }

    /// The difference.
    #[inline]
    pub fn sub(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.decimal_sub(other)
            .map_or_else(|| self.general_add(other, true, math), Ok)
    }

    /// The product.
    #[inline]
    pub fn mul(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.decimal_mul(other)
            .map_or_else(|| self.general_mul(other, math), Ok)
    }

    /// The quotient.
    #[inline]
    pub fn div(&self, other: &Self, math: MathContext) -> Result<Self> {
        match (self, other) {
            (&Self::Small(a), &Self::Small(b)) if a.checked_rem(b) == Some(0) => {
                Ok(Self::Small(a / b))
            }
            _ => self.general_div(other, math),
        }
    }

    /// The quotient, rounded down.
    #[inline]
    pub fn floor_div(&self, other: &Self, math: MathContext) -> Result<Self> {
        match self.aligned(other).and_then(|(a, b, _)| floored(a, b)) {
            Some((quotient, _)) => Ok(Self::Small(quotient)),
            None => self.quotient(other, Rounding::Floor, math),
        }
    }

    /// The remainder that has the sign of the divisor.
    #[inline]
    pub fn modulo(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.aligned(other)
            .and_then(|(a, b, places)| Self::from_decimal(floored(a, b)?.1, places))
            .map_or_else(|| self.remainder(other, Rounding::Floor, math), Ok)
    }

    /// The remainder that has the sign of the dividend.
    #[inline]
    pub fn rem(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.aligned(other)
            .and_then(|(a, b, places)| Self::from_decimal(a.checked_rem(b)?, places))
            .map_or_else(|| self.remainder(other, Rounding::Trunc, math), Ok)
    }

    /// The language's order, in which numbers are equal when their difference is 0.
    #[inline]
    pub fn compare(&self, other: &Self, math: MathContext) -> Result<Ordering> {
        self.inline_cmp(other)
            .map_or_else(|| self.general_compare(other, math), Ok)
    }

    /// A total order on the values held, with no allowance for rounding error.
    #[inline]
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        self.inline_cmp(other)
            .unwrap_or_else(|| self.general_total_cmp(other))
    }

    /// The negative.
    #[inline]
    pub fn neg(&self, math: MathContext) -> Result<Self> {
        match *self {
            Self::Small(n) if n != i64::MIN => Ok(Self::Small(-n)),
            Self::Decimal(n, places) if n != i64::MIN => Ok(Self::Decimal(-n, places)),
            _ => self.general_neg(math),
        }
    }

    /// The magnitude.
    #[inline]
    pub fn abs(&self, math: MathContext) -> Result<Self> {
        if self.signum().is_lt() {
            self.neg(math)
        } else {
            Ok(self.clone())
        }
    }

    /// The reciprocal.
    pub fn inv(&self, math: MathContext) -> Result<Self> {
        Self::Small(1).div(self, math)
    }

    /// The numerator of an exact number in lowest terms, with its sign.
    pub fn numer(&self, math: MathContext) -> Result<Self> {
        math.charge(self.heap_bytes() as u64 / 8)?;
        Ok(self.ratio()?.numer.clone().into())
    }

    /// The denominator of an exact number in lowest terms.
    pub fn denom(&self, math: MathContext) -> Result<Self> {
        math.charge(self.heap_bytes() as u64 / 8)?;
        Ok(self.ratio()?.denom.clone().into())
    }

    fn general_neg(&self, math: MathContext) -> Result<Self> {
        math.charge(self.heap_bytes() as u64 / 8)?;
        match self.as_approx() {
            Some(approx) => approx
                .precision
                .number(&approx.value.clone().negated_if(true), approx.irrational),
            None => Ok(self.ratio()?.neg().into()),
        }
    }

    fn either_approximate(&self, other: &Self) -> bool {
        self.is_approximate() || other.is_approximate()
    }

    fn general_add(&self, other: &Self, subtract: bool, math: MathContext) -> Result<Self> {
        if self.either_approximate(other) {
            let sum = self.float_add(other, subtract, math)?;
            return math.precision_of(&[self, other]).number(&sum, false);
        }
        if let Some(sum) = self.fraction_add(other, if subtract { -1 } else { 1 }) {
            return Ok(sum);
        }
        self.ratio()?
            .add(&*other.ratio()?, subtract, math)?
            .checked(math)
    }

    fn general_mul(&self, other: &Self, math: MathContext) -> Result<Self> {
        if self.either_approximate(other) {
            return self.float_product(other, Float::mul, math);
        }
        if let Some(product) = self.fraction_mul(other) {
            return Ok(product);
        }
        self.ratio()?.mul(&*other.ratio()?, math)?.checked(math)
    }

    fn general_div(&self, other: &Self, math: MathContext) -> Result<Self> {
        if other.signum().is_eq() {
            return Err(NumberError::DivisionByZero);
        }
        if self.either_approximate(other) {
            return self.float_product(other, Float::div, math);
        }
        if let Some(quotient) = self.fraction_div(other) {
            return Ok(quotient);
        }
        self.ratio()?
            .mul(&other.ratio()?.inv()?, math)?
            .checked(math)
    }

    #[inline]
    fn float_product(
        &self,
        other: &Self,
        operation: impl Fn(&Float, &Float, usize) -> Float,
        math: MathContext,
    ) -> Result<Self> {
        math.evaluate(
            &[self, other],
            |p| 3 * p.step_nanos(),
            |bits| Ok(operation(&self.float(bits), &other.float(bits), bits)),
        )
    }

    /// The quotient, rounded down or towards zero.
    fn quotient(&self, other: &Self, rounding: Rounding, math: MathContext) -> Result<Self> {
        if self.either_approximate(other) {
            return self.div(other, math)?.round(rounding, math);
        }
        let (quotient, _) = self.ratio()?.div_rem(&*other.ratio()?, rounding, math)?;
        Ratio::from(quotient).checked(math)
    }

    /// The remainder that goes with that quotient.
    fn remainder(&self, other: &Self, rounding: Rounding, math: MathContext) -> Result<Self> {
        if self.either_approximate(other) {
            let quotient = self.quotient(other, rounding, math)?;
            // Past this, the dividend's rounding error is a fair part of any remainder.
            if quotient.float(64).log2() + math.precision_of(&[self, other]).rounding_error()
                > -10.0
            {
                return Err(NumberError::TooFewDigits);
            }
            return self.sub(&quotient.mul(other, math)?, math);
        }
        let (a, b) = (self.ratio()?, other.ratio()?);
        let (_, rest) = a.div_rem(&b, rounding, math)?;
        Ratio::new(&rest, &math.mul(&a.denom, &b.denom)?, math)?.checked(math)
    }

    fn general_compare(&self, other: &Self, math: MathContext) -> Result<Ordering> {
        if self.either_approximate(other) {
            return Ok(self.float_add(other, true, math)?.signum());
        }
        self.ratio()?.compare(&*other.ratio()?, math)
    }

    fn general_total_cmp(&self, other: &Self) -> Ordering {
        match (self.as_approx(), other.as_approx()) {
            (Some(a), Some(b)) => a.value.compare(&b.value),
            (Some(_), None) => other.general_total_cmp(self).reverse(),
            (None, Some(approx)) => {
                let own = self.float(64);
                let gap = own.sub(&approx.value, 64);
                if own.is_zero() || gap.top() > own.top() - 56 {
                    return gap.signum();
                }
                self.general_total_cmp(&Ratio::from(&approx.value).into())
            }
            (None, None) => {
                let (settings, budget) = (&Settings::default(), &Budget::default());
                self.general_compare(other, MathContext { settings, budget })
                    .expect("only a budget stops an exact comparison")
            }
        }
    }
}
