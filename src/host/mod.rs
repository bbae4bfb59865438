//! The way out of the core: files, output and interruption.

mod files;
mod sandbox;

use std::fmt::Display;
use std::path::Path;

pub use files::{
    MAX_TEXT_BYTES, TextStream, locate, open_file, read_file, read_text, rewrite_file, write_file,
};
pub use sandbox::Sandbox;

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::report::Report;

/// How output should look.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// A solver prints its answer only.
    pub quiet: bool,
    /// Each line of output is a JSON object.
    pub json: bool,
    /// How many cells a line of a report may take.
    pub width: usize,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            quiet: false,
            json: false,
            width: 80,
        }
    }
}

/// Everything that a running program can do to the world outside it.
pub trait Host {
    /// Says when work must stop.
    fn budget(&self) -> &Budget;

    /// How output should look.
    fn style(&self) -> Style;

    /// The script's arguments.
    fn args(&self) -> &[String];

    /// Writes `text` and a line break to the output.
    fn print(&self, text: &str) -> Result<()>;

    /// Writes a report to the output.
    fn show(&self, report: &Report) -> Result<()>;

    /// Tells the user something that is not output, such as a time.
    fn note(&self, _text: &str) {}

    /// Shows what a long search knows so far; `None` takes it away.
    fn progress(&self, _known: Option<&dyn Display>) {}

    /// The text of a file.
    fn read(&self, path: &Path) -> Result<String>;

    /// The text of standard input: the same every time.
    fn input(&self) -> Result<String>;

    /// Writes a file atomically. One that exists is an error, unless `replace` is set.
    fn write(&self, path: &Path, text: &str, replace: bool) -> Result<()>;
}
