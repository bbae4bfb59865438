//! The user's names.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Definition, Slot};
use crate::diagnostic::{Diagnostic, Result};
use crate::journal::JournaledTable;

/// What a user's name is.
#[derive(Clone, Debug)]
pub enum Meaning {
    /// A global variable.
    Variable,
    /// A word.
    Word(Rc<Definition>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ScopeEntry {
    meaning: Option<Meaning>,
    /// How many other definitions name it.
    users: usize,
    since: u64,
}

/// The user's words and global variables. A name keeps its slot for good.
#[derive(Debug, Default)]
pub struct Scope {
    slots: FxHashMap<Rc<str>, Slot>,
    names: Vec<Rc<str>>,
    pub(crate) entries: JournaledTable<ScopeEntry>,
    clock: u64,
    /// How many more searches for a near miss may be thorough, if that is limited.
    pub(crate) thorough_searches: Cell<Option<usize>>,
}

impl Scope {
    /// The slot and the meaning of `name`.
    #[inline]
    pub fn find(&self, name: &str) -> Option<(Slot, &Meaning)> {
        let slot = *self.slots.get(name)?;
        Some((slot, self.meaning(slot)?))
    }

    /// The name in a slot.
    pub fn name(&self, slot: Slot) -> &str {
        &self.names[slot]
    }

    /// What the name in a slot is.
    #[inline]
    pub fn meaning(&self, slot: Slot) -> Option<&Meaning> {
        self.entries.cells().get(slot)?.meaning.as_ref()
    }

    /// When the name in a slot first had a meaning, by a counter that goes up with each change of names.
    pub fn since(&self, slot: Slot) -> u64 {
        self.entries.cells()[slot].since
    }

    /// Every name that has a meaning, with its slot.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Slot, &str, &Meaning)> {
        (0..self.names.len()).filter_map(|slot| Some((slot, self.name(slot), self.meaning(slot)?)))
    }

    /// The names to search for a near miss, latest first.
    pub(super) fn recent(&self) -> impl Iterator<Item = (Slot, &str, &Meaning)> {
        let left = self.thorough_searches.get();
        self.thorough_searches
            .set(left.map(|left| left.saturating_sub(1)));
        let reach = if left == Some(0) { 10 } else { 1_000 };
        self.iter().rev().take(reach)
    }

    pub(super) fn slot(&mut self, name: &str) -> Slot {
        if let Some(&slot) = self.slots.get(name) {
            return slot;
        }
        self.names.push(name.into());
        self.slots.insert(name.into(), self.names.len() - 1);
        self.names.len() - 1
    }

    pub(super) fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    /// Gives a slot a meaning. If other words rely on the old one, it does so but returns an error.
    pub(super) fn bind(&mut self, slot: Slot, meaning: Meaning) -> Result<()> {
        let change = match (self.meaning(slot), &meaning) {
            (Some(Meaning::Variable), Meaning::Variable) => return Ok(()),
            (None, _) => None,
            (Some(Meaning::Variable), Meaning::Word(_)) => Some("from a variable to a word".into()),
            (Some(Meaning::Word(_)), Meaning::Variable) => Some("from a word to a variable".into()),
            (Some(Meaning::Word(old)), Meaning::Word(new)) => {
                let blocks =
                    |word: &Definition| Vec::from_iter(word.blocks.iter().map(|block| block.1));
                match () {
                    () if old.is_broken || new.is_broken => None,
                    () if old.effect != new.effect => Some(format!(
                        "from a word that {} to one that {}",
                        old.effect, new.effect
                    )),
                    () => {
                        (blocks(old) != blocks(new)).then(|| "in the blocks that it takes".into())
                    }
                }
            }
        };
        let conflict = change.and_then(|change| self.conflict(slot, &change));

        for &used in uses(&meaning).iter().filter(|&&used| used != slot) {
            self.entries.edit(used).users += 1;
        }
        let now = self.tick();
        let entry = self.entries.edit(slot);
        match entry.meaning.replace(meaning) {
            None => entry.since = now,
            Some(old) => {
                for &used in uses(&old).iter().filter(|&&used| used != slot) {
                    self.entries.edit(used).users -= 1;
                }
            }
        }
        conflict.map_or(Ok(()), Err)
    }

    fn conflict(&self, slot: Slot, change: &str) -> Option<Diagnostic> {
        const NAMED: usize = 8;
        let count = Some(self.entries.cells()[slot].users).filter(|&count| count > 0)?;
        let users = self
            .iter()
            .filter(|&(user, _, meaning)| user != slot && uses(meaning).contains(&slot));
        let mut users: Vec<_> = users
            .take(NAMED)
            .map(|(_, name, _)| format!("`{name}`"))
            .collect();
        if count > NAMED {
            users.push(format!("and {} more", count - NAMED));
        }
        let (name, users) = (self.name(slot), users.join(", "));
        let message = format!("this changes `{name}` {change}, but it is used by {users}");
        Some(Diagnostic::new(message).help("choose another name, or first redefine what uses it"))
    }
}

fn uses(meaning: &Meaning) -> &[Slot] {
    match meaning {
        Meaning::Variable => &[],
        Meaning::Word(definition) => &definition.uses,
    }
}
