//! Roots, integrals and derivatives of a function that can only be sampled.
//!
//! The function is given reals, and its values are refined as far as each method needs. A result
//! is a number without a recipe, whose error says how many digits hold.

mod derivative;
mod integral;
mod root;
mod rule;

use super::float::Float;
use super::real::Ball;
use super::{MathContext, Number, NumberError, Ratio, Result};

/// A function of one number. Where it has no value it gives [`NumberError::Undefined`].
pub type Sampler<'a> = &'a mut dyn FnMut(Number) -> Result<Number>;

/// The bits of a double's value that are trusted.
const DOUBLE_BITS: usize = 48;

impl From<&Float> for Number {
    fn from(value: &Float) -> Self {
        Ratio::from(value).into()
    }
}

impl Number {
    /// Whether a sample can be had to any precision.
    fn is_true_value(&self) -> bool {
        self.is_refinable() && !self.is_double()
    }

    /// A sample to about the working precision, or to as much as it holds.
    fn sample_ball(&self, math: MathContext) -> Result<Ball> {
        if let Some(real) = self.as_real() {
            real.restore_accuracy(math)?;
        }
        let mut ball = self.ball(math.working_bits());
        if self.is_double() {
            ball.radius = ball.mid.last_place(DOUBLE_BITS);
        }
        Ok(ball)
    }
}

/// Turns a missing value into `None`.
fn defined<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(NumberError::Undefined) => Ok(None),
        outcome => outcome.map(Some),
    }
}
