//! Reads the board from the command's arguments.

use crate::commands::{Argument, Arguments, Literal};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::input::InputError;
use crate::solvers::tictactoe::{Board, Player, Rules, Shape, ShapeError};

/// With no board given, it is the empty 3x3 if `has_default` is set, and an error otherwise.
pub fn board(arguments: &Arguments, has_default: bool) -> Result<Board> {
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
            (None, None) if has_default => Ok(Board::new(shape(Shape::new(3, 3))?, rules.first)),
            (None, None) => Err(arguments
                .error("`tictactoe` needs a board")
                .help("write its rows, as `OX. ... ...`, or `--size 3x3` for an empty one")),
        };
    }
    let size = listed_size(&arguments.positional, rules.size)?.or(rules.size);
    let rules = Rules { size, ..rules };
    let texts: Vec<&str> = literals.iter().map(|literal| literal.text()).collect();
    Board::parse(&texts, rules).map_err(|error| match arguments.option("k") {
        Some(k) if error.span.is_empty() && texts != [""] => k.error(error),
        _ => locate(error, &literals),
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
        let message = format!("this row is {found} wide, but the first is {columns} wide");
        return Err(row.error(message));
    }
    let size =
        Shape::new(columns, rows.len()).map_err(|error| shape_error(error).at(rows[0].span()))?;
    match given {
        Some(given) if given != size => Err(rows[0].error(format_args!(
            "this board is {columns}x{}, which is not the size given",
            rows.len()
        ))),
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
    Shape::new(columns, rows).map_err(|error| shape_error(error).at(literal.span))
}

fn shape_error(error: ShapeError) -> Diagnostic {
    Diagnostic::new(error).limit_if(error == ShapeError::TooManyCells)
}

/// Points an error of [`Board::parse`] into its literal, and mends the usual slips.
fn locate(error: InputError, literals: &[&Literal]) -> Diagnostic {
    let (mut literals, mut span) = (literals, error.span.clone());
    while let [first, rest @ ..] = literals
        && span.start > first.text().len()
    {
        let skipped = first.text().len() + 1;
        (literals, span) = (rest, span.start - skipped..span.end - skipped);
    }
    let (literal, error) = (literals[0], Diagnostic::from(error));
    let text = literal.text();
    span.end = span.end.min(text.len());
    let error = match &text[span.clone()] {
        _ if size(literal).is_ok() => {
            error.help(format_args!("for an empty board, write `--size {text}`"))
        }
        "0" => error.help("a nought is the letter `O`").fix("O"),
        "…" => error.help("write three full stops").fix("..."),
        _ => error,
    };
    literal.locate(span, error)
}
