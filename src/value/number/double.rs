//! Hardware doubles.

use std::cmp::Ordering;

use super::float::Float;
use super::real::Operation;
use super::{MathContext, Number, NumberError, Ratio, Result};

/// Every integer up to this is a double.
const MAX_WHOLE: u64 = 1 << 53;

impl Number {
    /// A double, unless it is infinite or not a number. There is no negative zero.
    #[inline]
    pub fn from_double(x: f64) -> Result<Self> {
        match x.is_finite() {
            true => Ok(Self::Double(x + 0.0)),
            false => Err(NumberError::Overflow),
        }
    }

    /// Whether this is a hardware double.
    #[inline]
    pub fn is_double(&self) -> bool {
        matches!(self, Self::Double(_))
    }

    /// The number as a hardware double.
    pub fn float(&self, math: MathContext) -> Result<Self> {
        Self::from_double(self.to_double(math)?)
    }

    /// The `f64` nearest to the true value, which is infinite outside that type's range.
    #[inline]
    pub fn to_double(&self, math: MathContext) -> Result<f64> {
        self.quick_double()
            .map_or_else(|| self.nearest_double(math), Ok)
    }

    /// The nearest `f64`, where one hardware division finds it.
    #[inline]
    pub(super) fn quick_double(&self) -> Option<f64> {
        match *self {
            Self::Double(x) => Some(x),
            Self::Small(n) => Some(n as f64),
            _ => {
                // Each denominator that is held inline is a double.
                let (numer, denom) = self.terms()?;
                (numer.unsigned_abs() <= MAX_WHOLE).then(|| numer as f64 / denom as f64)
            }
        }
    }

    fn nearest_double(&self, math: MathContext) -> Result<f64> {
        const BITS: usize = 100;
        if self.signum(math)?.is_eq() {
            return Ok(0.0);
        }
        if let Some(real) = self.as_real() {
            real.hold(BITS / 3 * 2, math)?;
        }
        let ball = self.ball(BITS);
        if !self.is_refinable() {
            return Ok(ball.mid.to_f64());
        }
        let radius = Float::from_wide(ball.radius * 2.0 + ball.mid.last_place(BITS - 4));
        let [low, high] =
            [ball.mid.sub(&radius, BITS), ball.mid.add(&radius, BITS)].map(|end| end.to_f64());
        if low == high || !(low - high).is_finite() {
            return Ok(ball.mid.to_f64());
        }
        let halfway = Float::from_f64(low)
            .add(&Float::from_f64(high), BITS)
            .scaled(-1);
        Ok(match self.compare(&Ratio::from(&halfway).into(), math)? {
            Ordering::Less => low,
            Ordering::Equal if low.to_bits() % 2 == 0 => low,
            _ => high,
        })
    }

    /// The exact value of a double. Any other number is returned as it is.
    pub(super) fn without_double(&self) -> Self {
        match *self {
            Self::Double(x) => Ratio::from(&Float::from_f64(x)).into(),
            _ => self.clone(),
        }
    }

    /// The order of two numbers, one of them a double, by their true values.
    #[inline]
    pub(super) fn compare_doubles(&self, other: &Self, math: MathContext) -> Result<Ordering> {
        let is_whole = |number: &Self| match *number {
            Self::Small(n) => n.unsigned_abs() <= MAX_WHOLE,
            _ => number.is_double(),
        };
        // Rounding keeps an order, though it may turn it into a tie.
        match (self.quick_double(), other.quick_double()) {
            (Some(a), Some(b)) if a != b => Ok(a.total_cmp(&b)),
            (Some(_), Some(_)) if is_whole(self) && is_whole(other) => Ok(Ordering::Equal),
            _ => self.without_double().compare(&other.without_double(), math),
        }
    }

    /// The function's result in hardware, if either of the numbers is a double.
    #[inline]
    pub(super) fn hardware(
        &self,
        other: &Self,
        function: impl FnOnce(f64, f64) -> f64,
        math: MathContext,
    ) -> Result<Option<Self>> {
        if !self.is_double() && !other.is_double() {
            return Ok(None);
        }
        let (a, b) = (self.to_double(math)?, other.to_double(math)?);
        if a.is_infinite() || b.is_infinite() {
            return Err(NumberError::Overflow);
        }
        Self::from_double(function(a, b)).map(Some)
    }
}

impl Operation {
    /// The operation on doubles.
    #[inline]
    pub(super) fn in_hardware(self, [a, b]: [&Number; 2], math: MathContext) -> Result<Number> {
        let function: fn(f64, f64) -> f64 = match self {
            Self::Value => |x, _| x,
            Self::Neg => |x, _| -x,
            Self::Abs => |x, _| x.abs(),
            Self::Add => |x, y| x + y,
            Self::Sub => |x, y| x - y,
            Self::Mul => |x, y| x * y,
            Self::Div => |x, y| x / y,
            Self::Power => |x, y| x.powf(y),
            Self::Sqrt => |x, _| x.sqrt(),
            Self::Exp => |x, _| x.exp(),
            Self::Ln => |x, _| x.ln(),
            Self::Pi => |_, _| std::f64::consts::PI,
            Self::Sin => |x, _| x.sin(),
            Self::Cos => |x, _| x.cos(),
            Self::Tan => |x, _| x.tan(),
            Self::Atan => |x, _| x.atan(),
            Self::Sinh => |x, _| x.sinh(),
            Self::Cosh => |x, _| x.cosh(),
            Self::Tanh => |x, _| x.tanh(),
            Self::Asinh | Self::Gamma | Self::Erf | Self::Erfc | Self::InverseErfc => {
                return self.of(&a.without_double(), math)?.float(math);
            }
        };
        a.hardware(b, function, math)?.ok_or(NumberError::Overflow)
    }
}
