//! Reads the board from the command's arguments.

use crate::commands::{Argument, Arguments, Literal};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::solvers::tictactoe::{Board, Fault, NotationError, Player, Rules, Shape, ShapeError};

pub fn board(arguments: &Arguments) -> Result<Board> {
    let first = arguments.choice("first", &["O", "X"])?;
    let rules = Rules {
        first: first.map_or(Player::O, |choice| [Player::O, Player::X][choice]),
        size: arguments.literal("size")?.map(size).transpose()?,
        k: arguments.integer("k", 1..=64)?.map(|k| k as usize),
    };
    let bad_shape = |error: ShapeError| match arguments.option("k") {
        Some(k) => k.error(error),
        None => arguments.error(error),
    };
    let shape = |size: Result<Shape, ShapeError>| {
        size.and_then(|size| rules.shape(size)).map_err(bad_shape)
    };
    if let Some(seed) = arguments.seed()? {
        let size = rules.size.map_or(Shape::new(3, 3), Ok);
        return Ok(Board::random(shape(size)?, rules.first, seed));
    }
    let literals = arguments.literals();
    if literals.is_empty() {
        return match (arguments.positional.first(), rules.size) {
            (None, Some(size)) => Ok(Board::new(shape(Ok(size))?, rules.first)),
            (Some(list), _) => Err(list
                .error(ShapeError::NoCells)
                .help("a finished game has no `.next` board")),
            (None, None) => Err(arguments
                .error("`tictactoe` needs a board")
                .help("write its rows, as `OX. ... ...`, or `--size 3x3` for an empty one")),
        };
    }
    let size = listed_size(&arguments.positional, rules.size)?.or(rules.size);
    let rules = Rules { size, ..rules };
    let texts: Vec<&str> = literals.iter().map(|literal| literal.text()).collect();
    Board::parse(&texts, rules).map_err(|error| match error.fault {
        Fault::Shape(fault @ ShapeError::LineLength { .. }) => bad_shape(fault),
        _ => literals[error.text].locate(error.bytes.clone(), advise(&error, literals[error.text])),
    })
}

/// The size of a board whose rows are lists of cells, as `[[O X] [. .]]`, if it is written so.
fn listed_size(rows: &[Argument], given: Option<Shape>) -> Result<Option<Shape>> {
    let is_cell = |item: &Argument| matches!(item, Argument::Literal(cell) if cell.text().trim().chars().count() == 1);
    let width = |row: &Argument| match row {
        Argument::List(items, _) if items.iter().all(is_cell) => Some(items.len()),
        _ => None,
    };
    if let [Argument::List(rows, _)] = rows {
        return listed_size(rows, given);
    }
    let widths: Option<Vec<usize>> = rows.iter().map(width).collect();
    let Some(widths @ &[columns @ (2..), _, ..]) = widths.as_deref() else {
        return Ok(None);
    };
    if let Some((row, &found)) = rows.iter().zip(widths).find(|row| *row.1 != columns) {
        return Err(row.error(Fault::Ragged {
            found,
            expected: columns,
        }));
    }
    let size = Shape::new(columns, rows.len()).map_err(|error| rows[0].error(error))?;
    match given {
        Some(given) if given != size => Err(rows[0].error(Fault::WrongSize {
            columns,
            rows: rows.len(),
        })),
        _ => Ok(Some(size)),
    }
}

/// Reads `6x5`, or `5` for a square.
fn size(literal: &Literal) -> Result<Shape> {
    let text = literal.text();
    let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let (columns, rows) = side(columns.trim()).zip(side(rows.trim())).ok_or_else(|| {
        literal.error(format_args!(
            "`--size` must be columns by rows, as `6x5`, not {}",
            quote(text)
        ))
    })?;
    Shape::new(columns, rows).map_err(|error| literal.error(error))
}

fn advise(error: &NotationError, literal: &Literal) -> Diagnostic {
    let diagnostic = Diagnostic::new(error);
    match error.fault {
        Fault::Mark('0'..='9') if size(literal).is_ok() => diagnostic.help(format_args!(
            "for an empty board, write `--size {}`",
            literal.text()
        )),
        Fault::Mark('0') => diagnostic.help("a nought is the letter `O`").fix("O"),
        Fault::Mark('…') => diagnostic.help("write three full stops").fix("..."),
        Fault::Mark(_) | Fault::Blank | Fault::NoRows => {
            diagnostic.help("a cell is `O`, `X`, or `.` if it is empty")
        }
        Fault::NotSquare(_) => {
            diagnostic.help("put a space or `/` between the rows, or give `--size`")
        }
        Fault::WrongSize { .. } => {
            diagnostic.help("`--size` is columns by rows; with rows given, it can be left out")
        }
        Fault::Ragged { .. } | Fault::Shape(_) => diagnostic,
    }
}
