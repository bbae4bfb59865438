//! Draws the ring as SVG: a band that carries the points, with wires inside and outside it.

use std::f64::consts::{PI, TAU};

use crate::diagnostic::count;
use crate::solvers::circle::Wire;
use crate::svg::{Colour, Font, Paint, Path, Point, Svg};

/// Points are rounded to this many places on the ring, which bounds the size of the file.
const MAX_PLACES: usize = 4096;

/// More removed wires than this would hide the others, so they are sampled.
const MAX_REMOVED: usize = 600;

/// Up to this many wires, each has a tooltip.
const MAX_TOOLTIPS: usize = 300;

/// The room along the band that a label takes.
const LABEL_PITCH: f64 = 15.0;

struct Geometry {
    points: Vec<u64>,
    places: usize,
    /// The radii of the band's two edges.
    inner: f64,
    outer: f64,
    centre: f64,
}

/// Draws the wires inside, outside and removed.
pub(super) fn draw([inside, outside, removed]: &[Vec<Wire>; 3]) -> Svg {
    let wires = inside.len() + outside.len() + removed.len();
    let all = inside.iter().chain(outside).chain(removed);
    let mut points: Vec<u64> = all.flat_map(|wire| wire.ends()).collect();
    points.sort_unstable();
    points.dedup();

    let font = Font::new(11.0, Colour::Ink).centred();
    let band = 14.0 + font.width(&points.last().unwrap_or(&0).to_string());
    let inner = match points.len() as f64 * LABEL_PITCH / TAU {
        radius @ ..=440.0 => radius.max(130.0),
        _ => 280.0,
    };
    let mut ring = Geometry {
        places: points.len().clamp(1, MAX_PLACES),
        points,
        inner,
        outer: inner + band,
        centre: 0.0,
    };
    let height = |&wire: &Wire| ring.height(ring.span(ring.places_of(wire)).1);
    ring.centre = ring.outer + 2.0 + outside.iter().map(height).fold(0.0, f64::max);

    let mut svg = Svg::new(2.0 * ring.centre, 2.0 * ring.centre);
    svg.title(match removed.len() {
        0 => "Every wire fits".into(),
        lost => format!("{lost} of {} must go", count(wires, "wire")),
    });
    svg.caption("No two wires on one side of the ring cross, and no layout keeps more.");
    let centre = (ring.centre, ring.centre);
    svg.circle(
        centre,
        inner + band / 2.0,
        Paint::stroke(Colour::Panel, band),
    );
    for radius in [ring.inner, ring.outer] {
        svg.circle(centre, radius, Paint::stroke(Colour::Rule, 1.0));
    }

    let width = (14.0 / ((inside.len() + outside.len()) as f64).sqrt()).clamp(0.8, 2.2);
    let sample = Vec::from_iter(
        removed
            .iter()
            .copied()
            .step_by(removed.len().div_ceil(MAX_REMOVED).max(1)),
    );
    let faint = Paint::stroke(Colour::Bad, 0.65 * width)
        .opacity((2.2 / (sample.len() as f64).sqrt()).min(0.9));
    let layers = [
        (
            &sample,
            if sample.len() > 60 {
                faint
            } else {
                faint.dashed()
            },
            false,
        ),
        (inside, Paint::stroke(Colour::First, width), false),
        (outside, Paint::stroke(Colour::Second, width), true),
    ];
    for (layer, paint, is_outside) in layers {
        let mut placed = Vec::from_iter(layer.iter().map(|&wire| (ring.places_of(wire), wire)));
        placed.sort_unstable();
        placed.dedup_by_key(|(places, _)| *places);
        for (places, wire) in placed.into_iter().filter(|([a, b], _)| a != b) {
            let path = if is_outside {
                ring.around(places)
            } else {
                ring.within(places)
            };
            match wires {
                ..=MAX_TOOLTIPS => svg.with_tooltip(wire, |svg| svg.path(&path, paint)),
                _ => svg.path(&path, paint),
            }
        }
    }
    ring.label(&mut svg, font);
    svg.legend(Colour::First, format_args!("{} inside", inside.len()));
    svg.legend(Colour::Second, format_args!("{} outside", outside.len()));
    match (removed.len(), sample.len()) {
        (all, shown) if all > shown => svg.legend(
            Colour::Bad,
            format_args!("{all} removed, {shown} of them drawn"),
        ),
        (all, _) => svg.legend(Colour::Bad, format_args!("{all} removed")),
    }
    svg
}

impl Geometry {
    fn place(&self, index: usize) -> usize {
        (index as u64 * self.places as u64 / self.points.len() as u64) as usize
    }

    fn places_of(&self, wire: Wire) -> [usize; 2] {
        wire.ends()
            .map(|end| self.place(self.points.partition_point(|&point| point < end)))
    }

    /// Clockwise from the top.
    fn angle(&self, place: usize) -> f64 {
        TAU * place as f64 / self.places as f64
    }

    fn at(&self, angle: f64, radius: f64) -> Point {
        (
            self.centre + radius * angle.sin(),
            self.centre - radius * angle.cos(),
        )
    }

    /// The angle at which a wire starts, and the angle that it turns through the shorter way round.
    fn span(&self, [a, b]: [usize; 2]) -> (f64, f64) {
        match 2 * (b - a) <= self.places {
            true => (self.angle(a), self.angle(b - a)),
            false => (self.angle(b), self.angle(self.places + a - b)),
        }
    }

    /// An arc that meets the ring at right angles. Two of those cross only if their ends interleave.
    fn within(&self, places: [usize; 2]) -> Path {
        let (start, turn) = self.span(places);
        let radius = (self.inner * (turn / 2.0).tan().abs()).min(1e6);
        let mut path = Path::default();
        path.move_to(self.at(start, self.inner)).arc_to(
            self.at(start + turn, self.inner),
            radius,
            false,
            false,
        );
        path
    }

    /// How far out a wire goes. It grows faster than the square root, so nested wires never meet.
    fn height(&self, turn: f64) -> f64 {
        0.62 * self.inner * (turn / PI).powf(0.7)
    }

    /// Half an ellipse, bent round the ring.
    fn around(&self, places: [usize; 2]) -> Path {
        let (start, turn) = self.span(places);
        let (height, mut path) = (self.height(turn), Path::default());
        let segments = 4 + (8.0 * height.sqrt()) as usize;
        path.move_to(self.at(start, self.outer));
        for segment in 1..=segments {
            let (sin, cos) = (PI * segment as f64 / segments as f64).sin_cos();
            path.line_to(self.at(start + turn * (1.0 - cos) / 2.0, self.outer + height * sin));
        }
        path
    }

    /// Numbers every point that the band has room for, or else a few.
    fn label(&self, svg: &mut Svg, font: Font) {
        let pitch = TAU * self.inner / self.points.len().max(1) as f64;
        let every = if pitch > LABEL_PITCH - 1.0 {
            1
        } else {
            self.points.len() / 48
        };
        let is_upright = pitch * every as f64 > self.outer - self.inner;
        for index in (0..(self.points.len() + 1).saturating_sub(every)).step_by(every) {
            let angle = self.angle(self.place(index));
            let font = if is_upright {
                font
            } else {
                font.rotated(angle.to_degrees() % 180.0 - 90.0)
            };
            svg.text(
                self.at(angle, self.inner.midpoint(self.outer)),
                self.points[index],
                font,
            );
        }
    }
}
