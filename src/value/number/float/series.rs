//! Sums of power series, in fixed point.

use std::ops::{Add, Sub};

use dashu_base::Sign;
use dashu_int::UBig;

use super::Float;
use super::short::{SHORT_BITS, mul_shifted};

/// An unsigned integer that stands for a number below 4, with `point` bits after the point.
trait Fixed:
    Clone + Into<UBig> + TryFrom<UBig> + Default + Add<Output = Self> + Sub<Output = Self>
{
    fn times(&self, other: &Self, point: usize) -> Self;
    fn over(self, divisor: u64) -> Self;
}

impl Fixed for u128 {
    fn times(&self, other: &Self, _point: usize) -> Self {
        mul_shifted(*self, *other, SHORT_BITS as u32)
    }

    fn over(self, divisor: u64) -> Self {
        self / Self::from(divisor)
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
