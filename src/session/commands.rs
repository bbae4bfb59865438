//! Carries out a command line.

use super::{Next, Session, each_statement};
use crate::check::Script;
use crate::commands::{Action, Invocation, Literal, Play, SessionCommand, settings};
use crate::diagnostic::Result;
use crate::host::{Host, locate};
use crate::ide::write_help;
use crate::report::Report;

impl Session {
    /// Runs a command, the values of whose variables are on the stack.
    pub(super) fn command(
        &mut self,
        invocation: &Invocation,
        explain: bool,
        script: &Script,
        host: &dyn Host,
    ) -> Result<Next> {
        let values = self.machine.pop(invocation.variables.len());
        let (context, command) = (self.state.context(host), invocation.command);
        let Action::Session(which) = command.action else {
            let result = invocation.solve(&values, &context)?;
            if let Some(record) = result.downcast() {
                crate::words::announce(record, explain, &context)?;
            }
            self.state.ans = Some(result);
            return Ok(Next::Continue);
        };

        let arguments = invocation.arguments(&values, &context)?;
        let words = command.session_arguments(&arguments)?;
        let mut report = Report::new(host.style().width);
        match which {
            SessionCommand::Quit => return Ok(Next::Quit),
            SessionCommand::Load => return self.load(words[0], script, host),
            SessionCommand::Save => {
                let path = locate(script.folder(), words[0].text());
                let written =
                    host.write(&path, &self.to_script(&path, host)?, arguments.has("force"));
                written.map_err(|error| error.at(words[0].span))?;
            }
            SessionCommand::Undo | SessionCommand::Redo if !self.can_undo() => {
                return Err(command.only_in_repl());
            }
            SessionCommand::Undo => self.undo_or_redo(true)?,
            SessionCommand::Redo => self.undo_or_redo(false)?,
            SessionCommand::Set => {
                settings::set(&mut self.state.settings, &words, &mut report)?;
                if matches!(words[..], [name, _] if name.text().eq_ignore_ascii_case("seed")) {
                    self.state.draws.set(0);
                }
            }
            SessionCommand::Help => {
                let value = |name: &str| self.variable(name);
                write_help(
                    words.first().copied(),
                    self.scope(),
                    value,
                    &mut report,
                    &context,
                )?
            }
            SessionCommand::Stack => self.show_stack(&mut report, host)?,
            SessionCommand::Explain | SessionCommand::Time | SessionCommand::Play => {
                unreachable!("these are prefixes")
            }
        }
        show(command.name, &report, host).map(|()| Next::Continue)
    }

    /// Starts the game of a command, the values of whose variables are on the stack.
    pub(super) fn play(&mut self, invocation: &Invocation, host: &dyn Host) -> Result<Next> {
        let values = self.machine.pop(invocation.variables.len());
        if !host.is_interactive() || !self.can_undo() {
            return Err(Play::only_in_repl().at(invocation.span));
        }
        let (context, mut report) = (self.state.context(host), Report::new(host.style().width));
        let arguments = invocation.arguments(&values, &context)?;
        self.game = Some(Play::start(
            invocation.command,
            &arguments,
            &mut report,
            &context,
        )?);
        show("play", &report, host).map(|()| Next::Continue)
    }

    fn load(&mut self, file: &Literal, loader: &Script, host: &dyn Host) -> Result<Next> {
        let outcome = self
            .loading
            .enter(file.text(), loader, host)
            .and_then(|(script, text)| {
                let was_migrating = self.is_migrating;
                let outcome = each_statement(&text, |lexed| self.execute(lexed, &script, host));
                self.is_migrating = was_migrating;
                self.loading.leave();
                outcome
            });
        outcome.map_err(|error| error.through("loaded here", file.span))
    }
}

/// Writes the report of a command that has no result.
pub(super) fn show(command: &str, report: &Report, host: &dyn Host) -> Result<()> {
    if host.style().json && !report.lines().is_empty() {
        let answer = serde_json::Value::from(report.to_string());
        return host.print(&format!(
            "{{\"command\":\"{command}\",\"answer\":{answer}}}"
        ));
    }
    host.show(report)
}
