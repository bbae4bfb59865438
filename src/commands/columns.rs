//! The `columns` command.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::sheet::{Details, Input, Pages, SIZE};
use super::{Action, Arguments, Command, Field, Flag, Search};
use crate::diagnostic::{Result, count};
use crate::report::Report;
use crate::solvers::columns::{self, Columns};
use crate::solvers::sheet::MAX_CELLS;
use crate::value::{Context, Value};

pub(super) static COMMAND: Command = Command {
    name: "columns",
    usage: "\"ROW\"... | @FILE",
    summary: "Reads text that is set in columns, by an exact rule, as paragraphs.",
    doc: "A gutter is three or more neighbouring cells that no row of the page has text in. The \
          columns between the gutters are read from left to right. A paragraph ends at a blank row \
          inside a column, and runs on from the foot of one column to the head of the next. The \
          answer is the list of paragraphs.\n\n\
          For pages with titles, page numbers or broken words, use `reflow`.",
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
    let input = Input::read(COMMAND.name, columns::random, arguments, context)?;
    Ok(Box::new(move |context| {
        let Columns { reading, columns } =
            input.search(context, |sheet, poll| columns::read(sheet, gutter, poll))?;
        let details = Found { columns, gutter };
        Ok(Box::new(Pages {
            input,
            reading,
            details,
        }))
    }))
}

struct Found {
    columns: Vec<Vec<Range<u32>>>,
    gutter: NonZeroUsize,
}

impl Details for Found {
    fn field(&self) -> Value {
        let ends =
            |cells: &Range<u32>| Value::from_iter([cells.start as usize, cells.end as usize - 1]);
        self.columns
            .iter()
            .map(|page| Value::from_iter(page.iter().map(ends)))
            .collect()
    }

    fn explain(&self, report: &mut Report) {
        let cells = count(self.gutter.get(), "cell");
        report.field(
            "gutter",
            format_args!("{cells} or more, blank in every row of a page"),
        );
    }
}
