//! The command line.

mod filter;
mod options;
mod script;
mod tools;

use std::io::IsTerminal;
use std::process::ExitCode;

use options::{CommandLine, Task};

use crate::budget::Stop;
use crate::diagnostic::Diagnostic;
use crate::host::Host;
use crate::terminal::Terminal;

/// The exit statuses for a script that has an error, and for one that cannot be read.
const FAULTY: u8 = 1;
const UNREADABLE: u8 = 2;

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
    if let Some(status) = crate::commands::serve_as_pdf_worker() {
        return status;
    }
    let CommandLine { task, terminal } = CommandLine::parse();
    let terminal = Terminal::new(terminal);
    let outcome = match task {
        Task::Code(code) => script::run_code(&code, &terminal),
        Task::Filter(filter) => script::run_filter(filter, &terminal),
        Task::File(path) => script::run_file(&path, &terminal),
        Task::Usual { init } if std::io::stdin().is_terminal() => {
            let outcome = crate::repl::run(&terminal, init);
            terminal.resume();
            outcome.map_err(Failure::from)
        }
        Task::Usual { .. } | Task::Stdin => script::run_stdin(&terminal),
        Task::Check(paths) => tools::check(&paths, &terminal),
        Task::Format { paths, check } => tools::format(&paths, check, &terminal),
        Task::Manual => options::manual(&terminal).map_err(Failure::from),
        Task::Serve => tools::serve(),
        Task::Completions(shell) => options::completions(shell, &terminal).map_err(Failure::from),
    };
    let flushed = terminal.flush().map_err(Failure::from);
    let outcome = match outcome {
        Err(Failure::Script(error)) if let Some(Stop::Exit(status)) = error.stop => Ok(status),
        outcome => outcome.map(|()| 0),
    };
    let status = match outcome.and_then(|status| flushed.map(|()| status)) {
        Ok(status) => status,
        Err(Failure::Script(error)) if error.stop == Some(Stop::Closed) => 0,
        Err(Failure::Script(error)) => {
            terminal.report(&error);
            FAULTY
        }
        Err(Failure::Unreadable(error)) => {
            terminal.report(&error);
            UNREADABLE
        }
        Err(Failure::Reported(status)) => status,
    };
    terminal.exit_if_interrupted();
    status.into()
}
