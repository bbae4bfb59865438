//! The keywords, and the blocks that they take.

use nom::Parser as _;
use nom::combinator::opt;
use nom::multi::many0;

use super::input::{Parsed, Parser, Tokens, token};
use super::{
    Block, Bracket, Class, Control, Item, ItemKind, KEYWORDS, Keyword, Loop, Token, TokenKind,
};
use crate::diagnostic::{Diagnostic, Span};

impl<'a> Parser<'a> {
    pub(super) fn keyword(
        &self,
        keyword: Keyword,
        span: Span,
        input: Tokens<'a>,
    ) -> Parsed<'a, ItemKind> {
        let control = |control| ItemKind::Control(span, Box::new(control));
        let block = |input| self.block(span, input);
        let repeat = |kind| {
            block
                .map(|body| control(Control::Loop(kind, body)))
                .parse(input)
        };
        match keyword {
            Keyword::True | Keyword::False => Ok((input, ItemKind::Bool(keyword == Keyword::True))),
            Keyword::Break => Ok((input, ItemKind::Break)),
            Keyword::Return => Ok((input, ItemKind::Return)),
            Keyword::Arrow => self.assignment(span, input),
            Keyword::Def => self.definition(None, span, input),
            Keyword::If => (
                block,
                many0(|input| self.elif(input)),
                opt(|input| self.otherwise(input)),
            )
                .map(|(first, others, last)| control(Control::If(first, others, last)))
                .parse(input),
            Keyword::Else => self.stray(span, input),
            Keyword::While => (block, block)
                .map(|(test, body)| control(Control::While(test, body)))
                .parse(input),
            Keyword::Times => repeat(Loop::Times),
            Keyword::For => repeat(Loop::For),
            Keyword::Each => repeat(Loop::Each),
            Keyword::Map => repeat(Loop::Map),
            Keyword::Filter => repeat(Loop::Filter),
        }
    }

    /// Whether the token at `span` is this keyword, which is not reserved.
    pub(super) fn is_spelt(&self, span: Span, keyword: &str) -> bool {
        span.of(self.text).eq_ignore_ascii_case(keyword)
    }

    /// What a name and the blocks after it make.
    pub(super) fn name_with_blocks(&self, name: Span, input: Tokens<'a>) -> Parsed<'a, ItemKind> {
        if self.is_spelt(name, "elif") {
            return self.stray(name, input);
        }
        if !self.is_spelt(name, "try") {
            let (rest, blocks) = many0(|input| self.curly_block(input)).parse(input)?;
            return Ok((
                rest,
                ItemKind::Control(name, Box::new(Control::Call(blocks))),
            ));
        }
        self.mark(name, Class::Keyword);
        let (rest, body) = self.curly_block(input)?;
        let Ok((rest, handler)) = self.otherwise(rest) else {
            let help =
                "write `try { ... } else { ... }`, with `else` on the line of the `}` before it";
            self.report(name, Diagnostic::new("this `try` has no `else`").help(help));
            return Ok((rest, ItemKind::Error));
        };
        Ok((
            rest,
            ItemKind::Control(name, Box::new(Control::Try(body, handler))),
        ))
    }

    fn elif(&self, input: Tokens<'a>) -> Parsed<'a, (Span, Block, Block)> {
        let (rest, Token { span, .. }) = token(TokenKind::Atom)(input)?;
        if !self.is_spelt(span, "elif") {
            return Err(nom::Err::Error(()));
        }
        let (rest, test) = self.curly_block(rest)?;
        self.mark(span, Class::Keyword);
        let (rest, body) = self.block(span, rest)?;
        Ok((rest, (span, test, body)))
    }

    fn otherwise(&self, input: Tokens<'a>) -> Parsed<'a, Block> {
        let (rest, keyword) = token(TokenKind::Keyword(Keyword::Else))(input)?;
        self.block(keyword.span, rest)
    }

    /// Reports an `else` or an `elif` that belongs to nothing.
    fn stray(&self, keyword: Span, input: Tokens<'a>) -> Parsed<'a, ItemKind> {
        let message = format!("this `{}` follows no `if {{ }}`", keyword.of(self.text));
        let help = "put it on the same line as the `}` before it";
        self.report(keyword, Diagnostic::new(message).help(help));
        let (rest, _) = many0(|input| self.curly_block(input)).parse(input)?;
        Ok((rest, ItemKind::Error))
    }

    /// The block that `keyword` needs. A missing one is reported, and holds only an error.
    pub(super) fn block(&self, keyword: Span, input: Tokens<'a>) -> Parsed<'a, Block> {
        self.curly_block(input).or_else(|_| {
            let name = keyword.of(self.text);
            let error = Diagnostic::new(format!("`{name}` needs a block in `{{ }}` here"));
            let is_else_if = self.is_spelt(keyword, "else")
                && token(TokenKind::Keyword(Keyword::If))(input).is_ok();
            let wanted = if is_else_if { "elif" } else { name };
            let forms = KEYWORDS
                .iter()
                .filter(|entry| entry.0.eq_ignore_ascii_case(wanted));
            let error = forms.fold(error, |error, (_, form, _)| {
                error.help(format!("write `{form}`"))
            });
            self.report(keyword, error);
            let items = vec![Item {
                span: keyword,
                kind: ItemKind::Error,
            }];
            Ok((
                input,
                Block {
                    span: keyword,
                    items,
                },
            ))
        })
    }

    fn curly_block(&self, input: Tokens<'a>) -> Parsed<'a, Block> {
        let (rest, opener) = token(TokenKind::Open(Bracket::Curly))(input)?;
        self.block_after(opener, rest)
    }
}
