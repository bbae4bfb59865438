//! The mhing solver and command.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod deal;
mod oracle;
mod reading;
mod solver;
