//! The board's reflections and rotations.

use crate::solvers::tictactoe::cells::{self, Cells};
use crate::solvers::tictactoe::shape::{Cell, MAX_CELLS, Shape};

/// For each symmetry but the identity, where it sends each cell.
pub struct Symmetries(Vec<[u8; MAX_CELLS]>);

/// Some of a board's [`Symmetries`], one bit each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Subgroup(u8);

impl Subgroup {
    pub const NONE: Self = Self(0);
}

impl Symmetries {
    pub fn new(shape: Shape) -> Self {
        let (columns, rows) = (shape.columns(), shape.rows());
        let count = if columns == rows { 8 } else { 4 };
        let mut images = vec![[0; MAX_CELLS]; count - 1];
        for (number, Cell { column, row }) in shape.cells().enumerate() {
            for (flips, image) in (1..).zip(&mut images) {
                let x = if flips & 1 == 0 {
                    column
                } else {
                    columns - 1 - column
                };
                let y = if flips & 2 == 0 { row } else { rows - 1 - row };
                let (x, y) = if flips & 4 == 0 { (x, y) } else { (y, x) };
                image[number] = (y * columns + x) as u8;
            }
        }
        Self(images)
    }

    /// The symmetries that map each of the sets onto itself.
    pub fn preserving(&self, sets: [Cells; 2]) -> Subgroup {
        let mut kept = 0;
        for (index, image) in self.0.iter().enumerate() {
            let keeps =
                |set: Cells| cells::numbers(set).all(|number| set >> image[number] & 1 != 0);
            kept |= u8::from(sets.into_iter().all(keeps)) << index;
        }
        Subgroup(kept)
    }

    /// The cells of `set` with all their images.
    pub fn orbit(&self, symmetry: Subgroup, set: Cells) -> Cells {
        let images = cells::numbers(symmetry.0.into()).map(|index| &self.0[index]);
        set | cells::union(
            images.flat_map(|image| cells::numbers(set).map(|number| 1 << image[number])),
        )
    }
}
