//! Checked code to steps: lower it, simplify it, find where values die, and give out registers.

mod allocate;
mod calls;
mod closures;
mod containers;
mod control;
mod joins;
mod lifetimes;
mod loops;
mod lower;
mod simplify;
mod unset;

use std::cell::RefCell;
use std::rc::Rc;

pub(super) use loops::Source;
use lower::Lowering;

use super::names::Names;
use super::program::{Function, FunctionId};
use super::step::{Register, Step};
use crate::budget::Budget;
use crate::check::{Definition, Op, Slot};
use crate::diagnostic::Result;

/// What is to be compiled.
#[derive(Clone, Copy)]
pub(super) enum Unit<'a> {
    Word(&'a Rc<Definition>),
    /// Top-level code that takes `inputs` values, then the values of `globals`, which it assigns.
    Statement {
        ops: &'a [Op],
        inputs: usize,
        globals: &'a [Slot],
    },
}

/// Code that still has labels, and a register for every value.
#[derive(Default)]
struct Draft {
    steps: Vec<Step>,
    /// Registers `0..inputs` hold the inputs, and keep those places in the frame.
    inputs: usize,
    /// The registers that closures use, which get the places after the inputs.
    pinned: Vec<Register>,
    registers: usize,
    labels: usize,
}

/// Adds the function for `unit` to `functions`, after those for its blocks.
pub(super) fn compile(
    unit: Unit,
    functions: &mut Vec<Function>,
    names: &Names,
    budget: &Budget,
) -> Result<FunctionId> {
    let shared = RefCell::new(std::mem::take(functions));
    let outcome = match unit {
        Unit::Word(word) => {
            let mut lowering = Lowering::new(
                word.effect.inputs + word.blocks.len(),
                names,
                &shared,
                budget,
            );
            lowering.word(word);
            lowering.finish().map_err(|error| match error.stop {
                Some(_) => error,
                None => error.at(word.name).within(&word.source),
            })
        }
        Unit::Statement {
            ops,
            inputs,
            globals,
        } => {
            let mut lowering = Lowering::new(inputs + globals.len(), names, &shared, budget);
            lowering.statement(ops, globals);
            lowering.finish()
        }
    };
    *functions = shared.take();
    outcome
}

impl Draft {
    fn new_register(&mut self) -> Register {
        self.registers += 1;
        self.registers - 1
    }

    /// How often each register is read, and how often it is written.
    fn count_uses(&self) -> (Vec<u32>, Vec<u32>) {
        let (mut reads, mut writes) = (vec![0; self.registers], vec![0; self.registers]);
        writes[..self.inputs].fill(1);
        for step in &self.steps {
            step.reads().for_each(|register| reads[register] += 1);
            step.outputs
                .iter()
                .for_each(|&register| writes[register] += 1);
        }
        (reads, writes)
    }

    /// Gives a register a fixed place in the frame, and returns that.
    fn pin(&mut self, register: Register) -> Register {
        if register < self.inputs {
            return register;
        }
        let known = self.pinned.iter().position(|&pinned| pinned == register);
        self.inputs
            + known.unwrap_or_else(|| {
                self.pinned.push(register);
                self.pinned.len() - 1
            })
    }

    fn finish(mut self, budget: &Budget) -> Result<Function> {
        budget.charge_items(15 * self.steps.len())?;
        budget.reserve(600 * self.steps.len())?;
        containers::inline_paths(&mut self);
        simplify::coalesce(&mut self);
        simplify::straighten(&mut self);
        containers::delay_changes(&mut self);
        containers::move_items(&mut self);
        let lifetimes = lifetimes::find(&mut self, budget)?;
        let frame = allocate::assign(&mut self, &lifetimes)?;
        Ok(Function {
            steps: simplify::resolve_labels(self),
            frame,
        })
    }
}
