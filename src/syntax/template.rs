//! Texts in backquotes, and texts with holes. Each is one token, which the lexer cannot find by
//! itself: holes nest, and among a command's arguments these spellings are bare words.

use std::cell::RefCell;

use logos::Logos;

use super::input::{Parser, Tokens};
use super::{Block, Bracket, Class, ItemKind, TemplatePart, TextLiteral, Token, TokenKind};
use crate::diagnostic::{Diagnostic, Span};
use crate::value::MAX_DEPTH;

/// The commands that take a line, and those that take arguments. The splitter runs before any
/// table is consulted; a test keeps these in step with the table of commands.
const PREFIXES: [&str; 3] = ["explain", "time", "play"];
const COMMANDS: [&str; 15] = [
    "rpn",
    "tictactoe",
    "circle",
    "columns",
    "reflow",
    "partitions",
    "mhing",
    "set",
    "undo",
    "redo",
    "load",
    "save",
    "help",
    "stack",
    "quit",
];

/// Whether the statement that has these tokens so far is a command line.
pub(super) fn is_command_line(tokens: &[Token], text: &str) -> bool {
    let is_among = |names: &[&str], token: &Token| {
        (names.iter()).any(|name| name.eq_ignore_ascii_case(token.span.of(text)))
    };
    let first = (tokens.iter().take(MAX_DEPTH)).find(|token| !is_among(&PREFIXES, token));
    first.is_some_and(|first| is_among(&COMMANDS, first))
}

/// Whether one of these two texts starts at `offset`.
#[inline]
pub(super) fn starts_at(text: &str, offset: usize) -> bool {
    matches!(text.as_bytes()[offset..], [b'`', ..] | [b'$', b'"', ..])
}

/// The whole of the text that starts at `start`, inside `depth` holes.
pub(super) fn token_at(text: &str, start: usize, depth: usize) -> Token {
    let (kind, end) = match text[start..].strip_prefix('`') {
        Some(rest) => {
            let length = rest.find(['`', '\r', '\n']).unwrap_or(rest.len());
            let quotes = 1 + usize::from(rest[length..].starts_with('`'));
            (TokenKind::Backquoted, start + length + quotes)
        }
        None => (
            TokenKind::Template,
            TemplateScanner::scan(text, start, depth).at,
        ),
    };
    let span = Span::new(start, end);
    Token { kind, span }
}

enum Scanned {
    /// Characters and escapes. A quote or a brace stands on each side of it.
    Literal(Span),
    Hole {
        /// From the opening brace to the closing one, or to the end of the line.
        span: Span,
        tokens: Vec<Token>,
        /// The colon and what follows it.
        spec: Option<Span>,
    },
}

struct TemplateScanner<'a> {
    text: &'a str,
    at: usize,
    parts: Vec<Scanned>,
    fault: Option<Diagnostic>,
}

impl<'a> TemplateScanner<'a> {
    /// Reads from the `$` at `start` to the closing quote, or else to the end of the line.
    fn scan(text: &'a str, start: usize, depth: usize) -> Self {
        let mut scanner = Self {
            text,
            at: start + 2,
            parts: Vec::new(),
            fault: None,
        };
        if !scanner.parts(depth) {
            scanner.skip_to(&[]);
            let error = Diagnostic::new("this text is never closed");
            let error = error.help("end it with `\"` on the same line");
            scanner.fail(error, Span::new(start, scanner.at));
        }
        scanner
    }

    fn fail(&mut self, error: Diagnostic, span: Span) {
        self.fault.get_or_insert(error.at(span));
    }

    /// Moves on to one of `stops` or the end of the line, and gives the bytes from there.
    fn skip_to(&mut self, stops: &[u8]) -> &'a [u8] {
        let rest = &self.text.as_bytes()[self.at..];
        let length = (rest.iter()).position(|byte| b"\r\n".contains(byte) || stops.contains(byte));
        self.at += length.unwrap_or(rest.len());
        &self.text.as_bytes()[self.at..]
    }

    /// Says whether the closing quote was found.
    fn parts(&mut self, depth: usize) -> bool {
        let mut start = self.at;
        loop {
            let rest = self.skip_to(b"\"\\{}");
            let here = self.at;
            let end = match rest {
                [b'\\', b'u', b'{', code @ ..] => {
                    let digits = code.iter().take_while(|it| it.is_ascii_hexdigit()).count();
                    self.at += 3 + digits + usize::from(code.get(digits) == Some(&b'}'));
                    continue;
                }
                [b'\\', after @ ..] => {
                    self.at += 1 + usize::from(matches!(after, [b'"' | b'\\', ..]));
                    continue;
                }
                [b'{', b'{', ..] | [b'}', b'}', ..] => here + 1,
                [b'{' | b'}' | b'"', ..] => here,
                _ => return false,
            };
            self.parts.push(Scanned::Literal(Span::new(start, end)));
            self.at = end + 1;
            match rest[0] {
                _ if end > here => {}
                b'"' => return true,
                b'}' => {
                    let error = Diagnostic::new("this `}` closes no hole");
                    self.fail(error.fix("}}"), Span::new(here, here + 1));
                }
                _ if !self.hole(depth) => return false,
                _ => {}
            }
            start = self.at;
        }
    }

    /// Reads a hole, from just after its opening brace. Says whether it is closed.
    fn hole(&mut self, depth: usize) -> bool {
        let brace = Span::new(self.at - 1, self.at);
        if depth >= MAX_DEPTH {
            let error = Diagnostic::limit("this is past the nesting limit of 128");
            self.fail(error, brace);
            return false;
        }
        let (tokens, colon) = (self.code(depth), self.at);
        let has_spec = self.text[colon..].starts_with(':');
        if has_spec {
            self.skip_to(b"}");
        }
        let spec = has_spec.then(|| Span::new(colon, self.at));
        let is_closed = self.text[self.at..].starts_with('}');
        self.at += usize::from(is_closed);
        let span = Span::new(brace.start(), self.at);
        self.parts.push(Scanned::Hole { span, tokens, spec });
        if !is_closed {
            let error = Diagnostic::new("this hole is never closed");
            self.fail(
                error.help("end it with `}`, or write `{{` for a brace"),
                brace,
            );
        }
        is_closed
    }

    /// The tokens of a hole, up to its own colon or closing brace.
    fn code(&mut self, depth: usize) -> Vec<Token> {
        let (mut tokens, mut open) = (Vec::new(), Vec::new());
        while let Some(mut token) = lex(self.text, self.at) {
            let (start, spelling) = (token.span.start(), token.span.of(self.text));
            self.at = start;
            match token.kind {
                TokenKind::Newline | TokenKind::Comment => break,
                TokenKind::Close(Bracket::Curly) if open.is_empty() => break,
                TokenKind::Open(bracket) => open.push(bracket),
                TokenKind::Close(_) => drop(open.pop()),
                _ if starts_at(self.text, start) && open.last() != Some(&Bracket::Round) => {
                    token = token_at(self.text, start, depth + 1);
                }
                TokenKind::Atom
                    if open.is_empty()
                        && let Some(colon) = spelling.find(':') =>
                {
                    tokens.extend(lex(&self.text[..start + colon], start));
                    self.at += colon;
                    break;
                }
                _ => {}
            }
            self.at = token.span.end();
            tokens.push(token);
        }
        tokens
    }
}

/// The first token from `offset` on.
fn lex(text: &str, offset: usize) -> Option<Token> {
    let mut lexer = TokenKind::lexer(text);
    lexer.bump(offset);
    let kind = lexer.next()?.unwrap_or(TokenKind::Atom);
    let span = lexer.span().into();
    Some(Token { kind, span })
}

impl Parser<'_> {
    pub(super) fn template(&self, token: Token) -> ItemKind {
        let depth = self.open.borrow().len();
        let text = &self.text[..token.span.end()];
        let TemplateScanner { parts, fault, .. } =
            TemplateScanner::scan(text, token.span.start(), depth);
        let (is_sound, faults_before) = (fault.is_none(), self.errors.borrow().len());
        let parts = Vec::from_iter(parts.into_iter().filter_map(|part| match part {
            Scanned::Literal(span) => {
                let start = span.start() - 1;
                let literal = TextLiteral::quoted(&text[start..=span.end()], start);
                let literal = literal.map_err(|error| self.report(span, error)).ok()?;
                Some(TemplatePart::Text(literal.text))
            }
            Scanned::Hole { span, tokens, spec } => Some(self.hole(span, &tokens, spec)),
        }));
        if let Some(fault) = fault {
            // What was taken for code may be text, so its own faults would only mislead.
            self.errors.borrow_mut().truncate(faults_before);
            self.report(token.span, fault);
        }
        match is_sound {
            true => ItemKind::Template(parts.into()),
            false => ItemKind::Error,
        }
    }

    fn hole(&self, span: Span, tokens: &[Token], spec: Option<Span>) -> TemplatePart {
        self.mark(span, Class::Punctuation);
        for token in tokens {
            // A bracket that is open in a hole does not carry the statement on.
            match Class::of(token.kind) {
                Class::Open(_) | Class::Close(_) => self.mark(token.span, Class::Punctuation),
                class => self.mark(token.span, class),
            }
        }
        let mut errors = self.errors.borrow_mut();
        let parser = Parser {
            text: self.text,
            tokens,
            command: self.command,
            errors: RefCell::new(&mut errors),
            open: [&self.open.borrow()[..], &[Bracket::Curly]].concat().into(),
            marks: self.marks,
        };
        let (rest, items) = (parser.items(Tokens(tokens))).unwrap_or((Tokens(&[]), Vec::new()));
        if let Some(&closer) = rest.0.first() {
            parser.report_stray(closer);
        }
        let spec = spec.map(|spec| Span::new(spec.start() + 1, spec.end()));
        spec.iter().for_each(|&spec| self.mark(spec, Class::Text));
        TemplatePart::Hole(Block { span, items }, spec)
    }
}
