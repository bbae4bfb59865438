//! Samples a block, and tells its poles and its jumps from parts that are only steep.

use super::axis::Measure;
use super::{Plot, Point, extent};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Context, Value};
use crate::words::{BlockFunction, Call};

/// Even steps from one end to the other. Halves, thirds and fifths of the way are among them.
const STEPS: i64 = 720;

/// A step is this many places long, so that it can be halved exactly.
const STEP: i64 = 1 << 40;

/// How often a steep step is halved before it counts as a jump.
const HALVINGS: usize = 16;

/// Beside a pole, this share of the samples may leave the picture at each end.
const OUTLIERS: f64 = 0.06;

struct BlockSampler<'a, 'b> {
    block: BlockFunction<'b>,
    start: Value,
    length: Value,
    heights: Measure,
    first_failure: Option<Diagnostic>,
    context: &'a Context<'a>,
}

/// The graph of `block` between the two inputs.
pub(super) fn graph(call: &Call, block: BlockFunction) -> Result<Plot> {
    let (context, mut across) = (call.context, Measure::default());
    let mut end = |index: usize| {
        across
            .of(&call.args[index], context)?
            .ok_or_else(|| call.wrong(index, "a real number"))
    };
    let (left, right) = (end(0)?, end(1)?);
    if left == right {
        return Err(Diagnostic::new("the two ends of this plot are the same"));
    }
    let mut sampler = BlockSampler {
        block,
        start: call.args[0].clone(),
        length: call.args[1].sub(&call.args[0], context)?,
        heights: Measure::default(),
        first_failure: None,
        context,
    };
    let mut samples = Vec::new();
    for place in (0..=STEPS).map(|step| step * STEP) {
        samples.extend(sampler.height(place)?.map(|height| (place, height)));
    }
    if samples.is_empty() {
        let error = Diagnostic::new("the block has no real value anywhere in this range");
        return Err(sampler.first_failure.unwrap_or(error));
    }
    let (low, high) = sampler.range(&samples)?;

    let mut runs: Vec<Vec<Point>> = Vec::new();
    for (index, &(place, height)) in samples.iter().enumerate() {
        let point = (
            left + (right - left) * (place as f64 / (STEPS * STEP) as f64),
            height,
        );
        let before = samples[index.saturating_sub(1)];
        match runs.last_mut() {
            Some(run) if sampler.joins(before, (place, height), (high - low) / 100.0)? => {
                run.push(point)
            }
            _ => runs.push(vec![point]),
        }
    }
    Ok(Plot {
        runs,
        is_joined: true,
        x: across.axis(extent([left, right].into_iter())),
        y: sampler.heights.axis((low, high)),
    })
}

impl BlockSampler<'_, '_> {
    /// The block's value at a place, unless it fails there or is not real.
    fn height(&mut self, place: i64) -> Result<Option<f64>> {
        let context = self.context;
        context.charge_items(10)?;
        let share = Value::from(place).div(&(STEPS * STEP).into(), context)?;
        let x = self
            .start
            .add(&self.length.mul(&share, context)?, context)?;
        match (self.block)(x) {
            Ok(y) => self.heights.of(&y, context),
            Err(error) if error.stop.is_some() || error.is_limit => Err(error),
            Err(error) => {
                self.first_failure.get_or_insert(error);
                Ok(None)
            }
        }
    }

    /// The heights to show: all, but for those that only run off towards a pole.
    fn range(&mut self, samples: &[(i64, f64)]) -> Result<(f64, f64)> {
        let mut sorted = samples.to_vec();
        sorted.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (last, outliers) = (sorted.len() - 1, (sorted.len() as f64 * OUTLIERS) as usize);
        let middle = sorted[last / 2].1;
        let low = if self.is_pole(sorted[0], -1.0, middle)? {
            outliers
        } else {
            0
        };
        let high = if self.is_pole(sorted[last], 1.0, middle)? {
            outliers
        } else {
            0
        };
        Ok((sorted[low].1, sorted[last - high].1))
    }

    /// Whether the block goes on growing in `direction` as the search closes in on this extreme.
    fn is_pole(&mut self, mut best: (i64, f64), direction: f64, middle: f64) -> Result<bool> {
        let mut earlier = best.1;
        for level in 1..=STEP.ilog2() {
            for place in [best.0 - (STEP >> level), best.0 + (STEP >> level)] {
                if (0..=STEPS * STEP).contains(&place)
                    && let Some(height) = self.height(place)?
                    && direction * height > direction * best.1
                {
                    best = (place, height);
                }
            }
            if level == STEP.ilog2() / 2 {
                earlier = best.1;
            }
        }
        Ok((best.1 - middle).abs() > 30.0 * (earlier - middle).abs())
    }

    /// Whether a line should join two samples: they are neighbours, and the rise between them
    /// shrinks when it is looked at more closely.
    fn joins(&mut self, mut a: (i64, f64), mut b: (i64, f64), negligible: f64) -> Result<bool> {
        if b.0 - a.0 != STEP {
            return Ok(false);
        }
        let small = negligible.max((b.1 - a.1).abs() * 0.6);
        for _ in 0..HALVINGS {
            if (b.1 - a.1).abs() <= small {
                return Ok(true);
            }
            let place = a.0.midpoint(b.0);
            match self.height(place)? {
                Some(height) if (height - a.1).abs() > (b.1 - height).abs() => b = (place, height),
                Some(height) => a = (place, height),
                None => break,
            }
        }
        Ok(false)
    }
}
