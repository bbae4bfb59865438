//! Arithmetic.

use super::Action::Binary;
use super::Word;
use crate::value::Number;

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("+", "a b -- sum", "Adds.",
        &[("2 3 +", "5"), ("0.1 0.2 +", "0.3")], Binary(Number::add)),
    Word::new("-", "a b -- difference", "Subtracts the top value from the one under it.",
        &[("10 3 -", "7")], Binary(Number::sub)).also(&["−"]),
    Word::new("*", "a b -- product", "Multiplies.",
        &[("6 7 *", "42")], Binary(Number::mul)).also(&["×"]),
    Word::new("/", "a b -- quotient", "Divides exactly.",
        &[("1 4 /", "0.25"), ("100 7 /", "100/7")], Binary(Number::div)).also(&["÷"]),
];
