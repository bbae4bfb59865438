//! Colour for the line that is being typed, from the lexer and the checker.

use std::time::Duration;

use super::{Repl, script};
use crate::check::Target;
use crate::report::Role;
use crate::syntax::{Splitter, TokenKind, split_number};
use crate::terminal::styled;

/// The offsets of two brackets that match.
pub(super) type BracketPair = [usize; 2];

/// What checking may spend on reading huge literals.
const BUDGET: Duration = Duration::from_millis(2);

impl Repl<'_> {
    pub(super) fn highlight(self, line: &str, marked: Option<BracketPair>) -> String {
        let mut roles = vec![Role::Plain; line.len()];
        for token in Splitter::tokens(line) {
            roles[token.span.range()].fill(match token.kind {
                TokenKind::Comment => Role::Dim,
                TokenKind::Text | TokenKind::UnclosedText | TokenKind::Raw => Role::Text,
                TokenKind::Keyword(_) => Role::Keyword,
                _ if split_number(token.span.of(line)).is_some() => Role::Number,
                _ => Role::Plain,
            });
        }
        let mentions = self
            .session
            .borrow_mut()
            .mentions(line, &script(), &self.sandbox(BUDGET));
        for mention in mentions {
            roles[mention.span.range()].fill(match mention.target {
                Target::Builtin | Target::Command | Target::Word(_) => Role::Word,
                Target::Global(_) | Target::Local(..) | Target::Field => Role::Plain,
                Target::Unknown => Role::Bad,
            });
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

/// The bracket under the cursor, or else just before it, with its match.
pub(super) fn bracket_pair(line: &str, cursor: usize) -> Option<BracketPair> {
    let pairs = brackets(line).0;
    let holding = |offset| pairs.iter().copied().find(|pair| pair.contains(&offset));
    holding(cursor).or_else(|| holding(cursor.checked_sub(1)?))
}

/// The pairs of brackets, and the closing brackets that match nothing.
fn brackets(line: &str) -> (Vec<BracketPair>, Vec<usize>) {
    let (mut open, mut pairs, mut strays) = (Vec::new(), Vec::new(), Vec::new());
    for token in Splitter::tokens(line) {
        let offset = token.span.start();
        match token.kind {
            TokenKind::Open(bracket) => open.push((bracket, offset)),
            TokenKind::Close(bracket) => match open.pop_if(|(opener, _)| *opener == bracket) {
                Some((_, start)) => pairs.push([start, offset]),
                None => strays.push(offset),
            },
            _ => {}
        }
    }
    (pairs, strays)
}
