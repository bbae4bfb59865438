//! The interface between the core and the outside world: files, output and interruption.

mod files;
mod overlay;
mod replace;
mod sandbox;

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::path::Path;

pub use files::{locate, open_file, read_file, rewrite_file, write_file};
pub use overlay::{Overlay, Unsaved, canonical_path};
pub use sandbox::Sandbox;

use crate::budget::{Budget, Stop};
use crate::diagnostic::Result;
use crate::report::Report;
use crate::svg::Svg;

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

    /// Writes the output that has been held back.
    fn flush(&self) -> Result<()> {
        Ok(())
    }

    /// Tells the user something that is not output, such as a time.
    fn note(&self, _text: &str) {}

    /// Shows what a long search knows so far; `None` takes it away.
    fn progress(&self, _known: Option<&dyn Display>) {}

    /// Whether this is the REPL.
    fn is_interactive(&self) -> bool {
        false
    }

    /// Keeps the way to draw the chart or plot that has just been shown, for the word `svg`.
    fn keep_picture(&self, _draw: Box<dyn Fn() -> Svg>) {}

    /// Draws the picture that was kept last, if there is one.
    fn latest_picture(&self) -> Result<Option<Svg>> {
        Err(Stop::Effect.into())
    }

    /// The value of an environment variable.
    fn environment(&self, _name: &str) -> Result<Option<String>> {
        Err(Stop::Effect.into())
    }

    /// The seed of random numbers when none is set. It differs from run to run.
    fn entropy(&self) -> Result<u64> {
        Err(Stop::Effect.into())
    }

    /// The text of a file.
    fn read(&self, path: &Path) -> Result<String>;

    /// The text of standard input: the same every time.
    fn input(&self) -> Result<String>;

    /// The bytes of a file, which need not be text.
    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        self.read(path).map(String::into_bytes)
    }

    /// The bytes of standard input: the same every time.
    fn input_bytes(&self) -> Result<Vec<u8>> {
        self.input().map(String::into_bytes)
    }

    /// The bytes of a file as they arrive, however many there are.
    fn stream(&self, path: &Path) -> Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.read_bytes(path)?)))
    }

    /// The same for standard input, which may not be readable again afterwards.
    fn stream_input(&self) -> Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.input_bytes()?)))
    }

    /// Writes a file atomically. One that exists is an error, unless `replace` is set.
    fn write(&self, path: &Path, text: &str, replace: bool) -> Result<()>;

    /// Writes a picture.
    fn write_picture(&self, path: &Path, picture: &Svg) -> Result<()> {
        self.write_as(path, &picture.to_string(), "svg")
    }

    /// Writes a text. It replaces only a file that has this extension, so a slip loses no input.
    fn write_as(&self, path: &Path, text: &str, extension: &str) -> Result<()> {
        let may_replace = (path.extension()).is_some_and(|end| end.eq_ignore_ascii_case(extension));
        let written = self.write(path, text, may_replace);
        written.map_err(|error| match error.help {
            Some(_) => error.help(format_args!(
                "this replaces only a file whose name ends in `.{extension}`"
            )),
            None => error,
        })
    }
}
