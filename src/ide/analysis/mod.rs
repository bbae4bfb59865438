//! The problems of a whole file and of those that it loads, and what each name in them stands for.

mod commands;
mod names;
mod pass;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use commands::InputCache;
pub use names::{Name, Symbol};
use pass::AnalysisPass;
use rustc_hash::FxHashSet;

use crate::check::{Definition, Depth, Scope, Script};
use crate::diagnostic::{Diagnostic, Span};
use crate::host::Unsaved;

/// Analyses one file again and again, remembering the faults in its solvers' inputs.
#[derive(Debug, Default)]
pub struct Analyser {
    /// How long the reading of one solver's input, or of one huge number, may take.
    time_limit: Option<Duration>,
    inputs: InputCache,
}

/// What was found in a file.
#[derive(Debug, Default)]
pub struct Analysis {
    /// Every error and warning, in the order that a run would meet them.
    pub problems: Vec<Problem>,
    /// The file's statements, in order, without those that are blank.
    pub statements: Vec<StatementInfo>,
    /// The file, and then each one that it loads.
    pub files: Vec<AnalysedFile>,
    /// The canonical path of each script and data file that was read, or could not be.
    pub files_read: FxHashSet<PathBuf>,
    /// Every name that these files define.
    pub scope: Scope,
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
pub struct StatementInfo {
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
pub struct AnalysedFile {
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
    /// An analyser that skips any input that would take longer than `time_limit` to read.
    pub fn within(time_limit: Duration) -> Self {
        Self {
            time_limit: Some(time_limit),
            ..Self::default()
        }
    }

    /// Finds every problem in `text`, following its `load`s. `unsaved` stands in for files.
    ///
    /// ```
    /// use reckon::{check::Script, ide::Analyser};
    ///
    /// let text = String::from("1 2 swpa\ntictactoe OZ. ... ...");
    /// let script = Script::named("<code>");
    /// let analysis = Analyser::default().analyse(text.into(), &script, &Default::default());
    /// assert_eq!(analysis.problems.len(), 2);
    /// assert_eq!(analysis.problems[0].diagnostic.fix.as_deref(), Some("swap"));
    /// ```
    pub fn analyse(&mut self, text: Arc<String>, script: &Script, unsaved: &Unsaved) -> Analysis {
        let analysis = AnalysisPass::new(self, unsaved).analyse(text, script);
        self.inputs.forget_unused();
        analysis
    }
}

impl Analysis {
    /// The analysed file.
    pub fn main(&self) -> &AnalysedFile {
        &self.files[0]
    }

    /// The last statement that starts at or before `offset`.
    pub fn statement_from(&self, offset: usize) -> Option<&StatementInfo> {
        let started = |statement: &StatementInfo| statement.span.start() <= offset;
        self.statements[..self.statements.partition_point(started)].last()
    }
}
