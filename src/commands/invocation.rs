//! A command as it is written, ready to run any number of times.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::solution::{self, Search};
use super::{Action, Argument, Arguments, Command, Flag, Literal, SessionCommand, Spelling, file};
use crate::diagnostic::{Diagnostic, Result, Span, quote};
use crate::host::locate;
use crate::syntax::{self, ArgumentKind, CommandCall};
use crate::value::{Context, List, Number, Value};

/// A command whose options have been matched to their values.
#[derive(Debug)]
pub struct Invocation {
    /// The command.
    pub command: &'static Command,
    /// Where its name is written.
    pub span: Span,
    /// The name and the fields of each `$name.field`. Their values are passed in this order.
    pub variables: Vec<(Span, Vec<Span>)>,
    /// Its literal `@path`s: where each is written, and the file that it names.
    pub files: Vec<(Span, PathBuf)>,
    folder: Rc<Path>,
    positional: Vec<PendingArgument>,
    flags: Vec<(&'static Flag, Span, Option<PendingArgument>)>,
}

/// An argument that may have to wait for a variable or a file.
#[derive(Debug)]
enum PendingArgument {
    Literal(Literal),
    Variable(usize, Span),
    /// A path, and the folder that it starts from.
    File(Box<PendingArgument>, PathBuf, Span),
    List(Vec<PendingArgument>, Span),
}

impl Invocation {
    /// Whether it reads or writes a file.
    pub fn touches_files(&self) -> bool {
        let values = self.flags.iter().filter_map(|(.., value)| value.as_ref());
        self.flags.iter().any(|(flag, ..)| flag.name == "svg")
            || self
                .positional
                .iter()
                .chain(values)
                .any(PendingArgument::reads_a_file)
    }

    /// Matches up a call of `command`, written in `text` in a file in `folder`.
    pub fn new(
        command: &'static Command,
        call: &CommandCall,
        text: &str,
        folder: &Path,
    ) -> Result<Self> {
        let (variables, files, positional, flags) = Default::default();
        let mut this = Self {
            command,
            span: call.name,
            variables,
            files,
            folder: folder.into(),
            positional,
            flags,
        };
        let mut arguments = call.arguments.iter().peekable();
        while let Some(argument) = arguments.next() {
            let ArgumentKind::Option(name, attached) = &argument.kind else {
                let template = this.template(argument, text, folder)?;
                this.positional.push(template);
                continue;
            };
            // What follows `help` is a name to look up, even an option's.
            if let Action::Session(SessionCommand::Help) = command.action {
                let (span, spelling) = (*name, Spelling::Bare(name.of(text).into()));
                this.positional
                    .push(PendingArgument::Literal(Literal { span, spelling }));
                continue;
            }
            let flag = this
                .flag(&name.of(text)[2..])
                .map_err(|error| error.at(*name))?;
            let fault = |problem| Diagnostic::new(format!("`--{}` {problem}", flag.name)).at(*name);
            let value = match (flag.value, attached.as_deref()) {
                ("", None) => None,
                ("", Some(_)) => return Err(fault("takes no value")),
                (_, Some(value)) => Some(value),
                (wanted, None) => {
                    let next =
                        arguments.next_if(|next| !matches!(next.kind, ArgumentKind::Option(..)));
                    let usage = format_args!("write `--{} {wanted}`", flag.name);
                    Some(next.ok_or_else(|| fault("needs a value").help(usage))?)
                }
            };
            let value = value
                .map(|value| this.template(value, text, folder))
                .transpose()?;
            this.flags.push((flag, *name, value));
        }
        Ok(this)
    }

    fn flag(&self, name: &str) -> Result<&'static Flag> {
        let command = self.command;
        let Some(flag) = command
            .all_flags()
            .find(|flag| flag.name.eq_ignore_ascii_case(name))
        else {
            let typed = quote(&format!("--{name}"));
            let error = Diagnostic::new(format!("`{}` has no option {typed}", command.name));
            let error = error.suggest("--", name, command.all_flags().map(|flag| flag.name));
            return Err(error.or_help(format_args!("`help {}` shows how to use it", command.name)));
        };
        if self.flags.iter().any(|(given, ..)| given.name == flag.name) {
            return Err(Diagnostic::new(format!("`--{}` is given twice", flag.name)));
        }
        Ok(flag)
    }

    fn template(
        &mut self,
        argument: &syntax::Argument,
        text: &str,
        folder: &Path,
    ) -> Result<PendingArgument> {
        let span = argument.span;
        let literal = |spelling| PendingArgument::Literal(Literal { span, spelling });
        Ok(match &argument.kind {
            ArgumentKind::Word => literal(Spelling::Bare(span.of(text).into())),
            ArgumentKind::Text(quoted) => literal(Spelling::Quoted(quoted.clone())),
            ArgumentKind::Variable(name, fields) => {
                self.variables.push((*name, fields.clone()));
                PendingArgument::Variable(self.variables.len() - 1, span)
            }
            ArgumentKind::File(path) => {
                let path = self.template(path, text, folder)?;
                let start = if let PendingArgument::Literal(written) = &path {
                    if written.text() != "-" {
                        self.files
                            .push((written.span, locate(folder, written.text())));
                    }
                    folder
                } else {
                    Path::new("")
                };
                PendingArgument::File(Box::new(path), start.to_path_buf(), span)
            }
            ArgumentKind::List(items) => {
                let items = items.iter().map(|item| self.template(item, text, folder));
                PendingArgument::List(items.collect::<Result<_>>()?, span)
            }
            ArgumentKind::Option(name, _) => {
                return Err(Diagnostic::new("an option cannot stand inside a list").at(*name));
            }
        })
    }

    /// Its arguments, given the values of its variables.
    pub fn arguments(&self, values: &[Value], context: &Context) -> Result<Arguments> {
        let fill = |template: &PendingArgument| template.fill(self.command, values, context);
        let flags = self
            .flags
            .iter()
            .map(|(flag, span, value)| Ok((*flag, *span, value.as_ref().map(fill).transpose()?)));
        Ok(Arguments {
            span: self.span,
            folder: self.folder.clone(),
            positional: self.positional.iter().map(fill).collect::<Result<_>>()?,
            flags: flags.collect::<Result<_>>()?,
        })
    }

    /// Reads a solver's input without solving it, to find any fault there.
    pub fn validate(&self, context: &Context) -> Result<()> {
        let arguments = self.arguments(&[], context)?;
        solution::timeout(&arguments)?;
        self.read(&arguments, context)
            .map(drop)
            .map_err(|error| error.at(self.span))
    }

    /// Runs a solver, given the values of its variables.
    pub fn solve(&self, values: &[Value], context: &Context) -> Result<Value> {
        let arguments = self.arguments(values, context)?;
        solution::solve(
            self.command,
            &arguments,
            || self.read(&arguments, context),
            context,
        )
        .map_err(|error| error.at(self.span))
    }

    fn read(&self, arguments: &Arguments, context: &Context) -> Result<Search> {
        match self.command.action {
            Action::Solve(read) => read(arguments, context),
            Action::Session(_) => unreachable!("the checker lets only solvers give a result"),
        }
    }
}

impl PendingArgument {
    fn reads_a_file(&self) -> bool {
        match self {
            Self::File(..) => true,
            Self::List(items, _) => items.iter().any(Self::reads_a_file),
            _ => false,
        }
    }

    fn fill(&self, command: &Command, values: &[Value], context: &Context) -> Result<Argument> {
        match self {
            Self::Literal(literal) => Ok(Argument::Literal(literal.clone())),
            Self::Variable(index, span) => {
                let value = &values[*index];
                if let Value::List(list) = value {
                    // An argument takes several times the memory of a value.
                    List::check_length(list.weight() as usize * 2)?;
                    list.charge_walk(context.budget())?;
                }
                from_value(value, *span, context).map_err(|error| error.at(*span))
            }
            Self::File(path, folder, span) => {
                let path = path.fill(command, values, context)?;
                let spelling = file::read(path.literal()?.text(), folder, context.host)
                    .map_err(|error| error.through("read here", *span))?;
                let literal = Literal {
                    span: *span,
                    spelling,
                };
                file::check_format(&literal, command)?;
                Ok(Argument::Literal(literal))
            }
            Self::List(items, span) => {
                let items = items.iter().map(|item| item.fill(command, values, context));
                Ok(Argument::List(items.collect::<Result<_>>()?, *span))
            }
        }
    }
}

fn from_value(value: &Value, span: Span, context: &Context) -> Result<Argument> {
    context.charge_items(1)?;
    let spelling = match value {
        Value::List(items) => {
            let items = items.iter().map(|item| from_value(&item, span, context));
            return Ok(Argument::List(items.collect::<Result<_>>()?, span));
        }
        _ if value.downcast::<crate::value::Record>().is_some() => {
            return Err(Diagnostic::new("a result cannot be an argument")
                .help("pass one of its fields, as in `$ans.input`"));
        }
        Value::Text(text) => Spelling::VariableText(text.clone()),
        Value::Number(Number::Small(integer)) => {
            Spelling::VariableInteger(*integer, Default::default())
        }
        _ => {
            let mut word = String::new();
            value.write_str(&mut word, context)?;
            match value {
                Value::Number(number) if !number.prints_exactly(context.math)? => {
                    Spelling::VariableRounded(word.into(), Box::new(number.clone()))
                }
                _ => Spelling::VariableWord(word.into()),
            }
        }
    };
    Ok(Argument::Literal(Literal { span, spelling }))
}
