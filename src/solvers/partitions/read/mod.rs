//! From rules to geometry. Each form of input is read into the comparisons on each column, and
//! each column's comparisons then become an axis.

mod column;
mod comparisons;
mod dmn;
mod domain;
mod feel;
mod header;
pub mod lines;
mod notation;
mod operands;
mod phrases;
pub mod rows;
mod sets;
mod units;

use rustc_hash::FxHashMap;

use self::column::{Column, ValueSyntax};
use self::comparisons::{ComparisonBatch, Comparisons};
pub use self::dmn::{Decision, is_model, read_model};
use self::domain::Declaration;
pub use self::header::holds_table;
use self::notation::Link;
pub use self::notation::Op;
use super::constant::fold_name;
use super::error::Error;
use super::{MAX_COLUMNS, MAX_ENTRIES, Options, Origin, Progress, Table};
use crate::budget::Poller;
use crate::input::MAX_TEXT_BYTES;

/// A comparison of a column with some values: it must pass with one, or for `!=` with all.
#[derive(Clone, Debug)]
pub struct Constraint<'a> {
    /// The column's name.
    pub column: &'a str,
    /// The comparison.
    pub op: Op,
    /// The values.
    pub targets: Vec<Target<'a>>,
}

/// A value in a [`Constraint`].
#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    /// Digits, and how many of them follow the point.
    Number(i64, u8),
    /// A day.
    Day(jiff::civil::Date),
    /// A choice.
    Text(&'a str),
    /// The missing value.
    Null,
}

pub fn from_rules(
    rules: &[Vec<Constraint>],
    options: &Options,
    poller: &mut Poller<Progress>,
) -> Result<Table, Error> {
    let (mut batch, mut positions) = (ComparisonBatch::default(), FxHashMap::default());
    for (index, rule) in rules.iter().enumerate() {
        batch.starts.push(index as u32);
        for Constraint {
            column,
            op,
            targets,
        } in rule
        {
            let position = *positions.entry(fold_name(column)).or_insert_with(|| {
                batch
                    .columns
                    .push((column.to_string(), Comparisons::default()));
                batch.columns.len() - 1
            });
            let later = if *op == Op::Unequal {
                Link::And
            } else {
                Link::Or
            };
            for (nth, &target) in targets.iter().enumerate() {
                let link = if nth == 0 { Link::And } else { later };
                batch.columns[position]
                    .1
                    .push_target(link, *op, target, index);
            }
        }
    }
    lines::check_policy(options)?;
    let declared = domain::parse(options.domain)?;
    let mut draft = ComparisonsByColumn::gather(Vec::new(), vec![batch], options)?;
    draft.declare(&declared);
    draft.build(poller)
}

fn check_columns(count: usize, offset: usize) -> Result<(), Error> {
    match count <= MAX_COLUMNS {
        true => Ok(()),
        false => Err(Error::limit(
            offset,
            format_args!("the limit is {MAX_COLUMNS} columns"),
        )),
    }
}

/// Offsets are kept in 32 bits.
fn check_size(bytes: usize) -> Result<(), Error> {
    match bytes <= 2 * MAX_TEXT_BYTES {
        true => Ok(()),
        false => Err(Error::limit(0, "the limit is 2 GiB of text")),
    }
}

/// Every rule's comparisons, by column.
struct ComparisonsByColumn {
    starts: Vec<u32>,
    columns: Vec<Column>,
    reading: ValueSyntax,
}

impl ComparisonsByColumn {
    /// Joins the batches by column: first those of `names`, then the rest as they appear.
    fn gather(
        names: Vec<String>,
        batches: Vec<ComparisonBatch>,
        options: &Options,
    ) -> Result<Self, Error> {
        let (mut columns, mut positions) = (Vec::new(), FxHashMap::default());
        let mut position = |name: String, columns: &mut Vec<Column>| {
            *positions.entry(fold_name(&name)).or_insert_with(|| {
                columns.push(Column::new(name));
                columns.len() - 1
            })
        };
        for name in names {
            position(name, &mut columns);
        }
        let mut starts = Vec::new();
        let mut conventions = batches
            .first()
            .map(|batch| batch.conventions)
            .unwrap_or_default();
        for batch in batches {
            let here = batch.starts.first().map_or(0, |&start| start as usize);
            starts.extend(batch.starts);
            conventions.merge(batch.conventions);
            for (name, comparisons) in batch.columns {
                let index = position(name, &mut columns);
                columns[index].batches.push(comparisons);
            }
            check_columns(columns.len(), here)?;
        }
        Ok(Self {
            starts,
            columns,
            reading: ValueSyntax::new(conventions, options),
        })
    }

    fn declare(&mut self, declared: &[Declaration]) {
        for column in &mut self.columns {
            if let Some(declaration) = declared.iter().find(|it| it.key == column.key) {
                column.domain = Some(declaration.domain.clone());
                column.origin = Origin::Declared(declaration.span.clone());
            }
        }
    }

    fn build(self, poller: &mut Poller<Progress>) -> Result<Table, Error> {
        let Self {
            starts,
            columns,
            reading,
        } = self;
        if let Some(&start) = starts.get(MAX_ENTRIES / columns.len().max(1)) {
            let message = format!("the limit on partitions times columns is {MAX_ENTRIES}");
            return Err(Error::limit(start as usize, message));
        }
        let nanos = starts.len() * columns.len() * 40;
        let build = |column: Column, poller: &mut Poller<Progress>| {
            let may_be_output = column.may_be_output && column.domain.is_none();
            (column.build(&starts, &reading, poller))
                .map_err(|error| error.or_output(may_be_output))
        };
        let (axes, extents) = poller.share(columns, nanos, build)?.into_iter().unzip();
        Ok(Table {
            axes,
            extents,
            starts,
            policy: reading.policy,
            ..Table::default()
        })
    }
}
