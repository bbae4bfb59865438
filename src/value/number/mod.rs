//! Exact and approximate numbers.
//!
//! Small integers, decimals and fractions are held inline and never allocate. Everything else
//! takes a slow path that checks the size limit and charges the budget before it starts work.

mod approx;
mod arithmetic;
mod counting;
mod error;
mod exponential;
mod float;
mod forms;
mod inline;
mod integers;
mod key;
mod math;
mod parse;
mod power;
mod print;
mod radix;
mod ratio;
mod rounding;
mod statistics;
mod trigonometry;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;

use approx::Approx;
use dashu_int::{IBig, UBig};
pub use error::NumberError;
use float::Float;
pub use forms::Abridged;
pub use math::{Angle, MAX_DIGITS, MAX_PRECISION, MathContext, Settings};
use ratio::Ratio;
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
    /// Any other number.
    #[non_exhaustive]
    Large(Rc<Large>),
}

/// A number that needs the heap.
#[derive(Debug)]
pub struct Large(Kind);

#[derive(Debug)]
enum Kind {
    Exact(Ratio),
    Approx(Approx),
}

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
        matches!(self, Self::Small(_))
            || matches!(self.kind(), Some(Kind::Exact(ratio)) if ratio.is_integer())
    }

    /// Whether this came from a real function, and so holds only some of its digits.
    #[inline]
    pub fn is_approximate(&self) -> bool {
        self.as_approx().is_some()
    }

    /// A nearby `f64`, which is infinite or zero outside that type's range.
    pub fn to_f64(&self) -> f64 {
        self.float(64).to_f64()
    }

    /// How the number compares with 0.
    #[inline]
    pub fn signum(&self) -> Ordering {
        match self {
            Self::Small(n) | Self::Decimal(n, _) | Self::Fraction(n, _) => n.cmp(&0),
            Self::Large(large) => match &large.0 {
                Kind::Exact(ratio) => ratio.numer.cmp(&IBig::ZERO),
                Kind::Approx(approx) => approx.value.signum(),
            },
        }
    }

    /// The memory that the number holds beside itself.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        match self.kind() {
            Some(Kind::Exact(ratio)) => size_of::<Large>() + 8 * ratio.words(),
            Some(Kind::Approx(approx)) => size_of::<Large>() + 8 * approx.value.words(),
            None => 0,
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
        self.signum()
            .is_ge()
            .then_some(n)
            .ok_or(NumberError::Domain(reason))
    }

    #[inline]
    fn kind(&self) -> Option<&Kind> {
        match self {
            Self::Large(large) => Some(&large.0),
            _ => None,
        }
    }

    #[inline]
    fn as_approx(&self) -> Option<&Approx> {
        match self.kind()? {
            Kind::Approx(approx) => Some(approx),
            Kind::Exact(_) => None,
        }
    }

    /// The value of an exact number.
    #[inline]
    fn ratio(&self) -> Result<Cow<'_, Ratio>> {
        if let Some(Kind::Exact(ratio)) = self.kind() {
            return Ok(Cow::Borrowed(ratio));
        }
        let (numer, denom) = self.lowest_terms().ok_or(NumberError::Approximate)?;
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
        Self::Large(Rc::new(Large(Kind::Exact(ratio))))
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
