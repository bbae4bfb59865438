//! The engine.
//!
//! Top-level code that runs once is carried out directly on the stack. Words and loops
//! are compiled to [`Step`](step::Step)s over registers, which their fixed effects make possible.
//! Each step also gets an [`Instruction`](shortcut::Instruction): a shortcut for small integers
//! and packed lists, which gives up, having changed nothing, on anything else. The step then runs
//! through the word table, so that a word's meaning and its errors are written only there.

mod compile;
mod machine;
mod names;
mod program;
mod registers;
mod run;
mod shortcut;
mod stack;
mod step;

pub(crate) use machine::{Machine, Snapshot};
