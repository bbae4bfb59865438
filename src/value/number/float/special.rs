//! The gamma function and the error function.

use std::f64::consts::{LN_2, LOG2_E, PI};

use super::{Float, SHORT_BITS, Wide};

/// Enough to absorb the rounding of long sums, and of the large exponents that go with them.
const GUARD_BITS: usize = 64;

/// `1 + r(1) + r(1) r(2) + ...`, to the first term below `bits`. `next` applies the ratio `r`.
fn sum_of_ratios(bits: usize, next: impl Fn(&Float, i64) -> Float) -> Float {
    let (mut sum, mut term, mut index) = (Float::ONE, Float::ONE, 0);
    while term.top() > sum.top() - bits as i64 {
        index += 1;
        term = next(&term, index);
        sum = sum.add(&term, bits + GUARD_BITS / 2);
    }
    sum
}

impl Float {
    /// Where the integral for the gamma function can be cut off, by the tail bound of the gamma
    /// distribution.
    pub fn gamma_cutoff(&self, bits: usize) -> f64 {
        let (x, exponent) = (self.to_wide().to_f64() + 1.0, (bits + 8) as f64 * LN_2);
        (x + (2.0 * x * exponent).sqrt() + exponent).ceil()
    }

    /// The gamma function of a positive number below 2^22, by the series for the incomplete one.
    pub fn gamma(&self, bits: usize) -> Self {
        let (wide, cutoff) = (bits + GUARD_BITS, Self::from_f64(self.gamma_cutoff(bits)));
        let sum = sum_of_ratios(bits + GUARD_BITS / 2, |term, k| {
            term.mul(&cutoff, wide)
                .div(&self.add(&k.into(), wide), wide)
        });
        let power = self
            .mul(&cutoff.ln(wide), wide)
            .sub(&cutoff, wide)
            .exp(wide);
        power.mul(&sum, wide).div(self, wide).rounded(bits)
    }

    /// The derivative of the logarithm of the gamma function, to about 30 bits.
    pub fn rough_digamma(&self) -> Wide {
        let x = self.to_wide().to_f64();
        let (steps, far) = ((1..12).map(|k| 1.0 / (x + f64::from(k))), x + 12.0);
        let series = far.ln()
            - 0.5 / far
            - (1.0 - 0.1 / far.powi(2)) / (12.0 * far.powi(2))
            - far.powi(-6) / 252.0;
        Wide::from(series - steps.sum::<f64>()) - Wide::ONE / self.to_wide()
    }

    /// The bits by which `exp(-x^2)` is below 1.
    pub fn gaussian_bits(&self) -> f64 {
        self.to_wide().to_f64().powi(2) * LOG2_E
    }

    /// The slope of the error function.
    pub fn rough_erf_slope(&self) -> Wide {
        Wide::exp2(-self.gaussian_bits()) * (2.0 / PI.sqrt())
    }

    pub fn erf(&self, bits: usize) -> Self {
        let (size, known) = (self.clone().abs(), self.gaussian_bits());
        let result = if known > bits as f64 + 4.0 {
            Self::ONE
        } else if 2.0 * known > (bits + 2 * GUARD_BITS) as f64 {
            Self::ONE.sub(&size.erfc(bits + 16 - known as usize), bits)
        } else {
            size.erf_by_series(bits)
        };
        result.negated_if(self.is_negative())
    }

    /// `1 - erf(x)`, for an `x` below 2^13.
    pub fn erfc(&self, bits: usize) -> Self {
        let (wide, known) = (bits + GUARD_BITS, self.gaussian_bits());
        if self.is_negative() {
            return Self::ONE.sub(&self.erf(bits), bits);
        }
        if known < (bits + GUARD_BITS / 2) as f64 {
            return Self::ONE.sub(&self.erf_by_series(bits + 16 + known as usize), bits);
        }
        // The asymptotic series, whose terms get as small as the result before they grow again.
        let ratio = Self::from(-1).div(&self.mul(self, wide).scaled(1), wide);
        let sum = sum_of_ratios(bits + 8, |term, k| {
            term.mul(&ratio, wide).mul(&(2 * k - 1).into(), wide)
        });
        self.gaussian(wide)
            .mul(&sum, wide)
            .div(self, wide)
            .rounded(bits)
    }

    /// The number whose `erfc` this is, for a positive value up to about 1. Its error is absolute.
    pub fn inverse_erfc(&self, bits: usize) -> Self {
        // The logarithm of `erfc` is concave, so Newton's method converges on it from any start.
        let step = |z: &Self, bits: usize| {
            let tail = z.erfc(bits);
            let excess = tail.div(self, bits).ln(bits);
            excess
                .mul(&tail, bits)
                .div(&z.gaussian(bits + GUARD_BITS).scaled(1), bits)
        };
        if bits > SHORT_BITS + 16 {
            let z = self.inverse_erfc(bits / 2 + 32);
            return z.add(&step(&z, bits + 16), bits);
        }
        let mut z = Self::from_f64((-self.log2() * LN_2).max(0.0).sqrt());
        loop {
            let change = step(&z, bits + 16);
            z = z.add(&change, bits + 16);
            if change.top() < -(bits as i64) / 2 - 8 {
                return z.rounded(bits);
            }
        }
    }

    /// `exp(-x^2) / sqrt(pi)`.
    fn gaussian(&self, bits: usize) -> Self {
        let power = self.mul(self, bits).negated_if(true).exp(bits);
        power.div(&Self::pi(bits).sqrt(bits), bits)
    }

    /// A series whose terms are all positive, so that nothing cancels.
    fn erf_by_series(&self, bits: usize) -> Self {
        let wide = bits + GUARD_BITS;
        let ratio = self.mul(self, wide).scaled(1);
        let sum = sum_of_ratios(bits + GUARD_BITS / 2, |term, k| {
            term.mul(&ratio, wide).div(&(2 * k + 1).into(), wide)
        });
        self.gaussian(wide)
            .mul(&sum, wide)
            .mul(self, wide)
            .scaled(1)
            .rounded(bits)
    }
}
