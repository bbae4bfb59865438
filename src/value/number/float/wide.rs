//! An `f64` with an exponent that does not overflow, for errors and slopes.

use std::ops::{Add, Div, Mul, Neg, Sub};

/// A number within this many powers of two of 1 is held as a plain `f64`, which is the fast case.
const PLAIN_RANGE: i64 = 250;

/// Past this exponent a number is infinite. Below its negative, it is rounded up.
const MAX_EXPONENT: i64 = 1 << 40;

/// `mantissa` times two to the `exponent`.
#[derive(Clone, Copy, Debug)]
pub struct Wide {
    mantissa: f64,
    exponent: i64,
}

/// For an exponent that a normal `f64` can have.
#[inline]
pub const fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl From<f64> for Wide {
    #[inline(always)]
    fn from(x: f64) -> Self {
        let field = (x.to_bits() >> 52 & 0x7ff) as i64;
        match (1023 - PLAIN_RANGE..1023 + PLAIN_RANGE).contains(&field) || x == 0.0 {
            true => Self::plain(x),
            false => Self::far(x, 0),
        }
    }
}

impl Wide {
    pub const ZERO: Self = Self::plain(0.0);
    pub const ONE: Self = Self::plain(1.0);
    pub const INFINITE: Self = Self::plain(f64::INFINITY);

    const fn plain(mantissa: f64) -> Self {
        Self {
            mantissa,
            exponent: 0,
        }
    }

    /// `mantissa` is 0, or within twice the plain range.
    #[inline]
    pub fn new(mantissa: f64, exponent: i64) -> Self {
        match exponent.abs() <= 2 * PLAIN_RANGE {
            true => Self::from(mantissa * power_of_two(exponent)),
            false => Self::far(mantissa, exponent),
        }
    }

    #[inline(never)]
    fn far(mantissa: f64, exponent: i64) -> Self {
        if mantissa.is_nan() {
            return Self::INFINITE;
        }
        if mantissa == 0.0 || mantissa.is_infinite() {
            return Self::plain(mantissa);
        }
        let (mantissa, exponent) = Self { mantissa, exponent }.parts();
        if exponent > MAX_EXPONENT {
            return Self::plain(mantissa * f64::INFINITY);
        }
        let exponent = exponent.max(-MAX_EXPONENT);
        Self { mantissa, exponent }
    }

    /// A mantissa from 1 to 2 and its exponent, for a finite number that is not 0.
    pub fn parts(self) -> (f64, i64) {
        let own = (self.mantissa.abs().to_bits() >> 52) as i64 - 1023;
        (self.mantissa * power_of_two(-own), self.exponent + own)
    }

    /// Two to any power.
    pub fn exp2(power: f64) -> Self {
        let power = power.clamp(-2.0 * MAX_EXPONENT as f64, 2.0 * MAX_EXPONENT as f64);
        Self::new(power.fract().exp2(), power.trunc() as i64)
    }

    /// The base-2 logarithm of the magnitude.
    pub fn log2(self) -> f64 {
        self.mantissa.abs().log2() + self.exponent as f64
    }

    /// The value, if it is held as a plain `f64`.
    #[inline]
    pub fn to_plain(self) -> Option<f64> {
        (self.exponent == 0).then_some(self.mantissa)
    }

    /// Infinite or zero outside the range of an `f64`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.exponent {
            0 => self.mantissa,
            exponent => self.mantissa * (exponent as f64).exp2(),
        }
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        self.mantissa.is_finite()
    }

    /// 1 or -1.
    #[inline]
    pub fn sign(self) -> f64 {
        self.mantissa.signum()
    }

    #[inline]
    pub fn abs(mut self) -> Self {
        self.mantissa = self.mantissa.abs();
        self
    }

    #[inline]
    pub fn exceeds(self, other: Self) -> bool {
        if self.exponent == other.exponent {
            return self.mantissa > other.mantissa;
        }
        (self - other).mantissa > 0.0
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        if other.exceeds(self) { other } else { self }
    }

    /// The square root of the magnitude.
    pub fn sqrt(self) -> Self {
        let odd = self.exponent & 1;
        Self::new(
            (self.mantissa.abs() * power_of_two(odd)).sqrt(),
            self.exponent >> 1,
        )
    }

    #[inline(never)]
    fn add_unaligned(self, other: Self) -> Self {
        if self.is_zero() || !other.is_finite() {
            return other;
        }
        if other.is_zero() || !self.is_finite() {
            return self;
        }
        let ((a, a_exponent), (b, b_exponent)) = (self.parts(), other.parts());
        let exponent = a_exponent.max(b_exponent);
        let aligned = |x: f64, own: i64| x * power_of_two((own - exponent).max(-100));
        Self::new(aligned(a, a_exponent) + aligned(b, b_exponent), exponent)
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if self.exponent == other.exponent {
            return Self::new(self.mantissa + other.mantissa, self.exponent);
        }
        self.add_unaligned(other)
    }
}

impl Neg for Wide {
    type Output = Self;

    #[inline]
    fn neg(mut self) -> Self {
        self.mantissa = -self.mantissa;
        self
    }
}

impl Sub for Wide {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(
            self.mantissa * other.mantissa,
            self.exponent + other.exponent,
        )
    }
}

impl Mul<f64> for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }
}

impl Div for Wide {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        Self::new(
            self.mantissa / other.mantissa,
            self.exponent - other.exponent,
        )
    }
}
