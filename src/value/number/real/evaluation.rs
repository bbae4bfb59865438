//! What an operation supplies: its value at a precision, and how that moves with its operands.

use super::ball::{Ball, SAFETY};
use crate::value::number::float::{Float, Wide};

/// A function of `Float` may be wrong in this many of its last bits.
const DOUBTFUL_BITS: usize = 8;

/// How a result moves with one operand.
#[derive(Clone, Copy)]
pub struct Slope {
    /// The derivative at the operand's midpoint.
    pub at_mid: Wide,
    /// A bound on how far the derivative strays from that, within the operands' balls.
    pub spread: Wide,
}

impl Slope {
    pub const FLAT: Self = Self::constant(Wide::ZERO);

    pub const fn constant(at_mid: Wide) -> Self {
        let spread = Wide::ZERO;
        Self { at_mid, spread }
    }

    /// A slope that strays by at most `share` of itself.
    pub fn within(at_mid: Wide, share: Wide) -> Self {
        let spread = at_mid.abs() * share;
        Self { at_mid, spread }
    }
}

/// An operation's value at the midpoints of its operands, and how it varies around them.
pub struct Evaluation {
    /// The radius is only this operation's own error.
    pub value: Ball,
    pub slopes: [Slope; 2],
}

impl Evaluation {
    #[inline]
    pub fn arithmetic(mid: Float, bits: usize, slopes: [Slope; 2]) -> Self {
        let radius = mid.last_place(bits - 1);
        let value = Ball { mid, radius };
        Self { value, slopes }
    }

    #[inline]
    pub fn unary(value: Ball, slope: Slope) -> Self {
        let slopes = [slope, Slope::FLAT];
        Self { value, slopes }
    }

    pub fn function(mid: Float, bits: usize, slope: Slope) -> Self {
        let radius = mid.last_place(bits - DOUBTFUL_BITS);
        Self::unary(Ball { mid, radius }, slope)
    }

    /// For an operand too vague for a slope to help: only the result's size is known.
    pub fn at_most(radius: impl Into<Wide>) -> Self {
        let (mid, radius) = (Float::ZERO, radius.into());
        Self::unary(Ball { mid, radius }, Slope::FLAT)
    }

    pub fn unbounded() -> Self {
        Self::at_most(Wide::INFINITE)
    }

    /// A ball that holds the result, wherever the operands lie in theirs.
    #[inline]
    pub fn enclosure(self, operands: &[Ball; 2]) -> Ball {
        let mut ball = self.value;
        for (slope, operand) in self.slopes.iter().zip(operands) {
            if !operand.radius.is_zero() {
                let steepest = slope.at_mid.abs() + slope.spread;
                ball.radius = ball.radius + steepest * operand.radius * SAFETY;
            }
        }
        ball
    }
}
