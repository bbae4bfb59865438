//! Verdicts, moves and lines of play.

use std::ops::ControlFlow;

use reckon::solvers::tictactoe::{
    Board, Cell, Flaw, GameState, Player, Rules, Shape, Solver, Verdict,
};
use reckon::solvers::{Seeded, Stopped, patient};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::oracle::{self, Marks, Oracle, after, turn};

fn shape(columns: usize, rows: usize, k: usize) -> Shape {
    Shape::new(columns, rows).unwrap().with_k(k).unwrap()
}

fn board(shape: Shape, first: Player, marks: Marks) -> Board {
    let mut board = Board::new(shape, first);
    for (player, bits) in [first, first.other()].into_iter().zip(marks) {
        for number in (0..64).filter(|number| bits >> number & 1 == 1) {
            board = board.with(
                player,
                Cell {
                    column: number % shape.columns(),
                    row: number / shape.columns(),
                },
            );
        }
    }
    board
}

fn number(oracle: &Oracle, cell: Cell) -> usize {
    cell.row * oracle.columns + cell.column
}

/// Checks every way to mark the board, and returns how many are valid and how many finished.
fn check_every_board(shape: Shape, first: Player) -> (usize, usize) {
    let mut oracle = Oracle::new(shape.columns(), shape.rows(), shape.k());
    oracle.score([0, 0]);
    let playing = oracle.scores.clone();
    let mut reachable = playing.clone();
    for &marks in playing.keys() {
        for cell in oracle.empty_cells(marks) {
            reachable.insert(after(marks, cell), oracle.score_of_move(marks, cell));
        }
    }
    for code in 0..3u64.pow(oracle.cells as u32) {
        let bits = |digit| {
            (0..oracle.cells)
                .filter(|&cell| code / 3u64.pow(cell as u32) % 3 == digit)
                .map(|cell| 1 << cell)
                .sum()
        };
        let marks = [bits(1), bits(2)];
        let board = board(shape, first, marks);
        let mut solver = Solver::new(board);
        let expected = reachable
            .get(&marks)
            .map_or(Verdict::Invalid, |&score| oracle::verdict(score));
        assert_eq!(
            solver.verdict(&mut patient),
            Ok(expected),
            "{:?}",
            board.rows()
        );
        let best = solver.best_move(&mut patient).unwrap();
        let score = best.map(|cell| oracle.score_of_move(marks, number(&oracle, cell)));
        assert_eq!(
            score,
            playing.get(&marks).copied(),
            "the move on {:?}",
            board.rows()
        );
    }
    (reachable.len(), reachable.len() - playing.len())
}

#[test]
fn all_19683_boards_get_the_verdict_and_the_fastest_win_or_longest_defence() {
    assert_eq!(check_every_board(shape(3, 3, 3), Player::O), (5478, 958));
}

#[test]
fn so_do_all_boards_of_other_small_shapes() {
    for (columns, rows, k) in [
        (1, 1, 1),
        (2, 2, 1),
        (3, 2, 2),
        (2, 4, 2),
        (8, 1, 3),
        (1, 7, 2),
    ] {
        check_every_board(shape(columns, rows, k), Player::X);
    }
}

/// A random game with `empty` cells left, in which no move has made a threat if another did not.
/// Threats would settle most random positions before any pruning came into it.
fn quiet_game(oracle: &Oracle, empty: usize, random: &mut Seeded) -> Option<Marks> {
    let mut marks = [0, 0];
    for _ in empty..oracle.cells {
        let (mover, mut moves) = (turn(marks), oracle.empty_cells(marks));
        random.shuffle(&mut moves);
        let legal = || {
            moves
                .iter()
                .filter(|&&cell| !oracle.completes(marks, mover, cell))
        };
        let threatens = |cell| {
            moves
                .iter()
                .any(|&next| oracle.completes(after(marks, cell), mover, next))
        };
        marks = after(
            marks,
            *legal().find(|&&cell| !threatens(cell)).or(legal().next())?,
        );
    }
    Some(marks)
}

/// Compares the verdict, the outcome of every cell and the best line with minimax.
fn check_middle_games(shape: Shape, empty: usize, games: u64) -> FxHashSet<String> {
    let oracle = Oracle::new(shape.columns(), shape.rows(), shape.k());
    let mut memos = [FxHashMap::default(), FxHashMap::default()];
    let mut result_of_move = |marks, cell| {
        let wins = |&player: &usize| {
            if oracle.completes(marks, turn(marks), cell) {
                player == turn(marks)
            } else {
                oracle.can_win(after(marks, cell), player, &mut memos[player])
            }
        };
        (0..2).find(wins).map_or(Verdict::Draw, |player| {
            [Verdict::First, Verdict::Second][player]
        })
    };
    let mut seen = FxHashSet::default();
    for seed in 0..games {
        let Some(mut marks) =
            quiet_game(&oracle, empty - seed as usize % 2, &mut Seeded::new(seed))
        else {
            continue;
        };
        let board = board(shape, Player::O, marks);
        let mut solver = Solver::new(board);
        let outcomes = solver.outcomes(&mut patient).unwrap();
        assert_eq!(outcomes.len(), oracle.empty_cells(marks).len());
        for &(cell, outcome) in &outcomes {
            assert_eq!(
                outcome,
                result_of_move(marks, number(&oracle, cell)),
                "{cell} on {:?}",
                board.rows()
            );
            seen.insert(outcome.to_string());
        }
        let mut liking = [Verdict::First, Verdict::Draw, Verdict::Second];
        if turn(marks) == 1 {
            liking.reverse();
        }
        let best = liking
            .into_iter()
            .find(|&wish| outcomes.iter().any(|&(_, outcome)| outcome == wish));
        assert_eq!(
            solver.verdict(&mut patient).ok(),
            best,
            "{:?}",
            board.rows()
        );
        for cell in solver.best_line(&mut patient).unwrap() {
            assert_eq!(
                Some(result_of_move(marks, number(&oracle, cell))),
                best,
                "the line on {:?}",
                board.rows()
            );
            marks = after(marks, number(&oracle, cell));
        }
        assert!(matches!(
            self::board(shape, Player::O, marks).state(),
            GameState::Won(_) | GameState::Full
        ));
    }
    seen
}

#[test]
fn middle_games_of_three_in_a_row_agree_with_minimax() {
    assert_eq!(check_middle_games(shape(4, 3, 3), 11, 20).len(), 3);
    assert!(check_middle_games(shape(7, 2, 3), 11, 20).len() > 1);
    assert!(check_middle_games(shape(5, 4, 3), 13, 40).len() > 1);
}

#[test]
fn middle_games_of_four_in_a_row_agree_with_minimax() {
    assert_eq!(check_middle_games(shape(5, 5, 4), 11, 20).len(), 3);
    assert_eq!(check_middle_games(shape(4, 7, 4), 11, 20).len(), 3);
}

#[test]
fn middle_games_of_five_in_a_row_agree_with_minimax() {
    assert!(check_middle_games(shape(8, 8, 5), 10, 20).len() > 1);
}

/// Positions too deep for minimax still have to agree with their own moves, each solved afresh
/// and on the transposed board, where every choice that the search makes falls differently.
#[test]
fn a_deep_position_is_worth_its_best_move() {
    for (columns, rows, k, empty) in [(5, 5, 4, 21), (6, 5, 4, 22), (7, 4, 4, 23), (7, 7, 5, 34)] {
        let oracle = Oracle::new(columns, rows, k);
        for seed in 0..4 {
            let marks = quiet_game(&oracle, empty, &mut Seeded::new(seed)).unwrap();
            let mut solver = Solver::new(board(shape(columns, rows, k), Player::O, marks));
            for (cell, outcome) in solver.outcomes(&mut patient).unwrap() {
                let transposed = after(marks, number(&oracle, cell)).map(|bits| {
                    (0..oracle.cells)
                        .map(|at| (bits >> at & 1) << (at % columns * rows + at / columns))
                        .sum()
                });
                let afresh = Solver::new(board(shape(rows, columns, k), Player::O, transposed))
                    .verdict(&mut patient);
                assert_eq!(
                    afresh,
                    Ok(outcome),
                    "{cell} on {columns}x{rows}, seed {seed}"
                );
            }
        }
    }
}

/// The benchmark checks the two that take longer: 8,4,4 and 9,4,4.
#[test]
fn published_results_are_reproduced() {
    let draws = [(3, 3, 3), (4, 4, 4), (5, 5, 4), (6, 6, 5), (7, 7, 5)];
    let wins = [(4, 3, 3), (4, 4, 3), (6, 5, 4), (6, 6, 4)];
    for (boards, expected) in [(&draws[..], Verdict::Draw), (&wins[..], Verdict::First)] {
        for &(columns, rows, k) in boards {
            let mut solver = Solver::new(Board::new(shape(columns, rows, k), Player::O));
            assert_eq!(
                solver.verdict(&mut patient),
                Ok(expected),
                "{columns},{rows},{k}"
            );
        }
    }
}

#[test]
#[ignore = "needs an optimised build, and takes minutes"]
fn the_hardest_published_results_are_reproduced() {
    let mut solver = Solver::new(Board::new(shape(9, 4, 4), Player::O));
    assert_eq!(solver.verdict(&mut patient), Ok(Verdict::First));
    let mut solver = Solver::new(Board::new(shape(8, 8, 5), Player::O));
    assert_eq!(solver.verdict(&mut patient), Ok(Verdict::Draw));
}

/// Openings are solved in an order of their own, in which each uses the proofs of the others.
#[test]
fn each_opening_is_worth_what_it_is_when_solved_alone() {
    for shape in [shape(4, 3, 3), shape(5, 3, 3), shape(6, 5, 4)] {
        let empty = Board::new(shape, Player::O);
        let outcomes = Solver::new(empty).outcomes(&mut patient).unwrap();
        let in_one_quarter =
            |cell: Cell| 2 * cell.row < shape.rows() && 2 * cell.column < shape.columns();
        for (cell, outcome) in outcomes.into_iter().filter(|it| in_one_quarter(it.0)) {
            let alone = Solver::new(empty.with(Player::O, cell)).verdict(&mut patient);
            assert_eq!(alone, Ok(outcome), "{cell} on {shape:?}");
        }
    }
}

#[test]
fn an_invalid_board_says_why() {
    let flaw = |text, k| match Board::parse(
        &[text],
        Rules {
            k,
            ..Rules::default()
        },
    )
    .unwrap()
    .state()
    {
        GameState::Invalid(flaw) => flaw,
        state => panic!("{text} is {state:?}"),
    };
    assert_eq!(
        flaw("X........", None),
        Flaw::Counts {
            first: Player::O,
            marks: [0, 1]
        }
    );
    assert_eq!(flaw("OOO XXX ...", None), Flaw::TwoWinners);
    assert_eq!(flaw("OOO XX. X..", None), Flaw::MovedAfter(Player::O));
    assert_eq!(
        flaw("OOO.. XX.XX OOO.. X....", Some(3)),
        Flaw::WonTwice(Player::O)
    );
}

#[test]
fn a_stopped_search_gives_true_bounds_and_can_go_on() {
    let mut solver = Solver::new(Board::new(shape(5, 5, 4), Player::O));
    let mut stop_soon = |bounds: &reckon::solvers::tictactoe::OpenVerdicts| {
        if bounds.positions > 2000 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let Err(Stopped(bounds)) = solver.verdict(&mut stop_soon) else {
        panic!("it was not stopped")
    };
    assert_eq!(bounds.possible(), [Verdict::First, Verdict::Draw]);
    assert_eq!(solver.verdict(&mut patient), Ok(Verdict::Draw));
}

#[test]
fn a_random_board_is_a_game_in_progress_that_depends_on_its_seed_alone() {
    for seed in 0..50 {
        for shape in [
            shape(3, 3, 3),
            shape(8, 8, 3),
            shape(2, 2, 1),
            shape(64, 1, 2),
        ] {
            assert!(matches!(
                Board::random(shape, Player::X, seed).state(),
                GameState::Turn(_)
            ));
        }
    }
    assert_eq!(
        Board::random(shape(4, 4, 4), Player::O, 7).rows(),
        ["XX..", ".OO.", "OOX.", "..X."]
    );
}
