//! The error of every reader.

use std::ops::{Deref, Range};
use std::{fmt, io};

use super::lines::{line_count, lines_around};
use crate::budget::Stop;

/// What is wrong with some input, and where. It converts to a `Diagnostic`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<InputErrorDetails>);

/// The parts of an [`InputError`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputErrorDetails {
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    pub help: Option<String>,
    /// The bytes at fault: in the excerpt if there is one, or else in the text that was read.
    pub span: Range<usize>,
    /// The lines at fault, if the error names its own source.
    pub excerpt: Option<Excerpt>,
    /// Whether the input is past a stated limit.
    pub is_limit: bool,
    /// Set when reading was cut short through no fault of the input.
    pub stop: Option<Stop>,
}

/// Whole lines of a named text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The file's path, or a name such as `<stdin>`.
    pub name: String,
    /// The lines.
    pub text: String,
    /// The number of the first of them, from 1.
    pub first_line: usize,
}

impl InputError {
    /// An error about the input as a whole.
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        Self::at(0..0, message)
    }

    /// An error about the bytes `span` of the text being read.
    #[cold]
    pub fn at(span: Range<usize>, message: impl fmt::Display) -> Self {
        Self(Box::new(InputErrorDetails {
            message: message.to_string(),
            span,
            ..InputErrorDetails::default()
        }))
    }

    /// The input is past a stated limit.
    #[cold]
    pub fn limit(message: impl fmt::Display) -> Self {
        Self::new(message).limit_if(true)
    }

    /// Marks this as being about a stated limit, if `is_limit`.
    pub fn limit_if(mut self, is_limit: bool) -> Self {
        self.0.is_limit |= is_limit;
        self
    }

    /// The system would not read `name`.
    pub fn unreadable(name: &str, error: &io::Error) -> Self {
        Self::new(format_args!("cannot read `{name}`: {error}"))
    }

    /// `name` is past [`MAX_TEXT_BYTES`](super::MAX_TEXT_BYTES).
    pub fn too_large(name: &str) -> Self {
        Self::limit(format_args!("`{name}` is past the limit of 1 GiB"))
    }

    /// Adds advice, in place of any that there is.
    pub fn help(mut self, help: impl fmt::Display) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    /// Puts `prefix` and a colon before the message.
    pub fn prefixed(mut self, prefix: impl fmt::Display) -> Self {
        self.0.message = format!("{prefix}: {}", self.message);
        self
    }

    /// The same error, in a text that has `offset` more bytes before it.
    pub fn moved(mut self, offset: usize) -> Self {
        self.0.span = self.span.start + offset..self.span.end + offset;
        self
    }

    /// Keeps the lines at fault in `text`, which starts on line `first_line` of the file `name`.
    /// An error that has its lines already is unchanged.
    pub fn within(mut self, name: &str, text: &str, first_line: usize) -> Self {
        if self.excerpt.is_none() {
            let [start, end] =
                [self.span.start, self.span.end].map(|at| text.floor_char_boundary(at));
            let lines = lines_around(text, start..end);
            self.0.span = start - lines.start..end - lines.start;
            self.0.excerpt = Some(Excerpt {
                name: name.into(),
                first_line: first_line + line_count(&text[..lines.start]),
                text: text[lines].into(),
            });
        }
        self
    }
}

impl Deref for InputError {
    type Target = InputErrorDetails;

    fn deref(&self) -> &InputErrorDetails {
        &self.0
    }
}

impl From<Stop> for InputError {
    fn from(stop: Stop) -> Self {
        let mut error = Self::new("reading was stopped");
        error.0.stop = Some(stop);
        error
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}

/// `text` in backquotes for a message, cut short if it is long.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
