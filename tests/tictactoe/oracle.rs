//! Minimax with nothing but a memo, sharing no code with the solver.

use reckon::solvers::tictactoe::Verdict;
use rustc_hash::FxHashMap;

/// The marks of the first player and of the second, a bit for each cell.
pub type Marks = [u64; 2];

pub struct Oracle {
    pub columns: usize,
    pub cells: usize,
    /// The lines through each cell.
    through: Vec<Vec<u64>>,
    /// Every unfinished position that has been scored.
    pub scores: FxHashMap<Marks, i32>,
}

/// The index in [`Marks`] of the player to move.
pub fn turn(marks: Marks) -> usize {
    (marks[0] | marks[1]).count_ones() as usize % 2
}

pub fn after(mut marks: Marks, cell: usize) -> Marks {
    marks[turn(marks)] |= 1 << cell;
    marks
}

pub fn verdict(score: i32) -> Verdict {
    match score {
        1.. => Verdict::First,
        0 => Verdict::Draw,
        _ => Verdict::Second,
    }
}

impl Oracle {
    pub fn new(columns: usize, rows: usize, k: usize) -> Self {
        let cells = columns * rows;
        let mut through = vec![Vec::new(); cells];
        for start in 0..cells {
            for (right, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
                let cell = |step: usize| {
                    let x = (start % columns).checked_add_signed(right * step as isize)?;
                    let y = start / columns + down * step;
                    (x < columns && y < rows).then_some(y * columns + x)
                };
                if let Some(line) = (0..k).map(cell).collect::<Option<Vec<_>>>() {
                    let bits = line.iter().map(|cell| 1 << cell).sum();
                    line.iter().for_each(|&cell| through[cell].push(bits));
                }
            }
        }
        Self {
            columns,
            cells,
            through,
            scores: FxHashMap::default(),
        }
    }

    pub fn empty_cells(&self, marks: Marks) -> Vec<usize> {
        (0..self.cells)
            .filter(|cell| (marks[0] | marks[1]) >> cell & 1 == 0)
            .collect()
    }

    /// Whether a mark in `cell` gives `player` a line.
    pub fn completes(&self, marks: Marks, player: usize, cell: usize) -> bool {
        self.through[cell]
            .iter()
            .any(|line| line & !marks[player] == 1 << cell)
    }

    /// Positive if the first player wins, and the larger the sooner.
    pub fn score(&mut self, marks: Marks) -> i32 {
        if let Some(&known) = self.scores.get(&marks) {
            return known;
        }
        let moves = self.empty_cells(marks).into_iter();
        let scores = moves.map(|cell| self.score_of_move(marks, cell));
        let best = if turn(marks) == 0 {
            scores.max()
        } else {
            scores.min()
        };
        self.scores.extend(best.map(|best| (marks, best)));
        best.unwrap_or(0)
    }

    pub fn score_of_move(&mut self, marks: Marks, cell: usize) -> i32 {
        if self.completes(marks, turn(marks), cell) {
            let speed = 100 - (marks[0] | marks[1]).count_ones() as i32;
            [speed, -speed][turn(marks)]
        } else {
            self.score(after(marks, cell))
        }
    }

    /// Whether `player` can force a win: the same search cut short at the first answer, with
    /// threats answered at once, so that it reaches positions that `score` cannot.
    pub fn can_win(&self, marks: Marks, player: usize, memo: &mut FxHashMap<Marks, bool>) -> bool {
        if let Some(&known) = memo.get(&marks) {
            return known;
        }
        let (mover, mut moves) = (turn(marks), self.empty_cells(marks));
        if moves.is_empty() || moves.iter().any(|&cell| self.completes(marks, mover, cell)) {
            return !moves.is_empty() && mover == player;
        }
        if let Some(&block) = moves
            .iter()
            .find(|&&cell| self.completes(marks, 1 - mover, cell))
        {
            moves = vec![block];
        }
        let mut results = moves
            .iter()
            .map(|&cell| self.can_win(after(marks, cell), player, memo));
        let wins = if mover == player {
            results.any(|wins| wins)
        } else {
            results.all(|wins| wins)
        };
        memo.insert(marks, wins);
        wins
    }
}
