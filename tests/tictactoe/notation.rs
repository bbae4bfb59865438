//! Boards as people write them, and the limit on their size.

use reckon::solvers::tictactoe::{Board, Cell, Player, Rules, Shape, ShapeError};

fn rows(texts: &[&str], rules: Rules) -> String {
    Board::parse(texts, rules).unwrap().rows().join("/")
}

/// Asserts that reading `texts` fails with `message`, and points at `culprit`.
#[track_caller]
fn assert_fault(texts: &[&str], message: &str, culprit: &str) {
    let error = Board::parse(texts, Rules::default()).unwrap_err();
    assert!(error.message.contains(message), "{error}");
    assert_eq!(&texts.join(" ")[error.span.clone()], culprit);
}

#[test]
fn a_board_can_be_built_from_its_marks() {
    let marks = [Some(Player::O), None, None, Some(Player::X)];
    let board = Board::from_marks(Shape::new(3, 2).unwrap(), Player::O, marks);
    assert_eq!(board.rows(), ["O..", "X.."]);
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
    assert!(error.message.contains("this board is 3x2"));
}

#[test]
fn a_fault_is_pointed_at() {
    assert_fault(&["OX.", "\u{a0}.é.", "..."], "not a mark", "é");
    assert_fault(&["OX./../..."], "2 wide, but the first is 3", "..");
    assert_fault(&["QQQ\n...\n..."], "not a mark", "Q");
    assert_fault(&["OX......"], "8 cells do not make a square", "OX......");
    assert_fault(&["O,,X\n,O,X\nX,O,"], "blank", "O,,X");
    assert_fault(&["O|X|O\n | | \nX|O|X"], "blank", " | | ");
    assert_fault(&[" \n"], "no row", " ");
}

#[test]
fn a_board_has_at_most_64_cells() {
    assert_eq!(rows(&[&".".repeat(64)], Rules::default()).len(), 71);
    let too_many = ".".repeat(64) + "X";
    assert_fault(&[&too_many], "limit of 64 cells", "X");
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
    assert_fault(&["1 2 3 4\n+ + +\n"], "no row", "1 2 3 4");
    assert_fault(&["OX. (the top row)\n...\n..."], "not a mark", "(");
    assert_fault(&["OXO", "   ", "XOX"], "blank", "   ");
}
