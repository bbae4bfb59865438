//! Which moves are worth trying, and in what order.

use super::Proof;
use super::symmetry::{Subgroup, Symmetries};
use crate::solvers::tictactoe::cells::{self, Cells};
use crate::solvers::tictactoe::shape::MAX_CELLS;

/// What a line adds to the score of its free cells, when it lacks one cell, two, and so on.
pub type Weights = [u32; 7];

/// The moves of one position, and which of them are still to be refuted.
pub struct Moves {
    score: [u32; MAX_CELLS],
    /// For each cell, the cells that lie on every line through it.
    dominators: [Cells; MAX_CELLS],
    /// The moves not yet refuted. A cell on no line is never one of them.
    pub open: Cells,
    /// The cells that the refutations so far depend on.
    pub zone: Cells,
}

impl Moves {
    pub fn new() -> Self {
        Self {
            score: [0; MAX_CELLS],
            dominators: [Cells::MAX; MAX_CELLS],
            open: 0,
            zone: 0,
        }
    }

    /// Counts lines, given by the cells that each lacks.
    pub fn add_lines(&mut self, needs: impl Iterator<Item = Cells>, weights: &Weights) {
        for needed in needs {
            let weight = weights[(needed.count_ones() as usize).min(weights.len()) - 1];
            self.open |= needed;
            for number in cells::numbers(needed) {
                self.score[number] += weight;
                self.dominators[number] &= needed;
            }
        }
    }

    /// The move among `cells` with the best score; of equals, the first.
    pub fn best_of(&self, cells: Cells) -> Option<Cells> {
        let rank = |number: usize| self.score[number] << 6 | (63 - number) as u32;
        let best = cells::numbers(cells).map(rank).max()?;
        Some(1 << (63 - (best & 63)))
    }

    /// The score of one cell.
    pub fn score(&self, cell: Cells) -> u32 {
        self.score[cell.trailing_zeros() as usize]
    }

    /// The most promising move not yet refuted.
    pub fn best(&self) -> Option<Cells> {
        self.best_of(self.open)
    }

    /// Closes `cell`, and with it each move that the same refutation answers: those outside its
    /// zone, and those whose lines all pass through `cell`.
    pub fn refute(&mut self, cell: Cells, refutation: Proof) {
        self.zone |= refutation.zone;
        self.open &= refutation.zone & !cell;
        let dominated = cells::numbers(self.open)
            .map(|number| Cells::from(self.dominators[number] & cell != 0) << number);
        let dominated = cells::union(dominated);
        if dominated != 0 {
            // They are no better only while `cell` is there to be played.
            self.zone |= cell;
            self.open ^= dominated;
        }
    }

    /// Closes the mirror images of the moves that were closed since `before` was open.
    pub fn reflect(&mut self, before: Cells, symmetries: &Symmetries, symmetry: Subgroup) {
        if symmetry != Subgroup::NONE {
            self.open &= !symmetries.orbit(symmetry, before & !self.open);
            self.zone = Cells::MAX;
        }
    }
}
