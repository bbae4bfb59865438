//! `play`: a solver as a game. The REPL reads the lines, and [`Play`] answers them.

use std::fmt;

use super::{Arguments, Command, Flag, mhing, tictactoe};
use crate::diagnostic::{Diagnostic, Result};
use crate::report::{Report, Role};
use crate::value::Context;

/// A game in progress.
pub(super) trait Game {
    /// What the user should type, as "a cell, as `b2`".
    fn instructions(&self) -> String;

    /// The prompt for the user's next move, or `None` once the game is over.
    fn prompt(&self) -> Option<String>;

    /// Shows how the game stands.
    fn show(&mut self, report: &mut Report, context: &Context) -> Result<()>;

    /// Makes the user's move, answers it, and shows how the game stands. An error changes nothing.
    fn play(&mut self, typed: &str, report: &mut Report, context: &Context) -> Result<()>;

    /// Names the best move.
    fn hint(&mut self, report: &mut Report, context: &Context) -> Result<()>;

    /// Takes back the user's latest move and the answer to it, and says whether there was one.
    fn undo(&mut self) -> bool;
}

type Start = fn(&Arguments, &Context) -> Result<Box<dyn Game>>;

/// The solvers that can be played, by name.
const GAMES: &[(&str, Start)] = &[
    ("tictactoe", tictactoe::start_game),
    ("mhing", mhing::start_game),
];

impl Command {
    /// Whether `play` can stand before it.
    pub fn is_game(&self) -> bool {
        GAMES.iter().any(|game| game.0 == self.name)
    }
}

/// The advice for a `play` without a game after it.
pub fn play_usage() -> String {
    let lines: Vec<_> = GAMES.iter().map(|it| format!("`play {}`", it.0)).collect();
    format!("write {}", lines.join(" or "))
}

/// A game, with the words that work in every game.
pub struct Play {
    game: Box<dyn Game>,
    has_quit: bool,
}

impl Play {
    /// Starts a game from the arguments of `command`, and shows it.
    pub fn start(
        command: &Command,
        arguments: &Arguments,
        report: &mut Report,
        context: &Context,
    ) -> Result<Self> {
        let Some((_, start)) = GAMES.iter().find(|game| game.0 == command.name) else {
            let error = arguments.error(format_args!("`{}` is not a game", command.name));
            return Err(error.help(play_usage()));
        };
        if let Some(file) = arguments.option(Flag::SVG.name) {
            return Err(file
                .error("a game writes no picture")
                .help("leave out `play` or `--svg`"));
        }
        let (game, has_quit) = (start(arguments, context)?, false);
        let mut play = Self { game, has_quit };
        if play.prompt().is_none() {
            return Err(arguments.error("this game is over already"));
        }
        play.game.show(report, context)?;
        report.paragraph(Role::Dim, play.help());
        Ok(play)
    }

    /// The error for `play` in a script.
    pub fn only_in_repl() -> Diagnostic {
        Diagnostic::new("`play` works only in the REPL")
    }

    /// The prompt for the next line, or `None` once the game has ended.
    pub fn prompt(&self) -> Option<String> {
        self.game.prompt().filter(|_| !self.has_quit)
    }

    /// Answers a line.
    pub fn answer(&mut self, line: &str, report: &mut Report, context: &Context) -> Result<()> {
        match line.trim().to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => self.has_quit = true,
            "help" | "?" => report.paragraph(Role::Plain, self.help()),
            "hint" => self.game.hint(report, context)?,
            "undo" if self.game.undo() => self.game.show(report, context)?,
            "undo" => return Err(Diagnostic::new("there is no move to undo")),
            typed => {
                (self.game.play(typed, report, context)).map_err(|error| match error.stop {
                    None => error.or_help(self.help()),
                    Some(_) => error,
                })?
            }
        }
        Ok(())
    }

    fn help(&self) -> String {
        format!(
            "type {}, `hint`, `undo` or `quit`",
            self.game.instructions()
        )
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Play").field(&self.prompt()).finish()
    }
}
