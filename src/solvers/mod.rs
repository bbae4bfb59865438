//! The solvers as pure, typed Rust: no values, spans, colour or I/O.

pub mod circle;
pub mod columns;
pub mod mhing;
mod pace;
pub mod partitions;
pub mod reflow;
mod seeded;
pub mod sheet;
pub mod tictactoe;

use std::fmt;
use std::ops::ControlFlow;

use pace::Pace;
pub use seeded::Seeded;

/// Called about once a millisecond during a long search, on the caller's thread, with what is
/// known so far. Returning [`ControlFlow::Break`] ends the search with [`Stopped`].
pub type Poll<'a, Known> = &'a mut dyn FnMut(&Known) -> ControlFlow<()>;

/// A [`Poll`] that lets a search run to its end.
pub fn patient<Known>(_: &Known) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A search was ended by its [`Poll`]; this is what it had proved by then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stopped<Known>(pub Known);

impl<Known: fmt::Display> fmt::Display for Stopped<Known> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the search was stopped: {}", self.0)
    }
}

impl<Known: fmt::Display + fmt::Debug> std::error::Error for Stopped<Known> {}

/// Each line of `text` with its offset. A CR and an LF each end one, so CRLF adds an empty line.
#[inline]
fn located_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    let mut next = 0;
    ends.map(move |end| {
        let start = std::mem::replace(&mut next, end + 1);
        (start, &text[start..end])
    })
}
