//! Real numbers that stand for their true values.
//!
//! A real is a ball that holds its value, and the recipe that made it. When the ball is too wide to
//! settle a question, the recipe is run again with more bits. A recipe that would be too deep or too
//! large is dropped, and the number carries an estimate of its error instead.

mod ball;
mod evaluation;
mod functions;
mod noise;
mod operation;
mod quick;
mod recipe;
mod refine;
mod residue;
mod source;
mod verdict;

use std::cell::{Ref, RefCell};
use std::f64::consts::LOG10_2;
use std::rc::Rc;

pub(super) use ball::Ball;
use noise::Noise;
pub(super) use operation::Operation;
use quick::QuickStep;
use recipe::{Recipe, RecipeClass};

use super::float::{Float, Wide};
use super::math::MAX_BITS;
use super::{MAX_DIGITS, MathContext, Number, NumberError, Result};

/// A real number, or a fraction that has not been worked out in full.
#[derive(Debug)]
pub struct Real {
    /// Refinement narrows it.
    ball: RefCell<Ball>,
    origin: Origin,
}

#[derive(Debug)]
enum Origin {
    /// The ball's radius is a rigorous bound.
    Recipe(Recipe),
    /// The ball's radius is an estimate.
    Noise(Noise),
}

impl Real {
    #[inline]
    pub(super) fn ball(&self) -> Ref<'_, Ball> {
        self.ball.borrow()
    }

    #[inline]
    fn recipe(&self) -> Option<&Recipe> {
        match &self.origin {
            Origin::Recipe(recipe) => Some(recipe),
            Origin::Noise(_) => None,
        }
    }

    #[inline]
    fn noise(&self) -> Option<&Noise> {
        match &self.origin {
            Origin::Recipe(_) => None,
            Origin::Noise(noise) => Some(noise),
        }
    }

    /// Whether the number can be worked out to any precision.
    pub(super) fn is_refinable(&self) -> bool {
        self.recipe().is_some()
    }

    /// Whether this is an exact fraction that has not been worked out in full.
    pub(super) fn is_fraction(&self) -> bool {
        self.recipe()
            .is_some_and(|recipe| matches!(recipe.class, RecipeClass::Fraction { .. }))
    }

    /// Whether this is such a fraction, and working it out would surely stay within the limit.
    pub(super) fn is_within_digit_limit(&self) -> bool {
        self.recipe()
            .is_some_and(|recipe| recipe.class.is_within_digit_limit())
    }

    /// How many steps deep the recipe is.
    pub(super) fn depth(&self) -> usize {
        self.recipe().map_or(0, |recipe| recipe.depth.into())
    }

    /// A number that is known only to lie in `ball`.
    pub(super) fn estimate(ball: Ball) -> Result<Number> {
        let noise = Noise::of_size(ball.radius);
        Ok(Self::number(within_limit(ball)?, Origin::Noise(noise)))
    }

    #[inline(always)]
    fn number(ball: Ball, origin: Origin) -> Number {
        let ball = RefCell::new(ball);
        Number::Real(Rc::new(Self { ball, origin }))
    }
}

/// Refuses a number whose exponent is past the limit.
#[inline]
fn within_limit(ball: Ball) -> Result<Ball> {
    if ball.mid.top().unsigned_abs() < MAX_BITS as u64 - 2 || ball.mid.is_zero() {
        return Ok(ball);
    }
    // A power of ten that is held a shade low still counts as that power.
    let exponent = (ball.mid.log2() * LOG10_2 + 1e-8).floor();
    if exponent.abs() <= MAX_DIGITS as f64 {
        return Ok(ball);
    }
    if ball.holds(4) {
        return Err(NumberError::ExponentTooLarge);
    }
    // A vague midpoint says nothing of the true value, which may be well within the limit.
    let radius = ball.radius + ball.mid.to_wide().abs() * ball::SAFETY;
    let mid = Float::ZERO;
    Ok(Ball { mid, radius })
}

impl Operation {
    /// The operation on one number.
    #[inline]
    pub(in crate::value::number) fn of(self, x: &Number, math: MathContext) -> Result<Number> {
        self.apply([x, &Number::Small(0)], math)
    }

    /// A double if either operand is one, and otherwise a real. The caller has dealt with the exact
    /// operands at which a function's value is rational.
    pub(in crate::value::number) fn apply(
        self,
        operands: [&Number; 2],
        math: MathContext,
    ) -> Result<Number> {
        if operands.iter().any(|operand| operand.is_double()) {
            return self.in_hardware(operands, math);
        }
        math.budget.charge_items(4)?;
        if !operands.iter().all(|operand| operand.is_refinable()) {
            return self.without_recipe(operands, math);
        }
        match Recipe::new(self, operands, math) {
            Some(recipe) if recipe.has_room() => match recipe.class {
                RecipeClass::Fraction { .. } => recipe.run(math)?.simplified(math),
                _ => recipe.run(math),
            },
            _ => self.without_recipe(operands, math),
        }
    }

    fn without_recipe(self, operands: [&Number; 2], math: MathContext) -> Result<Number> {
        QuickStep::estimate(self, operands, math).map_or_else(|| self.estimate(operands, math), Ok)
    }

    #[inline(never)]
    fn estimate(self, operands: [&Number; 2], math: MathContext) -> Result<Number> {
        let (bits, reals) = (math.working_bits(), operands.map(Number::as_real));
        for real in reals.into_iter().flatten() {
            real.restore_accuracy(math)?;
        }
        let balls = [operands[0].ball(bits), operands[1].ball(bits)];
        let evaluation = self.evaluate(operands, &balls, bits, math)?;
        let noise = Noise::after(&evaluation, &balls, reals.map(|real| real?.noise()));
        let (mid, radius) = (evaluation.value.mid, noise.radius());
        let ball = within_limit(Ball { mid, radius })?;
        Ok(Real::number(ball, Origin::Noise(noise)))
    }
}

impl Number {
    /// The same value as a real, which prints as a decimal and does not grow as it is used.
    pub fn approx(&self, math: MathContext) -> Result<Self> {
        if self.is_approximate() {
            return Ok(self.clone());
        }
        Operation::Value.of(self, math)
    }

    /// Notes that this result of a function is irrational, if all its `arguments` are exact.
    pub(super) fn irrational_if_exact(mut self, arguments: &[&Self]) -> Self {
        if arguments.iter().all(|argument| argument.is_worked_out())
            && let Self::Real(real) = &mut self
            && let Some(Origin::Recipe(recipe)) = Rc::get_mut(real).map(|real| &mut real.origin)
        {
            recipe.class = RecipeClass::Irrational;
        }
        self
    }

    /// The digits that hold, if the number cannot be refined and they are fewer than the precision.
    pub fn digits_left(&self, math: MathContext) -> Result<Option<u32>> {
        if self.is_refinable() {
            return Ok(None);
        }
        let count = match self.significant_digits(math) {
            Ok(Some((digits, _))) => digits.len() as u32,
            Ok(None) => return Ok(None),
            Err(NumberError::LostDigits) => 0,
            Err(error) => return Err(error),
        };
        Ok((count < math.settings.precision).then_some(count))
    }

    /// Whether the number is known to any precision that is asked for.
    #[inline]
    pub fn is_refinable(&self) -> bool {
        self.as_real().is_none_or(|real| real.is_refinable())
    }

    /// The midpoint and the radius of what is known now, roughly.
    #[inline]
    fn rough(&self) -> (Wide, Wide) {
        match (self, self.terms()) {
            (Self::Real(real), _) => (real.ball().mid.to_wide(), real.ball().radius),
            (_, Some((numer, denom))) => ((numer as f64 / denom as f64).into(), Wide::ZERO),
            _ => (self.ball(64).mid.to_wide(), Wide::ZERO),
        }
    }
}
