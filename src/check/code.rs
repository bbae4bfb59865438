//! Checked code: what the engine runs.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use crate::commands::Invocation;
use crate::diagnostic::{Result, Source, Span};
use crate::syntax::Loop;
use crate::value::{Context, Value};
use crate::words::{Action, BlockUse, Word};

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
    /// Runs the block that is this local.
    CallBlock(usize, Effect),
    /// Pushes a variable.
    Get(Variable),
    /// Pops into a variable.
    Set(Variable),
    /// Replaces a map or a result with the field that this text names.
    Field(Value),
    /// Replaces this many values with a list of them.
    Gather(usize),
    /// Replaces a list of this length with its items.
    Unpack(usize),
    /// Replaces the values of a command's variables with its result.
    Solve(Rc<Invocation>),
    /// Replaces its inputs with its outputs.
    Primitive(Rc<dyn Primitive>),
    /// A form that has blocks, with its effect.
    Control(Box<(Control, Effect)>),
    /// Leaves the innermost loop.
    Break,
    /// Goes on with its next round.
    Continue,
    /// Leaves the definition.
    Return,
    /// Puts a definition in force.
    Define(Rc<Definition>),
}

/// A form that has blocks.
#[derive(Debug)]
pub enum Control {
    /// The first arm; each `elif` with the span of its keyword, its test and its arm; the last arm.
    If(Vec<Op>, Vec<(Span, Vec<Op>, Vec<Op>)>, Vec<Op>),
    /// The test and the body.
    While(Vec<Op>, Vec<Op>),
    /// A loop over a count, a range or a list.
    Loop(Loop, Vec<Op>),
    /// The body, and what runs if that fails.
    Try(Vec<Op>, Vec<Op>),
    /// `and { }` or `or { }`, with the boolean that skips the block.
    ShortCircuit(bool, Vec<Op>),
    /// A built-in word and its block.
    Word(&'static Word, Vec<Op>),
    /// A user's word and its blocks.
    Call(Slot, Vec<Vec<Op>>),
}

impl Control {
    /// Its blocks, in the order they are written.
    pub fn blocks(&self) -> Vec<&[Op]> {
        match self {
            Self::If(first, others, last) => {
                let others = others.iter().flat_map(|(_, test, arm)| [test, arm]);
                [first]
                    .into_iter()
                    .chain(others)
                    .chain([last])
                    .map(Vec::as_slice)
                    .collect()
            }
            Self::While(first, second) | Self::Try(first, second) => vec![first, second],
            Self::Loop(_, only) | Self::ShortCircuit(_, only) | Self::Word(_, only) => vec![only],
            Self::Call(_, blocks) => blocks.iter().map(Vec::as_slice).collect(),
        }
    }
}

impl OpKind {
    /// Whether it reads or changes the world outside, apart from what it calls or holds in blocks.
    pub fn has_effects(&self) -> bool {
        match self {
            Self::Word(word) => word.has_effects,
            Self::Solve(call) => call.has_effects(),
            Self::Primitive(primitive) => primitive.has_effects(),
            Self::Control(control) => {
                matches!(control.0, Control::Word(word, _) if word.has_effects)
            }
            _ => false,
        }
    }

    /// The user's word that it calls, if any.
    pub fn callee(&self) -> Option<Slot> {
        match self {
            Self::Call(slot) => Some(*slot),
            Self::Control(control) if let Control::Call(slot, _) = control.0 => Some(slot),
            _ => None,
        }
    }

    /// Whether it hands a block to other code to call.
    pub fn passes_blocks(&self) -> bool {
        let Self::Control(control) = self else {
            return false;
        };
        match control.0 {
            Control::Word(word, _) => {
                matches!(word.action, Action::WithBlock(BlockUse::Callback(_)))
            }
            ref other => matches!(other, Control::Call(..)),
        }
    }
}

/// An operation of fixed effect that is made from syntax, and so is not in the table of words.
pub trait Primitive: fmt::Debug {
    /// How many values it takes, and how many it leaves.
    fn arity(&self) -> (usize, usize);

    /// Replaces its inputs, which are the top of `stack`, with its outputs.
    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()>;

    /// The same for one that takes nothing and leaves one value, if it can do without a stack.
    fn produce(&self, _value: &mut Value, _context: &Context) -> Option<Result<()>> {
        None
    }

    /// Whether it reads or changes anything but its inputs and the settings.
    fn has_effects(&self) -> bool {
        false
    }

    /// Whether it leaves nothing, and does nothing when it runs again on the same inputs and settings.
    fn is_idempotent(&self) -> bool {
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
        self.touches_files()
    }
}

/// A variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// All of it, from `def` or `memo` on.
    pub span: Span,
    /// Its name.
    pub name: Span,
    /// Its parameters for values, deepest first.
    pub parameters: Vec<Span>,
    /// Its parameters for blocks, with their effects. As locals they come after the others.
    pub blocks: Vec<(Span, Effect)>,
    /// Whether it remembers its results.
    pub is_memo: bool,
    /// Whether it, or a word that it calls, read or changed the world outside when it was defined.
    pub has_effects: bool,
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
    /// When it was defined, by the counter of [`Scope::since`](super::Scope::since).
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
            .chain(
                self.blocks
                    .iter()
                    .map(|block| block.0.of(&self.source.text)),
            )
            .chain(["--"])
            .chain(outputs)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// The first of `ops`, at any depth, for which `found` holds.
pub(crate) fn find_op<'a>(
    ops: &'a [Op],
    found: &mut impl FnMut(&OpKind) -> bool,
) -> Option<&'a Op> {
    ops.iter().find_map(|op| match &op.kind {
        kind if found(kind) => Some(op),
        OpKind::Control(control) => control
            .0
            .blocks()
            .into_iter()
            .find_map(|block| find_op(block, found)),
        _ => None,
    })
}

/// Whether there is such an op.
pub(crate) fn any_op(ops: &[Op], found: &mut impl FnMut(&OpKind) -> bool) -> bool {
    find_op(ops, found).is_some()
}
