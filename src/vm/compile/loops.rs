//! Lowers loops, and the built-in words that take a block.

use std::rc::Rc;

use super::control::Then;
use super::joins::Join;
use super::lower::Lowering;
use crate::check::{Control, Effect, Op, OpKind};
use crate::syntax::Loop;
use crate::value::{List, Operator, Value};
use crate::vm::expect::Expectation;
use crate::vm::primitives::{NextItem, OpenStream, UseKeys};
use crate::vm::step::Operand::{Constant, Keep};
use crate::vm::step::{Action, Operand};
use crate::words::{self, BlockUse, Comparison, Intrinsic, Word};

const ADD: Intrinsic = Intrinsic::Arithmetic(Operator::Add);

/// What a counted loop runs over, which is on the stack and has been checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::vm) enum Source {
    /// A count. The block is given nothing.
    Times,
    /// The first and the last integer.
    Range,
    /// The first item, the step, and how many items there are.
    Steps,
    List,
}

/// What a counted loop makes of its block's results.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Collect {
    Nothing,
    Map,
    Filter,
    Count,
    /// Stops at this boolean.
    Search(bool),
}

/// Where `break` and `continue` go.
pub(super) struct LoopJoins {
    pub exit: Join,
    pub next_round: Join,
}

impl Source {
    /// The source, if `ops` start with a list that is only looped over, and so need not be built.
    #[inline]
    pub fn unbuilt(ops: &[Op]) -> Option<Self> {
        let [
            Op {
                kind: OpKind::Word(word),
                ..
            },
            Op {
                kind: OpKind::Control(control),
                ..
            },
            ..,
        ] = ops
        else {
            return None;
        };
        let is_loop = match control.0 {
            Control::Loop(kind, _) => matches!(kind, Loop::Each | Loop::Map | Loop::Filter),
            Control::Word(word, _) => {
                matches!(
                    word.action,
                    words::Action::WithBlock(BlockUse::Count | BlockUse::Search(_))
                )
            }
            _ => false,
        };
        match word.intrinsic.filter(|_| is_loop)? {
            Intrinsic::Range => Some(Self::Range),
            Intrinsic::Steps => Some(Self::Steps),
            _ => None,
        }
    }
}

impl<'a> Lowering<'a> {
    /// Checks the inputs of the word whose list the loop `user` runs over without building it.
    pub fn check_unbuilt(&mut self, source: Source, user: &Op) -> Source {
        let is_listed = matches!(&user.kind, OpKind::Control(control) if matches!(control.0, Control::Loop(Loop::Map, _)));
        if source == Source::Steps {
            let inputs = self.pop_many(3);
            self.stack.extend([inputs[0].clone(), inputs[2].clone()]);
            self.produce(
                Action::Expect(Expectation::Steps { is_listed }, "steps"),
                inputs,
                Some(1),
            );
        } else {
            self.expect(Expectation::Bounds { is_listed }, 2, "range");
        }
        source
    }

    /// Checks the top `count` values, and leaves them there.
    pub fn expect(&mut self, expectation: Expectation, count: usize, keyword: &'static str) {
        let inputs = self.stack[self.stack.len() - count..].to_vec();
        self.emit(Action::Expect(expectation, keyword), inputs, Vec::new());
    }

    /// Replaces the top value with the list of the items that a loop sees in it.
    fn items(&mut self, keyword: &'static str) -> Source {
        let inputs = self.pop_many(1);
        self.produce(Action::Expect(Expectation::Items, keyword), inputs, Some(1));
        Source::List
    }

    pub fn leave_loop(&mut self, goes_on: bool) {
        if let Some(mut joins) = self.loops.pop() {
            self.go_to(if goes_on {
                &mut joins.next_round
            } else {
                &mut joins.exit
            });
            self.loops.push(joins);
        }
    }

    /// Lowers a loop whose `blocks` change the top `carried` values, and loads in front of it the
    /// globals that stay the same inside it.
    fn in_loop(&mut self, blocks: &[&[Op]], carried: usize, build: impl FnOnce(&mut Self)) {
        let exit = self.prepare(blocks.iter().copied(), carried);
        let next_round = self.join(exit.below.len(), exit.registers.clone());
        self.loops.push(LoopJoins { exit, next_round });
        let (start, is_outermost) = (self.draft.steps.len(), self.hoisted.is_none());
        self.hoisted.get_or_insert_default();
        build(self);
        if let Some(joins) = self.loops.pop() {
            self.arrive(joins.exit);
        }
        if is_outermost {
            self.draft
                .steps
                .splice(start..start, self.hoisted.take().into_iter().flatten());
        }
    }

    fn with_joins<T>(&mut self, work: impl FnOnce(&mut Self, &mut LoopJoins) -> T) -> T {
        let Some(mut joins) = self.loops.pop() else {
            unreachable!("this is inside a loop")
        };
        let result = work(self, &mut joins);
        self.loops.push(joins);
        result
    }

    /// Pops a boolean, and leaves the loop if it is `when`.
    fn exit_if(&mut self, when: bool, keyword: &'static str) {
        let condition = self.pop();
        self.with_joins(|this, LoopJoins { exit, .. }| {
            let condition = this.conform_around(condition, exit);
            if !matches!(condition, Constant(Value::Bool(truth)) if truth != when) {
                this.branch(condition, when, exit.label, keyword);
                exit.arrived = Some(this.stack.len() - exit.below.len());
            }
        });
    }

    /// Starts a loop whose rounds begin with a test, where `continue` also goes.
    fn place_next_round(&mut self) {
        self.with_joins(|this, joins| this.place(joins.next_round.label));
    }

    fn repeat_if_live(&mut self) {
        if self.live {
            self.leave_loop(true);
        }
    }

    pub fn while_loop(&mut self, test: &'a [Op], body: &'a [Op], effect: Effect) {
        self.in_loop(&[test, body], effect.inputs, |this| {
            this.place_next_round();
            this.optional_block(test, Then::Nothing);
            if this.live {
                this.exit_if(false, "while");
                this.optional_block(body, Then::Nothing);
                this.repeat_if_live();
            }
        });
    }

    pub fn keyword_loop(
        &mut self,
        kind: Loop,
        source: Option<Source>,
        body: &'a [Op],
        effect: Effect,
    ) {
        let (keyword, collect, operands) = match kind {
            Loop::Times => ("times", Collect::Nothing, 1),
            Loop::For => ("for", Collect::Nothing, 2),
            Loop::Each => ("each", Collect::Nothing, 1),
            Loop::Map => ("map", Collect::Map, 1),
            Loop::Filter => ("filter", Collect::Filter, 1),
        };
        let source = source.unwrap_or_else(|| match kind {
            Loop::Times => {
                self.expect(Expectation::Count, 1, keyword);
                Source::Times
            }
            Loop::For => {
                self.expect(Expectation::Bounds { is_listed: false }, 2, keyword);
                Source::Range
            }
            _ => self.items(keyword),
        });
        self.counted_loop(source, collect, keyword, body, effect.inputs - operands);
    }

    pub fn word_with_block(
        &mut self,
        word: &'static Word,
        source: Option<Source>,
        body: &'a [Op],
        effect: Effect,
    ) {
        let words::Action::WithBlock(block_use) = word.action else {
            unreachable!("the checker gives blocks only to the words that take them")
        };
        let (name, carried) = (word.name, effect.inputs - word.inputs);
        match block_use {
            BlockUse::Count | BlockUse::Search(_) => {
                let source = source.unwrap_or_else(|| self.items(name));
                let collect = match block_use {
                    BlockUse::Search(wanted) => Collect::Search(wanted),
                    _ => Collect::Count,
                };
                self.counted_loop(source, collect, name, body, carried);
            }
            BlockUse::Keys(code) => {
                self.items(name);
                let items = self.pop_to_variable();
                self.stack.push(items.clone());
                self.counted_loop(Source::List, Collect::Map, name, body, carried);
                self.stack.insert(self.stack.len() - 1, items);
                self.primitive(Rc::new(UseKeys(word, code)));
            }
            BlockUse::Update => {
                let inputs = self.pop_many(word.inputs);
                self.produce(Action::TakeOut(word), inputs, Some(3));
                let mut inputs = self.pop_many(3);
                self.stack.extend(inputs.pop());
                self.optional_block(body, Then::Nothing);
                if self.live {
                    inputs.push(self.pop());
                    self.produce(Action::PutBack, inputs, Some(1));
                }
            }
            BlockUse::Stream(open) => {
                self.primitive(Rc::new(OpenStream(word, open)));
                let stream = self.pop_to_variable();
                self.in_loop(&[body], carried, |this| {
                    this.place_next_round();
                    this.stack.push(stream);
                    this.primitive(Rc::new(NextItem));
                    let item = this.stack.remove(this.stack.len() - 2);
                    this.exit_if(false, name);
                    this.stack.push(item);
                    this.optional_block(body, Then::Nothing);
                    this.repeat_if_live();
                });
            }
            BlockUse::Callback(_) => {
                let (inputs, outputs) = word.block.unwrap_or_default();
                let block = self.block_argument(
                    body,
                    Effect {
                        inputs,
                        outputs: Some(outputs),
                    },
                );
                let (mut inputs, mut captured) = (self.pop_many(word.inputs), self.shared.clone());
                inputs.push(self.closure(block, &mut captured));
                inputs.append(&mut captured);
                self.produce(Action::Callback(word), inputs, Some(word.outputs));
            }
        }
    }

    fn counted_loop(
        &mut self,
        source: Source,
        collect: Collect,
        keyword: &'static str,
        body: &'a [Op],
        carried: usize,
    ) {
        let number = |integer: i64| Constant(integer.into());
        let top = self.pop_to_variable();
        let (first, end, last_is_in) = match source {
            Source::Times | Source::Steps => (number(0), top.clone(), false),
            Source::Range => (self.pop(), top.clone(), true),
            Source::List => (
                number(0),
                self.compute(Intrinsic::Length, [top.clone()]),
                false,
            ),
        };
        let progression =
            (source == Source::Steps).then(|| [self.pop_to_variable(), self.pop_to_variable()]);
        let counter = self.copied_to_variable(first);
        let initial = match collect {
            Collect::Nothing => None,
            Collect::Map | Collect::Filter => Some(Constant(List::default().into())),
            Collect::Count => Some(number(0)),
            Collect::Search(wanted) => Some(Constant((!wanted).into())),
        };
        let result = initial.map(|initial| self.copied_to_variable(initial));

        self.in_loop(&[body], carried, |this| {
            let round = this.label();
            this.place(round);
            let comparison = if last_is_in {
                Comparison::LessOrEqual
            } else {
                Comparison::Less
            };
            let goes_on = this.compute(Intrinsic::Compare(comparison), [Keep(counter), end]);
            this.stack.push(goes_on);
            this.exit_if(false, keyword);
            let item = match (source, progression) {
                (_, Some([step, start])) => {
                    let distance = this.compute(
                        Intrinsic::Arithmetic(Operator::Multiply),
                        [step, Keep(counter)],
                    );
                    this.compute(ADD, [start, distance])
                }
                (Source::List, _) => this.compute(Intrinsic::Nth, [top, Keep(counter)]),
                _ => Keep(counter),
            };
            if let (Collect::Filter, Some(register)) = (collect, item.register()) {
                this.named[register] = true;
            }
            this.stack
                .extend((source != Source::Times).then(|| item.clone()));
            this.optional_block(body, Then::Nothing);
            if let Some(result) = result.filter(|_| this.live) {
                this.collect(collect, result, item, keyword);
            }
            this.repeat_if_live();
            this.place_next_round();
            let next = this.compute(ADD, [Keep(counter), number(1)]);
            this.copy(counter, next);
            this.jump(round);
        });
        self.stack.extend(result.map(Keep));
    }

    /// Pops what the block made of `item`, and adds that to `result`.
    fn collect(&mut self, collect: Collect, result: usize, item: Operand, keyword: &'static str) {
        let (value, skip) = (self.pop(), self.label());
        let value = self.with_joins(|this, joins| this.conform_around(value, &mut joins.exit));
        if collect != Collect::Map {
            self.branch(
                value.clone(),
                collect == Collect::Search(false),
                skip,
                keyword,
            );
        }
        let changed = match collect {
            Collect::Search(wanted) => Constant(wanted.into()),
            Collect::Count => self.compute(ADD, [Keep(result), Constant(1i64.into())]),
            Collect::Filter => self.compute(Intrinsic::Append, [Keep(result), item]),
            _ => self.compute(Intrinsic::Append, [Keep(result), value]),
        };
        self.copy(result, changed);
        if let Collect::Search(_) = collect {
            self.leave_loop(false);
            self.live = true;
        }
        self.place(skip);
    }
}
