//! A host with no effects.

use std::cell::RefCell;
use std::path::Path;

use super::{Host, Style, open_file};
use crate::budget::{Budget, Stop};
use crate::diagnostic::Result;
use crate::input::{decode, read_bytes};
use crate::report::Report;

/// A host that changes nothing: it keeps the output, reads ordinary files only, and stops at
/// anything else. Previews, the editor and `reckon check` run on it.
#[derive(Debug, Default)]
pub struct Sandbox {
    budget: Budget,
    style: Style,
    output: RefCell<String>,
}

impl Sandbox {
    /// A sandbox whose work `budget` limits.
    pub fn new(budget: Budget, style: Style) -> Self {
        Self {
            budget,
            style,
            output: RefCell::default(),
        }
    }

    /// What has been printed since the last call.
    pub fn take_output(&self) -> String {
        self.output.take()
    }
}

impl Host for Sandbox {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn style(&self) -> Style {
        self.style
    }

    fn args(&self) -> &[String] {
        &[]
    }

    fn print(&self, text: &str) -> Result<()> {
        self.budget.charge(text.len() as u64)?;
        self.output.borrow_mut().extend([text, "\n"]);
        Ok(())
    }

    fn show(&self, report: &Report) -> Result<()> {
        report
            .lines()
            .iter()
            .try_for_each(|line| self.print(&line.to_string()))
    }

    fn read(&self, path: &Path) -> Result<String> {
        Ok(decode(&path.to_string_lossy(), self.read_bytes(path)?)?)
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        if let Ok(about) = path.metadata() {
            // Reading a pipe or a device takes its data away, and may never end.
            if !about.is_file() && !about.is_dir() {
                return Err(Stop::Effect.into());
            }
            // Whatever is read is about to be parsed.
            self.budget.charge(about.len().saturating_mul(10))?;
        }
        Ok(read_bytes(&path.to_string_lossy(), open_file(path)?)?)
    }

    fn input(&self) -> Result<String> {
        Err(Stop::Effect.into())
    }

    fn write(&self, _: &Path, _: &str, _: bool) -> Result<()> {
        Err(Stop::Effect.into())
    }
}
