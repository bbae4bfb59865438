//! Colour for the line that is being typed, from the parser and the checker.

use std::time::Duration;

use super::{Repl, script};
use crate::ide::{self, Highlight, Symbol};
use crate::report::Role;
use crate::syntax::Class;
use crate::terminal::styled;

/// The offsets of two brackets that match.
pub(super) type BracketPair = [usize; 2];

/// What checking may spend on reading huge literals.
const BUDGET: Duration = Duration::from_millis(2);

impl Repl<'_> {
    pub(super) fn highlight(self, line: &str, marked: Option<BracketPair>) -> String {
        let mut roles = vec![Role::Plain; line.len()];
        let host = self.sandbox(BUDGET);
        let names = self.session.borrow_mut().names_in(line, &script(), &host);
        for (span, highlight) in ide::highlight(&ide::tokens(line, 0), &names) {
            roles[span.range()].fill(role(highlight));
        }
        brackets(line)
            .1
            .into_iter()
            .for_each(|stray| roles[stray] = Role::Bad);
        marked
            .into_iter()
            .flatten()
            .for_each(|bracket| roles[bracket] = Role::Accent);

        let (mut painted, mut rest) = (String::new(), line);
        for run in roles.chunk_by(Role::eq) {
            let (text, after) = rest.split_at(run.len());
            painted.push_str(&styled(run[0], text));
            rest = after;
        }
        painted
    }
}

fn role(highlight: Highlight) -> Role {
    match highlight {
        Highlight::Token(Class::Comment) => Role::Dim,
        Highlight::Token(Class::Text) => Role::Text,
        Highlight::Token(Class::Keyword) => Role::Keyword,
        Highlight::Token(Class::Number) => Role::Number,
        Highlight::Token(_) => Role::Plain,
        Highlight::Name(name) => match name.symbol {
            Symbol::Builtin | Symbol::Command | Symbol::Word(_) => Role::Word,
            Symbol::Global(_) | Symbol::Local(..) | Symbol::Field => Role::Plain,
            Symbol::Unknown => Role::Bad,
        },
    }
}

/// The bracket under the cursor, or else just before it, with its match.
pub(super) fn bracket_pair(line: &str, cursor: usize) -> Option<BracketPair> {
    let pairs = brackets(line).0;
    let holding = |offset| pairs.iter().copied().find(|pair| pair.contains(&offset));
    holding(cursor).or_else(|| holding(cursor.checked_sub(1)?))
}

/// The pairs of brackets, and the closing brackets that match nothing.
fn brackets(line: &str) -> (Vec<BracketPair>, Vec<usize>) {
    let (mut open, mut pairs, mut strays) = (Vec::new(), Vec::new(), Vec::new());
    for token in ide::tokens(line, 0) {
        let offset = token.span.start();
        match token.class {
            Class::Open(bracket) => open.push((bracket, offset)),
            Class::Close(bracket) => match open.pop_if(|(opener, _)| *opener == bracket) {
                Some((_, start)) => pairs.push([start, offset]),
                None => strays.push(offset),
            },
            _ => {}
        }
    }
    (pairs, strays)
}
