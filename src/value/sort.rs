//! Sorting that can be interrupted, by an order that can fail. The standard sorts allow neither.

use std::cmp::Ordering;

use super::{Context, List, Value};
use crate::budget::Budget;
use crate::diagnostic::Result;

impl List {
    /// Sorts in the language's order; items that have none between them are an error.
    pub fn sort(&mut self, context: &Context) -> Result<()> {
        let budget = context.budget();
        self.charge_walk(budget)?;
        if let Some(integers) = self.integers_mut(budget)? {
            return sort_integers(integers, budget);
        }
        budget.reserve(2 * self.len() * size_of::<Value>())?;
        let mut items = Vec::from_iter(self.iter());
        *self = Self::default();
        sort_by(&mut items, budget, |a, b| a.compare(b, context))?;
        *self = items.into_iter().collect();
        Ok(())
    }

    /// The position of the first item that no other is `better` than. The list must not be empty.
    pub fn position_of_extreme(&self, better: Ordering, context: &Context) -> Result<usize> {
        let mut best = (0, self.get(0).unwrap_or_default());
        self.visit(|index, item| {
            context.charge_items(1)?;
            if index > 0 && item.compare(&best.1, context)? == better {
                best = (index, item.clone());
            }
            Ok(())
        })?;
        Ok(best.0)
    }
}

/// Sorts a part at a time, so that the budget is asked between parts.
fn sort_integers(items: &mut [i64], budget: &Budget) -> Result<()> {
    budget.charge_items(items.len())?;
    if items.len() <= 1 << 22 {
        items.sort_unstable();
        return Ok(());
    }
    let (lower, _, upper) = items.select_nth_unstable(items.len() / 2);
    sort_integers(lower, budget)?;
    sort_integers(upper, budget)
}

/// A stable merge sort. After an error, some of the items have been replaced by the default.
pub fn sort_by<T: Default>(
    items: &mut [T],
    budget: &Budget,
    mut order: impl FnMut(&T, &T) -> Result<Ordering>,
) -> Result<()> {
    merge_sort(items, &mut Vec::new(), &mut |a, b| {
        budget.charge_items(1)?;
        Ok(order(a, b)?.is_gt())
    })
}

fn merge_sort<T: Default>(
    items: &mut [T],
    spare: &mut Vec<T>,
    is_greater: &mut impl FnMut(&T, &T) -> Result<bool>,
) -> Result<()> {
    if items.len() < 2 {
        return Ok(());
    }
    let middle = items.len() / 2;
    merge_sort(&mut items[..middle], spare, is_greater)?;
    merge_sort(&mut items[middle..], spare, is_greater)?;
    if !is_greater(&items[middle - 1], &items[middle])? {
        return Ok(());
    }
    spare.extend(items[..middle].iter_mut().map(std::mem::take));
    let (mut to, mut right) = (0, middle);
    for left in spare.drain(..) {
        while right < items.len() && is_greater(&left, &items[right])? {
            items.swap(to, right);
            (to, right) = (to + 1, right + 1);
        }
        items[to] = left;
        to += 1;
    }
    Ok(())
}
