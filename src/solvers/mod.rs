//! The solvers as pure, typed Rust: no values, spans, colour or I/O.

pub mod circle;
pub mod columns;
pub mod mhing;
pub mod partitions;
pub mod pdf;
pub mod reflow;
mod script;
pub mod sheet;
pub mod tictactoe;

pub use crate::random::Seeded;

use crate::budget::Poller;
pub use crate::budget::{Poll, Stopped, patient};
