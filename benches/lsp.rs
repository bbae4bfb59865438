//! What an editor waits for, through the real server's standard input and output.

#[path = "../tests/lsp/client.rs"]
mod client;

use std::time::Duration;

use client::{Client, URI, position, range};
use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::json;

/// Ten lines with a bit of everything; `N` makes the names of each copy its own.
const STANZA: &str = "\
# The steps that a number takes to reach one.
def steps-N(n) {
  0 while { n 1 != } {
    n 2 mod 0 == if { n 2 div } else { n 3 * 1 + } -> n 1 +
  }
}
27 steps-N 0.5 * -> half-N
[1 2 3] map { half-N + } sum \"total \" swap str concat drop
circle 0-3 2-5 4-1

";

fn script(lines: usize) -> String {
    let copies = 0..lines / STANZA.lines().count();
    copies
        .map(|copy| STANZA.replace('N', &copy.to_string()))
        .collect()
}

/// Types a letter at the start of a line and takes it away again, in turn.
fn edit(criterion: &mut Criterion, name: String, client: &mut Client, line: usize) {
    let mut typed = 0;
    criterion.bench_function(&name, |bencher| {
        bencher.iter(|| {
            let change = json!({ "range": range((line, 0), (line, typed)), "text": "x"[typed..] });
            typed = 1 - typed;
            client.change(URI, json!([change]))
        });
    });
}

fn editor(criterion: &mut Criterion) {
    for lines in [10_000, 100_000] {
        let (mut client, line) = (Client::editing(&script(lines)), lines - 4);
        edit(
            criterion,
            format!("lsp/{lines}/diagnostics"),
            &mut client,
            lines / 2 - 1,
        );
        let screen = json!({ "range": range((line - 50, 0), (line, 0)) });
        for (name, method, params) in [
            ("hover", "hover", json!({ "position": position(line, 5) })),
            (
                "complete a name",
                "completion",
                json!({ "position": position(line, 5) }),
            ),
            (
                "complete anything",
                "completion",
                json!({ "position": position(line, 0) }),
            ),
            ("hints", "inlayHint", screen),
        ] {
            criterion.bench_function(&format!("lsp/{lines}/{name}"), |bencher| {
                bencher.iter(|| client.ask(URI, method, params.clone()));
            });
        }
    }
    // Each of a thousand unknown names is searched for a near miss.
    let mut client = Client::editing(&script(10_000).replace("27 steps", "27 setps"));
    edit(
        criterion,
        "lsp/10000/diagnostics with 1000 slips".into(),
        &mut client,
        9,
    );
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(600))
        .measurement_time(Duration::from_secs(1))
        .sample_size(10);
    targets = editor
}
criterion_main!(benches);
