//! Derivatives, from the slopes of chords on both sides of a point.

use super::{DOUBLE_BITS, Sampler};
use crate::value::number::float::{Float, Wide};
use crate::value::number::real::{Ball, Real};
use crate::value::number::{MathContext, Number, NumberError, Result};

/// Chords are tried until they are this many bits short, or twice the working precision.
const SHORTEST_CHORD_BITS: usize = 2_000;

const NOT_SMOOTH: NumberError = NumberError::Unsolved(&[
    "the block has no derivative here: its slopes on the two sides do not come to agree",
    "`plot` shows the block around this point",
]);

struct Chords<'a, 'f> {
    function: Sampler<'f>,
    x: Number,
    y: Number,
    math: MathContext<'a>,
}

impl Number {
    /// The derivative of `function` at this number.
    pub fn derivative(&self, function: Sampler, math: MathContext) -> Result<Self> {
        let x = self.without_double().approx(math)?;
        let y = function(x.clone())?;
        let is_zero = x.is_refinable() && x.signum(math)?.is_eq();
        let size = if is_zero {
            0
        } else {
            x.sample_ball(math)?.mid.top()
        };
        let mut chords = Chords {
            function,
            x,
            y,
            math,
        };
        match chords.y.is_true_value() && chords.x.is_refinable() {
            true => chords.limit(size.min(0)),
            false => chords.extrapolate(size),
        }
    }
}

impl Chords<'_, '_> {
    /// The slopes of the chords to the left and the right, whose length is two to the `exponent`.
    fn slopes(&mut self, exponent: i64) -> Result<[Ball; 2]> {
        let math = self.math;
        let mut slope = |sign: i64| {
            let step = Number::from(&Float::from(sign).scaled(exponent));
            let value = (self.function)(self.x.add(&step, math)?)?;
            let rise = value.without_double().sub(&self.y.without_double(), math)?;
            let mut ball = rise.div(&step, math)?.sample_ball(math)?;
            if value.is_double() {
                let error = value.ball(64).mid.last_place(DOUBLE_BITS);
                ball.radius = ball.radius + error * Wide::new(1.0, -exponent);
            }
            Ok::<_, NumberError>(ball)
        };
        Ok([slope(-1)?, slope(1)?])
    }

    /// With true values nothing is lost to cancellation, so the chords can simply be very short.
    fn limit(&mut self, size: i64) -> Result<Number> {
        let bits = self.math.working_bits();
        let mut longer = self.slopes(size - bits as i64)?;
        let mut shortness = bits + 32;
        loop {
            let shorter = self.slopes(size - shortness as i64)?;
            let mid = shorter[0].mid.add(&shorter[1].mid, bits).scaled(-1);
            let ball = covering(mid, longer.iter().chain(&shorter), bits);
            if ball.holds(bits - 32) {
                return Real::estimate(ball);
            }
            if shortness > SHORTEST_CHORD_BITS.max(2 * bits) {
                // Slopes that keep falling as the chords shrink tend to 0.
                let [before, after] =
                    [&longer, &shorter].map(|pair| covering(Float::ZERO, pair.iter(), bits).radius);
                return match before.exceeds(after * 1e30) {
                    true => Number::Small(0).approx(self.math),
                    false => Err(NOT_SMOOTH),
                };
            }
            (longer, shortness) = (shorter, 2 * shortness);
        }
    }

    /// Values with errors need longer chords, and Richardson's extrapolation to make up for that.
    fn extrapolate(&mut self, size: i64) -> Result<Number> {
        let bits = self.math.working_bits();
        let held = self
            .y
            .sample_ball(self.math)?
            .accuracy()
            .clamp(DOUBLE_BITS as f64, bits as f64);
        let mut best: Option<Ball> = None;
        for start in [size, size.min(0), 0].map(|size| size - held as i64 / 5 - 2) {
            let chords = (0..3).map(|halvings| self.slopes(start - halvings));
            let Some(chords) = super::defined(chords.collect::<Result<Vec<_>>>())? else {
                continue;
            };
            let noise = chords
                .iter()
                .flatten()
                .fold(Wide::ZERO, |sum, ball| sum + ball.radius);
            let bend = |[left, right]: &[Ball; 2]| right.mid.sub(&left.mid, bits).to_wide().abs();
            if bend(&chords[2]).exceeds(bend(&chords[0]) * 0.5 + noise) {
                continue;
            }
            let central = Vec::from_iter(
                chords
                    .iter()
                    .map(|[left, right]| left.mid.add(&right.mid, bits).scaled(-1)),
            );
            let [rough, mid] = [0, 1].map(|index| {
                let gain = central[index + 1]
                    .sub(&central[index], bits)
                    .div(&3.into(), bits);
                central[index + 1].add(&gain, bits)
            });
            let radius = mid.sub(&rough, bits).to_wide().abs() * 4.0 + noise;
            // Chords too long for the function can agree by chance, so the shorter ones decide.
            let ball = Ball { mid, radius };
            best = best
                .filter(|best| {
                    let gap = best.mid.sub(&ball.mid, bits).to_wide().abs();
                    radius.exceeds(best.radius) && radius.exceeds(gap)
                })
                .or(Some(ball));
        }
        Real::estimate(best.ok_or(NOT_SMOOTH)?)
    }
}

/// The ball around `mid` that holds all the others.
fn covering<'a>(mid: Float, balls: impl Iterator<Item = &'a Ball>, bits: usize) -> Ball {
    let reach = balls.map(|ball| ball.mid.sub(&mid, bits).to_wide().abs() + ball.radius);
    let radius = reach.fold(mid.last_place(bits - 2), Wide::max);
    Ball { mid, radius }
}
