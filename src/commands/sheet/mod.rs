//! What `columns` and `reflow` share: their input as text, and their pictures.

mod picture;
pub mod svg;

use std::borrow::Cow;

use super::{Arguments, Flag, Literal, Spelling};
use crate::diagnostic::{Result, count};
use crate::report::{Line, Report, Role, elide};
use crate::solvers::sheet::{Reading, Sheet, unstyled};
use crate::value::Context;

const MOST_RANDOM_ROWS: usize = 1_000_000;

pub(super) const SIZE: Flag = Flag {
    name: "size",
    value: "ROWS",
    doc: "How many rows of columns `--random` makes; 12 at first.",
};

/// The text of the pages.
pub(super) struct TextInput {
    literal: Literal,
    is_random: bool,
}

impl TextInput {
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
        if let Some(pdf) = literals.iter().find(|literal| literal.binary().is_some()) {
            return Err(pdf.error("a PDF is read by itself, with no other input"));
        }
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
        input.sheet(context)?;
        Ok(input)
    }

    pub fn text(&self) -> &str {
        self.literal.text()
    }

    pub fn sheet(&self, context: &Context) -> Result<Sheet<'_>> {
        context.charge_bytes(self.text().len())?;
        Sheet::parse(self.text()).map_err(|error| self.literal.input_error(error))
    }

    /// Only a random input is shown: otherwise the paragraphs are all of the output, ready for a pipe.
    pub fn show_if_random(&self, report: &mut Report) {
        const MOST_ROWS: usize = 60;
        if !self.is_random {
            return;
        }
        report.gap();
        let mut rows = self.text().lines();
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
    }

    /// Draws the pages with what was found on them, and counts that.
    pub fn explain(&self, reading: &Reading, report: &mut Report) {
        let Reading {
            lines,
            heads,
            pages,
            ..
        } = reading;
        picture::draw(report, self.text(), reading);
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
    }
}

fn is_path(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    [".txt", ".text", ".pdf"]
        .iter()
        .any(|ending| word.ends_with(ending))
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
