//! The `tictactoe` command.

mod arguments;
mod explain;
mod picture;
mod play;
mod svg;

pub(super) use play::start_game;

use super::{Action, Arguments, Command, Field, Flag, Search, Solution};
use crate::diagnostic::Result;
use crate::report::{Report, Role};
use crate::solvers::tictactoe::{
    Board, Cell, GameCounters, GameState, Player, Shape, Solver, Verdict,
};
use crate::svg::{Colour, Svg};
use crate::value::{Context, Value};

/// With no more empty cells than this, solving every move for a picture takes no time.
const ANNOTATED_CELLS: usize = 16;

pub(super) static COMMAND: Command = Command {
    name: "tictactoe",
    usage: "ROWS",
    summary: "Finds who wins a game of noughts and crosses, on any board of up to 64 cells.",
    doc: "Write the board as `OX. ... ...`, `OX./.../...` or `OX.......`, as a list of rows, or in \
          a file. `.` or `_` is an empty cell, and O moves first.\n\n\
          The answer is `FIRST` or `SECOND` if that player has won or can force a win, `DRAW` if \
          neither can, and `INVALID` if legal play cannot reach the board.",
    flags: &[
        Flag {
            name: "size",
            value: "COLUMNSxROWS",
            doc: "The board's size, as `6x5`. Without rows, the board is empty.",
        },
        Flag {
            name: "k",
            value: "LENGTH",
            doc: "How many in a row win; at first the shorter side, but at most 5.",
        },
        Flag {
            name: "first",
            value: "O|X",
            doc: "Who moves first.",
        },
        Flag::RANDOM,
    ],
    fields: &[
        Field {
            name: "turn",
            doc: "`O` or `X`, or an empty text if the game is over.",
        },
        Field {
            name: "move",
            doc: "A best move, as `b2`: the column, then the row from the top. With at most nine \
                  empty cells, it is the fastest win or the longest defence.",
        },
        Field {
            name: "next",
            doc: "The rows of the board after that move.",
        },
        Field {
            name: "reason",
            doc: "Why the board is invalid.",
        },
    ],
    examples: &[
        ("tictactoe OX. ... ...", "FIRST"),
        ("tictactoe --size 5x5 --k 4", "DRAW"),
        ("(tictactoe OO. XX. ...) .move", "c1"),
    ],
    action: Action::Solve(read),
};

fn read(arguments: &Arguments, _: &Context) -> Result<Search> {
    let board = arguments::board(arguments, false)?;
    let is_random = arguments.has(Flag::RANDOM.name);
    Ok(Box::new(move |context| {
        let mut solver = Solver::new(board);
        let verdict = context.search(|poll| solver.verdict(poll))?;
        // A result may be kept for long, and by the thousand.
        solver.forget();
        Ok(Box::new(SolvedBoard {
            board,
            verdict,
            counters: solver.counters(),
            solver,
            is_random,
        }))
    }))
}

fn winner(board: Board, verdict: Verdict) -> Option<Player> {
    match verdict {
        Verdict::First => Some(board.first()),
        Verdict::Second => Some(board.first().other()),
        Verdict::Draw | Verdict::Invalid => None,
    }
}

/// What to write for an invalid board that is valid if the other player started.
fn starter_advice(board: Board) -> Option<String> {
    let (shape, other) = (board.shape(), board.first().other());
    let swapped = Board::from_marks(shape, other, shape.cells().map(|cell| board.at(cell)));
    let is_valid = |board: Board| !matches!(board.state(), GameState::Invalid(_));
    (!is_valid(board) && is_valid(swapped))
        .then(|| format!("if {other} started, add `--first {other}`"))
}

/// The options that give `board` back from its rows.
fn options(board: Board) -> String {
    let (shape, mut options) = (board.shape(), String::new());
    let (columns, rows) = (shape.columns(), shape.rows());
    if columns == 1 || rows == 1 {
        options += &format!(" --size {columns}x{rows}");
    }
    if Shape::new(columns, rows) != Ok(shape) {
        options += &format!(" --k {}", shape.k());
    }
    if board.first() == Player::X {
        options += " --first X";
    }
    options
}

struct SolvedBoard {
    board: Board,
    solver: Solver,
    verdict: Verdict,
    /// The work that the verdict took.
    counters: GameCounters,
    is_random: bool,
}

impl SolvedBoard {
    /// Who is to move and where, unless the game is over.
    fn best_move(&mut self, context: &Context) -> Result<Option<(Player, Cell)>> {
        let cell = context.search(|poll| self.solver.best_move(poll))?;
        Ok(self.turn().zip(cell))
    }

    fn turn(&self) -> Option<Player> {
        match self.solver.state() {
            GameState::Turn(player) => Some(player),
            _ => None,
        }
    }

    fn standing(&self) -> String {
        let k = self.board.shape().k();
        let mut sentence = match (self.solver.state(), winner(self.board, self.verdict)) {
            (GameState::Invalid(flaw), _) => format!("{flaw}."),
            (GameState::Won(winner), _) => format!("{winner} has {k} in a row."),
            (GameState::Full, _) => format!("The board is full, and nobody has {k} in a row."),
            (GameState::Turn(mover), None) => {
                format!("{mover} is to move, and nobody can force {k} in a row.")
            }
            (GameState::Turn(mover), Some(winner)) if winner == mover => {
                format!("{mover} is to move, and can force {k} in a row.")
            }
            (GameState::Turn(mover), Some(winner)) => {
                format!("{mover} is to move, but {winner} can force {k} in a row.")
            }
        };
        sentence[..1].make_ascii_uppercase();
        sentence
    }
}

impl Solution for SolvedBoard {
    fn field(&mut self, name: &str, context: &Context) -> Result<Value> {
        let text = match (name, self.solver.state()) {
            ("answer", _) => self.verdict.to_string(),
            ("input", _) => return Ok(self.board.rows().into_iter().collect()),
            ("next", _) => {
                let next = self
                    .best_move(context)?
                    .map(|(mover, cell)| self.board.with(mover, cell));
                return Ok(next.iter().flat_map(Board::rows).collect());
            }
            ("move", _) => self
                .best_move(context)?
                .map(|(_, cell)| cell.to_string())
                .unwrap_or_default(),
            ("turn", GameState::Turn(mover)) => mover.to_string(),
            ("reason", GameState::Invalid(flaw)) => flaw.to_string(),
            _ => String::new(),
        };
        Ok(text.into())
    }

    fn evidence(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        report.paragraph(Role::Plain, self.standing());
        if let Some(advice) = starter_advice(self.board) {
            report.field("help", advice);
        }
        if self.is_random {
            report.field("input", self.board.rows().join(" "));
        }
        let best = self.best_move(context)?.map(|(_, cell)| cell);
        if let Some(cell) = best {
            report.field("move", format_args!("{cell}, marked *"));
            let line = format!("play tictactoe $ans.input{}", options(self.board));
            report.suggest(line, "plays on from here");
        }
        picture::draw(self.board, report, |cell| {
            (best == Some(cell)).then_some((Role::Accent, '*'))
        });
        Ok(())
    }

    fn explain(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        let explained = explain::explain(self, report, context);
        self.solver.forget();
        explained
    }

    fn picture(&mut self, context: &Context) -> Result<Svg> {
        let (board, best) = (self.board, self.best_move(context)?.map(|(_, cell)| cell));
        let empty = board.shape().cells().filter(|&it| board.at(it).is_none());
        let is_annotated = best.is_some() && empty.count() <= ANNOTATED_CELLS;
        let signs = is_annotated.then(|| explain::outcomes(self, context));
        let signs = signs.transpose()?;
        self.solver.forget();
        let mut svg = svg::draw(board, best, |cell| signs.as_ref()?(cell));
        svg.title(self.verdict);
        svg.caption(self.standing());
        for ((role, sign), meaning) in explain::LEGEND.into_iter().filter(|_| is_annotated) {
            svg.legend(role.into(), format_args!("{sign} {meaning}"));
        }
        if let Some(cell) = best {
            svg.legend(Colour::Accent, format_args!("best: {cell}"));
        }
        Ok(svg)
    }

    fn implied_option(&self) -> Option<(&'static str, String)> {
        let (columns, rows) = (self.board.shape().columns(), self.board.shape().rows());
        (columns == 1 || rows == 1).then(|| ("size", format!("{columns}x{rows}")))
    }
}
