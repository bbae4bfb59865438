//! The `reflow` command.

use super::sheet::{Details, Input, Pages, SIZE};
use super::{Action, Arguments, Command, Field, Flag, Search};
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
    Ok(Box::new(move |context| {
        let mut details = input.search(context, |sheet, poll| reflow::read(sheet, heads, poll))?;
        let reading = std::mem::take(&mut details.reading);
        Ok(Box::new(Pages {
            input,
            reading,
            details,
        }))
    }))
}

impl Details for Reflowed {
    fn field(&self) -> Value {
        self.dropped.iter().map(String::as_str).collect()
    }

    fn explain(&self, report: &mut Report) {
        let (undone, kept) = (self.hyphens_undone, self.hyphens_kept);
        report.field("heads", format_args!("{} left out (×)", self.dropped.len()));
        report.field(
            "hyphens",
            format_args!("{undone} undone and {kept} kept, at the ends of lines"),
        );
    }
}
