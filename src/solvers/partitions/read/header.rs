//! Finding a decision table's separator and header, under whatever title it has.

use std::ops::Range;

use super::notation::{ConditionScanner, Op};
use super::rows::trimmed;
use crate::input::{Dialect, InputError, Rows, line_count, markdown_tables, quote};
use crate::solvers::partitions::constant::{fold, fold_name};
use crate::solvers::partitions::describe::is_wildcard;
use crate::solvers::partitions::{Error, Form, Part, RowSyntax};

/// How many rows are looked at.
const SAMPLE_ROWS: usize = 60;

/// A row near the top of the table.
#[derive(Clone)]
struct SampledRow {
    span: Range<usize>,
    cells: Vec<(usize, String)>,
}

impl SampledRow {
    fn filled(&self) -> impl Iterator<Item = &str> {
        let cells = self.cells.iter().map(|(_, cell)| cell.as_str());
        cells.filter(|cell| !cell.is_empty())
    }

    fn has(&self, key: &str) -> bool {
        self.filled().any(|cell| fold_name(cell) == key)
    }

    /// Whether a cell is plainly a condition, and so the row is a rule.
    fn is_rule(&self) -> bool {
        let compares = |cell: &str| ConditionScanner::cell(cell, 0).operator().is_some();
        self.filled()
            .any(|cell| is_wildcard(cell) || compares(cell) || is_bound(cell))
    }

    fn could_be_header(&self) -> bool {
        let is_name = |cell: &str| cell.contains(char::is_alphabetic) || cell == "#";
        self.filled()
            .all(|cell| is_name(cell) && !cell.ends_with(':'))
            && !self.is_rule()
    }

    /// Whether it repeats a cell, as a title or a heading does that is merged across columns.
    fn is_merged(&self) -> bool {
        self.filled()
            .zip(self.filled().skip(1))
            .any(|(cell, next)| cell == next)
    }
}

pub struct Header {
    pub syntax: RowSyntax,
    pub span: Range<usize>,
    /// The rows under it.
    pub body: Range<usize>,
    /// Every cell, with its offset.
    pub names: Vec<(usize, String)>,
    /// The positions of the columns to check.
    pub inputs: Vec<usize>,
    /// For each position, whether the first rules have numbers there.
    pub numeric: Vec<bool>,
}

impl Header {
    /// The position of the column that an option names at `span`.
    pub fn position(&self, name: &str, span: Range<usize>) -> Result<usize, Error> {
        let key = fold_name(name);
        let position = self
            .names
            .iter()
            .position(|(_, name)| !key.is_empty() && fold_name(name) == key);
        position.ok_or_else(|| {
            let named = self.names.iter().filter(|(_, name)| !name.is_empty());
            let names: Vec<String> = named.take(20).map(|(_, name)| quote(name)).collect();
            Error::at(
                span,
                format_args!("the table has no column {}", quote(name)),
            )
            .help(format_args!("its header has {}", names.join(", ")))
        })
    }

    /// The positions of the columns that `names` lists. One name may have spaces in it.
    fn positions(&self, names: &str) -> Result<Vec<usize>, Error> {
        let listed = split_names(names).and_then(|names| {
            names
                .into_iter()
                .map(|(name, span)| self.position(&name, span))
                .collect()
        });
        listed.or_else(|error| {
            self.position(names, 0..0)
                .map(|only| vec![only])
                .or(Err(error))
        })
    }

    /// The positions of the columns of results: those named, or else those after the inputs but for notes.
    pub fn outputs(&self, names: Option<&str>) -> Result<Vec<usize>, Error> {
        const NOTES: [&str; 6] = [
            "note",
            "comment",
            "remark",
            "annotation",
            "description",
            "reason",
        ];
        if let Some(names) = names {
            return self
                .positions(names)
                .map_err(|error| error.within(Part::Outputs));
        }
        let is_result =
            |name: &str| !name.is_empty() && !NOTES.contains(&fold(name).trim_end_matches('s'));
        let after = self.inputs.last().map_or(0, |last| last + 1)..self.names.len();
        let outputs: Vec<usize> = after.filter(|&at| is_result(&self.names[at].1)).collect();
        if outputs.is_empty() {
            return Err(Error::at(self.span.clone(), "the policy compares results, and no column holds any")
                .help("name the inputs with --inputs; the columns after them, or those in --outputs, hold results"));
        }
        Ok(outputs)
    }

    fn pick_inputs(&mut self, names: Option<&str>) -> Result<(), Error> {
        let picked = names
            .map(|names| self.positions(names))
            .transpose()
            .map_err(|error| error.within(Part::Inputs))?;
        let keys: Vec<String> = self.names.iter().map(|cell| fold_name(&cell.1)).collect();
        let is_picked = |key: &String| {
            picked
                .as_ref()
                .is_none_or(|picked| picked.iter().any(|&at| keys[at] == *key))
        };
        for (position, key) in keys
            .iter()
            .enumerate()
            .filter(|(_, key)| !key.is_empty() && is_picked(key))
        {
            let (at, name) = &self.names[position];
            super::check_columns(self.inputs.len() + 1, *at)?;
            if self.inputs.iter().any(|&earlier| keys[earlier] == *key) {
                return Err(Error::at(
                    *at..at + name.len(),
                    format_args!("two columns are named {}", quote(name)),
                ));
            }
            self.inputs.push(position);
        }
        Ok(())
    }
}

pub fn rows(text: &str, part: Range<usize>, syntax: RowSyntax) -> Rows<'_> {
    match syntax {
        RowSyntax::Delimited(separator) => Rows::part(text, part, separator),
        _ => Rows::markdown(text, part),
    }
}

/// The header of a delimited text, or of the first Markdown table in it that has these inputs.
pub fn find(text: &str, inputs: Option<&str>) -> Result<Header, Error> {
    let mut found =
        markdown_tables(text).map(|part| find_in(text, part, RowSyntax::Markdown, inputs));
    if let Some(first) = found.next() {
        return first.or_else(|error| found.find(Result::is_ok).unwrap_or(Err(error)));
    }
    let Dialect { separator, start } = Dialect::of(text);
    let with = |separator| {
        find_in(
            text,
            start..text.len(),
            RowSyntax::Delimited(separator),
            inputs,
        )
    };
    let found = with(separator);
    // One column of numbers with decimal commas looks like two columns under a title.
    let has_commas = separator == b','
        && sample(text, start..text.len(), RowSyntax::Delimited(b','))
            .0
            .iter()
            .any(|row| row.cells.len() > 1);
    if has_commas && !found.as_ref().is_ok_and(|header| header.names.len() > 1) {
        let is_one_name = |header: &Header| !text[header.span.clone()].contains(',');
        return with(b';').ok().filter(is_one_name).map_or(found, Ok);
    }
    found
}

/// Whether a text has a header with the inputs of `form` and rows under it, as a page of notes has not.
pub fn holds_table(text: &str, form: Form) -> bool {
    let inputs = if let Form::Table { inputs } = form {
        inputs
    } else {
        None
    };
    find(text, inputs).is_ok_and(|header| {
        let (rows, _) = sample(text, header.body, header.syntax);
        let has_columns = inputs.is_some() || header.inputs.len() > 1;
        rows.iter().any(|row| has_columns || row.is_rule())
    })
}

fn find_in(
    text: &str,
    part: Range<usize>,
    syntax: RowSyntax,
    inputs: Option<&str>,
) -> Result<Header, Error> {
    let (mut rows, fault) = sample(text, part.clone(), syntax);
    let names = inputs
        .and_then(|inputs| split_names(inputs).ok())
        .unwrap_or_default();
    let keys: Vec<String> = names.iter().map(|(name, _)| fold_name(name)).collect();
    let index = if syntax == RowSyntax::Markdown && !rows.is_empty() {
        Some(0)
    } else {
        header_index(text, &rows, &keys)
    };
    let Some(index) = index else {
        let first = rows
            .first()
            .map_or(part.start..part.start, |row| row.span.clone());
        let missing = || {
            InputError::at(first, "the table has no header")
                .help("put a row of column names above the rules")
        };
        return Err(fault.unwrap_or_else(missing).into());
    };
    let is_numeric = |position: usize| {
        let cells = rows[index + 1..]
            .iter()
            .filter_map(|row| row.cells.get(position));
        let is_number =
            |cell: &str| cell.contains(char::is_numeric) && !cell.starts_with(char::is_alphabetic);
        let counts = cells
            .filter(|cell| !is_wildcard(&cell.1))
            .map(|cell| if is_number(&cell.1) { 1 } else { -1 });
        counts.sum::<i32>() >= 0
    };
    let numeric = (0..rows[index].cells.len()).map(is_numeric).collect();
    let SampledRow { span, cells: names } = rows.swap_remove(index);
    let mut header = Header {
        syntax,
        body: span.end..part.end,
        span,
        names,
        inputs: Vec::new(),
        numeric,
    };
    header.pick_inputs(inputs)?;
    Ok(header)
}

/// The first rows that have something in them, up to any that is malformed.
fn sample(
    text: &str,
    part: Range<usize>,
    syntax: RowSyntax,
) -> (Vec<SampledRow>, Option<InputError>) {
    let (mut reader, mut sampled) = (rows(text, part, syntax), Vec::new());
    while sampled.len() < SAMPLE_ROWS {
        match reader.next_row() {
            Ok(Some(row)) if row.is_blank() || row.is_remark() => {}
            Ok(Some(row)) => {
                let cells = (0..row.width()).map(|position| trimmed(row, position));
                let cells = cells.map(|(at, cell)| (at, cell.into())).collect();
                sampled.push(SampledRow {
                    span: row.span(),
                    cells,
                });
            }
            ended => return (sampled, ended.err()),
        }
    }
    (sampled, None)
}

/// The row that names all of `keys`; or else the first row of names that spans most of the table.
fn header_index(text: &str, rows: &[SampledRow], keys: &[String]) -> Option<usize> {
    let widest = rows.iter().map(|row| row.filled().count()).max()?;
    let is_wide = |&index: &usize| rows[index].filled().count() * 2 > widest;
    let names_all = |&index: &usize| keys.iter().all(|key| rows[index].has(key));
    let naming = (0..rows.len()).filter(|index| !keys.is_empty() && names_all(index));
    if let Some(index) = naming.min_by_key(|index| !is_wide(index) || rows[*index].is_merged()) {
        return Some(index);
    }
    let first_rule = rows
        .iter()
        .position(SampledRow::is_rule)
        .unwrap_or(rows.len());
    let fitting = (0..first_rule).filter(|i| rows[*i].could_be_header() && is_wide(i));
    let first = fitting
        .clone()
        .find(|&index| !rows[index].is_merged())
        .or(fitting.clone().next())?;
    // A title may be as wide as the table. Then a blank row sets the header apart from it, and
    // the header is no rule, since it has a word where the next row has a bound.
    let is_header = |&index: &usize| {
        let above = &text[rows[index - 1].span.end..rows[index].span.start];
        let below = rows.get(index + 1).into_iter().flat_map(|row| &row.cells);
        let mut pairs = rows[index].cells.iter().zip(below);
        line_count(above) > 1 && pairs.any(|(name, cell)| !name.1.is_empty() && is_bound(&cell.1))
    };
    Some(
        fitting
            .filter(|&index| index > first)
            .find(is_header)
            .unwrap_or(first),
    )
}

/// Whether a cell is plainly a range or an ordering.
fn is_bound(cell: &str) -> bool {
    let orders = ConditionScanner::cell(cell, 0)
        .operator()
        .is_some_and(Op::orders);
    orders || (cell.contains("..") && !cell.contains(char::is_alphabetic))
}

/// The names in an option, with their places: between commas if there are any, else between spaces.
fn split_names(text: &str) -> Result<Vec<(String, Range<usize>)>, Error> {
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
        let mut scanner = ConditionScanner::line(text, 0);
        while scanner.more() {
            let name = scanner.word("a column's name")?;
            names.push((name.text.into(), name.span));
        }
    }
    super::check_columns(names.len(), 0)?;
    match names.is_empty() {
        true => Err(Error::at(0..text.len(), "this names no column")),
        false => Ok(names),
    }
}
