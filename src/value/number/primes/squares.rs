//! Multiplying the sieve's relations into a congruence of squares, by Gaussian elimination modulo 2.

use dashu_base::Gcd;
use dashu_int::UBig;

use super::{Factoring, Outcome};
use crate::budget::Poller;

/// The square of `root` is congruent to the product of `primes` and the square of `large`.
pub struct Relation {
    pub root: UBig,
    pub is_negative: bool,
    /// Positions in the list of primes, each as often as it divides.
    pub primes: Vec<usize>,
    pub large: u64,
}

/// A number that shares a proper divisor with `n`, if some product of `relations` gives one.
pub fn combine(
    relations: &[Relation],
    primes: &[u32],
    n: &UBig,
    poller: &mut Poller<Factoring>,
) -> Outcome<Option<UBig>> {
    // A row has a bit for the parity of each prime and the sign, and then one for each relation in it.
    let (sign, tags) = (primes.len(), (primes.len() + 1).next_multiple_of(64));
    let mut pivots: Vec<Option<Vec<u64>>> = vec![None; tags];
    for (number, relation) in relations.iter().enumerate() {
        let mut row = vec![0u64; (tags + relations.len()).div_ceil(64)];
        let columns = relation
            .primes
            .iter()
            .copied()
            .chain(relation.is_negative.then_some(sign));
        columns
            .chain([tags + number])
            .for_each(|column| row[column / 64] ^= 1 << (column % 64));
        poller.tick(tags * row.len() / 8)?;
        let is_set = |row: &[u64], column: usize| row[column / 64] >> (column % 64) & 1 == 1;
        // The rare primes go first, which keeps the rows sparse for longer.
        let free = (0..=sign).rev().find(|&column| match &pivots[column] {
            _ if !is_set(&row, column) => false,
            Some(pivot) => {
                row.iter_mut()
                    .zip(pivot)
                    .for_each(|(word, other)| *word ^= other);
                false
            }
            None => true,
        });
        if let Some(column) = free {
            pivots[column] = Some(row);
            continue;
        }
        let (mut x, mut y, mut counts) = (UBig::ONE, UBig::ONE, vec![0usize; primes.len()]);
        for (_, chosen) in relations
            .iter()
            .enumerate()
            .filter(|(index, _)| is_set(&row, tags + index))
        {
            (x, y) = (x * &chosen.root % n, y * chosen.large % n);
            for &index in &chosen.primes {
                counts[index] += 1;
                if counts[index].is_multiple_of(2) {
                    y = y * primes[index] % n;
                }
            }
        }
        let sum = (x + y) % n;
        if !sum.is_zero() && !(&sum).gcd(n).is_one() {
            return Ok(Some(sum));
        }
    }
    Ok(None)
}
