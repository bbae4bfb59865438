//! The command line.

mod options;
mod script;
mod tools;

use std::io::IsTerminal;
use std::process::ExitCode;

use options::{Options, Task};

use crate::budget::Stop;
use crate::diagnostic::Diagnostic;
use crate::terminal::Terminal;

/// Why the program did not succeed.
enum Failure {
    /// An error in the script.
    Script(Diagnostic),
    /// A script that cannot be read.
    Unreadable(Diagnostic),
    /// Problems that have been reported, and the exit status for them.
    Reported(u8),
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Script(error)
    }
}

/// Runs reckon as its command line says.
pub fn main() -> ExitCode {
    let Options { task, terminal } = Options::parse();
    let terminal = Terminal::new(terminal);
    let outcome = match task {
        Task::Code(code) => script::run_code(&code, &terminal),
        Task::File(path) => script::run_file(&path, &terminal),
        Task::Usual { init } if std::io::stdin().is_terminal() => {
            crate::repl::run(&terminal, init).map_err(Failure::from)
        }
        Task::Usual { .. } | Task::Stdin => script::run_stdin(&terminal),
        Task::Check(paths) => tools::check(&paths, &terminal),
        Task::Format { paths, check } => tools::format(&paths, check, &terminal),
        Task::Serve => tools::serve(),
        Task::Completions(shell) => options::completions(shell, &terminal).map_err(Failure::from),
    };
    let flushed = terminal.flush().map_err(Failure::from);
    let outcome = match outcome {
        Err(Failure::Script(error)) if let Some(Stop::Exit(status)) = error.stop => Ok(status),
        outcome => outcome.map(|()| 0),
    };
    let (error, status) = match outcome.and_then(|status| flushed.map(|()| status)) {
        Ok(status) => return status.into(),
        Err(Failure::Script(error)) if error.stop == Some(Stop::Closed) => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Script(error)) if error.stop == Some(Stop::Interrupted) => {
            (error, Terminal::INTERRUPTED)
        }
        Err(Failure::Script(error)) => (error, 1),
        Err(Failure::Unreadable(error)) => (error, 2),
        Err(Failure::Reported(status)) => return status.into(),
    };
    terminal.report(&error);
    status.into()
}
