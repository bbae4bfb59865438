//! Checked code: what the engine runs.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use crate::commands::Invocation;
use crate::diagnostic::{Result, Source, Span};
use crate::syntax::Control;
use crate::value::{Context, Value};
use crate::words::Word;

/// The number of a user's name. Words are called through it, so redefining one updates its callers.
pub type Slot = usize;

/// How many values some code takes, and how many it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// How many it takes.
    pub inputs: usize,
    /// How many it leaves; `None` if it never reaches its end.
    pub outputs: Option<usize>,
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.outputs {
            Some(outputs) => write!(f, "takes {} and leaves {outputs}", self.inputs),
            None => write!(f, "takes {} and never returns", self.inputs),
        }
    }
}

/// One step of checked code. Nothing follows a step that cannot reach its end.
#[derive(Debug)]
pub struct Op {
    /// The token, or the whole list, command or definition.
    pub span: Span,
    /// What it does.
    pub kind: OpKind,
}

/// The kinds of [`Op`].
#[derive(Debug)]
pub enum OpKind {
    /// Pushes a literal.
    Push(Value),
    /// Runs a built-in word.
    Word(&'static Word),
    /// Runs a user's word.
    Call(Slot),
    /// Pushes a variable.
    Get(Variable),
    /// Pops into a variable.
    Set(Variable),
    /// Replaces a map or a result with the field that this text names.
    Field(Value),
    /// Replaces this many values with a list of them.
    Gather(usize),
    /// Replaces the values of a command's variables with its result.
    Solve(Rc<Invocation>),
    /// Replaces its inputs with its outputs.
    Primitive(Rc<dyn Primitive>),
    /// A choice or a loop, with its effect.
    Control(Box<(Control<Vec<Op>>, Effect)>),
    /// Leaves the innermost loop.
    Break,
    /// Leaves the definition.
    Return,
    /// Puts a definition in force.
    Define(Rc<Definition>),
}

/// An operation of fixed effect that is made from syntax, and so is not in the table of words.
pub trait Primitive: fmt::Debug {
    /// How many values it takes, and how many it leaves.
    fn arity(&self) -> (usize, usize);

    /// Replaces its inputs, which are the top of `stack`, with its outputs.
    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()>;

    /// Whether it reads or changes anything but its inputs and the settings.
    fn has_effects(&self) -> bool {
        false
    }
}

impl Primitive for Invocation {
    fn arity(&self) -> (usize, usize) {
        (self.variables.len(), 1)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let inputs = stack.split_off(stack.len() - self.variables.len());
        self.solve(&inputs, context)
            .map(|result| stack.push(result))
    }

    fn has_effects(&self) -> bool {
        !self.files.is_empty()
    }
}

/// A variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// By its number in its definition. The parameters come first.
    Local(usize),
    /// Only the top level can change one.
    Global(Slot),
}

/// A user's word.
#[derive(Debug)]
pub struct Definition {
    /// Its slot.
    pub slot: Slot,
    /// The statement that it is in.
    pub source: Arc<Source>,
    /// All of it, from `def` on.
    pub span: Span,
    /// Its name.
    pub name: Span,
    /// Its parameters' names, deepest first.
    pub parameters: Vec<Span>,
    /// How many locals it has, parameters included.
    pub locals: usize,
    /// Its effect, parameters included.
    pub effect: Effect,
    /// Whether it has a fault, so that its effect is only a guess.
    pub is_broken: bool,
    /// Its code, which starts once the parameters have been popped.
    pub body: Vec<Op>,
    /// The words and globals that it names, itself included if it recurses.
    pub uses: Vec<Slot>,
    /// When it was made, on the clock of [`Scope::since`](super::Scope::since).
    pub time: u64,
}

impl Definition {
    /// Its name.
    pub fn name(&self) -> &str {
        self.name.of(&self.source.text)
    }

    /// The comment lines right above it, without their `#`.
    pub fn comment(&self) -> impl Iterator<Item = &str> {
        let lines = self
            .source
            .text
            .lines()
            .map_while(|line| line.trim_start().strip_prefix('#'));
        lines.filter(|line| !line.starts_with('!')).map(str::trim)
    }

    /// Its effect as the word table writes one: `a b -- _`.
    pub fn signature(&self) -> String {
        let unnamed = |count| std::iter::repeat_n("_", count);
        let named = self
            .parameters
            .iter()
            .map(|name| name.of(&self.source.text));
        let inputs = unnamed(self.effect.inputs - self.parameters.len()).chain(named);
        let never = self.effect.outputs.is_none().then_some("never");
        let outputs = unnamed(self.effect.outputs.unwrap_or(0)).chain(never);
        inputs
            .chain(["--"])
            .chain(outputs)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// Whether `found` holds for any of `ops`, at any depth.
pub(crate) fn any_op(ops: &[Op], found: &mut impl FnMut(&OpKind) -> bool) -> bool {
    ops.iter().any(|op| {
        found(&op.kind)
            || matches!(&op.kind, OpKind::Control(control)
                if control.0.blocks().any(|block| any_op(block, found)))
    })
}
