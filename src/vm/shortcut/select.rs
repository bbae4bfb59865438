//! Chooses the instruction for each step. One that covers several steps skips past them; each of
//! those has its own too, for when the shortcut gives up or a jump lands there.

use rustc_hash::FxHashMap;

use super::integers::{self, Branch, ByReciprocal, EQUAL, GREATER, LESS, NextRound};
use super::primitive::{Blank, Forms, Primitive, comparison, fixed, forms};
use super::{Instruction, blank, calls, lists, moves};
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
            .or_else(|| whole_root(here))
            .or_else(|| primitive(step)),
        _ => other(step),
    }
    .unwrap_or_default()
}

/// An instruction with the first `count` inputs of `step`. There is none if one is a constant.
fn with_registers(kind: Blank, step: &Step, count: usize) -> Option<Instruction> {
    let (mut registers, mut takes) = ([0; 4], 0);
    for (index, input) in step.inputs.iter().take(count).enumerate() {
        *registers.get_mut(index)? = input.register()? as u16;
        takes |= u8::from(matches!(input, Operand::Take(_))) << index;
    }
    let ([a, b, c, d], to) = (registers, step.outputs.first().map_or(0, |&to| to as u16));
    Some(Instruction {
        to,
        a,
        b,
        c,
        d,
        takes,
        ..kind()
    })
}

fn in_either_form([plain, with_constant]: Forms, step: &Step) -> Option<Instruction> {
    match fixed(&step.inputs[1]) {
        Some(constant) => Some(Instruction {
            constant,
            ..with_registers(with_constant, step, 1)?
        }),
        None => with_registers(plain, step, 2),
    }
}

fn call(step: &Step, count: usize, call: usize, frame: usize, entry: usize) -> Instruction {
    const BY_COUNT: [Blank; 5] = [
        blank::<calls::Call<0>>,
        blank::<calls::Call<1>>,
        blank::<calls::Call<2>>,
        blank::<calls::Call<3>>,
        blank::<calls::Call<4>>,
    ];
    let general = blank::<calls::AnyCall>();
    let instruction = BY_COUNT
        .get(count)
        .and_then(|&kind| with_registers(kind, step, count));
    let result = step.outputs.first().map_or(0, |&to| to as u16);
    let constant = Link {
        call,
        frame,
        result,
    }
    .pack();
    Instruction {
        target: entry as u32,
        constant,
        ..instruction.unwrap_or(general)
    }
}

fn other(step: &Step) -> Option<Instruction> {
    let constant = match step.inputs.first() {
        Some(Operand::Constant(value)) => encode(value),
        _ => None,
    };
    let in_register = step.inputs.first().and_then(Operand::register).is_some();
    let (kind, inputs, target): (Blank, _, _) = match step.action {
        Action::Move if constant.is_some() => (blank::<moves::Load>, 0, 0),
        Action::Move => (blank::<moves::Move>, 1, 0),
        Action::Release => (blank::<moves::Release>, 1, 0),
        Action::Global(slot) => (blank::<moves::Global>, 0, slot),
        Action::ExpectSet(_) => (blank::<moves::ExpectSet>, 1, 0),
        Action::Gather => (
            blank::<lists::GatherIntegers>,
            step.inputs.len(),
            step.inputs.len(),
        ),
        Action::Jump(target) => (blank::<moves::Jump>, 0, target),
        Action::Branch {
            when: true, target, ..
        } => (blank::<Branch<true>>, 1, target),
        Action::Branch {
            when: false,
            target,
            ..
        } => (blank::<Branch<false>>, 1, target),
        Action::Return { count: 0 } => (blank::<calls::Leave<{ calls::NOTHING }>>, 0, 0),
        Action::Return { count: 1 } if constant.is_some() => {
            (blank::<calls::Leave<{ calls::CONSTANT }>>, 0, 0)
        }
        Action::Return { count: 1 } if in_register => {
            (blank::<calls::Leave<{ calls::REGISTER }>>, 1, 0)
        }
        Action::Return { .. } => (blank::<calls::AnyLeave>, 0, 0),
        _ => return None,
    };
    let (target, constant) = (target as u32, constant.unwrap_or(0));
    Some(Instruction {
        target,
        constant,
        ..with_registers(kind, step, inputs)?
    })
}

fn primitive(step: &Step) -> Option<Instruction> {
    let primitive = Primitive::of(step.word()?)?;
    let is_taken = matches!(step.inputs[0], Operand::Take(_));
    let stays = step
        .outputs
        .first()
        .is_some_and(|&to| step.inputs[0].is(to));
    let kind: Blank = match primitive {
        Primitive::Arithmetic(forms) => return by_constant(step).or(in_either_form(forms, step)),
        Primitive::Compare(when) => return in_either_form(comparison::<false>(when), step),
        Primitive::Plain(kind) => kind,
        Primitive::Length if is_taken => blank::<lists::Releasing<lists::Length>>,
        Primitive::Length => blank::<lists::Length>,
        Primitive::Nth if is_taken => blank::<lists::Releasing<lists::Nth>>,
        Primitive::Nth => blank::<lists::Nth>,
        Primitive::ExpectList => blank::<lists::ExpectList>,
        Primitive::Put | Primitive::Append if !is_taken => return None,
        Primitive::Put if stays => blank::<lists::Put>,
        Primitive::Put => blank::<lists::PutAndMove>,
        Primitive::Append if stays => blank::<lists::Append>,
        Primitive::Append => blank::<lists::AnyAppend>,
    };
    with_registers(kind, step, step.inputs.len())
}

/// A shift, a mask or a multiplication in place of a division by a constant.
fn by_constant(step: &Step) -> Option<Instruction> {
    let divisor = fixed(&step.inputs[1]).filter(|&cell| cell > 0)? as u64;
    let reciprocal = (u64::MAX / divisor) as i64;
    let (kind, constant, target): (Blank, _, _) =
        match (step.word()?.name, divisor.is_power_of_two()) {
            ("div", true) => (
                forms::<integers::ShiftRight>()[1],
                2 * i64::from(divisor.ilog2() - 1),
                0,
            ),
            ("mod", true) => (forms::<integers::BitAnd>()[1], divisor as i64 - 2, 0),
            ("div", false) => (
                blank::<ByReciprocal<false>>,
                reciprocal,
                divisor.try_into().ok()?,
            ),
            ("mod", false) => (
                blank::<ByReciprocal<true>>,
                reciprocal,
                divisor.try_into().ok()?,
            ),
            _ => return None,
        };
    Some(Instruction {
        constant,
        target,
        ..with_registers(kind, step, 1)?
    })
}

fn is_word(step: &Step, name: &str) -> bool {
    step.word().is_some_and(|word| word.name == name)
}

/// Whether input `index` of `reader` is the last use of the result of `writer`.
fn uses_up(reader: &Step, index: usize, writer: &Step) -> bool {
    let result = writer.outputs[0];
    let readings = reader
        .reads()
        .filter(|&register| register == result)
        .count();
    readings == 1 && matches!(reader.inputs[index], Operand::Take(taken) if taken == result)
}

/// If `steps` start with a comparison that is only branched on: when it jumps, and where.
fn branch_on(steps: &[Step]) -> Option<(u8, usize)> {
    let [compare, branch, ..] = steps else {
        return None;
    };
    let Primitive::Compare(holds) = Primitive::of(compare.word()?)? else {
        return None;
    };
    let Action::Branch { when, target, .. } = branch.action else {
        return None;
    };
    uses_up(branch, 0, compare).then_some((
        if when {
            holds
        } else {
            holds ^ (LESS | EQUAL | GREATER)
        },
        target,
    ))
}

fn compare_and_branch(steps: &[Step]) -> Option<Instruction> {
    let (when, target) = branch_on(steps)?;
    Some(Instruction {
        target: target as u32,
        ..in_either_form(comparison::<true>(when), &steps[0])?
    })
}

fn next_round(all: &[Step], steps: &[Step]) -> Option<Instruction> {
    let [add, compare, ..] = steps else {
        return None;
    };
    let (_, mut target) = branch_on(&steps[1..]).filter(|&(when, _)| when == LESS | EQUAL)?;
    let counter = *add.outputs.first()?;
    let counts =
        is_word(add, "+") && add.inputs[0].is(counter) && add.inputs[1].integer() == Some(1);
    if !counts || !compare.inputs[0].is(counter) || compare.inputs[1].is(counter) {
        return None;
    }
    let mut to = counter;
    if matches!(all[target].action, Action::Move) && all[target].inputs[0].is(counter) {
        to = all[target].outputs[0];
        target += 1;
    }
    let instruction = with_registers(blank::<NextRound>, compare, 2)?;
    Some(Instruction {
        to: to as u16,
        target: target as u32,
        ..instruction
    })
}

fn whole_root(steps: &[Step]) -> Option<Instruction> {
    let [root, floor, ..] = steps else {
        return None;
    };
    (is_word(root, "sqrt") && is_word(floor, "floor") && uses_up(floor, 0, root)).then_some(())?;
    let instruction = with_registers(blank::<integers::WholeRoot>, root, 1)?;
    Some(Instruction {
        to: floor.outputs[0] as u16,
        ..instruction
    })
}

fn nth_of_row(steps: &[Step]) -> Option<Instruction> {
    let [outer, inner, ..] = steps else {
        return None;
    };
    let fits = is_word(outer, "nth") && is_word(inner, "nth") && uses_up(inner, 0, outer);
    (fits && matches!(outer.inputs[0], Operand::Keep(_))).then_some(())?;
    let (c, d) = (inner.inputs[1].register()? as u16, inner.outputs[0] as u16);
    Some(Instruction {
        c,
        d,
        ..with_registers(blank::<lists::NthOfRow>, outer, 2)?
    })
}

/// `xs i xs i nth j v put put`, as lowering leaves it, on a list that stays in its register.
fn put_in_row(steps: &[Step]) -> Option<Instruction> {
    let [fetch, vacate, inner, outer, ..] = steps else {
        return None;
    };
    (is_word(fetch, "nth") && steps[1..4].iter().all(|step| is_word(step, "put"))).then_some(())?;
    let (list, position) = (fetch.inputs[0].register()?, fetch.inputs[1].register()?);
    let (column, value) = (inner.inputs[1].register()?, inner.inputs[2].register()?);
    let fits = matches!(vacate.inputs[..], [Operand::Take(taken), _, Operand::Constant(_)] if taken == list)
        && [vacate, outer]
            .iter()
            .all(|step| step.inputs[1].is(position))
        && [
            uses_up(inner, 0, fetch),
            uses_up(outer, 0, vacate),
            uses_up(outer, 2, inner),
        ] == [true; 3]
        && ![column, value].contains(&vacate.outputs[0])
        && outer.outputs[0] == list;
    let instruction = with_registers(blank::<lists::PutInRow>, fetch, 2)?;
    fits.then_some(Instruction {
        c: column as u16,
        d: value as u16,
        ..instruction
    })
}
