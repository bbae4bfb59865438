//! Rounding to a whole number or to a decimal place.

use std::f64::consts::LOG2_10;

use dashu_base::{Abs, BitTest, Sign, Signed};
use dashu_int::IBig;

use super::approx::{Approx, GUARD_DIGITS};
use super::inline::TENS;
use super::math::check_estimate;
use super::{Float, MAX_DIGITS, MathContext, Number, NumberError, Ratio, Result};

/// A direction to round in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Down.
    Floor,
    /// Up.
    Ceil,
    /// Towards zero.
    Trunc,
    /// To the nearest, and a half away from zero.
    Nearest,
}

impl Rounding {
    /// Whether a value that is not whole moves away from zero.
    fn moves_out(self, negative: bool, at_least_half: bool) -> bool {
        match self {
            Self::Floor => negative,
            Self::Ceil => !negative,
            Self::Trunc => false,
            Self::Nearest => at_least_half,
        }
    }
}

/// A float rounded to an integer.
pub(super) struct Rounded {
    pub integer: IBig,
    /// The value was near enough to where the rounding changes to count as being there.
    pub on_boundary: bool,
}

impl Float {
    /// Rounds to an integer. `tolerance` is the base-2 logarithm of what counts as near.
    pub(super) fn round(&self, rounding: Rounding, tolerance: f64) -> Rounded {
        let twice = self.clone().abs().scaled(1);
        let nearest = twice.nearest();
        let bits = nearest.bit_len() + 16;
        let on_boundary = nearest.bit(0) == (rounding == Rounding::Nearest)
            && twice.sub(&Self::from_integer(&nearest, bits), bits).log2() - 1.0 <= tolerance;
        let halves = if on_boundary {
            nearest
        } else {
            twice.whole_part().into()
        };
        let whole = on_boundary && !halves.bit(0);
        let outwards = !whole && rounding.moves_out(self.is_negative(), halves.bit(0));
        let integer = ((halves >> 1) + u8::from(outwards)) * Sign::from(self.is_negative());
        Rounded {
            integer,
            on_boundary,
        }
    }
}

impl Approx {
    fn round_at(&self, places: i64, rounding: Rounding, math: MathContext) -> Result<IBig> {
        let precision = self.precision;
        math.charge(30 * precision.step_nanos())?;
        let size = self.value.log2() + places as f64 * LOG2_10;
        if size > f64::from(precision.0 + GUARD_DIGITS) * LOG2_10 {
            return Err(NumberError::TooFewDigits);
        }
        let own_error = size + precision.function_error();
        // Among the last digits held, rounding error spans whole units and would blur them all.
        let allowance = (size + precision.rounding_error()).min(own_error.max(-10.0));
        let scaled = self
            .value
            .shifted_decimally(places, precision.working_bits());
        let rounded = scaled.round(
            rounding,
            if self.irrational {
                own_error
            } else {
                allowance
            },
        );
        if self.irrational && rounded.on_boundary {
            return Err(NumberError::TooFewDigits);
        }
        Ok(rounded.integer)
    }
}

impl Ratio {
    pub(super) fn round_at(
        &self,
        places: i64,
        rounding: Rounding,
        math: MathContext,
    ) -> Result<IBig> {
        check_estimate(self.log2() + places as f64 * LOG2_10)?;
        let scale = math.power_of_ten(places.unsigned_abs() as usize)?;
        let (numer, denom) = if places >= 0 {
            (&math.mul(&self.numer, &scale)?, &self.denom)
        } else {
            (&self.numer, &math.mul(&self.denom, &scale)?)
        };
        let (quotient, rest) = math.div_rem(numer, denom)?;
        let away = rest.signum();
        let outwards = rounding.moves_out(rest.is_negative(), rest.abs() << 1 >= *denom);
        Ok(if outwards { quotient + away } else { quotient })
    }
}

impl Number {
    /// An exact integer.
    #[inline]
    pub fn round(&self, rounding: Rounding, math: MathContext) -> Result<Self> {
        match self.inline_round_at(0, rounding) {
            Some(whole) => Ok(Self::Small(whole)),
            None => Ok(self.round_at(0, rounding, math)?.into()),
        }
    }

    /// The nearest exact number with this many decimal places. Negative places are tens.
    pub fn round_to(&self, places: &Self, math: MathContext) -> Result<Self> {
        let places = places.places()?;
        if self
            .decimal()
            .is_some_and(|(_, own)| i64::from(own) <= places)
        {
            return Ok(self.clone());
        }
        let inline = self.inline_round_at(places, Rounding::Nearest);
        if let Some(rounded) = inline.and_then(|digits| Self::from_decimal(digits, places as u8)) {
            return Ok(rounded);
        }
        let digits = self.round_at(places, Rounding::Nearest, math)?;
        Ratio::decimal(digits, -places, math)?.checked(math)
    }

    /// The number as a count of decimal places.
    pub(super) fn places(&self) -> Result<i64> {
        self.integer()?;
        let places = self
            .to_i64()
            .filter(|n| n.unsigned_abs() <= MAX_DIGITS as u64);
        places.ok_or(NumberError::TooManyDigits)
    }

    /// The number times ten to the `places`, as an integer.
    pub(super) fn round_at(
        &self,
        places: i64,
        rounding: Rounding,
        math: MathContext,
    ) -> Result<IBig> {
        if let Some(digits) = self.inline_round_at(places, rounding) {
            return Ok(digits.into());
        }
        match self.as_approx() {
            Some(approx) => approx.round_at(places, rounding, math),
            None => self.ratio()?.round_at(places, rounding, math),
        }
    }

    #[inline]
    fn inline_round_at(&self, places: i64, rounding: Rounding) -> Option<i64> {
        let (numer, denom) = self.terms()?;
        let numer = numer.checked_mul(*TENS.get(usize::try_from(places).ok()?)?)?;
        let (quotient, rest) = (numer / denom, numer % denom);
        let outwards = rounding.moves_out(rest < 0, rest.abs() >= denom - rest.abs());
        Some(if outwards {
            quotient + rest.signum()
        } else {
            quotient
        })
    }
}
