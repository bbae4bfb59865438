//! The words that have a shortcut.

use super::integers::{self as int, Arithmetic, Compare, EQUAL, GREATER, LESS, Operation};
use super::{Instruction, blank};
use crate::value::{Number, Value};
use crate::vm::registers::number_cell;
use crate::vm::step::Operand;
use crate::words::Word;

/// Makes an instruction that has no operands yet.
pub(super) type Blank = fn() -> Instruction;

/// The instructions for a second operand that is in a register, and for one that is a constant.
pub(super) type Forms = [Blank; 2];

#[derive(Clone, Copy)]
pub(in crate::vm) enum Primitive {
    /// On one or two integers or booleans, in registers.
    Plain(Blank),
    Arithmetic(Forms),
    /// With the outcomes for which it holds.
    Compare(u8),
    Length,
    Nth,
    Put,
    Append,
    ExpectList,
}

pub(super) fn forms<O: Operation>() -> Forms {
    [blank::<Arithmetic<O, false>>, blank::<Arithmetic<O, true>>]
}

/// The instructions for a comparison, or for one that is fused with a branch.
pub(super) fn comparison<const BRANCH: bool>(when: u8) -> Forms {
    fn forms<const WHEN: u8, const BRANCH: bool>() -> Forms {
        [
            blank::<Compare<WHEN, false, BRANCH>>,
            blank::<Compare<WHEN, true, BRANCH>>,
        ]
    }
    match when {
        1 => forms::<1, BRANCH>(),
        2 => forms::<2, BRANCH>(),
        3 => forms::<3, BRANCH>(),
        4 => forms::<4, BRANCH>(),
        5 => forms::<5, BRANCH>(),
        _ => forms::<6, BRANCH>(),
    }
}

impl Primitive {
    pub fn of(word: &Word) -> Option<Self> {
        Some(match word.name {
            "+" => Self::Arithmetic(forms::<int::Add>()),
            "-" => Self::Arithmetic(forms::<int::Subtract>()),
            "*" => Self::Arithmetic(forms::<int::Multiply>()),
            "/" => Self::Arithmetic(forms::<int::Divide>()),
            "^" => Self::Arithmetic(forms::<int::Power>()),
            "div" => Self::Arithmetic(forms::<int::Quotient>()),
            "mod" => Self::Arithmetic(forms::<int::Modulo>()),
            "rem" => Self::Arithmetic(forms::<int::Remainder>()),
            "&" => Self::Arithmetic(forms::<int::BitAnd>()),
            "|" => Self::Arithmetic(forms::<int::BitOr>()),
            "xor" => Self::Arithmetic(forms::<int::BitXor>()),
            "<<" => Self::Arithmetic(forms::<int::ShiftLeft>()),
            ">>" => Self::Arithmetic(forms::<int::ShiftRight>()),
            "min" => Self::Arithmetic(forms::<int::Minimum>()),
            "max" => Self::Arithmetic(forms::<int::Maximum>()),
            "bnot" => Self::Plain(blank::<Arithmetic<int::BitNot, true>>),
            "~" | "neg" => Self::Plain(blank::<Arithmetic<int::Negate, true>>),
            "abs" => Self::Plain(blank::<Arithmetic<int::Absolute, true>>),
            "and" => Self::Plain(blank::<int::Logic<true>>),
            "or" => Self::Plain(blank::<int::Logic<false>>),
            "not" => Self::Plain(blank::<int::Not>),
            "for" => Self::Plain(blank::<int::ExpectIntegers>),
            "times" => Self::Plain(blank::<int::ExpectCount>),
            "==" => Self::Compare(EQUAL),
            "!=" => Self::Compare(LESS | GREATER),
            "<" => Self::Compare(LESS),
            "<=" => Self::Compare(LESS | EQUAL),
            ">" => Self::Compare(GREATER),
            ">=" => Self::Compare(GREATER | EQUAL),
            "len" => Self::Length,
            "nth" => Self::Nth,
            "put" => Self::Put,
            "append" => Self::Append,
            "each" | "map" | "filter" => Self::ExpectList,
            _ => return None,
        })
    }

    /// Whether the shortcut can have this input in its instruction, and not in a register.
    pub fn takes_constant(self, index: usize, input: &Operand) -> bool {
        index == 1
            && matches!(self, Self::Arithmetic(_) | Self::Compare(_))
            && fixed(input).is_some()
    }
}

/// The cell of a constant that is a small integer.
pub(super) fn fixed(operand: &Operand) -> Option<i64> {
    match operand {
        Operand::Constant(Value::Number(integer @ Number::Small(_))) => number_cell(integer),
        _ => None,
    }
}
