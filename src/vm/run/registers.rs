//! The registers of every active call.
//!
//! A register is one 64-bit *cell*. An even cell is a small integer, doubled, so that most
//! arithmetic works on it as it is. An odd cell is a boolean, or says that the value is in the
//! register's *box*. Writing an integer therefore never has anything to drop.

use crate::value::{Number, Value};

pub(super) const FALSE: i64 = 1;
pub(super) const TRUE: i64 = 3;
pub(super) const BOXED: i64 = 5;
pub(super) const UNSET: i64 = 7;

/// A frame is reached through a window of this many cells, which a `u16` cannot index past.
pub(super) const WINDOW: usize = 1 << 16;

/// Register 0 of a frame links it to its caller's, and its inputs follow.
pub(in crate::vm) const FIRST_INPUT: usize = 1;

/// The cell for a value that needs no box.
#[inline]
pub(in crate::vm) fn encode(value: &Value) -> Option<i64> {
    match value {
        Value::Number(Number::Small(integer)) => integer.checked_mul(2),
        Value::Bool(truth) => Some(truth_cell(*truth)),
        _ => None,
    }
}

/// The value of a cell that is not [`BOXED`].
#[inline]
pub(super) fn decode(cell: i64) -> Value {
    if cell & 1 == 0 {
        (cell >> 1).into()
    } else {
        (cell == TRUE).into()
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
    #[inline]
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

/// The boxes, which exist only as far up as they have been needed.
#[derive(Debug, Default)]
pub(super) struct Boxes(pub Vec<Value>);

impl Boxes {
    /// Stores a value for a register, and returns its cell.
    #[inline]
    pub fn store(&mut self, register: usize, value: Value) -> i64 {
        if let Some(cell) = encode(&value) {
            // It holds nothing to free.
            std::mem::forget(value);
            return cell;
        }
        if register >= self.0.len() {
            self.grow(register);
        }
        self.0[register] = value;
        BOXED
    }

    #[cold]
    fn grow(&mut self, register: usize) {
        self.0.resize_with(register + 16, Value::default);
    }

    #[inline(never)]
    pub fn copy_in(&mut self, register: usize, value: &Value) -> i64 {
        self.store(register, value.clone())
    }

    #[inline(never)]
    pub fn transfer(&mut self, from: usize, to: usize, take: bool) {
        let value = if take {
            self.0[from].take()
        } else {
            self.0[from].clone()
        };
        self.store(to, value);
    }

    #[inline(never)]
    pub fn release(&mut self, register: usize) {
        if let Some(value) = self.0.get_mut(register) {
            *value = Value::default();
        }
    }
}

#[derive(Debug, Default)]
pub(in crate::vm) struct Registers {
    pub(super) cells: Vec<i64>,
    pub(super) boxes: Boxes,
}

impl Registers {
    /// Sets up the outermost frame.
    pub fn start(&mut self, inputs: impl Iterator<Item = Value>) {
        if self.cells.is_empty() {
            // Zeroed pages cost nothing until they are touched.
            self.cells = vec![0; 2 * WINDOW];
        }
        inputs
            .zip(FIRST_INPUT..)
            .for_each(|(value, register)| self.set(register, value));
    }

    /// Lets go of every value, and of the memory that deep recursion took.
    pub fn finish(&mut self) {
        self.boxes.0.clear();
        if self.cells.len() > 2 * WINDOW {
            *self = Self::default();
        }
    }

    #[inline]
    pub fn set(&mut self, register: usize, value: Value) {
        self.cells[register] = self.boxes.store(register, value);
    }

    pub fn unset(&mut self, register: usize) {
        self.cells[register] = UNSET;
    }

    #[inline]
    pub(super) fn get(&mut self, register: usize, take: bool) -> Value {
        match self.cells[register] {
            BOXED if take => self.boxes.0[register].take(),
            BOXED => self.boxes.0[register].clone(),
            cell => decode(cell),
        }
    }

    pub fn take_if_set(&mut self, register: usize) -> Option<Value> {
        (self.cells[register] != UNSET).then(|| self.get(register, true))
    }
}
