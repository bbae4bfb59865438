//! Lowers the blocks that are passed to words.
//!
//! Where the word is inlined, so is each call of its block. Otherwise the block becomes a function,
//! and the word is passed a *closure*: that function, and the frame that holds the variables which
//! the block uses. A block cannot outlive the call, so those stay in their frame, at fixed places.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::control::Then;
use super::lower::{Local, Lowering};
use crate::check::{Effect, Op, OpKind, Variable, any_op};
use crate::vm::step::Operand::Keep;
use crate::vm::step::{Action, Callee, Location, Operand, Register};

/// A block, and what its names meant where it was written.
pub(super) struct BlockArgument<'a> {
    ops: &'a [Op],
    effect: Effect,
    locals: Vec<Local<'a>>,
    location: Location,
}

/// A block's function is passed its own closure first.
pub(super) const OWN_CLOSURE: Register = 0;

impl<'a> Lowering<'a> {
    /// A block that is written here, as a local of the word that takes it.
    pub fn block_argument(&mut self, ops: &'a [Op], effect: Effect) -> Local<'a> {
        self.detach_assigned(ops);
        match ops {
            [
                Op {
                    kind: OpKind::CallBlock(local, passed_on),
                    ..
                },
            ] if *passed_on == effect => self.locals[*local].clone(),
            _ => {
                let (locals, location) = (self.locals.clone(), self.location.clone());
                Local::Block(Rc::new(BlockArgument {
                    ops,
                    effect,
                    locals,
                    location,
                }))
            }
        }
    }

    pub fn call_block(&mut self, local: usize, effect: Effect) {
        let Local::Block(block) = self.locals[local].clone() else {
            let mut inputs = vec![self.read(self.locals[local].clone())];
            inputs.extend(self.pop_many(effect.inputs));
            let (callee, count) = (Callee::Closure, inputs.len());
            return self.produce(Action::Call { callee, count }, inputs, effect.outputs);
        };
        let locals = std::mem::replace(&mut self.locals, block.locals.clone());
        let location = std::mem::replace(&mut self.location, block.location.clone());
        let base = self.stack.len() - effect.inputs;
        self.optional_block(block.ops, Then::Nothing);
        // The word cannot see which variables a later block will set.
        for place in base..self.stack.len() {
            if self.stack[place]
                .register()
                .is_some_and(|held| self.named[held])
            {
                self.stack[place] = Keep(self.copied(self.stack[place].clone()));
            }
        }
        (self.locals, self.location) = (locals, location);
    }

    /// The closure for a block. The registers that it uses are added to `captured`.
    pub fn closure(&mut self, block: Local<'a>, captured: &mut Vec<Operand>) -> Operand {
        let Local::Block(block) = block else {
            return self.read(block);
        };
        let mut used = Vec::new();
        any_op(block.ops, &mut |op| {
            match *op {
                OpKind::Get(variable) | OpKind::Set(variable) => used.push(variable),
                OpKind::CallBlock(local, _) => used.push(Variable::Local(local)),
                _ => {}
            }
            false
        });
        used.sort_unstable();
        used.dedup();

        let (mut locals, mut globals) = (block.locals.clone(), FxHashMap::default());
        for variable in used {
            match variable {
                Variable::Local(number) => {
                    locals[number] = self.capture(locals[number].clone(), captured)
                }
                Variable::Global(slot) => {
                    let home = self.globals.get(&slot).cloned();
                    globals.extend(home.map(|home| (slot, self.capture(home, captured))));
                }
            }
        }

        let mut inner = self.nested(1 + block.effect.inputs);
        inner.stack.remove(OWN_CLOSURE);
        inner.named[OWN_CLOSURE] = true;
        (
            inner.locals,
            inner.globals,
            inner.is_block,
            inner.runs_blocks,
        ) = (locals, globals, true, true);
        inner.location = block.location.at_start_of_block();
        inner.block(block.ops, Then::Return);
        let function = self.add_function(inner);

        let same_frame = Vec::from_iter(self.is_block.then_some(Keep(OWN_CLOSURE)));
        self.produce(Action::Closure(function), same_frame, Some(1));
        self.pop()
    }

    /// How a block's function reaches one of this function's locals.
    fn capture(&mut self, local: Local<'a>, captured: &mut Vec<Operand>) -> Local<'a> {
        let operand = match local {
            Local::Outer(_) => return local,
            other => self.closure(other, captured),
        };
        let Some(register) = operand.register() else {
            return Local::Here(operand);
        };
        captured.push(operand);
        Local::Outer(self.draft.pin(register))
    }
}
