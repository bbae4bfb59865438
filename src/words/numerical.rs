//! Roots, integrals and derivatives of a block, and the rate of return.

use super::Action::{Function, WithBlock};
use super::BlockUse::Callback;
use super::blocks::BlockFunction;
use super::{Call, Word};
use crate::budget::Stop;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::number::{NumberError, Sampler};
use crate::value::{Number, Value};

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

/// Runs a numerical method on a block. If it ends on an error of the block's, that is the error.
fn sampling(
    call: &Call,
    block: BlockFunction,
    method: impl FnOnce(Sampler) -> std::result::Result<Number, NumberError>,
) -> Result<Option<Value>> {
    let mut failure = None;
    let outcome = method(&mut |x| {
        let value = block(x.into()).and_then(|value| match value {
            Value::Number(number) => Ok(number),
            other => Err(Diagnostic::new(format!(
                "the block of `{}` must leave a number, not {}",
                call.name,
                other.describe()
            ))),
        });
        failure = value.as_ref().err().cloned();
        value.map_err(|error| match error.is_limit || error.stop.is_some() {
            true => NumberError::Stopped(Stop::Interrupted),
            false => NumberError::Undefined,
        })
    });
    match (outcome, failure) {
        (Err(NumberError::Undefined | NumberError::Stopped(_)), Some(failure)) => Err(failure),
        (outcome, _) => Ok(Some(outcome?.into())),
    }
}

fn solve(call: &mut Call, block: BlockFunction) -> Result<Option<Value>> {
    let (low, high) = (call.number(0)?, call.number(1)?);
    sampling(call, block, |function| {
        low.solve(high, function, call.math())
    })
}

fn integrate(call: &mut Call, block: BlockFunction) -> Result<Option<Value>> {
    let (start, end) = (call.number(0)?, call.number(1)?);
    sampling(call, block, |function| {
        start.integrate(end, function, call.math())
    })
}

fn derivative(call: &mut Call, block: BlockFunction) -> Result<Option<Value>> {
    let x = call.number(0)?;
    sampling(call, block, |function| x.derivative(function, call.math()))
}

fn irr(call: &mut Call) -> Result<Value> {
    let flows = call.list(0)?.iter().map(|flow| match flow {
        Value::Number(number) => Ok(number),
        _ => Err(call.wrong(0, "a list of amounts")),
    });
    let flows = flows.collect::<Result<Vec<_>>>()?;
    Ok(Number::rate_of_return(&flows, call.math())?.into())
}
