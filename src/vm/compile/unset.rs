//! The globals in registers that may not have been set yet, at one point in the code.

use rustc_hash::FxHashSet;

use crate::vm::step::Register;

#[derive(Default)]
pub(super) struct MaybeUnset {
    registers: FxHashSet<Register>,
    /// Those that have been set since the start, in order.
    set: Vec<Register>,
}

impl MaybeUnset {
    pub fn add(&mut self, register: Register) {
        self.registers.insert(register);
    }

    pub fn contains(&self, register: Register) -> bool {
        self.registers.contains(&register)
    }

    pub fn set(&mut self, register: Register) {
        self.set.extend(self.registers.take(&register));
    }

    /// This point, for [`MaybeUnset::rewind`].
    pub fn mark(&self) -> usize {
        self.set.len()
    }

    /// Forgets what has been set since `mark`.
    pub fn rewind(&mut self, mark: usize) {
        self.registers.extend(self.set.drain(mark..));
    }
}
