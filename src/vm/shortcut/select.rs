//! Chooses the instruction for each step. One that covers several steps skips past them; each of
//! those has its own too, for when the shortcut gives up or a jump lands there.

use rustc_hash::FxHashMap;

use super::integers::{self, Branch, ByReciprocal, EQUAL, GREATER, LESS, NextRound};
use super::primitive::{Forms, Primitive, comparison, fixed, forms};
use super::{Handler, Instruction, calls, handler, lists, moves};
use crate::check::Slot;
use crate::vm::registers::{Link, encode};
use crate::vm::step::{Action, Operand, Step};

/// The instruction for step `index`, in a function with `frame` registers.
pub(in crate::vm) fn select(
    steps: &[Step],
    index: usize,
    frame: usize,
    entries: &FxHashMap<Slot, usize>,
) -> Instruction {
    let (here, step) = (&steps[index..], &steps[index]);
    match step.action {
        Action::Call { slot, count } => Some(call(step, count, index, frame, entries[&slot])),
        Action::Word(_) => (next_round(steps, here))
            .or_else(|| compare_and_branch(here))
            .or_else(|| nth_of_row(here))
            .or_else(|| put_in_row(here))
            .or_else(|| primitive(step)),
        _ => other(step),
    }
    .unwrap_or_default()
}

/// An instruction with the first `count` inputs of `step`. There is none if one is a constant.
fn with_registers(handler: Handler, step: &Step, count: usize) -> Option<Instruction> {
    let (mut registers, mut takes) = ([0; 4], 0);
    for (index, input) in step.inputs.iter().take(count).enumerate() {
        *registers.get_mut(index)? = input.register()? as u16;
        takes |= u8::from(matches!(input, Operand::Take(_))) << index;
    }
    let ([a, b, c, d], to) = (registers, step.outputs.first().map_or(0, |&to| to as u16));
    Some(Instruction { handler, to, a, b, c, d, takes, target: 0, constant: 0 })
}

fn in_either_form([plain, with_constant]: Forms, step: &Step) -> Option<Instruction> {
    match fixed(&step.inputs[1]) {
        Some(constant) => Some(Instruction { constant, ..with_registers(with_constant, step, 1)? }),
        None => with_registers(plain, step, 2),
    }
}

fn call(step: &Step, count: usize, call: usize, frame: usize, entry: usize) -> Instruction {
    const BY_COUNT: [Handler; 5] =
        [calls::call::<0>, calls::call::<1>, calls::call::<2>, calls::call::<3>, calls::call::<4>];
    let general = Instruction { handler: calls::any_call, ..Instruction::default() };
    let instruction = BY_COUNT.get(count).and_then(|&handler| with_registers(handler, step, count));
    let result = step.outputs.first().map_or(0, |&to| to as u16);
    let constant = Link { call, frame, result }.pack();
    Instruction { target: entry as u32, constant, ..instruction.unwrap_or(general) }
}

fn other(step: &Step) -> Option<Instruction> {
    let constant = match step.inputs.first() {
        Some(Operand::Constant(value)) => encode(value),
        _ => None,
    };
    let in_register = step.inputs.first().and_then(Operand::register).is_some();
    let (handler, inputs, target): (Handler, _, _) = match step.action {
        Action::Move if constant.is_some() => (handler::<moves::Load>, 0, 0),
        Action::Move => (handler::<moves::Move>, 1, 0),
        Action::Release => (handler::<moves::Release>, 1, 0),
        Action::Global(slot) => (handler::<moves::Global>, 0, slot),
        Action::ExpectSet(_) => (handler::<moves::ExpectSet>, 1, 0),
        Action::Gather => (handler::<lists::GatherIntegers>, step.inputs.len(), step.inputs.len()),
        Action::Jump(target) => (handler::<moves::Jump>, 0, target),
        Action::Branch { when: true, target, .. } => (handler::<Branch<true>>, 1, target),
        Action::Branch { when: false, target, .. } => (handler::<Branch<false>>, 1, target),
        Action::Return { count: 0 } => (calls::leave::<{ calls::NOTHING }>, 0, 0),
        Action::Return { count: 1 } if constant.is_some() => (calls::leave::<{ calls::CONSTANT }>, 0, 0),
        Action::Return { count: 1 } if in_register => (calls::leave::<{ calls::REGISTER }>, 1, 0),
        Action::Return { .. } => (calls::leave_with_any, 0, 0),
        _ => return None,
    };
    let (target, constant) = (target as u32, constant.unwrap_or(0));
    Some(Instruction { target, constant, ..with_registers(handler, step, inputs)? })
}

fn primitive(step: &Step) -> Option<Instruction> {
    let primitive = Primitive::of(step.word()?)?;
    let is_taken = matches!(step.inputs[0], Operand::Take(_));
    let stays = step.outputs.first().is_some_and(|&to| step.inputs[0].is(to));
    let handler: Handler = match primitive {
        Primitive::Arithmetic(forms) => return by_constant(step).or(in_either_form(forms, step)),
        Primitive::Compare(when) => return in_either_form(comparison::<false>(when), step),
        Primitive::Plain(handler) => handler,
        Primitive::Length => handler::<lists::Length>,
        Primitive::Nth if is_taken => handler::<lists::AnyNth>,
        Primitive::Nth => handler::<lists::Nth>,
        Primitive::ExpectList => handler::<lists::ExpectList>,
        Primitive::Put | Primitive::Append if !is_taken => return None,
        Primitive::Put if stays => handler::<lists::Put>,
        Primitive::Put => handler::<lists::PutAndMove>,
        Primitive::Append if stays => handler::<lists::Append>,
        Primitive::Append => handler::<lists::AnyAppend>,
    };
    with_registers(handler, step, step.inputs.len())
}

/// A shift, a mask or a multiplication in place of a division by a constant.
fn by_constant(step: &Step) -> Option<Instruction> {
    let divisor = fixed(&step.inputs[1]).filter(|&cell| cell > 0)? as u64;
    let reciprocal = (u64::MAX / divisor) as i64;
    let (handler, constant, target): (Handler, _, _) = match (step.word()?.name, divisor.is_power_of_two()) {
        ("div", true) => (forms::<integers::ShiftRight>()[1], 2 * i64::from(divisor.ilog2() - 1), 0),
        ("mod", true) => (forms::<integers::BitAnd>()[1], divisor as i64 - 2, 0),
        ("div", false) => (handler::<ByReciprocal<false>>, reciprocal, divisor.try_into().ok()?),
        ("mod", false) => (handler::<ByReciprocal<true>>, reciprocal, divisor.try_into().ok()?),
        _ => return None,
    };
    Some(Instruction { constant, target, ..with_registers(handler, step, 1)? })
}

fn is_word(step: &Step, name: &str) -> bool {
    step.word().is_some_and(|word| word.name == name)
}

/// Whether input `index` of `reader` is the last use of the result of `writer`.
fn uses_up(reader: &Step, index: usize, writer: &Step) -> bool {
    let result = writer.outputs[0];
    let readings = reader.reads().filter(|&register| register == result).count();
    readings == 1 && matches!(reader.inputs[index], Operand::Take(taken) if taken == result)
}

/// If `steps` start with a comparison that is only branched on: when it jumps, and where.
fn branch_on(steps: &[Step]) -> Option<(u8, usize)> {
    let [compare, branch, ..] = steps else { return None };
    let Primitive::Compare(holds) = Primitive::of(compare.word()?)? else { return None };
    let Action::Branch { when, target, .. } = branch.action else { return None };
    uses_up(branch, 0, compare).then_some((if when { holds } else { holds ^ (LESS | EQUAL | GREATER) }, target))
}

fn compare_and_branch(steps: &[Step]) -> Option<Instruction> {
    let (when, target) = branch_on(steps)?;
    Some(Instruction { target: target as u32, ..in_either_form(comparison::<true>(when), &steps[0])? })
}

fn next_round(all: &[Step], steps: &[Step]) -> Option<Instruction> {
    let [add, compare, ..] = steps else { return None };
    let (_, mut target) = branch_on(&steps[1..]).filter(|&(when, _)| when == LESS | EQUAL)?;
    let counter = *add.outputs.first()?;
    let counts = is_word(add, "+") && add.inputs[0].is(counter) && add.inputs[1].integer() == Some(1);
    if !counts || !compare.inputs[0].is(counter) || compare.inputs[1].is(counter) {
        return None;
    }
    let mut to = counter;
    if matches!(all[target].action, Action::Move) && all[target].inputs[0].is(counter) {
        to = all[target].outputs[0];
        target += 1;
    }
    let instruction = with_registers(handler::<NextRound>, compare, 2)?;
    Some(Instruction { to: to as u16, target: target as u32, ..instruction })
}

fn nth_of_row(steps: &[Step]) -> Option<Instruction> {
    let [outer, inner, ..] = steps else { return None };
    let fits = is_word(outer, "nth") && is_word(inner, "nth") && uses_up(inner, 0, outer);
    (fits && matches!(outer.inputs[0], Operand::Keep(_))).then_some(())?;
    let (c, d) = (inner.inputs[1].register()? as u16, inner.outputs[0] as u16);
    Some(Instruction { c, d, ..with_registers(handler::<lists::NthOfRow>, outer, 2)? })
}

/// The steps that [`vacate_row`](crate::vm::compile) leaves, on a list that stays in its register.
fn put_in_row(steps: &[Step]) -> Option<Instruction> {
    let [vacate, inner, outer, ..] = steps else { return None };
    [vacate, inner, outer].iter().all(|step| is_word(step, "put")).then_some(())?;
    let registers = |step: &Step| [0, 1, 2].map(|index| step.inputs[index].register());
    let ([list, position, _], [row, column, value]) = (registers(vacate), registers(inner));
    let is_taken = |step: &Step| matches!(step.inputs[0], Operand::Take(_));
    let fits = is_taken(vacate)
        && is_taken(inner)
        && uses_up(outer, 0, vacate)
        && uses_up(outer, 2, inner)
        && !inner.reads().any(|register| register == vacate.outputs[0])
        && ![vacate, inner].iter().any(|step| position == Some(step.outputs[0]))
        && outer.inputs[1].register() == position
        && matches!(vacate.inputs[2], Operand::Constant(_))
        && list == Some(outer.outputs[0]);
    let (to, c, d) = (row? as u16, column? as u16, value? as u16);
    fits.then_some(Instruction { to, c, d, ..with_registers(handler::<lists::PutInRow>, vacate, 2)? })
}
