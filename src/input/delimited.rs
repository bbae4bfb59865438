//! The rows of a delimited table, as RFC 4180 has them, with any one-byte separator.
//!
//! The `csv` crate would copy every cell, lose its place and forgive a stray quote.

use std::ops::Range;

use memchr::{memchr, memchr3};
use wide::u8x16;

use super::{Dialect, InputError, MAX_LINE_BYTES, is_space, markdown};

/// One row. Its cells are borrowed, and have lost their quotes.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) text: &'a str,
    pub(super) parser: &'a RowParser,
}

impl<'a> Row<'a> {
    /// The number of cells.
    #[inline]
    pub fn width(self) -> usize {
        self.parser.cells.len()
    }

    /// The cell at a position; past the last, an empty one.
    #[inline]
    pub fn cell(self, position: usize) -> &'a str {
        match self.parser.cells.get(position) {
            Some(CellSpan {
                unescaped: Some(copy),
                ..
            }) => &self.parser.unescaped[copy.clone()],
            Some(cell) => &self.text[cell.span.clone()],
            None => "",
        }
    }

    /// The cells in order.
    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |position| self.cell(position))
    }

    /// The bytes of a cell, inside any quotes; past the last cell, the end of the row.
    #[inline]
    pub fn cell_span(self, position: usize) -> Range<usize> {
        let (cell, end) = (self.parser.cells.get(position), self.parser.span.end);
        cell.map_or(end..end, |cell| cell.span.clone())
    }

    /// The bytes of the row, without its line ending.
    #[inline]
    pub fn span(self) -> Range<usize> {
        self.parser.span.clone()
    }

    /// The row as it is written.
    #[inline]
    pub fn line(self) -> &'a str {
        &self.text[self.span()]
    }

    /// Whether it is a comment after `# `, or the fence round a table that was pasted from Markdown.
    #[inline]
    pub fn is_remark(self) -> bool {
        self.width() == 1 && (self.line().starts_with("# ") || self.line().starts_with("```"))
    }

    /// Whether no cell holds more than white space.
    #[inline]
    pub fn is_blank(self) -> bool {
        self.cells().all(|cell| cell.chars().all(is_space))
    }
}

/// Reads the rows of a text in memory. Empty lines are passed over.
///
/// ```
/// let mut rows = reckon::input::Rows::new("a;b\n\"x;y\";2,5");
/// rows.next_row()?;
/// assert!(rows.next_row()?.unwrap().cells().eq(["x;y", "2,5"]));
/// # Ok::<(), reckon::input::InputError>(())
/// ```
pub struct Rows<'t> {
    text: &'t str,
    next: usize,
    parser: RowParser,
    is_markdown: bool,
}

impl<'t> Rows<'t> {
    /// Reads all of `text`, and finds its separator.
    pub fn new(text: &'t str) -> Self {
        let dialect = Dialect::of(text);
        Self::part(text, dialect.start..text.len(), dialect.separator)
    }

    /// Reads the whole rows in `text[part]`. Spans count from the start of `text`.
    pub fn part(text: &'t str, part: Range<usize>, separator: u8) -> Self {
        Self {
            text: &text[..part.end],
            next: part.start,
            parser: RowParser::new(separator),
            is_markdown: false,
        }
    }

    /// Reads rows of one of the [`markdown_tables`](super::markdown_tables).
    pub fn markdown(text: &'t str, part: Range<usize>) -> Self {
        let is_markdown = true;
        Self {
            is_markdown,
            ..Self::part(text, part, b'|')
        }
    }

    /// The next row, if there is one.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, InputError> {
        let found = match self.is_markdown {
            true => self.parser.parse_markdown(self.text, &mut self.next)?,
            false => self.parser.parse(self.text, &mut self.next, true)?,
        };
        let (text, parser) = (self.text, &self.parser);
        Ok(found.then_some(Row { text, parser }))
    }
}

struct CellSpan {
    span: Range<usize>,
    /// For a cell with doubled quotes, where its text is in [`RowParser::unescaped`].
    unescaped: Option<Range<usize>>,
}

/// The latest row. Its buffers are reused, so reading allocates nothing for each row.
pub(super) struct RowParser {
    separator: u8,
    span: Range<usize>,
    cells: Vec<CellSpan>,
    unescaped: String,
}

impl RowParser {
    pub fn new(separator: u8) -> Self {
        Self {
            separator,
            span: 0..0,
            cells: Vec::new(),
            unescaped: String::new(),
        }
    }

    /// Parses the row at `next` and moves past it. False if `text` holds no more whole rows.
    /// Unless `is_all`, more text may follow, and close a quote that is still open.
    #[inline]
    pub fn parse(
        &mut self,
        text: &str,
        next: &mut usize,
        is_all: bool,
    ) -> Result<bool, InputError> {
        let bytes = text.as_bytes();
        loop {
            *next += match bytes[*next..] {
                [] => return Ok(false),
                [b'\n' | b'\r', ..] => 1,
                // Files that were joined keep their byte-order marks.
                [0xEF, 0xBB, 0xBF, ..] => 3,
                _ => break,
            };
        }
        self.cells.clear();
        let end = match self.split_unquoted(bytes, *next) {
            Ok(end) => Some(end),
            Err(cell_start) => self.split_rest(text, *next, cell_start, is_all)?,
        };
        let Some(end) = end else { return Ok(false) };
        (self.span, *next) = (*next..end, end);
        Ok(true)
    }

    fn parse_markdown(&mut self, text: &str, next: &mut usize) -> Result<bool, InputError> {
        // Anywhere else, a row of dashes is data.
        let is_under_header = |at: usize| {
            text[..at]
                .lines()
                .rev()
                .nth(1)
                .is_none_or(|above| !above.contains('|'))
        };
        let is_row = |&(at, line): &(usize, &str)| {
            !(line.is_empty() || markdown::is_delimiter_row(line) && is_under_header(*next + at))
        };
        let Some((at, line)) = super::located_lines(&text[*next..]).find(is_row) else {
            return Ok(false);
        };
        let start = *next + at;
        if line.len() > MAX_LINE_BYTES {
            return Err(super::line_too_long(start));
        }
        (self.span, *next) = (start..start + line.len(), start + line.len());
        self.cells.clear();
        self.unescaped.clear();
        for span in markdown::cell_spans(line, start) {
            let unescaped = markdown::plain_text(&text[span.clone()]).map(|plain| {
                self.unescaped.push_str(&plain);
                self.unescaped.len() - plain.len()..self.unescaped.len()
            });
            self.cells.push(CellSpan { span, unescaped });
        }
        Ok(true)
    }

    /// The fast path, 16 bytes at a time. Gives the end of the row, or else the start of the first
    /// cell that it cannot finish: one with a quote, or one near the end of the text or the limit.
    #[inline]
    fn split_unquoted(&mut self, bytes: &[u8], mut start: usize) -> Result<usize, usize> {
        let (blocks, _) = bytes[start..bytes.len().min(start + MAX_LINE_BYTES)].as_chunks::<16>();
        for (base, &block) in (start..).step_by(16).zip(blocks) {
            let is = |byte| u8x16::from_array(block).simd_eq(u8x16::splat(byte));
            let mut marks = (is(self.separator) | is(b'\n') | is(b'\r') | is(b'"')).to_bitmask();
            while marks != 0 {
                let index = marks.trailing_zeros() as usize % 16;
                if block[index] == b'"' {
                    return Err(start);
                }
                self.push(start..base + index);
                if block[index] != self.separator {
                    return Ok(base + index);
                }
                start = base + index + 1;
                marks &= marks - 1;
            }
        }
        Err(start)
    }

    #[inline]
    fn push(&mut self, span: Range<usize>) {
        let unescaped = None;
        self.cells.push(CellSpan { span, unescaped });
    }

    /// Splits a row from the cell at `start` on, and gives its end if it is whole.
    fn split_rest(
        &mut self,
        text: &str,
        row_start: usize,
        mut start: usize,
        is_all: bool,
    ) -> Result<Option<usize>, InputError> {
        let (bytes, separator) = (text.as_bytes(), self.separator);
        let after_spaces = |at: usize| at + bytes[at..].iter().take_while(|&&b| b == b' ').count();
        let ends_cell = |at: usize| {
            bytes
                .get(at)
                .is_none_or(|b| [separator, b'\n', b'\r'].contains(b))
        };
        self.unescaped.clear();
        loop {
            let open = after_spaces(start);
            let quoted = (bytes.get(open) == Some(&b'"')).then(|| closing_quote(bytes, open));
            let end = match quoted {
                Some(Some((close, escapes))) if ends_cell(after_spaces(close + 1)) => {
                    self.push_quoted(text, open + 1..close, escapes);
                    after_spaces(close + 1)
                }
                Some(None) if !is_all && text.len() - row_start <= MAX_LINE_BYTES => {
                    return Ok(None);
                }
                Some(close) if open == start => return Err(stray_quote(open, close.is_some())),
                // Anywhere but at the start of a cell, a quote may be an ordinary character.
                _ => {
                    let length = memchr3(separator, b'\n', b'\r', &bytes[start..]);
                    let end = length.map_or(bytes.len(), |length| start + length);
                    self.push(start..end);
                    end
                }
            };
            if end - row_start > MAX_LINE_BYTES {
                return Err(super::stream::line_too_long(row_start));
            }
            if bytes.get(end) != Some(&separator) {
                return Ok(Some(end));
            }
            start = end + 1;
        }
    }

    fn push_quoted(&mut self, text: &str, span: Range<usize>, has_escapes: bool) {
        let unescaped = has_escapes.then(|| {
            let start = self.unescaped.len();
            // Of the pieces that end in a quote, every other one is the second quote of a pair.
            let mut is_second = false;
            for piece in text[span.clone()].split_inclusive('"') {
                self.unescaped.push_str(if is_second { "" } else { piece });
                is_second = !is_second;
            }
            start..self.unescaped.len()
        });
        self.cells.push(CellSpan { span, unescaped });
    }
}

/// The quote that closes the one at `open`, and whether there are doubled quotes between them.
fn closing_quote(bytes: &[u8], open: usize) -> Option<(usize, bool)> {
    let mut from = open + 1;
    loop {
        let quote = from + memchr(b'"', &bytes[from..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some((quote, from > open + 1));
        }
        from = quote + 2;
    }
}

fn stray_quote(open: usize, is_closed: bool) -> InputError {
    let message = match is_closed {
        true => "this quote is not closed at the end of its cell",
        false => "this quote is never closed",
    };
    InputError::at(open..open + 1, message)
        .help("put quotes round the whole cell, and double each quote inside it")
}

/// Adds a cell to a row, in quotes if it holds a quote, a line break or any of the separators.
pub fn write_cell(row: &mut String, cell: &str, separator: u8) {
    let may_separate = |c| c == char::from(separator) || matches!(c, ';' | '\t');
    if cell.contains(['"', '\n', '\r']) || cell.contains(may_separate) {
        row.extend(["\"", &cell.replace('"', "\"\""), "\""]);
    } else {
        row.push_str(cell);
    }
}
