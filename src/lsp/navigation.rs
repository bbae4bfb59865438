//! Where a name is defined and used.

use std::collections::BTreeMap;
use std::sync::Arc;

use gen_lsp_types::{
    DefinitionParams, DocumentHighlight, DocumentHighlightKind, DocumentHighlightParams, Location,
    Range, ReferenceParams, Uri,
};

use super::Buffer;
use super::workspace::{Document, DocumentView};
use crate::host::{canonical_path, locate};
use crate::ide::{AnalysedFile, CursorContext, Name, Symbol};

/// The places in one file that name something.
pub(super) struct FileUses<'a> {
    pub uri: Uri,
    pub file: &'a AnalysedFile,
    pub names: Vec<Name>,
}

impl FileUses<'_> {
    pub fn ranges(&self, view: &DocumentView, wanted: impl Fn(&Name) -> bool) -> Vec<Range> {
        let names = self.names.iter().filter(|name| wanted(name));
        if Arc::ptr_eq(&self.file.text, &view.analysis.main().text) {
            return names.map(|name| view.text.range(name.span)).collect();
        }
        let text = Buffer::new(self.file.text.clone(), view.workspace.client.encoding);
        names.map(|name| text.range(name.span)).collect()
    }
}

/// The open documents that see the name at hand, each with its own symbol for it. Two documents
/// share a word or a global if one file that binds it is in the analysis of both.
pub(super) fn documents_sharing<'a>(
    view: &DocumentView<'a>,
    name: Name,
) -> Vec<(&'a Document, Symbol)> {
    let spelling = name.span.of(view.text.as_str());
    let binders = |document: &'a Document, symbol| {
        let bindings = document
            .analysis
            .occurrences(symbol)
            .filter(|(_, name)| name.binds);
        bindings.filter_map(|(file, _)| file.path.as_ref())
    };
    let mut defining_files: Vec<_> = binders(view.document, name.symbol).collect();
    defining_files.dedup();
    let others = (view.workspace.documents()).filter(|other| other.uri != view.uri);
    let sharing = others.filter_map(|other| {
        let slot = other.analysis.scope.find(spelling)?.0 as u32;
        let symbol = match name.symbol {
            Symbol::Word(_) => Symbol::Word(slot),
            Symbol::Global(_) => Symbol::Global(slot),
            _ => return None,
        };
        (binders(other, symbol).any(|path| defining_files.contains(&path)))
            .then_some((other, symbol))
    });
    std::iter::once((view.document, name.symbol))
        .chain(sharing)
        .collect()
}

/// Every use that `documents` know of, by file.
pub(super) fn uses<'a>(
    view: &DocumentView,
    documents: &[(&'a Document, Symbol)],
) -> Vec<FileUses<'a>> {
    let mut files = BTreeMap::new();
    for &(document, symbol) in documents {
        for (file, name) in document.analysis.occurrences(symbol) {
            let uses = files.entry(&file.path).or_insert_with(|| FileUses {
                uri: (file.path.as_deref())
                    .map_or_else(|| document.uri.clone(), |path| view.workspace.uri_of(path)),
                file,
                names: Vec::new(),
            });
            uses.names.push(name);
        }
    }
    for uses in files.values_mut() {
        uses.names.sort_by_key(|name| name.span);
        uses.names.dedup_by_key(|name| name.span);
    }
    files.into_values().collect()
}

fn locations(
    view: &DocumentView,
    uses: &[FileUses],
    wanted: impl Fn(&Name) -> bool,
) -> Vec<Location> {
    let of_file = |uses: &FileUses| {
        let (uri, ranges) = (uses.uri.clone(), uses.ranges(view, &wanted));
        ranges
            .into_iter()
            .map(move |range| Location::new(uri.clone(), range))
    };
    uses.iter().flat_map(of_file).collect()
}

/// Each definition of a word, a variable's first assignment in each file, or a loaded file.
pub(super) fn definition(view: &DocumentView, params: DefinitionParams) -> Vec<Location> {
    let position = params.text_document_position_params.position;
    let Some(name) = view.name_at(position) else {
        return Vec::from_iter(loaded_file(view, view.text.offset(position)));
    };
    let mut found = uses(view, &[(view.document, name.symbol)]);
    for uses in &mut found {
        uses.names.retain(|name| name.binds);
        if !matches!(name.symbol, Symbol::Word(_)) {
            uses.names.truncate(1);
        }
    }
    locations(view, &found, |_| true)
}

fn loaded_file(view: &DocumentView, offset: usize) -> Option<Location> {
    let statement = view.analysis.statement_from(offset)?.span;
    let context = CursorContext::after(statement.of(view.text.as_str()));
    context
        .command()
        .filter(|command| command.name == "load" && offset <= statement.end())?;
    let file = context
        .arguments
        .first()
        .unwrap_or(&context.typed)
        .trim_matches('"');
    let path = canonical_path(&locate(view.script.folder(), file));
    let is_loaded = |file: &AnalysedFile| file.path.as_ref() == Some(&path);
    (view.analysis.files.iter().any(is_loaded))
        .then(|| Location::new(view.workspace.uri_of(&path), Range::default()))
}

pub(super) fn references(view: &DocumentView, params: ReferenceParams) -> Option<Vec<Location>> {
    let name = view.name_at(params.text_document_position_params.position)?;
    let found = uses(view, &documents_sharing(view, name));
    let is_wanted = |name: &Name| params.context.include_declaration || !name.binds;
    Some(locations(view, &found, is_wanted))
}

pub(super) fn highlights(
    view: &DocumentView,
    params: DocumentHighlightParams,
) -> Option<Vec<DocumentHighlight>> {
    let name = view.name_at(params.text_document_position_params.position);
    let symbol = name.map(|name| name.symbol).filter(|it| it.is_users())?;
    let highlight = |name: &Name| {
        let kind = if name.binds {
            DocumentHighlightKind::Write
        } else {
            DocumentHighlightKind::Read
        };
        DocumentHighlight::new(view.text.range(name.span), Some(kind))
    };
    let names = view.analysis.main().names.iter();
    Some(
        names
            .filter(|name| name.symbol == symbol)
            .map(highlight)
            .collect(),
    )
}
