//! Carries out a command line.

use super::{Next, Session};
use crate::check::Script;
use crate::commands::{Action, Arguments, Command, Invocation, Literal, SessionCommand};
use crate::diagnostic::Result;
use crate::host::{Host, locate};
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
        let words = command.words(&arguments)?;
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
            SessionCommand::Undo => self.travel(true)?,
            SessionCommand::Redo => self.travel(false)?,
            SessionCommand::Set => {
                super::settings::set(&mut self.state.settings, &words, &mut report)?
            }
            SessionCommand::Help => self.help(words.first().copied(), &mut report, host)?,
            SessionCommand::Stack => self.show_stack(&mut report, host)?,
            SessionCommand::Explain | SessionCommand::Time => unreachable!("these are prefixes"),
        }
        show(command.name, &report, host).map(|()| Next::Continue)
    }
}

impl Command {
    /// The arguments of a session command, if there are as many as it takes.
    pub(super) fn words<'a>(&self, arguments: &'a Arguments) -> Result<Vec<&'a Literal>> {
        let (least, most) = match self.action {
            Action::Session(SessionCommand::Load | SessionCommand::Save) => (1, 1),
            Action::Session(SessionCommand::Help) => (0, 1),
            Action::Session(SessionCommand::Set) => (0, 2),
            _ => (0, 0),
        };
        let usage = format!("write `{}`", [self.name, self.usage].join(" ").trim_end());
        if let Some(extra) = arguments.positional.get(most) {
            return Err(extra
                .error(format_args!("this is more than `{}` takes", self.name))
                .help(usage));
        }
        if arguments.positional.len() < least {
            return Err(arguments
                .error(format_args!("`{}` needs a file", self.name))
                .help(usage));
        }
        arguments
            .positional
            .iter()
            .map(|argument| argument.literal())
            .collect()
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
