//! Compiled code: steps over registers.

use std::rc::Rc;

use super::expect::Expectation;
use crate::check::{Definition, Primitive, Slot};
use crate::diagnostic::Span;
use crate::value::Value;
use crate::words::Word;

/// A register: any number while compiling, then an offset in the frame.
pub(super) type Register = usize;

/// Where a jump goes: a label while compiling, then the index of a step.
pub(super) type Label = usize;

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub action: Action,
    pub inputs: Vec<Operand>,
    pub outputs: Vec<Register>,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Move,
    /// Lets go of a dead value, so that a list it shared can be changed in place.
    Release,
    /// Reads a global.
    Global(Slot),
    /// An error if the global that is kept in the input has never been set.
    ExpectSet(Slot),
    Word(&'static Word),
    /// Reads the field that this text names.
    Field(Value),
    Gather,
    Primitive(Rc<dyn Primitive>),
    /// Checks what a loop runs over. The keyword is for the error.
    Expect(Expectation, &'static str),
    Label(Label),
    Jump(Label),
    /// Jumps if the input is `when`. The keyword is for the error if it is no boolean.
    Branch {
        when: bool,
        target: Label,
        keyword: &'static str,
    },
    /// Passes the first `count` inputs. Any others hold globals that the word may read.
    Call {
        slot: Slot,
        count: usize,
    },
    /// Returns the first `count` inputs. Any others hold globals.
    Return {
        count: usize,
    },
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
}

#[derive(Debug)]
pub(super) struct Origin {
    pub definition: Rc<Definition>,
    /// The call that was replaced by the word's code, if it was inlined.
    pub caller: Option<Location>,
}

impl Location {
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

    /// Whether the next step can follow this one.
    pub fn falls_through(&self) -> bool {
        !matches!(self.action, Action::Jump(_) | Action::Return { .. })
    }

    /// Whether it neither jumps nor is jumped to.
    pub fn is_straight(&self) -> bool {
        self.falls_through() && !matches!(self.action, Action::Label(_) | Action::Branch { .. })
    }
}
