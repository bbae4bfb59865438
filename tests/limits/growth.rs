//! Growth by repetition ends in an error that says why.

use crate::{GIB, capped, run};

const NO_MEMORY: &str = "the memory that the system allows";

/// Programs that stay within every limit on one value, and take memory for ever.
const HOARDERS: &[&str] = &[
    "1 100000 range -> xs  [] while { true } { xs 0 0 put append }",
    "[] while { true } { 1 1000000 << append }",
    "1 100000 range -> xs  1 6000 range map { xs 0 rot put dup -> xs } map { dup 5 nth drop }",
    "def hold(xs) { xs len 0 > if { xs 1 append hold drop } xs }  1 100000 range hold",
];

#[test]
fn hoarding_ends_before_the_system_refuses() {
    for code in HOARDERS {
        capped(GIB / 4).stdin(code).run().fails(NO_MEMORY);
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn hoarding_ends_under_a_large_cap() {
    run("\"\" 1000000 pad -> s  [] while { true } { s \"x\" concat append }").fails(NO_MEMORY);
    run("[] while { true } { dup len -> n [n [n] n] append }").fails(NO_MEMORY);
    run("[] while { true } { 1 50000000 range append }").fails(NO_MEMORY);
    run("1 50000000 range tally").fails("memory");
    let transposed = capped(GIB).stdin("[1 50000000 range] transpose").run();
    transposed.fails("memory");
}

#[test]
#[ignore = "needs an optimised build"]
fn hoarding_ends_where_the_system_would_allow_more() {
    capped(8 * GIB)
        .stdin(HOARDERS[0])
        .run()
        .fails("4 GiB of memory");
}

#[test]
fn a_small_cap_leaves_room_for_small_work() {
    let code = "0 1 300000 for { str len + }";
    capped(GIB / 16).stdin(code).run().prints("1688895");
}

#[test]
fn shared_lists_are_cheap_to_hold_and_refused_a_walk() {
    let shared = "def big { [1] 100 times { -> x [x x] } }";
    run(&format!("{shared} big len")).prints("2");
    for walk in [
        "print",
        "str",
        "big ==",
        "big <",
        "sort",
        "tally",
        "\"\" join",
        "fail",
        "-> x\nrpn $x",
    ] {
        run(&format!("{shared} big {walk}")).fails("past the limit of");
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn doubling_ends_at_a_limit() {
    for (start, step, limit) in [
        ("3", "dup *", "10,000,000 digits"),
        ("2 sqrt", "dup *", "10,000,000 on an exponent"),
        ("[1]", "dup concat", "50,000,000 items"),
        ("[0.5]", "dup concat", "50,000,000 items"),
        ("[\"\" 1000000 pad]", "dup concat dup str drop", "1 GiB"),
    ] {
        run(&format!("{start} while {{ true }} {{ {step} }}")).fails(limit);
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn a_huge_text_is_not_multiplied() {
    run("\",\" 29 times { dup concat } csv").fails("10,000,000 bytes");
    run("\"\\u{202e}\" 28 times { dup concat } -> s [s] str").fails("1 GiB");
    run("\"x\" 29 times { dup concat } fail").fails("xx…");
}

#[test]
fn endless_recursion_ends_at_the_limit() {
    run("def f(n) { n 0 < if { 0 } else { n 1 + f 1 + } } 0 f").fails("calls deep");
    let mutual = "def odd(n) { n } def even(n) { n odd 1 + } def odd(n) { n even 1 + } 0 even";
    run(mutual).fails("calls deep");
}
