//! The `reflow` command.

use super::sheet::{Input, Pages, SIZE};
use super::{Action, Arguments, Command, Field, Flag, Search, Solution, Watch};
use crate::diagnostic::Result;
use crate::report::Report;
use crate::solvers::reflow::{self, Heads, Reflowed};
use crate::value::{Context, Value};

pub(super) static COMMAND: Command = Command {
    name: "reflow",
    usage: "@FILE | \"ROW\"...",
    summary: "Turns typeset pages back into paragraphs, in reading order.",
    doc: "It reads what `pdftotext -layout`, `pr` and `nroff` write, in any number of columns, and \
          finds the layout from the page itself. Paragraphs are joined across columns and pages, a \
          heading is a paragraph, and a word that was broken at the end of a line is mended. \
          Running heads and page numbers are left out; every other word comes out once.\n\n\
          From a shell: pdftotext -layout paper.pdf - | reckon -e 'reflow @-'",
    flags: &[
        Flag {
            name: "keep-heads",
            value: "",
            doc: "Keeps running heads and page numbers, as paragraphs.",
        },
        Flag::RANDOM,
        SIZE,
    ],
    fields: &[Field {
        name: "dropped",
        doc: "The running heads and page numbers that were left out.",
    }],
    examples: &[
        (
            "reflow \"A well-known cure for the tempo-\" \"rary is well-\" \"known.\"",
            "A well-known cure for the temporary is well-known.",
        ),
        (
            "(reflow \"The end.\" \"\" \"   - 7 -\") .dropped",
            "[\"- 7 -\"]",
        ),
    ],
    action: Action::Solve(read),
};

fn read(arguments: &Arguments, context: &Context) -> Result<Search> {
    let heads = if arguments.has("keep-heads") {
        Heads::Keep
    } else {
        Heads::Drop
    };
    let input = Input::read(COMMAND.name, reflow::random, arguments, context)?;
    Ok(Box::new(move |watch| {
        let Reflowed {
            reading,
            dropped,
            hyphens_undone,
            hyphens_kept,
        } = input.search(watch, |sheet, poll| reflow::read(sheet, heads, poll))?;
        Ok(Box::new(Found {
            pages: Pages { input, reading },
            dropped,
            hyphens_undone,
            hyphens_kept,
        }))
    }))
}

struct Found {
    pages: Pages,
    dropped: Vec<String>,
    hyphens_undone: usize,
    hyphens_kept: usize,
}

impl Solution for Found {
    fn field(&mut self, name: &str, watch: &Watch) -> Result<Value> {
        match name {
            "dropped" => Ok(self.dropped.iter().map(String::as_str).collect()),
            _ => self.pages.field(name, watch),
        }
    }

    fn evidence(&mut self, report: &mut Report, _: &Watch) -> Result<()> {
        self.pages.evidence(report);
        Ok(())
    }

    fn explain(&mut self, report: &mut Report, _: &Watch) -> Result<()> {
        self.pages.explain(report);
        report.field(
            "heads",
            format_args!("{} left out, marked ×", self.dropped.len()),
        );
        report.field(
            "hyphens",
            format_args!(
                "{} undone and {} kept, at the ends of lines",
                self.hyphens_undone, self.hyphens_kept
            ),
        );
        Ok(())
    }
}
