//! `reckon lsp`, driven as an editor drives it.

mod client;
mod edits;
mod features;
mod files;
mod hints;
mod protocol;

use client::{Client, position};
use serde_json::{Value as Json, json};

/// `marked` without its `‸`, and the parameters that point there.
fn cursor(marked: &str) -> (String, Json) {
    let (before, after) = marked.split_once('‸').unwrap();
    let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
    let place = position(before.matches('\n').count(), column);
    let params = json!({ "position": place, "context": { "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false } });
    (format!("{before}{after}"), params)
}

/// The result of a request at the `‸` of a new document.
fn ask_at(method: &str, marked: &str) -> Json {
    let (text, params) = cursor(marked);
    Client::editing(&text).ask(client::URI, method, params)
}

/// The `range` of each item, as `LINE:START-END`.
fn ranges<'a>(items: impl IntoIterator<Item = &'a Json>) -> Vec<String> {
    let short = |item: &Json| {
        let (start, end) = (&item["range"]["start"], &item["range"]["end"]);
        format!(
            "{}:{}-{}",
            start["line"], start["character"], end["character"]
        )
    };
    items.into_iter().map(short).collect()
}

fn list(array: &Json) -> &[Json] {
    array.as_array().unwrap()
}

/// `text` after `edits`, which are in order.
fn apply(text: &str, edits: &Json) -> String {
    let mut text = reckon::lsp::Buffer::new(text.to_string().into(), Default::default());
    for edit in list(edits).iter().rev() {
        let range = serde_json::from_value(edit["range"].clone()).unwrap();
        text.replace(range, edit["newText"].as_str().unwrap());
    }
    text.as_str().into()
}
