//! The searches, which see only cells.

mod cut;
pub mod gaps;
mod grow;
pub mod overlaps;
mod tile;
pub mod volume;
