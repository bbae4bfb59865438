//! Totals and averages of a list of numbers.

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Number, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("sum", "xs -- total", "The sum of a list of numbers; 0 if it is empty.",
        &[("1 100 range sum", "5050"), ("[19.99 5.01] sum", "25")], Function(|call| Ok(sum(call)?.into()))),
    Word::new("product", "xs -- product", "The product of a list of numbers; 1 if it is empty.",
        &[("[2 3 7] product", "42")], Function(|call| Ok(Number::product(numbers(call)?, call.math())?.into()))),
    Word::new("mean", "xs -- x", "The average of a list of numbers.",
        &[("[1 2 3 4] mean", "2.5")], Function(mean)),
    Word::new("median", "xs -- x", "The middle of a list of numbers by size, or the mean of the middle two.",
        &[("[9 1 2] median", "2"), ("[9 1 2 3] median", "2.5")],
        Function(median)),
    Word::new("stdev", "xs -- x", "The standard deviation of a sample, which divides by one less than its size.",
        &[("[1 3 5] stdev", "2"), ("[1 2] stdev", "0.7071067811865475244")],
        Function(|call| Ok(Number::stdev(numbers(call)?, call.math())?.into()))),
];

/// The items of the list, once all are known to be numbers.
fn numbers(call: &Call) -> Result<impl Iterator<Item = Number> + Clone> {
    let list = call.list(0)?;
    call.context.charge_bytes(list.len())?;
    let stranger = |(_, item): &(usize, Value)| !matches!(item, Value::Number(_));
    if let Some((position, item)) = list.iter().enumerate().find(stranger) {
        return Err(not_a_number(call, position, &item));
    }
    Ok(list.iter().filter_map(|item| match item {
        Value::Number(number) => Some(number),
        _ => None,
    }))
}

fn median(call: &mut Call) -> Result<Value> {
    let numbers = numbers(call)?;
    call.context.charge_items(call.list(0)?.len())?;
    let mut items = Vec::with_capacity(call.list(0)?.len());
    for number in numbers {
        call.context.charge_bytes(1)?;
        items.push(number);
    }
    Ok(Number::median(items, call.math())?.into())
}

fn not_a_number(call: &Call, position: usize, item: &Value) -> Diagnostic {
    let error = Diagnostic::new(format!(
        "`{}` needs a list of numbers, but position {position} holds {}",
        call.name,
        item.describe()
    ));
    match item {
        Value::Text(_) => error.help("`map { number }` turns texts into numbers"),
        _ => error,
    }
}

fn sum(call: &Call) -> Result<Number> {
    let list = call.list(0)?;
    call.context.charge_bytes(list.len())?;
    if let Some(integers) = list.integers() {
        return Ok(integers.iter().map(|&n| i128::from(n)).sum::<i128>().into());
    }
    // Prices are common enough to be read in place, and in one pass.
    let (mut count, values) = (0, list.values());
    let leading = (values.as_deref().unwrap_or_default().iter()).map_while(|item| match item {
        Value::Number(number) => Some(number),
        _ => None,
    });
    let total = Number::sum(leading.inspect(|_| count += 1), call.math())?;
    match list.get(count) {
        Some(item) => Err(not_a_number(call, count, &item)),
        None => Ok(total),
    }
}

fn mean(call: &mut Call) -> Result<Value> {
    let count = call.filled_list(0)?.len();
    Ok(sum(call)?.div(&count.into(), call.math())?.into())
}
