//! The value and the slope of each operation.

use std::f64::consts::{LOG2_E, PI};

use super::Operation;
use super::ball::{Ball, SAFETY};
use super::evaluation::{Evaluation, Slope};
use crate::value::number::float::{Float, Wide};
use crate::value::number::{NumberError, Result};

/// The bits before the point in any argument whose exponential is near the limit, or within it.
const EXPONENT_BITS: i64 = 26;

/// The relative error of a slope that is an `f64` exponential of a large number.
const ROUGH: f64 = 1e-6;

impl Operation {
    /// `terms` are those of a power's exponent, or else of the first operand, if it is short.
    #[inline]
    pub(super) fn compute(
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
            Self::Gamma => gamma(x, bits)?,
            Self::Erf | Self::Erfc => self.error_function(x, bits)?,
            Self::InverseErfc => inverse_erfc(x, bits),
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

    fn error_function(self, x: &Ball, bits: usize) -> Result<Evaluation> {
        let (size, is_complement) = (x.mid.to_wide().abs(), self == Self::Erfc);
        let nearest = (size * 0.999 - x.radius).to_f64().max(0.0);
        if is_complement
            && !x.mid.is_negative()
            && nearest.powi(2) > (1 << (EXPONENT_BITS - 1)) as f64
        {
            return Err(NumberError::ExponentTooLarge);
        }
        let growth = x.radius * (size * 2.0 + x.radius);
        if growth.exceeds(0.5.into()) {
            // Far from 0 the result is next to a limit, however vague the operand is.
            let sign = if x.mid.is_negative() { -1 } else { 1 };
            let mid = Float::from(if is_complement { 1 - sign } else { sign });
            let radius = Wide::exp2(1.0 - nearest.powi(2));
            return Ok(Evaluation::unary(Ball { mid, radius }, Slope::FLAT));
        }
        let (value, sign) = match is_complement {
            true => (x.mid.erfc(bits), -1.0),
            false => (x.mid.erf(bits), 1.0),
        };
        let slope = Slope::within(x.mid.rough_erf_slope() * sign, growth * 2.0 + ROUGH.into());
        Ok(Evaluation::function(value, bits, slope))
    }
}

fn gamma(x: &Ball, bits: usize) -> Result<Evaluation> {
    if relative_error(x).is_none() {
        return Ok(Evaluation::unbounded());
    }
    if x.mid.top() > 22 {
        return Err(NumberError::ExponentTooLarge);
    }
    let digamma = x.mid.rough_digamma();
    // This bounds the digamma function and the root of its slope.
    let steepness = digamma.abs() + Wide::from(2.0) / x.mid.to_wide() + 2.0.into();
    let growth = steepness * x.radius;
    if growth.exceeds(0.125.into()) {
        return Ok(Evaluation::unbounded());
    }
    let value = x.mid.gamma(bits);
    let at_mid = value.to_wide() * digamma;
    let spread = value.to_wide() * steepness * (growth * 4.0 + 1e-9.into());
    Ok(Evaluation::function(value, bits, Slope { at_mid, spread }))
}

fn inverse_erfc(x: &Ball, bits: usize) -> Evaluation {
    let Some(error) = relative_error(x).filter(|error| Wide::from(0.125).exceeds(*error)) else {
        return Evaluation::unbounded();
    };
    let value = x.mid.inverse_erfc(bits);
    let slope = Slope::within(
        -Wide::ONE / value.rough_erf_slope(),
        error * 4.0 + ROUGH.into(),
    );
    let mut evaluation = Evaluation::function(value, bits, slope);
    evaluation.value.radius = evaluation.value.radius + Float::ONE.last_place(bits - 4);
    evaluation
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
    let slope = Slope::within(fall * 4.0 / (sum * sum), x.radius * 4.0 + ROUGH.into());
    Evaluation::function(x.mid.tanh(bits), bits, slope)
}
