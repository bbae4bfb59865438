//! Lowers blocks and choices.

use super::joins::Join;
use super::loops::Source;
use super::lower::Lowering;
use crate::check::{Control, Effect, Op, OpKind};
use crate::diagnostic::Span;
use crate::vm::step::Operand::{Constant, Keep};
use crate::vm::step::{Action, Operand, Register};

/// What follows a block. An `if` that ends the block does it in each arm, which saves a move.
#[derive(Clone, Copy)]
pub(super) enum Then {
    Nothing,
    Assign(Register),
    Return,
}

impl<'a> Lowering<'a> {
    pub fn block(&mut self, mut ops: &'a [Op], mut then: Then) {
        while let ([first, ..], true) = (ops, self.live) {
            self.location.span = first.span;
            let source = Source::unbuilt(ops).map(|source| self.check_unbuilt(source, &ops[1]));
            let (op, rest) = (
                &ops[usize::from(source.is_some())],
                &ops[1 + usize::from(source.is_some())..],
            );
            (self.location.span, ops) = (op.span, rest);
            match &op.kind {
                OpKind::Control(control)
                    if let (Control::If(first, others, last), effect) = &**control =>
                {
                    let leaves_a_value = effect.outputs.is_some_and(|outputs| outputs > 0);
                    let assigned = match rest {
                        [
                            Op {
                                kind: OpKind::Set(variable),
                                ..
                            },
                            ..,
                        ] if leaves_a_value => self.home(*variable),
                        _ => None,
                    };
                    let in_arms = match (assigned, rest, then) {
                        (Some(register), ..) => {
                            ops = &rest[1..];
                            Then::Assign(register)
                        }
                        (_, [], Then::Assign(_)) if !leaves_a_value => Then::Nothing,
                        (_, [], _) => std::mem::replace(&mut then, Then::Nothing),
                        _ => Then::Nothing,
                    };
                    self.choice(&control.0, first, others, last, *effect, in_arms);
                }
                OpKind::Control(control) => self.control(&control.0, control.1, source),
                kind => self.op(kind),
            }
            self.charge();
        }
        match then {
            Then::Assign(variable) if self.live => self.assign(variable),
            Then::Return if self.live => self.leave_word(),
            _ => {}
        }
    }

    fn control(&mut self, control: &'a Control, effect: Effect, source: Option<Source>) {
        match control {
            Control::While(test, body) => self.while_loop(test, body, effect),
            Control::Loop(kind, body) => self.keyword_loop(*kind, source, body, effect),
            Control::Word(word, body) => self.word_with_block(word, source, body, effect),
            Control::Try(body, handler) => self.attempt(body, handler, effect),
            Control::ShortCircuit(decisive, body) => self.short_circuit(*decisive, body, effect),
            Control::Call(slot, blocks) => self.call(*slot, blocks),
            Control::If(..) => unreachable!("a choice looks at what follows it"),
        }
    }

    /// A block that may not run, so that what it sets is not sure to be set after it.
    pub fn optional_block(&mut self, ops: &'a [Op], then: Then) {
        let (before, span) = (self.maybe_unset.mark(), self.location.span);
        self.block(ops, then);
        self.maybe_unset.rewind(before);
        self.location.span = span;
    }

    /// One way through a choice, which leads on to `exit`.
    fn arm(&mut self, ops: &'a [Op], then: Then, exit: &mut Join) {
        self.optional_block(ops, then);
        if self.live {
            self.go_to(exit);
        }
    }

    fn choice(
        &mut self,
        whole: &Control,
        first: &'a [Op],
        others: &'a [(Span, Vec<Op>, Vec<Op>)],
        last: &'a [Op],
        effect: Effect,
        then: Then,
    ) {
        let condition = self.pop();
        if let Then::Assign(variable) = then {
            self.detach(variable);
        }
        let changed = if let Then::Return = then {
            0
        } else {
            effect.inputs - 1
        };
        let mut exit = self.prepare(whole.blocks(), changed);
        self.arm_if(condition, "if", first, then, &mut exit);
        for (keyword, test, body) in others {
            self.optional_block(test, Then::Nothing);
            if !self.live {
                break;
            }
            self.location.span = *keyword;
            let condition = self.pop();
            self.arm_if(condition, "elif", body, then, &mut exit);
        }
        if self.live {
            self.arm(last, then, &mut exit);
        }
        self.arrive(exit);
        if let Then::Assign(variable) = then {
            self.maybe_unset.set(variable);
        }
    }

    /// An arm that runs if `condition` is true. What is lowered next runs if it is false.
    fn arm_if(
        &mut self,
        condition: Operand,
        keyword: &'static str,
        ops: &'a [Op],
        then: Then,
        exit: &mut Join,
    ) {
        let (otherwise, start) = (self.label(), self.stack.clone());
        self.branch(condition, false, otherwise, keyword);
        self.arm(ops, then, exit);
        self.place(otherwise);
        (self.stack, self.live) = (start, true);
    }

    /// `and { }` or `or { }`: a boolean that is `decisive` is the result, and skips the block.
    fn short_circuit(&mut self, decisive: bool, body: &'a [Op], effect: Effect) {
        let keyword = if decisive { "or" } else { "and" };
        let first = self.pop();
        let mut exit = self.prepare([body], effect.inputs - 1);
        let (decided, start) = (self.label(), self.stack.clone());
        self.branch(first, decisive, decided, keyword);
        self.optional_block(body, Then::Nothing);
        if self.live {
            let second = self.pop();
            let second = self.conform_around(second, &mut exit);
            self.branch(second, decisive, decided, keyword);
            self.stack.push(Constant((!decisive).into()));
            self.go_to(&mut exit);
        }
        self.place(decided);
        self.stack = start;
        self.stack.push(Constant(decisive.into()));
        self.go_to(&mut exit);
        self.arrive(exit);
    }

    /// `try { } else { }`
    fn attempt(&mut self, body: &'a [Op], handler: &'a [Op], effect: Effect) {
        let mut exit = self.prepare([body, handler], effect.inputs);
        let mut start = self.stack.clone();
        for value in &mut start[exit.below.len()..] {
            *value = Keep(self.copied(value.clone()));
        }
        let caught = self.label();
        let outer = self.handler.replace(caught);
        self.arm(body, Then::Nothing, &mut exit);
        self.handler = outer;

        self.place(caught);
        (self.stack, self.live) = (start, true);
        self.produce(Action::Catch, Vec::new(), Some(1));
        self.arm(handler, Then::Nothing, &mut exit);
        self.arrive(exit);
    }
}
