//! Chooses the instruction for each step. One that covers several steps skips past them; each of
//! those has its own too, for when the shortcut gives up or a jump lands there.

use rustc_hash::FxHashMap;

use super::primitive::{Comparison, Forms, Primitive, small};
use crate::check::Slot;
use crate::vm::instruction::{Instruction, Opcode};
use crate::vm::run::encode;
use crate::vm::step::{Action, Operand, Step};

/// The instruction for step `index`, in a function with `frame` registers.
pub(in crate::vm) fn select(
    steps: &[Step],
    index: usize,
    frame: usize,
    entries: &FxHashMap<Slot, usize>,
) -> Instruction {
    let here = &steps[index..];
    (next_round(steps, here))
        .or_else(|| compare_and_branch(here))
        .or_else(|| single(&here[0], frame, entries))
        .unwrap_or_default()
}

/// An instruction with the registers of `step`. There is none if an input is a constant.
fn with_registers(opcode: Opcode, step: &Step, inputs: usize) -> Option<Instruction> {
    let mut registers = [0; 3];
    let mut takes = 0;
    for (index, input) in step.inputs.iter().take(inputs).enumerate() {
        registers[index] = input.register()? as u16;
        takes |= u8::from(matches!(input, Operand::Take(_))) << index;
    }
    let ([a, b, third], to) = (registers, step.outputs.first().map_or(0, |&to| to as u16));
    Some(Instruction {
        opcode,
        takes,
        to,
        a,
        b,
        small: third.into(),
        target: 0,
    })
}

fn in_either_form((plain, with_small): Forms, step: &Step) -> Option<Instruction> {
    match small(&step.inputs[1]) {
        Some(small) => Some(Instruction {
            small,
            ..with_registers(with_small, step, 1)?
        }),
        None => with_registers(plain, step, 2),
    }
}

fn single(step: &Step, frame: usize, entries: &FxHashMap<Slot, usize>) -> Option<Instruction> {
    let (opcode, inputs, small, target) = match step.action {
        Action::Word(word) => return primitive(Primitive::of(word)?, step),
        Action::Move => match &step.inputs[0] {
            Operand::Constant(value) => {
                let cell = encode(value)?;
                (Opcode::Load, 0, (cell >> 32) as i32, cell as u32 as usize)
            }
            _ => (Opcode::Move, 1, 0, 0),
        },
        Action::Release => (Opcode::Release, 1, 0, 0),
        Action::Global(slot) => (Opcode::Global, 0, 0, slot),
        Action::ExpectSet(_) => (Opcode::ExpectSet, 1, 0, 0),
        Action::Jump(target) => (Opcode::Jump, 0, 0, target),
        Action::Branch {
            when: true, target, ..
        } => (Opcode::IfTrue, 1, 0, target),
        Action::Branch {
            when: false,
            target,
            ..
        } => (Opcode::IfFalse, 1, 0, target),
        Action::Call { slot, count: 1 } => (Opcode::Call1, 1, frame as i32, entries[&slot]),
        Action::Call { slot, count: 2 } => (Opcode::Call2, 2, frame as i32, entries[&slot]),
        Action::Call { slot, .. } => (Opcode::CallMany, 0, frame as i32, entries[&slot]),
        Action::Return { count: 0 } => (Opcode::ReturnNothing, 0, 0, 0),
        Action::Return { count: 1 } => (Opcode::Return, 1, 0, 0),
        _ => return None,
    };
    Some(Instruction {
        small,
        target: target as u32,
        ..with_registers(opcode, step, inputs)?
    })
}

fn primitive(primitive: Primitive, step: &Step) -> Option<Instruction> {
    let owns_list = matches!(step.inputs[0], Operand::Take(_));
    let opcode = match primitive {
        Primitive::Arithmetic(forms) => return in_either_form(forms, step).map(without_division),
        Primitive::Compare(comparison) => return in_either_form(comparison.values(), step),
        Primitive::Plain(opcode) => opcode,
        Primitive::Length => Opcode::Length,
        Primitive::Nth => Opcode::Nth,
        Primitive::ExpectList => Opcode::ExpectList,
        Primitive::Put if owns_list => Opcode::Put,
        Primitive::Append if owns_list => Opcode::Append,
        Primitive::Put | Primitive::Append => return None,
    };
    with_registers(opcode, step, step.inputs.len())
}

/// A shift or a mask in place of a division by a power of two.
fn without_division(instruction: Instruction) -> Instruction {
    let divisor = instruction.small;
    if divisor <= 0 || divisor.count_ones() != 1 {
        return instruction;
    }
    let (opcode, small) = match instruction.opcode {
        Opcode::QuotientSmall => (Opcode::ShiftRightSmall, divisor.ilog2() as i32),
        Opcode::ModuloSmall => (Opcode::BitAndSmall, divisor - 1),
        _ => return instruction,
    };
    Instruction {
        opcode,
        small,
        ..instruction
    }
}

/// If `steps` start with a comparison that is only branched on: when it jumps, and where.
fn branch_on(steps: &[Step]) -> Option<(Comparison, usize)> {
    let [compare, branch, ..] = steps else {
        return None;
    };
    let Primitive::Compare(comparison) = Primitive::of(compare.word()?)? else {
        return None;
    };
    let Action::Branch { when, target, .. } = branch.action else {
        return None;
    };
    matches!(branch.inputs[0], Operand::Take(result) if result == compare.outputs[0]).then(|| {
        (
            if when {
                comparison
            } else {
                comparison.negated()
            },
            target,
        )
    })
}

fn compare_and_branch(steps: &[Step]) -> Option<Instruction> {
    let (comparison, target) = branch_on(steps)?;
    Some(Instruction {
        target: target as u32,
        ..in_either_form(comparison.jumps(), &steps[0])?
    })
}

fn next_round(all: &[Step], steps: &[Step]) -> Option<Instruction> {
    let [add, compare, ..] = steps else {
        return None;
    };
    let (Comparison::AtMost, mut target) = branch_on(&steps[1..])? else {
        return None;
    };
    let counter = *add.outputs.first()?;
    let counts =
        add.word()?.name == "+" && add.inputs[0].is(counter) && add.inputs[1].integer() == Some(1);
    let limit = compare.inputs[1]
        .register()
        .filter(|&limit| limit != counter);
    if !counts || !compare.inputs[0].is(counter) || limit.is_none() {
        return None;
    }
    let mut to = counter;
    if matches!(all[target].action, Action::Move) && all[target].inputs[0].is(counter) {
        to = all[target].outputs[0];
        target += 1;
    }
    Some(Instruction {
        to: to as u16,
        target: target as u32,
        ..with_registers(Opcode::Next, compare, 2)?
    })
}
