//! Words that take a map apart, or make one.

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{List, Map, Value, index_of};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("dict", "pairs -- m", "The map of a list of `[key value]` pairs. Of two equal keys, the later value wins.",
        &[("[[\"a\" 1] [2 true]] dict", "[a: 1, 2: true]")], Function(dict)),
    Word::new("keys", "m -- xs", "The keys of a map, in the order in which they came.",
        &[("[b: 1, a: 2] keys", "[\"b\" \"a\"]")], Function(|call| gather(call, |(key, _)| key))),
    Word::new("values", "m -- xs", "The values of a map, in the order of its keys.",
        &[("[b: 1, a: 2] values", "[1 2]")], Function(|call| gather(call, |(_, value)| value))),
    Word::new("items", "m -- pairs", "The `[key value]` pairs of a map.",
        &[("[b: 1, a: 2] items", "[[\"b\" 1] [\"a\" 2]]")], Function(|call| Ok(call.map(0)?.pairs(call.context)?.into()))),
    Word::new("remove", "m k -- n", "A map without a key, which it need not have, or a list without the item at a position.",
        &[("[b: 1, a: 2] \"b\" remove", "[a: 2]"), ("[5 6 7] 1 remove", "[5 7]")], Function(remove)),
];

fn gather(call: &Call, pick: fn((Value, Value)) -> Value) -> Result<Value> {
    let items = call.map(0)?.iter().map(|entry| Ok(pick(entry)));
    Ok(List::try_gather(items, call.context.budget())?.into())
}

fn dict(call: &mut Call) -> Result<Value> {
    let mut map = Map::default();
    call.items(0)?.visit(|position, item| {
        call.context.charge_items(1)?;
        match item {
            Value::List(pair) if pair.len() == 2 => {
                let [key, value] = [0, 1].map(|index| pair.get(index).unwrap_or_default());
                map.insert(key, value, call.context)
            }
            _ => Err(Diagnostic::new(format!(
                "`dict` needs `[key value]` pairs, but position {position} holds {}",
                item.describe()
            ))),
        }
    })?;
    Ok(map.into())
}

fn remove(call: &mut Call) -> Result<Value> {
    let (context, budget) = (call.context, call.context.budget());
    match call.args {
        [Value::Map(map), key] => _ = map.remove(key, context)?,
        [Value::List(list), _] => {
            let length = list.len();
            let index = index_of(call.integer(1)?, length);
            let index = index.ok_or_else(|| call.args[0].lacks(&call.args[1]))?;
            let mut list = call.take_list(0)?;
            if index == 0 {
                list.shift(budget)?;
            } else {
                let after = super::reshape::sublist(&list, index + 1..length, budget)?;
                list.keep(0..index, budget)?;
                list.extend(&after, budget)?;
            }
            return Ok(list.into());
        }
        _ => return Err(call.wrong(0, "a map or a list")),
    }
    Ok(call.args[0].take())
}
