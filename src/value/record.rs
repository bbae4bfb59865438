//! The result of a solver command: a record whose fields are worked out when they are first read.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::hash::Hasher;
use std::time::Duration;

use super::number::Settings;
use super::{Context, Form, Object, Value, write_quoted};
use crate::diagnostic::{Diagnostic, Result};
use crate::report::Report;
use crate::svg::Svg;

/// What a solver found, from which a [`Record`] gets its fields and its report.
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

    /// What `save` gives the command, if the `input` field leaves something out.
    fn saved_input(&self) -> Option<Value> {
        None
    }

    /// An option, by name and value, that the `input` field needs in order to get the same answer,
    /// whether or not it was given.
    fn implied_option(&self) -> Option<(&'static str, String)> {
        None
    }
}

/// A solver's result. Anything but the answer may take time, or fail.
pub struct Record {
    /// The command's name.
    pub command: &'static str,
    /// The options that make the command give this result again from its `input` field.
    pub options: String,
    /// The settings that it was found under.
    pub settings: Settings,
    /// The answer.
    pub answer: Value,
    /// The fields after `answer`, each with its value once that has been read.
    pub fields: Vec<(&'static str, OnceCell<Value>)>,
    /// Where the fields and the report come from.
    pub solution: RefCell<Box<dyn Solution>>,
    /// How long each further piece of work may take.
    pub timeout: Option<Duration>,
    /// How long the answer took.
    pub took: Duration,
}

impl Record {
    /// The names of all the fields, `answer` first.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once("answer").chain(self.fields.iter().map(|field| field.0))
    }

    /// A field, by its name in any letter case.
    pub fn get(&self, name: &str, context: &Context) -> Result<Value> {
        if name.eq_ignore_ascii_case("answer") {
            return Ok(self.answer.clone());
        }
        let mut fields = self.fields.iter();
        let Some((name, known)) = fields.find(|field| field.0.eq_ignore_ascii_case(name)) else {
            let message = format!("a result of `{}` has no field `{name}`", self.command);
            let names = Vec::from_iter(self.names()).join(" .");
            return Err(Diagnostic::new(message).help(format_args!("it has .{names}")));
        };
        if let Some(value) = known.get() {
            return Ok(value.clone());
        }
        let value = self.consult(context, |solution, context| solution.field(name, context))?;
        Ok(known.get_or_init(|| value).clone())
    }

    /// Runs more work on the solution, within the timeout.
    pub fn consult<T>(
        &self,
        context: &Context,
        work: impl FnOnce(&mut dyn Solution, &Context) -> Result<T>,
    ) -> Result<T> {
        let budget = context.budget().clone().with_timeout(self.timeout);
        work(
            &mut **self.solution.borrow_mut(),
            &context.with_budget(&budget),
        )
    }

    /// An answer that is a list takes a line for each item.
    fn write_answer(&self, out: &mut String, context: &Context) -> Result<()> {
        let Value::List(items) = &self.answer else {
            return self.answer.write(out, Form::Bare, context);
        };
        items.visit(|index, item| {
            out.push_str(if index > 0 { "\n" } else { "" });
            item.write(out, Form::Bare, context)
        })
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple(self.command).field(&self.answer).finish()
    }
}

impl Object for Record {
    fn kind(&self) -> &'static str {
        "a result"
    }

    fn write(&self, out: &mut String, form: Form, context: &Context) -> Result<()> {
        match form {
            Form::Bare => self.write_answer(out, context)?,
            Form::Quoted => {
                out.extend(["<", self.command, " "]);
                self.answer.write(out, form, context)?;
                out.push('>');
            }
            Form::Json => {
                out.extend(["{\"command\":\"", self.command, "\""]);
                let wanted = if context.host.style().quiet {
                    1
                } else {
                    usize::MAX
                };
                for name in self.names().take(wanted) {
                    out.extend([",\"", name, "\":"]);
                    self.get(name, context)?.write(out, form, context)?;
                }
                out.push('}');
            }
            Form::Source => {
                out.extend(["(", self.command, " "]);
                let saved = self.solution.borrow().saved_input();
                match saved.map_or_else(|| self.get("input", context), Ok)? {
                    Value::Text(text) => write_quoted(out, &text),
                    input => input.write_str(out, context)?,
                }
                out.extend([&self.options, ")"]);
            }
        }
        Ok(())
    }

    fn equals(&self, other: &Value, context: &Context) -> Result<bool> {
        let Some(other) = other.downcast::<Self>() else {
            return Ok(false);
        };
        Ok(std::ptr::eq(self, other)
            || (self.command, &self.options) == (other.command, &other.options)
                && (self.get("input", context)?).equals(&other.get("input", context)?, context)?)
    }

    fn hash(&self, hasher: &mut dyn Hasher, context: &Context) -> Result<()> {
        self.get("input", context)?.hash(hasher, context)
    }

    fn field(&self, name: &str, context: &Context) -> Result<Option<Value>> {
        self.get(name, context).map(Some)
    }

    fn bytes(&self) -> usize {
        self.answer.bytes()
    }
}
