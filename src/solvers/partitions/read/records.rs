//! The records of a CSV or TSV text, with the place of every cell.

use std::ops::Range;

use super::notation::is_space;
use crate::solvers::partitions::error::Error;

pub struct Records<'t> {
    text: &'t str,
    start: usize,
    reader: csv::Reader<&'t [u8]>,
    record: csv::StringRecord,
    /// Where the content of each cell of the record starts.
    offsets: Vec<usize>,
}

impl<'t> Records<'t> {
    pub fn new(text: &'t str, stretch: Range<usize>, separator: u8) -> Self {
        // The reader would pass over a byte-order mark unseen, and so misplace the cells after it.
        let start = stretch.end - text[stretch.clone()].trim_start_matches('\u{feff}').len();
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(&text.as_bytes()[start..stretch.end]);
        Self {
            text,
            start,
            reader,
            record: csv::StringRecord::new(),
            offsets: Vec::new(),
        }
    }

    /// Where the latest record ends.
    pub fn end(&self) -> usize {
        self.start + self.reader.position().byte() as usize
    }

    /// Moves to the next record that has something in it, and tells where it starts.
    pub fn advance(&mut self) -> Result<Option<usize>, Error> {
        loop {
            let from = self.end();
            let read = self.reader.read_record(&mut self.record);
            if !read.map_err(|error| Error::at(from..from, error.to_string()))? {
                return Ok(None);
            }
            let bytes = self.text.as_bytes();
            let line_ends = bytes[from..].iter().take_while(|b| b"\r\n".contains(b));
            let start = from + line_ends.count();
            self.locate_cells(start)?;
            let is_comment = self.record.len() == 1 && self.record[0].starts_with("# ");
            if !is_comment && self.cells().any(|(_, cell)| !cell.is_empty()) {
                return Ok(Some(start));
            }
        }
    }

    /// The reader forgives a quote that is never closed, which would swallow the rules after it.
    fn locate_cells(&mut self, mut at: usize) -> Result<(), Error> {
        let bytes = self.text.as_bytes();
        self.offsets.clear();
        for cell in &self.record {
            let quoted = bytes.get(at) == Some(&b'"');
            self.offsets.push(at + usize::from(quoted));
            let mut length = cell.len();
            if quoted {
                length += 2 + cell.matches('"').count();
                let padding = cell.len() - cell.trim_end_matches(' ').len();
                let closing = bytes.get(at + length - 1 - padding..at + length);
                if !closing.is_some_and(|closing| closing.contains(&b'"')) {
                    let message = "this quote is not closed at the end of its cell";
                    return Err(Error::at(at..at + 1, message));
                }
            }
            at += length + 1;
        }
        Ok(())
    }

    /// The cells of the record, trimmed, each with its offset.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.offsets.iter().zip(&self.record).map(|(at, cell)| {
            let trimmed = cell.trim_start_matches(is_space);
            let offset = at + cell.len() - trimmed.len();
            (offset, trimmed.trim_end_matches(is_space))
        })
    }
}
