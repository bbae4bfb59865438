//! Rearranges the steps on a list or a map so that it, and its items, can change in place.

use super::Draft;
use crate::vm::step::Operand::{Constant, Keep};
use crate::vm::step::{Action, Operand, Step};
use crate::words::Intrinsic;

/// How many steps ahead a related one is looked for.
const REACH: usize = 32;

/// The longest path that is passed without a list.
const MAX_PATH: usize = 4;

/// The steps after `index` that are sure to run with it, outside any `try`.
fn following(steps: &[Step], index: usize) -> &[Step] {
    let run = steps[index..]
        .iter()
        .take(REACH)
        .take_while(|step| step.is_straight() && step.handler.is_none());
    steps
        .get(index + 1..index + run.count())
        .unwrap_or_default()
}

fn writes_an_input(later: &Step, step: &Step) -> bool {
    step.reads().any(|read| later.outputs.contains(&read))
}

/// Where a list is built only to be the key of `get` or `put`, passes its items instead.
pub(super) fn inline_paths(draft: &mut Draft) {
    let (reads, writes) = draft.count_uses();
    let mut keyed = vec![None; draft.registers];
    for (index, step) in draft.steps.iter().enumerate() {
        if let (Some(Intrinsic::Get | Intrinsic::Put), [_, Keep(key), ..]) =
            (step.intrinsic(), &step.inputs[..])
        {
            keyed[*key] = Some(index).filter(|_| (reads[*key], writes[*key]) == (1, 1));
        }
    }
    let mut paths = vec![Vec::new(); draft.steps.len()];
    for (index, mut step) in std::mem::take(&mut draft.steps).into_iter().enumerate() {
        if let (Action::Gather, 1..=MAX_PATH) = (&step.action, step.inputs.len())
            && let Some(user) = keyed[step.outputs[0]].filter(|&user| user > index)
        {
            // The items are copied, since their variables may change before they are used.
            for item in std::mem::take(&mut step.inputs) {
                let copy = draft.new_register();
                paths[user].push(Keep(copy));
                let (inputs, outputs) = (vec![item], vec![copy]);
                draft.steps.push(Step {
                    action: Action::Move,
                    inputs,
                    outputs,
                    handler: None,
                    ..step.clone()
                });
            }
            continue;
        }
        if !paths[index].is_empty() {
            step.path = paths[index].len();
            step.inputs.splice(1..2, paths[index].drain(..));
        }
        draft.steps.push(step);
    }
}

/// Delays a change until after the steps that still read the old container, as those of a swap do.
pub(super) fn delay_changes(draft: &mut Draft) {
    for index in (0..draft.steps.len()).rev() {
        let change = &draft.steps[index];
        let (true, [Keep(old), ..]) = (change.is_atomic_change(), &change.inputs[..]) else {
            continue;
        };
        let new = change.outputs[0];
        let independent = following(&draft.steps, index).iter().take_while(|later| {
            later.only_reads()
                && !writes_an_input(later, change)
                && !later
                    .reads()
                    .chain(later.outputs.iter().copied())
                    .any(|it| it == new)
        });
        let readers = independent
            .enumerate()
            .filter(|(_, later)| later.reads().any(|read| read == *old));
        if let Some((distance, _)) = readers.last() {
            draft.steps[index..=index + 1 + distance].rotate_left(1);
        }
    }
}

/// Where an item is read and then replaced, and nothing looks at its container in between, does
/// both as `update` does: the item is moved out, and a key is looked up once.
pub(super) fn move_items(draft: &mut Draft) {
    for index in 0..draft.steps.len() {
        let read = &draft.steps[index];
        let (&Action::Word(word), [Keep(container), key, ..], 0) =
            (&read.action, &read.inputs[..], read.path)
        else {
            continue;
        };
        if !matches!(
            word.intrinsic,
            Some(Intrinsic::Nth | Intrinsic::Get | Intrinsic::GetOr)
        ) || writes_an_input(read, read)
        {
            continue;
        }
        let (later, item) = (following(&draft.steps, index), read.outputs[0]);
        let touches =
            |step: &Step| step.reads().any(|it| it == *container) || writes_an_input(step, read);
        let Some(distance) = later.iter().position(touches) else {
            continue;
        };
        let write = &later[distance];
        let replaces_it = (write.intrinsic(), write.path) == (Some(Intrinsic::Put), 0)
            && write.inputs[0].is(*container)
            && write.reads().filter(|it| it == container).count() == 1
            && are_same(&write.inputs[1], key)
            && later[..distance]
                .iter()
                .any(|step| step.reads().any(|it| it == item));
        if replaces_it {
            let (rest, place) = (draft.new_register(), draft.new_register());
            let read = &mut draft.steps[index];
            (read.action, read.outputs) = (Action::TakeOut(word), vec![rest, place, item]);
            let write = &mut draft.steps[index + 1 + distance];
            write.action = Action::PutBack;
            write.inputs.splice(..2, [Keep(rest), Keep(place)]);
        }
    }
}

fn are_same(a: &Operand, b: &Operand) -> bool {
    use crate::value::Value::Text;
    match (a, b) {
        (Constant(Text(a)), Constant(Text(b))) => a == b,
        (Constant(a), Constant(b)) => a.to_i64().is_some_and(|a| Some(a) == b.to_i64()),
        _ => a.register().is_some_and(|register| b.is(register)),
    }
}
