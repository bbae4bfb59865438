//! The connection's life, errors, cancellation and positions.

use serde_json::{Value as Json, json};

use crate::client::{Client, URI, position, range};
use crate::ranges;

fn code(reply: Json) -> Option<i64> {
    reply["error"]["code"].as_i64()
}

#[test]
fn the_connection_has_a_beginning_and_an_end() {
    let mut client = Client::spawn();
    assert_eq!(code(client.request("shutdown", Json::Null)), Some(-32002));
    client.result("initialize", json!({ "capabilities": {} }));
    assert_eq!(code(client.request("initialize", json!({}))), Some(-32600));
    assert_eq!(
        client.request("shutdown", Json::Null).get("result"),
        Some(&Json::Null)
    );
    assert_eq!(
        code(client.request("textDocument/hover", json!({}))),
        Some(-32600)
    );
    client.notify("exit", Json::Null);
    assert_eq!(client.status(), Some(0));
}

#[test]
fn leaving_without_shutdown_is_a_failure() {
    let mut client = Client::start();
    client.notify("exit", Json::Null);
    assert_eq!(client.status(), Some(1));
    assert_eq!(Client::editing("while { true } { }").status(), Some(1));
}

#[test]
fn the_server_outlives_bad_messages() {
    let mut client = Client::editing("1 dup");
    let at = |uri, place| json!({ "textDocument": { "uri": uri }, "position": place });
    let mut refusal = |method, params| code(client.request(method, params));
    assert_eq!(refusal("textDocument/levitate", json!({})), Some(-32601));
    assert_eq!(refusal("$/levitate", Json::Null), Some(-32601));
    assert_eq!(refusal("textDocument/hover", json!([1])), Some(-32602));
    assert_eq!(
        refusal("textDocument/hover", at(URI, json!(-1))),
        Some(-32602)
    );
    assert_eq!(
        refusal("textDocument/hover", at("file:///closed", position(0, 0))),
        Some(-32602)
    );

    for (body, id, expected) in [
        (r#"{"id": 1, "meth"#, Json::Null, -32700),
        ("", Json::Null, -32700),
        ("[]", Json::Null, -32600),
        (r#"{"id": [], "method": "a"}"#, Json::Null, -32600),
        (r#"{"id": "x", "method": 5}"#, json!("x"), -32600),
        (r#"{"id": 1.5, "method": "a"}"#, json!(1.5), -32600),
    ] {
        client.send(&[body.into()]);
        let reply = client.receive(|message| message.get("id") == Some(&id));
        assert_eq!(code(reply), Some(expected), "{body}");
    }
    client.notify("levitate", Json::Null);
    client.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    client.notify("$/cancelRequest", json!({ "id": 999 }));
    assert!(
        client
            .result("textDocument/hover", at(URI, position(0, 3)))
            .is_object()
    );
}

#[test]
fn the_server_finds_its_place_after_a_bad_header() {
    let mut client = Client::start();
    for frame in [
        "Content-Length: x\r\n\r\n{}",
        "Content-Length:1\r\n\r\n{ }",
        "junk\n",
    ] {
        client.send_raw(frame);
        assert_eq!(code(client.request("levitate", Json::Null)), Some(-32601));
    }
    client.send_raw("Content-Length: 999999999999999\r\n\r\n{}");
    assert_eq!(client.status(), Some(1));
}

#[test]
fn a_reply_is_never_answered() {
    let mut client = Client::start();
    client.send(&[json!({ "id": null, "error": { "code": -32700, "message": "" } }).to_string()]);
    client.result("shutdown", Json::Null);
    assert_eq!(client.unread, [] as [Json; 0]);
}

#[test]
fn a_cancelled_request_gets_one_reply() {
    let mut client = Client::start();
    // The analysis of a long document keeps the request in the queue.
    let text = "1 drop\n".repeat(20_000);
    let item = json!({ "uri": URI, "languageId": "reckon", "version": 0, "text": text });
    let params = json!({ "textDocument": { "uri": URI }, "range": range((0, 0), (9, 0)) });
    let messages = [
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": item } }),
        json!({ "id": "hints", "method": "textDocument/inlayHint", "params": params }),
        json!({ "method": "$/cancelRequest", "params": { "id": "hints" } }),
    ];
    client.send(&messages.map(|message| message.to_string()));
    assert_eq!(code(client.receive(|it| it["id"] == "hints")), Some(-32800));
    client.result("shutdown", Json::Null);
    assert!(client.unread.iter().all(|it| it["id"] != "hints"));
}

#[test]
fn a_request_set_aside_is_answered_before_shutdown() {
    let mut client = Client::editing("while { true } { }");
    let params = json!({ "textDocument": { "uri": URI }, "range": range((0, 0), (9, 0)) });
    let hints = json!({ "id": "hints", "method": "textDocument/inlayHint", "params": params });
    client.send(&[hints.to_string()]);
    client.result("shutdown", Json::Null);
    assert!(client.unread.iter().any(|it| it["id"] == "hints"));
}

#[test]
fn columns_count_what_was_agreed() {
    let text = "1\r\n\"é😀\" swpa\r2";
    for (offered, agreed, start) in [
        (json!(null), "utf-16", 6),
        (json!(["utf-7", "utf-8", "utf-16"]), "utf-8", 9),
        (json!(["utf-32"]), "utf-32", 5),
    ] {
        let mut client = Client::with(json!({ "general": { "positionEncodings": offered } }));
        assert_eq!(client.offer["positionEncoding"], agreed);
        let culprit = format!("1:{start}-{}", start + 4);
        assert_eq!(ranges(&client.open(URI, text)), [culprit]);
        let changes = json!([
            { "range": range((1, start + 2), (1, 99)), "text": "ap" },
            { "range": range((2, 0), (99, 0)), "text": "no" },
        ]);
        assert_eq!(ranges(&client.change(URI, changes)), ["2:0-2"]);
    }
}

#[test]
fn a_document_can_be_replaced_and_closed() {
    let mut client = Client::editing("1");
    let found = client.change(URI, json!([{ "text": "\u{feff}1 nope" }]));
    assert_eq!(ranges(&found), ["0:3-7"]);
    client.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": URI } }),
    );
    assert!(client.diagnostics(URI).is_empty());
}

#[test]
fn every_request_is_answered_everywhere_in_broken_code() {
    let text =
        "# é\ndef f(a a) { a.b 5+ (circle $a --k=\n\"😀\" ] -> \n\"\"\"\nx\n\"\"\" load @ {\"\\";
    let mut client = Client::editing(text);
    let methods = "hover completion signatureHelp definition references documentHighlight \
        prepareRename codeAction inlayHint semanticTokens/range";
    for (line, content) in text.split('\n').chain([""]).enumerate() {
        for column in 0..content.len() + 2 {
            let params = json!({
                "position": position(line, column),
                "range": range((line, column), (line + 1, column)),
                "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
            });
            for method in methods.split_whitespace() {
                client.ask(URI, method, params.clone());
            }
        }
    }
}

#[test]
fn a_client_is_offered_only_what_it_declared() {
    let mut bare = Client::with(json!({}));
    assert_eq!(bare.offer["codeActionProvider"], false);
    assert_eq!(bare.offer["renameProvider"], true);
    bare.open(URI, "swpa");
    let params =
        json!({ "range": crate::client::range((0, 0), (0, 4)), "context": { "diagnostics": [] } });
    assert_eq!(bare.ask(URI, "codeAction", params), json!([]));
    assert_eq!(
        Client::start().offer["renameProvider"]["prepareProvider"],
        true
    );
}

#[test]
fn a_lone_surrogate_does_not_lose_the_edit() {
    let mut client = Client::editing("");
    let params = json!({ "textDocument": { "uri": URI, "version": 1 }, "contentChanges": [{ "text": "\"HERE\" oops" }] });
    let change = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params });
    client.send(&[change
        .to_string()
        .replace("HERE", r"\uD83D\ud83d\ude00\\\\ud800\udc00")]);
    assert_eq!(crate::ranges(&client.diagnostics(URI)), ["0:14-18"]);
}
