//! Numbers and other values.

mod brief;
mod context;
mod list;
pub mod number;
mod order;
mod outcome;
mod partition;
mod print;
mod text;

use std::rc::Rc;

pub use context::Context;
pub(crate) use list::Items;
pub use list::{List, MAX_DEPTH, MAX_ITEMS};
pub use number::Number;
use number::NumberError;
pub use outcome::Outcome;
pub use print::{Form, write_quoted};
pub use text::Text;
pub(crate) use text::TextCursor;

use crate::diagnostic::{self, Diagnostic};

/// Anything that can be on the stack. Cloning one is cheap, and copies never change each other.
#[derive(Clone, Debug)]
pub enum Value {
    /// An exact or approximate number.
    Number(Number),
    /// `true` or `false`.
    Bool(bool),
    /// A text.
    Text(Text),
    /// A list.
    List(List),
    /// What a solver command found.
    Outcome(Rc<dyn Outcome>),
}

impl Value {
    /// What kind of value this is, as a message would say it: `a list`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Bool(_) => "a boolean",
            Self::Text(_) => "a text",
            Self::List(_) => "a list",
            Self::Outcome(_) => "a result",
        }
    }

    /// The kind, with the value itself where that is short: ``the text `"a"` ``.
    pub fn describe(&self) -> String {
        let noun = self.kind().trim_start_matches("a ");
        match self.glimpse(30) {
            Some(text) => format!("the {noun} {}", diagnostic::quote(&text)),
            None => self.kind().to_string(),
        }
    }

    /// The value, if it is an exact integer that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Self::Number(Number::Small(integer)) => Some(*integer),
            _ => None,
        }
    }

    /// Moves the value out, leaving a placeholder.
    #[inline]
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }

    /// Lets go of whatever the value keeps alive, with no call if that is nothing.
    #[inline(always)]
    pub(crate) fn release(&mut self) {
        if let Self::Number(Number::Large(..)) | Self::Text(_) | Self::List(_) | Self::Outcome(_) =
            self
        {
            *self = Self::default();
        }
    }

    /// Removes the last of `values`, as cheaply.
    #[inline(always)]
    pub(crate) fn discard_last(values: &mut Vec<Self>) {
        if let Some(last) = values.last_mut() {
            last.release();
            std::mem::forget(values.pop());
        }
    }

    /// About how much memory the value keeps alive, counting shared parts each time.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Number(number) => number.heap_bytes(),
                Self::Bool(_) => 0,
                Self::Text(text) => text.len(),
                Self::List(list) => list.bytes(),
                Self::Outcome(outcome) => outcome.answer().bytes(),
            }
    }
}

impl Default for Value {
    #[inline]
    fn default() -> Self {
        Self::Bool(false)
    }
}

macro_rules! value_from {
    ($($variant:ident: $($source:ty),+;)+) => {$($(
        impl From<$source> for Value {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)+};
}

value_from! {
    Number: Number, i64, u64, usize;
    Bool: bool;
    Text: Text, &str, String;
    List: List;
}

/// Collects a list. The caller sees to it that the list is within the limits.
impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl From<NumberError> for Diagnostic {
    #[cold]
    fn from(error: NumberError) -> Self {
        match (&error, error.help()) {
            (NumberError::Stopped(stop), _) => (*stop).into(),
            (_, Some(help)) => Self::new(error).help(help),
            (_, None) => Self::new(error),
        }
    }
}
