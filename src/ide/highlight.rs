//! What decides the colour of each part of some code.

use super::Name;
use crate::diagnostic::Span;
use crate::syntax::{Class, Classified, flatten_spans};

/// What a part of the code is.
#[derive(Clone, Copy, Debug)]
pub enum Highlight {
    /// What the parser says it is.
    Token(Class),
    /// A name that the checker has looked up.
    Name(Name),
}

/// The parts of the code in order. A name takes the place of the token, or part of one, that it is in.
pub fn highlight(tokens: &[Classified], names: &[Name]) -> Vec<(Span, Highlight)> {
    let tokens = tokens
        .iter()
        .map(|it| (it.span, Highlight::Token(it.class)));
    let names = names.iter().map(|&name| (name.span, Highlight::Name(name)));
    flatten_spans(tokens.chain(names).collect())
}
