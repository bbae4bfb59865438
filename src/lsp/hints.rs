//! Inlay hints: a word's effect beside its name, and the stack at the end of each line.

use gen_lsp_types::{InlayHint, InlayHintKind, InlayHintParams};

use super::workspace::DocumentView;
use crate::check::{Definition, Depth};
use crate::ide::{StatementInfo, Subject};

pub(super) fn hints(view: &DocumentView, params: InlayHintParams) -> Vec<InlayHint> {
    let (asked, analysis) = (view.text.span(params.range), &view.analysis);
    let is_asked = |offset: &usize| (asked.start()..=asked.end()).contains(offset);
    let findings = view.run.findings();
    if !findings.is_finished {
        view.run.needs_hint_refresh.set(true);
    }

    let definitions = analysis.main().definitions.iter();
    let effects = definitions
        .filter(|(from, word)| *from <= asked.end() && asked.start() <= from + word.span.end())
        .filter(|(_, word)| !word.is_broken)
        .map(|(from, word)| {
            let effect = Subject::Definition(word.clone()).detail();
            (from + end_of_head(word), effect, Some(InlayHintKind::Type))
        });
    let first = (analysis.statements).partition_point(|it| it.span.end() < asked.start());
    let stacks = analysis.statements[first..]
        .iter()
        .take_while(|statement| is_asked(&statement.span.end()))
        .filter(|statement| !statement.has_error)
        .filter_map(|statement| {
            let seen = findings.steps.get(&statement.span.end()).cloned();
            Some((
                statement.span.end(),
                seen.or_else(|| depth(statement))?,
                None,
            ))
        });
    let mut found: Vec<_> = effects.filter(|it| is_asked(&it.0)).chain(stacks).collect();
    found.sort_by_key(|(offset, ..)| *offset);

    let hint = |(offset, label, kind): (usize, String, _)| InlayHint {
        position: view.text.position(offset),
        label: label.into(),
        kind,
        padding_left: Some(true),
        padding_right: None,
        text_edits: None,
        tooltip: None,
        data: None,
    };
    found.into_iter().map(hint).collect()
}

/// The end of a definition's name and parameters.
fn end_of_head(word: &Definition) -> usize {
    let named = (word
        .parameters
        .iter()
        .chain(word.blocks.iter().map(|block| &block.0)))
    .fold(word.name.end(), |end, parameter| end.max(parameter.end()));
    let rest = &word.source.text[named..];
    let bracket = rest
        .find([')', '{'])
        .filter(|&at| rest[at..].starts_with(')'));
    named + bracket.map_or(0, |at| at + 1)
}

fn depth(statement: &StatementInfo) -> Option<String> {
    match statement.depth? {
        Depth::Exact(depth) => Some(format!("depth {depth}")),
        Depth::AtMost(_) | Depth::Unknown => None,
    }
}
