//! The shortcuts on lists. Each gives `None`, having changed nothing, if it does not apply.

use super::registers::{BOXED, Boxes, FALSE, TRUE, encode, truth_cell};
use crate::value::{Items, MAX_ITEMS, Value};

/// The index that a cell holds. Anything but a small integer that is not negative is past any end.
#[inline(always)]
fn index(cell: i64) -> usize {
    (cell as u64)
        .rotate_right(1)
        .try_into()
        .unwrap_or(usize::MAX)
}

impl Boxes {
    /// The items of the list in a register whose cell is `cell`.
    #[inline(always)]
    pub fn items(&self, register: usize, cell: i64) -> Option<&Items> {
        match self.0.get(register) {
            Some(Value::List(list)) if cell == BOXED => Some(list.items()),
            _ => None,
        }
    }

    #[inline(always)]
    fn own_items(&mut self, register: usize, cell: i64) -> Option<&mut Items> {
        match self.0.get_mut(register) {
            Some(Value::List(list)) if cell == BOXED => list.items_mut(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn length(&self, register: usize, cell: i64) -> Option<i64> {
        let length = match self.0.get(register).filter(|_| cell == BOXED)? {
            Value::List(list) => list.len(),
            Value::Text(text) => text.char_count(),
            _ => return None,
        };
        Some(2 * length as i64)
    }

    /// The cell for an item; [`BOXED`] means that [`Boxes::fetch`] must be called.
    #[inline(always)]
    pub fn nth(&self, register: usize, cell: i64, position: i64) -> Option<i64> {
        match self.items(register, cell)? {
            Items::Integers(items) => items.get(index(position))?.checked_mul(2),
            Items::Bools(items) => Some(truth_cell(*items.get(index(position))?)),
            Items::Mixed(items) => Some(encode(items.get(index(position))?).unwrap_or(BOXED)),
        }
    }

    /// Copies an item into the box of `to`, and lets go of the list if `take` is set.
    #[inline(never)]
    pub fn fetch(&mut self, list: usize, position: i64, to: usize, take: bool) {
        if let Some(Items::Mixed(items)) = self.items(list, BOXED) {
            let item = items[index(position)].clone();
            if take {
                self.0[list] = Value::default();
            }
            self.store(to, item);
        }
    }

    #[inline(always)]
    pub fn put(&mut self, register: usize, cell: i64, position: i64, value: i64) -> Option<()> {
        match (self.own_items(register, cell)?, value) {
            (Items::Integers(items), _) if value & 1 == 0 => {
                *items.get_mut(index(position))? = value >> 1;
            }
            (Items::Bools(items), TRUE | FALSE) => *items.get_mut(index(position))? = value == TRUE,
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    pub fn append(&mut self, register: usize, cell: i64, value: i64) -> Option<()> {
        match (self.own_items(register, cell)?, value) {
            (Items::Integers(items), _) if value & 1 == 0 && items.len() < MAX_ITEMS => {
                items.push(value >> 1);
            }
            (Items::Bools(items), TRUE | FALSE) if items.len() < MAX_ITEMS => {
                items.push(value == TRUE)
            }
            _ => return None,
        }
        Some(())
    }
}
