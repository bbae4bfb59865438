//! The part that each token plays. Colours, completion, hover and the formatter all read this.
//!
//! A token has its lexer's class unless a rule of the parser calls [`Parser::mark`].

use std::cmp::Reverse;

use super::input::Parser;
use super::parser::parse_marking;
use super::{Bracket, LexedStatement, Splitter, Takes, Token, TokenKind};
use crate::diagnostic::{Diagnostic, Span};

/// The part that a token plays in its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A comment.
    Comment,
    /// A keyword.
    Keyword,
    /// A number.
    Number,
    /// A text, or the part of one that is not code.
    Text,
    /// A name in code, which the checker resolves.
    Name,
    /// A variable that is given a value, as after `->`.
    Assigned,
    /// The name of a new word or parameter.
    Declared,
    /// `.name`
    Field,
    /// A command's name.
    Command,
    /// A command's bare argument.
    Argument,
    /// A command's `--option`.
    Option,
    /// An opening bracket.
    Open(Bracket),
    /// A closing bracket.
    Close(Bracket),
    /// A comma or a similar mark.
    Punctuation,
}

/// A token, or a part of one, and its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classified {
    /// Where it is.
    pub span: Span,
    /// What it is.
    pub class: Class,
    /// The name of the command that takes it as an argument, or that it names.
    pub command: Option<Span>,
}

pub(super) type Mark = (Span, (Class, Option<Span>));

impl Classified {
    fn moved(mut self, offset: usize) -> Self {
        self.span = self.span.moved(offset);
        self.command = self.command.map(|name| name.moved(offset));
        self
    }
}

impl Class {
    pub(super) fn of(kind: TokenKind) -> Self {
        match kind {
            TokenKind::Comment | TokenKind::Newline => Self::Comment,
            TokenKind::Open(bracket) => Self::Open(bracket),
            TokenKind::Close(bracket) => Self::Close(bracket),
            TokenKind::Comma => Self::Punctuation,
            TokenKind::Text | TokenKind::UnclosedText | TokenKind::Raw => Self::Text,
            TokenKind::Backquoted | TokenKind::Template => Self::Text,
            TokenKind::Keyword(_) => Self::Keyword,
            TokenKind::Integer => Self::Number,
            TokenKind::Atom => Self::Name,
        }
    }
}

impl Parser<'_> {
    /// Gives `span` a class. It may be a part of a token; the innermost and latest mark counts.
    #[inline]
    pub fn mark(&self, span: Span, class: Class) {
        if let Some(marks) = self.marks {
            marks.borrow_mut().push((span, (class, None)));
        }
    }

    /// Marks a command's name, and the tokens of its arguments.
    pub fn mark_command(&self, name: Span, arguments: &[Token]) {
        let Some(marks) = self.marks else { return };
        let mut marks = marks.borrow_mut();
        marks.push((name, (Class::Command, Some(name))));
        marks.extend(arguments.iter().map(|token| {
            let class = match Class::of(token.kind) {
                _ if super::arguments::is_option(token.span.of(self.text)) => Class::Option,
                Class::Name | Class::Number | Class::Keyword => Class::Argument,
                class => class,
            };
            (token.span, (class, Some(name)))
        }));
        for token in arguments
            .iter()
            .filter(|it| it.span.of(self.text).starts_with('$'))
        {
            let dots = token.span.of(self.text).match_indices('.');
            let fields = dots.map(|(at, _)| Span::new(token.span.start() + at, token.span.end()));
            marks.extend(fields.map(|span| (span, (Class::Field, Some(name)))));
        }
    }
}

/// The tokens and comments of `text` from the statement that starts at `from`, in order.
/// `command` says which names are commands.
pub fn classify(text: &str, from: usize, command: fn(&str) -> Option<Takes>) -> Vec<Classified> {
    let (mut splitter, mut all) = (Splitter::default(), Vec::new());
    while let Some(lexed) = splitter.next(&text[from..]) {
        let tokens = classify_statement(&lexed, command, &mut Vec::new()).into_iter();
        all.extend(tokens.map(|token| token.moved(from + lexed.offset)));
    }
    all
}

/// The tokens of the statement that `text` ends in, whose open brackets may yet be closed.
pub fn classify_last(text: &str, command: fn(&str) -> Option<Takes>) -> Vec<Classified> {
    let mut splitter = Splitter::default();
    let lexed = splitter.last(text);
    let tokens = classify_statement(&lexed, command, &mut Vec::new()).into_iter();
    tokens.map(|token| token.moved(lexed.offset)).collect()
}

/// The tokens of one statement, whose faults are added to `errors`.
pub(super) fn classify_statement(
    lexed: &LexedStatement,
    command: fn(&str) -> Option<Takes>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Classified> {
    let tokens = lexed.tokens.iter().map(|it| (it.span, Class::of(it.kind)));
    let comments = lexed.comments.iter().map(|&span| (span, Class::Comment));
    let lexical = (tokens.chain(comments)).map(|(span, class)| (span, (class, None)));
    let marks = Vec::from_iter(lexical).into();
    parse_marking(lexed, command, errors, Some(&marks));
    let classified = |(span, (class, command))| Classified {
        span,
        class,
        command,
    };
    // A number such as `1,234.5` is one thing, though the lexer made several tokens of it.
    let (mut marks, mut number): (Vec<Mark>, _) = (marks.into_inner(), Span::new(0, 0));
    marks.sort_by_key(|(span, _)| (span.start(), Reverse(span.end())));
    marks.retain(|&(span, (class, _))| {
        if class == Class::Number && span.start() >= number.end() {
            number = span;
        }
        span == number || span.start() >= number.end()
    });
    let marks = flatten_spans(marks);
    marks.into_iter().map(classified).collect()
}

/// Cuts nested spans into parts that do not overlap, in order. An inner span hides that part of an
/// outer one, and of two equal spans the later hides the earlier.
pub fn flatten_spans<T: Copy>(mut spans: Vec<(Span, T)>) -> Vec<(Span, T)> {
    spans.sort_by_key(|(span, _)| (span.start(), Reverse(span.end())));
    let (mut flat, mut open, mut done) = (Vec::new(), Vec::<(Span, T)>::new(), 0);
    for next in spans.into_iter().map(Some).chain([None]) {
        let limit = next.map_or(usize::MAX, |(span, _)| span.start());
        while let Some(&(span, label)) = open.last() {
            let end = span.end().min(limit);
            if done < end {
                flat.push((Span::new(done, end), label));
                done = end;
            }
            if span.end() > limit {
                break;
            }
            open.pop();
        }
        done = limit;
        open.extend(next);
    }
    flat
}
