//! Wins in which every move of the attacker's threatens to complete a line.

use super::position::{Marks, Party};
use super::{GameSearch, Proof};
use crate::solvers::tictactoe::cells::{self, rest, several};
use crate::solvers::tictactoe::shape::MAX_CELLS;

/// How many positions one attempt may take. A win that it misses is left to the full search.
const BUDGET: u64 = 30;

impl GameSearch<'_, '_> {
    /// A win by threats alone, were the attacker to move now. It must have no threat yet.
    pub(super) fn win_by_threats(&mut self, position: Marks) -> Option<Proof> {
        self.threaten(position, self.cache.counters.positions + BUDGET)
    }

    fn threaten(&mut self, position: Marks, end: u64) -> Option<Proof> {
        let mut replies = [0; MAX_CELLS];
        // Moves that make a threat, and moves that prepare another.
        let (mut forcing, mut building) = (0, 0);
        for needed in position.needs(self.lines) {
            if !several(rest(needed)) {
                forcing |= needed;
                for number in cells::numbers(needed) {
                    replies[number] |= needed ^ 1 << number;
                }
            } else if !several(rest(rest(needed))) {
                building |= needed;
            }
        }
        if forcing == 0 {
            return None;
        }
        // The defender's threats, and the cells where one more mark would give it one.
        let (mut counter_threats, mut counters) = (0, 0);
        for needed in position.swapped().needs(self.lines) {
            if !several(needed) {
                counter_threats |= needed;
            } else if !several(rest(needed)) {
                counters |= needed;
            }
        }
        if several(counter_threats) {
            return None;
        }
        if counter_threats != 0 {
            forcing &= counter_threats;
        }
        if let Some(number) = cells::numbers(forcing).find(|&number| several(replies[number])) {
            return Some(Proof::won(0, replies[number] | counters).by(1 << number));
        }
        for number in cells::numbers(forcing & (building | counter_threats)) {
            if self.cache.counters.positions >= end {
                break;
            }
            self.cache.counters.positions += 1;
            let (cell, reply) = (1 << number, replies[number]);
            let next = position
                .after(Party::Attacker, cell)
                .after(Party::Defender, reply);
            if let Some(proof) = self.threaten(next, end) {
                return Some(proof.needing(reply | counters).by(cell));
            }
        }
        None
    }
}
