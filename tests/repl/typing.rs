//! The preview, colour and completion.

use vt100::Color;

use crate::fresh;
use crate::screen::{CTRL_C, CTRL_Y, LEFT, OUT_OF_BUDGET, RIGHT, Screen, command, write};

const RED: Color = Color::Idx(1);
const YELLOW: Color = Color::Idx(3);
const BLUE: Color = Color::Idx(4);
const CYAN: Color = Color::Idx(6);

#[test]
fn each_key_previews_the_stack() {
    let (_home, mut repl) = fresh();
    repl.enter("10");
    repl.press("2")
        .previews("→ 10 2")
        .press(" 3")
        .previews("→ 10 2 3")
        .press(" +")
        .previews("→ 10 5");
    repl.press(RIGHT)
        .finish("\r")
        .ends_with("> 2 3 +\n2: 10\n1: 5");
}

#[test]
fn the_preview_says_what_would_happen_or_what_is_missing() {
    let (_home, mut repl) = fresh();
    for (line, preview) in [
        ("1 +", "`+` needs 2 values, but the stack has 1"),
        ("1 2 swpa", "unknown word `swpa`: try `swap`"),
        ("2 sq", "sqrt ( x -- root )"),
        ("[1 2] map { 2 *", "with } → [2 4]"),
        ("1 2 print", "→ prints 2 · 1"),
        ("def sq { dup * }", "→ sq ( _ -- _ )"),
        ("explain 1 2 +", "→ 3"),
        ("tictactoe", "tictactoe ROWS · Finds"),
        ("tictactoe OX.", "tictactoe ROWS · "),
        ("tictactoe OX. ... ...", "→ FIRST"),
        ("circle --random ", "--random SEED"),
        ("while { true } { }", OUT_OF_BUDGET),
        ("9 9 7 ^ ^", OUT_OF_BUDGET),
        ("tictactoe --size 8x8 --k 5", OUT_OF_BUDGET),
    ] {
        repl.paste(line).previews(preview).press(CTRL_C);
        repl.wait("an empty line", |screen| {
            screen.line() == ">" && screen.preview().is_empty()
        });
    }
}

#[test]
fn a_preview_has_no_effects() {
    let (home, mut repl) = fresh();
    repl.enter("1 -> x 5");
    repl.paste("drop 2 -> x def f { 1 } 6\nsave s.rpn")
        .shows("Enter runs it")
        .press(CTRL_C)
        .edits("");
    repl.enter("x")
        .ends_with("2: 5\n1: 1")
        .enter("f")
        .shows("unknown word `f`");
    assert!(!home.path().join("s.rpn").exists());
}

#[test]
fn the_preview_fits_a_screen_that_is_resized() {
    let (_home, mut repl) = fresh();
    repl.resize(24, 40);
    repl.paste("1 99 range unpack").previews("→ … 89 90");
    assert!(!repl.has_wrapped());
}

#[test]
fn ctrl_c_clears_a_line_and_ctrl_y_brings_it_back() {
    let (_home, mut repl) = fresh();
    repl.press("1 2")
        .edits("1 2")
        .press(CTRL_C)
        .edits("")
        .press(CTRL_Y)
        .edits("1 2");
    repl.press(CTRL_C).finish(CTRL_C).ends_with("Ctrl-D leaves");
}

#[test]
fn bytes_that_are_not_text_do_not_end_the_session() {
    let (_home, mut repl) = fresh();
    repl.enter("4")
        .finish(b"\xff")
        .shows("not UTF-8")
        .enter("1 +")
        .ends_with("1: 5");
}

#[test]
fn the_line_is_coloured_by_what_its_names_mean() {
    let (_home, mut repl) = fresh();
    repl.paste("def f { 1 } f g 25 ]")
        .edits("def f { 1 } f g 25 ]");
    assert_eq!(
        [14, 16, 18, 21].map(|column| repl.colour(column)),
        [BLUE, RED, CYAN, RED]
    );
}

#[test]
fn the_bracket_at_the_cursor_is_marked_with_its_match() {
    let (_home, mut repl) = fresh();
    let marked =
        |screen: &Screen| Vec::from_iter((2..12).filter(|&column| screen.colour(column) == YELLOW));
    repl.paste("[[1] \"[\" ]")
        .wait("the outer pair", |screen| marked(screen) == [2, 11]);
    repl.press(LEFT.repeat(7))
        .wait("the inner pair", |screen| marked(screen) == [3, 5]);
}

#[test]
fn no_color_leaves_the_preview_and_takes_the_colour() {
    let home = tempfile::tempdir().unwrap();
    let mut plain = command(home.path());
    plain.env("NO_COLOR", "1");
    let mut repl = Screen::start(plain, 24, 80);
    repl.paste("2 dup *")
        .previews("→ 4")
        .finish("\r")
        .enter("oops")
        .enter("help dup");
    let output = String::from_utf8_lossy(&repl.bytes);
    let is_colour = |code: &str| {
        code.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';')
            .starts_with('m')
    };
    assert!(!output.split("\x1b[").skip(1).any(is_colour));
}

#[test]
fn tab_completes_whatever_belongs_at_the_cursor() {
    let (home, mut repl) = fresh();
    write(&home.path().join("data/my hands.txt"), "");
    repl.enter("1 -> größe def triple { 3 * }");
    for (typed, completed) in [
        ("2 SQ", "2 sqrt"),
        ("2 trip", "2 triple"),
        ("grö", "größe"),
        ("def f(width) { wid", "def f(width) { width"),
        ("explain tict", "explain tictactoe"),
        ("1 (cir", "1 (circle"),
        ("circle --ra", "circle --random"),
        ("circle --random $g", "circle --random $größe"),
        ("mhing --rules r", "mhing --rules riichi"),
        ("mhing --rules=c", "mhing --rules=contest"),
        ("(rpn 1) .inf", "(rpn 1) .infix"),
        ("ans.ans", "ans.answer"),
        ("set pr", "set precision"),
        ("set angle d", "set angle deg"),
        ("help ke", "help keys"),
        ("load d", "load data/"),
        ("load ~/d", "load ~/data/"),
        ("mhing @data/m", "mhing @\"data/my hands.txt\""),
        ("\"data/", "\"data/my hands.txt\""),
    ] {
        repl.paste(typed)
            .press("\t")
            .edits(completed)
            .press(CTRL_C)
            .edits("");
    }
}

#[test]
fn tab_lists_words_with_their_effects() {
    let (_home, mut repl) = fresh();
    repl.press("1 2 sw")
        .previews("swap")
        .press(CTRL_C)
        .press("1 si\t");
    repl.shows("> 1 si\nsign   ( x -- sign )")
        .shows("sinh   ( x -- y )\n> 1 si");
}

#[test]
fn typing_past_the_edge_of_the_screen_leaves_the_rows_above() {
    let (_home, mut repl) = fresh();
    repl.resize(24, 20);
    repl.enter("7")
        .press("1 1 + 1 + 1 + 1 + 1 + 1 +")
        .previews("→ 7 7");
    repl.finish("\r")
        .ends_with("> 7\n1: 7\n> 1 1 + 1 + 1 + 1 +\n1 + 1 +\n2: 7\n1: 7");
}
