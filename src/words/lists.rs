//! Words on lists. Those that only count, index, cut or search work on texts too.

use std::cmp::Ordering;
use std::ops::Range;

use super::Action::{Function, Pair};
use super::{Call, Intrinsic, Word};
use crate::diagnostic::Result;
use crate::value::{List, Map, Value, sort_by};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("len", "xs -- n", "How many items a list or a map has, or characters a text.",
        &[("[7 8 9] len", "3"), ("\"größe\" len", "5")], Function(len)).known_as(Intrinsic::Length),
    Word::new("nth", "xs i -- x", "The item of a list, or character of a text, at a position: 0 is the first and -1 the last.",
        &[("[10 20 30] 0 nth", "10"), ("\"abc\" -1 nth", "c")], Function(nth)).known_as(Intrinsic::Nth),
    Word::new("put", "xs i v -- ys", "Replaces the item at a position of a list, or sets the value for a key of a map. For a list, a list of positions is a path.",
        &[("[1 2 3] 1 9 put", "[1 9 3]"), ("[[1 2] [3 4]] [1 0] 9 put", "[[1 2] [9 4]]")], Function(put)).known_as(Intrinsic::Put),
    Word::new("append", "xs v -- ys", "The list with an item added at the end.",
        &[("[1 2] 3 append", "[1 2 3]")], Function(append)).known_as(Intrinsic::Append),
    Word::new("concat", "xs ys -- zs", "Joins two lists or two texts, or merges two maps, of which the second wins.",
        &[("[1] [2 3] concat", "[1 2 3]"), ("\"to\" \"day\" concat", "today")], Function(concat)).known_as(Intrinsic::Concat),
    Word::new("reverse", "xs -- ys", "A list or a text, backwards.",
        &[("[1 2 3] reverse", "[3 2 1]"), ("\"live\" reverse", "evil")], Function(reverse)),
    Word::new("sort", "xs -- ys", "A list in rising order.",
        &[("[3 1/2 2] sort", "[0.5 2 3]")], Function(sort)),
    Word::new("take", "xs n -- ys", "The first n items or characters, or all if there are fewer.",
        &[("[1 2 3] 2 take", "[1 2]")], Function(|call| keep(call, 0..cut(call)?))),
    Word::new("skip", "xs n -- ys", "All but the first n items or characters.",
        &[("\"reckon\" 4 skip", "on")], Function(|call| keep(call, cut(call)?..length(call)?))),
    Word::new("slice", "xs from upto -- ys", "The items or characters from one position up to another, which is left out. A negative one counts from the end.",
        &[("[1 2 3 4] 1 3 slice", "[2 3]"), ("\"[note]\" 1 -1 slice", "note")], Function(slice)).known_as(Intrinsic::Slice),
    Word::new("first", "xs -- x", "The first item of a list, or character of a text.",
        &[("[5 6 7] first", "5")], Function(|call| end(call, 0))).known_as(Intrinsic::First),
    Word::new("last", "xs -- x", "The last item of a list, or character of a text.",
        &[("[5 6 7] last", "7")], Function(|call| end(call, -1))).known_as(Intrinsic::Last),
    Word::new("pop", "xs -- rest x", "Takes the last item off a list, or character off a text.",
        &[("[5 6 7] pop", "[5 6]\n7")], Pair(pop)).known_as(Intrinsic::Pop),
    Word::new("shift", "xs -- rest x", "Takes the first item off a list, or character off a text.",
        &[("[5 6 7] shift", "[6 7]\n5")], Pair(shift)),
    Word::new("contains?", "xs x -- p", "Whether an item is in a list, a text in a text, or a key in a map.",
        &[("[5 6 7] 6 contains?", "true"), ("\"hello\" \"ell\" contains?", "true")], Function(contains)),
    Word::new("find", "xs x -- i", "The first position of an item in a list, or of a text in a text; -1 if it is not there.",
        &[("[5 6 7] 7 find", "2"), ("\"hello\" \"z\" find", "-1")], Function(find)),
    Word::new("minimum", "xs -- x", "The least item of a list.",
        &[("[3 1 2] minimum", "1")], Function(|call| extreme(call, Ordering::Less))),
    Word::new("maximum", "xs -- x", "The greatest item of a list.",
        &[("[\"pear\" \"fig\"] maximum", "pear")], Function(|call| extreme(call, Ordering::Greater))),
    Word::new("tally", "xs -- pairs", "Each different item with how often it occurs, in order, with each kind together.",
        &[("[\"b\" \"a\" \"b\"] tally", "[[\"a\" 1] [\"b\" 2]]")], Function(tally)),
];

#[inline]
pub(super) fn length(call: &Call) -> Result<usize> {
    match &call.args[0] {
        Value::List(list) => Ok(list.len()),
        Value::Text(text) => Ok(text.char_count()),
        _ => Err(call.wrong(0, "a list or a text")),
    }
}

fn len(call: &mut Call) -> Result<Value> {
    match &call.args[0] {
        Value::Map(map) => Ok(map.len().into()),
        _ => Ok(length(call)?.into()),
    }
}

fn cut(call: &Call) -> Result<usize> {
    Ok(length(call)?.min(call.count(1)?))
}

/// The part of the first input, a list or a text, at these positions.
fn keep(call: &mut Call, part: Range<usize>) -> Result<Value> {
    if let Value::Text(text) = &call.args[0] {
        return Ok(text.slice(part).into());
    }
    let mut list = call.take_list(0)?;
    list.keep(part, call.math().budget)?;
    Ok(list.into())
}

fn slice(call: &mut Call) -> Result<Value> {
    let length = length(call)?;
    let part = slice_range(call.integer(1)?, call.integer(2)?, length);
    keep(call, part)
}

/// The items that `slice` keeps of so many.
#[inline]
pub(crate) fn slice_range(from: i64, upto: i64, length: usize) -> Range<usize> {
    let [from, upto] = [from, upto].map(|position| {
        let from_start = position + if position < 0 { length as i64 } else { 0 };
        from_start.clamp(0, length as i64) as usize
    });
    from..upto.max(from)
}

/// The item at `position`, which is 0 or -1.
#[inline]
fn end(call: &Call, position: i64) -> Result<Value> {
    if length(call)? == 0 {
        return Err(call.wrong(0, "at least one item"));
    }
    call.args[0].item(&position.into(), call.context)
}

fn pop(call: &mut Call) -> Result<[Value; 2]> {
    let last = end(call, -1)?;
    Ok([keep(call, 0..length(call)? - 1)?, last])
}

fn shift(call: &mut Call) -> Result<[Value; 2]> {
    let first = end(call, 0)?;
    Ok([keep(call, 1..length(call)?)?, first])
}

fn nth(call: &mut Call) -> Result<Value> {
    length(call)?;
    call.integer(1)?;
    call.args[0].item(&call.args[1], call.context)
}

// The next three leave their first input as it was if they fail, which `try` relies on.

fn put(call: &mut Call) -> Result<Value> {
    match call.args {
        [Value::Map(_), ..] | [Value::List(_), Value::List(_), _] => {}
        [Value::List(_), ..] => _ = call.integer(1)?,
        _ => return Err(call.wrong(0, "a list or a map")),
    }
    let (key, value) = (call.args[1].clone(), call.args[2].take());
    call.args[0].put(key, value, call.context)?;
    Ok(call.args[0].take())
}

fn append(call: &mut Call) -> Result<Value> {
    match call.args {
        [Value::List(list), item] => list.push_from(item, call.context.budget())?,
        _ => return Err(call.wrong(0, "a list")),
    }
    Ok(call.args[0].take())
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
        [Value::Map(map), Value::Map(more)] => {
            // A key that cannot be compared is found before anything changes.
            more.iter()
                .try_for_each(|(key, _)| map.get(&key, context).map(drop))?;
            for (key, value) in more.iter() {
                map.insert(key, value, context)?;
            }
        }
        [Value::List(_) | Value::Text(_) | Value::Map(_), _] => {
            return Err(call.wrong(1, call.args[0].kind()));
        }
        _ => return Err(call.wrong(0, "a list, a text or a map")),
    }
    Ok(call.args[0].take())
}

fn reverse(call: &mut Call) -> Result<Value> {
    length(call)?;
    if let Value::Text(_) = call.args[0] {
        return call.rewrite_text(|text| text.chars().rev().collect());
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

fn contains(call: &mut Call) -> Result<Value> {
    Ok(match &call.args[0] {
        Value::Map(map) => map.get(&call.args[1], call.context)?.is_some().into(),
        _ => (find(call)?.to_i64() != Some(-1)).into(),
    })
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
    let list = call.filled_list(0)?;
    Ok(list
        .get(list.position_of_extreme(better, call.context)?)
        .unwrap_or_default())
}

fn tally(call: &mut Call) -> Result<Value> {
    let (context, mut counts) = (call.context, Map::default());
    call.list(0)?.visit(|_, item| {
        context.charge_items(1)?;
        let (slot, count) = counts.find_or_insert(item.clone(), 0i64.into(), context)?;
        counts.set_slot(slot, (count.to_i64().unwrap_or(0) + 1).into(), context)
    })?;
    (context.budget()).reserve(4 * counts.len() * size_of::<Value>())?;
    let mut counts = Vec::from_iter(counts.iter());
    sort_by(&mut counts, context.budget(), |a, b| {
        a.0.compare_by_kind(&b.0, context)
    })?;
    let pairs = counts
        .into_iter()
        .map(|(item, count)| Ok(Value::from_iter([item, count])));
    Ok(List::try_gather(pairs, context.budget())?.into())
}
