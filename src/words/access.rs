//! Words that read one item of a list or a map.

use super::Action::Function;
use super::{Call, Intrinsic, Word};
use crate::diagnostic::Result;
use crate::value::Value;

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("get", "c k -- x", "The value for a key of a map, or the item at a position of a list. For a list, a list of positions is a path.",
        &[("[a: 1] \"a\" get", "1"), ("[[1 2] [3 4]] [1 0] get", "3")],
        Function(|call| container(call)?.item(&call.args[1], call.context))).known_as(Intrinsic::Get),
    Word::new("get-or", "c k default -- x", "The same as `get`, but a key or a position that is missing gives a default.",
        &[("[a: 1] \"b\" 0 get-or", "0")],
        Function(|call| Ok(lookup(call)?.unwrap_or_else(|| call.args[2].take())))).known_as(Intrinsic::GetOr),
    Word::new("has?", "c k -- p", "Whether a map has a key, or a list a position.",
        &[("[a: 1] \"a\" has?", "true"), ("[7 8] 2 has?", "false")],
        Function(|call| Ok(lookup(call)?.is_some().into()))).known_as(Intrinsic::Has),
];

/// The first input, which must be something that has items.
#[inline]
fn container<'a>(call: &'a Call) -> Result<&'a Value> {
    match &call.args[0] {
        container @ (Value::Map(_) | Value::List(_) | Value::Text(_)) => Ok(container),
        _ => Err(call.wrong(0, "a map or a list")),
    }
}

#[inline]
fn lookup(call: &Call) -> Result<Option<Value>> {
    container(call)?.lookup(&call.args[1], call.context)
}
