//! The checks that keywords make on their operands, with errors that read like those of words.

use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Context, Value};
use crate::words::{self, Call};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expectation {
    /// An integer that is not negative.
    Count,
    /// Two integers.
    Bounds,
    /// Two integers, whose range would fit in a list.
    ListableBounds,
    /// A list, or a map, which is replaced by its pairs. Only this one has an output.
    Items,
}

impl Expectation {
    /// Replaces the inputs of the check, which are all of `stack`, with its outputs.
    pub fn run(self, keyword: &str, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let effect = match self {
            Self::Count => "n --",
            Self::Bounds | Self::ListableBounds => "a b --",
            Self::Items => "xs --",
        };
        let call = Call::new(keyword, effect, stack, context);
        let output = match self {
            Self::Count => call.count(0).map(|_| None),
            Self::Bounds => call.integer(0).and(call.integer(1)).map(|_| None),
            Self::ListableBounds => words::range_length(&call).map(|_| None),
            Self::Items => call.items(0).map(|items| Some(items.into())),
        }?;
        stack.clear();
        stack.extend(output);
        Ok(())
    }
}

#[cold]
pub(super) fn no_boolean(keyword: &str, found: &Value) -> Diagnostic {
    Diagnostic::new(format!(
        "`{keyword}` needs a boolean, not {}",
        found.describe()
    ))
    .help("a comparison such as `0 !=` makes one")
}
