#![no_main]

use reckon::budget::Budget;
use reckon::check::Script;
use reckon::host::{Sandbox, Style};
use reckon::{Session, Tier};
use reckon_fuzz::{BUDGET, may_leave_folder};

/// Words whose results differ from run to run.
const UNREPEATABLE: [&str; 6] = ["random", "shuffle", "now", "today", "time", "explain"];

libfuzzer_sys::fuzz_target!(|code: &str| {
    let words = code.to_lowercase().replace("times", "");
    if may_leave_folder(code) || UNREPEATABLE.iter().any(|word| words.contains(word)) {
        return;
    }
    // Code with a deadline is never compiled, so the interpreter first shows that the script ends.
    if let Some(expected) = run(code, Tier::Interpreted, Budget::default().within(BUDGET)) {
        assert_eq!(run(code, Tier::Eager, Budget::default()), Some(expected));
    }
});

/// The output and the error, unless the run was stopped.
fn run(code: &str, tier: Tier, budget: Budget) -> Option<(String, Option<String>)> {
    let (mut session, host) = (Session::default(), Sandbox::new(budget, Style::default()));
    session.set_tier(tier);
    let outcome = session.run(code, &Script::named("<code>"), &host);
    match outcome.and_then(|_| session.print_stack(&host)) {
        Err(error) if error.stop.is_some() => None,
        outcome => Some((
            host.take_output(),
            outcome.err().map(|error| error.render(false)),
        )),
    }
}
