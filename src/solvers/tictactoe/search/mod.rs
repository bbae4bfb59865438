//! Decides one question: can the attacker force a win?
//!
//! [`duel`] searches the real game. At each new position it first asks two quick searches:
//! [`threats`] for a win, and [`blocking`] for a defence.

mod blocking;
mod cost;
mod duel;
mod mirrors;
mod moves;
mod pairing;
mod position;
mod table;
mod tempo;
#[cfg(test)]
mod tests;
mod threats;

use std::ops::ControlFlow;

pub use mirrors::Mirrors;
use pairing::Matching;
pub use position::{Position, Side};
use table::Table;

use super::cells::Cells;

const POSITIONS_BETWEEN_POLLS: u64 = 1000;

/// How much work a search has done, and what settled the positions that it met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Positions visited.
    pub positions: u64,
    /// Wins found by threats alone.
    pub threat_sequences: u64,
    /// Defences found by giving each line a pair of cells.
    pub pairings: u64,
    /// Defences found by the Erdős–Selfridge potential.
    pub potentials: u64,
    /// Positions that had been solved before.
    pub remembered: u64,
}

/// Who gets their way in a position: the attacker a line, or the defender none for the attacker.
#[derive(Clone, Copy)]
pub struct Proof {
    pub winner: Side,
    /// The winner's move, if it has the move and any will not do.
    pub cell: Cells,
    /// The relevance zone: a move outside it is no help to the loser.
    ///
    /// A defence stands even if the attacker owns *every* free cell outside its zone, and so does
    /// a win against blocking if the defender does. That is what lets zones be joined from move to
    /// move. A win by threats stands only one mark outside its zone.
    zone: Cells,
}

impl Proof {
    fn won(cell: Cells, zone: Cells) -> Self {
        Self {
            winner: Side::Attacker,
            cell,
            zone,
        }
    }

    fn held(cell: Cells, zone: Cells) -> Self {
        Self {
            winner: Side::Defender,
            cell,
            zone,
        }
    }

    fn needing(self, cells: Cells) -> Self {
        Self {
            zone: self.zone | cells,
            ..self
        }
    }

    /// The proof of the position before the move `cell`.
    fn by(self, cell: Cells) -> Self {
        Self {
            cell,
            ..self.needing(cell)
        }
    }
}

/// The poll asked the search to stop.
pub struct Halt;

/// What searches on one board share.
#[derive(Default)]
pub struct Memory {
    /// One table for each side to move.
    duel: [Table<duel::Node>; 2],
    blocking: Table<Proof>,
    matching: Matching,
    spare_lists: Vec<Vec<Cells>>,
    next_poll: u64,
    pub counters: Counters,
}

impl Memory {
    pub fn forget(&mut self) {
        *self = Self {
            counters: self.counters,
            ..Self::default()
        };
    }
}

/// One stretch of searching.
pub struct Search<'a> {
    pub lines: &'a [Cells],
    pub mirrors: &'a Mirrors,
    pub memory: &'a mut Memory,
    /// Is told how many positions have been visited.
    pub poll: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl Search<'_> {
    fn visit(&mut self) -> Result<(), Halt> {
        self.memory.counters.positions += 1;
        let positions = self.memory.counters.positions;
        if positions >= self.memory.next_poll {
            self.memory.next_poll = positions + POSITIONS_BETWEEN_POLLS;
            if (self.poll)(positions).is_break() {
                return Err(Halt);
            }
        }
        Ok(())
    }
}
