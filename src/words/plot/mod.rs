//! The word `plot`: the graph of a block, or the points of a list.

mod axis;
mod picture;
mod sample;
mod screen;

use axis::{Axis, Measure};

use super::Action::{Procedure, WithBlock};
use super::BlockUse::Callback;
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Complex, Number, Value};

const MAX_POINTS: usize = 1_000_000;

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("plot", "a b {x -- y} --", "Draws the graph of a block from a to b, as in `0 7 plot { sin }`, with gaps where the block fails or jumps. With no block, `xs plot` draws a list of values, `[x y]` pairs or complex numbers as points. `svg` then saves it.",
        &[("[] plot \"nothing to draw\"", "nothing to draw")], WithBlock(Callback(|call, block| show(sample::graph(call, block)?, call).map(|()| None))))
        .with_effects().or_without_block(&POINTS),
];

static POINTS: Word = Word::new("plot", "xs --", "", &[], Procedure(points)).with_effects();

type Point = (f64, f64);

/// What is drawn, in the terminal and as a picture.
struct Plot {
    /// Runs of points.
    runs: Vec<Vec<Point>>,
    /// Whether a line goes through each run.
    is_joined: bool,
    x: Axis,
    y: Axis,
}

fn show(plot: Plot, call: &Call) -> Result<()> {
    let (host, context) = (call.context.host, call.context);
    if host.style().json {
        let pair = |&(x, y): &Point| {
            Ok(Value::from_iter([
                Number::from_double(x)?,
                Number::from_double(y)?,
            ]))
        };
        super::print(
            &plot
                .runs
                .iter()
                .flatten()
                .map(pair)
                .collect::<Result<_>>()?,
            context,
        )?;
    } else {
        host.show(&screen::draw(&plot, host.style().width))?;
    }
    host.keep_picture(Box::new(move || picture::draw(&plot)));
    Ok(())
}

fn points(call: &mut Call) -> Result<()> {
    let (items, context) = (call.items(0)?, call.context);
    if items.len() > MAX_POINTS {
        return Err(Diagnostic::limit(
            "this plot would be past the limit of 1,000,000 points",
        ));
    }
    let is_planar = items
        .iter()
        .any(|item| item.downcast::<Complex>().is_some());
    let (mut across, mut up, mut points) = (Measure::default(), Measure::default(), Vec::new());
    items.visit(|index, item| {
        context.charge_items(4)?;
        let (x, y) = match (item, Complex::of(item)) {
            (Value::List(pair), _) if pair.len() == 2 => (
                pair.get(0).unwrap_or_default(),
                pair.get(1).unwrap_or_default(),
            ),
            (_, Some(z)) if is_planar => (z.re.into(), z.im.into()),
            _ => (index.into(), item.clone()),
        };
        let placed = |error: Diagnostic| error.prefixed(format_args!("item {index}"));
        let x = across.of(&x, context).map_err(placed)?;
        points.extend(x.zip(up.of(&y, context).map_err(placed)?));
        Ok(())
    })?;
    if points.is_empty() {
        return Ok(());
    }
    let mut x = across.axis(extent(points.iter().map(|point| point.0)));
    x.least_step = f64::from(points.iter().all(|point| point.0.fract() == 0.0));
    let plot = Plot {
        x,
        y: up.axis(extent(points.iter().map(|point| point.1))),
        runs: vec![points],
        is_joined: false,
    };
    show(plot, call)
}

/// The least and the greatest.
fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(low, high), it| {
        (low.min(it), high.max(it))
    })
}

impl Plot {
    /// The parts of its lines that lie between two heights.
    fn clipped(&self, low: f64, high: f64) -> Vec<Vec<Point>> {
        let mut parts: Vec<Vec<Point>> = Vec::new();
        for run in &self.runs {
            let alone = (run.len() == 1).then(|| (run[0], run[0]));
            for (from, to) in run.windows(2).map(|pair| (pair[0], pair[1])).chain(alone) {
                if from.1.max(to.1) < low || from.1.min(to.1) > high {
                    continue;
                }
                let inside = |(x, y): Point| match y.clamp(low, high) {
                    edge if edge == y => (x, y),
                    edge => (
                        from.0 + (to.0 - from.0) * ((edge - from.1) / (to.1 - from.1)),
                        edge,
                    ),
                };
                match parts.last_mut() {
                    Some(part) if part.last() == Some(&from) => part.push(inside(to)),
                    _ => parts.push(vec![inside(from), inside(to)]),
                }
            }
        }
        parts
    }
}
