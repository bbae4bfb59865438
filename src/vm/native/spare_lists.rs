//! Makes short lists of integers for native code, in the memory of those that it has let go of.

use crate::value::List;
use crate::vm::interpreter::Interpreter;

/// How many lists are kept for their memory.
const MAX_SPARE_LISTS: usize = 64;

impl Interpreter<'_> {
    /// A list of the integers in the first `count` cells.
    #[inline(always)]
    pub(super) fn integers_for_native(&mut self, count: usize) -> Option<List> {
        let exchange = &mut self.native.exchange;
        if exchange.spare_lists.is_empty() {
            self.environment.context.charge_items(1).ok()?;
        }
        Some(list_of(&exchange.cells[..count], &mut exchange.spare_lists))
    }

    /// A copy of a shared list that is about to change, if it is short; otherwise the list itself.
    #[inline(always)]
    pub(super) fn unshare_for_native(&mut self, list: List) -> List {
        let spares = &mut self.native.exchange.spare_lists;
        let copy = list
            .integers_to_copy()
            .map(|integers| list_of(&integers, spares));
        copy.unwrap_or(list)
    }

    /// Takes a reference to a list.
    #[inline(always)]
    pub(super) fn free_for_native(&mut self, mut list: List) {
        let spares = &mut self.native.exchange.spare_lists;
        if spares.len() < MAX_SPARE_LISTS && list.is_worth_refilling() {
            spares.push(list);
        }
    }
}

#[inline(always)]
fn list_of(integers: &[i64], spares: &mut Vec<List>) -> List {
    let reused = spares.pop().and_then(|spare| spare.refilled(integers));
    reused.unwrap_or_else(|| integers.to_vec().into())
}
