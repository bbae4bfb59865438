//! A board's dimensions, and its cells and lines.

use std::fmt;

use super::cells::{self, Cells};

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 64;

/// The longest line that is ever the default.
const LONGEST_DEFAULT_LINE: usize = 5;

/// A board's columns and rows, and the length of a winning line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    columns: usize,
    rows: usize,
    k: usize,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeError {
    /// There are no rows, or no columns.
    NoCells,
    /// There are more than [`MAX_CELLS`] cells.
    TooManyCells,
    /// The line is empty, or longer than both sides.
    LineLength {
        /// The longest line that fits.
        longest: usize,
    },
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoCells => write!(f, "a board needs at least one cell"),
            Self::TooManyCells => write!(f, "the board is past the limit of {MAX_CELLS} cells"),
            Self::LineLength { longest } => {
                write!(f, "a line on this board is 1 to {longest} cells long")
            }
        }
    }
}

impl std::error::Error for ShapeError {}

impl Shape {
    /// A board whose winning line is as long as its shorter side, but at most five.
    pub fn new(columns: usize, rows: usize) -> Result<Self, ShapeError> {
        match columns.saturating_mul(rows) {
            0 => Err(ShapeError::NoCells),
            1..=MAX_CELLS => {
                let k = columns.min(rows).min(LONGEST_DEFAULT_LINE);
                Ok(Self { columns, rows, k })
            }
            _ => Err(ShapeError::TooManyCells),
        }
    }

    /// The same board, won by `k` in a row.
    pub fn with_k(self, k: usize) -> Result<Self, ShapeError> {
        let longest = self.columns.max(self.rows);
        if (1..=longest).contains(&k) {
            Ok(Self { k, ..self })
        } else {
            Err(ShapeError::LineLength { longest })
        }
    }

    /// The board's width.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The board's height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The length of a winning line.
    pub fn k(self) -> usize {
        self.k
    }

    pub(super) fn all(self) -> Cells {
        Cells::MAX >> (MAX_CELLS - self.columns * self.rows)
    }

    pub(super) fn only(self, cell: Cell) -> Cells {
        let inside = cell.column < self.columns && cell.row < self.rows;
        if inside {
            1 << (cell.row * self.columns + cell.column)
        } else {
            0
        }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.cells_in(self.all())
    }

    pub(super) fn cells_in(self, set: Cells) -> impl Iterator<Item = Cell> {
        cells::numbers(set).map(move |number| Cell {
            column: number % self.columns,
            row: number / self.columns,
        })
    }

    /// Every winning line. Those along one row, column or diagonal are adjacent and in order,
    /// so the search finds overlapping lines by comparing neighbours.
    pub(super) fn lines(self) -> Vec<Cells> {
        let (columns, rows) = (self.columns as isize, self.rows as isize);
        let inside = |&(x, y): &(isize, isize)| (0..columns).contains(&x) && (0..rows).contains(&y);
        let directions = if self.k == 1 { 1 } else { 4 };
        let mut lines = Vec::with_capacity(directions * self.columns * self.rows);
        for &(right, down) in &[(1, 0), (0, 1), (1, 1), (-1, 1)][..directions] {
            let starts = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
            for (x, y) in starts.filter(|(x, y)| !inside(&(x - right, y - down))) {
                let track = (0..).map(|step| (x + step * right, y + step * down));
                let mut line: Cells = 0;
                for (step, (x, y)) in track.take_while(inside).enumerate() {
                    line |= 1 << (y * columns + x);
                    if step + 1 >= self.k {
                        lines.push(line);
                        line = cells::rest(line);
                    }
                }
            }
        }
        lines
    }
}

/// A place on a board. It prints as a spreadsheet would name it: `b2`, or `aa1` past column `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Counted from 0 at the left.
    pub column: usize,
    /// Counted from 0 at the top.
    pub row: usize,
}

impl Cell {
    /// The letters that name the cell's column.
    pub fn column_name(self) -> String {
        let letter = char::from(b'a' + (self.column % 26) as u8);
        match self.column / 26 {
            0 => letter.to_string(),
            laps => format!(
                "{}{letter}",
                Self {
                    column: laps - 1,
                    ..self
                }
                .column_name()
            ),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.column_name(), self.row + 1)
    }
}
