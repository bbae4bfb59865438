//! `play tictactoe`: the user takes the side that is to move.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{arguments, picture, starter_advice, winner};
use crate::commands::play::Game;
use crate::commands::{Arguments, solution};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::report::{Report, Role};
use crate::solvers::Stopped;
use crate::solvers::tictactoe::{Board, Cell, GameState, OpenVerdicts, Player, Solver, Verdict};
use crate::value::Context;

/// How long a move may be searched for, so that it comes within a second on a busy machine too.
const THINKING_TIME: Duration = Duration::from_millis(700);

pub fn start_game(arguments: &Arguments, _: &Context) -> Result<Box<dyn Game>> {
    let board = arguments::board(arguments, true)?;
    if let GameState::Invalid(flaw) = board.state() {
        let error = arguments.error(flaw);
        return Err(starter_advice(board)
            .into_iter()
            .fold(error, Diagnostic::help));
    }
    Ok(Box::new(Match {
        board,
        earlier: Vec::new(),
        thinking_time: solution::timeout(arguments)?.unwrap_or(THINKING_TIME),
    }))
}

struct Match {
    board: Board,
    /// The board before each of the user's moves.
    earlier: Vec<Board>,
    thinking_time: Duration,
}

impl Match {
    /// The verdict on `board` and its best move or, if time runs out, no verdict and a likely move.
    fn think(&self, board: Board, context: &Context) -> Result<(Option<Verdict>, Option<Cell>)> {
        let (mut solver, started) = (Solver::new(board), Instant::now());
        let poll = &mut |_: &OpenVerdicts| match started.elapsed() < self.thinking_time
            && context.budget().poll().is_ok()
        {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        let solved = (solver.verdict(poll)).and_then(|it| Ok((Some(it), solver.best_move(poll)?)));
        context.budget().poll()?;
        Ok(solved.unwrap_or_else(|Stopped(_)| (None, solver.likely_move())))
    }

    /// Draws the board with `latest` picked out, and says who wins.
    fn draw(
        &self,
        user: Player,
        verdict: Option<Verdict>,
        latest: Option<Cell>,
        report: &mut Report,
    ) {
        picture::draw(self.board, report, |cell| {
            (latest == Some(cell)).then(|| (Role::Accent, user.other().letter()))
        });
        let winner = verdict.map(|verdict| winner(self.board, verdict).map(|it| it == user));
        let (role, standing) = match (self.board.state(), winner) {
            (GameState::Won(winner), _) if winner == user => (Role::Good, "You have won."),
            (GameState::Won(_), _) => (Role::Bad, "reckon has won."),
            (GameState::Full, _) => (Role::Strong, "It is a draw."),
            (_, Some(Some(true))) => (Role::Good, "You can force a win."),
            (_, Some(Some(false))) => (Role::Bad, "reckon can force a win."),
            (_, Some(None)) => (Role::Plain, "Best play leads to a draw."),
            (_, None) => (Role::Plain, "It is too early to tell who wins."),
        };
        let verdict = verdict.map_or(String::new(), |verdict| format!("{verdict}: "));
        report.paragraph(role, format_args!("{verdict}{standing}"));
    }

    /// Who is to move. The game must not be over.
    fn user(&self) -> Player {
        match self.board.state() {
            GameState::Turn(mover) => mover,
            _ => unreachable!("a game that is over takes no more lines"),
        }
    }

    fn empty_cell(&self, typed: &str) -> Result<Cell> {
        let name: String = typed.split_whitespace().collect();
        let mut cells = self.board.shape().cells();
        match cells.find(|cell| cell.to_string() == name) {
            Some(cell) if self.board.at(cell).is_none() => Ok(cell),
            Some(cell) => Err(Diagnostic::new(format!("{cell} is taken"))),
            None => Err(Diagnostic::new(format!(
                "{} is not a cell of this board",
                quote(typed)
            ))),
        }
    }
}

impl Game for Match {
    fn instructions(&self) -> String {
        let last = self
            .board
            .shape()
            .cells()
            .map(|cell| cell.to_string())
            .last();
        format!(
            "a cell from `a1` to `{}`, `swap` to change sides",
            last.unwrap_or_default()
        )
    }

    fn prompt(&self) -> Option<String> {
        matches!(self.board.state(), GameState::Turn(_)).then(|| self.user().to_string())
    }

    fn show(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        let (user, k) = (self.user(), self.board.shape().k());
        let (verdict, _) = self.think(self.board, context)?;
        report.paragraph(
            Role::Plain,
            format_args!("You are {user}, and {k} in a row win."),
        );
        self.draw(user, verdict, None, report);
        Ok(())
    }

    fn play(&mut self, typed: &str, report: &mut Report, context: &Context) -> Result<()> {
        let (user, mut board) = match typed {
            "swap" => (self.user().other(), self.board),
            _ => (
                self.user(),
                self.board.with(self.user(), self.empty_cell(typed)?),
            ),
        };
        let (verdict, reply) = self.think(board, context)?;
        if let Some(cell) = reply {
            board = board.with(user.other(), cell);
            report.paragraph(Role::Plain, format_args!("{} plays {cell}.", user.other()));
        }
        self.earlier.push(std::mem::replace(&mut self.board, board));
        self.draw(user, verdict, reply, report);
        Ok(())
    }

    fn hint(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        let (verdict, Some(cell)) = self.think(self.board, context)? else {
            return Ok(());
        };
        let reason = match verdict.map(|verdict| winner(self.board, verdict)) {
            Some(Some(winner)) if winner == self.user() => "it wins",
            Some(Some(_)) => "every move loses, but it puts up a fight",
            Some(None) => "it holds the draw",
            None => "it looks best, but there was no time to prove it",
        };
        report.paragraph(Role::Accent, format_args!("Try {cell}: {reason}."));
        Ok(())
    }

    fn undo(&mut self) -> bool {
        self.earlier.pop().map(|board| self.board = board).is_some()
    }
}
