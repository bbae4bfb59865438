//! The tictactoe solver against plain minimax, and its command.

mod notation;
mod oracle;
mod solver;
