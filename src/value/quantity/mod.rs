//! Quantities: a plain or complex number with a unit. Money is one whose unit is a currency.

mod arithmetic;
mod constants;
mod simplify;
mod symbol;
mod table;
mod unit;

use std::cmp::Ordering;
use std::hash::Hasher;
use std::rc::Rc;

pub use constants::{CONSTANTS, constant};
use symbol::{Dimension, UnitSize};
pub use table::{CURRENCIES, Prefixes, UNITS, UnitEntry};
pub use unit::Unit;

use super::notation::{WriteNumber, write_noted};
use super::number::{Angle, MathContext};
use super::{Complex, Context, Form, Number, Object, Operator, Value};
use crate::diagnostic::{Diagnostic, Result};

/// The currencies whose amounts are often written with a decimal comma.
pub(super) const COMMA_CURRENCIES: [char; 3] = ['€', '₽', '₺'];

/// An amount of a unit that has a dimension.
#[derive(Clone, Debug)]
pub struct Quantity {
    /// A plain or a complex number.
    pub amount: Value,
    /// What it counts.
    pub unit: Rc<Unit>,
}

impl Quantity {
    /// A plain or complex `amount` of `unit`. It is a number if the unit has no dimension.
    pub fn value(amount: Value, unit: Rc<Unit>, math: MathContext) -> Result<Value> {
        if *unit.dimension() == Dimension::default() {
            return rescale(&amount, &unit.size, &UnitSize::ONE, math);
        }
        Ok(Value::object(Self { amount, unit }))
    }

    /// A quantity's amount, or a plain or complex number itself.
    pub fn amount_of(value: &Value) -> Option<&Value> {
        match value.downcast::<Self>() {
            Some(quantity) => Some(&quantity.amount),
            None => (matches!(value, Value::Number(_)) || value.downcast::<Complex>().is_some())
                .then_some(value),
        }
    }

    /// Another amount of the same unit.
    pub fn with(&self, amount: Value) -> Value {
        let unit = self.unit.clone();
        Value::object(Self { amount, unit })
    }

    /// `value` in another unit. A plain number is an angle, in the unit that is set.
    pub fn convert(value: &Value, unit: Rc<Unit>, context: &Context) -> Result<Value> {
        let angle;
        let math = context.math;
        let quantity = match value.downcast::<Self>() {
            Some(quantity) => quantity,
            None if unit.measures("rad") => {
                let name = match math.settings.angle {
                    Angle::Rad => "rad",
                    Angle::Deg => "deg",
                };
                let (amount, unit) = (value.clone(), Unit::parse(name, math)?);
                angle = Self { amount, unit };
                &angle
            }
            None => return Err(unlike(None, Some(&unit), math)?),
        };
        Self::value(quantity.amount_in(&unit, context)?, unit, math)
    }

    /// The amount in another unit of the same dimension.
    pub fn amount_in(&self, unit: &Unit, context: &Context) -> Result<Value> {
        if !self.is_comparable(unit) {
            return Err(unlike(Some(&self.unit), Some(unit), context.math)?);
        }
        let amount = rescale(
            &self.absolute(context)?,
            &self.unit.size,
            &unit.size,
            context.math,
        )?;
        match unit.temperature_scale() {
            Some((_, zero)) => amount.sub(&zero.into(), context),
            None => Ok(amount),
        }
    }

    /// Whether it is a length of time that the calendar has no fixed count of days for.
    pub(super) fn is_in_months(&self) -> bool {
        self.unit.measures("s") && (self.unit.has("month") || self.unit.has("yr"))
    }

    /// The amount, counted from absolute zero if it is a temperature.
    fn absolute(&self, context: &Context) -> Result<Value> {
        match self.unit.temperature_scale() {
            Some((_, zero)) => self.amount.add(&zero.into(), context),
            None => Ok(self.amount.clone()),
        }
    }

    /// Whether it can be given in `unit`. A temperature and a difference of two never can.
    fn is_comparable(&self, unit: &Unit) -> bool {
        let clash = |a: &Unit, b: &Unit| a.temperature_scale().is_some() && is_difference(b);
        self.unit.dimension() == unit.dimension()
            && !clash(&self.unit, unit)
            && !clash(unit, &self.unit)
    }

    /// Adds it as `5km`, `-$5` or `(3+4i)ohm`, with `write` for each number.
    pub(super) fn write_with(&self, out: &mut String, write: WriteNumber) -> Result<()> {
        let (mut amount, unit) = (String::new(), self.unit.to_string());
        self.amount.write_numbers(&mut amount, write)?;
        match (&self.amount, self.unit.currency()) {
            (Value::Number(_), Some(currency)) => {
                let (sign, digits) = amount.split_at(usize::from(amount.starts_with(['-', '+'])));
                out.extend([sign, currency, digits, &unit[currency.len()..]]);
            }
            (Value::Number(_), None) => out.extend([amount, unit]),
            _ => out.extend(["(", &amount, ")", &unit]),
        }
        Ok(())
    }

    /// Adds a number with `write`, unless it is money that would have under two places. Three are
    /// made four where they could be taken for a group of thousands.
    fn write_amount(
        &self,
        out: &mut String,
        number: &Number,
        write: WriteNumber,
        math: MathContext,
    ) -> Result<()> {
        let start = out.len();
        write(out, number)?;
        let (written, currency) = (&out[start..], self.unit.currency());
        let places: i64 = match (currency, written.split_once('.').map_or(0, |it| it.1.len())) {
            _ if written.contains(['e', '/']) => return Ok(()),
            (Some(_), 0 | 1) => 2,
            (Some(sign), 3) if sign.starts_with(COMMA_CURRENCIES) => 4,
            _ => return Ok(()),
        };
        out.truncate(start);
        Ok(number.write_fixed(out, &places.into(), math)?)
    }

    fn write_source(&self, out: &mut String, context: &Context) -> Result<()> {
        let (amount, unit) = (self.amount.to_form(Form::Source, context)?, &self.unit);
        if !amount.contains(' ') {
            let source: WriteNumber =
                &|out, x| Value::from(x.clone()).write(out, Form::Source, context);
            return self.write_with(out, &|out, x| {
                self.write_amount(out, x, source, context.math)
            });
        }
        out.push_str(&match unit.temperature_scale() {
            Some((degree, _)) => format!("0{unit} {amount} 1{degree} * +"),
            None => format!("{amount} 1{unit} *"),
        });
        Ok(())
    }
}

impl Object for Quantity {
    fn kind(&self) -> &'static str {
        "a quantity"
    }

    fn write(&self, out: &mut String, form: Form, context: &Context) -> Result<()> {
        let math = context.math;
        match form {
            Form::Bare | Form::Quoted => {
                let decimal: WriteNumber = &|out, x| Ok(x.write_json(out, math)?);
                let auto: WriteNumber = &|out, x| self.write_amount(out, x, decimal, math);
                self.write_with(out, &|out, x| write_noted(out, x, math, auto))
            }
            Form::Json => {
                let (amount, unit) = (self.amount.to_form(form, context)?, self.unit.to_string());
                out.extend(["{\"magnitude\":", &amount, ",\"unit\":\"", &unit, "\"}"]);
                Ok(())
            }
            Form::Source => self.write_source(out, context),
        }
    }

    fn compare(&self, other: &Value, context: &Context) -> Result<Option<Ordering>> {
        let other = match other.downcast::<Self>() {
            Some(other) if other.is_comparable(&self.unit) => {
                other.amount_in(&self.unit, context)?
            }
            None if is_plain_zero(other, context.math)? => other.clone(),
            _ => return Ok(None),
        };
        match (&self.amount, other) {
            (Value::Number(a), Value::Number(b)) => Ok(Some(a.compare(&b, context.math)?)),
            _ => Ok(None),
        }
    }

    fn equals(&self, other: &Value, context: &Context) -> Result<bool> {
        match other.downcast::<Self>() {
            Some(other) if other.is_comparable(&self.unit) => {
                (self.amount).equals(&other.amount_in(&self.unit, context)?, context)
            }
            _ => Ok(false),
        }
    }

    fn hash(&self, hasher: &mut dyn Hasher, context: &Context) -> Result<()> {
        (self.unit.dimension().iter()).for_each(|power| hasher.write_i32(*power));
        rescale(
            &self.absolute(context)?,
            &self.unit.size,
            &UnitSize::ONE,
            context.math,
        )?
        .hash(hasher, context)
    }

    fn field(&self, name: &str, _: &Context) -> Result<Option<Value>> {
        match &*name.to_ascii_lowercase() {
            "magnitude" => Ok(Some(self.amount.clone())),
            "unit" => Ok(Some(self.unit.to_string().into())),
            _ => Err(Diagnostic::new(format!("a quantity has no field `{name}`"))
                .help("it has .magnitude .unit")),
        }
    }

    fn operate(&self, op: Operator, operands: &[Value], cx: &Context) -> Result<Option<Value>> {
        arithmetic::apply(op, operands, cx)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.amount.bytes()
    }
}

/// A plain or complex `amount` of one size, as an amount of another.
fn rescale(amount: &Value, from: &UnitSize, to: &UnitSize, math: MathContext) -> Result<Value> {
    if std::ptr::eq(from, to) {
        return Ok(amount.clone());
    }
    let factor = from.times(to, -1, math)?.factor(math)?;
    match (amount, amount.downcast::<Complex>()) {
        (_, Some(complex)) => complex.map(|part| part.mul(&factor, math), math),
        (Value::Number(number), _) => Ok(number.mul(&factor, math)?.into()),
        _ => unreachable!("an amount is a plain or a complex number"),
    }
}

fn is_plain_zero(value: &Value, math: MathContext) -> Result<bool> {
    Ok(matches!(value, Value::Number(x) if x.signum(math)?.is_eq()))
}

fn is_difference(unit: &Unit) -> bool {
    unit.has("deltaC") || unit.has("deltaF")
}

/// The error for two units that do not go together. `None` stands for a plain number.
fn unlike(a: Option<&Unit>, b: Option<&Unit>, math: MathContext) -> Result<Diagnostic> {
    let describe = |unit: Option<&Unit>| match unit {
        Some(unit) => unit.describe(math),
        None => Ok("a plain number".into()),
    };
    let error = Diagnostic::new(format!(
        "{} and {} do not measure the same thing",
        describe(a)?,
        describe(b)?
    ));
    let (a, b) = match (a, b) {
        (Some(a), Some(b)) => (a, b),
        (Some(unit), None) | (None, Some(unit)) => {
            return Ok(error.help(format_args!(
                "`1{unit} *` gives a number the unit, and `magnitude` drops it"
            )));
        }
        (None, None) => return Ok(error),
    };
    // The angle is the last base unit.
    let but_angle = |unit: &Unit| unit.dimension().split_last().map(|it| it.1.to_vec());
    let either = |name| a.has(name) || b.has(name);
    Ok(match (a.currency(), b.currency()) {
        (Some(a), Some(b)) if a != b => error.help(format_args!(
            "convert at a rate of your own, as in `{b}1 {a}1.10/{b} *`"
        )),
        _ if a.dimension() == b.dimension() => Diagnostic::new(format!(
            "of `{a}` and `{b}`, one is a temperature and one a difference"
        ))
        .help("add a difference to a temperature, or subtract one temperature from another"),
        _ if but_angle(a) == but_angle(b) => {
            error.help("an angle is a dimension: multiply or divide by `1rad` or `1rev`")
        }
        _ if either("C") || either("F") => error.help("temperatures are in `degC` and `degF`"),
        _ if either("lb") && (either("N") || either("lbf")) => error.help("`lbf` is the force"),
        _ => error,
    })
}
