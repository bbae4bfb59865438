//! A plot as SVG.

use rustc_hash::FxHashSet;

use super::{Plot, Point};
use crate::svg::{Colour, Font, Paint, Path, Svg};

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 380.0;
const GAP: f64 = 10.0;

pub(super) fn draw(plot: &Plot) -> Svg {
    let font = Font::new(13.0, Colour::Muted);
    let (mut x, up) = (plot.x.clone(), plot.y.step(8));
    let y = plot.y.rounded(up);
    if !plot.is_joined {
        let room = (x.high - x.low) / 40.0;
        (x.low, x.high) = (x.low - room, x.high + room);
    }
    let (columns, rows) = (x.round_ticks(if x.is_time { 7 } else { 12 }), y.ticks(up));
    let widest =
        |ticks: &[(f64, String)]| ticks.iter().map(|it| font.width(&it.1)).fold(0.0, f64::max);
    let room_for = |unit: &str| if unit.is_empty() { 0.0 } else { 22.0 };
    let (left, top) = (widest(&rows) + GAP, GAP + room_for(&y.unit));
    let (right, bottom) = (left + WIDTH, top + HEIGHT);
    let place = |point: Point| {
        (
            left + x.share(point.0) * WIDTH,
            bottom - y.share(point.1) * HEIGHT,
        )
    };
    let rule = |at: f64| {
        Paint::stroke(
            if at == 0.0 {
                Colour::Muted
            } else {
                Colour::Rule
            },
            1.0,
        )
    };

    let mut svg = Svg::new(
        right + widest(&columns) / 2.0,
        bottom + 26.0 + room_for(&x.unit),
    );
    svg.rect(
        (left, top),
        (WIDTH, HEIGHT),
        0.0,
        Paint::stroke(Colour::Rule, 1.0),
    );
    for (at, label) in &columns {
        let column = place((*at, y.low)).0;
        svg.line((column, top), (column, bottom), rule(*at));
        svg.text((column, bottom + 17.0), label, font.centred());
    }
    for (at, label) in &rows {
        let row = place((x.low, *at)).1;
        svg.line((left, row), (right, row), rule(*at));
        svg.text((left - GAP, row), label, font.right_aligned());
    }
    let units = Font::new(13.0, Colour::Ink);
    for (at, unit, font) in [
        ((0.0, GAP), &y.unit, units),
        (
            (left + WIDTH / 2.0, bottom + 39.0),
            &x.unit,
            units.centred(),
        ),
    ] {
        if !unit.is_empty() {
            svg.text(at, unit, font);
        }
    }

    if plot.is_joined {
        let mut path = Path::default();
        for part in plot.clipped(y.low, y.high) {
            path.move_to(place(part[0]));
            part[1..]
                .iter()
                .for_each(|point| _ = path.line_to(place(*point)));
        }
        svg.path(&path, Paint::stroke(Colour::First, 2.0));
        return svg;
    }
    // Points that fall on one spot are drawn once, which bounds the size of the file.
    let points = plot.runs.iter().flatten().map(|point| place(*point));
    let (radius, mut taken) = (
        if points.clone().count() > 200 {
            1.5
        } else {
            4.0
        },
        FxHashSet::default(),
    );
    for point in
        points.filter(|point| taken.insert(((point.0 / 2.0) as i32, (point.1 / 2.0) as i32)))
    {
        svg.circle(point, radius, Paint::fill(Colour::First));
    }
    svg
}
