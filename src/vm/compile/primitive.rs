//! The words that have an instruction of their own.

use crate::value::Value;
use crate::vm::instruction::Opcode;
use crate::vm::run::encode;
use crate::vm::step::Operand;
use crate::words::Word;

/// The forms of an instruction whose second operand is a register, or else a small constant.
pub(super) type Forms = (Opcode, Opcode);

#[derive(Clone, Copy)]
pub(super) enum Primitive {
    /// One or two integers or booleans, in registers.
    Plain(Opcode),
    Arithmetic(Forms),
    Compare(Comparison),
    Length,
    Nth,
    Put,
    Append,
    ExpectList,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Primitive {
    pub fn of(word: &Word) -> Option<Self> {
        use Opcode as O;
        Some(match word.name {
            "+" => Self::Arithmetic((O::Add, O::AddSmall)),
            "-" => Self::Arithmetic((O::Subtract, O::SubtractSmall)),
            "*" => Self::Arithmetic((O::Multiply, O::MultiplySmall)),
            "/" => Self::Arithmetic((O::Divide, O::DivideSmall)),
            "div" => Self::Arithmetic((O::Quotient, O::QuotientSmall)),
            "mod" | "%" => Self::Arithmetic((O::Modulo, O::ModuloSmall)),
            "&" => Self::Arithmetic((O::BitAnd, O::BitAndSmall)),
            "<<" => Self::Arithmetic((O::ShiftLeft, O::ShiftLeftSmall)),
            ">>" => Self::Arithmetic((O::ShiftRight, O::ShiftRightSmall)),
            "|" => Self::Plain(O::BitOr),
            "xor" => Self::Plain(O::BitXor),
            "bnot" => Self::Plain(O::BitNot),
            "rem" => Self::Plain(O::Remainder),
            "min" => Self::Plain(O::Minimum),
            "max" => Self::Plain(O::Maximum),
            "~" | "neg" => Self::Plain(O::Negate),
            "abs" => Self::Plain(O::Absolute),
            "and" => Self::Plain(O::And),
            "or" => Self::Plain(O::Or),
            "not" => Self::Plain(O::Not),
            "for" => Self::Plain(O::ExpectIntegers),
            "times" => Self::Plain(O::ExpectCount),
            "==" => Self::Compare(Comparison::Equal),
            "!=" => Self::Compare(Comparison::Unequal),
            "<" => Self::Compare(Comparison::Less),
            "<=" => Self::Compare(Comparison::AtMost),
            ">" => Self::Compare(Comparison::Greater),
            ">=" => Self::Compare(Comparison::AtLeast),
            "len" => Self::Length,
            "nth" => Self::Nth,
            "put" => Self::Put,
            "append" => Self::Append,
            "each" | "map" | "filter" => Self::ExpectList,
            _ => return None,
        })
    }

    /// Whether the instruction could use this input only if it were in a register.
    pub fn wants_register(self, index: usize, input: &Operand) -> bool {
        let Operand::Constant(value) = input else {
            return false;
        };
        let may_be_small = index == 1 && matches!(self, Self::Arithmetic(_) | Self::Compare(_));
        !(may_be_small && small(input).is_some())
            && (encode(value).is_some() || index == 0 && matches!(value, Value::List(_)))
    }
}

/// A constant that fits in an instruction.
pub(super) fn small(operand: &Operand) -> Option<i32> {
    operand.integer()?.try_into().ok()
}

impl Comparison {
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }

    /// The instructions that give its result.
    pub fn values(self) -> Forms {
        use Opcode as O;
        match self {
            Self::Equal => (O::Equal, O::EqualSmall),
            Self::Unequal => (O::Unequal, O::UnequalSmall),
            Self::Less => (O::Less, O::LessSmall),
            Self::AtMost => (O::AtMost, O::AtMostSmall),
            Self::Greater => (O::Greater, O::GreaterSmall),
            Self::AtLeast => (O::AtLeast, O::AtLeastSmall),
        }
    }

    /// The instructions that jump if it holds.
    pub fn jumps(self) -> Forms {
        use Opcode as O;
        match self {
            Self::Equal => (O::IfEqual, O::IfEqualSmall),
            Self::Unequal => (O::IfUnequal, O::IfUnequalSmall),
            Self::Less => (O::IfLess, O::IfLessSmall),
            Self::AtMost => (O::IfAtMost, O::IfAtMostSmall),
            Self::Greater => (O::IfGreater, O::IfGreaterSmall),
            Self::AtLeast => (O::IfAtLeast, O::IfAtLeastSmall),
        }
    }
}
