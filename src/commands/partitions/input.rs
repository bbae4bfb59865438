//! The command's arguments as one text for the solver, and places in that text.

use std::path::Path;

use crate::commands::{Argument, Arguments, Literal};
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

/// Literals as one text.
struct Joined<'a> {
    text: String,
    /// Each literal, with the offset at which it starts.
    parts: Vec<(usize, &'a Literal)>,
}

pub fn read(arguments: &Arguments, context: &Context) -> Result<(Input, Table)> {
    let mut literals = arguments.literals();
    let count = take_count(&mut literals)?;
    let table_by_option = arguments.has("table") || arguments.has("inputs");
    let is_table = table_by_option || literals.iter().any(|literal| is_table(literal));
    let (text, parts) = match (arguments.random(8, MAX_RANDOM)?, &literals[..]) {
        (Some(_), _) if is_table => {
            return Err(arguments.error("`--random` makes constraints, not a decision table"));
        }
        (Some((seed, size)), _) => {
            let make = move || partitions::random(seed, size);
            let text = context.budget().run(size as u64 * 1000, make)?;
            (Rules::Joined(text), Vec::new())
        }
        (None, []) if arguments.positional.len() == usize::from(count.is_some()) => {
            let error = arguments.error("`partitions` needs some partitions");
            return Err(
                error.help("write `partitions \"a<5\" \"a>=5\"` or `partitions @rules.csv`")
            );
        }
        (None, &[whole]) if whole.file().is_some() || whole.text().contains('\n') => {
            (Rules::Whole(whole.clone()), vec![(0, whole)])
        }
        (None, _) => {
            if is_table {
                check_rows(arguments, &literals)?;
            }
            let Joined { text, parts } = join(&literals, "-", "\n");
            (Rules::Joined(text), parts)
        }
    };
    let input = Input {
        by_line: is_table || matches!(text, Rules::Whole(_)),
        text,
        table_by_option,
        picks_inputs: arguments.has("inputs"),
    };
    let [domain, inputs] = ["domain", "inputs"].map(|name| option(arguments, name));
    let marks = [DecimalMark::Point, DecimalMark::Comma];
    let options = Options {
        form: match is_table {
            true => Form::Table {
                inputs: input.picks_inputs.then_some(&inputs.text),
            },
            false => Form::Lines { columns: count },
        },
        domain: &domain.text,
        decimal: (arguments.choice("decimal", &["point", "comma"])?).map(|index| marks[index]),
    };
    let budget = arguments.budget(context)?;
    let context = context.with_budget(&budget);
    let outcome = context.search(|poll| match Table::read(input.text(), &options, poll) {
        Ok(table) => Ok(Ok(table)),
        Err(Error::Invalid(invalid)) => Ok(Err(invalid)),
        Err(Error::Stopped(stopped)) => Err(stopped),
    })?;
    let table = outcome.map_err(|invalid| match invalid.part {
        Part::Rules => locate(&invalid, &parts),
        Part::Domain => locate(&invalid, &domain.parts),
        Part::Inputs => locate(&invalid, &inputs.parts),
    })?;
    Ok((input, table))
}

/// An option's text. The items of a list get commas between them.
fn option<'a>(arguments: &'a Arguments, name: &str) -> Joined<'a> {
    let mut literals = Vec::new();
    if let Some(value) = arguments.option(name) {
        value.flatten(&mut literals);
    }
    join(&literals, "", if literals.len() > 1 { " ," } else { "" })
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
    if literals.iter().any(|literal| literal.file().is_some()) {
        let extra = literals.iter().find(|literal| literal.file().is_none());
        let error = extra
            .unwrap_or(&literals[1])
            .error("a table's file must be the only input");
        return Err(error.help("put several names in one text: `--inputs \"age tier\"`"));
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

/// The literals, each followed by `end`, with `blank` for one that has nothing in it.
fn join<'a>(literals: &[&'a Literal], blank: &str, end: &str) -> Joined<'a> {
    let (mut text, mut parts) = (String::new(), Vec::with_capacity(literals.len()));
    for &literal in literals {
        parts.push((text.len(), literal));
        let is_blank = literal.file().is_none() && literal.text().trim().is_empty();
        text.extend([if is_blank { blank } else { literal.text() }, end]);
    }
    Joined { text, parts }
}

/// The error, pointing into whichever of the parts of its text holds the fault.
fn locate(invalid: &Invalid, parts: &[(usize, &Literal)]) -> Diagnostic {
    let mut error = Diagnostic::new(&invalid.message);
    if let Some(help) = &invalid.help {
        error = error.help(help);
    }
    let Some(&(start, literal)) = parts.iter().rfind(|part| part.0 <= invalid.span.start) else {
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
        let ends_line = move |at: usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
        offsets.scan((0, 1), move |(counted, line), offset| {
            let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[*counted..offset]);
            *line += ends.filter(|at| ends_line(*counted + at)).count();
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
