//! `reckon -n`, and the words that reach outside a script.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use common::{Ran, quiet, reckon};

fn filter(args: &[&str], input: &str) -> Ran {
    reckon(args).stdin(input).run()
}

#[test]
fn code_that_takes_values_gets_the_fields() {
    filter(&["-n", "-e", "2 *"], "1\n\n2\r\n \t\n3").prints("2\n4\n6");
    filter(&["-n", "-e", "swap"], " a\u{3000}1.50 \n").prints("1.5\ta");
    filter(&["-n", "-e", "drop"], "1\n").prints("");
    filter(&["-n", "-e", "[1 2] sum -> sum", "-e", "sum +"], "1\n2\n").prints("4\n5");
    let ran = filter(&["-n", "-e", "+"], "1 2\n\n1 2 3\n");
    ran.fails_at("<stdin>:3:1", "has 3 fields, but the code takes 2");
    assert_eq!(ran.stdout, "3\n");
}

#[test]
fn only_plain_decimals_are_numbers() {
    let numbers = "0\n-12.50\n.5\n12345678901234567890.000000000000000000001\n";
    let texts = "007\n0x10\n1/2\n1e5\n1_000\n-\n.\n1.\n1.2.3\n+5\n1,5\n";
    for (input, kind) in [(numbers, "number"), (texts, "text")] {
        let ran = filter(&["-n", "-e", "$1 type"], input);
        assert_eq!(
            ran.stdout,
            format!("{kind}\n").repeat(input.lines().count())
        );
    }
    filter(&["-n", "-e", "$0"], " 1.50  x\n").prints(" 1.50  x");
}

#[test]
fn fields_part_at_the_separator() {
    filter(&["-F", ",", "-e", "[$1 $2 $3 $-1]"], "a b,, 5,\n").prints(r#"["a b" "" 5 ""]"#);
    filter(&["-F", r"\t", "-e", "$2"], "a b\tc d\n").prints("c d");
    filter(&["-F", "→→", "-e", "$-1 $1"], "a→b→→c\n").prints("c\ta→b");
    assert_eq!(filter(&["-F", "", "-e", "$1"], "").status, 2);
    assert_eq!(filter(&["-F,", "--csv", "-e", "$1"], "").status, 2);
}

#[test]
fn an_error_shows_the_line_and_can_be_caught() {
    filter(&["-n", "-e", "$3"], "1 2 3\n1 2\n").fails_at("<stdin>:2:1", "there is no `$3`");
    let ran = filter(&["-n", "-e", "$1 2 *"], "1\nN/A\n");
    ran.fails_at("<code>:1:6", "<stdin>:2:1");
    filter(&["-n", "-e", "try { $2 } else { drop 0 }"], "1\n1 2\n").prints("0\n2");
    filter(&["-n", "-e", "$1", "no-such-file"], "").fails("cannot read `no-such-file`");
    let long = "x".repeat(10_000_001);
    filter(&["-n", "-e", "$1"], &long).fails("10,000,000 bytes");
}

#[test]
fn faults_in_the_code_are_found_before_any_line_is_read() {
    for (args, message) in [
        (&["-e", "$1", "--end", "totl"][..], "unknown word `totl`"),
        (&["-e", "$1 $12.50"], "money cannot be written"),
        (&["-e", "$name"], "only with `--csv`"),
        (&["-e", "+", "--csv"], "one record"),
        (&["-e", "set base 2"], "`--begin`"),
        (&["-e", "$1 pack"], "whole stack"),
        (&["-e", "$1 continue"], "leaves 1 more value"),
        (&["-e", "$1", "--begin", "$1"], "no line"),
    ] {
        let ran = filter(&[&["-n"], args].concat(), "1\n");
        ran.fails(message);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn the_three_parts_share_their_names() {
    let code = "def sq { dup * }\n$1 2 == if { continue } $1 4 == if { break } add $1 sq + -> s";
    let begin = "0 -> s def add { s $1 + }";
    let ran = filter(
        &["--begin", begin, "-e", code, "--end", "s 1"],
        "1\n2\n3\n4\n5\n",
    );
    ran.prints("14\n1");
    filter(&["-n", "-e", "$0 -> x (rpn $x) .answer"], "1 2 +\n").prints("3");
    filter(&["--json", "-n", "-e", "$1 $2"], "a 1\n").prints(r#"{"value":["a",1]}"#);
    let ran = filter(&["-e", "$1 print 3 exit", "--end", "9"], "1\n2\n");
    assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (3, "1\n", ""));
}

#[test]
fn each_table_has_its_own_header() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("a"),
        "Title\n\nUnit Price;n\n1.200,5;2\n",
    )
    .unwrap();
    std::fs::write(folder.path().join("b"), "n,unit_price\n3,0.1\n").unwrap();
    let run = |code| {
        reckon(&["--csv", "-e", code, "a", "b"])
            .within(&folder)
            .run()
    };
    run("$unit-price $n *").prints("2401\n0.3");
    run("to-json").prints("{\"Unit Price\":1200.5,\"n\":2}\n{\"n\":3,\"unit_price\":0.1}");
    run("$2 $0").prints("2\t1.200,5;2\n0.1\t3,0.1");
    run("$cost").fails_at("a:4:1", "no field `cost`");
    let late = format!("n,m\n{}x,1\n", "1,1\n".repeat(2000));
    filter(&["--csv", "-e", "$n drop"], &late).fails_at("<stdin>:2002:1", "`n`");
}

#[test]
fn json_lines_are_records() {
    let input = "{\"a\": {\"b\": 0.1}}\n\n{\"a\": {\"b\": 0.2}, \"c\": 1}\n";
    filter(&["--jsonl", "-e", "len $a.b 3 *"], input).prints("1\t0.3\n2\t0.6");
    filter(&["--jsonl", "-e", "$c"], input).fails_at("<stdin>:1:1", "no field `c`");
    let begin = "def a { $a }";
    let escaped = r#"{"x": [{"a": 1}], "\u0061": {"x": 2}}"#;
    filter(&["--jsonl", "--begin", begin, "-e", "a"], escaped).prints("[x: 2]");
    filter(&["--jsonl", "-e", "$a"], r#"{"a": 1, "b": [1,]}"#).fails("no comma after");
    filter(&["--jsonl", "-e", "$-1"], "[1, 2]\n").prints("2");
    filter(&["--jsonl", "-e", "drop"], "1\n{\"a\" 1}\n").fails_at("<stdin>:2:6", "needs `:`");
}

#[test]
fn each_line_is_answered_before_the_next_arrives() {
    let streamed = r#""-" each-line { number 2 * print }"#;
    for args in [
        &["-n", "-e", "2 *"][..],
        &["--jsonl", "-e", "2 *"],
        &["-e", streamed],
    ] {
        let mut command = reckon(args).command;
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for n in 1..4 {
            writeln!(child.stdin.as_ref().unwrap(), "{n}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), (2 * n).to_string());
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn streamed_input_cannot_be_read_again() {
    let count = r#"0 "-" each-line { drop 1 + }"#;
    filter(&["-e", count, "-e", r#""-" read"#], "a\n").fails("has been streamed");
    filter(&["-e", r#""-" read len"#, "-e", count], "a\n\nb").prints("4\n3");
}

#[test]
fn an_error_in_each_line_shows_the_line() {
    filter(&["-e", r#""-" each-line { number drop }"#], "1\nN/A\n").fails("<stdin>:2:1");
    let later = filter(
        &["-e", r#""-" each-line { drop break }"#, "-e", "1 0 /"],
        "1\n",
    );
    assert!(later.status == 1 && !later.stderr.contains("<stdin>"));
}

#[test]
fn write_replaces_a_file_unless_it_is_read_only() {
    let folder = tempfile::tempdir().unwrap();
    let run = |code| reckon(&["-e", code]).within(&folder).run();
    run(r#""long" "f" write "é" "f" write "f" read"#).prints("é");
    let path = folder.path().join("f");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    run(r#""x" "f" write"#).fails("read-only");
    run(r#""f" read json"#).fails_at("f:1:1", "needs a value");
}

#[test]
fn exit_is_not_caught_and_prints_no_stack() {
    let ran = quiet(r#"1 "why" eprint try { 7 exit } else { print }"#);
    assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (7, "", "why\n"));
}

#[test]
fn a_sandbox_neither_writes_nor_draws_nor_reads_the_environment() {
    for code in [
        r#""x" "never" write"#,
        r#""PATH" env"#,
        "set seed 1\n1 6 random",
        "[1] shuffle",
    ] {
        let error = reckon::Session::default().eval(code).unwrap_err();
        assert!(error.stop.is_some(), "{code}");
    }
}
