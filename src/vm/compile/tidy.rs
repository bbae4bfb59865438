//! Removes the moves and jumps that lowering leaves behind.

use super::Draft;
use crate::vm::shortcut::{LONGEST_RUN, Primitive};
use crate::vm::step::{Action, Step, Target};

/// How far back a move looks for the step that made its value.
const REACH: usize = 24;

/// The most steps before a branch that are copied to save a jump to them.
const COPIED_STEPS: usize = 3;

/// Where a value is made only to be moved, makes it in its final register.
pub(super) fn coalesce(draft: &mut Draft) {
    let (mut reads, mut writes) = (vec![0u32; draft.registers], vec![0u32; draft.registers]);
    writes[..draft.inputs].fill(1);
    for step in &draft.steps {
        step.reads().for_each(|register| reads[register] += 1);
        step.outputs
            .iter()
            .for_each(|&register| writes[register] += 1);
    }
    let mut kept: Vec<Step> = Vec::with_capacity(draft.steps.len());
    'steps: for step in draft.steps.drain(..) {
        if let (Action::Move, Some(from)) = (&step.action, step.reads().next())
            && (reads[from], writes[from]) == (1, 1)
        {
            let to = step.outputs[0];
            for earlier in kept.iter_mut().rev().take(REACH) {
                if !earlier.is_straight() || earlier.outputs.contains(&to) {
                    break;
                }
                if let Some(output) = earlier.outputs.iter_mut().find(|output| **output == from) {
                    *output = to;
                    continue 'steps;
                }
                if earlier.reads().any(|register| register == to) {
                    break;
                }
            }
        }
        kept.push(step);
    }
    draft.steps = kept;
}

/// Moves an `nth` that fetches a row down to where the row is indexed or changed, past the
/// arithmetic in between, so that one shortcut can do both without copying the row out.
pub(super) fn sink_rows(draft: &mut Draft) {
    let primitive = |step: &Step| step.word().and_then(Primitive::of);
    for index in (0..draft.steps.len()).rev() {
        let (fetch, later) = (&draft.steps[index], &draft.steps[index + 1..]);
        let Some(Primitive::Nth) = primitive(fetch) else {
            continue;
        };
        let row = fetch.outputs[0];
        let passed = later.iter().take(REACH).take_while(|step| {
            matches!(
                primitive(step),
                Some(Primitive::Arithmetic(_) | Primitive::Nth)
            ) && step.reads().all(|read| read != row)
                && fetch
                    .reads()
                    .chain([row])
                    .all(|used| used != step.outputs[0])
        });
        let distance = passed.count();
        // A change to the row comes after the step that vacates it.
        let uses_row = |(step, kind): (&Step, &str)| {
            step.word().is_some_and(|word| word.name == kind) && step.inputs[0].is(row)
        };
        if later[distance..].iter().zip(["nth", "put"]).any(uses_row) {
            draft.steps[index..=index + distance].rotate_left(1);
        }
    }
}

/// Shortens chains of jumps, and drops the steps that nothing reaches.
pub(super) fn straighten(draft: &mut Draft) {
    if draft.labels > 0 {
        follow_jumps(draft);
        drop_needless_jumps(draft);
        copy_loop_tests(draft);
        drop_needless_jumps(draft);
    }
}

/// For each label, the index of the first step after it that is not a label.
fn landings(draft: &Draft) -> Vec<usize> {
    let (mut landings, mut next) = (vec![0; draft.labels], draft.steps.len());
    for (index, step) in draft.steps.iter().enumerate().rev() {
        match step.action {
            Action::Label(label) => landings[label] = next,
            _ => next = index,
        }
    }
    landings
}

fn follow_jumps(draft: &mut Draft) {
    let landings = landings(draft);
    for index in 0..draft.steps.len() {
        let onward = |&label: &Target| match draft.steps.get(landings[label])?.action {
            Action::Jump(next) => Some(next),
            _ => None,
        };
        // An empty endless loop is a cycle of jumps.
        let end = std::iter::successors(draft.steps[index].target(), onward)
            .take(8)
            .last();
        if let (Some(target), Some(end)) = (draft.steps[index].target_mut(), end) {
            *target = end;
        }
    }
}

fn drop_needless_jumps(draft: &mut Draft) {
    let mut is_used = vec![false; draft.labels];
    draft
        .steps
        .iter()
        .filter_map(Step::target)
        .for_each(|label| is_used[label] = true);
    let mut kept: Vec<Step> = Vec::with_capacity(draft.steps.len());
    for step in draft.steps.drain(..) {
        match step.action {
            Action::Label(label) if !is_used[label] => continue,
            Action::Label(label) => skip_jump_to(label, &mut kept),
            _ if kept.last().is_some_and(|last| !last.falls_through()) => continue,
            _ => {}
        }
        kept.push(step);
    }
    draft.steps = kept;
}

/// `label` comes right after `steps`: removes a jump to it, or a branch over a jump to it.
fn skip_jump_to(label: Target, steps: &mut Vec<Step>) {
    let Some(last) = steps
        .iter()
        .rposition(|step| !matches!(step.action, Action::Label(_)))
    else {
        return;
    };
    let Action::Jump(elsewhere) = steps[last].action else {
        return;
    };
    match last.checked_sub(1).map(|before| &mut steps[before].action) {
        _ if elsewhere == label => {}
        Some(Action::Branch { when, target, .. }) if *target == label => {
            (*when, *target) = (!*when, elsewhere);
        }
        _ => return,
    }
    steps.remove(last);
}

/// Replaces a jump to a loop's short test with a copy of the test.
fn copy_loop_tests(draft: &mut Draft) {
    let landings = landings(draft);
    let mut label_after = vec![None; draft.steps.len()];
    let test_at = |label: Target| {
        let test = &draft.steps[landings[label]..];
        let length = test
            .iter()
            .take(COPIED_STEPS + 1)
            .position(|step| !step.is_straight())?;
        let branch = landings[label] + length;
        let goes_back = landings[test[length].target()?] <= branch;
        (goes_back && test[length].falls_through()).then_some(landings[label]..=branch)
    };
    let tests: Vec<_> = (draft.steps.iter())
        .map(|step| {
            if let Action::Jump(label) = step.action {
                test_at(label)
            } else {
                None
            }
        })
        .collect();
    for test in tests.iter().flatten() {
        label_after[*test.end()].get_or_insert_with(|| {
            draft.labels += 1;
            draft.labels - 1
        });
    }

    let mut steps = Vec::with_capacity(draft.steps.len());
    for ((step, test), label) in draft.steps.iter().zip(tests).zip(&label_after) {
        let bare = |action| bare(action, step);
        match test {
            Some(test) => {
                steps.extend_from_slice(&draft.steps[test.clone()]);
                steps.extend(label_after[*test.end()].map(Action::Jump).map(bare));
            }
            None => steps.push(step.clone()),
        }
        steps.extend(label.map(Action::Label).map(bare));
    }
    draft.steps = steps;
}

/// Adds jumps to the next step where there would be too many steps without one.
fn break_long_runs(draft: &mut Draft) {
    let mut run = 0;
    for step in std::mem::take(&mut draft.steps) {
        if run == LONGEST_RUN {
            let label = draft.labels;
            draft.steps.extend(
                [Action::Jump(label), Action::Label(label)].map(|action| bare(action, &step)),
            );
            (draft.labels, run) = (label + 1, 0);
        }
        run = match step.action {
            Action::Label(_) => run,
            Action::Jump(_) | Action::Call { .. } | Action::Return { .. } => 0,
            _ => run + 1,
        };
        draft.steps.push(step);
    }
}

/// A step with no operands, at the site of `beside`.
fn bare(action: Action, beside: &Step) -> Step {
    Step {
        action,
        inputs: Vec::new(),
        outputs: Vec::new(),
        site: beside.site.clone(),
    }
}

/// The steps without their labels, with each jump aimed at an index.
pub(super) fn resolve_labels(mut draft: Draft) -> Vec<Step> {
    break_long_runs(&mut draft);
    let (mut indexes, mut count) = (vec![0; draft.labels], 0);
    draft.steps.retain(|step| {
        if let Action::Label(label) = step.action {
            indexes[label] = count;
            return false;
        }
        count += 1;
        true
    });
    draft
        .steps
        .iter_mut()
        .filter_map(Step::target_mut)
        .for_each(|target| *target = indexes[*target]);
    draft.steps
}
