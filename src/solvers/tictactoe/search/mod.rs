//! Decides one question: can the attacker force a win?
//!
//! [`full_game`] searches the real game. At each new position it first asks two quick searches:
//! [`threats`] for a win, and [`maker_breaker`] for a defence.

mod depth;
mod full_game;
mod maker_breaker;
mod moves;
mod pairing;
mod position;
mod proof_numbers;
mod symmetry;
#[cfg(test)]
mod tests;
mod threats;
mod transpositions;

use pairing::Pairer;
pub use position::{Marks, Party};
pub use symmetry::Symmetries;
use transpositions::TranspositionTable;

use super::cells::Cells;
use super::verdict::OpenVerdicts;
use crate::budget::{Poller, Stopped};

const NANOS_PER_POSITION: usize = 1500;

/// The result of a search that its poll may stop.
pub type Searched<T> = Result<T, Stopped<OpenVerdicts>>;

/// How much work a search has done, and what settled the positions that it met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameCounters {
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

/// A solved position: the attacker gets a line, or the defender prevents that.
#[derive(Clone, Copy)]
pub struct Proof {
    pub winner: Party,
    /// The winner's move, or no cell if it is the loser's turn or every move wins.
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
            winner: Party::Attacker,
            cell,
            zone,
        }
    }

    fn held(cell: Cells, zone: Cells) -> Self {
        Self {
            winner: Party::Defender,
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

    /// The proof of a reflected or rotated position.
    fn mapped(self, image: impl Fn(Cells) -> Cells) -> Self {
        Self {
            cell: image(self.cell),
            zone: image(self.zone),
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

/// What searches on one board share.
#[derive(Default)]
pub struct SearchCache {
    /// One table for each side to move.
    full_game: [TranspositionTable<full_game::NodeStatus>; 2],
    maker_breaker: TranspositionTable<Proof>,
    allowance: maker_breaker::Allowance,
    pairer: Pairer,
    spare_lists: Vec<Vec<Cells>>,
    pub counters: GameCounters,
}

impl SearchCache {
    pub fn forget(&mut self) {
        *self = Self {
            counters: self.counters,
            ..Self::default()
        };
    }
}

/// A search of one board.
pub struct GameSearch<'a, 'poll> {
    pub lines: &'a [Cells],
    pub symmetries: &'a Symmetries,
    pub cache: &'a mut SearchCache,
    pub poller: &'a mut Poller<'poll, OpenVerdicts>,
}

impl GameSearch<'_, '_> {
    /// Counts a position, and polls when that is due.
    fn visit(&mut self) -> Searched<()> {
        self.cache.counters.positions += 1;
        let positions = self.cache.counters.positions;
        let unpolled =
            positions - std::mem::replace(&mut self.poller.progress.positions, positions);
        self.poller.tick(unpolled as usize * NANOS_PER_POSITION)
    }
}
