//! Numbers and other values.

pub mod number;
