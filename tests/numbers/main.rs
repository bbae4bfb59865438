//! Numbers: exact arithmetic against dashu's fractions, real functions against mpmath, and the
//! rules of the language through the binary.

mod calculus;
#[path = "../common/mod.rs"]
mod common;
mod exact;
mod integers;
mod large;
mod matrices;
mod reals;
mod rules;

use reckon::budget::Budget;
use reckon::value::number::{MathContext, Number, NumberError, Settings};

/// Runs a script in which each `CODE => OUTPUT` line must print its output.
#[track_caller]
fn check(table: &str) {
    let line = |line: &str| match line.split_once(" => ") {
        Some((code, _)) => format!("{code} print\n"),
        None => format!("{line}\n"),
    };
    let ran = common::quiet(&table.lines().map(line).collect::<String>());
    let mut printed = ran.output().lines();
    for (code, expected) in table.lines().filter_map(|line| line.split_once(" => ")) {
        assert_eq!(printed.next(), Some(expected), "{}", code.trim());
    }
    assert_eq!(printed.next(), None);
}

/// Calls `work` under these settings, with a budget that never stops it.
fn with_math<T>(settings: Settings, work: impl FnOnce(MathContext) -> T) -> T {
    work(MathContext {
        settings: &settings,
        budget: &Budget::default(),
    })
}

fn printed(number: &Number, math: MathContext) -> Result<String, NumberError> {
    let mut text = String::new();
    number.write(&mut text, math).map(|()| text)
}

#[test]
fn real_functions_match_mpmath_to_the_last_digit() {
    check(include_str!("reference.txt"));
}
