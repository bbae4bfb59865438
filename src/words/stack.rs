//! Words that rearrange the stack.

use super::Action::{Shuffle, WholeStack};
use super::WholeStack::{Clear, Depth, Pack, Pick, Roll, Unpack};
use super::Word;

#[rustfmt::skip]
pub(super) static SHUFFLES: &[Word] = &[
    Word::new("dup", "a -- a a", "Copies the top value.",
        &[("7 dup *", "49")], Shuffle(&[0, 0])),
    Word::new("drop", "a --", "Removes the top value.",
        &[("1 2 drop", "1")], Shuffle(&[])),
    Word::new("swap", "a b -- b a", "Exchanges the top two values.",
        &[("2 10 swap -", "8")], Shuffle(&[1, 0])),
    Word::new("over", "a b -- a b a", "Copies the second value to the top.",
        &[("[1 2 over]", "[1 2 1]")], Shuffle(&[0, 1, 0])),
    Word::new("rot", "a b c -- b c a", "Moves the third value to the top.",
        &[("[1 2 3 rot]", "[2 3 1]")], Shuffle(&[1, 2, 0])),
    Word::new("nip", "a b -- b", "Removes the second value.",
        &[("1 2 nip", "2")], Shuffle(&[1])),
    Word::new("tuck", "a b -- b a b", "Puts a copy of the top value under the second.",
        &[("[1 2 tuck]", "[2 1 2]")], Shuffle(&[1, 0, 1])),
];

#[rustfmt::skip]
pub(super) static WHOLE_STACK: &[Word] = &[
    Word::new("clear", "... --", "Empties the stack.",
        &[("1 2 clear 3", "3")], WholeStack(Clear)),
    Word::new("depth", "... -- ... n", "Counts the values on the stack.",
        &[("7 8 depth pack", "[7 8 2]")], WholeStack(Depth)),
    Word::new("pack", "... -- xs", "Gathers the whole stack into one list.",
        &[("1 2 3 4 pack sum", "10")], WholeStack(Pack)),
    Word::new("unpack", "xs -- ...", "Pushes each item of a list.",
        &[("[1 2 3] unpack + +", "6")], WholeStack(Unpack)),
    Word::new("pick", "... n -- ... x", "Copies the value at level n to the top. Level 1 is the top.",
        &[("7 8 9 3 pick pack", "[7 8 9 7]")], WholeStack(Pick)),
    Word::new("roll", "... n -- ...", "Moves the value at level n to the top. Level 1 is the top.",
        &[("7 8 9 3 roll pack", "[8 9 7]")], WholeStack(Roll)),
];
