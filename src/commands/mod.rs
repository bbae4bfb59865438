//! The table of commands. An entry has a command's name, arguments, docs and examples; a solver's
//! entry also turns literals into the solver's input, and its output into a result and a report.

mod arguments;
mod circle;
mod columns;
mod command;
mod file;
mod invocation;
mod mhing;
mod partitions;
mod play;
mod reflow;
mod rpn;
mod session;
pub mod settings;
mod sheet;
mod solution;
mod tictactoe;

pub use arguments::{Argument, Arguments, Literal, Spelling};
pub use command::{Action, Command, Field, Flag, SessionCommand};
pub use file::{BinaryFile, BinaryFormat};
pub use invocation::Invocation;
pub use play::{Play, play_usage};
pub use reflow::serve_as_pdf_worker;
pub use solution::Search;

pub use crate::value::Solution;

use crate::syntax::Takes;

/// The solver commands.
#[rustfmt::skip]
pub static SOLVERS: &[&Command] = &[
    &rpn::COMMAND,
    &tictactoe::COMMAND,
    &circle::COMMAND,
    &columns::COMMAND,
    &reflow::COMMAND,
    &partitions::COMMAND,
    &mhing::COMMAND,
];

/// Every command: the solvers, then those that act on the session.
pub fn all() -> impl Iterator<Item = &'static Command> {
    SOLVERS.iter().copied().chain(session::COMMANDS)
}

/// The command of this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Command> {
    all().find(|command| command.name.eq_ignore_ascii_case(name))
}

/// What the parser should expect after `name`, if it is a command.
pub fn takes(name: &str) -> Option<Takes> {
    find(name).map(|command| match command.action {
        Action::Session(SessionCommand::Explain | SessionCommand::Time) => Takes::Line,
        Action::Session(SessionCommand::Play) => Takes::Command,
        _ => Takes::Arguments,
    })
}
