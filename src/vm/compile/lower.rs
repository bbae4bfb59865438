//! Turns stack code into steps, by running it on a stack of operands. Shuffles, literals and
//! reads of variables only change that stack, so they cost nothing at run time.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Draft;
use super::calls::INLINE_BUDGET;
use super::control::Then;
use super::joins::Join;
use super::unset::MaybeUnset;
use crate::budget::{Budget, Stop};
use crate::check::{Definition, Op, OpKind, Primitive, Slot, Variable};
use crate::diagnostic::Result;
use crate::vm::names::Names;
use crate::vm::step::Operand::{Constant, Keep};
use crate::vm::step::{Action, Label, Location, Operand, Origin, Register, Step};
use crate::words::{self, Intrinsic, Word};

/// The most globals that are loaded ahead of a loop.
const MAX_HOISTED: usize = 64;

pub(super) struct Lowering<'a> {
    pub names: &'a Names,
    budget: &'a Budget,
    stop: Option<Stop>,
    pub draft: Draft,
    pub stack: Vec<Operand>,
    pub location: Location,
    /// Whether the next step could be reached.
    pub live: bool,
    /// For each register, whether something other than the stack refers to it.
    pub named: Vec<bool>,
    pub locals: Vec<Operand>,
    /// The globals that are kept in registers, and those of them that may be unset here.
    globals: FxHashMap<Slot, Register>,
    pub maybe_unset: MaybeUnset,
    /// Those that a word may read.
    pub shared: Vec<Operand>,
    pub loops: Vec<Join>,
    /// Where `return` goes, in a word that is being inlined.
    pub inlined_exit: Option<Join>,
    /// The steps to put in front of the outermost loop, while inside one.
    pub hoisted: Option<Vec<Step>>,
    pub inline_budget: usize,
}

impl<'a> Lowering<'a> {
    fn new(inputs: usize, names: &'a Names, budget: &'a Budget) -> Self {
        Self {
            names,
            budget,
            stop: None,
            draft: Draft {
                steps: Vec::new(),
                inputs,
                registers: inputs,
                labels: 0,
            },
            stack: (0..inputs).map(Keep).collect(),
            location: Location::default(),
            live: true,
            named: vec![false; inputs],
            locals: Vec::new(),
            globals: FxHashMap::default(),
            maybe_unset: MaybeUnset::default(),
            shared: Vec::new(),
            loops: Vec::new(),
            inlined_exit: None,
            hoisted: None,
            inline_budget: INLINE_BUDGET,
        }
    }

    pub fn word(
        definition: &Rc<Definition>,
        names: &'a Names,
        budget: &'a Budget,
    ) -> Result<Draft> {
        let mut this = Self::new(definition.effect.inputs, names, budget);
        let origin = Origin {
            definition: definition.clone(),
            caller: None,
        };
        this.location = Location {
            span: definition.name,
            origin: Some(Rc::new(origin)),
        };
        this.locals = this
            .stack
            .split_off(definition.effect.inputs - definition.parameters.len());
        this.named[this.stack.len()..].fill(true);
        this.add_locals(definition);
        this.block(&definition.body, Then::Return);
        this.finish()
    }

    pub fn statement(
        ops: &[Op],
        inputs: usize,
        globals: &[Slot],
        names: &'a Names,
        budget: &'a Budget,
    ) -> Result<Draft> {
        let mut this = Self::new(inputs + globals.len(), names, budget);
        let registers = this.stack.split_off(inputs);
        this.named[inputs..].fill(true);
        for (&slot, register) in globals.iter().zip(inputs..) {
            this.globals.insert(slot, register);
            if names.value(slot).is_none() {
                this.maybe_unset.add(register);
            }
            this.shared
                .extend(names.is_shared(slot).then_some(Keep(register)));
        }
        this.block(ops, Then::Nothing);
        if this.live {
            let count = this.stack.len();
            let inputs = [std::mem::take(&mut this.stack), registers].concat();
            this.emit(Action::Return { count }, inputs, Vec::new());
        }
        this.finish()
    }

    fn finish(self) -> Result<Draft> {
        self.stop.map_or(Ok(self.draft), |stop| Err(stop.into()))
    }

    /// Pays for the next op. Once the budget refuses, all that is left counts as out of reach.
    pub fn charge(&mut self) {
        self.stop = self
            .stop
            .or_else(|| self.budget.charge_items(5 + self.stack.len() / 16).err());
        self.live &= self.stop.is_none();
    }

    pub fn add_locals(&mut self, definition: &Definition) {
        while self.locals.len() < definition.locals {
            let register = self.variable();
            self.locals.push(Keep(register));
        }
    }

    pub fn temporary(&mut self) -> Register {
        self.named.push(false);
        self.draft.registers += 1;
        self.draft.registers - 1
    }

    pub fn variable(&mut self) -> Register {
        let register = self.temporary();
        self.named[register] = true;
        register
    }

    pub fn label(&mut self) -> Label {
        self.draft.labels += 1;
        self.draft.labels - 1
    }

    pub fn emit(&mut self, action: Action, inputs: Vec<Operand>, outputs: Vec<Register>) {
        self.draft.steps.push(Step {
            action,
            inputs,
            outputs,
            location: self.location.clone(),
        });
    }

    pub fn copy(&mut self, to: Register, from: Operand) {
        if !from.is(to) {
            self.emit(Action::Move, vec![from], vec![to]);
        }
    }

    pub fn pop(&mut self) -> Operand {
        self.stack
            .pop()
            .unwrap_or_else(|| unreachable!("the checker allows no underflow"))
    }

    pub fn pop_many(&mut self, count: usize) -> Vec<Operand> {
        self.stack.split_off(self.stack.len() - count)
    }

    /// Emits a step and pushes its results. `None` is a step that never ends.
    pub fn produce(&mut self, action: Action, inputs: Vec<Operand>, results: Option<usize>) {
        let outputs: Vec<_> = (0..results.unwrap_or(0))
            .map(|_| self.temporary())
            .collect();
        self.stack.extend(outputs.iter().copied().map(Keep));
        self.emit(action, inputs, outputs);
        if results.is_none() {
            self.emit(Action::Return { count: 0 }, Vec::new(), Vec::new());
            self.live = false;
        }
    }

    /// Lowers an op that is not a choice or a loop.
    pub fn op(&mut self, kind: &OpKind) {
        let (action, count) = match kind {
            OpKind::Push(value) => return self.stack.push(Constant(value.clone())),
            OpKind::Word(word) => return self.builtin(word),
            OpKind::Call(slot) => return self.call(*slot),
            OpKind::Get(variable) => return self.get(*variable),
            OpKind::Set(variable) => return self.assign(self.home(*variable)),
            OpKind::Break => return self.leave_loop(),
            OpKind::Return => return self.leave_word(),
            OpKind::Field(name) => (Action::Field(name.clone()), 1),
            OpKind::Gather(count) => (Action::Gather, *count),
            OpKind::Solve(call) => return self.primitive(call.clone()),
            OpKind::Primitive(primitive) => return self.primitive(primitive.clone()),
            OpKind::Control(_) | OpKind::Define(_) => unreachable!("these are handled elsewhere"),
        };
        let inputs = self.pop_many(count);
        self.produce(action, inputs, Some(1));
    }

    fn primitive(&mut self, primitive: Rc<dyn Primitive>) {
        let (inputs, outputs) = primitive.arity();
        let inputs = self.pop_many(inputs);
        self.produce(Action::Primitive(primitive), inputs, Some(outputs));
    }

    pub fn builtin(&mut self, word: &'static Word) {
        if let words::Action::Shuffle(order) = word.action {
            return words::shuffle(&mut self.stack, word.inputs, order);
        }
        let inputs = self.pop_many(word.inputs);
        let fails = matches!(word.action, words::Action::Failure(_));
        self.produce(Action::Word(word), inputs, (!fails).then_some(word.outputs));
    }

    /// The result of a built-in word.
    pub fn compute<const N: usize>(
        &mut self,
        intrinsic: Intrinsic,
        inputs: [Operand; N],
    ) -> Operand {
        self.stack.extend(inputs);
        self.builtin(intrinsic.word());
        self.pop()
    }

    /// A register for a global that is set and cannot change, loaded ahead of any loop.
    fn constant_global(&mut self, slot: Slot) -> Register {
        let loads_it = |step: &&Step| matches!(step.action, Action::Global(other) if other == slot);
        if let Some(step) = self.hoisted.iter().flatten().find(loads_it) {
            return step.outputs[0];
        }
        let register = self.variable();
        self.emit(Action::Global(slot), Vec::new(), vec![register]);
        if let Some(hoisted) = self
            .hoisted
            .as_mut()
            .filter(|hoisted| hoisted.len() < MAX_HOISTED)
        {
            hoisted.extend(self.draft.steps.pop());
        }
        register
    }

    fn get(&mut self, variable: Variable) {
        let operand = match variable {
            Variable::Local(local) => self.locals[local].clone(),
            Variable::Global(slot) => match self.globals.get(&slot) {
                Some(&register) => {
                    if self.maybe_unset.contains(register) {
                        self.emit(Action::ExpectSet(slot), vec![Keep(register)], Vec::new());
                    }
                    Keep(register)
                }
                // Only the top level assigns a global, and it keeps those in registers.
                None if self.names.value(slot).is_some() => Keep(self.constant_global(slot)),
                None => return self.produce(Action::Global(slot), Vec::new(), Some(1)),
            },
        };
        self.stack.push(operand);
    }

    /// The register of a variable that is assigned.
    pub fn home(&self, variable: Variable) -> Register {
        match variable {
            Variable::Local(local) => self.locals[local].register(),
            Variable::Global(slot) => self.globals.get(&slot).copied(),
        }
        .unwrap_or_else(|| unreachable!("a variable that is assigned has a register"))
    }

    pub fn assign(&mut self, variable: Register) {
        let value = self.pop();
        self.detach(variable);
        self.copy(variable, value);
        self.maybe_unset.set(variable);
    }

    /// Copies `variable` for the stack, if that still refers to it, before it changes.
    pub fn detach(&mut self, variable: Register) {
        if self.stack.iter().any(|operand| operand.is(variable)) {
            let old = self.temporary();
            self.copy(old, Keep(variable));
            let stale = self.stack.iter_mut().filter(|operand| operand.is(variable));
            stale.for_each(|operand| *operand = Keep(old));
        }
    }
}
