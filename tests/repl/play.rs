//! `play`, and the suggestion at the end of a report.

use crate::fresh;
use crate::screen::{CTRL_C, CTRL_D, Screen, history_file};

/// Types a line, and waits for `reply` and then the game's prompt.
#[track_caller]
fn say(screen: &mut Screen, line: &str, reply: &str, prompt: &str) {
    let from = screen.bytes.len();
    screen.press(line).press("\r").wait(reply, |screen| {
        String::from_utf8_lossy(&screen.bytes[from..]).contains(reply) && screen.line() == prompt
    });
}

#[test]
fn tictactoe_answers_each_move_and_punishes_a_slip() {
    let (home, mut screen) = fresh();
    say(&mut screen, "play tictactoe", "DRAW: Best play", "O>");
    say(&mut screen, "A1", "X plays b2.", "O>");
    say(&mut screen, "b2", "b2 is taken", "O>");
    say(&mut screen, "d9 [", "not a cell", "O>");
    say(&mut screen, "b1", "X plays c1.", "O>");
    say(&mut screen, "hint", "Try a3: it holds the draw", "O>");
    say(&mut screen, "c3", "SECOND: reckon has won", ">");
    screen.enter("2 3 +").ends_with("1: 5");
    let history = std::fs::read_to_string(history_file(home.path())).unwrap();
    assert!(history.contains("play tictactoe") && !history.contains("hint"));
}

#[test]
fn a_game_takes_the_solvers_arguments_and_can_be_undone_and_won() {
    let (_home, mut screen) = fresh();
    say(
        &mut screen,
        "play tictactoe XX. OO. ... --first X",
        "You can force a win",
        "X>",
    );
    say(&mut screen, "undo", "no move to undo", "X>");
    say(&mut screen, "c2", "O plays c1", "X>");
    say(&mut screen, "undo", "You can force a win", "X>");
    say(&mut screen, "c1", "FIRST: You have won", ">");
    say(&mut screen, "play tictactoe X.. ... ...", "--first X", ">");
    say(
        &mut screen,
        "play tictactoe OOO XX. ...",
        "over already",
        ">",
    );
    say(&mut screen, "play circle 0-1", "not a game", ">");
}

#[test]
fn a_board_too_hard_to_solve_still_gets_a_move() {
    let (_home, mut screen) = fresh();
    say(
        &mut screen,
        "play tictactoe --size 8x8",
        "too early to tell",
        "O>",
    );
    say(&mut screen, "swap", "O plays", "X>");
    say(&mut screen, "quit", "quit", ">");
}

#[test]
fn ctrl_c_and_ctrl_d_leave_the_game_but_not_the_repl() {
    let (_home, mut screen) = fresh();
    for key in [CTRL_C, CTRL_D] {
        say(&mut screen, "play tictactoe", "You are O", "O>");
        screen.finish(key);
    }
    screen.enter("8 -> play").press("play 1 +").previews("→ 9");
}

#[test]
fn a_report_suggests_a_line_that_works() {
    let (home, mut screen) = fresh();
    screen.enter("tictactoe --size 4x3 --k 2 --first X");
    let line = "play tictactoe $ans.input --k 2 --first X";
    screen.ends_with(&format!("  next: `{line}` plays on from here"));
    say(&mut screen, line, "You are X, and 2 in a row win", "X>");
    screen.finish(CTRL_D);
    screen
        .enter("(rpn 1 2 +) print")
        .ends_with("3\n  infix     1 + 2");

    screen
        .press("rpn 1 --svg tree.svg")
        .previews("Enter runs it");
    assert!(!home.path().join("tree.svg").exists());
    screen.finish("\r");
    assert!(home.path().join("tree.svg").exists());
}

#[test]
fn mhing_grades_each_discard() {
    let (_home, mut screen) = fresh();
    say(
        &mut screen,
        "play mhing 3445m2468p23567s7z",
        "3445m",
        "discard>",
    );
    say(&mut screen, "hint", "Try 4m.", "discard>");
    say(&mut screen, "9m", "not a card in this hand", "discard>");
    for (card, grade) in [
        (
            "4m",
            "Best: it leaves 3 draws from a win, with 41 useful tiles",
        ),
        ("2p", "Fair: it leaves 3 draws from a win, with 27"),
        ("6s", "The best was 4m"),
    ] {
        say(&mut screen, card, grade, "discard>");
        say(&mut screen, "undo", "3445m", "discard>");
    }
    screen.shows("Poor: it leaves 4 draws").finish(CTRL_D);
    say(&mut screen, "play mhing", "--random", "discard>");
}

#[test]
fn following_the_hints_wins_a_hand() {
    for rules in ["riichi", "contest"] {
        let (_home, mut screen) = fresh();
        let start = format!("play mhing --random 5 --rules {rules}");
        say(&mut screen, &start, "drawn", "discard>");
        while screen.line() != ">" {
            say(&mut screen, "hint", "Try ", "discard>");
            let card = screen.text().rsplit_once("Try ").unwrap().1[..2].to_string();
            let from = screen.bytes.len();
            screen.press(card).press("\r").wait("a grade", |screen| {
                String::from_utf8_lossy(&screen.bytes[from..]).contains("Best:")
                    && screen.line().ends_with('>')
            });
        }
        screen.shows("The hand has won");
    }
}
