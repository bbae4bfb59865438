//! Removes the moves and jumps that lowering leaves behind.

use super::Draft;
use crate::vm::step::{Action, Label, Step};

/// How far back a move looks for the step that made its value.
const REACH: usize = 24;

/// Where a value is made only to be moved, makes it in its final register.
pub(super) fn coalesce(draft: &mut Draft) {
    let (reads, writes) = draft.count_uses();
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
                // If a step fails inside a `try`, the variable must still have its old value.
                if earlier.handler.is_some() || earlier.reads().any(|register| register == to) {
                    break;
                }
            }
        }
        kept.push(step);
    }
    draft.steps = kept;
}

/// Shortens chains of jumps, and drops the steps that nothing reaches.
pub(super) fn straighten(draft: &mut Draft) {
    if draft.labels > 0 {
        follow_jumps(draft);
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
        let onward = |&label: &Label| match draft.steps.get(landings[label])?.action {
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
        .flat_map(|step| step.target().into_iter().chain(step.handler))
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
fn skip_jump_to(label: Label, steps: &mut Vec<Step>) {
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

/// The steps without their labels, with each jump aimed at an index.
pub(super) fn resolve_labels(mut draft: Draft) -> Vec<Step> {
    let (mut indexes, mut count) = (vec![0; draft.labels], 0);
    draft.steps.retain(|step| {
        if let Action::Label(label) = step.action {
            indexes[label] = count;
            return false;
        }
        count += 1;
        true
    });
    for step in &mut draft.steps {
        step.handler = step.handler.map(|label| indexes[label]);
        step.target_mut()
            .into_iter()
            .for_each(|label| *label = indexes[*label]);
    }
    draft.steps
}
