//! The circle solver, as a library and as a command.

mod checker;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod notation;
mod proofs;
mod solver;
