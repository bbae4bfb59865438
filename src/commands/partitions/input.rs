//! The command's arguments as one text for the solver, and places in that text.

use std::path::Path;

use crate::commands::{Argument, Arguments, Literal, Watch};
use crate::diagnostic::{Diagnostic, Result};
use crate::solvers::partitions::{
    self, DecimalMark, Error, Form, Invalid, MAX_COLUMNS, MAX_RANDOM, Options, Part, Table,
};
use crate::value::{Context, List, Value};

/// The partitions as they were given.
pub struct Input {
    text: Rules,
    /// Whether partitions are known by their line, rather than by their position.
    pub by_line: bool,
    /// Whether the options alone say that the text is a decision table.
    table_by_option: bool,
    pub picks_inputs: bool,
}

enum Rules {
    /// A file or a long text, which is not copied.
    Whole(Literal),
    Joined(String),
}

pub fn read(arguments: &Arguments, context: &Context) -> Result<(Input, Table)> {
    let mut literals = arguments.literals();
    let count = take_count(&mut literals)?;
    let table_by_option = arguments.has("table") || arguments.has("inputs");
    let is_table = table_by_option || literals.iter().any(|literal| is_table(literal));
    let mut starts = Vec::new();
    let text = match (arguments.random(8, MAX_RANDOM)?, &literals[..]) {
        (Some(_), _) if is_table => {
            return Err(arguments.error("`--random` makes constraints, not a decision table"));
        }
        (Some((seed, size)), _) => {
            let make = move || partitions::random(seed, size);
            Rules::Joined(context.math.meter.run(size as u64 * 1000, make)?)
        }
        (None, []) if arguments.positional.len() == usize::from(count.is_some()) => {
            let error = arguments.error("`partitions` needs some partitions");
            return Err(
                error.help("write `partitions \"a<5\" \"a>=5\"` or `partitions @rules.csv`")
            );
        }
        (None, [whole]) if whole.file().is_some() || whole.text().contains('\n') => {
            starts.push(0);
            Rules::Whole((*whole).clone())
        }
        (None, _) => {
            if is_table {
                check_rows(arguments, &literals)?;
            }
            Rules::Joined(join(&literals, &mut starts))
        }
    };
    let input = Input {
        by_line: is_table || matches!(text, Rules::Whole(_)),
        text,
        table_by_option,
        picks_inputs: arguments.has("inputs"),
    };
    let (domain, inputs) = (arguments.literal("domain")?, arguments.literal("inputs")?);
    let marks = [DecimalMark::Point, DecimalMark::Comma];
    let options = Options {
        form: match is_table {
            true => Form::Table {
                inputs: inputs.map(Literal::text),
            },
            false => Form::Lines { columns: count },
        },
        domain: domain.map_or("", Literal::text),
        decimal: (arguments.choice("decimal", &["point", "comma"])?).map(|index| marks[index]),
    };
    let watch = Watch::reading(arguments, context)?;
    let outcome = watch.search(|poll| match Table::read(input.text(), &options, poll) {
        Ok(table) => Ok(Ok(table)),
        Err(Error::Invalid(invalid)) => Ok(Err(invalid)),
        Err(Error::Stopped(stopped)) => Err(stopped),
    })?;
    let table = outcome.map_err(|invalid| {
        let index = starts.partition_point(|&start| start <= invalid.span.start);
        match (invalid.part, index.checked_sub(1)) {
            (Part::Domain, _) => locate(&invalid, domain, 0),
            (Part::Inputs, _) => locate(&invalid, inputs, 0),
            (Part::Rules, Some(index)) => locate(&invalid, Some(literals[index]), starts[index]),
            (Part::Rules, None) => locate(&invalid, None, 0),
        }
    })?;
    Ok((input, table))
}

/// Takes out the contest's count of columns, a bare integer at either end.
fn take_count(literals: &mut Vec<&Literal>) -> Result<Option<usize>> {
    let is_count = |index: &usize| {
        let bare = literals.get(*index).filter(|literal| literal.is_bare());
        bare.is_some_and(|literal| literal.text().parse::<i128>().is_ok())
    };
    let ends = [0, literals.len().saturating_sub(1)];
    let literal = ends
        .into_iter()
        .find(is_count)
        .map(|at| literals.remove(at));
    let count = literal.map(|count| count.integer("the column count", 1..=MAX_COLUMNS as u64));
    Ok(count.transpose()?.map(|count| count as usize))
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    extensions.iter().any(|e| extension.eq_ignore_ascii_case(e))
}

fn is_table(literal: &Literal) -> bool {
    let is_sheet = |path| has_extension(path, &["csv", "tsv"]);
    literal.file().is_some_and(is_sheet) || partitions::names_separator(literal.text())
}

/// A decision table in several arguments has a row in each.
fn check_rows(arguments: &Arguments, literals: &[&Literal]) -> Result<()> {
    if let Some(file) = literals.iter().find(|literal| literal.file().is_some()) {
        return Err(file.error("a decision table's file must be the only input"));
    }
    let is_list = |argument: &Argument| matches!(argument, Argument::List(..));
    match arguments.positional.iter().find(|argument| match argument {
        Argument::List(items, _) => items.iter().any(is_list),
        Argument::Literal(_) => false,
    }) {
        Some(list) => Err(list.error("each row of a decision table must be one text")),
        None => Ok(()),
    }
}

/// The literals, one a line; `starts` gets the offset of each.
fn join(literals: &[&Literal], starts: &mut Vec<usize>) -> String {
    let mut text = String::new();
    for literal in literals {
        starts.push(text.len());
        let is_blank = literal.file().is_none() && literal.text().trim().is_empty();
        text.extend([if is_blank { "-" } else { literal.text() }, "\n"]);
    }
    text
}

/// The error, pointing into `literal`, which starts at `start` in the text at fault.
fn locate(invalid: &Invalid, literal: Option<&Literal>, start: usize) -> Diagnostic {
    let mut error = Diagnostic::new(&invalid.message);
    if let Some(help) = &invalid.help {
        error = error.help(help);
    }
    let Some(literal) = literal else {
        return error;
    };
    let text = literal.text();
    if literal.file().is_none() && has_extension(text, &["csv", "tsv", "txt"]) {
        error = error.help(format_args!("to read a file, write `@{text}`"));
    }
    let inside = |offset: usize| text.floor_char_boundary(offset - start);
    literal.locate(inside(invalid.span.start)..inside(invalid.span.end), error)
}

impl Input {
    pub fn text(&self) -> &str {
        match &self.text {
            Rules::Whole(literal) => literal.text(),
            Rules::Joined(text) => text,
        }
    }

    /// The rest of the line from `offset`.
    pub fn line_at(&self, offset: usize) -> &str {
        let line = self.text()[offset..].split(['\r', '\n']).next();
        line.unwrap_or_default().trim()
    }

    /// The line, from 1, of each offset. The offsets are in order.
    pub fn line_numbers(
        &self,
        offsets: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = usize> {
        let bytes = self.text().as_bytes();
        let line_end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        offsets.scan((0, 1), move |(counted, line), offset| {
            *line += memchr::memchr_iter(line_end, &bytes[*counted..offset]).count();
            *counted = offset;
            Some(*line)
        })
    }

    /// The `input` field. A table that only its file's name marked as one gets a line that does.
    pub fn value(&self, table: &Table) -> Result<Value> {
        let text = self.text();
        Ok(match table.header() {
            Some(_) if self.table_by_option || partitions::names_separator(text) => text.into(),
            Some((_, separator)) => format!("sep={separator}\n{text}").into(),
            None => {
                List::check_length(table.len())?;
                let rules = (0..table.len()).map(|rule| self.line_at(table.offset(rule)));
                rules
                    .map(|rule| if rule == "-" { "" } else { rule })
                    .collect()
            }
        })
    }
}
