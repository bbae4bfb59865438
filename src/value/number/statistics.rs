//! Totals and averages of many numbers.

use std::borrow::Borrow;
use std::cmp::Ordering;

use super::inline::TENS;
use super::{MathContext, Number, NumberError, Result};

/// A running result of up to this many bytes is cheaper to carry on with than to set aside.
const SHORT_BYTES: usize = 160;

/// The same for the depth of a real's recipe, which a long list would take past the limit.
const SHORT_DEPTH: usize = 4096;

impl Number {
    /// The sum, which is 0 for no numbers.
    pub fn sum(items: impl IntoIterator<Item: Borrow<Self>>, math: MathContext) -> Result<Self> {
        // Decimals are totalled by their count of places, which takes no aligning.
        let mut totals = [0i128; TENS.len()];
        let others = items
            .into_iter()
            .filter_map(|item| match item.borrow().decimal() {
                Some((digits, places)) => {
                    totals[usize::from(places)] += i128::from(digits);
                    None
                }
                None => Some(Ok(item.borrow().clone())),
            });
        let others = balanced_fold(others, 0, Self::add, math)?;
        let mut decimals = Self::Small(0);
        for (total, unit) in totals
            .into_iter()
            .zip(TENS)
            .filter(|&(total, _)| total != 0)
        {
            decimals = decimals.add(&Self::from(total).div(&unit.into(), math)?, math)?;
        }
        others.add(&decimals, math)
    }

    /// The product, which is 1 for no numbers.
    pub fn product(items: impl IntoIterator<Item = Self>, math: MathContext) -> Result<Self> {
        balanced_fold(items.into_iter().map(Ok), 1, Self::mul, math)
    }

    /// The middle number, or the mean of the middle two.
    pub fn median(mut items: Vec<Self>, math: MathContext) -> Result<Self> {
        let count = items.len();
        if count == 0 {
            return Err(NumberError::Domain("an empty list has no median"));
        }
        let middle = select(&mut items, count / 2, math)?;
        if !count.is_multiple_of(2) {
            return Ok(middle);
        }
        let lower = select(&mut items[..count / 2], count / 2 - 1, math)?;
        lower.add(&middle, math)?.div(&Self::Small(2), math)
    }
}

/// The item that sorting would put at `place`, with the lesser ones moved before it (quickselect).
fn select(items: &mut [Number], place: usize, math: MathContext) -> Result<Number> {
    let (mut from, mut to) = (0, items.len());
    loop {
        // A pivot that no pattern in the items is likely to follow.
        let scattered = ((from + 3 * to) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let pivot = items[from + scattered as usize % (to - from)].clone();
        let (mut equal, mut greater) = (from..from, to);
        while equal.end < greater {
            math.budget.charge_items(1)?;
            match items[equal.end].compare(&pivot, math)? {
                Ordering::Less => {
                    items.swap(equal.start, equal.end);
                    equal = equal.start + 1..equal.end + 1;
                }
                Ordering::Equal => equal.end += 1,
                Ordering::Greater => {
                    greater -= 1;
                    items.swap(equal.end, greater);
                }
            }
        }
        if equal.contains(&place) {
            return Ok(pivot);
        }
        (from, to) = if place < equal.start {
            (from, equal.start)
        } else {
            (equal.end, to)
        };
    }
}

/// Folds from the left, but sets a long result aside until what follows has grown to match it.
/// That keeps the work on growing numbers from being quadratic, and recipes shallow.
#[inline]
fn balanced_fold(
    items: impl Iterator<Item = Result<Number>>,
    unit: i64,
    combine: impl Fn(&Number, &Number, MathContext) -> Result<Number>,
    math: MathContext,
) -> Result<Number> {
    let mut waiting: Vec<Number> = Vec::new();
    let mut current = Number::Small(unit);
    for item in items {
        math.budget.charge_items(1)?;
        current = combine(&current, &item?, math)?;
        let is_long = match &current {
            Number::Real(real) => real.depth() > SHORT_DEPTH,
            exact => exact.heap_bytes() > SHORT_BYTES,
        };
        if is_long {
            while let Some(earlier) =
                waiting.pop_if(|earlier| 2 * earlier.heap_bytes() <= 3 * current.heap_bytes())
            {
                current = combine(&earlier, &current, math)?;
            }
            waiting.push(std::mem::replace(&mut current, Number::Small(unit)));
        }
    }
    waiting
        .iter()
        .rev()
        .try_fold(current, |later, earlier| combine(earlier, &later, math))
}
