//! A command's literal arguments.

use nom::Parser as _;
use nom::multi::many0;

use super::input::{Parsed, Parser, Tokens, skip_group, token_if};
use super::{Argument, ArgumentKind, Bracket, CommandCall, Takes, Token, TokenKind, is_name};
use crate::diagnostic::{Diagnostic, Span, quote};

pub(super) fn is_option(word: &str) -> bool {
    (word.strip_prefix("--")).is_some_and(|name| name.starts_with(char::is_alphabetic))
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn command_call(&self, input: Tokens<'a>) -> Parsed<'a, CommandCall> {
        let (after_name, Token { span: name, .. }) = self.command_name(Takes::Arguments)(input)?;
        let (rest, arguments) = self.arguments(after_name)?;
        self.mark_command(name, &after_name.0[..after_name.0.len() - rest.0.len()]);
        Ok((rest, CommandCall { name, arguments }))
    }

    fn arguments(&self, input: Tokens<'a>) -> Parsed<'a, Vec<Argument>> {
        many0(|input| self.argument(input))
            .map(|arguments| arguments.into_iter().flatten().collect())
            .parse(input)
    }

    /// One argument, or `None` for a comma or a fault.
    fn argument(&self, input: Tokens<'a>) -> Parsed<'a, Option<Argument>> {
        let (rest, first) = self.inner_token(input)?;
        let (rest, kind) = match first.kind {
            TokenKind::Comma => (rest, None),
            TokenKind::Close(_) => {
                self.report_stray(first);
                (rest, None)
            }
            TokenKind::Open(Bracket::Round) => {
                let error = Diagnostic::new("a command's arguments are not evaluated");
                let help = "quote this, or store a value with `-> name` and pass `$name`";
                self.report(first.span, error.help(help));
                (skip_group(rest), None)
            }
            TokenKind::Open(_) => {
                let (rest, (_, items)) =
                    self.bracketed(first, rest, |input| self.arguments(input))?;
                (rest, Some(ArgumentKind::List(items)))
            }
            TokenKind::Text | TokenKind::UnclosedText | TokenKind::Raw => {
                (rest, self.text_literal(first).map(ArgumentKind::Text))
            }
            _ => self.option_or_word(first.span, rest)?,
        };
        Ok((
            rest,
            kind.map(|kind| Argument {
                span: first.span.to(self.previous(rest)),
                kind,
            }),
        ))
    }

    fn option_or_word(&self, span: Span, input: Tokens<'a>) -> Parsed<'a, Option<ArgumentKind>> {
        let word = span.of(self.text);
        if !is_option(word) {
            return self.word(span, input);
        }
        let Some(equals) = word.find('=').map(|at| span.start() + at) else {
            return Ok((input, Some(ArgumentKind::Option(span, None))));
        };
        let name = Span::new(span.start(), equals);
        let (rest, value) = self.attached(span, equals + 1, input, Self::word)?;
        Ok((
            rest,
            value.map(|value| ArgumentKind::Option(name, Some(value))),
        ))
    }

    fn word(&self, span: Span, input: Tokens<'a>) -> Parsed<'a, Option<ArgumentKind>> {
        if !span.of(self.text).starts_with('@') {
            return self.word_or_variable(span, input);
        }
        let (rest, path) = self.attached(span, span.start() + 1, input, Self::word_or_variable)?;
        Ok((rest, path.map(ArgumentKind::File)))
    }

    fn word_or_variable(&self, span: Span, input: Tokens<'a>) -> Parsed<'a, Option<ArgumentKind>> {
        let kind = match span.of(self.text).strip_prefix('$') {
            None => Some(ArgumentKind::Word),
            Some(path) if path.split('.').all(is_name) => {
                let mut start = span.start() + 1;
                let dots = path.match_indices('.').map(|(at, _)| span.start() + 1 + at);
                let ends = dots.chain([span.end()]);
                let mut parts = ends.map(|end| Span::new(std::mem::replace(&mut start, end), end));
                (parts.next()).map(|name| ArgumentKind::Variable(name, parts.collect()))
            }
            Some(name) => {
                let error = Diagnostic::new(format!("{} is not a variable's name", quote(name)));
                let help = "store a value with `-> name` and pass `$name`, or quote this";
                self.report(span, error.help(help));
                None
            }
        };
        Ok((input, kind))
    }

    /// What is written right after `@` or `=`: the word from `start` on, or else a text or a list.
    fn attached(
        &self,
        word: Span,
        start: usize,
        input: Tokens<'a>,
        bare: fn(&Self, Span, Tokens<'a>) -> Parsed<'a, Option<ArgumentKind>>,
    ) -> Parsed<'a, Option<Box<Argument>>> {
        let touches = token_if(|next: Token| {
            next.span.start() == start
                && !matches!(next.kind, TokenKind::Close(_) | TokenKind::Comma)
        });
        let (rest, argument) = if start < word.end() {
            let (rest, kind) = bare(self, Span::new(start, word.end()), input)?;
            let span = Span::new(start, self.previous(rest).end());
            (rest, kind.map(|kind| Argument { span, kind }))
        } else if touches(input).is_ok() {
            self.argument(input)?
        } else {
            let message = format!(
                "{} needs something right after it",
                quote(word.of(self.text))
            );
            self.report(word, Diagnostic::new(message));
            (input, None)
        };
        Ok((rest, argument.map(Box::new)))
    }
}
