//! The map of one or two columns: outlined partitions if they fit, or else a mosaic.

use unicode_width::UnicodeWidthStr;

use crate::report::{Line, Report, Role, elide};
use crate::solvers::partitions::{Axis, Cover, RuleMap};

/// The most bands down the page in an outlined map, and the most rows in a mosaic.
const MOST_ROWS: usize = 20;

/// Where lines meet, by the bits of their directions: 1 up, 2 down, 4 left, 8 right.
const JOINTS: [&str; 16] = [
    " ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼",
];

/// The map, with one of its columns running down the page and the other across.
struct MapView<'a> {
    map: &'a RuleMap,
    /// The names of the columns that run down and across.
    names: [&'a str; 2],
    flipped: bool,
}

pub fn draw(map: &RuleMap, axes: &[Axis], name: &dyn Fn(usize) -> String, report: &mut Report) {
    let view = |flipped: bool| {
        let name = |column: usize| axes.get(column).map_or("", Axis::name);
        MapView {
            map,
            names: [flipped, !flipped].map(|second| name(usize::from(second))),
            flipped,
        }
    };
    let one_column = axes.len() == 1;
    let views = [view(one_column), view(!one_column)];
    let width = report.width();
    let outlined = [false, true].into_iter().find_map(|lettered| {
        let lines = |view: &MapView| view.outlined(name, lettered, width);
        views.iter().find_map(lines)
    });
    report.gap();
    outlined
        .unwrap_or_else(|| views[0].mosaic(width))
        .into_iter()
        .for_each(|line| report.add(line));
    let mut legend = Line::default();
    for (cover, meaning) in [(Cover::Gap, "gap"), (Cover::Overlap, "overlap")] {
        if map.squares.iter().flatten().any(|&square| square == cover) {
            let (role, shade) = shade(cover);
            let space = if legend.width() > 0 { "  " } else { "" };
            legend
                .push(role, [space, shade, " "].concat())
                .push(Role::Dim, meaning);
        }
    }
    if legend.width() > 0 {
        report.add(legend);
    }
}

fn shade(cover: Cover) -> (Role, &'static str) {
    match cover {
        Cover::Gap => (Role::Accent, "░"),
        Cover::Overlap => (Role::Bad, "█"),
        Cover::Rule(_) => (Role::Dim, "·"),
    }
}

fn spaces(count: usize) -> String {
    " ".repeat(count)
}

fn centred(text: &str, cells: usize) -> String {
    let room = cells.saturating_sub(text.width());
    [&spaces(room / 2), text, &spaces(room - room / 2)].concat()
}

impl MapView<'_> {
    /// The conditions of the bands that run down, and of those across.
    fn bands(&self) -> [&[String]; 2] {
        [self.flipped, !self.flipped].map(|second| &self.map.bands[usize::from(second)][..])
    }

    /// A square; the row or column before the first, `usize::MAX`, is outside the map.
    fn at(&self, row: usize, column: usize) -> Option<Cover> {
        let (first, second) = if self.flipped {
            (column, row)
        } else {
            (row, column)
        };
        self.map.squares.get(first)?.get(second).copied()
    }

    /// Every partition in its own outline, if that fits. `lettered` bands are keyed below the map.
    fn outlined(
        &self,
        name: &dyn Fn(usize) -> String,
        lettered: bool,
        width: usize,
    ) -> Option<Vec<Line>> {
        let [down, across] = self.bands();
        if down.len() > MOST_ROWS || across.len() > 26 {
            return None;
        }
        let head = |(band, letter): (&String, char)| match lettered {
            true => letter.to_string(),
            false => band.clone(),
        };
        let heads: Vec<String> = across.iter().zip('A'..).map(head).collect();
        let label = |row: usize, column: usize| match self.at(row, column) {
            Some(Cover::Rule(rule)) if self.edges(row, column) == [true; 2] => name(rule),
            _ => String::new(),
        };
        let cells = |(column, head): (usize, &String)| {
            let labels = (0..down.len()).map(|row| label(row, column).width());
            labels.fold(head.width(), usize::max) + if lettered { 0 } else { 2 }
        };
        let widths: Vec<usize> = heads.iter().enumerate().map(cells).collect();
        let margin = down
            .iter()
            .map(|band| band.width())
            .fold(self.names[0].width(), usize::max);
        let side = |text: &str| match margin {
            0 => String::new(),
            _ => spaces(margin - text.width()) + text + " ",
        };
        let indent = side("").len() + 1;
        let inner = widths.iter().sum::<usize>() + widths.len();
        if indent + inner > width {
            return None;
        }
        let mut lines = Vec::new();
        let mut top = Line::of(Role::Strong, side(self.names[0]));
        if !self.names[1].is_empty() {
            let title = centred(&elide(self.names[1], width - indent), inner - 1);
            lines.push(Line::of(Role::Strong, spaces(indent) + title.trim_end()));
            let heads = heads.iter().zip(&widths);
            let heads: String = heads
                .map(|(head, &w)| spaces(1) + &centred(head, w))
                .collect();
            top.push(Role::Plain, heads.trim_end());
        }
        lines.push(top);
        for row in 0..=down.len() {
            let band = down.get(row).map_or("", String::as_str);
            let mut rule = Line::of(Role::Plain, side(""));
            let mut body = Line::of(Role::Plain, side(band));
            for (column, &cells) in widths.iter().chain(&[0]).enumerate() {
                let [above, left] = self.edges(row, column);
                let fill = |text: &str| match self.at(row, column) {
                    Some(cover @ (Cover::Gap | Cover::Overlap)) => {
                        Line::of(shade(cover).0, shade(cover).1.repeat(text.width()))
                    }
                    _ => Line::of(Role::Good, text),
                };
                let frame = |text: &str| match text.starts_with(' ') {
                    true => fill(text),
                    false => Line::of(Role::Dim, text),
                };
                rule.append(frame(self.joint(row, column)));
                rule.append(frame(&if above { "─" } else { " " }.repeat(cells)));
                body.append(frame(if left { "│" } else { " " }));
                body.append(fill(&centred(&label(row, column), cells)));
            }
            lines.push(rule);
            lines.extend((row < down.len()).then_some(body));
        }
        if lettered {
            let mut key = Report::new(width);
            let entry = |(head, band)| format!("{head}:\u{a0}{band}");
            let entries: Vec<String> = heads.iter().zip(across).map(entry).collect();
            key.paragraph(Role::Dim, entries.join("  "));
            lines.extend_from_slice(key.lines());
        }
        Some(lines)
    }

    /// Whether a square has an edge above it, and one on its left.
    fn edges(&self, row: usize, column: usize) -> [bool; 2] {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        [self.at(up, column), self.at(row, left)].map(|other| other != self.at(row, column))
    }

    /// What is drawn at the top left corner of a square.
    fn joint(&self, row: usize, column: usize) -> &'static str {
        let [right, down] = self.edges(row, column);
        let [_, up] = self.edges(row.wrapping_sub(1), column);
        let [left, _] = self.edges(row, column.wrapping_sub(1));
        let bits = [right, left, down, up].map(usize::from);
        JOINTS[bits.into_iter().fold(0, |index, bit| index * 2 + bit)]
    }

    /// A character for each block of squares, showing the worst of them.
    fn mosaic(&self, width: usize) -> Vec<Line> {
        let [down, across] = self.bands();
        let (rows, columns) = (down.len().min(MOST_ROWS), across.len().min(width - 2));
        let stretch = ((width - 2) / columns).min(4);
        let block = |index, bands: usize, count| index * bands / count..(index + 1) * bands / count;
        let severity = |cover: &Cover| match cover {
            Cover::Rule(_) => 0,
            Cover::Gap => 1,
            Cover::Overlap => 2,
        };
        let border = |left: &str, right| {
            Line::of(
                Role::Dim,
                [left, &"─".repeat(columns * stretch), right].concat(),
            )
        };
        let mut lines = vec![border("┌", "┐")];
        for row in 0..rows {
            let mut line = Line::of(Role::Dim, "│");
            for column in 0..columns {
                let squares = block(row, down.len(), rows).flat_map(|row| {
                    block(column, across.len(), columns).filter_map(move |c| self.at(row, c))
                });
                let (role, shade) = shade(squares.max_by_key(severity).unwrap_or(Cover::Gap));
                line.push(role, shade.repeat(stretch));
            }
            lines.push(line.with(Role::Dim, "│"));
        }
        lines.push(border("└", "┘"));
        let mut key = Report::new(width);
        for (way, name, bands) in [
            ("across", self.names[1], across),
            ("down", self.names[0], down),
        ] {
            if let ([first, .., last], false) = (bands, name.is_empty()) {
                let count = bands.len();
                key.field(
                    way,
                    format_args!("{name}, in {count} bands from {first} to {last}"),
                );
            }
        }
        [&lines, key.lines()].concat()
    }
}
