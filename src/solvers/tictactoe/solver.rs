//! Turns the search's answers about attackers into verdicts and moves.

use std::fmt;

use super::board::{Board, Player, State};
use super::cells::Cells;
use super::search::{Counters, Halt, Memory, Mirrors, Position, Search, Side};
use super::shape::Cell;
use crate::solvers::{Poll, Stopped};

/// With no more empty cells than this, a best move is also the fastest win or the longest defence.
const PACED_CELLS: u32 = 9;

/// The side to move is the likelier winner, so that question gets this many times the work.
const MOVERS_SHARE: u64 = 4;

/// The result of a game under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Legal play cannot reach the board.
    Invalid,
    /// The first player has won, or can force a win.
    First,
    /// The second player has won, or can force a win.
    Second,
    /// Neither can force a win.
    Draw,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid => "INVALID",
            Self::First => "FIRST",
            Self::Second => "SECOND",
            Self::Draw => "DRAW",
        })
    }
}

/// What an unfinished search has proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The verdicts not yet ruled out.
    pub possible: Vec<Verdict>,
    /// The positions visited so far.
    pub positions: u64,
    /// The move being solved, during [`Solver::outcomes`].
    pub solving: Option<Cell>,
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the answer is")?;
        for (index, verdict) in self.possible.iter().enumerate() {
            let joint = match self.possible.len() - index {
                _ if index == 0 => "",
                1 => " or",
                _ => ",",
            };
            write!(f, "{joint} {verdict}")?;
        }
        if let Some(cell) = self.solving {
            write!(f, ", and the moves before {cell} are solved")?;
        }
        write!(f, ", after {} positions", self.positions)
    }
}

/// Who can force a win from a board, and a move that keeps it so, if the search met one.
#[derive(Clone, Copy)]
struct Outcome {
    winner: Option<Player>,
    cell: Cells,
}

/// Solves one board. It remembers what it has proved, so later questions cost less.
///
/// Each method that takes a [`Poll`] fails with [`Stopped`] if the poll ends its search.
pub struct Solver {
    board: Board,
    state: State,
    lines: Vec<Cells>,
    mirrors: Mirrors,
    memory: Memory,
    outcome: Option<Outcome>,
    bounds: Bounds,
}

impl Solver {
    /// Prepares to solve `board`.
    pub fn new(board: Board) -> Self {
        let lines = board.shape().lines();
        Self {
            board,
            state: board.state_by(&lines),
            lines,
            mirrors: Mirrors::new(board.shape()),
            memory: Memory::default(),
            outcome: None,
            bounds: Bounds {
                possible: vec![Verdict::First, Verdict::Draw, Verdict::Second],
                positions: 0,
                solving: None,
            },
        }
    }

    /// Whether the board is legal, and if so who has won or is to move.
    pub fn state(&self) -> State {
        self.state
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        self.memory.counters
    }

    /// Frees the memory of the positions searched. The verdict and the counters are kept.
    pub fn forget(&mut self) {
        self.memory.forget();
    }

    /// The result under best play.
    pub fn verdict(&mut self, poll: Poll<Bounds>) -> Result<Verdict, Stopped<Bounds>> {
        let winner = match self.state {
            State::Invalid(_) => return Ok(Verdict::Invalid),
            State::Won(winner) => Some(winner),
            State::Full => None,
            State::Turn(mover) => self.solve(mover, poll)?.winner,
        };
        Ok(self.verdict_for(winner))
    }

    /// A move that gets the best result, unless the game is over. With at most nine empty cells it
    /// is the fastest win or the longest defence.
    pub fn best_move(&mut self, poll: Poll<Bounds>) -> Result<Option<Cell>, Stopped<Bounds>> {
        let State::Turn(mover) = self.state else {
            return Ok(None);
        };
        let outcome = self.solve(mover, poll)?;
        self.choose(self.board, mover, outcome, poll)
    }

    /// Best moves for both players in turn, to the end of the game.
    pub fn best_line(&mut self, poll: Poll<Bounds>) -> Result<Vec<Cell>, Stopped<Bounds>> {
        let (mut board, mut line) = (self.board, Vec::new());
        while let State::Turn(mover) = board.state_by(&self.lines) {
            let outcome = match self.outcome {
                Some(known) if !line.is_empty() => {
                    let suspect = if known.winner == Some(mover) {
                        mover
                    } else {
                        mover.other()
                    };
                    self.judge(board, mover, &[suspect], poll)?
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
    pub fn outcomes(
        &mut self,
        poll: Poll<Bounds>,
    ) -> Result<Vec<(Cell, Verdict)>, Stopped<Bounds>> {
        let State::Turn(mover) = self.state else {
            return Ok(Vec::new());
        };
        let (board, opponent) = (self.board, mover.other());
        let best = self.solve(mover, poll)?.winner;
        let symmetry = self
            .mirrors
            .keeping([board.marks(mover), board.marks(opponent)]);
        let mut known: Vec<(Cells, Option<Player>)> = Vec::new();
        let mut outcomes = Vec::new();
        for cell in board.shape().cells_in(board.free()) {
            let (alone, next) = (board.shape().only(cell), board.with(mover, cell));
            self.bounds.solving = Some(cell);
            let mirrored = known.iter().find(|(images, _)| images & alone != 0);
            let winner = match (mirrored, next.state_by(&self.lines), best) {
                (Some(&(_, winner)), ..) => winner,
                (_, State::Won(_), _) => Some(mover),
                (_, State::Full, _) => None,
                (.., Some(winner)) if winner == opponent => best,
                // A reply cannot do more than the first move could.
                (.., None) if is_empty(board) => None,
                (.., None) => self.judge(next, opponent, &[opponent], poll)?.winner,
                (.., Some(_)) => self.judge(next, opponent, &[opponent, mover], poll)?.winner,
            };
            known.push((self.mirrors.spread(symmetry, alone), winner));
            outcomes.push((cell, self.verdict_for(winner)));
        }
        self.bounds.solving = None;
        Ok(outcomes)
    }

    fn verdict_for(&self, winner: Option<Player>) -> Verdict {
        match winner {
            None => Verdict::Draw,
            Some(player) if player == self.board.first() => Verdict::First,
            Some(_) => Verdict::Second,
        }
    }

    fn solve(&mut self, mover: Player, poll: Poll<Bounds>) -> Result<Outcome, Stopped<Bounds>> {
        if let Some(outcome) = self.outcome {
            return Ok(outcome);
        }
        let mut suspects = &[mover, mover.other()][..];
        // A mark never hurts, so the first player could steal any winning plan of the second's.
        if is_empty(self.board) {
            self.bounds
                .possible
                .retain(|&verdict| verdict != Verdict::Second);
            suspects = &suspects[..1];
        }
        let outcome = self.judge(self.board, mover, suspects, poll)?;
        self.bounds.possible = vec![self.verdict_for(outcome.winner)];
        self.outcome = Some(outcome);
        Ok(outcome)
    }

    /// Finds which of the `suspects`, if any, can force a win. Their searches take turns, since
    /// a quick win for one makes the other's needless.
    fn judge(
        &mut self,
        board: Board,
        mover: Player,
        suspects: &[Player],
        poll: Poll<Bounds>,
    ) -> Result<Outcome, Stopped<Bounds>> {
        let mut work: Vec<(Player, u64)> = suspects.iter().map(|&player| (player, 0)).collect();
        let mut defence = 0;
        while let Some((attacker, spent)) = work.iter_mut().min_by_key(|(_, spent)| *spent) {
            let (attacker, start) = (*attacker, self.memory.counters.positions);
            let (position, turn) = attack(board, attacker, mover);
            let proof = self.search(poll, |search| search.advance(position, turn))?;
            let share = if attacker == mover { 1 } else { MOVERS_SHARE };
            *spent += (self.memory.counters.positions - start) * share;
            let Some(proof) = proof else { continue };
            let cell = if proof.winner == turn { proof.cell } else { 0 };
            if proof.winner == Side::Attacker {
                return Ok(Outcome {
                    winner: Some(attacker),
                    cell,
                });
            }
            defence |= cell;
            work.retain(|&(player, _)| player != attacker);
            if self.outcome.is_none() {
                let ruled_out = self.verdict_for(Some(attacker));
                self.bounds.possible.retain(|&verdict| verdict != ruled_out);
            }
        }
        Ok(Outcome {
            winner: None,
            cell: defence,
        })
    }

    fn choose(
        &mut self,
        board: Board,
        mover: Player,
        outcome: Outcome,
        poll: Poll<Bounds>,
    ) -> Result<Option<Cell>, Stopped<Bounds>> {
        let free = board.free();
        let (defence, _) = attack(board, mover.other(), mover);
        let cell = self.search(poll, |search| {
            let good = match outcome.winner {
                Some(winner) if free.count_ones() <= PACED_CELLS => {
                    let (position, turn) = attack(board, winner, mover);
                    search.best_paced(position, turn, free)?
                }
                _ if outcome.cell != 0 => outcome.cell,
                _ => search.most_stubborn(defence, free),
            };
            Ok(search.natural_move(defence, good))
        })?;
        Ok(board.shape().cells_in(cell).next())
    }

    fn search<T>(
        &mut self,
        poll: Poll<Bounds>,
        work: impl FnOnce(&mut Search) -> Result<T, Halt>,
    ) -> Result<T, Stopped<Bounds>> {
        let result = work(&mut Search {
            lines: &self.lines,
            mirrors: &self.mirrors,
            memory: &mut self.memory,
            poll: &mut |positions| {
                self.bounds.positions = positions;
                poll(&self.bounds)
            },
        });
        result.map_err(|Halt| Stopped(self.bounds.clone()))
    }
}

fn is_empty(board: Board) -> bool {
    board.free() == board.shape().all()
}

/// The board with `attacker` trying to win, and which side `mover` is on.
fn attack(board: Board, attacker: Player, mover: Player) -> (Position, Side) {
    let position = Position {
        attacker: board.marks(attacker),
        defender: board.marks(attacker.other()),
    };
    (
        position,
        if attacker == mover {
            Side::Attacker
        } else {
            Side::Defender
        },
    )
}
