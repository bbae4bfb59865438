//! A zone that is too small seldom changes a verdict on a board that minimax can check, but it
//! would on a large one. So these tests check what each kind of proof claims about its zone.

use rustc_hash::FxHashMap;

use super::pairing::Matching;
use super::symmetry::Subgroup;
use super::{GameSearch, Marks, Party, SearchCache, Symmetries};
use crate::budget::{Poller, patient};
use crate::solvers::Seeded;
use crate::solvers::tictactoe::Shape;
use crate::solvers::tictactoe::cells::{self, Cells};

/// Columns, rows, line length, and about how many cells to leave free.
const BOARDS: [[usize; 4]; 6] = [
    [4, 3, 3, 10],
    [7, 2, 3, 11],
    [5, 5, 4, 13],
    [8, 4, 4, 13],
    [6, 6, 5, 13],
    [14, 1, 3, 11],
];

const SEEDS: u64 = 24;

/// Plain minimax on whether the attacker gets a line first.
struct Minimax<'a> {
    lines: &'a [Cells],
    defender_can_win: bool,
    known: FxHashMap<(Cells, Cells, bool), Party>,
}

impl<'a> Minimax<'a> {
    fn new(lines: &'a [Cells], defender_can_win: bool) -> Self {
        Self {
            lines,
            defender_can_win,
            known: FxHashMap::default(),
        }
    }

    fn winner(&mut self, position: Marks, turn: Party) -> Party {
        let key = (
            position.attacker,
            position.defender,
            turn == Party::Attacker,
        );
        if let Some(&winner) = self.known.get(&key) {
            return winner;
        }
        let ours: Vec<Cells> = position.needs(self.lines).collect();
        let theirs = position.swapped().needs(self.lines);
        let theirs: Vec<Cells> = theirs.filter(|_| self.defender_can_win).collect();
        let mut moves = cells::each(cells::union(ours.iter().chain(&theirs).copied()));
        let winner = if ours.contains(&0) {
            Party::Attacker
        } else if ours.is_empty() || theirs.contains(&0) {
            Party::Defender
        } else if moves.any(|cell| self.winner(position.after(turn, cell), turn.other()) == turn) {
            turn
        } else {
            turn.other()
        };
        self.known.insert(key, winner);
        winner
    }
}

/// Runs `check` on random positions without threats, with their free cells.
fn for_positions(check: impl Fn(&mut GameSearch, Marks, Cells)) {
    for [columns, rows, k, free] in BOARDS {
        let shape = Shape::new(columns, rows).unwrap().with_k(k).unwrap();
        let lines = shape.lines();
        let poll = &mut patient;
        let mut search = GameSearch {
            lines: &lines,
            symmetries: &Symmetries::new(shape),
            cache: &mut SearchCache::default(),
            poller: &mut Poller::new(poll, Default::default()),
        };
        for seed in 0..SEEDS {
            let mut random = Seeded::new(seed);
            let mut order: Vec<Cells> = cells::each(shape.all()).collect();
            random.shuffle(&mut order);
            let mut position = Marks {
                attacker: 0,
                defender: 0,
            };
            // Every other position is symmetric.
            let symmetry = if seed % 2 == 0 {
                Subgroup::NONE
            } else {
                search.symmetries.preserving([0, 0])
            };
            for &cell in &order {
                let cell = search.symmetries.orbit(symmetry, cell);
                if cell & !position.free() != 0 {
                    continue;
                }
                let next =
                    position.after([Party::Attacker, Party::Defender][random.below(2)], cell);
                let mut needs = next.needs(&lines).chain(next.swapped().needs(&lines));
                if needs.all(cells::several)
                    && (shape.all() & position.free()).count_ones() as usize > free
                {
                    position = next;
                }
            }
            check(&mut search, position, shape.all() & position.free());
        }
    }
}

#[test]
fn a_proof_against_blocking_stands_if_the_loser_owns_all_outside_its_zone() {
    for_positions(|search, position, free| {
        let mut minimax = Minimax::new(search.lines, false);
        for turn in [Party::Attacker, Party::Defender] {
            let Some(proof) = search.maker_breaker(position, turn) else {
                continue;
            };
            let conceded = position.after(proof.winner.other(), free & !proof.zone);
            assert_eq!(minimax.winner(conceded, turn), proof.winner, "{position:?}");
        }
    });
}

#[test]
fn a_defence_stands_if_the_attacker_owns_all_outside_its_zone() {
    for_positions(|search, position, free| {
        let mut minimax = Minimax::new(search.lines, true);
        for turn in [Party::Attacker, Party::Defender] {
            let mut steps = std::iter::repeat_with(|| search.advance(position, turn));
            let proof = steps.find_map(|step| step.ok()?).unwrap();
            if proof.winner == Party::Defender {
                let conceded = position.after(Party::Attacker, free & !proof.zone);
                assert_eq!(
                    minimax.winner(conceded, turn),
                    Party::Defender,
                    "{position:?}"
                );
            }
        }
    });
}

#[test]
fn a_win_win_by_threats_stands_any_one_mark_outside_its_zone() {
    for_positions(|search, position, free| {
        let mut minimax = Minimax::new(search.lines, true);
        let Some(win) = search.win_by_threats(position) else {
            return;
        };
        for cell in cells::each(free & !win.zone) {
            let next = position
                .after(Party::Defender, cell)
                .after(Party::Attacker, win.cell);
            assert_eq!(
                minimax.winner(next, Party::Defender),
                Party::Attacker,
                "{position:?}"
            );
        }
    });
}

#[test]
fn paired_lines_are_held_with_cells_that_no_other_line_needs() {
    let mut random = Seeded::new(0);
    for _ in 0..500 {
        let mut line = || cells::union((0..3).map(|part| 1 << (4 * part + random.below(4))));
        let lines: Vec<Cells> = (0..5).map(|_| line()).collect();
        let mut kept = lines.clone();
        let paired = Matching::default().remove_paired(&mut kept, Cells::MAX);
        assert_eq!(paired & cells::union(kept.iter().copied()), 0);
        let removed: Vec<Cells> = lines
            .into_iter()
            .filter(|line| !kept.contains(line))
            .collect();
        let conceded = Marks {
            attacker: !paired,
            defender: 0,
        };
        assert_eq!(
            Minimax::new(&removed, false).winner(conceded, Party::Attacker),
            Party::Defender
        );
    }
}
