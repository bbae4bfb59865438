//! Exact elimination without long fractions: modulo many primes, then the Chinese remainder theorem.
//!
//! By Cramer's rule the determinant, and each unknown times it, is a minor of the system. Hadamard's
//! bound on minors says how many primes prove them, and the rank.

use dashu_base::{BitTest, Signed};
use dashu_int::{IBig, UBig};

use super::{Matrix, Reduction};
use crate::diagnostic::Result;
use crate::value::{Context, Number, Value};

/// The primes are just below this power of two, so that [`TERMS`] products add up within 128 bits.
const PRIME_BITS: u32 = 60;
const TERMS: usize = 255;

/// Plain elimination is quicker for fewer rows, or for more bits than this times the rows squared.
const FEWEST_ROWS: usize = 5;
const MOST_BITS: f64 = 200.0;

/// Reduces `rows` as [`super::elimination::reduce`] does, if they are exact and it is worth it.
pub(super) fn reduce(
    rows: &[Vec<Value>],
    width: usize,
    context: &Context,
) -> Result<Option<Reduction>> {
    let (height, math) = (rows.len(), context.math);
    let is_exact = |entry: &Value| matches!(entry, Value::Number(it) if !it.is_approximate());
    if height.min(width) < FEWEST_ROWS || !rows.iter().flatten().all(is_exact) {
        return Ok(None);
    }
    let (mut integers, mut scale) = (Vec::new(), Number::Small(1));
    for row in rows {
        let (row, multiple) = clear_denominators(row, context)?;
        scale = scale.mul(&multiple, math)?;
        integers.push(row);
    }
    let mut lengths = Vec::from_iter(integers.iter().map(|row| log2_length(row)));
    lengths.sort_by(|a, b| b.total_cmp(a));
    let bound = lengths.iter().take(width).sum::<f64>() + 2.0;
    if bound > MOST_BITS * (height.min(width) as f64).powi(2) {
        return Ok(None);
    }

    // The minors are known modulo `modulus`. A prime that divides the determinant only adds to `tried`.
    let (mut minors, mut modulus, mut rank) = (Vec::new(), UBig::ONE, 0);
    let (mut prime, mut tried) = (PrimeField(1 << PRIME_BITS), 0.0);
    while (modulus.bit_len() as f64) < bound + 1.0 {
        if minors.is_empty() && (tried > bound || rank == height.min(width)) {
            return Ok(Some(Reduction {
                rank,
                factors: vec![0_i64.into()],
                solution: None,
            }));
        }
        (prime, tried) = (prime.previous(), tried + f64::from(PRIME_BITS - 1));
        let (found, residues) = prime.eliminate(&integers, width, context)?;
        rank = rank.max(found);
        if residues.is_empty() {
            continue;
        }
        minors.resize(residues.len(), UBig::ZERO);
        context.charge_bytes(minors.len() * (64 + modulus.bit_len() / 16))?;
        let inverse = prime.inverse(&modulus % prime.0);
        for (minor, residue) in minors.iter_mut().zip(residues) {
            *minor += &modulus * prime.mul(prime.sub(residue, &*minor % prime.0), inverse);
        }
        modulus *= prime.0;
    }

    let half = &modulus >> 1;
    let mut minors = minors.into_iter().map(|minor| match minor > half {
        true => Number::from(IBig::from(minor) - &modulus),
        false => minor.into(),
    });
    let determinant = minors.next().unwrap_or(Number::Small(0));
    let unknowns = minors.map(|minor| Ok(minor.div(&determinant, math)?.into()));
    let unknowns: Vec<Value> = unknowns.collect::<Result<_>>()?;
    let rows = unknowns.chunks(height).map(<[Value]>::to_vec).collect();
    Ok(Some(Reduction {
        rank,
        factors: vec![determinant.div(&scale, math)?.into()],
        solution: Some(Matrix { rows }.transposed()),
    }))
}

/// The least multiple of a row of exact numbers that is all integers, and which multiple it is.
fn clear_denominators(row: &[Value], context: &Context) -> Result<(Vec<IBig>, Number)> {
    context.charge_items(row.len())?;
    let math = context.math;
    let numbers = row.iter().filter_map(|entry| match entry {
        Value::Number(number) => Some(number),
        _ => None,
    });
    let mut multiple = Number::Small(1);
    for number in numbers.clone().filter(|number| !number.is_integer()) {
        multiple = multiple.lcm(&number.denom(math)?, math)?;
    }
    let integers = numbers.map(|number| Ok(number.mul(&multiple, math)?.integer()?.into_owned()));
    Ok((integers.collect::<Result<_>>()?, multiple))
}

/// At least the base-2 logarithm of a row's Euclidean length, and at least 0.
fn log2_length(row: &[IBig]) -> f64 {
    let longest = row.iter().map(BitTest::bit_len).max().unwrap_or(0);
    if longest > 400 {
        return (longest + 1) as f64 + (row.len() as f64).log2() / 2.0;
    }
    let squares = row.iter().map(|entry| entry.to_f64().value().powi(2));
    squares.sum::<f64>().max(1.0).log2() / 2.0 + 1e-6
}

/// Arithmetic modulo a prime.
#[derive(Clone, Copy)]
struct PrimeField(u64);

impl PrimeField {
    /// The next prime down. These bases make Miller and Rabin's test a proof below 2^64.
    fn previous(self) -> Self {
        let passes = |candidate: Self, base: u64| {
            let (last, mut power) = (candidate.0 - 1, 1);
            let twos = last.trailing_zeros();
            for bit in (1..u64::BITS - last.leading_zeros()).rev() {
                power = candidate.mul(power, power);
                if last >> bit & 1 == 1 {
                    power = candidate.mul(power, base);
                }
                if bit <= twos && power == last || bit == twos && power == 1 {
                    return true;
                }
            }
            false
        };
        let bases = [2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022];
        let mut odd = (1..self.0 / 2).rev().map(|half| Self(2 * half + 1));
        let found = odd.find(|it| bases.iter().all(|base| passes(*it, *base)));
        found.unwrap_or_else(|| unreachable!("the primes do not run out"))
    }

    fn mul(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    fn sub(self, a: u64, b: u64) -> u64 {
        if a >= b { a - b } else { a + self.0 - b }
    }

    fn inverse(self, a: u64) -> u64 {
        let (mut remainders, mut factors) = ((self.0 as i64, a as i64), (0, 1));
        while remainders.1 != 0 {
            let quotient = remainders.0 / remainders.1;
            remainders = (remainders.1, remainders.0 - quotient * remainders.1);
            factors = (factors.1, factors.0 - quotient * factors.1);
        }
        i64::rem_euclid(factors.0, self.0 as i64) as u64
    }

    fn residue(self, n: &IBig) -> u64 {
        let (modulus, words) = (u128::from(self.0), n.as_sign_words().1);
        let size = match *words {
            [word] if u128::from(word) < modulus => u128::from(word),
            _ => (words.iter().rev()).fold(0, |rest, word| {
                (rest << dashu_int::Word::BITS | u128::from(*word)) % modulus
            }),
        } as u64;
        if n.is_negative() {
            self.sub(0, size)
        } else {
            size
        }
    }

    /// Nearly all the work is here, where a whole sum takes one division.
    fn dot(self, a: &[u64], b: &[u64]) -> u64 {
        (a.chunks(TERMS).zip(b.chunks(TERMS))).fold(0, |rest, (a, b)| {
            let products = a
                .iter()
                .zip(b)
                .map(|(a, b)| u128::from(*a) * u128::from(*b));
            ((products.sum::<u128>() + u128::from(rest)) % u128::from(self.0)) as u64
        })
    }

    /// The rank, by Crout's method. For a square matrix of full rank, also the determinant and then
    /// the unknowns times it, for each right side in turn.
    fn eliminate(
        self,
        rows: &[Vec<IBig>],
        width: usize,
        context: &Context,
    ) -> Result<(usize, Vec<u64>)> {
        // The columns of the upper factor, which has ones on its diagonal, each with its origin.
        let mut columns = Vec::from_iter((0..rows[0].len()).map(|at| (at, Vec::<u64>::new())));
        let (mut rank, mut determinant, mut entries) = (0, 1, Vec::new());
        for row in rows {
            context.charge_bytes(row.len() * (8 + rank / 2 + row[0].bit_len() / 16))?;
            entries.clear();
            for (origin, column) in &columns {
                let known = self.dot(&entries[..column.len()], column);
                entries.push(self.sub(self.residue(&row[*origin]), known));
            }
            let Some(pivot) = (rank..width).find(|at| entries[*at] != 0) else {
                continue;
            };
            if pivot != rank {
                columns.swap(pivot, rank);
                entries.swap(pivot, rank);
                determinant = self.sub(0, determinant);
            }
            determinant = self.mul(determinant, entries[rank]);
            let inverse = self.inverse(entries[rank]);
            rank += 1;
            for ((_, column), entry) in columns.iter_mut().zip(&entries).skip(rank) {
                column.push(self.mul(*entry, inverse));
            }
        }
        if rank < width.max(rows.len()) {
            return Ok((rank, Vec::new()));
        }
        let (left, right) = columns.split_at(width);
        let row = |i: usize| Vec::from_iter(left[i + 1..].iter().map(|(_, column)| column[i]));
        let upper = Vec::from_iter((0..if right.is_empty() { 0 } else { width }).map(row));
        let mut minors = vec![determinant; 1 + right.len() * width];
        for ((_, side), minors) in right.iter().zip(minors[1..].chunks_mut(width)) {
            context.charge_bytes(width * width / 2)?;
            let mut unknowns = side.clone();
            for i in (0..width).rev() {
                unknowns[i] = self.sub(side[i], self.dot(&upper[i], &unknowns[i + 1..]));
                minors[left[i].0] = self.mul(unknowns[i], determinant);
            }
        }
        Ok((rank, minors))
    }
}
