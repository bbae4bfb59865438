//! Long integers to and from decimal digits.
//!
//! Both directions halve the number at a power of ten. That is a shift and a power of five, which
//! is a third shorter; and the two halves of a very long number get a thread each.

use std::thread;

use dashu_base::{BitTest, DivRem};
use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;

/// A piece of at most this many digits is converted in one go.
const LEAF_DIGITS: usize = 4000;

/// A number of at least this many digits is worth a second thread.
const PARALLEL_DIGITS: usize = 30_000;

/// Where a number is halved: `digits` from its end.
struct SplitPoint {
    digits: usize,
    /// Five to the power of `digits`.
    fives: UBig,
}

/// The cuts for a number of `length` digits, from the leaves up to its middle.
fn cuts(length: usize) -> Vec<SplitPoint> {
    let levels = length.div_ceil(LEAF_DIGITS).next_power_of_two().ilog2();
    let mut cuts: Vec<SplitPoint> = Vec::new();
    for level in 0..levels {
        let digits = length.div_ceil(1 << levels) << level;
        let fives = cuts
            .last()
            .map_or_else(|| UBig::from(5u8).pow(digits), |cut| cut.fives.sqr());
        cuts.push(SplitPoint { digits, fives });
    }
    cuts
}

/// Runs two jobs, side by side if that is asked for and the system grants a thread.
fn both<T: Send>(
    parallel: bool,
    first: impl Fn() -> T + Sync,
    second: impl FnOnce() -> T,
) -> (T, T) {
    if !parallel {
        return (first(), second());
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, &first);
        let second = second();
        let done = worker.ok().and_then(|worker| worker.join().ok());
        (done.unwrap_or_else(&first), second)
    })
}

pub(super) fn to_decimal(n: UBig) -> String {
    let length = n.bit_len() * 30_103 / 100_000 + 1;
    let cuts = cuts(length);
    let divisors = cuts.iter().enumerate().map(|(level, cut)| {
        // A reciprocal pays from the second division on.
        let prepare = if level + 1 < cuts.len() {
            ConstDivisor::new_with_reciprocal
        } else {
            ConstDivisor::new
        };
        (cut.digits, prepare(cut.fives.clone()))
    });
    let mut digits = write(
        n,
        length,
        &Vec::from_iter(divisors),
        length >= PARALLEL_DIGITS,
    );
    let significant = digits.trim_start_matches('0').len().max(1);
    digits.drain(..digits.len() - significant);
    digits
}

/// The digits, padded with zeros to `width`.
fn write(n: UBig, width: usize, cuts: &[(usize, ConstDivisor)], parallel: bool) -> String {
    let Some((&(length, ref fives), cuts)) = cuts.split_last() else {
        let digits = n.to_string();
        return "0".repeat(width.saturating_sub(digits.len())) + &digits;
    };
    let (low_bits, rest) = n.split_bits(length);
    let (high, low) = rest.div_rem(fives);
    let (high, low) = both(
        parallel,
        || write(high.clone(), width.saturating_sub(length), cuts, false),
        || write((low << length) | low_bits, length, cuts, false),
    );
    high + &low
}

/// The value of a text that holds only decimal digits.
pub(super) fn from_decimal(digits: &str) -> UBig {
    read(digits, &cuts(digits.len()), digits.len() >= PARALLEL_DIGITS)
}

fn read(digits: &str, cuts: &[SplitPoint], parallel: bool) -> UBig {
    let Some((cut, cuts)) = cuts.split_last() else {
        return digits.parse().unwrap_or_default();
    };
    let (high, low) = digits.split_at(digits.len().saturating_sub(cut.digits));
    let (high, low) = both(
        parallel,
        || read(high, cuts, false),
        || read(low, cuts, false),
    );
    ((high * &cut.fives) << cut.digits) + low
}
