//! Runs compiled code: it sets the shortcuts going, and deals with whatever stops them.

mod steps;
mod trail;

use std::cell::Cell;

pub(super) use steps::{field, no_boolean};
pub(super) use trail::called_from;

use super::names::Names;
use super::program::Program;
use super::registers::{Boxes, Registers, WINDOW, Window};
use super::shortcut::{self, FUEL, Instruction};
use super::step::Action;
use crate::check::Scope;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::number::MathContext;
use crate::value::{Context, MAX_ITEMS, TextCursor, Value};

pub(super) const MAX_CALL_DEPTH: usize = 1_000_000;

/// What running code can see but not change.
#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub program: &'a Program,
    pub names: &'a Names,
    pub scope: &'a Scope,
    pub context: &'a Context<'a>,
}

/// The state of a run.
pub(super) struct Processor<'a> {
    pub code: &'a [Instruction],
    pub cells: &'a [Cell<i64>],
    pub boxes: Boxes,
    /// Where the innermost frame starts.
    pub base: usize,
    /// How many calls are under way, besides the first.
    pub depth: usize,
    pub math: MathContext<'a>,
    pub world: World<'a>,
    pub cursor: TextCursor,
    /// The inputs of the step in hand.
    inputs: Vec<Value>,
    failure: Option<Diagnostic>,
}

/// Why a [`Processor`] stopped without an error.
enum Halt {
    Done,
    /// The call at this index needs more cells.
    Full(usize),
}

/// Runs the function at `entry`, whose inputs are in place, and adds its results to `results`.
pub(super) fn run(
    entry: usize,
    registers: &mut Registers,
    results: &mut Vec<Value>,
    world: World,
) -> Result<()> {
    let (mut index, mut base, mut depth) = (entry, 0, 0);
    loop {
        let mut processor = Processor {
            code: &world.program.instructions,
            cells: Cell::from_mut(&mut registers.cells[..]).as_slice_of_cells(),
            boxes: std::mem::take(&mut registers.boxes),
            base,
            depth,
            math: world.context.math,
            world,
            cursor: TextCursor::default(),
            inputs: Vec::new(),
            failure: None,
        };
        let halt = processor.run(index, results);
        (base, depth, registers.boxes) = (processor.base, processor.depth, processor.boxes);
        match halt? {
            Halt::Done => return Ok(()),
            Halt::Full(call) => index = call,
        }
        registers
            .cells
            .resize(registers.cells.len() * 5 / 4 + WINDOW, 0);
    }
}

impl Processor<'_> {
    /// A register's place among all the frames.
    #[inline(always)]
    pub fn place(&self, register: u16) -> usize {
        self.base + usize::from(register)
    }

    #[inline(always)]
    pub fn store(&mut self, window: Window, register: u16, value: Value) {
        window.set(register, self.boxes.store(self.place(register), value));
    }

    fn run(&mut self, mut index: usize, results: &mut Vec<Value>) -> Result<Halt> {
        while let Some(window) = Window::at(self.cells, self.base) {
            index = self.code.len() - shortcut::jump(index, window, self, FUEL);
            let halt = match self.failure.take() {
                Some(error) => Err(error),
                None => self.attend(index, results),
            };
            if let Some(halt) = halt.map_err(|error| trail::locate(error, index, self))? {
                return Ok(halt);
            }
        }
        unreachable!("a call makes sure that there is room")
    }

    /// Sees to the step at which the shortcuts stopped, if it is one that they cannot do.
    fn attend(&mut self, index: usize, results: &mut Vec<Value>) -> Result<Option<Halt>> {
        let past = |limit| {
            Err(
                Diagnostic::new(format!("this is past the limit of {limit}"))
                    .help("a word that calls itself needs a way out that it reaches"),
            )
        };
        let step = &self.world.program.steps[index];
        match step.action {
            Action::Return { count } if self.depth == 0 => {
                results.extend(
                    step.inputs[..count]
                        .iter()
                        .map(|input| self.value(input, 0)),
                );
                Ok(Some(Halt::Done))
            }
            Action::Call { .. } if self.depth + 1 >= MAX_CALL_DEPTH => past("1,000,000 calls deep"),
            Action::Call { .. } if self.base > MAX_ITEMS => past("50,000,000 values held by calls"),
            Action::Call { .. } if self.base + 2 * WINDOW > self.cells.len() => {
                Ok(Some(Halt::Full(index)))
            }
            _ => Ok(self
                .math
                .budget
                .charge(u64::from(FUEL) * 50)
                .map(|()| None)?),
        }
    }
}
