//! What the server says about one document.

use serde_json::{Value as Json, json};

use crate::client::{Client, URI, range};
use crate::{apply, ask_at, cursor, list, ranges};

#[test]
fn every_problem_is_marked() {
    let text = "1 2 swpa\ndef f { [\ntictactoe OZ. ... ...\nset angle dge\n2 f";
    let found = Client::start().open(URI, text);
    assert_eq!(
        ranges(&found),
        ["0:4-8", "1:6-7", "1:8-9", "2:11-12", "3:10-13"]
    );
    assert_eq!(
        found[0]["message"],
        "unknown word `swpa`\ndid you mean `swap`?"
    );
    assert_eq!(found[0]["severity"], 1);
}

#[test]
fn quick_fixes_mend_the_code() {
    for (broken, mended) in [
        ("1 2 swpa", "1 2 swap"),
        ("1+2*3 print", "1 2 3 * + print"),
        ("2 * (3 + 4)  # sum", "2 3 4 + *  # sum"),
        ("(1 + 2) * 3", "1 2 + 3 *"),
        ("def f(a, b) { }", "def f(a b) { }"),
        ("circle 0-1 --timeot 1", "circle 0-1 --timeout 1"),
    ] {
        let params = json!({ "range": range((0, 0), (1, 0)), "context": { "diagnostics": [] } });
        let actions = Client::editing(broken).ask(URI, "codeAction", params);
        assert_eq!(list(&actions).len(), 1, "{broken}");
        assert_eq!(apply(broken, &actions[0]["edit"]["changes"][URI]), mended);
    }
}

#[test]
fn hover_explains_what_is_under_the_cursor() {
    for (marked, expected) in [
        ("1 2 SW‸AP", "swap ( a b -- b a )"),
        ("1 5‸+", "+ ( "),
        (
            "# Twice `x`.\ndef dup(x) { x x + }\n1 d‸up",
            "dup ( x -- _ )\n```\n\nTwice `x`.",
        ),
        ("# one\ndef f { 1 }\nf‸\n# two\ndef f { 2 }", "one"),
        ("# ![a](b) <i>\ndef f‸ { }", r"!\[a\](b) \<i\>"),
        ("def f(x) { ‸x }", "A local of `f`."),
        ("3 ti‸mes { }", "Runs a block n times."),
        ("ci‸rcle $nope", "Options:\n- `--"),
        ("circle 0-1 --time‸out=1", "--timeout SECONDS"),
        ("(tictactoe ... ... ...) .ne‸xt", "(tictactoe ...) .next"),
        ("set an‸gle deg", "rad|deg"),
        ("5g‸al", "US liquid gallon"),
        ("1L \"uk‸pt\" to", "imperial pint"),
    ] {
        let hover = ask_at("hover", marked);
        let shown = hover["contents"]["value"].as_str().unwrap_or_default();
        assert!(shown.contains(expected), "{marked}: {shown}");
    }
    for marked in ["1‸2", "\"d‸up\"", "1 # d‸up", "no‸pe", "‸"] {
        assert_eq!(ask_at("hover", marked), Json::Null, "{marked}");
    }
}

#[test]
fn a_plain_client_gets_plain_answers() {
    let (mut client, (text, params)) = (Client::with(json!({})), cursor("# a*b\ndef ‸f { }"));
    client.open(URI, &text);
    let expected = json!({ "kind": "plaintext", "value": "f ( -- )\n\na*b" });
    assert_eq!(client.ask(URI, "hover", params)["contents"], expected);
    let symbols = client.ask(URI, "documentSymbol", json!({}));
    assert_eq!(ranges([&symbols[0]["location"]]), ["1:0-9"]);
}

#[test]
fn completion_offers_what_fits() {
    for (marked, expected) in [
        ("1 2 swa‸", "swap"),
        ("tict‸", "tictactoe"),
        ("1 tict‸", ""),
        ("def zed { }\n1 -> zen\nze‸\ndef zero { }", "zed zen"),
        ("def f(zone) {\n  1 -> zip\n  z‸\n}", "zip zone"),
        ("1 -> zen\ncircle $‸", "$zen"),
        ("circle 0-1 --ti‸", "--timeout"),
        ("tictactoe --first ‸", "O X"),
        ("(tictactoe ... ... ...) .ne‸", ".next"),
        ("set angle ‸", "deg rad"),
        ("1 -> zen\n$\"a {ze‸", "zen"),
        ("$\"a {1} swa‸\"", ""),
        ("5km/hou‸", "5km/hour 5km/hours"),
        ("1 4.7koh‸", "4.7kohm 4.7kohms"),
        ("1\n# swa‸", ""),
    ] {
        let found = ask_at("completion", marked);
        let labels = list(&found["items"])
            .iter()
            .map(|item| item["label"].as_str().unwrap());
        assert_eq!(labels.collect::<Vec<_>>().join(" "), expected, "{marked}");
    }
    let item = &ask_at("completion", "\"😀\" -> r\nr.ans‸")["items"][0];
    assert_eq!(ranges([&item["textEdit"]]), ["1:1-5"]);
}

#[test]
fn typing_an_operator_opens_no_menu() {
    for (marked, key, has_menu) in [
        ("1 2 -‸", "-", false),
        ("1 2 /‸", "/", false),
        ("circle -‸", "-", true),
    ] {
        let (text, mut params) = cursor(marked);
        params["context"] = json!({ "triggerKind": 2, "triggerCharacter": key });
        let found = Client::editing(&text).ask(URI, "completion", params);
        assert_eq!(!list(&found["items"]).is_empty(), has_menu, "{marked}");
    }
}

#[test]
fn a_completed_path_has_one_closing_quote() {
    for marked in ["load \"Cargo.t‸\"", "load \"Cargo.t‸"] {
        let edit = &ask_at("completion", marked)["items"][0]["textEdit"];
        assert_eq!(
            apply(&cursor(marked).0, &json!([edit])),
            "load \"Cargo.toml\""
        );
    }
}

#[test]
fn signature_help_follows_the_arguments() {
    for (marked, expected) in [
        ("tictactoe ‸", "ROWS"),
        ("1 (tictactoe\n  --k ‸", "[--k LENGTH]"),
        ("explain tictactoe --k 3 ‸", "ROWS"),
    ] {
        let help = ask_at("signatureHelp", marked);
        let active = help["activeParameter"].as_u64().unwrap() as usize;
        assert_eq!(
            help["signatures"][0]["parameters"][active]["label"],
            expected
        );
    }
    assert_eq!(ask_at("signatureHelp", "(circle 0-1) ‸"), Json::Null);
}

#[test]
fn names_lead_to_their_own_kind() {
    let marked = "1 -> x\ndef f(x) { x }\nx 1 + -> x\ncircle $‸x";
    let found = |method, marked| ranges(list(&ask_at(method, marked)));
    assert_eq!(found("definition", marked), ["0:5-6"]);
    assert_eq!(
        found("references", marked),
        ["0:5-6", "2:0-1", "2:9-10", "3:8-9"]
    );

    let marked = "def f(x) { x } def g(x) { x‸ -> x }";
    assert_eq!(found("definition", marked), ["0:21-22"]);
    let highlights = ask_at("documentHighlight", marked);
    let kinds = Vec::from_iter(list(&highlights).iter().map(|it| it["kind"].clone()));
    assert_eq!(kinds, [3, 2, 3]);
    assert_eq!(
        found("definition", "def f { }\ndef f { }\n‸f"),
        ["0:4-5", "1:4-5"]
    );
}

fn rename(marked: &str, name: &str) -> Result<String, String> {
    let (text, mut params) = cursor(marked);
    (params["newName"], params["textDocument"]) = (name.into(), json!({ "uri": URI }));
    let reply = Client::editing(&text).request("textDocument/rename", params);
    match reply["error"]["message"].as_str() {
        Some(why) => Err(why.into()),
        None => Ok(apply(&text, &reply["result"]["changes"][URI])),
    }
}

#[test]
fn rename_changes_one_name_and_no_meaning() {
    let renamed = rename(
        "1 -> ‸x # x\ndef f(x) { x }\nx.answer \"x\" (circle $x)",
        "größe",
    );
    let expected = "1 -> größe # x\ndef f(x) { x }\ngröße.answer \"x\" (circle $größe)";
    assert_eq!(renamed.unwrap(), expected);
    assert_eq!(
        rename("1 -> x $\"x {‸x:x} `x`\" `{x}`", "y").unwrap(),
        "1 -> y $\"x {y:x} `x`\" `{x}`"
    );
    assert_eq!(
        rename("1 -> y def f(‸x) { x }", "y").unwrap(),
        "1 -> y def f(y) { y }"
    );

    for (marked, name, why) in [
        ("def ‸f { } def g { }", "g", "clash"),
        ("1 -> ‸x 2 -> y", "y", "clash"),
        ("def f(‸a b) { a }", "b", "clash"),
        ("def f(‸a b) { 1 }", "b", "clash"),
        ("1 -> y def f(‸x) { x y }", "y", "clash"),
        ("def ‸f { } def g(a) { f }", "a", "clash"),
        ("def ‸f { }", "DUP", "built-in"),
        ("def ‸f { }", "If", "keyword"),
        ("def ‸f { }", "circle", "command"),
        ("def ‸f { }", "a b", "cannot be a name"),
        ("1 ‸dup", "twice", "your own"),
    ] {
        let refusal = rename(marked, name).unwrap_err();
        assert!(refusal.contains(why), "{marked}: {refusal}");
    }
    assert_eq!(ask_at("prepareRename", "1 ‸dup"), Json::Null);
    assert_eq!(ask_at("prepareRename", "1 -> ‸ab"), range((0, 5), (0, 7)));
}

#[test]
fn the_outline_has_symbols_and_folds() {
    let text =
        "# a\n# b\ndef f {\n  if {\n    1\n  } else {\n    2 }\n}\n\"\"\"\nraw\n\"\"\" -> x 1 -> x";
    let mut client = Client::editing(text);
    let symbols = client.ask(URI, "documentSymbol", json!({}));
    let names = Vec::from_iter(list(&symbols).iter().map(|it| it["name"].clone()));
    assert_eq!(names, ["f", "x"]);
    assert_eq!(symbols[0]["range"], range((2, 0), (7, 1)));

    let folds = client.ask(URI, "foldingRange", json!({}));
    let lines = |fold: &Json| format!("{}-{}", fold["startLine"], fold["endLine"]);
    let folds = Vec::from_iter(list(&folds).iter().map(lines));
    assert_eq!(folds, ["0-1", "2-6", "3-4", "5-6", "8-9"]);
}

#[test]
fn semantic_tokens_know_what_names_are() {
    let text = "def dup(x) { x 5+ abs } # c\n(circle if --timeout=$no) .answer -> g\n\"\"\"\nraw\n\"\"\" dup";
    let mut client = Client::editing(text);
    let types = client.offer["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    let decode = |tokens: Json| {
        let (data, mut line, mut column): (Vec<usize>, _, _) = (
            serde_json::from_value(tokens["data"].clone()).unwrap(),
            0,
            0,
        );
        let spelt = data.chunks(5).map(|token| {
            line += token[0];
            column = token[1] + if token[0] == 0 { column } else { 0 };
            let word = &text.lines().nth(line).unwrap()[column..column + token[2]];
            format!("{word}:{}", types[token[3]].as_str().unwrap())
        });
        spelt.collect::<Vec<_>>().join(" ")
    };
    let raw_end = "raw:string \"\"\":string dup:function";
    assert_eq!(
        decode(client.ask(URI, "semanticTokens/full", json!({}))),
        "def:keyword dup:function x:parameter x:parameter 5:number +:operator abs:function \
         # c:comment circle:macro if:string --timeout=$:enumMember .answer:property ->:keyword \
         g:variable \"\"\":string "
            .to_string()
            + raw_end
    );
    let part = json!({ "range": range((3, 0), (5, 0)) });
    assert_eq!(
        decode(client.ask(URI, "semanticTokens/range", part)),
        raw_end
    );
}

#[test]
fn formatting_edits_only_the_lines_that_change() {
    let params = json!({ "options": { "tabSize": 8, "insertSpaces": false } });
    let format = |text| Client::editing(text).ask(URI, "formatting", params.clone());
    for (untidy, tidy, count) in [
        ("1\r\n\"😀\"  2\r\n3", "1\r\n\"😀\" 2\r\n3\r\n", 2),
        ("1\r2\n\n \n", "1\n2\n", 3),
        ("1\n", "1\n", 0),
    ] {
        let edits = format(untidy);
        assert_eq!(
            (apply(untidy, &edits).as_str(), list(&edits).len()),
            (tidy, count)
        );
    }
    assert_eq!(format("1  ["), Json::Null);
}
