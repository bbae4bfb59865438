//! A binary heap in a plain list, with the least item first.

use super::Action::{Function, Pair};
use super::{Call, Word};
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

/// Moves the item at `place` towards the root for as long as it is less than its parent.
fn sift_up(heap: &mut List, mut place: usize, context: &Context) -> Result<()> {
    while place > 0 && heap.compare_items(place, parent(place), context)?.is_lt() {
        heap.swap(place, parent(place), context.budget())?;
        place = parent(place);
    }
    Ok(())
}

fn push(call: &mut Call) -> Result<Value> {
    let mut heap = call.take_list(0)?;
    let place = heap.len();
    heap.push(call.args[1].take(), call.context.budget())?;
    sift_up(&mut heap, place, call.context)?;
    Ok(heap.into())
}

fn pop(call: &mut Call) -> Result<[Value; 2]> {
    let (context, budget) = (call.context, call.context.budget());
    let end = call.filled_list(0)?.len() - 1;
    let mut heap = call.take_list(0)?;
    heap.swap(0, end, budget)?;
    let least = heap.pop(budget)?.unwrap_or_default();
    // The item that is now first usually belongs near the bottom. Taking it all the way down, and
    // then back up, halves the comparisons.
    let mut place = 0;
    while 2 * place + 1 < end {
        let (left, right) = (2 * place + 1, 2 * place + 2);
        let goes_right = right < end && heap.compare_items(right, left, context)?.is_lt();
        let child = left + usize::from(goes_right);
        heap.swap(place, child, budget)?;
        place = child;
    }
    sift_up(&mut heap, place, context)?;
    Ok([heap.into(), least])
}
