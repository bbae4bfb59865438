//! Lowers calls and returns, putting a small word's code in place of the call.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::control::Then;
use super::lower::{Local, Lowering};
use crate::check::{Definition, Op, OpKind, Slot, Variable, any_op};
use crate::vm::memo::{Memo, Recall, Remember, Validate};
use crate::vm::names::Binding;
use crate::vm::step::Operand::Keep;
use crate::vm::step::{Action, Callee, Location, Operand, Origin};

/// The most ops in a word that is inlined, and the most that one function takes in that way.
const INLINE_OPS: usize = 60;
pub(super) const INLINE_BUDGET: usize = 600;

/// How many ops there are at all depths, counting no further than just past `most`.
fn size(ops: &[Op], most: usize) -> usize {
    let mut size = 0;
    any_op(ops, &mut |_| {
        size += 1;
        size > most
    });
    size
}

impl<'a> Lowering<'a> {
    pub fn call(&mut self, slot: Slot, blocks: &'a [Vec<Op>]) {
        let definition = self.names.definition(slot);
        let cost = self.inline_cost(definition, blocks);
        let blocks = blocks.iter().zip(&definition.blocks);
        let blocks = Vec::from_iter(blocks.map(|(ops, block)| self.block_argument(ops, block.1)));
        if let Some(cost) = cost {
            self.inline_budget -= cost;
            return self.inline(definition, blocks, self.location.clone().into());
        }
        let (mut inputs, mut captured) =
            (self.pop_many(definition.effect.inputs), self.shared.clone());
        inputs.extend(
            blocks
                .into_iter()
                .map(|block| self.closure(block, &mut captured)),
        );
        let (callee, count) = (Callee::Word(slot), inputs.len());
        inputs.append(&mut captured);
        self.produce(
            Action::Call { callee, count },
            inputs,
            definition.effect.outputs,
        );
    }

    /// How many ops it adds to inline a word, if that is allowed.
    fn inline_cost(&self, definition: &Definition, blocks: &[Vec<Op>]) -> Option<usize> {
        const DEEPEST: usize = 6;
        let mut origins = self
            .location
            .outwards()
            .filter_map(|place| place.origin.as_ref())
            .enumerate();
        let is_recursive = definition.uses.contains(&definition.slot)
            || origins.any(|(depth, origin)| {
                origin.definition.slot == definition.slot || depth == DEEPEST
            });
        let own = size(&definition.body, INLINE_OPS);
        if is_recursive || definition.is_memo || own > INLINE_OPS {
            return None;
        }
        // A closure reaches one frame only, so a block's function has no variables for one to use.
        if self.is_block
            && (!blocks.is_empty() || any_op(&definition.body, &mut OpKind::passes_blocks))
        {
            return None;
        }
        // A block is copied for each call of it, and may itself call a block that is copied.
        let mut calls = 0;
        any_op(&definition.body, &mut |op| {
            calls += usize::from(matches!(op, OpKind::CallBlock(..)));
            false
        });
        let copies = blocks
            .iter()
            .map(|block| calls * size(block, INLINE_BUDGET));
        let is_compounded = calls > 1
            && self
                .locals
                .iter()
                .any(|local| matches!(local, Local::Block(_)));
        Some(own + copies.sum::<usize>())
            .filter(|&cost| cost <= self.inline_budget && !is_compounded)
    }

    /// Lowers a word's code here. Its inputs are on the stack.
    pub fn inline(
        &mut self,
        definition: &'a Rc<Definition>,
        blocks: Vec<Local<'a>>,
        caller: Option<Location>,
    ) {
        let base = self.stack.len() - definition.effect.inputs;
        let (mut locals, mut borrowed) = (Vec::new(), Vec::new());
        for (number, mut argument) in self
            .pop_many(definition.parameters.len())
            .into_iter()
            .enumerate()
        {
            let assigns = &mut |op: &OpKind| matches!(op, OpKind::Set(Variable::Local(set)) if *set == number);
            if any_op(&definition.body, assigns) {
                argument = Keep(self.copied_to_variable(argument));
            } else if let Some(register) = argument.register().filter(|&held| !self.named[held]) {
                self.named[register] = true;
                borrowed.push(register);
            }
            locals.push(Local::Here(argument));
        }
        locals.extend(blocks);
        locals.resize_with(definition.locals, || Local::Here(Keep(self.variable())));
        let returns = any_op(&definition.body, &mut |op| matches!(op, OpKind::Return));
        let exit = returns.then(|| self.join(base, Vec::new()));

        let origin = Origin {
            definition: definition.clone(),
            caller,
        };
        let outer_location = self.location.clone();
        (self.location.origin, self.location.is_in_block) = (Some(Rc::new(origin)), false);
        let outer_locals = std::mem::replace(&mut self.locals, locals);
        let outer_exit = std::mem::replace(&mut self.inlined_exit, exit);
        self.block(
            &definition.body,
            if returns { Then::Return } else { Then::Nothing },
        );
        if let Some(exit) = std::mem::replace(&mut self.inlined_exit, outer_exit) {
            self.arrive(exit);
        }
        (self.location, self.locals) = (outer_location, outer_locals);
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

    /// The globals that a word can read, through any calls. `None` if it can have outside effects,
    /// as it may once a word that it calls has been defined again.
    pub fn globals_read(&self, definition: &'a Definition) -> Option<Vec<Slot>> {
        let (mut globals, mut seen, mut pending) =
            (Vec::new(), FxHashSet::default(), vec![definition]);
        while let Some(word) = pending.pop() {
            if any_op(&word.body, &mut OpKind::has_effects) {
                return None;
            }
            for &slot in word.uses.iter().filter(|&&slot| seen.insert(slot)) {
                match self.names.get(slot) {
                    Binding::Word(callee) => pending.push(callee),
                    _ => globals.push(slot),
                }
            }
        }
        Some(globals)
    }

    /// Lowers the whole of a `memo` word, whose inputs are the stack.
    pub fn memoised(&mut self, definition: &'a Rc<Definition>, outputs: usize, globals: &[Slot]) {
        let (inputs, arguments) = (definition.effect.inputs, self.stack.clone());
        let memo = Rc::new(Memo {
            inputs,
            outputs,
            globals: globals.len(),
            ..Memo::default()
        });
        for &slot in globals {
            self.produce(Action::Global(slot), Vec::new(), Some(1));
        }
        self.primitive(Rc::new(Validate(memo.clone())));
        self.primitive(Rc::new(Recall(memo.clone())));
        let (is_known, unknown) = (self.pop(), self.label());
        self.branch(is_known, false, unknown, "memo");
        self.leave_word();

        self.place(unknown);
        self.named[..inputs].fill(true);
        (self.stack, self.live) = (arguments.clone(), true);
        self.inline(definition, Vec::new(), None);
        if self.live {
            let call: Vec<Operand> = [arguments, self.stack.clone()].concat();
            self.emit(Action::Primitive(Rc::new(Remember(memo))), call, Vec::new());
            self.leave_word();
        }
    }
}
