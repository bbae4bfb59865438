//! Part of the build script: computes the tables that `tables.rs` reads.
//!
//! All that matters about a suit is its coverage: for each number of groups, with and without the
//! pair, the most of its cards that fit. Running the dynamic programme over every possible suit,
//! and merging the states that behave alike, leaves a small automaton from a suit's counts to its
//! coverage. Few coverages exist, so each is numbered, and that of two suits is one more table.

mod automaton;
mod classes;
#[path = "../coverage.rs"]
mod coverage;
mod steps;

use std::path::PathBuf;
use std::{env, fs, io};

use automaton::{Automaton, SuitPrefix};
use steps::StepTable;

const FULL_HAND: usize = 14;

pub fn write() -> io::Result<()> {
    let mut automaton = Automaton::default();
    let mut table = StepTable::new();
    let mut starts = Vec::new();
    for supply in [FULL_HAND, 4] {
        for (ranks, has_runs) in [(9, true), (7, false)] {
            let start = automaton.state(SuitPrefix::start(ranks, has_runs, supply));
            starts.push(table.state(&automaton, start, ranks));
        }
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let write = |name: &str, bytes: Vec<u8>| fs::write(folder.join(format!("mhing-{name}")), bytes);
    let bytes = |entries: &[u16]| {
        entries
            .iter()
            .flat_map(|entry| entry.to_le_bytes())
            .collect()
    };
    write("starts", bytes(&starts))?;
    write("symbols", bytes(&table.symbols()))?;
    write("steps", bytes(&table.steps))?;
    write("merged", automaton.classes.merged())?;
    write("shared", automaton.classes.shared())
}
