//! The checks that keywords make on their operands, with errors that read like those of words.

use crate::diagnostic::{Diagnostic, Result, count};
use crate::value::{Context, List, Value};
use crate::words::{self, Call};

/// `is_listed` says that the loop makes a list of the same length, which must be within the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expectation {
    /// An integer that is not negative.
    Count,
    /// Two integers.
    Bounds { is_listed: bool },
    /// The inputs of `steps`. The output is how many items they make.
    Steps { is_listed: bool },
    /// A list or a map. The output is the list, or the map's pairs.
    Items,
    /// A list of this length.
    Length(usize),
}

impl Expectation {
    /// Replaces the inputs of the check, which are all of `stack`, with its output, if it has one.
    pub fn run(self, keyword: &str, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let effect = match self {
            Self::Count => "n --",
            Self::Bounds { .. } => "a b --",
            Self::Steps { .. } => "a b step --",
            Self::Items | Self::Length(_) => "xs --",
        };
        let call = Call::new(keyword, effect, stack, context);
        let output = match self {
            Self::Count => call.count(0).map(|_| None),
            Self::Bounds { is_listed: false } => call.integer(0).and(call.integer(1)).map(|_| None),
            Self::Bounds { is_listed: true } => words::range_length(&call).map(|_| None),
            Self::Steps { is_listed } => {
                let length = words::steps_length(&call)?;
                List::check_length(if is_listed { length } else { 0 }).map(|()| Some(length.into()))
            }
            Self::Items => call.items(0).map(|items| Some(items.into())),
            Self::Length(length) => list_of_length(&call.args[0], length).map(|_| None),
        }?;
        stack.clear();
        stack.extend(output);
        Ok(())
    }
}

/// The list that a pattern of `length` parts takes apart.
pub(super) fn list_of_length(value: &Value, length: usize) -> Result<&List> {
    let found = match value {
        Value::List(list) if list.len() == length => return Ok(list),
        Value::List(list) => format!("one of {}", list.len()),
        other => other.describe(),
    };
    let wanted = count(length, "item");
    Err(Diagnostic::new(format!(
        "this pattern needs a list of {wanted}, not {found}"
    )))
}

#[cold]
pub(super) fn no_boolean(keyword: &str, found: &Value) -> Diagnostic {
    Diagnostic::new(format!(
        "`{keyword}` needs a boolean, not {}",
        found.describe()
    ))
    .help("a comparison such as `0 !=` makes one")
}
