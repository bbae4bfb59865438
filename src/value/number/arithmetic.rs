//! The four operations, division with a remainder, and order.

use std::cmp::Ordering;

use super::inline::floored;
use super::{Math, Number, NumberError, Ratio, Result};

impl Number {
    /// The sum.
    #[inline]
    pub fn add(&self, other: &Self, math: Math) -> Result<Self> {
        self.aligned(other)
            .and_then(|(a, b, places)| Self::from_decimal(a.checked_add(b)?, places))
            .map_or_else(|| self.general_add(other, false, math), Ok)
    }

    /// The difference.
    #[inline]
    pub fn sub(&self, other: &Self, math: Math) -> Result<Self> {
        self.aligned(other)
            .and_then(|(a, b, places)| Self::from_decimal(a.checked_sub(b)?, places))
            .map_or_else(|| self.general_add(other, true, math), Ok)
    }

    /// The product.
    #[inline]
    pub fn mul(&self, other: &Self, math: Math) -> Result<Self> {
        self.decimal_mul(other)
            .map_or_else(|| self.general_mul(other, math), Ok)
    }

    /// The quotient.
    #[inline]
    pub fn div(&self, other: &Self, math: Math) -> Result<Self> {
        match (self, other) {
            (&Self::Small(a), &Self::Small(b)) if a.checked_rem(b) == Some(0) => {
                Ok(Self::Small(a / b))
            }
            _ => self.general_div(other, math),
        }
    }

    /// The quotient, rounded down.
    #[inline]
    pub fn floor_div(&self, other: &Self, math: Math) -> Result<Self> {
        match self.aligned(other).and_then(|(a, b, _)| floored(a, b)) {
            Some((quotient, _)) => Ok(Self::Small(quotient)),
            None => Ok(self.div_rem(other, true, math)?.0),
        }
    }

    /// The remainder that has the sign of the divisor.
    #[inline]
    pub fn modulo(&self, other: &Self, math: Math) -> Result<Self> {
        self.aligned(other)
            .and_then(|(a, b, places)| Self::from_decimal(floored(a, b)?.1, places))
            .map_or_else(|| Ok(self.div_rem(other, true, math)?.1), Ok)
    }

    /// The remainder that has the sign of the dividend.
    #[inline]
    pub fn rem(&self, other: &Self, math: Math) -> Result<Self> {
        self.aligned(other)
            .and_then(|(a, b, places)| Self::from_decimal(a.checked_rem(b)?, places))
            .map_or_else(|| Ok(self.div_rem(other, false, math)?.1), Ok)
    }

    /// The language's order, in which numbers are equal when their difference is 0.
    #[inline]
    pub fn compare(&self, other: &Self, math: Math) -> Result<Ordering> {
        self.inline_cmp(other)
            .map_or_else(|| self.ratio().compare(&other.ratio(), math), Ok)
    }

    /// A total order on the values held, with no allowance for rounding error.
    #[inline]
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        self.inline_cmp(other).unwrap_or_else(|| {
            let (a, b) = (self.ratio(), other.ratio());
            (&a.numer * &b.denom).cmp(&(&b.numer * &a.denom))
        })
    }

    /// The power.
    pub fn pow(&self, other: &Self, math: Math) -> Result<Self> {
        if !other.is_integer() {
            return Err(NumberError::NotAnInteger);
        }
        self.ratio().pow(&other.ratio().numer, math)?.checked(math)
    }

    /// The square root.
    pub fn sqrt(&self, _math: Math) -> Result<Self> {
        let root = self
            .to_i64()
            .and_then(|n| n.checked_isqrt().filter(|r| r * r == n));
        root.map(Self::Small)
            .ok_or(NumberError::Domain("the root is not an integer"))
    }

    fn general_add(&self, other: &Self, subtract: bool, math: Math) -> Result<Self> {
        if let Some(sum) = self.fraction_add(other, if subtract { -1 } else { 1 }) {
            return Ok(sum);
        }
        let (a, b) = (self.ratio(), other.ratio());
        a.add_with(&b, if subtract { |a, b| a - b } else { |a, b| a + b }, math)?
            .checked(math)
    }

    fn general_mul(&self, other: &Self, math: Math) -> Result<Self> {
        if let Some(product) = self.fraction_mul(other) {
            return Ok(product);
        }
        self.ratio().mul(&other.ratio(), math)?.checked(math)
    }

    fn general_div(&self, other: &Self, math: Math) -> Result<Self> {
        if let Some(quotient) = self.fraction_div(other) {
            return Ok(quotient);
        }
        self.ratio().mul(&other.ratio().inv()?, math)?.checked(math)
    }

    fn div_rem(&self, other: &Self, floored: bool, math: Math) -> Result<(Self, Self)> {
        let (quotient, rest) = self.ratio().div_rem(&other.ratio(), floored, math)?;
        Ok((Ratio::from(quotient).checked(math)?, rest.checked(math)?))
    }
}
