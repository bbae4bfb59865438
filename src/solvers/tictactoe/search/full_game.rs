//! The real game, in which the defender's own threats must be answered.
//!
//! It is a depth-first proof-number search: it always works on the move whose proof looks
//! cheapest, so one bad guess cannot hide a quick win or an easy defence.

use super::moves::{Moves, Weights};
use super::position::{Marks, Party};
use super::proof_numbers::{ProofNumbers, RankPenalty};
use super::transpositions::Key;
use super::{GameSearch, Proof, Searched};
use crate::solvers::tictactoe::cells::{Cells, first, several};

/// How one side ranks its moves.
struct MoveOrder {
    attackers_lines: Weights,
    defenders_lines: Weights,
    penalty: RankPenalty,
}

const ATTACKING: MoveOrder = MoveOrder {
    attackers_lines: [400, 160, 64, 24, 10, 4, 2],
    defenders_lines: [128, 64, 16, 4, 2, 1, 1],
    penalty: RankPenalty {
        fixed: 4,
        halves: 0,
    },
};

const DEFENDING: MoveOrder = MoveOrder {
    attackers_lines: [256, 128, 64, 32, 16, 8, 4],
    defenders_lines: [256, 128, 32, 8, 2, 1, 1],
    penalty: RankPenalty {
        fixed: 12,
        halves: 10,
    },
};

/// How far the search of a position has come.
#[derive(Clone, Copy)]
pub enum NodeStatus {
    Solved(Proof),
    Open(OpenNode),
}

#[derive(Clone, Copy)]
pub struct OpenNode {
    /// The moves not yet refuted.
    pub open: Cells,
    /// The cells that the refutations so far depend on.
    pub zone: Cells,
    /// The move to try first, if one stands out.
    preferred: Cells,
    cost: ProofNumbers,
}

impl OpenNode {
    fn among(open: Cells) -> Self {
        Self {
            open,
            zone: 0,
            preferred: 0,
            cost: ProofNumbers::UNTRIED,
        }
    }
}

impl NodeStatus {
    /// The status of a reflected or rotated position.
    fn mapped(self, image: impl Fn(Cells) -> Cells) -> Self {
        match self {
            Self::Solved(proof) => Self::Solved(proof.mapped(image)),
            Self::Open(node) => Self::Open(OpenNode {
                open: image(node.open),
                zone: image(node.zone),
                preferred: image(node.preferred),
                cost: node.cost,
            }),
        }
    }
}

fn cost_of(status: Option<NodeStatus>) -> ProofNumbers {
    match status {
        Some(NodeStatus::Open(node)) => node.cost,
        _ => ProofNumbers::UNTRIED,
    }
}

impl GameSearch<'_, '_> {
    /// Works for a while on whether the attacker can force a win, and says so once it is known.
    /// Nobody may have a line yet.
    pub fn advance(&mut self, position: Marks, turn: Party) -> Searched<Option<Proof>> {
        // Deeper down, the attacker has always blocked such a threat.
        let counter_threats = position.swapped().threats(self.lines);
        if turn == Party::Defender && counter_threats != 0 {
            return Ok(Some(Proof::held(first(counter_threats), Cells::MAX)));
        }
        let limit = cost_of(self.recall(position, turn)).next_limit();
        Ok(match self.explore(position, turn, limit)? {
            NodeStatus::Solved(proof) => Some(proof),
            NodeStatus::Open(_) => None,
        })
    }

    /// The move among `cells` that looks best for the defender, without any search.
    pub fn heuristic_move(&self, position: Marks, cells: Cells) -> Cells {
        self.moves(position, &DEFENDING).best_of(cells).unwrap_or(0)
    }

    /// What the table says of a position. A defence that needs no handicap holds with it too.
    pub(super) fn recall(&self, position: Marks, turn: Party) -> Option<NodeStatus> {
        let stored = |position: Marks| {
            let (key, symmetry) = self.symmetries.canonical(position.key(self.lines));
            let status = self.cache.full_game[turn as usize].get(key)?;
            Some(status.mapped(|set| self.symmetries.undo(symmetry, set)))
        };
        if position.handicap != 0
            && let Some(NodeStatus::Solved(proof)) = stored(Marks::new(
                position.attacker,
                position.defender ^ position.handicap,
            ))
            && proof.winner == Party::Defender
        {
            return Some(NodeStatus::Solved(proof));
        }
        stored(position)
    }

    /// Searches until the position is solved or one of its costs reaches `limit`.
    pub(super) fn explore(
        &mut self,
        position: Marks,
        turn: Party,
        limit: ProofNumbers,
    ) -> Searched<NodeStatus> {
        let start = self.cache.counters.positions;
        self.visit()?;
        let mut node = match self.recall(position, turn) {
            Some(solved @ NodeStatus::Solved(_)) => {
                self.cache.counters.remembered += 1;
                return Ok(solved);
            }
            Some(open) => open,
            None => match self.forced(position, turn) {
                Some(node) => node,
                None => self.assess(position, turn)?,
            },
        };
        let key = position.key(self.lines);
        if let NodeStatus::Open(progress) = node {
            node = self.expand(position, key, turn, progress, limit)?;
        }
        let (key, symmetry) = self.symmetries.canonical(key);
        let image = node.mapped(|set| self.symmetries.apply(symmetry, set));
        let effort = self.cache.counters.positions - start;
        self.cache.full_game[turn as usize].insert(key, image, effort);
        Ok(node)
    }

    /// What follows if either side is one mark from a line.
    fn forced(&self, position: Marks, turn: Party) -> Option<NodeStatus> {
        let threats = position.threats(self.lines);
        if threats != 0 {
            return Some(match turn {
                Party::Attacker => NodeStatus::Solved(Proof::won(first(threats), first(threats))),
                Party::Defender if several(threats) => {
                    NodeStatus::Solved(Proof::won(0, Cells::MAX))
                }
                Party::Defender => NodeStatus::Open(OpenNode::among(threats)),
            });
        }
        let counter_threats = position.swapped().threats(self.lines);
        if counter_threats == 0 {
            return None;
        }
        // The attacker must block, unless marks outside the zone would let it win first.
        let mut zone = counter_threats;
        for needed in position.needs(self.lines) {
            while !several(needed & zone) {
                zone |= first(needed & !zone);
            }
        }
        Some(if several(counter_threats) {
            NodeStatus::Solved(Proof::held(0, zone))
        } else {
            NodeStatus::Open(OpenNode {
                zone,
                ..OpenNode::among(counter_threats)
            })
        })
    }

    /// What the quick searches make of a position without threats.
    fn assess(&mut self, position: Marks, turn: Party) -> Searched<NodeStatus> {
        if turn == Party::Defender
            && let Some(win) = self.win_by_threats(position.swapped())
        {
            self.cache.counters.threat_sequences += 1;
            return Ok(NodeStatus::Solved(Proof::held(win.cell, Cells::MAX)));
        }
        let mut progress = OpenNode::among(Cells::MAX);
        if let Some(win) = self.win_by_threats(position) {
            self.cache.counters.threat_sequences += 1;
            match turn {
                Party::Attacker => return Ok(NodeStatus::Solved(win)),
                Party::Defender => progress.open = win.zone,
            }
        }
        match self.maker_breaker(position, turn)? {
            Some(proof) if proof.winner == Party::Defender => return Ok(NodeStatus::Solved(proof)),
            Some(win) => progress.preferred = win.cell,
            None => {}
        }
        Ok(NodeStatus::Open(progress))
    }

    fn expand(
        &mut self,
        position: Marks,
        key: Key,
        turn: Party,
        progress: OpenNode,
        limit: ProofNumbers,
    ) -> Searched<NodeStatus> {
        let style = match turn {
            Party::Attacker => &ATTACKING,
            Party::Defender => &DEFENDING,
        };
        let won_by =
            |cell, proof: Proof| NodeStatus::Solved(settled(turn, cell, proof.zone | cell));
        let mut moves = self.moves(position, style);
        moves.open &= progress.open;
        moves.zone = progress.zone;
        let symmetry = self.symmetries.preserving(key);
        let mut choices = Vec::with_capacity(moves.open.count_ones() as usize);
        let mut unlisted = moves.open;
        while let Some(cell) = moves
            .best_of(unlisted & progress.preferred)
            .or_else(|| moves.best_of(unlisted))
        {
            unlisted &= !self.symmetries.orbit(symmetry, cell);
            match self.recall(position.after(turn, cell), turn.other()) {
                Some(NodeStatus::Solved(proof)) if proof.winner == turn => {
                    return Ok(won_by(cell, proof));
                }
                status => choices.push((cell, cost_of(status))),
            }
        }
        while !choices.is_empty() {
            let (cost, next) = style.penalty.choose(&choices, limit);
            let Some((rank, reply_limit)) = next else {
                return Ok(NodeStatus::Open(OpenNode {
                    open: moves.open,
                    zone: moves.zone,
                    cost,
                    ..progress
                }));
            };
            let cell = choices[rank].0;
            match self.explore(position.after(turn, cell), turn.other(), reply_limit)? {
                NodeStatus::Open(reply) => choices[rank].1 = reply.cost,
                NodeStatus::Solved(proof) if proof.winner == turn => {
                    return Ok(won_by(cell, proof));
                }
                NodeStatus::Solved(refutation) => {
                    let before = moves.open;
                    moves.refute(cell, refutation);
                    moves.reflect(before, self.symmetries, symmetry);
                    choices.retain(|(cell, _)| cell & moves.open != 0);
                }
            }
        }
        Ok(NodeStatus::Solved(settled(turn.other(), 0, moves.zone)))
    }

    fn moves(&self, position: Marks, style: &MoveOrder) -> Moves {
        let mut moves = Moves::new();
        moves.add_lines(position.needs(self.lines), &style.attackers_lines);
        moves.add_lines(position.swapped().needs(self.lines), &style.defenders_lines);
        moves
    }
}

/// A proof by search. A win has no zone: a mark anywhere might grow into a threat against it.
fn settled(winner: Party, cell: Cells, zone: Cells) -> Proof {
    match winner {
        Party::Attacker => Proof::won(cell, Cells::MAX),
        Party::Defender => Proof::held(cell, zone),
    }
}
