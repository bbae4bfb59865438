//! Checked code to steps: lower it, tidy it, find where values die, and give out registers.

mod allocate;
mod calls;
mod control;
mod joins;
mod lifetimes;
mod loops;
mod lower;
mod tidy;
mod unset;

use std::rc::Rc;

pub(super) use control::loops_over_range;
use lower::Lowering;

use super::names::Names;
use super::program::Function;
use super::step::Step;
use crate::budget::Budget;
use crate::check::{Definition, Op, Slot};
use crate::diagnostic::Result;

/// Code that still has labels, and a register for every value.
struct Draft {
    steps: Vec<Step>,
    /// Registers `0..inputs` hold the inputs.
    inputs: usize,
    registers: usize,
    labels: usize,
}

pub(super) fn word(
    definition: &Rc<Definition>,
    names: &Names,
    budget: &Budget,
) -> Result<Function> {
    Lowering::word(definition, names, budget)
        .and_then(|draft| finish(draft, budget))
        .map_err(|error| {
            if error.stop.is_some() {
                error
            } else {
                error.at(definition.name).within(&definition.source)
            }
        })
}

/// Top-level code that takes `inputs` values and then the values of `globals`, which it assigns.
pub(super) fn statement(
    ops: &[Op],
    inputs: usize,
    globals: &[Slot],
    names: &Names,
    budget: &Budget,
) -> Result<Function> {
    finish(
        Lowering::statement(ops, inputs, globals, names, budget)?,
        budget,
    )
}

fn finish(mut draft: Draft, budget: &Budget) -> Result<Function> {
    budget.charge_items(15 * draft.steps.len())?;
    budget.reserve(600 * draft.steps.len())?;
    tidy::coalesce(&mut draft);
    tidy::straighten(&mut draft);
    let lifetimes = lifetimes::find(&mut draft, budget)?;
    let frame = allocate::assign(&mut draft, &lifetimes)?;
    Ok(Function {
        steps: tidy::resolve_labels(draft),
        frame,
    })
}
