//! What is read off a sheet, and how far the reading has got.

use std::fmt;
use std::ops::Range;

use super::words::words;
use super::{Sheet, Word};
use crate::solvers::{self, Poll, Stopped};

/// A sheet's paragraphs, and where each part of them was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// The paragraphs in reading order, with one space between words.
    pub paragraphs: Vec<String>,
    /// The lines in reading order.
    pub lines: Vec<Line>,
    /// The running heads and page numbers, which lie outside the columns.
    pub heads: Vec<Line>,
    /// The rows of each page, numbered through the whole sheet from 0.
    pub pages: Vec<Range<usize>>,
}

/// The part of a row that lies in one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its row, numbered through the whole sheet from 0.
    pub row: u32,
    /// Its cells in that row.
    pub cells: Range<u32>,
    /// Its bytes in the sheet's text.
    pub bytes: Range<u32>,
    /// The position of its column in reading order, counted through the whole sheet.
    pub column: u32,
    /// The position of its paragraph; `None` for a running head that was left out.
    pub paragraph: Option<u32>,
}

impl Line {
    /// The line that runs from `first` to `last`, in no paragraph yet.
    pub(in crate::solvers) fn new(row: usize, first: Word, last: Word, column: usize) -> Self {
        Self {
            row: row as u32,
            cells: first.start..last.end,
            bytes: first.from..last.to,
            column: column as u32,
            paragraph: None,
        }
    }

    /// Its text, with the spaces that it has on the page.
    pub fn text<'a>(&self, sheet: &Sheet<'a>) -> &'a str {
        sheet.slice(self.bytes.clone())
    }

    pub(in crate::solvers) fn words<'a>(
        &self,
        sheet: &Sheet<'a>,
    ) -> impl Iterator<Item = Word> + use<'a> {
        words(self.text(sheet), self.bytes.start, self.cells.start)
    }
}

/// Appends the words of `text` to `paragraph`, with one space between them and none before.
pub fn append_words(paragraph: &mut String, text: &str) {
    let bytes = text.as_bytes();
    // Folding, which does not stop early, is vectorised.
    let untidy = |(&byte, &next): (&u8, &u8)| {
        !(b' '..=b'~').contains(&byte) | ((byte == b' ') & (next == b' '))
    };
    if !bytes
        .iter()
        .zip(bytes.iter().skip(1))
        .fold(false, |any, pair| any | untidy(pair))
    {
        return paragraph.push_str(text);
    }
    for word in text.split_whitespace() {
        paragraph.push_str(word);
        paragraph.push(' ');
    }
    paragraph.pop();
}

/// How far a reading has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The pages whose columns have been found.
    pub pages_read: usize,
    /// All the pages.
    pub pages: usize,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "the columns of {} of {} pages are found",
            self.pages_read, self.pages
        )
    }
}

pub type Poller<'a> = solvers::Poller<'a, Progress>;

/// About how long one pass over a row or a line takes.
pub const NANOS_A_ROW: usize = 300;

impl<'a> Poller<'a> {
    pub fn over(sheet: &Sheet, poll: Poll<'a, Progress>) -> Self {
        Self::new(
            poll,
            Progress {
                pages_read: 0,
                pages: sheet.pages.len(),
            },
        )
    }

    /// Accounts for a pass over so many rows or lines.
    pub fn pass(&mut self, rows: usize) -> Result<(), Stopped<Progress>> {
        self.tick(rows * NANOS_A_ROW)
    }
}
