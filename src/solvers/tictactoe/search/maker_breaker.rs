//! The game in which the defender only blocks, and its own lines count for nothing.
//!
//! A defender who holds here holds in the real game too, and this one is far easier: lines can be
//! dropped, and positions that differ only off the remaining lines are the same. It is searched
//! depth first, for a few positions at a time.

use super::moves::{Moves, Weights};
use super::position::{Marks, Party};
use super::{GameSearch, Proof};
use crate::solvers::tictactoe::cells::{self, Cells, first, rest, several};

/// How many positions one attempt may take, with the attacker to move and with the defender.
const BUDGETS: [u64; 2] = [100, 30];

const ATTACKING: Weights = [256, 128, 64, 32, 16, 8, 4];

/// Flatter than the attacker's: a pairing needs fewer lines, whatever their length.
const BLOCKING: Weights = [100, 75, 56, 42, 32, 24, 18];

impl GameSearch<'_, '_> {
    /// Who wins if the defender only blocks, when that is quick to find. The attacker must have
    /// no threat.
    pub(super) fn maker_breaker(&mut self, position: Marks, turn: Party) -> Option<Proof> {
        let end = self.cache.counters.positions + BUDGETS[turn as usize];
        match turn {
            Party::Attacker => self.attack(self.lines, position.free(), position.defender, end),
            Party::Defender => self.with_list(|search, live| {
                live.extend(position.live(search.lines));
                search.block(live, position.free(), end)
            }),
        }
    }

    /// The attacker moves, now that the defender has added the marks `blocks` to `lines`.
    fn attack(&mut self, lines: &[Cells], free: Cells, blocks: Cells, end: u64) -> Option<Proof> {
        if self.cache.counters.positions >= end {
            return None;
        }
        self.cache.counters.positions += 1;
        self.with_list(|search, live| {
            for &line in lines.iter().filter(|&line| line & blocks == 0) {
                // A line that lacks all that its neighbour lacks is never completed before it.
                while live.last().is_some_and(|last| line & free & !last == 0) {
                    live.pop();
                }
                if live.last().is_none_or(|last| last & free & !line != 0) {
                    live.push(line);
                }
            }
            fork(live, free).or_else(|| search.pair_off(live, free, end))
        })
    }

    fn pair_off(&mut self, lines: &mut Vec<Cells>, free: Cells, end: u64) -> Option<Proof> {
        let paired = self.cache.matching.remove_paired(lines, free);
        if lines.is_empty() {
            self.cache.counters.pairings += 1;
            return Some(Proof::held(0, paired));
        }
        let span = cells::union(lines.iter().copied());
        let key = [span, span & free];
        let proof = if let Some(known) = self.cache.maker_breaker.get(key) {
            self.cache.counters.remembered += 1;
            known
        } else {
            let start = self.cache.counters.positions;
            let proof = self.try_attacks(lines, span & free, end)?;
            self.cache
                .maker_breaker
                .insert(key, proof, self.cache.counters.positions - start);
            proof
        };
        Some(match proof.winner {
            Party::Attacker => proof,
            Party::Defender => proof.needing(paired),
        })
    }

    fn try_attacks(&mut self, lines: &[Cells], free: Cells, end: u64) -> Option<Proof> {
        if has_low_potential(lines, free) {
            self.cache.counters.potentials += 1;
            return Some(Proof::held(0, free));
        }
        // A threat costs nothing if the forced reply blocks no other line.
        let private = cells::in_just_one(needs(lines, free));
        if let Some(needed) =
            needs(lines, free).find(|&needed| needed & private != 0 && !several(rest(needed)))
        {
            let reply = first(needed & private);
            let proof = self.attack(lines, free ^ needed, reply, end)?;
            return Some(Proof {
                cell: needed ^ reply,
                ..proof.needing(needed)
            });
        }
        let mut moves = Moves::new();
        moves.add_lines(needs(lines, free), &ATTACKING);
        while let Some(cell) = moves.best() {
            let proof = self.block(lines, free ^ cell, end)?;
            if proof.winner == Party::Attacker {
                return Some(proof.by(cell));
            }
            moves.refute(cell, proof);
        }
        Some(Proof::held(0, moves.zone))
    }

    /// The defender moves.
    fn block(&mut self, lines: &[Cells], free: Cells, end: u64) -> Option<Proof> {
        let threats = cells::union(needs(lines, free).filter(|&needed| !several(needed)));
        if several(threats) {
            return Some(Proof::won(0, threats));
        }
        if threats != 0 || lines.is_empty() {
            return Some(
                self.attack(lines, free ^ threats, threats, end)?
                    .by(threats),
            );
        }
        let mut moves = Moves::new();
        moves.add_lines(needs(lines, free), &BLOCKING);
        while let Some(cell) = moves.best() {
            let proof = self.attack(lines, free ^ cell, cell, end)?;
            if proof.winner == Party::Defender {
                return Some(proof.by(cell));
            }
            moves.refute(cell, proof);
        }
        Some(Proof::won(0, moves.zone))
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
