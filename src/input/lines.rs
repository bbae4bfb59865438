//! The lines of a text in memory. A line ends at LF, CRLF or a lone CR.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memchr2_iter, memrchr2};

/// Where each line of a text starts. Lines count from 0.
///
/// ```
/// let index = reckon::input::LineIndex::new("a\r\nb\rc");
/// assert_eq!((index.line_of(3), index.start(2), index.count()), (1, Some(5), 3));
/// ```
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<usize>,
}

impl LineIndex {
    /// Finds the lines of `text`.
    pub fn new(text: &str) -> Self {
        let starts = [0].into_iter().chain(line_starts(text, 0..text.len()));
        Self {
            starts: starts.collect(),
        }
    }

    /// The number of lines. The last may be empty.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The line that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// The first byte of a line, if there is such a line.
    pub fn start(&self, line: usize) -> Option<usize> {
        self.starts.get(line).copied()
    }

    /// Follows an edit that made `text` by putting `length` bytes in place of the bytes `old`.
    pub fn edit(&mut self, text: &str, old: Range<usize>, length: usize) {
        // The byte before the edit may be a CR that gains or loses its LF.
        let from = old.start.saturating_sub(1);
        let (first, last) = (self.line_of(from) + 1, self.line_of(old.end) + 1);
        for start in &mut self.starts[last..] {
            *start = *start + length - old.len();
        }
        let starts = line_starts(text, from..old.start + length);
        self.starts.splice(first..last, starts);
    }
}

/// The offset after each line ending whose last byte is among `bytes`.
fn line_starts(text: &str, bytes: Range<usize>) -> impl Iterator<Item = usize> {
    let text = text.as_bytes();
    memchr2_iter(b'\n', b'\r', &text[bytes.clone()])
        .map(move |at| bytes.start + at)
        .filter(|&at| !text[at..].starts_with(b"\r\n"))
        .map(|at| at + 1)
}

/// How many lines end in `text`: the line of an offset, for a caller that needs only one.
pub fn line_count(text: &str) -> usize {
    let bytes = text.as_bytes();
    let lone_returns = memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
    memchr_iter(b'\n', bytes).count() + lone_returns.count()
}

/// Each line of `text` without its ending, with its offset. After a final ending comes an empty line.
#[inline]
pub fn located_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    let ends = memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.filter_map(move |end| {
        let start = next;
        // The LF of a CRLF was passed with its CR.
        let line = text.get(start..end)?;
        next = end + 1 + usize::from(text.as_bytes()[end..].starts_with(b"\r\n"));
        Some((start, line))
    })
}

/// The whole lines that `span` touches, without the last ending.
pub fn lines_around(text: &str, span: Range<usize>) -> Range<usize> {
    let bytes = text.as_bytes();
    let start = memrchr2(b'\n', b'\r', &bytes[..span.start]).map_or(0, |end| end + 1);
    let end = memchr2(b'\n', b'\r', &bytes[span.end..]).map_or(text.len(), |end| span.end + end);
    start..end
}
