//! Arithmetic on the numbers that are held inline. `None` means that the slow path must do it.

use std::cmp::Ordering;

use dashu_base::Gcd;

use super::Number;

/// The most places that a `Number::Decimal` has.
const MAX_PLACES: u8 = 18;

/// The powers of ten that fit an `i64`.
pub(super) const TENS: [i64; MAX_PLACES as usize + 1] = {
    let mut tens = [1; MAX_PLACES as usize + 1];
    let mut i = 1;
    while i < tens.len() {
        tens[i] = tens[i - 1] * 10;
        i += 1;
    }
    tens
};

/// The greatest common divisor of `a` and a `b` that is not 0.
#[inline]
fn gcd(a: u64, b: u64) -> u64 {
    if b == 1 { 1 } else { (a % b).gcd(b) }
}

/// The decimal places that a fraction with this denominator has, if they end.
#[inline]
pub(super) fn decimal_places(denom: u128) -> Option<u8> {
    let twos = denom.trailing_zeros();
    let (mut power, mut fives) = (1, 0);
    while power < denom >> twos {
        power = power.saturating_mul(5);
        fives += 1;
    }
    (power == denom >> twos).then_some(twos.max(fives) as u8)
}

impl Number {
    /// `digits` with the last `places` of them after the point.
    #[inline(always)]
    pub(crate) fn from_decimal(mut digits: i64, mut places: u8) -> Option<Self> {
        while places > 0 && digits % 10 == 0 {
            digits /= 10;
            places -= 1;
        }
        match places {
            0 => Some(Self::Small(digits)),
            1..=MAX_PLACES => Some(Self::Decimal(digits, places)),
            _ => None,
        }
    }

    /// Prefers a decimal, whose arithmetic needs no gcd.
    pub(super) fn from_lowest_terms(numer: i64, denom: u64) -> Option<Self> {
        if denom == 1 {
            return Some(Self::Small(numer));
        }
        if let Some(places) = decimal_places(denom.into())
            && let Some(scale) = TENS.get(usize::from(places))
            && let Some(digits) = numer.checked_mul(scale / denom as i64)
        {
            return Some(Self::Decimal(digits, places));
        }
        Some(Self::Fraction(numer, denom.try_into().ok()?))
    }

    /// Reduces a fraction. A denominator of 0 is left for the slow path to report.
    fn from_terms(numer: i128, denom: i128) -> Option<Self> {
        let numer = i64::try_from(numer * denom.signum()).ok()?;
        let denom = i64::try_from(denom.abs()).ok().filter(|&d| d != 0)?;
        let common = gcd(numer.unsigned_abs(), denom as u64) as i64;
        Self::from_lowest_terms(numer / common, (denom / common) as u64)
    }

    #[inline]
    pub(super) fn decimal(&self) -> Option<(i64, u8)> {
        match *self {
            Self::Small(n) => Some((n, 0)),
            Self::Decimal(digits, places) => Some((digits, places)),
            _ => None,
        }
    }

    /// A numerator and a positive denominator, which may have a common factor.
    #[inline]
    pub(super) fn terms(&self) -> Option<(i64, i64)> {
        match *self {
            Self::Small(n) => Some((n, 1)),
            Self::Decimal(digits, places) => Some((digits, TENS[usize::from(places)])),
            Self::Fraction(numer, denom) => Some((numer, denom.into())),
            _ => None,
        }
    }

    pub(super) fn lowest_terms(&self) -> Option<(i64, i64)> {
        let (numer, denom) = self.terms()?;
        if !matches!(self, Self::Decimal(..)) {
            return Some((numer, denom));
        }
        let common = gcd(numer.unsigned_abs(), denom as u64) as i64;
        Some((numer / common, denom / common))
    }

    /// Both numbers' digits at the same count of places, and that count.
    #[inline(always)]
    pub(super) fn aligned(&self, other: &Self) -> Option<(i64, i64, u8)> {
        let ((a, a_places), (b, b_places)) = (self.decimal()?, other.decimal()?);
        if a_places == b_places {
            return Some((a, b, a_places));
        }
        let places = a_places.max(b_places);
        let a = a.checked_mul(TENS[usize::from(places - a_places)])?;
        let b = b.checked_mul(TENS[usize::from(places - b_places)])?;
        Some((a, b, places))
    }

    /// Both numerators over the product of the denominators, and that product.
    #[inline]
    fn crossed(&self, other: &Self) -> Option<(i128, i128, i128)> {
        let ((a, b), (c, d)) = (self.terms()?, other.terms()?);
        let wide = |x: i64, y: i64| i128::from(x) * i128::from(y);
        Some((wide(a, d), wide(c, b), wide(b, d)))
    }

    #[inline(always)]
    pub(crate) fn decimal_add(&self, other: &Self) -> Option<Self> {
        let (a, b, places) = self.aligned(other)?;
        Self::from_decimal(a.checked_add(b)?, places)
    }

    #[inline(always)]
    pub(crate) fn decimal_sub(&self, other: &Self) -> Option<Self> {
        let (a, b, places) = self.aligned(other)?;
        Self::from_decimal(a.checked_sub(b)?, places)
    }

    #[inline(always)]
    pub(crate) fn decimal_mul(&self, other: &Self) -> Option<Self> {
        let ((a, a_places), (b, b_places)) = (self.decimal()?, other.decimal()?);
        Self::from_decimal(a.checked_mul(b)?, a_places + b_places)
    }

    /// Adds `other` times `sign`, which is 1 or -1.
    pub(super) fn fraction_add(&self, other: &Self, sign: i128) -> Option<Self> {
        let (a, b, denom) = self.crossed(other)?;
        Self::from_terms(a + sign * b, denom)
    }

    pub(super) fn fraction_mul(&self, other: &Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.terms()?, other.terms()?);
        Self::from_terms(i128::from(a) * i128::from(c), i128::from(b) * i128::from(d))
    }

    pub(super) fn fraction_div(&self, other: &Self) -> Option<Self> {
        let (a, b, _) = self.crossed(other)?;
        Self::from_terms(a, b)
    }

    #[inline(always)]
    pub(crate) fn inline_cmp(&self, other: &Self) -> Option<Ordering> {
        let (a, b, _) = self.crossed(other)?;
        Some(a.cmp(&b))
    }
}

/// The quotient rounded down, and the remainder that goes with it.
#[inline]
pub(super) fn floored(a: i64, b: i64) -> Option<(i64, i64)> {
    let (quotient, rest) = (a.checked_div(b)?, a.checked_rem(b)?);
    Some(if rest != 0 && (rest < 0) != (b < 0) {
        (quotient - 1, rest + b)
    } else {
        (quotient, rest)
    })
}
