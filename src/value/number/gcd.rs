//! The greatest common divisor of very long integers, in less than quadratic time.
//!
//! The steps of Euclid's algorithm on the leading parts of two numbers are nearly those on the
//! whole. They are gathered in a matrix of determinant 1 or -1, which keeps the divisor whether or
//! not each step was the right one, so no step has to be taken back.

use dashu_base::{Abs, BitTest, DivRem, Gcd, Signed};
use dashu_int::IBig;

/// Below this many bits, the library's quadratic method is quicker.
pub(super) const HALVING_BITS: usize = 600_000;

/// Each row gives one number of a pair as a combination of the pair that it came from.
type EuclidMatrix = [[IBig; 2]; 2];

pub(super) fn gcd(a: &IBig, b: &IBig) -> IBig {
    if a.bit_len().min(b.bit_len()) <= HALVING_BITS {
        return a.gcd(b).into();
    }
    let mut pair = [a.abs(), b.abs()];
    while pair[1].bit_len() > HALVING_BITS {
        let rest = &pair[0] % &pair[1];
        let dropped = pair[1].bit_len() * 2 / 3;
        pair = [std::mem::take(&mut pair[1]), rest];
        reduce_by_leading(&mut pair, dropped);
    }
    (&pair[0]).gcd(&pair[1]).into()
}

/// Applies the steps that halve what is left of `pair` without its last `dropped` bits.
fn reduce_by_leading(pair: &mut [IBig; 2], dropped: usize) -> EuclidMatrix {
    let mut leading = pair.each_ref().map(|n| n >> dropped);
    let trailing = [0, 1].map(|index| &pair[index] - (&leading[index] << dropped));
    let mut matrix = halve(&mut leading);
    for ((n, head), row) in pair.iter_mut().zip(leading).zip(&mut matrix) {
        *n = (head << dropped) + &row[0] * &trailing[0] + &row[1] * &trailing[1];
        if n.is_negative() {
            row.iter_mut()
                .chain([n])
                .for_each(|entry| *entry = -std::mem::take(entry));
        }
    }
    if pair[0] < pair[1] {
        pair.reverse();
        matrix.reverse();
    }
    matrix
}

/// Runs Euclid's algorithm on a falling pair until the second is half as long as the first was.
fn halve(pair: &mut [IBig; 2]) -> EuclidMatrix {
    if let (Ok(a), Ok(b)) = (u128::try_from(&pair[0]), u128::try_from(&pair[1])) {
        let (mut short, mut rows, root) = ([a, b], [[1i128, 0], [0, 1]], a.isqrt());
        while short[1] > root {
            let quotient = short[0] / short[1];
            short = [short[1], short[0] - quotient * short[1]];
            rows = [
                rows[1],
                [0, 1].map(|column| rows[0][column] - quotient as i128 * rows[1][column]),
            ];
        }
        *pair = short.map(IBig::from);
        return rows.map(|row| row.map(IBig::from));
    }
    let length = pair[0].bit_len();
    let (target, mut matrix) = (length / 2 + 1, None::<EuclidMatrix>);
    while pair[1].bit_len() > target {
        let before = pair[0].bit_len();
        let kept = (2 * (before - target))
            .min(length.div_ceil(2).max(128))
            .min(before - 1);
        let steps = if before - pair[1].bit_len() + 2 < kept / 2 {
            reduce_by_leading(pair, before - kept)
        } else {
            let (quotient, rest) = (&pair[0]).div_rem(&pair[1]);
            *pair = [std::mem::take(&mut pair[1]), rest];
            [[IBig::ZERO, IBig::ONE], [IBig::ONE, -quotient]]
        };
        matrix = Some(match matrix {
            Some(earlier) => steps.map(|row| {
                [0, 1].map(|column| &row[0] * &earlier[0][column] + &row[1] * &earlier[1][column])
            }),
            None => steps,
        });
        // The last few bits are not worth a product of matrices each.
        if pair[1].bit_len() <= target + 16 {
            break;
        }
    }
    matrix.unwrap_or([[IBig::ONE, IBig::ZERO], [IBig::ZERO, IBig::ONE]])
}
