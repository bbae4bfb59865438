//! A document's text, and the protocol's way of pointing into it.

use std::cell::Cell;
use std::sync::Arc;

use gen_lsp_types::{Position, Range};

use crate::diagnostic::Span;
use crate::input::LineIndex;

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
/// use reckon::lsp::{Encoding, Buffer};
///
/// let mut text = Buffer::new(String::from("\"😀\" 1\r\n2").into(), Encoding::Utf16);
/// text.replace(Range::new(Position::new(0, 5), Position::new(0, 99)), "len");
/// assert_eq!(text.as_str(), "\"😀\" len\r\n2");
/// ```
#[derive(Debug)]
pub struct Buffer {
    content: Arc<String>,
    encoding: Encoding,
    lines: LineIndex,
    /// The latest offset converted and its position, so that many conversions on one long line are linear.
    latest: Cell<(usize, Position)>,
}

impl Buffer {
    /// Finds the lines of `content`.
    pub fn new(content: Arc<String>, encoding: Encoding) -> Self {
        Self {
            lines: LineIndex::new(&content),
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
        self.lines.edit(&self.content, old.range(), new.len());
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
        let line = self.lines.line_of(offset);
        let (mut from, mut position) = self.latest.get();
        if position.line as usize != line {
            (from, position) = (self.line(line).start(), Position::new(line as u32, 0));
        }
        let passed = self.content[from.min(offset)..from.max(offset)].chars();
        let columns: u32 = passed.map(|it| self.encoding.measure(it) as u32).sum();
        if offset < from {
            position.character -= columns;
        } else {
            position.character += columns;
        }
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
        self.lines.count()
    }

    /// A line with its ending. Those after the last are empty.
    pub(super) fn line(&self, number: usize) -> Span {
        let start = |line| self.lines.start(line).unwrap_or(self.content.len());
        Span::new(start(number), start(number.saturating_add(1)))
    }
}
