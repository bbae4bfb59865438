//! The arguments of commands, checked by the code that reads them when they run.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use super::pass::AnalysisPass;
use crate::check::{Checked, Depth, Op, OpKind, Script, any_op};
use crate::commands::{Action, Invocation, Literal, SessionCommand, settings};
use crate::diagnostic::{Diagnostic, Result};
use crate::host::{Overlay, Unsaved};
use crate::ide::write_help;
use crate::report::Report;
use crate::syntax::LexedStatement;
use crate::value::Context;

/// The most `load`s that are followed. Files that each load the next twice take exponential time.
const MAX_LOADS: usize = 1_000;

/// The faults in solvers' inputs, by the script's name and the statement's text.
#[derive(Debug, Default)]
pub(super) struct InputCache(FxHashMap<Arc<str>, FxHashMap<String, CachedInput>>);

#[derive(Debug)]
struct CachedInput {
    faults: Vec<Diagnostic>,
    /// The files that it depends on, as they were.
    files: Vec<(PathBuf, FileVersion)>,
    is_used: bool,
}

/// Enough of a file to tell that it has changed.
#[derive(Debug, PartialEq)]
enum FileVersion {
    Unsaved(Arc<String>),
    Saved(Option<(SystemTime, u64)>),
}

impl FileVersion {
    fn of(path: &Path, unsaved: &Unsaved) -> Self {
        if let Some(text) = unsaved.get(path) {
            return Self::Unsaved(text.clone());
        }
        let about = path.metadata().ok();
        Self::Saved(about.and_then(|about| Some((about.modified().ok()?, about.len()))))
    }
}

impl InputCache {
    fn get(&mut self, script: &Script, text: &str, unsaved: &Unsaved) -> Option<&CachedInput> {
        let cached = self.0.get_mut(&script.name)?.get_mut(text)?;
        let is_same =
            |(path, version): &(PathBuf, FileVersion)| FileVersion::of(path, unsaved) == *version;
        cached.is_used = cached.files.iter().all(is_same);
        cached.is_used.then_some(cached)
    }

    /// Keeps only what the latest analysis asked for.
    pub fn forget_unused(&mut self) {
        self.0.retain(|_, inputs| {
            inputs.retain(|_, cached| std::mem::take(&mut cached.is_used));
            !inputs.is_empty()
        });
    }
}

/// Adds the solver commands that `ops` hold, at any depth, to `found`.
fn find_solvers(ops: &[Op], found: &mut Vec<Rc<Invocation>>) {
    any_op(ops, &mut |op| {
        match op {
            OpKind::Solve(call) => found.push(call.clone()),
            OpKind::Define(word) => find_solvers(&word.body, found),
            _ => {}
        }
        false
    });
}

impl AnalysisPass<'_> {
    /// The faults in the inputs of a statement's solvers, where those are written out.
    pub fn check_solvers(
        &mut self,
        checked: &Checked,
        lexed: &LexedStatement,
        script: &Script,
    ) -> Vec<Diagnostic> {
        if let Some(&(SessionCommand::Play, span)) = checked.prefixes.last() {
            return vec![crate::commands::Play::only_in_repl().at(span)];
        }
        let mut calls = Vec::from_iter(checked.command.clone());
        find_solvers(&checked.ops, &mut calls);
        calls.retain(|call| call.command.is_solver() && call.variables.is_empty());
        if calls.is_empty() {
            return Vec::new();
        }
        if let Some(cached) = (self.analyser.inputs).get(script, lexed.text, self.unsaved) {
            let files = cached.files.iter().map(|(path, _)| path.clone());
            self.analysis.files_read.extend(files);
            return cached.faults.clone();
        }

        let host = self.host();
        let context = Context::new(&host, &self.settings);
        let faults = calls
            .iter()
            .filter_map(|call| call.validate(&context).err());
        let faults: Vec<_> = faults.collect();
        let files = host.files_read.take();
        self.analysis.files_read.extend(files.iter().cloned());

        let versioned = |path: PathBuf| (path.clone(), FileVersion::of(&path, self.unsaved));
        let cached = CachedInput {
            faults: faults.clone(),
            files: files.into_iter().map(versioned).collect(),
            is_used: true,
        };
        let inputs = self.analyser.inputs.0.entry(script.name.clone());
        inputs.or_default().insert(lexed.text.into(), cached);
        faults
    }

    /// Follows a `load`, and finds the faults of that or any other session command.
    pub fn session_command(
        &mut self,
        call: &Invocation,
        script: &Script,
        is_well_formed: bool,
    ) -> Vec<Diagnostic> {
        let Action::Session(which) = call.command.action else {
            return Vec::new();
        };
        let is_known = is_well_formed && call.variables.is_empty();
        let outcome = is_known.then(|| self.check_arguments(which, call, script));
        if which == SessionCommand::Load && !matches!(outcome, Some(Ok(_))) {
            self.has_unresolved_load = true;
            self.checker.depth = Depth::Unknown;
        }
        let faults = outcome.map(|found| found.unwrap_or_else(|error| vec![error.at(call.span)]));
        faults.unwrap_or_default()
    }

    fn check_arguments(
        &mut self,
        which: SessionCommand,
        call: &Invocation,
        script: &Script,
    ) -> Result<Vec<Diagnostic>> {
        let (host, mut unread) = (self.host(), Report::new(0));
        let context = Context::new(&host, &self.settings);
        let arguments = call.arguments(&[], &context)?;
        let words = call.command.session_arguments(&arguments)?;
        match which {
            SessionCommand::Load => return self.load(words[0], script),
            SessionCommand::Set => settings::set(&mut self.settings, &words, &mut unread)?,
            SessionCommand::Help => {
                let (name, scope) = (words.first().copied(), &self.checker.scope);
                write_help(name, scope, |_| None, &mut unread, &context)?
            }
            SessionCommand::Undo | SessionCommand::Redo => return Err(call.command.only_in_repl()),
            _ => {}
        }
        Ok(Vec::new())
    }

    /// The faults in a loaded file; an error if it cannot be read.
    fn load(&mut self, file: &Literal, loader: &Script) -> Result<Vec<Diagnostic>> {
        let loaded_here = |fault: Diagnostic| fault.through("loaded here", file.span);
        self.loads += 1;
        if self.loads == MAX_LOADS + 1 {
            let message = "this is past the limit of 1,000 `load`s that are checked";
            return Err(file.error(message).warning());
        } else if self.loads > MAX_LOADS {
            return Ok(Vec::new());
        }
        let host = Overlay::new(Default::default(), self.unsaved);
        let entered = self.loading.enter(file.text(), loader, &host);
        self.analysis.files_read.extend(host.files_read.take());
        let (script, text) = entered.map_err(loaded_here)?;
        let mut faults = Vec::new();
        self.each_statement(text.into(), &script, |_, _, _, found| {
            faults.extend(found.into_iter().map(loaded_here));
        });
        self.loading.leave();
        Ok(faults)
    }
}
