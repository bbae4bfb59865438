//! Fractions that are not worked out in full.
//!
//! Such a fraction is a real whose recipe is all arithmetic. It also carries its value modulo a
//! prime, which shows cheaply that two fractions differ, or that a result has become short again.

use super::recipe::RecipeClass;
use super::{Operation, Real};
use crate::value::number::{MathContext, Number, Result, Rounding};

const PRIME: u64 = (1 << 62) - 57;

/// A result is recognised as a short fraction if its terms are below this.
const SHORT_TERM: u64 = 1 << 26;

/// A value modulo `PRIME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Residue(u64);

/// Runs Euclid's algorithm on `PRIME` and `n` to the first remainder below `bound`, and gives it
/// with the multiple of `n` that it is congruent to.
fn euclid(n: u64, bound: u64) -> (u64, i64) {
    let ((mut a, mut a_factor), (mut b, mut b_factor)) = ((PRIME, 0i64), (n, 1i64));
    while b >= bound {
        (a, a_factor, b, b_factor) = (b, b_factor, a % b, a_factor - (a / b) as i64 * b_factor);
    }
    (b, b_factor)
}

impl Residue {
    /// The residue of a fraction whose denominator the prime divides.
    const UNKNOWN: Self = Self(PRIME);

    fn reduced(n: i128) -> Self {
        Self(n.rem_euclid(PRIME.into()) as u64)
    }

    /// The residue of an exact number.
    pub fn of(exact: &Number) -> Self {
        let (numer, denom) = match exact {
            Number::Large(large) => (&large.0.numer % PRIME as i64, &large.0.denom % PRIME as i64),
            _ => exact.terms().unwrap_or((0, 1)),
        };
        Self::reduced(numer.into()).mul(Self::reduced(denom.into()).inv())
    }

    fn mul(self, other: Self) -> Self {
        if self == Self::UNKNOWN || other == Self::UNKNOWN {
            return Self::UNKNOWN;
        }
        Self::reduced(i128::from(self.0) * i128::from(other.0))
    }

    fn inv(self) -> Self {
        match self.0 {
            0 | PRIME => Self::UNKNOWN,
            n => Self::reduced(euclid(n, 2).1.into()),
        }
    }

    /// The result of arithmetic. `count` is the exponent of a power.
    pub fn combine(self, operation: Operation, other: Self, count: i64) -> Self {
        let (a, b) = (i128::from(self.0), i128::from(other.0));
        match operation {
            _ if self == Self::UNKNOWN || other == Self::UNKNOWN => Self::UNKNOWN,
            Operation::Neg => Self::reduced(-a),
            Operation::Add => Self::reduced(a + b),
            Operation::Sub => Self::reduced(a - b),
            Operation::Mul => self.mul(other),
            Operation::Div => self.mul(other.inv()),
            _ => {
                let base = if count < 0 { self.inv() } else { self };
                (0..64).rev().fold(Self(1), |power, bit| {
                    match count.unsigned_abs() >> bit & 1 {
                        0 => power.mul(power),
                        _ => power.mul(power).mul(base),
                    }
                })
            }
        }
    }

    pub fn is_known_nonzero(self) -> bool {
        !matches!(self.0, 0 | PRIME)
    }

    /// The short fraction that has this residue, if there is one.
    fn short_terms(self) -> Option<(i64, i64)> {
        let (numer, denom) = euclid(self.0, SHORT_TERM);
        (self != Self::UNKNOWN && denom.unsigned_abs() < SHORT_TERM)
            .then_some((numer as i64, denom))
    }
}

impl Real {
    fn residue(&self) -> Option<Residue> {
        match self.recipe()?.class {
            RecipeClass::Fraction { residue, .. } => Some(residue),
            _ => None,
        }
    }
}

impl Number {
    /// The same exact number, in a form on which arithmetic is put off.
    pub(in crate::value::number) fn deferred(&self, math: MathContext) -> Result<Self> {
        Operation::Mul.apply([self, &Self::Small(1)], math)
    }

    /// The number itself, unless it is a deferred fraction that has turned out short.
    #[inline]
    pub(super) fn simplified(self, math: MathContext) -> Result<Self> {
        let residue = self.as_real().and_then(|real| real.residue());
        if let Some((numer, denom)) = residue.and_then(Residue::short_terms) {
            let short = Self::Small(numer).div(&denom.into(), math)?;
            if self.compare(&short, math)?.is_eq() {
                return Ok(short);
            }
        }
        Ok(self)
    }

    /// The value of a deferred fraction, if it is an integer.
    pub(in crate::value::number) fn hidden_integer(
        &self,
        math: MathContext,
    ) -> Result<Option<Self>> {
        let Some(real) = self.as_real().filter(|real| real.is_within_digit_limit()) else {
            return Ok(None);
        };
        let whole = self.round(Rounding::Nearest, math)?;
        let is_likely = real.residue() == Some(Residue::of(&whole));
        Ok((is_likely && self.compare(&whole, math)?.is_eq()).then_some(whole))
    }

    /// The exact number that a deferred fraction stands for. Any other number is returned as it is.
    pub fn worked_out(&self, math: MathContext) -> Result<Self> {
        let Some(real) = self.as_real().filter(|real| real.is_fraction()) else {
            return Ok(self.clone());
        };
        real.fold(
            |_| true,
            Self::clone,
            math,
            |step, [a, b]| match step.recipe.operation {
                Operation::Mul if b.to_i64() == Some(1) => Ok(a),
                Operation::Neg => a.neg(math),
                Operation::Power => a.ratio()?.pow(&*b.integer()?, math)?.checked(math),
                operation => a.exact_arithmetic(operation, &b, math),
            },
        )
    }
}
