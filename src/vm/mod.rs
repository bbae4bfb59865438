//! The engine.
//!
//! Top-level code that runs once is carried out directly on the stack. Words and loops are compiled
//! to [`Step`](step::Step)s over registers, which their fixed effects make possible, and interpreted.

mod compile;
mod expect;
mod interpreter;
mod machine;
mod memo;
mod names;
mod primitives;
mod program;
mod stack;
mod step;
mod trail;

pub(crate) use machine::{Machine, Snapshot};
