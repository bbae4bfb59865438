//! The `help` command: pages, laid out for a screen.

mod page;
mod topics;

use page::Page;
pub use page::Subject;
use unicode_width::UnicodeWidthStr;

use crate::check::Scope;
use crate::commands::{self, Command, Literal};
use crate::diagnostic::{Diagnostic, Result, near_misses, quote};
use crate::report::{Line, Report, Role};
use crate::syntax::KEYWORDS;
use crate::value::{CONSTANTS, Context, UNITS, UnitEntry, Value};
use crate::words::{self, Example, Word};

const INDENT: &str = "  ";

/// A meaning goes under its term, rather than beside it, where it would get less room than this.
const LEAST_ROOM: usize = 24;

const FIRST_STEPS: &[Example] = &[
    ("2 3 + 4 *", "20"),
    ("1/3 1/6 +", "0.5"),
    ("def sq { dup * } 7 sq", "49"),
    ("tictactoe OX. ... ...", "FIRST"),
];

/// Adds the help on `name`, or the overview, to `report`. `value` looks up a variable.
pub fn write_help<'a>(
    name: Option<&Literal>,
    scope: &Scope,
    value: impl Fn(&str) -> Option<&'a Value>,
    report: &mut Report,
    context: &Context,
) -> Result<()> {
    let Some(name) = name else {
        overview(report);
        return Ok(());
    };
    let mut subjects = Subject::named(name.text(), scope);
    if subjects.is_empty() {
        subjects = Subject::named(&format!(".{}", name.text()), scope);
    }
    if subjects.is_empty() {
        return list_matches(name.text(), report).map_err(|error| suggest(error, name, scope));
    }
    let mut shown = Vec::new();
    for subject in subjects {
        let page = subject.page();
        // Several commands may share an option.
        if !shown.contains(&(page.title.clone(), page.paragraphs.clone())) {
            report.gap();
            page.lay_out(report);
            add_extras(&subject, scope, report);
            if let Subject::Variable(name) = &subject
                && let Some(value) = value(name)
            {
                let mut line = indent();
                line.append(value.brief(report.width() - INDENT.len(), context)?);
                report.add(line);
            }
            shown.push((page.title, page.paragraphs));
        }
    }
    Ok(())
}

/// Adds what a page leaves out: the user's own code, or an index.
fn add_extras(subject: &Subject, scope: &Scope, report: &mut Report) {
    match subject {
        Subject::Definition(definition) => {
            let code = definition.span.of(&definition.source.text).lines();
            code.for_each(|line| report.add(indent().with(Role::Plain, line)));
        }
        Subject::Topic(topic) if topic.name == "words" => list_words(scope, report),
        Subject::Topic(topic) if matches!(topic.name, "commands" | "solvers") => {
            let summary = |command: &Command| (command.name.to_string(), command.summary);
            let chosen = commands::all().filter(|it| topic.name == "commands" || it.is_solver());
            report.heading("Commands");
            terms(&chosen.map(summary).collect::<Vec<_>>(), report);
        }
        Subject::Topic(topic) if topic.name == "units" => {
            let rows = UNITS
                .iter()
                .map(|(measure, units)| (measure, spaced(units.iter().map(UnitEntry::name))));
            report.gap();
            beside(&Vec::from_iter(rows), [Role::Dim, Role::Word], report);
        }
        Subject::Topic(topic) if topic.name == "constants" => {
            let rows = CONSTANTS
                .iter()
                .map(|[names, .., doc]| (names.to_string(), *doc));
            report.gap();
            terms(&Vec::from_iter(rows), report);
        }
        _ => {}
    }
}

fn list_words(scope: &Scope, report: &mut Report) {
    let groups = words::GROUPS.iter();
    let mut rows: Vec<_> = groups
        .map(|group| (group.name, spaced(group.words.iter().flat_map(Word::names))))
        .collect();
    rows.push(("Keywords", spaced(KEYWORDS.iter().map(|keyword| keyword.0))));
    rows.push(("Yours", spaced(scope.iter().map(|(_, name, _)| name))));
    rows.retain(|(_, names)| !names.is_empty());
    report.gap();
    beside(&rows, [Role::Dim, Role::Word], report);
}

fn suggest(error: Diagnostic, name: &Literal, scope: &Scope) -> Diagnostic {
    const SUGGESTED: usize = 4;
    let built_in = Subject::built_in().map(|(name, _)| name as &str);
    let known = built_in.chain(scope.iter().map(|(_, name, _)| name));
    let error = error.at(name.span);
    match near_misses(name.text(), known).as_slice() {
        [] => error.help("`help words` and `help commands` list what there is"),
        close => {
            let choices = close[..close.len().min(SUGGESTED)].join("` or `");
            error
                .help(format_args!("did you mean `{choices}`?"))
                .fix(close[0])
        }
    }
}

impl Page {
    fn lay_out(&self, report: &mut Report) {
        report.paragraph(Role::Word, &self.title);
        for (index, paragraph) in self.paragraphs.iter().enumerate() {
            if index > 0 {
                report.gap();
            }
            report.hanging(indent(), Role::Plain, paragraph);
        }
        for (heading, list) in &self.lists {
            report.heading(heading);
            terms(list, report);
        }
        if !self.examples.is_empty() {
            report.gap();
            examples(self.examples, report);
        }
    }
}

fn overview(report: &mut Report) {
    report.paragraph(Role::Plain, "Type values, then a word that uses them.");
    report.gap();
    examples(FIRST_STEPS, report);
    report.gap();
    let commands = |solvers| {
        let chosen = commands::all().filter(move |command| command.is_solver() == solvers);
        spaced(chosen.map(|command| command.name))
    };
    let rows = [
        (
            "Topics",
            spaced(topics::TOPICS.iter().map(|topic| topic.name)),
        ),
        ("Solvers", commands(true)),
        ("Session", commands(false)),
    ];
    beside(&rows, [Role::Dim, Role::Word], report);
    report.gap();
    report.paragraph(
        Role::Plain,
        "`help NAME` explains any of these, or a word. Tab completes, Ctrl-C stops a run, and Ctrl-D leaves.",
    );
}

/// Lists the words and commands whose summary has a word that starts with `text`.
fn list_matches(text: &str, report: &mut Report) -> Result<()> {
    let wanted = text.to_lowercase();
    let words = words::all().map(|word| (word.name.to_string(), word.doc));
    let commands = commands::all().map(|command| (command.name.to_string(), command.summary));
    let mentions = |doc: &str| {
        doc.to_lowercase()
            .split(' ')
            .any(|word| word.starts_with(&wanted))
    };
    let found: Vec<_> = words
        .chain(commands)
        .filter(|(_, doc)| mentions(doc))
        .collect();
    let is_slip = !near_misses(text, Subject::built_in().map(|(name, _)| name)).is_empty();
    if found.is_empty() || is_slip || wanted.len() < 3 {
        return Err(Diagnostic::new(format!(
            "there is no help on {}",
            quote(text)
        )));
    }
    report.paragraph(Role::Plain, format_args!("These mention {}:", quote(text)));
    terms(&found, report);
    Ok(())
}

fn indent() -> Line {
    Line::of(Role::Plain, INDENT)
}

fn spaced<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.collect::<Vec<_>>().join(" ")
}

fn terms(list: &[(String, &str)], report: &mut Report) {
    beside(list, [Role::Word, Role::Plain], report);
}

/// Adds terms, each with its meaning wrapped beside it or, on a narrow screen, under it.
fn beside(rows: &[(impl AsRef<str>, impl AsRef<str>)], roles: [Role; 2], report: &mut Report) {
    let widest = rows
        .iter()
        .map(|(term, _)| term.as_ref().width())
        .max()
        .unwrap_or(0);
    for (term, meaning) in rows {
        let mut lead = indent();
        if widest + 2 * INDENT.len() + LEAST_ROOM > report.width() {
            report.hanging(indent(), roles[0], term.as_ref());
        } else {
            lead.push(roles[0], term.as_ref());
            lead.push(Role::Plain, " ".repeat(widest - term.as_ref().width()));
        }
        report.hanging(lead.with(Role::Plain, INDENT), roles[1], meaning.as_ref());
    }
}

/// Adds examples, each with its output beside it if that fits, and otherwise under it.
fn examples(examples: &[Example], report: &mut Report) {
    const ARROW: &str = "  → ";
    let room = report.width() - INDENT.len() - ARROW.width();
    let last_line = |code: &str| code.lines().last().map_or(0, str::width);
    let fits = |column, output: &str| !output.contains('\n') && column + output.width() <= room;
    let short = examples
        .iter()
        .filter(|(code, output)| fits(last_line(code), output));
    let column = short.map(|(code, _)| last_line(code)).max().unwrap_or(0);
    for (code, output) in examples {
        let mut lines = code.lines();
        let last = lines.next_back().unwrap_or_default();
        lines.for_each(|line| report.hanging(indent(), Role::Number, line));
        if !output.is_empty() && last.width() <= column && fits(column, output) {
            let padding = " ".repeat(column - last.width());
            let code = indent().with(Role::Number, last).with(Role::Plain, padding);
            report.add(code.with(Role::Dim, ARROW).with(Role::Plain, output));
            continue;
        }
        report.hanging(indent(), Role::Number, last);
        for (index, line) in output.lines().enumerate() {
            let lead = if index == 0 { ARROW } else { "    " };
            report.hanging(indent().with(Role::Dim, lead), Role::Plain, line);
        }
    }
}
