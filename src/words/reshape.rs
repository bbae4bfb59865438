//! Words that make a list of another shape.

use std::ops::Range;

use super::Action::Function;
use super::lists::length;
use super::{Call, Word};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{List, Map, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("repeat", "x n -- xs", "A list of n copies of a value.",
        &[("0 3 repeat", "[0 0 0]"), ("\"-\" 5 repeat \"\" join", "-----")], Function(repeat)),
    Word::new("zip", "xs ys -- pairs", "Pairs each item of a list with the one at its position in another, which must be as long.",
        &[("[1 2] [\"a\" \"b\"] zip", "[[1 \"a\"] [2 \"b\"]]")], Function(zip)),
    Word::new("enumerate", "xs -- pairs", "Each item as `[position item]`.",
        &[("[\"a\" \"b\"] enumerate", "[[0 \"a\"] [1 \"b\"]]")], Function(|call| pairs(call, (0..usize::MAX).map(Value::from), &call.items(0)?))),
    Word::new("flatten", "xs -- ys", "A list with each list in it replaced by its items. It removes one level.",
        &[("[[1 2] 3 [[4]]] flatten", "[1 2 3 [4]]")], Function(flatten)),
    Word::new("unique", "xs -- ys", "A list with only the first of any equal items.",
        &[("[3 1 3 2 1] unique", "[3 1 2]")], Function(unique)),
    Word::new("chunks", "xs n -- parts", "A list or a text cut into parts of n, of which the last may be shorter.",
        &[("[1 2 3] 2 chunks", "[[1 2] [3]]")], Function(chunks)),
    Word::new("windows", "xs n -- parts", "Every run of n neighbours in a list or a text.",
        &[("[1 2 3] 2 windows", "[[1 2] [2 3]]"), ("\"abc\" 2 windows", "[\"ab\" \"bc\"]")], Function(windows)),
];

fn repeat(call: &mut Call) -> Result<Value> {
    let (count, budget) = (call.count(1)?, call.context.budget());
    List::check_length(count)?;
    if let Some(integer) = call.args[0].to_i64() {
        budget.charge_bytes(count)?;
        budget.reserve(count * size_of::<i64>())?;
        return Ok(List::from(vec![integer; count]).into());
    }
    budget.reserve(count * size_of::<Value>())?;
    let copies = std::iter::repeat_n(&call.args[0], count).cloned();
    Ok(List::try_gather(copies.map(Ok), budget)?.into())
}

fn zip(call: &mut Call) -> Result<Value> {
    let (firsts, seconds) = (call.items(0)?, call.items(1)?);
    if firsts.len() != seconds.len() {
        let (first, second) = (firsts.len(), seconds.len());
        let message = format!("`zip` needs lists of one length, not {first} and {second}");
        return Err(Diagnostic::new(message).help("`take` shortens a list"));
    }
    pairs(call, firsts.iter(), &seconds)
}

fn pairs(call: &Call, firsts: impl Iterator<Item = Value>, seconds: &List) -> Result<Value> {
    let pairs = (firsts.zip(seconds.iter())).map(|(a, b)| Ok(List::gather([a, b])?.into()));
    Ok(List::try_gather(pairs, call.context.budget())?.into())
}

fn flatten(call: &mut Call) -> Result<Value> {
    let (mut flat, budget) = (List::default(), call.context.budget());
    for item in call.items(0)?.iter() {
        budget.charge_items(1)?;
        match item {
            Value::List(inner) => flat.extend(&inner, budget)?,
            other => flat.push(other, budget)?,
        }
    }
    Ok(flat.into())
}

fn unique(call: &mut Call) -> Result<Value> {
    let (mut seen, context) = (Map::default(), call.context);
    for item in call.list(0)?.iter() {
        context.charge_items(1)?;
        seen.insert(item, Value::Null, context)?;
    }
    Ok(List::gather(seen.iter().map(|(item, _)| item))?.into())
}

fn chunks(call: &mut Call) -> Result<Value> {
    let (length, size) = (length(call)?, part_size(call)?);
    let starts = (0..length).step_by(size);
    parts(call, starts.map(|start| start..length.min(start + size)))
}

fn windows(call: &mut Call) -> Result<Value> {
    let (length, size) = (length(call)?, part_size(call)?);
    let count = (length + 1).saturating_sub(size);
    if let Value::List(_) = call.args[0] {
        List::check_length(count.saturating_mul(size))?;
    }
    parts(call, (0..count).map(|start| start..start + size))
}

fn part_size(call: &Call) -> Result<usize> {
    match call.integer(1)? {
        ..1 => Err(call.wrong(1, "1 or more")),
        _ => call.count(1),
    }
}

fn parts(call: &Call, ranges: impl Iterator<Item = Range<usize>>) -> Result<Value> {
    let budget = call.context.budget();
    let part = |range: Range<usize>| match &call.args[0] {
        Value::Text(text) => {
            budget.charge_bytes(range.len())?;
            Ok(text.slice(range).into())
        }
        _ => sublist(call.list(0)?, range, budget).map(Value::from),
    };
    Ok(List::try_gather(ranges.map(part), budget)?.into())
}

/// A copy of the items in `range`.
pub(super) fn sublist(list: &List, range: Range<usize>, budget: &Budget) -> Result<List> {
    budget.charge_items(range.len())?;
    List::gather(range.map(|index| list.get(index).unwrap_or_default()))
}
