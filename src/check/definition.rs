//! Checks definitions. The stack effect of a recursive word is found as a fixed point.

use std::rc::Rc;

use super::code::find_op;
use super::flow::PathState;
use super::locals::Locals;
use super::statement::StatementChecker;
use super::{Definition, Effect, Meaning, Op, OpKind, Referent, Slot, Variable};
use crate::diagnostic::{Diagnostic, quote};
use crate::syntax::{self, Pattern};

/// The most values that a word may take or leave. Without a limit, a chain of words could double it at each step.
const MAX_EFFECT: usize = 10_000;

/// The first pass ignores the paths that recurse, the second follows them, and the third must agree.
const PASSES: usize = 3;

impl<'a> StatementChecker<'a> {
    pub fn definition(
        &mut self,
        written: &syntax::Definition,
        ops: &mut Vec<Op>,
    ) -> Option<OpKind> {
        let memo = written
            .memo
            .filter(|&memo| !self.is_users_name(self.text(memo)));
        if let (Some(name), None) = (written.memo, memo) {
            self.name(name, ops);
        }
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
        self.mention(written.name, Referent::Word(slot), true);
        let warnings_before = self.checker.warnings.len();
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
            self.checker.warnings.truncate(warnings_before);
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
            self.report(written.name, Diagnostic::limit(message));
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

        if !written.blocks.is_empty()
            && ["try", "elif"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        {
            let message =
                format!("`{name}` is a keyword when a block follows it, so it cannot take one");
            self.report(written.name, Diagnostic::new(message));
        }
        let has_effects = self.check_effects(written, slot, &body, memo.is_some());
        self.warn_of_unread(&locals);
        locals.uses.sort_unstable();
        locals.uses.dedup();
        let definition = Rc::new(Definition {
            slot,
            source: self
                .source
                .get_or_insert_with(|| self.script.source(self.lexed))
                .clone(),
            span: memo.unwrap_or(written.keyword).to(written.body.span),
            name: written.name,
            parameters: written.parameters.iter().map(Pattern::span).collect(),
            blocks: written
                .blocks
                .iter()
                .map(|block| (block.span, effect_of(block)))
                .collect(),
            is_memo: memo.is_some(),
            has_effects,
            locals: locals.count,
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

    /// Whether a word has outside effects. For a `memo` word that is a fault, as taking a block is.
    fn check_effects(
        &mut self,
        written: &syntax::Definition,
        slot: Slot,
        body: &[Op],
        is_memo: bool,
    ) -> bool {
        let scope = &self.checker.scope;
        let has_effects = &mut |op: &OpKind| match op.callee().filter(|&callee| callee != slot) {
            Some(callee) => {
                matches!(scope.meaning(callee), Some(Meaning::Word(word)) if word.has_effects)
            }
            None => op.has_effects(),
        };
        let culprit = find_op(body, has_effects).map(|op| op.span);
        if let Some(span) = culprit.filter(|_| is_memo) {
            let message = format!(
                "{} reaches outside the stack, so a `memo` word cannot use it",
                quote(self.text(span))
            );
            self.report(
                span,
                Diagnostic::new(message)
                    .help("remove `memo`, or do this in the code that calls the word"),
            );
        }
        if let Some(block) = written.blocks.first().filter(|_| is_memo) {
            self.report(
                block.span,
                Diagnostic::new("a `memo` word cannot take a block"),
            );
        }
        culprit.is_some()
    }

    /// Checks the body once, assuming that a call to the word itself has the effect `assumed`.
    fn pass(
        &mut self,
        written: &syntax::Definition,
        slot: Slot,
        assumed: Effect,
    ) -> (Vec<Op>, Locals<'a>, Effect) {
        (self.flow, self.lowest) = (PathState::default(), 0);
        let mut locals = Locals::new(
            slot,
            self.text(written.name),
            assumed,
            self.checker.errors.len(),
        );
        self.add_parameters(written, &mut locals);
        self.take(written.parameters.len(), written.name);
        locals.add_assigned(&written.body.items, self.lexed.text);

        let mut body = Vec::with_capacity(written.body.items.len());
        self.locals = Some(locals);
        for (number, pattern) in written.parameters.iter().enumerate() {
            if let Pattern::List(span, _) = *pattern {
                body.push(Op {
                    span,
                    kind: OpKind::Get(Variable::Local(number)),
                });
                self.flow.depth += 1;
                self.bind(pattern, span, &mut body);
            }
        }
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

    /// Numbers the values, then the blocks, then the names inside patterns.
    fn add_parameters(&mut self, written: &syntax::Definition, locals: &mut Locals<'a>) {
        let (mut passed, mut unpacked) = (Vec::new(), Vec::new());
        for pattern in &written.parameters {
            match pattern {
                Pattern::Name(name) => passed.push((Some(*name), None)),
                Pattern::List(..) => {
                    passed.push((None, None));
                    unpacked.extend(pattern.names().into_iter().map(|name| (Some(name), None)));
                }
            }
        }
        passed.extend(
            written
                .blocks
                .iter()
                .map(|block| (Some(block.name), Some(effect_of(block)))),
        );
        let count = passed.len();
        for (number, (name, block)) in passed.into_iter().chain(unpacked).enumerate() {
            let Some(name) = name else {
                locals.count += 1;
                continue;
            };
            let text = self.text(name);
            if !locals.add_parameter(text, block) {
                self.report(
                    name,
                    Diagnostic::new(format!("two parameters are called `{text}`")),
                );
            }
            if number < count {
                self.flow.assign(number);
                self.mention(name, Referent::Local(number), true);
            }
        }
    }
}

fn effect_of(block: &syntax::BlockParameter) -> Effect {
    Effect {
        inputs: block.inputs,
        outputs: Some(block.outputs),
    }
}
