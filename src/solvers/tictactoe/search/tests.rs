//! A zone that is too small seldom changes a verdict on a board that minimax can check, but it
//! would on a large one. So these tests check what each kind of proof claims about its zone.

use rustc_hash::FxHashMap;

use super::full_game::NodeStatus;
use super::moves::Moves;
use super::pairing::Pairer;
use super::proof_numbers::ProofNumbers;
use super::symmetry::Subgroup;
use super::{GameSearch, Marks, Party, Proof, SearchCache, Symmetries};
use crate::budget::{Poller, patient};
use crate::solvers::Seeded;
use crate::solvers::tictactoe::Shape;
use crate::solvers::tictactoe::cells::{self, Cells};

/// Columns, rows, line length, and about how many cells to leave free.
const BOARDS: [[usize; 4]; 8] = [
    [4, 3, 3, 10],
    [4, 4, 3, 9],
    [7, 2, 3, 11],
    [5, 5, 4, 13],
    [8, 4, 4, 13],
    [6, 6, 4, 12],
    [6, 6, 5, 13],
    [14, 1, 3, 11],
];

const POSITIONS_PER_BOARD: usize = 16;
const RANDOM_GAMES: usize = 200;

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

/// Random sets of three to five cells with all their mirror images. As lines, they meet in many
/// more ways than those of a small board do.
fn random_lines(shape: Shape, random: &mut Seeded) -> Vec<Cells> {
    let symmetries = Symmetries::new(shape);
    let canonical = |set| symmetries.canonical([set, 0]).0;
    let sets = (0..=shape.all()).filter(|set| (3..=5).contains(&set.count_ones()));
    let mut sets: Vec<Cells> = sets.collect();
    random.shuffle(&mut sets);
    let chosen: Vec<_> = sets[..3 + random.below(6)]
        .iter()
        .map(|&set| canonical(set))
        .collect();
    sets.retain(|&set| chosen.contains(&canonical(set)));
    sets
}

/// A position without threats that has about `free` cells left. Some are symmetric.
fn random_position(search: &GameSearch, all: Cells, free: usize, random: &mut Seeded) -> Marks {
    let mut order: Vec<Cells> = cells::each(all).collect();
    random.shuffle(&mut order);
    let symmetries = search.symmetries;
    let mirror = symmetries.canonical([order[0], 0]).1;
    let is_symmetric = random.below(2) == 0;
    let mut position = Marks::new(0, 0);
    for &cell in &order {
        let marked = cell
            | if is_symmetric {
                symmetries.apply(mirror, cell)
            } else {
                0
            };
        let next = position.after([Party::Attacker, Party::Defender][random.below(2)], marked);
        let mut needs = (next.needs(search.lines)).chain(next.swapped().needs(search.lines));
        if marked & !position.free() == 0
            && needs.all(cells::several)
            && (all & position.free()).count_ones() as usize > free
        {
            position = next;
        }
    }
    position
}

/// Runs `check` on random positions without threats, with their free cells.
fn for_positions(check: impl Fn(&mut GameSearch, Marks, Cells)) {
    let mut random = Seeded::new(0);
    let boards = BOARDS.map(|[columns, rows, k, free]| {
        let shape = Shape::new(columns, rows).unwrap().with_k(k).unwrap();
        (shape, shape.lines(), free, POSITIONS_PER_BOARD)
    });
    let small = Shape::new(4, 3).unwrap();
    let others =
        (0..RANDOM_GAMES).map(|game| (small, random_lines(small, &mut random), 7 + game % 3, 6));
    for (shape, lines, free, count) in boards.into_iter().chain(Vec::from_iter(others)) {
        let poll = &mut patient;
        let mut search = GameSearch {
            lines: &lines,
            symmetries: &Symmetries::new(shape),
            cache: &mut SearchCache::default(),
            poller: &mut Poller::new(poll, Default::default()),
        };
        for _ in 0..count {
            let position = random_position(&search, shape.all(), free, &mut random);
            check(&mut search, position, shape.all() & position.free());
        }
    }
}

#[test]
fn a_proof_against_blocking_stands_if_the_loser_owns_all_outside_its_zone() {
    for_positions(|search, position, free| {
        let mut minimax = Minimax::new(search.lines, false);
        for turn in [Party::Attacker, Party::Defender] {
            let Some(proof) = search.maker_breaker(position, turn).unwrap() else {
                continue;
            };
            let conceded = position.after(proof.winner.other(), free & !proof.zone);
            assert_eq!(minimax.winner(conceded, turn), proof.winner, "{position:?}");
        }
    });
}

fn solve(search: &mut GameSearch, position: Marks, turn: Party) -> Proof {
    let mut steps = std::iter::repeat_with(|| search.advance(position, turn));
    steps.find_map(|step| step.unwrap()).unwrap()
}

/// Solves a position of the full game, and checks the winner, its move and a defence's zone.
fn check_full_game(
    search: &mut GameSearch,
    minimax: &mut Minimax,
    position: Marks,
    turn: Party,
    free: Cells,
) {
    let proof = solve(search, position, turn);
    let conceded = match proof.winner {
        Party::Attacker => position,
        Party::Defender => position.after(Party::Attacker, free & !proof.zone),
    };
    assert_eq!(minimax.winner(conceded, turn), proof.winner, "{position:?}");
    if proof.winner == turn && proof.cell & free != 0 {
        let next = conceded.after(turn, proof.cell);
        assert_eq!(minimax.winner(next, turn.other()), turn, "{position:?}");
    }
}

#[test]
fn a_defence_stands_if_the_attacker_owns_all_outside_its_zone() {
    for_positions(|search, position, free| {
        let mut minimax = Minimax::new(search.lines, true);
        for turn in [Party::Attacker, Party::Defender] {
            check_full_game(search, &mut minimax, position, turn, free);
        }
    });
}

/// The children include those with threats, and find one another's work in the tables.
#[test]
fn so_it_does_one_move_later_and_with_a_handicap() {
    for_positions(|search, position, free| {
        let mut minimax = Minimax::new(search.lines, true);
        for mover in [Party::Attacker, Party::Defender] {
            solve(search, position, mover.other());
            for cell in cells::each(free).step_by(3) {
                let mut next = position.after(mover, cell);
                next.handicap = cell & next.defender;
                for turn in [mover.other(), mover] {
                    check_full_game(search, &mut minimax, next, turn, free ^ cell);
                }
            }
        }
    });
}

#[test]
fn an_unfinished_search_is_taken_up_in_a_mirror_image() {
    for_positions(|search, position, free| {
        for cell in cells::each(free) {
            let next = position.after(Party::Defender, cell);
            let (symmetries, key) = (search.symmetries, next.key(search.lines));
            let image = |set| symmetries.apply(symmetries.canonical(key).1, set);
            let status = search.explore(next, Party::Attacker, ProofNumbers::UNTRIED);
            if let (Ok(NodeStatus::Open(node)), Subgroup::NONE) =
                (status, symmetries.preserving(key))
            {
                let mirrored = Marks::new(image(next.attacker), image(next.defender));
                let Some(NodeStatus::Open(found)) = search.recall(mirrored, Party::Attacker) else {
                    panic!("{mirrored:?} is not in the table");
                };
                assert_eq!([found.open, found.zone], [node.open, node.zone].map(image));
            }
        }
    });
}

#[test]
fn a_move_that_is_refuted_by_symmetry_depends_on_the_mirrored_zone() {
    let shape = Shape::new(7, 1).unwrap().with_k(3).unwrap();
    let (symmetries, mut moves) = (Symmetries::new(shape), Moves::new());
    moves.add_lines(shape.lines().into_iter(), &[1; 7]);
    moves.refute(0b0000100, Proof::held(0, 0b0011011));
    moves.reflect(shape.all(), &symmetries, symmetries.preserving([0, 0]));
    assert_eq!(moves.zone & 0b1101100, 0b1101100);
}

#[test]
fn each_symmetry_maps_lines_to_lines_and_can_be_undone() {
    for [columns, rows, k] in [[8, 8, 5], [5, 5, 4], [9, 4, 4], [64, 1, 3], [1, 64, 3]] {
        let shape = Shape::new(columns, rows).unwrap().with_k(k).unwrap();
        let (symmetries, lines) = (Symmetries::new(shape), shape.lines());
        for &line in &lines {
            let ([image, _], symmetry) = symmetries.canonical([line, 0]);
            assert!(lines.contains(&image));
            assert_eq!(symmetries.apply(symmetry, line), image);
            assert_eq!(symmetries.undo(symmetry, image), line);
            assert_eq!(symmetries.canonical([image, 0]).0, [image, 0]);
        }
    }
}

#[test]
fn a_win_by_threats_stands_any_one_mark_outside_its_zone() {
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

/// Whether each of `lines` can have a pair from `spare`, given the `pairs` so far. It tries them all.
fn can_pair(lines: &[Cells], spare: Cells, pairs: &mut Vec<Cells>) -> bool {
    let unserved = lines
        .iter()
        .filter(|&line| pairs.iter().all(|pair| pair & !line != 0));
    let Some(choices) = unserved
        .map(|line| line & spare)
        .min_by_key(|it| it.count_ones())
    else {
        return true;
    };
    cells::each(choices).any(|high| {
        cells::each(choices & (high - 1)).any(|low| {
            pairs.push(high | low);
            let is_paired = can_pair(lines, spare ^ high ^ low, pairs);
            pairs.pop();
            is_paired
        })
    })
}

/// Pairings settle positions far too large for minimax, so they have an oracle of their own.
#[test]
fn paired_lines_are_held_with_cells_that_no_other_line_needs() {
    let (mut random, mut pairer, mut whole) = (Seeded::new(0), Pairer::default(), 0);
    for [columns, rows, k, blocks] in [[8, 8, 5, 9], [7, 7, 5, 5], [9, 4, 4, 7], [16, 4, 4, 18]] {
        let shape = Shape::new(columns, rows).unwrap().with_k(k).unwrap();
        for _ in 0..100 {
            let mut marks =
                |count| cells::union((0..count).map(|_| 1 << random.below(columns * rows)));
            let (defender, attacker, avoid) = (marks(blocks + 2), marks(4), marks(20));
            let position = Marks::new(attacker & !defender, defender);
            let lines: Vec<Cells> = position.live(&shape.lines()).collect();
            if position.threats(&lines) != 0 || position.needs(&lines).any(|it| it == 0) {
                continue;
            }
            let mut kept = lines.clone();
            let paired = pairer
                .remove_paired(&mut kept, position.free(), avoid)
                .cells;
            assert_eq!(
                paired & (cells::union(kept.iter().copied()) | !position.free()),
                0
            );
            let removed: Vec<Cells> = lines.into_iter().filter(|it| !kept.contains(it)).collect();
            assert!(can_pair(&removed, paired, &mut Vec::new()), "{position:?}");
            whole += usize::from(kept.is_empty());
        }
    }
    assert!((50..350).contains(&whole), "{whole}");
}
