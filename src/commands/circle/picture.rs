//! The ring cut open into a line, with the inside wires above it and the outside wires below.

use crate::report::{Line, Report, Role};
use crate::solvers::circle::Wire;

/// The strokes that meet in a cell, as bits of an index into a set of glyphs.
const LEFT: usize = 1;
const RIGHT: usize = 2;
const TO_RING: usize = 4;
const FROM_RING: usize = 8;

const ABOVE: [char; 16] = [
    ' ', '─', '─', '─', '│', '╮', '╭', '┬', '│', '╯', '╰', '┴', '│', '┤', '├', '┼',
];
const BELOW: [char; 16] = [
    ' ', '─', '─', '─', '│', '╯', '╰', '┴', '│', '╮', '╭', '┬', '│', '┤', '├', '┼',
];

/// Draws the wires inside, outside and removed, each in order, and says whether they fit.
pub(super) fn draw([inside, outside, removed]: &[Vec<Wire>; 3], report: &mut Report) -> bool {
    let ends = |wires: &[Wire]| {
        wires
            .iter()
            .flat_map(|wire| wire.ends())
            .collect::<Vec<_>>()
    };
    let mut points = [ends(inside), ends(outside), ends(removed)].concat();
    points.sort_unstable();
    points.dedup();
    if points.is_empty() || points.len() > report.width() {
        return points.is_empty();
    }
    let cut = ends(removed);
    let label = |point: &u64| {
        (
            if cut.contains(point) {
                Role::Bad
            } else {
                Role::Strong
            },
            point.to_string(),
        )
    };
    let labels: Vec<_> = points.iter().map(label).collect();
    let fits = |ring: &Labels| ring.lines[0].width() <= report.width();
    let ring = ([2, 1].into_iter().map(|gap| Labels::across(&labels, gap)))
        .chain([Labels::downward(&labels, 1)])
        .find(fits)
        .unwrap_or_else(|| Labels::downward(&labels, 0));

    let column = |point| ring.columns[points.partition_point(|&other| other < point)];
    let arcs = |wires: &[Wire]| strokes(wires.iter().map(|wire| wire.ends().map(column)).collect());
    let (above, below) = (arcs(inside), arcs(outside));
    report.gap();
    above
        .iter()
        .rev()
        .for_each(|row| report.add(glyphs(row, &ABOVE, Role::First)));
    ring.lines.into_iter().for_each(|line| report.add(line));
    below
        .iter()
        .for_each(|row| report.add(glyphs(row, &BELOW, Role::Second)));
    true
}

/// The points' numbers, and the column in which wires meet each.
struct Labels {
    lines: Vec<Line>,
    columns: Vec<usize>,
}

impl Labels {
    /// The numbers strung on a line.
    fn across(labels: &[(Role, String)], gap: usize) -> Self {
        let mut line = Line::of(Role::Dim, "─".repeat(gap - 1));
        let mut columns = Vec::new();
        for (index, (role, label)) in labels.iter().enumerate() {
            columns.push(line.width() + label.len() / 2);
            let last = usize::from(index + 1 == labels.len());
            line.push(*role, label)
                .push(Role::Dim, "─".repeat(gap - last));
        }
        Self {
            lines: vec![line],
            columns,
        }
    }

    /// The numbers written downward, a column each.
    fn downward(labels: &[(Role, String)], gap: usize) -> Self {
        let digits = labels.iter().map(|label| label.1.len()).max().unwrap_or(0);
        let mut lines = vec![Line::default(); digits];
        for (index, (role, label)) in labels.iter().enumerate() {
            for (line, digit) in lines.iter_mut().zip(format!("{label:0>digits$}").chars()) {
                line.push(Role::Plain, " ".repeat(gap * index.min(1)))
                    .push(*role, digit);
            }
        }
        let columns = (0..labels.len()).map(|index| index * (gap + 1)).collect();
        Self { lines, columns }
    }
}

/// The strokes of arcs that do not cross, in rows from the ring outward.
fn strokes(mut arcs: Vec<[usize; 2]>) -> Vec<Vec<usize>> {
    arcs.dedup();
    arcs.sort_by_key(|[left, right]| right - left);
    let width = arcs.iter().map(|arc| arc[1] + 1).max().unwrap_or(0);
    let mut rows: Vec<Vec<usize>> = Vec::new();
    for [left, right] in arcs {
        let is_taken = |row: &Vec<usize>| row[left..right].iter().any(|cell| cell & RIGHT != 0);
        let level = rows.iter().rposition(is_taken).map_or(0, |taken| taken + 1);
        rows.resize(rows.len().max(level + 1), vec![0; width]);
        for end in [left, right] {
            rows[..level]
                .iter_mut()
                .for_each(|row| row[end] |= TO_RING | FROM_RING);
            rows[level][end] |= TO_RING;
        }
        for column in left..right {
            rows[level][column] |= RIGHT;
            rows[level][column + 1] |= LEFT;
        }
    }
    rows
}

fn glyphs(row: &[usize], set: &[char; 16], role: Role) -> Line {
    let text: String = row.iter().map(|&strokes| set[strokes]).collect();
    Line::of(role, text.trim_end())
}
