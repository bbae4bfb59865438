//! The manual is true: its transcripts, its links, the examples and the reference.

#[path = "../common/mod.rs"]
mod common;
mod examples;
mod pages;
mod reference;
mod tables;
