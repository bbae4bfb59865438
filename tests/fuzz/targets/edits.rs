//! A document, then its edits, each after a `§`: four digits for the range, and the new text.
#![no_main]

use std::io::{Cursor, Write};

use gen_lsp_types::{Position, Range};
use reckon::lsp::{Buffer, Encoding, serve};
use reckon_fuzz::may_leave_folder;
use serde_json::{Value as Json, json};

const REQUESTS: &str = "codeAction completion definition documentHighlight documentSymbol \
    foldingRange formatting hover inlayHint prepareRename references rename semanticTokens/full \
    semanticTokens/range signatureHelp";

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (encoding, encoding_name) = [
        (Encoding::Utf8, "utf-8"),
        (Encoding::Utf16, "utf-16"),
        (Encoding::Utf32, "utf-32"),
    ][input.len() % 3];
    let mut parts = input.split('§').take(5);
    let first = parts.next().unwrap_or_default();
    let (mut text, mut client) = (
        Buffer::new(first.to_owned().into(), encoding),
        Client::default(),
    );
    let capabilities = json!({ "general": { "positionEncodings": [encoding_name] } });
    client.request("initialize", json!({ "capabilities": capabilities }));
    let document =
        json!({ "uri": "untitled:1", "languageId": "reckon", "version": 1, "text": first });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let mut strays = may_leave_folder(first);

    for (range, new) in parts.filter_map(edit) {
        text.replace(range, new);
        assert_as_if_fresh(&text, encoding);
        strays |= may_leave_folder(text.as_str());
        let params = json!({
            "textDocument": { "uri": "untitled:1", "version": 2 },
            "contentChanges": [{ "range": range, "text": new }],
            "range": range,
            "position": range.start,
            "newName": new,
            "options": { "tabSize": 2, "insertSpaces": true },
            "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false },
        });
        client.notify("textDocument/didChange", params.clone());
        for method in REQUESTS.split(' ') {
            client.request(&format!("textDocument/{method}"), params.clone());
        }
    }
    if !strays {
        client.request("shutdown", Json::Null);
        let mut replies = Vec::new();
        assert!(serve(Cursor::new(client.sent), &mut replies).unwrap());
        let replies = String::from_utf8(replies).unwrap();
        assert!(
            !replies.contains("\"code\":-3260"),
            "a request was not understood: {replies}"
        );
    }
});

fn edit(part: &str) -> Option<(Range, &str)> {
    let (digits, new) = part.split_at_checked(4)?;
    let digit = |index: usize| u32::from(digits.as_bytes()[index].wrapping_sub(b'0'));
    let position = |index| Position::new(digit(index), digit(index + 1));
    Some((Range::new(position(0), position(2)), new))
}

/// An edited text must have the lines of one that is read anew.
fn assert_as_if_fresh(text: &Buffer, encoding: Encoding) {
    let fresh = Buffer::new(text.as_str().to_owned().into(), encoding);
    for offset in (0..=text.as_str().len()).step_by(3) {
        let position = fresh.position(offset);
        assert_eq!(text.position(offset), position);
        assert!(text.offset(position) <= offset);
    }
}

#[derive(Default)]
struct Client {
    sent: Vec<u8>,
}

impl Client {
    fn request(&mut self, method: &str, params: Json) {
        let id = self.sent.len();
        self.send(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }));
    }

    fn notify(&mut self, method: &str, params: Json) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn send(&mut self, message: Json) {
        let body = message.to_string();
        write!(self.sent, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }
}
