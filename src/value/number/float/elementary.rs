//! Exponentials, logarithms and circular functions.
//!
//! Two series do all the work: `exp(x) - 1` and `1 - cos(x)`, both of which keep their relative
//! accuracy near 0. The inverse functions refine an `f64` guess with them.

use std::f64::consts::{LN_2, LOG2_E};

use dashu_base::RemEuclid;
use dashu_int::IBig;

use super::series::{TermRun, nested_sum};
use super::short::SHORT_BITS;
use super::{Float, Wide};

/// The bits of an `f64` function's result that are trusted.
const GUESS_BITS: usize = 48;

/// From this many bits, the exponential of a short fraction is quicker by binary splitting.
const SPLITTING_BITS: usize = 2000;

/// An angle, as whole quarter turns and at most half of one more in either direction.
pub struct Reduced {
    quarters: u8,
    is_short_of_them: bool,
    /// That of the rest.
    versine: Float,
    /// How far the rest may be off.
    pub error: Wide,
}

impl Reduced {
    /// The sine after `turns` more quarter turns.
    pub fn sine(&self, turns: u8, bits: usize) -> Float {
        let size = match (self.quarters + turns) % 2 {
            0 => self.versine.sine_squared(bits).sqrt(bits),
            _ => Float::ONE.sub(&self.versine, bits),
        };
        size.negated_if(self.is_negative(turns))
    }

    /// The same, to about 50 bits.
    pub fn rough_sine(&self, turns: u8) -> Wide {
        let versine = self.versine.to_wide();
        let size = match (self.quarters + turns) % 2 {
            0 => (versine * (Wide::from(2.0) - versine)).sqrt(),
            _ => Wide::ONE - versine,
        };
        if self.is_negative(turns) { -size } else { size }
    }

    fn is_negative(&self, turns: u8) -> bool {
        let quarters = self.quarters + turns;
        (quarters % 4 >= 2) != (quarters.is_multiple_of(2) && self.is_short_of_them)
    }
}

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
        let twos = (self.to_wide().to_f64() / LN_2).round() as i64;
        let whole = Self::ln2(bits + 32).mul(&twos.into(), bits + 32);
        let rest = self.sub(&whole, bits);
        rest.small_exp_m1(bits).add(&Self::ONE, bits).scaled(twos)
    }

    /// `exp(numer / denom)` for less than 2^30, if the fraction makes that quicker.
    pub fn exp_of_fraction(numer: i64, denom: i64, bits: usize) -> Option<Self> {
        if bits < SPLITTING_BITS {
            return None;
        }
        let size = (numer as f64 / denom as f64).abs().log2();
        let squarings = size.ceil().max(0.0) as usize;
        let (wide, denom) = (bits + squarings + 8, IBig::from(denom) << squarings);
        let (mut terms, mut last_term) = (1, 0.0);
        while last_term > -(wide as f64) {
            last_term += size - squarings as f64 - (terms as f64).log2();
            terms += 1;
        }
        let run = TermRun::of(1..terms, &|k| TermRun {
            numer: numer.into(),
            denom: &denom * k,
            sum: numer.into(),
        });
        let root = Self::from_terms(&(run.sum + &run.denom), &run.denom, wide);
        Some(root.powi(1 << squarings, bits))
    }

    /// The hyperbolic sine and cosine, for an `x` of less than 2^30.
    pub fn sinh_cosh(&self, bits: usize) -> (Self, Self) {
        let rise = self.clone().abs().exp_m1(bits);
        let power = rise.add(&Self::ONE, bits);
        let sinh = rise.add(&rise.div(&power, bits), bits).scaled(-1);
        let cosh = power.add(&Self::ONE.div(&power, bits), bits).scaled(-1);
        (sinh.negated_if(self.is_negative()), cosh)
    }

    pub fn tanh(&self, bits: usize) -> Self {
        let twice = self.clone().abs().scaled(1);
        // The result is 1 less a part of this many fewer bits, which alone has to be worked out.
        let known = twice.to_wide().to_f64() * LOG2_E;
        let size = if known > bits as f64 + 4.0 {
            Self::ONE
        } else if known > 16.0 {
            let short = (bits + 8 - known as usize).max(SHORT_BITS);
            let sum = twice.exp(short).add(&Self::ONE, short);
            Self::ONE.sub(&Self::TWO.div(&sum, short), bits)
        } else {
            let rise = twice.exp_m1(bits);
            rise.div(&rise.add(&Self::TWO, bits), bits)
        };
        size.negated_if(self.is_negative())
    }

    pub fn asinh(&self, bits: usize) -> Self {
        let (size, square) = (self.clone().abs(), self.mul(self, bits));
        let cosh = square.add(&Self::ONE, bits).sqrt(bits);
        let result = if self.top() < 0 {
            let excess = square.div(&cosh.add(&Self::ONE, bits), bits);
            size.add(&excess, bits).ln_1p(bits)
        } else {
            size.add(&cosh, bits).ln(bits)
        };
        result.negated_if(self.is_negative())
    }

    /// The natural logarithm of a positive number.
    pub fn ln(&self, bits: usize) -> Self {
        let twos = self.log2().round() as i64;
        let rest = self.clone().scaled(-twos).sub(&Self::ONE, bits).ln_1p(bits);
        match twos {
            0 => rest,
            _ => Self::ln2(bits).mul(&twos.into(), bits).add(&rest, bits),
        }
    }

    /// Takes whole quarter turns out of an angle in radians.
    pub fn reduced(&self, bits: usize) -> Reduced {
        let (quarters, rest, error) = if self.top() < 0 {
            (0, self.rounded(bits), Wide::ZERO)
        } else {
            let (rough, wide) = (self.top() as usize + 16, bits + self.top() as usize + 32);
            let unit = Self::pi(wide).scaled(-1);
            let count = self
                .rounded(rough)
                .div(&unit.rounded(rough), rough)
                .nearest();
            let rest = self.sub(&unit.mul(&Self::from_integer(&count, wide), wide), wide);
            let quarters = u8::try_from(count.rem_euclid(IBig::from(4))).unwrap_or(0);
            (quarters, rest.rounded(bits), self.last_place(wide - 4))
        };
        Reduced {
            quarters,
            is_short_of_them: rest.is_negative(),
            versine: rest.versine(bits),
            error,
        }
    }

    /// `exp(x) - 1`, for an `x` of less than 2^30.
    fn exp_m1(&self, bits: usize) -> Self {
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
    fn versine(&self, bits: usize) -> Self {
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
    fn sine_squared(&self, bits: usize) -> Self {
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

    pub fn atan(&self, bits: usize) -> Self {
        let size = self.clone().abs();
        let angle = match size.top() {
            ..=0 => size.small_atan(bits),
            _ => {
                let complement = Self::ONE.div(&size, bits).small_atan(bits);
                Self::pi(bits).scaled(-1).sub(&complement, bits)
            }
        };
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
            return Self::from_f64(guess(x.to_wide().to_f64()));
        }
        let estimate = x.refine(guess, bits / 3 + 6, correction);
        estimate.add(&correction(&x, &estimate, bits), bits)
    }
}
