//! Lowers loops.

use super::control::Then;
use super::joins::Join;
use super::lower::Lowering;
use crate::check::{Effect, Op};
use crate::syntax::Loop;
use crate::value::{List, Operator, Value};
use crate::vm::expect::Expectation;
use crate::vm::step::Operand::{Constant, Keep};
use crate::vm::step::{Action, Label, Operand, Register};
use crate::words::{Comparison, Intrinsic};

impl Lowering<'_> {
    pub fn leave_loop(&mut self) {
        if let Some(mut exit) = self.loops.pop() {
            self.go_to(&mut exit);
            self.loops.push(exit);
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
    fn loop_block(&mut self, ops: &[Op], exit: Join) -> Join {
        let span = self.location.span;
        self.loops.push(exit);
        self.optional_block(ops, Then::Nothing);
        self.location.span = span;
        self.loops
            .pop()
            .unwrap_or_else(|| unreachable!("it was just pushed"))
    }

    /// The test is at the bottom, so that a round takes one jump.
    pub fn while_loop(&mut self, test: &[Op], body: &[Op], effect: Effect) {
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
    fn test(&mut self, top: Label, exit: &mut Join) {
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

    pub fn counted_loop(&mut self, kind: Loop, over_range: bool, body: &[Op], effect: Effect) {
        let (counter, limit) = (self.variable(), self.variable());
        let list = self.bounds(kind, over_range, counter, limit);
        let built = matches!(kind, Loop::Map | Loop::Filter).then(|| self.variable());
        if let Some(built) = built {
            self.copy(built, Constant(List::default().into()));
        }
        let carried = effect.inputs - if kind == Loop::For { 2 } else { 1 };
        let mut exit = self.prepare(&[body], carried);
        let (top, end) = (self.label(), exit.label);
        let go_on = self.compute(
            Intrinsic::Compare(Comparison::LessOrEqual),
            [Keep(counter), Keep(limit)],
        );
        self.branch(go_on, false, end, "for");

        self.hoisting(|this| {
            this.place(top);
            let item = list.map_or(Keep(counter), |list| {
                this.compute(Intrinsic::Nth, [Keep(list), Keep(counter)])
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
                let next = this.compute(
                    Intrinsic::Arithmetic(Operator::Add),
                    [Keep(counter), Constant(1i64.into())],
                );
                this.copy(counter, next);
                let go_on = this.compute(
                    Intrinsic::Compare(Comparison::LessOrEqual),
                    [Keep(counter), Keep(limit)],
                );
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
        match kind {
            _ if over_range => {}
            Loop::Times => self.expect(Expectation::Count, 1, "times"),
            Loop::For => self.expect(Expectation::Bounds, 2, "for"),
            _ => {
                let keyword = match kind {
                    Loop::Each => "each",
                    Loop::Map => "map",
                    _ => "filter",
                };
                let inputs = self.pop_many(1);
                self.produce(Action::Expect(Expectation::Items, keyword), inputs, Some(1));
            }
        }
        let top = self.pop();
        let (first, last, list) = if over_range || kind == Loop::For {
            (self.pop(), top, None)
        } else if kind == Loop::Times {
            (Constant(1i64.into()), top, None)
        } else {
            let list = self.variable();
            self.copy(list, top);
            let length = self.compute(Intrinsic::Length, [Keep(list)]);
            (
                Constant(0i64.into()),
                self.compute(
                    Intrinsic::Arithmetic(Operator::Subtract),
                    [length, Constant(1i64.into())],
                ),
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
        let longer = self.compute(Intrinsic::Append, [Keep(built), value]);
        self.copy(built, longer);
        self.place(skip);
    }
}
