//! The partitions solver, against enumeration and through the binary.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod enumeration;
mod files;
mod policies;
mod spreadsheets;
mod tilings;

use reckon::solvers::partitions::{Check, Gaps, Options, Table};
use reckon::solvers::patient;

fn solve(text: &str, options: &Options) -> (Table, Check, Gaps) {
    let table = Table::read(text, options, &mut patient)
        .unwrap_or_else(|error| panic!("{error:?} in\n{text}\nwith {options:?}"));
    let check = table.check(&mut patient).unwrap();
    let gaps = table.gaps(&mut patient).unwrap();
    (table, check, gaps)
}

/// How many cases a property is tried on: `usual`, unless `PROPTEST_CASES` asks for more.
fn cases(usual: u64) -> u64 {
    std::env::var("PROPTEST_CASES").map_or(usual, |count| count.parse().unwrap())
}
