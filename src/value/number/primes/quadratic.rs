//! The self-initialising quadratic sieve, with one large prime.
//!
//! It collects numbers whose squares modulo `n` have only small prime factors, and multiplies some
//! of them into a congruence of two squares. Its time depends on `n`, not on the factors.

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rustc_hash::{FxHashMap, FxHashSet};

use super::squares::{Relation, combine};
use super::{Factoring, Outcome, jacobi, sieve};
use crate::budget::Poller;
use crate::value::number::math::log2;

/// The lengths of the numbers that the sieve is for. Past them, its values would not fit an `i128`.
pub const BITS: std::ops::RangeInclusive<usize> = 85..=200;

/// Primes below this take long to sieve with and add little.
const LEAST_SIEVED: u32 = 30;

/// A relation may have one prime that is up to this many times the largest of the base.
const LARGE_PRIME_FACTOR: u64 = 60;

/// A prime of the factor base, with a square root of the number modulo it.
#[derive(Clone, Copy)]
struct BasePrime {
    value: u32,
    root: u32,
}

fn power(base: u64, exponent: u32, prime: u32) -> u64 {
    (0..32 - exponent.leading_zeros())
        .rev()
        .fold(1, |result, bit| {
            let square = result * result % u64::from(prime);
            if exponent >> bit & 1 == 1 {
                square * base % u64::from(prime)
            } else {
                square
            }
        })
}

fn inverse(n: u64, prime: u32) -> u64 {
    power(n, prime - 2, prime)
}

/// Knuth and Schroeppel's choice: the multiplier with which most small primes divide the values.
fn multiplier(n: &UBig) -> u32 {
    let residues = Vec::from_iter(
        sieve(200)
            .skip(1)
            .map(|prime| (prime as u32, n % prime as u32)),
    );
    let score = |k: u32| {
        let twos = [2.0, 0.5, 1.0, 0.5][(k * (n % 8u32) % 8 / 2) as usize];
        let shares = residues.iter().map(|&(prime, residue)| {
            f64::from(1 + jacobi(k * residue % prime, prime)) * f64::from(prime).log2()
                / f64::from(prime)
        });
        twos + shares.sum::<f64>() - f64::from(k).log2() / 2.0
    };
    let scored = [1, 3, 5, 7, 11, 13, 15, 17, 19, 21, 23, 29, 31].map(|k| (k, score(k)));
    scored
        .into_iter()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(1, |best| best.0)
}

struct Sieve {
    /// The number times its multiplier.
    target: IBig,
    /// The odd primes modulo which it is a square.
    base: Vec<BasePrime>,
    /// Each polynomial is sieved from the negative of this, up to it.
    reach: i128,
    relations: Vec<Relation>,
    /// The relations that wait for another with the same large prime.
    partial: FxHashMap<u64, Relation>,
}

/// A proper divisor of `n`, which is composite, no perfect power, and has no small factors.
pub fn divisor(n: &UBig, poller: &mut Poller<Factoring>) -> Outcome<UBig> {
    let target = n * multiplier(n);
    let size = (n.bit_len() as f64 / 20.0 + 2.0).exp2() as usize;
    let mut base = Vec::new();
    for value in sieve(40 * size).skip(1).map(|prime| prime as u32) {
        let residue = &target % value;
        if residue == 0 && n % value == 0 {
            return Ok(value.into());
        } else if base.len() < size && jacobi(residue, value) >= 0 {
            poller.tick(value as usize)?;
            // The squares are the sums of the odd numbers.
            let (mut root, mut square) = (0, 0);
            while square != residue {
                square += 2 * root + 1;
                square -= if square >= value { value } else { 0 };
                root += 1;
            }
            base.push(BasePrime { value, root });
        }
    }
    let mut sieve = Sieve {
        target: target.into(),
        reach: (64 * size).next_power_of_two().min(1 << 15) as i128,
        base,
        relations: Vec::new(),
        partial: FxHashMap::default(),
    };
    let primes = Vec::from_iter(
        [2].into_iter()
            .chain(sieve.base.iter().map(|prime| prime.value)),
    );
    let (mut used, mut seed, mut wanted) = (FxHashSet::default(), 0, primes.len() + 8);
    loop {
        while sieve.relations.len() < wanted {
            poller.progress.sieved = Some(100 * sieve.relations.len() / wanted);
            poller.tick(1_000)?;
            let factors = sieve.choose_factors(&mut seed);
            if used.insert(factors.clone()) {
                sieve.run_family(&factors, poller)?;
            }
        }
        if let Some(x) = combine(&sieve.relations, &primes, n, poller)? {
            return Ok(x.gcd(n));
        }
        wanted += 16;
    }
}

impl Sieve {
    /// The positions of primes whose product, as a leading coefficient, keeps the values least.
    fn choose_factors(&self, seed: &mut u64) -> Vec<usize> {
        let log = |index: usize| f64::from(self.base[index].value).log2();
        let mut rest = log2(&self.target) / 2.0 + 0.5 - (self.reach as f64).log2();
        let count = (rest / log(self.base.len() / 2).min(11.0)).ceil();
        let position = |bits: f64| {
            self.base
                .partition_point(|prime| f64::from(prime.value) < bits.exp2())
        };
        let (middle, mut factors) = (position(rest / count), Vec::new());
        while factors.len() < count as usize {
            *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let random = (*seed >> 33) as usize;
            let index = match factors.len() + 1 == count as usize {
                true => position(rest) + random % 4,
                false => middle * 2 / 3 + random % middle,
            };
            if self.base.get(index).is_none_or(|prime| prime.root == 0) || factors.contains(&index)
            {
                rest += factors.pop().map_or(0.0, log);
            } else {
                rest -= log(index);
                factors.push(index);
            }
        }
        factors.sort_unstable();
        factors
    }

    /// Sieves each polynomial `(a x + b)^2 - n` whose `a` is the product of `factors`.
    fn run_family(&mut self, factors: &[usize], poller: &mut Poller<Factoring>) -> Outcome<()> {
        let a: i128 = factors
            .iter()
            .map(|&index| i128::from(self.base[index].value))
            .product();
        let residue = |n: i128, prime: u32| n.rem_euclid(prime.into()) as u64;
        // Any choice of signs for these gives a `b` whose square is `n` modulo `a`.
        let parts = Vec::from_iter(factors.iter().map(|&index| {
            let BasePrime { value, root } = self.base[index];
            let others = a / i128::from(value);
            others
                * i128::from(
                    inverse(residue(others, value), value) * u64::from(root) % u64::from(value),
                )
        }));
        let mut b: i128 = parts.iter().sum();
        let (mut roots, mut shifts) = (Vec::new(), vec![Vec::new(); parts.len()]);
        for &BasePrime { value, root } in &self.base {
            let over_a = inverse(residue(a, value), value);
            let solve = |n: i128| (residue(n, value) * over_a % u64::from(value)) as u32;
            roots.push([1, -1].map(|sign| solve(sign * i128::from(root) - b + a * self.reach)));
            shifts
                .iter_mut()
                .zip(&parts)
                .for_each(|(shift, part)| shift.push(solve(2 * part)));
        }
        for number in 1..=1usize << (parts.len() - 1) {
            poller.tick(4 * self.reach as usize)?;
            self.run_polynomial(a, b, factors, &roots);
            // In the order of a Gray code, one sign changes at a time.
            let changed = number.trailing_zeros() as usize;
            let is_lowered = number >> changed & 2 == 0;
            b += if is_lowered { -2 } else { 2 } * parts[changed];
            for ((pair, &shift), prime) in roots.iter_mut().zip(&shifts[changed]).zip(&self.base) {
                let shift = if is_lowered {
                    shift
                } else {
                    prime.value - shift
                };
                *pair =
                    pair.map(|root| (root + shift).min((root + shift).wrapping_sub(prime.value)));
            }
        }
        Ok(())
    }

    fn run_polynomial(&mut self, a: i128, b: i128, factors: &[usize], roots: &[[u32; 2]]) {
        let Ok(c) = i128::try_from((IBig::from(b).pow(2) - &self.target) / a) else {
            return;
        };
        let largest = self.base.last().map_or(0, |prime| u64::from(prime.value));
        let large_bound = largest * LARGE_PRIME_FACTOR;
        // A cell whose logarithms add up to nearly that of its value gets its top bit set.
        let threshold = c.unsigned_abs().ilog2() - large_bound.ilog2() - 6;
        let mut cells = vec![128 - threshold as u8; 2 * self.reach as usize];
        for (index, (prime, pair)) in self.base.iter().zip(roots).enumerate() {
            if prime.value < LEAST_SIEVED || prime.root == 0 || factors.contains(&index) {
                continue;
            }
            let (step, log) = (prime.value as usize, (prime.value * 3 / 2).ilog2() as u8);
            let (mut low, gap) = (
                pair[0].min(pair[1]) as usize,
                pair[0].abs_diff(pair[1]) as usize,
            );
            while low + gap < cells.len() {
                cells[low] = cells[low].wrapping_add(log);
                cells[low + gap] = cells[low + gap].wrapping_add(log);
                low += step;
            }
            if let Some(cell) = cells.get_mut(low) {
                *cell = cell.wrapping_add(log);
            }
        }
        let blocks = cells
            .chunks(64)
            .enumerate()
            .filter(|(_, block)| !block.is_ascii());
        let places = blocks.flat_map(|(start, block)| (64 * start as u32..).zip(block));
        for (place, _) in places.filter(|(_, cell)| !cell.is_ascii()) {
            let x = i128::from(place) - self.reach;
            let value = (a * x + 2 * b) * x + c;
            let twos = value.trailing_zeros();
            let (mut rest, mut primes) = (value.unsigned_abs() >> twos, vec![0; twos as usize]);
            primes.extend(factors.iter().map(|index| index + 1));
            let hits = self.base.iter().zip(roots).enumerate();
            let hits = hits.filter(|(_, (prime, pair))| pair.contains(&(place % prime.value)));
            for index in hits.map(|(index, _)| index).chain(factors.iter().copied()) {
                while rest.is_multiple_of(self.base[index].value.into()) {
                    rest /= u128::from(self.base[index].value);
                    primes.push(index + 1);
                }
            }
            if rest <= large_bound.into() {
                let root = IBig::from(a * x + b).unsigned_abs();
                self.keep(
                    Relation {
                        root,
                        is_negative: value < 0,
                        primes,
                        large: 1,
                    },
                    rest as u64,
                );
            }
        }
    }

    fn keep(&mut self, mut relation: Relation, large: u64) {
        if large == 1 {
            self.relations.push(relation);
        } else if let Some(other) = self.partial.get(&large) {
            relation.root *= &other.root;
            relation.is_negative ^= other.is_negative;
            relation.primes.extend(&other.primes);
            self.relations.push(Relation { large, ..relation });
        } else {
            self.partial.insert(large, relation);
        }
    }
}
