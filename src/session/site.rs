//! Where a cursor stands in a statement that is still being typed.

use crate::commands::{self, Command};
use crate::syntax::{Bracket, Keyword, Splitter, Takes, Token, TokenKind};

/// What can be written at a [`Site`].
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// The start of a line: a command, or RPN.
    Start,
    /// RPN.
    Code,
    /// A solver's name, after `(`.
    Solver,
    /// An argument of this command.
    Argument(&'static Command),
    /// The variable after `->`.
    Target,
    /// A comment, a raw text or a new name, where nothing can be suggested.
    Free,
}

/// The end of some code, and what leads up to it.
#[derive(Clone, Debug)]
pub struct Site<'a> {
    /// What can be written here.
    pub place: Place,
    /// Where the token that is being typed starts.
    pub start: usize,
    /// That token so far. It is empty after a space.
    pub typed: &'a str,
    /// In a command, its earlier arguments, a token each.
    pub arguments: Vec<&'a str>,
    /// The solver whose `(COMMAND ...)` comes right before.
    pub result_of: Option<&'static Command>,
    /// The parameters and variables that the statement has named so far.
    pub locals: Vec<&'a str>,
    /// How many of the scope's slots have a name by here: all, unless an editor knows better.
    pub slots: usize,
    /// The brackets that are open, outermost first, each with the place outside it.
    open: Vec<(Bracket, Place)>,
}

impl<'a> Site<'a> {
    /// The site at the end of `before`, which starts where a statement does.
    pub fn after(before: &'a str) -> Self {
        let (mut splitter, mut from) = (Splitter::default(), 0);
        while let Some(piece) = splitter.next_whole(before) {
            from = piece.offset + piece.text.len();
        }
        let text = &before[from..];
        let mut tokens = Splitter::tokens(text);
        let current = tokens.pop_if(|last| {
            let is_whole = matches!(
                last.kind,
                TokenKind::Open(_) | TokenKind::Close(_) | TokenKind::Comma | TokenKind::Text
            );
            last.span.end() == text.len() && !is_whole
        });
        let typed = current.map_or("", |token| token.span.of(text));
        let mut site = Self {
            place: Place::Start,
            start: before.len() - typed.len(),
            typed,
            arguments: Vec::new(),
            result_of: None,
            locals: Vec::new(),
            slots: usize::MAX,
            open: Vec::new(),
        };
        tokens.into_iter().for_each(|token| site.pass(token, text));
        if current.is_some_and(|token| matches!(token.kind, TokenKind::Comment | TokenKind::Raw)) {
            site.place = Place::Free;
        }
        site
    }

    /// The command whose arguments are being typed.
    pub fn command(&self) -> Option<&'static Command> {
        match self.place {
            Place::Argument(command) => Some(command),
            _ => None,
        }
    }

    /// The brackets that would close those that are open.
    pub fn closers(&self) -> String {
        self.open
            .iter()
            .rev()
            .map(|(bracket, _)| bracket.characters().1)
            .collect()
    }

    fn pass(&mut self, token: Token, text: &'a str) {
        let word = token.span.of(text);
        self.result_of = None;
        self.place = match (token.kind, self.place) {
            (TokenKind::Comment, place) => place,
            (TokenKind::Open(bracket), place) => {
                let (outside, inside) = match (place, bracket) {
                    (Place::Argument(_), _) => (place, place),
                    (Place::Free, Bracket::Round) => (Place::Code, Place::Free),
                    (_, Bracket::Round) => (Place::Code, Place::Solver),
                    _ => (Place::Code, Place::Code),
                };
                self.open.push((bracket, outside));
                inside
            }
            (TokenKind::Close(_), _) => {
                self.result_of = self.command();
                self.open.pop().map_or(Place::Code, |(_, outside)| outside)
            }
            (_, Place::Argument(_)) => {
                self.arguments.push(word);
                self.place
            }
            (TokenKind::Keyword(Keyword::Arrow), _) => Place::Target,
            (TokenKind::Keyword(Keyword::Def), _) => Place::Free,
            (_, Place::Target) => {
                self.locals.push(word);
                Place::Code
            }
            (_, Place::Free) => {
                self.locals.push(word);
                Place::Free
            }
            (_, Place::Start) if commands::takes(word) == Some(Takes::Line) => Place::Start,
            (_, Place::Start | Place::Solver) => {
                self.arguments.clear();
                commands::find(word).map_or(Place::Code, Place::Argument)
            }
            (_, Place::Code) => Place::Code,
        };
    }
}
