//! Semantic tokens: the lexer's tokens, with each name coloured by what it stands for.

use gen_lsp_types::{
    Position, SemanticToken, SemanticTokens, SemanticTokensParams, SemanticTokensRangeParams,
};

use super::workspace::View;
use crate::commands;
use crate::diagnostic::Span;
use crate::session::analysis::{Name, Symbol};
use crate::syntax::{Piece, Splitter, Takes, TokenKind, is_name, split_number};

/// In the order of [`Kind`].
pub(super) const TYPES: [&str; 11] = [
    "comment",
    "string",
    "number",
    "keyword",
    "operator",
    "function",
    "macro",
    "variable",
    "parameter",
    "property",
    "enumMember",
];

pub(super) const MODIFIERS: [&str; 2] = ["declaration", "defaultLibrary"];
const DECLARATION: u32 = 1;
const BUILT_IN: u32 = 2;

#[derive(Clone, Copy)]
enum Kind {
    Comment,
    Literal,
    Number,
    Keyword,
    Operator,
    Word,
    Command,
    Global,
    Local,
    Field,
    Option,
}

/// A part of the text, its kind and its modifiers.
type Mark = (Span, Kind, u32);

pub(super) fn full(view: &View, _: SemanticTokensParams) -> SemanticTokens {
    tokens(view, Span::new(0, view.text.as_str().len()))
}

pub(super) fn range(view: &View, params: SemanticTokensRangeParams) -> SemanticTokens {
    tokens(view, view.text.span(params.range))
}

fn tokens(view: &View, asked: Span) -> SemanticTokens {
    let (text, from) = (view.text.as_str(), view.statement_start(asked.start()));
    let end = view
        .text
        .line(view.text.position(asked.end()).line as usize)
        .end();
    let (mut splitter, mut marks) = (Splitter::default(), Vec::new());
    while let Some(piece) = splitter.next(&text[from..end]) {
        mark_statement(view, &piece, from + piece.offset, &mut marks);
    }
    marks.sort_by_key(|(span, ..)| *span);

    let (mut data, mut latest) = (Vec::with_capacity(marks.len()), Position::default());
    for (span, kind, modifiers) in marks {
        // A token may not run over a line's end.
        let mut next = span.start();
        for line in span.of(text).split(['\r', '\n']) {
            let part = Span::new(next, next + line.len());
            next = part.end() + 1;
            if line.is_empty() || part.end() <= asked.start() || part.start() >= asked.end() {
                continue;
            }
            let range = view.text.range(part);
            let delta_line = range.start.line - latest.line;
            let column_before = if delta_line == 0 { latest.character } else { 0 };
            data.push(SemanticToken {
                delta_line,
                delta_start: range.start.character - column_before,
                length: range.end.character - range.start.character,
                token_type: kind as u32,
                token_modifiers_bitset: modifiers,
            });
            latest = range.start;
        }
    }
    SemanticTokens {
        result_id: None,
        data,
    }
}

fn mark_statement(view: &View, piece: &Piece, offset: usize, marks: &mut Vec<Mark>) {
    let text = view.text.as_str();
    let comments = piece.comments.iter();
    marks.extend(comments.map(|span| (span.moved(offset), Kind::Comment, 0)));
    let whole = Span::new(offset, offset + piece.text.len());
    let mut names = view.analysis.main().names_in(whole).iter().peekable();
    // How many brackets are open, and how many were at the command whose arguments these are.
    let (mut depth, mut command_depth) = (0usize, None);
    for token in piece.tokens {
        let (span, spelling) = (token.span.moved(offset), token.span.of(piece.text));
        let kind = match token.kind {
            TokenKind::Open(_) => {
                depth += 1;
                None
            }
            TokenKind::Close(_) => {
                depth = depth.saturating_sub(1);
                command_depth = command_depth.filter(|&level| level <= depth);
                None
            }
            TokenKind::Comma => None,
            TokenKind::Text | TokenKind::UnclosedText | TokenKind::Raw => Some(Kind::Literal),
            _ if command_depth.is_some() && spelling.starts_with("--") => Some(Kind::Option),
            _ if command_depth.is_some() => Some(Kind::Literal),
            TokenKind::Keyword(_) => Some(Kind::Keyword),
            _ => split_number(spelling).map(|_| Kind::Number),
        };
        // A token may end in names, as `5+`, `$x` and `r.answer` do.
        let named = names.peek().map_or(span.end(), |name| name.span.start());
        let rest = Span::new(span.start(), named.clamp(span.start(), span.end()));
        marks.extend(kind.map(|kind| (rest, kind, 0)));
        while let Some(name) = names.next_if(|name| name.span.start() < span.end()) {
            marks.extend(mark_name(name, text));
            if name.symbol == Symbol::Command && commands::takes(spelling) == Some(Takes::Arguments)
            {
                command_depth = Some(depth);
            }
        }
    }
}

fn mark_name(name: &Name, text: &str) -> Option<Mark> {
    let declaration = if name.binds { DECLARATION } else { 0 };
    let (kind, modifiers) = match name.symbol {
        Symbol::Builtin if is_name(name.span.of(text)) => (Kind::Word, BUILT_IN),
        Symbol::Builtin => (Kind::Operator, 0),
        Symbol::Command => (Kind::Command, 0),
        Symbol::Word(_) => (Kind::Word, declaration),
        Symbol::Global(_) => (Kind::Global, declaration),
        Symbol::Local(..) => (Kind::Local, declaration),
        Symbol::Field => (Kind::Field, 0),
        Symbol::Unknown => return None,
    };
    Some((name.span, kind, modifiers))
}
