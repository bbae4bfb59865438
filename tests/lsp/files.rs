//! Documents that load or read other files.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::client::{Client, range};
use crate::{apply, cursor, list, ranges};

const LIBRARY: &str = "# Squares.\ndef sq { dup * }\n";

/// A folder that holds `my lib.rpn`, and its URI.
fn project() -> (TempDir, String) {
    let folder = tempfile::Builder::new().prefix("a é#").tempdir().unwrap();
    fs::write(folder.path().join("my lib.rpn"), LIBRARY).unwrap();
    let path = folder.path().canonicalize().unwrap();
    let uri = format!("file://{}", path.display()).replace("a é#", "a%20%C3%A9%23");
    (folder, uri)
}

#[test]
fn names_from_a_loaded_file_resolve() {
    let (_folder, root) = project();
    let (main, library) = (
        format!("{root}/unsaved.rpn"),
        format!("{root}/my%20lib.rpn"),
    );
    let (mut client, (text, params)) = (Client::start(), cursor("load \"my lib.rpn\"\n3 s‸q"));
    assert!(client.open(&main, &text).is_empty());

    let expected = json!([{ "uri": library, "range": range((1, 4), (1, 6)) }]);
    assert_eq!(client.ask(&main, "definition", params.clone()), expected);
    assert!(
        client
            .ask(&main, "hover", params)
            .to_string()
            .contains("Squares.")
    );
    assert_eq!(
        client.ask(&main, "definition", cursor("load \"m‸").1)[0]["uri"],
        library
    );
}

#[test]
fn a_loader_follows_the_unsaved_text_of_what_it_loads() {
    let (_folder, root) = project();
    let (main, library) = (format!("{root}/main.rpn"), format!("{root}/my%20lib.rpn"));
    let mut client = Client::start();
    client.open(&main, "load \"my lib.rpn\"\n3 sq");
    client.open(&library, LIBRARY);
    client.change(&library, json!([{ "text": "\ndef cube { oops }" }]));

    let found = client.diagnostics(&main);
    assert_eq!(ranges(&found), ["0:5-17", "1:2-4"]);
    assert!(
        found[0]["message"]
            .as_str()
            .unwrap()
            .starts_with("my lib.rpn:2:12: ")
    );
    let origin = json!({ "uri": library, "range": range((1, 11), (1, 15)) });
    assert_eq!(found[0]["relatedInformation"][0]["location"], origin);

    client.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": library } }),
    );
    assert!(client.diagnostics(&main).is_empty());
}

#[test]
fn a_loader_is_coloured_again_when_what_it_loads_changes() {
    let (_folder, root) = project();
    let mut client =
        Client::with(json!({ "workspace": { "semanticTokens": { "refreshSupport": true } } }));
    client.open(&format!("{root}/main.rpn"), "load \"my lib.rpn\"\n3 cube");
    client.open(&format!("{root}/my%20lib.rpn"), "def cube { 3 ^ }");
    client.receive(|message| message["method"] == "workspace/semanticTokens/refresh");
}

#[test]
fn a_change_on_disk_is_noticed() {
    let (folder, root) = project();
    let (mut client, main) = (Client::start(), format!("{root}/main.rpn"));
    let wires = "0-3\n".repeat(500);
    fs::write(folder.path().join("wires.txt"), format!("{wires}2-x")).unwrap();
    assert_eq!(ranges(&client.open(&main, "circle @wires.txt")), ["0:7-17"]);
    fs::write(folder.path().join("wires.txt"), wires).unwrap();
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert!(client.diagnostics(&main).is_empty());
}

#[test]
fn a_huge_data_file_is_left_unchecked() {
    let (folder, root) = project();
    for (bytes, faults) in [(1_000, 1), (10_000_001, 0)] {
        fs::write(folder.path().join("wires.txt"), "x".repeat(bytes)).unwrap();
        let found = Client::start().open(&format!("{root}/main.rpn"), "circle @wires.txt");
        assert_eq!(found.len(), faults);
    }
}

#[test]
fn rename_reaches_the_loaded_file_and_its_other_open_loaders() {
    let (_folder, root) = project();
    let uri = |name| format!("{root}/{name}.rpn");
    let (mut client, (text, mut params)) = (Client::start(), cursor("load \"my lib.rpn\"\n3 s‸q"));
    client.open(&uri("main"), &text);
    client.open(&uri("other"), "load \"my lib.rpn\"\n2 sq sq -> taken");
    client.open(&uri("stranger"), "def sq { }");
    assert_eq!(
        list(&client.ask(&uri("main"), "references", params.clone())).len(),
        4
    );

    params["newName"] = "square".into();
    let changes = client.ask(&uri("main"), "rename", params.clone())["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), 3);
    assert_eq!(ranges(list(&changes[uri("other")])), ["1:2-4", "1:5-7"]);
    assert_eq!(
        apply(LIBRARY, &changes[uri("my%20lib")]),
        LIBRARY.replace("sq ", "square ")
    );

    (params["newName"], params["textDocument"]) = ("taken".into(), json!({ "uri": uri("main") }));
    assert_eq!(
        client.request("textDocument/rename", params)["error"]["code"],
        -32803
    );
}

#[test]
fn rename_reads_a_closed_file_again() {
    let (folder, root) = project();
    let (main, library) = (format!("{root}/main.rpn"), format!("{root}/my%20lib.rpn"));
    let (mut client, (text, mut params)) = (Client::start(), cursor("load \"my lib.rpn\"\n3 s‸q"));
    client.open(&main, &text);
    let changed = "# Squares.\ndef cube { 3 ^ }\ndef sq { dup * }\n";
    fs::write(folder.path().join("my lib.rpn"), changed).unwrap();
    params["newName"] = "square".into();
    let changes = client.ask(&main, "rename", params)["changes"].take();
    assert_eq!(
        apply(changed, &changes[library]),
        changed.replace("sq ", "square ")
    );
}
