//! The searches, which see only cells.

pub mod cover;
mod cut;
pub mod gaps;
mod grow;
mod index;
mod job;
pub mod masking;
pub mod overlaps;
mod tile;
pub mod volume;
