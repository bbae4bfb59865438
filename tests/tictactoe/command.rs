//! The command, through the binary.

use crate::common::{quiet, reckon, script};

#[test]
fn a_result_has_its_fields() {
    let fields =
        |board| format!("(tictactoe {board}) -> r [r.answer r.turn r.move r.next r.reason]");
    quiet(&fields("OO. XX. ...")).prints(r#"["FIRST" "O" "c1" ["OOO" "XX." "..."] ""]"#);
    quiet(&fields("XX. O.. ... --first x")).prints(r#"["FIRST" "O" "c1" ["XXO" "O.." "..."] ""]"#);
    quiet(&fields("OO. XXX O..")).prints(r#"["SECOND" "" "" [] ""]"#);
    quiet(&fields("OOO XX. X..")).prints(r#"["INVALID" "" "" [] "X moved after O had won"]"#);
}

#[test]
fn the_input_reads_back_with_the_same_options() {
    for options in [
        "--size 3x3",
        "--size 6x5 --k 4 --first X",
        "--size 9x1 --k 3",
        "--size 1x16 --k 2",
    ] {
        let code = format!(
            "(tictactoe --random 5 {options}) -> r r.input -> rows (tictactoe $rows {options}) -> again
             [r.input r.answer r.move] [again.input again.answer again.move] =="
        );
        quiet(&code).prints("true");
    }
}

#[test]
fn playing_out_next_reaches_the_answer() {
    for (size, answer) in [
        ("3x3", "DRAW"),
        ("5x5", "DRAW"),
        ("6x6", "FIRST"),
        ("8x8", "FIRST"),
    ] {
        let k = if size == "3x3" { 3 } else { 4 };
        let code = format!(
            "(tictactoe --size {size} --k {k}) -> game
             while {{ game.turn \"\" != }} {{ game.next -> rows (tictactoe $rows --k {k}) -> game }}
             game.answer"
        );
        quiet(&code).prints(answer);
    }
}

#[test]
fn pictures_fit_the_terminal() {
    for width in [80, 40] {
        for size in [
            "3x3",
            "8x8",
            "9x4 --k 4",
            "16x4 --k 7",
            "64x1 --k 4",
            "1x64 --k 4",
        ] {
            let code = format!("explain tictactoe --random 2 --size {size}");
            let ran = reckon(&["-e", &code])
                .env("COLUMNS", width.to_string())
                .run();
            let widest = ran.output().lines().map(|line| line.chars().count()).max();
            assert!(widest <= Some(width), "{}", ran.stdout);
        }
    }
}

#[test]
fn explain_gives_each_move_and_the_best_line() {
    let ran = script("explain tictactoe O.. .X. ..O");
    for part in [
        "1 │ O │ = │ - │",
        "2 │ = │ X │ = │",
        "3 │ - │ = │ O │",
        "It is a draw.",
        "positions",
    ] {
        assert!(ran.output().contains(part), "no {part} in:\n{}", ran.stdout);
    }
}

#[test]
fn a_timeout_gives_what_is_known() {
    quiet("tictactoe --size 8x8 --timeout 0.05").fails("the answer is FIRST or DRAW");
}

#[test]
fn bad_input_is_pointed_at() {
    for (arguments, column, message) in [
        ("", 1, "needs a board"),
        ("OX. .Q. ...", 16, "`Q` is not a mark"),
        (
            r#"{"OX.", "..", "..."}"#,
            20,
            "is 2 wide, but the first is 3",
        ),
        ("0X. ... ...", 11, "the letter `O`"),
        ("4x4", 11, "write `--size 4x4`"),
        ("[]", 11, "at least one cell"),
        ("--size 0x3", 18, "at least one cell"),
        ("--size 13x5", 18, "limit of 64 cells"),
        ("--size 99999999999999999999x2", 18, "limit of 64 cells"),
        ("--size 3x", 18, "columns by rows"),
        ("--size 4x4 ... ... ...", 22, "this board is 3x3"),
        ("......... --k 10", 25, "1 to 9 cells long"),
        ("--random 1 --k 4", 26, "1 to 3 cells long"),
    ] {
        quiet(&format!("tictactoe {arguments}")).fails_at(&format!("1:{column}"), message);
    }
}

#[test]
fn a_fault_in_a_file_is_pointed_at_there() {
    let ran = reckon(&["-e", "tictactoe @-"])
        .stdin("Today's puzzle\r\nO X .\r\n. ? .\r\n")
        .run();
    ran.fails_at("<stdin>:3:3", "`?` is not a mark");
}

#[test]
fn a_saved_board_of_one_row_stays_one_row() {
    let folder = tempfile::tempdir().unwrap();
    let run = |code| reckon(&["-e", code]).within(&folder).run();
    run("(tictactoe --size 9x1 --k 3) -> game\nsave game.rpn").prints("");
    run("load game.rpn\ngame.input").prints(r#"["........."]"#);
}

#[test]
fn rows_may_be_lists_of_cells() {
    quiet("(tictactoe [[O X . .] [. . . .]] --k 3) .input").prints(r#"["OX.." "...."]"#);
    quiet(r#""OX...... ........" tokens map { chars } -> rows (tictactoe $rows) .input"#)
        .prints(r#"["OX......" "........"]"#);
    for (board, message) in [
        (
            "[O X . .] [. .] [. . .]",
            "this row is 2 wide, but the first is 4 wide",
        ),
        (
            "[O X .] [. . .] --size 2x3",
            "this board is 3x2, which is not the size given",
        ),
    ] {
        let ran = quiet(&format!("tictactoe {board}"));
        assert!(ran.stderr.contains(message), "{}", ran.stderr);
    }
}

#[test]
fn a_board_that_x_started_mentions_the_option() {
    let mentions = |board| {
        script(&format!("tictactoe {board}"))
            .output()
            .contains("`--first X`")
    };
    assert!(mentions("X.. ... ..."));
    assert!(!mentions("XX. ... ...") && !mentions("XO. ... ..."));
}

#[test]
fn an_argument_may_be_a_field() {
    quiet("tictactoe OO. XX. ...\ntictactoe $ans.next\nans.input")
        .prints("FIRST\nFIRST\n[\"OOO\" \"XX.\" \"...\"]");
    quiet("def after(game) { (tictactoe $game.next) .turn } (tictactoe --size 3) after")
        .prints("X");
    quiet("(rpn 4) -> side\n1 2 for { drop (tictactoe --size=$side.answer) .input len print }")
        .prints("4\n4");
    quiet("tictactoe $ans.next").fails_at("1:12", "no `ans` yet");
    quiet("rpn 1\ntictactoe $ans.next").fails_at("2:15", "no field `next`");
    quiet("rpn 1\ntictactoe $ans").fails("`$ans.input`");
}

#[test]
fn play_is_for_the_repl_and_its_name_is_free() {
    quiet("play tictactoe").fails("only in the REPL");
    quiet("play").fails("`play tictactoe`");
    quiet("8 -> play\nplay 1 +").prints("9");
    quiet("def play { 1 + } 6\nplay").prints("7");
}
