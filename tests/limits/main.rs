//! Every limit from both sides, growth without end, and Ctrl-C, under caps on memory and time.
//!
//! The ignored tests need an optimised build: `cargo test --release --test limits -- --ignored`.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod growth;
mod interrupts;
mod long_code;
mod stated;

use std::process::Command;

use common::{RECKON, Ran, Run};

const GIB: u64 = 1 << 30;

/// `reckon --quiet`, which the system ends after a minute of work or refuses more than `bytes`.
fn capped(bytes: u64) -> Run {
    // The cap counts the binary's own pages, of which a debug build has many.
    let binary = std::fs::metadata(RECKON).unwrap().len();
    let caps = format!(
        "ulimit -v {}; ulimit -t 60; ulimit -c 0",
        (bytes + binary) / 1024
    );
    let mut run = common::reckon(&[]);
    run.command = Command::new("sh");
    run.command.args([
        "-c",
        &format!("{caps}; exec env --default-signal=INT \"$0\" --quiet \"$@\""),
        RECKON,
    ]);
    run
}

fn run(code: &str) -> Ran {
    capped(4 * GIB).stdin(code).run()
}

/// What `each` makes of the numbers below `count`, joined by spaces.
fn repeat(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect::<Vec<_>>().join(" ")
}
