//! Draws a board as SVG.

use super::picture::{CellGlyph, role};
use crate::solvers::tictactoe::{Board, Cell, Player};
use crate::svg::{Colour, Font, Paint, Path, Svg};

/// The room for the names of the rows and the columns.
const GUTTER: f64 = 24.0;
const GAP: f64 = 6.0;

/// Draws the marks, a frame round `best`, and in each empty cell what `note` gives for it.
pub fn draw(board: Board, best: Option<Cell>, note: impl Fn(Cell) -> Option<CellGlyph>) -> Svg {
    let (columns, rows) = (board.shape().columns(), board.shape().rows());
    let pitch = (480.0 / columns.max(rows) as f64).clamp(40.0, 104.0);
    let middle = |index: usize| GUTTER + (index as f64 + 0.5) * pitch;
    let extent = |count: usize| GUTTER + count as f64 * pitch;
    let mut svg = Svg::new(extent(columns) + GUTTER, extent(rows));

    let label = Font::new(13.0, Colour::Muted).centred();
    for column in 0..columns {
        let name = Cell { column, row: 0 }.column_name();
        svg.text((middle(column), 10.0), name, label);
    }
    for row in 0..rows {
        svg.text((10.0, middle(row)), row + 1, label);
    }

    let (winning, side) = (board.winning_cells(), pitch - GAP);
    for cell in board.shape().cells() {
        let (x, y) = (middle(cell.column), middle(cell.row));
        let mut tile = |paint| {
            let corner = (x - side / 2.0, y - side / 2.0);
            svg.rect(corner, (side, side), side / 8.0, paint);
        };
        tile(Paint::fill(Colour::Panel).outlined(Colour::Rule, 1.0));
        if winning.contains(&cell) {
            tile((Paint::fill(Colour::Good).opacity(0.16)).outlined(Colour::Good, 2.0));
        }
        if best == Some(cell) {
            tile((Paint::fill(Colour::Accent).opacity(0.12)).outlined(Colour::Accent, 2.5));
        }
        let pen = |player| Paint::stroke(role(player).into(), side / 10.0);
        match (board.at(cell), note(cell)) {
            (Some(Player::O), _) => svg.circle((x, y), side / 4.0, pen(Player::O)),
            (Some(Player::X), _) => {
                let (arm, mut cross) = (side / 4.5, Path::default());
                for rise in [arm, -arm] {
                    cross.move_to((x - arm, y - rise));
                    cross.line_to((x + arm, y + rise));
                }
                svg.path(&cross, pen(Player::X));
            }
            (None, Some((role, sign))) => {
                let sign = if sign == '-' { '−' } else { sign };
                svg.text((x, y), sign, Font::new(side / 3.0, role.into()).centred());
            }
            (None, None) => {}
        }
    }
    svg
}
