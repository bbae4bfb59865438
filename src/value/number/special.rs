//! The gamma function, the error function and the normal distribution.

use super::real::Operation;
use super::{MathContext, Number, NumberError, Result, Rounding};

const ONE: Number = Number::Small(1);
const TWO: Number = Number::Small(2);

impl Number {
    /// The gamma function, which at a positive integer is the factorial of the one before.
    pub fn gamma(&self, math: MathContext) -> Result<Self> {
        self.with_true_values(
            |x| {
                if x.signum(math)?.is_gt() {
                    return match x.is_integer() {
                        true => x.sub(&ONE, math)?.factorial(math),
                        false => Operation::Gamma.of(x, math),
                    };
                }
                if x.round(Rounding::Nearest, math)?.compare(x, math)?.is_eq() {
                    return Err(NumberError::Domain(
                        "the gamma function has poles at 0 and the negative integers",
                    ));
                }
                let pi = Self::pi(math)?;
                let sine = Operation::Sin.of(&pi.mul(x, math)?, math)?;
                let mirrored = Operation::Gamma.of(&ONE.sub(x, math)?, math)?;
                Ok(pi
                    .div(&sine.mul(&mirrored, math)?, math)?
                    .irrational_if_exact(&[x]))
            },
            math,
        )
    }

    /// The error function.
    pub fn erf(&self, math: MathContext) -> Result<Self> {
        self.function(Operation::Erf, (0, 0), math)
    }

    /// The chance that a standard normal variable is below this number.
    pub fn normcdf(&self, math: MathContext) -> Result<Self> {
        self.with_true_values(
            |x| {
                let scaled = match x {
                    Self::Small(0) => x.clone(),
                    _ => x.neg(math)?.div(&TWO.sqrt(math)?, math)?,
                };
                Ok(scaled
                    .erfc(math)?
                    .div(&TWO, math)?
                    .irrational_if_exact(&[x]))
            },
            math,
        )
    }

    /// The number that a standard normal variable is below with this chance.
    pub fn norminv(&self, math: MathContext) -> Result<Self> {
        self.with_true_values(
            |p| {
                let rest = ONE.sub(p, math)?;
                if p.signum(math)?.is_le() || rest.signum(math)?.is_le() {
                    return Err(NumberError::Domain(
                        "this needs a chance above 0 and below 1",
                    ));
                }
                let is_high = p.to_double(math)? > 0.5;
                let distance = match if is_high { &rest } else { p }
                    .mul(&TWO, math)?
                    .inverse_erfc(math)?
                {
                    zero @ Self::Small(0) => return Ok(zero),
                    z => z.mul(&TWO.sqrt(math)?, math)?,
                };
                Ok(if is_high {
                    distance
                } else {
                    distance.neg(math)?
                }
                .irrational_if_exact(&[p]))
            },
            math,
        )
    }

    pub(super) fn erfc(&self, math: MathContext) -> Result<Self> {
        self.function(Operation::Erfc, (0, 1), math)
    }

    /// For a positive value up to about 1.
    pub(super) fn inverse_erfc(&self, math: MathContext) -> Result<Self> {
        if self.signum(math)?.is_le() || self.compare(&Self::Decimal(11, 1), math)?.is_gt() {
            return Err(NumberError::Domain(
                "this needs a tail of the normal distribution",
            ));
        }
        self.function(Operation::InverseErfc, (1, 0), math)
    }
}
