//! The operators on quantities.

use super::unit::too_high;
use super::{Quantity, Unit, is_difference, is_plain_zero, rescale, unlike};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::number::{Angle, Settings};
use crate::value::{Context, Operator, Value};

/// An operator on numbers and at least one quantity; `None` if it is not defined on them.
pub(super) fn apply(
    operator: Operator,
    operands: &[Value],
    context: &Context,
) -> Result<Option<Value>> {
    use Operator::*;
    let (first, last) = (&operands[0], &operands[operands.len() - 1]);
    let (a, b) = (first.downcast::<Quantity>(), last.downcast::<Quantity>());
    if Quantity::amount_of(first)
        .and(Quantity::amount_of(last))
        .is_none()
    {
        return Ok(None);
    }
    let keeps_temperature = matches!(
        operator,
        Add | Subtract
            | Minimum
            | Maximum
            | Floor
            | Ceil
            | Truncate
            | Round
            | RoundTo
            | Approximate
            | Float
    );
    if !keeps_temperature && let Some(it) = [a, b].into_iter().flatten().find(is_temperature) {
        return Err(on_temperature(it));
    }
    let one = Value::from(1_i64);
    Ok(Some(match (operator, a, b) {
        (Add | Subtract, Some(a), Some(b)) => sum(operator, a, b, context)?,
        (Subtract, None, Some(b)) if is_temperature(&b) => return Err(on_temperature(b)),
        (Multiply | Divide, Some(a), Some(b)) => product(operator, a, b, context)?,
        (Multiply | Divide | RoundTo, Some(a), None) => {
            a.with(operator.apply(&[a.amount.clone(), last.clone()], context)?)
        }
        (Multiply, None, Some(b)) => b.with(first.mul(&b.amount, context)?),
        (Divide, None, Some(b)) => {
            let unit = b.unit.power(-1, context.math)?;
            Quantity::value(first.div(&b.amount, context)?, unit, context.math)?
        }
        (Invert, ..) => one.div(first, context)?,
        (Minimum | Maximum, ..) => operator.extreme(first, last, context)?,
        (Add | Subtract | Modulo | Remainder | Hypot, ..) => {
            let (model, amounts) = alike(first, last, context)?;
            model.with(operator.apply(&amounts, context)?)
        }
        (FloorDivide | Atan2, ..) => operator.apply(&alike(first, last, context)?.1, context)?,
        (Power, Some(a), None) => power(a, last, context)?,
        (Root, Some(a), None) => power(a, &one.div(last, context)?, context)?,
        (SquareRoot, Some(a), _) => power(a, &one.div(&2_i64.into(), context)?, context)?,
        (Sign | Argument, Some(a), _) => a.amount.apply(operator, context)?,
        (Sin | Cos | Tan, Some(a), _) if a.unit.measures("rad") => circular(operator, a, context)?,
        (
            Negate | Absolute | Floor | Ceil | Truncate | Round | Approximate | Float | RealPart
            | ImaginaryPart | Conjugate,
            Some(a),
            _,
        ) => a.with(a.amount.apply(operator, context)?),
        _ => return Ok(None),
    }))
}

fn is_temperature(quantity: &&Quantity) -> bool {
    quantity.unit.temperature_scale().is_some()
}

fn on_temperature(temperature: &Quantity) -> Diagnostic {
    let unit = &temperature.unit;
    let degree = unit.temperature_scale().map_or("K", |(degree, _)| degree);
    Diagnostic::new(format!(
        "this arithmetic has no meaning on a temperature in `{unit}`"
    ))
    .help(format_args!(
        "a difference is in `{degree}`, and `\"K\" to` counts from absolute zero"
    ))
}

/// The first of two operands that has a unit, and both amounts in that unit. A plain 0 fits any.
fn alike<'a>(a: &'a Value, b: &'a Value, context: &Context) -> Result<(&'a Quantity, [Value; 2])> {
    let (first, second) = (a.downcast::<Quantity>(), b.downcast::<Quantity>());
    match (first, second) {
        (Some(a), Some(b)) if b.is_comparable(&a.unit) => {
            Ok((a, [a.amount.clone(), b.amount_in(&a.unit, context)?]))
        }
        (Some(a), None) if is_plain_zero(b, context.math)? => {
            Ok((a, [a.amount.clone(), b.clone()]))
        }
        (None, Some(b)) if is_plain_zero(a, context.math)? => {
            Ok((b, [a.clone(), b.amount.clone()]))
        }
        _ => {
            let [a, b] = [first, second].map(|it| it.map(|quantity| &*quantity.unit));
            Err(unlike(a, b, context.math)?)
        }
    }
}

fn sum(operator: Operator, a: &Quantity, b: &Quantity, context: &Context) -> Result<Value> {
    let math = context.math;
    if a.unit.dimension() != b.unit.dimension() {
        return Err(unlike(Some(&a.unit), Some(&b.unit), math)?);
    }
    let Some((degree, _)) = b.unit.temperature_scale() else {
        let amount = rescale(&b.amount, &b.unit.size, &a.unit.size, math)?;
        return Ok(a.with(operator.apply(&[a.amount.clone(), amount], context)?));
    };
    match (operator, a.unit.temperature_scale(), is_difference(&a.unit)) {
        (Operator::Add, Some(_), _) | (Operator::Subtract, _, true) => Err(on_temperature(b)),
        (Operator::Add, _, true) => sum(operator, b, a, context),
        (Operator::Add, ..) => Ok(a.with(a.amount.add(&b.amount_in(&a.unit, context)?, context)?)),
        (_, Some((degree, _)), _) => {
            let amount = a.amount.sub(&b.amount_in(&a.unit, context)?, context)?;
            Quantity::value(amount, Unit::parse(degree, math)?, math)
        }
        _ => {
            let amount = a.amount_in(&b.unit, context)?.sub(&b.amount, context)?;
            Quantity::value(amount, Unit::parse(degree, math)?, math)
        }
    }
}

fn product(operator: Operator, a: &Quantity, b: &Quantity, context: &Context) -> Result<Value> {
    let (math, sign) = (
        context.math,
        if operator == Operator::Divide { -1 } else { 1 },
    );
    let amount = operator.apply(&[a.amount.clone(), b.amount.clone()], context)?;
    let size = a.unit.size.times(&b.unit.size, sign, math)?;
    let unit = a.unit.times(&b.unit, sign, math)?;
    Quantity::value(rescale(&amount, &size, &unit.size, math)?, unit, math)
}

fn power(base: &Quantity, exponent: &Value, context: &Context) -> Result<Value> {
    let math = context.math;
    let no_power = || {
        let (unit, exponent) = (&base.unit, exponent.describe());
        Diagnostic::new(format!(
            "`{unit}` to the power of {exponent} is no whole power of a unit"
        ))
        .help("`magnitude` drops the unit")
    };
    let fraction = match exponent {
        Value::Number(number) if !number.is_approximate() => number,
        _ => return Err(no_power()),
    };
    let count = fraction.numer(math)?.to_i64().ok_or_else(too_high)?;
    let degree = fraction
        .denom(math)?
        .to_i64()
        .and_then(|it| it.try_into().ok());
    let degree: i32 = degree.ok_or_else(no_power)?;
    let root = base.unit.root(degree, math)?.ok_or_else(no_power)?;
    let size = super::UnitSize::ONE.times(&root.size, degree, math)?;
    let amount = rescale(&base.amount, &base.unit.size, &size, math)?;
    let amount = Operator::Power.apply(&[amount, exponent.clone()], context)?;
    Quantity::value(amount, root.power(count, math)?, math)
}

/// An angle that is a rational part of a turn goes by degrees, in which `30deg sin` is exact.
fn circular(operator: Operator, angle: &Quantity, context: &Context) -> Result<Value> {
    let (name, unit) = match angle.unit.size.pi {
        0 => ("rad", Angle::Rad),
        _ => ("deg", Angle::Deg),
    };
    let amount = angle.amount_in(&*Unit::parse(name, context.math)?, context)?;
    let settings = &Settings {
        angle: unit,
        ..*context.math.settings
    };
    amount.apply(operator, &context.with_settings(settings))
}
