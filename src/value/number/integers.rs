//! Divisors, modular powers and bits.

use dashu_base::{Abs, BitTest, Gcd, Signed, SquareRoot, UnsignedAbs};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

use super::math::{check_estimate, words};
use super::{MathContext, Number, NumberError, Ratio, Result, cost};

/// A modular power is cut into pieces this long, so that none outlives an interrupt by much.
const POWER_PIECE_NANOS: u64 = 1_000_000_000;

impl Number {
    /// The greatest common divisor, which is never negative.
    pub fn gcd(&self, other: &Self, math: MathContext) -> Result<Self> {
        match (self, other) {
            (&Self::Small(a), &Self::Small(b)) if b != 0 => {
                Ok(a.unsigned_abs().gcd(b.unsigned_abs()).into())
            }
            _ => Ok(math.gcd(&*self.integer()?, &*other.integer()?)?.into()),
        }
    }

    /// The least common multiple, which is never negative.
    pub fn lcm(&self, other: &Self, math: MathContext) -> Result<Self> {
        match self.gcd(other, math)? {
            zero @ Self::Small(0) => Ok(zero),
            common => other.floor_div(&common, math)?.mul(self, math)?.abs(math),
        }
    }

    /// The largest integer whose square is at most this one.
    pub fn isqrt(&self, math: MathContext) -> Result<Self> {
        if let Some(root) = self.to_i64().and_then(i64::checked_isqrt) {
            return Ok(root.into());
        }
        let n = self.natural("a negative number has no real square root")?;
        let nanos = cost::root(words(&n), 2);
        Ok(math.run(nanos, [&n], |[n]| n.unsigned_abs().sqrt())?.into())
    }

    /// The power's floored remainder. A negative exponent uses the modular inverse.
    pub fn powmod(&self, exponent: &Self, modulus: &Self, math: MathContext) -> Result<Self> {
        self.integer()?;
        let (exponent, size) = (exponent.integer()?, modulus.integer()?.into_owned().abs());
        let mut base = self
            .modulo(&size.clone().into(), math)?
            .integer()?
            .into_owned();
        if size.is_one() {
            return Ok(Self::Small(0));
        }
        if exponent.is_negative() {
            base = inverse(&base, &size, math)?;
        }
        let bit_nanos = cost::modular_step(words(&size));
        let piece_bits = (POWER_PIECE_NANOS / bit_nanos).max(1) as usize;
        let mut power = IBig::ONE;
        let exponent = exponent.into_owned().unsigned_abs();
        for start in (0..exponent.bit_len()).step_by(piece_bits).rev() {
            let mut piece = &exponent >> start;
            piece.clear_high_bits(piece_bits);
            let nanos = bit_nanos * (exponent.bit_len() - start).min(2 * piece_bits) as u64;
            power = math.run(nanos, [&power, &base, &size], move |[power, base, size]| {
                let ring = ConstDivisor::new(size.unsigned_abs());
                let mut result = ring.reduce(base.clone()).pow(&piece);
                if !power.is_one() {
                    result *= ring.reduce(power.clone()).pow(&(UBig::ONE << piece_bits));
                }
                result.residue().into()
            })?;
        }
        Self::from(power).modulo(modulus, math)
    }

    /// The bits set in both, in two's complement.
    #[inline]
    pub fn bit_and(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.bitwise(other, |a, b| a & b, |a, b| a & b, math)
    }

    /// The bits set in either, in two's complement.
    #[inline]
    pub fn bit_or(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.bitwise(other, |a, b| a | b, |a, b| a | b, math)
    }

    /// The bits set in just one, in two's complement.
    #[inline]
    pub fn bit_xor(&self, other: &Self, math: MathContext) -> Result<Self> {
        self.bitwise(other, |a, b| a ^ b, |a, b| a ^ b, math)
    }

    /// Every bit flipped, in two's complement.
    pub fn bit_not(&self, math: MathContext) -> Result<Self> {
        self.bit_xor(&Self::Small(-1), math)
    }

    /// Times two to the `count`.
    pub fn shift_left(&self, count: &Self, math: MathContext) -> Result<Self> {
        if let (&Self::Small(n), &Self::Small(count @ 0..64)) = (self, count)
            && n << count >> count == n
        {
            return Ok(Self::Small(n << count));
        }
        let (n, count) = (self.integer()?, count.shift_count()?);
        if n.is_zero() {
            return Ok(Self::Small(0));
        }
        check_estimate((n.bit_len() - 1) as f64 + count as f64)?;
        math.charge(cost::pass(words(&n) + count / 64))?;
        Ratio::from(&*n << count).checked(math)
    }

    /// Divided by two to the `count`, rounding down.
    pub fn shift_right(&self, count: &Self, math: MathContext) -> Result<Self> {
        if let (&Self::Small(n), &Self::Small(count @ 0..)) = (self, count) {
            return Ok(Self::Small(n >> count.min(63)));
        }
        let (n, count) = (self.integer()?, count.shift_count()?);
        math.charge(cost::pass(words(&n)))?;
        Ok((&*n >> count.min(n.bit_len() + 1)).into())
    }

    /// How many bits are set.
    pub fn popcount(&self, math: MathContext) -> Result<Self> {
        let n = self.natural("a negative integer has endless ones; `64 wrap` keeps the last 64")?;
        math.charge(cost::pass(words(&n)))?;
        let counts = n
            .as_sign_words()
            .1
            .iter()
            .map(|word| u64::from(word.count_ones()));
        Ok(counts.sum::<u64>().into())
    }

    /// The last `bits` bits, as an integer without a sign.
    pub fn wrap(&self, bits: &Self, math: MathContext) -> Result<Self> {
        if bits.integer()?.signum() != IBig::ONE {
            return Err(NumberError::Domain("a word has at least one bit"));
        }
        let one = Self::Small(1);
        self.bit_and(&one.shift_left(bits, math)?.sub(&one, math)?, math)
    }

    /// The last `bits` bits, as an integer in two's complement.
    pub fn signed(&self, bits: &Self, math: MathContext) -> Result<Self> {
        let (unsigned, one) = (self.wrap(bits, math)?, Self::Small(1));
        let sign_bit = one.shift_left(&bits.sub(&one, math)?, math)?;
        unsigned.bit_xor(&sign_bit, math)?.sub(&sign_bit, math)
    }

    /// The last `bits` bits, rotated left by `count`.
    pub fn rotate_left(&self, count: &Self, bits: &Self, math: MathContext) -> Result<Self> {
        let word = self.wrap(bits, math)?;
        let count = count.modulo(bits, math)?;
        let carried = word.shift_right(&bits.sub(&count, math)?, math)?;
        word.shift_left(&count, math)?
            .bit_or(&carried, math)?
            .wrap(bits, math)
    }

    fn shift_count(&self) -> Result<usize> {
        let count = self.natural("a shift count cannot be negative")?;
        Ok(usize::try_from(&*count).unwrap_or(usize::MAX))
    }

    #[inline]
    fn bitwise(
        &self,
        other: &Self,
        small: fn(i64, i64) -> i64,
        large: fn(&IBig, &IBig) -> IBig,
        math: MathContext,
    ) -> Result<Self> {
        if let (&Self::Small(a), &Self::Small(b)) = (self, other) {
            return Ok(Self::Small(small(a, b)));
        }
        let (a, b) = (self.integer()?, other.integer()?);
        math.charge(cost::pass(words(&a) + words(&b)))?;
        Ratio::from(large(&a, &b)).checked(math)
    }
}

fn inverse(n: &IBig, modulus: &IBig, math: MathContext) -> Result<IBig> {
    let nanos = cost::modular_inverse(words(modulus));
    let inverse = math.run(nanos, [n, modulus], |[n, modulus]| {
        let ring = ConstDivisor::new(modulus.unsigned_abs());
        ring.reduce(n.clone())
            .inv()
            .map(|inverse| inverse.residue().into())
    })?;
    inverse.ok_or(NumberError::Domain(
        "a negative exponent needs a base that shares no factor with the modulus",
    ))
}
