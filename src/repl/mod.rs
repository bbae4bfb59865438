//! The REPL: a line editor over a session.

mod complete;
mod helper;
mod highlight;
mod history;
mod keys;
mod play;
mod preview;

use std::cell::RefCell;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use etcetera::BaseStrategy;
use helper::Helper;
use history::LineHistory;
use keys::{ClearLine, Indent};
use rustyline::config::{Behavior, BellStyle};
use rustyline::error::ReadlineError;
use rustyline::{ColorMode, CompletionType, Config, Editor, EventHandler, KeyEvent};

use crate::budget::{Budget, Stop};
use crate::check::Script;
use crate::commands::{Action, SessionCommand};
use crate::diagnostic::{Diagnostic, Result};
use crate::host::{Host, Sandbox, Style};
use crate::ide::CursorContext;
use crate::report::{Line, Report, Role};
use crate::session::{Next, Session};
use crate::terminal::{Terminal, paint};
use crate::value::{Record, Value};

const PROMPT: &str = "> ";

/// The most levels of the stack that are shown after a line.
const LEVELS: usize = 8;

/// What showing the stack may spend on the digits of huge numbers.
const DISPLAY_BUDGET: Duration = Duration::from_millis(10);

/// Reads and runs lines until the user leaves. `init` says whether to run the start-up file first.
pub fn run(terminal: &Terminal, init: bool) -> Result<()> {
    terminal.catch_interrupts(false);
    // The process ends with the REPL, so freeing a large session would only delay that.
    let session = &*Box::leak(Box::<RefCell<Session>>::default());
    let repl = Repl { session, terminal };
    repl.show_note(concat!(
        "reckon ",
        env!("CARGO_PKG_VERSION"),
        " · try `2 3 +` or `help`"
    ))?;

    let mut history = LineHistory::default();
    match etcetera::choose_base_strategy() {
        Ok(folders) => {
            let state = folders.state_dir().unwrap_or_else(|| folders.data_dir());
            repl.warn(history.open(state.join("reckon").join("history")));
            if init
                && repl.start_up(&folders.config_dir().join("reckon").join("init.rpn"))?
                    == Next::Quit
            {
                return Ok(());
            }
        }
        Err(error) => repl.warn(Err(Diagnostic::new(format!(
            "history is not kept: {error}"
        )))),
    }

    terminal.is_interactive.set(true);
    let mut editor = repl.editor(history).map_err(terminal_error)?;
    let prompts_on_stderr = is_dumb_terminal() && !std::io::stdout().is_terminal();
    let plain = if prompts_on_stderr { "" } else { PROMPT };
    let prompt = (
        plain,
        paint(&Line::of(Role::Accent, plain), terminal.has_colour()),
    );
    loop {
        terminal.flush()?;
        terminal.resume();
        if prompts_on_stderr {
            let _ = write!(std::io::stderr(), "{PROMPT}");
        }
        let line = match editor.readline(&prompt) {
            Ok(line) => line,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Interrupted) => {
                repl.show_note("Ctrl-D leaves")?;
                continue;
            }
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                terminal.report(&Diagnostic::new("that was not UTF-8 text"));
                continue;
            }
            Err(error) => return Err(terminal_error(error)),
        };
        let line = editor
            .helper()
            .map_or(&*line, |helper| helper.finish(&line));
        // History comes first, so that it has the line even if the run is killed.
        repl.warn(editor.history_mut().record(line));
        if repl.run_line(line)? == Next::Quit {
            return Ok(());
        }
        let game = session.borrow_mut().game.take();
        game.map_or(Ok(()), |game| repl.play(game, &mut editor))?;
    }
}

#[derive(Clone, Copy)]
struct Repl<'a> {
    session: &'a RefCell<Session>,
    terminal: &'a Terminal,
}

impl<'a> Repl<'a> {
    fn editor(self, history: LineHistory) -> rustyline::Result<Editor<Helper<'a>, LineHistory>> {
        let is_screen = std::io::stdout().is_terminal();
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .completion_prompt_limit(250)
            .bell_style(BellStyle::None)
            // The helper decides on colour, and has drawing to do without it.
            .color_mode(ColorMode::Forced)
            // Editing stays on the screen when the output is sent elsewhere.
            .behavior(if is_screen {
                Behavior::Stdio
            } else {
                Behavior::PreferTerm
            });
        let mut editor = Editor::with_history(config.build(), history)?;
        editor.set_helper(Some(Helper::new(self)));
        editor.bind_sequence(
            KeyEvent::ctrl('C'),
            EventHandler::Conditional(Box::new(ClearLine)),
        );
        editor.bind_sequence(
            KeyEvent::from('\t'),
            EventHandler::Conditional(Box::new(Indent)),
        );
        Ok(editor)
    }

    /// Runs the start-up file, if there is one. `undo` cannot take it back.
    fn start_up(self, path: &Path) -> Result<Next> {
        if !path.exists() {
            return Ok(Next::Continue);
        }
        let mut session = self.session.borrow_mut();
        let code = self.terminal.read(path);
        let outcome = code.and_then(|code| session.run(&code, &Script::file(path), self.terminal));
        session.forget_history();
        let is_empty = session.stack().is_empty();
        drop(session);
        let next = self.report_error(outcome)?;
        if next == Next::Quit || is_empty {
            return Ok(next);
        }
        self.report_error(self.show_top().map(|()| next))
    }

    /// Runs what was entered, and shows the stack.
    fn run_line(self, line: &str) -> Result<Next> {
        self.terminal.measure();
        let earlier_ans = self.ans();
        let was_empty = self.session.borrow().stack().is_empty();
        let outcome = self
            .session
            .borrow_mut()
            .run(line, &script(), self.terminal);
        let next = self.report_error(outcome)?;
        self.suggest(earlier_ans)?;
        let stays_empty = was_empty && self.session.borrow().stack().is_empty();
        let is_playing = self.session.borrow().game.is_some();
        if next == Next::Quit || stays_empty || is_playing || is_listing(line) {
            return Ok(next);
        }
        self.report_error(self.show_top().map(|()| next))
    }

    fn ans(self) -> Option<Value> {
        self.session.borrow().context(self.terminal).ans.cloned()
    }

    /// Shows what to try next if the line has left a new `ans`, which the suggestion may refer to.
    fn suggest(self, earlier_ans: Option<Value>) -> Result<()> {
        let address =
            |ans: &Option<Value>| ans.as_ref()?.downcast::<Record>().map(std::ptr::from_ref);
        match self.terminal.suggestion.take() {
            Some(report) if address(&self.ans()) != address(&earlier_ans) => {
                self.terminal.display(&report)
            }
            _ => Ok(()),
        }
    }

    fn show_top(self) -> Result<()> {
        let mut report = Report::new(self.terminal.style().width);
        let (levels, host) = (
            (self.terminal.height() / 3).clamp(1, LEVELS),
            self.sandbox(DISPLAY_BUDGET),
        );
        self.session.borrow().show_top(levels, &mut report, &host)?;
        self.terminal.display(&report)
    }

    /// Reports an error and goes on, unless nobody is reading any more.
    fn report_error(self, outcome: Result<Next>) -> Result<Next> {
        let Err(error) = outcome else { return outcome };
        self.terminal.resume();
        match error.stop {
            Some(Stop::Closed | Stop::Exit(_)) => return Err(error),
            // The terminal has echoed `^C`.
            Some(Stop::Interrupted) => self.terminal.note(""),
            _ => {}
        }
        self.terminal.report(&error);
        Ok(Next::Continue)
    }

    fn warn(self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.terminal.report(&error.warning());
        }
    }

    fn show_note(self, text: &str) -> Result<()> {
        let mut report = Report::new(self.terminal.style().width);
        report.paragraph(Role::Dim, text);
        self.terminal.display(&report)
    }

    /// A host with no effects, on which solvers give only their answers.
    fn sandbox(self, budget: Duration) -> Sandbox {
        let style = Style {
            quiet: true,
            json: false,
            ..self.terminal.style()
        };
        Sandbox::new(Budget::default().within(budget), style)
    }
}

/// Whether `line` is `help` or `stack`, which showing the stack would only push off the screen.
fn is_listing(line: &str) -> bool {
    let command = CursorContext::after(&format!("{} ", line.trim_end())).command();
    command.is_some_and(|command| {
        matches!(
            command.action,
            Action::Session(SessionCommand::Help | SessionCommand::Stack)
        )
    })
}

/// On these the line editor writes its prompt to standard output, wherever that leads.
fn is_dumb_terminal() -> bool {
    let kind = std::env::var("TERM")
        .unwrap_or_default()
        .to_ascii_lowercase();
    ["dumb", "cons25", "emacs"].contains(&kind.as_str())
}

fn script() -> Script {
    Script::named("<repl>")
}

fn terminal_error(error: ReadlineError) -> Diagnostic {
    Diagnostic::new(format!("cannot use the terminal: {error}"))
}
