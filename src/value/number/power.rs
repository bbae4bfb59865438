//! Powers and roots.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::exponential::{EXPONENT_BITS, limited_exp};
use super::inline::TENS;
use super::math::{product_nanos, words};
use super::{MathContext, Number, NumberError, Ratio, Result, Rounding};

const NOT_REAL: NumberError = NumberError::Domain("a negative number has no real even root");

impl Number {
    /// The power. Odd roots of negative numbers are real.
    pub fn pow(&self, exponent: &Self, math: MathContext) -> Result<Self> {
        if let Some(power) = self.inline_pow(exponent) {
            return Ok(power);
        }
        let Ok(fraction) = exponent.ratio() else {
            let negative = self.signum().is_lt() && exponent.counts_as_odd(math)?;
            return self.real_pow(exponent, negative, math);
        };
        let negative_base = self.signum().is_lt();
        if negative_base && !fraction.denom.bit(0) {
            return Err(NOT_REAL);
        }
        if let Ok(base) = self.ratio()
            && let Some(root) = base.root(&fraction.denom, math)?
        {
            return root.pow(&fraction.numer, math)?.checked(math);
        }
        self.real_pow(exponent, negative_base && fraction.numer.bit(0), math)
    }

    /// The root of this degree.
    pub fn root(&self, degree: &Self, math: MathContext) -> Result<Self> {
        if degree.signum().is_eq() {
            return Err(NumberError::Domain("there is no root of degree 0"));
        }
        self.pow(&degree.inv(math)?, math)
    }

    /// The square root.
    pub fn sqrt(&self, math: MathContext) -> Result<Self> {
        if self.signum().is_lt() {
            return Err(NumberError::Domain(
                "a negative number has no real square root",
            ));
        }
        if let Self::Small(n) = *self {
            let root = (n as f64).sqrt().round() as i64;
            if root.wrapping_mul(root) == n {
                return Ok(Self::Small(root));
            }
        } else if let Ok(ratio) = self.ratio()
            && let Some(root) = ratio.root(&IBig::from(2), math)?
        {
            return Ok(root.into());
        }
        math.evaluate(
            &[self],
            |p| 2 * p.step_nanos(),
            |bits| Ok(self.float(bits).sqrt(bits)),
        )
    }

    fn inline_pow(&self, exponent: &Self) -> Option<Self> {
        let (digits, places) = self.decimal()?;
        let count = u32::try_from(exponent.to_i64()?).ok()?;
        let places = u32::from(places)
            .checked_mul(count)
            .filter(|&n| n < TENS.len() as u32)?;
        Self::from_decimal(digits.checked_pow(count)?, places as u8)
    }

    /// The parity of an approximate exponent, which a negative base needs to be whole.
    fn counts_as_odd(&self, math: MathContext) -> Result<bool> {
        let whole = self.round(Rounding::Nearest, math)?;
        if whole.compare(self, math)?.is_ne() {
            return Err(NumberError::Domain(
                "a negative number has no real power of this exponent",
            ));
        }
        Ok(whole.integer()?.bit(0))
    }

    /// The power of the magnitude, as an approximate number that is negative if asked.
    fn real_pow(&self, exponent: &Self, negative: bool, math: MathContext) -> Result<Self> {
        let operands = [self, exponent];
        let base = self.abs(math)?;
        if base.signum().is_eq() {
            if exponent.signum().is_lt() {
                return Err(NumberError::DivisionByZero);
            }
            let value = i64::from(exponent.signum().is_eq());
            return math.precision_of(&operands).number(&value.into(), false);
        }
        // Multiplying beats a logarithm for whole powers, and for halves after a square root.
        if let Some((count, root @ (1 | 2))) = exponent.lowest_terms()
            && i32::try_from(count).is_ok()
        {
            let steps = 2 * u64::from(count.unsigned_abs().max(2).ilog2()) + 2;
            return math.evaluate(
                &operands,
                |p| steps * p.step_nanos(),
                |bits| {
                    let wide = bits + steps as usize - 4;
                    let base = if root == 2 {
                        base.float(wide).sqrt(wide)
                    } else {
                        base.float(wide)
                    };
                    Ok(base.powi(count, bits - 3).negated_if(negative))
                },
            );
        }
        math.evaluate(
            &operands,
            |p| 3 * p.function_nanos(),
            |bits| {
                let wide = bits + EXPONENT_BITS;
                let logarithm = base.float_ln(wide, math)?.mul(&exponent.float(wide), wide);
                Ok(limited_exp(&logarithm, bits)?.negated_if(negative))
            },
        )
    }
}

impl Ratio {
    /// The root of a positive degree, if it is rational. An even one needs no negative value.
    fn root(&self, degree: &IBig, math: MathContext) -> Result<Option<Self>> {
        let Some(denom) = exact_root(&self.denom, degree, math)? else {
            return Ok(None);
        };
        Ok(exact_root(&self.numer, degree, math)?.map(|numer| Self { numer, denom }))
    }
}

fn exact_root(n: &IBig, degree: &IBig, math: MathContext) -> Result<Option<IBig>> {
    if degree.is_one() || *n == n.signum() {
        math.charge(words(n) as u64)?;
        return Ok(Some(n.clone()));
    }
    let twos = n.trailing_zeros().unwrap_or(0);
    match usize::try_from(degree) {
        Ok(degree) if degree <= n.bit_len() && twos.is_multiple_of(degree) => {
            let nanos = product_nanos(words(n), words(n)) * if degree == 2 { 1 } else { 4 };
            math.run(nanos, [n], move |[n]| {
                let (root, exact) = n.unsigned_abs().nth_root_with_exact(degree);
                exact.then(|| n.sign() * root)
            })
        }
        _ => Ok(None),
    }
}
