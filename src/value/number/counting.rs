//! Factorials and binomial coefficients.

use std::f64::consts::{E, LOG2_E, TAU};

use super::math::{MAX_BITS, check_estimate, log2};
use super::{MathContext, Number, NumberError, Result};

impl Number {
    /// The factorial. That of any number but an integer comes from the gamma function.
    pub fn factorial(&self, math: MathContext) -> Result<Self> {
        if !self.is_integer() {
            return self.with_true_values(|x| x.add(&Self::Small(1), math)?.gamma(math), math);
        }
        let n = count(&*self.natural("a negative integer has no factorial")?)?;
        if n <= 20 {
            return Ok(Self::Small((1..=n as i64).product()));
        }
        let size = n as f64;
        check_estimate(size * (size / E).log2() + (TAU * size).log2() / 2.0)?;
        // Squaring and multiplying over the bits of the primes' exponents keeps the products few.
        let exponents: Vec<(usize, usize)> = primes(n, math)?
            .skip(1)
            .map(|prime| (prime, powers(prime, n).map(|power| n / power).sum()))
            .collect();
        let mut odd_part = Self::Small(1);
        for bit in (0..n.ilog2()).rev() {
            let chosen = exponents
                .iter()
                .filter(|(_, exponent)| exponent >> bit & 1 == 1);
            let factor = Self::product(chosen.map(|&(prime, _)| Self::from(prime)), math)?;
            odd_part = odd_part.mul(&odd_part, math)?.mul(&factor, math)?;
        }
        odd_part.shift_left(&(n - n.count_ones() as usize).into(), math)
    }

    /// The ways to choose `k` things from this many.
    pub fn choose(&self, k: &Self, math: MathContext) -> Result<Self> {
        const NEGATIVE: &str = "a count of things cannot be negative";
        let (n, chosen) = (self.natural(NEGATIVE)?, k.natural(NEGATIVE)?);
        if chosen > n {
            return Ok(Self::Small(0));
        }
        let k = count(&(&*n - &*chosen).min(chosen.into_owned()))?;
        if k == 0 {
            return Ok(Self::Small(1));
        }
        let (size, spread) = (k as f64, log2(&n) - (k as f64).log2());
        let share = (-spread).exp2().max(1e-12);
        let entropy = spread - (1.0 - share) * (-share).ln_1p() / share * LOG2_E;
        check_estimate(size * entropy - (8.0 * size).log2() / 2.0)?;
        // Cancel k! out of n, n-1, ... first, so that no product is larger than the result.
        let mut factors = Vec::new();
        for i in 0..k {
            math.budget.charge_items(1)?;
            factors.push(self.sub(&i.into(), math)?);
        }
        for prime in primes(k, math)? {
            for power in powers(prime, k) {
                let first = self.modulo(&power.into(), math)?.to_i64().unwrap_or(0) as usize;
                for factor in factors[first..].iter_mut().step_by(power).take(k / power) {
                    math.budget.charge_items(1)?;
                    *factor = factor.floor_div(&prime.into(), math)?;
                }
            }
        }
        Self::product(factors, math)
    }
}

/// A count of factors, each of which adds at least a bit to the result.
fn count(n: &dashu_int::IBig) -> Result<usize> {
    usize::try_from(n)
        .ok()
        .filter(|&n| n <= MAX_BITS)
        .ok_or(NumberError::TooManyDigits)
}

/// The powers of `prime`, from itself up to `most`.
fn powers(prime: usize, most: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(prime), move |power| power.checked_mul(prime))
        .take_while(move |&power| power <= most)
}

fn primes(most: usize, math: MathContext) -> Result<impl Iterator<Item = usize>> {
    math.budget.charge_bytes(2 * most)?;
    Ok(super::primes::sieve(most))
}
