//! The table entries of the commands that act on the session. Their code is in `session`.

use super::{Action, Arguments, Command, Flag, Literal, SessionCommand};
use crate::diagnostic::{Diagnostic, Result};
use crate::words::Example;

const fn entry(
    command: SessionCommand,
    name: &'static str,
    usage: &'static str,
    summary: &'static str,
    doc: &'static str,
    examples: &'static [Example],
) -> Command {
    let action = Action::Session(command);
    Command {
        name,
        usage,
        summary,
        doc,
        flags: &[],
        fields: &[],
        examples,
        action,
    }
}

#[rustfmt::skip]
pub(super) static COMMANDS: &[Command] = &[
    entry(SessionCommand::Explain, "explain", "LINE",
        "Runs a line and shows how it got there.",
        "For RPN it shows the stack after each token, and the infix form. For a solver it adds the reasoning, the counters and the time.",
        &[]),
    entry(SessionCommand::Time, "time", "LINE",
        "Runs a line and reports how long it took.",
        "The time goes to standard error.",
        &[("time 1 1000 range sum", "500500")]),
    entry(SessionCommand::Play, "play", "tictactoe|mhing [ARGUMENTS]",
        "Plays a game against a solver, in the REPL.",
        "It takes the solver's arguments, or none for a new game. In `tictactoe` you type a cell, and it answers within a second. `mhing` deals a hand and grades each discard. `hint`, `undo` and `quit` work in both.",
        &[]),
    entry(SessionCommand::Set, "set", "[NAME [VALUE]]",
        "Changes a setting, or lists them all.",
        "`precision` is how many significant digits a real shows, from 1 to 10,000. `angle` is the unit that the trigonometric words use. `base` is how integers are displayed; `format` and `group` are how numbers are. These three never affect `str` or JSON. Each setting has a page of its own.",
        &[("set format fix 2\n2/3", "0.67"), ("set precision 5\npi", "3.1416"), ("set angle deg\n30 sin", "0.5"), ("set base 16\n255", "0xff")]),
    entry(SessionCommand::Undo, "undo", "",
        "Takes back the latest line that changed anything.",
        "It restores the stack, the variables, the words and the settings. It works in the REPL.",
        &[]),
    entry(SessionCommand::Redo, "redo", "",
        "Brings back the line that `undo` took back.",
        "It works in the REPL, until another line changes something.",
        &[]),
    entry(SessionCommand::Load, "load", "FILE",
        "Runs a script in this session.",
        "The path starts from the folder of the script that the command is written in. In the REPL, a script that fails changes nothing.",
        &[]),
    Command {
        flags: &[Flag { name: "force", value: "", doc: "Replaces the file if it exists." }],
        ..entry(SessionCommand::Save, "save", "FILE",
            "Writes a script that rebuilds the stack, the names and the settings.",
            "The file is written whole or not at all. `load` brings the session back.",
            &[])
    },
    entry(SessionCommand::Help, "help", "[NAME]",
        "Shows an overview, or the page for a word, a command or a topic.",
        "`help words` lists every word.",
        &[]),
    entry(SessionCommand::Stack, "stack", "",
        "Shows the whole stack.",
        "Level 1 is the top.",
        &[]),
    entry(SessionCommand::Quit, "quit", "",
        "Leaves the REPL, or ends a script.",
        "A script prints what is left on the stack, as it does at its last line.",
        &[("1\nquit\n2", "1")]),
];

impl Command {
    /// The error for `undo` or `redo` in a script.
    pub fn only_in_repl(&self) -> Diagnostic {
        Diagnostic::new(format!("`{}` works only in the REPL", self.name))
    }

    /// The arguments of a session command, if there are as many as it takes.
    pub fn session_arguments<'a>(&self, arguments: &'a Arguments) -> Result<Vec<&'a Literal>> {
        let (least, most) = match self.action {
            Action::Session(SessionCommand::Load | SessionCommand::Save) => (1, 1),
            Action::Session(SessionCommand::Help) => (0, 1),
            Action::Session(SessionCommand::Set) => (0, 3),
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
