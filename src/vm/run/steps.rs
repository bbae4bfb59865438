//! Runs a step on any values, through the word table.

use std::borrow::Cow;

use super::Processor;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Context, List, Value};
use crate::vm::machine::unset;
use crate::vm::registers::{BOXED, Window, number_cell};
use crate::vm::step::{Action, Operand, Step};
use crate::words;

impl Processor<'_> {
    /// Runs the step that is `left` from the end of the program. False if it failed.
    #[inline(never)]
    pub(in crate::vm) fn step(&mut self, left: usize, window: Window) -> bool {
        let step = &self.world.program.steps[self.code.len() - left];
        let outcome = match self.on_numbers(step, window) {
            Some(outcome) => outcome,
            None => self.on_values(step, window),
        };
        self.failure = outcome.err();
        self.failure.is_none()
    }

    /// Runs a word on numbers where they lie, if that is what `step` is.
    #[inline(always)]
    fn on_numbers(&mut self, step: &Step, window: Window) -> Option<Result<()>> {
        let number = |index: usize| match &step.inputs[index] {
            Operand::Constant(Value::Number(number)) => Some(Cow::Borrowed(number)),
            other => {
                let register = other.register()? as u16;
                self.boxes
                    .number(self.place(register), window.get(register))
            }
        };
        let result = match step.word()?.action {
            words::Action::Unary(code) => code(&*number(0)?, self.math),
            words::Action::Binary(code) => code(&*number(0)?, &*number(1)?, self.math),
            _ => return None,
        };
        for input in &step.inputs {
            if let Operand::Take(register) = *input
                && window.get(register as u16) == BOXED
            {
                self.boxes.release(self.base + register);
            }
        }
        let to = step.outputs[0] as u16;
        // Looking before moving spares the common results a copy, which would stall the processor.
        Some(match result.as_ref().ok().and_then(number_cell) {
            Some(cell) => {
                window.set(to, cell);
                Ok(())
            }
            None => result
                .map(|number| self.store(window, to, number.into()))
                .map_err(Into::into),
        })
    }

    #[inline(always)]
    fn on_values(&mut self, step: &Step, window: Window) -> Result<()> {
        for input in &step.inputs {
            let value = self.value(input, self.base);
            self.inputs.push(value);
        }
        if let Some(value) = self.act(step)? {
            self.store(window, step.outputs[0] as u16, value);
        }
        (0..self.inputs.len()).for_each(|_| Value::discard_last(&mut self.inputs));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn value(&mut self, operand: &Operand, base: usize) -> Value {
        let (register, take) = match *operand {
            Operand::Keep(register) => (register, false),
            Operand::Take(register) => (register, true),
            Operand::Constant(ref value) => return value.clone(),
        };
        self.boxes
            .load(base + register, self.cells[base + register].get(), take)
    }

    #[inline(always)]
    fn act(&mut self, step: &Step) -> Result<Option<Value>> {
        let (context, inputs) = (self.world.context, &mut self.inputs);
        match &step.action {
            Action::Word(word) => word.apply(inputs, context),
            Action::Move => Ok(inputs.pop()),
            Action::Field(name) => field(&inputs[0], name, context).map(Some),
            Action::Gather => Ok(Some(List::gather(inputs.drain(..))?.into())),
            Action::Solve(invocation) => invocation.solve(inputs, context).map(Some),
            Action::Branch { keyword, .. } => Err(no_boolean(keyword, &inputs[0])),
            Action::Global(slot) | Action::ExpectSet(slot) => {
                Err(unset(self.world.scope.name(*slot)))
            }
            Action::Release
            | Action::Label(_)
            | Action::Jump(_)
            | Action::Call { .. }
            | Action::Return { .. } => {
                unreachable!("their instructions never fall back")
            }
        }
    }

    /// Hands the inputs of the return at `index`, in the frame at `base`, to the call at `call`.
    #[inline(never)]
    pub(in crate::vm) fn pass_results(&mut self, index: usize, base: usize, call: usize) {
        let steps = &self.world.program.steps;
        for (input, output) in steps[index].inputs.iter().zip(&steps[call].outputs) {
            self.pass(input, base, self.base + output);
        }
    }

    /// Hands an operand of the frame at `base` to the register at `place`, in another frame.
    #[inline(always)]
    pub(in crate::vm) fn pass(&mut self, operand: &Operand, base: usize, place: usize) {
        let cell = match *operand {
            Operand::Constant(ref value) => self.boxes.copy_in(place, value),
            Operand::Keep(register) | Operand::Take(register) => {
                let cell = self.cells[base + register].get();
                if cell == BOXED {
                    self.boxes.transfer(
                        base + register,
                        place,
                        matches!(operand, Operand::Take(_)),
                    );
                }
                cell
            }
        };
        self.cells[place].set(cell);
    }
}

#[cold]
pub(in crate::vm) fn no_boolean(keyword: &str, found: &Value) -> Diagnostic {
    Diagnostic::new(format!(
        "`{keyword}` needs a boolean, not {}",
        found.describe()
    ))
    .help("a comparison such as `0 !=` makes one")
}

/// A field of a result.
pub(in crate::vm) fn field(value: &Value, name: &str, context: &Context) -> Result<Value> {
    match value {
        Value::Outcome(outcome) => outcome.field(name, context),
        _ => Err(Diagnostic::new(format!(
            "`.{name}` needs a result, not {}",
            value.describe()
        ))
        .help("`(COMMAND ...)` and `ans` push results")),
    }
}
