//! Totals, averages and spreads of a list of numbers, quantities or dates.

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::number::Rounding;
use crate::value::{Context, Date, List, Number, Operator, Quantity, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("sum", "xs -- total", "The sum of a list of numbers or quantities; 0 if it is empty.",
        &[("1 100 range sum", "5050"), ("[$19.99 $5.01] sum", "$25.00")], Function(sum)),
    Word::new("product", "xs -- product", "The product of a list of numbers or quantities; 1 if it is empty.",
        &[("[2 3 7] product", "42"), ("[2m 50cm] product", "1m^2")], Function(product)),
    Word::new("mean", "xs -- x", "The average of a list of numbers, quantities or dates.",
        &[("[1 2 3 4] mean", "2.5"), ("[20degC 77degF] mean", "22.5degC")], Function(|call| mean(&sample(call, 0, 1)?, call.context))),
    Word::new("median", "xs -- x", "The middle of a list by size, or the mean of the middle two.",
        &[("[9 1 2] median", "2"), ("[9 1 2 3] median", "2.5")], Function(median)),
    Word::new("percentile", "xs p -- x", "The value that p percent of a list lies below, interpolated as spreadsheets do. p runs from 0 to 100.",
        &[("[1 2 3 4] 90 percentile", "3.7")], Function(percentile)),
    Word::new("variance", "xs -- x", "The variance of a sample, which divides by one less than its size.",
        &[("[1 3 5] variance", "4")], Function(|call| variance(call))),
    Word::new("stdev", "xs -- x", "The standard deviation of a sample: the square root of its `variance`.",
        &[("[1 3 5] stdev", "2"), ("[1 2] stdev", "0.7071067811865475244")],
        Function(|call| variance(call)?.apply(Operator::SquareRoot, call.context))),
    Word::new("fit", "xs ys -- line", "The straight line through points by least squares, as `[slope intercept]`. If the xs are dates, the intercept is at the first.",
        &[("[1 2 3] [3 5 7] fit", "[2 1]"), ("[0s 2s] [1m 4m] fit", "[1.5m/s 1m]")], Function(fit)),
    Word::new("correlation", "xs ys -- r", "Pearson's coefficient of correlation, from -1 to 1.",
        &[("[1 2 3] [1 3 2] correlation", "0.5")], Function(correlation)),
];

/// A list that arithmetic can be done on, and whether it holds only plain numbers.
fn checked<'a>(call: &'a Call, index: usize) -> Result<(&'a List, bool)> {
    let (list, mut is_plain) = (call.list(index)?, true);
    call.context.charge_bytes(list.len())?;
    if list.integers().is_some() {
        return Ok((list, true));
    }
    list.visit(|position, item| {
        is_plain &= matches!(item, Value::Number(_));
        if Quantity::amount_of(item).is_some() || item.downcast::<Date>().is_some() {
            return Ok(());
        }
        let (name, found) = (call.name, item.describe());
        let message =
            format!("`{name}` needs a list of numbers, but position {position} holds {found}");
        Err(match item {
            Value::Text(_) => {
                Diagnostic::new(message).help("`map { number }` turns texts into numbers")
            }
            Value::Null => {
                Diagnostic::new(message).help("`filter { null != }` leaves out what is missing")
            }
            _ => Diagnostic::new(message),
        })
    })?;
    Ok((list, is_plain))
}

fn numbers(list: &List) -> impl Iterator<Item = Number> {
    list.iter().filter_map(|item| match item {
        Value::Number(number) => Some(number),
        _ => None,
    })
}

/// A list of at least `least` items, with its quantities all in the unit of the first.
fn sample(call: &Call, index: usize, least: usize) -> Result<List> {
    let ((list, is_plain), context) = (checked(call, index)?, call.context);
    if list.len() < least {
        return Err(call.wrong(
            index,
            ["at least one item", "at least two items"][least - 1],
        ));
    }
    let mut quantities = list
        .iter()
        .filter_map(|item| item.downcast::<Quantity>().cloned());
    let Some(model) = (!is_plain).then(|| quantities.next()).flatten() else {
        return Ok(list.clone());
    };
    let convert = |item: Value| match item.downcast::<Quantity>() {
        Some(quantity) => Ok(model.with(quantity.amount_in(&model.unit, context)?)),
        None => model.with(0_i64.into()).add(&item, context),
    };
    List::try_gather(list.iter().map(convert), context.budget())
}

/// The sum of values. Plain numbers go through the quicker sum that they have.
fn total(items: impl Iterator<Item = Result<Value>>, context: &Context) -> Result<Value> {
    let mut others = Ok(Value::from(0_i64));
    let numbers = items.map_while(|item| match (item, &others) {
        (Ok(Value::Number(number)), _) => Some(number),
        (item, Ok(so_far)) => {
            others = (context.charge_items(1)).and_then(|()| so_far.add(&item?, context));
            others.is_ok().then_some(Number::Small(0))
        }
        (_, Err(_)) => None,
    });
    let numbers = Number::sum(numbers, context.math)?;
    others?.add(&numbers.into(), context)
}

fn sum(call: &mut Call) -> Result<Value> {
    sum_of(checked(call, 0)?.0, call.context)
}

fn sum_of(list: &List, context: &Context) -> Result<Value> {
    if let Some(integers) = list.integers() {
        return Ok(Number::from(integers.iter().map(|&n| i128::from(n)).sum::<i128>()).into());
    }
    // Prices are common enough to be read in place.
    let values = list.values();
    if values.is_none()
        && let Some(Value::Number(_)) = list.get(0)
    {
        let numbers = list.iter().filter_map(|item| {
            if let Value::Number(it) = item {
                Some(it)
            } else {
                None
            }
        });
        return Ok(Number::sum(numbers, context.math)?.into());
    }
    let leading = (values.as_deref().unwrap_or_default().iter()).map_while(|item| match item {
        Value::Number(number) => Some(number),
        _ => None,
    });
    let mut count = 0;
    let numbers = Number::sum(leading.inspect(|_| count += 1), context.math)?;
    match list.get(count) {
        None => Ok(numbers.into()),
        Some(item) if item.downcast::<Date>().is_some() => {
            Err(Diagnostic::new("dates have no sum"))
        }
        Some(_) => total(list.iter().map(Ok), context),
    }
}

fn product(call: &mut Call) -> Result<Value> {
    match checked(call, 0)? {
        (list, true) => Ok(Number::product(numbers(list), call.math())?.into()),
        (list, false) => list.iter().try_fold(Value::from(1_i64), |product, item| {
            call.context.charge_items(1)?;
            product.mul(&item, call.context)
        }),
    }
}

/// How far each item is from the first. Differences have a meaning where sums have none, as for
/// temperatures and dates; and from the mean instead, exact ones would all be long fractions.
fn offsets(list: &List, context: &Context) -> impl Iterator<Item = Result<Value>> {
    let first = list.get(0).unwrap_or_default();
    list.iter().map(move |item| item.sub(&first, context))
}

fn mean(list: &List, context: &Context) -> Result<Value> {
    if let Some(Value::Number(_)) = list.get(0) {
        return sum_of(list, context)?.div(&list.len().into(), context);
    }
    let offset = total(offsets(list, context), context)?.div(&list.len().into(), context)?;
    list.get(0).unwrap_or_default().add(&offset, context)
}

/// The sum of the products of the distances from the two means.
fn comoment(xs: &List, ys: &List, context: &Context) -> Result<Value> {
    /// The offsets are needed twice, so this many at a time are kept.
    const BATCH: usize = 4096;
    let times = |x: &Value, y: &Value| match x {
        Value::Number(_) => x.mul(y, context),
        _ => x.apply(Operator::Conjugate, context)?.mul(y, context),
    };
    let (mut across, mut up) = (offsets(xs, context), offsets(ys, context));
    let (mut x, mut y, mut products) = (Vec::new(), Vec::new(), Vec::new());
    for _ in (0..xs.len()).step_by(BATCH) {
        context.charge_items(BATCH.min(xs.len()))?;
        let dx: Vec<Value> = across.by_ref().take(BATCH).collect::<Result<_>>()?;
        let dy = match std::ptr::eq(xs, ys) {
            true => dx.clone(),
            false => up.by_ref().take(BATCH).collect::<Result<_>>()?,
        };
        products.push(total(
            dx.iter().zip(&dy).map(|(x, y)| times(x, y)),
            context,
        )?);
        x.push(total(dx.into_iter().map(Ok), context)?);
        y.push(total(dy.into_iter().map(Ok), context)?);
    }
    let [x, y, products] = [x, y, products].map(|it| total(it.into_iter().map(Ok), context));
    let excess = times(&x?, &y?)?.div(&xs.len().into(), context)?;
    products?.sub(&excess, context)
}

fn variance(call: &Call) -> Result<Value> {
    let list = sample(call, 0, 2)?;
    comoment(&list, &list, call.context)?.div(&(list.len() - 1).into(), call.context)
}

fn median(call: &mut Call) -> Result<Value> {
    if let (list, true) = checked(call, 0)? {
        call.context.charge_items(list.len())?;
        return Ok(Number::median(numbers(list).collect(), call.math())?.into());
    }
    quantile(call, &Number::Small(50))
}

fn percentile(call: &mut Call) -> Result<Value> {
    let (percent, math) = (call.number(1)?, call.math());
    let is_outside =
        percent.signum(math)?.is_lt() || percent.compare(&Number::Small(100), math)?.is_gt();
    match is_outside {
        true => Err(call.wrong(1, "a number from 0 to 100")),
        false => quantile(call, percent),
    }
}

fn quantile(call: &Call, percent: &Number) -> Result<Value> {
    let (mut list, context, math) = (sample(call, 0, 1)?, call.context, call.math());
    list.sort(context)?;
    let place = (percent.mul(&(list.len() - 1).into(), math)?).div(&Number::Small(100), math)?;
    let whole = place.round(Rounding::Floor, math)?;
    let (index, rest) = (
        whole.to_i64().unwrap_or(0) as usize,
        place.sub(&whole, math)?,
    );
    let below = list.get(index).unwrap_or_default();
    match list.get(index + 1) {
        Some(above) if rest.to_i64() != Some(0) => below.add(
            &above.sub(&below, context)?.mul(&rest.into(), context)?,
            context,
        ),
        _ => Ok(below),
    }
}

/// The two inputs, which must be of one length.
fn points(call: &Call) -> Result<[List; 2]> {
    let (xs, ys) = (sample(call, 0, 2)?, sample(call, 1, 2)?);
    if xs.len() != ys.len() {
        let message = format!(
            "these lists differ in length: {} and {}",
            xs.len(),
            ys.len()
        );
        return Err(Diagnostic::new(message));
    }
    Ok([xs, ys])
}

/// The sum of the squared distances from the mean, which must not be 0.
fn spread(list: &List, call: &Call, index: usize) -> Result<Value> {
    let spread = comoment(list, list, call.context)?;
    match spread.compare(&0_i64.into(), call.context)?.is_eq() {
        true => Err(call.wrong(index, "values that are not all the same")),
        false => Ok(spread),
    }
}

fn fit(call: &mut Call) -> Result<Value> {
    let ([xs, ys], context) = (points(call)?, call.context);
    let slope = comoment(&xs, &ys, context)?.div(&spread(&xs, call, 0)?, context)?;
    let centre = mean(&xs, context)?;
    let zero = match centre.downcast::<Quantity>() {
        Some(quantity) => quantity.with(0_i64.into()),
        None if centre.downcast::<Date>().is_some() => xs.get(0).unwrap_or_default(),
        None => 0_i64.into(),
    };
    let rise = slope.mul(&centre.sub(&zero, context)?, context)?;
    let intercept = mean(&ys, context)?.sub(&rise, context)?;
    Ok(List::gather([slope, intercept])?.into())
}

fn correlation(call: &mut Call) -> Result<Value> {
    let ([xs, ys], context) = (points(call)?, call.context);
    let spreads = spread(&xs, call, 0)?.mul(&spread(&ys, call, 1)?, context)?;
    comoment(&xs, &ys, context)?.div(&spreads.apply(Operator::SquareRoot, context)?, context)
}
