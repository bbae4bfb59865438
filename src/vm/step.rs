//! Compiled code: steps over registers.

use std::rc::Rc;

use super::expect::Expectation;
use super::program::FunctionId;
use crate::check::{Definition, Primitive, Slot};
use crate::diagnostic::Span;
use crate::value::Value;
use crate::words::{Intrinsic, Word};

/// A register: any number while compiling, then an offset in the frame.
pub(super) type Register = usize;

/// Where a jump goes: a label while compiling, then the index of a step.
pub(super) type Label = usize;

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub action: Action,
    pub inputs: Vec<Operand>,
    pub outputs: Vec<Register>,
    /// How many inputs, after the first, stand for one list of them.
    pub path: usize,
    /// Where it goes if it fails, inside a `try`.
    pub handler: Option<Label>,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Move,
    /// Lets go of a dead value, so that a list it shared can be changed in place.
    Release,
    /// Reads a global, which may be unset.
    Global(Slot),
    /// An error if the input, which is this global, has never been set.
    ExpectSet(Slot),
    Word(&'static Word),
    /// Reads the field that this text names.
    Field(Value),
    Gather,
    Primitive(Rc<dyn Primitive>),
    /// Checks what a loop runs over. The keyword is for the error.
    Expect(Expectation, &'static str),
    /// The first half of `update`: leaves the container, the place of the item, and the item.
    TakeOut(&'static Word),
    /// The second half, which takes those three.
    PutBack,
    /// Makes a closure for this frame or, given a closure, for the same frame as that.
    Closure(FunctionId),
    /// Reads this register in the frame of the closure that is the input.
    GetOuter(Register),
    /// Sets it to the second input.
    SetOuter(Register),
    /// Runs a word on its inputs and the closure after them. Any others are as in a call.
    Callback(&'static Word),
    /// Starts the handler of a `try`. Its output is the message.
    Catch,
    Label(Label),
    Jump(Label),
    /// Jumps if the input is `when`. The keyword is for the error if it is no boolean.
    Branch {
        when: bool,
        target: Label,
        keyword: &'static str,
    },
    /// Passes the first `count` inputs. Any others are variables that the callee may use.
    Call {
        callee: Callee,
        count: usize,
    },
    /// Returns the first `count` inputs. Any others hold globals.
    Return {
        count: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Callee {
    Word(Slot),
    /// The first input.
    Closure,
}

impl Action {
    /// Whether it can end in an error that `try` catches.
    pub fn can_fail(&self) -> bool {
        use Action::{
            Catch, Closure, GetOuter, Global, Jump, Label, Move, Release, Return, SetOuter,
        };
        !matches!(
            self,
            Move | Release
                | Global(_)
                | Closure(_)
                | GetOuter(_)
                | SetOuter(_)
                | Catch
                | Label(_)
                | Jump(_)
                | Return { .. }
        )
    }
}

#[derive(Clone, Debug)]
pub(super) enum Operand {
    /// A register whose value is needed again.
    Keep(Register),
    /// A register whose value is not, so that it can be moved out.
    Take(Register),
    Constant(Value),
}

/// The token that a step came from.
#[derive(Clone, Debug, Default)]
pub(super) struct Location {
    pub span: Span,
    /// The word that it is in; `None` for the statement that is running.
    pub origin: Option<Rc<Origin>>,
    /// Whether it is in a block that was compiled as a function of its own.
    pub is_in_block: bool,
}

#[derive(Debug)]
pub(super) struct Origin {
    pub definition: Rc<Definition>,
    /// The call that was replaced by the word's code, if it was inlined.
    pub caller: Option<Location>,
}

impl Location {
    /// This location, for the function of a block that is written here.
    pub fn at_start_of_block(&self) -> Self {
        let own = |origin: &Rc<Origin>| {
            Rc::new(Origin {
                definition: origin.definition.clone(),
                caller: None,
            })
        };
        Self {
            span: self.span,
            origin: self.origin.as_ref().map(own),
            is_in_block: true,
        }
    }

    /// This location, then each inlined call that it is inside.
    pub fn outwards(&self) -> impl Iterator<Item = &Location> {
        std::iter::successors(Some(self), |location| {
            location.origin.as_ref()?.caller.as_ref()
        })
    }
}

impl Operand {
    #[inline]
    pub fn register(&self) -> Option<Register> {
        match self {
            Self::Keep(register) | Self::Take(register) => Some(*register),
            Self::Constant(_) => None,
        }
    }

    /// Its value, in a frame that has these registers.
    #[inline(always)]
    pub fn in_frame<'a>(&'a self, registers: &'a [Value]) -> &'a Value {
        match self {
            Self::Keep(register) | Self::Take(register) => &registers[*register],
            Self::Constant(value) => value,
        }
    }

    pub fn is(&self, register: Register) -> bool {
        self.register() == Some(register)
    }
}

impl Step {
    pub fn reads(&self) -> impl Iterator<Item = Register> {
        self.inputs.iter().filter_map(Operand::register)
    }

    pub fn target_mut(&mut self) -> Option<&mut Label> {
        match &mut self.action {
            Action::Jump(target) | Action::Branch { target, .. } => Some(target),
            _ => None,
        }
    }

    pub fn target(&self) -> Option<Label> {
        match self.action {
            Action::Jump(target) | Action::Branch { target, .. } => Some(target),
            _ => None,
        }
    }

    /// Whether it changes its first input in place, and leaves that as it was if it fails.
    pub fn is_atomic_change(&self) -> bool {
        matches!(
            self.intrinsic(),
            Some(Intrinsic::Put | Intrinsic::Append | Intrinsic::Concat)
        )
    }

    /// Whether all that it does is to compute its outputs, changing no container.
    pub fn only_reads(&self) -> bool {
        matches!(self.action, Action::Move | Action::Gather)
            || self
                .intrinsic()
                .is_some_and(|known| !matches!(known, Intrinsic::Pop | Intrinsic::Slice))
                && !self.is_atomic_change()
    }

    pub fn intrinsic(&self) -> Option<Intrinsic> {
        match self.action {
            Action::Word(word) => word.intrinsic,
            _ => None,
        }
    }

    /// Whether the next step can follow this one.
    pub fn falls_through(&self) -> bool {
        !matches!(self.action, Action::Jump(_) | Action::Return { .. })
    }

    /// Whether it neither jumps nor is jumped to.
    pub fn is_straight(&self) -> bool {
        self.falls_through() && !matches!(self.action, Action::Label(_) | Action::Branch { .. })
    }
}
