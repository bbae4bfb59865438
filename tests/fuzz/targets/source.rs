#![no_main]

use reckon::Session;
use reckon::check::Script;
use reckon::commands::takes;
use reckon::host::{Style, Unsaved};
use reckon::ide::{self, Analyser};
use reckon::syntax::{LexedStatement, Splitter, format};
use reckon_fuzz::{BUDGET, Bench, inspect, may_leave_folder};

libfuzzer_sys::fuzz_target!(|code: &str| {
    runs(code);
    splits_alike_when_streamed(code);
    formats_once_and_for_all(code);
    if !may_leave_folder(code) {
        checks(code);
    }
});

/// Goes on after an error, as the REPL does.
fn runs(code: &str) {
    let json = code.len().is_multiple_of(4);
    let host = Bench::new(
        "1 2\n",
        Style {
            json,
            ..Style::default()
        },
    );
    let (mut session, mut splitter) = (Session::default(), Splitter::default());
    let script = Script::named("<code>");
    while let Some(piece) = splitter.next(code) {
        inspect(session.run(piece.text, &script, &host));
    }
    inspect(session.print_stack(&host));
}

fn checks(code: &str) {
    let (text, script) = (code.to_owned().into(), Script::named("<code>"));
    let analysis = Analyser::within(BUDGET).analyse(text, &script, &Unsaved::default());
    for problem in analysis.problems.iter().take(3) {
        inspect::<()>(Err(problem.diagnostic.clone()));
    }
}

fn formats_once_and_for_all(code: &str) {
    let kinds = |text: &str| Vec::from_iter(ide::tokens(text, 0).iter().map(|token| token.class));
    if let Ok(tidy) = format(code, "<code>", takes) {
        assert_eq!(kinds(&tidy), kinds(code));
        assert_eq!(format(&tidy, "<code>", takes).ok(), Some(tidy));
    }
}

fn splits_alike_when_streamed(code: &str) {
    let facts =
        |piece: LexedStatement| (piece.first_line, piece.text.to_owned(), piece.tokens.len());
    let (mut whole, mut splitter) = (Vec::new(), Splitter::default());
    while let Some(piece) = splitter.next(code) {
        whole.push(facts(piece));
    }

    let (mut streamed, mut splitter, mut text) = (Vec::new(), Splitter::default(), String::new());
    for line in code.split_inclusive('\n') {
        splitter.forget(&mut text);
        text.push_str(line);
        while let Some(piece) = line
            .ends_with('\n')
            .then(|| splitter.next_whole(&text))
            .flatten()
        {
            streamed.push(facts(piece));
        }
    }
    splitter.forget(&mut text);
    while let Some(piece) = splitter.next(&text) {
        streamed.push(facts(piece));
    }
    assert_eq!(whole, streamed);
}
