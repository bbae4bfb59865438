//! A position as the search sees it: one side tries to win, and the other to prevent that.

use super::transpositions::Key;
use crate::solvers::tictactoe::cells::{self, Cells, several};

/// The marks of the two sides. Whose turn it is goes separately.
#[derive(Clone, Copy, Debug)]
pub struct Marks {
    pub attacker: Cells,
    pub defender: Cells,
    /// A mark of the defender's without which the position may have been solved already.
    pub handicap: Cells,
}

/// One of the two sides of a [`Marks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Attacker,
    Defender,
}

impl Party {
    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

impl Marks {
    pub fn new(attacker: Cells, defender: Cells) -> Self {
        Self {
            attacker,
            defender,
            handicap: 0,
        }
    }

    /// The unmarked cells, and the numbers past the end of the board.
    pub fn free(self) -> Cells {
        !(self.attacker | self.defender)
    }

    pub fn swapped(self) -> Self {
        Self::new(self.defender, self.attacker)
    }

    pub fn after(mut self, side: Party, cell: Cells) -> Self {
        match side {
            Party::Attacker => self.attacker |= cell,
            Party::Defender => self.defender |= cell,
        }
        self
    }

    /// The lines that the attacker may still complete.
    pub fn live(self, lines: &[Cells]) -> impl Iterator<Item = Cells> {
        lines
            .iter()
            .copied()
            .filter(move |line| line & self.defender == 0)
    }

    /// The cells that each live line lacks.
    pub fn needs(self, lines: &[Cells]) -> impl Iterator<Item = Cells> {
        self.live(lines).map(move |line| line & !self.attacker)
    }

    /// The cells where the attacker would complete a line.
    pub fn threats(self, lines: &[Cells]) -> Cells {
        cells::union(self.needs(lines).filter(|&needed| !several(needed)))
    }

    /// The cells that each side can still use. Marks on dead lines make no difference to it.
    pub fn key(self, lines: &[Cells]) -> Key {
        let ours = cells::union(self.live(lines));
        let theirs = cells::union(self.swapped().live(lines));
        let free = (ours | theirs) & self.free();
        [ours | free, theirs | free]
    }
}
