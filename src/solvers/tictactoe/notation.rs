//! Boards as people write them.

use std::fmt;
use std::ops::Range;

use super::board::{Board, Player};
use super::shape::{Cell, MAX_CELLS, Shape, ShapeError};

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// What written rows leave unsaid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Who moves first.
    pub first: Player,
    /// The board's columns and rows. Its line length is not used.
    pub size: Option<Shape>,
    /// The length of a winning line, if not the default.
    pub k: Option<usize>,
}

/// A written board that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotationError {
    /// What is wrong.
    pub fault: Fault,
    /// Which of the texts holds the fault.
    pub text: usize,
    /// Where in that text, in bytes.
    pub bytes: Range<usize>,
}

/// What is wrong with a written board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A character that is no mark.
    Mark(char),
    /// Nothing stands between two separators.
    Blank,
    /// There are only titles, dividers and blank lines.
    NoRows,
    /// A row is not as long as the first.
    Ragged {
        /// The cells in this row.
        found: usize,
        /// The cells in the first.
        expected: usize,
    },
    /// This many cells, not broken into rows, make no square.
    NotSquare(usize),
    /// The rows do not have the size that was asked for.
    WrongSize {
        /// The columns that were written.
        columns: usize,
        /// The rows that were written.
        rows: usize,
    },
    /// No board has this size or line length.
    Shape(ShapeError),
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.fault.fmt(f)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Mark(mark) => write!(f, "`{}` is not a mark", mark.escape_debug()),
            Self::Blank => write!(f, "this row leaves a cell blank"),
            Self::NoRows => write!(f, "there is no row of marks here"),
            Self::Ragged { found, expected } => write!(
                f,
                "this row is {found} wide, but the first is {expected} wide"
            ),
            Self::NotSquare(cells) => write!(f, "{cells} cells do not make a square board"),
            Self::WrongSize { columns, rows } => write!(
                f,
                "this board is {columns}x{rows}, which is not the size given"
            ),
            Self::Shape(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for NotationError {}

/// A stretch of one of the texts.
#[derive(Clone, Copy, Default)]
struct Fragment<'a> {
    text: usize,
    start: usize,
    content: &'a str,
}

impl<'a> Fragment<'a> {
    /// The non-empty stretches between separators, which may be of any width in bytes.
    fn split(self, is_separator: fn(char) -> bool) -> impl Iterator<Item = Self> {
        let mut start = self.start;
        self.content
            .split_inclusive(is_separator)
            .filter_map(move |part| {
                let content = part.strip_suffix(is_separator).unwrap_or(part);
                let piece = Self {
                    start,
                    content,
                    ..self
                };
                start += part.len();
                (!content.is_empty()).then_some(piece)
            })
    }

    fn error(self, fault: Fault) -> NotationError {
        NotationError {
            fault,
            text: self.text,
            bytes: self.start..self.start + self.content.len(),
        }
    }
}

fn ends_row(character: char) -> bool {
    character == '/' || LINE_ENDS.contains(&character)
}

/// Brackets and quotes are spacing too, so that a file may hold a list of rows.
fn is_spacing(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"' | '{' | '}' | '[' | ']')
}

/// Whether a line is mostly words, and so no row with a slip of the finger or a remark in it.
fn is_title(line: &str) -> bool {
    let is_mark = |character| matches!(character, 'O' | 'o' | 'X' | 'x' | '.' | '_');
    let marks = line.matches(is_mark).count();
    let others = line.matches(|character: char| character.is_alphanumeric() && !is_mark(character));
    let first_word = line.split(is_spacing).find(|word| !word.is_empty());
    let starts_with_row =
        first_word.is_some_and(|word| word.len() > 1 && word.chars().all(is_mark));
    line.trim_start().starts_with("# ") || others.count() > marks.max(3) && !starts_with_row
}

/// A divider such as `--+---+--`.
fn is_divider(line: &str) -> bool {
    line.contains('+')
        && line
            .chars()
            .all(|character| matches!(character, '-' | '+') || character.is_whitespace())
}

/// Whether a row of separate cells skips one, as a spreadsheet does. Bars may frame the row.
fn has_blank_cell(line: &str) -> bool {
    let framed = line
        .trim()
        .strip_prefix('|')
        .and_then(|rest| rest.strip_suffix('|'));
    let cells = framed.unwrap_or(line);
    let separator = [',', ';', '|', '\t']
        .into_iter()
        .find(|&separator| cells.trim().contains(separator));
    separator.is_some_and(|separator| cells.split(separator).any(|cell| cell.trim().is_empty()))
}

/// The cells read so far, and how they were broken into rows.
#[derive(Default)]
struct Grid<'a> {
    cells: Vec<Option<Player>>,
    columns: usize,
    rows: usize,
    first_row: Fragment<'a>,
}

impl<'a> Grid<'a> {
    /// A line holds one row with spaced cells, or else a row in each word.
    fn add_line(&mut self, line: Fragment<'a>) -> Result<(), NotationError> {
        let mut words = line.split(is_spacing).peekable();
        if words.peek().is_none() || is_divider(line.content) {
            let is_blank_row = line.content.contains('|')
                || line.content.len() == self.columns && line.content.bytes().all(|b| b == b' ');
            return if is_blank_row {
                Err(line.error(Fault::Blank))
            } else {
                Ok(())
            };
        }
        if words.any(|word| word.content.chars().nth(1).is_some()) {
            return line
                .split(is_spacing)
                .try_for_each(|word| self.add_row(word));
        }
        if has_blank_cell(line.content) {
            return Err(line.error(Fault::Blank));
        }
        self.add_row(line)
    }

    fn add_row(&mut self, row: Fragment<'a>) -> Result<(), NotationError> {
        let before = self.cells.len();
        for (offset, mark) in row
            .content
            .char_indices()
            .filter(|&(_, mark)| !is_spacing(mark))
        {
            let content = &row.content[offset..offset + mark.len_utf8()];
            let cell = Fragment {
                start: row.start + offset,
                content,
                ..row
            };
            let player = match mark {
                'O' | 'o' => Some(Player::O),
                'X' | 'x' => Some(Player::X),
                '.' | '_' => None,
                _ => return Err(cell.error(Fault::Mark(mark))),
            };
            if self.cells.len() == MAX_CELLS {
                return Err(cell.error(Fault::Shape(ShapeError::TooManyCells)));
            }
            self.cells.push(player);
        }
        let found = self.cells.len() - before;
        if self.rows == 0 {
            (self.columns, self.first_row) = (found, row);
        } else if found != self.columns {
            return Err(row.error(Fault::Ragged {
                found,
                expected: self.columns,
            }));
        }
        self.rows += 1;
        Ok(())
    }

    /// The columns and rows. Cells that were not broken into rows fill the given size, or a square.
    fn size(&self, rules: Rules) -> Result<(usize, usize), Fault> {
        let (columns, rows, count) = (self.columns, self.rows, self.cells.len());
        let is_flat = columns == 1 || rows == 1;
        let side = count.isqrt();
        match rules.size.map(|size| (size.columns(), size.rows())) {
            Some(size) if size == (columns, rows) || is_flat && size.0 * size.1 == count => {
                Ok(size)
            }
            _ if count == 0 => Err(Fault::NoRows),
            Some(_) => Err(Fault::WrongSize { columns, rows }),
            _ if !is_flat => Ok((columns, rows)),
            _ if side * side == count && rules.k.is_none_or(|k| k <= side) => Ok((side, side)),
            _ if rules.k.is_some() => Ok((columns, rows)),
            _ => Err(Fault::NotSquare(count)),
        }
    }
}

impl Rules {
    /// The shape of a board of this size under these rules, unless the line does not fit.
    pub fn shape(self, size: Shape) -> Result<Shape, ShapeError> {
        self.k.map_or(Ok(size), |k| size.with_k(k))
    }
}

impl Board {
    /// Reads rows of `O`, `X` and `.` or `_`, in either case. A row ends at a space, a slash, a
    /// line break or the end of a text; within a line, a row's cells may all be spaced apart.
    /// Title lines above the rows are passed over.
    pub fn parse(texts: &[&str], rules: Rules) -> Result<Self, NotationError> {
        let mut grid = Grid::default();
        // Until a row is found, a fault is shown at the first line.
        let first_line = texts.first().and_then(|text| text.split(LINE_ENDS).next());
        grid.first_row.content = first_line.unwrap_or_default();
        for (text, &content) in texts.iter().enumerate() {
            let lines = content.split_inclusive(LINE_ENDS);
            let heading = lines.take_while(|line| {
                line.ends_with(LINE_ENDS) && (line.trim().is_empty() || is_title(line))
            });
            let start = heading.map(str::len).sum();
            let whole = Fragment {
                text,
                start,
                content: &content[start..],
            };
            whole
                .split(ends_row)
                .try_for_each(|line| grid.add_line(line))?;
        }
        let shape = grid.size(rules).and_then(|(columns, rows)| {
            Shape::new(columns, rows)
                .and_then(|size| rules.shape(size))
                .map_err(Fault::Shape)
        });
        let shape = shape.map_err(|fault| grid.first_row.error(fault))?;
        let marks = shape.cells().zip(grid.cells);
        let add = |board: Self, (cell, mark): (Cell, Option<Player>)| {
            mark.map_or(board, |player| board.with(player, cell))
        };
        Ok(marks.fold(Self::new(shape, rules.first), add))
    }
}
