//! The `columns` command.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::sheet::{SIZE, TextInput, svg};
use super::{Action, Arguments, Command, Field, Flag, Search};
use crate::diagnostic::{Result, count};
use crate::report::Report;
use crate::solvers::columns::{self, Columns};
use crate::solvers::sheet::MAX_CELLS;
use crate::svg::Svg;
use crate::value::{Context, Solution, Value};

pub(super) static COMMAND: Command = Command {
    name: "columns",
    usage: "\"ROW\"... | @FILE",
    summary: "Reads text that is set in columns, by an exact rule, as paragraphs.",
    doc: "A gutter is three or more neighbouring cells that no row of the page has text in. The \
          columns between the gutters are read from left to right. A paragraph ends at a blank row \
          inside a column, and runs on from the foot of one column to the head of the next. The \
          answer is the list of paragraphs.\n\n\
          For a PDF, or pages with titles, page numbers or broken words, use `reflow`.",
    flags: &[
        Flag {
            name: "gutter",
            value: "CELLS",
            doc: "The fewest blank cells that part two columns; 3 at first.",
        },
        Flag::RANDOM,
        SIZE,
    ],
    fields: &[Field {
        name: "columns",
        doc: "For each page, the first and last cell of each column, from 0.",
    }],
    examples: &[
        (
            "columns \"read down    then\" \"the left     across\"",
            "read down the left then across",
        ),
        ("columns \"a  c\" \"b  d\" --gutter 2", "a b c d"),
        ("(columns \"ab    cde\") .columns", "[[[0 1] [6 8]]]"),
    ],
    action: Action::Solve(read),
};

fn read(arguments: &Arguments, context: &Context) -> Result<Search> {
    let gutter = arguments.integer("gutter", 1..=MAX_CELLS.into())?;
    let gutter = gutter
        .and_then(|cells| NonZeroUsize::new(cells as usize))
        .unwrap_or(columns::GUTTER);
    let input = TextInput::read(COMMAND.name, columns::random, arguments, context)?;
    Ok(Box::new(move |context| {
        let sheet = input.sheet(context)?;
        let found = context.search(|poll| columns::read(&sheet, gutter, poll))?;
        Ok(Box::new(ColumnsSolution {
            input,
            found,
            gutter,
        }))
    }))
}

struct ColumnsSolution {
    input: TextInput,
    found: Columns,
    gutter: NonZeroUsize,
}

impl Solution for ColumnsSolution {
    fn field(&mut self, name: &str, context: &Context) -> Result<Value> {
        context.charge_bytes(self.input.text().len())?;
        let ends =
            |cells: &Range<u32>| Value::from_iter([cells.start as usize, cells.end as usize - 1]);
        Ok(match name {
            // The answer is asked for only once, so it is moved out.
            "answer" => std::mem::take(&mut self.found.reading.paragraphs)
                .into_iter()
                .collect(),
            "input" => self.input.text().into(),
            _ => self
                .found
                .columns
                .iter()
                .map(|page| Value::from_iter(page.iter().map(ends)))
                .collect(),
        })
    }

    fn evidence(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        self.input.show_if_random(report);
        report.suggest(
            "explain columns $ans.input",
            "rules off the columns and numbers the paragraphs",
        );
        Ok(())
    }

    fn explain(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        self.input.explain(&self.found.reading, report);
        let cells = count(self.gutter.get(), "cell");
        report.field(
            "gutter",
            format_args!("{cells} or more, blank in every row of a page"),
        );
        report.suggest(
            "reflow $ans.input",
            "also finds titles, page numbers and broken words",
        );
        Ok(())
    }

    fn picture(&mut self, _: &Context) -> Result<Svg> {
        Ok(svg::of_text(self.input.text(), &self.found.reading))
    }
}
