//! What Enter does, and the stack after it.

use crate::fresh;
use crate::screen::{CTRL_C, CTRL_D, Screen, command};

#[test]
fn lost_digits_and_doubles_are_marked() {
    let (_home, mut repl) = fresh();
    repl.enter("0.1 float").shows("≈0.1 (float)");
    repl.enter("2 sqrt inv 3500 times { dup 1 swap - * 3.9 * }")
        .shows("digits left)");
    repl.enter("500 times { dup 1 swap - * 3.9 * }")
        .shows("≈? (all digits lost)");
}

#[test]
fn the_stack_is_numbered_with_its_top_last() {
    let (_home, mut repl) = fresh();
    repl.enter("2 3 + 6 ~ 7 * -")
        .ends_with("> 2 3 + 6 ~ 7 * -\n1: 47");
    repl.enter("1/3 2 sqrt")
        .ends_with("3: 47\n2: 1/3  ≈ 0.33333333333333333333\n1: ≈1.4142135623730950488");
    repl.enter("clear").ends_with("> clear\n(empty)");
    repl.enter("tictactoe OX. ... ...").shows("\nFIRST\n");
    assert_eq!(repl.press(CTRL_D).status(), 0);
}

#[test]
fn long_values_are_cut_and_say_their_size() {
    let (_home, mut repl) = fresh();
    repl.resize(24, 40);
    repl.enter("2 300 ^")
        .ends_with("1: 203703597…183397376 (91 digits)");
    repl.enter("1 1000 range")
        .ends_with("1: [1 2 3 4 5 6 7 8 9 10 …] (1000 items)");
    repl.enter("str")
        .ends_with("1: \"[1 2 3 4 5 6 7 8…\" (3894 characters)");
    repl.enter("0 1 200 for { inv + }")
        .ends_with("1: 5.8780309481214444761…");
    repl.enter("set precision 90\npi")
        .ends_with("1: ≈3.1415926535897932384626433832795029");
    assert!(!repl.has_wrapped());
    repl.enter("clear 10 3000000 ^")
        .ends_with("1: 1e3000000 (rounded)");
}

#[test]
fn a_deep_stack_shows_its_top_and_stack_shows_it_all() {
    let (_home, mut repl) = fresh();
    repl.enter("11 20 range unpack")
        .shows("…  2 more values\n8: 13\n")
        .ends_with("2: 19\n1: 20");
    repl.enter("stack")
        .shows("> stack\n10: 11\n 9: 12\n")
        .ends_with(" 1: 20");
}

#[test]
fn control_characters_in_a_text_do_not_reach_the_terminal() {
    let (_home, mut repl) = fresh();
    repl.enter(r#""\u{1b}[2J\u{7}" dup print"#)
        .ends_with("␛[2J␇\n1: \"\\u{1b}[2J\\u{7}\"");
    repl.paste("dup print").previews("→ prints ␛[2J");
    assert!(!String::from_utf8_lossy(&repl.bytes).contains("\x1b[2J"));
}

#[test]
fn a_failed_line_changes_nothing() {
    let (_home, mut repl) = fresh();
    repl.enter("1 2 3 -> x");
    repl.enter("9 -> x + 0 /")
        .shows("division by zero")
        .ends_with("2: 1\n1: 2");
    repl.enter("x").ends_with("3: 1\n2: 2\n1: 3");
}

#[test]
fn ctrl_c_stops_a_run_and_takes_it_back() {
    let (home, mut repl) = fresh();
    let fifo = std::process::Command::new("mkfifo")
        .arg(home.path().join("pipe"))
        .status();
    assert!(fifo.unwrap().success());
    repl.enter("7");
    for (number, work) in ["while { true } { }", "\"pipe\" read"]
        .into_iter()
        .enumerate()
    {
        repl.paste(&format!("drop {number} print {work}"))
            .press("\r");
        repl.wait("the run", |screen| {
            screen.text().ends_with(&format!("\n{number}"))
        });
        repl.finish(CTRL_C).shows("interrupted").ends_with("1: 7");
    }
    repl.enter("1 +").ends_with("1: 8");
}

#[test]
fn undo_and_redo_go_by_line() {
    let (_home, mut repl) = fresh();
    repl.enter("255")
        .enter("set base 16")
        .enter("1 +")
        .ends_with("1: 0x100");
    repl.enter("undo")
        .ends_with("1: 0xff")
        .enter("undo")
        .ends_with("1: 255");
    repl.enter("redo").ends_with("1: 0xff");
    repl.enter("def f { 1 }")
        .enter("undo")
        .enter("f")
        .shows("unknown word `f`");
}

#[test]
fn an_open_bracket_carries_on_to_the_next_line() {
    let (_home, mut repl) = fresh();
    repl.press("def sq {\rdup *\r}").finish("\r");
    repl.press("\"\"\"\rab\r\"\"\" len sq")
        .finish("\r")
        .ends_with("1: 9");
}

#[test]
fn tab_indents_a_later_row() {
    let (_home, mut repl) = fresh();
    repl.press("\"\"\"\r\t\tab\r\"\"\" len")
        .finish("\r")
        .ends_with("1: 5");
}

#[test]
fn a_pasted_script_runs_as_typed_up_to_its_first_error() {
    let (_home, mut repl) = fresh();
    repl.enter("# Doubles.\r\ndef twice {\r\n\t2 *\r\n}\r\n4 twice\r\n")
        .ends_with("1: 8");
    repl.enter("1 +\nnonsense\n100")
        .shows("<repl>:2:1")
        .ends_with("1: 9");
    // A terminal that does not mark a paste sends it as keys.
    repl.press("1 +\r2 *\r").shows("1: 20");
}

#[test]
fn save_and_load_carry_a_session_over() {
    let (home, mut repl) = fresh();
    repl.enter("def sq { dup * } 3 -> x 1/2")
        .enter("save work.rpn");
    assert_eq!(repl.paste("quit").press("\r").status(), 0);
    Screen::open(home.path())
        .enter("load work.rpn")
        .enter("x sq")
        .ends_with("2: 0.5\n1: 9");
}

#[test]
fn the_overview_fits_a_screen() {
    let home = tempfile::tempdir().unwrap();
    for columns in [80, 40] {
        let mut repl = Screen::start(command(home.path()), 24, columns);
        repl.enter("1 2 3")
            .enter("help")
            .shows("> help\n")
            .shows("Ctrl-D");
        assert!(!repl.has_wrapped());
    }
}

#[test]
fn a_dumb_terminal_gets_plain_lines() {
    let home = tempfile::tempdir().unwrap();
    let mut dumb = command(home.path());
    dumb.env("TERM", "dumb");
    let mut repl = Screen::start(dumb, 24, 80);
    repl.press("[1\r2] sum\r").shows("1: 3");
    assert!(!repl.bytes.contains(&0x1b));
}

#[test]
fn ctrl_c_on_a_dumb_terminal_drops_only_what_was_typed_before_it() {
    let home = tempfile::tempdir().unwrap();
    let mut dumb = command(home.path());
    dumb.env("TERM", "dumb");
    let mut repl = Screen::start(dumb, 24, 80);
    repl.press("[1\r2").shows("[1\n2").press(CTRL_C).shows("^C");
    repl.press("[3\r4] sum\r").shows("1: 7\n>");
    repl.press("1 +\r").shows("1: 8\n>");
    assert!(!repl.text().contains("interrupted"));
}

#[cfg(unix)]
#[test]
fn json_output_holds_nothing_else() {
    let home = tempfile::tempdir().unwrap();
    let mut shell = command(home.path());
    let wrapper = ["/bin/sh", "-c", "exec \"$0\" --json > out"];
    shell.get_argv_mut().splice(..0, wrapper.map(Into::into));
    let mut repl = Screen::start(shell, 24, 80);
    repl.enter("1 2 print").ends_with("1: 1").press(CTRL_D);
    assert_eq!(repl.status(), 0);
    let output = std::fs::read_to_string(home.path().join("out")).unwrap();
    assert_eq!(output, "{\"value\":2}\n");
}

#[cfg(unix)]
#[test]
fn a_dumb_terminal_keeps_its_prompt_out_of_the_output() {
    let home = tempfile::tempdir().unwrap();
    let mut shell = command(home.path());
    let wrapper = ["/bin/sh", "-c", "TERM=dumb exec \"$0\" --json > out"];
    shell.get_argv_mut().splice(..0, wrapper.map(Into::into));
    let mut repl = Screen::start(shell, 24, 80);
    repl.press("1 2 print\r").shows("1: 1\n>").press(CTRL_D);
    assert_eq!(repl.status(), 0);
    let output = std::fs::read_to_string(home.path().join("out")).unwrap();
    assert_eq!(output, "{\"value\":2}\n");
}
