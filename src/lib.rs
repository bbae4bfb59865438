pub mod host;
pub mod solvers;
pub mod value;
