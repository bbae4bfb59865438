//! Lists. A change to one item, or to either end, takes amortised constant time.

mod items;
mod layout;

use std::cell::Ref;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

pub(crate) use items::Packing;
use items::{Cells, Change, Items, any_cells};
pub(crate) use layout::ListLayout;

use super::versioned::{MAX_LOOKBACK, Size, Storage, Versioned};
use super::{Context, MAX_ITEMS, Value, index_of};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};

/// A list.
#[derive(Clone)]
pub struct List(pub(super) Versioned<Items>);

impl Default for List {
    /// The empty list, which takes no allocation.
    #[inline]
    fn default() -> Self {
        thread_local!(static EMPTY: List = List(Versioned::default()));
        EMPTY.with(Self::clone)
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl List {
    /// An error if `length` items would be past the limit.
    #[inline]
    pub fn check_length(length: usize) -> Result<()> {
        if length > MAX_ITEMS {
            return Err(Diagnostic::limit(
                "this would be past the limit of 50,000,000 items",
            ));
        }
        Ok(())
    }

    /// A list of `items`, if that is within the limits.
    #[inline]
    pub fn gather(items: impl IntoIterator<Item = Value>) -> Result<Self> {
        Self::build(items.into_iter().map(Ok))
    }

    /// The same for items that take work to make, and may fail.
    #[inline]
    pub fn try_gather(items: impl Iterator<Item = Result<Value>>, budget: &Budget) -> Result<Self> {
        Self::build(items.map(|item| {
            budget.charge_items(2)?;
            item
        }))
    }

    #[inline(always)]
    fn build(values: impl Iterator<Item = Result<Value>>) -> Result<Self> {
        let expected = values.size_hint().0;
        Self::check_length(expected)?;
        let (mut items, mut size) = (Items::default(), Size::default());
        for mut made in values {
            let Ok(value) = &mut made else {
                return made.map(|_| Self::default());
            };
            Self::check_length(size.len + 1)?;
            value.check_depth()?;
            items.push_from(value, expected, &mut size);
            std::mem::forget(made);
        }
        Ok(Self(Versioned::new(items, size)))
    }

    /// How many items it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.size().len
    }

    /// Whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Value> {
        match self.0.successor(MAX_LOOKBACK) {
            None => self.0.read().get(index),
            Some(link) => {
                drop(link);
                (index < self.len()).then(|| self.earlier_item(index))
            }
        }
    }

    /// What `read` makes of the item at a position, where -1 is the last, if there is one.
    #[inline(always)]
    pub(crate) fn peek<T>(&self, position: i64, read: impl FnOnce(&Value) -> T) -> Option<T> {
        let index = index_of(position, self.len())?;
        let items = self.0.0.storage.borrow();
        if let Cells::Mixed(cells) = &items.cells
            && let Some(item) = cells.get(items.start + index)
        {
            return Some(read(item));
        }
        drop(items);
        self.get(index).as_ref().map(read)
    }

    /// An item of a version that has lost its storage.
    fn earlier_item(&self, index: usize) -> Value {
        fn through(list: &Versioned<Items>, index: usize, lookback: usize) -> Option<Value> {
            let Some(link) = list.successor(lookback) else {
                return list.0.storage.borrow().get(index);
            };
            match &link.1 {
                Change::Set(at, old) if *at == index => Some(old.clone()),
                Change::PushBack(old) if index == link.0.size().len => Some(old.clone()),
                Change::PushFront(old) if index == 0 => Some(old.clone()),
                Change::PushFront(_) => through(&link.0, index - 1, lookback - 1),
                _ => through(&link.0, index, lookback - 1),
            }
        }
        through(&self.0, index, MAX_LOOKBACK)
            .or_else(|| self.0.read().get(index))
            .unwrap_or_default()
    }

    /// The items, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.0.read().get(index).unwrap_or_default())
    }

    /// The items, if they are packed integers.
    #[inline]
    pub fn integers(&self) -> Option<Ref<'_, [i64]>> {
        Ref::filter_map(self.0.read(), |items| match &items.cells {
            Cells::Integers(cells) => Some(&cells[items.start..]),
            _ => None,
        })
        .ok()
    }

    /// The items, if they are not packed.
    pub fn values(&self) -> Option<Ref<'_, [Value]>> {
        Ref::filter_map(self.0.read(), |items| match &items.cells {
            Cells::Mixed(cells) => Some(&cells[items.start..]),
            _ => None,
        })
        .ok()
    }

    /// Shows `visitor` each item with its index, copying none, until it fails.
    #[inline]
    pub fn visit(&self, mut visitor: impl FnMut(usize, &Value) -> Result<()>) -> Result<()> {
        match self.values() {
            Some(items) => (items.iter().enumerate()).try_for_each(|(at, item)| visitor(at, item)),
            None => (self.iter().enumerate()).try_for_each(|(at, item)| visitor(at, &item)),
        }
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, mut value: Value, budget: &Budget) -> Result<()> {
        self.push_from(&mut value, budget)
    }

    /// The same, moving the item from where it lies.
    #[inline(always)]
    pub(crate) fn push_from(&mut self, value: &mut Value, budget: &Budget) -> Result<()> {
        Self::check_length(self.len() + 1)?;
        value.check_depth()?;
        let depth = value.depth();
        if self.0.should_succeed(depth) {
            return (self.0.change(Change::PushBack(value.take()), depth, budget)).map(drop);
        }
        let (items, size) = self.0.write(budget)?;
        items.push_from(value, 0, size);
        Ok(())
    }

    /// Replaces the item at `index`, which must exist.
    #[inline]
    pub fn set(&mut self, index: usize, mut value: Value, budget: &Budget) -> Result<()> {
        value.check_depth()?;
        let depth = value.depth();
        if self.0.should_succeed(depth) {
            return (self.0.change(Change::Set(index, value), depth, budget)).map(drop);
        }
        let (items, size) = self.0.write(budget)?;
        items.replace(index, value, size);
        Ok(())
    }

    /// Exchanges two items, which must exist.
    #[inline]
    pub fn swap(&mut self, a: usize, b: usize, budget: &Budget) -> Result<()> {
        if self.0.should_succeed(0) {
            let [first, second] = [a, b].map(|index| self.get(index).unwrap_or_default());
            return self
                .set(a, second, budget)
                .and_then(|()| self.set(b, first, budget));
        }
        let (Items { cells, start }, _) = self.0.write(budget)?;
        any_cells!(cells, cells => cells.swap(*start + a, *start + b));
        Ok(())
    }

    /// The order of two items, which must exist.
    #[inline]
    pub fn compare_items(&self, a: usize, b: usize, context: &Context) -> Result<Ordering> {
        let items = self.0.read();
        let (a, b) = (items.start + a, items.start + b);
        match &items.cells {
            Cells::Integers(cells) => return Ok(cells[a].cmp(&cells[b])),
            Cells::Mixed(cells) => return cells[a].compare(&cells[b], context),
            Cells::Lists(cells)
                if let (Some(a), Some(b)) = (cells[a].integers(), cells[b].integers()) =>
            {
                context.charge_bytes(a.len())?;
                return Ok(a.cmp(&b));
            }
            _ => {}
        }
        let [a, b] = [a, b].map(|cell| items.get(cell - items.start).unwrap_or_default());
        a.compare(&b, context)
    }

    /// Removes the last item.
    #[inline]
    pub fn pop(&mut self, budget: &Budget) -> Result<Option<Value>> {
        self.remove(Change::PopBack, budget)
    }

    /// Removes the first item.
    #[inline]
    pub fn shift(&mut self, budget: &Budget) -> Result<Option<Value>> {
        self.remove(Change::PopFront, budget)
    }

    #[inline]
    fn remove(&mut self, change: Change, budget: &Budget) -> Result<Option<Value>> {
        if self.is_empty() {
            return Ok(None);
        }
        Ok(match self.0.change(change, 0, budget)? {
            Change::PushBack(item) | Change::PushFront(item) => Some(item),
            _ => None,
        })
    }

    /// Cuts the list down to the items in `range`, in a time that grows with the lesser of what
    /// goes and what stays.
    pub fn keep(&mut self, range: Range<usize>, budget: &Budget) -> Result<()> {
        let (front, back) = (range.start, self.len() - range.end);
        if front + back < range.len() {
            budget.charge_items(front + back)?;
            (0..back).try_for_each(|_| self.pop(budget).map(drop))?;
            return (0..front).try_for_each(|_| self.shift(budget).map(drop));
        }
        budget.charge_bytes(range.len())?;
        let integers = self.integers().map(|items| items[range.clone()].to_vec());
        let others = || range.map(|index| self.get(index).unwrap_or_default());
        *self = integers.map_or_else(|| others().collect(), Self::from);
        Ok(())
    }

    /// Adds the items of `other` at the end.
    pub fn extend(&mut self, other: &List, budget: &Budget) -> Result<()> {
        Self::check_length(self.len() + other.len())?;
        if other.len() <= 2 {
            return other.iter().try_for_each(|item| self.push(item, budget));
        }
        let bytes = other.0.read().bytes();
        budget.charge_bytes(bytes / 4)?;
        budget.reserve(2 * bytes)?;
        let (items, size) = self.0.write(budget)?;
        match (&mut items.cells, other.integers()) {
            (Cells::Integers(cells), Some(more)) => {
                cells.extend_from_slice(&more);
                size.len += more.len();
            }
            _ => other.iter().for_each(|item| items.push(item, 0, size)),
        }
        Ok(())
    }

    /// Turns the list round.
    pub fn reverse(&mut self, budget: &Budget) -> Result<()> {
        budget.charge_bytes(self.len())?;
        let (Items { cells, start }, _) = self.0.write(budget)?;
        any_cells!(cells, cells => cells[*start..].reverse());
        Ok(())
    }

    /// The items for reordering, if they are packed integers.
    pub(super) fn integers_mut(&mut self, budget: &Budget) -> Result<Option<&mut [i64]>> {
        if self.integers().is_none() {
            return Ok(None);
        }
        Ok(match self.0.write(budget)?.0 {
            Items {
                cells: Cells::Integers(cells),
                start,
            } => Some(&mut cells[*start..]),
            _ => None,
        })
    }

    /// How many items it has at all levels, counting shared parts each time.
    pub fn weight(&self) -> u64 {
        self.0.size().items()
    }

    /// Charges for a visit to every item at every level, or refuses a list that holds too many.
    pub fn charge_walk(&self, budget: &Budget) -> Result<()> {
        self.0.size().charge_walk(budget)
    }
}

impl From<Vec<i64>> for List {
    #[inline]
    fn from(integers: Vec<i64>) -> Self {
        let mut size = Size::default();
        size.len = integers.len();
        let cells = Cells::Integers(integers);
        Self(Versioned::new(Items { cells, start: 0 }, size))
    }
}

/// The caller sees to it that the list is within the limits; [`List::gather`] checks them.
impl FromIterator<Value> for List {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let values = values.into_iter();
        let expected = values.size_hint().0;
        let (mut items, mut size) = (Items::default(), Size::default());
        values.for_each(|value| items.push(value, expected, &mut size));
        Self(Versioned::new(items, size))
    }
}
