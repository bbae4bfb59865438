//! The limits in `docs/limits.md`: the most that is allowed, and one more.

use std::fs::{self, File};

use crate::{GIB, capped, repeat, run};

/// Asserts that the code for `most` prints `output`, and that for one more it fails with `limit`.
#[track_caller]
fn ends_at(most: usize, code: impl Fn(usize) -> String, output: &str, limit: &str) {
    run(&code(most)).prints(output);
    run(&code(most + 1)).fails(limit);
}

#[test]
fn nesting_of_source() {
    let limit = "nesting limit of 128";
    let lists = |n| format!("{}{} len", "[".repeat(n), "]".repeat(n));
    ends_at(128, lists, "1", limit);
    for opener in ["true if { ", "1 times { ", "1 1 for { drop "] {
        let blocks = |n| format!("{}7 print{}", opener.repeat(n), " }".repeat(n));
        ends_at(128, blocks, "7", limit);
    }
    let arguments = |n| format!("rpn {}7{}", "[".repeat(n), "]".repeat(n));
    ends_at(128, arguments, "7", limit);
    for opener in ["[", "true if {", "rpn ["] {
        run(&opener.repeat(100_000)).fails(limit);
    }
}

#[test]
fn nesting_of_values() {
    for wrap in [
        "-> x [x]",
        "[] swap append",
        "[0] 0 rot put",
        "-> x [0] map { drop x }",
    ] {
        let code = |n| format!("7 {n} times {{ {wrap} }} dup str len swap dup ==");
        ends_at(128, code, "257\ntrue", "nesting limit of 128");
    }
    ends_at(
        128,
        |n| format!("7{} len", " pack".repeat(n)),
        "1",
        "nesting limit of 128",
    );
}

#[test]
fn nesting_of_loads() {
    let folder = tempfile::tempdir().unwrap();
    let path = |number: usize| folder.path().join(format!("{number}.rpn"));
    fs::write(path(1), "7").unwrap();
    for number in 2..=129 {
        fs::write(path(number), format!("load {}.rpn", number - 1)).unwrap();
    }
    ends_at(
        128,
        |n| format!("load {:?}", path(n)),
        "7",
        "nesting limit of 128",
    );

    fs::write(path(1), "load ./3.rpn").unwrap();
    run(&format!("load {:?}", path(5))).fails("cycle");
}

#[test]
fn depth_of_calls() {
    let code =
        |n| format!("def down(n) {{ n 1 > if {{ n 1 - down 1 + }} else {{ 1 }} }}\n{n} down");
    ends_at(1_000_000, code, "1000000", "1,000,000 calls deep");
}

#[test]
fn precision() {
    ends_at(
        10_000,
        |n| format!("set precision {n}\n2 sqrt str len"),
        "10001",
        "10000",
    );
}

#[test]
fn exponents() {
    let limit = "limit of 10,000,000";
    ends_at(
        10_000_000,
        |n| format!("10 approx {n} ^"),
        "1e10000000",
        limit,
    );
    ends_at(
        10_000_000,
        |n| format!("10 approx -{n} ^"),
        "1e-10000000",
        limit,
    );
}

#[test]
fn numbers_far_past_the_limit_are_refused_unmade() {
    for code in [
        "10 1e18 ^",
        "1/3 1e18 ^",
        "9 9 9 ^ ^",
        "1 1e18 <<",
        "1e9 !",
        "1e18 5e17 choose",
        "1e99999999999",
        "1e-99999999999",
        "1e18 exp",
        "1/3 1e18 fixed",
    ] {
        capped(GIB / 8).stdin(code).run().fails("10,000,000");
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn digits() {
    let limit = "10,000,000 digits";
    ends_at(9_999_999, |n| format!("10 {n} ^ 7 mod"), "6", limit);
    ends_at(33_219_280, |n| format!("1 {n} << 3 mod"), "1", limit);
}

#[test]
fn lists_and_texts_past_the_limit_are_refused_unmade() {
    for (code, limit) in [
        ("1 50000001 range", "50,000,000 items"),
        ("1 1e30 range map { }", "50,000,000 items"),
        ("\"\" 1073741825 pad", "1 GiB"),
        ("1 2000 range \"\" 1000000 pad join", "1 GiB"),
        ("1e1000 dup 40000000 + range", "1 GiB"),
    ] {
        capped(GIB / 8).stdin(code).run().fails(limit);
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn items() {
    let (most, limit) = (50_000_000, "50,000,000 items");
    for code in [
        "1 N range len",
        "[] N times { true append } len",
        "2 N range [1] concat len",
    ] {
        ends_at(
            most,
            |n| code.replace('N', &n.to_string()),
            "50000000",
            limit,
        );
    }
    ends_at(
        most,
        |n| format!("\"\" {n} pad chars len"),
        "50000000",
        limit,
    );
    ends_at(most, |n| format!("0 2 {n} range unpack\nclear"), "", limit);
}

#[test]
#[ignore = "needs an optimised build"]
fn bytes_in_a_text() {
    let code = "\"x\" 30 times { dup concat } dup len print \"x\" concat";
    let ran = run(code);
    assert_eq!(ran.stdout, "1073741824\n");
    ran.fails("limit of 1 GiB");
}

fn sparse_file(bytes: u64) -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    File::create(&path).unwrap().set_len(bytes).unwrap();
    path
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let path = sparse_file(GIB + 1);
    for code in ["FILE read", "load FILE", "circle @FILE"] {
        let code = code.replace("FILE", &format!("{path:?}"));
        capped(GIB / 4).stdin(code).run().fails("limit of 1 GiB");
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn bytes_in_a_file() {
    let path = sparse_file(GIB);
    run(&format!("{path:?} read len")).prints("1073741824");
    run("\"/dev/zero\" read").fails("limit of 1 GiB");
}

#[test]
#[ignore = "needs an optimised build"]
fn tokens_in_a_statement() {
    let code = |n: usize| format!("[{}] len", "1 ".repeat(n - 3));
    ends_at(20_000_000, code, "19999997", "20,000,000 tokens");
}

#[test]
#[ignore = "needs an optimised build"]
fn one_long_line_for_a_solver() {
    let rule = |n| format!("\"a>=\" \"0\" {n} 3 - pad concat -> s\npartitions 1 $s");
    ends_at(10_000_000, rule, "OK", "10,000,000 bytes in a line");
    let wires = |n| format!("1 {n} range map {{ drop \"0-1\" }} \" \" join -> s\ncircle $s");
    ends_at(2_000_000, wires, "0", "2,000,000 wires");
    run("\"0-1 \" 27 times { dup concat } -> s\ncircle $s").fails("2,000,000 wires");
}

#[test]
fn values_that_a_word_takes_or_leaves() {
    let code = |n| format!("def many {{ {}}}\n[many] len", "1 ".repeat(n));
    ends_at(10_000, code, "10000", "10,000 values");
    let doubling = repeat(60, |n| format!("def w{} {{ w{n} w{n} }}", n + 1));
    run(&format!("def w0 {{ 1 }} {doubling}")).fails("10,000 values");
}

#[test]
fn values_that_a_word_holds() {
    let code = |n| format!("def f(x) {{ [{}] len }}\n1 f", "x neg ".repeat(n));
    run(&code(49_990)).prints("49990");
    run(&code(50_001)).fails("50,000 values");
}

/// Long lists and large items are ordered in steps that can be interrupted.
#[test]
fn order_is_right_past_one_step() {
    let halves = "0 30010 range map { 7919 * 30011 mod 3 div 2 / }";
    run(&format!(
        "{halves} sort  0 30010 range map {{ 3 div 2 / }} =="
    ))
    .prints("true");
    for (count, median) in [(30_011, "15005"), (30_010, "15004.5")] {
        let shuffled = format!("1 {count} range map {{ 7919 * {count} mod 1+ }}");
        run(&format!(
            "{shuffled} 0 append 1 1000000 << append median 1-"
        ))
        .prints(median);
    }
}

#[test]
fn bars_in_a_chart() {
    let bars = |n| run(&format!("1 {n} range chart"));
    assert_eq!(bars(100_000).output().lines().count(), 100_000);
    bars(100_001).fails("100,000 bars");
}
