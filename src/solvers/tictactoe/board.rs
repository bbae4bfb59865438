//! A board, and the rules of the game.

use std::fmt;

use super::cells::{self, Cells};
use super::shape::{Cell, Shape};
use crate::solvers::Seeded;

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Player {
    /// Noughts, who move first unless the board says otherwise.
    #[default]
    O,
    /// Crosses.
    X,
}

impl Player {
    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::O => Self::X,
            Self::X => Self::O,
        }
    }

    /// The player's mark.
    pub fn letter(self) -> char {
        match self {
            Self::O => 'O',
            Self::X => 'X',
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Why legal play cannot reach a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The players did not take turns.
    Counts {
        /// Who moves first.
        first: Player,
        /// The number of marks of the first player, and of the second.
        marks: [u32; 2],
    },
    /// Each player has a line.
    TwoWinners,
    /// The opponent moved after this player had won.
    MovedAfter(Player),
    /// This player's lines share no cell, so no one move made them all.
    WonTwice(Player),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Counts {
                first,
                marks: [ours, theirs],
            } => {
                let (second, plural) = (first.other(), if ours == 1 { "" } else { "s" });
                write!(
                    f,
                    "{first} has {ours} mark{plural} and {second} has {theirs}, but they take turns and {first} starts"
                )
            }
            Self::TwoWinners => write!(f, "both players have a line, but play stops at the first"),
            Self::MovedAfter(winner) => {
                write!(f, "{} moved after {winner} had won", winner.other())
            }
            Self::WonTwice(winner) => write!(
                f,
                "{winner}'s lines share no cell, so play went on after the first"
            ),
        }
    }
}

/// Where the game on a board stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameState {
    /// Legal play cannot reach the board.
    Invalid(Flaw),
    /// This player has a line.
    Won(Player),
    /// The board is full, with no line.
    Full,
    /// This player is to move.
    Turn(Player),
}

/// Marks on a grid, legal or not, and who moved first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    shape: Shape,
    first: Player,
    marks: [Cells; 2],
}

impl Board {
    /// An empty board.
    pub fn new(shape: Shape, first: Player) -> Self {
        Self {
            shape,
            first,
            marks: [0; 2],
        }
    }

    /// A board with these marks, row by row from the top left.
    pub fn from_marks(
        shape: Shape,
        first: Player,
        marks: impl IntoIterator<Item = Option<Player>>,
    ) -> Self {
        let marked = (shape.cells().zip(marks)).filter_map(|(cell, mark)| Some((mark?, cell)));
        marked.fold(Self::new(shape, first), |board, (player, cell)| {
            board.with(player, cell)
        })
    }

    /// A game in progress, with a quarter to a little over half of the cells marked at random.
    pub fn random(shape: Shape, first: Player, seed: u64) -> Self {
        let mut random = Seeded::new(seed);
        let mut order: Vec<Cell> = shape.cells().collect();
        let moves = order.len() / 4 + random.below(order.len() / 3 + 1);
        random.shuffle(&mut order);
        let lines = shape.lines();
        let (mut board, mut turn) = (Self::new(shape, first), first);
        for _ in 0..moves {
            let empty = order.iter().filter(|&&cell| board.at(cell).is_none());
            let mut boards = empty.map(|&cell| board.with(turn, cell));
            let Some(next) = boards.find(|next| next.complete(&lines, turn).next().is_none())
            else {
                break;
            };
            (board, turn) = (next, turn.other());
        }
        board
    }

    /// The board's dimensions and line length.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Who moves first.
    pub fn first(&self) -> Player {
        self.first
    }

    /// The mark in a cell.
    pub fn at(&self, cell: Cell) -> Option<Player> {
        [Player::O, Player::X]
            .into_iter()
            .find(|&player| self.marks(player) & self.shape.only(cell) != 0)
    }

    /// The board with the player's mark in a cell. A cell off the board changes nothing.
    pub fn with(mut self, player: Player, cell: Cell) -> Self {
        self.marks[player as usize] |= self.shape.only(cell);
        self.marks[player.other() as usize] &= !self.shape.only(cell);
        self
    }

    /// The rows from the top, written with `O`, `X` and `.`.
    pub fn rows(&self) -> Vec<String> {
        let letter = |column, row| self.at(Cell { column, row }).map_or('.', Player::letter);
        (0..self.shape.rows())
            .map(|row| {
                (0..self.shape.columns())
                    .map(|column| letter(column, row))
                    .collect()
            })
            .collect()
    }

    /// The cells of every complete line.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let lines = self.shape.lines();
        let complete = self
            .complete(&lines, Player::O)
            .chain(self.complete(&lines, Player::X));
        self.shape.cells_in(cells::union(complete)).collect()
    }

    /// Whether the board is legal, and if so who has won or is to move.
    pub fn state(&self) -> GameState {
        self.state_by(&self.shape.lines())
    }

    pub(super) fn state_by(&self, lines: &[Cells]) -> GameState {
        let first = self.first;
        let marks = [first, first.other()].map(|player| self.marks(player).count_ones());
        let turn = match marks[0].checked_sub(marks[1]) {
            Some(0) => first,
            Some(1) => first.other(),
            _ => return GameState::Invalid(Flaw::Counts { first, marks }),
        };
        let last = turn.other();
        let on_every_line = |player| {
            self.complete(lines, player)
                .reduce(|shared, line| shared & line)
        };
        match (on_every_line(last), on_every_line(turn)) {
            (Some(_), Some(_)) => GameState::Invalid(Flaw::TwoWinners),
            (None, Some(_)) => GameState::Invalid(Flaw::MovedAfter(turn)),
            (Some(0), None) => GameState::Invalid(Flaw::WonTwice(last)),
            (Some(_), None) => GameState::Won(last),
            (None, None) if self.free() == 0 => GameState::Full,
            (None, None) => GameState::Turn(turn),
        }
    }

    pub(super) fn marks(&self, player: Player) -> Cells {
        self.marks[player as usize]
    }

    pub(super) fn free(&self) -> Cells {
        self.shape.all() & !cells::union(self.marks)
    }

    fn complete(&self, lines: &[Cells], player: Player) -> impl Iterator<Item = Cells> {
        let marks = self.marks(player);
        lines.iter().copied().filter(move |line| line & !marks == 0)
    }
}
