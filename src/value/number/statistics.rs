//! Totals and averages of many numbers.

use std::borrow::Borrow;

use super::inline::TENS;
use super::{MathContext, Number, NumberError, Result};
use crate::value::partition::{comparison_nanos, partition};

/// A running result of up to this many bytes is cheaper to carry on with than to set aside.
const SHORT_BYTES: usize = 160;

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
        math.charge(items.iter().map(|item| 30 + item.heap_bytes() as u64).sum())?;
        // The standard selection cannot be interrupted, so it is left only a short stretch.
        const NANOS_A_PASS: u64 = 50_000_000;
        let nanos = comparison_nanos(items.iter().map(Self::heap_bytes).max().unwrap_or(0));
        let (half, mut from, mut to) = (count / 2, 0, count);
        while nanos * (to - from - 1) as u64 > NANOS_A_PASS {
            let equal = partition(&mut items[from..to], Self::total_cmp, nanos, math.budget)?;
            (from, to) = match half - from {
                place if place < equal.start => (from, from + equal.start),
                place if place >= equal.end => (from + equal.end, to),
                _ => (half, half + 1),
            };
        }
        items[from..to].select_nth_unstable_by(half - from, Self::total_cmp);
        let (below, middle) = (&items[..half], &items[half]);
        match below.iter().max_by(|a, b| a.total_cmp(b)) {
            Some(lower) if count.is_multiple_of(2) => {
                lower.add(middle, math)?.div(&Self::Small(2), math)
            }
            _ => Ok(middle.clone()),
        }
    }

    /// The standard deviation of a sample.
    pub fn stdev(mut items: impl Iterator<Item = Self> + Clone, math: MathContext) -> Result<Self> {
        let (Some(first), others @ 1..) = (items.next(), items.clone().count()) else {
            return Err(NumberError::Domain(
                "a standard deviation needs at least two numbers",
            ));
        };
        // Measured from an item, approximate sums hardly cancel; from the mean, exact ones would
        // all become long fractions.
        let offsets = items.map(|item| item.sub(&first, math));
        let total = balanced_fold(offsets.clone(), 0, Self::add, math)?;
        let squares = offsets.map(|offset| offset.and_then(|x| x.mul(&x, math)));
        let excess = total.mul(&total, math)?.div(&(others + 1).into(), math)?;
        let spread = balanced_fold(squares, 0, Self::add, math)?.sub(&excess, math)?;
        spread.div(&others.into(), math)?.sqrt(math)
    }
}

/// Folds from the left, but sets a long result aside until what follows has grown to match it.
/// That keeps the work on growing numbers from being quadratic.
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
        math.charge(10)?;
        current = combine(&current, &item?, math)?;
        if current.heap_bytes() > SHORT_BYTES && !current.is_approximate() {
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
