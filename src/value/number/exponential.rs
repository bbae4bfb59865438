//! Exponentials, logarithms and hyperbolic functions.

use super::math::log2;
use super::real::Operation;
use super::{MathContext, Number, NumberError, Result};

const ONE: Number = Number::Small(1);

impl Number {
    /// e to this power.
    pub fn exp(&self, math: MathContext) -> Result<Self> {
        self.function(Operation::Exp, (0, 1), math)
    }

    /// The hyperbolic sine.
    pub fn sinh(&self, math: MathContext) -> Result<Self> {
        self.function(Operation::Sinh, (0, 0), math)
    }

    /// The hyperbolic cosine.
    pub fn cosh(&self, math: MathContext) -> Result<Self> {
        self.function(Operation::Cosh, (0, 1), math)
    }

    /// The hyperbolic tangent.
    pub fn tanh(&self, math: MathContext) -> Result<Self> {
        self.function(Operation::Tanh, (0, 0), math)
    }

    /// The inverse of the hyperbolic sine.
    pub fn asinh(&self, math: MathContext) -> Result<Self> {
        self.function(Operation::Asinh, (0, 0), math)
    }

    /// The inverse of the hyperbolic cosine that is not negative.
    pub fn acosh(&self, math: MathContext) -> Result<Self> {
        self.with_true_values(
            |x| {
                if x.compare(&ONE, math)?.is_lt() {
                    return Err(NumberError::Domain("a hyperbolic cosine is at least 1"));
                }
                let sinh = x
                    .sub(&ONE, math)?
                    .mul(&x.add(&ONE, math)?, math)?
                    .sqrt(math)?;
                Ok(sinh.asinh(math)?.irrational_if_exact(&[x]))
            },
            math,
        )
    }

    /// The inverse of the hyperbolic tangent.
    pub fn atanh(&self, math: MathContext) -> Result<Self> {
        self.with_true_values(
            |x| {
                if x.abs(math)?.compare(&ONE, math)?.is_ge() {
                    return Err(NumberError::Domain(
                        "a hyperbolic tangent lies strictly between -1 and 1",
                    ));
                }
                let sinh = x.div(&x.other_leg(math)?, math)?;
                Ok(sinh.asinh(math)?.irrational_if_exact(&[x]))
            },
            math,
        )
    }

    /// The natural logarithm.
    pub fn ln(&self, math: MathContext) -> Result<Self> {
        self.check_logarithm(math)?;
        self.function(Operation::Ln, (1, 0), math)
    }

    /// The logarithm to base 2.
    pub fn log2(&self, math: MathContext) -> Result<Self> {
        self.log(&Self::Small(2), math)
    }

    /// The logarithm to base 10.
    pub fn log10(&self, math: MathContext) -> Result<Self> {
        self.log(&Self::Small(10), math)
    }

    /// The logarithm to any base.
    pub fn log(&self, base: &Self, math: MathContext) -> Result<Self> {
        self.check_logarithm(math)?;
        if base.signum(math)?.is_le() || base.compare(&ONE, math)?.is_eq() {
            return Err(NumberError::Domain(
                "the base of a logarithm is above 0, and not 1",
            ));
        }
        let in_hardware = |x: f64, base: f64| match base {
            2.0 => x.log2(),
            10.0 => x.log10(),
            _ => x.log(base),
        };
        if let Some(logarithm) = self.hardware(base, in_hardware, math)? {
            return Ok(logarithm);
        }
        if let Some(exponent) = self.exact_log(base, math)? {
            return Ok(exponent);
        }
        let quotient = self.ln(math)?.div(&base.ln(math)?, math)?;
        Ok(quotient.irrational_if_exact(&[self, base]))
    }

    /// Applies a function whose only rational point is `(argument, value)`.
    #[inline]
    pub(super) fn function(
        &self,
        operation: Operation,
        (argument, value): (i64, i64),
        math: MathContext,
    ) -> Result<Self> {
        match self.to_i64() == Some(argument) {
            true => Ok(value.into()),
            false => operation.of(self, math),
        }
    }

    /// Applies a function that the hardware lacks. A double's result is the true one, rounded.
    pub(super) fn with_true_values(
        &self,
        function: impl FnOnce(&Self) -> Result<Self>,
        math: MathContext,
    ) -> Result<Self> {
        match self.is_double() {
            true => function(&self.without_double())?.float(math),
            false => function(self),
        }
    }

    fn check_logarithm(&self, math: MathContext) -> Result<()> {
        match self.signum(math)?.is_gt() {
            true => Ok(()),
            false => Err(NumberError::Domain("only a number above 0 has a logarithm")),
        }
    }

    /// The logarithm, if it is rational. Then both numbers are whole powers of one fraction, and
    /// their heights are in the same proportion as those powers.
    fn exact_log(&self, base: &Self, math: MathContext) -> Result<Option<Self>> {
        let (Ok(x), Ok(b)) = (self.ratio(), base.ratio()) else {
            return Ok(None);
        };
        let [own_height, base_height] = [&x, &b].map(|r| log2(&r.numer).max(log2(&r.denom)));
        let sign = if (x.numer > x.denom) == (b.numer > b.denom) {
            1
        } else {
            -1
        };
        for degree in 1..=(base_height + 0.5) as i64 {
            let power = own_height / base_height * degree as f64;
            if (power - power.round()).abs() <= 1e-13 * power {
                math.budget.charge_items(1)?;
                if let Some(root) = b.root(&degree.into(), math)? {
                    let power = sign * power.round() as i64;
                    if root.pow(&power.into(), math)? == *x {
                        return Self::Small(power).div(&degree.into(), math).map(Some);
                    }
                }
                return Ok(None);
            }
        }
        Ok(None)
    }
}
