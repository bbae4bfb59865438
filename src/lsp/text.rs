//! A document's text, and the protocol's way of pointing into it.

use std::cell::Cell;
use std::sync::Arc;

use gen_lsp_types::{Position, Range};

use crate::diagnostic::Span;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// Bytes.
    Utf8,
    /// UTF-16 code units.
    #[default]
    Utf16,
    /// Characters.
    Utf32,
}

impl Encoding {
    fn measure(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

/// A text that takes edits by line and column. A line ends at LF, CRLF or a lone CR.
///
/// ```
/// use gen_lsp_types::{Position, Range};
/// use reckon::lsp::{Encoding, Text};
///
/// let mut text = Text::new(String::from("\"😀\" 1\r\n2").into(), Encoding::Utf16);
/// text.replace(Range::new(Position::new(0, 5), Position::new(0, 99)), "len");
/// assert_eq!(text.as_str(), "\"😀\" len\r\n2");
/// ```
#[derive(Debug)]
pub struct Text {
    content: Arc<String>,
    encoding: Encoding,
    line_starts: Vec<usize>,
    /// The latest offset converted and its position, so that a walk along a line is linear.
    latest: Cell<(usize, Position)>,
}

impl Text {
    /// Finds the lines of `content`.
    pub fn new(content: Arc<String>, encoding: Encoding) -> Self {
        let starts = line_starts(&content, 0..content.len());
        Self {
            line_starts: std::iter::once(0).chain(starts).collect(),
            content,
            encoding,
            latest: Cell::default(),
        }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    pub(super) fn shared(&self) -> Arc<String> {
        self.content.clone()
    }

    /// Puts `new` in place of `range`.
    pub fn replace(&mut self, range: Range, new: &str) {
        let old = self.span(range);
        Arc::make_mut(&mut self.content).replace_range(old.range(), new);
        // The byte before the edit may be a CR that gains or loses its LF.
        let from = old.start().saturating_sub(1);
        let first = self.line_starts.partition_point(|&start| start <= from);
        let last = self
            .line_starts
            .partition_point(|&start| start <= old.end());
        for start in &mut self.line_starts[last..] {
            *start = *start + new.len() - old.range().len();
        }
        let starts = line_starts(&self.content, from..old.start() + new.len());
        self.line_starts.splice(first..last, starts);
        self.latest.take();
    }

    /// The offset of a position. One past the end of its line or of the text means that end, and
    /// one inside a character means its start.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.line(position.line as usize);
        let content = line.of(&self.content).trim_end_matches(['\r', '\n']);
        let mut column = 0;
        let found = content.char_indices().find(|&(_, character)| {
            column += self.encoding.measure(character);
            column > position.character as usize
        });
        line.start() + found.map_or(content.len(), |(at, _)| at)
    }

    /// The position of an offset.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.content.floor_char_boundary(offset);
        let (mut from, mut position) = self.latest.get();
        let next_line = self.line_starts.get(position.line as usize + 1);
        if offset < from || next_line.is_some_and(|&start| start <= offset) {
            let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
            (from, position) = (self.line_starts[line], Position::new(line as u32, 0));
        }
        let passed = self.content[from..offset].chars();
        position.character += passed
            .map(|it| self.encoding.measure(it) as u32)
            .sum::<u32>();
        self.latest.set((offset, position));
        position
    }

    pub(super) fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span::new(start.min(end), start.max(end))
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    pub(super) fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// A line with its ending. Those after the last are empty.
    pub(super) fn line(&self, number: usize) -> Span {
        let start = |line| {
            self.line_starts
                .get(line)
                .copied()
                .unwrap_or(self.content.len())
        };
        Span::new(start(number), start(number.saturating_add(1)))
    }
}

/// The offset after each line ending whose last byte is among `bytes`.
fn line_starts(text: &str, bytes: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
    let text = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', &text[bytes.clone()])
        .map(move |at| bytes.start + at)
        .filter(|&at| !text[at..].starts_with(b"\r\n"))
        .map(|at| at + 1)
}
