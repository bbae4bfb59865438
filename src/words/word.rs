//! One entry of the word table.

use std::ptr;

use super::{Call, GROUPS, Group};
use crate::diagnostic::Result;
use crate::value::number::{MathContext, NumberError};
use crate::value::{Context, Number, Value};

/// Code, and what it prints when it is run as a script with `--quiet`.
pub type Example = (&'static str, &'static str);

/// A built-in word.
#[derive(Debug)]
pub struct Word {
    /// Its main name, of at most seven bytes.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// What it takes and leaves, top last: `a b -- sum`.
    pub effect: &'static str,
    /// How many values it takes.
    pub inputs: usize,
    /// How many values it leaves.
    pub outputs: usize,
    /// What it does.
    pub doc: &'static str,
    /// Examples, which the tests run.
    pub examples: &'static [Example],
    /// Its code.
    pub action: Action,
}

/// The code of a word.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Leaves these of its inputs, counting from the deepest.
    Shuffle(&'static [usize]),
    /// One number to another.
    Unary(fn(&Number, MathContext) -> Result<Number, NumberError>),
    /// Two numbers to another.
    Binary(fn(&Number, &Number, MathContext) -> Result<Number, NumberError>),
    /// Any inputs to one value.
    Function(fn(&mut Call) -> Result<Value>),
    /// Leaves nothing.
    Procedure(fn(&mut Call) -> Result<()>),
    /// Always ends in this error.
    Failure(fn(&mut Call) -> Result<std::convert::Infallible>),
    /// Works on the whole stack, so it can stand only at the top level.
    WholeStack(WholeStack),
}

/// The words whose effect depends on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the word of that name")]
pub enum WholeStack {
    Clear,
    Depth,
    Pack,
    Unpack,
    Pick,
    Roll,
}

impl Word {
    /// An entry. The counts of inputs and outputs are read off `effect`, where `...` counts as none.
    pub const fn new(
        name: &'static str,
        effect: &'static str,
        doc: &'static str,
        examples: &'static [Example],
        action: Action,
    ) -> Self {
        let bytes = effect.as_bytes();
        let (mut counts, mut side, mut at) = ([0, 0], 0, 0);
        while at < bytes.len() {
            if at == 0 || bytes[at - 1] == b' ' {
                match bytes[at] {
                    b'-' => side = 1,
                    b'.' => {}
                    _ => counts[side] += 1,
                }
            }
            at += 1;
        }
        let [inputs, outputs] = counts;
        Self {
            name,
            aliases: &[],
            effect,
            inputs,
            outputs,
            doc,
            examples,
            action,
        }
    }

    /// The entry with other names added.
    pub const fn also(mut self, aliases: &'static [&'static str]) -> Self {
        self.aliases = aliases;
        self
    }

    /// Its main name, then the others.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// The group that it is in.
    pub fn group(&self) -> &'static Group {
        let holds = |group: &&Group| group.words.as_ptr_range().contains(&ptr::from_ref(self));
        GROUPS.iter().find(holds).unwrap_or(&GROUPS[0])
    }

    /// Runs a word that is not a shuffle on its inputs, which it may move out.
    #[inline]
    pub fn apply(&'static self, args: &mut [Value], context: &Context) -> Result<Option<Value>> {
        let mut call = Call {
            word: self,
            args,
            context,
        };
        Ok(match self.action {
            Action::Unary(code) => Some(code(call.number(0)?, context.math)?.into()),
            Action::Binary(code) => {
                Some(code(call.number(0)?, call.number(1)?, context.math)?.into())
            }
            Action::Function(code) => Some(code(&mut call)?),
            Action::Procedure(code) => code(&mut call).map(|()| None)?,
            Action::Failure(code) => match code(&mut call)? {},
            Action::Shuffle(_) | Action::WholeStack(_) => None,
        })
    }

    /// Runs a word of fixed effect on the top of `stack`, which must hold its inputs.
    #[inline(always)]
    pub fn run(&'static self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        if let (Action::Binary(code), [.., Value::Number(a), Value::Number(b)]) =
            (self.action, &mut stack[..])
        {
            let result = code(a, b, context.math);
            match (&result, a) {
                // Copying a whole number that was just written in parts would stall the processor.
                (Ok(Number::Small(result)), Number::Small(a)) => *a = *result,
                (_, a) => *a = result?,
            }
            Value::discard_last(stack);
            return Ok(());
        }
        self.run_on_any(stack, context)
    }

    fn run_on_any(&'static self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        if let Action::Shuffle(order) = self.action {
            shuffle(stack, self.inputs, order);
            return Ok(());
        }
        let base = stack.len() - self.inputs;
        let result = self.apply(&mut stack[base..], context)?;
        stack.truncate(base);
        if let Some(value) = result {
            stack.push(value);
        }
        Ok(())
    }
}

/// Replaces the top `inputs` items of `stack` with those of them that `order` picks.
pub fn shuffle<T: Clone>(stack: &mut Vec<T>, inputs: usize, order: &[usize]) {
    let base = stack.len() - inputs;
    for index in order {
        stack.push(stack[base + index].clone());
    }
    stack.drain(base..base + inputs);
}
