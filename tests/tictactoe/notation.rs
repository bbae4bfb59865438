//! Boards as people write them, and the limit on their size.

use reckon::solvers::tictactoe::{Board, Cell, Fault, Rules, Shape, ShapeError};

fn rows(texts: &[&str], rules: Rules) -> String {
    Board::parse(texts, rules).unwrap().rows().join("/")
}

/// The fault, and the text that it points at.
fn fault<'a>(texts: &[&'a str]) -> (Fault, &'a str) {
    let error = Board::parse(texts, Rules::default()).unwrap_err();
    (error.fault, &texts[error.text][error.bytes])
}

#[test]
fn every_spelling_gives_the_same_board() {
    let spellings: [&[&str]; 13] = [
        &["OX.", "..O", "..."],
        &["ox_/__o/___"],
        &["OX...O..."],
        &["Puzzle of 1/2/2027,,\n\n# O to go\rOX.\n..O\n...\n"],
        &["OX.\u{a0}..O\t..."],
        &["\r\nOX.\r\n\r\n..O \r\n...\r\n"],
        &["O X .\n. . O\n. . ."],
        &["O,X,.\n.,.,O\n,,\n.,.,.\n"],
        &["O\tX\t.\n.\t.\tO\n.\t.\t.\n"],
        &[" O | X | .\n---+---+---\n . | . | O\n---+---+---\n . | . | ."],
        &["|O|X|.|\n|.|.|O|\n|.|.|.|"],
        &["{\"OX.\",\n \"..O\",\n \"...\"}"],
        &["O", "X", ".", ".", ".", "O", ".", ".", "."],
    ];
    for texts in spellings {
        assert_eq!(rows(texts, Rules::default()), "OX./..O/...", "{texts:?}");
    }
}

#[test]
fn unbroken_cells_fill_the_size_or_a_square_or_else_one_row() {
    let size = |columns, rows| Rules {
        size: Shape::new(columns, rows).ok(),
        ..Rules::default()
    };
    let k = |k| Rules {
        k: Some(k),
        ..Rules::default()
    };
    assert_eq!(rows(&["OX...."], size(2, 3)), "OX/../..");
    assert_eq!(rows(&["OX......."], size(9, 1)), "OX.......");
    assert_eq!(rows(&["OX......."], k(3)), "OX./.../...");
    assert_eq!(rows(&["OX......."], k(4)), "OX.......");
    assert_eq!(rows(&["OX..."], k(3)), "OX...");
    let error = Board::parse(&["OX. ..."], size(2, 3)).unwrap_err();
    assert_eq!(
        error.fault,
        Fault::WrongSize {
            columns: 3,
            rows: 2
        }
    );
}

#[test]
fn a_fault_is_pointed_at() {
    assert_eq!(fault(&["OX.", "\u{a0}.é.", "..."]), (Fault::Mark('é'), "é"));
    assert_eq!(
        fault(&["OX./../..."]),
        (
            Fault::Ragged {
                found: 2,
                expected: 3
            },
            ".."
        )
    );
    assert_eq!(fault(&["QQQ\n...\n..."]), (Fault::Mark('Q'), "Q"));
    assert_eq!(fault(&["OX......"]), (Fault::NotSquare(8), "OX......"));
    assert_eq!(fault(&["O,,X\n,O,X\nX,O,"]), (Fault::Blank, "O,,X"));
    assert_eq!(fault(&["O|X|O\n | | \nX|O|X"]), (Fault::Blank, " | | "));
    assert_eq!(fault(&[" \n"]), (Fault::NoRows, " "));
}

#[test]
fn a_board_has_at_most_64_cells() {
    assert_eq!(rows(&[&".".repeat(64)], Rules::default()).len(), 71);
    let too_many = ".".repeat(64) + "X";
    assert_eq!(
        fault(&[&too_many]),
        (Fault::Shape(ShapeError::TooManyCells), "X")
    );
    assert_eq!(Shape::new(13, 5), Err(ShapeError::TooManyCells));
    assert_eq!(Shape::new(usize::MAX, 2), Err(ShapeError::TooManyCells));
}

#[test]
fn columns_past_z_take_two_letters() {
    let names = [0, 25, 26, 63].map(|column| Cell { column, row: 0 }.to_string());
    assert_eq!(names, ["a1", "z1", "aa1", "bl1"]);
}

#[test]
fn no_row_is_passed_over_in_silence() {
    assert_eq!(fault(&["1 2 3 4\n+ + +\n"]), (Fault::NoRows, "1 2 3 4"));
    assert_eq!(
        fault(&["OX. (the top row)\n...\n..."]),
        (Fault::Mark('('), "(")
    );
    assert_eq!(fault(&["OXO", "   ", "XOX"]), (Fault::Blank, "   "));
}
