//! A midpoint and a radius: the form in which a real number is known.

use std::cmp::Ordering;
use std::f64::consts::LOG2_10;

use dashu_int::IBig;

use crate::value::number::float::{Float, SHORT_BITS, Wide};
use crate::value::number::{Number, Rounding};

/// Radii are worked out in `f64`. This factor makes up for their own rounding.
pub const SAFETY: f64 = 1.0 + 1e-12;

/// The numbers that are within `radius` of `mid`.
#[derive(Clone, Debug)]
pub struct Ball {
    pub mid: Float,
    pub radius: Wide,
}

impl Ball {
    pub const fn exact(mid: Float) -> Self {
        let radius = Wide::ZERO;
        Self { mid, radius }
    }

    /// A value that has been rounded to `bits`, perhaps in a few steps.
    #[inline]
    pub fn rounded(mid: Float, bits: usize) -> Self {
        let radius = mid.last_place(bits - 2);
        Self { mid, radius }
    }

    /// The same numbers and a few more, around a midpoint of at most about `bits`.
    #[inline]
    pub fn shortened(&self, bits: usize) -> Self {
        if self.mid.bits() <= bits {
            return self.clone();
        }
        Self {
            mid: self.mid.rounded(bits),
            radius: self.radius + self.mid.last_place(bits),
        }
    }

    /// The sign that all of the ball has.
    #[inline]
    pub fn sign(&self) -> Option<Ordering> {
        let is_clear =
            self.radius.is_zero() || self.mid.to_wide().abs().exceeds(self.radius * SAFETY);
        is_clear.then(|| self.mid.signum())
    }

    /// Whether at least `bits` leading bits hold.
    #[inline]
    pub fn holds(&self, bits: usize) -> bool {
        !self.radius.exceeds(self.mid.last_place(bits + 1))
    }

    /// How many leading bits hold, which may be negative or infinite.
    pub fn accuracy(&self) -> f64 {
        if self.radius.is_zero() {
            return f64::INFINITY;
        }
        self.mid.log2() - self.radius.log2()
    }

    /// The base-2 logarithm of the radius, in units of the decimal place given.
    pub fn error_at(&self, places: i64) -> f64 {
        self.radius.log2() + places as f64 * LOG2_10
    }

    /// The bits that rounding at a decimal place works in.
    pub fn bits_at(&self, places: i64) -> usize {
        let whole_bits = self.mid.top() as f64 + places as f64 * LOG2_10;
        (whole_bits as usize + 48).max(SHORT_BITS)
    }

    /// Both ends of a finite ball, times ten to the `places` and rounded to integers.
    pub fn round_ends(&self, places: i64, rounding: Rounding) -> [IBig; 2] {
        let bits = self.bits_at(places);
        let scaled = self.mid.rounded(bits).shifted_decimally(places, bits);
        let radius = self.radius * Wide::exp2(places as f64 * LOG2_10 + 1e-6);
        let radius = Float::from_wide(radius + scaled.last_place(bits - 6));
        [scaled.sub(&radius, bits), scaled.add(&radius, bits)].map(|end| end.round(rounding))
    }
}

impl Number {
    /// What is known of the value now, to at most about `bits` where that loses nothing for good.
    /// The time does not depend on the number's size.
    #[inline]
    pub(in crate::value::number) fn ball(&self, bits: usize) -> Ball {
        match self {
            Self::Small(n) => Ball::exact((*n).into()),
            Self::Real(real) if real.recipe().is_some() => real.ball().shortened(bits),
            Self::Real(real) => real.ball().clone(),
            Self::Double(x) => Ball::exact(Float::from_f64(*x)),
            Self::Large(large) => {
                let ratio = &large.0;
                let mid = Float::from_terms(&ratio.numer, &ratio.denom, bits);
                match ratio.is_integer() && mid.top() <= bits as i64 {
                    true => Ball::exact(mid),
                    false => Ball::rounded(mid, bits),
                }
            }
            Self::Decimal(..) | Self::Fraction(..) => {
                let (numer, denom) = self.terms().unwrap_or((0, 1));
                Ball::rounded(Float::from(numer).div(&denom.into(), bits), bits)
            }
        }
    }
}
