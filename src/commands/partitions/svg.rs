//! The rules as SVG: a map of one or two columns, or else a bar for each rule in each column.

use super::checked::CheckedTable;
use crate::diagnostic::count;
use crate::report::elide;
use crate::solvers::partitions::{Axis, Cover, Gaps, Region, RuleMap};
use crate::svg::{Colour, Font, Paint, Path, Svg};

/// The most rules, faults and columns that get bars.
const MOST_RULES: usize = 200;
const MOST_FAULTS: usize = 20;
const MOST_COLUMNS: usize = 40;

/// The most cells of text in a label.
const LONGEST: usize = 26;

pub fn draw(checked: &CheckedTable, gaps: &Gaps) -> Svg {
    let mut svg = match checked
        .table
        .map()
        .filter(|_| checked.check.masked.is_empty())
    {
        Some(map) => draw_map(checked, &map),
        None => draw_bars(checked, gaps),
    };
    let domains = checked
        .table
        .axes()
        .iter()
        .take(6)
        .map(|axis| format!("{}: {}", axis.name(), elide(&axis.domain(), 60)));
    let (rules, policy) = (count(checked.table.len(), "rule"), checked.table.policy());
    svg.caption(format_args!(
        "{rules}, hit policy {policy}. {}.",
        Vec::from_iter(domains).join("; ")
    ));
    svg
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>, font: Font) -> f64 {
    (texts
        .into_iter()
        .map(|text| font.width(&elide(text, LONGEST))))
    .fold(0.0, f64::max)
}

fn draw_map(checked: &CheckedTable, map: &RuleMap) -> Svg {
    // The first column runs across, and the second down.
    let [across, down] = &map.bands;
    let name = |column: usize| elide(checked.table.axes().get(column).map_or("", Axis::name), 60);
    let (label, heading) = (
        Font::new(12.0, Colour::Muted),
        Font::new(13.0, Colour::Ink).bold(),
    );
    let width = (760.0 / across.len() as f64).clamp(4.0, 120.0);
    let height = (560.0 / down.len() as f64).clamp(4.0, 52.0);
    let is_turned = widest(across, label) > width - 8.0;
    let left = if name(1).is_empty() {
        0.0
    } else {
        widest(down, label) + 38.0
    };
    let top = if is_turned {
        widest(across, label) + 34.0
    } else {
        46.0
    };
    let (right, bottom) = (
        left + width * across.len() as f64,
        top + height * down.len() as f64,
    );
    let mut svg = Svg::new(right, bottom);
    svg.text((left.midpoint(right), 8.0), name(0), heading.centred());
    svg.text(
        (8.0, top.midpoint(bottom)),
        name(1),
        heading.centred().rotated(-90.0),
    );
    // Where the bands are thin, only some of them are labelled.
    let every = |size: f64| (15.0 / size).ceil() as usize;
    for (index, band) in across.iter().enumerate().step_by(every(width)) {
        let (x, band) = (left + (index as f64 + 0.5) * width, elide(band, LONGEST));
        match is_turned {
            true => svg.text((x, top - 8.0), band, label.rotated(-90.0)),
            false => svg.text((x, top - 14.0), band, label.centred()),
        }
    }
    for (index, band) in down.iter().enumerate().step_by(every(height)) {
        svg.text(
            (left - 10.0, top + (index as f64 + 0.5) * height),
            elide(band, LONGEST),
            label.right_aligned(),
        );
    }
    let corner = |x: usize, y: usize| (left + x as f64 * width, top + y as f64 * height);
    for (cover, [x, y], [wide, tall]) in rectangles(map) {
        let (paint, text) = match cover {
            Cover::Rule(rule) => (
                Paint::fill(Colour::First).opacity(0.14),
                checked.label(rule),
            ),
            Cover::Gap => (Paint::fill(Colour::Accent).opacity(0.8), "gap".into()),
            Cover::Overlap => (Paint::fill(Colour::Bad).opacity(0.9), "overlap".into()),
        };
        let (at, size) = (corner(x, y), (wide as f64 * width, tall as f64 * height));
        svg.rect(at, size, 0.0, paint);
        let font = Font::new(
            13.0,
            if matches!(cover, Cover::Rule(_)) {
                Colour::Ink
            } else {
                Colour::Paper
            },
        )
        .bold();
        if font.width(&text) + 4.0 < size.0 && size.1 > 15.0 {
            svg.text(
                (at.0 + size.0 / 2.0, at.1 + size.1 / 2.0),
                text,
                font.centred(),
            );
        }
    }
    let (mut edges, at) = (Path::default(), |x: usize, y: usize| {
        map.squares.get(x)?.get(y)
    });
    for (x, y) in (0..=across.len()).flat_map(|x| (0..=down.len()).map(move |y| (x, y))) {
        if at(x, y) != at(x.wrapping_sub(1), y) {
            edges.move_to(corner(x, y)).line_to(corner(x, y + 1));
        }
        if at(x, y) != at(x, y.wrapping_sub(1)) {
            edges.move_to(corner(x, y)).line_to(corner(x + 1, y));
        }
    }
    svg.path(
        &edges,
        Paint::stroke(Colour::Muted, width.min(height).min(12.0) / 10.0),
    );
    svg.legend(
        Colour::First,
        format_args!("one rule, by {}", checked.text.noun().unwrap_or("position")),
    );
    for (cover, colour, meaning) in [
        (Cover::Gap, Colour::Accent, "no rule"),
        (Cover::Overlap, Colour::Bad, "several rules"),
    ] {
        if map.squares.iter().flatten().any(|&square| square == cover) {
            svg.legend(colour, meaning);
        }
    }
    svg
}

/// The squares joined into rectangles of one cover, each with its corner and its size.
fn rectangles(map: &RuleMap) -> Vec<(Cover, [usize; 2], [usize; 2])> {
    let mut left: Vec<Vec<_>> = map
        .squares
        .iter()
        .map(|band| band.iter().copied().map(Some).collect())
        .collect();
    let mut found = Vec::new();
    for (x, y) in (0..left.len()).flat_map(|x| (0..map.bands[1].len()).map(move |y| (x, y))) {
        let Some(cover) = left[x][y] else { continue };
        let is_same = |square: &Option<Cover>| *square == Some(cover);
        let tall = left[x][y..]
            .iter()
            .take_while(|square| is_same(square))
            .count();
        let wide = left[x..]
            .iter()
            .take_while(|band| band[y..y + tall].iter().all(is_same))
            .count();
        left[x..x + wide]
            .iter_mut()
            .for_each(|band| band[y..y + tall].fill(None));
        found.push((cover, [x, y], [wide, tall]));
    }
    found
}

fn draw_bars(checked: &CheckedTable, gaps: &Gaps) -> Svg {
    const WIDTH: f64 = 172.0;
    const HEIGHT: f64 = 32.0;
    const TRACK: f64 = WIDTH - 20.0;
    let CheckedTable { table, check, .. } = checked;
    let rule = |rule: usize| (checked.list(&[rule]), table.shared([rule; 2]));
    let (faults, shown) = (
        [Colour::Bad, Colour::Second, Colour::Accent],
        table.len().min(MOST_RULES),
    );
    let is_masked = |rule: &usize| check.masked.binary_search(rule).is_ok();
    let mut rows: Vec<(Colour, (String, Option<Region>))> = (0..shown)
        .map(|it| {
            (
                if is_masked(&it) {
                    faults[1]
                } else {
                    Colour::First
                },
                rule(it),
            )
        })
        .collect();
    rows.extend(
        check
            .masked
            .iter()
            .filter(|&&it| it >= shown)
            .take(MOST_FAULTS)
            .map(|&it| (faults[1], rule(it))),
    );
    let pairs = check.overlaps.pairs.iter().take(MOST_FAULTS);
    rows.extend(pairs.map(|pair| (faults[0], (checked.list(pair), table.shared(*pair)))));
    rows.extend(
        gaps.found
            .iter()
            .take(MOST_FAULTS)
            .map(|gap| (faults[2], ("gap".into(), Some(gap.region.clone())))),
    );

    let (label, heading) = (
        Font::new(12.0, Colour::Ink),
        Font::new(13.0, Colour::Ink).bold(),
    );
    let (left, columns) = (
        widest(rows.iter().map(|row| &row.1.0), heading) + 18.0,
        table.axes().len().min(MOST_COLUMNS),
    );
    let mut svg = Svg::new(
        left + WIDTH * columns as f64 - 20.0,
        26.0 + HEIGHT * rows.len() as f64,
    );
    for (index, axis) in table.axes()[..columns].iter().enumerate() {
        svg.with_tooltip(axis.name(), |svg| {
            svg.text(
                (left + WIDTH * index as f64, 8.0),
                elide(axis.name(), 20),
                heading,
            )
        });
    }
    for (index, (colour, (name, region))) in rows.iter().enumerate() {
        let y = 26.0 + HEIGHT * index as f64;
        let ink = if *colour == Colour::First {
            Colour::Muted
        } else {
            *colour
        };
        svg.text(
            (left - 14.0, y + 14.0),
            name,
            Font::new(13.0, ink).bold().right_aligned(),
        );
        let Some(region) = region else {
            svg.text(
                (left, y + 14.0),
                "holds no row",
                Font::new(12.0, Colour::Bad),
            );
            continue;
        };
        for (column, (condition, stretches)) in
            table.profile(region).into_iter().take(columns).enumerate()
        {
            let x = left + WIDTH * column as f64;
            svg.with_tooltip(&condition, |svg| {
                svg.text(
                    (x, y + 8.0),
                    elide(if condition == "-" { "" } else { &condition }, 22),
                    label,
                );
                svg.rect((x, y + 17.0), (TRACK, 7.0), 3.5, Paint::fill(Colour::Panel));
                let paint = Paint::fill(*colour).opacity(if condition == "-" { 0.3 } else { 1.0 });
                for stretch in stretches.iter().take(TRACK as usize) {
                    let length = (TRACK * (stretch.end - stretch.start)).max(2.0);
                    svg.rect(
                        (x + TRACK * stretch.start, y + 17.0),
                        (length, 7.0),
                        3.5,
                        paint,
                    );
                }
            });
        }
    }
    let first = if shown < table.len() {
        format!("the first {shown} rules")
    } else {
        "a rule".into()
    };
    let meanings = [
        &*first,
        "rows that two rules share",
        "a masked rule",
        "rows that no rule holds",
    ];
    for (colour, meaning) in [Colour::First].into_iter().chain(faults).zip(meanings) {
        if rows.iter().any(|row| row.0 == colour) {
            svg.legend(colour, meaning);
        }
    }
    svg
}
