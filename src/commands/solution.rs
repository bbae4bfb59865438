//! Running a solver's search, and keeping what it found as a value.

use std::cell::{OnceCell, RefCell};
use std::time::{Duration, Instant};

use super::{Argument, Arguments, Command, Flag};
use crate::budget::Budget;
use crate::diagnostic::{Result, quote};
use crate::value::{Context, Record, Solution, Value, write_quoted};

/// A search whose input has been read. It should find the answer and no more.
pub type Search = Box<dyn FnOnce(&Context) -> Result<Box<dyn Solution>>>;

impl Arguments {
    /// The budget of `context`, cut short by `--timeout`.
    pub fn budget(&self, context: &Context) -> Result<Budget> {
        Ok(context.budget().clone().with_timeout(timeout(self)?))
    }

    /// The options that shape the answer, as they would be typed, but for the one named `except`.
    pub fn lasting_options(&self, except: &str) -> String {
        lasting_options(self, except)
    }
}

pub(super) fn timeout(arguments: &Arguments) -> Result<Option<Duration>> {
    let Some(literal) = arguments.literal(Flag::TIMEOUT.name)? else {
        return Ok(None);
    };
    let seconds = literal.text().parse().ok().filter(|seconds| *seconds > 0.0);
    let timeout = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let found = quote(literal.text());
    let fault = || {
        literal.error(format!(
            "`--timeout` needs a number of seconds above 0, not {found}"
        ))
    };
    timeout.map(Some).ok_or_else(fault)
}

pub(super) fn solve(
    command: &'static Command,
    arguments: &Arguments,
    read: impl FnOnce() -> Result<Search>,
    context: &Context,
) -> Result<Value> {
    let (started, timeout) = (Instant::now(), timeout(arguments)?);
    context.budget().poll()?;
    let budget = context.budget().clone().with_timeout(timeout);
    let context = &context.with_budget(&budget);
    let mut solution = read()?(context)?;
    let took = started.elapsed();
    arguments.write_picture(&mut *solution, context)?;
    let fields = command.all_fields().skip(1);
    Ok(Value::object(Record {
        command: command.name,
        options: match solution.implied_option() {
            Some((name, value)) => format!(" --{name} {value}{}", lasting_options(arguments, name)),
            None => lasting_options(arguments, ""),
        },
        settings: *context.math.settings,
        answer: solution.field("answer", context)?,
        fields: fields.map(|field| (field.name, OnceCell::new())).collect(),
        solution: RefCell::new(solution),
        timeout,
        took,
    }))
}

/// The options that shape the answer, rather than make the input or bound the search.
fn lasting_options(arguments: &Arguments, except: &str) -> String {
    fn write(out: &mut String, argument: &Argument) {
        out.push(' ');
        match argument {
            Argument::Literal(literal) => write_quoted(out, literal.text()),
            Argument::List(items, _) => {
                out.push('[');
                items.iter().for_each(|item| write(out, item));
                out.push(']');
            }
        }
    }
    let mut options = String::new();
    for (flag, _, value) in &arguments.flags {
        if !matches!(flag.name, "random" | "size" | "timeout" | "svg" | "proof")
            && flag.name != except
        {
            options.extend([" --", flag.name]);
            value.iter().for_each(|value| write(&mut options, value));
        }
    }
    options
}
