//! Every published result, checked as it is timed, and positions from the middle of a game.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use reckon::solvers::patient;
use reckon::solvers::tictactoe::{Board, Player, Shape, Solver, Verdict};

/// Columns, rows and line length, with the published result for the empty board.
const PUBLISHED: [([usize; 3], Verdict); 11] = [
    ([3, 3, 3], Verdict::Draw),
    ([4, 3, 3], Verdict::First),
    ([4, 4, 3], Verdict::First),
    ([4, 4, 4], Verdict::Draw),
    ([5, 5, 4], Verdict::Draw),
    ([6, 5, 4], Verdict::First),
    ([6, 6, 4], Verdict::First),
    ([6, 6, 5], Verdict::Draw),
    ([7, 7, 5], Verdict::Draw),
    ([8, 4, 4], Verdict::Draw),
    ([9, 4, 4], Verdict::First),
];

fn shape([columns, rows, k]: [usize; 3]) -> Shape {
    Shape::new(columns, rows).unwrap().with_k(k).unwrap()
}

fn name([columns, rows, k]: [usize; 3]) -> String {
    format!("{columns},{rows},{k}")
}

fn verdict(board: Board) -> Verdict {
    Solver::new(black_box(board)).verdict(&mut patient).unwrap()
}

fn boards(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tictactoe");
    group.sampling_mode(SamplingMode::Flat);
    for (size, expected) in PUBLISHED {
        let board = Board::new(shape(size), Player::O);
        group.bench_function(format!("empty {}", name(size)), |bencher| {
            bencher.iter(|| assert_eq!(verdict(board), expected));
        });
    }
    let board = Board::new(shape([9, 4, 4]), Player::O);
    group.bench_function("every opening of 9,4,4", |bencher| {
        bencher.iter(|| {
            Solver::new(black_box(board))
                .outcomes(&mut patient)
                .unwrap()
        });
    });
    for size in [[3, 3, 3], [6, 6, 4], [8, 8, 5]] {
        let games = (0..100).map(|seed| Board::random(shape(size), Player::O, seed));
        let games: Vec<Board> = games.collect();
        group.bench_function(format!("100 random {}", name(size)), |bencher| {
            bencher.iter(|| games.iter().copied().map(verdict).collect::<Vec<_>>());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    targets = boards
}
criterion_main!(benches);
