//! Runs the steps that neither jump nor call, for the interpreter and for native code.

use super::interpreter::{Closure, Interpreter};
use super::names::{Binding, UNSET, is_unset, unset_error};
use super::primitives::{put_back, take_out};
use super::step::{Action, Operand, Step};
use crate::check::Slot;
use crate::diagnostic::Result;
use crate::value::{Context, Function, List, Number, Value, truncate};
use crate::words::{self, Comparison, Intrinsic};

/// Whether [`read_in_place`] serves a step, for some inputs.
pub(super) fn may_read_in_place(step: &Step) -> bool {
    use Intrinsic::{Arithmetic, Compare, First, Get, GetOr, Has, Last, Length, Nth, Slice};
    match step.action {
        Action::Word(word) if step.path == 0 => {
            matches!(word.action, words::Action::Unary(_))
                || matches!(
                    word.intrinsic,
                    Some(
                        Arithmetic(_)
                            | Compare(_)
                            | First
                            | Get
                            | GetOr
                            | Has
                            | Last
                            | Length
                            | Nth
                            | Slice
                    )
                )
        }
        Action::Primitive(ref primitive) => primitive.arity() == (0, 1),
        _ => matches!(step.action, Action::Field(_)),
    }
}

/// Runs a step that only reads its inputs, where they lie, if they are of the usual kinds.
/// Everything else, and every error but those of arithmetic, is left to the word's own code.
#[inline(always)]
pub(super) fn read_in_place<'v>(
    step: &Step,
    input: impl Fn(usize) -> &'v Value,
    result: &mut Value,
    context: &Context,
) -> Option<Result<()>> {
    let intrinsic = match &step.action {
        Action::Word(word)
            if let words::Action::Unary(code) = word.action
                && let Value::Number(x) = input(0) =>
        {
            return result.set_number(code(x, context.math));
        }
        Action::Word(word) if step.path == 0 => word.intrinsic?,
        Action::Primitive(primitive) => return primitive.produce(result, context),
        Action::Field(name) => match input(0) {
            Value::Map(map) => {
                return map
                    .peek(name, context, |it| it.copy_to(result))?
                    .map(|_| Ok(()));
            }
            _ => return None,
        },
        _ => return None,
    };
    match (intrinsic, input(0)) {
        (Intrinsic::Arithmetic(operator), Value::Number(a)) => {
            let number = match (operator.function(), input(step.inputs.len() - 1)) {
                (Function::Binary(code), Value::Number(b)) => code(a, b, context.math),
                (Function::Unary(code), _) => code(a, context.math),
                _ => return None,
            };
            return result.set_number(number);
        }
        (Intrinsic::Compare(comparison), a) => {
            let truth = match (comparison, a, input(1)) {
                (_, Value::Number(Number::Small(a)), Value::Number(Number::Small(b))) => {
                    Ok(comparison.holds(a.cmp(b)))
                }
                (Comparison::Equal, _, b) => a.equals(b, context),
                (Comparison::NotEqual, _, b) => a.equals(b, context).map(|equal| !equal),
                (.., b) => a.compare(b, context).map(|order| comparison.holds(order)),
            };
            return Some(truth.map(|truth| Value::Bool(truth).move_to(result)));
        }
        (Intrinsic::Length, Value::List(list)) => Value::from(list.len()).move_to(result),
        (Intrinsic::Nth | Intrinsic::Get, Value::List(list)) => {
            list.peek(input(1).to_i64()?, |it| it.copy_to(result))?;
        }
        (Intrinsic::First, Value::List(list)) => list.peek(0, |it| it.copy_to(result))?,
        (Intrinsic::Last, Value::List(list)) => list.peek(-1, |it| it.copy_to(result))?,
        (Intrinsic::Slice, Value::Text(text)) => {
            let part =
                words::slice_range(input(1).to_i64()?, input(2).to_i64()?, text.char_count());
            Value::from(text.slice(part)).move_to(result);
        }
        (Intrinsic::Get | Intrinsic::GetOr, Value::Map(map)) => {
            if map
                .peek(input(1), context, |it| it.copy_to(result))?
                .is_none()
            {
                (intrinsic == Intrinsic::GetOr).then(|| input(2).copy_to(result))?;
            }
        }
        (Intrinsic::Has, Value::Map(map)) => {
            Value::Bool(map.peek(input(1), context, |_| ())?.is_some()).move_to(result);
        }
        _ => return None,
    }
    Some(Ok(()))
}

impl Interpreter<'_> {
    /// An input's value, which is moved out of its register if the step takes it.
    #[inline(always)]
    pub(super) fn value(&mut self, operand: &Operand, base: usize) -> Value {
        match operand {
            Operand::Take(register) => self.registers[base + register].take(),
            _ => operand.in_frame(&self.registers[base..]).clone(),
        }
    }

    /// Makes `inputs` the operands.
    #[inline(always)]
    pub(super) fn load(&mut self, inputs: &[Operand], base: usize) {
        truncate(&mut self.operands, 0);
        for input in inputs {
            let operand = self.operands.push_mut(Value::Null);
            match input {
                Operand::Take(register) => self.registers[base + register].move_to(operand),
                _ => input.in_frame(&self.registers[base..]).copy_to(operand),
            }
        }
    }

    /// Moves the operands to the step's outputs.
    #[inline(always)]
    pub(super) fn store(&mut self, step: &Step, base: usize) {
        for (register, output) in step.outputs.iter().zip(&mut self.operands).rev() {
            output.move_to(&mut self.registers[base + register]);
        }
        truncate(&mut self.operands, 0);
    }

    #[inline(always)]
    pub(super) fn step(&mut self, step: &Step, base: usize) -> Result<()> {
        let registers = &mut self.registers[base..];
        let input = |index: usize| step.inputs[index].in_frame(registers);
        let mut result = Value::Null;
        let Some(outcome) = read_in_place(step, input, &mut result, self.environment.context)
        else {
            self.load(&step.inputs, base);
            self.act(step, base)
                .inspect_err(|_| self.restore(step, base))?;
            self.store(step, base);
            return Ok(());
        };
        outcome?;
        for input in &step.inputs {
            if let Operand::Take(register) = *input {
                registers[register].clear();
            }
        }
        result.move_to(&mut registers[step.outputs[0]]);
        std::mem::forget(result);
        Ok(())
    }

    /// Replaces the operands, which are the inputs of a step, with its outputs.
    #[inline(always)]
    pub(super) fn act(&mut self, step: &Step, base: usize) -> Result<()> {
        let context = self.environment.context;
        let operands = &mut self.operands;
        if step.path > 0 {
            let path = List::gather(operands.drain(1..=step.path))?;
            operands.insert(1, path.into());
        }
        match &step.action {
            Action::Move => {}
            Action::Release => operands.clear(),
            Action::Word(word) => word.run(operands, context)?,
            Action::Field(name) => operands[0] = operands[0].field(name, context)?,
            Action::Primitive(primitive) => primitive.run(operands, context)?,
            Action::Expect(expectation, keyword) => expectation.run(keyword, operands, context)?,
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
                let value = self.global(*slot).clone();
                self.operands.push(value);
            }
            Action::TakeOut(word) => take_out(word, operands, context)?,
            Action::PutBack => put_back(operands, context)?,
            &Action::Closure(function) => {
                let frame = operands
                    .pop()
                    .map_or(base, |own| Closure::unpack(&own).frame);
                operands.push(Closure { function, frame }.pack());
            }
            Action::GetOuter(place) => {
                operands[0] = self.registers[Closure::unpack(&operands[0]).frame + place].clone();
            }
            Action::SetOuter(place) => {
                self.registers[Closure::unpack(&operands[0]).frame + place] = operands[1].take();
                operands.clear();
            }
            _ => unreachable!("this step jumps or calls"),
        }
        Ok(())
    }

    /// Gives back to its variable what a step that has failed was about to change in place.
    #[cold]
    pub(super) fn restore(&mut self, step: &Step, base: usize) {
        if let (true, [Operand::Take(register), ..]) = (step.is_atomic_change(), &step.inputs[..]) {
            self.registers[base + register] = self.operands[0].take();
        }
    }

    fn global(&self, slot: Slot) -> &Value {
        match self.environment.names.get(slot) {
            Binding::Value(value) => value,
            Binding::InRegister(home) => &self.registers[*home],
            _ => const { &UNSET },
        }
    }
}
