//! Words that make a list of evenly spaced items. A loop over one of them builds no list.

use super::Action::Function;
use super::{Call, Intrinsic, Word};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{List, Number, Operator, Text, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("range", "a b -- xs", "The integers from a to b inclusive; none if b is less than a.",
        &[("1 5 range", "[1 2 3 4 5]"), ("5 1 range", "[]")], Function(range)).known_as(Intrinsic::Range),
    Word::new("steps", "a b step -- xs", "From a to b in steps, which may be negative or fractional. It includes b if it lands there.",
        &[("10 1 -3 steps", "[10 7 4 1]"), ("0 1 0.4 steps", "[0 0.4 0.8]")], Function(steps)).known_as(Intrinsic::Steps),
];

/// How many integers `range` would give.
pub(crate) fn range_length(call: &Call) -> Result<usize> {
    call.integer(0)?;
    call.integer(1)?;
    let length = (call.number(1)?.sub(call.number(0)?, call.math())?.to_f64() + 1.0) as usize;
    List::check_length(length).map(|()| length)
}

fn range(call: &mut Call) -> Result<Value> {
    let length = range_length(call)?;
    let (first, last, math) = (call.number(0)?, call.number(1)?, call.math());
    call.context.charge_bytes(length)?;
    Text::check_size(length.saturating_mul(first.heap_bytes())).map_err(|_| {
        Diagnostic::limit("these numbers together would be past the limit of 1 GiB")
    })?;
    math.budget.reserve(length * size_of::<i64>())?;
    if let (Some(first), Some(last)) = (first.to_i64(), last.to_i64()) {
        return Ok(List::from(Vec::from_iter(first..=last)).into());
    }
    let items = (0..length).map(|step| Ok(first.add(&Number::from(step), math)?.into()));
    Ok(List::try_gather(items, math.budget)?.into())
}

/// How many items `steps` would give, or `i64::MAX` if that is fewer.
pub(crate) fn steps_length(call: &Call) -> Result<usize> {
    let is_arithmetic = |value: &Value| matches!(value, Value::Number(_) | Value::Object(_));
    if let Some(culprit) = call.args.iter().position(|value| !is_arithmetic(value)) {
        return Err(call.wrong(culprit, "a number"));
    }
    let (context, [first, last, step]) = (call.context, [0, 1, 2].map(|at| call.args[at].clone()));
    if step.equals(&0i64.into(), context)? {
        return Err(call.wrong(2, "a number other than 0"));
    }
    let distance = Operator::Subtract.apply(&[last, first], context)?;
    let ratio = Operator::Divide.apply(&[distance, step], context)?;
    match Operator::Floor.apply(&[ratio], context)? {
        Value::Number(whole) => Ok((whole.to_f64() as i64).saturating_add(1).max(0) as usize),
        _ => Err(call.wrong(2, "the same kind of amount as the distance from a to b")),
    }
}

fn steps(call: &mut Call) -> Result<Value> {
    let (length, context) = (steps_length(call)?, call.context);
    let item = |index: usize| {
        let distance = Operator::Multiply.apply(&[call.args[2].clone(), index.into()], context)?;
        Operator::Add.apply(&[call.args[0].clone(), distance], context)
    };
    Ok(List::try_gather((0..length).map(item), context.budget())?.into())
}
