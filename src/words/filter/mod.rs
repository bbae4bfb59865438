//! The input of a filter: the lines or records of some files, one at a time.

mod split;

use std::cell::Cell;
use std::fmt;
use std::io::Read;

use split::Fields;

use super::stream::{IN_HAND, Lines, line_error, next_line, open};
use super::{field_value, read_json};
use crate::diagnostic::{Diagnostic, Result, count, near_misses, quote};
use crate::input::{InputError, LineStream, RecordStream};
use crate::value::{Context, Map, Value, index_of};

/// How the lines of a filter's input are laid out.
#[derive(Clone, Debug)]
pub enum Layout {
    /// Fields between white space.
    Spaces,
    /// Fields between separators. The separator is not empty.
    Separator(String),
    /// A table with a header.
    Csv,
    /// A JSON value on each line.
    JsonLines,
}

impl Layout {
    /// Whether a line is one record, rather than some fields.
    pub fn has_records(&self) -> bool {
        matches!(self, Self::Csv | Self::JsonLines)
    }
}

/// The name in a `$name`.
#[derive(Debug)]
pub struct FieldName {
    name: Value,
    /// How many files were left when its column was last found, and that column.
    column: Cell<Option<(usize, usize)>>,
}

enum Reader {
    /// Before the first file, or after the last.
    Closed,
    Text(Lines),
    /// With the value of the line in hand.
    Json(Lines, Value),
    /// With the names of the columns.
    Table(RecordStream<Box<dyn Read>>, Vec<Value>),
}

/// The files that a filter reads, and the line in hand.
pub struct FilterInput {
    layout: Layout,
    paths: std::vec::IntoIter<String>,
    reader: Reader,
    fields: Fields,
    /// The names of the fields that the code reads, unless it takes whole records.
    wanted: Option<Vec<String>>,
    /// What ended the reading early. It is no fault of the code, so the engine does not see it.
    failure: Option<Diagnostic>,
}

impl fmt::Debug for FilterInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("FilterInput").field(&self.layout).finish()
    }
}

impl FilterInput {
    /// Reads the files at `paths` in turn, where `-` is standard input.
    pub fn new(layout: Layout, paths: Vec<String>) -> Self {
        let fields = Fields::new(match &layout {
            Layout::Separator(separator) => Some(separator.clone()),
            _ => None,
        });
        Self {
            layout,
            paths: paths.into_iter(),
            reader: Reader::Closed,
            fields,
            wanted: Some(Vec::new()),
            failure: None,
        }
    }

    /// How the lines are laid out.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Notes that the code reads the field called `name`. No others need be built.
    pub fn request(&mut self, name: &str) -> FieldName {
        if let Some(wanted) = &mut self.wanted
            && !wanted.iter().any(|known| known == name)
        {
            wanted.push(name.into());
        }
        FieldName {
            name: name.into(),
            column: Cell::default(),
        }
    }

    /// Notes that the code takes whole records.
    pub fn request_all(&mut self) {
        self.wanted = None;
    }

    /// Moves to the next line that is not blank. False if there is none, or if reading has failed.
    #[inline(never)]
    pub fn advance(&mut self, context: &Context) -> bool {
        self.fields.clear();
        self.try_advance(context).unwrap_or_else(|error| {
            self.failure = Some(error);
            false
        })
    }

    #[inline]
    fn try_advance(&mut self, context: &Context) -> Result<bool> {
        loop {
            let has_more = match &mut self.reader {
                Reader::Closed => false,
                Reader::Text(lines) => next_filled_line(lines, context)?,
                Reader::Json(lines, value) => {
                    let has_more = next_filled_line(lines, context)?;
                    if has_more {
                        let read =
                            read_json(lines.latest(), self.wanted.as_deref(), context, |error| {
                                lines.locate(error)
                            });
                        *value = read.map_err(|error| match lines.latest().trim() {
                            "[" | "{" => {
                                error.help("`\"-\" read json` reads one value of many lines")
                            }
                            _ => error,
                        })?;
                    }
                    has_more
                }
                Reader::Table(records, _) => {
                    if !records.rows().is_ready() {
                        context.host.flush()?;
                    }
                    records.advance()?
                }
            };
            if has_more || !self.open_next(context)? {
                return Ok(has_more);
            }
        }
    }

    #[cold]
    fn open_next(&mut self, context: &Context) -> Result<bool> {
        self.reader = Reader::Closed;
        let Some(path) = self.paths.next() else {
            return Ok(false);
        };
        let (name, file) = open(&path, context).map_err(|error| match path.starts_with("--") {
            true => error.help("options come before the first file"),
            false => error,
        })?;
        self.reader = match self.layout {
            Layout::Csv => {
                let records = RecordStream::new(name, file, context.math.settings.reading)?;
                let names = records.names().map(Value::from).collect();
                Reader::Table(records, names)
            }
            Layout::JsonLines => Reader::Json(LineStream::new(name, file), Value::Null),
            _ => Reader::Text(LineStream::new(name, file)),
        };
        Ok(true)
    }

    /// Ends the reading, given how the loop ended. An error in the code gains the line in hand.
    pub fn finish(&mut self, outcome: Result<()>) -> Result<()> {
        let outcome = outcome.map_err(|error| {
            let here = self.fault(IN_HAND);
            let [its, lines] = [&error, &here].map(|it| it.source.as_ref().map(|it| &it.name));
            match error.stop.is_some() || its == lines || lines.is_none() {
                true => error,
                false => error.noting(here),
            }
        });
        self.reader = Reader::Closed;
        self.failure.take().map_or(outcome, Err)
    }

    /// An error that points at the line in hand.
    #[cold]
    fn fault(&self, message: impl fmt::Display) -> Diagnostic {
        match &self.reader {
            Reader::Closed => Diagnostic::new("there is no line in hand, so there are no fields")
                .help("store what `--end` needs in a variable"),
            Reader::Text(lines) | Reader::Json(lines, _) => line_error(lines, message),
            Reader::Table(records, _) => {
                let span = records.rows().row().span();
                records.rows().locate(InputError::at(span, message)).into()
            }
        }
    }

    /// `$0`.
    #[inline]
    pub fn line(&self) -> Result<&str> {
        match &self.reader {
            Reader::Closed => Err(self.fault("")),
            Reader::Text(lines) | Reader::Json(lines, _) => Ok(lines.latest()),
            Reader::Table(records, _) => Ok(records.rows().row().line()),
        }
    }

    /// Pushes what the code takes: the record, or exactly `wanted` fields.
    #[inline]
    pub fn push_inputs(
        &mut self,
        wanted: usize,
        stack: &mut Vec<Value>,
        context: &Context,
    ) -> Result<()> {
        match &mut self.reader {
            Reader::Closed => unreachable!("the loop has just read a line"),
            Reader::Json(_, value) => stack.push(value.clone()),
            Reader::Table(records, names) => {
                let start = stack.len();
                for column in 0..names.len() {
                    stack.push(field_value(records.field(column)?, context)?);
                }
                let record = Map::gather(names.iter().cloned().zip(stack.drain(start..)), context)?;
                stack.push(record.into());
            }
            Reader::Text(lines) => {
                let line = lines.latest();
                let fields = self.fields.first(usize::MAX, line);
                if fields.len() != wanted {
                    let found = count(fields.len(), "field");
                    let message = format!("this line has {found}, but the code takes {wanted}");
                    return Err(self
                        .fault(message)
                        .help("`$1` pushes one field, however many there are"));
                }
                for field in fields {
                    stack.push(split::field_value(&line[field.clone()], context)?);
                }
            }
        }
        Ok(())
    }

    /// The field at a position that counts from 0, or from -1 at the end.
    #[inline(never)]
    pub fn field_at(&mut self, position: i64, context: &Context) -> Result<Value> {
        let length = match &mut self.reader {
            Reader::Text(lines) => {
                let line = lines.latest();
                let needed = usize::try_from(position).map_or(usize::MAX, |index| index + 1);
                let fields = self.fields.first(needed, line);
                match index_of(position, fields.len()) {
                    Some(index) => {
                        return split::field_value(&line[fields[index].clone()], context);
                    }
                    None => fields.len(),
                }
            }
            Reader::Table(records, names) => match index_of(position, names.len()) {
                Some(column) => return field_value(records.field(column)?, context),
                None => names.len(),
            },
            Reader::Json(_, Value::List(items)) => {
                match index_of(position, items.len()).and_then(|index| items.get(index)) {
                    Some(item) => return Ok(item),
                    None => items.len(),
                }
            }
            _ => return Err(self.fault("this line is no array, so its fields have no numbers")),
        };
        let (number, found) = (position + i64::from(position >= 0), count(length, "field"));
        Err(self.fault(format_args!(
            "there is no `${number}`: this line has {found}"
        )))
    }

    /// The field of the record that has a name.
    #[inline(never)]
    pub fn field_named(&mut self, field: &FieldName, context: &Context) -> Result<Value> {
        let (Value::Text(name), file) = (&field.name, self.paths.len()) else {
            unreachable!("a name is a text")
        };
        let help = match &mut self.reader {
            Reader::Table(records, _) => {
                let known = field.column.get().filter(|known| known.0 == file);
                match known
                    .map(|known| known.1)
                    .or_else(|| find_column(name, records))
                {
                    Some(column) => {
                        field.column.set(Some((file, column)));
                        return field_value(records.field(column)?, context);
                    }
                    None => match near_misses(name, records.names()).first() {
                        Some(close) => format!("did you mean {}?", quote(close)),
                        None => {
                            let names = Vec::from_iter(records.names().take(20).map(quote));
                            format!("the columns are {}", names.join(", "))
                        }
                    },
                }
            }
            Reader::Json(_, Value::Map(record)) => match record.get(&field.name, context)? {
                Some(value) => return Ok(value),
                None => format!(
                    "`\"{}\" null get-or` takes the record, and gives a default",
                    &**name
                ),
            },
            _ => "only an object has fields with names".into(),
        };
        let error = self.fault(format_args!("this record has no field {}", quote(name)));
        Err(error.or_help(help))
    }
}

/// Reads on to a line that is not blank. Output is sent before any wait for input.
#[inline]
fn next_filled_line(lines: &mut Lines, context: &Context) -> Result<bool> {
    while let Some(line) = next_line(lines, context)? {
        if line.as_bytes().first().is_some_and(u8::is_ascii_graphic) || !line.trim().is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The column called `name`, or else the only one that differs just in letter case or in having
/// a space for a `-` or a `_`.
#[cold]
fn find_column(name: &str, records: &RecordStream<Box<dyn Read>>) -> Option<usize> {
    let loosely = |name: &str| name.to_lowercase().replace(['-', '_'], " ");
    let columns = records.names().enumerate();
    let mut alike = columns.filter(|(_, column)| loosely(column) == loosely(name));
    let only = alike.next().filter(|_| alike.next().is_none());
    (records.names().position(|column| column == name)).or(only.map(|(column, _)| column))
}
