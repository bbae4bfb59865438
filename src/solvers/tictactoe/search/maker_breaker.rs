//! The Maker–Breaker game: the defender only blocks, and its own lines count for nothing.
//!
//! A defender who holds here holds in the real game too, and this one is far easier: lines can be
//! dropped, and positions that differ only off the remaining lines are the same. It is searched
//! depth first, for as long as that goes well for the defender.

use super::moves::{Moves, Weights};
use super::pairing::Pairing;
use super::position::{Marks, Party};
use super::symmetry::Symmetry;
use super::transpositions::Key;
use super::{GameSearch, Proof, Searched};
use crate::budget::Stopped;
use crate::solvers::tictactoe::cells::{self, Cells, first, rest, several};
use crate::solvers::tictactoe::verdict::OpenVerdicts;

const ATTACKING: Weights = [256, 250, 64, 32, 16, 8, 4];

/// The defender's weights for lines. They are flatter than the attacker's: a pairing needs fewer lines, whatever their length.
const BLOCKING: Weights = [100, 90, 56, 35, 22, 14, 9];

/// How many of the defender's likeliest moves are ranked again, by how near to a pairing they come:
/// at least, and at most. Each missing cell adds one, since a good choice then saves more.
const SHORTLIST: [usize; 2] = [3, 12];

/// What each missing cell of a pairing, and each unpaired line, takes from a move's score.
const DEFICIT_WEIGHT: i64 = 100;
const LINE_WEIGHT: i64 = 60;

/// An attempt starts with this credit, with the attacker to move and with the defender. A position
/// costs 1, a pairing earns some back, and a fork costs more.
const CREDIT: [i32; 2] = [100, 30];
const PAIRING_CREDIT: i32 = 2;
const FORK_CREDIT: i32 = -4;

/// No attempt takes more positions than this, since its first guess may be a costly one.
const LONGEST_ATTEMPT: u64 = 20_000;

/// What an attempt may still spend.
#[derive(Default)]
pub struct Allowance {
    credit: i32,
    last_position: u64,
}

/// Why an attempt ended without a proof.
enum Unfinished {
    OutOfAllowance,
    Stopped(Stopped<OpenVerdicts>),
}

type MakerBreakerSearch<T> = Result<T, Unfinished>;

/// What can be told of a position, with the attacker to move, without a search.
enum Simplified {
    Solved(Proof),
    Open(Pairing, Key, Symmetry),
}

impl GameSearch<'_, '_> {
    /// Who wins if the defender only blocks, unless the search gives up. The attacker must have no
    /// threat.
    pub(super) fn maker_breaker(
        &mut self,
        position: Marks,
        turn: Party,
    ) -> Searched<Option<Proof>> {
        self.cache.allowance = Allowance {
            credit: CREDIT[turn as usize],
            last_position: self.cache.counters.positions + LONGEST_ATTEMPT,
        };
        let attempt = match turn {
            Party::Attacker => self.attack(self.lines, position.free(), position.defender),
            Party::Defender => self.with_list(|search, live| {
                live.extend(position.live(search.lines));
                search.block(live, position.free(), 0)
            }),
        };
        match attempt {
            Ok(proof) => Ok(Some(proof)),
            Err(Unfinished::OutOfAllowance) => Ok(None),
            Err(Unfinished::Stopped(stopped)) => Err(stopped),
        }
    }

    /// Fills `live` with the `lines` that still matter once the defender has marked `blocks`.
    fn simplify(
        &mut self,
        lines: &[Cells],
        free: Cells,
        blocks: Cells,
        avoid: Cells,
        live: &mut Vec<Cells>,
    ) -> MakerBreakerSearch<Simplified> {
        let allowance = &mut self.cache.allowance;
        allowance.credit -= 1;
        if allowance.credit < 0 || self.cache.counters.positions > allowance.last_position {
            return Err(Unfinished::OutOfAllowance);
        }
        self.visit().map_err(Unfinished::Stopped)?;
        for &line in lines.iter().filter(|&line| line & blocks == 0) {
            // A line that lacks all that its neighbour lacks is never completed before it.
            while live.last().is_some_and(|last| line & free & !last == 0) {
                live.pop();
            }
            if live.last().is_none_or(|last| last & free & !line != 0) {
                live.push(line);
            }
        }
        if let Some(win) = fork(live, free) {
            self.cache.allowance.credit += FORK_CREDIT;
            return Ok(Simplified::Solved(win));
        }
        let pairing = self.cache.pairer.remove_paired(live, free, avoid);
        if live.is_empty() {
            self.cache.counters.pairings += 1;
            self.cache.allowance.credit += PAIRING_CREDIT;
            return Ok(Simplified::Solved(Proof::held(0, pairing.cells)));
        }
        let span = cells::union(live.iter().copied());
        let (key, symmetry) = self.symmetries.canonical([span, span & free]);
        Ok(match self.cache.maker_breaker.get(key) {
            Some(known) => {
                self.cache.counters.remembered += 1;
                let known = known.mapped(|set| self.symmetries.undo(symmetry, set));
                Simplified::Solved(with_pairs(known, pairing))
            }
            None => Simplified::Open(pairing, key, symmetry),
        })
    }

    /// The attacker moves, now that the defender has added the marks `blocks` to `lines`.
    fn attack(&mut self, lines: &[Cells], free: Cells, blocks: Cells) -> MakerBreakerSearch<Proof> {
        self.with_list(
            |search, live| match search.simplify(lines, free, blocks, 0, live)? {
                Simplified::Solved(proof) => Ok(proof),
                Simplified::Open(pairing, key, symmetry) => {
                    let start = search.cache.counters.positions;
                    let proof = search.try_attacks(live, cells::union(needs(live, free)))?;
                    let effort = search.cache.counters.positions - start;
                    search.cache.maker_breaker.insert(
                        key,
                        proof.mapped(|set| search.symmetries.apply(symmetry, set)),
                        effort,
                    );
                    Ok(with_pairs(proof, pairing))
                }
            },
        )
    }

    fn try_attacks(&mut self, lines: &[Cells], free: Cells) -> MakerBreakerSearch<Proof> {
        if has_low_potential(lines, free) {
            self.cache.counters.potentials += 1;
            return Ok(Proof::held(0, free));
        }
        // A threat costs nothing if the forced reply blocks no other line.
        let private = cells::in_just_one(needs(lines, free));
        if let Some(needed) =
            needs(lines, free).find(|&needed| needed & private != 0 && !several(rest(needed)))
        {
            let reply = first(needed & private);
            let proof = self.attack(lines, free ^ needed, reply)?;
            return Ok(Proof {
                cell: needed ^ reply,
                ..proof.needing(needed)
            });
        }
        let mut moves = Moves::new();
        moves.add_lines(needs(lines, free), &ATTACKING);
        while let Some(cell) = moves.best() {
            let proof = self.block(lines, free ^ cell, moves.open)?;
            if proof.winner == Party::Attacker {
                return Ok(proof.by(cell));
            }
            moves.refute(cell, proof);
        }
        Ok(Proof::held(0, moves.zone))
    }

    /// The defender moves. The fewer of `avoid` its proof depends on, the better.
    fn block(&mut self, lines: &[Cells], free: Cells, avoid: Cells) -> MakerBreakerSearch<Proof> {
        let threats = cells::union(needs(lines, free).filter(|&needed| !several(needed)));
        if several(threats) {
            return Ok(Proof::won(0, threats));
        }
        if threats != 0 || lines.is_empty() {
            return Ok(self.attack(lines, free ^ threats, threats)?.by(threats));
        }
        let mut moves = Moves::new();
        moves.add_lines(needs(lines, free), &BLOCKING);
        let (mut shortlist, mut listed) = ([(0, 0); SHORTLIST[1]], 0);
        let mut length = usize::MAX;
        for (rank, entry) in shortlist.iter_mut().enumerate() {
            let Some(cell) = moves
                .best_of(moves.open & !listed)
                .filter(|_| rank < length)
            else {
                break;
            };
            listed |= cell;
            let (simplified, left) = self.with_list(|search, live| {
                (
                    search.simplify(lines, free ^ cell, cell, avoid, live),
                    live.len(),
                )
            });
            match simplified? {
                Simplified::Solved(proof) if proof.winner == Party::Defender => {
                    return Ok(proof.by(cell));
                }
                Simplified::Solved(proof) => moves.refute(cell, proof),
                Simplified::Open(pairing, ..) => {
                    length = length.min(SHORTLIST[0] + pairing.deficit as usize);
                    let distance =
                        i64::from(pairing.deficit) * DEFICIT_WEIGHT + left as i64 * LINE_WEIGHT;
                    *entry = (distance - i64::from(moves.score(cell)), cell);
                }
            }
        }
        shortlist.sort_by_key(|entry| entry.0);
        let mut ranked = shortlist.iter().map(|entry| entry.1);
        while let Some(cell) = ranked
            .find(|cell| cell & moves.open != 0)
            .or_else(|| moves.best())
        {
            let proof = self.attack(lines, free ^ cell, cell)?;
            if proof.winner == Party::Defender {
                return Ok(proof.by(cell));
            }
            moves.refute(cell, proof);
        }
        Ok(Proof::won(0, moves.zone))
    }

    /// Lends an empty list, so that a position costs no allocation.
    fn with_list<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<Cells>) -> T) -> T {
        let spare = self.cache.spare_lists.pop();
        let mut list = spare.unwrap_or_else(|| Vec::with_capacity(self.lines.len()));
        let result = work(self, &mut list);
        list.clear();
        self.cache.spare_lists.push(list);
        result
    }
}

/// The proof of a position, from that of what was left after `pairing`.
fn with_pairs(proof: Proof, pairing: Pairing) -> Proof {
    match proof.winner {
        Party::Attacker => proof,
        Party::Defender => proof.needing(pairing.cells),
    }
}

fn needs(lines: &[Cells], free: Cells) -> impl Iterator<Item = Cells> {
    lines.iter().map(move |line| line & free)
}

/// The Erdős–Selfridge criterion: the defender holds if the sum of 2^-(cells lacking) over the
/// lines is below a half.
fn has_low_potential(lines: &[Cells], free: Cells) -> bool {
    const ONE: u64 = 1 << 32;
    let mut potential = 0;
    needs(lines, free).all(|needed| {
        potential += ONE >> needed.count_ones().min(32);
        potential < ONE / 2
    })
}

/// A win by a move that makes two threats.
fn fork(lines: &[Cells], free: Cells) -> Option<Proof> {
    let pairs = || needs(lines, free).filter(|&needed| !several(rest(needed)));
    let mut seen = 0;
    for needed in pairs() {
        if seen & needed != 0
            && let Some(other) = pairs().find(|&other| other != needed && other & needed != 0)
        {
            return Some(Proof::won(other & needed, other | needed));
        }
        seen |= needed;
    }
    None
}
