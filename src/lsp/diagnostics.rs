//! Diagnostics, and their quick fixes.

use std::path::Path;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Diagnostic as LspDiagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, Location, TextEdit, WorkspaceEdit,
};

use super::Buffer;
use super::workspace::DocumentView;
use crate::diagnostic::{Diagnostic, Span, quote};
use crate::host::canonical_path;
use crate::ide::Problem;
use crate::report::printable;
use crate::syntax::infix;

pub(super) fn all(view: &DocumentView) -> Vec<LspDiagnostic> {
    let problems = view.analysis.problems.iter();
    problems.map(|problem| to_lsp(view, problem)).collect()
}

fn to_lsp(view: &DocumentView, problem: &Problem) -> LspDiagnostic {
    let fault = &problem.diagnostic;
    let mut message = match fault.source.as_ref().zip(fault.span) {
        Some((source, span)) if !problem.is_here => {
            let (line, column) = source.position(span.start());
            let file = Path::new(&*source.name).file_name().unwrap_or_default();
            format!("{}:{line}:{column}: {}", file.display(), fault.message)
        }
        _ => fault.message.clone(),
    };
    message = printable(&message).into_owned();
    if let Some(help) = &fault.help {
        message.extend(["\n", &printable(help)]);
    }
    let elsewhere = std::iter::once(fault).chain(&fault.trail);
    let related: Vec<_> = elsewhere.filter_map(|step| related(view, step)).collect();
    LspDiagnostic {
        range: view.text.range(problem.span),
        severity: Some(if fault.is_warning {
            DiagnosticSeverity::Warning
        } else {
            DiagnosticSeverity::Error
        }),
        source: Some("reckon".into()),
        message: message.into(),
        related_information: (!related.is_empty()).then_some(related),
        ..LspDiagnostic::default()
    }
}

/// The place of `step`, if that is in another file.
fn related(view: &DocumentView, step: &Diagnostic) -> Option<DiagnosticRelatedInformation> {
    let source = (step.source.as_ref()).filter(|source| source.name != view.script.name)?;
    let text = Buffer::new(source.text.clone().into(), view.workspace.client.encoding);
    let mut range = text.range(step.span?);
    for position in [&mut range.start, &mut range.end] {
        position.line += source.first_line as u32 - 1;
    }
    let uri = view
        .workspace
        .uri_of(&canonical_path(Path::new(&*source.name)));
    let message = printable(&step.message).into_owned();
    Some(DiagnosticRelatedInformation::new(
        Location::new(uri, range),
        message,
    ))
}

pub(super) fn fixes(view: &DocumentView, params: CodeActionParams) -> Vec<CodeAction> {
    let only = params.context.only;
    let is_wanted = only.is_none_or(|kinds| kinds.contains(&CodeActionKind::QuickFix));
    if !is_wanted || !view.workspace.client.takes_code_actions {
        return Vec::new();
    }
    let asked = view.text.span(params.range);
    let touches = |span: Span| span.start() <= asked.end() && asked.start() <= span.end();
    let mut found: Vec<(&Problem, Span, String)> = Vec::new();
    let problems = view.analysis.problems.iter();
    for problem in problems.filter(|problem| problem.is_here && touches(problem.span)) {
        // Infix with spaces in it is several tokens, and none of them is the whole fault.
        let statement = view.analysis.statement_from(problem.span.start());
        let in_rpn = statement.and_then(|statement| {
            let code = infix::to_rpn(statement.span.of(view.text.as_str()))?;
            Some((statement.span, code))
        });
        let own = || Some((problem.span, problem.diagnostic.fix.clone()?));
        let whole = in_rpn.filter(|(span, _)| *span != problem.span);
        if let Some((span, fix)) = whole.or_else(own)
            && found.last().is_none_or(|(_, latest, _)| *latest != span)
        {
            found.push((problem, span, fix));
        }
    }
    let action = |(problem, span, fix): (&Problem, Span, String)| {
        let title = match fix.as_str() {
            "" => format!("Remove {}", quote(span.of(view.text.as_str()))),
            _ => format!("Change to {}", quote(&fix)),
        };
        let edits = vec![TextEdit::new(view.text.range(span), fix)];
        CodeAction {
            title: printable(&title).into_owned(),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![to_lsp(view, problem)]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit {
                changes: Some([(view.uri.clone(), edits)].into()),
                ..WorkspaceEdit::default()
            }),
            ..CodeAction::default()
        }
    };
    found.into_iter().map(action).collect()
}
