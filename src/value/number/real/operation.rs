//! The operations that recipes are made of. Each gives its value at a precision and its slope.

use std::f64::consts::{LOG2_E, PI};

use super::ball::{Ball, SAFETY};
use crate::value::number::float::{Float, SHORT_BITS, Wide};
use crate::value::number::{MathContext, Number, NumberError, Result, cost};

/// The bits before the point in any argument whose exponential is near the limit, or within it.
const EXPONENT_BITS: i64 = 26;

/// A function of `Float` may be wrong in this many of its last bits.
const DOUBTFUL_BITS: usize = 8;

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
}

/// How a result moves with one operand.
#[derive(Clone, Copy)]
pub struct Slope {
    /// The derivative at the operand's midpoint.
    pub at_mid: Wide,
    /// A bound on how far the derivative strays from that, within the operands' balls.
    pub spread: Wide,
}

impl Slope {
    const FLAT: Self = Self::constant(Wide::ZERO);

    const fn constant(at_mid: Wide) -> Self {
        let spread = Wide::ZERO;
        Self { at_mid, spread }
    }

    /// A slope that strays by at most `share` of itself.
    fn within(at_mid: Wide, share: Wide) -> Self {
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
    fn arithmetic(mid: Float, bits: usize, slopes: [Slope; 2]) -> Self {
        let radius = mid.last_place(bits - 1);
        let value = Ball { mid, radius };
        Self { value, slopes }
    }

    #[inline]
    fn unary(value: Ball, slope: Slope) -> Self {
        let slopes = [slope, Slope::FLAT];
        Self { value, slopes }
    }

    fn function(mid: Float, bits: usize, slope: Slope) -> Self {
        let radius = mid.last_place(bits - DOUBTFUL_BITS);
        Self::unary(Ball { mid, radius }, slope)
    }

    /// For an operand too vague for a slope to help: only the result's size is known.
    fn at_most(radius: impl Into<Wide>) -> Self {
        let (mid, radius) = (Float::ZERO, radius.into());
        Self::unary(Ball { mid, radius }, Slope::FLAT)
    }

    fn unbounded() -> Self {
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
            _ => cost::elementary(bits),
        }
    }

    /// `terms` are those of a power's exponent, or else of the first operand, if it is short.
    #[inline]
    fn compute(
        self,
        [x, y]: &[Ball; 2],
        terms: Option<(i64, i64)>,
        bits: usize,
    ) -> Result<Evaluation> {
        let [plus, minus] = [Wide::ONE, -Wide::ONE].map(Slope::constant);
        let unrounded = |mid, slope| Evaluation::unary(Ball::exact(mid), slope);
        Ok(match self {
            Self::Value => unrounded(x.mid.clone(), plus),
            Self::Neg => unrounded(x.mid.clone().negated_if(true), minus),
            Self::Abs => {
                let (at_mid, spread) = (Wide::ZERO, Wide::ONE);
                let slope = match x.sign() {
                    Some(sign) if sign.is_lt() => minus,
                    Some(_) => plus,
                    None => Slope { at_mid, spread },
                };
                unrounded(x.mid.clone().abs(), slope)
            }
            Self::Add => Evaluation::arithmetic(x.mid.add(&y.mid, bits), bits, [plus, plus]),
            Self::Sub => Evaluation::arithmetic(x.mid.sub(&y.mid, bits), bits, [plus, minus]),
            Self::Mul => {
                let (at_mid, spread) = (y.mid.to_wide(), y.radius);
                let slopes = [Slope { at_mid, spread }, Slope::constant(x.mid.to_wide())];
                Evaluation::arithmetic(x.mid.mul(&y.mid, bits), bits, slopes)
            }
            Self::Div => quotient(x, y, bits),
            Self::Power => power(x, terms.map_or(0, |(count, _)| count), bits)?,
            Self::Sqrt => square_root(x, bits),
            Self::Pi => Evaluation::unary(Ball::rounded(Float::pi(bits), bits), Slope::FLAT),
            Self::Ln => match relative_error(x) {
                Some(error) => {
                    let slope = Slope::within(Wide::ONE / x.mid.to_wide(), error * 2.0);
                    Evaluation::function(x.mid.ln(bits), bits, slope)
                }
                None => Evaluation::unbounded(),
            },
            Self::Exp | Self::Sinh | Self::Cosh => self.exponential(x, terms, bits)?,
            Self::Sin | Self::Cos | Self::Tan => self.circular(x, bits),
            Self::Tanh => hyperbolic_tangent(x, bits),
            Self::Atan | Self::Asinh => self.inverse(x, bits),
        })
    }

    fn exponential(self, x: &Ball, terms: Option<(i64, i64)>, bits: usize) -> Result<Evaluation> {
        if (x.mid.to_wide().abs() - x.radius).exceeds(Wide::new(1.0, EXPONENT_BITS)) {
            return Err(NumberError::ExponentTooLarge);
        }
        if x.radius.exceeds(Wide::ONE) {
            return Ok(Evaluation::unbounded());
        }
        let (value, at_mid) = match self {
            Self::Exp => {
                let power = terms
                    .and_then(|(numer, denom)| Float::exp_of_fraction(numer, denom, bits))
                    .unwrap_or_else(|| x.mid.exp(bits));
                let slope = power.to_wide();
                (power, slope)
            }
            _ => {
                let (sinh, cosh) = x.mid.sinh_cosh(bits);
                match self {
                    Self::Sinh => (sinh, cosh.to_wide()),
                    _ => (cosh, sinh.to_wide()),
                }
            }
        };
        let spread = value.to_wide().abs().max(at_mid.abs()) * x.radius * 2.0;
        Ok(Evaluation::function(value, bits, Slope { at_mid, spread }))
    }

    fn circular(self, x: &Ball, bits: usize) -> Evaluation {
        if x.radius.exceeds(Wide::ONE) {
            return match self {
                Self::Tan => Evaluation::unbounded(),
                _ => Evaluation::at_most(1.0),
            };
        }
        let angle = x.mid.reduced(bits);
        let spread = x.radius + angle.error;
        let (value, slope) = if self == Self::Tan {
            let cos = angle.sine(1, bits);
            let size = cos.to_wide().abs();
            if !size.exceeds(spread * 4.0) {
                return Evaluation::unbounded();
            }
            let slope = Slope::within(Wide::ONE / (size * size), spread / size * 4.0);
            (angle.sine(0, bits).div(&cos, bits), slope)
        } else {
            let turns = u8::from(self == Self::Cos);
            let at_mid = angle.rough_sine(turns + 1);
            (angle.sine(turns, bits), Slope { at_mid, spread })
        };
        let mut evaluation = Evaluation::function(value, bits, slope);
        evaluation.value.radius =
            evaluation.value.radius + (slope.at_mid.abs() + slope.spread) * angle.error;
        evaluation
    }

    /// `atan` or `asinh`, whose slopes are powers of the hypotenuse over `x` and 1.
    fn inverse(self, x: &Ball, bits: usize) -> Evaluation {
        let size = x.mid.to_wide().abs();
        let square = size * size + Wide::ONE;
        let error = x.radius / square.sqrt();
        match (self, error.exceeds(0.25.into())) {
            (Self::Atan, true) => Evaluation::at_most(PI),
            (_, true) => Evaluation::at_most(size + x.radius),
            (Self::Atan, _) => {
                let slope = Slope::within(Wide::ONE / square, error * 4.0);
                Evaluation::function(x.mid.atan(bits), bits, slope)
            }
            _ => {
                let slope = Slope::within(Wide::ONE / square.sqrt(), error * 2.0);
                Evaluation::function(x.mid.asinh(bits), bits, slope)
            }
        }
    }
}

/// The radius as a share of the midpoint, if that is below a half.
#[inline]
fn relative_error(x: &Ball) -> Option<Wide> {
    let size = x.mid.to_wide().abs();
    size.exceeds(x.radius * 2.0).then(|| x.radius / size)
}

fn quotient(x: &Ball, y: &Ball, bits: usize) -> Evaluation {
    let Some(error) = relative_error(y) else {
        return Evaluation::unbounded();
    };
    let (value, inverse) = (x.mid.div(&y.mid, bits), Wide::ONE / y.mid.to_wide());
    let slopes = [inverse, -value.to_wide() * inverse].map(|at| Slope::within(at, error * 2.0));
    Evaluation::arithmetic(value, bits, slopes)
}

#[inline]
fn square_root(x: &Ball, bits: usize) -> Evaluation {
    let root = x.mid.sqrt(bits);
    let slope = match relative_error(x) {
        Some(error) if error.is_zero() => Slope::FLAT,
        Some(error) => Slope::within(Wide::from(0.5) / root.to_wide(), error),
        None => return Evaluation::at_most((x.mid.to_wide().abs() + x.radius).sqrt() * SAFETY),
    };
    Evaluation::arithmetic(root, bits, [slope, Slope::FLAT])
}

fn power(x: &Ball, count: i64, bits: usize) -> Result<Evaluation> {
    let (base, times) = (x.mid.to_wide(), count as f64);
    let growth = relative_error(x).map(|error| error * (times - 1.0).abs().max(1.0));
    let Some(growth) = growth.filter(|growth| Wide::from(0.25).exceeds(*growth)) else {
        let largest = (base.abs() + x.radius).log2() + 1e-6;
        return Ok(match count {
            1.. => Evaluation::at_most(Wide::exp2(largest * times)),
            _ => Evaluation::unbounded(),
        });
    };
    if (base.log2() * times).abs() > (2 << EXPONENT_BITS) as f64 {
        return Err(NumberError::ExponentTooLarge);
    }
    let value = x.mid.powi(count, bits).rounded(bits);
    let slope = Slope::within(value.to_wide() / base * times, growth * 2.0);
    Ok(Evaluation::unary(Ball::rounded(value, bits), slope))
}

fn hyperbolic_tangent(x: &Ball, bits: usize) -> Evaluation {
    let size = x.mid.to_wide().abs();
    if x.radius.exceeds(0.25.into()) {
        // Far from 0 the result is next to 1 or -1, however vague the operand is.
        let distance = (size * 0.999 - x.radius).to_f64().max(0.0);
        let mid = Float::ONE.negated_if(x.mid.is_negative());
        let radius = Wide::exp2(1.0 - 2.0 * distance);
        return Evaluation::unary(Ball { mid, radius }, Slope::FLAT);
    }
    let fall = Wide::exp2(-2.0 * LOG2_E * size.to_f64());
    let sum = fall + Wide::ONE;
    let slope = Slope::within(fall * 4.0 / (sum * sum), x.radius * 4.0 + 1e-6.into());
    Evaluation::function(x.mid.tanh(bits), bits, slope)
}
