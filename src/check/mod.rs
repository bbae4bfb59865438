//! Resolves names and infers stack effects. It sees names, effects and depth, never the values on
//! the stack, so `reckon check` and the editor share it with the engine.

mod blocks;
mod code;
mod collections;
mod control;
mod definition;
mod filter;
mod flow;
mod foreign;
mod hints;
mod loads;
mod locals;
mod names;
mod scope;
mod statement;
mod template;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use code::any_op;
pub use code::{Control, Definition, Effect, Op, OpKind, Primitive, Slot, Variable};
pub(crate) use hints::underflow;
pub use loads::LoadChain;
pub(crate) use scope::ScopeEntry;
pub use scope::{Meaning, Scope};
use statement::StatementChecker;

use crate::commands::{self, Action, Invocation, SessionCommand};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::syntax::{self, Body, LexedStatement};
use crate::value::number::MathContext;

/// Where statements come from.
#[derive(Clone, Debug)]
pub struct Script {
    /// What diagnostics call it.
    pub name: Arc<str>,
    /// Its file, if it has one.
    pub path: Option<PathBuf>,
}

impl Script {
    /// Code that is not in a file, whose paths start from the working directory.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            path: None,
        }
    }

    /// The file at `path`.
    pub fn file(path: &Path) -> Self {
        Self {
            name: path.to_string_lossy().into(),
            path: Some(path.to_path_buf()),
        }
    }

    /// The folder that `load`, `save` and `@path` start from.
    pub fn folder(&self) -> &Path {
        self.path
            .as_deref()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""))
    }

    /// A copy of one of its statements, for a diagnostic or a definition to keep.
    pub fn source(&self, lexed: &LexedStatement) -> Arc<Source> {
        Source::new(self.name.clone(), lexed.text, lexed.first_line)
    }
}

/// What is known of the stack's depth without running anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// It is this.
    Exact(usize),
    /// It is a guess, made high so that one mistake does not look like several.
    AtMost(usize),
    /// It depends on a value, as it does after `unpack`.
    Unknown,
}

/// A statement that is ready to run, if checking it gave no error.
#[derive(Debug, Default)]
pub struct Checked {
    /// The `explain`s and `time`s in front of it.
    pub prefixes: Vec<(SessionCommand, Span)>,
    /// Its RPN or, on a command line, what pushes the values of the command's variables.
    pub ops: Vec<Op>,
    /// The command, on a command line.
    pub command: Option<Rc<Invocation>>,
}

/// A name in a statement, and what it stands for.
#[derive(Clone, Debug)]
pub struct Mention {
    /// The name, without any `$` or `->`; a field keeps its dot.
    pub span: Span,
    /// What it stands for.
    pub target: Referent,
    /// Whether it is given its meaning or its value here.
    pub binds: bool,
}

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Referent {
    /// A built-in word.
    Builtin,
    /// A command.
    Command,
    /// A user's word.
    Word(Slot),
    /// A global variable.
    Global(Slot),
    /// A local, by its number in its definition.
    Local(usize),
    /// A field of a result.
    Field,
    /// Nothing.
    Unknown,
}

/// Checks statements in order, remembering the names that they define.
#[derive(Debug)]
pub struct Checker {
    /// The names so far.
    pub scope: Scope,
    /// The depth after the latest statement, and so before the next.
    pub depth: Depth,
    /// The faults in the latest statement: those of syntax, then the rest. They have no source yet.
    pub errors: Vec<Diagnostic>,
    /// What looks like a mistake in it, but can run.
    pub warnings: Vec<Diagnostic>,
    /// How many of the faults are of syntax.
    pub syntax_errors: usize,
    /// The latest statement, checked.
    pub checked: Checked,
    /// The names in the latest statement, if this is set.
    pub mentions: Option<Vec<Mention>>,
    /// What `$1` and `$name` read, in a filter.
    pub(crate) filter: Option<filter::SharedInput>,
}

impl Default for Checker {
    fn default() -> Self {
        let (scope, errors, checked) = Default::default();
        Self {
            scope,
            depth: Depth::Exact(0),
            errors,
            warnings: Vec::new(),
            syntax_errors: 0,
            checked,
            mentions: None,
            filter: None,
        }
    }
}

impl Checker {
    /// Parses and checks one statement. `math` pays for reading huge literals.
    pub fn check(&mut self, lexed: &LexedStatement, script: &Script, math: MathContext) {
        self.errors.clear();
        self.warnings.clear();
        self.mentions.iter_mut().for_each(Vec::clear);
        let statement = syntax::parse(lexed, commands::takes, &mut self.errors);
        self.syntax_errors = self.errors.len();

        let mut ops = std::mem::take(&mut self.checked.ops);
        ops.clear();
        let mut checker = StatementChecker::new(self, lexed, script, math);
        let prefixes =
            statement
                .prefixes
                .iter()
                .filter_map(|&span| match checker.command(span)?.action {
                    Action::Session(prefix) => Some((prefix, span)),
                    Action::Solve(_) => None,
                });
        let prefixes: Vec<_> = prefixes.collect();
        let command = match &statement.body {
            Body::Command(call) => checker.invocation(call, &mut ops),
            Body::Rpn(items) => {
                if let (Some(&(_, span)), []) = (prefixes.last(), items.as_slice()) {
                    let message = format!("`{}` needs a line after it", span.of(lexed.text));
                    checker.report(span, Diagnostic::new(message));
                }
                checker.items(items, &mut ops);
                None
            }
        };
        self.depth = checker.depth_after();
        self.checked = Checked {
            prefixes,
            ops,
            command,
        };
    }
}
