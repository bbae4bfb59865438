//! The command line: its calls, options, streams, paths and exit statuses.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use common::{Ran, Run, reckon, script};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

const ESCAPE: char = '\u{1b}';

fn run(args: &[&str]) -> Ran {
    reckon(args).run()
}

/// A temporary folder that holds these files.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// Starts a run, and gives its output as it comes.
fn start(mut run: Run) -> (Child, BufReader<ChildStdout>) {
    let command = run.command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    (child, output)
}

fn next_line(output: &mut impl BufRead) -> String {
    output.lines().next().unwrap().unwrap()
}

fn objects(text: &str) -> Vec<Json> {
    text.lines()
        .map(|line| serde_json::from_str(line).expect(line))
        .collect()
}

#[test]
fn code_comes_from_options_a_file_or_standard_input() {
    let here = folder(&[("sum.rpn", "1 2\n+ 4")]);
    run(&["-e", "1 2", "-e", "+ 4"]).prints("3\n4");
    run(&["-e", "-5 # a line each", "-e", "[1", "-e", "2]"]).prints("-5\n[1 2]");
    reckon(&["sum.rpn"]).within(&here).run().prints("3\n4");
    reckon(&["-", "x"]).stdin("args").run().prints(r#"["x"]"#);
    script("").prints("");
}

#[test]
fn options_end_at_the_first_other_argument_or_at_two_dashes() {
    let here = folder(&[("show", "args"), ("-odd", "args")]);
    for (args, seen) in [
        (&["show"][..], "[]"),
        (
            &["-q", "show", "a b", "--json", "-e"],
            r#"["a b" "--json" "-e"]"#,
        ),
        (&["--", "-odd", "1"], r#"["1"]"#),
        (&["-e", "args", "-5", "-q"], r#"["-5" "-q"]"#),
        (&["-e", "args", "--", "--help"], r#"["--help"]"#),
        (
            &["-e", "args", "completions", "bash"],
            r#"["completions" "bash"]"#,
        ),
    ] {
        reckon(args).within(&here).run().prints(seen);
    }
}

#[test]
fn a_pipe_is_answered_line_by_line_with_no_prompt() {
    let (mut child, mut output) = start(reckon(&["-q"]));
    let mut input = child.stdin.take().unwrap();
    for (typed, answer) in [
        ("6 7 * dup print", "42"),
        ("[1\n2] print", "[1 2]"),
        ("rpn 1 +", "MALFORMED"),
    ] {
        writeln!(input, "{typed}").unwrap();
        assert_eq!(next_line(&mut output), answer);
    }
    drop(input);
    assert_eq!(next_line(&mut output), "42");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_error_stops_the_script_with_status_1_and_no_stack() {
    let ran = run(&[
        "-e",
        "5 \"before\" print",
        "-e",
        "\"é\" 1 0 /",
        "-e",
        "\"after\" print",
    ]);
    ran.fails_at("<code>:2:9", "division by zero");
    assert_eq!(ran.stdout, "before\n");
    script("\n+").fails_at("<stdin>:2:1", "needs 2 values");
}

#[test]
fn a_verdict_is_an_answer_and_quiet_prints_only_that() {
    run(&["-q", "-e", "tictactoe X.. ... ..."]).prints("INVALID");
    run(&["-e", "rpn 1 2 +"]).prints("3\n  infix     1 + 2");
}

#[test]
fn bad_usage_and_an_unreadable_script_have_status_2() {
    for (args, message) in [
        (&["--bogus"][..], "--bogus"),
        (&["-e"], "-e"),
        (&["--color", "blue"], "always"),
        (&["completions", "csh"], "bash"),
        (&["missing.rpn"], "cannot read `missing.rpn`"),
        (&["src"], "cannot read `src`"),
        (&["2", "3", "+"], "code goes after `-e`"),
        (&["tictactoe", "OX.", "...", "..."], "code goes after `-e`"),
    ] {
        let ran = run(args);
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(message),
            "{ran}"
        );
    }
    // A file that a script asks for is the script's fault.
    run(&["-e", "load missing.rpn"]).fails_at("1:6", "cannot read");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (child, mut output) = start(reckon(&["-e", "while { true } { 1 print }"]));
    assert_eq!(next_line(&mut output), "1");
    drop(output);
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
fn time_goes_to_standard_error() {
    let ran = run(&["-e", "time 1 2 +"]);
    ran.prints("3");
    assert!(ran.stderr.starts_with("time: "), "{ran}");
}

#[test]
fn json_has_an_object_for_each_value() {
    let code = r#"set base 16
        "a\n\"" print  [255 true []] 0.5 1/3 2 70 ^ 100 exp"#;
    let values = [
        r#""a\n\"""#,
        "[255,true,[]]",
        "0.5",
        "0.33333333333333333333",
        "1180591620717411303424",
        "2.6881171418161354484e43",
    ];
    let lines = values.map(|value| format!("{{\"value\":{value}}}"));
    run(&["--json", "-e", code]).prints(&lines.join("\n"));
}

#[test]
fn json_has_an_object_for_each_command() {
    let printed = |args: &[&str]| {
        objects(
            reckon(args)
                .stdin("rpn 1 2 +\nset angle\n(rpn 1 2 +)")
                .run()
                .output(),
        )
    };
    let whole =
        json!({"command": "rpn", "answer": 3, "input": "1 2 +", "infix": "1 + 2", "reason": ""});
    let setting = json!({"command": "set", "answer": "angle  rad\n"});
    assert_eq!(
        printed(&["--json"]),
        [whole.clone(), setting, json!({"value": whole})]
    );
    assert_eq!(
        printed(&["--json", "-q"])[0],
        json!({"command": "rpn", "answer": 3})
    );
}

#[test]
fn json_errors_go_to_standard_error_as_json() {
    let error = |args: &[&str], status| {
        let ran = run(&[&["--json", "--color=always"], args].concat());
        assert_eq!((ran.status, &*ran.stdout), (status, ""));
        let [error] = objects(&ran.stderr).try_into().unwrap();
        error
    };
    assert_eq!(
        error(&["-e", "1 swp"], 1),
        json!({"error": "unknown word `swp`", "file": "<code>", "line": 1, "column": 3,
            "help": "did you mean `swap`?", "fix": "swap"})
    );
    assert_eq!(
        error(&["-e", "def f { 0 inv }", "-e", "f"], 1)["trail"][0]["line"],
        2
    );
    assert!(error(&["missing.rpn"], 2)["error"].is_string());
    assert_eq!(
        error(&["--bogus"], 2),
        json!({"error": "unexpected argument '--bogus' found"})
    );
}

#[test]
fn a_pipe_has_colour_only_when_asked() {
    for (args, is_coloured) in [
        (&[][..], false),
        (&["--color", "auto"], false),
        (&["--color=always"], true),
    ] {
        let ran = reckon(args).env("NO_COLOR", "1").stdin("rpn 1\n+").run();
        assert_eq!(
            [&ran.stdout, &ran.stderr].map(|it| it.contains(ESCAPE)),
            [is_coloured; 2],
            "{ran}"
        );
    }
}

/// What a shell command shows on a terminal. `$0` in it is reckon.
#[cfg(unix)]
fn on_a_terminal(line: &str) -> String {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", line, common::RECKON]);
    command.env("TERM", "xterm");
    command.env_remove("NO_COLOR");
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let shown = std::io::read_to_string(pair.master.try_clone_reader().unwrap()).unwrap();
    child.wait().unwrap();
    shown
}

#[cfg(unix)]
#[test]
fn colour_is_decided_for_each_stream() {
    for (line, coloured) in [
        ("$0 ARGS", [true, true]),
        ("$0 ARGS | cat", [false, true]),
        ("{ $0 ARGS 2>&1 >&3 | cat; } 3>&1", [true, false]),
        ("NO_COLOR=1 $0 ARGS", [false, false]),
        ("NO_COLOR= $0 ARGS", [true, true]),
        ("$0 --color never ARGS", [false, false]),
        ("CLICOLOR=0 $0 ARGS", [false, false]),
        ("CLICOLOR_FORCE=1 $0 ARGS 2>&1 | cat", [true, true]),
    ] {
        let shown = on_a_terminal(
            &line
                .replace("$0", "\"$0\"")
                .replace("ARGS", "-e 'rpn 1' -e oops"),
        );
        let is_coloured = |mark| {
            shown
                .lines()
                .find(|it| it.contains(mark))
                .expect(&shown)
                .contains(ESCAPE)
        };
        assert_eq!(
            ["infix", "unknown word"].map(is_coloured),
            coloured,
            "{line}\n{shown}"
        );
    }
}

#[cfg(unix)]
#[test]
fn control_characters_reach_a_pipe_but_not_a_terminal() {
    let code = r#""a\u{1b}[2Jb" print"#;
    run(&["-e", code]).prints("a\u{1b}[2Jb");
    assert_eq!(
        on_a_terminal(&format!("\"$0\" -e '{code}'")).trim_end(),
        "a␛[2Jb"
    );
}

#[test]
fn it_describes_itself() {
    run(&["--version"]).prints(concat!("reckon ", env!("CARGO_PKG_VERSION")));
    let help = run(&["--help"]);
    for part in [
        "-e <CODE>",
        "--quiet",
        "--json",
        "--color",
        "completions",
        "Exit status",
    ] {
        assert!(help.output().contains(part), "{part}");
    }
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(
            run(&["completions", shell]).output().contains("no-init"),
            "{shell}"
        );
    }
}

#[test]
fn written_paths_start_from_the_script_and_others_from_the_working_folder() {
    let main = r#"load lib/inner.rpn
        rpn @n.txt
        "n.txt" -> path
        rpn @$path
        path read print
        save kept.rpn"#;
    let here = folder(&[
        ("n.txt", "1"),
        ("job/n.txt", "2"),
        ("job/lib/n.txt", "3"),
        ("job/main.rpn", main),
        (
            "job/lib/inner.rpn",
            "def fetch { (rpn @n.txt) .answer }\nrpn @\"n.txt\"",
        ),
    ]);
    let args = ["-q", "-e", "load job/main.rpn", "-e", "fetch"];
    reckon(&args).within(&here).run().prints("3\n2\n1\n1\n3");
    assert!(here.path().join("job/kept.rpn").exists());
}

#[test]
fn a_file_may_be_loaded_twice_but_not_in_a_cycle() {
    let here = folder(&[
        ("more.rpn", "1 +"),
        ("a.rpn", "load sub/b.rpn"),
        ("sub/b.rpn", "\nload ../a.rpn"),
    ]);
    let within = |args: &[&str]| reckon(args).within(&here).run();
    within(&["-e", "0", "-e", "load more.rpn", "-e", "load more.rpn"]).prints("2");
    within(&["a.rpn"]).fails_at("b.rpn:2:6", "this is a cycle");
}

#[test]
fn a_fault_is_shown_in_the_file_that_has_it_and_then_where_that_was_used() {
    let here = folder(&[("lib.rpn", "\ndef f { 0 inv }"), ("data.txt", "1 2\n3 x")]);
    for (code, places) in [
        ("load lib.rpn\n f", ["lib.rpn:2:11", "<code>:2:2"]),
        ("rpn @data.txt", ["data.txt:2:3", "<code>:1:5"]),
    ] {
        let ran = reckon(&["-e", code]).within(&here).run();
        let marks = ran
            .stderr
            .lines()
            .filter_map(|line| line.split_once("--> "));
        assert_eq!(Vec::from_iter(marks.map(|(_, place)| place)), places);
    }
}

#[test]
fn standard_input_is_the_same_text_each_time_unless_it_is_the_script() {
    let args = ["-q", "-e", "rpn @-", "-e", r#""-" read len "-" read"#];
    reckon(&args).stdin("1 2 +").run().prints("3\n5\n1 2 +");
    script("rpn @-").fails_at("1:5", "standard input is where the code comes from");
}

#[test]
fn the_colour_option_reaches_help_and_usage_errors() {
    for last in ["--help", "--oops"] {
        let never = reckon(&["--color", "never", last]).env("CLICOLOR_FORCE", "1");
        assert!(!never.run().to_string().contains(ESCAPE));
        assert!(run(&["--color=always", last]).to_string().contains(ESCAPE));
    }
}

#[test]
fn the_man_page_has_every_option_and_tool() {
    let (page, help) = (
        run(&["--man"]).output().replace(r"\-", "-"),
        run(&["--help"]),
    );
    let words = help.output().split([' ', ',', '\n', '`']);
    for part in
        words
            .filter(|word| word.starts_with("--"))
            .chain([".TH reckon 1", "reckon fmt", "--check"])
    {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn what_looks_like_a_date_is_not_advised_as_arithmetic() {
    for code in [
        "01-03-2024",
        "1/3/2024",
        "2024-13-45",
        "2024-03",
        "2024-11",
        "1-Mar-24",
        "555-0100",
    ] {
        let ran = run(&["-e", code]);
        ran.fails("date");
        assert!(!ran.stderr.contains("RPN"), "{ran}");
    }
    run(&["-e", "10-3"]).fails("`10 3 -`");
}
