//! The dynamic programme over a suit's ranks, frozen into an automaton.

use std::collections::HashMap;

use super::FULL_HAND;
use super::classes::Classes;
use super::coverage::PartialCoverage;

/// A suit that has been read up to some rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SuitPrefix {
    coverage: PartialCoverage,
    ranks_left: usize,
    cards_left: usize,
    has_runs: bool,
    supply: usize,
}

impl SuitPrefix {
    pub fn start(ranks: usize, has_runs: bool, supply: usize) -> Self {
        Self {
            coverage: PartialCoverage::START,
            ranks_left: ranks,
            cards_left: FULL_HAND,
            has_runs,
            supply,
        }
    }

    /// Reads the next rank, of which the hand has `held` cards.
    fn advance(&self, held: usize) -> Self {
        let can_start_run = self.has_runs && self.ranks_left >= 3;
        Self {
            coverage: self.coverage.advance(held, self.supply, can_start_run),
            ranks_left: self.ranks_left - 1,
            cards_left: self.cards_left - held,
            ..*self
        }
    }
}

/// The smallest automaton that reads a rank at a time.
#[derive(Default)]
pub struct Automaton {
    /// For each state, the next state by the count read. The last rank leads to a class instead.
    pub rows: Vec<Vec<usize>>,
    states_by_row: HashMap<(usize, Vec<usize>), usize>,
    states_by_prefix: HashMap<SuitPrefix, usize>,
    pub classes: Classes,
}

impl Automaton {
    pub fn state(&mut self, prefix: SuitPrefix) -> usize {
        if prefix.ranks_left == 0 {
            return self.classes.class(prefix.coverage.finish()).into();
        }
        if let Some(&state) = self.states_by_prefix.get(&prefix) {
            return state;
        }
        let counts = 0..=prefix.cards_left.min(prefix.supply);
        let row = counts
            .map(|held| self.state(prefix.advance(held)))
            .collect();
        let known = self.states_by_row.entry((prefix.ranks_left, row));
        let state = *known.or_insert_with_key(|(_, row)| {
            self.rows.push(row.clone());
            self.rows.len() - 1
        });
        self.states_by_prefix.insert(prefix, state);
        state
    }
}
