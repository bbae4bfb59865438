//! The rules of a decision table: a row each, with a condition in every cell.

use std::ops::Range;

use super::column::ValueSyntax;
use super::comparisons::{ComparisonBatch, Comparisons, Operand, stretches};
use super::domain::{self, Declaration};
use super::header::{self, Header};
use super::notation::{ConditionScanner, Op};
use super::units::is_row_of_units;
use super::{ComparisonsByColumn, feel};
use crate::budget::Poller;
use crate::input::{Conventions, DecimalMark, InputError, Row, is_space, quote};
use crate::solvers::partitions::constant::{fold, fold_name};
use crate::solvers::partitions::describe::is_wildcard;
use crate::solvers::partitions::policy::ranks;
use crate::solvers::partitions::{
    Error, Options, Part, Policy, Progress, RowSyntax, Table, TableLayout,
};

pub fn read(
    text: &str,
    inputs: Option<&str>,
    options: &Options,
    poller: &mut Poller<Progress>,
) -> Result<Table, Error> {
    super::check_size(text.len())?;
    let declared = domain::parse(options.domain)?;
    let header = header::find(text, inputs)?;
    for Declaration { name, span, .. } in &declared {
        header
            .position(name, span.clone())
            .map_err(|error| error.within(Part::Domain))?;
    }
    let mut conventions = Conventions::default();
    conventions.mark = options
        .decimal
        .or((header.syntax == RowSyntax::Delimited(b',')).then_some(DecimalMark::Point));
    conventions.points_may_group = header.syntax == RowSyntax::Delimited(b';');
    let reader = RowReader {
        text,
        header: &header,
        outputs: if options.policy.needs_outputs() {
            header.outputs(options.outputs)?
        } else {
            Vec::new()
        },
        has_picked_inputs: inputs.is_some(),
        is_contest: options.is_contest,
        conventions,
    };
    // A line break may be inside a quoted cell, so a table with quotes is read in one piece.
    let stretches = match text[header.body.clone()].contains('"') {
        true => vec![header.body.clone()],
        false => stretches(text, header.body.clone()).collect(),
    };
    let read = poller.share(stretches, text.len() * 4, |stretch, poller| {
        reader.read(stretch, poller)
    })?;
    let (batches, outputs): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let names = header.inputs.iter().map(|&at| header.names[at].1.clone());
    let mut draft = ComparisonsByColumn::gather(names.collect(), batches, options)?;
    draft.declare(&declared);
    (draft.columns.iter_mut().skip(1)).for_each(|column| column.may_be_output = inputs.is_none());
    let outputs = reader.rank_outputs(&outputs.concat(), &declared, &draft.reading)?;
    let layout = TableLayout {
        syntax: header.syntax,
        decimal: draft
            .reading
            .conventions
            .decimal_mark()
            .unwrap_or(DecimalMark::Point),
        columns: (0..header.names.len())
            .map(|at| header.inputs.binary_search(&at).ok())
            .collect(),
        header: header.span.clone(),
    };
    Ok(Table {
        layout: Some(layout),
        outputs,
        ..draft.build(poller)?
    })
}

/// A cell of results, with its offset.
type Output = (usize, String);

struct RowReader<'a> {
    text: &'a str,
    header: &'a Header,
    /// The positions of the columns of results, if the policy looks at them.
    outputs: Vec<usize>,
    has_picked_inputs: bool,
    is_contest: bool,
    conventions: Conventions,
}

impl RowReader<'_> {
    fn read(
        &self,
        stretch: Range<usize>,
        poller: &mut Poller<Progress>,
    ) -> Result<(ComparisonBatch, Vec<Output>), Error> {
        let Header {
            names,
            inputs,
            numeric,
            ..
        } = self.header;
        let mut batch = ComparisonBatch {
            starts: Vec::new(),
            columns: inputs
                .iter()
                .map(|&at| (names[at].1.clone(), Comparisons::default()))
                .collect(),
            conventions: self.conventions,
        };
        let (mut outputs, mut is_first) = (Vec::new(), stretch.start == self.header.body.start);
        let mut rows = header::rows(self.text, stretch, self.header.syntax);
        while let Some(row) = rows.next_row()? {
            poller.tick(20 + row.span().len() * 4)?;
            if row.is_blank()
                || row.is_remark()
                || row.line() == &self.text[self.header.span.clone()]
            {
                continue;
            }
            let may_be_units = is_first || inputs.iter().all(|&at| is_wildcard(trimmed(row, at).1));
            if may_be_units
                && !self.is_contest
                && is_row_of_units(row, inputs, numeric, std::mem::take(&mut is_first))?
            {
                continue;
            }
            batch.starts.push(row.span().start as u32);
            let mut columns = inputs.iter().zip(&mut batch.columns).peekable();
            for position in 0..row.width() {
                let (offset, cell) = trimmed(row, position);
                match columns.next_if(|(input, _)| **input == position) {
                    _ if is_wildcard(cell) => {}
                    Some((_, (_, comparisons))) => {
                        (self.read_cell(cell, offset, comparisons, &mut batch.conventions))
                            .map_err(|error| {
                                error.or_output(!self.has_picked_inputs && position > 0)
                            })?
                    }
                    None => self.check_unchecked(cell, offset, position)?,
                }
            }
            outputs.extend(
                self.outputs
                    .iter()
                    .map(|&at| trimmed(row, at))
                    .map(|(at, cell)| (at, cell.into())),
            );
        }
        Ok((batch, outputs))
    }

    /// A cell under no name is either a column to check or a sign that its row has slipped.
    fn check_unchecked(&self, cell: &str, offset: usize, position: usize) -> Result<(), Error> {
        let help = match position < self.header.names.len() {
            true if self.has_picked_inputs => return Ok(()),
            true => "name the column in the header, or pick the columns to check with --inputs",
            false => "put a cell that holds the separator in double quotes",
        };
        let message = format!("the cell {} is under no column's name", quote(cell));
        Err(Error::at(offset..offset + cell.len(), message).help(help))
    }

    #[inline]
    fn read_cell(
        &self,
        cell: &str,
        at: usize,
        comparisons: &mut Comparisons,
        conventions: &mut Conventions,
    ) -> Result<(), Error> {
        if !self.is_contest
            && cell
                .bytes()
                .any(|byte| matches!(byte, b',' | b'(' | b'"' | b'?' | b' '))
        {
            if let Some(tests) = feel_tests(cell, at) {
                comparisons.has_comma_lists |= tests.len() > 1 && cell.contains(',');
                tests
                    .iter()
                    .for_each(|(link, op, term)| comparisons.push(*link, *op, term, conventions));
                return Ok(());
            } else if is_expression(cell) {
                let message = format!("{} depends on a variable or a function", quote(cell));
                return Err(Error::Unchecked(InputError::at(
                    at..at + cell.len(),
                    message,
                )));
            } else if cell.contains(" or ") && cell.starts_with(['<', '>', '[', '≤', '≥']) {
                // The same length keeps every offset.
                return read_conditions(
                    &cell.replace(" or ", " |  "),
                    at,
                    comparisons,
                    conventions,
                );
            }
        }
        read_conditions(cell, at, comparisons, conventions)
    }

    /// Numbers each rule's outputs, which `cells` holds a row after another.
    fn rank_outputs(
        &self,
        cells: &[Output],
        declared: &[Declaration],
        reading: &ValueSyntax,
    ) -> Result<Vec<u32>, Error> {
        let key = |text: &str| {
            let value = reading.value(Operand::Bare(text)).ok();
            value
                .and_then(|value| value.canonical())
                .unwrap_or_else(|| fold(text.trim_matches('"')))
        };
        let rows = cells.chunks(self.outputs.len().max(1));
        if reading.policy != Policy::Priority {
            return Ok(ranks(&Vec::from_iter(
                rows.map(|row| Vec::from_iter(row.iter().map(|cell| key(&cell.1)))),
            )));
        }
        let orders = self.outputs.iter().enumerate().filter_map(|(index, &at)| {
            let name = fold_name(&self.header.names[at].1);
            let domain = &declared
                .iter()
                .find(|it| it.key == name && it.domain.is_listed())?
                .domain;
            Some((
                index,
                Vec::from_iter(domain.limits.iter().map(|limit| key(&limit.spelling))),
            ))
        });
        let orders: Vec<_> = orders.collect();
        if orders.is_empty() {
            return Err(Error::at(
                self.header.span.clone(),
                "`--policy priority` needs the order of the results",
            )
            .help("list them from the highest, as in --domain \"action=decline|refer|accept\""));
        }
        let places = |row: &[Output]| {
            let place = |(index, order): &(usize, Vec<String>)| {
                let ((at, cell), wanted) = (&row[*index], key(&row[*index].1));
                let unlisted = || {
                    Error::at(
                        *at..at + cell.len(),
                        format_args!("{} is not among the results in --domain", quote(cell)),
                    )
                };
                order
                    .iter()
                    .position(|listed| *listed == wanted)
                    .ok_or_else(unlisted)
            };
            orders.iter().map(place).collect::<Result<Vec<_>, _>>()
        };
        Ok(ranks(&rows.map(places).collect::<Result<Vec<_>, _>>()?))
    }
}

/// A cell without the white space round it, and its offset.
#[inline]
pub(super) fn trimmed(row: Row<'_>, position: usize) -> (usize, &str) {
    let cell = row.cell(position);
    let rest = cell.trim_start_matches(is_space);
    (
        row.cell_span(position).start + cell.len() - rest.len(),
        rest.trim_end_matches(is_space),
    )
}

/// The cell as FEEL's tests, unless a comma between digits may be part of a number.
fn feel_tests(cell: &str, at: usize) -> Option<feel::Tests<'_>> {
    let tests = feel::parse(cell, at)?;
    let may_be_number = |pair: &[(_, _, super::notation::Term)]| {
        let are_digits = |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let is_bare = !pair[0].2.is_quoted && !pair[1].2.is_quoted;
        is_bare && pair[0].2.span.end + 1 == pair[1].2.span.start && are_digits(&pair[1].2.text)
    };
    (cell.starts_with("not") || !tests.windows(2).any(may_be_number)).then_some(tests)
}

/// Whether a cell is FEEL beyond its simple tests, such as `? > 5` or `starts with(?, "a")`.
fn is_expression(cell: &str) -> bool {
    let call = cell
        .split_once('(')
        .filter(|(name, _)| name.ends_with(char::is_alphabetic) && *name != "not");
    let has_code = |arguments: &str| arguments.starts_with(')') || arguments.contains(['?', '"']);
    !cell.starts_with(['"', '\''])
        && (cell.starts_with("? ") || call.is_some_and(|call| has_code(call.1)))
}

#[inline]
fn read_conditions(
    cell: &str,
    at: usize,
    comparisons: &mut Comparisons,
    conventions: &mut Conventions,
) -> Result<(), Error> {
    let mut scanner = ConditionScanner::cell(cell, at);
    let mut op = scanner.operator().unwrap_or(Op::Equal);
    loop {
        scanner.condition(op, &mut |link, op, term| {
            comparisons.push(link, op, &term, conventions)
        })?;
        if !scanner.more() {
            return Ok(());
        }
        let next = scanner.operator();
        op = next.ok_or_else(|| scanner.expected("`|` or the end of the cell"))?;
    }
}
