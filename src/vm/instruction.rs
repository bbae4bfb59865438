//! The shortcuts that the inner loop runs.

/// A shortcut for one step, or for it and the few that follow.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Instruction {
    pub opcode: Opcode,
    /// Whether the value in `a` is dead afterwards, in bit 0, and the one in `b`, in bit 1.
    pub takes: u8,
    /// The result's register, and the operands' registers.
    pub to: u16,
    pub a: u16,
    pub b: u16,
    /// A constant operand, or whatever else the opcode says.
    pub small: i32,
    /// Where it jumps.
    pub target: u32,
}

/// A name that ends in `Small` has `small` in place of `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Opcode {
    /// No shortcut: the step itself must run.
    #[default]
    Step,

    Move, Release,
    /// Loads the cell whose halves are `small` and `target`.
    Load,
    /// Reads the global in slot `target`.
    Global,

    Add, AddSmall, Subtract, SubtractSmall, Multiply, MultiplySmall,
    Divide, DivideSmall, Quotient, QuotientSmall, Modulo, ModuloSmall, Remainder,
    BitAnd, BitAndSmall, BitOr, BitXor, BitNot,
    ShiftLeft, ShiftLeftSmall, ShiftRight, ShiftRightSmall,
    Minimum, Maximum, Negate, Absolute,
    And, Or, Not,
    Equal, EqualSmall, Unequal, UnequalSmall, Less, LessSmall,
    AtMost, AtMostSmall, Greater, GreaterSmall, AtLeast, AtLeastSmall,

    ExpectSet, ExpectIntegers, ExpectCount, ExpectList,
    Length, Nth, Append,
    /// Puts the value in register `small`.
    Put,

    Jump, IfTrue, IfFalse,
    /// A comparison and the branch after it.
    IfEqual, IfEqualSmall, IfUnequal, IfUnequalSmall, IfLess, IfLessSmall,
    IfAtMost, IfAtMostSmall, IfGreater, IfGreaterSmall, IfAtLeast, IfAtLeastSmall,
    /// The three steps that end a counted loop: adds 1 to `a`, and goes round if it is at most `b`,
    /// copying it to `to`.
    Next,

    /// Calls with the arguments in `a` and `b`, or else in the step; `small` is the caller's frame.
    Call1, Call2, CallMany,
    Return, ReturnNothing,
}
