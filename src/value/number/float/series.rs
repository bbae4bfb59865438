//! Sums of power series: in fixed point, or exactly by binary splitting.

use std::ops::{Add, Range, Sub};

use dashu_base::Sign;
use dashu_int::{IBig, UBig};

use super::Float;
use super::short::{SHORT_BITS, mul_shifted};

/// An unsigned integer that stands for a number below 4, with `point` bits after the point.
trait Fixed:
    Clone + Into<UBig> + TryFrom<UBig> + Default + Add<Output = Self> + Sub<Output = Self>
{
    fn times(&self, other: &Self, point: usize) -> Self;
    fn over(self, divisor: u64) -> Self;
}

/// 2^128 over each small divisor, since multiplying is far quicker than dividing.
static RECIPROCALS: [u128; 1024] = {
    let (mut table, mut divisor) = ([0; 1024], 1);
    while divisor < table.len() {
        table[divisor] = u128::MAX / divisor as u128;
        divisor += 1;
    }
    table
};

impl Fixed for u128 {
    fn times(&self, other: &Self, _point: usize) -> Self {
        mul_shifted(*self, *other, SHORT_BITS as u32)
    }

    fn over(self, divisor: u64) -> Self {
        match RECIPROCALS.get(divisor as usize) {
            Some(&reciprocal) => self.carrying_mul(reciprocal, 0).1,
            None => self / Self::from(divisor),
        }
    }
}

impl Fixed for UBig {
    fn times(&self, other: &Self, point: usize) -> Self {
        (self * other) >> point
    }

    fn over(self, divisor: u64) -> Self {
        self / divisor
    }
}

/// `1 + x/d(1) * (1 + x/d(2) * (1 + ...))`, for an `x` between -1 and 1 and a `d` of at least 2.
pub(super) fn nested_sum(x: &Float, d: impl Fn(u64) -> u64, bits: usize) -> Float {
    if bits <= SHORT_BITS {
        sum::<u128>(x, d, SHORT_BITS)
    } else {
        sum::<UBig>(x, d, bits)
    }
}

/// Works through blocks of terms, so that only one step in each needs a full multiplication.
fn sum<T: Fixed>(x: &Float, d: impl Fn(u64) -> u64, point: usize) -> Float {
    let (mut terms, mut last_term) = (0, 0);
    while last_term > -(point as i64) {
        terms += 1;
        last_term += x.top() - i64::from(d(terms).ilog2());
    }
    let fixed =
        |x: &Float| T::try_from(x.clone().scaled(point as i64).whole_part()).unwrap_or_default();
    let block = terms.isqrt() as usize;
    let mut powers = Vec::with_capacity(block + 1);
    powers.extend([fixed(&Float::ONE), fixed(x)]);
    for i in 2..=block {
        powers.push(powers[i / 2].times(&powers[i - i / 2], point));
    }
    let mut total = T::default();
    for start in (0..terms as usize).step_by(block).rev() {
        total = total.times(&powers[block], point);
        for (i, power) in powers[..block].iter().enumerate().rev() {
            let rest = total.over(d((start + i + 1) as u64));
            total = match x.sign {
                Sign::Positive => power.clone() + rest,
                Sign::Negative => power.clone() - rest,
            };
        }
    }
    Float::new(Sign::Positive, total.into(), -(point as i64)).rounded(point)
}

/// A run of terms of a series: the ratio across the run, and its sum over the same denominator.
pub(super) struct TermRun {
    pub numer: IBig,
    pub denom: IBig,
    pub sum: IBig,
}

impl TermRun {
    /// Joins the runs of single terms, by halves.
    pub fn of(terms: Range<u64>, term: &impl Fn(u64) -> Self) -> Self {
        if terms.end - terms.start == 1 {
            return term(terms.start);
        }
        let middle = terms.start.midpoint(terms.end);
        let (a, b) = (
            Self::of(terms.start..middle, term),
            Self::of(middle..terms.end, term),
        );
        Self {
            sum: a.sum * &b.denom + b.sum * &a.numer,
            numer: a.numer * b.numer,
            denom: a.denom * b.denom,
        }
    }
}
