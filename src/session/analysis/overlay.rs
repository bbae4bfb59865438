//! The host that analysis runs on.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::host::{Host, Sandbox, Style};
use crate::report::Report;

/// Texts that stand in for files, by their [`identity`].
pub type Unsaved = FxHashMap<PathBuf, Arc<String>>;

/// The one spelling of a file's path, whether or not the file exists yet.
pub fn identity(path: &Path) -> PathBuf {
    let resolved = path.canonicalize().or_else(|_| std::path::absolute(path));
    resolved.unwrap_or_else(|_| path.into())
}

/// A [`Sandbox`] that sees an editor's unsaved texts, and notes what a script looks at.
pub(super) struct Overlay<'a> {
    pub sandbox: Sandbox,
    unsaved: &'a Unsaved,
    pub files_read: RefCell<Vec<PathBuf>>,
    pub args_read: Cell<bool>,
}

impl<'a> Overlay<'a> {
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
        let file = identity(path);
        let text = self.unsaved.get(&file).map(|text| text.to_string());
        self.files_read.borrow_mut().push(file);
        text.map_or_else(|| self.sandbox.read(path), Ok)
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let file = identity(path);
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
