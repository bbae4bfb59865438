//! Text as it lies on paper: pages, rows, and words at their cells. [`columns`](super::columns)
//! and [`reflow`](super::reflow) both take a [`Sheet`] and give a [`Reading`].

mod random;
mod reading;
mod styles;
mod words;

use std::ops::{Range, RangeInclusive};

use crate::input::InputError;

pub(super) use random::{prose, side_by_side};
pub use reading::{Line, Progress, Reading};
pub(super) use reading::{NANOS_A_ROW, Poller, append_words};
pub use styles::unstyled;
use words::words;
pub(super) use words::{Word, inked_spans};

/// The most bytes in a sheet.
pub const MAX_BYTES: usize = 1 << 30;
/// The most rows in a sheet.
pub const MAX_ROWS: usize = 20_000_000;
/// The most cells in a row.
pub const MAX_CELLS: u32 = 10_000_000;

/// A text cut into pages and rows.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    text: &'a str,
    rows: Vec<Range<u32>>,
    pages: Vec<Range<usize>>,
}

impl<'a> Sheet<'a> {
    /// Cuts `text` into rows at LF, CRLF or CR, and into pages at form feeds.
    pub fn parse(text: &'a str) -> Result<Self, InputError> {
        if text.len() > MAX_BYTES {
            return Err(InputError::limit(format_args!(
                "the text is longer than the limit of {MAX_BYTES} bytes"
            )));
        }
        let mut sheet = Self {
            text,
            rows: Vec::new(),
            pages: Vec::new(),
        };
        let bytes = text.as_bytes();
        let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
        let mut page_start = 0;
        for end in memchr::memchr3_iter(b'\n', b'\r', b'\x0c', bytes) {
            let ends_page = bytes[end] == b'\x0c';
            let ends_crlf = bytes[..=end].ends_with(b"\r\n");
            if start < end || !(ends_page || ends_crlf) {
                sheet.push_row(start..end)?;
            }
            if ends_page {
                sheet.pages.push(page_start..sheet.rows.len());
                page_start = sheet.rows.len();
            }
            start = end + 1;
        }
        if start < text.len() {
            sheet.push_row(start..text.len())?;
        }
        // A form feed at the very end closes the last page, and starts no other.
        let last = page_start..sheet.rows.len();
        if sheet.pages.is_empty() || last.clone().any(|row| !sheet.is_blank(row)) {
            sheet.pages.push(last);
        }
        Ok(sheet)
    }

    fn push_row(&mut self, bytes: Range<usize>) -> Result<(), InputError> {
        if self.rows.len() == MAX_ROWS {
            return Err(InputError::limit(format_args!(
                "the text has more than the limit of {MAX_ROWS} rows"
            ))
            .moved(bytes.start));
        }
        let may_be_too_wide = bytes.len() > (MAX_CELLS / words::TAB) as usize;
        if may_be_too_wide
            && words(&self.text[bytes.clone()], 0, 0).any(|word| word.end > MAX_CELLS)
        {
            return Err(InputError::limit(format_args!(
                "this row is wider than the limit of {MAX_CELLS} cells"
            ))
            .moved(bytes.start));
        }
        self.rows.push(bytes.start as u32..bytes.end as u32);
        Ok(())
    }

    /// How many pages its form feeds make.
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// Blanks every page but the `wanted` ones, which count from 1.
    pub fn keep_pages(&mut self, wanted: &RangeInclusive<usize>) {
        for (_, page) in (1..)
            .zip(&self.pages)
            .filter(|(number, _)| !wanted.contains(number))
        {
            self.rows[page.clone()]
                .iter_mut()
                .for_each(|row| row.end = row.start);
        }
    }

    /// The rows of each page, numbered through the whole sheet.
    pub(super) fn pages(&self) -> &[Range<usize>] {
        &self.pages
    }

    pub(super) fn slice(&self, bytes: Range<u32>) -> &'a str {
        &self.text[bytes.start as usize..bytes.end as usize]
    }

    pub(super) fn row(&self, row: usize) -> &'a str {
        self.slice(self.rows[row].clone())
    }

    pub(super) fn is_blank(&self, row: usize) -> bool {
        self.row(row).trim_end().is_empty()
    }

    /// The rows without the blank ones at both ends.
    pub(super) fn trim(&self, rows: Range<usize>) -> Range<usize> {
        let has_text = |&row: &usize| !self.is_blank(row);
        let start = rows.clone().find(has_text).unwrap_or(rows.end);
        start
            ..(start..rows.end)
                .rfind(has_text)
                .map_or(start, |last| last + 1)
    }

    pub(super) fn words(&self, row: usize) -> impl Iterator<Item = Word> + use<'a> {
        words(self.row(row), self.rows[row].start, 0)
    }
}
