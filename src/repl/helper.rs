//! What the line editor asks of the language as keys are pressed.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Context};

use super::highlight::{BracketPair, bracket_pair};
use super::{PROMPT, Repl};
use crate::budget::Stop;
use crate::host::Host;
use crate::report::{Line, Role};
use crate::syntax::Splitter;
use crate::terminal::paint;

const CLEAR_TO_END_OF_ROW: &str = "\x1b[K";

pub(super) struct Helper<'a> {
    repl: Repl<'a>,
    /// The brackets that are marked on the screen.
    marked: Cell<Option<BracketPair>>,
    /// Whether the line is being drawn for the last time.
    is_last_redraw: Cell<bool>,
    /// How much of what has been typed came before a Ctrl-C. A dumb terminal sends that as a
    /// signal, and the editor goes on reading.
    abandoned: Cell<usize>,
    /// Whether the line is a move in a game, rather than code.
    pub is_playing: Cell<bool>,
    /// The latest hint in colour. The editor measures the hint itself, so that must be plain.
    painted_hint: RefCell<String>,
}

impl<'a> Helper<'a> {
    pub fn new(repl: Repl<'a>) -> Self {
        Self {
            repl,
            marked: Cell::default(),
            is_last_redraw: Cell::default(),
            abandoned: Cell::default(),
            is_playing: Cell::default(),
            painted_hint: RefCell::default(),
        }
    }

    /// Ends a line, and returns it without the rows that Ctrl-C has taken back.
    pub fn finish<'l>(&self, typed: &'l str) -> &'l str {
        typed.get(self.abandoned.take()..).unwrap_or_default()
    }
}

impl rustyline::Helper for Helper<'_> {}

/// The row under the line. Unlike a plain string, the right arrow does not type it in.
pub(super) struct Preview(String);

impl Hint for Preview {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper<'_> {
    type Hint = Preview;

    fn hint(&self, line: &str, _: usize, _: &Context) -> Option<Preview> {
        if line.trim().is_empty() || self.is_playing.get() {
            return None;
        }
        self.repl.terminal.measure();
        let mut row = Line::of(Role::Plain, " ".repeat(PROMPT.len()));
        row.append(self.repl.preview(line));
        // The space makes a terminal wrap a line that just fills its row, as the editor assumes.
        let hint = |colour| format!(" \n{}", paint(&row, colour));
        self.painted_hint
            .replace(hint(self.repl.terminal.has_colour()));
        Some(Preview(hint(false)))
    }
}

impl Highlighter for Helper<'_> {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if !self.repl.terminal.has_colour() || self.is_playing.get() {
            return line.into();
        }
        let marked = bracket_pair(line, cursor).filter(|_| !self.is_last_redraw.get());
        self.marked.set(marked);
        self.repl.highlight(line, marked).into()
    }

    fn highlight_hint<'h>(&self, _: &'h str) -> Cow<'h, str> {
        self.painted_hint.borrow().clone().into()
    }

    /// The list of candidates starts on the preview's row, so each clears what is to its right.
    fn highlight_candidate<'c>(&self, candidate: &'c str, _: CompletionType) -> Cow<'c, str> {
        format!("{candidate}{CLEAR_TO_END_OF_ROW}").into()
    }

    /// An edit redraws the line anyway, for its preview. A move that redraws it drops the preview,
    /// so that is asked for only when other brackets must be marked.
    fn highlight_char(&self, line: &str, cursor: usize, kind: CmdKind) -> bool {
        self.is_last_redraw.set(kind == CmdKind::ForcedRefresh);
        kind == CmdKind::MoveCursor
            && self.repl.terminal.has_colour()
            && bracket_pair(line, cursor) != self.marked.get()
    }
}

impl Completer for Helper<'_> {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        if self.is_playing.get() {
            return Ok((cursor, Vec::new()));
        }
        Ok(self.repl.complete(line, cursor))
    }
}

impl Validator for Helper<'_> {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let (typed, terminal) = (context.input(), self.repl.terminal);
        if terminal.budget().poll() == Err(Stop::Interrupted) {
            terminal.resume();
            self.abandoned.set(typed.rfind('\n').map_or(0, |at| at + 1));
        }
        let kept = typed.get(self.abandoned.get()..).unwrap_or_default();
        Ok(if Splitter::is_unfinished(kept) && !self.is_playing.get() {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}
