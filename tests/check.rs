//! `reckon check`, through the binary.

mod common;

use std::fs;

use common::{Ran, reckon};
use serde_json::Value;

/// Checks `main.rpn` in a folder that holds `files`.
fn check_files(files: &[(&str, &str)], args: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let args = [&["check", "main.rpn"], args].concat();
    let ran = reckon(&args).within(&folder).run();
    assert!(!folder.path().join("out.rpn").exists(), "a check wrote");
    ran
}

/// `FILE:LINE:COLUMN` for each problem.
fn places(ran: &Ran) -> Vec<String> {
    let place = |line| {
        let problem: Value = serde_json::from_str(line).unwrap();
        let file = problem["file"].as_str().unwrap().replace('\\', "/");
        format!("{file}:{}:{}", problem["line"], problem["column"])
    };
    ran.stderr.lines().map(place).collect()
}

#[track_caller]
fn finds(code: &str, expected: &[&str]) {
    let ran = check_files(&[("main.rpn", code)], &["--json"]);
    let expected = Vec::from_iter(expected.iter().map(|place| format!("main.rpn:{place}")));
    assert_eq!(places(&ran), expected, "{}", ran.stderr);
    assert_eq!(ran.status, i32::from(!expected.is_empty()));
    assert_eq!(ran.stdout, "");
}

#[test]
fn a_sound_script_passes_in_silence_and_is_not_run() {
    finds(
        "\"hello\" print\n1 0 /\nsave out.rpn\nwhile { true } { }",
        &[],
    );
    finds("tictactoe --size 8x8 --k 5\nreflow @-\n\"-\" read", &[]);
    finds("", &[]);
}

#[test]
fn every_problem_is_found_once() {
    finds(
        "1 2 swpa\n1+2 3 *\n\"open\nclear +",
        &["1:5", "2:1", "3:1", "4:7"],
    );
    finds("def f { nope 1 + }\n1 f f f +", &["1:9"]);
    finds("def f { 1 [ 2\n3 oops\n", &["1:7", "1:11", "2:3"]);
    finds("nope 1,5", &["1:1", "1:7"]);
}

#[test]
fn solver_arguments_are_read_wherever_they_stand() {
    finds("tictactoe OZ. ... ...", &["1:12"]);
    finds(
        "def f { true if { (tictactoe OZ. ... ...) drop } }",
        &["1:31"],
    );
    finds("explain circle 0-3 2-5 --timeot 1", &["1:24"]);
    finds(
        "\"OZ.\" -> row\ntictactoe $row ... ...\ncircle $rwo",
        &["3:9"],
    );
}

#[test]
fn session_commands_are_checked() {
    finds(
        "set angle dge\nset precision 0\nsave\nundo\nstack 1",
        &["1:11", "2:15", "3:1", "4:1", "5:7"],
    );
    finds("def mine { 1 }\nhelp mine\nset base 16\nquit", &[]);
}

#[test]
fn a_fault_in_a_data_file_points_there() {
    let files = [
        ("main.rpn", "circle @wires.txt"),
        ("wires.txt", "0-3\n2-x\n"),
    ];
    let ran = check_files(&files, &[]);
    assert!(ran.place().unwrap().starts_with("wires.txt:2:"), "{ran:?}");
    ran.fails("main.rpn:1:8");
}

#[test]
fn loads_are_followed_from_the_folder_of_their_file() {
    let files = [
        ("main.rpn", "load lib/a.rpn\nsquare cube + +"),
        ("lib/a.rpn", "load b.rpn\ndef cube { dup square * }\n2 3"),
        ("lib/b.rpn", "def square { dup * }\ndef bad { oops }"),
    ];
    let ran = check_files(&files, &["lib/a.rpn", "--json"]);
    assert_eq!(places(&ran), ["lib/b.rpn:2:11", "main.rpn:2:15"]);
}

#[test]
fn a_load_that_cannot_be_followed_hides_only_what_it_might_define() {
    finds("load missing.rpn\nsquare + +\n1+2", &["1:6", "3:1"]);
    finds("\"a.rpn\" -> file\nload $file\nsquare + +", &[]);
    check_files(&[("main.rpn", "load main.rpn")], &[]).fails_at("1:6", "cycle");
}

#[test]
fn redefining_the_word_of_another_file_is_a_warning() {
    let library = ("lib.rpn", "def f { 1 }\ndef f { 2 }");
    let ran = check_files(&[("main.rpn", "load lib.rpn\ndef f { 3 }"), library], &[]);
    assert_eq!((ran.status, ran.place()), (0, Some("main.rpn:2:5")));
    assert!(ran.stderr.starts_with("warning: this redefines `f`"));

    let twice = ("main.rpn", "load lib.rpn\nload ./lib.rpn");
    assert_eq!(check_files(&[twice, library], &[]).stderr, "");
}

#[test]
fn loads_are_limited() {
    let check = |loads| {
        let main = "load lib.rpn\n".repeat(loads);
        check_files(&[("main.rpn", &main), ("lib.rpn", "")], &[]).stderr
    };
    assert_eq!(check(1_000), "");
    assert!(check(1_001).contains("limit of 1,000"));
}

#[test]
fn one_statement_lists_a_hundred_faults() {
    let ran = check_files(&[("main.rpn", &"nope ".repeat(150))], &["--json"]);
    assert_eq!(places(&ran).len(), 101);
    ran.fails("50 more faults");
}

#[test]
fn late_slips_still_get_suggestions() {
    let code = "nope\n".repeat(100) + "def square { }\nsqaure swpa";
    let ran = check_files(&[("main.rpn", &code)], &[]);
    ran.fails("did you mean `square`?");
    ran.fails("did you mean `swap`?");
}

#[test]
fn an_unreadable_file_does_not_hide_the_others() {
    let files = [("main.rpn", "+"), ("other.rpn", "1 swpa")];
    let ran = check_files(&files, &["missing.rpn", "other.rpn"]);
    assert_eq!(ran.status, 2);
    for part in ["main.rpn:1:1", "missing.rpn", "`swap`", "2 errors"] {
        assert!(ran.stderr.contains(part), "{}", ran.stderr);
    }
    assert_eq!(reckon(&["check"]).run().status, 2);
}

#[test]
fn standard_input_is_checked() {
    let ran = reckon(&["check", "-"]).stdin("1\r\n2 swpa\r\n").run();
    ran.fails_at("<stdin>:2:3", "`swap`");
}

#[test]
fn the_examples_have_no_problems() {
    let ran = reckon(&["check"]).with_examples().run();
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
}
