//! The dynamic programme over a suit's ranks, frozen into an automaton.

use std::collections::HashMap;

use super::worth::{Classes, Worth};
use super::{FULL_HAND, GROUPS};

/// A suit that has been read up to some rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The worth so far, by how many runs lack one more card and how many lack two.
    /// Three equal runs are also three triples, so two of each are enough.
    worths: [[Option<Worth>; 3]; 3],
    ranks_left: usize,
    cards_left: usize,
    has_runs: bool,
    supply: usize,
}

impl Position {
    pub fn start(ranks: usize, has_runs: bool, supply: usize) -> Self {
        let mut worths = [[None; 3]; 3];
        worths[0][0] = Some(Worth::default());
        Self {
            worths,
            ranks_left: ranks,
            cards_left: FULL_HAND,
            has_runs,
            supply,
        }
    }

    /// Reads the next rank, of which the hand has `held` cards.
    fn advance(&self, held: usize) -> Self {
        let mut next = Self {
            worths: [[None; 3]; 3],
            ranks_left: self.ranks_left - 1,
            cards_left: self.cards_left - held,
            ..*self
        };
        let most_starting = if self.has_runs && self.ranks_left >= 3 {
            2
        } else {
            0
        };
        for (ending, row) in self.worths.iter().enumerate() {
            for (passing, worth) in row.iter().enumerate() {
                let Some(worth) = *worth else { continue };
                for starting in 0..=most_starting {
                    if let Some(way) = self.best_use(worth, held, ending + passing, starting) {
                        let best = &mut next.worths[passing][starting];
                        *best = Some(way.max(best.unwrap_or_default()));
                    }
                }
            }
        }
        next
    }

    /// The worth after a rank has served the `open` and `starting` runs, and then any triples and
    /// the pair; `None` if the runs alone need more than the supply.
    fn best_use(&self, worth: Worth, held: usize, open: usize, starting: usize) -> Option<Worth> {
        let mut best = None::<Worth>;
        for pairs in 0..=1 {
            for triples in 0..=held.div_ceil(3).min(GROUPS) {
                let wanted = open + starting + 3 * triples + 2 * pairs;
                if wanted <= self.supply {
                    let way = worth
                        .gain(wanted.min(held), open)
                        .spend(starting + triples, pairs);
                    best = Some(way.max(best.unwrap_or_default()));
                }
            }
        }
        best
    }
}

/// The smallest automaton that reads a rank at a time.
#[derive(Default)]
pub struct Automaton {
    /// For each state, the next state by the count read. The last rank leads to a class instead.
    pub rows: Vec<Vec<usize>>,
    states_by_row: HashMap<(usize, Vec<usize>), usize>,
    states_by_position: HashMap<Position, usize>,
    pub classes: Classes,
}

impl Automaton {
    pub fn state(&mut self, position: Position) -> usize {
        if position.ranks_left == 0 {
            return self
                .classes
                .class(position.worths[0][0].unwrap_or_default())
                .into();
        }
        if let Some(&state) = self.states_by_position.get(&position) {
            return state;
        }
        let counts = 0..=position.cards_left.min(position.supply);
        let row = counts
            .map(|held| self.state(position.advance(held)))
            .collect();
        let known = self.states_by_row.entry((position.ranks_left, row));
        let state = *known.or_insert_with_key(|(_, row)| {
            self.rows.push(row.clone());
            self.rows.len() - 1
        });
        self.states_by_position.insert(position, state);
        state
    }
}
