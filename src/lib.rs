//! An exact RPN calculator and small scripting language, with six solvers.
//!
//! A [`Session`] runs the language. The [`solvers`] are plain typed Rust, and need no session.

pub mod check;
pub mod cli;
pub mod commands;
pub mod diagnostic;
pub mod host;
mod journal;
pub mod lsp;
mod repl;
pub mod report;
pub mod session;
pub mod solvers;
pub mod syntax;
mod terminal;
pub mod value;
mod vm;
pub mod words;

pub use diagnostic::Diagnostic;
pub use session::Session;
pub use value::Value;
