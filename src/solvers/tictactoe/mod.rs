//! Noughts and crosses on any board of up to 64 cells, with any length of winning line.
//!
//! ```
//! use reckon::solvers::patient;
//! use reckon::solvers::tictactoe::{Board, Rules, Solver, Verdict};
//!
//! let board = Board::parse(&["OO. XX. ..."], Rules::default())?;
//! let mut solver = Solver::new(board);
//! assert_eq!(solver.verdict(&mut patient)?, Verdict::First);
//! assert_eq!(solver.best_move(&mut patient)?.unwrap().to_string(), "c1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cells;
mod notation;
mod search;
mod shape;
mod solver;
mod verdict;

pub use board::{Board, Flaw, GameState, Player};
pub use notation::Rules;
pub use search::GameCounters;
pub use shape::{Cell, MAX_CELLS, Shape, ShapeError};
pub use solver::Solver;
pub use verdict::{OpenVerdicts, Verdict};
