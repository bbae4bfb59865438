//! Exponentials, logarithms and hyperbolic functions.

use dashu_int::IBig;

use super::approx::Precision;
use super::math::log2;
use super::{Float, MathContext, Number, NumberError, Result};

/// The bits before the point in any argument whose exponential is near the limit, or within it.
pub(super) const EXPONENT_BITS: usize = 26;

/// The exponential, unless it is far past the limit.
pub(super) fn limited_exp(x: &Float, bits: usize) -> Result<Float> {
    check_argument(x)?;
    Ok(x.exp(bits))
}

fn check_argument(x: &Float) -> Result<()> {
    (x.top() <= EXPONENT_BITS as i64)
        .then_some(())
        .ok_or(NumberError::ExponentTooLarge)
}

impl Number {
    /// e to this power.
    pub fn exp(&self, math: MathContext) -> Result<Self> {
        self.of_exponential(1, math, limited_exp)
    }

    /// The hyperbolic sine.
    pub fn sinh(&self, math: MathContext) -> Result<Self> {
        self.of_exponential(0, math, |x, bits| {
            check_argument(x)?;
            let rise = x.clone().abs().exp_m1(bits);
            let fall = rise.div(&rise.add(&Float::ONE, bits), bits);
            Ok(rise.add(&fall, bits).scaled(-1).negated_if(x.is_negative()))
        })
    }

    /// The hyperbolic cosine.
    pub fn cosh(&self, math: MathContext) -> Result<Self> {
        self.of_exponential(1, math, |x, bits| {
            let power = limited_exp(x, bits)?;
            Ok(power.add(&Float::ONE.div(&power, bits), bits).scaled(-1))
        })
    }

    /// The hyperbolic tangent.
    pub fn tanh(&self, math: MathContext) -> Result<Self> {
        self.of_exponential(0, math, |x, bits| {
            let magnitude = if check_argument(x).is_ok() {
                let rise = x.clone().abs().scaled(1).exp_m1(bits);
                rise.div(&rise.add(&Float::TWO, bits), bits)
            } else {
                Float::ONE
            };
            Ok(magnitude.negated_if(x.is_negative()))
        })
    }

    /// The natural logarithm.
    pub fn ln(&self, math: MathContext) -> Result<Self> {
        if self.to_i64() == Some(1) {
            return Ok(Self::Small(0));
        }
        math.evaluate(&[self], Precision::function_nanos, |bits| {
            self.float_ln(bits, math)
        })
    }

    /// The logarithm to base 2.
    pub fn log2(&self, math: MathContext) -> Result<Self> {
        self.log(2, Float::ln2, math)
    }

    /// The logarithm to base 10.
    pub fn log10(&self, math: MathContext) -> Result<Self> {
        self.log(10, Float::ln10, math)
    }

    /// Evaluates a function that is rational only at 0, where it is `at_zero`.
    fn of_exponential(
        &self,
        at_zero: i64,
        math: MathContext,
        function: fn(&Float, usize) -> Result<Float>,
    ) -> Result<Self> {
        if self.to_i64() == Some(0) {
            return Ok(at_zero.into());
        }
        math.evaluate(&[self], Precision::function_nanos, |bits| {
            function(&self.float(bits + EXPONENT_BITS), bits)
        })
    }

    fn log(&self, base: i64, ln_base: fn(usize) -> Float, math: MathContext) -> Result<Self> {
        if let Some(exponent) = self.exact_log(base, math)? {
            return Ok(exponent.into());
        }
        math.evaluate(
            &[self],
            |p| 2 * p.function_nanos(),
            |bits| Ok(self.float_ln(bits, math)?.div(&ln_base(bits), bits)),
        )
    }

    /// The exponent, if this is a whole power of `base`, which is twice an odd number.
    fn exact_log(&self, base: i64, math: MathContext) -> Result<Option<i64>> {
        let Ok(ratio) = self.ratio() else {
            return Ok(None);
        };
        let (power, sign) = match (ratio.numer.is_one(), ratio.denom.is_one()) {
            (_, true) => (&ratio.numer, 1),
            (true, _) => (&ratio.denom, -1),
            _ => return Ok(None),
        };
        let exponent = power.trailing_zeros().unwrap_or(0);
        let near = (log2(power) - exponent as f64 * (base as f64).log2()).abs() < 1e-6;
        Ok((near && math.pow(&IBig::from(base), exponent)? == *power)
            .then_some(sign * exponent as i64))
    }

    pub(super) fn float_ln(&self, bits: usize, math: MathContext) -> Result<Float> {
        if self.signum().is_le() {
            return Err(NumberError::Domain("only a number above 0 has a logarithm"));
        }
        let value = self.float(bits);
        let twos = value.log2().round() as i64;
        if twos == 0 {
            return Ok(self.minus_one(bits, math)?.ln_1p(bits));
        }
        let rest = value.scaled(-twos).sub(&Float::ONE, bits).ln_1p(bits);
        Ok(Float::ln2(bits).mul(&twos.into(), bits).add(&rest, bits))
    }
}
