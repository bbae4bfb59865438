//! The outcome of each move, the best line of play, and the counters.

use super::picture::{self, CellGlyph};
use super::{SolvedBoard, winner};
use crate::diagnostic::Result;
use crate::report::{Line, Report, Role};
use crate::solvers::tictactoe::{Cell, GameCounters, GameState, Player};
use crate::value::Context;

const WINS: CellGlyph = (Role::Good, '+');
const DRAWS: CellGlyph = (Role::Plain, '=');
const LOSES: CellGlyph = (Role::Bad, '-');

pub fn explain(game: &mut SolvedBoard, report: &mut Report, context: &Context) -> Result<()> {
    let Some(mover) = game.turn() else {
        report.paragraph(Role::Plain, "The rules settle this board without a search.");
        return Ok(());
    };
    each_move(game, mover, report, context)?;
    best_line(game, mover, report, context)?;
    counters(game.counters, report);
    Ok(())
}

pub const LEGEND: [(CellGlyph, &str); 3] = [(WINS, "wins"), (DRAWS, "draws"), (LOSES, "loses")];

/// What a move in each empty cell leads to.
pub fn outcomes(
    game: &mut SolvedBoard,
    context: &Context,
) -> Result<impl Fn(Cell) -> Option<CellGlyph> + use<>> {
    let outcomes = context.search(|poll| game.solver.outcomes(poll))?;
    let sign = |verdict| match winner(game.board, verdict) {
        None => DRAWS,
        player if player == game.turn() => WINS,
        _ => LOSES,
    };
    let signs: Vec<_> = (outcomes
        .iter()
        .map(|&(cell, verdict)| (cell, sign(verdict))))
    .collect();
    Ok(move |cell| Some(signs.iter().find(|entry| entry.0 == cell)?.1))
}

fn each_move(
    game: &mut SolvedBoard,
    mover: Player,
    report: &mut Report,
    context: &Context,
) -> Result<()> {
    let signs = outcomes(game, context)?;
    report.heading(format_args!("Each move of {mover}'s"));
    let mut legend = Line::default();
    for ((role, sign), meaning) in LEGEND {
        let gap = if legend.width() == 0 { "" } else { "  " };
        legend
            .push(role, format_args!("{gap}{sign}"))
            .push(Role::Dim, format_args!(" {meaning}"));
    }
    report.add(legend);
    picture::draw(game.board, report, signs);
    Ok(())
}

fn best_line(
    game: &mut SolvedBoard,
    mut mover: Player,
    report: &mut Report,
    context: &Context,
) -> Result<()> {
    let cells = context.search(|poll| game.solver.best_line(poll))?;
    report.heading("Best play");
    let (mut board, mut line) = (game.board, Line::default());
    for cell in cells {
        let step = format!("{mover} {cell}");
        if line.width() + 2 + step.len() > report.width() {
            report.add(std::mem::take(&mut line));
        }
        let gap = if line.width() == 0 { "" } else { "  " };
        line.push(Role::Plain, gap).push(picture::role(mover), step);
        (board, mover) = (board.with(mover, cell), mover.other());
    }
    report.add(line);
    match board.state() {
        GameState::Won(winner) => report.paragraph(Role::Plain, format_args!("{winner} wins.")),
        _ => report.paragraph(Role::Plain, "It is a draw."),
    }
    picture::draw(board, report, |_| None);
    Ok(())
}

fn counters(counters: GameCounters, report: &mut Report) {
    report.heading("The search for the answer");
    report.field("positions", counters.positions);
    let shortcuts = [
        ("threats", counters.threat_sequences, "won by threats alone"),
        ("pairings", counters.pairings, "held by a pairing strategy"),
        (
            "potential",
            counters.potentials,
            "held by the Erdős–Selfridge bound",
        ),
        ("table", counters.remembered, "solved before"),
    ];
    for (label, count, meaning) in shortcuts.into_iter().filter(|shortcut| shortcut.1 > 0) {
        report.field(label, format_args!("{count} {meaning}"));
    }
}
