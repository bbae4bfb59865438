//! Finds where each statement ends, for files, pipes and the REPL alike.

use logos::Logos;

use super::{Bracket, Token, TokenKind, template};
use crate::diagnostic::Span;

/// How many lines of comment above a statement are kept with it.
const MAX_COMMENTS_ABOVE: usize = 200;

/// The most tokens in a statement. One that has more is cut off just after that, with all that follows.
pub(super) const MAX_TOKENS: usize = 20_000_000;

/// The text and tokens of one statement. Spans count from the start of `text`.
#[derive(Clone, Copy, Debug)]
pub struct LexedStatement<'a> {
    /// Whole lines: the statement, after the comments that stand right above it.
    pub text: &'a str,
    /// Where `text` starts in what was given to the splitter.
    pub offset: usize,
    /// The number of its first line, from 1.
    pub first_line: usize,
    /// Its tokens, without comments and line breaks.
    pub tokens: &'a [Token],
    /// Its comments.
    pub comments: &'a [Span],
}

/// Cuts text into statements. It can stop where the text runs out, and go on when there is more.
#[derive(Debug, Default)]
pub struct Splitter {
    /// Where the current statement starts, and how many lines came before it.
    start: usize,
    lines_before: usize,
    /// How far it has been read, from `start`, and how many lines that took.
    scanned: usize,
    lines: usize,
    tokens: Vec<Token>,
    comments: Vec<Span>,
    /// Its open brackets, with their offsets in the whole text.
    open: Vec<(Bracket, usize)>,
    /// Whether its last token is a raw text that has yet to end.
    in_raw: bool,
    /// Whether it has been handed out, so that the next call starts afresh.
    finished: bool,
    /// The offsets of the brackets that were still open when the text ended.
    never_closed: Vec<usize>,
}

impl Splitter {
    /// Whether `text` ends inside a bracket or a raw text, so that a further line belongs to it.
    pub fn is_unfinished(text: &str) -> bool {
        let (mut splitter, lines) = (Self::default(), format!("{text}\n"));
        while splitter.next_whole(&lines).is_some() {}
        splitter.in_raw || !splitter.open.is_empty()
    }

    /// The statement that is unfinished where `text` ends, which may be empty.
    pub(super) fn last<'a>(&'a mut self, text: &'a str) -> LexedStatement<'a> {
        while self.scan(text) {
            self.finished = true;
        }
        self.finish(text)
    }

    /// The next statement of `text`, which is all there will be.
    #[inline]
    pub fn next<'a>(&'a mut self, text: &'a str) -> Option<LexedStatement<'a>> {
        if !self.scan(text) {
            // One bracket left open should not swallow the rest of the file: read on as if it
            // closed where the indentation says.
            if self.never_closed.is_empty() && !self.open.is_empty() {
                self.never_closed = self.open.iter().map(|&(_, offset)| offset).collect();
                self.restart();
                return self.next(text);
            }
            if self.start == text.len() {
                return None;
            }
        }
        Some(self.finish(text))
    }

    /// The next statement that ends within `lines`, which are whole lines that more may follow.
    #[inline]
    pub fn next_whole<'a>(&'a mut self, lines: &'a str) -> Option<LexedStatement<'a>> {
        self.scan(lines).then(|| self.finish(lines))
    }

    /// Removes from `text` the statements that have been handed out. Returns its new first line.
    pub fn forget(&mut self, text: &mut String) -> usize {
        self.step_past_finished();
        let gone = std::mem::take(&mut self.start);
        text.drain(..gone);
        self.open.iter_mut().for_each(|(_, offset)| *offset -= gone);
        self.lines_before + 1
    }

    #[inline]
    fn finish<'a>(&'a mut self, text: &'a str) -> LexedStatement<'a> {
        self.finished = true;
        LexedStatement {
            text: &text[self.start..self.start + self.scanned],
            offset: self.start,
            first_line: self.lines_before + 1,
            tokens: &self.tokens,
            comments: &self.comments,
        }
    }

    #[inline]
    fn step_past_finished(&mut self) {
        if self.finished {
            self.start += self.scanned;
            self.lines_before += self.lines;
            self.restart();
        }
    }

    #[inline]
    fn restart(&mut self) {
        (self.scanned, self.lines, self.in_raw, self.finished) = (0, 0, false, false);
        self.tokens.clear();
        self.comments.clear();
        self.open.clear();
    }

    /// Reads on to the end of the statement, and says whether it was found.
    fn scan(&mut self, text: &str) -> bool {
        self.step_past_finished();
        let text = &text[self.start..];
        if self.in_raw {
            self.scan_raw(text);
        }
        let mut lexer = TokenKind::lexer(text);
        lexer.bump(self.scanned);
        while let Some(kind) = lexer.next() {
            if self.tokens.len() > MAX_TOKENS {
                self.scanned = text.len();
                return true;
            }
            let token = Token {
                kind: kind.unwrap_or(TokenKind::Atom),
                span: lexer.span().into(),
            };
            match token.kind {
                TokenKind::Newline => {
                    self.lines += 1;
                    if self.ends_at(token.span, lexer.remainder()) {
                        self.scanned = token.span.end();
                        return true;
                    }
                    continue;
                }
                TokenKind::Comment => {
                    self.comments.push(token.span);
                    continue;
                }
                TokenKind::Open(bracket) => {
                    self.open.push((bracket, self.start + token.span.start()));
                }
                TokenKind::Close(bracket) => self.close(bracket),
                TokenKind::Raw if super::literal::opens_raw(lexer.remainder()) => {
                    self.tokens.push(token);
                    self.scanned = token.span.end() + 1;
                    self.scan_raw(text);
                    lexer.bump(self.scanned - token.span.end());
                    continue;
                }
                TokenKind::Atom
                    if template::starts_at(text, token.span.start())
                        && !self.is_in_command(text) =>
                {
                    let whole = template::token_at(text, token.span.start(), 0);
                    self.tokens.push(whole);
                    lexer = TokenKind::lexer(text);
                    lexer.bump(whole.span.end());
                    continue;
                }
                _ => {}
            }
            self.tokens.push(token);
            // The lexer would start afresh after the one space that follows most tokens.
            if text.as_bytes().get(token.span.end()) == Some(&b' ') {
                lexer.bump(1);
            }
        }
        self.scanned = text.len();
        false
    }

    /// Whether the next token is among a command's arguments.
    fn is_in_command(&self, text: &str) -> bool {
        let mut nearby = self.open.iter().rev().take(crate::value::MAX_DEPTH);
        nearby.any(|open| open.0 == Bracket::Round) || template::is_command_line(&self.tokens, text)
    }

    #[inline]
    fn ends_at(&self, newline: Span, rest: &str) -> bool {
        match (self.open.first(), self.comments.last()) {
            (Some((_, outermost)), _) => {
                self.never_closed.binary_search(outermost).is_ok()
                    && rest.starts_with(|next: char| !next.is_whitespace() && !"]})".contains(next))
            }
            (None, Some(comment)) if self.tokens.is_empty() => {
                comment.end() < newline.start() || self.comments.len() >= MAX_COMMENTS_ABOVE
            }
            _ => true,
        }
    }

    /// A bracket closes its match and all inside that; one with no match closes the innermost.
    fn close(&mut self, bracket: Bracket) {
        let mut nearby = self.open.iter().rev().take(crate::value::MAX_DEPTH);
        let inside = nearby.position(|&(open, _)| open == bracket).unwrap_or(0);
        self.open
            .truncate(self.open.len().saturating_sub(inside + 1));
    }

    /// Stretches the last token to the three quotes that start a line, or as far as there is text.
    fn scan_raw(&mut self, text: &str) {
        const END: &[u8] = b"\n\"\"\"";
        let from = self.scanned - 1;
        let found = memchr::memmem::find(&text.as_bytes()[from..], END);
        self.in_raw = found.is_none();
        self.scanned = found.map_or(text.len(), |at| from + at + END.len());
        if let Some(raw) = self.tokens.last_mut() {
            let new = &text.as_bytes()[raw.span.end()..self.scanned];
            self.lines += memchr::memchr_iter(b'\n', new).count();
            raw.span = Span::new(raw.span.start(), self.scanned);
        }
    }
}
