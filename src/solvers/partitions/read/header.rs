//! Finding a decision table's separator and header, under whatever title it has.

use std::ops::Range;

use super::notation::{Cursor, Op, is_space, is_wildcard};
use super::records::Records;
use crate::solvers::partitions::error::{Error, Part, cited};
use crate::solvers::partitions::value::fold_name;

/// How many rows are looked at.
const SAMPLE_ROWS: usize = 60;

/// A row near the top of the table.
#[derive(Clone)]
struct Row {
    span: Range<usize>,
    cells: Vec<(usize, String)>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        let cells = self.cells.iter().map(|(_, cell)| cell.as_str());
        cells.filter(|cell| !cell.is_empty())
    }

    fn has(&self, key: &str) -> bool {
        self.filled().any(|cell| fold_name(cell) == key)
    }

    /// Whether a cell is plainly a condition, and so the row is a rule.
    fn is_rule(&self) -> bool {
        let compares = |cell: &str| Cursor::cell(cell, 0).operator().is_some();
        self.filled()
            .any(|cell| is_wildcard(cell) || compares(cell) || is_bound(cell))
    }

    fn could_be_header(&self) -> bool {
        let is_name = |cell: &str| cell.contains(char::is_alphabetic) || cell == "#";
        self.filled()
            .all(|cell| is_name(cell) && !cell.ends_with(':'))
            && !self.is_rule()
    }
}

pub struct Header {
    pub separator: u8,
    pub span: Range<usize>,
    /// Every cell, with its offset.
    pub names: Vec<(usize, String)>,
    /// The positions of the columns to check.
    pub inputs: Vec<usize>,
}

/// The separator that a first line such as `sep=;` names, and where the table starts after it.
pub fn named_separator(text: &str) -> Option<(u8, usize)> {
    match text.as_bytes() {
        [
            b's' | b'S',
            b'e' | b'E',
            b'p' | b'P',
            b'=',
            separator,
            b'\r' | b'\n',
            ..,
        ] => b",;\t|".contains(separator).then_some((*separator, 6)),
        _ => None,
    }
}

/// Names, each with its place in `--inputs`.
type Names = Vec<(String, Range<usize>)>;

pub fn find(text: &str, inputs: Option<&str>) -> Result<Header, Error> {
    let Some(inputs) = inputs else {
        return find_naming(text, None);
    };
    let names = input_names(inputs).map_err(|error| error.within(Part::Inputs));
    let found = names.and_then(|names| find_naming(text, Some(names)));
    // What looks like several names may be one with spaces in it.
    let whole = vec![(inputs.to_string(), 0..inputs.len())];
    found.or_else(|error| find_naming(text, Some(whole)).or(Err(error)))
}

fn find_naming(text: &str, wanted: Option<Names>) -> Result<Header, Error> {
    let keys = wanted.iter().flatten().map(|(name, _)| fold_name(name));
    let keys: Vec<String> = keys.collect();
    let (separators, start) = match named_separator(text) {
        Some((separator, start)) => (vec![separator], start),
        None => (
            b",;\t".to_vec(),
            text.len() - text.trim_start_matches('\u{FEFF}').len(),
        ),
    };
    let (mut best, mut fault) = (None, None);
    for separator in separators {
        let (rows, error) = sample(text, start, separator);
        fault = fault.or(error);
        let Some(index) = header_index(text, &rows, &keys) else {
            continue;
        };
        let header = &rows[index];
        let width = header.cells.len();
        let named = keys.iter().all(|key| header.has(key));
        let agreeing = rows[index..].iter().filter(|row| row.cells.len() == width);
        let merit = (named, width > 1, agreeing.count(), width);
        if best.as_ref().is_none_or(|(other, _, _)| merit > *other) {
            best = Some((merit, separator, header.clone()));
        }
    }
    let Some((_, separator, row)) = best else {
        let first = text.len() - text[start..].trim_start_matches(is_space).len();
        let end = text[first..]
            .find(['\r', '\n'])
            .map_or(text.len(), |n| first + n);
        return Err(fault.unwrap_or_else(|| {
            Error::at(first..end, "the table has no header")
                .help("put a row of column names above the rules")
        }));
    };
    Ok(Header {
        separator,
        inputs: input_positions(&row, wanted)?,
        span: row.span,
        names: row.cells,
    })
}

/// The first rows, up to any that is malformed.
fn sample(text: &str, start: usize, separator: u8) -> (Vec<Row>, Option<Error>) {
    let mut records = Records::new(text, start..text.len(), separator);
    let mut rows = Vec::new();
    while rows.len() < SAMPLE_ROWS {
        let start = match records.advance() {
            Ok(Some(start)) => start,
            ended => return (rows, ended.err()),
        };
        // A space between the separator and a quote hides the quote from the CSV reader.
        let cells = records
            .cells()
            .map(|(at, cell)| (at, cell.trim_matches('"').into()));
        rows.push(Row {
            cells: cells.collect(),
            span: start..records.end(),
        });
    }
    (rows, None)
}

/// The row that names all of `keys`; or else the first row of names that spans most of the table.
fn header_index(text: &str, rows: &[Row], keys: &[String]) -> Option<usize> {
    let widest = rows.iter().map(|row| row.filled().count()).max()?;
    let is_wide = |&index: &usize| rows[index].filled().count() * 2 > widest;
    let names_all = |&index: &usize| keys.iter().all(|key| rows[index].has(key));
    let naming = (0..rows.len()).filter(|index| !keys.is_empty() && names_all(index));
    if let Some(index) = naming.min_by_key(|index| !is_wide(index)) {
        return Some(index);
    }
    let first_rule = rows.iter().position(Row::is_rule).unwrap_or(rows.len());
    let mut fitting = (0..first_rule).filter(|i| rows[*i].could_be_header() && is_wide(i));
    let first = fitting.next()?;
    // A title may be as wide as the table. Then a blank row sets the header apart from it, and
    // the header is no rule, since it has a word where the next row has a bound.
    let is_header = |&index: &usize| {
        let above = &text[rows[index - 1].span.start..rows[index].span.start];
        let below = rows.get(index + 1).into_iter().flat_map(|row| &row.cells);
        let mut pairs = rows[index].cells.iter().zip(below);
        above.lines().count() > 1
            && pairs.any(|(name, cell)| !name.1.is_empty() && is_bound(&cell.1))
    };
    Some(fitting.find(is_header).unwrap_or(first))
}

/// Whether a cell is plainly a range or an ordering.
fn is_bound(cell: &str) -> bool {
    let orders = Cursor::cell(cell, 0).operator().is_some_and(Op::orders);
    orders || (cell.contains("..") && !cell.contains(char::is_alphabetic))
}

/// The names in `--inputs`: between commas if there are any, else between spaces.
fn input_names(text: &str) -> Result<Names, Error> {
    let mut names = Vec::new();
    if text.contains(',') && !text.contains(['\'', '"']) {
        let mut at = 0;
        for piece in text.split(',') {
            if !piece.trim().is_empty() {
                names.push((piece.trim().to_string(), at..at + piece.len()));
            }
            at += piece.len() + 1;
        }
    } else {
        let mut cursor = Cursor::line(text, 0);
        while cursor.more() {
            let name = cursor.word("a column's name")?;
            names.push((name.text.into(), name.span));
        }
    }
    super::check_columns(names.len(), &(0..text.len()))?;
    match names.is_empty() {
        true => Err(Error::at(0..text.len(), "--inputs names no column")),
        false => Ok(names),
    }
}

fn input_positions(header: &Row, wanted: Option<Names>) -> Result<Vec<usize>, Error> {
    let keys: Vec<String> = header.cells.iter().map(|cell| fold_name(&cell.1)).collect();
    let mut chosen = Vec::new();
    for (name, span) in wanted.iter().flatten() {
        let key = fold_name(name);
        if key.is_empty() || !keys.contains(&key) {
            let error = no_such_column(name, span.clone(), &header.cells);
            return Err(error.within(Part::Inputs));
        }
        chosen.push(key);
    }
    let mut positions: Vec<usize> = Vec::new();
    for (position, key) in keys.iter().enumerate() {
        if key.is_empty() || (wanted.is_some() && !chosen.contains(key)) {
            continue;
        }
        let (at, name) = &header.cells[position];
        let span = *at..at + name.len();
        super::check_columns(positions.len() + 1, &span)?;
        if positions.iter().any(|&earlier| keys[earlier] == *key) {
            let message = format!("two columns are named {}", cited(name));
            return Err(Error::at(span, message));
        }
        positions.push(position);
    }
    Ok(positions)
}

pub fn no_such_column(name: &str, span: Range<usize>, header: &[(usize, String)]) -> Error {
    let named = header.iter().filter(|(_, name)| !name.is_empty());
    let names: Vec<String> = named.take(20).map(|(_, name)| cited(name)).collect();
    Error::at(span, format!("the table has no column {}", cited(name)))
        .help(format!("its header has {}", names.join(", ")))
}
