//! Transactions, undo and redo.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Session, SessionState};
use crate::budget::Stop;
use crate::check::ScopeEntry;
use crate::diagnostic::{Diagnostic, Result};
use crate::journal::Changes;
use crate::value::Value;
use crate::vm::Snapshot;

/// Old changes are forgotten once they keep more than this alive. The latest is always kept.
const MAX_UNDO_BYTES: usize = 256 << 20;

/// The saved state that one `undo` or `redo` swaps in.
#[derive(Debug)]
struct UndoStep {
    machine: Snapshot,
    names: Changes<ScopeEntry>,
    state: SessionState,
    bytes: usize,
}

#[derive(Debug, Default)]
pub(super) struct UndoHistory {
    /// The state when the open transaction began, if there is one.
    before: Option<SessionState>,
    pub is_preview: bool,
    done: VecDeque<UndoStep>,
    undone: Vec<UndoStep>,
    /// The bytes of all that is done.
    bytes: usize,
}

impl Session {
    /// Forgets all that `undo` and `redo` could bring back.
    pub fn forget_history(&mut self) {
        self.history = UndoHistory::default();
    }

    pub(super) fn begin(&mut self) {
        self.history.before = Some(self.state.clone());
        self.machine.begin();
        self.checker.scope.entries.begin();
    }

    fn end(&mut self) -> UndoStep {
        let state = self
            .history
            .before
            .take()
            .unwrap_or_else(|| self.state.clone());
        UndoStep {
            machine: self.machine.end(),
            names: self.checker.scope.entries.end(),
            state,
            bytes: 0,
        }
    }

    fn exchange(&mut self, change: &mut UndoStep) {
        self.machine.exchange(&mut change.machine);
        self.checker.scope.entries.exchange(&mut change.names);
        std::mem::swap(&mut self.state, &mut change.state);
    }

    pub(super) fn roll_back(&mut self) {
        let mut change = self.end();
        self.exchange(&mut change);
    }

    pub(super) fn commit(&mut self) {
        let mut change = self.end();
        let same_ans = match (&change.state.ans, &self.state.ans) {
            (Some(Value::Object(old)), Some(Value::Object(new))) => Rc::ptr_eq(old, new),
            (old, new) => old.is_none() && new.is_none(),
        };
        let same_state = same_ans && change.state.settings == self.state.settings;
        if same_state && change.machine.is_empty() && change.names.is_empty() {
            return;
        }
        change.bytes = change.machine.bytes().min(MAX_UNDO_BYTES) + size_of::<UndoStep>();
        self.history.undone.clear();
        self.history.push(change);
    }

    /// Whether the statement in hand is a transaction of its own, as a line of the REPL is.
    pub(super) fn can_undo(&self) -> bool {
        self.history.before.is_some() && self.loading.is_empty()
    }

    /// `undo` goes back, and `redo` forward.
    pub(super) fn undo_or_redo(&mut self, back: bool) -> Result<()> {
        let name = if back { "undo" } else { "redo" };
        if self.history.is_preview {
            return Err(Stop::Effect.into());
        }
        let change = if back {
            self.history.pop()
        } else {
            self.history.undone.pop()
        };
        let mut change =
            change.ok_or_else(|| Diagnostic::new(format!("there is nothing to {name}")))?;
        // Undoing is not itself a change to record.
        self.roll_back();
        self.exchange(&mut change);
        if back {
            self.history.undone.push(change)
        } else {
            self.history.push(change)
        }
        self.begin();
        Ok(())
    }
}

impl UndoHistory {
    fn push(&mut self, change: UndoStep) {
        self.bytes += change.bytes;
        self.done.push_back(change);
        while self.bytes > MAX_UNDO_BYTES && self.done.len() > 1 {
            self.bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    fn pop(&mut self) -> Option<UndoStep> {
        self.done
            .pop_back()
            .inspect(|change| self.bytes -= change.bytes)
    }
}
