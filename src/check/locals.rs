//! The locals of the definition that is being checked.

use rustc_hash::FxHashMap;

use super::flow::PathState;
use super::statement::StatementChecker;
use super::{Effect, Meaning, Referent, Slot};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::{Item, ItemKind};
use crate::words;

/// The definition that is being checked.
pub(super) struct Locals<'a> {
    pub slot: Slot,
    pub name: &'a str,
    by_name: FxHashMap<&'a str, LocalVariable>,
    /// How many locals there are. A parameter that is a pattern is one, with no name.
    pub count: usize,
    /// The effect assumed for a call to itself.
    pub assumed: Effect,
    /// The effects of the blocks that it takes.
    pub blocks: Vec<Effect>,
    pub uses: Vec<Slot>,
    pub returns: Vec<(Span, PathState)>,
    /// Whether some path fails or loops for ever, rather than return or recurse.
    pub can_stop: bool,
    pub errors_before: usize,
}

#[derive(Clone, Copy, Default)]
struct LocalVariable {
    number: usize,
    /// Its effect, if it is a block.
    block: Option<Effect>,
    /// Whether it is a parameter, or its first `->` has been passed.
    is_introduced: bool,
    /// Its first `->`, while nothing has read it.
    unread: Option<Span>,
}

impl<'a> Locals<'a> {
    pub fn new(slot: Slot, name: &'a str, assumed: Effect, errors_before: usize) -> Self {
        let (by_name, count, blocks, uses, returns, can_stop) = Default::default();
        Self {
            slot,
            name,
            by_name,
            count,
            assumed,
            blocks,
            uses,
            returns,
            can_stop,
            errors_before,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.by_name.keys().copied()
    }

    /// Adds a parameter as the next local. False if the name is taken.
    pub fn add_parameter(&mut self, name: &'a str, block: Option<Effect>) -> bool {
        let local = LocalVariable {
            number: self.count,
            block,
            is_introduced: true,
            unread: None,
        };
        self.count += 1;
        self.blocks.extend(block);
        self.by_name.insert(name, local).is_none()
    }

    /// Numbers each name that `items` assign, since it is local throughout.
    pub fn add_assigned(&mut self, items: &[Item], text: &'a str) {
        for item in items {
            if let ItemKind::Assign(pattern) = &item.kind {
                for name in pattern.names() {
                    let local = LocalVariable {
                        number: self.count,
                        unread: Some(name),
                        ..LocalVariable::default()
                    };
                    self.by_name.entry(name.of(text)).or_insert_with(|| {
                        self.count += 1;
                        local
                    });
                }
            }
            item.kind
                .for_each_inner(&mut |inner| self.add_assigned(inner, text));
        }
    }
}

impl StatementChecker<'_> {
    /// The local of this name. Until its first `->`, the name is still that of a built-in word.
    fn local(&self, name: &str) -> Option<LocalVariable> {
        let local = *self.locals.as_ref()?.by_name.get(name)?;
        let is_built_in = || words::find(name).is_some() || name.eq_ignore_ascii_case("continue");
        (local.is_introduced || self.checker.scope.find(name).is_some() || !is_built_in())
            .then_some(local)
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.local(name).is_some()
    }

    /// The number and the effect of the block parameter that the name at `span` calls, if it is one.
    pub fn block_parameter(&mut self, span: Span) -> Option<(usize, Effect)> {
        let local = self.local(self.text(span))?;
        let effect = local.block?;
        self.mention(span, Referent::Local(local.number), false);
        Some((local.number, effect))
    }

    /// The local variable that the name at `span` reads, if it is one.
    pub fn read_local(&mut self, span: Span) -> Option<usize> {
        let name = self.text(span);
        let number = self
            .local(name)
            .filter(|local| local.block.is_none())?
            .number;
        self.locals.as_mut()?.by_name.get_mut(name)?.unread = None;
        if !self.flow.is_assigned(number) {
            let help = match self.checker.scope.find(name) {
                Some(_) => format!(
                    "`-> {name}` makes it local to this word, hiding the global; use another name"
                ),
                None => format!("put `-> {name}` on every path that leads here"),
            };
            self.report(
                span,
                Diagnostic::new(format!("`{name}` may not be set here")).help(help),
            );
        }
        self.mention(span, Referent::Local(number), false);
        Some(number)
    }

    /// The local that `-> name` sets, inside a definition.
    pub fn write_local(&mut self, name: Span) -> Option<usize> {
        let text = self.text(name);
        let local = self.locals.as_mut()?.by_name.get_mut(text)?;
        local.is_introduced = true;
        let LocalVariable { number, block, .. } = *local;
        if block.is_some() {
            self.report(
                name,
                Diagnostic::new(format!("`{text}` is a block, so it cannot be set")),
            );
        }
        self.flow.assign(number);
        self.mention(name, Referent::Local(number), true);
        Some(number)
    }

    /// Warns of each local that looks like an attempt to set a global.
    pub fn warn_of_unread(&mut self, locals: &Locals) {
        let mut unread = Vec::from_iter(locals.by_name.values().filter_map(|local| local.unread));
        unread.sort_unstable();
        for span in unread {
            let name = self.text(span);
            if let Some((_, Meaning::Variable)) = self.checker.scope.find(name) {
                let message = format!("this sets a local `{name}`, which is never read");
                let help =
                    "a word cannot set a global: leave the value on the stack, and set it outside";
                self.warn(span, Diagnostic::new(message).help(help));
            }
        }
    }

    pub fn note_use(&mut self, slot: Slot) {
        if let Some(locals) = &mut self.locals {
            locals.uses.push(slot);
        }
    }
}
