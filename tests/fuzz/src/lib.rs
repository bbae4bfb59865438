//! What the fuzz targets share: a host that checks all that it is given, and a solver's workout.

use std::path::Path;
use std::time::Duration;

use cpu_time::ProcessTime;
use reckon::budget::{Budget, Stop};
use reckon::check::Script;
use reckon::diagnostic::Result;
use reckon::host::{Host, Style};
use reckon::report::{Report, is_control};
use reckon::{Session, Value};

pub const BUDGET: Duration = Duration::from_millis(15);

/// Far past the budget, even with the cost of measuring coverage.
const OVERRUN: Duration = Duration::from_millis(1_500);

/// A host with a small budget, on which every file holds the same text.
pub struct Bench<'a> {
    file: &'a str,
    budget: Budget,
    style: Style,
    started: ProcessTime,
}

impl<'a> Bench<'a> {
    pub fn new(file: &'a str, style: Style) -> Self {
        let (budget, started) = (Budget::default().within(BUDGET), ProcessTime::now());
        Self {
            file,
            budget,
            style,
            started,
        }
    }
}

impl Drop for Bench<'_> {
    fn drop(&mut self) {
        assert!(self.started.elapsed() < OVERRUN, "the budget was overrun");
    }
}

impl Host for Bench<'_> {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn style(&self) -> Style {
        self.style
    }

    fn args(&self) -> &[String] {
        &[]
    }

    fn print(&self, text: &str) -> Result<()> {
        if self.style.json {
            serde_json::from_str::<serde::de::IgnoredAny>(text).expect("the output is JSON");
            assert_inert(text);
        }
        Ok(self.budget.charge(text.len() as u64)?)
    }

    fn show(&self, report: &Report) -> Result<()> {
        assert_inert(&report.to_string());
        Ok(())
    }

    fn read(&self, _: &Path) -> Result<String> {
        Ok(self.file.to_owned())
    }

    fn input(&self) -> Result<String> {
        Ok(self.file.to_owned())
    }

    fn write(&self, _: &Path, _: &str, _: bool) -> Result<()> {
        Err(Stop::Effect.into())
    }
}

/// Whether `code` may name a file outside the working folder. Analysis reads real files.
pub fn may_leave_folder(code: &str) -> bool {
    let code = code.to_lowercase();
    code.contains(['/', '\\']) && ["load", "read", "@"].iter().any(|way| code.contains(way))
}

fn assert_inert(text: &str) {
    let restyles = |character| character != '\n' && is_control(character);
    assert!(!text.contains(restyles), "a control character in {text:?}");
}

/// The value, if there is one. An error must be fit to show.
pub fn inspect<T>(outcome: Result<T>) -> Option<T> {
    outcome
        .inspect_err(|error| {
            assert_inert(&error.render(false));
            error.to_json();
        })
        .ok()
}

/// Runs a solver on `input`: a line of arguments, then the text of any file that they name.
///
/// If it has an answer, it is explained, its fields are read, and its `input` field must give the
/// same answer again.
pub fn solve(command: &str, input: &str) {
    let (arguments, file) = input.split_once('\n').unwrap_or((input, ""));
    let (mut session, script) = (Session::default(), Script::named("<code>"));
    let mut run = |code: &str, style| {
        session.run(code, &script, &Bench::new(file, style))?;
        Ok(session.stack().last().cloned())
    };
    let (plain, width) = (Style::default(), [80, 40, 7][input.len() % 3]);
    let explained = format!("explain {command} {arguments}");
    if inspect(run(&explained, Style { width, ..plain })).is_none() {
        return;
    }
    let printed = run(
        "ans dup print",
        Style {
            json: true,
            ..plain
        },
    );
    let result = inspect(printed).flatten();
    let Some(result) = result
        .as_ref()
        .and_then(Value::downcast::<reckon::value::Record>)
    else {
        return;
    };
    let options = &result.options;
    let again = format!(".input -> it  ({command} $it {options}) .answer ans .answer == assert");
    if let Err(error) = run(&again, plain) {
        let is_late = error.stop.is_some() || error.message.contains("timeout");
        assert!(
            is_late,
            "the input does not read back: {}",
            error.render(false)
        );
    }
}
