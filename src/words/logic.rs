//! Comparisons and booleans.

use std::cmp::Ordering;

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::Result;
use crate::value::Value;

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("==", "a b -- equal?", "Whether two values are equal. Values of different kinds never are.",
        &[("0.1 0.2 + 0.3 ==", "true"), ("1 \"1\" ==", "false")], Function(|call| Ok(equal(call)?.into()))),
    Word::new("!=", "a b -- unequal?", "Whether two values differ.",
        &[("[1 2] [2 1] !=", "true")], Function(|call| Ok((!equal(call)?).into()))),
    Word::new("<", "a b -- less?", "Whether a comes before b. Texts go by code point, and lists item by item.",
        &[("1 2 <", "true"), ("[1 2] [1 3] <", "true")], Function(|call| ordered(call, Ordering::is_lt))),
    Word::new("<=", "a b -- at-most?", "Whether a comes before b or equals it.",
        &[("2 2 <=", "true")], Function(|call| ordered(call, Ordering::is_le))),
    Word::new(">", "a b -- greater?", "Whether a comes after b.",
        &[("\"b\" \"a\" >", "true")], Function(|call| ordered(call, Ordering::is_gt))),
    Word::new(">=", "a b -- at-least?", "Whether a comes after b or equals it.",
        &[("1/3 0.5 >=", "false")], Function(|call| ordered(call, Ordering::is_ge))),
    Word::new("and", "p q -- both?", "Whether both booleans are true. Both have been worked out by then.",
        &[("true false and", "false")], Function(|call| Ok((call.bool(0)? & call.bool(1)?).into()))),
    Word::new("or", "p q -- either?", "Whether at least one of two booleans is true.",
        &[("true false or", "true")], Function(|call| Ok((call.bool(0)? | call.bool(1)?).into()))),
    Word::new("not", "p -- opposite?", "The opposite of a boolean.",
        &[("1 2 < not", "false")], Function(|call| Ok((!call.bool(0)?).into()))),
];

fn equal(call: &Call) -> Result<bool> {
    call.args[0].equals(&call.args[1], call.context)
}

#[inline]
fn ordered(call: &Call, holds: fn(Ordering) -> bool) -> Result<Value> {
    Ok(holds(call.args[0].compare(&call.args[1], call.context)?).into())
}
