//! All that can be known of a whole file without effects: its problems, what each name stands
//! for, and the values that a run would give. `reckon check` and the language server share it.

mod commands;
mod names;
mod overlay;
mod reader;
mod rehearsal;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use commands::Verdicts;
pub use names::{Name, Symbol};
pub use overlay::{Unsaved, identity};
use reader::Reader;
pub use rehearsal::{Seen, rehearse};
use rustc_hash::FxHashSet;

use super::Session;
use crate::check::{Definition, Depth, Script};
use crate::diagnostic::{Diagnostic, Span};

/// Analyses one file again and again, remembering the verdicts on its solvers' inputs.
#[derive(Debug, Default)]
pub struct Analyser {
    /// How long the reading of one solver's input, or of one huge number, may take.
    patience: Option<Duration>,
    verdicts: Verdicts,
}

/// What was found in a file.
#[derive(Debug, Default)]
pub struct Analysis {
    /// Every error and warning, in the order that a run would meet them.
    pub problems: Vec<Problem>,
    /// The file's statements, in order, without those that are blank.
    pub statements: Vec<Statement>,
    /// The file, and then each one that it loads.
    pub files: Vec<File>,
    /// The [`identity`] of each script and data file that was read, or could not be.
    pub files_read: FxHashSet<PathBuf>,
    /// A session that has every name of these files, and no values.
    pub session: Session,
}

/// An error or a warning.
#[derive(Debug)]
pub struct Problem {
    /// The problem, which may point into a loaded file or a data file.
    pub diagnostic: Diagnostic,
    /// Its culprit in the analysed file, or the argument there that leads to it.
    pub span: Span,
    /// Whether `span` is the culprit itself.
    pub is_here: bool,
}

/// A statement of the analysed file.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    /// From its first token to its last.
    pub span: Span,
    /// The stack's depth after it, unless it only defines words or is a command other than `load`.
    pub depth: Option<Depth>,
    /// Whether it has a problem that would stop a run.
    pub has_error: bool,
    /// How many slots have a name once it has run.
    pub slots: usize,
}

/// A script that the analysis has read. Its spans count from the start of `text`.
#[derive(Debug)]
pub struct File {
    /// Its path with no link in it, if it has one.
    pub path: Option<PathBuf>,
    /// Its text.
    pub text: Arc<String>,
    /// Every name in it, in order.
    pub names: Vec<Name>,
    /// Its definitions in order, each with the offset that its spans count from.
    pub definitions: Vec<(usize, Rc<Definition>)>,
}

impl Analyser {
    /// One that leaves unchecked any input that would take longer than `patience` to read.
    pub fn within(patience: Duration) -> Self {
        Self {
            patience: Some(patience),
            ..Self::default()
        }
    }

    /// Finds every problem in `text`, following its `load`s. `unsaved` stands in for files.
    ///
    /// ```
    /// use reckon::{check::Script, session::analysis::Analyser};
    ///
    /// let text = String::from("1 2 swpa\ntictactoe OZ. ... ...");
    /// let script = Script::named("<code>");
    /// let analysis = Analyser::default().analyse(text.into(), &script, &Default::default());
    /// assert_eq!(analysis.problems.len(), 2);
    /// assert_eq!(analysis.problems[0].diagnostic.fix.as_deref(), Some("swap"));
    /// ```
    pub fn analyse(&mut self, text: Arc<String>, script: &Script, unsaved: &Unsaved) -> Analysis {
        let analysis = Reader::new(self, unsaved).analyse(text, script);
        self.verdicts.forget_unused();
        analysis
    }
}

impl Analysis {
    /// The analysed file.
    pub fn main(&self) -> &File {
        &self.files[0]
    }

    /// The last statement that starts at or before `offset`.
    pub fn statement_from(&self, offset: usize) -> Option<&Statement> {
        let started = |statement: &Statement| statement.span.start() <= offset;
        self.statements[..self.statements.partition_point(started)].last()
    }
}
