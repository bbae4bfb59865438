//! The session's stack, with its journal.

use crate::diagnostic::{Diagnostic, Result, count};
use crate::value::{Context, List, Value};
use crate::words::{Call, WholeStack, Word};

/// The top of the stack as it was at another time.
#[derive(Debug, Default)]
pub(super) struct Top {
    /// How many values lie below it.
    floor: usize,
    /// Its values, top first.
    pub values: Vec<Value>,
}

#[derive(Debug, Default)]
pub(super) struct Stack {
    values: Vec<Value>,
    /// With no journal the floor is 0, so nothing is ever saved.
    journal: Top,
}

impl Stack {
    #[inline]
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The values, for a change to the top `count` at most.
    #[inline]
    pub fn edit(&mut self, count: usize) -> &mut Vec<Value> {
        let from = self.values.len() - count;
        if from < self.journal.floor {
            self.save(from);
        }
        &mut self.values
    }

    #[cold]
    fn save(&mut self, from: usize) {
        self.journal
            .values
            .extend(self.values[from..self.journal.floor].iter().rev().cloned());
        self.journal.floor = from;
    }

    /// Removes the top `count` values, and gives them deepest first.
    pub fn pop(&mut self, count: usize) -> std::vec::Drain<'_, Value> {
        let from = self.values.len() - count;
        self.edit(count).drain(from..)
    }

    pub fn begin(&mut self) {
        self.journal.floor = self.values.len();
    }

    /// Ends the journal, and returns it unless nothing changed.
    pub fn end(&mut self) -> Option<Top> {
        let top = std::mem::take(&mut self.journal);
        (top.floor != self.values.len() || !top.values.is_empty()).then_some(top)
    }

    /// Goes back to the time of `top`, which then leads forward again.
    pub fn exchange(&mut self, top: &mut Top) {
        let newer = self.values.drain(top.floor..).rev().collect();
        self.values
            .extend(std::mem::replace(&mut top.values, newer).into_iter().rev());
    }

    /// Runs a whole-stack word, whose own inputs are there.
    pub fn whole(
        &mut self,
        word: &'static Word,
        which: WholeStack,
        context: &Context,
    ) -> Result<()> {
        let mut inputs: Vec<_> = self.pop(word.inputs).collect();
        let call = Call::new(word.name, word.effect, &mut inputs, context);
        let depth = self.values.len();
        let level = || match call.count(0)? {
            level if (1..=depth).contains(&level) => Ok(level),
            level => {
                let size = count(depth, "value");
                Err(
                    Diagnostic::new(format!("there is no level {level} in a stack of {size}"))
                        .help("level 1 is the top"),
                )
            }
        };
        let result = match which {
            WholeStack::Depth => depth.into(),
            WholeStack::Pick => self.values[depth - level()?].clone(),
            WholeStack::Roll => {
                let level = level()?;
                context.charge_items(level)?;
                self.edit(level).remove(depth - level)
            }
            WholeStack::Pack => {
                context.charge_items(depth)?;
                List::gather(self.pop(depth))?.into()
            }
            WholeStack::Clear => {
                context.charge_items(depth)?;
                self.pop(depth);
                return Ok(());
            }
            WholeStack::Unpack => {
                let items = call.list(0)?;
                List::check_length(depth + items.len())?;
                context.charge_items(items.len())?;
                self.values.extend(items.iter());
                return Ok(());
            }
        };
        self.values.push(result);
        Ok(())
    }
}
