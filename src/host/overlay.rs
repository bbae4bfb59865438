//! The host for analysis and dry runs.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Host, Sandbox, Style};
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::report::Report;

/// Texts that stand in for files, by their [`canonical_path`].
pub type Unsaved = FxHashMap<PathBuf, Arc<String>>;

/// The one spelling of a file's path, whether or not the file exists yet.
pub fn canonical_path(path: &Path) -> PathBuf {
    let resolved = path.canonicalize().or_else(|_| std::path::absolute(path));
    resolved.unwrap_or_else(|_| path.into())
}

/// A [`Sandbox`] that sees an editor's unsaved texts, and notes what a script looks at.
pub struct Overlay<'a> {
    /// The host underneath.
    pub sandbox: Sandbox,
    unsaved: &'a Unsaved,
    /// The [`canonical_path`] of each file that was read, or could not be.
    pub files_read: RefCell<Vec<PathBuf>>,
    /// Whether the script's arguments were read.
    pub args_read: Cell<bool>,
}

impl<'a> Overlay<'a> {
    /// A host that reads the texts in `unsaved` in place of their files.
    pub fn new(budget: Budget, unsaved: &'a Unsaved) -> Self {
        let style = Style {
            quiet: true,
            ..Style::default()
        };
        Self {
            sandbox: Sandbox::new(budget, style),
            unsaved,
            files_read: RefCell::default(),
            args_read: Cell::default(),
        }
    }
}

impl Host for Overlay<'_> {
    fn budget(&self) -> &Budget {
        self.sandbox.budget()
    }

    fn style(&self) -> Style {
        self.sandbox.style()
    }

    fn args(&self) -> &[String] {
        self.args_read.set(true);
        self.sandbox.args()
    }

    fn print(&self, text: &str) -> Result<()> {
        self.sandbox.print(text)
    }

    fn show(&self, report: &Report) -> Result<()> {
        self.sandbox.show(report)
    }

    fn read(&self, path: &Path) -> Result<String> {
        let file = canonical_path(path);
        let text = self.unsaved.get(&file).map(|text| text.to_string());
        self.files_read.borrow_mut().push(file);
        text.map_or_else(|| self.sandbox.read(path), Ok)
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let file = canonical_path(path);
        let text = self.unsaved.get(&file).map(|text| text.as_bytes().to_vec());
        self.files_read.borrow_mut().push(file);
        text.map_or_else(|| self.sandbox.read_bytes(path), Ok)
    }

    fn input(&self) -> Result<String> {
        self.sandbox.input()
    }

    fn write(&self, path: &Path, text: &str, replace: bool) -> Result<()> {
        self.sandbox.write(path, text, replace)
    }
}
