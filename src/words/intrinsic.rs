//! The words that the compiler knows: it builds loops from them, and has fast paths for them.

use std::cmp::Ordering;

use super::Word;
use crate::value::Operator;

/// What the compiler knows a word as. The word's own code is still what defines it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the word of that meaning")]
pub enum Intrinsic {
    Arithmetic(Operator),
    Compare(Comparison),
    And,
    Or,
    Not,
    Length,
    Nth,
    First,
    Last,
    Slice,
    Get,
    GetOr,
    Has,
    Put,
    Append,
    Concat,
    Pop,
    CodePoint,
    Character,
    Wrap,
    Range,
    Steps,
    LatestResult,
}

/// The words that compare two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the word of that meaning")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    /// Whether it is true of two values that are in this order.
    #[inline(always)]
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }
}

impl Intrinsic {
    /// Its entry in the table of words.
    pub fn word(self) -> &'static Word {
        let word = super::all().find(|word| word.intrinsic == Some(self));
        word.unwrap_or_else(|| unreachable!("{self:?} is in the table"))
    }
}
