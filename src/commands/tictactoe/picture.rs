//! Draws a board.

use std::ops::Range;

use crate::report::{Line, Report, Role};
use crate::solvers::tictactoe::{Board, Cell, Player};

/// One character, and how to show it.
pub type CellGlyph = (Role, char);

pub fn role(player: Player) -> Role {
    match player {
        Player::O => Role::First,
        Player::X => Role::Second,
    }
}

/// Draws the marks, or in a cell what `note` gives for it. The board is ruled if that
/// fits; otherwise it is drawn close, and in several bands if need be.
pub fn draw(board: Board, report: &mut Report, note: impl Fn(Cell) -> Option<CellGlyph>) {
    let (columns, rows) = (board.shape().columns(), board.shape().rows());
    let winning = board.winning_cells();
    let picture = Picture {
        rows,
        margin: rows.to_string().len(),
        sign: &|cell| match board.at(cell) {
            Some(player) if winning.contains(&cell) => Some((Role::Good, player.letter())),
            mark => note(cell).or(mark.map(|player| (role(player), player.letter()))),
        },
    };
    let room = report.width() - picture.margin;
    if 4 * columns + 2 <= room {
        return picture.ruled(columns, &winning, report);
    }
    let pitch = 1 + name(columns - 1).len();
    for start in (0..columns).step_by(room / pitch) {
        picture.close(start..columns.min(start + room / pitch), pitch, report);
    }
}

fn name(column: usize) -> String {
    Cell { column, row: 0 }.column_name()
}

struct Picture<'a> {
    rows: usize,
    /// The width of the rows' numbers.
    margin: usize,
    sign: &'a dyn Fn(Cell) -> Option<CellGlyph>,
}

impl Picture<'_> {
    fn label(&self, label: impl ToString) -> Line {
        Line::of(
            Role::Dim,
            format_args!("{:>1$}", label.to_string(), self.margin),
        )
    }

    fn header(&self, columns: Range<usize>, pitch: usize) -> Line {
        let names = columns.map(|column| format!("{:>pitch$}", name(column)));
        self.label("").with(Role::Dim, names.collect::<String>())
    }

    /// Winning marks are in brackets, so that they show without colour too.
    fn ruled(&self, columns: usize, winning: &[Cell], report: &mut Report) {
        let rule = |left, joint, right| {
            let bars = vec!["───"; columns].join(joint);
            self.label("")
                .with(Role::Dim, format_args!(" {left}{bars}{right}"))
        };
        report.gap();
        report.add(self.header(0..columns, 4));
        for row in 0..self.rows {
            report.add(if row == 0 {
                rule('┌', "┬", '┐')
            } else {
                rule('├', "┼", '┤')
            });
            let mut line = self.label(row + 1).with(Role::Dim, " │");
            for cell in (0..columns).map(|column| Cell { column, row }) {
                let (role, sign) = (self.sign)(cell).unwrap_or((Role::Dim, ' '));
                let (left, right) = if winning.contains(&cell) {
                    ('[', ']')
                } else {
                    (' ', ' ')
                };
                line.push(role, format_args!("{left}{sign}{right}"))
                    .push(Role::Dim, '│');
            }
            report.add(line);
        }
        report.add(rule('└', "┴", '┘'));
    }

    fn close(&self, columns: Range<usize>, pitch: usize, report: &mut Report) {
        report.gap();
        report.add(self.header(columns.clone(), pitch));
        for row in 0..self.rows {
            let mut line = self.label(row + 1);
            for column in columns.clone() {
                let (role, sign) = (self.sign)(Cell { column, row }).unwrap_or((Role::Dim, '·'));
                line.push(role, format_args!("{sign:>pitch$}"));
            }
            report.add(line);
        }
    }
}
