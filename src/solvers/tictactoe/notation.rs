//! Boards as people write them.

use super::board::{Board, Player};
use super::shape::{MAX_CELLS, Shape, ShapeError};
use crate::input::InputError;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

const MARKS_HELP: &str = "a cell is `O`, `X`, or `.` if it is empty";

/// The options of a game that its rows do not give.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Who moves first.
    pub first: Player,
    /// The board's columns and rows. Its line length is not used.
    pub size: Option<Shape>,
    /// The length of a winning line, if not the default.
    pub k: Option<usize>,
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

/// The cells read so far from `text`, and how they were broken into rows.
#[derive(Default)]
struct BoardReader<'a> {
    text: &'a str,
    cells: Vec<Option<Player>>,
    columns: usize,
    rows: usize,
    first_row: &'a str,
}

impl<'a> BoardReader<'a> {
    /// An error about `part`, which is a slice of the text.
    fn error(&self, part: &str, message: impl std::fmt::Display) -> InputError {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        InputError::at(start..start + part.len(), message)
    }

    /// A line holds one row with spaced cells, or else a row in each word.
    fn add_line(&mut self, line: &'a str) -> Result<(), InputError> {
        let words = || line.split(is_spacing).filter(|word| !word.is_empty());
        let blank =
            |grid: &Self| (grid.error(line, "this row leaves a cell blank")).help(MARKS_HELP);
        if words().next().is_none() || is_divider(line) {
            let is_spaces = line.len() == self.columns && line.bytes().all(|byte| byte == b' ');
            return if line.contains('|') || is_spaces {
                Err(blank(self))
            } else {
                Ok(())
            };
        }
        if words().any(|word| word.chars().nth(1).is_some()) {
            return words().try_for_each(|word| self.add_row(word));
        }
        if has_blank_cell(line) {
            return Err(blank(self));
        }
        self.add_row(line)
    }

    fn add_row(&mut self, row: &'a str) -> Result<(), InputError> {
        let before = self.cells.len();
        for mark in row.matches(|character| !is_spacing(character)) {
            let player = match mark {
                "O" | "o" => Some(Player::O),
                "X" | "x" => Some(Player::X),
                "." | "_" => None,
                _ => {
                    let message = format_args!("`{}` is not a mark", mark.escape_debug());
                    return Err(self.error(mark, message).help(MARKS_HELP));
                }
            };
            if self.cells.len() == MAX_CELLS {
                return Err(self.error(mark, ShapeError::TooManyCells).limit_if(true));
            }
            self.cells.push(player);
        }
        let (found, expected) = (self.cells.len() - before, self.columns);
        if self.rows == 0 {
            (self.columns, self.first_row) = (found, row);
        } else if found != expected {
            let message = format!("this row is {found} wide, but the first is {expected} wide");
            return Err(self.error(row, message));
        }
        self.rows += 1;
        Ok(())
    }

    /// The columns and rows. Cells that were not broken into rows fill the given size, or a square.
    fn size(&self, rules: Rules) -> Result<(usize, usize), InputError> {
        let (columns, rows, count) = (self.columns, self.rows, self.cells.len());
        let is_flat = columns == 1 || rows == 1;
        let side = count.isqrt();
        let fault = |message: &str, help| Err(self.error(self.first_row, message).help(help));
        match rules.size.map(|size| (size.columns(), size.rows())) {
            Some(size) if size == (columns, rows) || is_flat && size.0 * size.1 == count => {
                Ok(size)
            }
            _ if count == 0 => fault("there is no row of marks here", MARKS_HELP),
            Some(_) => fault(
                &format!("this board is {columns}x{rows}, which is not the size given"),
                "`--size` is columns by rows; with rows given, it can be left out",
            ),
            _ if !is_flat => Ok((columns, rows)),
            _ if side * side == count && rules.k.is_none_or(|k| k <= side) => Ok((side, side)),
            _ if rules.k.is_some() => Ok((columns, rows)),
            _ => fault(
                &format!("{count} cells do not make a square board"),
                "put a space or `/` between the rows, or give `--size`",
            ),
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
    ///
    /// An error's span counts through the texts, with one byte between each and the next. It is
    /// empty if the fault is in `rules.k`.
    pub fn parse(texts: &[&str], rules: Rules) -> Result<Self, InputError> {
        let text = texts.join("/");
        let mut grid = BoardReader {
            text: &text,
            // Until a row is found, a fault is shown at the first line.
            first_row: text
                .split(LINE_ENDS)
                .find(|it| !it.is_empty())
                .unwrap_or(&text),
            ..BoardReader::default()
        };
        let lines = texts.first().unwrap_or(&"").split_inclusive(LINE_ENDS);
        let heading = lines.take_while(|line| {
            line.ends_with(LINE_ENDS) && (line.trim().is_empty() || is_title(line))
        });
        let rows = text[heading.map(str::len).sum()..].split(['/', '\n', '\r']);
        for line in rows.filter(|line| !line.is_empty()) {
            grid.add_line(line)?;
        }
        let (columns, rows) = grid.size(rules)?;
        let shape = Shape::new(columns, rows).and_then(|size| rules.shape(size));
        let shape = shape.map_err(InputError::new)?;
        Ok(Self::from_marks(shape, rules.first, grid.cells))
    }
}
