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
fn both<A: Send, B>(
    parallel: bool,
    first: impl Fn() -> A + Sync,
    second: impl FnOnce() -> B,
) -> (A, B) {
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
    let (cuts, parallel) = (cuts(length), length >= PARALLEL_DIGITS);
    let Some((middle, cuts)) = cuts.split_last() else {
        return n.to_string();
    };
    // The lower cuts are each made many times, which pays for their reciprocals.
    let prepare = |cut: &SplitPoint| {
        (
            cut.digits,
            ConstDivisor::new_with_reciprocal(cut.fives.clone()),
        )
    };
    let (divisors, [high, low]) = both(
        parallel,
        || Vec::from_iter(cuts.iter().map(prepare)),
        || halves(n, middle.digits, &ConstDivisor::new(middle.fives.clone())),
    );
    let (high, low) = both(
        parallel,
        || write(high.clone(), length - middle.digits, &divisors),
        || write(low, middle.digits, &divisors),
    );
    [high.trim_start_matches('0'), &low].concat()
}

/// The number without its last `digits`, and those digits. `fives` is five to that power.
fn halves(n: UBig, digits: usize, fives: &ConstDivisor) -> [UBig; 2] {
    let (low_bits, rest) = n.split_bits(digits);
    let (high, low) = rest.div_rem(fives);
    [high, (low << digits) | low_bits]
}

/// The digits, padded with zeros to `width`.
fn write(n: UBig, width: usize, divisors: &[(usize, ConstDivisor)]) -> String {
    let Some((&(digits, ref fives), divisors)) = divisors.split_last() else {
        let digits = n.to_string();
        return "0".repeat(width.saturating_sub(digits.len())) + &digits;
    };
    let [high, low] = halves(n, digits, fives);
    write(high, width.saturating_sub(digits), divisors) + &write(low, digits, divisors)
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
