//! The mhing solver and command.

mod deal;
mod oracle;
mod reading;
mod solver;
