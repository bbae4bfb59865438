//! The solvers as pure, typed Rust: no values, spans, colour or I/O.

pub mod circle;
pub mod columns;
pub mod mhing;
pub mod partitions;
pub mod reflow;
mod seeded;
pub mod sheet;
pub mod tictactoe;

pub use seeded::Seeded;

use crate::budget::Poller;
pub use crate::budget::{Poll, Stopped, patient};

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
