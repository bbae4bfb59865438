//! The row under the line: what Enter would do, or what is missing.

use std::path::Path;
use std::time::Duration;

use super::{PROMPT, Repl, script};
use crate::budget::Stop;
use crate::commands::{self, Action, Command, SessionCommand};
use crate::diagnostic::{Diagnostic, Result};
use crate::host::Host;
use crate::ide::{self, CursorContext, Subject};
use crate::report::{Line, Role, elide};
use crate::session::Session;
use crate::syntax::{Class, Takes};
use crate::value::Value;

/// How long a preview may run. Taking it back and drawing it make up the rest of 25 ms.
const BUDGET: Duration = Duration::from_millis(18);

/// What its row may spend on the digits of huge numbers.
const ROW_BUDGET: Duration = Duration::from_millis(4);

const ARROW: &str = "→ ";

/// How many ways to finish a token are looked at for one row.
const MAX_HINTED: usize = 30;

impl Repl<'_> {
    pub(super) fn preview(self, line: &str) -> Line {
        // The last cell stays free, since terminals differ on what filling it does.
        let room = self.terminal.style().width.saturating_sub(PROMPT.len() + 1);
        let dimmed = |text: &str| Line::of(Role::Dim, elide(text, room));
        let code = without_prefixes(line);
        let first_word = code.split_whitespace().next().unwrap_or_default();
        let is_own = self.session.borrow().scope().find(first_word).is_some();
        if let Some(usage) = usage(line, code).filter(|_| !is_own) {
            return dimmed(&usage);
        }
        let context = CursorContext::after(line);
        let closers = &context.closers;
        let mut row = match closers.as_str() {
            "" => Line::of(Role::Dim, ARROW),
            _ => Line::of(
                Role::Dim,
                format_args!("with {} {ARROW}", elide(closers, 8)),
            ),
        };
        let (host, code) = (self.sandbox(BUDGET), format!("{code}\n{closers}"));
        let look = |session: &Session, outcome: Result<_>| {
            outcome?;
            let output = host.take_output();
            // A solver leaves the stack alone, so its answer is all there is to show.
            if context.command().is_some_and(Command::is_solver) && !output.is_empty() {
                let answer = first_line(&output, room.saturating_sub(row.width()));
                return Ok(row.with(Role::Strong, answer));
            }
            let event = match output.as_str() {
                "" => latest_definition(session, &code),
                _ => Some(format!("prints {}", first_line(&output, room))),
            };
            let (stack, cells) = (session.stack(), room.saturating_sub(row.width()));
            match event {
                Some(event) if stack.is_empty() => {
                    return Ok(row.with(Role::Plain, elide(&event, cells)));
                }
                Some(event) => row
                    .push(Role::Plain, elide(&event, cells / 2))
                    .push(Role::Dim, " · "),
                None if stack.is_empty() => return Ok(row.with(Role::Dim, "(empty)")),
                None => &mut row,
            };
            let (host, cells) = (self.sandbox(ROW_BUDGET), room.saturating_sub(row.width()));
            row.append(Value::row(stack, cells, &session.context(&host))?);
            Ok(row)
        };
        let row = self
            .session
            .borrow_mut()
            .preview(&code, &script(), &host, look);
        row.unwrap_or_else(|error| dimmed(&self.explain_failure(&context, &error)))
    }

    fn explain_failure(self, context: &CursorContext, error: &Diagnostic) -> String {
        match error.stop {
            Some(Stop::PreviewTime) => return "too long to preview; Enter runs it".into(),
            Some(_) => return "Enter runs it".into(),
            None => {}
        }
        if let Some(ways) = self.completion_hint(context) {
            return ways;
        }
        let option = context
            .arguments
            .last()
            .and_then(|last| last.strip_prefix("--"));
        match (context.command(), &error.fix) {
            (Some(command), _) => match option.and_then(|name| Subject::flag(command, name)) {
                Some(flag) if context.typed.is_empty() => summary(&flag),
                _ => format!("{} · {}", Subject::Command(command).title(), error.message),
            },
            (None, Some(fix)) if !fix.is_empty() => format!("{}: try `{fix}`", error.message),
            (None, _) => error.message.clone(),
        }
    }

    /// What the token that is being typed may become, unless it is whole already.
    fn completion_hint(self, context: &CursorContext) -> Option<String> {
        let found = context
            .completions(self.session.borrow().scope(), Path::new(""))
            .candidates;
        if context.typed.is_empty() || found.iter().any(|it| context.typed.ends_with(&it.text)) {
            return None;
        }
        match found.as_slice() {
            [] => None,
            [only] => Some(
                only.subject
                    .as_ref()
                    .map_or_else(|| only.text.clone(), summary),
            ),
            several => {
                let names = several.iter().take(MAX_HINTED).map(|it| it.text.as_str());
                Some(names.collect::<Vec<_>>().join("  "))
            }
        }
    }
}

/// The first line of `output`, cut to fit, with a mark if there are more.
fn first_line(output: &str, cells: usize) -> String {
    let (first, rest) = output.split_once('\n').unwrap_or((output, ""));
    let more = if rest.is_empty() { "" } else { " …" };
    elide(&[&elide(first, cells), more].concat(), cells).into()
}

/// The name and the effect of the last word that `code` defines.
fn latest_definition(session: &Session, code: &str) -> Option<String> {
    let tokens = ide::tokens(code, 0);
    let mut pairs = tokens.array_windows();
    let [_, name] =
        pairs.rfind(|[a, b]| (a.class, b.class) == (Class::Keyword, Class::Declared))?;
    let name = name.span.of(code);
    Some(Subject::own(name, session.scope().find(name)?.1).title())
}

/// `line` without the `explain`s and `time`s in front, which do not change its result.
fn without_prefixes(line: &str) -> &str {
    let mut tokens = ide::tokens(line, 0).into_iter();
    let first = tokens.find(|token| {
        token.class != Class::Command || commands::takes(token.span.of(line)) != Some(Takes::Line)
    });
    first.map_or("", |token| &line[token.span.start()..])
}

/// How to use a command that has no arguments yet, or whose output is not worth previewing.
fn usage(line: &str, code: &str) -> Option<String> {
    let mut words = code.split_whitespace();
    let command = commands::find(words.next().or(line.split_whitespace().next_back())?)?;
    let is_previewed = matches!(
        command.action,
        Action::Solve(_) | Action::Session(SessionCommand::Load | SessionCommand::Set)
    );
    let is_alone = !code.trim_end().contains('\n');
    (is_alone && (!is_previewed || words.next().is_none()))
        .then(|| summary(&Subject::Command(command)))
}

fn summary(subject: &Subject) -> String {
    let page = subject.page();
    let parts = std::iter::once(page.title).chain(page.paragraphs.into_iter().take(1));
    parts.collect::<Vec<_>>().join(" · ")
}
