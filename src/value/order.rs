//! Equality, order and sorting.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::rc::Rc;

use super::list::Items;
use super::{Context, List, Value};
use crate::diagnostic::{Diagnostic, Result};
use crate::host::Meter;

impl Value {
    /// The language's `==`: values of different kinds are unequal.
    pub fn equals(&self, other: &Self, context: &Context) -> Result<bool> {
        match (self, other) {
            (Self::List(a), Self::List(b)) => {
                if a.is_same(b) || a.len() != b.len() || a.weight() != b.weight() {
                    return Ok(a.is_same(b));
                }
                a.charge_walk(1, context.math.meter)?;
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
                context.charge(a.len().min(b.len()) / 8 + 8, 1)?;
                Ok(a.cmp(b))
            }
            (Self::List(a), Self::List(b)) => {
                let lighter = if a.weight() < b.weight() { a } else { b };
                lighter.charge_walk(20, context.math.meter)?;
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
        let meter = context.math.meter;
        self.charge_walk(20, meter)?;
        match self.own_items(meter)? {
            Items::Integers(items) => sort_in_steps(items, i64::cmp, 1 << 22, meter),
            Items::Bools(items) => sort_in_steps(items, bool::cmp, usize::MAX, meter),
            Items::Mixed(items) => sort_in_steps(items, Value::total_cmp, 1 << 13, meter),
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

/// Sorts at most `step` items at a time, since the standard sort cannot be interrupted.
fn sort_in_steps<T>(
    items: &mut [T],
    order: impl Fn(&T, &T) -> Ordering + Copy,
    step: usize,
    meter: &Meter,
) -> Result<()> {
    meter.charge(items.len() as u64 * 20)?;
    if items.len() <= step {
        items.sort_unstable_by(order);
        return Ok(());
    }
    let (lower, _, upper) = items.select_nth_unstable_by(items.len() / 2, order);
    sort_in_steps(lower, order, step, meter)?;
    sort_in_steps(upper, order, step, meter)
}
