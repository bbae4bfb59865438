//! Pieces of text, and places in them.

use std::ops::Range;
use std::sync::Arc;

use crate::input::{line_count, lines_around};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The bytes `start..end`. No text is longer than 1 GiB, so they fit.
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    /// The first byte.
    pub fn start(self) -> usize {
        self.start as usize
    }

    /// The byte after the last.
    pub fn end(self) -> usize {
        self.end as usize
    }

    /// The bytes, as a range.
    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }

    /// The same bytes, in a text that has `offset` more before them.
    pub fn moved(self, offset: usize) -> Self {
        Self::new(self.start() + offset, self.end() + offset)
    }

    /// The part of `text` that this covers.
    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    /// The line of `text` that this starts on, for a hint; nothing if the line is very long.
    pub fn line_in(self, text: &str) -> &str {
        const REACH: usize = 200;
        let (before, after) = text.as_bytes().split_at(self.start());
        let ends_line = |byte: &u8| matches!(byte, b'\r' | b'\n');
        let back = before
            .iter()
            .rev()
            .take(REACH)
            .take_while(|byte| !ends_line(byte))
            .count();
        let ahead = after
            .iter()
            .take(REACH)
            .take_while(|byte| !ends_line(byte))
            .count();
        if back.max(ahead) == REACH {
            return "";
        }
        &text[self.start() - back..self.start() + ahead]
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// Whole lines of a script or a data file, kept so that an error can show them.
#[derive(Debug)]
pub struct Source {
    /// The file's path, or a name such as `<stdin>`.
    pub name: Arc<str>,
    /// The lines.
    pub text: String,
    /// The number in its file of the first line, from 1.
    pub first_line: usize,
}

impl Source {
    /// Keeps a copy of `text`, which starts on line `first_line` of the file `name`.
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<String>, first_line: usize) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
            first_line,
        })
    }

    /// The line and the column, in characters, of a byte. Both count from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let start = lines_around(&self.text, offset..offset).start;
        let line = self.first_line + line_count(&self.text[..start]);
        (line, self.text[start..offset].chars().count() + 1)
    }
}
