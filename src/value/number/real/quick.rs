//! The fast path for the usual case: arithmetic or a square root at the default precision, on
//! accurate numbers of moderate size. Errors are then plain `f64`s, and first-order terms suffice.

use super::ball::{Ball, SAFETY};
use super::{Noise, Operation, Origin, Real};
use crate::value::number::float::{SHORT_BITS, Short, Wide, power_of_two};
use crate::value::number::{MathContext, Number};

/// The exponents, either way, of the numbers that are handled here.
const MAX_EXPONENT: i64 = 100;

/// The bits of an operand that must hold, for second-order terms to be within `SAFETY`.
const ACCURATE_BITS: i64 = 48;

#[derive(Clone, Copy)]
struct QuickOperand {
    value: Short,
    radius: f64,
    noise: Option<[f64; 3]>,
}

impl QuickOperand {
    /// `None` too for a number with a recipe that is not right to `bits`.
    #[inline(always)]
    fn new(number: &Number, bits: impl FnOnce(u16) -> i64) -> Option<Self> {
        let (value, radius, noise) = match number {
            &Number::Small(n) => (Short::from_integer(n)?, 0.0, None),
            Number::Real(real) => {
                let ball = real.ball();
                let (value, radius) = (Short::new(&ball.mid, SHORT_BITS)?, ball.radius.to_plain()?);
                let (bits, noise) = match &real.origin {
                    Origin::Recipe(recipe) => (bits(recipe.depth), None),
                    Origin::Noise(noise) => (ACCURATE_BITS, Some(noise.to_plain()?)),
                };
                let is_usual = value.top().abs() < MAX_EXPONENT
                    && radius <= power_of_two(value.top() - 1 - bits);
                is_usual.then_some((value, radius, noise))?
            }
            _ => {
                let (numer, denom) = number.terms()?;
                let value = Short::from_fraction(numer, denom)?;
                (
                    value,
                    power_of_two(value.top() + 1 - SHORT_BITS as i64),
                    None,
                )
            }
        };
        Some(Self {
            value,
            radius,
            noise,
        })
    }
}

/// A result, with its rounding error and its slopes along the operands.
pub struct QuickStep {
    value: Short,
    rounding: f64,
    terms: [(f64, QuickOperand); 2],
}

impl QuickStep {
    #[inline(always)]
    fn new(
        operation: Operation,
        [x, y]: [&Number; 2],
        bits: impl Fn(u16) -> i64,
        math: MathContext,
    ) -> Option<Self> {
        use Operation::{Add, Div, Mul, Sqrt, Sub};
        if !matches!(operation, Add | Sub | Mul | Div | Sqrt) || math.working_bits() != SHORT_BITS {
            return None;
        }
        let x = QuickOperand::new(x, &bits)?;
        let y = if operation == Sqrt {
            x
        } else {
            QuickOperand::new(y, &bits)?
        };
        let (a, b) = (x.value, y.value);
        let value = match operation {
            Add => a.add(b),
            Sub => a.add(Short { sign: -b.sign, ..b }),
            Mul => a.mul(b),
            Div => a.div(b),
            _ => a.sqrt(),
        };
        let value = value.normalised()?;
        let slopes = match operation {
            Add => [1.0, 1.0],
            Sub => [1.0, -1.0],
            Mul => [b.to_f64(), a.to_f64()],
            Div => [1.0, -value.to_f64()].map(|rise| rise / b.to_f64()),
            _ if x.radius == 0.0 => [0.0; 2],
            _ => [0.5 / value.to_f64(), 0.0],
        };
        let rounding = power_of_two(value.top() + 1 - SHORT_BITS as i64);
        let terms = [(slopes[0], x), (slopes[1], y)];
        Some(Self {
            value,
            rounding,
            terms,
        })
    }

    /// The midpoint and the rigorous radius of the result of a step of a recipe.
    #[inline(always)]
    pub fn enclosure(
        operation: Operation,
        operands: [&Number; 2],
        math: MathContext,
    ) -> Option<(Short, f64)> {
        let step = Self::new(operation, operands, |_| ACCURATE_BITS, math)?;
        let [a, b] = step
            .terms
            .map(|(slope, operand)| slope.abs() * operand.radius);
        Some((step.value, step.rounding + (a + b) * SAFETY))
    }

    /// The result of a step that keeps no recipe.
    #[inline(always)]
    pub fn estimate(
        operation: Operation,
        operands: [&Number; 2],
        math: MathContext,
    ) -> Option<Number> {
        let wanted = |depth| (SHORT_BITS - super::refine::tolerated_loss(depth)) as i64;
        let step = Self::new(operation, operands, wanted, math)?;
        let (mut carried, mut rounding) = ([0.0; 3], step.rounding);
        for (slope, operand) in step.terms {
            match operand.noise {
                Some(noise) => {
                    carried = [0, 1, 2].map(|index| carried[index] + slope * noise[index])
                }
                None => rounding += slope.abs() * operand.radius,
            }
        }
        let own = Noise::shares(1.0 * step.value.sign);
        let samples = [0, 1, 2].map(|index| carried[index] + own[index] * rounding);
        let radius = samples[0].abs().max(samples[1].abs()).max(samples[2].abs());
        let (mid, radius) = (step.value.into(), radius.into());
        let noise = Noise(samples.map(Wide::from));
        Some(Real::number(Ball { mid, radius }, Origin::Noise(noise)))
    }
}
