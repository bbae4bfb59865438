//! The rules of a decision table: a row each, with a condition in every cell.

use std::ops::Range;

use super::draft::{self, Batch, Sheaf};
use super::header::Header;
use super::notation::{Cursor, Op, is_wildcard};
use super::records::Records;
use crate::solvers::partitions::error::{Error, cited};
use crate::solvers::partitions::poller::Poller;
use crate::solvers::partitions::value::Habits;

/// Stretches of whole records.
pub fn stretches(text: &str, header: &Header) -> Vec<Range<usize>> {
    // Only the CSV reader can tell whether a line break is inside a quoted cell.
    let body = header.span.end..text.len();
    match memchr::memchr(b'"', &text.as_bytes()[body.clone()]) {
        Some(_) => vec![body],
        None => draft::stretches(text, body.start),
    }
}

pub struct Reader<'a> {
    pub header: &'a Header,
    /// Whether the columns to check were picked by name.
    pub picked: bool,
    pub habits: Habits,
}

impl Reader<'_> {
    pub fn read(
        &self,
        text: &str,
        stretch: Range<usize>,
        poller: &mut Poller,
    ) -> Result<Batch, Error> {
        let Header { names, inputs, .. } = self.header;
        let column = |&position: &usize| (names[position].1.clone(), Sheaf::default());
        let mut batch = Batch {
            starts: Vec::new(),
            columns: inputs.iter().map(column).collect(),
            habits: self.habits,
        };
        let mut records = Records::new(text, stretch, self.header.separator);
        while let Some(start) = records.advance()? {
            batch.starts.push(start as u32);
            let mut sheaves = inputs.iter().zip(&mut batch.columns).peekable();
            for (position, (offset, cell)) in records.cells().enumerate() {
                poller.tick(20 + cell.len() * 4)?;
                match sheaves.next_if(|(input, _)| **input == position) {
                    _ if is_wildcard(cell) => {}
                    Some((_, (_, sheaf))) => read_cell(cell, offset, sheaf, &mut batch.habits)
                        .map_err(|error| error.or_output(!self.picked && position > 0))?,
                    None => self.check_unchecked(cell, offset, position)?,
                }
            }
        }
        Ok(batch)
    }

    /// A cell under no name is either a column to check or a sign that its row has slipped.
    fn check_unchecked(&self, cell: &str, offset: usize, position: usize) -> Result<(), Error> {
        let help = match position < self.header.names.len() {
            true if self.picked => return Ok(()),
            true => "name the column in the header, or pick the columns to check with --inputs",
            false => "put a cell that holds the separator in double quotes",
        };
        let message = format!("the cell {} is under no column's name", cited(cell));
        Err(Error::at(offset..offset + cell.len(), message).help(help))
    }
}

fn read_cell(cell: &str, at: usize, sheaf: &mut Sheaf, habits: &mut Habits) -> Result<(), Error> {
    let mut cursor = Cursor::cell(cell, at);
    let mut op = cursor.operator().unwrap_or(Op::Equal);
    loop {
        cursor.condition(op, &mut |link, op, value| {
            sheaf.push(link, op, &value, habits);
        })?;
        if !cursor.more() {
            return Ok(());
        }
        let next = cursor.operator();
        op = next.ok_or_else(|| cursor.expected("`|` or the end of the cell"))?;
    }
}
