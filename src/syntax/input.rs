//! Tokens as input for the `nom` parser combinators, and the state that the parser's rules share.

use std::cell::RefCell;
use std::iter::{Copied, Enumerate};
use std::slice::Iter;

use nom::{IResult, Input, Needed};

use super::classify::Mark;
use super::{Bracket, Takes, Token, TokenKind};
use crate::diagnostic::{Diagnostic, Span};
use crate::value::MAX_DEPTH;

/// The tokens that are left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tokens<'a>(pub &'a [Token]);

/// A rule's result. Failing only means "not this rule"; faults are reported to the [`Parser`].
pub(super) type Parsed<'a, T> = IResult<Tokens<'a>, T, ()>;

impl<'a> Input for Tokens<'a> {
    type Item = Token;
    type Iter = Copied<Iter<'a, Token>>;
    type IterIndices = Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.0.len()
    }

    fn take(&self, count: usize) -> Self {
        Self(&self.0[..count])
    }

    fn take_from(&self, index: usize) -> Self {
        Self(&self.0[index..])
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(Token) -> bool>(&self, predicate: P) -> Option<usize> {
        self.iter_elements().position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.0.iter().copied()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.iter_elements().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        if count <= self.0.len() {
            Ok(count)
        } else {
            Err(Needed::new(count - self.0.len()))
        }
    }
}

/// The next token, if `wanted` accepts it.
#[inline]
pub(super) fn token_if<'a>(
    wanted: impl Fn(Token) -> bool,
) -> impl Fn(Tokens<'a>) -> Parsed<'a, Token> {
    move |input| match input.0 {
        [first, rest @ ..] if wanted(*first) => Ok((Tokens(rest), *first)),
        _ => Err(nom::Err::Error(())),
    }
}

/// The next token, if it is of this kind.
pub(super) fn token<'a>(kind: TokenKind) -> impl Fn(Tokens<'a>) -> Parsed<'a, Token> {
    token_if(move |token| token.kind == kind)
}

/// What the rules share while one statement is parsed.
pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub command: fn(&str) -> Option<Takes>,
    pub errors: RefCell<&'a mut Vec<Diagnostic>>,
    pub open: RefCell<Vec<Bracket>>,
    /// Where the classes of tokens go, if they are wanted.
    pub marks: Option<&'a RefCell<Vec<Mark>>>,
}

impl<'a> Parser<'a> {
    pub fn report(&self, span: Span, error: Diagnostic) {
        let mut errors = self.errors.borrow_mut();
        if errors.len() < Diagnostic::MOST_SOUGHT {
            errors.push(error.at(span));
        }
    }

    /// The span of the token before those that are left.
    pub fn previous(&self, rest: Tokens) -> Span {
        self.tokens[self.tokens.len() - rest.0.len() - 1].span
    }

    /// The next token, unless it closes a bracket that is open.
    #[inline]
    pub fn inner_token(&self, input: Tokens<'a>) -> Parsed<'a, Token> {
        token_if(|token| {
            !matches!(token.kind, TokenKind::Close(_)) || self.open.borrow().is_empty()
        })(input)
    }

    pub fn report_stray(&self, closer: Token) {
        let message = format!("this `{}` closes nothing", closer.span.of(self.text));
        self.report(closer.span, Diagnostic::new(message));
    }

    /// What `inside` makes of the tokens after `opener`, and the span to the closing bracket.
    ///
    /// A wrong or missing closer is reported, and matched up as the splitter matched it.
    pub fn bracketed<T: Default>(
        &self,
        opener: Token,
        input: Tokens<'a>,
        inside: impl FnOnce(Tokens<'a>) -> Parsed<'a, T>,
    ) -> Parsed<'a, (Span, T)> {
        let TokenKind::Open(bracket) = opener.kind else {
            return Err(nom::Err::Error(()));
        };
        if self.open.borrow().len() >= MAX_DEPTH {
            self.report(
                opener.span,
                Diagnostic::limit("this is past the nesting limit of 128"),
            );
            let rest = skip_group(input);
            return Ok((rest, (opener.span.to(self.previous(rest)), T::default())));
        }
        self.open.borrow_mut().push(bracket);
        let parsed = inside(input);
        self.open.borrow_mut().pop();
        let (mut rest, content) = parsed?;

        let (opening, closing) = bracket.characters();
        match rest.0.first() {
            Some(closer) if closer.kind == TokenKind::Close(bracket) => rest = rest.take_from(1),
            Some(&Token {
                kind: TokenKind::Close(other),
                span,
            }) if !self.open.borrow().contains(&other) => {
                let message = format!("this does not close the `{opening}` before it");
                self.report(span, Diagnostic::new(message).fix(closing));
                rest = rest.take_from(1);
            }
            _ => {
                let error = Diagnostic::new(format!("this `{opening}` is never closed"));
                self.report(opener.span, error.help(format_args!("add `{closing}`")));
            }
        }
        Ok((rest, (opener.span.to(self.previous(rest)), content)))
    }
}

/// The tokens after the bracket that closes the group which `input` starts inside.
pub(super) fn skip_group(input: Tokens) -> Tokens {
    let mut depth = 1;
    let end = input.0.iter().position(|token| {
        depth += match token.kind {
            TokenKind::Open(_) => 1,
            TokenKind::Close(_) => -1,
            _ => 0,
        };
        depth == 0
    });
    input.take_from(end.map_or(input.0.len(), |end| end + 1))
}
