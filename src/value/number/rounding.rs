//! Rounding to a whole number or to a decimal place.

use std::f64::consts::LOG2_10;

use dashu_base::{Abs, BitTest, Sign, Signed};
use dashu_int::IBig;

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

impl Float {
    pub(super) fn round(&self, rounding: Rounding) -> IBig {
        let (halves, negative) = (self.clone().scaled(1).whole_part(), self.is_negative());
        let outwards = !self.is_whole() && rounding.moves_out(negative, halves.bit(0));
        Sign::from(negative) * ((halves >> 1) + u8::from(outwards))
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
        match self {
            Self::Real(real) => real.round_at(places, rounding, math),
            _ => self
                .without_double()
                .ratio()?
                .round_at(places, rounding, math),
        }
    }

    #[inline]
    fn inline_round_at(&self, places: i64, rounding: Rounding) -> Option<i64> {
        if let (&Self::Double(x), 0) = (self, places) {
            let whole = match rounding {
                Rounding::Floor => x.floor(),
                Rounding::Ceil => x.ceil(),
                Rounding::Trunc => x,
                Rounding::Nearest => x.round(),
            };
            return (whole.abs() < 9e18).then_some(whole as i64);
        }
        let (numer, denom) = self.terms()?;
        let scale = *TENS.get(usize::try_from(places).ok()?)?;
        let (numer, denom) = (i128::from(numer) * i128::from(scale), i128::from(denom));
        let (quotient, rest) = (numer / denom, numer % denom);
        let outwards = rounding.moves_out(rest < 0, 2 * rest.abs() >= denom);
        let away = if outwards { rest.signum() } else { 0 };
        (quotient + away).try_into().ok()
    }
}
