//! The compiled functions. A word is compiled when code that calls it is.

use super::compile::{Unit, compile};
use super::names::Names;
use super::step::{Action, Callee, Step};
use crate::budget::Budget;
use crate::check::{Op, Slot};
use crate::diagnostic::Result;

/// A function's place in the [`Program`].
pub(super) type FunctionId = usize;

/// A compiled word, block or statement. Its inputs arrive in its first registers.
#[derive(Debug)]
pub(super) struct Function {
    pub steps: Vec<Step>,
    /// How many registers it uses.
    pub frame: usize,
}

#[derive(Debug, Default)]
pub(super) struct Program {
    pub functions: Vec<Function>,
    /// The function of each word that has been compiled, by its slot.
    words: Vec<Option<FunctionId>>,
    /// Where the last word's function ends. Any after that are the running statement's.
    words_end: usize,
}

impl Program {
    /// The function of the word in `slot`, if it has been compiled.
    #[inline]
    pub fn find(&self, slot: Slot) -> Option<FunctionId> {
        *self.words.get(slot)?
    }

    /// The function of the word in `slot`.
    pub fn word(&mut self, slot: Slot, names: &Names, budget: &Budget) -> Result<FunctionId> {
        if self.find(slot).is_none() {
            self.link(vec![slot], names, budget)?;
        }
        Ok(self
            .find(slot)
            .unwrap_or_else(|| unreachable!("it was just linked")))
    }

    /// Compiles top-level code that takes `inputs` values, then the values of `globals`.
    pub fn statement(
        &mut self,
        ops: &[Op],
        inputs: usize,
        globals: &[Slot],
        names: &Names,
        budget: &Budget,
    ) -> Result<FunctionId> {
        let first = self.functions.len();
        let statement = compile(
            Unit::Statement {
                ops,
                inputs,
                globals,
            },
            &mut self.functions,
            names,
            budget,
        )?;
        self.link(self.callees(first), names, budget)?;
        Ok(statement)
    }

    pub fn forget_statement(&mut self) {
        self.functions.truncate(self.words_end);
    }

    /// Compiles the words in `wanted` and all that they call, or none of them.
    fn link(&mut self, mut wanted: Vec<Slot>, names: &Names, budget: &Budget) -> Result<()> {
        while let Some(slot) = wanted.pop() {
            if self.find(slot).is_none() {
                let first = self.functions.len();
                let function = compile(
                    Unit::Word(names.definition(slot)),
                    &mut self.functions,
                    names,
                    budget,
                );
                let function = function.inspect_err(|_| *self = Self::default())?;
                self.words_end = self.functions.len();
                self.words.resize(self.words.len().max(slot + 1), None);
                self.words[slot] = Some(function);
                wanted.extend(self.callees(first));
            }
        }
        Ok(())
    }

    /// The words that are called by the functions from `first` on.
    fn callees(&self, first: FunctionId) -> Vec<Slot> {
        let steps = self.functions[first..]
            .iter()
            .flat_map(|function| &function.steps);
        let callee = |step: &Step| match step.action {
            Action::Call {
                callee: Callee::Word(slot),
                ..
            } => Some(slot),
            _ => None,
        };
        steps.filter_map(callee).collect()
    }
}
