//! Tab completion.

use std::path::Path;

use rustyline::completion::Pair;
use unicode_width::UnicodeWidthStr;

use super::Repl;
use crate::host::Host;
use crate::ide::{Candidate, CursorContext, Subject};
use crate::report::{elide, printable};

/// A longer list than this shows names only, so that it fits a screen.
const MAX_WITH_DETAILS: usize = 40;

impl Repl<'_> {
    /// Where the token at the cursor starts, and the ways to finish it.
    pub(super) fn complete(self, line: &str, cursor: usize) -> (usize, Vec<Pair>) {
        let context = CursorContext::after(&line[..cursor]);
        let found = context.completions(self.session.borrow().scope(), Path::new(""));
        let count = found.candidates.len();
        let widest = found
            .candidates
            .iter()
            .map(|it| it.text.width())
            .max()
            .unwrap_or(0);
        let pair = |Candidate { text, subject }| {
            let detail = subject
                .as_ref()
                .filter(|_| count <= MAX_WITH_DETAILS)
                .map(Subject::detail);
            let display = format!("{text:widest$} {}", detail.unwrap_or_default());
            let room = self.terminal.style().width.saturating_sub(2);
            let ends_token = count == 1 && cursor == line.len() && !text.ends_with('/');
            Pair {
                display: printable(&elide(display.trim_end(), room)).into(),
                replacement: if ends_token { text + " " } else { text },
            }
        };
        (
            found.start,
            found.candidates.into_iter().map(pair).collect(),
        )
    }
}
