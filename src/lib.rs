pub mod host;
pub mod solvers;
