//! Numbers and other values.
//!
//! The engine knows six kinds. Any other is an [`Object`], and takes one file.

mod access;
mod arithmetic;
mod complex;
mod context;
mod date;
mod list;
mod literal;
mod map;
mod matrix;
mod moves;
mod notation;
pub mod number;
mod object;
mod order;
mod print;
mod quantity;
mod record;
mod sort;
mod text;
mod versioned;

use std::rc::Rc;

pub use access::index_of;
pub use arithmetic::{Function, Mismatch, Operator};
pub use complex::Complex;
pub use context::Context;
pub use date::Date;
pub use list::List;
pub(crate) use list::{ListLayout, Packing};
pub use literal::split_numeral;
pub use map::Map;
pub use matrix::{Matrix, Reduction, dot};
pub(crate) use moves::truncate;
pub use notation::{WriteNumber, group_digits, write_with_exponent};
pub use number::Number;
use number::NumberError;
pub use object::Object;
pub use print::{Form, is_name, write_json_text, write_quoted};
pub use quantity::{CONSTANTS, CURRENCIES, Prefixes, Quantity, UNITS, Unit, UnitEntry, constant};
pub use record::{Record, Solution};
pub use sort::sort_by;
pub use text::Text;
pub use versioned::{MAX_DEPTH, MAX_ITEMS};

use crate::diagnostic::{self, Diagnostic};

/// Anything that can be on the stack. Cloning one is cheap, and copies never change each other.
#[derive(Clone, Debug, Default)]
pub enum Value {
    /// The missing value.
    #[default]
    Null,
    /// An exact number, a real or a hardware double.
    Number(Number),
    /// `true` or `false`.
    Bool(bool),
    /// A text.
    Text(Text),
    /// A list.
    List(List),
    /// A map.
    Map(Map),
    /// A value of any other kind.
    Object(Rc<dyn Object>),
}

impl Value {
    /// What kind of value this is, as a message would say it: `a list`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Bool(_) => "a boolean",
            Self::Text(_) => "a text",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
            Self::Null => "null",
            Self::Object(object) => object.kind(),
        }
    }

    /// The kind, with the value itself where that is short: ``the text `"a"` ``.
    pub fn describe(&self) -> String {
        match (self.kind().split_once(' '), self.glimpse(30)) {
            (Some((_, noun)), Some(text)) => format!("the {noun} {}", diagnostic::quote(&text)),
            _ => self.kind().to_string(),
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

    /// About how much memory the value keeps alive, counting shared parts each time.
    pub fn bytes(&self) -> usize {
        size_of::<Self>().saturating_add(self.heap_bytes())
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Null | Self::Bool(_) => 0,
            Self::Number(number) => number.heap_bytes(),
            Self::Text(text) => text.len(),
            Self::List(list) => list.0.size().bytes(size_of::<i64>()),
            Self::Map(map) => map.0.size().bytes(Map::ENTRY_BYTES),
            Self::Object(object) => object.bytes(),
        }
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
    Text: Text, &str, String, char;
    List: List;
    Map: Map;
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
        let diagnostic = match error {
            NumberError::Stopped(stop) => return stop.into(),
            _ if error.is_limit() => Self::limit(error),
            _ => Self::new(error),
        };
        error.help().into_iter().fold(diagnostic, Self::help)
    }
}
