//! Statements and RPN. A fault is reported and stepped over, so there is always a tree.

use std::cell::RefCell;

use nom::Parser as _;
use nom::combinator::opt;

use super::classify::Mark;
use super::input::{Parsed, Parser, Tokens, skip_group, token, token_if};
use super::splitter::MAX_TOKENS;
use super::{
    Block, Body, Bracket, Class, Item, ItemKind, Keyword, LexedStatement, Statement, TextLiteral,
    Token, TokenKind, infix, is_name, split_number,
};
use crate::diagnostic::{Diagnostic, Span};

/// What follows a command's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Literal arguments.
    Arguments,
    /// A whole statement.
    Line,
    /// A command that takes arguments. Anywhere else the name is free for users.
    Command,
}

/// Parses one statement, adding its faults to `errors`. `command` says which names are commands.
pub fn parse(
    lexed: &LexedStatement,
    command: fn(&str) -> Option<Takes>,
    errors: &mut Vec<Diagnostic>,
) -> Statement {
    parse_marking(lexed, command, errors, None)
}

pub(super) fn parse_marking(
    lexed: &LexedStatement,
    command: fn(&str) -> Option<Takes>,
    errors: &mut Vec<Diagnostic>,
    marks: Option<&RefCell<Vec<Mark>>>,
) -> Statement {
    let (text, mut tokens) = (lexed.text, lexed.tokens);
    if let Some(excess) = tokens.get(MAX_TOKENS) {
        let error = Diagnostic::limit("this statement is past the limit of 20,000,000 tokens");
        errors.push(
            error
                .at(excess.span)
                .help("keep data in a file of its own, and `read` it"),
        );
        tokens = &[];
    }
    let errors = RefCell::new(errors);
    let parser = Parser {
        text,
        tokens,
        command,
        errors,
        open: RefCell::default(),
        marks,
    };
    match parser.statement(Tokens(tokens)) {
        Ok((_, statement)) => statement,
        Err(_) => unreachable!("a statement's rules recover from every fault"),
    }
}

/// Whether an atom is sure to be one name, which most are.
#[inline]
fn is_plain_name(atom: &[u8]) -> bool {
    !atom.iter().any(|byte| matches!(byte, b'.' | b'0'..=b':'))
}

impl<'a> Parser<'a> {
    fn statement(&self, mut input: Tokens<'a>) -> Parsed<'a, Statement> {
        let mut prefixes = Vec::new();
        while let Ok((rest, prefix)) = self.command_name(Takes::Line)(input) {
            self.mark(prefix.span, Class::Command);
            prefixes.push(prefix.span);
            input = rest;
        }
        if let Ok((rest, prefix)) = self.command_name(Takes::Command)(input)
            && self.command_name(Takes::Arguments)(rest).is_ok()
        {
            self.mark(prefix.span, Class::Command);
            prefixes.push(prefix.span);
            input = rest;
        }
        let (rest, body) = match self.command_call(input) {
            Ok((rest, call)) => (rest, Body::Command(call)),
            Err(_) => self
                .items(input)
                .map(|(rest, items)| (rest, Body::Rpn(items)))?,
        };
        Ok((rest, Statement { prefixes, body }))
    }

    #[inline]
    pub(super) fn command_name(&self, takes: Takes) -> impl Fn(Tokens<'a>) -> Parsed<'a, Token> {
        token_if(move |name| {
            name.kind == TokenKind::Atom && (self.command)(name.span.of(self.text)) == Some(takes)
        })
    }

    pub(super) fn items(&self, mut input: Tokens<'a>) -> Parsed<'a, Vec<Item>> {
        let mut items = Vec::with_capacity(input.0.len().min(16));
        while let Ok((rest, first)) = self.inner_token(input) {
            input = rest;
            if let Some((span, rest)) = self.joined(first, rest) {
                match split_number(span.of(self.text)) {
                    Some(_) => self.atom(span, &mut items),
                    None => {
                        self.mark(span, Class::Number);
                        items.push(Item {
                            span,
                            kind: ItemKind::Number,
                        });
                    }
                }
                input = rest;
                continue;
            }
            match first.kind {
                TokenKind::Integer => {
                    let digits = self.text.as_bytes()[first.span.range()].iter();
                    let value = digits.fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
                    items.push(Item {
                        span: first.span,
                        kind: ItemKind::Integer(value),
                    });
                }
                TokenKind::Atom if self.leads_a_form(first.span, rest) => {
                    input = self.compound(first, rest, &mut items)?.0;
                }
                TokenKind::Atom if is_plain_name(&self.text.as_bytes()[first.span.range()]) => {
                    items.push(Item {
                        span: first.span,
                        kind: ItemKind::Name,
                    });
                }
                TokenKind::Atom
                    if first.span.of(self.text).ends_with(':')
                        && self.open.borrow().last() == Some(&Bracket::Square) =>
                {
                    self.key(first.span, &mut items);
                }
                TokenKind::Atom => self.atom(first.span, &mut items),
                _ => input = self.compound(first, rest, &mut items)?.0,
            }
        }
        Ok((input, items))
    }

    /// Whether the atom at `span` is a name with a block after it, or the `memo` of a definition.
    #[inline]
    fn leads_a_form(&self, span: Span, rest: Tokens) -> bool {
        match rest.0.first().map(|next| next.kind) {
            Some(TokenKind::Open(Bracket::Curly)) => is_name(span.of(self.text)),
            Some(TokenKind::Keyword(Keyword::Def)) => self.is_spelt(span, "memo"),
            _ => false,
        }
    }

    /// A number, perhaps with an operator attached, or a name, perhaps with fields.
    #[inline]
    pub(super) fn atom(&self, span: Span, items: &mut Vec<Item>) {
        let atom = span.of(self.text);
        let mut start = span.start();
        let mut add = |length: usize, kind, class| {
            if length > 0 {
                let span = Span::new(start, start + length);
                self.mark(span, class);
                items.push(Item { span, kind });
                start += length;
            }
        };
        if let Some((number, operator)) = split_number(atom) {
            add(number.len(), ItemKind::Number, Class::Number);
            add(operator.len(), ItemKind::Name, Class::Name);
        } else if let Some(dot) = atom.bytes().position(|byte| byte == b'.')
            && atom
                .strip_prefix('.')
                .unwrap_or(atom)
                .split('.')
                .all(is_name)
        {
            add(dot, ItemKind::Name, Class::Name);
            atom[dot + 1..]
                .split('.')
                .for_each(|field| add(1 + field.len(), ItemKind::Field, Class::Field));
        } else {
            add(atom.len(), ItemKind::Name, Class::Name);
        }
    }

    /// Anything else that starts with `first`.
    fn compound(&self, first: Token, input: Tokens<'a>, items: &mut Vec<Item>) -> Parsed<'a, ()> {
        let (rest, kind) = match first.kind {
            TokenKind::Keyword(keyword) => self.keyword(keyword, first.span, input)?,
            TokenKind::Atom => match token(TokenKind::Keyword(Keyword::Def))(input) {
                Ok((rest, def)) => {
                    self.mark(first.span, Class::Keyword);
                    self.definition(Some(first.span), def.span, rest)?
                }
                Err(_) => self.name_with_blocks(first.span, input)?,
            },
            TokenKind::Open(Bracket::Square) => {
                let (rest, list) = self.block_after(first, input)?;
                self.check_decimal_commas(&list.items);
                (rest, self.list_or_map(list))
            }
            TokenKind::Open(Bracket::Curly) => {
                let error = Diagnostic::new(
                    "a block must follow a keyword such as `if`, or a word that takes one",
                );
                self.report(
                    first.span,
                    error.help(
                        "a list is written in `[ ]`, and a word is defined as `def name { ... }`",
                    ),
                );
                (self.block_after(first, input)?.0, ItemKind::Error)
            }
            TokenKind::Open(Bracket::Round)
                if self.command_name(Takes::Arguments)(input).is_ok() =>
            {
                let call = |input| opt(|input| self.command_call(input)).parse(input);
                let (rest, (_, call)) = self.bracketed(first, input, call)?;
                (
                    rest,
                    call.map_or(ItemKind::Error, |call| ItemKind::Command(Box::new(call))),
                )
            }
            TokenKind::Open(Bracket::Round) => (self.infix(first, input, items), ItemKind::Error),
            TokenKind::Close(_) => {
                self.report_stray(first);
                return Ok((input, ()));
            }
            TokenKind::Template => (input, self.template(first)),
            TokenKind::Comma => {
                self.comma(first.span);
                return Ok((input, ()));
            }
            _ => {
                let text = self.text_literal(first);
                (
                    input,
                    text.map_or(ItemKind::Error, |text| ItemKind::Text(Box::new(text))),
                )
            }
        };
        items.push(Item {
            span: first.span.to(self.previous(rest)),
            kind,
        });
        Ok((rest, ()))
    }

    pub(super) fn text_literal(&self, token: Token) -> Option<TextLiteral> {
        TextLiteral::read(token, self.text)
            .map_err(|error| self.report(token.span, error))
            .ok()
    }

    fn comma(&self, span: Span) {
        let follows_digit = self.text[..span.start()].ends_with(|last: char| last.is_ascii_digit());
        let digits = self.text[span.end()..]
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count();
        let in_list = self.open.borrow().last() == Some(&Bracket::Square);
        let error = match (in_list, follows_digit, digits) {
            (true, true, 3) => Diagnostic::new("this comma may group digits or separate items")
                .help("write `1234` or `1_234` for one number, and `1, 234` for two"),
            (true, ..) => return,
            (false, ..) => Diagnostic::new("a comma belongs only in a list or a command")
                .help("separate values with spaces"),
        };
        self.report(span, error);
    }

    /// Reports parentheses that hold no command, with what touches them, as in `2*(3+4)`.
    fn infix(&self, opener: Token, input: Tokens<'a>, items: &mut Vec<Item>) -> Tokens<'a> {
        let mut span = opener.span;
        while let Some(before) = items.pop_if(|before| {
            before.span.end() == span.start()
                && matches!(
                    before.kind,
                    ItemKind::Integer(_) | ItemKind::Number | ItemKind::Name
                )
        }) {
            span = before.span.to(span);
        }
        let mut rest = skip_group(input);
        while let [next, after @ ..] = rest.0
            && next.span.start() == self.previous(rest).end()
        {
            rest = match next.kind {
                TokenKind::Open(Bracket::Round) => skip_group(Tokens(after)),
                TokenKind::Atom | TokenKind::Integer => Tokens(after),
                _ => break,
            };
        }
        let span = span.to(self.previous(rest));
        let error = Diagnostic::new("parentheses hold a solver command, and RPN needs none");
        let error = infix::suggest_rpn(error, span.of(self.text));
        self.report(
            span,
            match infix::to_rpn(span.line_in(self.text)) {
                Some(whole) => error.help(infix::advice(&whole)),
                None => error,
            },
        );
        rest
    }

    pub(super) fn block_after(&self, opener: Token, input: Tokens<'a>) -> Parsed<'a, Block> {
        let (rest, (span, items)) = self.bracketed(opener, input, |input| self.items(input))?;
        Ok((rest, Block { span, items }))
    }
}
