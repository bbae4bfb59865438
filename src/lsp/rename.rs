//! Renaming. It is tried on a copy, and refused if any name would come to mean something else.

use std::sync::Arc;

use gen_lsp_types::{PrepareRenameParams, Range, RenameParams, TextEdit, WorkspaceEdit};

use super::navigation::{FileUses, documents_sharing, uses};
use super::workspace::{Document, DocumentView, INPUT_TIME_LIMIT};
use crate::diagnostic::quote;
use crate::host::Unsaved;
use crate::ide::{Analyser, Analysis, Symbol};
use crate::{commands, syntax, words};

pub(super) fn prepare(view: &DocumentView, params: PrepareRenameParams) -> Option<Range> {
    let name = view.name_at(params.text_document_position_params.position)?;
    name.symbol.is_users().then(|| view.text.range(name.span))
}

pub(super) fn rename(view: &DocumentView, params: RenameParams) -> Result<WorkspaceEdit, String> {
    let name = view.name_at(params.text_document_position_params.position);
    let name = name.filter(|name| name.symbol.is_users());
    let name = name.ok_or("only your own words and variables can be renamed")?;
    let new = params.new_name.as_str();
    check_spelling(new)?;

    let documents = documents_sharing(view, name);
    let found = uses(view, &documents);
    let (mut unsaved, mut untitled) = (view.workspace.unsaved(), None);
    for uses in &found {
        let text = renamed(uses, new);
        match &uses.file.path {
            Some(path) => drop(unsaved.insert(path.clone(), text)),
            None => untitled = Some(text),
        }
    }
    for (document, _) in documents {
        let main = document.analysis.main();
        let text = main
            .path
            .as_ref()
            .map_or(untitled.as_ref(), |path| unsaved.get(path));
        if !means_the_same(document, text.unwrap_or(&main.text), &unsaved) {
            return Err(format!("{} is in use, and would clash", quote(new)));
        }
    }

    let edits = |uses: FileUses| {
        let ranges = uses.ranges(view, |_| true).into_iter();
        (
            uses.uri,
            ranges
                .map(|range| TextEdit::new(range, new.into()))
                .collect(),
        )
    };
    Ok(WorkspaceEdit {
        changes: Some(found.into_iter().map(edits).collect()),
        ..WorkspaceEdit::default()
    })
}

fn check_spelling(name: &str) -> Result<(), String> {
    if !syntax::is_name(name) {
        return Err(format!("{} cannot be a name", quote(name)));
    }
    if words::find(name).is_some() {
        return Err(format!("`{name}` would hide the built-in word"));
    }
    match syntax::format(&format!("-> {name}"), "", commands::takes) {
        Ok(_) => Ok(()),
        Err(faults) => Err(faults[0].message.clone()),
    }
}

fn renamed(uses: &FileUses, new: &str) -> Arc<String> {
    let (old, mut text, mut from) = (&uses.file.text, String::new(), 0);
    for name in &uses.names {
        text.extend([&old[from..name.span.start()], new]);
        from = name.span.end();
    }
    (text + &old[from..]).into()
}

/// Symbols are numbered in order of appearance, so a harmless change of spelling changes none.
/// Two parameters of one name keep their numbers, but are a new problem.
fn means_the_same(document: &Document, text: &Arc<String>, unsaved: &Unsaved) -> bool {
    fn symbols(analysis: &Analysis) -> impl Iterator<Item = Symbol> {
        let names = analysis.files.iter().flat_map(|file| &file.names);
        names.map(|name| name.symbol)
    }
    let after = Analyser::within(INPUT_TIME_LIMIT).analyse(text.clone(), &document.script, unsaved);
    let before = &document.analysis;
    symbols(&after).eq(symbols(before)) && after.problems.len() <= before.problems.len()
}
