//! The circle solver, as a library and as a command.

mod notation;
mod solver;
