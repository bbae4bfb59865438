//! From the command's arguments to tables.

use std::sync::Arc;

use super::source::{JoinedLiterals, Numbering, RuleText, TABLE_MARK, has_extension};
use crate::commands::{Argument, Arguments, BinaryFile, Literal};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::input::{DecimalMark, Dialect, Sheet, markdown_tables, read_workbook};
use crate::solvers::partitions::{
    self, Decision, Error, Form, MAX_COLUMNS, MAX_RANDOM, Options, Part, Policy, Table,
};
use crate::value::Context;

/// An option's text, and the literals that it is made of.
struct OptionText(Option<String>, JoinedLiterals);

impl OptionText {
    /// The items of a list get commas between them.
    fn new(arguments: &Arguments, name: &str) -> Self {
        let mut literals = Vec::new();
        arguments
            .option(name)
            .inspect(|value| value.flatten(&mut literals));
        literals.retain(|literal| !literal.text().trim().is_empty());
        let parts = JoinedLiterals::new(literals.into_iter().cloned());
        Self(arguments.has(name).then(|| parts.texts().join(",")), parts)
    }
}

pub fn read(arguments: &Arguments, context: &Context) -> Result<(RuleText, Vec<Decision>)> {
    let budget = arguments.budget(context)?;
    let [domain, inputs, outputs] =
        ["domain", "inputs", "outputs"].map(|name| OptionText::new(arguments, name));
    let marks = [DecimalMark::Point, DecimalMark::Comma];
    let mut options = Options {
        form: Form::Table {
            inputs: inputs.0.as_deref(),
        },
        domain: domain.0.as_deref().unwrap_or(""),
        decimal: (arguments.choice("decimal", &["point", "comma"])?).map(|index| marks[index]),
        policy: policy(arguments)?,
        outputs: outputs.0.as_deref(),
        is_contest: arguments.has("contest"),
    };
    let text = rule_text(arguments, &mut options, context)?;
    let is_model = text.numbering == Numbering::Rule;
    check_options(arguments, is_model)?;
    let only = |table| {
        vec![Decision {
            name: text.sheet.clone().unwrap_or_default(),
            table,
        }]
    };
    let outcome = context.with_budget(&budget).search(|poll| {
        let read = match options.form {
            _ if is_model => partitions::read_model(text.whole(), &options, poll),
            Form::Lines { .. } if text.made.is_none() => {
                Table::read_each(&text.parts.texts(), &options, poll)
                    .map(Ok)
                    .map(only)
            }
            _ => Table::read(text.whole(), &options, poll).map(Ok).map(only),
        };
        match read {
            Ok(decisions) => Ok(Ok(decisions)),
            Err(Error::Unchecked(reason)) => Ok(Ok(only(Err(reason)))),
            Err(Error::Invalid(part, error)) => Ok(Err((part, error))),
            Err(Error::Stopped(stopped)) => Err(stopped),
        }
    })?;
    let mut decisions = outcome.map_err(|(part, error)| match (part, &text.sheet) {
        (Part::Rules, Some(sheet)) => {
            let file = arguments.literals()[0];
            let name = format!("{}[{sheet}]", file.binary().map_or("", |file| &file.name));
            Diagnostic::from(error.within(&name, text.whole(), 1)).through("read here", file.span)
        }
        (Part::Rules, None) => text.parts.locate(error),
        (Part::Domain, _) => domain.1.locate(error),
        (Part::Inputs, _) => inputs.1.locate(error),
        (Part::Outputs, _) => outputs.1.locate(error),
    })?;
    if let Some(wanted) = arguments.literal("decision")? {
        pick_decisions(&mut decisions, wanted)?;
    }
    Ok((text, decisions))
}

fn policy(arguments: &Arguments) -> Result<Policy> {
    let Some(name) = arguments.literal("policy")? else {
        return Ok(Policy::default());
    };
    let names = Policy::ALL.map(|policy| policy.1);
    Policy::named(name.text())
        .map_or_else(|| Ok(Policy::ALL[name.choice("`--policy`", &names)?].0), Ok)
}

fn check_options(arguments: &Arguments, is_model: bool) -> Result<()> {
    let (misplaced, problem): (&[_], _) = match is_model {
        true => (
            &["policy", "inputs", "outputs", "decimal", "sheet"],
            "does not go with a DMN model, which says that itself",
        ),
        false => (&["decision"], "goes with a DMN model"),
    };
    match misplaced
        .iter()
        .find_map(|name| Some((name, arguments.option(name)?)))
    {
        Some((name, value)) => Err(value.error(format_args!("`--{name}` {problem}"))),
        None => Ok(()),
    }
}

/// Finds the text of the rules, and sets the form that it has.
fn rule_text(arguments: &Arguments, options: &mut Options, context: &Context) -> Result<RuleText> {
    let mut literals = arguments.literals();
    let has_no_input = arguments
        .positional
        .iter()
        .all(|it| matches!(it, Argument::Literal(_)));
    let mut text = RuleText {
        count: take_count(&mut literals)?,
        parts: JoinedLiterals::new(literals.iter().copied().cloned()),
        made: None,
        numbering: Numbering::Line,
        sheet: None,
        needs_mark: false,
        has_picked_inputs: arguments.has("inputs"),
        index: Default::default(),
    };
    let says_table = arguments.has("table")
        || text.has_picked_inputs
        || literals.iter().any(|it| is_marked_table(it.text()));
    let is_table_file = |it: &&Literal| {
        it.binary().is_some()
            || it
                .file()
                .is_some_and(|path| has_extension(path, &["csv", "tsv", "md"]))
    };
    let is_table = says_table || literals.iter().any(is_table_file);
    text.needs_mark = is_table && !says_table;
    match (arguments.random(8, MAX_RANDOM)?, &literals[..]) {
        (Some(_), _) if is_table => {
            return Err(arguments.error("`--random` makes constraints, not a decision table"));
        }
        (Some((seed, size)), _) => {
            text.made = Some(
                context
                    .budget()
                    .run(size as u64 * 1000, move || partitions::random(seed, size))?,
            );
            (text.count, text.numbering) =
                (Some(partitions::random_columns(size)), Numbering::Position);
        }
        (None, []) if has_no_input => {
            let error = arguments.error("`partitions` needs some partitions");
            return Err(
                error.help("write `partitions \"a<5\" \"a>=5\"` or `partitions @rules.csv`")
            );
        }
        (None, [only]) if let Some(file) = only.binary() => {
            let sheet = pick_sheet(file, arguments, options, context)
                .map_err(|error| error.at(only.span))?;
            (text.made, text.sheet, text.numbering) =
                (Some(sheet.csv), Some(sheet.name), Numbering::Row);
        }
        (None, [only])
            if partitions::is_model(only.text())
                || only.file().is_some_and(|it| has_extension(it, &["dmn"])) =>
        {
            (text.numbering, text.needs_mark) = (Numbering::Rule, false);
        }
        (None, [only])
            if only.file().is_some_and(|it| has_extension(it, &["md"]))
                && markdown_tables(only.text()).next().is_none() =>
        {
            return Err(only
                .error("this file has no table")
                .help("a Markdown table has a line such as `|---|---|` under its header"));
        }
        (None, [only]) if only.file().is_some() || only.text().contains('\n') => {}
        (None, _) if is_table => {
            check_rows(arguments, &literals)?;
            text.made = Some(text.parts.texts().join("\n") + "\n");
        }
        (None, _) => text.numbering = Numbering::Position,
    }
    if !is_table {
        options.form = Form::Lines {
            columns: text.count,
        };
    }
    Ok(text)
}

/// Whether a text says by itself that it is a decision table.
fn is_marked_table(text: &str) -> bool {
    let has_mark = || memchr::memmem::find(text.as_bytes(), TABLE_MARK.as_bytes()).is_some();
    text.contains('\n')
        && (Dialect::declared(text).is_some()
            || has_mark()
            || markdown_tables(text).next().is_some())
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

/// A decision table in several arguments has a row in each.
fn check_rows(arguments: &Arguments, literals: &[&Literal]) -> Result<()> {
    let is_file = |literal: &&Literal| literal.file().is_some() || literal.binary().is_some();
    if literals.iter().any(is_file) {
        let extra = literals.iter().find(|literal| !is_file(literal));
        let error = extra
            .unwrap_or(&literals[1])
            .error("a table's file must be the only input");
        return Err(error.help("put several names in one text: `--inputs \"age tier\"`"));
    }
    let is_list = |argument: &Argument| matches!(argument, Argument::List(..));
    let holds_list = |argument: &&Argument| matches!(argument, Argument::List(items, _) if items.iter().any(is_list));
    match arguments.positional.iter().find(holds_list) {
        Some(list) => Err(list.error("each row of a decision table must be one text")),
        None => Ok(()),
    }
}

/// The sheet that `--sheet` names, or else the first that is shown and holds a table.
fn pick_sheet(
    file: &Arc<BinaryFile>,
    arguments: &Arguments,
    options: &Options,
    context: &Context,
) -> Result<Sheet> {
    let (book, mark) = (file.clone(), options.decimal.unwrap_or(DecimalMark::Point));
    // A workbook is compressed, so it is many times the work of a text of its size.
    let sheets = context
        .budget()
        .run_over_bytes(file.bytes.len() * 100, move || {
            read_workbook(&book.bytes, mark)
        })?;
    let mut sheets = sheets.map_err(|error| error.prefixed(&file.name))?;
    let index = match arguments.literal("sheet")? {
        Some(wanted) => {
            let index = sheets
                .iter()
                .position(|sheet| sheet.name.to_lowercase() == wanted.text().to_lowercase());
            index.ok_or_else(|| {
                no_such(
                    "sheet with cells in it",
                    wanted,
                    sheets.iter().map(|sheet| &*sheet.name),
                )
            })?
        }
        None => {
            let first = |form| {
                sheets
                    .iter()
                    .position(|sheet| !sheet.is_hidden && partitions::holds_table(&sheet.csv, form))
            };
            let index = first(options.form).or_else(|| first(Form::Table { inputs: None }));
            let index = index.or(sheets.iter().position(|sheet| !sheet.is_hidden));
            index.ok_or_else(|| Diagnostic::new("this workbook has no table"))?
        }
    };
    Ok(sheets.swap_remove(index))
}

/// Keeps the table of this name, or else those that are nested in the decision of this name.
fn pick_decisions(decisions: &mut Vec<Decision>, wanted: &Literal) -> Result<()> {
    let (name, lower) = (wanted.text(), wanted.text().to_lowercase());
    let tests: [&dyn Fn(&Decision) -> bool; 2] = [&|it| it.name == name, &|it| {
        let rest = it
            .name
            .to_lowercase()
            .strip_prefix(&lower)
            .map(String::from);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }];
    let test = tests.into_iter().find(|test| decisions.iter().any(test));
    let test = test.ok_or_else(|| {
        no_such(
            "decision table",
            wanted,
            decisions.iter().map(|it| &*it.name),
        )
    })?;
    decisions.retain(test);
    Ok(())
}

fn no_such<'a>(what: &str, wanted: &Literal, names: impl Iterator<Item = &'a str>) -> Diagnostic {
    let names: Vec<String> = names.take(30).map(quote).collect();
    let error = wanted.error(format_args!(
        "there is no {what} named {}",
        quote(wanted.text())
    ));
    error.help(format_args!("there are {}", names.join(", ")))
}
