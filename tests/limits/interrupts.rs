//! Ctrl-C ends a script by its signal, whatever it is doing.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::{GIB, capped};

/// Runs `setup`, presses Ctrl-C during `work`, and returns the message. Nothing is written to the
/// script's input or read from its output.
#[track_caller]
fn interrupt(setup: &str, work: &str) -> String {
    let mut command = capped(4 * GIB).command;
    // `time` writes to standard error, which tells that the work is about to start.
    command.args(["-e", setup, "-e", "time 0 drop", "-e", work]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let _open_input = child.stdin.take();
    let (mut errors, mut message) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    errors.read_line(&mut message).unwrap();
    sleep(Duration::from_millis(200));
    let press = format!("kill -INT {}", child.id());
    Command::new("sh").args(["-c", &press]).status().unwrap();

    for _ in 0..3_000 {
        if child.try_wait().unwrap().is_some() {
            break;
        }
        sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    errors.read_to_string(&mut message).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2), "{work}\n{message}");
    message
}

#[test]
fn endless_loops() {
    for work in [
        "while { true } { }",
        "1e30 times { }",
        "0 1 1e18 for { drop 1/3 + }",
        "def fib(n) { n 2 < if { n } else { n 1 - fib n 2 - fib + } } 99 fib",
        "while { true } { (rpn 1 2 +) drop }",
    ] {
        assert!(interrupt("", work).contains("interrupted"));
    }
}

#[test]
fn huge_numbers() {
    for work in [
        "1500000 ! str",
        "3 9000000 ^ 7 5000000 ^ /",
        "3 1 99999 << 7 99999 ^ powmod",
    ] {
        assert!(interrupt("", work).contains("interrupted"));
    }
}

#[test]
fn ordering_huge_items() {
    let list = "1 30000000 << -> n  1 1000000 range map { drop n }";
    for work in ["sort", "tally", "median"] {
        assert!(interrupt(list, work).contains("interrupted"));
    }
}

#[test]
fn waiting_on_a_pipe() {
    for work in [
        "\"-\" read",
        "\"/dev/stdin\" read",
        "circle @-",
        "while { true } { 1 print }",
    ] {
        interrupt("", work);
    }
}

#[test]
fn a_search_gives_its_bounds() {
    for work in [
        "tictactoe --size 8x8 --k 5",
        "circle --random 1 --size 50000",
    ] {
        let message = interrupt("", work);
        assert!(message.contains("known so far"), "{message}");
    }
}

#[test]
fn solvers_on_large_inputs() {
    for command in [
        "rpn --random 1 --size 1000000",
        "partitions --random 1 --size 200000",
        "columns --random 1 --size 100000",
        "reflow --random 1 --size 100000",
        "mhing --random 1",
    ] {
        let work = format!("while {{ true }} {{ ({command}) drop }}");
        assert!(interrupt("", &work).contains("interrupted"));
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn the_largest_lists_and_texts() {
    let list = "1 50000000 range map { dup * 1000000007 mod }";
    for work in ["sort", "str"] {
        interrupt(list, work);
    }
    for work in ["upper", "tokens"] {
        interrupt("\"größe \" 25 times { dup concat }", work);
    }
}

#[test]
fn it_stays_ignored_if_the_parent_ignores_it() {
    let mut command = Command::new("env");
    command.args(["--ignore-signal=INT", crate::RECKON]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for number in ["1", "2"] {
        writeln!(input, "{number} print").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), number);
        let press = format!("kill -INT {}", child.id());
        Command::new("sh").args(["-c", &press]).status().unwrap();
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
