//! Exact and approximate numbers.
//!
//! Small integers, decimals and fractions are held inline and never allocate. Everything else
//! takes a slow path that checks the size limit and charges the meter before it starts work.

mod arithmetic;
mod error;
mod inline;
mod math;
mod parse;
mod print;
mod ratio;

use std::borrow::Cow;
use std::rc::Rc;

use dashu_int::{IBig, UBig};

pub use error::NumberError;
pub use math::{Angle, MAX_DIGITS, MAX_PRECISION, Math, Settings};
use ratio::Ratio;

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
    pub fn is_integer(&self) -> bool {
        self.ratio().is_integer()
    }

    /// Whether this came from a real function, and so holds only some of its digits.
    pub fn is_approximate(&self) -> bool {
        false
    }

    /// A nearby `f64`, which is infinite or zero outside that type's range.
    pub fn to_f64(&self) -> f64 {
        let ratio = self.ratio();
        ratio.numer.to_f64().value() / ratio.denom.to_f64().value()
    }

    /// The memory that the number holds beside itself.
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Large(large) => size_of::<Large>() + 8 * large.0.words(),
            _ => 0,
        }
    }

    fn ratio(&self) -> Cow<'_, Ratio> {
        match self {
            Self::Large(large) => Cow::Borrowed(&large.0),
            _ => {
                let (numer, denom) = self.lowest_terms().unwrap_or((0, 1));
                Cow::Owned(Ratio {
                    numer: numer.into(),
                    denom: denom.into(),
                })
            }
        }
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
