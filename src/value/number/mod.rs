//! Exact numbers, true reals and hardware doubles.
//!
//! Small integers, decimals and fractions are held inline and never allocate. Everything else
//! takes a slow path that checks the size limit and charges the budget before it starts work.

mod arithmetic;
mod calculus;
mod cost;
mod counting;
mod double;
mod error;
mod exponential;
mod float;
mod forms;
mod gcd;
mod inline;
mod integers;
mod key;
mod math;
mod parse;
mod power;
mod primes;
mod print;
mod radix;
mod ratio;
mod real;
mod rounding;
mod special;
mod statistics;
mod trigonometry;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;

pub use calculus::Sampler;
use dashu_int::{IBig, UBig};
pub use error::NumberError;
use float::Float;
pub use forms::Abridged;
pub use math::{Angle, MAX_DIGITS, MAX_PRECISION, MathContext, Notation, Settings};
use ratio::Ratio;
pub use real::Real;
pub use rounding::Rounding;

type Result<T> = std::result::Result<T, NumberError>;

/// A number of the language. Every integer that fits an `i64` is `Small`.
#[derive(Clone, Debug)]
pub enum Number {
    /// An integer.
    Small(i64),
    /// Digits that do not end in 0, and how many of them (1 to 18) follow the point.
    #[non_exhaustive]
    Decimal(i64, u8),
    /// A numerator and a denominator above 1, in lowest terms.
    #[non_exhaustive]
    Fraction(i64, u32),
    /// Any other exact number.
    #[non_exhaustive]
    Large(Rc<Large>),
    /// A real number, or a fraction so long that it is worked out only when it must be.
    #[non_exhaustive]
    Real(Rc<Real>),
    /// A hardware double that is finite, and not a negative zero.
    Double(f64),
}

/// An exact number that needs the heap.
#[derive(Debug)]
pub struct Large(Ratio);

impl Number {
    /// The value, if it is an exact integer that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Self::Small(n) => Some(*n),
            _ => None,
        }
    }

    /// Whether this is an exact integer, of any size.
    #[inline]
    pub fn is_integer(&self) -> bool {
        match self {
            Self::Large(large) => large.0.is_integer(),
            _ => matches!(self, Self::Small(_)),
        }
    }

    /// Whether this is a real or a double, and so prints as a rounded decimal.
    #[inline]
    pub fn is_approximate(&self) -> bool {
        match self {
            Self::Real(real) => !real.is_fraction(),
            _ => self.is_double(),
        }
    }

    /// An `f64` near an exact number or a double. For a real, use [`Number::to_double`].
    pub fn to_f64(&self) -> f64 {
        self.quick_double()
            .unwrap_or_else(|| self.ball(64).mid.to_f64())
    }

    /// How the number compares with 0.
    #[inline]
    pub fn signum(&self, math: MathContext) -> Result<Ordering> {
        Ok(match self {
            Self::Small(n) | Self::Decimal(n, _) | Self::Fraction(n, _) => n.cmp(&0),
            Self::Large(large) => large.0.numer.cmp(&IBig::ZERO),
            Self::Real(real) => real.sign(math)?,
            Self::Double(x) => x.total_cmp(&0.0),
        })
    }

    /// The memory that the number holds beside itself. Recipes have a bound of their own.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Large(large) => size_of::<Large>() + 8 * large.0.words(),
            Self::Real(_) => size_of::<Real>(),
            _ => 0,
        }
    }

    /// The value of an exact integer of any size.
    pub fn integer(&self) -> Result<Cow<'_, IBig>> {
        match self.ratio()? {
            ratio if !ratio.is_integer() => Err(NumberError::NotAnInteger),
            Cow::Borrowed(ratio) => Ok(Cow::Borrowed(&ratio.numer)),
            Cow::Owned(ratio) => Ok(Cow::Owned(ratio.numer)),
        }
    }

    /// The value of an integer that must not be negative, for the reason given.
    fn natural(&self, reason: &'static str) -> Result<Cow<'_, IBig>> {
        let n = self.integer()?;
        match *n < IBig::ZERO {
            true => Err(NumberError::Domain(reason)),
            false => Ok(n),
        }
    }

    #[inline]
    fn as_real(&self) -> Option<&Rc<Real>> {
        match self {
            Self::Real(real) => Some(real),
            _ => None,
        }
    }

    /// Whether this is an exact number whose terms are at hand.
    #[inline]
    fn is_worked_out(&self) -> bool {
        !matches!(self, Self::Real(_) | Self::Double(_))
    }

    /// The value of an exact number that is worked out.
    #[inline]
    fn ratio(&self) -> Result<Cow<'_, Ratio>> {
        if let Self::Large(large) = self {
            return Ok(Cow::Borrowed(&large.0));
        }
        let (numer, denom) = self
            .lowest_terms()
            .ok_or_else(|| match self.is_approximate() {
                true => NumberError::Approximate,
                false => NumberError::NotAnInteger,
            })?;
        Ok(Cow::Owned(Ratio {
            numer: numer.into(),
            denom: denom.into(),
        }))
    }
}

impl From<Ratio> for Number {
    fn from(ratio: Ratio) -> Self {
        if let (Ok(numer), Ok(denom)) = (i64::try_from(&ratio.numer), u64::try_from(&ratio.denom))
            && let Some(inline) = Self::from_lowest_terms(numer, denom)
        {
            return inline;
        }
        Self::Large(Rc::new(Large(ratio)))
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(n: i64) -> Self {
        Self::Small(n)
    }
}

impl From<u64> for Number {
    #[inline]
    fn from(n: u64) -> Self {
        i64::try_from(n).map_or_else(|_| IBig::from(n).into(), Self::Small)
    }
}

impl From<usize> for Number {
    #[inline]
    fn from(n: usize) -> Self {
        (n as u64).into()
    }
}

impl From<i128> for Number {
    fn from(n: i128) -> Self {
        i64::try_from(n).map_or_else(|_| IBig::from(n).into(), Self::Small)
    }
}

impl From<IBig> for Number {
    fn from(n: IBig) -> Self {
        Ratio::from(n).into()
    }
}

impl From<UBig> for Number {
    fn from(n: UBig) -> Self {
        IBig::from(n).into()
    }
}
