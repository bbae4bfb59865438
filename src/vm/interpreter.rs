//! Runs compiled code, a step at a time.

use super::expect::no_boolean;
use super::names::{Binding, Names, is_unset, unset_error};
use super::program::{FunctionId, Program};
use super::step::{Action, Operand, Step};
use super::trail;
use crate::check::{Scope, Slot};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Context, List, MAX_ITEMS, Value};

const MAX_CALL_DEPTH: usize = 1_000_000;

/// What running code can see but not change.
#[derive(Clone, Copy)]
pub(super) struct Environment<'a> {
    pub program: &'a Program,
    pub names: &'a Names,
    pub scope: &'a Scope,
    pub context: &'a Context<'a>,
}

/// One call that is under way.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub function: FunctionId,
    /// The step that it is at.
    pub step: usize,
    /// Where its registers start.
    pub base: usize,
}

pub(super) struct Interpreter<'a> {
    pub environment: Environment<'a>,
    /// The registers of all the frames.
    pub registers: Vec<Value>,
    /// The calls that wait for the running one, outermost first.
    callers: Vec<Frame>,
    /// The inputs of the step in hand, and then its outputs.
    operands: Vec<Value>,
}

impl<'a> Interpreter<'a> {
    pub fn new(environment: Environment<'a>, inputs: Vec<Value>) -> Self {
        let (callers, operands) = Default::default();
        Self {
            environment,
            registers: inputs,
            callers,
            operands,
        }
    }

    /// Runs a function whose inputs are the first registers, and gives its results.
    pub fn run(&mut self, function: FunctionId) -> Result<Vec<Value>> {
        let mut frame = Frame {
            function,
            step: 0,
            base: 0,
        };
        self.make_room(frame);
        match self.execute(&mut frame) {
            Ok(()) => Ok(std::mem::take(&mut self.operands)),
            Err(error) => {
                let frames = std::iter::once(&frame).chain(self.callers.iter().rev());
                Err(trail::locate(
                    error,
                    frames.map(|frame| &self.step_at(*frame).location),
                ))
            }
        }
    }

    fn step_at(&self, frame: Frame) -> &'a Step {
        &self.environment.program.functions[frame.function].steps[frame.step]
    }

    fn make_room(&mut self, frame: Frame) {
        let end = frame.base + self.environment.program.functions[frame.function].frame;
        if self.registers.len() < end {
            self.registers.resize_with(end, Value::default);
        }
    }

    fn execute(&mut self, frame: &mut Frame) -> Result<()> {
        let Environment {
            program, context, ..
        } = self.environment;
        loop {
            let (step, base) = (self.step_at(*frame), frame.base);
            let target = match step.action {
                Action::Jump(target) => target,
                Action::Branch {
                    when,
                    target,
                    keyword,
                } => match self.peek(&step.inputs[0], base) {
                    Value::Bool(truth) if *truth == when => target,
                    Value::Bool(_) => frame.step + 1,
                    other => return Err(no_boolean(keyword, other)),
                },
                Action::Call { slot, count } => {
                    let function = program
                        .find(slot)
                        .unwrap_or_else(|| unreachable!("it is linked"));
                    self.call(frame, function, &step.inputs[..count])?;
                    continue;
                }
                Action::Return { count } => {
                    self.load(&step.inputs[..count], base);
                    let Some(caller) = self.callers.pop() else {
                        return Ok(());
                    };
                    *frame = caller;
                    self.store(self.step_at(caller), caller.base);
                    caller.step + 1
                }
                _ => {
                    self.step(step, base)?;
                    frame.step + 1
                }
            };
            if target <= frame.step {
                context.charge_items(frame.step + 1 - target)?;
            }
            frame.step = target;
        }
    }

    fn call(&mut self, frame: &mut Frame, function: FunctionId, inputs: &[Operand]) -> Result<()> {
        let Environment {
            program, context, ..
        } = self.environment;
        let base = frame.base + program.functions[frame.function].frame;
        let past = |limit| {
            Err(
                Diagnostic::limit(format!("this is past the limit of {limit}"))
                    .help("a word that calls itself needs a way out that it reaches"),
            )
        };
        if self.callers.len() + 1 >= MAX_CALL_DEPTH {
            return past("1,000,000 calls deep");
        }
        if base > MAX_ITEMS {
            return past("50,000,000 values held by calls");
        }
        context.charge_items(program.functions[function].steps.len())?;
        let callee = Frame {
            function,
            step: 0,
            base,
        };
        self.make_room(callee);
        for (input, place) in inputs.iter().zip(base..) {
            self.registers[place] = self.value(input, frame.base);
        }
        self.callers.push(std::mem::replace(frame, callee));
        Ok(())
    }

    #[inline(always)]
    fn peek<'b>(&'b self, operand: &'b Operand, base: usize) -> &'b Value {
        match operand {
            Operand::Keep(register) | Operand::Take(register) => &self.registers[base + register],
            Operand::Constant(value) => value,
        }
    }

    #[inline(always)]
    fn value(&mut self, operand: &Operand, base: usize) -> Value {
        match operand {
            Operand::Take(register) => self.registers[base + register].take(),
            _ => self.peek(operand, base).clone(),
        }
    }

    #[inline(always)]
    fn load(&mut self, inputs: &[Operand], base: usize) {
        self.operands.clear();
        for input in inputs {
            let value = self.value(input, base);
            self.operands.push(value);
        }
    }

    #[inline(always)]
    fn store(&mut self, step: &Step, base: usize) {
        for register in step.outputs.iter().rev() {
            self.registers[base + register] = self.operands.pop().unwrap_or_default();
        }
    }

    /// Runs a step that neither jumps nor calls.
    #[inline(always)]
    fn step(&mut self, step: &Step, base: usize) -> Result<()> {
        let context = self.environment.context;
        self.load(&step.inputs, base);
        let operands = &mut self.operands;
        match &step.action {
            Action::Move => {}
            Action::Release => operands.clear(),
            Action::Word(word) => word.run(operands, context)?,
            Action::Primitive(primitive) => primitive.run(operands, context)?,
            Action::Expect(expectation, keyword) => expectation.run(keyword, operands, context)?,
            Action::Field(name) => operands[0] = operands[0].field(name, context)?,
            Action::Gather => {
                let list = List::gather(operands.drain(..))?;
                operands.push(list.into());
            }
            Action::ExpectSet(slot) => {
                if operands.pop().is_some_and(|value| is_unset(&value)) {
                    return Err(unset_error(self.environment.scope.name(*slot)));
                }
            }
            Action::Global(slot) => {
                let value = self.global(*slot)?.clone();
                self.operands.push(value);
            }
            Action::Label(_)
            | Action::Jump(_)
            | Action::Branch { .. }
            | Action::Call { .. }
            | Action::Return { .. } => unreachable!("this step jumps"),
        }
        self.store(step, base);
        Ok(())
    }

    fn global(&self, slot: Slot) -> Result<&Value> {
        match self.environment.names.get(slot) {
            Binding::Value(value) => Ok(value),
            &Binding::InRegister(home) if !is_unset(&self.registers[home]) => {
                Ok(&self.registers[home])
            }
            _ => Err(unset_error(self.environment.scope.name(slot))),
        }
    }
}
