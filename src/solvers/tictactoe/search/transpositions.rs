//! A bounded table of the positions that have been searched.

use rustc_hash::FxHashMap;

use crate::solvers::tictactoe::cells::Cells;

/// What a hash map of 2^22 slots holds without growing.
const CAPACITY: usize = 7 << 19;

/// Two sets that determine a position. It is no hash, so two positions are never confused.
pub type Key = [Cells; 2];

/// Starts empty and grows on demand. Once full, it forgets what took the least effort to learn.
pub struct TranspositionTable<T> {
    entries: FxHashMap<Key, (T, u32)>,
    capacity: usize,
}

impl<T> Default for TranspositionTable<T> {
    fn default() -> Self {
        Self {
            entries: FxHashMap::default(),
            capacity: CAPACITY,
        }
    }
}

impl<T: Copy> TranspositionTable<T> {
    pub fn get(&self, key: Key) -> Option<T> {
        self.entries.get(&key).map(|&(value, _)| value)
    }

    /// Stores `value`, and adds `effort` to what has been spent on the position.
    pub fn insert(&mut self, key: Key, value: T, effort: u64) {
        if self.entries.len() == self.capacity {
            self.forget_cheap_half();
        }
        let entry = self.entries.entry(key).or_insert((value, 0));
        let effort = u32::try_from(effort).unwrap_or(u32::MAX);
        *entry = (value, entry.1.saturating_add(effort));
    }

    #[cold]
    fn forget_cheap_half(&mut self) {
        let mut efforts: Vec<u32> = self.entries.values().map(|entry| entry.1).collect();
        let median = *efforts.select_nth_unstable(self.capacity / 2).1;
        // `retain` would leave tombstones, and the map would grow to be rid of them.
        let kept: Vec<_> = self
            .entries
            .drain()
            .filter(|(_, entry)| entry.1 > median)
            .collect();
        self.entries.extend(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::TranspositionTable;

    #[test]
    fn a_full_table_keeps_what_was_costly() {
        let mut table = TranspositionTable {
            capacity: 8,
            ..TranspositionTable::default()
        };
        table.insert([0, 0], 'c', 1_000);
        for cheap in 1..100 {
            table.insert([cheap, 0], 'x', cheap % 3);
            assert!(table.entries.len() <= 8);
        }
        assert_eq!(table.get([0, 0]), Some('c'));
        assert_eq!(table.get([1, 0]), None);
        assert_eq!(table.get([99, 0]), Some('x'));
    }
}
