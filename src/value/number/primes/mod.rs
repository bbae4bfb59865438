//! Primes and prime factors.

mod quadratic;
mod ring;
mod split;
mod squares;

use std::fmt;
use std::sync::LazyLock;

use dashu_base::{BitTest, SquareRootRem, UnsignedAbs};
use dashu_int::monty::MontgomeryRepr;
use dashu_int::{IBig, UBig};
use ring::{LongRing, ShortRing};

use super::math::{log2, words};
use super::{MathContext, Number, NumberError, Result, Rounding, cost};
use crate::budget::{Poll, Poller, Stopped};

type Outcome<T> = std::result::Result<T, Stopped<Factoring>>;

/// Trial division goes up to here.
const TRIAL_BOUND: u32 = 1 << 10;

/// The primes below that.
static SMALL_PRIMES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    sieve(TRIAL_BOUND as usize)
        .map(|prime| prime as u32)
        .collect()
});

/// How far the search for a divisor has got.
#[derive(Clone, Copy, Debug)]
pub struct Factoring {
    found: usize,
    /// Those of the part that is being split.
    digits: usize,
    curves: usize,
    /// The percentage of its relations that the sieve has, once it has started.
    sieved: Option<usize>,
}

impl fmt::Display for Factoring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (found, digits) = (self.found, self.digits);
        write!(
            f,
            "{found} prime factors, and a composite part of {digits} digits; "
        )?;
        match self.sieved {
            Some(percent) => write!(f, "{percent}% sieved"),
            None => write!(f, "{} curves tried", self.curves),
        }
    }
}

/// Runs a search for a divisor, with whatever shows its progress and stops it.
pub type DivisorSearch<'a> = &'a mut dyn FnMut(Poll<Factoring>) -> Outcome<UBig>;

/// The primes up to `most`.
pub(super) fn sieve(most: usize) -> impl Iterator<Item = usize> {
    // Position `i` stands for the odd number `2 i + 1`.
    let mut is_composite = vec![false; most.div_ceil(2)];
    for n in (3..=most.isqrt()).step_by(2) {
        if !is_composite[n / 2] {
            is_composite[n * n / 2..]
                .iter_mut()
                .step_by(n)
                .for_each(|multiple| *multiple = true);
        }
    }
    let odd = (1..is_composite.len()).filter(move |&index| !is_composite[index]);
    (most >= 2)
        .then_some(2)
        .into_iter()
        .chain(odd.map(|index| 2 * index + 1))
}

impl Number {
    /// Whether an integer is prime, by the Baillie-PSW test. That is proved right below 2^64, and
    /// is not known to be wrong anywhere.
    pub fn is_prime(&self, math: MathContext) -> Result<bool> {
        let n = self.integer()?;
        if *n < IBig::from(2) {
            return Ok(false);
        }
        math.charge(SMALL_PRIMES.len() as u64 * words(&n) as u64 * 4)?;
        if let Some(prime) = least_small_factor(&n) {
            return Ok(*n == prime.into());
        }
        if *n < (TRIAL_BOUND * TRIAL_BOUND).into() {
            return Ok(true);
        }
        let nanos = n.bit_len() as u64 * cost::modular_step(words(&n));
        Ok(
            math.run(nanos, [&n], |[n]| passes_miller_rabin(&n.unsigned_abs()))?
                && math.run(2 * nanos, [&n], |[n]| passes_lucas(&n.unsigned_abs()))?,
        )
    }

    /// The least prime above this number.
    pub fn next_prime(&self, math: MathContext) -> Result<Self> {
        let one = Self::Small(1);
        let mut candidate = self.round(Rounding::Floor, math)?;
        if candidate.compare(&one, math)?.is_lt() {
            candidate = one.clone();
        }
        loop {
            candidate = candidate.add(&one, math)?;
            if candidate.is_prime(math)? {
                return Ok(candidate);
            }
        }
    }

    /// The prime factors of a positive integer, rising. `supervise` runs each long search.
    pub fn factor<E: From<NumberError>>(
        &self,
        math: MathContext,
        supervise: impl Fn(DivisorSearch) -> std::result::Result<UBig, E>,
    ) -> std::result::Result<Vec<Self>, E> {
        let mut rest = self.integer()?.into_owned();
        if rest < IBig::ONE {
            return Err(NumberError::Domain("only an integer above 0 has prime factors").into());
        }
        let mut primes = Vec::new();
        while let Some(prime) = least_small_factor(&rest) {
            let (quotient, count) = math.remove_factor(rest, prime, usize::MAX)?;
            primes.extend(std::iter::repeat_n(IBig::from(prime), count));
            rest = quotient;
        }
        // Each part comes with how often it divides the number.
        let mut parts = Vec::from_iter((!rest.is_one()).then_some((rest, 1)));
        while let Some((part, count)) = parts.pop() {
            if let Some((root, degree)) = perfect_power(&part, math)? {
                parts.push((root, count * degree));
            } else if Self::from(part.clone()).is_prime(math)? {
                primes.extend(std::iter::repeat_n(part, count));
            } else {
                let digits = (log2(&part) * std::f64::consts::LOG10_2) as usize + 1;
                let progress = Factoring {
                    found: primes.len(),
                    digits,
                    curves: 0,
                    sieved: None,
                };
                let n = (&part).unsigned_abs();
                let divisor = IBig::from(supervise(&mut |poll| {
                    divisor(&n, &mut Poller::new(poll, progress))
                })?);
                parts.extend([(math.div_rem(&part, &divisor)?.0, count), (divisor, count)]);
            }
        }
        primes.sort();
        Ok(primes.into_iter().map(Self::from).collect())
    }
}

fn divisor(n: &UBig, poller: &mut Poller<Factoring>) -> Outcome<UBig> {
    match u128::try_from(n) {
        Ok(short) if n.bit_len() <= ShortRing::BITS => {
            split::divisor(&ShortRing::new(short), n, poller)
        }
        _ => split::divisor(&LongRing(&MontgomeryRepr::new(n.clone()), n), n, poller),
    }
}

/// The least prime factor of a positive integer, if it is small.
fn least_small_factor(n: &IBig) -> Option<u32> {
    let mut primes = SMALL_PRIMES.iter().copied();
    match u32::try_from(n) {
        Ok(n) => primes.find(|&prime| n.is_multiple_of(prime)),
        Err(_) => primes.find(|&prime| n % prime == 0),
    }
}

/// The root and its degree, if a number with no small factors is a power.
fn perfect_power(n: &IBig, math: MathContext) -> Result<Option<(IBig, usize)>> {
    for degree in sieve(n.bit_len() / TRIAL_BOUND.ilog2() as usize) {
        if let Some(root) = super::power::exact_root(n, &degree.into(), math)? {
            return Ok(Some((root, degree)));
        }
    }
    Ok(None)
}

/// The strong test to base 2, for an odd number.
fn passes_miller_rabin(n: &UBig) -> bool {
    let (ring, even) = (MontgomeryRepr::new(n.clone()), n - 1u8);
    let twos = even.trailing_zeros().unwrap_or(0);
    let (first, minus_one) = (ring.reduce(2u8).pow(&(&even >> twos)), ring.reduce(even));
    first == ring.reduce(1u8)
        || std::iter::successors(Some(first), |power| Some(power.sqr()))
            .take(twos)
            .any(|power| power == minus_one)
}

/// The strong Lucas test with Selfridge's parameters, for a number with no small factors.
fn passes_lucas(n: &UBig) -> bool {
    if n.sqrt_rem().1.is_zero() {
        return false;
    }
    // Each candidate is 1 modulo 4, so reciprocity turns its symbol over with no change of sign.
    let size = (5u32..)
        .step_by(2)
        .find(|&size| jacobi(n % size, size) < 0)
        .unwrap_or(5) as i32;
    let discriminant = if size % 4 == 1 { size } else { -size };
    let (ring, even) = (MontgomeryRepr::new(n.clone()), n + 1u8);
    let twos = even.trailing_zeros().unwrap_or(0);
    let (u, v, power) = ring.lucas_uv(1, (1 - discriminant) / 4, &(even >> twos));
    let doubled = std::iter::successors(Some((v, power)), |(v, power)| {
        Some((v.sqr() - power.clone().dbl(), power.sqr()))
    });
    u.is_zero() || doubled.take(twos).any(|(v, _)| v.is_zero())
}

/// The Jacobi symbol, for an odd `n`.
fn jacobi(mut a: u32, mut n: u32) -> i32 {
    let mut symbol = 1;
    while a != 0 {
        let twos = a.trailing_zeros();
        a >>= twos;
        if (twos % 2 == 1 && matches!(n % 8, 3 | 5)) != (a % 4 == 3 && n % 4 == 3) {
            symbol = -symbol;
        }
        (a, n) = (n % a, a);
    }
    if n == 1 { symbol } else { 0 }
}
