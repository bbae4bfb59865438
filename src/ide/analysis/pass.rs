//! The walk over a file's statements.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{AnalysedFile, Analyser, Analysis, Name, Problem, StatementInfo};
use crate::budget::Budget;
use crate::check::{Checked, Checker, Definition, LoadChain, OpKind, Referent, Script, Slot};
use crate::commands::{Action, SessionCommand};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::host::{Overlay, Unsaved, canonical_path};
use crate::syntax::{LexedStatement, Splitter, is_name};
use crate::value::Context;
use crate::value::number::Settings;

/// How many unknown names are compared with a thousand of the user's own, rather than a few.
const THOROUGH_SEARCHES: usize = 25;

/// One analysis, while it is being made.
pub(super) struct AnalysisPass<'a> {
    pub analyser: &'a mut Analyser,
    pub unsaved: &'a Unsaved,
    pub analysis: Analysis,
    pub checker: Checker,
    pub settings: Settings,
    pub loading: LoadChain,
    /// The latest definition of each word, and the file that it is in.
    owners: FxHashMap<Slot, (usize, Rc<Definition>)>,
    /// How many `load`s have been followed.
    pub loads: usize,
    /// Whether a `load` could not be followed, so that an unknown name may yet be a good one.
    pub has_unresolved_load: bool,
}

/// One reading of a file.
pub(super) struct FileVisit<'a> {
    pub script: &'a Script,
    /// The file's position in the analysis.
    file: usize,
    /// Whether an earlier `load` has read the file.
    is_repeat: bool,
}

impl<'a> AnalysisPass<'a> {
    pub fn new(analyser: &'a mut Analyser, unsaved: &'a Unsaved) -> Self {
        let checker = Checker {
            mentions: Some(Vec::new()),
            ..Checker::default()
        };
        checker.scope.thorough_searches.set(Some(THOROUGH_SEARCHES));
        Self {
            analyser,
            unsaved,
            analysis: Analysis::default(),
            checker,
            settings: Settings::default(),
            loading: LoadChain::default(),
            owners: FxHashMap::default(),
            loads: 0,
            has_unresolved_load: false,
        }
    }

    pub fn analyse(mut self, text: Arc<String>, script: &Script) -> Analysis {
        self.each_statement(text, script, |pass, lexed, source, faults| {
            let problems = faults.into_iter().map(|fault| place(fault, source, lexed));
            pass.analysis.problems.extend(problems);
        });
        self.analysis.scope = self.checker.scope;
        self.analysis
    }

    /// A host whose time limit starts now.
    pub fn host(&self) -> Overlay<'a> {
        let time_limit = self.analyser.time_limit;
        let budget = time_limit.map_or_else(Budget::default, |time| Budget::default().within(time));
        Overlay::new(budget, self.unsaved)
    }

    /// Checks a file, and gives `report` each statement that has faults.
    pub fn each_statement(
        &mut self,
        text: Arc<String>,
        script: &Script,
        mut report: impl FnMut(&mut Self, &LexedStatement, &Arc<Source>, Vec<Diagnostic>),
    ) {
        let visit = self.visit(&text, script);
        let mut splitter = Splitter::default();
        while let Some(lexed) = splitter.next(&text) {
            if lexed.tokens.is_empty() {
                continue;
            }
            let faults = self.statement(&lexed, &visit);
            if !faults.is_empty() {
                let source = script.source(&lexed);
                let faults = faults.into_iter().map(|fault| fault.within(&source));
                report(self, &lexed, &source, faults.collect());
            }
        }
    }

    fn visit<'s>(&mut self, text: &Arc<String>, script: &'s Script) -> FileVisit<'s> {
        let (files, path) = (
            &mut self.analysis.files,
            script.path.as_deref().map(canonical_path),
        );
        let known = files.iter().position(|file| file.path == path);
        let file = known.unwrap_or(files.len());
        if known.is_none() {
            files.push(AnalysedFile {
                path,
                text: text.clone(),
                names: Vec::new(),
                definitions: Vec::new(),
            });
        }
        FileVisit {
            script,
            file,
            is_repeat: known.is_some(),
        }
    }

    fn statement(&mut self, lexed: &LexedStatement, visit: &FileVisit) -> Vec<Diagnostic> {
        let mut faults = self.check(lexed, visit);
        let checker = &mut self.checker;
        let (checked, is_well_formed) = (
            std::mem::take(&mut checker.checked),
            checker.syntax_errors == 0,
        );
        self.note_definitions(&checked, lexed, visit, &mut faults);
        if is_well_formed {
            faults.extend(self.check_solvers(&checked, lexed, visit.script));
        }
        faults.retain(|fault| fault.stop.is_none());
        // A fault in another file keeps its place at the end.
        faults.sort_by_key(|fault| (fault.source.is_some(), fault.span));
        Diagnostic::abridge(&mut faults);
        if let Some(call) = checked.command.as_ref() {
            let found = self.session_command(call, visit.script, is_well_formed);
            faults.extend(found.into_iter().filter(|fault| fault.stop.is_none()));
        }
        if visit.file == 0 && !visit.is_repeat {
            let has_error = faults.iter().any(|fault| !fault.is_warning);
            self.note_statement(&checked, lexed, has_error);
        }
        // The checker uses its buffer again.
        self.checker.checked = checked;
        faults
    }

    /// Runs the checker, and keeps the names that it saw.
    fn check(&mut self, lexed: &LexedStatement, visit: &FileVisit) -> Vec<Diagnostic> {
        let host = self.host();
        let checker = &mut self.checker;
        checker.check(
            lexed,
            visit.script,
            Context::new(&host, &self.settings).math,
        );

        let mentions = checker.mentions.as_deref().unwrap_or_default();
        if !visit.is_repeat {
            Name::extend(
                &mut self.analysis.files[visit.file].names,
                mentions,
                lexed.offset,
            );
        }
        let mut faults = std::mem::take(&mut checker.errors);
        faults.append(&mut checker.warnings);
        if self.has_unresolved_load {
            let may_be_loaded = |span: Span| {
                let found = mentions.binary_search_by_key(&span, |mention| mention.span);
                found.is_ok_and(|at| matches!(mentions[at].target, Referent::Unknown))
                    && is_name(span.of(lexed.text))
            };
            faults.retain(|fault| !fault.span.is_some_and(may_be_loaded));
        }
        faults
    }

    fn note_definitions(
        &mut self,
        checked: &Checked,
        lexed: &LexedStatement,
        visit: &FileVisit,
        faults: &mut Vec<Diagnostic>,
    ) {
        for op in &checked.ops {
            let OpKind::Define(word) = &op.kind else {
                continue;
            };
            if !visit.is_repeat {
                let definitions = &mut self.analysis.files[visit.file].definitions;
                definitions.push((lexed.offset, word.clone()));
            }
            let earlier = self.owners.insert(word.slot, (visit.file, word.clone()));
            if let Some((_, old)) = earlier.filter(|(file, _)| *file != visit.file) {
                let message = format!("this redefines `{}` of `{}`", word.name(), old.source.name);
                let origin = Diagnostic::new("it is defined here too").at(old.name);
                let warning = Diagnostic::new(message).warning().at(word.name);
                let help = "the words that call it will use the new one; rename one of the two";
                faults.push(warning.help(help).noting(origin.within(&old.source)));
            }
        }
    }

    fn note_statement(&mut self, checked: &Checked, lexed: &LexedStatement, has_error: bool) {
        let checker = &self.checker;
        let uses_stack = match &checked.command {
            Some(call) => matches!(call.command.action, Action::Session(SessionCommand::Load)),
            None => (checked.ops.iter()).any(|op| !matches!(op.kind, OpKind::Define(_))),
        };
        let (first, last) = (lexed.tokens[0], lexed.tokens[lexed.tokens.len() - 1]);
        let latest = checker.scope.iter().next_back();
        self.analysis.statements.push(StatementInfo {
            span: first.span.to(last.span).moved(lexed.offset),
            depth: uses_stack.then_some(checker.depth),
            has_error,
            slots: latest.map_or(0, |(slot, ..)| slot + 1),
        });
    }
}

/// Finds where in the statement `lexed`, which is `source`, a fault is or comes from.
fn place(fault: Diagnostic, source: &Arc<Source>, lexed: &LexedStatement) -> Problem {
    let span_here = |step: &Diagnostic| {
        let is_here = step
            .source
            .as_ref()
            .is_some_and(|its| Arc::ptr_eq(its, source));
        step.span.filter(|_| is_here)
    };
    let culprit = span_here(&fault);
    let span = culprit.or_else(|| fault.trail.iter().find_map(span_here));
    Problem {
        span: span.unwrap_or(lexed.tokens[0].span).moved(lexed.offset),
        is_here: culprit.is_some(),
        diagnostic: fault,
    }
}
