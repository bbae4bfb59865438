//! What surrounds the cursor in a statement that is still being typed.

use crate::commands::{self, Command};
use crate::syntax::{self, Bracket, Class, Classified};

/// What can be written at the cursor.
#[derive(Clone, Copy, Debug)]
pub enum Expected {
    /// The start of a line: a command, or RPN.
    Statement,
    /// RPN.
    Code,
    /// A solver's name, after `(`.
    Solver,
    /// An argument of this command.
    Argument(&'static Command),
    /// A game after `play`, or code if a user's name hides that.
    Game,
    /// A variable to assign.
    Variable,
    /// A field, and the solver whose `(COMMAND ...)` comes right before it.
    Field(Option<&'static Command>),
    /// A quoted text in RPN, which may be a path.
    Text,
    /// A comment, a raw text or a new name, where nothing can be suggested.
    Nothing,
}

/// The end of some code, and what leads up to it.
#[derive(Clone, Debug)]
pub struct CursorContext<'a> {
    /// What can be written here.
    pub expected: Expected,
    /// Where the token that is being typed starts.
    pub start: usize,
    /// That token so far. It is empty after a space.
    pub typed: &'a str,
    /// In a command, its earlier arguments, a token each.
    pub arguments: Vec<&'a str>,
    /// The parameters and variables that the statement has named so far.
    pub locals: Vec<&'a str>,
    /// The brackets that would close those that are open.
    pub closers: String,
    /// How many of the scope's slots have a name by here: all, unless an editor knows better.
    pub slots: usize,
}

impl<'a> CursorContext<'a> {
    /// The context at the end of `before`, which starts where a statement does.
    pub fn after(before: &'a str) -> Self {
        // With one more letter there is always a token at the cursor for the parser to classify.
        let code = format!("{before}x");
        let mut tokens = syntax::classify_last(&code, commands::takes);
        // A statement past the limit on tokens is cut off before the letter.
        let current = tokens.pop().unwrap_or(Classified {
            span: (before.len()..code.len()).into(),
            class: Class::Comment,
            command: None,
        });
        tokens.retain(|token| token.class != Class::Comment);
        let typed = &before[current.span.start()..];
        let command = |token: &Classified| commands::find(token.command?.of(before));
        let expected = match (current.class, command(&current), &tokens[..]) {
            (Class::Text, ..) if typed.starts_with(r#"""""#) => Expected::Nothing,
            (Class::Field, Some(_), _) => Expected::Field(None),
            (_, Some(command), _) => Expected::Argument(command),
            (Class::Text, ..) if typed.starts_with('"') => Expected::Text,
            (Class::Comment | Class::Text | Class::Declared, ..) => Expected::Nothing,
            (Class::Assigned, ..) => Expected::Variable,
            (Class::Field, _, [.., inside, last]) if last.class == Class::Close(Bracket::Round) => {
                Expected::Field(command(inside))
            }
            (Class::Field, ..) => Expected::Field(None),
            (.., [.., last]) if last.class == Class::Open(Bracket::Round) => Expected::Solver,
            (.., [only]) if only.span.of(before) == "play" => Expected::Game,
            _ if tokens.iter().all(|it| it.class == Class::Command) => Expected::Statement,
            _ => Expected::Code,
        };

        let (mut arguments, mut locals, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for token in &tokens {
            match token.class {
                Class::Open(bracket) => open.push(bracket.characters().1),
                Class::Close(_) => drop(open.pop()),
                Class::Assigned | Class::Declared => locals.push(token.span.of(before)),
                Class::Command => {}
                _ if token.command.is_some() && token.command == current.command => {
                    arguments.push(token.span.of(before));
                }
                _ => {}
            }
        }
        Self {
            expected,
            start: current.span.start(),
            typed,
            arguments,
            locals,
            closers: open.into_iter().rev().collect(),
            slots: usize::MAX,
        }
    }

    /// The command whose arguments are being typed.
    pub fn command(&self) -> Option<&'static Command> {
        match self.expected {
            Expected::Argument(command) => Some(command),
            _ => None,
        }
    }
}
