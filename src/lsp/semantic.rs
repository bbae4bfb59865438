//! Semantic tokens: the parser's tokens, with each name coloured by what it stands for.

use gen_lsp_types::{
    Position, SemanticToken, SemanticTokens, SemanticTokensParams, SemanticTokensRangeParams,
};

use super::workspace::DocumentView;
use crate::diagnostic::Span;
use crate::ide::{self, Highlight, Symbol};
use crate::syntax::{Class, is_name};

/// In the order of [`SemanticKind`].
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
enum SemanticKind {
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

pub(super) fn full(view: &DocumentView, _: SemanticTokensParams) -> SemanticTokens {
    tokens(view, Span::new(0, view.text.as_str().len()))
}

pub(super) fn range(view: &DocumentView, params: SemanticTokensRangeParams) -> SemanticTokens {
    tokens(view, view.text.span(params.range))
}

fn tokens(view: &DocumentView, asked: Span) -> SemanticTokens {
    let (text, from) = (view.text.as_str(), view.statement_start(asked.start()));
    let end = view
        .text
        .line(view.text.position(asked.end()).line as usize)
        .end();
    let names = view.analysis.main().names_in(Span::new(from, end));
    let marks = ide::highlight(&ide::tokens(&text[..end], from), names);

    let (mut data, mut latest) = (Vec::with_capacity(marks.len()), Position::default());
    for (span, highlight) in marks {
        let Some((kind, modifiers)) = token_type(highlight, span.of(text)) else {
            continue;
        };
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

/// The type and the modifiers of a part that has a colour.
fn token_type(highlight: Highlight, spelling: &str) -> Option<(SemanticKind, u32)> {
    let name = match highlight {
        Highlight::Name(name) => name,
        Highlight::Token(Class::Comment) => return Some((SemanticKind::Comment, 0)),
        Highlight::Token(Class::Text | Class::Argument) => return Some((SemanticKind::Literal, 0)),
        Highlight::Token(Class::Number) => return Some((SemanticKind::Number, 0)),
        Highlight::Token(Class::Keyword) => return Some((SemanticKind::Keyword, 0)),
        Highlight::Token(Class::Option) => return Some((SemanticKind::Option, 0)),
        Highlight::Token(_) => return None,
    };
    let declaration = if name.binds { DECLARATION } else { 0 };
    Some(match name.symbol {
        Symbol::Builtin if is_name(spelling) => (SemanticKind::Word, BUILT_IN),
        Symbol::Builtin => (SemanticKind::Operator, 0),
        Symbol::Command => (SemanticKind::Command, 0),
        Symbol::Word(_) => (SemanticKind::Word, declaration),
        Symbol::Global(_) => (SemanticKind::Global, declaration),
        Symbol::Local(..) => (SemanticKind::Local, declaration),
        Symbol::Field => (SemanticKind::Field, 0),
        Symbol::Unknown => return None,
    })
}
