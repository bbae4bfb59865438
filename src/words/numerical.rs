//! Roots, integrals and derivatives of a block, and the rate of return.

use super::Action::{Function, WithBlock};
use super::BlockUse::Callback;
use super::blocks::BlockFunction;
use super::{Call, Word};
use crate::budget::Stop;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::number::{NumberError, Sampler};
use crate::value::{Complex, Number, Quantity, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("solve", "lo hi {x -- y} -- root", "A point between lo and hi at which the block is 0, proved by a change of sign. A pole or a jump is not a root.",
        &[("0 1 solve { dup cos swap - }", "0.73908513321516064166"), ("0 1 solve { 3 * 1 - }", "1/3")], WithBlock(Callback(solve))),
    Word::new("integrate", "a b {x -- y} -- area", "The integral of the block from a to b. Its error is an estimate: a spike narrower than a 2,000th of the range can be missed.",
        &[("0 1 integrate { dup * neg exp }", "0.7468241328124270254"), ("0 1 integrate { ln }", "-1")], WithBlock(Callback(integrate))),
    Word::new("derivative", "x {x -- y} -- slope", "The slope of the block at x.",
        &[("1 derivative { sin }", "0.5403023058681397174")], WithBlock(Callback(derivative))),
    Word::new("irr", "flows -- rate", "The rate of return at which cash flows, one period apart, are worth 0 today. Of several, it prefers a low positive one.",
        &[("[-100 60 60] irr", "0.13066238629180748526"), ("[-100 0 121] irr", "0.1")], Function(irr)),
];

/// The unit that a series of values shares, if they have one. A plain 0 goes with any.
#[derive(Default)]
struct SharedUnit {
    first: Option<Quantity>,
    has_plain: bool,
}

impl SharedUnit {
    /// The plain or complex amount of `value` in that unit.
    fn amount(&mut self, value: Value, call: &Call) -> Result<Value> {
        let amount = match value.downcast::<Quantity>() {
            Some(quantity) => {
                let first = self.first.get_or_insert_with(|| quantity.clone());
                quantity.amount_in(&first.unit, call.context)?
            }
            None => {
                self.has_plain |= value.to_i64() != Some(0);
                value
            }
        };
        if self.has_plain && self.first.is_some() {
            let message = format!("`{}` cannot mix plain numbers with quantities", call.name);
            return Err(Diagnostic::new(message));
        }
        Ok(amount)
    }

    fn number(&mut self, value: Value, call: &Call) -> Result<Number> {
        match self.amount(value, call)? {
            Value::Number(number) => Ok(number),
            other => Err(not_a_number(&other, call)),
        }
    }

    /// The amounts of the word's first `N` inputs, and their unit.
    fn of_inputs<const N: usize>(call: &Call) -> Result<([Number; N], Self)> {
        let (mut amounts, mut unit) = ([const { Number::Small(0) }; N], Self::default());
        for (amount, input) in amounts.iter_mut().zip(call.args.iter()) {
            *amount = unit.number(input.clone(), call)?;
        }
        Ok((amounts, unit))
    }

    fn attach(&self, amount: Value) -> Value {
        match &self.first {
            Some(first) => first.with(amount),
            None => amount,
        }
    }

    /// A change by one unit, which for a temperature is not itself a temperature.
    fn step(&self, call: &Call) -> Result<Value> {
        self.attach(1_i64.into())
            .sub(&self.attach(0_i64.into()), call.context)
    }
}

fn not_a_number(value: &Value, call: &Call) -> Diagnostic {
    let (name, found) = (call.name, value.describe());
    Diagnostic::new(format!(
        "`{name}` works on real numbers and quantities, not on {found}"
    ))
}

/// A numerical method, given the function to sample.
type Method<'a> = &'a dyn Fn(Sampler) -> std::result::Result<Number, NumberError>;

/// Runs a method on a function. If it ends on an error of the function's, that is the error.
fn run(method: Method, mut function: impl FnMut(Number) -> Result<Number>) -> Result<Number> {
    let mut failure = None;
    let outcome = method(&mut |x| {
        function(x).map_err(|error| {
            let is_final = error.is_limit || error.stop.is_some();
            failure = Some(error);
            match is_final {
                true => NumberError::Stopped(Stop::Interrupted),
                false => NumberError::Undefined,
            }
        })
    });
    match (outcome, failure) {
        (Err(NumberError::Undefined), Some(failure)) => Err(failure),
        (Err(NumberError::Stopped(_)), Some(failure))
            if failure.is_limit || failure.stop.is_some() =>
        {
            Err(failure)
        }
        (outcome, _) => Ok(outcome?),
    }
}

/// Runs a linear method on a block, and again for the imaginary part if that turns out to have one.
fn run_on_parts(
    method: Method,
    x: &SharedUnit,
    block: BlockFunction,
    call: &Call,
) -> Result<(Value, SharedUnit)> {
    let mut y = SharedUnit::default();
    let mut sample = |at: Number| {
        let amount = y.amount(block(x.attach(at.into()))?, call)?;
        Complex::of(&amount).ok_or_else(|| not_a_number(&amount, call))
    };
    let mut is_complex = false;
    let re = run(method, |at| {
        let Complex { re, im } = sample(at)?;
        is_complex |= im.to_i64() != Some(0);
        Ok(re)
    })?;
    let amount = match is_complex {
        true => Complex::value(re, run(method, |at| Ok(sample(at)?.im))?, call.math())?,
        false => re.into(),
    };
    Ok((amount, y))
}

fn solve(call: &mut Call, block: BlockFunction) -> Result<Option<Value>> {
    let (([low, high], x), mut y) = (SharedUnit::of_inputs(call)?, SharedUnit::default());
    let method: Method = &|function| low.solve(&high, function, call.math());
    let root = run(method, |at| y.number(block(x.attach(at.into()))?, call))?;
    Ok(Some(x.attach(root.into())))
}

fn integrate(call: &mut Call, block: BlockFunction) -> Result<Option<Value>> {
    let ([start, end], x) = SharedUnit::of_inputs(call)?;
    let method: Method = &|function| start.integrate(&end, function, call.math());
    let (area, y) = run_on_parts(method, &x, block, call)?;
    match x.first {
        Some(_) => y.attach(area).mul(&x.step(call)?, call.context).map(Some),
        None => Ok(Some(y.attach(area))),
    }
}

fn derivative(call: &mut Call, block: BlockFunction) -> Result<Option<Value>> {
    let ([at], x) = SharedUnit::of_inputs(call)?;
    let (slope, y) = run_on_parts(
        &|function| at.derivative(function, call.math()),
        &x,
        block,
        call,
    )?;
    let rise = slope.mul(&y.step(call)?, call.context)?;
    rise.div(&x.step(call)?, call.context).map(Some)
}

fn irr(call: &mut Call) -> Result<Value> {
    let mut unit = SharedUnit::default();
    let flows = call.list(0)?.iter().map(|flow| unit.number(flow, call));
    let flows = flows.collect::<Result<Vec<_>>>()?;
    Ok(Number::rate_of_return(&flows, call.math())?.into())
}
