//! What gives names their meanings: `->`, definitions, parameters and patterns.

use nom::Parser as _;
use nom::combinator::opt;
use nom::multi::many0;

use super::input::{Parsed, Parser, Tokens, token, token_if};
use super::{
    BlockParameter, Bracket, Class, Definition, ItemKind, Pattern, Takes, Token, TokenKind, is_name,
};
use crate::diagnostic::{Diagnostic, Span, quote};

impl<'a> Parser<'a> {
    pub(super) fn assignment(&self, arrow: Span, input: Tokens<'a>) -> Parsed<'a, ItemKind> {
        let (rest, pattern) = match token(TokenKind::Open(Bracket::Square))(input) {
            Ok((rest, opener)) => self.pattern(opener, Class::Assigned, rest)?,
            Err(_) => {
                let (rest, name) = self.new_name(arrow, Class::Assigned, input)?;
                (rest, name.map(Pattern::Name))
            }
        };
        Ok((
            rest,
            pattern.map_or(ItemKind::Error, |pattern| {
                ItemKind::Assign(Box::new(pattern))
            }),
        ))
    }

    /// The pattern that starts with `first`, whose names get this class.
    fn pattern(
        &self,
        first: Token,
        class: Class,
        input: Tokens<'a>,
    ) -> Parsed<'a, Option<Pattern>> {
        if first.kind != TokenKind::Open(Bracket::Square) {
            return Ok((input, self.accept_name(first, class).map(Pattern::Name)));
        }
        let part = |input| match self.inner_token(input)? {
            (rest, comma) if comma.kind == TokenKind::Comma => Ok((rest, None)),
            (rest, first) => self.pattern(first, class, rest),
        };
        let (rest, (span, parts)) =
            self.bracketed(first, input, |input| many0(part).parse(input))?;
        Ok((
            rest,
            Some(Pattern::List(span, parts.into_iter().flatten().collect())),
        ))
    }

    pub(super) fn definition(
        &self,
        memo: Option<Span>,
        keyword: Span,
        input: Tokens<'a>,
    ) -> Parsed<'a, ItemKind> {
        let (mut rest, name) = self.new_name(keyword, Class::Declared, input)?;
        let (mut parameters, mut blocks) = (Vec::new(), Vec::new());
        if let Ok((inside, opener)) = token(TokenKind::Open(Bracket::Round))(rest) {
            let all = |input| self.parameters(&mut parameters, &mut blocks, input);
            rest = self.bracketed(opener, inside, all)?.0;
        }
        let (rest, body) = self.block(keyword, rest)?;
        let definition = |name| Definition {
            memo,
            keyword,
            name,
            parameters,
            blocks,
            body,
        };
        Ok((
            rest,
            name.map_or(ItemKind::Error, |name| {
                ItemKind::Definition(Box::new(definition(name)))
            }),
        ))
    }

    fn parameters(
        &self,
        values: &mut Vec<Pattern>,
        blocks: &mut Vec<BlockParameter>,
        mut input: Tokens<'a>,
    ) -> Parsed<'a, ()> {
        while let Ok((rest, first)) = self.inner_token(input) {
            input = match first.kind {
                TokenKind::Comma => {
                    let error = Diagnostic::new("parameters are separated by spaces, not commas");
                    self.report(first.span, error.help("write `def f(a b) { ... }`").fix(""));
                    rest
                }
                TokenKind::Open(Bracket::Curly) => {
                    let (rest, block) = self.block_parameter(first, rest)?;
                    blocks.extend(block);
                    rest
                }
                _ => {
                    let (rest, pattern) = self.pattern(first, Class::Declared, rest)?;
                    values.extend(pattern);
                    rest
                }
            };
        }
        Ok((input, ()))
    }

    /// `{name inputs -- outputs}`
    fn block_parameter(
        &self,
        opener: Token,
        input: Tokens<'a>,
    ) -> Parsed<'a, Option<BlockParameter>> {
        let inside = |input| many0(|input| self.inner_token(input)).parse(input);
        let (rest, (span, tokens)) = self.bracketed(opener, input, inside)?;
        let spelling = |token: &Token| token.span.of(self.text);
        let effect = tokens.get(1..).unwrap_or_default();
        // The names in an effect only count values, so they refer to nothing.
        (effect.iter()).for_each(|token| self.mark(token.span, Class::Punctuation));
        let sides = Vec::from_iter(effect.split(|token| spelling(token) == "--"));
        let are_names = |side: &[Token]| {
            (side.iter()).all(|token| token.kind == TokenKind::Atom && is_name(spelling(token)))
        };
        let (inputs, outputs) = match sides[..] {
            [inputs, outputs] if are_names(inputs) && are_names(outputs) => {
                (inputs.len(), outputs.len())
            }
            _ => {
                let error = Diagnostic::new("a block parameter needs a name and an effect");
                self.report(
                    span,
                    error.help("`{f x -- y}` is a block `f` that takes one value and leaves one"),
                );
                return Ok((rest, None));
            }
        };
        let name = self.accept_name(tokens[0], Class::Declared);
        Ok((
            rest,
            name.map(|name| BlockParameter {
                span,
                name,
                inputs,
                outputs,
            }),
        ))
    }

    /// The name that must follow `keyword`.
    fn new_name(&self, keyword: Span, class: Class, input: Tokens<'a>) -> Parsed<'a, Option<Span>> {
        let bare = token_if(|name| {
            matches!(
                name.kind,
                TokenKind::Atom | TokenKind::Integer | TokenKind::Keyword(_)
            )
        });
        let (rest, name) = opt(bare).parse(input)?;
        if name.is_none() {
            let message = format!("`{}` needs a name after it", keyword.of(self.text));
            self.report(keyword, Diagnostic::new(message));
        }
        Ok((rest, name.and_then(|name| self.accept_name(name, class))))
    }

    fn accept_name(&self, token: Token, class: Class) -> Option<Span> {
        if matches!(token.kind, TokenKind::Atom) {
            self.mark(token.span, class);
        }
        let name = token.span.of(self.text);
        let error = if !is_name(name) {
            Diagnostic::new(format!("{} cannot be a name", quote(name))).help(
                "a name is letters, digits, `_`, `-` and `?`, and starts with a letter or `_`",
            )
        } else if token.kind != TokenKind::Atom {
            Diagnostic::new(format!("`{name}` is a keyword, so it cannot be a name"))
        } else if (self.command)(name).is_some_and(|takes| takes != Takes::Command) {
            Diagnostic::new(format!("`{name}` is a command, so it cannot be a name"))
        } else {
            return Some(token.span);
        };
        self.report(token.span, error);
        None
    }
}
