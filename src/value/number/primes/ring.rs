//! Arithmetic modulo an odd number, in Montgomery's form.

use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_int::monty::{Montgomery, MontgomeryRepr};

use crate::value::number::cost;

/// What the methods of factoring need of the integers modulo `n`.
pub trait Ring {
    type Element: Clone;

    fn element(&self, value: u64) -> Self::Element;
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    /// The greatest common divisor with `n`.
    fn gcd(&self, a: &Self::Element) -> UBig;
    /// The time of one multiplication.
    fn nanos(&self) -> usize;
}

/// A modulus of up to `ShortRing::BITS`, for which nothing is allocated.
pub struct ShortRing {
    modulus: u128,
    /// Its inverse modulo 2^128.
    inverse: u128,
}

impl ShortRing {
    pub const BITS: usize = 127;

    pub fn new(modulus: u128) -> Self {
        // Each step of Newton's method doubles the bits that are right, from three.
        let step = |inverse: u128, _| {
            inverse.wrapping_mul(2u128.wrapping_sub(modulus.wrapping_mul(inverse)))
        };
        let inverse = (0..6).fold(modulus, step);
        Self { modulus, inverse }
    }
}

impl Ring for ShortRing {
    type Element = u128;

    fn element(&self, value: u64) -> u128 {
        (UBig::from(value) << 128) % self.modulus
    }

    #[inline]
    fn add(&self, a: &u128, b: &u128) -> u128 {
        self.sub(&(a + b), &self.modulus)
    }

    #[inline]
    fn sub(&self, a: &u128, b: &u128) -> u128 {
        let difference = a.wrapping_sub(*b);
        difference.wrapping_add(self.modulus & (difference as i128 >> 127) as u128)
    }

    #[inline]
    fn mul(&self, a: &u128, b: &u128) -> u128 {
        let (low, high) = a.carrying_mul(*b, 0);
        let (_, excess) = low.wrapping_mul(self.inverse).carrying_mul(self.modulus, 0);
        self.sub(&high, &excess)
    }

    fn gcd(&self, a: &u128) -> UBig {
        (*a).gcd(self.modulus).into()
    }

    fn nanos(&self) -> usize {
        6
    }
}

/// Any odd modulus.
pub struct LongRing<'a>(pub &'a MontgomeryRepr, pub &'a UBig);

impl<'a> Ring for LongRing<'a> {
    type Element = Montgomery<'a>;

    fn element(&self, value: u64) -> Montgomery<'a> {
        self.0.reduce(value)
    }

    fn add(&self, a: &Montgomery<'a>, b: &Montgomery<'a>) -> Montgomery<'a> {
        a + b
    }

    fn sub(&self, a: &Montgomery<'a>, b: &Montgomery<'a>) -> Montgomery<'a> {
        a - b
    }

    fn mul(&self, a: &Montgomery<'a>, b: &Montgomery<'a>) -> Montgomery<'a> {
        a * b
    }

    fn gcd(&self, a: &Montgomery<'a>) -> UBig {
        a.residue().gcd(self.1)
    }

    fn nanos(&self) -> usize {
        cost::modular_step(self.1.as_words().len()) as usize
    }
}
