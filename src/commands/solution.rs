//! Running a solver's search, and keeping what it found as a value.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::{Argument, Arguments, Command, Flag};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::report::Report;
use crate::svg::Svg;
use crate::value::number::Settings;
use crate::value::{Context, Outcome, Value, write_quoted};

/// A search whose input has been read. It should find the answer and no more.
pub type Search = Box<dyn FnOnce(&Context) -> Result<Box<dyn Solution>>>;

/// What a solver found. Whatever is costly is worked out when it is first asked for, and kept.
pub trait Solution {
    /// The field `name`: `answer`, `input`, or one that the command's entry lists.
    fn field(&mut self, name: &str, context: &Context) -> Result<Value>;

    /// Adds the evidence and the picture, which are printed under the answer. Input made by
    /// `--random` is shown here.
    fn evidence(&mut self, report: &mut Report, context: &Context) -> Result<()>;

    /// Adds the reasoning and the counters, which `explain` prints under the evidence.
    fn explain(&mut self, report: &mut Report, context: &Context) -> Result<()>;

    /// The picture that `--svg` writes. Unless the solver has a better one, it is the evidence.
    fn picture(&mut self, context: &Context) -> Result<Svg> {
        let mut report = Report::new(200);
        self.evidence(&mut report, context)?;
        Ok(Svg::of_report(&report))
    }

    /// The value of `--size` that the `input` field needs in order to be read back, if any.
    fn size(&self) -> Option<String> {
        None
    }
}

impl Arguments {
    /// The budget of `context`, cut short by `--timeout`.
    pub fn budget(&self, context: &Context) -> Result<Budget> {
        Ok(limited(context, timeout(self)?))
    }
}

fn limited(context: &Context, timeout: Option<Duration>) -> Budget {
    let budget = context.budget().clone();
    match timeout {
        Some(timeout) => budget.with_timeout(timeout),
        None => budget,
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
    let budget = limited(context, timeout);
    let context = &context.with_budget(&budget);
    let mut solution = read()?(context)?;
    let took = started.elapsed();
    arguments.write_picture(&mut *solution, context)?;
    Ok(Value::Outcome(Rc::new(Solved {
        command,
        options: lasting_options(arguments, solution.size()),
        settings: *context.math.settings,
        answer: solution.field("answer", context)?,
        solution: RefCell::new(solution),
        timeout,
        took,
    })))
}

/// The options that shape the answer, rather than make the input or bound the search.
fn lasting_options(arguments: &Arguments, size: Option<String>) -> String {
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
    let mut options = size.map_or_else(String::new, |size| format!(" --size {size}"));
    for (flag, _, value) in &arguments.flags {
        if !matches!(flag.name, "random" | "size" | "timeout" | "svg") {
            options.extend([" --", flag.name]);
            value.iter().for_each(|value| write(&mut options, value));
        }
    }
    options
}

struct Solved {
    command: &'static Command,
    options: String,
    settings: Settings,
    answer: Value,
    solution: RefCell<Box<dyn Solution>>,
    timeout: Option<Duration>,
    took: Duration,
}

impl fmt::Debug for Solved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple(self.command.name)
            .field(&self.answer)
            .finish()
    }
}

impl Outcome for Solved {
    fn command(&self) -> &'static str {
        self.command.name
    }

    fn options(&self) -> &str {
        &self.options
    }

    fn settings(&self) -> Settings {
        self.settings
    }

    fn answer(&self) -> &Value {
        &self.answer
    }

    fn fields(&self) -> Vec<&'static str> {
        self.command.all_fields().map(|field| field.name).collect()
    }

    fn field(&self, name: &str, context: &Context) -> Result<Value> {
        match self
            .command
            .all_fields()
            .find(|field| field.name.eq_ignore_ascii_case(name))
        {
            Some(field) if field.name == "answer" => Ok(self.answer.clone()),
            Some(field) => self.solution.borrow_mut().field(
                field.name,
                &context.with_budget(&limited(context, self.timeout)),
            ),
            None => {
                let message = format!("a result of `{}` has no field `{name}`", self.command.name);
                let known = self.fields().join(" .");
                Err(Diagnostic::new(message).help(format_args!("it has .{known}")))
            }
        }
    }

    fn evidence(&self, report: &mut Report, context: &Context) -> Result<()> {
        self.solution.borrow_mut().evidence(
            report,
            &context.with_budget(&limited(context, self.timeout)),
        )
    }

    fn explain(&self, report: &mut Report, context: &Context) -> Result<()> {
        report.gap();
        self.solution.borrow_mut().explain(
            report,
            &context.with_budget(&limited(context, self.timeout)),
        )?;
        report.field("time", format_args!("{:.1?} to the answer", self.took));
        Ok(())
    }
}
