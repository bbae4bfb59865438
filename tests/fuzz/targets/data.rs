#![no_main]

use reckon::Session;
use reckon::check::Script;
use reckon::host::Style;
use reckon_fuzz::{Bench, inspect};

/// Each way to read a text, with what must hold of the value if there is one.
const READERS: [(&str, &str); 7] = [
    ("json", "x to-json json x == assert"),
    ("csv", "x print"),
    ("records", "x table x to-csv print"),
    ("number", "x str number drop"),
    ("numbers", "x print"),
    ("date", "x str date x == assert"),
    ("\"a1 b2\" swap matches", "x print"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (reader, check) in READERS {
        let (mut session, script) = (Session::default(), Script::named("<code>"));
        let host = Bench::new(text, Style::default());
        let code = format!("\"file\" read {reader} -> x");
        if inspect(session.run(&code, &script, &host)).is_some()
            && let Err(error) = session.run(check, &script, &host)
        {
            assert!(
                error.stop.is_some() || error.is_limit,
                "{}",
                error.render(false)
            );
        }
    }
});
