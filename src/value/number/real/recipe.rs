//! How a real was made, what that says about it, and the bounds on keeping it.

use std::cell::Cell;
use std::rc::Rc;

use dashu_base::BitTest;

use super::ball::Ball;
use super::quick::QuickStep;
use super::residue::Residue;
use super::{Operation, Origin, Real, within_limit};
use crate::value::number::float::Wide;
use crate::value::number::math::MAX_BITS;
use crate::value::number::{MathContext, Number, Result};

/// The deepest recipe: 10,000 steps, and a few for what is done with their result.
const MAX_DEPTH: u16 = 10_100;

/// Once all recipes together keep this much memory alive, only short ones are made.
const MAX_BYTES_FOR_LONG: usize = 64 << 20;
const MAX_SHORT_STEPS: u8 = 100;

/// Once they keep this much, none is made but those on exact operands.
const MAX_BYTES: usize = 512 << 20;

/// Memory is counted in these, so that a recipe's share fits 16 bits.
const BLOCK_BYTES: usize = 160;

thread_local! {
    /// The blocks that recipes keep alive.
    static KEPT_BLOCKS: Cell<usize> = const { Cell::new(0) };
}

/// What kind of number a recipe is known to give.
#[derive(Clone, Copy, Debug)]
pub enum RecipeClass {
    /// An exact fraction. `height` bounds the bits in each of its terms.
    Fraction {
        residue: Residue,
        height: u32,
    },
    Irrational,
    Unknown,
}

#[derive(Debug)]
pub struct Recipe {
    pub operation: Operation,
    /// Those that the operation does not take are 0.
    pub operands: [Number; 2],
    pub class: RecipeClass,
    /// The precision at which the number's ball was worked out.
    pub bits: Cell<u32>,
    /// The bits in the largest, smallest or longest number that went into it.
    pub scale: u32,
    pub depth: u16,
    /// The steps in all, with shared ones counted each time.
    pub steps: u8,
    /// Its size comes of cancellation. Such sizes do not count towards `scale`, or the steps of a
    /// converging iteration would call for ever more digits, and never come out equal.
    is_remnant: bool,
    blocks: u16,
}

/// The bits in the longer term of an exact number.
#[inline]
fn height(exact: &Number) -> u32 {
    match (exact, exact.terms()) {
        (Number::Large(large), _) => large.0.numer.bit_len().max(large.0.denom.bit_len()) as u32,
        (_, Some((numer, denom))) => (numer.unsigned_abs() | denom as u64).ilog2() + 1,
        _ => 0,
    }
}

#[inline]
fn recipe_of(number: &Number) -> Option<&Recipe> {
    number.as_real()?.recipe()
}

impl Recipe {
    /// `None` if an operand has no recipe.
    #[inline(always)]
    pub fn new(operation: Operation, operands: [&Number; 2], math: MathContext) -> Option<Self> {
        let (mut bits, mut scale) = (math.working_bits() as u32, 0);
        let (mut depth, mut steps, mut bytes) = (0, 1u8, 0);
        for operand in operands {
            let Number::Real(real) = operand else {
                scale = scale.max(height(operand));
                bytes += operand.heap_bytes();
                continue;
            };
            let recipe = real.recipe()?;
            bits = bits.min(recipe.bits.get());
            scale = scale.max(recipe.scale);
            depth = depth.max(recipe.depth);
            steps = steps.saturating_add(recipe.steps);
        }
        let class = RecipeClass::of(operation, operands);
        // A recipe on exact operands takes no more memory than any other number.
        let blocks = match steps {
            1 => 0,
            _ => 1 + (bytes + math.working_bits() / 8) / BLOCK_BYTES,
        };
        let blocks = blocks.min(u16::MAX.into());
        KEPT_BLOCKS.set(KEPT_BLOCKS.get() + blocks);
        Some(Self {
            operation,
            operands: operands.map(Number::clone),
            class,
            bits: Cell::new(bits),
            scale,
            // A fraction that could be worked out in full is kept, however deep it is.
            depth: depth + u16::from(!class.is_within_digit_limit()),
            steps,
            is_remnant: false,
            blocks: blocks as u16,
        })
    }

    /// Whether the recipe is within the bounds on depth and memory.
    #[inline]
    pub fn has_room(&self) -> bool {
        let is_favoured =
            self.steps <= MAX_SHORT_STEPS || matches!(self.class, RecipeClass::Fraction { .. });
        let most = if is_favoured {
            MAX_BYTES
        } else {
            MAX_BYTES_FOR_LONG
        };
        self.blocks == 0 || self.depth <= MAX_DEPTH && KEPT_BLOCKS.get() <= most / BLOCK_BYTES
    }

    /// The result's ball at `bits`, given those of the operands.
    #[inline]
    pub fn evaluate(&self, balls: &[Ball; 2], bits: usize, math: MathContext) -> Result<Ball> {
        let operands = self.operands.each_ref();
        let evaluation = self.operation.evaluate(operands, balls, bits, math)?;
        within_limit(evaluation.enclosure(balls))
    }

    /// Makes the number, at the working precision.
    #[inline(always)]
    pub fn run(self, math: MathContext) -> Result<Number> {
        match QuickStep::enclosure(self.operation, self.operands.each_ref(), math) {
            Some((mid, radius)) => {
                let (mid, radius) = (mid.into(), radius.into());
                Ok(self.finish(Ball { mid, radius }, 0, math))
            }
            None => self.run_in_general(math),
        }
    }

    #[inline(never)]
    fn run_in_general(self, math: MathContext) -> Result<Number> {
        let bits = math.working_bits();
        let balls = [self.operands[0].ball(bits), self.operands[1].ball(bits)];
        let saturation = self.operation.saturation(&balls[0].mid) as u32;
        let ball = self.evaluate(&balls, bits, math)?;
        Ok(self.finish(ball, saturation, math))
    }

    /// Takes account of the result's size, and of the bits by which it falls short of a limit.
    #[inline(always)]
    fn finish(mut self, ball: Ball, saturation: u32, math: MathContext) -> Number {
        let is_sum = matches!(self.operation, Operation::Add | Operation::Sub);
        let [a, b] = self
            .operands
            .each_ref()
            .map(|operand| recipe_of(operand).map(|recipe| recipe.is_remnant));
        // A sum is as large as its largest part, so one part whose size does not come of cancellation is enough.
        let inherits = a.or(b).is_some()
            && match is_sum {
                true => {
                    a != Some(false) && b != Some(false) && !ball.holds(math.working_bits() / 2)
                }
                false => a == Some(true) || b == Some(true),
            };
        let top = ball.mid.top();
        self.is_remnant =
            inherits || ball.mid.is_zero() || ball.radius.exceeds(Wide::new(0.5, top));
        if !self.is_remnant {
            let size = if is_sum { 0 } else { top.unsigned_abs() as u32 };
            self.scale = self.scale.max(size).max(saturation);
        }
        Real::number(ball, Origin::Recipe(self))
    }
}

impl Drop for Recipe {
    #[inline]
    fn drop(&mut self) {
        KEPT_BLOCKS.set(KEPT_BLOCKS.get() - usize::from(self.blocks));
        // So few steps cannot overflow the stack.
        if self.steps > MAX_SHORT_STEPS {
            self.unlink();
        }
    }
}

impl Recipe {
    /// Takes out an operand that nothing else holds, if it has a recipe.
    #[inline]
    fn take_unshared(&mut self, index: usize) -> Option<Real> {
        match std::mem::replace(&mut self.operands[index], Number::Small(0)) {
            Number::Real(real) => Rc::into_inner(real).filter(Real::is_refinable),
            _ => None,
        }
    }

    /// Frees a chain of any length without recursion.
    fn unlink(&mut self) {
        let mut pending = Vec::from_iter((0..2).filter_map(|index| self.take_unshared(index)));
        while let Some(mut real) = pending.pop() {
            if let Origin::Recipe(recipe) = &mut real.origin {
                pending.extend((0..2).filter_map(|index| recipe.take_unshared(index)));
            }
        }
    }
}

impl RecipeClass {
    #[inline]
    fn of(operation: Operation, operands: [&Number; 2]) -> Self {
        use Operation::{Abs, Add, Div, Mul, Neg, Power, Sub, Value};
        let classes = operands.map(|operand| recipe_of(operand).map(|recipe| recipe.class));
        match (operation, classes) {
            (Value, _) => Self::Unknown,
            (
                Neg | Add | Sub | Mul | Div | Power,
                [
                    None | Some(Self::Fraction { .. }),
                    None | Some(Self::Fraction { .. }),
                ],
            ) => Self::fraction(operation, operands.map(Self::parts)),
            (_, [None, None]) | (Neg | Abs, [Some(Self::Irrational), _]) => Self::Irrational,
            (Add | Sub, [Some(Self::Irrational), None] | [None, Some(Self::Irrational)]) => {
                Self::Irrational
            }
            (Mul | Div, [Some(Self::Irrational), None] | [None, Some(Self::Irrational)])
                if operands.iter().all(|operand| operand.to_i64() != Some(0)) =>
            {
                Self::Irrational
            }
            _ => Self::Unknown,
        }
    }

    /// The residue and the height of a fraction, and its value if it is a small integer.
    fn parts(fraction: &Number) -> (Residue, u32, i64) {
        match recipe_of(fraction).map(|recipe| recipe.class) {
            Some(Self::Fraction { residue, height }) => (residue, height, 0),
            _ => {
                let integer = fraction.to_i64().unwrap_or(0);
                (Residue::of(fraction), height(fraction), integer)
            }
        }
    }

    fn fraction(operation: Operation, [a, b]: [(Residue, u32, i64); 2]) -> Self {
        let ((a, a_height, _), (b, b_height, count)) = (a, b);
        let height = match operation {
            Operation::Power => (f64::from(a_height) * (count as f64).abs()) as u32,
            _ => a_height.saturating_add(b_height),
        };
        let residue = a.combine(operation, b, count);
        Self::Fraction { residue, height }
    }

    /// Whether this is a fraction that could surely be worked out in full.
    pub fn is_within_digit_limit(self) -> bool {
        matches!(self, Self::Fraction { height, .. } if height as usize <= MAX_BITS)
    }

    pub fn is_known_nonzero(self) -> bool {
        match self {
            Self::Fraction { residue, .. } => residue.is_known_nonzero(),
            Self::Irrational => true,
            Self::Unknown => false,
        }
    }
}
