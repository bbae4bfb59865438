//! The four operations, division with a remainder, and order.

use std::cmp::Ordering;

use super::inline::floored;
use super::math::words;
use super::real::Operation;
use super::{MathContext, Number, NumberError, Ratio, Result, Rounding, cost};

/// Arithmetic on a fraction is put off once its denominator has grown past this many words, which
/// is about 10,000 digits.
pub(super) const MAX_EAGER_WORDS: usize = 512;

impl Number {
    /// The sum.
    #[inline]
    pub fn add(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.decimal_add(other)
            .map_or_else(|| self.arithmetic(Operation::Add, other, math), Ok)
    }

    /// The difference.
    #[inline]
    pub fn sub(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.decimal_sub(other)
            .map_or_else(|| self.arithmetic(Operation::Sub, other, math), Ok)
    }

    /// The product.
    #[inline]
    pub fn mul(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.decimal_mul(other)
            .map_or_else(|| self.arithmetic(Operation::Mul, other, math), Ok)
    }

    /// The quotient.
    #[inline]
    pub fn div(&self, other: &Self, math: MathContext) -> Result<Self> {
        match (self, other) {
            (&Self::Small(a), &Self::Small(b)) if a.checked_rem(b) == Some(0) => {
                Ok(Self::Small(a / b))
            }
            _ if other.signum(math)?.is_eq() => Err(NumberError::DivisionByZero),
            _ => self.arithmetic(Operation::Div, other, math),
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

    /// The order of the true values.
    #[inline]
    pub fn compare(&self, other: &Self, math: MathContext) -> Result<Ordering> {
        self.inline_cmp(other)
            .map_or_else(|| self.general_compare(other, math), Ok)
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
        match self {
            // A real's sign may be costly to decide, or lost.
            Self::Real(real) if !real.is_fraction() => Operation::Abs.of(self, math),
            _ if self.signum(math)?.is_lt() => self.neg(math),
            _ => Ok(self.clone()),
        }
    }

    /// The reciprocal.
    pub fn inv(&self, math: MathContext) -> Result<Self> {
        Self::Small(1).div(self, math)
    }

    /// The numerator of an exact number in lowest terms, with its sign.
    pub fn numer(&self, math: MathContext) -> Result<Self> {
        math.charge(cost::pass(self.heap_bytes() / 8))?;
        Ok(self.worked_out(math)?.ratio()?.numer.clone().into())
    }

    /// The denominator of an exact number in lowest terms.
    pub fn denom(&self, math: MathContext) -> Result<Self> {
        math.charge(cost::pass(self.heap_bytes() / 8))?;
        Ok(self.worked_out(math)?.ratio()?.denom.clone().into())
    }

    fn general_neg(&self, math: MathContext) -> Result<Self> {
        if !self.is_worked_out() {
            return Operation::Neg.of(self, math);
        }
        math.charge(cost::pass(self.heap_bytes() / 8))?;
        Ok(self.ratio()?.neg().into())
    }

    /// One of the four operations, on numbers of any kinds.
    fn arithmetic(&self, operation: Operation, other: &Self, math: MathContext) -> Result<Self> {
        if self.is_worked_out() && other.is_worked_out() {
            let result = self.exact_arithmetic(operation, other, math)?;
            let length = result.denominator_words();
            let is_growing = length > MAX_EAGER_WORDS
                && length > self.denominator_words().max(other.denominator_words())
                && !(self.is_integer() && other.is_integer());
            return if is_growing {
                result.deferred(math)
            } else {
                Ok(result)
            };
        }
        match (operation, self, other) {
            (Operation::Add, Self::Small(0), x)
            | (Operation::Add | Operation::Sub, x, Self::Small(0))
            | (Operation::Mul, Self::Small(1), x)
            | (Operation::Mul | Operation::Div, x, Self::Small(1)) => Ok(x.clone()),
            // So long a factor is likely there to clear the denominator.
            (Operation::Mul, Self::Real(real), long @ Self::Large(large))
            | (Operation::Mul, long @ Self::Large(large), Self::Real(real))
                if long.is_integer()
                    && large.0.words() > MAX_EAGER_WORDS / 2
                    && real.is_within_digit_limit() =>
            {
                Self::Real(real.clone()).worked_out(math)?.mul(long, math)
            }
            _ => operation.apply([self, other], math),
        }
    }

    /// One of the four operations, on exact numbers and in full.
    pub(super) fn exact_arithmetic(
        &self,
        operation: Operation,
        other: &Self,
        math: MathContext,
    ) -> Result<Self> {
        let inline = match operation {
            Operation::Add => self.fraction_add(other, 1),
            Operation::Sub => self.fraction_add(other, -1),
            Operation::Mul => self.fraction_mul(other),
            _ => self.fraction_div(other),
        };
        if let Some(result) = inline {
            return Ok(result);
        }
        let (a, b) = (self.ratio()?, other.ratio()?);
        match operation {
            Operation::Add | Operation::Sub => a.add(&b, operation == Operation::Sub, math),
            Operation::Mul => a.mul(&b, math),
            _ => a.mul(&b.inv()?, math),
        }?
        .checked(math)
    }

    fn denominator_words(&self) -> usize {
        match self {
            Self::Large(large) => words(&large.0.denom),
            _ => 1,
        }
    }

    /// The quotient, rounded down or towards zero.
    fn quotient(&self, other: &Self, rounding: Rounding, math: MathContext) -> Result<Self> {
        if self.is_double() || other.is_double() {
            let [a, b] = [self.float(math)?, other.float(math)?].map(|x| x.without_double());
            return a.quotient(&b, rounding, math);
        }
        if !self.is_worked_out() || !other.is_worked_out() {
            return self.div(other, math)?.round(rounding, math);
        }
        let (quotient, _) = self.ratio()?.div_rem(&*other.ratio()?, rounding, math)?;
        Ratio::from(quotient).checked(math)
    }

    /// The remainder that goes with that quotient.
    fn remainder(&self, other: &Self, rounding: Rounding, math: MathContext) -> Result<Self> {
        if other.signum(math)?.is_eq() {
            return Err(NumberError::DivisionByZero);
        }
        let in_hardware = |a: f64, b: f64| match a % b {
            rest if rounding == Rounding::Floor && rest != 0.0 && (rest < 0.0) != (b < 0.0) => {
                rest + b
            }
            rest => rest,
        };
        if let Some(rest) = self.hardware(other, in_hardware, math)? {
            return Ok(rest);
        }
        if !self.is_worked_out() || !other.is_worked_out() {
            return self.sub(
                &self.quotient(other, rounding, math)?.mul(other, math)?,
                math,
            );
        }
        let (a, b) = (self.ratio()?, other.ratio()?);
        let (_, rest) = a.div_rem(&b, rounding, math)?;
        Ratio::new(&rest, &math.mul(&a.denom, &b.denom)?, math)?.checked(math)
    }

    fn general_compare(&self, other: &Self, math: MathContext) -> Result<Ordering> {
        match (self, other) {
            (Self::Double(_), _) | (_, Self::Double(_)) => self.compare_doubles(other, math),
            (Self::Real(_), _) | (_, Self::Real(_)) => self.compare_reals(other, math),
            _ => self.ratio()?.compare(&*other.ratio()?, math),
        }
    }
}
