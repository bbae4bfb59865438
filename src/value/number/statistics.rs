//! Totals and averages of many numbers.

use std::borrow::Borrow;

use super::{Math, Number, NumberError, Result};

impl Number {
    /// The sum, which is 0 for no numbers.
    pub fn sum(items: impl IntoIterator<Item: Borrow<Self>>, math: Math) -> Result<Self> {
        balanced_fold(items, Self::Small(0), |a, b| a.add(b, math), math)
    }

    /// The product, which is 1 for no numbers.
    pub fn product(items: impl IntoIterator<Item: Borrow<Self>>, math: Math) -> Result<Self> {
        balanced_fold(items, Self::Small(1), |a, b| a.mul(b, math), math)
    }

    /// The arithmetic mean.
    pub fn mean(items: &[Self], math: Math) -> Result<Self> {
        if items.is_empty() {
            return Err(NumberError::Domain("an empty list has no mean"));
        }
        Self::sum(items, math)?.div(&items.len().into(), math)
    }

    /// The middle number, or the mean of the middle two. The items are left in another order.
    pub fn median(items: &mut [Self], math: Math) -> Result<Self> {
        let count = items.len();
        if count == 0 {
            return Err(NumberError::Domain("an empty list has no median"));
        }
        math.charge(items.iter().map(|item| 30 + item.heap_bytes() as u64).sum())?;
        let (below, middle, _) = items.select_nth_unstable_by(count / 2, Self::total_cmp);
        match below.iter().max_by(|a, b| a.total_cmp(b)) {
            Some(lower) if count.is_multiple_of(2) => {
                Self::mean(&[lower.clone(), middle.clone()], math)
            }
            _ => Ok(middle.clone()),
        }
    }

    /// The standard deviation of a sample.
    pub fn stdev(items: &[Self], math: Math) -> Result<Self> {
        let [first, _, ..] = items else {
            return Err(NumberError::Domain(
                "a standard deviation needs at least two numbers",
            ));
        };
        // Measured from an item, approximate sums hardly cancel; from the mean, exact ones would
        // all become long fractions.
        let offsets: Vec<Self> = items
            .iter()
            .map(|item| math.charge(10).and_then(|()| item.sub(first, math)))
            .collect::<Result<_>>()?;
        let total = Self::sum(&offsets, math)?;
        let squares: Vec<Self> = offsets
            .into_iter()
            .map(|x| math.charge(10).and_then(|()| x.mul(&x, math)))
            .collect::<Result<_>>()?;
        let excess = total.mul(&total, math)?.div(&items.len().into(), math)?;
        let spread = Self::sum(squares, math)?.sub(&excess, math)?;
        spread.div(&(items.len() - 1).into(), math)?.sqrt(math)
    }
}

/// Folds from the left, but sets a long result aside until what follows has grown to match it.
/// That is what keeps the work on growing numbers from being quadratic.
#[inline]
fn balanced_fold(
    items: impl IntoIterator<Item: Borrow<Number>>,
    unit: Number,
    combine: impl Fn(&Number, &Number) -> Result<Number>,
    math: Math,
) -> Result<Number> {
    let mut waiting: Vec<Number> = Vec::new();
    let mut current = unit.clone();
    for item in items {
        math.charge(5)?;
        current = combine(&current, item.borrow())?;
        if current.heap_bytes() > SHORT_BYTES && !current.is_approximate() {
            while let Some(earlier) =
                waiting.pop_if(|earlier| 2 * earlier.heap_bytes() <= 3 * current.heap_bytes())
            {
                current = combine(&earlier, &current)?;
            }
            waiting.push(std::mem::replace(&mut current, unit.clone()));
        }
    }
    waiting
        .iter()
        .rev()
        .try_fold(current, |later, earlier| combine(earlier, &later))
}

/// A result up to this size is cheaper to carry on with than to set aside.
const SHORT_BYTES: usize = 160;
