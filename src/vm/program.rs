//! The compiled words, end to end in one array, so that a call is a jump.

use rustc_hash::FxHashMap;

use super::compile::{self, Function};
use super::names::Names;
use super::shortcut::{self, Instruction};
use super::step::{Action, Step};
use crate::budget::Budget;
use crate::check::{Op, Slot};
use crate::diagnostic::Result;

/// Words are compiled when they are first needed. The running statement comes last.
#[derive(Debug, Default)]
pub(super) struct Program {
    pub steps: Vec<Step>,
    /// The instruction for each step.
    pub instructions: Vec<Instruction>,
    entries: FxHashMap<Slot, usize>,
    /// Where the words end.
    words_end: usize,
}

impl Program {
    /// Whether the word in `slot` has been compiled.
    pub fn has(&self, slot: Slot) -> bool {
        self.entries.contains_key(&slot)
    }

    /// Where the word in `slot` starts.
    pub fn word(&mut self, slot: Slot, names: &Names, budget: &Budget) -> Result<usize> {
        if !self.has(slot) {
            self.link(vec![slot], names, budget)?;
        }
        Ok(self.entries[&slot])
    }

    /// Compiles top-level code that takes `inputs` values, then `globals`. Returns where it starts.
    pub fn statement(
        &mut self,
        ops: &[Op],
        inputs: usize,
        globals: &[Slot],
        names: &Names,
        budget: &Budget,
    ) -> Result<usize> {
        let function = compile::statement(ops, inputs, globals, names, budget)?;
        self.link(callees(&function).collect(), names, budget)?;
        self.append(function);
        Ok(self.words_end)
    }

    pub fn forget_statement(&mut self) {
        self.steps.truncate(self.words_end);
        self.instructions.truncate(self.words_end + 1);
    }

    /// Compiles the words in `wanted` and all that they call, or none of them.
    fn link(&mut self, mut wanted: Vec<Slot>, names: &Names, budget: &Budget) -> Result<()> {
        let (mut functions, mut entries) = (Vec::new(), FxHashMap::default());
        let mut end = self.words_end;
        while let Some(slot) = wanted.pop() {
            if !self.has(slot) && !entries.contains_key(&slot) {
                let function = compile::word(names.definition(slot), names, budget)?;
                entries.insert(slot, end);
                end += function.steps.len();
                wanted.extend(callees(&function));
                functions.push(function);
            }
        }
        self.entries.extend(entries);
        functions
            .into_iter()
            .for_each(|function| self.append(function));
        self.words_end = end;
        Ok(())
    }

    fn append(&mut self, Function { mut steps, frame }: Function) {
        let start = self.steps.len();
        steps
            .iter_mut()
            .filter_map(Step::target_mut)
            .for_each(|target| *target += start);
        self.steps.extend(steps);
        let select = |index| shortcut::select(&self.steps, index, frame, &self.entries);
        self.instructions.truncate(start);
        self.instructions
            .extend((start..self.steps.len()).map(select));
        shortcut::pair_up(&mut self.instructions[start..]);
        // A handler looks at the instruction after its own.
        self.instructions.push(Instruction::default());
    }
}

fn callees(function: &Function) -> impl Iterator<Item = Slot> {
    function.steps.iter().filter_map(|step| match step.action {
        Action::Call { slot, .. } => Some(slot),
        _ => None,
    })
}
