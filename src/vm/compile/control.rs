//! Lowers blocks and choices.

use super::lower::Lowering;
use crate::check::{Effect, Op, OpKind};
use crate::syntax::{Control, Loop};
use crate::vm::expect::Expectation;
use crate::vm::step::{Action, Register};
use crate::words::Intrinsic;

/// What follows a block. An `if` that ends the block does it in each arm, which saves a move.
#[derive(Clone, Copy)]
pub(super) enum Then {
    Nothing,
    Assign(Register),
    Return,
}

/// Whether `ops` start with a `range` that is only looped over, and so need not be built.
#[inline]
pub(in crate::vm) fn loops_over_range(ops: &[Op]) -> bool {
    matches!(ops, [first, Op { kind: OpKind::Control(control), .. }, ..]
        if matches!(first.kind, OpKind::Word(word) if word.intrinsic == Some(Intrinsic::Range))
            && matches!(control.0, Control::Loop(Loop::Each | Loop::Map | Loop::Filter, _)))
}

impl Lowering<'_> {
    pub fn block(&mut self, mut ops: &[Op], mut then: Then) {
        let mut over_range = false;
        while let ([op, rest @ ..], true) = (ops, self.live) {
            let is_range = loops_over_range(ops);
            (self.location.span, ops) = (op.span, rest);
            match &op.kind {
                OpKind::Control(control) => match &**control {
                    (Control::If(yes, no), effect) => {
                        let leaves_a_value = effect.outputs.is_some_and(|outputs| outputs > 0);
                        let in_arms = match (rest, then) {
                            (
                                [
                                    Op {
                                        kind: OpKind::Set(variable),
                                        ..
                                    },
                                    after @ ..,
                                ],
                                _,
                            ) if leaves_a_value => {
                                ops = after;
                                Then::Assign(self.home(*variable))
                            }
                            ([], Then::Assign(_)) if !leaves_a_value => Then::Nothing,
                            ([], _) => std::mem::replace(&mut then, Then::Nothing),
                            _ => Then::Nothing,
                        };
                        self.choice([yes, no.as_deref().unwrap_or(&[])], *effect, in_arms);
                    }
                    (Control::While(test, body), effect) => self.while_loop(test, body, *effect),
                    (Control::Loop(kind, body), effect) => {
                        self.counted_loop(*kind, over_range, body, *effect);
                    }
                },
                _ if is_range => self.expect(Expectation::ListableBounds, 2, "range"),
                kind => self.op(kind),
            }
            over_range = is_range;
            self.charge();
        }
        match then {
            Then::Assign(variable) if self.live => self.assign(variable),
            Then::Return if self.live => self.leave_word(),
            _ => {}
        }
    }

    /// Checks the top `count` values, and leaves them there.
    pub fn expect(&mut self, expectation: Expectation, count: usize, keyword: &'static str) {
        let inputs = self.stack[self.stack.len() - count..].to_vec();
        self.emit(Action::Expect(expectation, keyword), inputs, Vec::new());
    }

    /// A block that may not run, so that what it sets is not sure to be set after it.
    pub fn optional_block(&mut self, ops: &[Op], then: Then) {
        let before = self.maybe_unset.mark();
        self.block(ops, then);
        self.maybe_unset.rewind(before);
    }

    fn choice(&mut self, arms: [&[Op]; 2], effect: Effect, then: Then) {
        let condition = self.pop();
        if let Then::Assign(variable) = then {
            self.detach(variable);
        }
        let returns = matches!(then, Then::Return);
        let mut exit = self.prepare(&arms, if returns { 0 } else { effect.inputs - 1 });

        let (otherwise, start) = (self.label(), self.stack.clone());
        self.branch(condition, false, otherwise, "if");
        for (index, arm) in arms.into_iter().enumerate() {
            if index > 0 {
                self.place(otherwise);
                (self.stack, self.live) = (start.clone(), true);
            }
            self.optional_block(arm, then);
            if self.live {
                self.go_to(&mut exit);
            }
        }
        self.arrive(exit);
        if let Then::Assign(variable) = then {
            self.maybe_unset.set(variable);
        }
    }
}
