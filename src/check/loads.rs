//! Finds the script that a `load` names, and refuses a cycle.

use std::path::{Path, PathBuf};

use super::Script;
use crate::diagnostic::{Diagnostic, Result};
use crate::host::{Host, locate};
use crate::value::MAX_DEPTH;

/// The scripts that are waiting for a `load` to finish, outermost first.
#[derive(Debug, Default)]
pub struct LoadChain(Vec<Option<PathBuf>>);

impl LoadChain {
    /// Whether no `load` is under way.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts the loading of `file` by `loader`, and returns the script and its text.
    pub fn enter(
        &mut self,
        file: &str,
        loader: &Script,
        host: &dyn Host,
    ) -> Result<(Script, String)> {
        let path = locate(loader.folder(), file);
        let text = host.read(&path)?;
        let identity = |path: &Path| path.canonicalize().ok();
        let (loaded, loader) = (identity(&path), loader.path.as_deref().and_then(identity));
        if loaded.is_some() && (loaded == loader || self.0.contains(&loaded)) {
            let message = format!(
                "`{}` is already being run, so this is a cycle",
                path.display()
            );
            return Err(Diagnostic::new(message));
        }
        if self.0.len() >= MAX_DEPTH {
            return Err(Diagnostic::limit(
                "this `load` is past the nesting limit of 128",
            ));
        }
        self.0.push(loader);
        Ok((Script::file(&path), text))
    }

    /// Ends the innermost `load`.
    pub fn leave(&mut self) {
        self.0.pop();
    }
}
