//! Maps, which keep the order in which their keys came.

use std::fmt;
use std::rc::Rc;

use hashbrown::HashTable;

use super::versioned::{MAX_LOOKBACK, Size, Storage, Versioned};
use super::{Context, List, Number, Value};
use crate::diagnostic::{Diagnostic, Result};

/// A map of up to this many entries is searched without an index.
const UNINDEXED: usize = 8;

/// A map. Any value may be a key, and equal values are one key.
#[derive(Clone, Default)]
pub struct Map(pub(super) Versioned<Entries>);

#[derive(Clone, Default)]
pub(super) struct Entries {
    /// In order, with a gap for each that has been removed.
    slots: Vec<Option<Entry>>,
    /// The slot of each entry, by the hash of its key.
    index: Option<Box<HashTable<u32>>>,
}

#[derive(Clone)]
pub(super) struct Entry {
    hash: u64,
    key: Value,
    value: Value,
}

/// A change to the entry in one slot.
#[derive(Clone)]
pub(super) enum Change {
    Set(usize, Value),
    Insert(usize, Entry),
    Remove(usize),
}

impl Entry {
    #[inline(always)]
    fn has_key(&self, hash: u64, key: &Value, context: &Context) -> Result<bool> {
        Ok(self.hash == hash && self.key.equals(key, context)?)
    }
}

impl Entries {
    #[inline(always)]
    fn find(&self, hash: u64, key: &Value, context: &Context) -> Result<Option<(usize, &Entry)>> {
        // An error in a comparison ends the search too.
        let mut failure = None;
        let slot = match &self.index {
            Some(index) => index
                .find(
                    hash,
                    #[inline(always)]
                    |&slot| self.ends_search(slot as usize, hash, key, &mut failure, context),
                )
                .map(|&slot| slot as usize),
            None => (0..self.slots.len())
                .find(|&slot| self.ends_search(slot, hash, key, &mut failure, context)),
        };
        let found = slot.and_then(|slot| Some((slot, self.slots[slot].as_ref()?)));
        failure.map_or(Ok(found), Err)
    }

    #[inline(always)]
    fn ends_search(
        &self,
        slot: usize,
        hash: u64,
        key: &Value,
        failure: &mut Option<Diagnostic>,
        context: &Context,
    ) -> bool {
        match self.slots[slot]
            .as_ref()
            .map(|entry| entry.has_key(hash, key, context))
        {
            Some(Err(error)) => failure.replace(error).is_none(),
            outcome => matches!(outcome, Some(Ok(true))),
        }
    }

    #[inline]
    fn index_slot(&mut self, slot: usize) {
        let hash = |&slot: &u32| self.slots[slot as usize].as_ref().map_or(0, |it| it.hash);
        match &mut self.index {
            Some(index) => _ = index.insert_unique(hash(&(slot as u32)), slot as u32, hash),
            None if self.slots.len() > UNINDEXED => self.reindex(),
            None => {}
        }
    }

    fn reindex(&mut self) {
        self.index = Some(Box::new(HashTable::with_capacity(self.slots.len())));
        for slot in 0..self.slots.len() {
            if self.slots[slot].is_some() {
                self.index_slot(slot);
            }
        }
    }
}

impl Storage for Entries {
    type Change = Change;

    #[inline(always)]
    fn apply(&mut self, change: Change, size: &mut Size) -> Change {
        match change {
            Change::Set(slot, value) => {
                let Some(entry) = &mut self.slots[slot] else {
                    unreachable!("only an entry that was found is set")
                };
                size.add(&value);
                size.remove(&entry.value);
                Change::Set(slot, std::mem::replace(&mut entry.value, value))
            }
            Change::Insert(slot, entry) => {
                size.len += 1;
                size.add(&entry.key);
                size.add(&entry.value);
                match self.slots.get_mut(slot) {
                    Some(gap) => *gap = Some(entry),
                    None => self.slots.push(Some(entry)),
                }
                self.index_slot(slot);
                Change::Remove(slot)
            }
            Change::Remove(slot) => {
                let Some(entry) = self.slots[slot].take() else {
                    unreachable!("only an entry that was found is removed")
                };
                if slot + 1 == self.slots.len() {
                    self.slots.pop();
                }
                if let Some(index) = &mut self.index
                    && let Ok(indexed) = index.find_entry(entry.hash, |&at| at as usize == slot)
                {
                    indexed.remove();
                }
                size.len -= 1;
                size.remove(&entry.key);
                size.remove(&entry.value);
                Change::Insert(slot, entry)
            }
        }
    }

    fn bytes(&self) -> usize {
        self.slots.len() * Map::ENTRY_BYTES
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl Map {
    pub(super) const ENTRY_BYTES: usize = size_of::<Entry>() + 8;

    /// A map of keys with their values. Of two equal keys, the later value wins.
    pub fn gather(
        pairs: impl IntoIterator<Item = (Value, Value)>,
        context: &Context,
    ) -> Result<Self> {
        let pairs = pairs.into_iter();
        let expected = pairs.size_hint().0;
        context.budget().reserve(expected * Self::ENTRY_BYTES)?;
        let slots = Vec::with_capacity(expected);
        let (mut entries, mut size) = (Entries { slots, index: None }, Size::default());
        for (mut key, mut value) in pairs {
            context.charge_items(2)?;
            List::check_length(size.len + 1)?;
            key.check_depth()?;
            value.check_depth()?;
            let hash = key.hash_key(context)?;
            match entries.find(hash, &key, context)?.map(|(slot, _)| slot) {
                Some(slot) => entries.apply(Change::Set(slot, value), &mut size),
                None => entries.apply(
                    Change::Insert(size.len, Entry { hash, key, value }),
                    &mut size,
                ),
            };
        }
        Ok(Self(Versioned::new(entries, size)))
    }

    /// How many entries it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.size().len
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value for a key.
    #[inline]
    pub fn get(&self, key: &Value, context: &Context) -> Result<Option<Value>> {
        Ok(self.find(key, context)?.map(|(_, value)| value))
    }

    /// The value for a key, with its slot. The slot holds until an entry is removed.
    #[inline]
    pub(crate) fn find(&self, key: &Value, context: &Context) -> Result<Option<(usize, Value)>> {
        self.find_hashed(key.hash_key(context)?, key, context)
    }

    #[inline(always)]
    fn find_hashed(
        &self,
        hash: u64,
        key: &Value,
        context: &Context,
    ) -> Result<Option<(usize, Value)>> {
        if self.0.successor(MAX_LOOKBACK).is_some()
            && let Some(found) = Self::find_earlier(&self.0, hash, key, MAX_LOOKBACK, context)?
        {
            return Ok(found);
        }
        let entries = self.0.read();
        let found = entries.find(hash, key, context)?;
        Ok(found.map(|(slot, entry)| (slot, entry.value.clone())))
    }

    /// What `read` makes of the value for a key, with its slot. `None` if that is not quick to find.
    #[inline(always)]
    pub(crate) fn peek<T>(
        &self,
        key: &Value,
        context: &Context,
        read: impl FnOnce(&Value) -> T,
    ) -> Option<Option<(usize, T)>> {
        // A version that has lost its storage has no slots.
        let entries = self.0.0.storage.borrow();
        (!entries.slots.is_empty()).then_some(())?;
        let found = entries
            .find(key.hash_key(context).ok()?, key, context)
            .ok()?;
        Some(found.map(|(slot, entry)| (slot, read(&entry.value))))
    }

    /// The value in a slot, if nothing shares the map and the value holds no memory, as its
    /// replacement must not either.
    #[inline(always)]
    pub(crate) fn scalar_mut(&mut self, slot: usize) -> Option<&mut Value> {
        let entries = Rc::get_mut(&mut self.0.0)?.storage.get_mut();
        let value = &mut entries.slots.get_mut(slot)?.as_mut()?.value;
        matches!(
            value,
            Value::Bool(_)
                | Value::Number(Number::Small(_) | Number::Decimal(..) | Number::Double(_))
        )
        .then_some(value)
    }

    /// The same for a version that has lost its storage. `None` if that is too far away.
    fn find_earlier(
        map: &Versioned<Entries>,
        hash: u64,
        key: &Value,
        lookback: usize,
        context: &Context,
    ) -> Result<Option<Option<(usize, Value)>>> {
        let Some(link) = map.successor(lookback) else {
            let entries = map.0.storage.borrow();
            let found = entries.find(hash, key, context)?;
            let found = found.map(|(slot, entry)| (slot, entry.value.clone()));
            return Ok((!entries.slots.is_empty()).then_some(found));
        };
        let later = Self::find_earlier(&link.0, hash, key, lookback - 1, context)?;
        Ok(match (&link.1, later) {
            (Change::Insert(at, entry), _) if entry.has_key(hash, key, context)? => {
                Some(Some((*at, entry.value.clone())))
            }
            (Change::Set(at, old), Some(Some((slot, _)))) if *at == slot => {
                Some(Some((slot, old.clone())))
            }
            (Change::Remove(at), Some(Some((slot, _)))) if *at == slot => Some(None),
            (_, later) => later,
        })
    }

    /// Sets the value for a key. A new key goes last.
    #[inline]
    pub fn insert(&mut self, key: Value, value: Value, context: &Context) -> Result<()> {
        let hash = key.hash_key(context)?;
        let found = self
            .0
            .read()
            .find(hash, &key, context)?
            .map(|(slot, _)| slot);
        match found {
            Some(slot) => self.set_slot(slot, value, context),
            None => self.add(Entry { hash, key, value }, context).map(drop),
        }
    }

    /// The same as [`Map::find`], after adding the key with `default` if it is missing.
    #[inline]
    pub(crate) fn find_or_insert(
        &mut self,
        key: Value,
        default: Value,
        context: &Context,
    ) -> Result<(usize, Value)> {
        let hash = key.hash_key(context)?;
        match self.find_hashed(hash, &key, context)? {
            Some(found) => Ok(found),
            None => Ok((
                self.add(
                    Entry {
                        hash,
                        key,
                        value: default.clone(),
                    },
                    context,
                )?,
                default,
            )),
        }
    }

    /// Adds an entry whose key is new, and returns its slot.
    #[inline]
    fn add(&mut self, mut entry: Entry, context: &Context) -> Result<usize> {
        List::check_length(self.len() + 1)?;
        entry.key.check_depth()?;
        entry.value.check_depth()?;
        context.charge_items(2)?;
        let slot = self.0.read().slots.len();
        if slot == self.0.read().slots.capacity() {
            // The slots are about to double.
            context.budget().reserve(slot * Self::ENTRY_BYTES)?;
        }
        let depth = entry.key.depth().max(entry.value.depth());
        self.0
            .change(Change::Insert(slot, entry), depth, context.budget())?;
        Ok(slot)
    }

    /// Replaces the value in a slot that [`Map::find`] gave.
    #[inline]
    pub(crate) fn set_slot(
        &mut self,
        slot: usize,
        mut value: Value,
        context: &Context,
    ) -> Result<()> {
        value.check_depth()?;
        let depth = value.depth();
        (self
            .0
            .change(Change::Set(slot, value), depth, context.budget()))
        .map(drop)
    }

    /// Removes a key, and returns its value.
    pub fn remove(&mut self, key: &Value, context: &Context) -> Result<Option<Value>> {
        let Some((slot, value)) = self.find(key, context)? else {
            return Ok(None);
        };
        self.0.change(Change::Remove(slot), 0, context.budget())?;
        if self.0.read().slots.len() > 2 * self.len() + UNINDEXED {
            let (entries, _) = self.0.write(context.budget())?;
            entries.slots.retain(Option::is_some);
            entries.reindex();
        }
        Ok(Some(value))
    }

    /// The keys with their values, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Value, Value)> + Clone {
        (0..self.0.read().slots.len()).filter_map(|slot| {
            let entries = self.0.read();
            let entry = entries.slots[slot].as_ref()?;
            Some((entry.key.clone(), entry.value.clone()))
        })
    }

    /// The list of `[key value]` pairs that loops see.
    pub fn pairs(&self, context: &Context) -> Result<List> {
        let pair = |(key, value)| Ok(List::gather([key, value])?.into());
        List::try_gather(self.iter().map(pair), context.budget())
    }

    /// The map with each key and each value replaced by one that is equal to it.
    pub(super) fn map_entries(&self, change: impl Fn(Value) -> Result<Value>) -> Result<Self> {
        let (mut entries, mut size) = (Entries::default(), Size::default());
        for entry in self.0.read().slots.iter().flatten() {
            let (key, value) = (change(entry.key.clone())?, change(entry.value.clone())?);
            let entry = Entry {
                hash: entry.hash,
                key,
                value,
            };
            entries.apply(Change::Insert(size.len, entry), &mut size);
        }
        Ok(Self(Versioned::new(entries, size)))
    }
}
