//! Definitions: their locals, and their effects, which recursion makes a fixed point.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::flow::Flow;
use super::walker::Walker;
use super::{Definition, Effect, Meaning, Op, OpKind, Slot, Target};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::{self, Item, ItemKind};
use crate::words;

/// The most values that a word may take or leave. Words that each call the last twice double it.
const MAX_EFFECT: usize = 10_000;

/// The first pass ignores the paths that recurse, the second follows them, and the third must agree.
const PASSES: usize = 3;

/// The definition that is being checked.
pub(super) struct Locals<'a> {
    pub slot: Slot,
    name: Span,
    /// Each local's number, and whether its first `->` has been passed.
    numbers: FxHashMap<&'a str, (usize, bool)>,
    /// The effect assumed for a call to itself.
    assumed: Effect,
    uses: Vec<Slot>,
    pub returns: Vec<(Span, Flow)>,
    /// Whether some path fails or loops for ever, rather than return or recurse.
    pub can_stop: bool,
    pub errors_before: usize,
}

impl<'a> Locals<'a> {
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.numbers.keys().copied()
    }

    /// Numbers each name that `items` assign, since it is local throughout.
    fn collect(&mut self, items: &[Item], text: &'a str) {
        for item in items {
            match &item.kind {
                ItemKind::Assign(name) => {
                    let next = self.numbers.len();
                    self.numbers.entry(name.of(text)).or_insert((next, false));
                }
                ItemKind::List(block) => self.collect(&block.items, text),
                ItemKind::Control(_, control) => {
                    control
                        .blocks()
                        .for_each(|block| self.collect(&block.items, text));
                }
                _ => {}
            }
        }
    }
}

impl<'a> Walker<'a> {
    pub fn definition(&mut self, span: Span, written: &syntax::Definition) -> Option<OpKind> {
        if self.locals.is_some() || !self.enclosures.is_empty() {
            let error = Diagnostic::new("a word can be defined only at the top level");
            self.report(
                written.name,
                error.help("move this `def` out of the brackets around it"),
            );
            return None;
        }
        let (name, errors_before) = (self.text(written.name), self.checker.errors.len());
        let slot = self.checker.scope.slot(name);
        self.mention(written.name, Target::Word(slot), true);
        let mentions_before = self.checker.mentions.as_ref().map_or(0, Vec::len);
        let outside = (
            std::mem::take(&mut self.flow),
            self.floor.take(),
            self.lowest,
        );

        let mut assumed = Effect {
            inputs: 0,
            outputs: None,
        };
        let mut passes = 1..=PASSES;
        let (body, mut locals, mut effect, settled) = loop {
            let (body, locals, effect) = self.pass(written, slot, assumed);
            let settled = !locals.uses.contains(&slot) || effect == assumed;
            // Another pass would build on the fault, and misstate it.
            let has_fault = assumed.outputs.is_some() && self.checker.errors.len() > errors_before;
            if settled || has_fault || passes.next() == Some(PASSES) {
                break (body, locals, effect, settled);
            }
            assumed = effect;
            self.checker.errors.truncate(errors_before);
            self.checker
                .mentions
                .iter_mut()
                .for_each(|all| all.truncate(mentions_before));
        };
        let is_guess = self.flow.is_guess;
        (self.flow, self.floor, self.lowest) = outside;

        if effect.inputs.max(effect.outputs.unwrap_or(0)) > MAX_EFFECT {
            let message =
                format!("`{name}` is past the limit of 10,000 values taken or left by a word");
            self.report(written.name, Diagnostic::new(message));
            effect = Effect {
                inputs: written.parameters.len(),
                outputs: None,
            };
        } else if !is_guess && self.checker.errors.len() == errors_before {
            let fault = if !settled {
                Some((
                    "takes more values each time it calls itself",
                    "a word's effect must be fixed",
                ))
            } else if effect.outputs.is_none() && !locals.can_stop {
                Some(("always calls itself", "give it a way out, under an `if`"))
            } else {
                None
            };
            if let Some((fault, help)) = fault {
                self.report(
                    written.name,
                    Diagnostic::new(format!("`{name}` {fault}")).help(help),
                );
            }
        }

        locals.uses.sort_unstable();
        locals.uses.dedup();
        let definition = Rc::new(Definition {
            slot,
            source: self
                .source
                .get_or_insert_with(|| self.script.source(self.piece))
                .clone(),
            span,
            name: written.name,
            parameters: written.parameters.clone(),
            locals: locals.numbers.len(),
            effect,
            is_broken: is_guess
                || self.checker.errors.len() > errors_before
                || self.checker.syntax_errors > 0,
            body,
            uses: locals.uses,
            time: self.checker.scope.tick(),
        });
        if let Err(error) = self
            .checker
            .scope
            .bind(slot, Meaning::Word(definition.clone()))
        {
            self.report(written.name, error);
        }
        Some(OpKind::Define(definition))
    }

    /// Checks the body once, assuming that a call to the word itself has the effect `assumed`.
    fn pass(
        &mut self,
        written: &syntax::Definition,
        slot: Slot,
        assumed: Effect,
    ) -> (Vec<Op>, Locals<'a>, Effect) {
        let (numbers, uses, returns, can_stop) = Default::default();
        let (name, errors_before) = (written.name, self.checker.errors.len());
        let mut locals = Locals {
            slot,
            name,
            numbers,
            assumed,
            uses,
            returns,
            can_stop,
            errors_before,
        };
        (self.flow, self.lowest) = (Flow::default(), 0);
        for &parameter in &written.parameters {
            let (text, number) = (self.text(parameter), locals.numbers.len());
            if locals.numbers.insert(text, (number, true)).is_some() {
                self.report(
                    parameter,
                    Diagnostic::new(format!("two parameters are called `{text}`")),
                );
            }
            self.flow.assign(number);
            self.mention(parameter, Target::Local(number), true);
        }
        self.take(written.parameters.len(), name);
        locals.collect(&written.body.items, self.piece.text);

        let mut body = Vec::with_capacity(written.body.items.len());
        self.locals = Some(locals);
        self.items(&written.body.items, &mut body);
        let Some(mut locals) = self.locals.take() else {
            unreachable!("definitions do not nest")
        };

        let mut end = std::mem::take(&mut self.flow);
        for (span, flow) in std::mem::take(&mut locals.returns) {
            self.join_exit(&mut end, flow, span);
        }
        let outputs = (!end.is_dead).then_some((end.depth - self.lowest) as usize);
        self.flow = end;
        (
            body,
            locals,
            Effect {
                inputs: self.lowest.unsigned_abs(),
                outputs,
            },
        )
    }

    /// The local that the name at `span` reads, if it is one.
    pub fn read_local(&mut self, span: Span) -> Option<usize> {
        let (locals, name) = (self.locals.as_ref()?, self.text(span));
        let &(number, introduced) = locals.numbers.get(name)?;
        let is_global = self.checker.scope.find(name).is_some();
        if !introduced && !is_global && words::find(name).is_some() {
            return None;
        }
        if !self.flow.is_assigned(number) {
            let help = if is_global {
                format!(
                    "`-> {name}` makes it local to this word, hiding the global; use another name"
                )
            } else {
                format!("put `-> {name}` on every path that leads here")
            };
            self.report(
                span,
                Diagnostic::new(format!("`{name}` may not be set here")).help(help),
            );
        }
        self.mention(span, Target::Local(number), false);
        Some(number)
    }

    /// The local that `-> name` sets, inside a definition.
    pub fn write_local(&mut self, name: Span) -> Option<usize> {
        let (text, locals) = (self.text(name), self.locals.as_mut()?);
        let (number, introduced) = locals.numbers.get_mut(text)?;
        *introduced = true;
        let number = *number;
        self.flow.assign(number);
        self.mention(name, Target::Local(number), true);
        Some(number)
    }

    /// Applies a call to the word that is being defined, if the name at `span` is that.
    pub fn own_name(&mut self, span: Span) -> Option<Slot> {
        let locals = self
            .locals
            .as_ref()
            .filter(|own| self.text(own.name) == self.text(span))?;
        let (slot, assumed) = (locals.slot, locals.assumed);
        self.note_use(slot);
        self.mention(span, Target::Word(slot), false);
        self.take(assumed.inputs, span);
        match assumed.outputs {
            Some(outputs) => self.flow.depth += outputs as isize,
            None => self.flow.is_dead = true,
        }
        Some(slot)
    }

    pub fn note_use(&mut self, slot: Slot) {
        if let Some(locals) = &mut self.locals {
            locals.uses.push(slot);
        }
    }
}
