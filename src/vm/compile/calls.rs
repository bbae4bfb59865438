//! Lowers calls and returns, putting a small word's code in place of the call.

use std::rc::Rc;

use super::control::Then;
use super::lower::Lowering;
use crate::check::{Definition, OpKind, Slot, Variable, any_op};
use crate::vm::step::Operand::Keep;
use crate::vm::step::{Action, Origin};

/// The most ops in a word that is inlined, and the most that one function takes in that way.
const INLINE_OPS: usize = 60;
pub(super) const INLINE_BUDGET: usize = 600;

impl Lowering<'_> {
    pub fn call(&mut self, slot: Slot) {
        let definition = self.names.definition(slot);
        let mut size = 0;
        let too_long = any_op(&definition.body, &mut |_| {
            size += 1;
            size > INLINE_OPS.min(self.inline_budget)
        });
        if !too_long && !definition.uses.contains(&slot) && !self.is_inside(slot) {
            self.inline_budget -= size;
            return self.inline(definition);
        }
        let count = definition.effect.inputs;
        let mut inputs = self.pop_many(count);
        inputs.extend_from_slice(&self.shared);
        self.produce(
            Action::Call { slot, count },
            inputs,
            definition.effect.outputs,
        );
    }

    /// Whether the code being lowered is in the word in `slot`, or too deep in others to go on.
    fn is_inside(&self, slot: Slot) -> bool {
        const DEEPEST: usize = 6;
        let origins = self
            .location
            .outwards()
            .filter_map(|location| location.origin.as_ref());
        origins
            .enumerate()
            .any(|(depth, origin)| origin.definition.slot == slot || depth == DEEPEST)
    }

    fn inline(&mut self, definition: &Rc<Definition>) {
        let base = self.stack.len() - definition.effect.inputs;
        let (mut parameters, mut borrowed) =
            (self.pop_many(definition.parameters.len()), Vec::new());
        for (local, argument) in parameters.iter_mut().enumerate() {
            let assigns =
                |op: &OpKind| matches!(op, OpKind::Set(Variable::Local(set)) if *set == local);
            if any_op(&definition.body, &mut { assigns }) {
                let register = self.variable();
                self.copy(register, std::mem::replace(argument, Keep(register)));
            } else if let Some(register) = argument.register().filter(|&held| !self.named[held]) {
                self.named[register] = true;
                borrowed.push(register);
            }
        }
        let returns = any_op(&definition.body, &mut |op| matches!(op, OpKind::Return));
        let exit = returns.then(|| self.exit(base, Vec::new()));

        let origin = Origin {
            definition: definition.clone(),
            caller: Some(self.location.clone()),
        };
        let outer_origin = self.location.origin.replace(Rc::new(origin));
        let outer_locals = std::mem::replace(&mut self.locals, parameters);
        let outer_exit = std::mem::replace(&mut self.inlined_exit, exit);
        self.add_locals(definition);
        self.block(
            &definition.body,
            if returns { Then::Return } else { Then::Nothing },
        );
        if let Some(exit) = std::mem::replace(&mut self.inlined_exit, outer_exit) {
            self.arrive(exit);
        }
        (self.location.origin, self.locals) = (outer_origin, outer_locals);
        borrowed
            .into_iter()
            .for_each(|register| self.named[register] = false);
    }

    pub fn leave_word(&mut self) {
        if let Some(mut exit) = self.inlined_exit.take() {
            self.go_to(&mut exit);
            self.inlined_exit = Some(exit);
            return;
        }
        let inputs = self.stack.clone();
        self.emit(
            Action::Return {
                count: inputs.len(),
            },
            inputs,
            Vec::new(),
        );
        self.live = false;
    }
}
