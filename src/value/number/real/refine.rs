//! Running a recipe again. Recipes are deep and share operands, so nothing here recurses.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Real;
use super::recipe::Recipe;
use crate::value::number::math::MAX_BITS;
use crate::value::number::{MathContext, Number, NumberError, Result};

/// The most bits that a recipe is run at: those of the longest number, and some to spare.
const MAX_REFINED_BITS: usize = MAX_BITS + (1 << 16);

/// The bits that a number may have lost when its recipe is dropped. A short recipe is likely one
/// term of many, which must not each be worked out twice.
#[inline]
pub fn tolerated_loss(depth: u16) -> usize {
    if depth > 100 { 8 } else { 24 }
}

/// One node of a recipe.
pub struct RecipeStep<'a> {
    pub real: &'a Rc<Real>,
    pub recipe: &'a Recipe,
    /// How many operands of the other steps it is.
    pub uses: usize,
}

/// The steps of a recipe, each after its operands.
pub struct RecipeSteps<'a> {
    pub order: Vec<RecipeStep<'a>>,
    positions: FxHashMap<*const Real, usize>,
}

impl<'a> RecipeSteps<'a> {
    /// `root`, and whatever leads to it through recipes that are `wanted`.
    pub fn new(
        root: &'a Rc<Real>,
        wanted: impl Fn(&Recipe) -> bool,
        math: MathContext,
    ) -> Result<Self> {
        let (order, positions) = (Vec::new(), FxHashMap::default());
        let mut steps = Self { order, positions };
        let mut pending = Vec::from_iter(root.recipe().map(|recipe| (root, recipe, false)));
        while let Some((real, recipe, is_ready)) = pending.pop() {
            math.budget.charge_items(2)?;
            if is_ready {
                steps.positions.insert(Rc::as_ptr(real), steps.order.len());
                let uses = 1;
                steps.order.push(RecipeStep { real, recipe, uses });
            } else if let Some(&position) = steps.positions.get(&Rc::as_ptr(real)) {
                steps.order[position].uses += 1;
            } else {
                pending.push((real, recipe, true));
                let mut operands = recipe.operands.each_ref().map(|operand| {
                    let real = operand.as_real()?;
                    Some((real, real.recipe().filter(|recipe| wanted(recipe))?, false))
                });
                // With the deeper operand done first, few results wait at any time.
                operands
                    .sort_by_key(|step| step.map(|(_, recipe, _)| (recipe.depth, recipe.steps)));
                pending.extend(operands.into_iter().flatten());
            }
        }
        Ok(steps)
    }

    /// Where an operand is in `order`.
    pub fn position(&self, operand: &Number) -> Option<usize> {
        self.positions.get(&Rc::as_ptr(operand.as_real()?)).copied()
    }
}

impl Real {
    /// Works out a value for each `wanted` step from those of its operands, and gives the last.
    /// `leaf` gives the value of any other operand. No value is kept longer than it is needed.
    pub(super) fn fold<T: Clone>(
        self: &Rc<Self>,
        wanted: impl Fn(&Recipe) -> bool,
        leaf: impl Fn(&Number) -> T,
        math: MathContext,
        combine: impl Fn(&RecipeStep, [T; 2]) -> Result<T>,
    ) -> Result<T> {
        let steps = RecipeSteps::new(self, wanted, math)?;
        let mut values: Vec<(Option<T>, usize)> = Vec::with_capacity(steps.order.len());
        for step in &steps.order {
            let operands = step.recipe.operands.each_ref().map(|operand| {
                let known = steps.position(operand).and_then(|position| {
                    let (value, uses) = &mut values[position];
                    *uses -= 1;
                    if *uses == 0 {
                        value.take()
                    } else {
                        value.clone()
                    }
                });
                known.unwrap_or_else(|| leaf(operand))
            });
            values.push((Some(combine(step, operands)?), step.uses));
        }
        let last = values.pop().and_then(|(value, _)| value);
        last.ok_or(NumberError::LostDigits)
    }

    /// The precision at which the ball was worked out.
    pub(super) fn bits(&self) -> Result<usize> {
        let recipe = self.recipe().ok_or(NumberError::LostDigits)?;
        Ok(recipe.bits.get() as usize)
    }

    /// Runs the recipe at `bits`, which is more than before.
    pub(super) fn refine(self: &Rc<Self>, bits: usize, math: MathContext) -> Result<()> {
        if self.bits()? >= MAX_REFINED_BITS {
            return Err(NumberError::TooClose);
        }
        let bits = bits.min(MAX_REFINED_BITS);
        let is_stale = |recipe: &Recipe| (recipe.bits.get() as usize) < bits;
        self.fold(
            is_stale,
            |leaf| leaf.ball(bits),
            math,
            |step, balls| {
                let ball = step.recipe.evaluate(&balls, bits, math)?;
                // Only a step that can be reached from outside this recipe will be asked for again.
                if Rc::strong_count(step.real) > step.uses || Rc::ptr_eq(step.real, self) {
                    step.recipe.bits.set(bits as u32);
                    if !ball.radius.exceeds(step.real.ball().radius) {
                        step.real.ball.replace(ball.clone());
                    }
                }
                Ok(ball)
            },
        )?;
        Ok(())
    }

    /// Runs the recipe again, for a radius that is smaller by `shortfall` bits.
    pub(super) fn narrow(self: &Rc<Self>, shortfall: f64, math: MathContext) -> Result<()> {
        let bits = self.bits()?;
        // A wide ball has grown by more than first-order terms, and so says little of what it takes.
        let is_telling = self.ball().holds(2) || self.ball().radius.log2() < -8.0;
        let extra = if is_telling {
            (shortfall + 32.0) as usize
        } else {
            0
        };
        self.refine(bits.saturating_add(extra.max(bits)), math)
    }

    /// Makes up for lost bits, with a bounded effort, before a step that will drop the recipe.
    #[inline]
    pub(in crate::value::number) fn restore_accuracy(
        self: &Rc<Self>,
        math: MathContext,
    ) -> Result<()> {
        let Some(recipe) = self.recipe() else {
            return Ok(());
        };
        let (working, depth) = (math.working_bits(), usize::from(recipe.depth));
        let wanted = working - tolerated_loss(recipe.depth);
        while !self.ball().holds(wanted) {
            let (bits, fair) = (
                self.bits()?,
                2 * (working + recipe.scale.min(1 << 16) as usize),
            );
            let seems_zero =
                self.ball().sign().is_none() && self.ball().radius.log2() < -(fair as f64);
            if bits >= fair + 4 * depth || bits >= fair && seems_zero {
                break;
            }
            self.refine((2 * bits).max(working), math)?;
        }
        Ok(())
    }
}
