//! Why a table could not be read.

use std::fmt;
use std::ops::Range;

use super::Progress;
use crate::input::InputError;
use crate::solvers::Stopped;

/// The text that an error points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The rules, or the decision table.
    Rules,
    /// The declared domains.
    Domain,
    /// The names of the columns to check.
    Inputs,
    /// The names of the columns of results.
    Outputs,
}

/// Why [`Table::read`](super::Table::read) gave no table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The input is at fault.
    Invalid(Part, InputError),
    /// A cell is well formed, but what it matches cannot be known: it depends on a variable, say.
    Unchecked(InputError),
    /// The poll ended the work.
    Stopped(Stopped<Progress>),
}

impl Error {
    #[cold]
    pub(super) fn at(span: Range<usize>, message: impl fmt::Display) -> Self {
        InputError::at(span, message).into()
    }

    #[cold]
    pub(super) fn limit(offset: usize, message: impl fmt::Display) -> Self {
        InputError::limit(message).moved(offset).into()
    }

    pub(super) fn help(self, help: impl fmt::Display) -> Self {
        match self {
            Self::Invalid(part, error) => Self::Invalid(part, error.help(help)),
            other => other,
        }
    }

    /// Adds that the column at fault may hold results, if `may_be_output`.
    pub(super) fn or_output(self, may_be_output: bool) -> Self {
        let others = match &self {
            Self::Invalid(_, error) if may_be_output => error.help.as_ref(),
            _ => return self,
        };
        let others = others.map_or_else(String::new, |help| format!("; else {help}"));
        self.help(format_args!(
            "if this column holds results, name the others in --inputs{others}"
        ))
    }

    pub(super) fn within(self, part: Part) -> Self {
        match self {
            Self::Invalid(_, error) => Self::Invalid(part, error),
            other => other,
        }
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Invalid(Part::Rules, error)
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
            Self::Invalid(_, error) | Self::Unchecked(error) => error.fmt(f),
            Self::Stopped(stopped) => stopped.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
