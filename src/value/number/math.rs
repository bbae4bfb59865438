//! The settings and the budget that a calculation runs under, and metered big-integer work.

use std::cmp::Ordering;
use std::f64::consts::LOG2_10;

use dashu_base::{AbsOrd, BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, Word};

use super::float::SHORT_BITS;
use super::radix::to_decimal;
use super::real::Ball;
use super::{NumberError, Result, Rounding, cost};
use crate::budget::Budget;

/// The highest `precision` setting.
pub const MAX_PRECISION: u32 = 10_000;

/// The most digits in an integer, a numerator or a denominator, and the largest exponent.
pub const MAX_DIGITS: usize = 10_000_000;

/// The length in bits of the first integer that has too many digits.
pub(super) const MAX_BITS: usize = (MAX_DIGITS as f64 * LOG2_10) as usize + 1;

/// The digits that reals are first worked out to, beyond those that are printed.
const GUARD_DIGITS: usize = 15;

/// The unit of angles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Angle {
    /// Radians.
    #[default]
    Rad,
    /// Degrees.
    Deg,
}

/// How numbers are displayed. Each count is of the places after the point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// In full where that is short, and otherwise to the precision.
    #[default]
    Auto,
    /// With no exponent.
    Fixed(u16),
    /// With one digit before the point.
    Scientific(u16),
    /// With an exponent that is a multiple of three.
    Engineering(u16),
}

/// What `set` changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The significant digits that a real prints, from 1 to [`MAX_PRECISION`].
    pub precision: u32,
    /// The unit of angles.
    pub angle: Angle,
    /// The base that integers are displayed in: 2, 8, 10 or 16.
    pub base: u32,
    /// What random numbers come from, if they are to be the same on every run.
    pub seed: Option<u64>,
    /// How numbers are displayed.
    pub notation: Notation,
    /// Whether they are displayed with commas between thousands.
    pub group: bool,
    /// How a column of a table is read if it could be read in two ways.
    pub reading: crate::input::Preferences,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            precision: 20,
            angle: Angle::Rad,
            base: 10,
            seed: None,
            notation: Notation::Auto,
            group: false,
            reading: crate::input::Preferences::default(),
        }
    }
}

impl Settings {
    /// Whether numbers are displayed with no format and no grouping.
    pub fn is_plain(&self) -> bool {
        self.notation == Notation::Auto && !self.group
    }
}

/// What a calculation runs under.
#[derive(Clone, Copy, Debug)]
pub struct MathContext<'a> {
    /// The session's settings.
    pub settings: &'a Settings,
    /// Charged before any costly step.
    pub budget: &'a Budget,
}

/// The length of an integer in machine words.
pub(super) fn words(n: &IBig) -> usize {
    n.as_sign_words().1.len()
}

/// Refuses a result that is estimated to be at least `bits` long, if that is past the limit.
pub(super) fn check_estimate(bits: f64) -> Result<()> {
    if bits > MAX_BITS as f64 + 1.0 {
        return Err(NumberError::TooManyDigits);
    }
    Ok(())
}

/// The base-2 logarithm of an integer's magnitude.
pub(super) fn log2(n: &IBig) -> f64 {
    log2_of_words(n.as_sign_words().1)
}

pub(super) fn log2_of_words(words: &[Word]) -> f64 {
    match words {
        [] => f64::NEG_INFINITY,
        [only] => (*only as f64).log2(),
        [rest @ .., next, top] => {
            let word = Word::BITS as f64;
            (*top as f64 * word.exp2() + *next as f64).log2() + word * rest.len() as f64
        }
    }
}

impl MathContext<'_> {
    pub(super) fn charge(self, nanos: u64) -> Result<()> {
        Ok(self.budget.charge(nanos)?)
    }

    /// The bits that a real is first worked out to. At the default precision they fit a `u128`.
    #[inline]
    pub(super) fn working_bits(self) -> usize {
        let digits = self.settings.precision as usize + GUARD_DIGITS;
        (digits * 3322 / 1000 + 10).max(SHORT_BITS)
    }

    /// Both ends of a finite ball, times ten to the `places` and rounded to integers.
    pub(super) fn round_ends(
        self,
        ball: &Ball,
        places: i64,
        rounding: Rounding,
    ) -> Result<[IBig; 2]> {
        let bits = ball.bits_at(places);
        let (nanos, ball) = (cost::float_products(10, bits), ball.shortened(bits));
        Ok(self
            .budget
            .run(nanos, move || ball.round_ends(places, rounding))?)
    }

    /// Runs work that cannot poll, in such a way that an interrupt is still answered.
    pub(super) fn run<const N: usize, T: Send + 'static>(
        self,
        nanos: u64,
        operands: [&IBig; N],
        work: impl FnOnce([&IBig; N]) -> T + Send + 'static,
    ) -> Result<T> {
        if nanos < cost::BRIEF {
            self.charge(nanos)?;
            return Ok(work(operands));
        }
        let copies = operands.map(IBig::clone);
        Ok(self.budget.run(nanos, move || work(copies.each_ref()))?)
    }

    pub(super) fn mul(self, a: &IBig, b: &IBig) -> Result<IBig> {
        self.run(cost::product(words(a), words(b)), [a, b], |[a, b]| a * b)
    }

    /// Divides towards zero by a `b` that is not 0.
    pub(super) fn div_rem(self, a: &IBig, b: &IBig) -> Result<(IBig, IBig)> {
        let nanos = cost::quotient(words(a), words(b));
        self.run(nanos, [a, b], |[a, b]| a.div_rem(b))
    }

    pub(super) fn gcd(self, a: &IBig, b: &IBig) -> Result<IBig> {
        if a.is_one() || b.is_one() || a.is_zero() && b.is_zero() {
            return Ok(IBig::from(!a.is_zero() || !b.is_zero()));
        }
        let nanos = cost::gcd(words(a), words(b));
        self.run(nanos, [a, b], |[a, b]| super::gcd::gcd(a, b))
    }

    /// Divides by `prime` as often as it goes, up to `most` times, and says how often that was.
    pub(super) fn remove_factor(
        self,
        mut n: IBig,
        prime: u32,
        most: usize,
    ) -> Result<(IBig, usize)> {
        let (mut removed, mut step) = (0, most.min(1));
        while step > 0 {
            let (quotient, rest) = self.div_rem(&n, &self.pow(&prime.into(), step)?)?;
            if rest.is_zero() {
                n = quotient;
                removed += step;
                step = (2 * step).min(most - removed);
            } else {
                step /= 2;
            }
        }
        Ok((n, removed))
    }

    /// A power whose size the caller has checked.
    pub(super) fn pow(self, base: &IBig, exponent: usize) -> Result<IBig> {
        let twos = base.trailing_zeros().unwrap_or(0) as f64;
        let words_of = |bits: f64| (bits * exponent as f64 / 64.0) as usize;
        let half = words_of(log2(base) - twos) / 2;
        let nanos = 2 * cost::square(half) + cost::pass(words_of(twos));
        self.run(nanos, [base], move |[base]| base.pow(exponent))
    }

    pub(super) fn power_of_ten(self, exponent: usize) -> Result<IBig> {
        match u32::try_from(exponent) {
            Ok(exponent @ 0..=38) => Ok(10u128.pow(exponent).into()),
            _ => self.pow(&IBig::from(10), exponent),
        }
    }

    /// Refuses an integer with more digits than the limit.
    #[inline]
    pub(super) fn check_size(self, n: &IBig) -> Result<()> {
        if n.bit_len() + 1 < MAX_BITS {
            Ok(())
        } else {
            self.check_size_exactly(n)
        }
    }

    #[cold]
    fn check_size_exactly(self, n: &IBig) -> Result<()> {
        let excess = log2(n) - MAX_DIGITS as f64 * LOG2_10;
        let fits = if excess.abs() > 1e-6 {
            excess < 0.0
        } else {
            n.abs_cmp(&self.power_of_ten(MAX_DIGITS)?) == Ordering::Less
        };
        fits.then_some(()).ok_or(NumberError::TooManyDigits)
    }

    /// The digits of an integer's magnitude in a base up to 16.
    pub(super) fn digits(self, n: &IBig, base: u32) -> Result<String> {
        let nanos = cost::conversion(words(n), base);
        self.run(nanos, [n], move |[n]| match base {
            10 => to_decimal(n.unsigned_abs()),
            _ => n.unsigned_abs().in_radix(base as _).to_string(),
        })
    }
}
