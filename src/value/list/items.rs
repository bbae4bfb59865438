//! The storage of a list, which is packed while all the items are of one simple kind.

use super::List;
use crate::value::versioned::{Size, Storage};
use crate::value::{Number, Value};

#[derive(Clone, Default)]
pub(in crate::value) struct Items {
    pub cells: Cells,
    /// How many cells at the front have been given up, so that a list can serve as a queue.
    pub start: usize,
}

/// How the cells of a list hold its items. It is the first byte of [`Cells`], for native code.
#[derive(Clone, Copy)]
pub(crate) enum Packing {
    Mixed,
    Integers,
    Bools,
    Doubles,
    Lists,
}

#[derive(Clone)]
#[repr(u8)]
pub(in crate::value) enum Cells {
    Mixed(Vec<Value>) = Packing::Mixed as u8,
    Integers(Vec<i64>) = Packing::Integers as u8,
    Bools(Vec<bool>) = Packing::Bools as u8,
    Doubles(Vec<Double>) = Packing::Doubles as u8,
    Lists(Vec<List>) = Packing::Lists as u8,
}

/// A finite double. Native code may leave a negative zero here, which stands for zero.
#[derive(Clone, Default)]
#[repr(transparent)]
pub(in crate::value) struct Double(f64);

impl From<Double> for Value {
    #[inline]
    fn from(Double(double): Double) -> Self {
        Number::Double(double + 0.0).into()
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::Mixed(Vec::new())
    }
}

/// The same code for each kind of cell.
macro_rules! any_cells {
    ($storage:expr, $cells:ident => $body:expr) => {
        match $storage {
            Cells::Mixed($cells) => $body,
            Cells::Integers($cells) => $body,
            Cells::Bools($cells) => $body,
            Cells::Doubles($cells) => $body,
            Cells::Lists($cells) => $body,
        }
    };
}
pub(super) use any_cells;

/// What a cell holds.
trait Cell: Clone + Default + Into<Value> {
    /// The value as a cell, or the value back if it is of another kind.
    fn pack(value: Value) -> Result<Self, Value>;
}

macro_rules! cells {
    ($($cell:ty: $pattern:pat => $item:expr,)+) => {$(
        impl Cell for $cell {
            #[inline(always)]
            fn pack(value: Value) -> Result<Self, Value> {
                match value {
                    $pattern => Ok($item),
                    other => Err(other),
                }
            }
        }
    )+};
}

cells! {
    i64: Value::Number(Number::Small(integer)) => integer,
    bool: Value::Bool(truth) => truth,
    Double: Value::Number(Number::Double(double)) => Double(double),
    List: Value::List(list) => list,
}

impl Cell for Value {
    #[inline(always)]
    fn pack(value: Value) -> Result<Self, Value> {
        Ok(value)
    }
}

#[derive(Clone)]
pub(in crate::value) enum Change {
    Set(usize, Value),
    PushBack(Value),
    PopBack,
    /// Only ever the undoing of a `PopFront`.
    PushFront(Value),
    PopFront,
}

#[inline(always)]
fn unpack(cell: impl Cell) -> Value {
    cell.into()
}

impl Items {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        any_cells!(&self.cells, cells => cells[self.start..].get(index).cloned().map(unpack))
    }

    /// Adds an item. The first decides how the list is packed, with room for `capacity` items.
    #[inline(always)]
    pub fn push(&mut self, value: Value, capacity: usize, size: &mut Size) {
        if size.len == 0 {
            self.pack_for(&value, capacity);
        }
        size.len += 1;
        size.add(&value);
        let pushed =
            any_cells!(&mut self.cells, cells => Cell::pack(value).map(|cell| cells.push(cell)));
        if let Err(value) = pushed {
            self.unpacked().push(value);
        }
    }

    /// The same, moving the item from where it lies. It leaves nothing to free there.
    #[inline(always)]
    pub fn push_from(&mut self, value: &mut Value, capacity: usize, size: &mut Size) {
        match (&mut self.cells, &*value) {
            (Cells::Integers(cells), Value::Number(Number::Small(integer))) => cells.push(*integer),
            (Cells::Mixed(cells), _) if !cells.is_empty() => {
                size.add(value);
                value.move_onto(cells);
            }
            _ => return self.push(value.take(), capacity, size),
        }
        size.len += 1;
    }

    fn pack_for(&mut self, first: &Value, capacity: usize) {
        let mut cells = match first {
            Value::Number(Number::Small(_)) => Cells::Integers(Vec::new()),
            Value::Bool(_) => Cells::Bools(Vec::new()),
            Value::Number(Number::Double(_)) => Cells::Doubles(Vec::new()),
            Value::List(_) => Cells::Lists(Vec::new()),
            _ => Cells::Mixed(Vec::new()),
        };
        if std::mem::discriminant(&cells) != std::mem::discriminant(&self.cells) || capacity > 0 {
            any_cells!(&mut cells, cells => cells.reserve_exact(capacity));
            *self = Self { cells, start: 0 };
        }
    }

    #[cold]
    fn unpacked(&mut self) -> &mut Vec<Value> {
        let values = any_cells!(&mut self.cells, cells => {
            let mut values = Vec::with_capacity(cells.capacity());
            values.extend(cells.drain(..).map(unpack));
            values
        });
        self.cells = Cells::Mixed(values);
        let Cells::Mixed(values) = &mut self.cells else {
            unreachable!("it was just unpacked")
        };
        values
    }

    #[inline(always)]
    pub fn replace(&mut self, index: usize, value: Value, size: &mut Size) -> Value {
        use std::mem::replace;
        let at = self.start + index;
        size.add(&value);
        let old = any_cells!(&mut self.cells, cells => {
            Cell::pack(value).map(|cell| unpack(replace(&mut cells[at], cell)))
        });
        let old = old.unwrap_or_else(|value| replace(&mut self.unpacked()[at], value));
        size.remove(&old);
        old
    }

    #[inline]
    fn pop_back(&mut self, size: &mut Size) -> Value {
        let last = any_cells!(&mut self.cells, cells => cells.pop().map(unpack));
        Self::removed(last.unwrap_or_default(), size)
    }

    #[inline]
    fn pop_front(&mut self, size: &mut Size) -> Value {
        let at = self.start;
        let first = any_cells!(&mut self.cells, cells => unpack(std::mem::take(&mut cells[at])));
        self.start += 1;
        if self.start > size.len.max(32) {
            let start = std::mem::take(&mut self.start);
            any_cells!(&mut self.cells, cells => drop(cells.drain(..start)));
        }
        Self::removed(first, size)
    }

    #[inline]
    fn removed(item: Value, size: &mut Size) -> Value {
        size.len -= 1;
        size.remove(&item);
        item
    }

    fn push_front(&mut self, value: Value, size: &mut Size) {
        if self.start == 0 {
            self.start = size.len / 2 + 1;
            any_cells!(&mut self.cells, cells => {
                cells.splice(..0, std::iter::repeat_n(Default::default(), self.start));
            });
        }
        self.start -= 1;
        size.len += 1;
        size.add(&self.get(0).unwrap_or_default());
        self.replace(0, value, size);
    }
}

impl Storage for Items {
    type Change = Change;

    #[inline(always)]
    fn apply(&mut self, change: Change, size: &mut Size) -> Change {
        match change {
            Change::Set(index, value) => Change::Set(index, self.replace(index, value, size)),
            Change::PushBack(value) => {
                self.push(value, 0, size);
                Change::PopBack
            }
            Change::PopBack => Change::PushBack(self.pop_back(size)),
            Change::PushFront(value) => {
                self.push_front(value, size);
                Change::PopFront
            }
            Change::PopFront => Change::PushFront(self.pop_front(size)),
        }
    }

    fn bytes(&self) -> usize {
        any_cells!(&self.cells, cells => size_of_val(cells.as_slice()))
    }
}
