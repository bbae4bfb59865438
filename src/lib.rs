pub mod commands;
pub mod diagnostic;
pub mod host;
pub mod report;
pub mod solvers;
pub mod syntax;
pub mod value;
pub mod words;
