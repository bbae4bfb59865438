//! Exponentials, logarithms and circular functions.
//!
//! Two series do all the work: `exp(x) - 1` and `1 - cos(x)`, both of which keep their relative
//! accuracy near 0. The inverse functions refine an `f64` guess with them.

use std::f64::consts::LN_2;

use super::Float;
use super::series::nested_sum;
use super::short::SHORT_BITS;

/// The bits of an `f64` function's result that are trusted.
const GUESS_BITS: usize = 48;

impl Float {
    /// How often to halve the argument before summing a series, and the bits to work in.
    fn halvings(&self, effort: f64, bits: usize) -> (i64, usize) {
        if bits <= SHORT_BITS {
            return (0, bits);
        }
        let wanted = (effort * ((bits as f64).cbrt() - 5.0)) as i64;
        ((wanted + self.top()).max(0), bits + 12)
    }

    /// `exp(x) - 1`, for an `x` between -1 and 1.
    fn small_exp_m1(&self, bits: usize) -> Self {
        let (halvings, bits) = self.halvings(1.6, bits);
        let x = self.rounded(bits).scaled(-halvings);
        let mut result = x.mul(&nested_sum(&x, |k| k + 1, bits), bits);
        for _ in 0..halvings {
            result = result.mul(&result, bits).add(&result.scaled(1), bits);
        }
        result
    }

    /// `exp(x)`, for an `x` of less than 2^30.
    pub fn exp(&self, bits: usize) -> Self {
        if bits > SHORT_BITS {
            // A few squarings cost less than finding ln 2 to this many bits.
            let squarings = (self.top() + 1).max(0);
            let wide = bits + squarings as usize;
            let root = self.clone().scaled(-squarings).small_exp_m1(wide);
            return root.add(&Self::ONE, wide).powi(1 << squarings, bits);
        }
        let twos = (self.to_f64() / LN_2).round() as i64;
        let whole = Self::ln2(bits + 32).mul(&twos.into(), bits + 32);
        let rest = self.sub(&whole, bits);
        rest.small_exp_m1(bits).add(&Self::ONE, bits).scaled(twos)
    }

    /// `exp(x) - 1`, for an `x` of less than 2^30.
    pub fn exp_m1(&self, bits: usize) -> Self {
        match self.top() {
            ..=0 => self.small_exp_m1(bits),
            _ => self.exp(bits).sub(&Self::ONE, bits),
        }
    }

    /// `ln(1 + x)`, for an `x` from -1/2 to 1.
    pub fn ln_1p(&self, bits: usize) -> Self {
        self.refine(f64::ln_1p, bits, |x, y, bits| {
            let grown = y.small_exp_m1(bits);
            let sum = x.add(&grown, bits).add(&Self::TWO, bits);
            x.sub(&grown, bits).div(&sum, bits).scaled(1)
        })
    }

    /// `1 - cos(x)`, for an `x` between -1 and 1.
    pub fn versine(&self, bits: usize) -> Self {
        let (halvings, bits) = self.halvings(0.9, bits);
        let square = self.mul(self, bits).scaled(-2 * halvings);
        let series = nested_sum(
            &square.clone().negated_if(true),
            |k| (2 * k + 1) * (2 * k + 2),
            bits,
        );
        let mut result = square.mul(&series, bits).scaled(-1);
        for _ in 0..halvings {
            result = result.sine_squared(bits).scaled(1);
        }
        result
    }

    /// The square of the sine of the angle whose versine this is.
    pub fn sine_squared(&self, bits: usize) -> Self {
        self.clone().scaled(1).sub(&self.mul(self, bits), bits)
    }

    /// `atan(x)`, for an `x` from 0 to 1.
    fn small_atan(&self, bits: usize) -> Self {
        self.refine(f64::atan, bits, |x, y, bits| {
            let versine = y.versine(bits);
            let (sin, cos) = (
                versine.sine_squared(bits).sqrt(bits),
                Self::ONE.sub(&versine, bits),
            );
            x.mul(&cos, bits)
                .sub(&sin, bits)
                .div(&x.mul(&sin, bits).add(&cos, bits), bits)
        })
    }

    /// The angle of the point whose height this is, and which is not the origin.
    pub fn atan2(&self, x: &Self, bits: usize) -> Self {
        let (rise, run) = (self.clone().abs(), x.clone().abs());
        let mut angle = if rise.compare(&run).is_le() {
            rise.div(&run, bits).small_atan(bits)
        } else {
            Self::pi(bits)
                .scaled(-1)
                .sub(&run.div(&rise, bits).small_atan(bits), bits)
        };
        if x.is_negative() {
            angle = Self::pi(bits).sub(&angle, bits);
        }
        angle.negated_if(self.is_negative())
    }

    /// Evaluates a function that is near the identity at 0. Given the argument and an estimate,
    /// `correction` must triple the estimate's correct bits.
    fn refine(
        &self,
        guess: fn(f64) -> f64,
        bits: usize,
        correction: fn(&Self, &Self, usize) -> Self,
    ) -> Self {
        let x = self.rounded(bits);
        if x.top() < -(bits as i64) {
            return x;
        }
        if bits <= GUESS_BITS {
            return Self::from_f64(guess(x.to_f64()));
        }
        let estimate = x.refine(guess, bits / 3 + 6, correction);
        estimate.add(&correction(&x, &estimate, bits), bits)
    }
}
