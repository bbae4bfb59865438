//! Turns the search's answers about attackers into verdicts and moves.

use std::cmp::Reverse;

use super::board::{Board, GameState, Player};
use super::cells::{self, Cells};
use super::search::{GameCounters, GameSearch, Marks, Party, SearchCache, Searched, Symmetries};
use super::shape::Cell;
use super::verdict::{OpenVerdicts, Verdict};
use crate::budget::{Poll, Poller, patient};

/// With no more empty cells than this, a best move is also the fastest win or the longest defence.
const DEPTH_OPTIMAL_CELLS: u32 = 9;

/// The side to move is the likelier winner, so its search gets this many times the other's work.
const MOVERS_SHARE: u64 = 4;

/// Who can force a win from a board, and a move that keeps it so, if the search met one.
#[derive(Clone, Copy)]
struct BestPlay {
    winner: Option<Player>,
    cell: Cells,
}

/// Solves one board. It remembers what it has proved, so later questions cost less.
///
/// Each method that takes a [`Poll`] fails with [`Stopped`](crate::solvers::Stopped) if the poll ends its search.
pub struct Solver {
    board: Board,
    state: GameState,
    lines: Vec<Cells>,
    symmetries: Symmetries,
    cache: SearchCache,
    outcome: Option<BestPlay>,
    known: OpenVerdicts,
}

impl Solver {
    /// Prepares to solve `board`.
    pub fn new(board: Board) -> Self {
        let lines = board.shape().lines();
        Self {
            board,
            state: board.state_by(&lines),
            lines,
            symmetries: Symmetries::new(board.shape()),
            cache: SearchCache::default(),
            outcome: None,
            known: OpenVerdicts::default(),
        }
    }

    /// Whether the board is legal, and if so who has won or is to move.
    pub fn state(&self) -> GameState {
        self.state
    }

    /// The work done so far.
    pub fn counters(&self) -> GameCounters {
        self.cache.counters
    }

    /// Frees the memory of the positions searched. The verdict and the counters are kept.
    pub fn forget(&mut self) {
        self.cache.forget();
    }

    /// The result under best play.
    pub fn verdict(&mut self, poll: Poll<OpenVerdicts>) -> Searched<Verdict> {
        let winner = match self.state {
            GameState::Invalid(_) => return Ok(Verdict::Invalid),
            GameState::Won(winner) => Some(winner),
            GameState::Full => None,
            GameState::Turn(mover) => self.solve(mover, poll)?.winner,
        };
        Ok(self.verdict_for(winner))
    }

    /// A move that gets the best result, unless the game is over. With at most nine empty cells it
    /// is the fastest win or the longest defence.
    pub fn best_move(&mut self, poll: Poll<OpenVerdicts>) -> Searched<Option<Cell>> {
        let GameState::Turn(mover) = self.state else {
            return Ok(None);
        };
        let outcome = self.solve(mover, poll)?;
        self.choose(self.board, mover, outcome, poll)
    }

    /// A move that looks good, unless the game is over. It takes next to no time.
    pub fn likely_move(&mut self) -> Option<Cell> {
        let GameState::Turn(mover) = self.state else {
            return None;
        };
        let (defence, free) = (
            attack(self.board, mover.other(), mover).0,
            self.board.free(),
        );
        let cell = self.search(&mut patient, |search| {
            let good = match defence.swapped().threats(search.lines) {
                0 => search.longest_defences(defence, free),
                wins => wins,
            };
            Ok(search.heuristic_move(defence, good))
        });
        self.board.shape().cells_in(cell.ok()?).next()
    }

    /// Best moves for both players in turn, to the end of the game.
    pub fn best_line(&mut self, poll: Poll<OpenVerdicts>) -> Searched<Vec<Cell>> {
        let (mut board, mut line) = (self.board, Vec::new());
        while let GameState::Turn(mover) = board.state_by(&self.lines) {
            let outcome = match self.outcome {
                Some(known) if !line.is_empty() => {
                    let contender = if known.winner == Some(mover) {
                        mover
                    } else {
                        mover.other()
                    };
                    self.evaluate(board, mover, &[contender], poll)?
                }
                _ => self.solve(mover, poll)?,
            };
            let Some(cell) = self.choose(board, mover, outcome, poll)? else {
                break;
            };
            line.push(cell);
            board = board.with(mover, cell);
        }
        Ok(line)
    }

    /// The result of each legal move, row by row.
    pub fn outcomes(&mut self, poll: Poll<OpenVerdicts>) -> Searched<Vec<(Cell, Verdict)>> {
        let GameState::Turn(mover) = self.state else {
            return Ok(Vec::new());
        };
        let (board, opponent) = (self.board, mover.other());
        let best = self.solve(mover, poll)?.winner;
        let symmetry = self
            .symmetries
            .preserving([board.marks(mover), board.marks(opponent)]);
        let shape = board.shape();
        // One move stands for its mirror images. Those on the most lines go first.
        let orbit = |cell| self.symmetries.orbit(symmetry, shape.only(cell));
        let moves = shape.cells_in(board.free()).map(|cell| (cell, orbit(cell)));
        let mut moves: Vec<_> = moves
            .filter(|&(cell, orbit)| cells::first(orbit) == shape.only(cell))
            .collect();
        moves.sort_by_key(|&(cell, _)| {
            Reverse(
                self.lines
                    .iter()
                    .filter(|&line| line & shape.only(cell) != 0)
                    .count(),
            )
        });

        if is_empty(board) && best.is_some() {
            // An opening that does not win cannot win as a reply either, against one more mark.
            // With these proofs in the table first, the search skips such replies.
            for &(cell, _) in &moves {
                let next = board.with(mover, cell);
                if next.state_by(&self.lines) == GameState::Turn(opponent) {
                    self.evaluate(next, opponent, &[mover], poll)?;
                }
            }
        }
        let mut outcomes = Vec::new();
        for (cell, orbit) in moves {
            let next = board.with(mover, cell);
            let winner = match (next.state_by(&self.lines), best) {
                (GameState::Won(_), _) => Some(mover),
                (GameState::Full, _) => None,
                (_, Some(winner)) if winner == opponent => best,
                // A reply cannot do more than the first move could.
                (_, None) if is_empty(board) => None,
                (_, None) => self.evaluate(next, opponent, &[opponent], poll)?.winner,
                (_, Some(_)) => {
                    self.evaluate(next, opponent, &[mover, opponent], poll)?
                        .winner
                }
            };
            outcomes.extend(
                shape
                    .cells_in(orbit)
                    .map(|cell| (cell, self.verdict_for(winner))),
            );
        }
        outcomes.sort_by_key(|(cell, _)| (cell.row, cell.column));
        Ok(outcomes)
    }

    fn verdict_for(&self, winner: Option<Player>) -> Verdict {
        match winner {
            None => Verdict::Draw,
            Some(player) if player == self.board.first() => Verdict::First,
            Some(_) => Verdict::Second,
        }
    }

    fn solve(&mut self, mover: Player, poll: Poll<OpenVerdicts>) -> Searched<BestPlay> {
        if let Some(outcome) = self.outcome {
            return Ok(outcome);
        }
        let mut contenders = &[mover, mover.other()][..];
        // A mark never hurts, so the first player could steal any winning plan of the second's.
        if is_empty(self.board) {
            self.known.rule_out(Verdict::Second);
            contenders = &contenders[..1];
        }
        let outcome = self.evaluate(self.board, mover, contenders, poll)?;
        self.known.settle(self.verdict_for(outcome.winner));
        self.outcome = Some(outcome);
        Ok(outcome)
    }

    /// Finds which of the `contenders`, if any, can force a win. Their searches take turns, since
    /// a quick win for one makes the other's needless.
    fn evaluate(
        &mut self,
        board: Board,
        mover: Player,
        contenders: &[Player],
        poll: Poll<OpenVerdicts>,
    ) -> Searched<BestPlay> {
        let mut work: Vec<(Player, u64)> = contenders.iter().map(|&player| (player, 0)).collect();
        let mut defence = 0;
        while let Some((attacker, spent)) = work.iter_mut().min_by_key(|(_, spent)| *spent) {
            let (attacker, start) = (*attacker, self.cache.counters.positions);
            let (position, turn) = attack(board, attacker, mover);
            let proof = self.search(poll, |search| search.advance(position, turn))?;
            let share = if attacker == mover { 1 } else { MOVERS_SHARE };
            *spent += (self.cache.counters.positions - start) * share;
            let Some(proof) = proof else { continue };
            let cell = if proof.winner == turn { proof.cell } else { 0 };
            if proof.winner == Party::Attacker {
                return Ok(BestPlay {
                    winner: Some(attacker),
                    cell,
                });
            }
            defence |= cell;
            work.retain(|&(player, _)| player != attacker);
            if self.outcome.is_none() {
                self.known.rule_out(self.verdict_for(Some(attacker)));
            }
        }
        Ok(BestPlay {
            winner: None,
            cell: defence,
        })
    }

    fn choose(
        &mut self,
        board: Board,
        mover: Player,
        outcome: BestPlay,
        poll: Poll<OpenVerdicts>,
    ) -> Searched<Option<Cell>> {
        let free = board.free();
        let (defence, _) = attack(board, mover.other(), mover);
        let cell = self.search(poll, |search| {
            let good = match outcome.winner {
                Some(winner) if free.count_ones() <= DEPTH_OPTIMAL_CELLS => {
                    let (position, turn) = attack(board, winner, mover);
                    search.best_by_depth(position, turn, free)?
                }
                _ if outcome.cell != 0 => outcome.cell,
                _ => search.longest_defences(defence, free),
            };
            Ok(search.heuristic_move(defence, good))
        })?;
        Ok(board.shape().cells_in(cell).next())
    }

    fn search<T>(
        &mut self,
        poll: Poll<OpenVerdicts>,
        work: impl FnOnce(&mut GameSearch) -> Searched<T>,
    ) -> Searched<T> {
        self.known.positions = self.cache.counters.positions;
        work(&mut GameSearch {
            lines: &self.lines,
            symmetries: &self.symmetries,
            cache: &mut self.cache,
            poller: &mut Poller::new(poll, self.known),
        })
    }
}

fn is_empty(board: Board) -> bool {
    board.free() == board.shape().all()
}

/// The board with `attacker` trying to win, and which side `mover` is on.
fn attack(board: Board, attacker: Player, mover: Player) -> (Marks, Party) {
    let mut position = Marks::new(board.marks(attacker), board.marks(attacker.other()));
    if !cells::several(position.defender) {
        position.handicap = position.defender;
    }
    (
        position,
        if attacker == mover {
            Party::Attacker
        } else {
            Party::Defender
        },
    )
}
