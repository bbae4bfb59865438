//! Help with what is being typed: completion, and a command's signature.

use gen_lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionList, CompletionParams,
    ParameterInformation, SignatureHelp, SignatureHelpParams, SignatureInformation, TextEdit,
};

use super::markup::Markup;
use super::workspace::DocumentView;
use crate::diagnostic::Span;
use crate::ide::{Candidate, CursorContext, Subject};

pub(super) fn complete(view: &DocumentView, params: CompletionParams) -> CompletionList {
    let offset = view
        .text
        .offset(params.text_document_position_params.position);
    let (from, analysis) = (view.statement_start(offset), &view.analysis);
    let mut context = CursorContext::after(&view.text.as_str()[from..offset]);
    context.slots = analysis
        .statement_from(offset)
        .map_or(0, |statement| statement.slots);
    let mut found = context.completions(&analysis.scope, view.script.folder());
    // `-`, `/` and `=` ask for options, paths and values. In RPN they are operators, which often
    // end a line, and a menu there would take the Enter.
    let is_triggered = (params.context).is_some_and(|it| it.trigger_character.is_some());
    if is_triggered
        && context.command().is_none()
        && !context.typed.starts_with('"')
        && context.typed.ends_with(['-', '/', '='])
    {
        found.candidates.clear();
    }
    let range = view.text.range(Span::new(from + found.start, offset));
    // Editors close a quote as it is opened, and a file's name brings its own.
    let is_in_quotes =
        context.typed.starts_with('"') && view.text.as_str()[offset..].starts_with('"');

    let item = |Candidate { text, subject }| {
        let mut markup = Markup::new(view.workspace.client.completion_markup());
        let summary = subject
            .as_ref()
            .and_then(|it| it.page().paragraphs.into_iter().next());
        summary.iter().for_each(|summary| markup.prose(summary));
        let new = text.strip_suffix('"').filter(|_| is_in_quotes);
        let edit = TextEdit::new(range, new.unwrap_or(&text).into());
        CompletionItem {
            kind: Some(kind(subject.as_ref(), &text)),
            detail: subject.map(|it| it.detail()).filter(|it| !it.is_empty()),
            documentation: markup.finish().map(Into::into),
            text_edit: Some(edit.into()),
            label: text,
            ..CompletionItem::default()
        }
    };
    CompletionList {
        // They are those that fit what has been typed so far.
        is_incomplete: true,
        items: found.candidates.into_iter().map(item).collect(),
        ..CompletionList::default()
    }
}

fn kind(subject: Option<&Subject>, text: &str) -> Kind {
    match subject {
        Some(Subject::Word(_) | Subject::Definition(_)) => Kind::Function,
        Some(Subject::Keyword(_)) => Kind::Keyword,
        Some(Subject::Command(_)) => Kind::Module,
        Some(Subject::Flag(_) | Subject::Setting(_)) => Kind::Property,
        Some(Subject::Field(..)) => Kind::Field,
        Some(Subject::Variable(_)) => Kind::Variable,
        Some(Subject::Unit(_)) => Kind::Unit,
        Some(Subject::Topic(_)) => Kind::Text,
        None if text.ends_with('/') => Kind::Folder,
        None if text.contains(['.', '/']) => Kind::File,
        None => Kind::Value,
    }
}

pub(super) fn signature(view: &DocumentView, params: SignatureHelpParams) -> Option<SignatureHelp> {
    let offset = view
        .text
        .offset(params.text_document_position_params.position);
    let context = CursorContext::after(&view.text.as_str()[view.statement_start(offset)..offset]);
    let command = context.command()?;

    let is_flag = |word: &str, name: &str| {
        let given = word
            .strip_prefix("--")
            .and_then(|rest| rest.split('=').next());
        given.is_some_and(|given| given.eq_ignore_ascii_case(name))
    };
    let previous = context
        .arguments
        .last()
        .copied()
        .filter(|word| !word.contains('='));
    let active = command.all_flags().position(|flag| {
        let awaits_value =
            !flag.value.is_empty() && previous.is_some_and(|it| is_flag(it, flag.name));
        awaits_value || is_flag(context.typed, flag.name)
    });

    let usage = (!command.usage.is_empty()).then(|| (command.usage.to_string(), None));
    let first_flag = usize::from(usage.is_some());
    let flags = command
        .all_flags()
        .map(|flag| (format!("[{}]", Subject::Flag(flag).title()), Some(flag.doc)));
    let (mut label, mut parameters) = (command.name.to_string(), Vec::new());
    for (part, doc) in usage.into_iter().chain(flags) {
        label.extend([" ", &part]);
        parameters.push(ParameterInformation::new(
            part.into(),
            doc.map(|doc| doc.to_string().into()),
        ));
    }
    let summary = command.summary.to_string().into();
    let active = active.map_or(0, |flag| first_flag + flag) as u32;
    Some(SignatureHelp {
        signatures: vec![SignatureInformation::new(
            label,
            Some(summary),
            Some(parameters),
            None,
        )],
        active_signature: Some(0),
        active_parameter: Some(active.into()),
    })
}
