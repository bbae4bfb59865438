//! What `columns` and `reflow` share: their input, and the fields and evidence that both have.

mod picture;

use std::borrow::Cow;

use super::{Arguments, Flag, Literal, Solution, Spelling};
use crate::diagnostic::{Result, count};
use crate::report::{Line, Report, Role, elide};
use crate::solvers::sheet::{Progress, Reading, Sheet, unstyled};
use crate::solvers::{Poll, Stopped};
use crate::value::{Context, Value};

const MOST_RANDOM_ROWS: usize = 1_000_000;

pub(super) const SIZE: Flag = Flag {
    name: "size",
    value: "ROWS",
    doc: "How many rows of columns `--random` makes; 12 at first.",
};

/// The text of the pages.
pub(super) struct Input {
    literal: Literal,
    is_random: bool,
}

impl Input {
    /// Reads the arguments of `command`, which makes its random input with `random(seed, rows)`.
    pub fn read(
        command: &str,
        random: fn(u64, usize) -> String,
        arguments: &Arguments,
        context: &Context,
    ) -> Result<Self> {
        let made = |text: String| Literal {
            span: arguments.span,
            spelling: Spelling::VariableText(text.into()),
        };
        if let Some((seed, rows)) = arguments.random(12, MOST_RANDOM_ROWS)? {
            let text = context
                .math
                .budget
                .run(rows as u64 * 1_000, move || random(seed, rows))?;
            return Ok(Self {
                literal: made(text),
                is_random: true,
            });
        }
        if arguments.positional.is_empty() {
            return Err(arguments
                .error(format!("`{command}` needs rows of text"))
                .help(format_args!(
                    "try `{command} @pages.txt`, or `{command} @-` for standard input"
                )));
        }
        let literals = arguments.literals();
        context.charge_bytes(literals.iter().map(|literal| literal.text().len()).sum())?;
        literals
            .iter()
            .try_for_each(|literal| refuse_pdf(literal, command))?;
        let literal = match literals[..] {
            [only] if only.is_bare() && is_path(only.text()) => {
                let error = only.error("this looks like the name of a file, not its text");
                return Err(error.fix(format!("@{}", only.text())));
            }
            [only] => only.clone(),
            _ => made(joined(&literals)),
        };
        let literal = match unstyled(literal.text()) {
            Cow::Owned(plain) => made(plain),
            Cow::Borrowed(_) => literal,
        };
        let input = Self {
            literal,
            is_random: false,
        };
        input.sheet()?;
        Ok(input)
    }

    /// Runs a solver on the pages.
    pub fn search<T>(
        &self,
        context: &Context,
        solver: impl FnOnce(&Sheet, Poll<Progress>) -> Result<T, Stopped<Progress>>,
    ) -> Result<T> {
        context.charge_bytes(self.literal.text().len())?;
        let sheet = self.sheet()?;
        context.search(|poll| solver(&sheet, poll))
    }

    fn sheet(&self) -> Result<Sheet<'_>> {
        Sheet::parse(self.literal.text())
            .map_err(|error| self.literal.error_at(error.offset..error.offset, error))
    }
}

fn is_path(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    [".txt", ".text", ".pdf"]
        .iter()
        .any(|ending| word.ends_with(ending))
}

fn refuse_pdf(literal: &Literal, command: &str) -> Result<()> {
    if literal.binary().is_none() {
        return Ok(());
    }
    let error = literal.error("this is a PDF file, not text");
    Err(error.help(format_args!(
        "run `pdftotext -layout FILE - | reckon -e '{command} @-'`"
    )))
}

/// Each literal starts a row, and each file a page.
fn joined(literals: &[&Literal]) -> String {
    let mut text = String::new();
    for literal in literals {
        if literal.file().is_some() && !text.is_empty() && !text.ends_with('\x0c') {
            text.push('\x0c');
        }
        text.push_str(literal.text());
        if !literal.text().ends_with(['\n', '\x0c']) {
            text.push('\n');
        }
    }
    text
}

/// What one of the two commands found besides the paragraphs.
pub(super) trait Details {
    /// Its one field after `answer` and `input`.
    fn field(&self) -> Value;

    /// Adds its own counters.
    fn explain(&self, report: &mut Report);
}

/// An input and what was read from it.
pub(super) struct Pages<D> {
    pub input: Input,
    pub reading: Reading,
    pub details: D,
}

impl<D: Details> Solution for Pages<D> {
    fn field(&mut self, name: &str, context: &Context) -> Result<Value> {
        let text = self.input.literal.text();
        context.charge_bytes(text.len())?;
        Ok(match name {
            // The answer is asked for only once, so it is moved out.
            "answer" => std::mem::take(&mut self.reading.paragraphs)
                .into_iter()
                .collect(),
            "input" => text.into(),
            _ => self.details.field(),
        })
    }

    /// Only a random input is shown: otherwise the paragraphs are all of the output, ready for a pipe.
    fn evidence(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        const MOST_ROWS: usize = 60;
        if !self.input.is_random {
            return Ok(());
        }
        report.gap();
        let mut rows = self.input.literal.text().lines();
        for row in rows.by_ref().take(MOST_ROWS) {
            report.add(Line::of(
                Role::Dim,
                elide(row.trim_start_matches('\x0c'), report.width()),
            ));
        }
        if let rest @ 1.. = rows.count() {
            report.paragraph(
                Role::Dim,
                format_args!("… and {} in .input", count(rest, "more row")),
            );
        }
        Ok(())
    }

    fn explain(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        let Reading {
            lines,
            heads,
            pages,
            ..
        } = &self.reading;
        picture::draw(report, self.input.literal.text(), &self.reading);
        let paragraphs = lines
            .iter()
            .chain(heads)
            .filter_map(|line| line.paragraph)
            .max()
            .map_or(0, |last| last + 1);
        report.gap();
        report.field("pages", pages.len());
        report.field(
            "columns",
            lines.iter().map(|line| line.column + 1).max().unwrap_or(0),
        );
        report.field(
            "lines",
            format_args!(
                "{}, in {}",
                lines.len(),
                count(paragraphs as usize, "paragraph")
            ),
        );
        self.details.explain(report);
        Ok(())
    }
}
