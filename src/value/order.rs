//! Equality, order and sorting.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::rc::Rc;

use super::list::Items;
use super::partition::{comparison_nanos, partition};
use super::{Context, List, Value};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};

impl Value {
    /// The language's `==`: values of different kinds are unequal.
    pub fn equals(&self, other: &Self, context: &Context) -> Result<bool> {
        match (self, other) {
            (Self::List(a), Self::List(b)) => {
                if a.is_same(b) || a.len() != b.len() || a.weight() != b.weight() {
                    return Ok(a.is_same(b));
                }
                a.charge_walk(1, context.budget())?;
                if let (Some(a), Some(b)) = (a.integers(), b.integers()) {
                    return Ok(a == b);
                }
                for (a, b) in a.iter().zip(b.iter()) {
                    if !a.equals(&b, context)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            (Self::Outcome(a), Self::Outcome(b)) => Ok(Rc::ptr_eq(a, b)
                || (a.command(), a.options()) == (b.command(), b.options())
                    && a.field("input", context)?
                        .equals(&b.field("input", context)?, context)?),
            _ if self.rank() != other.rank() => Ok(false),
            _ => Ok(self.compare(other, context)?.is_eq()),
        }
    }

    /// The language's order: values of different kinds, and results, have none.
    pub fn compare(&self, other: &Self, context: &Context) -> Result<Ordering> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Ok(a.compare(b, context.math)?),
            (Self::Bool(a), Self::Bool(b)) => Ok(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => {
                context.charge_bytes(a.len().min(b.len()) / 8 + 8)?;
                Ok(a.cmp(b))
            }
            (Self::List(a), Self::List(b)) => {
                let lighter = if a.weight() < b.weight() { a } else { b };
                lighter.charge_walk(20, context.budget())?;
                for (a, b) in a.iter().zip(b.iter()) {
                    let order = a.compare(&b, context)?;
                    if order.is_ne() {
                        return Ok(order);
                    }
                }
                Ok(a.len().cmp(&b.len()))
            }
            _ => Err(Diagnostic::new(format_args!(
                "there is no order between {} and {}",
                self.describe(),
                other.describe()
            ))),
        }
    }

    /// An order on all values, by kind first, that agrees with the language's where that has one.
    fn total_cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.total_cmp(b),
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => match (a.items(), b.items()) {
                (Items::Integers(a), Items::Integers(b)) => Some(a.cmp(b)),
                (Items::Mixed(a), Items::Mixed(b)) => first_difference(a.iter(), b.iter()),
                _ => first_difference(a.iter(), b.iter()),
            }
            .unwrap_or(a.len().cmp(&b.len())),
            (Self::Outcome(a), Self::Outcome(b)) => a.answer().total_cmp(b.answer()),
            _ => self.rank().cmp(&other.rank()),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Number(_) => 0,
            Self::Bool(_) => 1,
            Self::Text(_) => 2,
            Self::List(_) => 3,
            Self::Outcome(_) => 4,
        }
    }
}

impl List {
    /// Sorts in the language's order; items that have none between them are an error.
    pub fn sort(&mut self, context: &Context) -> Result<()> {
        self.sort_by_kind(context)?;
        if let Items::Mixed(items) = self.items() {
            // If any two items have no order, then two neighbours have none.
            for pair in items.windows(2) {
                pair[0].compare(&pair[1], context)?;
            }
        }
        Ok(())
    }

    /// Sorts items of any kinds, keeping each kind together.
    pub fn sort_by_kind(&mut self, context: &Context) -> Result<()> {
        let budget = context.budget();
        self.charge_walk(20, budget)?;
        match self.own_items(budget)? {
            Items::Integers(items) => sort_integers(items, budget),
            Items::Bools(items) => {
                items.sort_unstable();
                Ok(())
            }
            Items::Mixed(items) => {
                let largest = items.iter().map(Value::bytes).max().unwrap_or(0);
                sort_values(items, comparison_nanos(largest), budget)
            }
        }
    }
}

fn first_difference<V: Borrow<Value>>(
    a: impl Iterator<Item = V>,
    b: impl Iterator<Item = V>,
) -> Option<Ordering> {
    a.zip(b)
        .map(|(a, b)| a.borrow().total_cmp(b.borrow()))
        .find(|order| order.is_ne())
}

/// Sorts a part at a time, since the standard sort cannot be interrupted.
fn sort_integers(items: &mut [i64], budget: &Budget) -> Result<()> {
    budget.charge(items.len() as u64 * 20)?;
    if items.len() <= 1 << 22 {
        items.sort_unstable();
        return Ok(());
    }
    let (lower, _, upper) = items.select_nth_unstable(items.len() / 2);
    sort_integers(lower, budget)?;
    sort_integers(upper, budget)
}

/// The same for values that take about `nanos` to compare.
fn sort_values(items: &mut [Value], nanos: u64, budget: &Budget) -> Result<()> {
    const NANOS_A_PASS: u64 = 200_000;
    let pass = nanos.saturating_mul(items.len() as u64);
    if pass <= NANOS_A_PASS || items.len() < 2 {
        budget.charge(pass.min(NANOS_A_PASS))?;
        items.sort_unstable_by(Value::total_cmp);
        return Ok(());
    }
    let equal = partition(items, Value::total_cmp, nanos, budget)?;
    sort_values(&mut items[..equal.start], nanos, budget)?;
    sort_values(&mut items[equal.end..], nanos, budget)
}
