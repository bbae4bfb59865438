//! The searches, which see only cells.

mod cut;
pub mod gaps;
mod grow;
mod job;
pub mod overlaps;
mod sweep;
mod tile;
pub mod volume;
