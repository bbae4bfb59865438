//! The `reflow` command.

mod worker;

use std::ops::RangeInclusive;

pub use worker::serve_as_pdf_worker;

use super::sheet::{SIZE, TextInput, svg};
use super::{Action, Arguments, Command, Field, Flag, Literal, Search};
use crate::diagnostic::{Result, count, quote};
use crate::report::{Line, Report, Role, elide};
use crate::solvers::pdf::Document;
use crate::solvers::reflow::{self, Block, BlockKind, Heads, Reflowed};
use crate::svg::Svg;
use crate::value::{Context, Map, Solution, Text, Value};

pub(super) static COMMAND: Command = Command {
    name: "reflow",
    usage: "@FILE | \"ROW\"...",
    summary: "Turns a PDF, or typeset text, back into paragraphs in reading order.",
    doc: "It reads a PDF, or what `pdftotext -layout`, `pr` and `nroff` write, in any number of \
          columns, and finds the layout from the pages themselves. Paragraphs are joined across \
          columns and pages, and round captions, footnotes and tables. A word that was broken at \
          the end of a line is mended. Running heads and page numbers are left out.\n\n\
          From a shell: reckon -e 'reflow @paper.pdf --markdown'",
    flags: &[
        Flag {
            name: "markdown",
            value: "",
            doc: "Gives lines of Markdown, with headings, lists, tables and code as such.",
        },
        Flag {
            name: "pages",
            value: "FIRST-LAST",
            doc: "Reads only these pages, as in `3-7`, `3-` or `3`.",
        },
        Flag {
            name: "keep-heads",
            value: "",
            doc: "Keeps running heads and page numbers, as paragraphs.",
        },
        Flag::RANDOM,
        SIZE,
    ],
    fields: &[
        Field {
            name: "blocks",
            doc: "Each paragraph as a map with its `kind`, `text` and `page`.",
        },
        Field {
            name: "dropped",
            doc: "The running heads and page numbers that were left out.",
        },
    ],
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
    let is_markdown = arguments.has("markdown");
    let pages = arguments
        .literal("pages")?
        .map_or(Ok(1..=usize::MAX), page_range)?;
    if let [literal] = arguments.literals()[..]
        && (literal.binary().is_some() || Document::is_table(literal.text()))
        && arguments.random(1, usize::MAX)?.is_none()
    {
        let literal = literal.clone();
        return Ok(Box::new(move |context| {
            let table = match literal.binary() {
                Some(file) => worker::extract(file, pages.clone(), context.budget())
                    .map_err(|error| error.at(literal.span))?
                    .into(),
                None => Text::from(literal.text()),
            };
            context.charge_bytes(table.len())?;
            let document = Document::parse(&table).map_err(|error| literal.input_error(error))?;
            let found = context.search(|poll| reflow::read_pdf(&document, pages, heads, poll))?;
            Ok(ReflowSolution::boxed(Pages::Pdf(table), found, is_markdown))
        }));
    }
    let input = TextInput::read(COMMAND.name, reflow::random, arguments, context)?;
    if let Some(literal) = arguments.literal("pages")? {
        let last = input.sheet(context)?.page_count();
        if last < *pages.start() {
            return Err(literal
                .error(format!("the text ends at page {last}"))
                .help("a form feed starts each page"));
        }
    }
    Ok(Box::new(move |context| {
        let mut sheet = input.sheet(context)?;
        sheet.keep_pages(&pages);
        let found = context.search(|poll| reflow::read(&sheet, heads, poll))?;
        Ok(ReflowSolution::boxed(
            Pages::Text(input),
            found,
            is_markdown,
        ))
    }))
}

fn page_range(literal: &Literal) -> Result<RangeInclusive<usize>> {
    let text = literal.text();
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let number = |part: &str, if_absent| match part.trim() {
        "" => Some(if_absent),
        digits => digits.parse().ok(),
    };
    match (number(first, 1), number(last, usize::MAX)) {
        (Some(first @ 1..), Some(last)) if first <= last => Ok(first..=last),
        _ => Err(literal.error(format!(
            "`--pages` must be a page or a range, such as `3` or `3-7`, not {}",
            quote(text)
        ))),
    }
}

enum Pages {
    Text(TextInput),
    /// The table of a PDF's words.
    Pdf(Text),
}

struct ReflowSolution {
    pages: Pages,
    found: Reflowed,
    /// The paragraphs, which are moved out of `found` to be shared with the fields.
    texts: Vec<Text>,
    markdown: Option<Vec<String>>,
}

impl ReflowSolution {
    fn boxed(pages: Pages, mut found: Reflowed, is_markdown: bool) -> Box<dyn Solution> {
        let paragraphs = std::mem::take(&mut found.reading.paragraphs);
        Box::new(Self {
            markdown: is_markdown.then(|| reflow::markdown(&found.blocks, &paragraphs)),
            texts: paragraphs.into_iter().map(Text::from).collect(),
            pages,
            found,
        })
    }

    /// Lists the first blocks of a PDF, and counts them by kind.
    fn outline(&self, report: &mut Report) {
        const MOST_BLOCKS: usize = 100;
        let blocks = &self.found.blocks;
        let mut page = None;
        for (block, text) in blocks.iter().zip(&self.texts).take(MOST_BLOCKS) {
            if page.replace(block.page) != Some(block.page) {
                report.heading(format_args!("Page {}", block.page));
            }
            let mut line = Line::of(Role::Dim, format_args!("{:10}", block.kind.name()));
            let role = if block.kind == BlockKind::Heading {
                Role::Strong
            } else {
                Role::Plain
            };
            line.push(
                role,
                elide(text, report.width().saturating_sub(line.width())),
            );
            report.add(line);
        }
        if let rest @ 1.. = blocks.len().saturating_sub(MOST_BLOCKS) {
            report.paragraph(
                Role::Dim,
                format_args!("… and {} in .blocks", count(rest, "more block")),
            );
        }
        report.gap();
        report.field(
            "lines",
            format_args!(
                "{}, in {}",
                self.found.frames.len(),
                count(blocks.len(), "block")
            ),
        );
    }
}

fn block_value(block: &Block, text: &Text, context: &Context) -> Result<Value> {
    let cells = (block.kind == BlockKind::Row)
        .then(|| ("cells", block.cells.iter().map(String::as_str).collect()));
    let fields = [
        ("kind", block.kind.name().into()),
        ("text", Value::Text(text.clone())),
        ("page", block.page.into()),
    ];
    let pairs = fields
        .into_iter()
        .chain(cells)
        .map(|(key, value)| (key.into(), value));
    Ok(Value::Map(Map::gather(pairs, context)?))
}

impl Solution for ReflowSolution {
    fn field(&mut self, name: &str, context: &Context) -> Result<Value> {
        context.charge_items(self.texts.len())?;
        Ok(match (name, &self.pages) {
            ("answer", _) => match self.markdown.take() {
                Some(lines) => lines.into_iter().collect(),
                None => self.texts.iter().cloned().map(Value::Text).collect(),
            },
            ("input", Pages::Text(input)) => context.text(input.text())?,
            ("input", Pages::Pdf(table)) => Value::Text(table.clone()),
            ("blocks", _) => {
                let blocks = self.found.blocks.iter().zip(&self.texts);
                blocks
                    .map(|(block, text)| block_value(block, text, context))
                    .collect::<Result<_>>()?
            }
            _ => self.found.dropped.iter().map(String::as_str).collect(),
        })
    }

    fn evidence(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        if let Pages::Text(input) = &self.pages {
            input.show_if_random(report);
        }
        report.suggest(
            "explain reflow $ans.input",
            "shows what was found on each page",
        );
        Ok(())
    }

    fn explain(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        match &self.pages {
            Pages::Text(input) => input.explain(&self.found.reading, report),
            Pages::Pdf(_) => self.outline(report),
        }
        let Reflowed {
            dropped, hyphens, ..
        } = &self.found;
        let (undone, kept) = (hyphens.undone, hyphens.kept);
        report.field("heads", format_args!("{} left out", dropped.len()));
        report.field(
            "hyphens",
            format_args!("{undone} undone and {kept} kept, at the ends of lines"),
        );
        report.suggest(
            "reflow $ans.input --svg order.svg",
            "draws the pages with their reading order",
        );
        Ok(())
    }

    fn picture(&mut self, _: &Context) -> Result<Svg> {
        Ok(match &self.pages {
            Pages::Text(input) => svg::of_text(input.text(), &self.found.reading),
            Pages::Pdf(table) => svg::of_pdf(&Document::parse(table)?, &self.found.frames),
        })
    }
}
