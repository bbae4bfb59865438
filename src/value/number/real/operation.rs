//! The operations that recipes are made of, and what it costs to run them.

use std::f64::consts::LOG2_E;

use super::ball::Ball;
use super::evaluation::Evaluation;
use crate::value::number::float::{Float, SHORT_BITS, Wide};
use crate::value::number::{MathContext, Number, Result, cost};

/// One step of a recipe. Its caller has checked that the operands are in its domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// The operand itself.
    Value,
    Neg,
    Abs,
    Add,
    Sub,
    Mul,
    Div,
    /// The second operand is a small integer.
    Power,
    Sqrt,
    Exp,
    Ln,
    Pi,
    Sin,
    Cos,
    Tan,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    /// Of a positive number.
    Gamma,
    Erf,
    Erfc,
    /// Of a positive number up to about 1.
    InverseErfc,
}

impl Operation {
    /// How many operands there are.
    pub fn arity(self) -> usize {
        match self {
            Self::Pi => 0,
            Self::Add | Self::Sub | Self::Mul | Self::Div | Self::Power => 2,
            _ => 1,
        }
    }

    /// The bits by which the value falls short of a limit that it approaches, as `tanh` does 1.
    pub fn saturation(self, x: &Float) -> f64 {
        match self {
            Self::Tanh => 2.0 * LOG2_E * x.to_wide().abs().to_f64(),
            Self::Erf | Self::Erfc => x.gaussian_bits(),
            _ => 0.0,
        }
    }

    /// Evaluates at `bits`, given the operands and their balls.
    #[inline]
    pub fn evaluate(
        self,
        operands: [&Number; 2],
        balls: &[Ball; 2],
        bits: usize,
        math: MathContext,
    ) -> Result<Evaluation> {
        if !(balls[0].radius.is_finite() && balls[1].radius.is_finite()) {
            return Ok(Evaluation::unbounded());
        }
        let terms = operands[usize::from(self == Self::Power)].terms();
        let bits = self.useful_bits(&balls[0], bits);
        let nanos = self.cost(&balls[0], terms, bits);
        if nanos < cost::BRIEF {
            math.charge(nanos)?;
            return self.compute(balls, terms, bits);
        }
        let balls = balls.clone();
        math.budget
            .run(nanos, move || self.compute(&balls, terms, bits))?
    }

    /// A circular function can be no more accurate than its angle, however large that is.
    #[inline]
    fn useful_bits(self, x: &Ball, bits: usize) -> usize {
        match self {
            Self::Sin | Self::Cos | Self::Tan if bits > SHORT_BITS => {
                ((32.0 - x.radius.log2()) as usize).clamp(SHORT_BITS, bits)
            }
            _ => bits,
        }
    }

    #[inline]
    fn cost(self, x: &Ball, terms: Option<(i64, i64)>, bits: usize) -> u64 {
        match self {
            Self::Value | Self::Neg | Self::Abs | Self::Add | Self::Sub => cost::pass(bits / 64),
            Self::Mul | Self::Div | Self::Sqrt => cost::float_products(3, bits),
            Self::Power => {
                let count = terms.map_or(0, |(count, _)| count.unsigned_abs());
                cost::float_products(2 * u64::from((count | 2).ilog2()) + 2, bits)
            }
            Self::Pi => cost::float_products(15, bits),
            Self::Sin | Self::Cos | Self::Tan if Wide::ONE.exceeds(x.radius) => {
                let reduction = bits + x.mid.top().max(0) as usize;
                cost::elementary(bits) + cost::float_products(30, reduction)
            }
            Self::Gamma | Self::Erf | Self::Erfc | Self::InverseErfc if bits > SHORT_BITS => {
                cost::float_products(4 * bits as u64, bits)
            }
            _ => cost::elementary(bits),
        }
    }
}
