//! The way out of the core: files, output and interruption.

mod meter;

pub use meter::{Meter, Stop};
