//! Why a table could not be read.

use std::fmt;
use std::ops::Range;

use super::Progress;
use crate::solvers::Stopped;

/// The text that an [`Invalid`] points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The partitions, or the decision table.
    Rules,
    /// The declared domains.
    Domain,
    /// The names of the columns to check.
    Inputs,
}

/// A fault in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// The text that holds the fault.
    pub part: Part,
    /// The bytes at fault. Inside a quoted cell with doubled quotes, they are approximate.
    pub span: Range<usize>,
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    pub help: Option<String>,
}

/// Why [`Table::read`](super::Table::read) gave no table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The input is at fault.
    Invalid(Box<Invalid>),
    /// The poll ended the work.
    Stopped(Stopped<Progress>),
}

impl Error {
    #[cold]
    pub(super) fn at(span: Range<usize>, message: impl Into<String>) -> Self {
        Self::Invalid(Box::new(Invalid {
            part: Part::Rules,
            span,
            message: message.into(),
            help: None,
        }))
    }

    pub(super) fn help(mut self, help: impl Into<String>) -> Self {
        if let Self::Invalid(invalid) = &mut self {
            invalid.help = Some(help.into());
        }
        self
    }

    /// Adds that the column at fault may hold results, if `may_be_output`.
    pub(super) fn or_output(mut self, may_be_output: bool) -> Self {
        if let Self::Invalid(invalid) = &mut self
            && may_be_output
        {
            let others = invalid.help.take().map(|help| format!("; else {help}"));
            let help = "if this column holds results, name the others in --inputs";
            invalid.help = Some(format!("{help}{}", others.unwrap_or_default()));
        }
        self
    }

    pub(super) fn within(mut self, part: Part) -> Self {
        if let Self::Invalid(invalid) = &mut self {
            invalid.part = part;
        }
        self
    }
}

impl From<Stopped<Progress>> for Error {
    fn from(stopped: Stopped<Progress>) -> Self {
        Self::Stopped(stopped)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(invalid) => f.write_str(&invalid.message),
            Self::Stopped(stopped) => stopped.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

/// The user's text in backticks, cut short enough for a message.
pub(super) fn cited(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
