//! Finds tables. A file draws one row by row, and a row either cell by cell or line by line.

use std::ops::Range;

use super::lines::{PlacedLine, TableCell};
use super::tuning::*;
use crate::solvers::reflow::cues::{self, Opening};
use crate::solvers::reflow::hyphens::Vocabulary;

/// Consecutive lines that may be a row of a table.
struct TableRow {
    lines: Range<usize>,
    /// Its cells, with a line break between the lines of each.
    cells: Vec<TableCell>,
    top: f32,
    bottom: f32,
    size: f32,
}

/// Makes each row of a table into one line, with a cell for every column.
pub fn gather(lines: Vec<PlacedLine>, vocabulary: &Vocabulary) -> Vec<PlacedLine> {
    let rows = rows(&lines);
    let (mut gathered, mut lines) = (Vec::new(), lines.into_iter());
    let mut rest = &rows[..];
    while let [first, ..] = rest {
        let (table, after) = rest.split_at(table_length(rest));
        let columns = table
            .iter()
            .rev()
            .map(|row| &row.cells)
            .max_by_key(|cells| cells.len());
        let Some(columns) = columns else {
            gathered.extend(lines.by_ref().take(first.lines.len()));
            rest = &rest[1..];
            continue;
        };
        let cells = || table.iter().flat_map(|row| &row.cells);
        let left = cells().map(|cell| cell.left).fold(f32::MAX, f32::min);
        let right = cells().map(|cell| cell.right).fold(f32::MIN, f32::max);
        for row in table {
            let cells = row.in_columns(columns, vocabulary);
            let texts = cells
                .iter()
                .map(|cell| cell.text.as_str())
                .filter(|text| !text.is_empty());
            let text = texts.collect::<Vec<_>>().join(" ");
            let last = lines.nth(row.lines.len() - 1).unwrap_or_default();
            gathered.push(PlacedLine {
                text,
                left,
                right,
                baseline: row.top,
                cells,
                is_row: true,
                ..last
            });
        }
        rest = after;
    }
    gathered
}

fn rows(lines: &[PlacedLine]) -> Vec<TableRow> {
    let mut rows: Vec<TableRow> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let cells = match &line.cells[..] {
            [] => vec![TableCell {
                text: line.text.clone(),
                left: line.left,
                right: line.right,
            }],
            cells => cells.to_vec(),
        };
        match rows.last_mut() {
            Some(row) if row.has_beside(line) => row.cells.extend(cells),
            Some(row) if row.wraps_to(line, &lines[at - 1]) => {
                let last = row.cells.len() - 1;
                let (cell, rest) = (&mut row.cells[last], &cells[0]);
                cell.text.extend(["\n", &rest.text]);
                (cell.left, cell.right) = (cell.left.min(rest.left), cell.right.max(rest.right));
                row.cells.extend(cells.into_iter().skip(1));
            }
            _ => rows.push(TableRow {
                lines: at..at,
                cells,
                top: line.baseline,
                bottom: line.baseline,
                size: line.size,
            }),
        }
        if let Some(row) = rows.last_mut() {
            row.lines.end = at + 1;
            (row.top, row.bottom) = (row.top.min(line.baseline), row.bottom.max(line.baseline));
        }
    }
    rows
}

/// How many of the first `rows` are a table; 0 if none starts there.
fn table_length(rows: &[TableRow]) -> usize {
    if !rows[0].has_cells() {
        return 0;
    }
    let (mut last, mut count, mut columns) = (0, 1, rows[0].cells.len());
    for (at, row) in rows.iter().enumerate().skip(1) {
        let distance = (row.top - rows[at - 1].bottom) / row.size;
        // A lone cell may head a group of rows.
        let heads_group = row.cells.len() == 1
            && row.lines.len() <= 2
            && at <= last + 2
            && !cues::is_caption(&row.cells[0].text);
        if !(-SAME_LINE..ROW_SPACING).contains(&distance)
            || (row.size - rows[last].size).abs() > ALIGNED * row.size
        {
            break;
        } else if row.has_cells() && row.shares_gap(&rows[last]) {
            (last, count, columns) = (at, count + 1, columns.min(row.cells.len()));
        } else if !heads_group {
            break;
        }
    }
    if count >= 3 || (count == 2 && columns >= 3) {
        last + 1
    } else {
        0
    }
}

impl TableRow {
    fn has_beside(&self, line: &PlacedLine) -> bool {
        let reach = WIDEST_SPACE * self.size;
        (self.top - reach..self.bottom + reach).contains(&line.baseline)
            && !line.follows_gutter
            && self.cells.last().is_some_and(|last| line.left > last.right)
            && self.lines.len() <= CELL_LINES * self.cells.len()
    }

    fn wraps_to(&self, line: &PlacedLine, above: &PlacedLine) -> bool {
        let is_clear = self
            .cells
            .iter()
            .rev()
            .nth(1)
            .is_none_or(|before| line.left > before.right);
        // Cells that stand on the foot of their row follow the last line of one that wraps.
        let is_rest =
            line.cells.is_empty() || self.cells.len() > 1 || line.opening() == Opening::Lower;
        is_rest
            && is_clear
            && line.overlaps(above)
            && line.has_size(above.size)
            && (SAME_LINE..SINGLE_SPACING).contains(&line.drop_from(above))
    }

    /// Whether it has several cells, and they are not all columns of prose.
    fn has_cells(&self) -> bool {
        let is_short =
            |cell: &TableCell| cell.right - cell.left < PROSE_LENGTH as f32 * 0.6 * self.size;
        self.cells.len() >= 2
            && self.cells.iter().any(is_short)
            && self
                .cells
                .iter()
                .all(|cell| cell.text.lines().count() <= CELL_LINES)
    }

    fn shares_gap(&self, other: &Self) -> bool {
        let gaps = |row: &'_ Self| -> Vec<Range<f32>> {
            row.cells
                .windows(2)
                .take(NEIGHBOURS)
                .map(|pair| pair[0].right..pair[1].left)
                .collect()
        };
        let others = gaps(other);
        gaps(self).iter().any(|gap| {
            others
                .iter()
                .any(|other| gap.start < other.end && other.start < gap.end)
        })
    }

    /// Its text, shared among the `columns` of the table's fullest row.
    fn in_columns(&self, columns: &[TableCell], vocabulary: &Vocabulary) -> Vec<TableCell> {
        let columns = &columns[..columns.len().min(4 * NEIGHBOURS)];
        let mut cells = vec![TableCell::default(); columns.len()];
        for cell in &self.cells {
            let overlap =
                |at: &usize| columns[*at].right.min(cell.right) - columns[*at].left.max(cell.left);
            let nearest = (0..columns.len()).max_by(|a, b| overlap(a).total_cmp(&overlap(b)));
            let text = &mut cells[nearest.unwrap_or(0)].text;
            text.extend((!text.is_empty()).then_some(' '));
            text.push_str(&vocabulary.join_lines(cell.text.lines(), &mut Default::default()));
        }
        cells
    }
}
