//! The built-in words that take a block.

use std::cmp::Ordering;

use super::Action::WithBlock;
use super::BlockUse::{Count, Keys, Search, Update};
use super::{Call, Word};
use crate::diagnostic::Result;
use crate::value::{Context, List, Map, Value, sort_by};

/// A block that turns one value into another. Its errors already have their places.
pub type BlockFunction<'a> = &'a mut dyn FnMut(Value) -> Result<Value>;

/// Gives its next item, or `None` at the end.
pub type ItemStream = Box<dyn FnMut(&Context) -> Result<Option<Value>>>;

/// What a word does with its block. All but the last are compiled in place, as loops are.
#[derive(Clone, Copy, Debug)]
pub enum BlockUse {
    /// Gets a key for each item. The code is then given the items and their keys, as two lists.
    Keys(fn(&mut Call) -> Result<Value>),
    /// Counts the items that pass.
    Count,
    /// Tests items until one gives this boolean, which is then the result.
    Search(bool),
    /// Turns one item into its replacement. A third input is the default for a missing key.
    Update,
    /// Runs on each item of the stream that the code opens, as the block of `each` does.
    Stream(fn(&mut Call) -> Result<ItemStream>),
    /// The code calls the block as it likes, and gives a result if the word's effect has one.
    Callback(fn(&mut Call, BlockFunction) -> Result<Option<Value>>),
}

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("sort-by", "xs {x -- key} -- ys", "The items in the rising order of their keys. Those with equal keys keep their order.",
        &[("[\"pear\" \"fig\" \"plum\"] sort-by { len }", "[\"fig\" \"pear\" \"plum\"]")], WithBlock(Keys(sorted))),
    Word::new("min-by", "xs {x -- key} -- x", "The first item that has the least key.",
        &[("[-7 3] min-by { abs }", "3")], WithBlock(Keys(|call| extreme(call, Ordering::Less)))),
    Word::new("max-by", "xs {x -- key} -- x", "The first item that has the greatest key.",
        &[("[a: 1, b: 5] max-by { 1 nth }", "[\"b\" 5]")], WithBlock(Keys(|call| extreme(call, Ordering::Greater)))),
    Word::new("group-by", "xs {x -- key} -- groups", "A map from each key to the list of the items that have it.",
        &[("1 5 range group-by { 2 mod }", "[1: [1 3 5], 0: [2 4]]")], WithBlock(Keys(grouped))),
    Word::new("count", "xs {x -- p} -- n", "How many items pass a test.",
        &[("1 10 range count { 3 mod 0 == }", "3")], WithBlock(Count)),
    Word::new("any?", "xs {x -- p} -- p", "Whether some item passes a test. It stops at the first that does.",
        &[("[1 -2 3] any? { 0 < }", "true")], WithBlock(Search(true))),
    Word::new("all?", "xs {x -- p} -- p", "Whether every item passes a test. It stops at the first that does not.",
        &[("[1 -2 3] all? { 0 > }", "false")], WithBlock(Search(false))),
    Word::new("update", "c k {old -- new} -- d", "Changes the value for a key of a map, or the item at a position or a path of a list.",
        &[("[a: [1]] \"a\" update { 2 append }", "[a: [1 2]]")], WithBlock(Update)),
    Word::new("update-or", "c k default {old -- new} -- d", "The same as `update`, but a key that is missing starts from a default.",
        &[("[:] \"aba\" chars each { 0 update-or { 1 + } }", "[a: 2, b: 1]")], WithBlock(Update)),
];

fn sorted(call: &mut Call) -> Result<Value> {
    let (items, keys, context) = (call.list(0)?, call.list(1)?, call.context);
    context
        .budget()
        .reserve(3 * items.len() * size_of::<Value>())?;
    let mut keyed = Vec::from_iter(keys.iter().zip(0..items.len()));
    sort_by(&mut keyed, context.budget(), |a, b| {
        a.0.compare(&b.0, context)
    })?;
    let sorted = keyed
        .into_iter()
        .map(|(_, index)| Ok(items.get(index).unwrap_or_default()));
    Ok(List::try_gather(sorted, context.budget())?.into())
}

fn extreme(call: &Call, better: Ordering) -> Result<Value> {
    let items = call.filled_list(0)?;
    let best = call.list(1)?.position_of_extreme(better, call.context)?;
    Ok(items.get(best).unwrap_or_default())
}

fn grouped(call: &mut Call) -> Result<Value> {
    let (context, budget) = (call.context, call.context.budget());
    // Each key leads at first to the number of its group.
    let (mut numbers, mut groups) = (Map::default(), Vec::new());
    for (item, key) in call.list(0)?.iter().zip(call.list(1)?.iter()) {
        context.charge_items(1)?;
        let (number, _) = numbers.find_or_insert(key, Value::Null, context)?;
        groups.resize_with(numbers.len(), List::default);
        groups[number].push(item, budget)?;
    }
    for (slot, group) in groups.into_iter().enumerate() {
        numbers.set_slot(slot, group.into(), context)?;
    }
    Ok(numbers.into())
}
