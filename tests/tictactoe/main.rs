//! The tictactoe solver against plain minimax, and its command.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod notation;
mod oracle;
mod solver;
