//! Powers and roots.

use std::cmp::Ordering;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::arithmetic::MAX_EAGER_WORDS;
use super::inline::TENS;
use super::math::{log2, words};
use super::real::Operation;
use super::{MathContext, Number, NumberError, Ratio, Result, Rounding, cost};

impl Number {
    /// The power. Odd roots of negative numbers are real.
    pub fn pow(&self, exponent: &Self, math: MathContext) -> Result<Self> {
        if let Some(power) = self.inline_pow(exponent) {
            return Ok(power);
        }
        if let (Ok(base), Ok(fraction)) = (self.ratio(), exponent.ratio())
            && (fraction.denom.bit(0) || base.numer >= IBig::ZERO)
            && let Some(root) = base.root(&fraction.denom, math)?
        {
            return root.whole_power(&fraction.numer, math);
        }
        let is_hardware = self.is_double() || exponent.is_double();
        // These need no verdict on the sign.
        match exponent.to_i64() {
            Some(0) if !is_hardware && self.is_approximate() => return Self::Small(1).approx(math),
            Some(0) if !is_hardware => return Ok(Self::Small(1)),
            Some(1) => return Ok(self.clone()),
            Some(2) => return self.mul(self, math),
            Some(3..) => return Operation::Power.apply([self, exponent], math),
            _ => {}
        }
        let power = match self.signum(math)? {
            Ordering::Equal => match exponent.signum(math)? {
                Ordering::Less => return Err(NumberError::DivisionByZero),
                sign if is_hardware => Self::Double(f64::from(sign.is_eq())),
                sign => Self::Small(sign.is_eq().into()).approx(math)?,
            },
            Ordering::Greater => self.positive_pow(exponent, math)?,
            Ordering::Less => {
                let is_odd = exponent.counts_as_odd(math)?;
                let size = self.neg(math)?.positive_pow(exponent, math)?;
                if is_odd { size.neg(math)? } else { size }
            }
        };
        Ok(power.irrational_if_exact(&[self, exponent]))
    }

    /// The root of this degree.
    pub fn root(&self, degree: &Self, math: MathContext) -> Result<Self> {
        match (self, degree) {
            _ if degree.signum(math)?.is_eq() => {
                Err(NumberError::Domain("there is no root of degree 0"))
            }
            (Self::Double(x), Self::Small(3)) => Self::from_double(x.cbrt()),
            _ => self.pow(&degree.inv(math)?, math),
        }
    }

    /// The square root.
    pub fn sqrt(&self, math: MathContext) -> Result<Self> {
        match self.signum(math) {
            Ok(Ordering::Less) => {
                return Err(NumberError::Domain(
                    "a negative number has no real square root",
                ));
            }
            Ok(Ordering::Equal) if self.as_real().is_some() => return Self::Small(0).approx(math),
            // A sum of squares that has converged to 0 still has a root, which is small.
            Ok(_) | Err(NumberError::LostDigits) => {}
            Err(error) => return Err(error),
        }
        if let Self::Small(n) = *self {
            let root = ((n as f64).sqrt() + 0.5) as i64;
            if root.wrapping_mul(root) == n {
                return Ok(Self::Small(root));
            }
        } else if self.is_worked_out()
            && let Some(root) = self.ratio()?.root(&IBig::from(2), math)?
        {
            return Ok(root.into());
        }
        Operation::Sqrt.of(self, math)
    }

    /// The hypotenuse of a right triangle with these legs.
    pub fn hypot(&self, other: &Self, math: MathContext) -> Result<Self> {
        match self.hardware(other, f64::hypot, math)? {
            Some(length) => Ok(length),
            None => self
                .mul(self, math)?
                .add(&other.mul(other, math)?, math)?
                .sqrt(math),
        }
    }

    fn inline_pow(&self, exponent: &Self) -> Option<Self> {
        let (digits, places) = self.decimal()?;
        let count = u32::try_from(exponent.to_i64()?).ok()?;
        let places = u32::from(places)
            .checked_mul(count)
            .filter(|&n| n < TENS.len() as u32)?;
        Self::from_decimal(digits.checked_pow(count)?, places as u8)
    }

    /// Whether a negative number's power of this exponent is negative, if it is real at all.
    fn counts_as_odd(&self, math: MathContext) -> Result<bool> {
        if let Ok(fraction) = self.ratio() {
            return match fraction.denom.bit(0) {
                true => Ok(fraction.numer.bit(0)),
                false => Err(NumberError::Domain(
                    "a negative number has no real even root",
                )),
            };
        }
        let whole = self.round(Rounding::Nearest, math)?;
        if whole.compare(self, math)?.is_ne() {
            return Err(NumberError::Domain(
                "a negative number has no real power of this exponent",
            ));
        }
        Ok(whole.integer()?.bit(0))
    }

    /// A power of a positive number that is not worked out exactly.
    fn positive_pow(&self, exponent: &Self, math: MathContext) -> Result<Self> {
        if let Some(power) = self.hardware(exponent, f64::powf, math)? {
            return Ok(power);
        }
        // Multiplying beats a logarithm for whole powers, and for halves after a square root.
        match exponent.lowest_terms() {
            Some((_, 1)) => Operation::Power.apply([self, exponent], math),
            Some((count, 2)) => self.sqrt(math)?.pow(&count.into(), math),
            _ => self.ln(math)?.mul(exponent, math)?.exp(math),
        }
    }
}

impl Ratio {
    /// A whole power, which is put off if it would be a long fraction.
    fn whole_power(self, count: &IBig, math: MathContext) -> Result<Number> {
        let denominator = if *count < IBig::ZERO {
            &self.numer
        } else {
            &self.denom
        };
        let words = log2(denominator) * log2(count).exp2() / 64.0;
        if words.is_nan() || words <= MAX_EAGER_WORDS as f64 || count.is_one() {
            return self.pow(count, math)?.checked(math);
        }
        let (base, count) = (Number::from(self), Number::from(count.clone()));
        match count {
            Number::Small(_) => Operation::Power.apply([&base, &count], math),
            _ => base.approx(math)?.pow(&count, math),
        }
    }

    /// The root of a positive degree, if it is rational. An even one needs no negative value.
    pub(super) fn root(&self, degree: &IBig, math: MathContext) -> Result<Option<Self>> {
        let Some(denom) = exact_root(&self.denom, degree, math)? else {
            return Ok(None);
        };
        Ok(exact_root(&self.numer, degree, math)?.map(|numer| Self { numer, denom }))
    }
}

pub(super) fn exact_root(n: &IBig, degree: &IBig, math: MathContext) -> Result<Option<IBig>> {
    if degree.is_one() || *n == n.signum() {
        math.charge(cost::pass(words(n)))?;
        return Ok(Some(n.clone()));
    }
    let twos = n.trailing_zeros().unwrap_or(0);
    match usize::try_from(degree) {
        Ok(degree) if degree <= n.bit_len() && twos.is_multiple_of(degree) => {
            let nanos = cost::root(words(n), degree);
            math.run(nanos, [n], move |[n]| {
                let (root, exact) = n.unsigned_abs().nth_root_with_exact(degree);
                exact.then(|| n.sign() * root)
            })
        }
        _ => Ok(None),
    }
}
