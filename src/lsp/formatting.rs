//! Formatting, as edits to only the lines that change.

use gen_lsp_types::{DocumentFormattingParams, TextEdit};

use super::Buffer;
use super::workspace::DocumentView;
use crate::diagnostic::Span;
use crate::{commands, syntax};

/// The edits, or none for a document that has faults of syntax.
pub(super) fn edits(view: &DocumentView, _: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    let tidy = syntax::format(view.text.as_str(), &view.script.name, commands::takes).ok()?;
    let tidy = Buffer::new(tidy.into(), view.workspace.client.encoding);
    // The formatter moves no line, so the two texts can be compared side by side.
    let edit = |number| {
        let line = view.text.line(number);
        let (old, new) = (
            line.of(view.text.as_str()),
            tidy.line(number).of(tidy.as_str()),
        );
        let ending = &old[old.trim_end_matches(['\r', '\n']).len()..];
        let kept = if new.ends_with(ending) {
            ending.len()
        } else {
            0
        };
        (old != new).then(|| {
            let range = view.text.range(Span::new(line.start(), line.end() - kept));
            TextEdit::new(range, new[..new.len() - kept].into())
        })
    };
    Some((0..view.text.line_count()).filter_map(edit).collect())
}
