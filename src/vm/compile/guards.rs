//! The checks on what a loop runs over, as words, so that their errors read like any other.

use crate::value::Value;
use crate::words::Action::Procedure;
use crate::words::{self, Call, Word};

const fn guard(
    name: &'static str,
    effect: &'static str,
    check: fn(&mut Call) -> crate::diagnostic::Result<()>,
) -> Word {
    Word::new(name, effect, "", &[], Procedure(check))
}

const fn list_guard(name: &'static str) -> Word {
    guard(name, "xs --", |call| match &call.args[0] {
        Value::Text(_) => Err(call
            .wrong(0, "a list")
            .help("`chars` and `lines` make lists of a text")),
        _ => call.list(0).map(drop),
    })
}

pub(super) static TIMES: Word = guard("times", "n --", |call| call.count(0).map(drop));
pub(super) static FOR: Word = guard("for", "a b --", |call| {
    call.integer(0).and(call.integer(1)).map(drop)
});
pub(super) static RANGE: Word = guard("range", "a b --", |call| {
    words::range_length(call).map(drop)
});
pub(super) static EACH: Word = list_guard("each");
pub(super) static MAP: Word = list_guard("map");
pub(super) static FILTER: Word = list_guard("filter");
