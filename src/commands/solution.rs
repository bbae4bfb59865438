//! Running a solver's search, and keeping what it found as a value.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::{Argument, Arguments, Command, Flag};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::host::Stop;
use crate::report::Report;
use crate::solvers::{Poll, Stopped};
use crate::value::number::Settings;
use crate::value::{Context, Outcome, Value, write_quoted};

/// How long a search runs before it shows its progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// A search whose input has been read. It should find the answer and no more.
pub type Search = Box<dyn FnOnce(&Watch) -> Result<Box<dyn Solution>>>;

/// What a solver found. Whatever is costly is worked out when it is first asked for, and kept.
pub trait Solution {
    /// The field `name`: `answer`, `input`, or one that the command's entry lists.
    fn field(&mut self, name: &str, watch: &Watch) -> Result<Value>;

    /// Adds the evidence and the picture, which are printed under the answer. Input made by
    /// `--random` is shown here.
    fn evidence(&mut self, report: &mut Report, watch: &Watch) -> Result<()>;

    /// Adds the reasoning and the counters, which `explain` prints under the evidence.
    fn explain(&mut self, report: &mut Report, watch: &Watch) -> Result<()>;

    /// The value of `--size` that the `input` field needs in order to be read back, if any.
    fn size(&self) -> Option<String> {
        None
    }
}

/// Stands between a solver and the user: it shows progress, and ends a search on Ctrl-C, on
/// `--timeout` or when a preview's budget runs out.
pub struct Watch<'a> {
    /// The host and the settings.
    pub context: &'a Context<'a>,
    started: Instant,
    timeout: Option<Duration>,
}

impl<'a> Watch<'a> {
    fn new(context: &'a Context<'a>, timeout: Option<Duration>) -> Self {
        Self {
            context,
            started: Instant::now(),
            timeout,
        }
    }

    /// A watch over the reading of an input that is long enough for `--timeout` to matter.
    pub fn reading(arguments: &Arguments, context: &'a Context<'a>) -> Result<Self> {
        Ok(Self::new(context, timeout(arguments)?))
    }

    /// The same watch over work done in another context.
    pub fn under<'b>(&self, context: &'b Context<'b>) -> Watch<'b> {
        Watch {
            context,
            started: self.started,
            timeout: self.timeout,
        }
    }

    /// Runs `search`. If it is stopped, the error gives what it knew by then.
    pub fn search<T, Known: Display>(
        &self,
        search: impl FnOnce(Poll<Known>) -> Result<T, Stopped<Known>>,
    ) -> Result<T> {
        let (host, mut reason, mut shown) = (self.context.host, None, false);
        let outcome = search(&mut |known| {
            if let Err(error) = self.poll() {
                reason = Some(error);
                return ControlFlow::Break(());
            }
            if self.started.elapsed() > PATIENCE {
                shown = true;
                host.progress(Some(known));
            }
            ControlFlow::Continue(())
        });
        if shown {
            host.progress(None);
        }
        outcome.map_err(|Stopped(known)| {
            let reason = reason.unwrap_or_else(|| Stop::Interrupted.into());
            reason.help(format_args!("known so far: {known}"))
        })
    }

    /// An error if work must stop now.
    pub fn poll(&self) -> Result<()> {
        self.context.math.meter.poll()?;
        match self.timeout {
            Some(timeout) if self.started.elapsed() >= timeout => Err(Diagnostic::new(format!(
                "there was no answer within the timeout of {} s",
                timeout.as_secs_f64()
            ))),
            _ => Ok(()),
        }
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
    let watch = Watch::new(context, timeout(arguments)?);
    context.charge(1, 2_000)?;
    let mut solution = read()?(&watch)?;
    Ok(Value::Outcome(Rc::new(Solved {
        command,
        options: lasting_options(arguments, solution.size()),
        settings: *context.math.settings,
        answer: solution.field("answer", &watch)?,
        solution: RefCell::new(solution),
        timeout: watch.timeout,
        took: watch.started.elapsed(),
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
        if !matches!(flag.name, "random" | "size" | "timeout") {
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
            Some(field) => self
                .solution
                .borrow_mut()
                .field(field.name, &Watch::new(context, self.timeout)),
            None => {
                let message = format!("a result of `{}` has no field `{name}`", self.command.name);
                let known = self.fields().join(" .");
                Err(Diagnostic::new(message).help(format_args!("it has .{known}")))
            }
        }
    }

    fn evidence(&self, report: &mut Report, context: &Context) -> Result<()> {
        self.solution
            .borrow_mut()
            .evidence(report, &Watch::new(context, self.timeout))
    }

    fn explain(&self, report: &mut Report, context: &Context) -> Result<()> {
        report.gap();
        self.solution
            .borrow_mut()
            .explain(report, &Watch::new(context, self.timeout))?;
        report.field("time", format_args!("{:.1?} to the answer", self.took));
        Ok(())
    }
}
