//! One entry of the word table.

use std::ptr;

use super::{BlockUse, Call, GROUPS, Group, Intrinsic};
use crate::diagnostic::Result;
use crate::value::number::{MathContext, NumberError};
use crate::value::{Context, Function, Number, Operator, Value, truncate};

/// Code, and what it prints when it is run as a script with `--quiet`.
pub type Example = (&'static str, &'static str);

/// A built-in word.
#[derive(Debug)]
pub struct Word {
    /// Its main name, in lower case.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// What it takes and leaves, top last: `a b -- sum`.
    pub effect: &'static str,
    /// How many values it takes.
    pub inputs: usize,
    /// How many values it leaves.
    pub outputs: usize,
    /// How many values its block takes and leaves, if it takes a block.
    pub block: Option<(usize, usize)>,
    /// What it does.
    pub doc: &'static str,
    /// Examples, which the tests run.
    pub examples: &'static [Example],
    /// Its code.
    pub action: Action,
    /// What the compiler knows it as, if anything.
    pub intrinsic: Option<Intrinsic>,
    /// What it is when no block follows, if it may do without one.
    pub without_block: Option<&'static Word>,
    /// Whether it reads or changes anything but its inputs and the settings.
    pub has_effects: bool,
}

/// The code of a word.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Leaves these of its inputs, counting from the deepest.
    Shuffle(&'static [usize]),
    /// Arithmetic that other kinds of value than numbers may define.
    Arithmetic(Operator),
    /// One number to another. On a list it goes item by item, as all arithmetic does.
    Unary(fn(&Number, MathContext) -> Result<Number, NumberError>),
    /// Two numbers to another.
    Binary(fn(&Number, &Number, MathContext) -> Result<Number, NumberError>),
    /// Any inputs to one value.
    Function(fn(&mut Call) -> Result<Value>),
    /// Any inputs to two values.
    Pair(fn(&mut Call) -> Result<[Value; 2]>),
    /// Leaves nothing.
    Procedure(fn(&mut Call) -> Result<()>),
    /// Always ends in this error.
    Failure(fn(&mut Call) -> Result<std::convert::Infallible>),
    /// Takes a block, whose effect stands in braces in its own: `xs {x -- key} -- ys`.
    WithBlock(BlockUse),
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
        // The word's own two counts, then its block's.
        let (mut counts, mut side, mut at) = ([0; 4], 0, 0);
        while at < bytes.len() {
            let starts_a_name = at == 0 || matches!(bytes[at - 1], b' ' | b'{');
            match bytes[at] {
                b'{' => side = 2,
                b'}' => side = 0,
                b'-' if starts_a_name => side += 1,
                b'.' => {}
                _ if starts_a_name => counts[side] += 1,
                _ => {}
            }
            at += 1;
        }
        let [inputs, outputs, given, left] = counts;
        Self {
            name,
            aliases: &[],
            effect,
            inputs,
            outputs,
            block: if let Action::WithBlock(_) = action {
                Some((given, left))
            } else {
                None
            },
            doc,
            examples,
            action,
            intrinsic: match action {
                Action::Arithmetic(operator) => Some(Intrinsic::Arithmetic(operator)),
                _ => None,
            },
            without_block: None,
            has_effects: false,
        }
    }

    /// The entry with other names added.
    pub const fn also(mut self, aliases: &'static [&'static str]) -> Self {
        self.aliases = aliases;
        self
    }

    /// The entry, marked as one that the compiler knows.
    pub const fn known_as(mut self, intrinsic: Intrinsic) -> Self {
        self.intrinsic = Some(intrinsic);
        self
    }

    /// The entry, marked as one that reads or changes the world outside, which `memo` refuses.
    pub const fn with_effects(mut self) -> Self {
        self.has_effects = true;
        self
    }

    /// The entry, which stands for `word` when no block follows it.
    pub const fn or_without_block(mut self, word: &'static Word) -> Self {
        self.without_block = Some(word);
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

    /// Runs a word of fixed effect on the top of `stack`, which must hold its inputs.
    /// After an error, those of them that the word has not moved out are still there.
    #[inline]
    pub fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let base = stack.len() - self.inputs;
        if let Action::Arithmetic(operator) = self.action
            && let Function::Binary(code) = operator.function()
            && let [Value::Number(a), Value::Number(b)] = &stack[base..]
            && let number = code(a, b, context.math)
            && let Some(outcome) = stack[base].set_number(number)
        {
            return outcome.map(|()| truncate(stack, base + 1));
        }
        let mut call = Call::new(self.name, self.effect, &mut stack[base..], context);
        let result = match self.action {
            Action::Arithmetic(operator) => call.arithmetic(operator.function(), Some(operator)),
            Action::Unary(code) => call.arithmetic(Function::Unary(code), None),
            Action::Binary(code) => call.arithmetic(Function::Binary(code), None),
            Action::Function(code) => code(&mut call),
            Action::Pair(code) => {
                let results = code(&mut call)?;
                stack.truncate(base);
                stack.extend(results);
                return Ok(());
            }
            Action::Procedure(code) => return code(&mut call).map(|()| stack.truncate(base)),
            Action::Failure(code) => match code(&mut call)? {},
            Action::Shuffle(order) => {
                shuffle(stack, self.inputs, order);
                return Ok(());
            }
            Action::WholeStack(_) | Action::WithBlock(_) => unreachable!("the engine runs these"),
        };
        if self.inputs == 0 {
            return result.map(|value| stack.push(value));
        }
        stack[base].set(result).map(|()| truncate(stack, base + 1))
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
