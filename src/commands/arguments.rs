//! A command's arguments, once variables and files have been read.

use std::cell::OnceCell;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{BinaryFile, Flag, Solution};
use crate::diagnostic::{Diagnostic, Result, Source, Span, quote};
use crate::host::locate;
use crate::input::InputError;
use crate::syntax::TextLiteral;
use crate::value::{Context, Number, Text};

/// What a command was given.
#[derive(Debug)]
pub struct Arguments {
    /// The command's name, which is the place for a fault that no one argument has.
    pub span: Span,
    /// The arguments that are not options, in order.
    pub positional: Vec<Argument>,
    /// Each option given, with its span and its value.
    pub(super) flags: Vec<(&'static Flag, Span, Option<Argument>)>,
    /// The folder of the script that the command is written in.
    pub(super) folder: Rc<Path>,
}

/// One argument. A variable's value is converted to the form that a literal of it would have.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A word, a number, a text or a file's text.
    Literal(Literal),
    /// A list, and its span.
    List(Vec<Argument>, Span),
}

/// A piece of text that knows where it came from, so that an error can point inside it.
#[derive(Clone, Debug)]
pub struct Literal {
    /// Where it, or the `$name` or `@path` that stands for it, is written.
    pub span: Span,
    /// How it was given.
    pub spelling: Spelling,
}

/// The ways to give a [`Literal`].
#[derive(Clone, Debug)]
pub enum Spelling {
    /// A bare word or number.
    Bare(Text),
    /// A quoted or raw text.
    Quoted(TextLiteral),
    /// A text from a variable.
    VariableText(Text),
    /// A small integer from a variable. It is printed only if its text is asked for.
    VariableInteger(i64, OnceCell<Text>),
    /// Any other number or a boolean from a variable, as it prints.
    VariableWord(Text),
    /// A number from a variable that prints rounded: as it prints, and as it is.
    VariableRounded(Text, Box<Number>),
    /// A file, or standard input.
    File(Arc<Source>),
    /// A file in a format that is not text. Only the command that reads the format is given one.
    Binary(Arc<BinaryFile>),
}

impl Literal {
    /// The text.
    #[inline]
    pub fn text(&self) -> &str {
        match &self.spelling {
            Spelling::Bare(text)
            | Spelling::VariableText(text)
            | Spelling::VariableWord(text)
            | Spelling::VariableRounded(text, _) => text,
            Spelling::VariableInteger(integer, text) => {
                text.get_or_init(|| itoa::Buffer::new().format(*integer).into())
            }
            Spelling::Quoted(literal) => &literal.text,
            Spelling::File(source) => &source.text,
            Spelling::Binary(_) => "",
        }
    }

    /// Whether it is a bare word or number, or a variable's number, rather than a text.
    pub fn is_bare(&self) -> bool {
        matches!(
            self.spelling,
            Spelling::Bare(_)
                | Spelling::VariableInteger(..)
                | Spelling::VariableWord(_)
                | Spelling::VariableRounded(..)
        )
    }

    /// The name of the file that it is the text of.
    pub fn file(&self) -> Option<&str> {
        if let Spelling::File(source) = &self.spelling {
            Some(&source.name)
        } else {
            None
        }
    }

    /// The file that it is, if that is not text.
    pub fn binary(&self) -> Option<&Arc<BinaryFile>> {
        match &self.spelling {
            Spelling::Binary(file) => Some(file),
            _ => None,
        }
    }

    /// Where `part`, which must be a slice of [`Literal::text`], lies in it.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text().as_ptr().addr();
        start..start + part.len()
    }

    /// An error about all of it.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::new(message).at(self.span)
    }

    /// An error about the bytes `part` of its text.
    pub fn error_at(&self, part: Range<usize>, message: impl Display) -> Diagnostic {
        self.locate(part, Diagnostic::new(message))
    }

    /// The error of a reader that was given its text.
    pub fn input_error(&self, error: InputError) -> Diagnostic {
        self.locate(error.span.clone(), error.into())
    }

    /// Points `error` at the bytes `part` of its text: in the script, the file or the variable.
    pub fn locate(&self, part: Range<usize>, error: Diagnostic) -> Diagnostic {
        let Range { start, end } = part;
        match &self.spelling {
            Spelling::Bare(_) => error.at(Span::new(
                self.span.start() + start,
                self.span.start() + end,
            )),
            Spelling::Quoted(literal) => error.at(Span::new(
                literal.source_offset(start),
                literal.source_offset(end),
            )),
            Spelling::Binary(_) => error.at(self.span),
            Spelling::File(source) => error
                .at(Span::new(start, end))
                .within(source)
                .through("read here", self.span),
            Spelling::VariableText(_)
            | Spelling::VariableInteger(..)
            | Spelling::VariableWord(_)
            | Spelling::VariableRounded(..) => {
                let source = Source::new("<value>", self.text(), 1);
                let culprit = Diagnostic::new("the variable holds this").at(Span::new(start, end));
                error.at(self.span).noting(culprit.within(&source))
            }
        }
    }

    /// Its value, if it is a whole number within `range`; `what` names it in the error.
    pub fn integer(&self, what: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let text = self.text().trim();
        let value = text.replace('_', "").parse().ok();
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let (low, high, found) = (range.start(), range.end(), quote(text));
            self.error(format!(
                "{what} must be a whole number from {low} to {high}, not {found}"
            ))
            .limit_if(value.is_some_and(|value| value > *high))
        })
    }

    /// The position of its text among `choices`, in any letter case; `what` names it in the error.
    pub fn choice(&self, what: &str, choices: &[&str]) -> Result<usize> {
        let text = self.text();
        choices
            .iter()
            .position(|choice| choice.eq_ignore_ascii_case(text))
            .ok_or_else(|| {
                let (known, found) = (choices.join("`, `"), quote(text));
                self.error(format!("{what} must be one of `{known}`, not {found}"))
                    .suggest("", text, choices.iter().copied())
            })
    }
}

impl Argument {
    /// Where it is written.
    pub fn span(&self) -> Span {
        match self {
            Self::Literal(literal) => literal.span,
            Self::List(_, span) => *span,
        }
    }

    /// An error about all of it.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::new(message).at(self.span())
    }

    /// The literal; a list is an error.
    pub fn literal(&self) -> Result<&Literal> {
        match self {
            Self::Literal(literal) => Ok(literal),
            Self::List(..) => Err(self.error("a list does not belong here")),
        }
    }

    /// Adds the literals in it, at any depth, to `found`.
    pub fn flatten<'a>(&'a self, found: &mut Vec<&'a Literal>) {
        match self {
            Self::Literal(literal) => found.push(literal),
            Self::List(items, _) => items.iter().for_each(|item| item.flatten(found)),
        }
    }
}

impl Arguments {
    /// An error about the command as a whole.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::new(message).at(self.span)
    }

    /// The literals among the positional arguments, with lists opened out.
    pub fn literals(&self) -> Vec<&Literal> {
        let mut found = Vec::with_capacity(self.positional.len());
        self.positional
            .iter()
            .for_each(|argument| argument.flatten(&mut found));
        found
    }

    /// Whether the option `name` was given.
    pub fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|(flag, ..)| flag.name == name)
    }

    /// The value of the option `name`, which may be a list.
    pub fn option(&self, name: &str) -> Option<&Argument> {
        self.flags
            .iter()
            .find(|(flag, ..)| flag.name == name)?
            .2
            .as_ref()
    }

    /// The value of the option `name`, which must not be a list.
    pub fn literal(&self, name: &str) -> Result<Option<&Literal>> {
        self.option(name).map(Argument::literal).transpose()
    }

    /// The value of the option `name`, which must be a whole number within `range`.
    pub fn integer(&self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        self.literal(name)?
            .map(|value| value.integer(&format!("`--{name}`"), range))
            .transpose()
    }

    /// The value of the option `name`, as a position among `choices`.
    pub fn choice(&self, name: &str, choices: &[&str]) -> Result<Option<usize>> {
        self.literal(name)?
            .map(|value| value.choice(&format!("`--{name}`"), choices))
            .transpose()
    }

    /// Writes the picture of `solution`, if `--svg` asks for it.
    pub(super) fn write_picture(
        &self,
        solution: &mut dyn Solution,
        context: &Context,
    ) -> Result<()> {
        let Some((path, span)) = self.output_path(Flag::SVG.name)? else {
            return Ok(());
        };
        let written = context
            .host
            .write_picture(&path, &solution.picture(context)?);
        written.map_err(|error| error.at(span))
    }

    /// The file that the option `flag` names for writing, and where it is named.
    pub(super) fn output_path(&self, flag: &str) -> Result<Option<(PathBuf, Span)>> {
        let Some(name) = self.literal(flag)? else {
            return Ok(None);
        };
        // As with `@`, only a path that is written in the script starts from the script's folder.
        let folder = match name.spelling {
            Spelling::Bare(_) | Spelling::Quoted(_) => &self.folder,
            Spelling::File(_) => {
                return Err(name.error(format!("`--{flag}` takes a path, without the `@`")));
            }
            _ => Path::new(""),
        };
        Ok(Some((locate(folder, name.text()), name.span)))
    }

    /// The seed of `--random`. Input beside it is an error.
    pub fn seed(&self) -> Result<Option<u64>> {
        let seed = self.integer(Flag::RANDOM.name, 0..=u64::MAX)?;
        match (seed, self.positional.first()) {
            (Some(_), Some(input)) => Err(input.error("`--random` takes the place of the input")),
            _ => Ok(seed),
        }
    }

    /// The seed of `--random` and the `--size` that goes with it, which is at most `largest`.
    pub fn random(&self, usual: usize, largest: usize) -> Result<Option<(u64, usize)>> {
        let size = self.integer("size", 1..=largest as u64)?;
        match (self.seed()?, self.option("size")) {
            (None, Some(size)) => Err(size.error("`--size` goes with `--random SEED`")),
            (seed, _) => Ok(seed.map(|seed| (seed, size.map_or(usual, |size| size as usize)))),
        }
    }
}
