//! Floating point in one `u128`, which is enough for the default precision and never allocates.

use dashu_base::Sign;

use super::{Float, power_of_two};

/// The most bits that an operand or a result has here.
pub const SHORT_BITS: usize = 126;

/// An operand's mantissa is exactly `SHORT_BITS` long; a result's may be of any length.
#[derive(Clone, Copy)]
pub struct Short {
    pub sign: Sign,
    pub mantissa: u128,
    pub exponent: i64,
}

/// The product, shifted right by `shift`, which is between 1 and 127. It must fit.
#[inline]
pub(super) fn mul_shifted(a: u128, b: u128, shift: u32) -> u128 {
    let (low, high) = a.carrying_mul(b, 0);
    high << (128 - shift) | low >> shift
}

impl From<Short> for Float {
    #[inline]
    fn from(x: Short) -> Self {
        Self::new(x.sign, x.mantissa.into(), x.exponent)
    }
}

impl Short {
    /// An operand, if it is not 0.
    #[inline]
    pub fn from_integer(n: i64) -> Option<Self> {
        let (size, shift) = (n.unsigned_abs(), n.unsigned_abs().leading_zeros() + 62);
        (n != 0).then(|| {
            Self::with(
                Sign::from(n < 0),
                u128::from(size) << shift,
                -i64::from(shift),
            )
        })
    }

    /// An operand that is within its last bit of a fraction that is not 0.
    #[inline]
    pub fn from_fraction(numer: i64, denom: i64) -> Option<Self> {
        let (x, shift) = (Self::from_integer(numer)?, denom.leading_zeros());
        let (dividend, divisor) = (x.mantissa << 1, u128::from((denom as u64) << shift));
        let high = dividend / divisor;
        let low = ((dividend - high * divisor) << 64) / divisor;
        Self::with(x.sign, high << 64 | low, x.exponent + i64::from(shift) - 65).normalised()
    }

    /// A result rounded to be an operand, if it is not 0.
    #[inline]
    pub fn normalised(self) -> Option<Self> {
        if self.mantissa == 0 {
            return None;
        }
        let shift = self.mantissa.leading_zeros();
        // Rounding stops short of a carry into another bit.
        let mantissa = (self.mantissa << shift).saturating_add(2) >> (128 - SHORT_BITS);
        Some(Self::with(
            self.sign,
            mantissa,
            self.exponent + 2 - i64::from(shift),
        ))
    }

    /// The least power of two above an operand's magnitude.
    #[inline]
    pub fn top(self) -> i64 {
        self.exponent + SHORT_BITS as i64
    }

    /// For an operand that is within the range of an `f64`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        (self.mantissa >> 64) as i64 as f64 * power_of_two(self.exponent + 64) * self.sign
    }

    /// An operand, if it is not 0 and both it and a result of `bits` fit.
    #[inline]
    pub fn new(x: &Float, bits: usize) -> Option<Self> {
        let short = Self::from_float(x).filter(|x| bits <= SHORT_BITS && x.mantissa != 0)?;
        let shift = short
            .mantissa
            .leading_zeros()
            .checked_sub(128 - SHORT_BITS as u32)?;
        Some(Self::with(
            short.sign,
            short.mantissa << shift,
            short.exponent - i64::from(shift),
        ))
    }

    /// Any mantissa that fits, as it stands.
    #[inline]
    pub fn from_float(x: &Float) -> Option<Self> {
        Some(Self::with(
            x.sign,
            u128::try_from(&x.mantissa).ok()?,
            x.exponent,
        ))
    }

    #[inline]
    fn with(sign: Sign, mantissa: u128, exponent: i64) -> Self {
        Self {
            sign,
            mantissa,
            exponent,
        }
    }

    #[inline]
    pub fn rounded(self, bits: usize) -> Float {
        let length = (128 - self.mantissa.leading_zeros()) as usize;
        let (mantissa, dropped) = match length.saturating_sub(bits) {
            0 => (self.mantissa, 0),
            dropped => ((self.mantissa >> (dropped - 1)).div_ceil(2), dropped),
        };
        Float::new(self.sign, mantissa.into(), self.exponent + dropped as i64)
    }

    #[inline]
    pub fn add(self, other: Self) -> Self {
        let larger = (self.exponent, self.mantissa) >= (other.exponent, other.mantissa);
        let (big, small) = if larger { (self, other) } else { (other, self) };
        // One spare bit keeps a difference exact whenever much of it cancels.
        let aligned = (small.mantissa << 1) >> (big.exponent - small.exponent).min(127);
        let mantissa = if big.sign == small.sign {
            (big.mantissa << 1) + aligned
        } else {
            (big.mantissa << 1) - aligned
        };
        Self::with(big.sign, mantissa, big.exponent - 1)
    }

    #[inline]
    pub fn mul(self, other: Self) -> Self {
        let mantissa = mul_shifted(self.mantissa, other.mantissa, 124);
        Self::with(
            self.sign * other.sign,
            mantissa,
            self.exponent + other.exponent + 124,
        )
    }

    /// Long division in three steps. Each digit may be one too low, which the next makes up.
    #[inline]
    pub fn div(self, other: Self) -> Self {
        let (mut rest, mut quotient) = (self.mantissa, 0);
        for step in [42, 42, 43] {
            let digit = rest / ((other.mantissa >> step) + 1);
            rest = (rest << step).wrapping_sub(digit.wrapping_mul(other.mantissa));
            quotient = (quotient << step) + digit;
        }
        quotient += u128::from(rest >= other.mantissa);
        Self::with(
            self.sign * other.sign,
            quotient,
            self.exponent - other.exponent - 127,
        )
    }

    /// The integer root gives half of the bits, and a step of Newton's method the others.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        let odd = self.exponent & 1;
        let square = self.mantissa << (2 - odd);
        let root = whole_root(square);
        let correction = ((square - root * root) << 62) / root;
        let exponent = (self.exponent - 2 + odd) / 2 - 63;
        Self::with(Sign::Positive, (root << 63) + correction, exponent)
    }
}

/// The integer root of a number of 127 or 128 bits: the hardware's, corrected.
#[inline]
fn whole_root(square: u128) -> u128 {
    let rough = ((square >> 66) as i64 as f64).sqrt() * power_of_two(31);
    let guess = (rough as i64 - 1024) as u128 * 4;
    let shortfall = ((square - guess * guess) >> 20) as i64 as f64;
    let mut root = guess + (shortfall * power_of_two(17) / rough - 0.001) as i64 as u128;
    while square - root * root > 2 * root {
        root += 1;
    }
    root
}
