//! The registers of every active call.
//!
//! A register is one 64-bit *cell*. An even cell is a small integer, doubled, so that most
//! arithmetic works on it as it is. An odd cell is a boolean or a short decimal, or says that the
//! value is in the register's *box*. Writing a cell therefore never has anything to drop.

use std::borrow::Cow;
use std::cell::Cell;

use crate::value::{Number, Text, Value};

pub(super) const FALSE: i64 = 1;
pub(super) const TRUE: i64 = 3;
pub(super) const BOXED: i64 = 5;
pub(super) const UNSET: i64 = 7;

/// How many cells a [`Window`] shows.
pub(super) const WINDOW: usize = 1 << 16;

/// How many cells there are until deep calls need more.
const FIRST_CELLS: usize = 3 * WINDOW;

/// Register 0 of a frame links it to its caller's, and its inputs follow.
pub(super) const FIRST_INPUT: usize = 1;

/// The cells from the start of a frame: so many that a `u16` needs no bounds check.
#[derive(Clone, Copy)]
pub(super) struct Window<'a>(&'a [Cell<i64>; WINDOW]);

impl<'a> Window<'a> {
    #[inline(always)]
    pub fn at(cells: &'a [Cell<i64>], base: usize) -> Option<Self> {
        // No frame starts past 2³², and saying so spares a check for overflow.
        let base = base as u32 as usize;
        cells.get(base..base + WINDOW)?.first_chunk().map(Self)
    }

    #[inline(always)]
    pub fn get(self, register: u16) -> i64 {
        self.0[usize::from(register)].get()
    }

    #[inline(always)]
    pub fn set(self, register: u16, cell: i64) {
        self.0[usize::from(register)].set(cell);
    }
}

/// The cell for a value that needs no box.
#[inline]
pub(super) fn encode(value: &Value) -> Option<i64> {
    match value {
        Value::Number(number) => number_cell(number),
        Value::Bool(truth) => Some(truth_cell(*truth)),
        _ => None,
    }
}

/// A decimal's cell has its digits above the lowest byte, and its places, never 0, in bits 3 to 7.
#[inline(always)]
pub(super) fn number_cell(number: &Number) -> Option<i64> {
    match *number {
        Number::Small(integer) => integer.checked_mul(2),
        Number::Decimal(digits, places) => {
            Some(digits.checked_mul(256)? | i64::from(places) << 3 | 1)
        }
        _ => None,
    }
}

/// The number that a cell holds.
#[inline(always)]
pub(super) fn cell_number(cell: i64) -> Option<Number> {
    match cell as u8 >> 3 {
        _ if cell & 1 == 0 => Some(Number::Small(cell >> 1)),
        0 => None,
        places => Some(Number::Decimal(cell >> 8, places)),
    }
}

#[inline]
pub(super) fn truth_cell(truth: bool) -> i64 {
    if truth { TRUE } else { FALSE }
}

/// How a call gets back to its caller.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The index of the call.
    pub call: usize,
    /// The size of the caller's frame.
    pub frame: usize,
    /// The caller's register for a single result.
    pub result: u16,
}

impl Link {
    pub fn pack(self) -> i64 {
        self.call as i64 | i64::from(self.result) << 32 | (self.frame as i64) << 48
    }

    #[inline]
    pub fn unpack(cell: i64) -> Self {
        Self {
            call: cell as u32 as usize,
            result: (cell >> 32) as u16,
            frame: (cell as u64 >> 48) as usize,
        }
    }
}

/// The boxes, which exist only as far up as they have been needed. A box may hold a stale value,
/// so each method that reads one takes the register's cell as well as its place.
#[derive(Debug, Default)]
pub(super) struct Boxes(Vec<Value>);

impl Boxes {
    #[inline(always)]
    pub fn get(&self, place: usize, cell: i64) -> Option<&Value> {
        self.0.get(place).filter(|_| cell == BOXED)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, place: usize, cell: i64) -> Option<&mut Value> {
        self.0.get_mut(place).filter(|_| cell == BOXED)
    }

    #[inline(always)]
    pub fn number(&self, place: usize, cell: i64) -> Option<Cow<'_, Number>> {
        match self.get(place, cell) {
            Some(Value::Number(number)) => Some(Cow::Borrowed(number)),
            _ => cell_number(cell).map(Cow::Owned),
        }
    }

    #[inline(always)]
    pub fn text(&self, place: usize, cell: i64) -> Option<&Text> {
        if let Value::Text(text) = self.get(place, cell)? {
            Some(text)
        } else {
            None
        }
    }

    /// The register's value, moved out if `take` is set.
    #[inline]
    pub fn load(&mut self, place: usize, cell: i64, take: bool) -> Value {
        match cell {
            BOXED if take => self.0[place].take(),
            BOXED => self.0[place].clone(),
            _ => cell_number(cell).map_or((cell == TRUE).into(), Value::Number),
        }
    }

    /// Stores a value for a register, and returns its cell.
    #[inline(always)]
    pub fn store(&mut self, place: usize, value: Value) -> i64 {
        if let Some(cell) = encode(&value) {
            // It holds nothing to free.
            std::mem::forget(value);
            return cell;
        }
        std::mem::forget(std::mem::replace(self.emptied(place), value));
        BOXED
    }

    #[inline(always)]
    fn emptied(&mut self, place: usize) -> &mut Value {
        if place >= self.0.len() {
            self.grow(place);
        }
        self.0[place].release();
        &mut self.0[place]
    }

    #[cold]
    fn grow(&mut self, place: usize) {
        self.0.resize_with(place + 16, Value::default);
    }

    #[inline(never)]
    pub fn copy_in(&mut self, place: usize, value: &Value) -> i64 {
        self.store(place, value.clone())
    }

    #[inline(never)]
    pub fn transfer(&mut self, from: usize, to: usize, take: bool) {
        match &self.0[from] {
            _ if from == to => {}
            _ if take => {
                self.emptied(to);
                self.0.swap(from, to);
            }
            Value::List(list) => _ = self.store(to, list.clone().into()),
            other => _ = self.store(to, other.clone()),
        }
    }

    #[inline(never)]
    pub fn release(&mut self, place: usize) {
        if let Some(value) = self.0.get_mut(place) {
            value.release();
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Registers {
    pub cells: Vec<i64>,
    pub boxes: Boxes,
}

impl Registers {
    /// Sets up the outermost frame.
    pub fn start(&mut self, inputs: impl Iterator<Item = Value>) {
        if self.cells.is_empty() {
            // Zeroed pages cost nothing until they are touched.
            self.cells = vec![0; FIRST_CELLS];
        }
        inputs
            .zip(FIRST_INPUT..)
            .for_each(|(value, place)| self.set(place, Some(value)));
    }

    /// Lets go of every value, and of the memory that deep recursion took.
    pub fn finish(&mut self) {
        self.boxes.0.clear();
        if self.cells.len() > FIRST_CELLS {
            *self = Self::default();
        }
    }

    pub fn set(&mut self, place: usize, value: Option<Value>) {
        self.cells[place] = value.map_or(UNSET, |value| self.boxes.store(place, value));
    }

    pub fn take(&mut self, place: usize) -> Option<Value> {
        let cell = self.cells[place];
        (cell != UNSET).then(|| self.boxes.load(place, cell, true))
    }
}
