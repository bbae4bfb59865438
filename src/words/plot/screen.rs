//! A plot in the terminal, drawn in braille: each cell holds two by four dots.

use unicode_width::UnicodeWidthStr;

use super::axis::Axis;
use super::{Plot, Point};
use crate::report::{Line, Report, Role};

const WIDEST: usize = 100;

/// Up to this many points are marked with a whole cell each.
const MOST_BULLETS: usize = 60;

/// The bit of each dot of a cell, by column and row.
const DOTS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];

/// Cells of dots. The ends of both axes are at the middles of the outer cells.
struct Canvas<'a> {
    cells: Vec<Vec<u8>>,
    x: &'a Axis,
    y: &'a Axis,
}

impl Canvas<'_> {
    /// Where a point is, counted in cells from the top left corner.
    fn place(&self, (x, y): Point) -> Point {
        let (columns, rows) = (self.cells[0].len() - 1, self.cells.len() - 1);
        (
            0.5 + self.x.share(x) * columns as f64,
            0.5 + (1.0 - self.y.share(y)) * rows as f64,
        )
    }

    fn dot(&mut self, (x, y): Point) {
        let (column, row) = ((x * 2.0) as usize, (y * 4.0 - 1e-6) as usize);
        if let Some(cell) = self
            .cells
            .get_mut(row / 4)
            .and_then(|it| it.get_mut(column / 2))
        {
            *cell |= DOTS[column % 2][row % 4];
        }
    }

    /// A line one dot thick. Places within a dot of the last one drawn are passed over.
    fn stroke(&mut self, points: &[Point]) {
        let mut from = self.place(points[0]);
        self.dot(from);
        for &point in &points[1..] {
            let to = self.place(point);
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            let (start, dots) = (from, (dx.abs() * 2.0).max(dy.abs() * 4.0));
            for step in 1..=dots as usize {
                from = (
                    start.0 + dx * step as f64 / dots,
                    start.1 + dy * step as f64 / dots,
                );
                self.dot(from);
            }
        }
        self.dot(self.place(points[points.len() - 1]));
    }
}

pub(super) fn draw(plot: &Plot, width: usize) -> Report {
    let height = (width / 5).clamp(10, 16);
    let step = plot.y.step(height / 3 + 1);
    let y = plot.y.rounded(step);
    let labels = y.ticks(step);
    let rows_a_step = (height as f64 / (labels.len() - 1) as f64).round().max(2.0) as usize;
    let rows = rows_a_step * (labels.len() - 1) + 1;
    let margin = labels.iter().map(|it| it.1.len()).max().unwrap_or(0);
    let columns = width.min(WIDEST).saturating_sub(margin + 3).max(8);
    let mut canvas = Canvas {
        cells: vec![vec![0; columns]; rows],
        x: &plot.x,
        y: &y,
    };
    match plot.is_joined {
        true => plot
            .clipped(y.low, y.high)
            .iter()
            .for_each(|part| canvas.stroke(part)),
        false => plot
            .runs
            .iter()
            .flatten()
            .for_each(|point| canvas.dot(canvas.place(*point))),
    }
    let has_bullets = !plot.is_joined && plot.runs.iter().flatten().count() <= MOST_BULLETS;
    let origin = canvas.place((0.0, 0.0));
    let zero_column = (plot.x.low < 0.0 && plot.x.high > 0.0).then_some(origin.0 as usize);
    let zero_row = (y.low < 0.0 && y.high >= 0.0).then_some(origin.1 as usize);

    let mut report = Report::new(width);
    if !y.unit.is_empty() {
        report.add(Line::of(Role::Dim, format_args!("{:>margin$}", y.unit)));
    }
    for (row, cells) in canvas.cells.iter().enumerate() {
        let mut line = match row % rows_a_step {
            0 => Line::of(
                Role::Dim,
                format_args!("{:>margin$} ┤", labels[(rows - row) / rows_a_step].1),
            ),
            _ => Line::of(Role::Dim, format_args!("{:margin$} │", "")),
        };
        let glyph = |(column, &dots): (usize, &u8)| match (
            dots,
            zero_row == Some(row),
            zero_column == Some(column),
        ) {
            (1.., ..) if has_bullets => (Role::First, '●'),
            (1.., ..) => (
                Role::First,
                char::from_u32(0x2800 + u32::from(dots)).unwrap_or(' '),
            ),
            (_, true, true) => (Role::Dim, '┼'),
            (_, true, _) => (Role::Dim, '┈'),
            (_, _, true) => (Role::Dim, '┊'),
            _ => (Role::Dim, ' '),
        };
        let mut glyphs = Vec::from_iter(cells.iter().enumerate().map(glyph));
        while glyphs.pop_if(|glyph| glyph.1 == ' ').is_some() {}
        for run in glyphs.chunk_by(|a, b| a.0 == b.0) {
            line.push(run[0].0, String::from_iter(run.iter().map(|glyph| glyph.1)));
        }
        report.add(line);
    }
    add_x_axis(&canvas, margin + 2, &mut report);
    report
}

/// Adds the bottom edge, which starts `indent` cells in, with as many labels as have room.
fn add_x_axis(canvas: &Canvas, indent: usize, report: &mut Report) {
    let (x, columns) = (canvas.x, canvas.cells[0].len());
    let mut choices = (1..=(columns / 7).max(2))
        .rev()
        .map(|most| x.round_ticks(most));
    let fits = |ticks: &Vec<(f64, String)>| {
        let widest = ticks.iter().map(|tick| tick.1.len()).max().unwrap_or(0);
        ticks.len().saturating_sub(1) * (widest + 4) <= columns
    };
    let (mut edge, mut labels) = (vec!['─'; columns], String::new());
    for (at, label) in choices.find(fits).unwrap_or_default() {
        let column = (canvas.place((at, 0.0)).0 as usize).min(columns - 1);
        let centred = (indent + column).saturating_sub(label.len() / 2);
        let start = centred.min((indent + columns + 1).saturating_sub(label.len()));
        edge[column] = '┬';
        if start > labels.len() || labels.is_empty() {
            labels = format!("{labels:start$}{label}");
        }
    }
    report.add(Line::of(
        Role::Dim,
        format_args!("{:>indent$}{}", '└', String::from_iter(edge)),
    ));
    report.add(Line::of(Role::Dim, labels));
    if !x.unit.is_empty() {
        let start = (indent + columns / 2).saturating_sub(x.unit.width() / 2);
        report.add(Line::of(Role::Dim, format_args!("{:start$}{}", "", x.unit)));
    }
}
