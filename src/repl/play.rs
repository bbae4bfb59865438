//! Reads the lines of a game that `play` has started.

use rustyline::Editor;
use rustyline::error::ReadlineError;

use super::{Helper, LineHistory, PROMPT, Repl, terminal_error};
use crate::commands::Play;
use crate::diagnostic::Result;
use crate::host::Host;
use crate::report::{Line, Report, Role};
use crate::session::Next;
use crate::terminal::paint;

impl<'a> Repl<'a> {
    /// Plays until the game ends, or Ctrl-C or Ctrl-D leaves it. Moves are not code, so they get
    /// no preview and stay out of the history.
    pub(super) fn play(
        self,
        mut play: Play,
        editor: &mut Editor<Helper<'a>, LineHistory>,
    ) -> Result<()> {
        let terminal = self.terminal;
        editor.helper().inspect(|it| it.is_playing.set(true));
        while let Some(prompt) = play.prompt() {
            terminal.flush()?;
            terminal.resume();
            let prompt = Line::of(Role::Accent, format_args!("{prompt}{PROMPT}"));
            let prompt = (prompt.to_string(), paint(&prompt, terminal.has_colour()));
            let line = match editor.readline(&prompt) {
                Ok(line) => line,
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => break,
                Err(ReadlineError::Io(error))
                    if error.kind() == std::io::ErrorKind::InvalidData =>
                {
                    continue;
                }
                Err(error) => return Err(terminal_error(error)),
            };
            terminal.measure();
            let mut report = Report::new(terminal.style().width);
            let outcome = play.answer(&line, &mut report, &self.session.borrow().context(terminal));
            self.report_error(
                outcome
                    .and_then(|()| terminal.display(&report))
                    .map(|()| Next::Continue),
            )?;
        }
        editor.helper().inspect(|it| it.is_playing.set(false));
        Ok(())
    }
}
