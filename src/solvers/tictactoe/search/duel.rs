//! The real game, in which the defender's own threats must be answered.
//!
//! It is a depth-first proof-number search: it always works on the move whose proof looks
//! cheapest, so one bad guess cannot hide a quick win or an easy defence.

use super::cost::{Cost, Doubt};
use super::moves::{Moves, Weights};
use super::position::{Position, Side};
use super::table::Key;
use super::{Halt, Proof, Search};
use crate::solvers::tictactoe::cells::{Cells, first, several};

/// How one side ranks its moves.
struct Style {
    attackers_lines: Weights,
    defenders_lines: Weights,
    doubt: Doubt,
}

const ATTACKING: Style = Style {
    attackers_lines: [400, 160, 64, 24, 10, 4, 2],
    defenders_lines: [128, 64, 16, 4, 2, 1, 1],
    doubt: Doubt {
        fixed: 4,
        halves: 0,
    },
};

const DEFENDING: Style = Style {
    attackers_lines: [256, 128, 64, 32, 16, 8, 4],
    defenders_lines: [256, 128, 32, 8, 2, 1, 1],
    doubt: Doubt {
        fixed: 12,
        halves: 1,
    },
};

/// How far the search of a position has come.
#[derive(Clone, Copy)]
pub enum Node {
    Solved(Proof),
    Open(Progress),
}

#[derive(Clone, Copy)]
pub struct Progress {
    /// The moves not yet refuted.
    open: Cells,
    /// The cells that the refutations so far depend on.
    zone: Cells,
    tried: Cells,
    /// The move to try first, if one stands out.
    favourite: Cells,
    cost: Cost,
}

impl Progress {
    fn among(open: Cells) -> Self {
        Self {
            open,
            zone: 0,
            tried: 0,
            favourite: 0,
            cost: Cost::UNTRIED,
        }
    }
}

impl Search<'_> {
    /// Works for a while on whether the attacker can force a win, and says so once it is known.
    /// Nobody may have a line yet.
    pub fn advance(&mut self, position: Position, turn: Side) -> Result<Option<Proof>, Halt> {
        // Deeper down, the attacker has always blocked such a threat.
        let dangers = position.swapped().threats(self.lines);
        if turn == Side::Defender && dangers != 0 {
            return Ok(Some(Proof::held(first(dangers), Cells::MAX)));
        }
        let limit = self.cost(position, turn).stretched();
        Ok(match self.explore(position, turn, limit)? {
            Node::Solved(proof) => Some(proof),
            Node::Open(_) => None,
        })
    }

    /// The move among `cells` that looks best for the defender, without any search.
    pub fn natural_move(&self, position: Position, cells: Cells) -> Cells {
        self.moves(position, &DEFENDING).best_of(cells).unwrap_or(0)
    }

    fn cost(&self, position: Position, turn: Side) -> Cost {
        match self.memory.duel[turn as usize].get(position.key(self.lines)) {
            Some(Node::Open(progress)) => progress.cost,
            _ => Cost::UNTRIED,
        }
    }

    /// Searches until the position is solved or one of its costs reaches `limit`.
    fn explore(&mut self, position: Position, turn: Side, limit: Cost) -> Result<Node, Halt> {
        let start = self.memory.counters.positions;
        self.visit()?;
        let key = position.key(self.lines);
        let mut node = match self.memory.duel[turn as usize].get(key) {
            Some(solved @ Node::Solved(_)) => {
                self.memory.counters.remembered += 1;
                return Ok(solved);
            }
            Some(open) => open,
            None => self
                .forced(position, turn)
                .unwrap_or_else(|| self.assess(position, turn)),
        };
        if let Node::Open(progress) = node {
            node = self.expand(position, key, turn, progress, limit)?;
        }
        self.memory.duel[turn as usize].insert(key, node, self.memory.counters.positions - start);
        Ok(node)
    }

    /// What follows if either side is one mark from a line.
    fn forced(&self, position: Position, turn: Side) -> Option<Node> {
        let threats = position.threats(self.lines);
        if threats != 0 {
            return Some(match turn {
                Side::Attacker => Node::Solved(Proof::won(first(threats), first(threats))),
                Side::Defender if several(threats) => Node::Solved(Proof::won(0, Cells::MAX)),
                Side::Defender => Node::Open(Progress::among(threats)),
            });
        }
        let dangers = position.swapped().threats(self.lines);
        if dangers == 0 {
            return None;
        }
        // The attacker must block, unless marks outside the zone would let it win first.
        let mut zone = dangers;
        for needed in position.needs(self.lines) {
            while !several(needed & zone) {
                zone |= first(needed & !zone);
            }
        }
        Some(if several(dangers) {
            Node::Solved(Proof::held(0, zone))
        } else {
            Node::Open(Progress {
                zone,
                ..Progress::among(dangers)
            })
        })
    }

    /// What the two quick searches make of a position without threats.
    fn assess(&mut self, position: Position, turn: Side) -> Node {
        let mut progress = Progress::among(Cells::MAX);
        if let Some(win) = self.by_threats(position) {
            self.memory.counters.threat_sequences += 1;
            match turn {
                Side::Attacker => return Node::Solved(win),
                Side::Defender => progress.open = win.zone,
            }
        }
        match self.by_blocking(position, turn) {
            Some(proof) if proof.winner == Side::Defender => return Node::Solved(proof),
            Some(win) => progress.favourite = win.cell,
            None => {}
        }
        Node::Open(progress)
    }

    fn expand(
        &mut self,
        position: Position,
        key: Key,
        turn: Side,
        mut progress: Progress,
        limit: Cost,
    ) -> Result<Node, Halt> {
        let style = match turn {
            Side::Attacker => &ATTACKING,
            Side::Defender => &DEFENDING,
        };
        let mut moves = self.moves(position, style);
        moves.open &= progress.open;
        moves.zone = progress.zone;
        let symmetry = self.mirrors.keeping(key);
        let mut choices = Vec::with_capacity(moves.open.count_ones() as usize);
        let mut unlisted = moves.open;
        while let Some(cell) = moves
            .best_of(unlisted & progress.favourite)
            .or_else(|| moves.best_of(unlisted))
        {
            unlisted &= !self.mirrors.spread(symmetry, cell);
            let tried = progress.tried & cell != 0;
            choices.push((
                cell,
                if tried {
                    self.cost(position.after(turn, cell), turn.other())
                } else {
                    Cost::UNTRIED
                },
            ));
        }
        while !choices.is_empty() {
            let (cost, next) = style.doubt.choose(&choices, limit);
            let Some((rank, reply_limit)) = next else {
                return Ok(Node::Open(Progress {
                    open: moves.open,
                    zone: moves.zone,
                    cost,
                    ..progress
                }));
            };
            let cell = choices[rank].0;
            progress.tried |= cell;
            match self.explore(position.after(turn, cell), turn.other(), reply_limit)? {
                Node::Open(reply) => choices[rank].1 = reply.cost,
                Node::Solved(proof) if proof.winner == turn => {
                    return Ok(Node::Solved(settled(turn, cell, proof.zone | cell)));
                }
                Node::Solved(refutation) => {
                    let before = moves.open;
                    moves.refute(cell, refutation);
                    moves.reflect(before, self.mirrors, symmetry);
                    choices.retain(|(cell, _)| cell & moves.open != 0);
                }
            }
        }
        Ok(Node::Solved(settled(turn.other(), 0, moves.zone)))
    }

    fn moves(&self, position: Position, style: &Style) -> Moves {
        let mut moves = Moves::new();
        moves.add_lines(position.needs(self.lines), &style.attackers_lines);
        moves.add_lines(position.swapped().needs(self.lines), &style.defenders_lines);
        moves
    }
}

/// A proof by search. A win has no zone: a mark anywhere might grow into a threat against it.
fn settled(winner: Side, cell: Cells, zone: Cells) -> Proof {
    match winner {
        Side::Attacker => Proof::won(cell, Cells::MAX),
        Side::Defender => Proof::held(cell, zone),
    }
}
