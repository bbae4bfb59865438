//! What the client can do, and what the server offers it.

use gen_lsp_types::MarkupKind;
use serde_json::{Value as Json, json};

use super::{Encoding, semantic};

/// What the client has said that it can do.
#[derive(Default)]
pub(super) struct ClientCapabilities {
    pub encoding: Encoding,
    hovers_markdown: bool,
    completes_markdown: bool,
    pub takes_code_actions: bool,
    prepares_rename: bool,
    pub nests_symbols: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    pub watches_files: bool,
}

const ENCODINGS: [(&str, Encoding); 3] = [
    ("utf-8", Encoding::Utf8),
    ("utf-16", Encoding::Utf16),
    ("utf-32", Encoding::Utf32),
];

impl ClientCapabilities {
    pub fn new(capabilities: &Json) -> Self {
        let has = |path| capabilities.pointer(path) == Some(&Json::Bool(true));
        let list = |path| {
            capabilities
                .pointer(path)
                .and_then(Json::as_array)
                .into_iter()
                .flatten()
        };
        let reads_markdown = |path| list(path).any(|format| format == "markdown");
        let known = |wanted: &Json| ENCODINGS.into_iter().find(|(name, _)| wanted == name);
        let encoding = list("/general/positionEncodings").find_map(known);
        Self {
            encoding: encoding.map(|(_, encoding)| encoding).unwrap_or_default(),
            hovers_markdown: reads_markdown("/textDocument/hover/contentFormat"),
            completes_markdown: reads_markdown(
                "/textDocument/completion/completionItem/documentationFormat",
            ),
            takes_code_actions:
                capabilities["textDocument"]["codeAction"]["codeActionLiteralSupport"].is_object(),
            prepares_rename: has("/textDocument/rename/prepareSupport"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        }
    }

    pub fn hover_markup(&self) -> MarkupKind {
        markup_kind(self.hovers_markdown)
    }

    pub fn completion_markup(&self) -> MarkupKind {
        markup_kind(self.completes_markdown)
    }

    /// The result of `initialize`.
    pub fn initialize_result(&self) -> Json {
        let encoding = ENCODINGS.iter().find(|(_, known)| *known == self.encoding);
        let either = |is_supported, options, plain: bool| match is_supported {
            true => options,
            false => Json::Bool(plain),
        };
        let code_actions = json!({ "codeActionKinds": ["quickfix"] });
        let rename = json!({ "prepareProvider": true });
        json!({
            "serverInfo": { "name": "reckon", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": encoding.map(|(name, _)| name),
                "textDocumentSync": { "openClose": true, "change": 2, "save": true },
                "codeActionProvider": either(self.takes_code_actions, code_actions, false),
                "completionProvider": { "triggerCharacters": [".", "-", "$", "@", "(", "/", "="] },
                "definitionProvider": true,
                "documentFormattingProvider": true,
                "documentHighlightProvider": true,
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "hoverProvider": true,
                "inlayHintProvider": true,
                "referencesProvider": true,
                "renameProvider": either(self.prepares_rename, rename, true),
                "semanticTokensProvider": {
                    "legend": { "tokenTypes": semantic::TYPES, "tokenModifiers": semantic::MODIFIERS },
                    "full": true,
                    "range": true,
                },
                "signatureHelpProvider": { "triggerCharacters": [" "] },
            },
        })
    }

    /// Asks to hear of changes to the scripts and the data that an open script may read.
    pub fn watchers() -> Json {
        json!({ "registrations": [{
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": [{ "globPattern": "**/*.{rpn,cmd,txt,csv,tsv}" }] },
        }] })
    }
}

fn markup_kind(is_markdown: bool) -> MarkupKind {
    if is_markdown {
        MarkupKind::Markdown
    } else {
        MarkupKind::PlainText
    }
}
