//! An exact RPN calculator and small scripting language, with six solvers.
//!
//! A [`Session`] runs the language, and reaches the world through a [`host::Host`]. The
//! [`solvers`] are plain typed Rust, and need no session.

#![warn(missing_docs)]

pub mod budget;
pub mod diagnostic;
pub mod host;
pub mod input;
pub mod report;
pub mod solvers;
pub mod svg;
pub mod value;

mod journal;
mod layout;
mod random;
mod repl;
mod terminal;
mod vm;

// These are reachable only for the binary, the tests and the fuzzers, and change freely.
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod commands;
#[doc(hidden)]
pub mod ide;
#[doc(hidden)]
pub mod lsp;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod syntax;
#[doc(hidden)]
pub mod words;

#[doc(inline)]
pub use check::Script;
pub use diagnostic::Diagnostic;
#[doc(inline)]
pub use session::{Next, Session};
pub use value::Value;
#[doc(hidden)]
pub use vm::Tier;
