//! From text to geometry.

mod column;
mod domain;
mod draft;
mod header;
mod lines;
mod literals;
mod notation;
mod records;
mod sheet;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::column::Column;
use self::domain::{Declaration, Domain};
use self::draft::Batch;
pub use self::notation::quoted;
use super::axis::Origin;
use super::error::{Error, Part};
use super::poller::Poller;
use super::value::{DecimalMark, Habits, fold_name};
use super::{Form, Layout, MAX_COLUMNS, MAX_ENTRIES, Options, Table};

/// Offsets are kept in 32 bits.
const MAX_BYTES: usize = 1 << 31;

/// A line is taken in whole, at many times its size.
const MAX_LINE_BYTES: usize = 10_000_000;

/// The contest's columns are named by letters.
const LETTERS: usize = 26;

fn check_columns(count: usize, span: &Range<usize>) -> Result<(), Error> {
    if count <= MAX_COLUMNS {
        return Ok(());
    }
    let message = format!("the limit is {MAX_COLUMNS} columns");
    Err(Error::at(span.clone(), message))
}

/// A line that is too long spans a multiple of the limit, so only those places need a look.
fn check_lines(text: &[u8]) -> Result<(), Error> {
    for at in (MAX_LINE_BYTES..text.len()).step_by(MAX_LINE_BYTES) {
        let start = memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1);
        let end = memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |end| at + end);
        if end - start > MAX_LINE_BYTES {
            return Err(Error::at(
                start..end,
                "the limit is 10,000,000 bytes in a line",
            ));
        }
    }
    Ok(())
}

/// Whether a text starts with a line such as `sep=;`, which only a decision table does.
pub fn names_separator(text: &str) -> bool {
    header::named_separator(text).is_some()
}

pub fn read(text: &str, options: &Options, poller: &mut Poller) -> Result<Table, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::at(0..0, "the limit is 2 GiB of text"));
    }
    check_lines(text.as_bytes())?;
    let declared = domain::parse(options.domain)?;
    let (names, batches, header) = match options.form {
        Form::Lines { columns: count } => {
            let reader = lines::Reader {
                declared: &declared,
                count,
                habits: Habits::new(options.decimal.or(Some(DecimalMark::Point)), false),
            };
            let read = |stretch, poller: &mut Poller| reader.read(text, stretch, poller);
            let batches = poller.share(draft::stretches(text, 0), text.len() * 2, read)?;
            let letters = (b'a'..).take(count.unwrap_or(0).min(LETTERS));
            let letters = letters.map(|letter| char::from(letter).to_string());
            let names = declared.iter().map(|d| d.name.clone()).chain(letters);
            (names.collect(), batches, None)
        }
        Form::Table { inputs } => {
            let header = header::find(text, inputs)?;
            check_declared_names(&declared, &header)?;
            let usual = (header.separator == b',').then_some(DecimalMark::Point);
            let reader = sheet::Reader {
                header: &header,
                picked: inputs.is_some(),
                habits: Habits::new(options.decimal.or(usual), header.separator == b';'),
            };
            let read = |stretch, poller: &mut Poller| reader.read(text, stretch, poller);
            let batches = poller.share(sheet::stretches(text, &header), text.len() * 4, read)?;
            let names = header.inputs.iter().map(|&at| header.names[at].1.clone());
            (names.collect::<Vec<_>>(), batches, Some(header))
        }
    };
    let (starts, mut columns, habits) = gather(names, batches)?;
    for column in &mut columns {
        if let Some(declaration) = declared.iter().find(|d| d.key == column.key) {
            column.domain = Some(declaration.domain.clone());
            column.origin = Origin::Declared(declaration.span.clone());
        } else if header.is_none() && lines::is_contest_name(&column.key) {
            column.domain = Some(Domain::contest());
            column.origin = Origin::Contest;
        }
    }
    if columns
        .iter()
        .all(|column| column.origin == Origin::Contest)
    {
        columns.sort_by(|a, b| a.key.cmp(&b.key));
    }
    let nanos = starts.len() * columns.len() * 40;
    let all_checked = matches!(options.form, Form::Table { inputs: None });
    let build = |(index, column): (usize, Column), poller: &mut Poller| {
        let may_be_output = all_checked && index > 0 && column.domain.is_none();
        let built = column.build(&starts, &habits, poller);
        built.map_err(|error| error.or_output(may_be_output))
    };
    let columns = columns.into_iter().enumerate().collect();
    let (axes, strips) = poller.share(columns, nanos, build)?.into_iter().unzip();
    let layout = header.map(|header| Layout {
        separator: header.separator,
        width: header.names.len(),
        inputs: header.inputs,
        decimal: habits.decimal_mark().unwrap_or(DecimalMark::Point),
        header: header.span,
    });
    Ok(Table {
        axes,
        strips,
        starts,
        layout,
    })
}

fn check_declared_names(declared: &[Declaration], header: &header::Header) -> Result<(), Error> {
    let keys: Vec<String> = header.names.iter().map(|name| fold_name(&name.1)).collect();
    match declared.iter().find(|d| !keys.contains(&d.key)) {
        Some(Declaration { name, span, .. }) => {
            Err(header::no_such_column(name, span.clone(), &header.names).within(Part::Domain))
        }
        None => Ok(()),
    }
}

/// Joins the batches by column: first those of `names`, then the rest as they appear.
fn gather(
    names: Vec<String>,
    batches: Vec<Batch>,
) -> Result<(Vec<u32>, Vec<Column>, Habits), Error> {
    let mut columns: Vec<Column> = Vec::new();
    let mut positions = FxHashMap::default();
    let mut position = |name: String, columns: &mut Vec<Column>| {
        *positions.entry(fold_name(&name)).or_insert_with_key(|key| {
            columns.push(Column::new(name, key.clone()));
            columns.len() - 1
        })
    };
    for name in names {
        position(name, &mut columns);
    }
    let mut starts = Vec::new();
    let mut habits = batches.first().map_or_else(Habits::default, |b| b.habits);
    for batch in batches {
        let here = batch.starts.first().map_or(0, |&start| start as usize);
        starts.extend(batch.starts);
        habits.merge(batch.habits);
        for (name, sheaf) in batch.columns {
            let index = position(name, &mut columns);
            columns[index].sheaves.push(sheaf);
        }
        check_columns(columns.len(), &(here..here))?;
        if let Some(&start) = starts.get(MAX_ENTRIES / columns.len().max(1)) {
            let message = format!("the limit on partitions times columns is {MAX_ENTRIES}");
            return Err(Error::at(start as usize..start as usize, message));
        }
    }
    Ok((starts, columns, habits))
}
