//! Turns stack code into steps, by running it on a stack of operands. Shuffles, literals and
//! reads of variables only change that stack, so they cost nothing at run time.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Draft;
use super::calls::INLINE_BUDGET;
use super::closures::{BlockArgument, OWN_CLOSURE};
use super::control::Then;
use super::joins::Join;
use super::loops::LoopJoins;
use super::unset::MaybeUnset;
use crate::budget::Budget;
use crate::check::{Definition, Op, OpKind, Primitive, Slot, Variable};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::Value;
use crate::vm::expect::Expectation;
use crate::vm::names::Names;
use crate::vm::program::{Function, FunctionId};
use crate::vm::step::Operand::{Constant, Keep};
use crate::vm::step::{Action, Label, Location, Operand, Origin, Register, Step};
use crate::words::{self, Intrinsic, Word};

/// The most globals that are loaded ahead of a loop.
const MAX_HOISTED: usize = 64;

/// Where a variable is, or what a block parameter stands for.
#[derive(Clone)]
pub(super) enum Local<'a> {
    Here(Operand),
    /// At this place in the frame that the running block was written in.
    Outer(Register),
    Block(Rc<BlockArgument<'a>>),
}

pub(super) struct Lowering<'a> {
    pub names: &'a Names,
    budget: &'a Budget,
    /// The program's functions, which those for blocks are added to.
    functions: &'a RefCell<Vec<Function>>,
    failure: Option<Diagnostic>,
    pub draft: Draft,
    pub stack: Vec<Operand>,
    pub location: Location,
    /// Whether the next step could be reached.
    pub live: bool,
    /// For each register, whether something other than the stack refers to it.
    pub named: Vec<bool>,
    pub locals: Vec<Local<'a>>,
    /// The globals that are kept in registers, and those of them that may be unset here.
    pub globals: FxHashMap<Slot, Local<'a>>,
    pub maybe_unset: MaybeUnset,
    /// Those that a word may read.
    pub shared: Vec<Operand>,
    pub loops: Vec<LoopJoins>,
    /// Where `return` goes, in a word that is being inlined.
    pub inlined_exit: Option<Join>,
    /// Where an error goes, inside a `try`.
    pub handler: Option<Label>,
    /// The steps to put in front of the outermost loop, while inside one.
    pub hoisted: Option<Vec<Step>>,
    pub inline_budget: usize,
    /// Whether this is top-level code, which is compiled for one run.
    is_statement: bool,
    /// Whether this is a block's function.
    pub is_block: bool,
    /// Whether it may run a block from the top level, which can set globals.
    pub runs_blocks: bool,
}

impl<'a> Lowering<'a> {
    pub fn new(
        inputs: usize,
        names: &'a Names,
        functions: &'a RefCell<Vec<Function>>,
        budget: &'a Budget,
    ) -> Self {
        Self {
            names,
            budget,
            functions,
            failure: None,
            draft: Draft {
                inputs,
                registers: inputs,
                ..Draft::default()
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
            handler: None,
            hoisted: None,
            inline_budget: INLINE_BUDGET,
            is_statement: false,
            is_block: false,
            runs_blocks: false,
        }
    }

    /// Starts another function of the same program.
    pub fn nested(&self, inputs: usize) -> Self {
        Self::new(inputs, self.names, self.functions, self.budget)
    }

    /// Finishes such a function.
    pub fn add_function(&mut self, nested: Self) -> FunctionId {
        nested.finish().unwrap_or_else(|error| {
            self.failure = Some(error);
            0
        })
    }

    /// Adds the function to the program.
    pub fn finish(self) -> Result<FunctionId> {
        let function = self
            .failure
            .map_or_else(|| self.draft.finish(self.budget), Err)?;
        let mut functions = self.functions.borrow_mut();
        functions.push(function);
        Ok(functions.len() - 1)
    }

    /// Lowers a word, whose inputs are its values and then the closures of its blocks.
    pub fn word(&mut self, definition: &'a Rc<Definition>) {
        let origin = Some(Rc::new(Origin {
            definition: definition.clone(),
            caller: None,
        }));
        self.location = Location {
            span: definition.name,
            origin,
            is_in_block: false,
        };
        self.runs_blocks = !definition.blocks.is_empty();
        if let Some(outputs) = definition.effect.outputs.filter(|_| definition.is_memo)
            && let Some(globals) = self.globals_read(definition)
        {
            return self.memoised(definition, outputs, &globals);
        }
        let first_parameter = definition.effect.inputs - definition.parameters.len();
        self.named[first_parameter..].fill(true);
        let mut locals = Vec::from_iter(self.stack.drain(first_parameter..).map(Local::Here));
        locals.resize_with(definition.locals, || Local::Here(Keep(self.variable())));
        self.locals = locals;
        self.block(&definition.body, Then::Return);
    }

    /// Lowers top-level code, whose last inputs are the globals that it assigns.
    pub fn statement(&mut self, ops: &'a [Op], globals: &[Slot]) {
        self.is_statement = true;
        let first = self.stack.len() - globals.len();
        let registers = self.stack.split_off(first);
        self.named[first..].fill(true);
        for (&slot, register) in globals.iter().zip(first..) {
            self.globals.insert(slot, Local::Here(Keep(register)));
            if self.names.value(slot).is_none() {
                self.maybe_unset.add(register);
            }
            self.shared
                .extend(self.names.is_shared(slot).then_some(Keep(register)));
        }
        self.block(ops, Then::Nothing);
        if self.live {
            let count = self.stack.len();
            let inputs = [std::mem::take(&mut self.stack), registers].concat();
            self.emit(Action::Return { count }, inputs, Vec::new());
        }
    }

    /// Pays for the next op. After a failure, all that is left counts as out of reach.
    pub fn charge(&mut self) {
        if self.failure.is_none() {
            self.failure = self
                .budget
                .charge_items(5 + self.stack.len() / 16)
                .err()
                .map(Into::into);
        }
        self.live &= self.failure.is_none();
    }

    pub fn temporary(&mut self) -> Register {
        self.named.push(false);
        self.draft.new_register()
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
        let (handler, location) = (
            self.handler.filter(|_| action.can_fail()),
            self.location.clone(),
        );
        self.draft.steps.push(Step {
            action,
            inputs,
            outputs,
            path: 0,
            handler,
            location,
        });
    }

    pub fn copy(&mut self, to: Register, from: Operand) {
        if !from.is(to) {
            self.emit(Action::Move, vec![from], vec![to]);
        }
    }

    /// A new register that holds a copy of `value`.
    pub fn copied(&mut self, value: Operand) -> Register {
        let register = self.temporary();
        self.copy(register, value);
        register
    }

    pub fn copied_to_variable(&mut self, value: Operand) -> Register {
        let register = self.copied(value);
        self.named[register] = true;
        register
    }

    pub fn pop(&mut self) -> Operand {
        self.stack
            .pop()
            .unwrap_or_else(|| unreachable!("the checker allows no underflow"))
    }

    /// Pops a value into an operand that no later code can change.
    pub fn pop_to_variable(&mut self) -> Operand {
        match self.pop() {
            constant @ Constant(_) => constant,
            other => Keep(self.copied_to_variable(other)),
        }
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

    /// Lowers an op that has no blocks.
    pub fn op(&mut self, kind: &OpKind) {
        let (action, count) = match kind {
            OpKind::Push(value) => return self.stack.push(Constant(value.clone())),
            OpKind::Word(word) => return self.builtin(word),
            OpKind::Call(slot) => return self.call(*slot, &[]),
            OpKind::CallBlock(local, effect) => return self.call_block(*local, *effect),
            OpKind::Get(variable) => return self.get(*variable),
            OpKind::Set(variable) => return self.set(*variable),
            OpKind::Unpack(length) => return self.unpack(*length),
            OpKind::Break => return self.leave_loop(false),
            OpKind::Continue => return self.leave_loop(true),
            OpKind::Return => return self.leave_word(),
            OpKind::Solve(call) => return self.primitive(call.clone()),
            OpKind::Primitive(primitive) => return self.primitive(primitive.clone()),
            OpKind::Field(name) => (Action::Field(name.clone()), 1),
            OpKind::Gather(count) => (Action::Gather, *count),
            OpKind::Control(_) | OpKind::Define(_) => unreachable!("these are handled elsewhere"),
        };
        let inputs = self.pop_many(count);
        self.produce(action, inputs, Some(1));
    }

    pub fn primitive(&mut self, primitive: Rc<dyn Primitive>) {
        let (inputs, outputs) = primitive.arity();
        let inputs = self.pop_many(inputs);
        self.produce(Action::Primitive(primitive), inputs, Some(outputs));
    }

    fn builtin(&mut self, word: &'static Word) {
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

    fn unpack(&mut self, length: usize) {
        self.expect(Expectation::Length(length), 1, "->");
        let list = self.pop();
        for index in 0..length {
            let item = self.compute(Intrinsic::Nth, [list.clone(), Constant(index.into())]);
            self.stack.push(item);
        }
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

    fn local(&self, variable: Variable) -> Option<&Local<'a>> {
        match variable {
            Variable::Local(number) => Some(&self.locals[number]),
            Variable::Global(slot) => self.globals.get(&slot),
        }
    }

    /// The value of a variable, or the closure that a block parameter was passed.
    pub fn read(&mut self, local: Local) -> Operand {
        match local {
            Local::Here(operand) => return operand,
            Local::Outer(place) => {
                self.produce(Action::GetOuter(place), vec![Keep(OWN_CLOSURE)], Some(1))
            }
            Local::Block(_) => unreachable!("an inlined block is no value"),
        }
        self.pop()
    }

    fn get(&mut self, variable: Variable) {
        let (operand, is_set) = match (self.local(variable).cloned(), variable) {
            (Some(Local::Here(Keep(register))), _) => {
                (Keep(register), !self.maybe_unset.contains(register))
            }
            (Some(local), _) => (self.read(local), false),
            // Only the top level assigns a global, and it keeps those in registers.
            (None, Variable::Global(slot))
                if self.is_statement
                    && let Some(number @ Value::Number(_)) = self.names.value(slot) =>
            {
                (Constant(number.clone()), true)
            }
            (None, Variable::Global(slot))
                if self.names.value(slot).is_some() && !self.runs_blocks =>
            {
                (Keep(self.constant_global(slot)), true)
            }
            (None, Variable::Global(slot)) => {
                self.produce(Action::Global(slot), Vec::new(), Some(1));
                (self.pop(), false)
            }
            (None, Variable::Local(_)) => unreachable!("every local has a place"),
        };
        if let (Variable::Global(slot), false) = (variable, is_set) {
            self.emit(Action::ExpectSet(slot), vec![operand.clone()], Vec::new());
        }
        self.stack.push(operand);
    }

    fn set(&mut self, variable: Variable) {
        match self.local(variable) {
            Some(&Local::Here(Keep(register))) => self.assign(register),
            Some(&Local::Outer(place)) => {
                let inputs = vec![Keep(OWN_CLOSURE), self.pop()];
                self.emit(Action::SetOuter(place), inputs, Vec::new());
            }
            _ => unreachable!("a variable that is assigned has a register"),
        }
    }

    /// The register of a variable, if it is in this frame.
    pub fn home(&self, variable: Variable) -> Option<Register> {
        match self.local(variable)? {
            Local::Here(operand) => operand.register(),
            _ => None,
        }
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
            let old = self.copied(Keep(variable));
            let stale = self.stack.iter_mut().filter(|operand| operand.is(variable));
            stale.for_each(|operand| *operand = Keep(old));
        }
    }
}
