//! The forms of a number that the stack display and `save` need.

use std::f64::consts::LOG10_2;

use dashu_base::{Abs, BitTest};
use dashu_int::IBig;

use super::math::{log2, words};
use super::print::write_prefix;
use super::real::Ball;
use super::{Float, MathContext, Number, Result, Rounding, cost};

/// The ends of a long integer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Abridged {
    /// The sign, the base's prefix and the first digits.
    pub head: String,
    /// The last digits.
    pub tail: String,
    /// How many digits there are in all.
    pub digits: usize,
}

impl Number {
    /// The first and last `keep` digits of an integer that has more than twice that many, in the
    /// display base. The digits between are not computed.
    pub fn abridged(&self, keep: usize, math: MathContext) -> Result<Option<Abridged>> {
        let Ok(n) = self.integer() else {
            return Ok(None);
        };
        let base = math.settings.base;
        math.charge(cost::pass(words(&n)))?;
        let size = (&*n).abs();
        let at_least = (log2(&size) / f64::from(base).log2() - 1e-6) as usize + 1;
        let dropped = at_least.saturating_sub(keep);
        let leading = match base {
            10 => leading_decimals(&size, dropped, math)?,
            _ => &size >> (dropped * base.ilog2() as usize),
        };
        let leading = math.digits(&leading, base)?;
        let digits = dropped + leading.len();
        if digits <= 2 * keep {
            return Ok(None);
        }
        let mut head = String::new();
        write_prefix(&n, base, &mut head);
        head.push_str(&leading[..keep]);
        // A leading 1 keeps the zeros at the start of the tail.
        let unit = math.pow(&base.into(), keep)?;
        let tail = math
            .digits(&(math.div_rem(&size, &unit)?.1 + unit), base)?
            .split_off(1);
        Ok(Some(Abridged { head, tail, digits }))
    }

    /// The decimal value to show beside a number that prints as `p/q`.
    pub fn decimal_value(&self, math: MathContext) -> Result<Option<String>> {
        let mut text = String::new();
        if self.is_integer()
            || self.write_short_decimal(&mut text, math)?
            || !self.write_short_fraction(&mut text, math)?
        {
            return Ok(None);
        }
        text.clear();
        self.write_rounded(&mut text, math)?;
        Ok(Some(text))
    }

    /// Whether the number is printed with nothing rounded away.
    pub fn prints_exactly(&self, math: MathContext) -> Result<bool> {
        let mut text = String::new();
        Ok(self.is_integer()
            || self.write_short_decimal(&mut text, math)?
            || self.write_short_fraction(&mut text, math)?)
    }

    /// RPN that rebuilds the number under any settings. It is a literal, or a literal and one word.
    pub fn source(&self, math: MathContext) -> Result<String> {
        let mut text = String::new();
        match self {
            Self::Real(real) => text = format!("\"{}\" from-recipe", real.to_text(math)?),
            Self::Double(_) => {
                self.write(&mut text, math)?;
                text.push_str(" float");
            }
            _ if self.write_short_decimal(&mut text, math)? => {}
            _ => self.write_exact(&mut text, math)?,
        }
        Ok(text)
    }
}

/// A positive integer without its last `dropped` decimal digits.
fn leading_decimals(n: &IBig, dropped: usize, math: MathContext) -> Result<IBig> {
    let kept_bits = n
        .bit_len()
        .saturating_sub((dropped as f64 / LOG10_2) as usize);
    let bits = kept_bits + 128;
    let ball = Ball::rounded(Float::from_integer(n, bits), bits);
    let [low, high] = math.round_ends(&ball, -(dropped as i64), Rounding::Floor)?;
    if low == high {
        return Ok(low);
    }
    // A long run of nines or zeros follows, and only the whole number can say which.
    let boundary = math.mul(&high, &math.pow(&IBig::from(5), dropped)?)?;
    Ok(if n >> dropped < boundary { low } else { high })
}
