//! Complex numbers, whose parts are plain numbers.

mod functions;

use std::hash::Hasher;

use super::notation::{WriteNumber, write_displayed};
use super::number::{MathContext, NumberError};
use super::{Context, Form, Number, Object, Operator, Value};
use crate::diagnostic::Result;

const ZERO: Number = Number::Small(0);

/// A complex number. As a value, it has an imaginary part that is not 0.
#[derive(Clone, Debug)]
pub struct Complex {
    /// The real part.
    pub re: Number,
    /// The imaginary part.
    pub im: Number,
}

impl Complex {
    /// The parts of a plain or a complex number.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Number(re) => Some(Self {
                re: re.clone(),
                im: ZERO,
            }),
            _ => value.downcast().cloned(),
        }
    }

    /// The number with these parts, which is a plain one if `im` is 0.
    pub fn value(re: Number, im: Number, math: MathContext) -> Result<Value> {
        if im.signum(math)?.is_eq() {
            return Ok(re.into());
        }
        let is_imaginary = re.signum(math)?.is_eq();
        let re = if is_imaginary { ZERO } else { re };
        Ok(Value::object(Self { re, im }))
    }

    /// The number whose parts are these, each changed alike.
    pub(super) fn map(
        &self,
        change: impl Fn(&Number) -> Result<Number, NumberError>,
        math: MathContext,
    ) -> Result<Value> {
        Self::value(change(&self.re)?, change(&self.im)?, math)
    }

    /// The square of the distance from 0.
    fn norm(&self, math: MathContext) -> Result<Number> {
        let Self { re, im } = self;
        Ok(re.mul(re, math)?.add(&im.mul(im, math)?, math)?)
    }

    fn conjugate(&self, math: MathContext) -> Result<Self> {
        let (re, im) = (self.re.clone(), self.im.neg(math)?);
        Ok(Self { re, im })
    }

    fn mul(&self, other: &Self, math: MathContext) -> Result<Self> {
        // Skipping exact zeros keeps a part exact when only the other one is approximate.
        let times = |a: &Number, b: &Number| match (a, b) {
            (Number::Small(0), _) | (_, Number::Small(0)) => Ok(ZERO),
            _ => a.mul(b, math),
        };
        let ((a, b), (c, d)) = ((&self.re, &self.im), (&other.re, &other.im));
        Ok(Self {
            re: times(a, c)?.sub(&times(b, d)?, math)?,
            im: times(a, d)?.add(&times(b, c)?, math)?,
        })
    }

    fn div(&self, other: &Self, math: MathContext) -> Result<Value> {
        let norm = other.norm(math)?;
        let product = self.mul(&other.conjugate(math)?, math)?;
        product.map(|part| part.div(&norm, math), math)
    }

    fn into_value(self, math: MathContext) -> Result<Value> {
        Self::value(self.re, self.im, math)
    }

    /// An operator on plain or complex numbers, with every result on the principal branch.
    /// `None` if it is not defined on them.
    pub(super) fn apply(
        operator: Operator,
        operands: &[Value],
        context: &Context,
    ) -> Result<Option<Value>> {
        use Operator::*;
        let (math, last) = (context.math, &operands[operands.len() - 1]);
        let (Some(z), Some(w)) = (Self::of(&operands[0]), Self::of(last)) else {
            return Ok(None);
        };
        let partwise = |part: &Number| match operator.function() {
            super::Function::Unary(code) => code(part, math),
            super::Function::Binary(code) => code(part, &w.re, math),
        };
        Ok(Some(match operator {
            Add => Self::value(z.re.add(&w.re, math)?, z.im.add(&w.im, math)?, math)?,
            Subtract => Self::value(z.re.sub(&w.re, math)?, z.im.sub(&w.im, math)?, math)?,
            Multiply => z.mul(&w, math)?.into_value(math)?,
            Divide => z.div(&w, math)?,
            Invert => Value::from(1_i64).div(last, context)?,
            Negate | Floor | Ceil | Truncate | Round | Approximate | Float => {
                z.map(partwise, math)?
            }
            RoundTo if matches!(last, Value::Number(_)) => z.map(partwise, math)?,
            RealPart => z.re.into(),
            ImaginaryPart => z.im.into(),
            Conjugate => Value::object(z.conjugate(math)?),
            Absolute => z.re.hypot(&z.im, math)?.into(),
            Hypot => z.norm(math)?.add(&w.norm(math)?, math)?.sqrt(math)?.into(),
            Argument => z.im.atan2(&z.re, math)?.into(),
            Sign => last.div(&last.apply(Absolute, context)?, context)?,
            _ => return functions::apply(operator, &operands[0], last, context),
        }))
    }

    /// Adds it as `3+4i`, with `write` for each part.
    pub(super) fn write_with(&self, out: &mut String, write: WriteNumber) -> Result<()> {
        let mut imaginary = String::new();
        write(&mut imaginary, &self.im)?;
        if !matches!(self.re, Number::Small(0)) {
            write(out, &self.re)?;
            out.push_str(if imaginary.starts_with(['-', '+']) {
                ""
            } else {
                "+"
            });
        }
        out.extend([&imaginary, "i"]);
        Ok(())
    }
}

impl Object for Complex {
    fn kind(&self) -> &'static str {
        "a complex number"
    }

    fn write(&self, out: &mut String, form: Form, context: &Context) -> Result<()> {
        let part = |part: &Number| Value::from(part.clone()).to_form(form, context);
        match form {
            Form::Bare | Form::Quoted => {
                return self.write_with(out, &|out, part| write_displayed(out, part, context.math));
            }
            Form::Json => {
                let (re, im) = (part(&self.re)?, part(&self.im)?);
                out.extend(["{\"re\":", &re, ",\"im\":", &im, "}"]);
            }
            Form::Source => match (part(&self.re)?, part(&self.im)?) {
                (re, im) if re.contains(' ') || im.contains(' ') => {
                    out.extend([&re, " ", &im, " 1i * +"]);
                }
                _ => self.write_with(out, &|out, number| {
                    Value::from(number.clone()).write(out, form, context)
                })?,
            },
        }
        Ok(())
    }

    fn equals(&self, other: &Value, context: &Context) -> Result<bool> {
        let Some(other) = other.downcast::<Self>() else {
            return Ok(false);
        };
        Ok(self.re.compare(&other.re, context.math)?.is_eq()
            && self.im.compare(&other.im, context.math)?.is_eq())
    }

    fn hash(&self, mut hasher: &mut dyn Hasher, context: &Context) -> Result<()> {
        self.re.hash_key(&mut hasher, context.math)?;
        Ok(self.im.hash_key(&mut hasher, context.math)?)
    }

    fn operate(&self, op: Operator, operands: &[Value], cx: &Context) -> Result<Option<Value>> {
        Self::apply(op, operands, cx)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.re.heap_bytes() + self.im.heap_bytes()
    }
}
