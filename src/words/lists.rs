//! Words on lists. Those that only count, index, cut or search work on texts too.

use std::cmp::Ordering;
use std::ops::Range;

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result, count};
use crate::value::{List, Number, Text, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("range", "a b -- xs", "The integers from a to b inclusive; none if b is less than a.",
        &[("1 5 range", "[1 2 3 4 5]"), ("5 1 range", "[]")], Function(range)),
    Word::new("len", "xs -- n", "How many items a list has, or characters a text.",
        &[("[7 8 9] len", "3"), ("\"größe\" len", "5")], Function(|call| Ok(length(call)?.into()))),
    Word::new("nth", "xs i -- x", "The item of a list, or character of a text, at a position: 0 is the first and -1 the last.",
        &[("[10 20 30] 0 nth", "10"), ("\"abc\" -1 nth", "c")], Function(nth)),
    Word::new("put", "xs i v -- ys", "The list with the item at position i replaced. Followed by `-> xs`, it takes constant time.",
        &[("[1 2 3] 1 9 put", "[1 9 3]")], Function(put)),
    Word::new("append", "xs v -- ys", "The list with an item added at the end.",
        &[("[1 2] 3 append", "[1 2 3]")], Function(append)),
    Word::new("concat", "xs ys -- zs", "Joins two lists, or two texts.",
        &[("[1] [2 3] concat", "[1 2 3]"), ("\"to\" \"day\" concat", "today")], Function(concat)),
    Word::new("reverse", "xs -- ys", "A list or a text, backwards.",
        &[("[1 2 3] reverse", "[3 2 1]"), ("\"live\" reverse", "evil")], Function(reverse)),
    Word::new("sort", "xs -- ys", "A list in rising order.",
        &[("[3 1/2 2] sort", "[0.5 2 3]")], Function(sort)),
    Word::new("take", "xs n -- ys", "The first n items or characters, or all if there are fewer.",
        &[("[1 2 3] 2 take", "[1 2]")], Function(take)),
    Word::new("skip", "xs n -- ys", "All but the first n items or characters.",
        &[("\"reckon\" 4 skip", "on")], Function(|call| slice(call, cut(call)?..length(call)?))),
    Word::new("find", "xs x -- i", "The first position of an item in a list, or of a text in a text; -1 if it is not there.",
        &[("[5 6 7] 7 find", "2"), ("\"hello\" \"z\" find", "-1")], Function(find)),
    Word::new("minimum", "xs -- x", "The least item of a list.",
        &[("[3 1 2] minimum", "1")], Function(|call| extreme(call, Ordering::Less))),
    Word::new("maximum", "xs -- x", "The greatest item of a list.",
        &[("[\"pear\" \"fig\"] maximum", "pear")], Function(|call| extreme(call, Ordering::Greater))),
    Word::new("tally", "xs -- pairs", "Each different item with how often it occurs, in order, with each kind together.",
        &[("[\"b\" \"a\" \"b\"] tally", "[[\"a\" 1] [\"b\" 2]]")], Function(tally)),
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
    if let (Some(first), Some(last)) = (first.to_i64(), last.to_i64()) {
        return Ok(List::from(Vec::from_iter(first..=last)).into());
    }
    Text::check_size(length.saturating_mul(first.heap_bytes()))
        .map_err(|_| Diagnostic::new("these numbers together would be past the limit of 1 GiB"))?;
    let items = (0..length).map(|step| Ok(first.add(&Number::from(step), math)?.into()));
    Ok(List::try_gather(items, math.budget)?.into())
}

#[inline]
fn length(call: &Call) -> Result<usize> {
    match &call.args[0] {
        Value::List(list) => Ok(list.len()),
        Value::Text(text) => Ok(text.char_count()),
        _ => Err(call.wrong(0, "a list or a text")),
    }
}

/// The second input, as an index into the first.
#[inline]
fn position(call: &Call) -> Result<usize> {
    let (length, typed) = (length(call)?, call.integer(1)?);
    let index = if typed < 0 {
        typed + length as i64
    } else {
        typed
    };
    usize::try_from(index)
        .ok()
        .filter(|&index| index < length)
        .ok_or_else(|| {
            let unit = if let Value::Text(_) = call.args[0] {
                "character"
            } else {
                "item"
            };
            let (kind, size) = (call.args[0].kind(), count(length, unit));
            Diagnostic::new(format!("there is no position {typed} in {kind} of {size}"))
                .help("positions count from 0, and -1 is the last")
        })
}

fn cut(call: &Call) -> Result<usize> {
    Ok(length(call)?.min(call.count(1)?))
}

fn slice(call: &Call, part: Range<usize>) -> Result<Value> {
    call.context.charge_items(part.len())?;
    match &call.args[0] {
        Value::Text(text) => {
            if text.len() > text.char_count() {
                call.context.charge_bytes(part.end / 8)?;
            }
            Ok(text[text.offset(part.start)..text.offset(part.end)].into())
        }
        _ => Ok(call.list(0)?.slice(part).into()),
    }
}

/// Works in place where it can, so that a list serves as a stack.
fn take(call: &mut Call) -> Result<Value> {
    let length = cut(call)?;
    if let Value::List(list) = &mut call.args[0]
        && list.shorten(length)
    {
        return Ok(call.args[0].take());
    }
    slice(call, 0..length)
}

fn nth(call: &mut Call) -> Result<Value> {
    let index = position(call)?;
    match &call.args[0] {
        Value::List(list) => Ok(list.get(index).unwrap_or_default()),
        _ => slice(call, index..index + 1),
    }
}

fn put(call: &mut Call) -> Result<Value> {
    call.list(0)?;
    let (index, mut list) = (position(call)?, call.take_list(0)?);
    list.set(index, call.args[2].take(), call.math().budget)?;
    Ok(list.into())
}

fn append(call: &mut Call) -> Result<Value> {
    let mut list = call.take_list(0)?;
    list.push(call.args[1].take(), call.math().budget)?;
    Ok(list.into())
}

fn concat(call: &mut Call) -> Result<Value> {
    let context = call.context;
    match call.args {
        [Value::List(list), Value::List(more)] => list.extend(more, context.budget())?,
        [Value::Text(text), Value::Text(more)] => {
            // The first text is copied if it is shared, which is cheap beside scanning it.
            context.charge_bytes(more.len() + text.len() / 64)?;
            text.push(more)?;
        }
        [Value::List(_) | Value::Text(_), _] => return Err(call.wrong(1, call.args[0].kind())),
        _ => return Err(call.wrong(0, "a list or a text")),
    }
    Ok(call.args[0].take())
}

fn reverse(call: &mut Call) -> Result<Value> {
    length(call)?;
    if let Value::Text(_) = call.args[0] {
        return call.rewrite_text(3, |text| text.chars().rev().collect());
    }
    let mut list = call.take_list(0)?;
    list.reverse(call.math().budget)?;
    Ok(list.into())
}

fn sort(call: &mut Call) -> Result<Value> {
    let mut list = call.take_list(0)?;
    list.sort(call.context)?;
    Ok(list.into())
}

fn find(call: &mut Call) -> Result<Value> {
    call.context.charge_bytes(length(call)?)?;
    let found = match (&call.args[0], &call.args[1]) {
        (Value::Text(text), _) => text
            .find(&**call.text(1)?)
            .map(|offset| text[..offset].chars().count()),
        (_, wanted) => match (call.list(0)?.integers(), wanted.to_i64()) {
            (Some(items), Some(wanted)) => items.iter().position(|&item| item == wanted),
            _ => search(call, wanted)?,
        },
    };
    Ok(found.map_or(Value::from(-1i64), Value::from))
}

fn search(call: &Call, wanted: &Value) -> Result<Option<usize>> {
    for (index, item) in call.list(0)?.iter().enumerate() {
        call.context.charge_bytes(1)?;
        if item.equals(wanted, call.context)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn extreme(call: &Call, better: Ordering) -> Result<Value> {
    let mut items = call.filled_list(0)?.iter();
    let first = items.next().unwrap_or_default();
    items.try_fold(first, |best, item| {
        call.context.charge_bytes(1)?;
        Ok(if item.compare(&best, call.context)? == better {
            item
        } else {
            best
        })
    })
}

fn tally(call: &mut Call) -> Result<Value> {
    let mut list = call.take_list(0)?;
    list.sort_by_kind(call.context)?;
    let mut runs: Vec<(Value, usize)> = Vec::new();
    for item in list.iter() {
        call.context.charge_items(1)?;
        match runs.last_mut() {
            Some((value, count)) if item.equals(value, call.context)? => *count += 1,
            _ => runs.push((item, 1)),
        }
    }
    let pairs = runs
        .into_iter()
        .map(|(value, count)| Ok(Value::from_iter([value, count.into()])));
    Ok(List::try_gather(pairs, call.math().budget)?.into())
}
