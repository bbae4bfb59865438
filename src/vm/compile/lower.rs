//! Turns stack code into steps, by running it on a stack of operands. Shuffles, literals and
//! reads of variables only change that stack, so they cost nothing at run time.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Draft;
use super::calls::INLINE_BUDGET;
use super::control::Then;
use super::joins::Exit;
use super::unset::MaybeUnset;
use crate::budget::{Budget, Stop};
use crate::check::{Definition, Op, OpKind, Slot, Variable};
use crate::diagnostic::Result;
use crate::value::Value;
use crate::vm::names::Names;
use crate::vm::shortcut::Primitive;
use crate::vm::step::Operand::{Constant, Keep};
use crate::vm::step::{Action, Operand, Origin, Register, Site, Step, Target};
use crate::words::{self, Word};

/// The most constants and globals that are loaded ahead of a loop.
const MAX_HOISTED: usize = 64;

pub(super) struct Lower<'a> {
    pub names: &'a Names,
    budget: &'a Budget,
    stop: Option<Stop>,
    pub draft: Draft,
    pub stack: Vec<Operand>,
    pub site: Site,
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
    pub loops: Vec<Exit>,
    /// Where `return` goes, in a word that is being inlined.
    pub inlined_exit: Option<Exit>,
    /// The steps to put in front of the outermost loop, while inside one.
    pub hoisted: Option<Vec<Step>>,
    pub inline_budget: usize,
}

fn builtin(name: &str) -> &'static Word {
    words::find(name).unwrap_or_else(|| unreachable!("`{name}` is built in"))
}

impl<'a> Lower<'a> {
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
            site: Site::default(),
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
        this.site = Site {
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
            .or_else(|| self.budget.charge(100 + self.stack.len() as u64).err());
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

    pub fn label(&mut self) -> Target {
        self.draft.labels += 1;
        self.draft.labels - 1
    }

    pub fn emit(&mut self, action: Action, inputs: Vec<Operand>, outputs: Vec<Register>) {
        self.draft.steps.push(Step {
            action,
            inputs,
            outputs,
            site: self.site.clone(),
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
            OpKind::Solve(call) => (Action::Solve(call.clone()), call.variables.len()),
            OpKind::Control(_) | OpKind::Define(_) => unreachable!("these are handled elsewhere"),
        };
        let inputs = self.pop_many(count);
        self.produce(action, inputs, Some(1));
    }

    pub fn builtin(&mut self, word: &'static Word) {
        if let words::Action::Shuffle(order) = word.action {
            return words::shuffle(&mut self.stack, word.inputs, order);
        }
        let mut inputs = self.pop_many(word.inputs);
        if let Some(primitive) = Primitive::of(word) {
            for (index, input) in inputs.iter_mut().enumerate() {
                if !primitive.takes_constant(index, input) {
                    *input = Keep(self.in_register(input.clone()));
                }
            }
        }
        let fails = matches!(word.action, words::Action::Failure(_));
        self.produce(Action::Word(word), inputs, (!fails).then_some(word.outputs));
    }

    /// The result of the built-in word `name`.
    pub fn compute<const N: usize>(&mut self, name: &str, inputs: [Operand; N]) -> Operand {
        self.stack.extend(inputs);
        self.builtin(builtin(name));
        self.pop()
    }

    pub fn in_register(&mut self, operand: Operand) -> Register {
        operand
            .register()
            .unwrap_or_else(|| self.invariant(Action::Move, vec![operand]))
    }

    /// A register for a value that cannot change or fail, loaded ahead of any loop.
    fn invariant(&mut self, action: Action, inputs: Vec<Operand>) -> Register {
        let same = |step: &&Step| match (&step.action, &action) {
            (Action::Global(old), Action::Global(new)) => old == new,
            (Action::Move, Action::Move) => inputs[0]
                .integer()
                .is_some_and(|new| step.inputs[0].integer() == Some(new)),
            _ => false,
        };
        if let Some(step) = self.hoisted.iter().flatten().find(same) {
            return step.outputs[0];
        }
        let register = self.variable();
        let step = Step {
            action,
            inputs,
            outputs: vec![register],
            site: self.site.clone(),
        };
        match &mut self.hoisted {
            Some(hoisted) if hoisted.len() < MAX_HOISTED => hoisted.push(step),
            _ => self.draft.steps.push(step),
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
                None if self.names.value(slot).is_some() => {
                    Keep(self.invariant(Action::Global(slot), Vec::new()))
                }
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

    /// Before `row j v put` whose result is put back into its list, takes the old row out of that
    /// list, so that the row is not shared and can change in place.
    pub fn vacate_row(&mut self) {
        let list = self.stack.len() - 5;
        for place in list..self.stack.len() {
            self.stack[place] = Keep(self.in_register(self.stack[place].clone()));
        }
        let inputs = [&self.stack[list..list + 2], &[Constant(Value::default())]].concat();
        self.produce(Action::Word(builtin("put")), inputs, Some(1));
        self.stack.swap_remove(list);
    }
}
