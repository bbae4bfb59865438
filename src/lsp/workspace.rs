//! The open documents, and what is known of each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::Duration;

use gen_lsp_types::{
    Diagnostic, DidChangeTextDocumentParams, Position, PublishDiagnosticsParams,
    TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri,
};

use super::capabilities::ClientCapabilities;
use super::run::{Run, Runner};
use super::{Buffer, Encoding, Event, diagnostics, uri};
use crate::check::Script;
use crate::host::{Unsaved, canonical_path};
use crate::ide::{self, Analyser, Analysis, Name};
use crate::syntax::Classified;

/// How long analysis may spend on one solver's input. It reads a file of about 10 MB in this time.
pub(super) const INPUT_TIME_LIMIT: Duration = Duration::from_millis(100);

pub(super) struct Workspace {
    pub client: ClientCapabilities,
    /// Whether another file may have changed what a document's names stand for.
    pub needs_token_refresh: bool,
    documents: BTreeMap<String, Document>,
    runner: Runner,
}

pub(super) struct Document {
    pub uri: Uri,
    pub script: Script,
    pub text: Buffer,
    pub analysis: Analysis,
    pub run: Run,
    /// The canonical path of its file.
    path: Option<PathBuf>,
    version: i32,
    analyser: Analyser,
    is_stale: bool,
    /// The version and the diagnostics that the client has.
    published: Option<(i32, Vec<Diagnostic>)>,
}

/// One document, with access to the rest of the workspace.
#[derive(Clone, Copy)]
pub(super) struct DocumentView<'a> {
    pub workspace: &'a Workspace,
    pub document: &'a Document,
}

impl std::ops::Deref for DocumentView<'_> {
    type Target = Document;

    fn deref(&self) -> &Document {
        self.document
    }
}

impl Document {
    pub fn name_at(&self, position: Position) -> Option<Name> {
        self.analysis.main().name_at(self.text.offset(position))
    }

    /// The last token that starts at or before `offset`, if that is within a statement.
    pub fn token_at(&self, offset: usize) -> Option<Classified> {
        let statement = self.analysis.statement_from(offset)?.span;
        let tokens = ide::tokens(&self.text.as_str()[..statement.end()], statement.start());
        let token = tokens.into_iter().rfind(|it| it.span.start() <= offset);
        token.filter(|_| offset <= statement.end())
    }

    /// The offset of the last statement that starts at or before `offset`.
    pub fn statement_start(&self, offset: usize) -> usize {
        let statement = self.analysis.statement_from(offset);
        statement.map_or(0, |statement| statement.span.start())
    }
}

impl Workspace {
    pub fn new(events: Sender<Event>) -> Self {
        Self {
            client: ClientCapabilities::default(),
            needs_token_refresh: false,
            documents: BTreeMap::new(),
            runner: Runner::new(events),
        }
    }

    pub fn view(&self, uri: &str) -> Option<DocumentView<'_>> {
        let document = self.documents.get(uri)?;
        Some(DocumentView {
            workspace: self,
            document,
        })
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.values()
    }

    /// The URI of a file, as the client spells it if it has the file open.
    pub fn uri_of(&self, path: &Path) -> Uri {
        let open = self.documents().find(|it| it.path.as_deref() == Some(path));
        open.map_or_else(|| uri::from_path(path), |document| document.uri.clone())
    }

    pub fn unsaved(&self) -> Unsaved {
        let entry = |it: &Document| Some((it.path.clone()?, it.text.shared()));
        self.documents().filter_map(entry).collect()
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let path = uri::to_path(&item.uri);
        let document = Document {
            script: (path.as_deref()).map_or_else(|| Script::named(&item.uri.0), Script::file),
            uri: item.uri,
            text: whole_text(item.text, self.client.encoding),
            analysis: Analysis::default(),
            run: Run::default(),
            path: path.as_deref().map(canonical_path),
            version: item.version,
            analyser: Analyser::within(INPUT_TIME_LIMIT),
            is_stale: true,
            published: None,
        };
        self.invalidate_readers_of(document.path.clone());
        self.documents.insert(document.uri.0.clone(), document);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let uri = &params.text_document.text_document_identifier.uri;
        let Some(document) = self.documents.get_mut(&uri.0) else {
            return;
        };
        for change in params.content_changes {
            match change {
                Change::TextDocumentContentChangePartial(part) => {
                    document.text.replace(part.range, &part.text);
                }
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    document.text = whole_text(whole.text, self.client.encoding);
                }
            }
        }
        (document.version, document.published) = (params.text_document.version, None);
        (document.is_stale, document.run) = (true, Run::default());
        let path = document.path.clone();
        self.invalidate_readers_of(path);
    }

    /// Forgets a document, and returns the diagnostics that clear it.
    pub fn close(&mut self, uri: Uri) -> PublishDiagnosticsParams {
        let closed = self.documents.remove(&uri.0);
        self.invalidate_readers_of(closed.and_then(|document| document.path));
        PublishDiagnosticsParams::new(uri, None, Vec::new())
    }

    /// Marks every document that reads any file as needing analysis.
    pub fn invalidate_file_readers(&mut self) {
        for document in self.documents.values_mut() {
            document.is_stale |= !document.analysis.files_read.is_empty();
        }
    }

    fn invalidate_readers_of(&mut self, path: Option<PathBuf>) {
        for document in self.documents.values_mut() {
            let read = &document.analysis.files_read;
            document.is_stale |= path.as_ref().is_some_and(|path| read.contains(path));
        }
    }

    /// Analyses a document that needs it and starts its run. Returns its diagnostics, if they have
    /// changed, and the analysis that it had before.
    pub fn analyse_next(&mut self) -> Option<(Option<PublishDiagnosticsParams>, Analysis)> {
        let key = self.documents().find(|it| it.is_stale)?.uri.0.clone();
        let unsaved = self.unsaved();
        let document = self.documents.get_mut(&key)?;
        let (text, script) = (document.text.shared(), &document.script);
        let analysis = document.analyser.analyse(text.clone(), script, &unsaved);
        let outdated = std::mem::replace(&mut document.analysis, analysis);
        document.is_stale = false;
        document.run = self.runner.start(text, script.clone(), unsaved);
        // A client asks again after an edit, but cannot know when another file changes the answers.
        let is_unedited = document.published.is_some();
        document.run.needs_hint_refresh.set(is_unedited);
        self.needs_token_refresh |= is_unedited;

        let found = diagnostics::all(&self.view(&key)?);
        let document = self.documents.get_mut(&key)?;
        let (uri, version) = (document.uri.clone(), document.version);
        let before = document.published.replace((version, found.clone()));
        let has_changed = before != document.published;
        let changed = has_changed.then(|| PublishDiagnosticsParams::new(uri, Some(version), found));
        Some((changed, outdated))
    }

    /// Whether a run has ended with better hints than the client has been given.
    pub fn take_hint_refresh(&self) -> bool {
        let ended = self.documents().filter(|it| it.run.is_finished());
        ended.filter(|it| it.run.needs_hint_refresh.take()).count() > 0
    }
}

/// A byte-order mark becomes a space that is as wide as it in every encoding.
fn whole_text(mut text: String, encoding: Encoding) -> Buffer {
    if text.starts_with('\u{feff}') {
        text.replace_range(..'\u{feff}'.len_utf8(), "\u{2002}");
    }
    Buffer::new(text.into(), encoding)
}
