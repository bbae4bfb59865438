//! Runs a file with no effects, to show the values that each statement leaves.

use std::fmt::Write;
use std::rc::Rc;

use super::{Next, Session, SessionState};
use crate::budget::Budget;
use crate::check::{OpKind, Script, Variable};
use crate::commands::Invocation;
use crate::diagnostic::Result;
use crate::host::{Host, Overlay, Unsaved};
use crate::report::{Report, elide, printable};
use crate::syntax::{LexedStatement, Splitter};
use crate::value::{Context, Value};

/// How many cells a stack or a value may take.
const ROOM: usize = 60;

/// How wide a solver's report is, and how many of its lines are kept.
const REPORT_WIDTH: usize = 72;
const REPORT_LINES: usize = 60;

/// What a run shows at one place in a file.
#[derive(Debug)]
pub enum Finding {
    /// What the statement that ends here did, in one line.
    Step(String),
    /// The answer and the evidence of the solver whose name starts here.
    Report(String),
}

/// A solver whose report can wait until every statement has run.
struct PendingReport {
    offset: usize,
    call: Rc<Invocation>,
    /// Its result, if a command line left it in `ans`.
    result: Option<Value>,
    state: SessionState,
}

/// Runs `text` until it ends, needs the outside world or is stopped by `budget`, and gives `found`
/// each finding with its offset. As in the REPL, a statement that fails changes nothing.
pub fn dry_run(
    text: &str,
    script: &Script,
    unsaved: &Unsaved,
    budget: impl Fn() -> Budget,
    mut found: impl FnMut(usize, Finding),
) {
    let (mut session, mut splitter) = (Session::default(), Splitter::default());
    let (host, mut solvers, mut has_failed) = (Overlay::new(budget(), unsaved), Vec::new(), false);
    while let Some(lexed) = splitter.next(text) {
        let outcome = session.run_statement(&lexed, script, &host);
        let Some(last) = lexed.tokens.last() else {
            continue;
        };
        session.forget_history();
        let output = host.sandbox.take_output();
        if host.args_read.get() || matches!(outcome, Ok(Next::Quit)) {
            break;
        }
        let step = outcome.and_then(|_| {
            session.find_solvers(&lexed, &mut solvers);
            session.describe(&output, &host)
        });
        let step = match step {
            Ok(step) => step,
            Err(error) if error.stop.is_some() => break,
            // A later failure may be only a result of the first.
            Err(_) if has_failed => None,
            Err(error) => {
                has_failed = true;
                Some(format!(
                    "fails: {}",
                    printable(&elide(&error.message, 2 * ROOM))
                ))
            }
        };
        if let Some(step) = step {
            found(lexed.offset + last.span.end(), Finding::Step(step));
        }
        if host.budget().charge_items(500).is_err() {
            break;
        }
    }
    drop(session);

    let host = Overlay::new(budget(), unsaved);
    for solver in solvers {
        if let Ok(report) = solver.report(&host) {
            found(solver.offset, Finding::Report(report));
        }
    }
}

impl Session {
    /// What the latest statement printed, stored and left, if that is worth showing.
    fn describe(&self, output: &str, host: &dyn Host) -> Result<Option<String>> {
        let (checked, context) = (&self.checker.checked, self.context(host));
        if let Some(call) = &checked.command {
            let answer = match &self.state.ans {
                Some(ans)
                    if call.command.is_solver()
                        && let Some(record) = ans.downcast::<crate::value::Record>() =>
                {
                    &record.answer
                }
                _ if call.command.name == "load" => return self.describe_stack(&context).map(Some),
                _ => return Ok(None),
            };
            return Ok(Some(format!("answer: {}", bare(answer, &context)?)));
        }
        if (checked.ops.iter()).all(|op| matches!(op.kind, OpKind::Define(_))) {
            return Ok(None);
        }

        let mut parts = Vec::new();
        if let Some(first) = output
            .lines()
            .next()
            .filter(|_| checked.prefixes.is_empty())
        {
            let more = if output.len() > first.len() + 1 {
                " …"
            } else {
                ""
            };
            parts.push(format!("prints {}{more}", printable(&elide(first, ROOM))));
        }
        if let Some(&OpKind::Set(Variable::Global(slot))) = checked.ops.last().map(|op| &op.kind)
            && let Some(value) = self.machine.global(slot)
        {
            let value = value.brief(ROOM, &context)?;
            parts.push(format!("{} = {value}", self.scope().name(slot)));
        }
        if parts.is_empty() || !self.stack().is_empty() {
            parts.push(self.describe_stack(&context)?);
        }
        Ok(Some(parts.join("  ")))
    }

    fn describe_stack(&self, context: &Context) -> Result<String> {
        Ok(match self.stack() {
            [] => "⇒ empty".into(),
            stack => format!("⇒ {}", Value::row(stack, ROOM, context)?),
        })
    }

    fn find_solvers(&self, lexed: &LexedStatement, found: &mut Vec<PendingReport>) {
        let checked = &self.checker.checked;
        let line = checked
            .command
            .iter()
            .filter(|call| call.command.is_solver());
        let inline = checked.ops.iter().filter_map(|op| match &op.kind {
            OpKind::Solve(call) if call.variables.is_empty() => Some((call, None)),
            _ => None,
        });
        let calls = line
            .map(|call| (call, self.state.ans.clone()))
            .chain(inline);
        found.extend(calls.map(|(call, result)| PendingReport {
            offset: lexed.offset + call.span.start(),
            call: call.clone(),
            result,
            state: self.state.clone(),
        }));
    }
}

impl PendingReport {
    fn report(&self, host: &dyn Host) -> Result<String> {
        host.budget().poll()?;
        let context = self.state.context(host);
        let result = self.result.clone();
        let result = result.map_or_else(|| self.call.solve(&[], &context), Ok)?;
        let (mut text, mut evidence) = (String::new(), Report::new(REPORT_WIDTH));
        if let Some(record) = result.downcast::<crate::value::Record>() {
            record.consult(&context, |solution, context| {
                solution.evidence(&mut evidence, context)
            })?;
            text = bare(&record.answer, &context)?;
        }
        for line in evidence.lines().iter().take(REPORT_LINES) {
            let _ = write!(text, "\n  {line}");
        }
        if evidence.lines().len() > REPORT_LINES {
            text.push_str("\n  …");
        }
        Ok(text)
    }
}

/// An answer in short, without quotes round a verdict.
fn bare(answer: &Value, context: &Context) -> Result<String> {
    Ok(match answer {
        Value::Text(text) => printable(&elide(text, ROOM)).into_owned(),
        _ => answer.brief(ROOM, context)?.to_string(),
    })
}
