//! Part of the build script: computes the tables that `tables.rs` reads.
//!
//! All that matters about a suit is its *worth*: for each number of groups, with and without the
//! pair, the most of its cards that can be put to use. A dynamic programme finds that one rank at
//! a time. Running it over every possible suit, and merging the states that behave alike, leaves a
//! small automaton from a suit's counts to its worth. Few worths exist, so each is numbered, and
//! the worth of two suits together is one more table.

mod automaton;
mod strides;
mod worth;

use std::path::PathBuf;
use std::{env, fs, io};

use automaton::{Automaton, Position};
use strides::Strides;

const FULL_HAND: usize = 14;
const GROUPS: usize = 4;

pub fn write() -> io::Result<()> {
    let mut automaton = Automaton::default();
    let mut strides = Strides::new();
    let mut starts = Vec::new();
    for supply in [FULL_HAND, 4] {
        for (ranks, has_runs) in [(9, true), (7, false)] {
            let start = automaton.state(Position::start(ranks, has_runs, supply));
            starts.push(strides.state(&automaton, start, ranks));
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
    write("symbols", bytes(&strides.symbols()))?;
    write("steps", bytes(&strides.steps))?;
    write("merged", automaton.classes.merged())?;
    write("shared", automaton.classes.shared())
}
