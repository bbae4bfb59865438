//! One entry of the command table.

use super::{Arguments, Search};
use crate::diagnostic::Result;
use crate::value::Context;
use crate::words::Example;

/// A command.
#[derive(Debug)]
pub struct Command {
    /// Its name.
    pub name: &'static str,
    /// Its arguments in short, for usage lines and for the hint shown while they are typed.
    pub usage: &'static str,
    /// What it does, in one sentence.
    pub summary: &'static str,
    /// More about it, in paragraphs separated by a blank line.
    pub doc: &'static str,
    /// Its options. Every solver also takes [`Flag::TIMEOUT`] and [`Flag::SVG`].
    pub flags: &'static [Flag],
    /// The fields of its result after `answer` and `input`.
    pub fields: &'static [Field],
    /// Examples, which the tests run.
    pub examples: &'static [Example],
    /// Its code.
    pub action: Action,
}

/// The code of a command.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Reads a solver's input, reporting any fault in it, and returns the search without starting
    /// it. `reckon check` and the editor call this alone.
    Solve(fn(&Arguments, &Context) -> Result<Search>),
    /// Carried out by the session.
    Session(SessionCommand),
}

/// The commands that act on the session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the command of that name")]
pub enum SessionCommand {
    Explain,
    Time,
    Play,
    Set,
    Undo,
    Redo,
    Load,
    Save,
    Help,
    Stack,
    Quit,
}

/// An option of a command.
#[derive(Debug)]
pub struct Flag {
    /// Its name, without the dashes.
    pub name: &'static str,
    /// What its value is, as `N` or as the choices `O|X`; empty if it takes none.
    pub value: &'static str,
    /// What it does.
    pub doc: &'static str,
}

impl Flag {
    /// `--timeout`, which every solver takes.
    pub const TIMEOUT: Self = Self {
        name: "timeout",
        value: "SECONDS",
        doc: "Ends the search after this long, with an error that gives what is known so far.",
    };

    /// `--svg`, which every solver takes.
    pub const SVG: Self = Self {
        name: "svg",
        value: "FILE",
        doc: "Writes the picture to a file, as SVG.",
    };

    /// `--random`, which [`Arguments::seed`] reads.
    pub const RANDOM: Self = Self {
        name: "random",
        value: "SEED",
        doc: "Makes up the input. A seed gives the same input on every platform.",
    };

    /// The values that it takes, if they are a fixed few.
    pub fn choices(&self) -> impl Iterator<Item = &'static str> + use<> {
        let value = self.value;
        value.split('|').filter(move |_| value.contains('|'))
    }
}

/// A field of a solver's result.
#[derive(Debug)]
pub struct Field {
    /// Its name, without the dot.
    pub name: &'static str,
    /// What it holds.
    pub doc: &'static str,
}

impl Command {
    /// Whether it is a solver.
    pub fn is_solver(&self) -> bool {
        matches!(self.action, Action::Solve(_))
    }

    /// All its options.
    pub fn all_flags(&self) -> impl Iterator<Item = &'static Flag> + use<> {
        const COMMON: &[Flag] = &[Flag::TIMEOUT, Flag::SVG];
        (self.flags.iter()).chain(if self.is_solver() { COMMON } else { &[] })
    }

    /// All the fields of its result.
    pub fn all_fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        const COMMON: &[Field] = &[
            Field {
                name: "answer",
                doc: "The answer.",
            },
            Field {
                name: "input",
                doc: "The input, in a form that the command takes back.",
            },
        ];
        (if self.is_solver() { COMMON } else { &[] })
            .iter()
            .chain(self.fields)
    }
}
