//! The names in a file, and what they stand for.

use std::rc::Rc;

use super::{AnalysedFile, Analysis};
use crate::check::{Definition, Mention, Referent};
use crate::diagnostic::Span;

/// What a name stands for. Two names are the same variable or word if these are equal, and, for a
/// local, they are in the same file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A built-in word.
    Builtin,
    /// A command.
    Command,
    /// A user's word.
    Word(u32),
    /// A global variable.
    Global(u32),
    /// A local: the position of its word's name among the file's names, and its own number.
    Local(u32, u32),
    /// A field of a result.
    Field,
    /// Nothing.
    Unknown,
}

/// A name where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    /// The name, without any `$` or `->`; a field keeps its dot.
    pub span: Span,
    /// What it stands for.
    pub symbol: Symbol,
    /// Whether it is given its meaning or its value here.
    pub binds: bool,
}

impl Symbol {
    /// Whether the user chose the name.
    pub fn is_users(self) -> bool {
        matches!(self, Self::Word(_) | Self::Global(_) | Self::Local(..))
    }
}

impl Name {
    /// Adds the names of the statement at `offset` to those of its file.
    pub fn extend(names: &mut Vec<Self>, mentions: &[Mention], offset: usize) {
        let mut word = 0;
        for mention in mentions {
            let symbol = match mention.target {
                Referent::Builtin => Symbol::Builtin,
                Referent::Command => Symbol::Command,
                Referent::Word(slot) => {
                    if mention.binds {
                        word = names.len() as u32;
                    }
                    Symbol::Word(slot as u32)
                }
                Referent::Global(slot) => Symbol::Global(slot as u32),
                Referent::Local(number) => Symbol::Local(word, number as u32),
                Referent::Field => Symbol::Field,
                Referent::Unknown => Symbol::Unknown,
            };
            names.push(Self {
                span: mention.span.moved(offset),
                symbol,
                binds: mention.binds,
            });
        }
    }
}

impl AnalysedFile {
    /// The name that `offset` is in, or else just after.
    pub fn name_at(&self, offset: usize) -> Option<Name> {
        let started = self
            .names
            .partition_point(|name| name.span.start() <= offset);
        let name = self.names[..started].last()?;
        (offset <= name.span.end()).then_some(*name)
    }

    /// The names that start within `span`.
    pub fn names_in(&self, span: Span) -> &[Name] {
        let before = |end| self.names.partition_point(|name| name.span.start() < end);
        &self.names[before(span.start())..before(span.end())]
    }

    /// The definition that `offset` is in, with the offset that its spans count from.
    pub fn definition_at(&self, offset: usize) -> Option<&(usize, Rc<Definition>)> {
        let started = self
            .definitions
            .partition_point(|(from, word)| from + word.span.start() <= offset);
        let last = self.definitions[..started].last();
        last.filter(|(from, word)| offset <= from + word.span.end())
    }
}

impl Analysis {
    /// Every place that names `symbol`, which is one of the analysed file's, in order.
    pub fn occurrences(&self, symbol: Symbol) -> impl Iterator<Item = (&AnalysedFile, Name)> {
        let files = match symbol {
            Symbol::Word(_) | Symbol::Global(_) => &self.files[..],
            Symbol::Local(..) => &self.files[..1],
            _ => &[],
        };
        files.iter().flat_map(move |file| {
            let names = file.names.iter().filter(move |name| name.symbol == symbol);
            names.map(move |name| (file, *name))
        })
    }
}
