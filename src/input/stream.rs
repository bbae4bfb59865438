//! Lines and rows as they arrive, in constant memory.

use std::io::Read;

use memchr::{memchr, memrchr};

use super::delimited::RowParser;
use super::{Dialect, InputError, Row, TextStream, line_count};

/// The most bytes in a streamed line, or in a row of a table.
pub const MAX_LINE_BYTES: usize = 10_000_000;

/// The error for a line that starts at `start`, and is past [`MAX_LINE_BYTES`].
pub fn line_too_long(start: usize) -> InputError {
    InputError::limit("the limit is 10,000,000 bytes in a line").moved(start)
}

/// Reads a stream a line at a time. A line ends at LF or CRLF.
///
/// ```
/// let mut lines = reckon::input::LineStream::new("<stdin>", &b"a\r\n\nb"[..]);
/// assert_eq!(lines.next_line()?, Some("a"));
/// assert_eq!(lines.next_line()?, Some(""));
/// assert_eq!(lines.next_line()?, Some("b"));
/// assert_eq!(lines.next_line()?, None);
/// # Ok::<(), reckon::input::InputError>(())
/// ```
pub struct LineStream<R> {
    stream: TextStream<R>,
    buffer: String,
    /// The number of the line that the buffer starts on.
    first_line: usize,
    /// Where the latest line starts and ends in the buffer.
    latest: usize,
    latest_end: usize,
    /// Where the unread text starts.
    next: usize,
    /// Where the whole lines end.
    whole: usize,
    has_ended: bool,
}

impl<R: Read> LineStream<R> {
    /// Reads from `reader`, which errors call `name`.
    pub fn new(name: &str, reader: R) -> Self {
        Self {
            stream: TextStream::new(name, reader),
            buffer: String::new(),
            first_line: 1,
            latest: 0,
            latest_end: 0,
            next: 0,
            whole: 0,
            has_ended: false,
        }
    }

    /// The next line, without its ending.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<&str>, InputError> {
        if !self.is_ready() && !self.read_lines()? {
            return Ok(None);
        }
        let rest = &self.buffer[self.next..self.whole];
        let length = memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        (self.latest, self.next) = (self.next, self.whole.min(self.next + length + 1));
        self.latest_end = self.latest + length - usize::from(rest[..length].ends_with('\r'));
        Ok(Some(self.latest()))
    }

    /// The line that [`LineStream::next_line`] has just given.
    #[inline]
    pub fn latest(&self) -> &str {
        &self.buffer[self.latest..self.latest_end]
    }

    /// Whether the next line has arrived. If not, flush any output before waiting for it.
    #[inline]
    pub fn is_ready(&self) -> bool {
        self.next < self.whole
    }

    /// Places an error whose span counts from the start of the latest line.
    pub fn locate(&self, error: InputError) -> InputError {
        self.locate_in_buffer(error.moved(self.latest))
    }

    fn locate_in_buffer(&self, error: InputError) -> InputError {
        error.within(&self.stream.name, &self.buffer, self.first_line)
    }

    /// Drops what has been read, and waits for another whole line. False if none will come.
    #[cold]
    fn read_lines(&mut self) -> Result<bool, InputError> {
        if self.has_ended {
            return Ok(false);
        }
        self.first_line += line_count(&self.buffer[..self.next]);
        self.buffer.drain(..self.next);
        (self.whole, self.latest, self.next) = (self.whole - self.next, 0, 0);
        self.latest_end = 0;
        let known = self.whole;
        while self.whole == known && !self.has_ended {
            let old = self.buffer.len();
            self.has_ended = !self.stream.read_more(&mut self.buffer, self.first_line)?;
            let fresh = &self.buffer.as_bytes()[old..];
            if old + memchr(b'\n', fresh).unwrap_or(fresh.len()) - known > MAX_LINE_BYTES {
                return Err(self.locate_in_buffer(line_too_long(known)));
            }
            self.whole = match memrchr(b'\n', fresh) {
                _ if self.has_ended => self.buffer.len(),
                Some(last) => old + last + 1,
                None => known,
            };
        }
        Ok(self.whole > known)
    }
}

/// Reads a delimited table from a stream, a row at a time. Empty lines are passed over.
pub struct RowStream<R> {
    lines: LineStream<R>,
    parser: RowParser,
}

impl<R: Read> RowStream<R> {
    /// Waits for `line_goal` lines of `reader`, which errors call `name`, and has `judge` find
    /// their dialect and return it with its other findings.
    pub(super) fn open<T>(
        name: &str,
        reader: R,
        line_goal: usize,
        judge: impl FnOnce(&str) -> Result<(T, Dialect), InputError>,
    ) -> Result<(T, Self), InputError> {
        let mut lines = LineStream::new(name, reader);
        let is_short = |head: &str| head.len() < MAX_LINE_BYTES && line_count(head) < line_goal;
        while is_short(&lines.buffer) && lines.read_lines()? {}
        let judged = judge(&lines.buffer[..lines.whole]);
        let (found, dialect) = judged.map_err(|error| lines.locate_in_buffer(error))?;
        lines.next = dialect.start;
        let parser = RowParser::new(dialect.separator);
        Ok((found, Self { lines, parser }))
    }

    /// Moves to the next row. False if there is none.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool, InputError> {
        let lines = &mut self.lines;
        loop {
            let text = &lines.buffer[..lines.whole];
            match self.parser.parse(text, &mut lines.next, lines.has_ended) {
                Ok(false) if !lines.has_ended => drop(lines.read_lines()?),
                outcome => return outcome.map_err(|error| lines.locate_in_buffer(error)),
            }
        }
    }

    /// The latest row.
    #[inline]
    pub fn row(&self) -> Row<'_> {
        let (text, parser) = (&self.lines.buffer, &self.parser);
        Row { text, parser }
    }

    /// Whether more text has arrived. If not, flush any output before waiting for the next row.
    #[inline]
    pub fn is_ready(&self) -> bool {
        // The ending of the latest row, of up to two bytes, is still unread.
        self.lines.next + 2 < self.lines.whole
    }

    /// Places an error whose span is one of the latest row's.
    pub fn locate(&self, error: InputError) -> InputError {
        self.lines.locate_in_buffer(error)
    }
}
