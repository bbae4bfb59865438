//! What lists and maps share: their size, and changing one in constant time while it is shared.
//!
//! A container that nothing shares changes in place. When a shared one changes, the new version
//! takes over the storage, and the old version keeps only the change that leads back to it
//! (Baker's shallow binding). The old version gets storage of its own again if it is read in bulk.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::Value;
use crate::budget::{self, Budget};
use crate::diagnostic::{Diagnostic, Result};

/// The most items in a list, in a map or on the stack.
pub const MAX_ITEMS: usize = 50_000_000;

/// How deeply containers, and brackets in the source, may nest.
pub const MAX_DEPTH: usize = 128;

/// The most items, at all levels, that printing or comparing will walk through. Containers that
/// share their parts can hold far more than memory does.
const MAX_WALK: u64 = 250_000_000;

/// Copying this many items costs about as much as recording one change, in time and in memory.
pub(super) const ITEMS_PER_CHANGE: usize = 16;

/// How many recorded changes the reading of one item looks through.
pub(super) const MAX_LOOKBACK: usize = 8;

/// How much a container holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub len: usize,
    /// The items inside its items, at all levels, counting shared parts each time.
    inner_items: u64,
    /// The memory that its items keep alive, counted in the same way.
    inner_bytes: u64,
    /// No item is nested deeper than this. It does not fall when the deepest item leaves.
    inner_depth: u8,
}

impl Size {
    /// Counts what `value` holds beyond its own cell.
    #[inline(always)]
    pub fn add(&mut self, value: &Value) {
        if value.to_i64().is_some() {
            return;
        }
        let (items, bytes, depth) = Self::of(value);
        self.inner_items += items;
        self.inner_bytes += bytes;
        self.inner_depth = self.inner_depth.max(depth);
    }

    #[inline(always)]
    pub fn remove(&mut self, value: &Value) {
        if value.to_i64().is_some() {
            return;
        }
        let (items, bytes, _) = Self::of(value);
        self.inner_items = self.inner_items.saturating_sub(items);
        self.inner_bytes = self.inner_bytes.saturating_sub(bytes);
    }

    /// The items, bytes and depth of one value. The cap keeps sums from overflowing.
    #[inline]
    fn of(value: &Value) -> (u64, u64, u8) {
        const CAP: u64 = 1 << 36;
        let bytes = (value.heap_bytes() as u64).min(CAP);
        match value.size() {
            Some(size) => (
                size.items().min(CAP),
                bytes,
                size.inner_depth.saturating_add(1),
            ),
            None => (0, bytes, 0),
        }
    }

    /// How many items there are at all levels.
    pub fn items(&self) -> u64 {
        self.len as u64 + self.inner_items
    }

    /// The memory kept alive, if each item's own cell takes `cell` bytes.
    #[inline]
    pub fn bytes(&self, cell: usize) -> usize {
        let inner = usize::try_from(self.inner_bytes).unwrap_or(usize::MAX / 2);
        inner.saturating_add(self.len * cell)
    }

    /// Charges for a visit to every item at every level.
    pub fn charge_walk(&self, budget: &Budget) -> Result<()> {
        if self.items() > MAX_WALK {
            return Err(Diagnostic::limit(
                "this list is past the limit of 250,000,000 items in all its levels",
            ));
        }
        Ok(budget.charge_bytes(self.items() as usize + self.inner_bytes as usize / 32)?)
    }
}

impl Value {
    #[inline]
    pub(super) fn size(&self) -> Option<&Size> {
        match self {
            Self::List(list) => Some(list.0.size()),
            Self::Map(map) => Some(map.0.size()),
            _ => None,
        }
    }

    /// How deeply containers nest in it, at most.
    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.size()
            .map_or(0, |size| usize::from(size.inner_depth) + 1)
    }

    /// Charges for a visit to everything inside the value, or refuses one that holds too much.
    pub fn charge_walk(&self, budget: &Budget) -> Result<()> {
        self.size().map_or(Ok(()), |size| size.charge_walk(budget))
    }

    /// Readies the value to go into a container, or refuses it if that would nest too deeply.
    #[inline]
    pub(super) fn check_depth(&mut self) -> Result<()> {
        match self.depth() {
            ..MAX_DEPTH => Ok(()),
            _ => self.tighten_depth(MAX_DEPTH - 1),
        }
    }

    /// Rebuilds the parts whose bound on their depth is above `most`, which finds their true depth.
    #[cold]
    fn tighten_depth(&mut self, most: usize) -> Result<()> {
        let tightened = |mut item: Value| item.tighten_depth(most - 1).map(|()| item);
        *self = match &*self {
            _ if self.depth() <= most => return Ok(()),
            Self::List(list) if most > 0 => list.iter().map(tightened).collect::<Result<_>>()?,
            Self::Map(map) if most > 0 => map.map_entries(tightened)?.into(),
            _ => {
                let message = "this list would be past the nesting limit of 128";
                return Err(Diagnostic::limit(message));
            }
        };
        Ok(())
    }
}

/// The items of a container.
pub(super) trait Storage: Clone + Default {
    /// A change to one item.
    type Change: Clone;

    /// Makes a change, and returns the one that undoes it.
    fn apply(&mut self, change: Self::Change, size: &mut Size) -> Self::Change;

    /// The memory that a copy takes.
    fn bytes(&self) -> usize;
}

/// One version of a container.
#[derive(Clone)]
pub(super) struct Versioned<S: Storage>(pub Rc<Version<S>>);

pub(super) struct Version<S: Storage> {
    pub size: Size,
    /// The default, while a later version has the storage.
    pub storage: RefCell<S>,
    successor: RefCell<Option<Box<Successor<S>>>>,
    /// How many earlier versions may lead to this one.
    predecessors: u32,
}

/// The version that took the storage, and the change that leads back from it.
type Successor<S> = (Versioned<S>, <S as Storage>::Change);

/// A long chain of versions is dropped in a loop, since recursion would overflow the stack.
impl<S: Storage> Drop for Version<S> {
    #[inline]
    fn drop(&mut self) {
        let mut next = self.successor.get_mut().take();
        while let Some(mut link) = next {
            next = Rc::get_mut(&mut link.0.0).and_then(|only| only.successor.get_mut().take());
        }
    }
}

impl<S: Storage> Default for Versioned<S> {
    fn default() -> Self {
        Self::new(S::default(), Size::default())
    }
}

impl<S: Storage> Versioned<S> {
    #[inline]
    pub fn new(storage: S, size: Size) -> Self {
        Self(Rc::new(Version {
            size,
            storage: RefCell::new(storage),
            successor: RefCell::new(None),
            predecessors: 0,
        }))
    }

    #[inline]
    pub fn size(&self) -> &Size {
        &self.0.size
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// The storage, for reading.
    #[inline]
    pub fn read(&self) -> Ref<'_, S> {
        if self.0.successor.borrow().is_some() {
            self.restore();
        }
        self.0.storage.borrow()
    }

    /// Its successor, if one item is better read through that than by restoring the storage.
    #[inline]
    pub fn successor(&self, lookback: usize) -> Option<Ref<'_, Successor<S>>> {
        Ref::filter_map(self.0.successor.borrow(), |link| {
            link.as_deref()
                .filter(|(later, _)| lookback > 0 && Rc::strong_count(&later.0) > 1)
        })
        .ok()
    }

    /// Gives this version storage again: the latest version's own if no later version is in use,
    /// as in backtracking, and otherwise a copy.
    #[cold]
    fn restore(&self) {
        let Some(first) = self.0.successor.take() else {
            return;
        };
        let (mut latest, mut changes) = (first.0, vec![first.1]);
        let mut is_abandoned = Rc::strong_count(&latest.0) == 1;
        loop {
            let next = latest.0.successor.borrow().as_deref().cloned();
            let Some((later, change)) = next else { break };
            latest = later;
            is_abandoned = is_abandoned && Rc::strong_count(&latest.0) == 1;
            changes.push(change);
        }
        let mut storage = if is_abandoned {
            latest.0.storage.take()
        } else {
            let shared = latest.0.storage.borrow();
            budget::owe_bytes(shared.bytes() / 4);
            shared.clone()
        };
        let mut size = latest.0.size;
        for change in changes.into_iter().rev() {
            storage.apply(change, &mut size);
        }
        self.0.storage.replace(storage);
    }

    /// The storage and its size, for any change. They are copied first if they are shared.
    #[inline]
    pub fn write(&mut self, budget: &Budget) -> Result<(&mut S, &mut Size)> {
        if Rc::strong_count(&self.0) > 1 || self.0.successor.borrow().is_some() {
            self.unshare(budget)?;
        }
        let Some(version) = Rc::get_mut(&mut self.0) else {
            unreachable!("it was just unshared")
        };
        Ok((version.storage.get_mut(), &mut version.size))
    }

    fn unshare(&mut self, budget: &Budget) -> Result<()> {
        let storage = self.read();
        if Rc::strong_count(&self.0) > 1 {
            budget.charge_bytes(storage.bytes() / 4)?;
            // The copy may go on to grow.
            budget.reserve(2 * storage.bytes())?;
            let copy = Self::new(storage.clone(), self.0.size);
            drop(storage);
            *self = copy;
        }
        Ok(())
    }

    /// Whether a change that stores a value of this depth should take the storage, not copy it.
    #[inline]
    pub fn should_succeed(&self, depth: usize) -> bool {
        let Version {
            size, predecessors, ..
        } = &*self.0;
        // A value that holds any version of this container is deeper than its items. Storing one
        // in a successor would make a cycle, which is never freed.
        Rc::strong_count(&self.0) > 1
            && (*predecessors as usize) < size.len / ITEMS_PER_CHANGE
            && depth <= usize::from(size.inner_depth)
    }

    /// Makes a change that stores a value of at most this depth, in amortised constant time.
    /// Returns the change that undoes it.
    #[inline]
    pub fn change(
        &mut self,
        change: S::Change,
        depth: usize,
        budget: &Budget,
    ) -> Result<S::Change> {
        if self.should_succeed(depth)
            && let Some(mut storage) = self.take_storage()
        {
            let mut size = self.0.size;
            let undo = storage.apply(change, &mut size);
            let later = Self(Rc::new(Version {
                size,
                storage: RefCell::new(storage),
                successor: RefCell::new(None),
                predecessors: self.0.predecessors + 1,
            }));
            let link = Box::new((later.clone(), undo.clone()));
            self.0.successor.replace(Some(link));
            *self = later;
            return Ok(undo);
        }
        let (storage, size) = self.write(budget)?;
        Ok(storage.apply(change, size))
    }

    /// Takes the storage, unless something is reading it.
    fn take_storage(&self) -> Option<S> {
        drop(self.read());
        let mut storage = self.0.storage.try_borrow_mut().ok()?;
        Some(std::mem::take(&mut *storage))
    }
}
