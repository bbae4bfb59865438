//! The row under the line: what Enter would do, or what is missing.

use std::path::Path;
use std::time::Duration;

use super::{DISPLAY_BUDGET, PROMPT, Repl, script};
use crate::commands::{self, Action, Command, SessionCommand};
use crate::diagnostic::{Diagnostic, Result};
use crate::host::{Host, Stop};
use crate::report::{Line, Role, elide};
use crate::session::{Session, Site, Subject};
use crate::syntax::{Splitter, Takes};
use crate::value::Value;

/// How long a preview may run. Taking it back and drawing it make up the rest of 25 ms.
const BUDGET: Duration = Duration::from_millis(18);

const ARROW: &str = "→ ";

/// How many ways to finish a token are looked at for one row.
const MOST_NAMED: usize = 30;

impl Repl<'_> {
    pub(super) fn preview(self, line: &str) -> Line {
        // The last cell stays free, since terminals differ on what filling it does.
        let room = self.terminal.style().width.saturating_sub(PROMPT.len() + 1);
        let quietly = |text: &str| Line::of(Role::Dim, elide(text, room));
        let code = without_prefixes(line);
        if let Some(usage) = usage(line, code) {
            return quietly(&usage);
        }
        let site = Site::after(line);
        let closers = site.closers();
        let lead = match closers.as_str() {
            "" => Line::default(),
            _ => Line::of(Role::Dim, format_args!("with {} ", elide(&closers, 8))),
        };
        let (host, code) = (self.sandbox(BUDGET), format!("{code}\n{closers}"));
        let row = self
            .session
            .borrow_mut()
            .preview(&code, &script(), &host, |session, outcome| {
                outcome?;
                self.outcome(lead, session, &host.take_output(), site.command(), room)
            });
        row.unwrap_or_else(|error| quietly(&self.what_is_missing(&site, &error)))
    }

    /// The first line that would be printed, and the top of the stack. A solver leaves that alone.
    fn outcome(
        self,
        mut row: Line,
        session: &Session,
        output: &str,
        command: Option<&Command>,
        room: usize,
    ) -> Result<Line> {
        row.push(Role::Dim, ARROW);
        let shows_stack = output.is_empty()
            || !session.stack().is_empty() && !command.is_some_and(Command::is_solver);
        if let Some((first, rest)) = output.split_once('\n') {
            if !command.is_some_and(Command::is_solver) {
                row.push(Role::Dim, "prints ");
            }
            let more = if rest.is_empty() { "" } else { " …" };
            let cells = room.saturating_sub(row.width() + 2) / if shows_stack { 3 } else { 1 };
            row.push(Role::Strong, elide(first, cells))
                .push(Role::Dim, more);
            row.push(Role::Dim, if shows_stack { " · " } else { "" });
        }
        if shows_stack && session.stack().is_empty() {
            row.push(Role::Dim, "(empty)");
        } else if shows_stack {
            let host = self.sandbox(DISPLAY_BUDGET);
            let cells = room.saturating_sub(row.width());
            row.append(Value::row(session.stack(), cells, &session.context(&host))?);
        }
        Ok(row)
    }

    fn what_is_missing(self, site: &Site, error: &Diagnostic) -> String {
        match error.stop {
            Some(Stop::Budget) => return "too long to preview; Enter runs it".into(),
            Some(_) => return "Enter runs it".into(),
            None => {}
        }
        if let Some(ways) = self.ways_to_finish(site) {
            return ways;
        }
        let option = site
            .arguments
            .last()
            .and_then(|last| last.strip_prefix("--"));
        match (site.command(), &error.fix) {
            (Some(command), _) => match option.and_then(|name| Subject::flag(command, name)) {
                Some(flag) if site.typed.is_empty() => in_short(&flag),
                _ => format!("{} · {}", Subject::Command(command).title(), error.message),
            },
            (None, Some(fix)) if !fix.is_empty() => format!("{}: try `{fix}`", error.message),
            (None, _) => error.message.clone(),
        }
    }

    /// What the token that is being typed may become, unless it is whole already.
    fn ways_to_finish(self, site: &Site) -> Option<String> {
        let found = site
            .completions(self.session.borrow().scope(), Path::new(""))
            .candidates;
        if site.typed.is_empty() || found.iter().any(|it| site.typed.ends_with(&it.text)) {
            return None;
        }
        match found.as_slice() {
            [] => None,
            [only] => Some(
                only.subject
                    .as_ref()
                    .map_or_else(|| only.text.clone(), in_short),
            ),
            several => {
                let names = several.iter().take(MOST_NAMED).map(|it| it.text.as_str());
                Some(names.collect::<Vec<_>>().join("  "))
            }
        }
    }
}

/// `line` without the `explain`s and `time`s in front, which do not change its result.
fn without_prefixes(line: &str) -> &str {
    let tokens = Splitter::tokens(line);
    let first = tokens
        .iter()
        .find(|token| commands::takes(token.span.of(line)) != Some(Takes::Line));
    first.map_or("", |token| &line[token.span.start()..])
}

/// How to use a command that has no arguments yet, or whose output is not worth previewing.
fn usage(line: &str, code: &str) -> Option<String> {
    let mut words = code.split_whitespace();
    let command = commands::find(words.next().or(line.split_whitespace().next_back())?)?;
    let is_previewed = matches!(
        command.action,
        Action::Solve(_) | Action::Session(SessionCommand::Load)
    );
    let is_alone = !code.trim_end().contains('\n');
    (is_alone && (!is_previewed || words.next().is_none()))
        .then(|| in_short(&Subject::Command(command)))
}

fn in_short(subject: &Subject) -> String {
    let page = subject.page();
    let parts = std::iter::once(page.title).chain(page.paragraphs.into_iter().take(1));
    parts.collect::<Vec<_>>().join(" · ")
}
