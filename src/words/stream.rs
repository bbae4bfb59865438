//! Reading a file a line at a time, for `each-line` and for filters.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use super::{Call, ItemStream};
use crate::diagnostic::{Diagnostic, Result};
use crate::host::locate;
use crate::input::{InputError, LineStream};
use crate::value::{Context, Value};

pub(super) type Lines = LineStream<Box<dyn Read>>;

/// The note that shows which line an error came from.
pub(super) const IN_HAND: &str = "the input was at this line";

thread_local! {
    /// The stream that `each-line` read last, unless that has ended.
    static UNFINISHED: Cell<Option<Rc<RefCell<Lines>>>> = const { Cell::new(None) };
}

/// A stream of the file at `path`, or of standard input for `-`, and what errors call it.
pub(super) fn open<'a>(path: &'a str, context: &Context) -> Result<(&'a str, Box<dyn Read>)> {
    Ok(match path {
        "-" => ("<stdin>", context.host.stream_input()?),
        _ => (path, context.host.stream(&locate(Path::new(""), path))?),
    })
}

/// The next line. The output so far is sent before any wait for it.
#[inline]
pub(super) fn next_line<'a>(lines: &'a mut Lines, context: &Context) -> Result<Option<&'a str>> {
    if !lines.is_ready() {
        context.host.flush()?;
        context.budget().poll()?;
    }
    Ok(lines.next_line()?)
}

/// An error that points at the latest line.
pub(super) fn line_error(lines: &Lines, message: impl Display) -> Diagnostic {
    (lines.locate(InputError::at(0..lines.latest().len(), message))).into()
}

pub(super) fn each_line(call: &mut Call) -> Result<ItemStream> {
    let (name, file) = open(call.text(0)?, call.context)?;
    let lines = Rc::new(RefCell::new(LineStream::new(name, file)));
    Ok(Box::new(move |context| {
        let line = next_line(&mut lines.borrow_mut(), context).map(|it| it.map(Value::from));
        UNFINISHED.set(matches!(line, Ok(Some(_))).then(|| lines.clone()));
        line
    }))
}

/// Ends a statement's streaming. If it failed part of the way through a file, shows where.
#[inline]
pub(crate) fn note_streamed_line(outcome: Result<()>) -> Result<()> {
    match (outcome, UNFINISHED.take()) {
        (Err(error), Some(lines)) if error.stop.is_none() => {
            Err(error.noting(line_error(&lines.borrow(), IN_HAND)))
        }
        (outcome, _) => outcome,
    }
}
