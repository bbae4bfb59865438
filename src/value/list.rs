//! Lists: shared until they change, and packed when they hold only integers or only booleans.

use std::ops::Range;
use std::rc::Rc;

use super::{Number, Value};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};

/// The most items in a list or on the stack.
pub const MAX_ITEMS: usize = 50_000_000;

/// How deeply lists, and brackets in the source, may nest.
pub const MAX_DEPTH: usize = 128;

/// The most items, at all levels, that printing or comparing will walk through. Lists that share
/// their parts can hold far more than memory does.
const MAX_WALK: u64 = 250_000_000;

/// A list of at most this many items is cheap to go through again.
const SHORT: usize = 16;

/// A list.
#[derive(Clone, Debug, Default)]
pub struct List(Rc<Shared>);

#[derive(Clone, Debug, Default)]
struct Shared {
    items: Items,
    /// No list inside this one is deeper than this.
    inner_depth: u8,
    /// What [`Value::load`] adds up to over the items.
    load: Load,
}

/// The storage of a list.
#[derive(Clone, Debug)]
pub(crate) enum Items {
    Integers(Vec<i64>),
    Bools(Vec<bool>),
    Mixed(Vec<Value>),
}

impl Default for Items {
    fn default() -> Self {
        Self::Integers(Vec::new())
    }
}

/// The same code for each kind of storage.
macro_rules! any_storage {
    ($storage:expr, $items:ident => $body:expr) => {
        match $storage {
            Items::Integers($items) => $body,
            Items::Bools($items) => $body,
            Items::Mixed($items) => $body,
        }
    };
}

/// What a value holds beyond its own cell. Each part is capped, so that sums stay exact.
#[derive(Clone, Copy, Debug, Default)]
struct Load {
    items: u64,
    bytes: u64,
}

impl Load {
    fn subtract(&mut self, part: Load) {
        self.items -= part.items;
        self.bytes -= part.bytes;
    }
}

impl Value {
    #[inline]
    fn load(&self) -> Load {
        const CAP: u64 = 1 << 36;
        let items = if let Self::List(list) = self {
            list.weight().min(CAP)
        } else {
            0
        };
        Load {
            items,
            bytes: ((self.bytes() - size_of::<Self>()) as u64).min(CAP),
        }
    }

    /// How deeply lists nest in it, at most.
    #[inline]
    pub(crate) fn depth(&self) -> u8 {
        if let Self::List(list) = self {
            list.0.inner_depth.saturating_add(1)
        } else {
            0
        }
    }
}

impl Shared {
    #[inline]
    fn count_in(&mut self, value: &Value) {
        let load = value.load();
        self.load.items += load.items;
        self.load.bytes += load.bytes;
        self.inner_depth = self.inner_depth.max(value.depth());
    }

    fn unpacked(&mut self) -> &mut Vec<Value> {
        match &mut self.items {
            Items::Integers(items) => {
                self.items = Items::Mixed(items.iter().map(|&item| item.into()).collect());
            }
            Items::Bools(items) => {
                self.items = Items::Mixed(items.iter().map(|&item| item.into()).collect());
            }
            Items::Mixed(_) => {}
        }
        let Items::Mixed(items) = &mut self.items else {
            unreachable!("it was just unpacked")
        };
        items
    }

    #[inline(always)]
    fn push(&mut self, value: Value) {
        match (&mut self.items, &value) {
            (Items::Mixed(items), Value::Text(text)) => {
                self.load.bytes += text.len() as u64;
                items.push(value);
            }
            (Items::Integers(items), Value::Number(Number::Small(item))) => items.push(*item),
            (Items::Bools(items), Value::Bool(item)) => items.push(*item),
            (Items::Integers(items), Value::Bool(item)) if items.is_empty() => {
                self.items = Items::Bools(vec![*item]);
            }
            _ => {
                self.count_in(&value);
                self.unpacked().push(value);
            }
        }
    }

    fn replace(&mut self, index: usize, value: Value) {
        match (&mut self.items, &value) {
            (Items::Integers(items), Value::Number(Number::Small(item))) => items[index] = *item,
            (Items::Bools(items), Value::Bool(item)) => items[index] = *item,
            _ => {
                self.count_in(&value);
                let depth = value.depth();
                let old = std::mem::replace(&mut self.unpacked()[index], value);
                self.load.subtract(old.load());
                // A long list keeps its old bound, or emptying its rows would be quadratic.
                if old.depth() > depth && self.unpacked().len() <= SHORT {
                    self.inner_depth = self.unpacked().iter().map(Value::depth).max().unwrap_or(0);
                }
            }
        }
    }
}

impl List {
    /// An error if `length` items would be past the limit.
    #[inline]
    pub fn check_length(length: usize) -> Result<()> {
        if length > MAX_ITEMS {
            return Err(Diagnostic::new(
                "this would be past the limit of 50,000,000 items",
            ));
        }
        Ok(())
    }

    fn check_depth(inner_depth: u8) -> Result<()> {
        if usize::from(inner_depth) >= MAX_DEPTH {
            return Err(Diagnostic::new(
                "this list would be past the nesting limit of 128",
            ));
        }
        Ok(())
    }

    /// A list of `items`, if that is within the limits.
    pub fn gather(items: impl IntoIterator<Item = Value>) -> Result<Self> {
        let list: Self = items.into_iter().take(MAX_ITEMS + 1).collect();
        Self::check_length(list.len())?;
        Self::check_depth(list.0.inner_depth)?;
        Ok(list)
    }

    /// The same for items that take work to make, and may fail.
    #[inline]
    pub(crate) fn try_gather(
        items: impl Iterator<Item = Result<Value>>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut shared = Shared::default();
        for (before, item) in items.enumerate() {
            budget.charge(40)?;
            Self::check_length(before + 1)?;
            shared.push(item?);
        }
        Self::check_depth(shared.inner_depth)?;
        Ok(Self(Rc::new(shared)))
    }

    /// How many items it has.
    #[inline]
    pub fn len(&self) -> usize {
        any_storage!(&self.0.items, items => items.len())
    }

    /// Whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Value> {
        match &self.0.items {
            Items::Integers(items) => items.get(index).map(|&item| item.into()),
            Items::Bools(items) => items.get(index).map(|&item| item.into()),
            Items::Mixed(items) => items.get(index).cloned(),
        }
    }

    /// The items, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index).unwrap_or_default())
    }

    /// The items, if they are packed integers.
    pub fn integers(&self) -> Option<&[i64]> {
        if let Items::Integers(items) = &self.0.items {
            Some(items)
        } else {
            None
        }
    }

    /// The items, if they are not packed.
    pub fn values(&self) -> Option<&[Value]> {
        if let Items::Mixed(items) = &self.0.items {
            Some(items)
        } else {
            None
        }
    }

    /// Shows `visitor` each item with its index, copying none, until it fails.
    #[inline]
    pub fn visit(&self, mut visitor: impl FnMut(usize, &Value) -> Result<()>) -> Result<()> {
        match self.values() {
            Some(items) => items
                .iter()
                .enumerate()
                .try_for_each(|(index, item)| visitor(index, item)),
            None => self
                .iter()
                .enumerate()
                .try_for_each(|(index, item)| visitor(index, &item)),
        }
    }

    /// A new list of the items in `range`.
    pub fn slice(&self, range: Range<usize>) -> Self {
        match &self.0.items {
            Items::Integers(items) => items[range].to_vec().into(),
            _ => range.filter_map(|index| self.get(index)).collect(),
        }
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, value: Value, budget: &Budget) -> Result<()> {
        Self::check_length(self.len() + 1)?;
        Self::check_depth(value.depth())?;
        self.unshare(budget)?.push(value);
        Ok(())
    }

    /// Whether a value of this depth can be added within the limits, and with no copy.
    #[inline]
    pub(crate) fn can_take(&self, depth: u8) -> bool {
        Rc::strong_count(&self.0) == 1 && self.len() < MAX_ITEMS && usize::from(depth) < MAX_DEPTH
    }

    /// Adds an item that [`List::can_take`] allows.
    #[inline(always)]
    pub(crate) fn push_unchecked(&mut self, value: Value) {
        Rc::make_mut(&mut self.0).push(value);
    }

    /// Adds the items of `other` at the end.
    pub fn extend(&mut self, other: &List, budget: &Budget) -> Result<()> {
        Self::check_length(self.len() + other.len())?;
        budget.charge(other.copy_nanos())?;
        budget.reserve(2 * other.own_bytes())?;
        let shared = self.unshare(budget)?;
        match (&mut shared.items, other.integers()) {
            (Items::Integers(items), Some(more)) => items.extend_from_slice(more),
            _ => other.iter().for_each(|item| shared.push(item)),
        }
        Ok(())
    }

    /// Replaces the item at `index`, which must exist.
    pub fn set(&mut self, index: usize, value: Value, budget: &Budget) -> Result<()> {
        Self::check_depth(value.depth())?;
        if value.to_i64().is_none() && self.integers().is_some() {
            budget.charge(4 * self.copy_nanos())?;
        }
        self.unshare(budget)?.replace(index, value);
        Ok(())
    }

    /// Cuts the list down to `length`, if nothing shares it and most of it stays. False if not.
    pub(crate) fn shorten(&mut self, length: usize) -> bool {
        // A short list is copied, which also finds its true depth again.
        let is_worthwhile = length >= self.len() / 2 && length > SHORT;
        let Some(shared) = Rc::get_mut(&mut self.0).filter(|_| is_worthwhile) else {
            return false;
        };
        if let Items::Mixed(items) = &shared.items {
            items[length..]
                .iter()
                .for_each(|item| shared.load.subtract(item.load()));
        }
        any_storage!(&mut shared.items, items => items.truncate(length));
        true
    }

    /// Turns the list round.
    pub fn reverse(&mut self, budget: &Budget) -> Result<()> {
        budget.charge(self.len() as u64)?;
        any_storage!(&mut self.unshare(budget)?.items, items => items.reverse());
        Ok(())
    }

    /// How many items it has at all levels, counting shared parts each time.
    pub fn weight(&self) -> u64 {
        self.len() as u64 + self.0.load.items
    }

    /// Asks leave to visit every item at every level, at about `nanos` each.
    pub fn charge_walk(&self, nanos: u64, budget: &Budget) -> Result<()> {
        if self.weight() > MAX_WALK {
            return Err(Diagnostic::new(
                "this list is past the limit of 250,000,000 items in all its levels",
            ));
        }
        Ok(budget.charge(self.weight() * nanos + self.0.load.bytes / 16)?)
    }

    pub(super) fn bytes(&self) -> usize {
        self.own_bytes()
            .saturating_add(usize::try_from(self.0.load.bytes).unwrap_or(usize::MAX / 2))
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    #[inline]
    pub(crate) fn items(&self) -> &Items {
        &self.0.items
    }

    /// The storage, if nothing shares it. It may be reordered, and small integers and booleans may
    /// be added or swapped for each other; any other change would falsify the list's totals.
    #[inline]
    pub(crate) fn items_mut(&mut self) -> Option<&mut Items> {
        Rc::get_mut(&mut self.0).map(|shared| &mut shared.items)
    }

    /// The storage, copied first if it is shared, under the same rules as [`List::items_mut`].
    pub(super) fn own_items(&mut self, budget: &Budget) -> Result<&mut Items> {
        Ok(&mut self.unshare(budget)?.items)
    }

    #[inline]
    fn unshare(&mut self, budget: &Budget) -> Result<&mut Shared> {
        if Rc::strong_count(&self.0) > 1 {
            budget.charge(self.copy_nanos())?;
            // The copy may go on to grow.
            budget.reserve(2 * self.own_bytes())?;
        }
        Ok(Rc::make_mut(&mut self.0))
    }

    fn copy_nanos(&self) -> u64 {
        match &self.0.items {
            Items::Mixed(items) => 20 * items.len() as u64,
            _ => self.own_bytes() as u64 / 2,
        }
    }

    fn own_bytes(&self) -> usize {
        any_storage!(&self.0.items, items => size_of_val(items.as_slice()))
    }
}

impl From<Vec<i64>> for List {
    fn from(items: Vec<i64>) -> Self {
        Self(Rc::new(Shared {
            items: Items::Integers(items),
            ..Shared::default()
        }))
    }
}

/// The caller sees to it that the list is within the limits; [`List::gather`] checks them.
impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut values = values.into_iter();
        let expected = values.size_hint().0;
        let mut shared = Shared::default();
        if let Some(first) = values.next() {
            shared.items = match first {
                Value::Number(Number::Small(_)) => Items::Integers(Vec::with_capacity(expected)),
                Value::Bool(_) => Items::Bools(Vec::with_capacity(expected)),
                _ => Items::Mixed(Vec::with_capacity(expected)),
            };
            std::iter::once(first)
                .chain(values)
                .for_each(|value| shared.push(value));
        }
        Self(Rc::new(shared))
    }
}
