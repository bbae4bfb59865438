//! The keys that differ from the line editor's own.

use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, Movement, RepeatCount};

/// Ctrl-C on a line moves it to the kill ring, so that Ctrl-Y can bring it back.
pub(super) struct ClearLine;

impl ConditionalEventHandler for ClearLine {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        (!context.line().is_empty()).then_some(Cmd::Kill(Movement::WholeBuffer))
    }
}

/// Tab at the start of a later row indents it, whether it is typed or comes in an unmarked paste.
pub(super) struct Indent;

impl ConditionalEventHandler for Indent {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let (_, row) = context.line()[..context.pos()].rsplit_once('\n')?;
        row.trim().is_empty().then_some(Cmd::SelfInsert(1, '\t'))
    }
}
