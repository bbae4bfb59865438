//! The board's reflections and rotations.

use super::transpositions::Key;
use crate::solvers::tictactoe::cells::{self, Cells};
use crate::solvers::tictactoe::shape::{MAX_CELLS, Shape};

/// One symmetry: the bits say whether to transpose, then to flip the rows, then to turn by half.
#[derive(Clone, Copy)]
pub struct Symmetry(usize);

const TURN: usize = 1;
const FLIP: usize = 2;
const TRANSPOSE: usize = 4;

/// Some of a board's symmetries, one bit each. The identity is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Subgroup(u8);

impl Subgroup {
    pub const NONE: Self = Self(0);
}

/// The four symmetries of an oblong board, or the eight of a square one.
pub struct Symmetries {
    columns: usize,
    rows: usize,
    /// The cells from the top left corner to the bottom right, if the board is square.
    diagonal: Cells,
}

impl Symmetries {
    pub fn new(shape: Shape) -> Self {
        let (columns, rows) = (shape.columns(), shape.rows());
        let steps = if columns == rows { rows } else { 0 };
        Self {
            columns,
            rows,
            diagonal: cells::union((0..steps).map(|step| 1 << (step * (columns + 1)))),
        }
    }

    /// The symmetries that map each of the sets onto itself.
    pub fn preserving(&self, sets: [Cells; 2]) -> Subgroup {
        let keeps = |index| sets.map(|set| self.apply(Symmetry(index), set)) == sets;
        Subgroup(
            (1..self.count())
                .map(|index| u8::from(keeps(index)) << index)
                .sum(),
        )
    }

    /// The cells of `set` with all their images.
    pub fn orbit(&self, subgroup: Subgroup, set: Cells) -> Cells {
        let members = cells::numbers(subgroup.0.into());
        set | cells::union(members.map(|index| self.apply(Symmetry(index), set)))
    }

    /// The least of a key's images, which all of them share, and the symmetry that gives it.
    pub fn canonical(&self, key: Key) -> (Key, Symmetry) {
        let mut least = (key, 0);
        for index in (0..self.count()).step_by(2) {
            let image = key.map(|set| self.apply(Symmetry(index), set));
            least = least
                .min((image, index))
                .min((image.map(|set| self.turn(set)), index | TURN));
        }
        (least.0, Symmetry(least.1))
    }

    /// The image of `set`. Numbers past the end of the board are dropped, unless nothing moves.
    #[inline]
    pub fn apply(&self, Symmetry(steps): Symmetry, mut set: Cells) -> Cells {
        if steps & TRANSPOSE != 0 {
            set = self.transpose(set);
        }
        if steps & FLIP != 0 {
            set = self.flip(set);
        }
        if steps & TURN != 0 {
            self.turn(set)
        } else {
            set
        }
    }

    /// The set whose image is `set`.
    pub fn undo(&self, Symmetry(steps): Symmetry, set: Cells) -> Cells {
        let set = self.apply(Symmetry(steps & !TRANSPOSE), set);
        self.apply(Symmetry(steps & TRANSPOSE), set)
    }

    fn count(&self) -> usize {
        if self.columns == self.rows { 8 } else { 4 }
    }

    fn turn(&self, set: Cells) -> Cells {
        set.reverse_bits() >> (MAX_CELLS - self.columns * self.rows)
    }

    fn flip(&self, set: Cells) -> Cells {
        let top_row = Cells::MAX >> (MAX_CELLS - self.columns);
        let moved =
            |row| (set >> (row * self.columns) & top_row) << ((self.rows - 1 - row) * self.columns);
        cells::union((0..self.rows).map(moved))
    }

    /// Each diagonal above the main one changes places with the one as far below it.
    fn transpose(&self, set: Cells) -> Cells {
        let side = self.rows;
        let swapped = (0..side).map(|offset| {
            let above = self.diagonal >> (offset * (side + 1)) << offset;
            let distance = offset * (side - 1);
            (set & above) << distance | set >> distance & above
        });
        cells::union(swapped)
    }
}
