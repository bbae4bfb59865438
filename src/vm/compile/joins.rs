//! Where paths meet, the values that may differ between them are in agreed registers; those
//! deeper in the stack stay as they are.

use rustc_hash::FxHashMap;

use super::lower::Lowering;
use crate::check::{Op, OpKind, any_op};
use crate::vm::step::Operand::{Constant, Keep};
use crate::vm::step::{Action, Label, Operand, Register};

/// A place where paths meet.
pub(super) struct Join {
    pub label: Label,
    /// The stack below the values that are passed.
    pub below: Vec<Operand>,
    /// The register for each of those values, added to as needed.
    pub registers: Vec<Register>,
    /// How many there are, once some path has come here.
    pub arrived: Option<usize>,
}

impl Lowering<'_> {
    /// Gets ready for `blocks`, which may change the top `count` values. Afterwards each of those
    /// has a register to itself, and nothing below them refers to a variable that may change.
    pub fn prepare<'b>(
        &mut self,
        blocks: impl IntoIterator<Item = &'b [Op]>,
        count: usize,
    ) -> Join {
        let base = self.stack.len() - count;
        blocks.into_iter().for_each(|ops| self.detach_assigned(ops));
        let mut references = FxHashMap::<Register, usize>::default();
        for register in self.stack.iter().filter_map(Operand::register) {
            *references.entry(register).or_default() += 1;
        }
        let mut registers = Vec::with_capacity(count);
        for place in base..self.stack.len() {
            let register = match self.stack[place].register() {
                Some(own) if !self.named[own] && references[&own] == 1 => own,
                shared => {
                    shared
                        .and_then(|shared| references.get_mut(&shared))
                        .into_iter()
                        .for_each(|n| *n -= 1);
                    self.temporary()
                }
            };
            let value = std::mem::replace(&mut self.stack[place], Keep(register));
            self.copy(register, value);
            registers.push(register);
        }
        self.join(base, registers)
    }

    /// Makes sure that nothing on the stack refers to a variable that `ops` assign.
    pub fn detach_assigned(&mut self, ops: &[Op]) {
        if self
            .stack
            .iter()
            .filter_map(Operand::register)
            .any(|held| self.named[held])
        {
            any_op(ops, &mut |op| {
                if let OpKind::Set(variable) = op
                    && let Some(register) = self.home(*variable)
                {
                    self.detach(register);
                }
                false
            });
        }
    }

    pub fn join(&mut self, base: usize, registers: Vec<Register>) -> Join {
        Join {
            label: self.label(),
            below: self.stack[..base].to_vec(),
            registers,
            arrived: None,
        }
    }

    /// Moves the top of the stack into the registers that `exit` expects.
    pub fn conform(&mut self, exit: &mut Join) {
        let base = exit.below.len();
        let count = self.stack.len() - base;
        while exit.registers.len() < count {
            exit.registers.push(self.temporary());
        }
        // The moves must act as if at once, so a value that one would overwrite is set aside.
        for (place, &register) in (base..self.stack.len()).zip(&exit.registers) {
            let value = std::mem::replace(&mut self.stack[place], Constant(0i64.into()));
            if !value.is(register) {
                self.detach(register);
                self.copy(register, value);
            }
        }
        self.stack.truncate(base);
        self.stack
            .extend(exit.registers[..count].iter().copied().map(Keep));
    }

    /// The same, keeping safe a `value` that has been popped. Returns where that then is.
    pub fn conform_around(&mut self, mut value: Operand, exit: &mut Join) -> Operand {
        if value
            .register()
            .is_some_and(|held| exit.registers.contains(&held))
        {
            value = Keep(self.copied(value));
        }
        self.conform(exit);
        value
    }

    pub fn go_to(&mut self, exit: &mut Join) {
        self.conform(exit);
        exit.arrived = Some(self.stack.len() - exit.below.len());
        self.jump(exit.label);
        self.live = false;
    }

    /// Goes on from `exit`, if anything leads there.
    pub fn arrive(&mut self, exit: Join) {
        self.place(exit.label);
        self.live = exit.arrived.is_some();
        self.stack = exit.below;
        self.stack.extend(
            exit.registers[..exit.arrived.unwrap_or(0)]
                .iter()
                .copied()
                .map(Keep),
        );
    }

    pub fn place(&mut self, label: Label) {
        self.emit(Action::Label(label), Vec::new(), Vec::new());
    }

    pub fn jump(&mut self, target: Label) {
        self.emit(Action::Jump(target), Vec::new(), Vec::new());
    }

    pub fn branch(&mut self, condition: Operand, when: bool, target: Label, keyword: &'static str) {
        self.emit(
            Action::Branch {
                when,
                target,
                keyword,
            },
            vec![condition],
            Vec::new(),
        );
    }
}
