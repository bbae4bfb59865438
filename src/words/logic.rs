//! Comparisons and booleans.

use super::Action::Function;
use super::Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
use super::Intrinsic::{self, Compare};
use super::{Call, Comparison, Word};
use crate::diagnostic::Result;
use crate::value::Value;

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("==", "a b -- equal?", "Whether two values are equal. Values of different kinds never are.",
        &[("0.1 0.2 + 0.3 ==", "true"), ("1 \"1\" ==", "false")], Function(|call| Ok(equal(call)?.into()))).known_as(Compare(Equal)),
    Word::new("!=", "a b -- unequal?", "Whether two values differ.",
        &[("[1 2] [2 1] !=", "true")], Function(|call| Ok((!equal(call)?).into()))).known_as(Compare(NotEqual)),
    Word::new("<", "a b -- less?", "Whether a comes before b. Texts go by code point, and lists item by item.",
        &[("1 2 <", "true"), ("[1 2] [1 3] <", "true")], Function(|call| ordered(call, Less))).known_as(Compare(Less)),
    Word::new("<=", "a b -- at-most?", "Whether a comes before b or equals it.",
        &[("2 2 <=", "true")], Function(|call| ordered(call, LessOrEqual))).known_as(Compare(LessOrEqual)),
    Word::new(">", "a b -- greater?", "Whether a comes after b.",
        &[("\"b\" \"a\" >", "true")], Function(|call| ordered(call, Greater))).known_as(Compare(Greater)),
    Word::new(">=", "a b -- at-least?", "Whether a comes after b or equals it.",
        &[("1/3 0.5 >=", "false")], Function(|call| ordered(call, GreaterOrEqual))).known_as(Compare(GreaterOrEqual)),
    Word::new("and", "p q -- both?", "Whether both booleans are true. In `p and { q }`, the block runs only if p is true.",
        &[("true false and", "false"), ("false and { 1 0 / 1 == }", "false")], Function(|call| Ok((call.bool(0)? & call.bool(1)?).into()))).known_as(Intrinsic::And),
    Word::new("or", "p q -- either?", "Whether at least one of two booleans is true. In `p or { q }`, the block runs only if p is false.",
        &[("true false or", "true"), ("false or { 2 1 > }", "true")], Function(|call| Ok((call.bool(0)? | call.bool(1)?).into()))).known_as(Intrinsic::Or),
    Word::new("not", "p -- opposite?", "The opposite of a boolean.",
        &[("1 2 < not", "false")], Function(|call| Ok((!call.bool(0)?).into()))).known_as(Intrinsic::Not),
    Word::new("null", "-- null", "The missing value, as JSON has it. It equals only itself.",
        &[("null 0 ==", "false")], Function(|_| Ok(Value::Null))),
];

fn equal(call: &Call) -> Result<bool> {
    call.args[0].equals(&call.args[1], call.context)
}

#[inline]
fn ordered(call: &Call, comparison: Comparison) -> Result<Value> {
    Ok(comparison
        .holds(call.args[0].compare(&call.args[1], call.context)?)
        .into())
}
