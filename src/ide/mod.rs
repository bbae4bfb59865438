//! What can be said about code without running it: its problems, its names, its colours, the ways
//! to complete it, and help. The REPL, the language server and `reckon check` share it.

mod analysis;
mod completion;
mod cursor;
mod help;
mod highlight;

pub use analysis::{AnalysedFile, Analyser, Analysis, Name, Problem, StatementInfo, Symbol};
pub use completion::Candidate;
pub use cursor::{CursorContext, Expected};
pub use help::{Subject, write_help};
pub use highlight::{Highlight, highlight};

use crate::commands;
use crate::syntax::{self, Classified};

/// The classified tokens of `text`, from the statement that starts at `from`.
pub fn tokens(text: &str, from: usize) -> Vec<Classified> {
    syntax::classify(text, from, commands::takes)
}
