//! Approximate numbers, and the precision that a calculation on them has.

use std::f64::consts::{LOG2_10, LOG10_2};
use std::rc::Rc;

use super::math::{MAX_BITS, product_nanos};
use super::{Float, Kind, Large, MAX_DIGITS, MathContext, Number, NumberError, Result};

/// The digits held beyond those that are printed.
pub(super) const GUARD_DIGITS: u32 = 15;

/// Rounding error starts this many digits beyond those that are printed.
const TRUSTED_DIGITS: u32 = 8;

/// A value that holds only its leading digits.
#[derive(Debug)]
pub(super) struct Approx {
    pub value: Float,
    pub precision: Precision,
    /// It is one function of exact arguments, so it is not on any boundary that it seems to be on.
    pub irrational: bool,
}

/// A count of printed digits, and what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Precision(pub u32);

impl Precision {
    /// The bits that a number holds. At the default, `working_bits` just fits 128-bit arithmetic.
    #[inline]
    pub fn held_bits(self) -> usize {
        (self.0 + GUARD_DIGITS) as usize * 3322 / 1000 + 6
    }

    /// The bits of the steps on the way to a result.
    #[inline]
    pub fn working_bits(self) -> usize {
        self.held_bits() + 4
    }

    /// The base-2 logarithm of the relative difference that the language calls rounding error.
    pub fn rounding_error(self) -> f64 {
        -f64::from(self.0 + TRUSTED_DIGITS) * LOG2_10
    }

    /// The base-2 logarithm of a bound on the relative error of one function.
    pub fn function_error(self) -> f64 {
        2.0 - self.held_bits() as f64
    }

    /// Whether `rest`, left by a subtraction from `whole`, is only rounding error.
    #[inline]
    pub fn is_noise(self, rest: &Float, whole: &Float) -> bool {
        rest.top() < whole.top() - 20 && rest.log2() - whole.log2() <= self.rounding_error()
    }

    /// The time of one multiplication.
    #[inline]
    pub fn step_nanos(self) -> u64 {
        let words = self.working_bits() / 64;
        product_nanos(words, words)
    }

    /// The time of a logarithm or a circular function.
    pub fn function_nanos(self) -> u64 {
        self.step_nanos() * u64::from(self.working_bits().ilog2()).pow(2) * 2 / 3
    }

    /// Makes a number of this precision, unless its exponent is past the limit.
    #[inline]
    pub fn number(self, value: &Float, irrational: bool) -> Result<Number> {
        if value.top().unsigned_abs() >= MAX_BITS as u64 - 2 && !value.is_zero() {
            // A power of ten that is held a shade low still counts as that power.
            let exponent = (value.log2() * LOG10_2 + 1e-8).floor();
            if exponent.abs() > MAX_DIGITS as f64 {
                return Err(NumberError::ExponentTooLarge);
            }
        }
        let value = value.rounded(self.held_bits());
        let approx = Approx {
            value,
            precision: self,
            irrational,
        };
        Ok(Number::Large(Rc::new(Large(Kind::Approx(approx)))))
    }
}

impl MathContext<'_> {
    /// The precision of a result: the setting, or that of an operand if it is lower.
    #[inline]
    pub(super) fn precision_of(self, operands: &[&Number]) -> Precision {
        let lowest = operands.iter().filter_map(|operand| operand.precision());
        Precision(lowest.fold(self.settings.precision, u32::min))
    }

    /// Evaluates a real function, given the bits to work in. The caller has already dealt with
    /// the exact arguments at which its value is rational.
    #[inline]
    pub(super) fn evaluate(
        self,
        operands: &[&Number],
        nanos: impl FnOnce(Precision) -> u64,
        function: impl FnOnce(usize) -> Result<Float>,
    ) -> Result<Number> {
        let precision = self.precision_of(operands);
        self.charge(nanos(precision))?;
        let irrational = operands.iter().all(|operand| !operand.is_approximate());
        precision.number(&function(precision.working_bits())?, irrational)
    }
}

impl Number {
    /// The precision that an approximate number was made at.
    #[inline]
    pub fn precision(&self) -> Option<u32> {
        self.as_approx().map(|approx| approx.precision.0)
    }

    /// The same value as an approximate number.
    pub fn approx(&self, math: MathContext) -> Result<Self> {
        if self.is_approximate() {
            return Ok(self.clone());
        }
        let precision = math.precision_of(&[]);
        math.charge(3 * precision.step_nanos())?;
        precision.number(&self.float(precision.working_bits()), false)
    }

    /// The value, to at least `bits` if it is exact. The time does not depend on its size.
    #[inline]
    pub(super) fn float(&self, bits: usize) -> Float {
        match self.kind() {
            Some(Kind::Approx(approx)) => approx.value.clone(),
            Some(Kind::Exact(ratio)) => Float::from_terms(&ratio.numer, &ratio.denom, bits),
            None => match self.terms().unwrap_or((0, 1)) {
                (numer, 1) => numer.into(),
                (numer, denom) => Float::from(numer).div(&denom.into(), bits),
            },
        }
    }

    /// The sum or difference of two numbers, one of them approximate. Noise becomes 0.
    pub(super) fn float_add(
        &self,
        other: &Self,
        subtract: bool,
        math: MathContext,
    ) -> Result<Float> {
        let lowest = self.precision().into_iter().chain(other.precision()).min();
        let precision = Precision(lowest.unwrap_or(math.settings.precision));
        math.charge(precision.step_nanos())?;
        let bits = precision.working_bits();
        let (a, b) = (self.float(bits), other.float(bits).negated_if(subtract));
        let sum = a.add(&b, bits);
        Ok(if precision.is_noise(&sum, &a) {
            Float::ZERO
        } else {
            sum
        })
    }

    /// The value less 1, with its relative accuracy intact when it is near 1.
    pub(super) fn minus_one(&self, bits: usize, math: MathContext) -> Result<Float> {
        let value = self.float(bits);
        if !matches!(value.top(), 0 | 1) {
            return Ok(value.sub(&Float::ONE, bits));
        }
        if self.is_approximate() {
            return self.float_add(&Self::Small(1), true, math);
        }
        Ok(self.sub(&Self::Small(1), math)?.float(bits))
    }
}
