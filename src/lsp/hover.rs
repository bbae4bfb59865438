//! Hover: the page of whatever is under the cursor, and a solver's report.

use gen_lsp_types::{Hover, HoverParams};

use super::markup::Markup;
use super::workspace::DocumentView;
use crate::check::Meaning;
use crate::commands;
use crate::diagnostic::Span;
use crate::ide::{CursorContext, Expected, Name, Subject, Symbol};
use crate::syntax::Class;
use crate::value::{Unit, split_numeral};
use crate::words;

pub(super) fn hover(view: &DocumentView, params: HoverParams) -> Option<Hover> {
    let offset = view
        .text
        .offset(params.text_document_position_params.position);
    let mut markup = Markup::new(view.workspace.client.hover_markup());
    let solver = solver_at(view, offset);
    let report = solver.and_then(|name| view.run.findings().reports.get(&name.start()).cloned());
    report.iter().for_each(|text| markup.verbatim("text", text));

    let span = if let Some(name) = view.analysis.main().name_at(offset) {
        describe(view, name, &mut markup);
        name.span
    } else {
        let (span, subject) = unnamed(view, offset).unzip();
        subject.iter().for_each(|subject| markup.page(subject));
        span.or(solver)?
    };
    let contents = markup.finish()?.into();
    Some(Hover::new(contents, Some(view.text.range(span))))
}

/// The name of the solver that `offset` is on, or among the arguments of.
pub(super) fn solver_at(view: &DocumentView, offset: usize) -> Option<Span> {
    let name = view.token_at(offset)?.command?;
    let is_solver = commands::find(name.of(view.text.as_str()))?.is_solver();
    let is_on_variable = offset > name.end() && view.analysis.main().name_at(offset).is_some();
    (is_solver && !is_on_variable).then_some(name)
}

fn describe(view: &DocumentView, name: Name, markup: &mut Markup) {
    let (file, text) = (view.analysis.main(), view.text.as_str());
    let spelling = name.span.of(text);
    let subjects = match name.symbol {
        Symbol::Builtin => Vec::from_iter(words::find(spelling).map(Subject::Word)),
        Symbol::Command => Vec::from_iter(commands::find(spelling).map(Subject::Command)),
        Symbol::Word(slot) => Vec::from_iter(word_in_force(view, slot as usize, name.span)),
        Symbol::Global(_) => vec![Subject::Variable(spelling.into())],
        Symbol::Local(word, _) => {
            let owner = file.names[word as usize].span.of(text);
            markup.verbatim("reckon", spelling);
            return markup.prose(&format!("A local of `{owner}`."));
        }
        Symbol::Field => {
            let before = &text[view.statement_start(name.span.start())..name.span.end()];
            let solvers = match CursorContext::after(before).expected {
                Expected::Field(Some(solver)) => vec![solver],
                _ => commands::all().collect(),
            };
            let field = |solver| Subject::field(solver, &spelling[1..]);
            let mut fields: Vec<_> = solvers.into_iter().filter_map(field).collect();
            fields.dedup_by_key(|field| field.page().paragraphs);
            fields
        }
        Symbol::Unknown => Vec::new(),
    };
    subjects.iter().for_each(|subject| markup.page(subject));
}

/// The file's latest definition of a word before `span`, or else the one that it loads.
fn word_in_force(view: &DocumentView, slot: usize, span: Span) -> Option<Subject> {
    let (main, loaded) = view.analysis.files.split_first()?;
    let earlier =
        (main.definitions.iter()).filter(|(from, word)| from + word.span.start() <= span.start());
    let mut all = loaded
        .iter()
        .flat_map(|file| &file.definitions)
        .chain(earlier);
    let word = match all.rfind(|(_, word)| word.slot == slot) {
        Some((_, word)) => word,
        None => match view.analysis.scope.meaning(slot)? {
            Meaning::Word(word) => word,
            Meaning::Variable => return None,
        },
    };
    Some(Subject::Definition(word.clone()))
}

/// The keyword, the unit, the option or the setting at `offset`.
fn unnamed(view: &DocumentView, offset: usize) -> Option<(Span, Subject)> {
    let (token, text) = (view.token_at(offset)?, view.text.as_str());
    let spelling = token.span.of(text);
    let command = token.command.and_then(|name| commands::find(name.of(text)));
    let mut named = Subject::named(spelling, &view.analysis.scope).into_iter();
    let subject = match token.class {
        Class::Keyword => named.find(|it| matches!(it, Subject::Keyword(_))),
        Class::Number | Class::Text => {
            let is_target = text[token.span.end()..].split_whitespace().next() == Some("to");
            let unit = match token.class {
                Class::Text => is_target.then(|| spelling.trim_matches('"'))?,
                _ => split_numeral(spelling.rsplit(')').next()?).1,
            };
            Unit::entries(unit).next().map(Subject::Unit)
        }
        Class::Option => Subject::flag(command?, spelling[2..].split('=').next()?),
        Class::Argument if !command?.is_solver() => {
            named.find(|it| matches!(it, Subject::Setting(_)))
        }
        _ => None,
    };
    Some((token.span, subject.filter(|_| offset <= token.span.end())?))
}
