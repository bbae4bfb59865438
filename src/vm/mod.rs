//! The engine.
//!
//! Top-level code that runs once is carried out directly on the stack. Words and loops are compiled
//! to [`Step`](step::Step)s over registers, which their fixed effects make possible, and interpreted.
//! Those that turn out hot are then compiled to machine code.

mod compile;
mod expect;
mod interpreter;
mod machine;
mod memo;
mod names;
mod native;
mod operations;
mod primitives;
mod program;
mod stack;
mod step;
mod trail;

pub(crate) use machine::{Machine, Snapshot};
pub use native::Tier;
