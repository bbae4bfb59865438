//! The stack, the names and the settings, and the running of statements against them.

mod commands;
mod dry_run;
mod explain;
mod filter;
mod history;
mod save;
mod stack;

use std::cell::Cell;
use std::time::Instant;

pub use dry_run::{Finding, dry_run};
pub(crate) use filter::Filter;
use history::UndoHistory;

use crate::check::{Checked, Checker, Depth, LoadChain, Scope, Script};
use crate::commands::{Play, SessionCommand};
use crate::diagnostic::{Result, Source, Span};
use crate::host::{Host, Sandbox, Style};
use crate::ide::Name;
use crate::syntax::{LexedStatement, Splitter};
use crate::value::number::Settings;
use crate::value::{Context, Form, Value};
use crate::vm::Machine;
use crate::words::note_streamed_line;

/// Whether to go on after a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Read another statement.
    Continue,
    /// The statement was `quit`.
    Quit,
}

/// A calculator: a stack, names and settings that last from one statement to the next.
///
/// ```
/// let mut session = reckon::Session::default();
/// assert_eq!(session.eval("def square { dup * }  1/3 square print")?, "1/9\n");
///
/// session.eval("2 3 + 6 ~ 7 * -")?;
/// assert!(session.eval("1 + 0 /").is_err());
/// assert_eq!(session.stack()[0].to_i64(), Some(47), "a failed statement changes nothing");
/// # Ok::<(), reckon::Diagnostic>(())
/// ```
#[derive(Debug, Default)]
pub struct Session {
    checker: Checker,
    machine: Machine,
    state: SessionState,
    history: UndoHistory,
    loading: LoadChain,
    /// Whether the script that is running is a saved session of format 1.
    is_migrating: bool,
    /// The game that `play` has started, until the REPL takes it.
    pub(crate) game: Option<Play>,
}

/// The parts of a session that are small enough to copy before every statement.
#[derive(Clone, Debug, Default)]
struct SessionState {
    settings: Settings,
    ans: Option<Value>,
    draws: Cell<u64>,
}

impl SessionState {
    #[inline]
    fn context<'a>(&'a self, host: &'a dyn Host) -> Context<'a> {
        Context {
            ans: self.ans.as_ref(),
            draws: Some(&self.draws),
            ..Context::new(host, &self.settings)
        }
    }
}

impl Session {
    /// Says when code is compiled to machine code.
    #[doc(hidden)]
    pub fn set_tier(&mut self, tier: crate::vm::Tier) {
        self.machine.tier = tier;
    }

    /// The stack, bottom first.
    pub fn stack(&self) -> &[Value] {
        self.machine.stack()
    }

    /// The value of a global variable, if it is set.
    pub fn variable(&self, name: &str) -> Option<&Value> {
        self.machine.global(self.scope().find(name)?.0)
    }

    /// The user's names.
    #[doc(hidden)]
    pub fn scope(&self) -> &Scope {
        &self.checker.scope
    }

    /// The settings and the latest result, with `host`: what it takes to show a value.
    pub fn context<'a>(&'a self, host: &'a dyn Host) -> Context<'a> {
        self.state.context(host)
    }

    /// Runs `code` in a [`Sandbox`], and returns what it printed. Solvers print their answers only.
    pub fn eval(&mut self, code: &str) -> Result<String> {
        let host = Sandbox::new(
            Default::default(),
            Style {
                quiet: true,
                ..Style::default()
            },
        );
        self.run(code, &Script::named("<code>"), &host)?;
        Ok(host.take_output())
    }

    /// Runs each statement of `code`, up to the first that fails, which changes nothing.
    pub fn run(&mut self, code: &str, script: &Script, host: &dyn Host) -> Result<Next> {
        each_statement(code, |lexed| self.run_statement(lexed, script, host))
    }

    /// Runs one statement. If it fails it changes nothing; otherwise `undo` can take it back.
    pub(crate) fn run_statement(
        &mut self,
        lexed: &LexedStatement,
        script: &Script,
        host: &dyn Host,
    ) -> Result<Next> {
        self.begin();
        let outcome = self.execute(lexed, script, host);
        if outcome.is_ok() {
            self.commit()
        } else {
            self.roll_back()
        }
        outcome
    }

    /// Runs `code`, lets `look` see the session as that left it, and takes it all back.
    ///
    /// `host` should be a [`Sandbox`] with a budget. After an error the session is as it was before.
    pub fn preview<T>(
        &mut self,
        code: &str,
        script: &Script,
        host: &dyn Host,
        look: impl FnOnce(&Self, Result<Next>) -> T,
    ) -> T {
        self.begin();
        self.history.is_preview = true;
        let outcome = each_statement(code, |lexed| self.execute(lexed, script, host));
        self.history.is_preview = false;
        if outcome.is_err() {
            self.roll_back();
            return look(self, outcome);
        }
        let seen = look(self, outcome);
        self.roll_back();
        seen
    }

    /// What each name in `code` stands for. Nothing runs, and nothing changes.
    pub(crate) fn names_in(&mut self, code: &str, script: &Script, host: &dyn Host) -> Vec<Name> {
        let (mut all, mut splitter) = (Vec::new(), Splitter::default());
        self.begin();
        self.checker.mentions = Some(Vec::new());
        while let Some(lexed) = splitter.next(code) {
            self.checker.depth = Depth::Unknown;
            self.checker
                .check(&lexed, script, self.state.context(host).math);
            let mentions = self.checker.mentions.as_deref().unwrap_or_default();
            Name::extend(&mut all, mentions, lexed.offset);
        }
        self.checker.mentions = None;
        self.roll_back();
        all
    }

    /// Prints what is on the stack, bottom first, as a script does when it ends.
    pub fn print_stack(&self, host: &dyn Host) -> Result<()> {
        let context = self.context(host);
        for (index, value) in self.stack().iter().enumerate() {
            context.charge_items(1)?;
            let Err(error) = crate::words::print(value, &context) else {
                continue;
            };
            if error.stop.is_some() || error.is_limit || value.to_form(Form::Bare, &context).is_ok()
            {
                return Err(error);
            }
            // No token is to blame for a value whose digits are lost, so the value itself is shown.
            let shown = value.brief(host.style().width, &context)?.to_string();
            let source = Source::new("<stack>", &*shown, index + 1);
            return Err(error.at(Span::new(0, shown.len())).within(&source));
        }
        Ok(())
    }

    /// Checks and runs a statement. A script calls this with no journal, since an error ends it.
    pub(crate) fn execute(
        &mut self,
        lexed: &LexedStatement,
        script: &Script,
        host: &dyn Host,
    ) -> Result<Next> {
        if lexed.first_line == 1 {
            self.is_migrating = save::is_format_1(lexed.text)?;
        }
        if !self.is_migrating {
            return self.check_and_run(lexed, script, host);
        }
        let text = save::migrate(lexed.text, self.scope(), self.state.settings.precision)?;
        each_statement(&text, |migrated| {
            let first_line = lexed.first_line;
            self.check_and_run(
                &LexedStatement {
                    first_line,
                    ..*migrated
                },
                script,
                host,
            )
        })
    }

    fn check_and_run(
        &mut self,
        lexed: &LexedStatement,
        script: &Script,
        host: &dyn Host,
    ) -> Result<Next> {
        const BYTES_A_TOKEN: usize = 100;
        host.budget().reserve(lexed.tokens.len() * BYTES_A_TOKEN)?;
        self.checker.depth = Depth::Exact(self.machine.stack().len());
        self.checker
            .check(lexed, script, self.state.context(host).math);
        let outcome = if self.checker.errors.is_empty() {
            let checked = std::mem::take(&mut self.checker.checked);
            let outcome = self.perform(&checked, lexed, script, host);
            // The checker uses its buffer again.
            self.checker.checked = checked;
            outcome
        } else {
            Err(self.checker.errors.swap_remove(0))
        };
        outcome.map_err(|error| error.within(&script.source(lexed)))
    }

    fn perform(
        &mut self,
        checked: &Checked,
        lexed: &LexedStatement,
        script: &Script,
        host: &dyn Host,
    ) -> Result<Next> {
        let has = |wanted| checked.prefixes.iter().any(|&(prefix, _)| prefix == wanted);
        let (explain, started) = (
            has(SessionCommand::Explain),
            has(SessionCommand::Time).then(Instant::now),
        );
        if explain && checked.command.is_none() {
            self.explain(&checked.ops, lexed.text, host)?;
        } else {
            let (scope, context) = (&self.checker.scope, self.state.context(host));
            note_streamed_line(self.machine.run(&checked.ops, lexed.text, scope, &context))?;
        }
        let next = match &checked.command {
            Some(command) if has(SessionCommand::Play) => self.play(command, host)?,
            Some(command) => self
                .command(command, explain, script, host)
                .map_err(|error| error.at(command.span))?,
            None => Next::Continue,
        };
        if let Some(started) = started {
            host.note(&format!("time: {:.2?}", started.elapsed()));
        }
        Ok(next)
    }
}

/// Calls `run` on each statement of `code`, until one fails or quits.
fn each_statement(
    code: &str,
    mut run: impl FnMut(&LexedStatement) -> Result<Next>,
) -> Result<Next> {
    let mut splitter = Splitter::default();
    while let Some(lexed) = splitter.next(code) {
        if run(&lexed)? == Next::Quit {
            return Ok(Next::Quit);
        }
    }
    Ok(Next::Continue)
}
