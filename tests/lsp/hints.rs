//! Inlay hints, and the run behind them.

use serde_json::{Value as Json, json};

use crate::client::{Client, URI, range};
use crate::{cursor, list};

/// `text` with each hint written in, between `«` and `»`.
fn with_hints(text: &str, hints: &Json) -> String {
    let edit = |hint: &Json| {
        let (at, label) = (&hint["position"], hint["label"].as_str().unwrap());
        json!({ "range": { "start": at, "end": at }, "newText": format!("«{label}»") })
    };
    crate::apply(text, &list(hints).iter().map(edit).collect())
}

fn everything() -> Json {
    json!({ "range": range((0, 0), (1_000, 0)) })
}

#[track_caller]
fn shows(expected: &str) {
    let text: String = expected.split(['«', '»']).step_by(2).collect();
    let is_expected = |hints: &Json| with_hints(&text, hints) == expected;
    let hints = Client::editing(&text).ask_until("inlayHint", everything(), is_expected);
    assert_eq!(with_hints(&text, &hints), expected);
}

#[test]
fn hints_show_effects_stacks_and_answers() {
    shows(
        "def sq«( _ -- _ )» { dup * }\n\
         def hypot(a b)«( a b -- _ )» {\n  a sq b sq + sqrt\n}\n\
         3 4«⇒ 3 4»  # legs\n\n\
         hypot -> c«c = 5»\n\
         c \"\\u{1b}\" print«prints ␛  ⇒ 5»\n\
         tictactoe OX. ... ...«answer: FIRST»\n\
         set precision 3\n\
         pi [1\n2]«⇒ 5 ≈3.14 [1 2]»\n\
         clear«⇒ empty»",
    );
}

#[test]
fn a_broken_line_does_not_hide_the_rest() {
    shows("1«⇒ 1»\n2 swpa\ndef f { oops }\n3«⇒ 1 3»");
    shows("1«⇒ 1»\n0 /«fails: division by zero»\n2 +«⇒ 3»");
}

#[test]
fn past_an_effect_or_the_budget_the_depth_is_shown() {
    shows("1«⇒ 1»\n\"-\" read«depth 2»\nlen«depth 2»");
    shows("1«⇒ 1»\nargs 0 nth«depth 2»\n[] unpack\n2");
    shows("1«⇒ 1»\n0 while { dup 0 >= } { 1 + }«depth 2»\ndrop«depth 1»");
    shows("1«⇒ 1»\n9 9000000 ^ 7 9000000 ^ gcd«depth 2»");
}

#[test]
fn a_run_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved.rpn");
    shows(&format!("1«⇒ 1»\nsave {file:?}\n2«depth 2»"));
    assert!(!file.exists());
}

#[test]
fn an_early_answer_is_followed_by_a_refresh() {
    let mut client = Client::editing("1\nwhile { true } { }");
    client.ask(URI, "inlayHint", everything());
    client.receive(|message| message["method"] == "workspace/inlayHint/refresh");
    let hints = client.ask(URI, "inlayHint", json!({ "range": range((0, 0), (1, 0)) }));
    assert_eq!(with_hints("1", &hints), "1«⇒ 1»");
}

#[test]
fn hovering_on_a_solver_shows_its_report() {
    for marked in ["tic‸tactoe OX. ... ...", "(tictactoe O‸X. ... ...) -> game"] {
        let (text, params) = cursor(marked);
        let has_report = |hover: &Json| {
            let shown = hover["contents"]["value"].as_str();
            shown.is_some_and(|it| it.starts_with("```text\nFIRST\n  ") && it.contains('X'))
        };
        let hover = Client::editing(&text).ask_until("hover", params, has_report);
        assert!(has_report(&hover), "{hover}");
    }
}

#[test]
fn a_client_that_cannot_refresh_waits_for_its_hints() {
    let mut client = Client::with(json!({}));
    // Runs take turns, so the second starts only when the first has used up its time.
    client.open("untitled:endless", "while { true } { }");
    client.open(URI, "1");
    let hints = client.ask(URI, "inlayHint", everything());
    assert_eq!(with_hints("1", &hints), "1«⇒ 1»");
}

#[cfg(target_os = "linux")]
#[test]
fn runs_keep_to_their_memory() {
    let mut client = Client::with(json!({}));
    client.open(URI, "");
    for text in [
        "1 40000000 range reverse sum",
        "\"ab\" 40 times { dup concat }",
        "1 9000000 range 20 times { dup concat }",
        "[] 1e9 times { \"\" 9000000 pad append }",
    ] {
        for _ in 0..4 {
            assert!(client.change(URI, json!([{ "text": text }])).is_empty());
        }
        client.ask(URI, "inlayHint", everything());
    }
    assert!(client.peak_memory() < 500_000, "{}", client.peak_memory());
}
