//! Pages with their columns ruled off and their paragraphs numbered.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::diagnostic::count;
use crate::report::{Line, Report, Role, elide};
use crate::solvers::sheet::{self, Reading};

/// The picture stops after so many rows of the sheet.
const MOST_ROWS: usize = 150;
const RULE: &str = " │ ";

/// A line of text, with the mark that stands before it.
struct MarkedLine<'a> {
    line: &'a sheet::Line,
    mark: String,
}

/// Columns that stand side by side.
struct DrawnBand<'a> {
    rows: Range<u32>,
    columns: Vec<Vec<MarkedLine<'a>>>,
    is_head: bool,
}

pub fn draw(report: &mut Report, text: &str, reading: &Reading) {
    let shown = |line: &&sheet::Line| (line.row as usize) < MOST_ROWS;
    let mut columns: BTreeMap<u32, Vec<MarkedLine>> = BTreeMap::new();
    let mut previous = None;
    for line in &reading.lines {
        let starts = std::mem::replace(&mut previous, line.paragraph) != line.paragraph;
        if shown(&line) {
            let mark = if starts { mark(line) } else { String::new() };
            columns
                .entry(line.column)
                .or_default()
                .push(MarkedLine { line, mark });
        }
    }
    let mut bands = bands(columns.into_values());
    bands.extend(reading.heads.iter().filter(shown).map(|line| DrawnBand {
        rows: line.row..line.row + 1,
        columns: vec![vec![MarkedLine {
            line,
            mark: mark(line),
        }]],
        is_head: true,
    }));
    bands.sort_by_key(|band| band.rows.start);
    let marks = bands.iter().flat_map(|band| band.columns.iter().flatten());
    let mark_width = marks
        .map(|entry| entry.mark.chars().count())
        .max()
        .unwrap_or(0);
    let mut page = None;
    for band in &bands {
        let this = reading
            .pages
            .partition_point(|page| page.end <= band.rows.start as usize);
        if page.replace(this) != Some(this) {
            report.heading(format_args!("Page {}", this + 1));
        }
        band.draw(report, text, mark_width);
    }
    let hidden = reading.lines.iter().filter(|line| !shown(line)).count();
    if hidden > 0 {
        report.paragraph(
            Role::Dim,
            format_args!("… and {}", count(hidden, "more line")),
        );
    }
}

fn mark(line: &sheet::Line) -> String {
    line.paragraph
        .map_or("×".into(), |paragraph| format!("¶{}", paragraph + 1))
}

/// Groups the columns whose rows overlap.
fn bands<'a>(columns: impl Iterator<Item = Vec<MarkedLine<'a>>>) -> Vec<DrawnBand<'a>> {
    let mut bands: Vec<DrawnBand> = Vec::new();
    for mut column in columns {
        column.sort_by_key(|entry| entry.line.row);
        let rows = column[0].line.row..column[column.len() - 1].line.row + 1;
        let mut band = DrawnBand {
            rows,
            columns: vec![column],
            is_head: false,
        };
        while let Some(mut before) = bands.pop_if(|before| before.rows.end > band.rows.start) {
            before.rows =
                before.rows.start.min(band.rows.start)..before.rows.end.max(band.rows.end);
            before.columns.append(&mut band.columns);
            band = before;
        }
        bands.push(band);
    }
    bands
}

impl DrawnBand<'_> {
    fn draw(&self, report: &mut Report, text: &str, mark_width: usize) {
        const NARROWEST: usize = 6;
        const ROOM_FOR_CELLS: usize = 16;
        let frame = mark_width + 1 + RULE.chars().count();
        let room = report.width() + RULE.chars().count();
        let columns = &self.columns[..self.columns.len().min(room / (frame + NARROWEST)).max(1)];
        let share = (room / columns.len()).saturating_sub(frame).max(1);
        let spans: Vec<Range<u32>> = columns.iter().map(|column| span(column)).collect();
        let titles = columns
            .iter()
            .zip(&spans)
            .map(|(column, span)| match self.is_head {
                true => "head".to_owned(),
                false if share < ROOM_FOR_CELLS => (column[0].line.column + 1).to_string(),
                false => format!(
                    "{}: cells {}–{}",
                    column[0].line.column + 1,
                    span.start,
                    span.end - 1
                ),
            });
        let mut top = Line::default();
        for (at, title) in titles.enumerate() {
            let width = mark_width + 1 + share;
            let title = format!("─ {} ", elide(&title, width.saturating_sub(3)));
            top.push(
                Role::Dim,
                format_args!("{}{title:─<width$}", if at == 0 { "" } else { "─┬─" }),
            );
        }
        report.add(top);
        for row in self.rows.clone() {
            let mut out = Line::default();
            for (at, (column, span)) in columns.iter().zip(&spans).enumerate() {
                let entry = column.iter().find(|entry| entry.line.row == row);
                if at > 0 {
                    let padding =
                        (at * (share + frame) - RULE.chars().count()).saturating_sub(out.width());
                    out.push(
                        Role::Dim,
                        format_args!(
                            "{:padding$}{}",
                            "",
                            if entry.is_some() {
                                RULE
                            } else {
                                RULE.trim_end()
                            }
                        ),
                    );
                }
                if let Some(MarkedLine { line, mark }) = entry {
                    // An indent shrinks with its column, so that the text beside it still shows.
                    let indent = (line.cells.start - span.start) as usize * share.min(span.len())
                        / span.len();
                    let words = &text[line.bytes.start as usize..line.bytes.end as usize];
                    let role = line.paragraph.map_or(Role::Dim, |paragraph| {
                        [Role::First, Role::Second][paragraph as usize % 2]
                    });
                    out.push(
                        Role::Accent,
                        format_args!("{mark:mark_width$} {:indent$}", ""),
                    );
                    out.push(role, elide(words, share - indent));
                }
            }
            report.add(out);
        }
        if let hidden @ 1.. = self.columns.len() - columns.len() {
            report.paragraph(
                Role::Dim,
                format_args!("… and {} to the right", count(hidden, "more column")),
            );
        }
    }
}

fn span(column: &[MarkedLine]) -> Range<u32> {
    let cells = column.iter().map(|entry| entry.line.cells.clone());
    cells
        .reduce(|all, one| all.start.min(one.start)..all.end.max(one.end))
        .unwrap_or(0..1)
}
