//! Code far longer than anyone writes by hand. A step that took quadratic time would reach the cap.

use crate::{repeat, run};

#[test]
fn a_long_line() {
    run(&format!("0{}", " 1 +".repeat(200_000))).prints("200000");
    run(&format!("def f {{ 0{} }} f", " 1 +".repeat(30_000))).prints("30000");
    run(&format!("[{}] sum", "2, ".repeat(200_000))).prints("400000");
}

#[test]
#[ignore = "needs an optimised build"]
fn ten_million_tokens_on_a_line() {
    run(&format!("0{}", " 1 +".repeat(5_000_000))).prints("5000000");
}

#[test]
fn a_long_line_of_faults() {
    run(&"sqrtt ".repeat(1_000_000)).fails_at("1:1", "unknown word");
    run(&") ".repeat(1_000_000)).fails_at("1:1", "closes nothing");
}

#[test]
fn thousands_of_variables_in_one_word_or_block() {
    const COUNT: usize = 8_000;
    let set = repeat(COUNT, |n| {
        format!("[{n}] -> v{n} 2 times {{ v{n} 1 append -> v{n} }}")
    });
    let total = repeat(COUNT, |n| format!("v{n} sum +"));
    let expected = (COUNT * (COUNT + 3) / 2).to_string();
    run(&format!("def f {{ {set} 0 {total} }} f")).prints(&expected);
    run(&format!("1 times {{ {set} 0 {total} print }}")).prints(&expected);
}

#[test]
fn thousands_of_nested_blocks_in_one_word() {
    let nest = format!(
        "{}x 1 + -> x {}",
        "1 times { true if { ".repeat(60),
        "} } ".repeat(60)
    );
    run(&format!("def f(x) {{ {}x }} 0 f", nest.repeat(50))).prints("50");
}

#[test]
fn a_long_chain_of_words() {
    let words = repeat(10_000, |n| format!("def w{} {{ w{n} 1 + }}\n", n + 1));
    run(&format!("def w0 {{ 0 }} {words} w10000")).prints("10000");
}
