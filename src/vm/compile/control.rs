//! Lowers choices and loops. Where paths meet, the values that may differ between them are in
//! agreed registers; those deeper in the stack stay as they are.

use rustc_hash::FxHashMap;

use super::guards;
use super::lower::Lower;
use crate::check::{Effect, Op, OpKind, any_op};
use crate::syntax::{Control, Loop};
use crate::value::{List, Value};
use crate::vm::step::Operand::{Constant, Keep};
use crate::vm::step::{Action, Operand, Register, Target};

/// What follows a block. An `if` that ends the block does it in each arm, which saves a move.
#[derive(Clone, Copy)]
pub(super) enum Then {
    Nothing,
    Assign(Register),
    Return,
}

/// A place where paths meet.
pub(super) struct Exit {
    label: Target,
    /// The stack below the values that are passed.
    below: Vec<Operand>,
    /// The register for each of those values, added to as needed.
    registers: Vec<Register>,
    /// How many there are, once some path has come here.
    arrived: Option<usize>,
}

/// Whether `ops` start with a `range` that is only looped over, and so need not be built.
#[inline]
pub(in crate::vm) fn loops_over_range(ops: &[Op]) -> bool {
    matches!(ops, [first, Op { kind: OpKind::Control(control), .. }, ..]
        if is_word(first, "range")
            && matches!(control.0, Control::Loop(Loop::Each | Loop::Map | Loop::Filter, _)))
}

fn is_word(op: &Op, name: &str) -> bool {
    matches!(op.kind, OpKind::Word(word) if word.name == name)
}

fn integer(value: i64) -> Operand {
    Constant(value.into())
}

impl Lower<'_> {
    pub fn block(&mut self, mut ops: &[Op], mut then: Then) {
        let mut over_range = false;
        while let ([op, rest @ ..], true) = (ops, self.live) {
            let is_range = loops_over_range(ops);
            (self.site.span, ops) = (op.span, rest);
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
                _ if is_range => self.guard(&guards::RANGE),
                kind => {
                    if let Some(outer) = rest
                        .first()
                        .filter(|next| is_word(next, "put") && is_word(op, "put"))
                    {
                        self.site.span = outer.span;
                        self.vacate_row();
                        self.site.span = op.span;
                    }
                    self.op(kind);
                }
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

    /// Checks the top of the stack, and leaves it there.
    fn guard(&mut self, guard: &'static crate::words::Word) {
        self.stack
            .extend_from_within(self.stack.len() - guard.inputs..);
        self.builtin(guard);
    }

    /// A block that may not run, so that what it sets is not sure to be set after it.
    fn optional_block(&mut self, ops: &[Op], then: Then) {
        let before = self.maybe_unset.mark();
        self.block(ops, then);
        self.maybe_unset.rewind(before);
    }

    /// Gets ready for `blocks`, which may change the top `count` values. Afterwards each of those
    /// has a register to itself, and nothing below them refers to a variable that may change.
    fn prepare(&mut self, blocks: &[&[Op]], count: usize) -> Exit {
        let base = self.stack.len() - count;
        if self.stack[..base]
            .iter()
            .filter_map(Operand::register)
            .any(|held| self.named[held])
        {
            for ops in blocks {
                any_op(ops, &mut |op| {
                    if let OpKind::Set(variable) = op {
                        self.detach(self.home(*variable));
                    }
                    false
                });
            }
        }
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
        self.exit(base, registers)
    }

    pub fn exit(&mut self, base: usize, registers: Vec<Register>) -> Exit {
        Exit {
            label: self.label(),
            below: self.stack[..base].to_vec(),
            registers,
            arrived: None,
        }
    }

    /// Moves the top of the stack into the registers that `exit` expects.
    fn conform(&mut self, exit: &mut Exit) {
        let base = exit.below.len();
        let count = self.stack.len() - base;
        while exit.registers.len() < count {
            exit.registers.push(self.temporary());
        }
        // The moves must act as if at once, so a value that one would overwrite is set aside.
        for (place, &register) in (base..self.stack.len()).zip(&exit.registers) {
            let value = std::mem::replace(&mut self.stack[place], integer(0));
            if !value.is(register) {
                self.detach(register);
                self.copy(register, value);
            }
        }
        self.stack.truncate(base);
        self.stack
            .extend(exit.registers[..count].iter().copied().map(Keep));
    }

    pub fn go_to(&mut self, exit: &mut Exit) {
        self.conform(exit);
        exit.arrived = Some(self.stack.len() - exit.below.len());
        self.jump(exit.label);
        self.live = false;
    }

    /// Goes on from `exit`, if anything leads there.
    pub fn arrive(&mut self, exit: Exit) {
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

    fn place(&mut self, label: Target) {
        self.emit(Action::Label(label), Vec::new(), Vec::new());
    }

    fn jump(&mut self, target: Target) {
        self.emit(Action::Jump(target), Vec::new(), Vec::new());
    }

    fn branch(&mut self, condition: Operand, when: bool, target: Target, keyword: &'static str) {
        let condition = Keep(self.in_register(condition));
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

    pub fn leave_loop(&mut self) {
        if let Some(mut exit) = self.loops.pop() {
            self.go_to(&mut exit);
            self.loops.push(exit);
        }
    }

    fn choice(&mut self, arms: [&[Op]; 2], effect: Effect, then: Then) {
        let condition = self.pop();
        // The comparison stays right before its branch, so that the two can be fused.
        let is_alone = |&register: &Register| !self.stack.iter().any(|other| other.is(register));
        let result = condition.register().filter(is_alone);
        let comparison = self.draft.steps.pop_if(|last| {
            last.word().is_some() && result.is_some() && last.outputs.first() == result.as_ref()
        });
        if let Then::Assign(variable) = then {
            self.detach(variable);
        }
        let returns = matches!(then, Then::Return);
        let mut exit = self.prepare(&arms, if returns { 0 } else { effect.inputs - 1 });
        self.draft.steps.extend(comparison);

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

    /// Lowers a loop with `build`, and loads in front of it what stays the same inside it.
    fn hoisting(&mut self, build: impl FnOnce(&mut Self)) {
        if self.hoisted.is_some() {
            return build(self);
        }
        let start = self.draft.steps.len();
        self.hoisted = Some(Vec::new());
        build(self);
        self.draft
            .steps
            .splice(start..start, self.hoisted.take().into_iter().flatten());
    }

    /// Lowers a block that `break` may leave.
    fn loop_block(&mut self, ops: &[Op], exit: Exit) -> Exit {
        let span = self.site.span;
        self.loops.push(exit);
        self.optional_block(ops, Then::Nothing);
        self.site.span = span;
        self.loops
            .pop()
            .unwrap_or_else(|| unreachable!("it was just pushed"))
    }

    /// The test is at the bottom, so that a round takes one jump.
    fn while_loop(&mut self, test: &[Op], body: &[Op], effect: Effect) {
        let mut exit = self.prepare(&[test, body], effect.inputs);
        let (start, top, bottom) = (self.stack.clone(), self.label(), self.label());
        self.hoisting(|this| {
            // The test is lowered first: if it cannot end, the checker has dropped the body.
            let first = this.draft.steps.len();
            this.place(bottom);
            exit = this.loop_block(test, exit);
            let enters = this.live;
            if enters {
                this.test(top, &mut exit);
            }
            let test_steps = this.draft.steps.split_off(first);

            if enters {
                this.jump(bottom);
                this.place(top);
                (this.stack, this.live) = (start, true);
                exit = this.loop_block(body, exit);
                if this.live {
                    this.conform(&mut exit);
                }
            }
            this.draft.steps.extend(test_steps);
            this.arrive(exit);
        });
    }

    /// Goes round to `top` if the condition on the stack is true, and else on to `exit`.
    fn test(&mut self, top: Target, exit: &mut Exit) {
        let mut condition = self.pop();
        if condition
            .register()
            .is_some_and(|held| exit.registers.contains(&held))
        {
            let copy = self.temporary();
            self.copy(copy, std::mem::replace(&mut condition, Keep(copy)));
        }
        self.conform(exit);
        if let Constant(Value::Bool(true)) = condition {
            return self.jump(top);
        }
        self.branch(condition, true, top, "while");
        exit.arrived = Some(self.stack.len() - exit.below.len());
    }

    fn counted_loop(&mut self, kind: Loop, over_range: bool, body: &[Op], effect: Effect) {
        let (counter, limit) = (self.variable(), self.variable());
        let list = self.bounds(kind, over_range, counter, limit);
        let built = matches!(kind, Loop::Map | Loop::Filter).then(|| self.variable());
        if let Some(built) = built {
            self.copy(built, Constant(List::default().into()));
        }
        let carried = effect.inputs - if kind == Loop::For { 2 } else { 1 };
        let mut exit = self.prepare(&[body], carried);
        let (top, end) = (self.label(), exit.label);
        let go_on = self.compute("<=", [Keep(counter), Keep(limit)]);
        self.branch(go_on, false, end, "for");

        self.hoisting(|this| {
            this.place(top);
            let item = list.map_or(Keep(counter), |list| {
                this.compute("nth", [Keep(list), Keep(counter)])
            });
            if let (Loop::Filter, Some(register)) = (kind, item.register()) {
                this.named[register] = true;
            }
            this.stack
                .extend((kind != Loop::Times).then(|| item.clone()));
            exit = this.loop_block(body, exit);
            if this.live {
                this.collect(built, (kind == Loop::Filter).then_some(item));
                this.conform(&mut exit);
                let next = this.compute("+", [Keep(counter), integer(1)]);
                this.copy(counter, next);
                let go_on = this.compute("<=", [Keep(counter), Keep(limit)]);
                this.branch(go_on, true, top, "for");
            }
            exit.arrived = Some(carried);
            this.arrive(exit);
        });
        self.stack.extend(built.map(Keep));
    }

    /// Pops what a loop runs over, and sets its counter and limit. Returns the list, if any.
    fn bounds(
        &mut self,
        kind: Loop,
        over_range: bool,
        counter: Register,
        limit: Register,
    ) -> Option<Register> {
        if !over_range {
            self.guard(match kind {
                Loop::Times => &guards::TIMES,
                Loop::For => &guards::FOR,
                Loop::Each => &guards::EACH,
                Loop::Map => &guards::MAP,
                Loop::Filter => &guards::FILTER,
            });
        }
        let top = self.pop();
        let (first, last, list) = if over_range || kind == Loop::For {
            (self.pop(), top, None)
        } else if kind == Loop::Times {
            (integer(1), top, None)
        } else {
            let list = self.variable();
            self.copy(list, top);
            let length = self.compute("len", [Keep(list)]);
            (
                integer(0),
                self.compute("-", [length, integer(1)]),
                Some(list),
            )
        };
        self.copy(counter, first);
        self.copy(limit, last);
        list
    }

    /// Adds to `built` the block's result or, for a filter, the item if the result is true.
    fn collect(&mut self, built: Option<Register>, filtered: Option<Operand>) {
        let Some(built) = built else { return };
        let (mut value, skip) = (self.pop(), self.label());
        if let Some(item) = filtered {
            self.branch(std::mem::replace(&mut value, item), false, skip, "filter");
        }
        let longer = self.compute("append", [Keep(built), value]);
        self.copy(built, longer);
        self.place(skip);
    }
}
