//! A binary heap in a plain list, with the least item first.
//!
//! Each word makes all its comparisons before it moves anything, so that one which fails leaves
//! the list as it was.

use super::Action::{Function, Pair};
use super::{Call, Word};
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::value::{Context, List, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("heap-push", "xs x -- ys", "Adds an item to a heap: a list that is empty, sorted, or made by these two words. Its least item is its first.",
        &[("[] 5 heap-push 2 heap-push 8 heap-push first", "2")], Function(push)),
    Word::new("heap-pop", "xs -- rest least", "Takes the least item out of a heap. Lists go item by item, so `[cost node]` pairs make a priority queue.",
        &[("[] [7 \"far\"] heap-push [1 \"near\"] heap-push heap-pop", "[[7 \"far\"]]\n[1 \"near\"]")], Pair(pop)),
];

fn parent(index: usize) -> usize {
    (index - 1) / 2
}

fn item(heap: &List, index: usize) -> Value {
    heap.get(index).unwrap_or_default()
}

/// Climbs from `place` towards the root for as long as `goes_on` holds.
fn rise(mut place: usize, goes_on: impl Fn(usize) -> Result<bool>) -> Result<usize> {
    while place > 0 && goes_on(place)? {
        place = parent(place);
    }
    Ok(place)
}

fn push(call: &mut Call) -> Result<Value> {
    let (heap, new, context) = (call.list(0)?, &call.args[1], call.context);
    let (mut hole, budget) = (heap.len(), context.budget());
    let place = rise(hole, |at| {
        Ok(new.compare(&item(heap, parent(at)), context)?.is_lt())
    })?;
    let (mut heap, new) = (call.take_list(0)?, call.args[1].take());
    heap.push(new.clone(), budget)?;
    if hole > place {
        while hole > place {
            heap.set(hole, item(&heap, parent(hole)), budget)?;
            hole = parent(hole);
        }
        heap.set(place, new, budget)?;
    }
    Ok(heap.into())
}

fn pop(call: &mut Call) -> Result<[Value; 2]> {
    let place = place_of_last(call.filled_list(0)?, call.context)?;
    let (mut heap, budget) = (call.take_list(0)?, call.context.budget());
    let last = heap.pop(budget)?.unwrap_or_default();
    let least = match heap.is_empty() {
        true => last,
        false => displace_upwards(&mut heap, place, last, budget)?,
    };
    Ok([heap.into(), least])
}

/// Where the last item goes once the first has left. It usually belongs near the bottom, so this
/// follows the lesser children all the way down and then climbs, which halves the comparisons.
fn place_of_last(heap: &List, context: &Context) -> Result<usize> {
    let (end, mut place) = (heap.len() - 1, 0);
    while 2 * place + 1 < end {
        let (left, right) = (2 * place + 1, 2 * place + 2);
        let goes_right =
            right < end && (item(heap, right).compare(&item(heap, left), context)?).is_lt();
        place = left + usize::from(goes_right);
    }
    let last = item(heap, end);
    rise(place, |at| {
        Ok(last.compare(&item(heap, at), context)?.is_lt())
    })
}

/// Puts `new` at `place`, moves each item from there to the root up a level, and gives the root.
fn displace_upwards(
    heap: &mut List,
    mut place: usize,
    mut new: Value,
    budget: &Budget,
) -> Result<Value> {
    loop {
        let old = item(heap, place);
        heap.set(place, new, budget)?;
        if place == 0 {
            return Ok(old);
        }
        (place, new) = (parent(place), old);
    }
}
