//! Runs compiled code: instructions in the inner loop, and here the steps that they give up on.

mod lists;
mod registers;
mod shortcuts;
mod trail;

pub(super) use registers::{FIRST_INPUT, Registers, encode};
use registers::{Link, WINDOW};
pub(super) use trail::called_from;

use super::machine::unset;
use super::names::Names;
use super::program::Program;
use super::step::{Action, Operand, Step};
use crate::check::Scope;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Context, List, MAX_ITEMS, Value};

const MAX_CALL_DEPTH: usize = 1_000_000;

/// How many jumps and calls pass between two looks at the meter.
const FUEL: u32 = 2_000;

/// What running code can see but not change.
pub(super) struct World<'a> {
    pub program: &'a Program,
    pub names: &'a Names,
    pub scope: &'a Scope,
    pub context: &'a Context<'a>,
}

/// Where the run has got to.
#[derive(Clone, Copy)]
struct Position {
    /// The index of the next step.
    index: usize,
    /// Where the innermost frame starts.
    base: usize,
    /// How many calls are under way, besides the first.
    depth: usize,
    fuel: u32,
}

/// Runs the function at `entry`, whose inputs are in place, and adds its results to `results`.
pub(super) fn run(
    entry: usize,
    registers: &mut Registers,
    results: &mut Vec<Value>,
    world: &World,
) -> Result<()> {
    let mut at = Position {
        index: entry,
        base: 0,
        depth: 0,
        fuel: FUEL,
    };
    let mut inputs = Vec::new();
    loop {
        shortcuts::run(&mut at, registers, world);
        let step = &world.program.steps[at.index];
        let outcome = match step.action {
            _ if at.fuel == 0 => {
                at.fuel = FUEL;
                world.context.math.meter.poll().map_err(Diagnostic::from)
            }
            Action::Return { count } if at.depth == 0 => {
                gather(&step.inputs[..count], 0, registers, results);
                return Ok(());
            }
            _ => run_step(step, &mut at, registers, &mut inputs, world),
        };
        outcome.map_err(|error| trail::locate(error, at, registers, world.program))?;
    }
}

#[inline]
fn gather(operands: &[Operand], base: usize, registers: &mut Registers, values: &mut Vec<Value>) {
    for operand in operands {
        values.push(match operand {
            Operand::Keep(register) => registers.get(base + register, false),
            Operand::Take(register) => registers.get(base + register, true),
            Operand::Constant(value) => value.clone(),
        });
    }
}

#[inline]
fn run_step(
    step: &Step,
    at: &mut Position,
    registers: &mut Registers,
    inputs: &mut Vec<Value>,
    world: &World,
) -> Result<()> {
    let context = world.context;
    if let Action::Call { .. } = step.action {
        return make_room(at, registers);
    }
    gather(&step.inputs, at.base, registers, inputs);
    let result = match &step.action {
        Action::Word(word) => word.apply(inputs, context)?,
        Action::Move => inputs.pop(),
        Action::Field(name) => Some(field(&inputs[0], name, context)?),
        Action::Gather => Some(List::gather(inputs.drain(..))?.into()),
        Action::Solve(invocation) => Some(invocation.solve(inputs, context)?),
        Action::Return { .. } => {
            let link = Link::unpack(registers.cells[at.base]);
            (at.index, at.base, at.depth) = (link.call, at.base - link.frame, at.depth - 1);
            for (value, output) in inputs.drain(..).zip(&world.program.steps[at.index].outputs) {
                registers.set(at.base + output, value);
            }
            None
        }
        Action::Branch { keyword, .. } => {
            let found = inputs[0].describe();
            return Err(
                Diagnostic::new(format!("`{keyword}` needs a boolean, not {found}"))
                    .help("a comparison such as `0 !=` makes one"),
            );
        }
        Action::Global(slot) | Action::ExpectSet(slot) => {
            return Err(unset(world.scope.name(*slot)));
        }
        Action::Release | Action::Label(_) | Action::Jump(_) | Action::Call { .. } => {
            unreachable!("their instructions never give up")
        }
    };
    inputs.clear();
    if let Some(value) = result {
        registers.set(at.base + step.outputs[0], value);
    }
    at.index += 1;
    Ok(())
}

/// Lets a call that gave up be tried again, unless it is past a limit.
#[cold]
fn make_room(at: &Position, registers: &mut Registers) -> Result<()> {
    let help = "a word that calls itself needs a way out that it reaches";
    if at.depth + 1 >= MAX_CALL_DEPTH {
        return Err(Diagnostic::new("this is past the limit of 1,000,000 calls deep").help(help));
    }
    if at.base > MAX_ITEMS {
        let message = "the calls under way are past the limit of 50,000,000 values";
        return Err(Diagnostic::new(message).help(help));
    }
    registers
        .cells
        .resize(registers.cells.len() * 5 / 4 + WINDOW, 0);
    Ok(())
}

/// A field of a result.
pub(super) fn field(value: &Value, name: &str, context: &Context) -> Result<Value> {
    match value {
        Value::Outcome(outcome) => outcome.field(name, context),
        _ => Err(Diagnostic::new(format!(
            "`.{name}` needs a result, not {}",
            value.describe()
        ))
        .help("`(COMMAND ...)` and `ans` push results")),
    }
}
