//! Runs a script as it is read, so that memory does not grow with its length.

use std::io::Read;
use std::mem::ManuallyDrop;
use std::path::Path;

use super::Failure;
use crate::check::Script;
use crate::host::{Host, open_file};
use crate::input::TextStream;
use crate::session::{Filter, Next, Session};
use crate::syntax::Splitter;
use crate::terminal::Terminal;

pub(super) fn run_code(code: &str, terminal: &Terminal) -> Result<(), Failure> {
    run(code.as_bytes(), &Script::named("<code>"), terminal)
}

pub(super) fn run_filter(filter: Filter, terminal: &Terminal) -> Result<(), Failure> {
    terminal.catch_interrupts(true);
    Ok(ManuallyDrop::new(Session::default()).run_filter(filter, terminal)?)
}

pub(super) fn run_stdin(terminal: &Terminal) -> Result<(), Failure> {
    run(std::io::stdin(), &Script::named("<stdin>"), terminal)
}

pub(super) fn run_file(path: &Path, terminal: &Terminal) -> Result<(), Failure> {
    let file = open_file(path).map_err(|error| {
        let may_be_code = !path.exists() && path.extension().is_none();
        Failure::Unreadable(if may_be_code {
            error.or_help(
                "code goes after `-e`, in quotes: `reckon -e '2 3 +'`; `reckon --help` says more",
            )
        } else {
            error
        })
    })?;
    run(file, &Script::file(path), terminal)
}

fn run(reader: impl Read, script: &Script, terminal: &Terminal) -> Result<(), Failure> {
    terminal.catch_interrupts(true);
    // The process is about to end, so freeing what the script built would be time wasted.
    let mut session = ManuallyDrop::new(Session::default());
    let (mut stream, mut splitter) = (TextStream::new(&script.name, reader), Splitter::default());
    let (mut text, mut more) = (String::new(), true);
    'script: while more {
        let first_line = splitter.forget(&mut text);
        let seen = text.len();
        // Each line is answered before the next is waited for.
        terminal.flush()?;
        more = terminal
            .waiting(|| stream.read_more(&mut text, first_line))?
            .map_err(|error| Failure::Unreadable(error.into()))?;
        let lines = match memchr::memrchr(b'\n', &text.as_bytes()[seen..]) {
            Some(last) if more => &text[..=seen + last],
            None if more => continue,
            _ => &text,
        };
        while let Some(lexed) = if more {
            splitter.next_whole(lines)
        } else {
            splitter.next(lines)
        } {
            if session.execute(&lexed, script, terminal)? == Next::Quit {
                break 'script;
            }
        }
    }
    Ok(session.print_stack(terminal)?)
}
