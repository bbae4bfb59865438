//! What each name stands for: a variable, a word, a field or a command.

use std::rc::Rc;

use super::locals::Locals;
use super::statement::StatementChecker;
use super::{Effect, Meaning, Op, OpKind, Referent, Slot, Variable, hints};
use crate::commands::{self, Command, Invocation};
use crate::diagnostic::{Diagnostic, Span, quote};
use crate::syntax::CommandCall;
use crate::words::{self, Action, Intrinsic, WholeStack, Word};

/// A user's word that is being called.
pub(super) struct CalledWord {
    pub slot: Slot,
    pub effect: Effect,
    pub blocks: Vec<Effect>,
    /// Whether it is the word that is being defined, whose effect is only assumed.
    is_own: bool,
}

impl StatementChecker<'_> {
    #[inline]
    pub fn name(&mut self, span: Span, ops: &mut Vec<Op>) {
        let name = self.text(span);
        // An operator cannot be a user's name.
        if !matches!(name.as_bytes(), [0..b'A', ..])
            && let Some(kind) = self.users_name(span)
        {
            return ops.push(Op { span, kind });
        }
        let Some(word) = words::find(name) else {
            if name.eq_ignore_ascii_case("continue") {
                self.mention(span, Referent::Builtin, false);
                return ops.extend(
                    self.leave_loop(span, OpKind::Continue)
                        .map(|kind| Op { span, kind }),
                );
            }
            self.mention(span, Referent::Unknown, false);
            let locals = self.locals.iter().flat_map(Locals::names);
            self.reject(
                span,
                hints::unknown_name(self.lexed.text, span, locals, &self.checker.scope),
            );
            return;
        };
        self.mention(span, Referent::Builtin, false);
        let word = word.without_block.unwrap_or(word);
        match word.action {
            Action::WithBlock(_) => return self.expect_blocks(span, 1, &[]).unwrap_or(()),
            Action::WholeStack(which) => self.whole_stack(word, which, span),
            Action::Failure(_) => self.apply(
                Effect {
                    inputs: word.inputs,
                    outputs: None,
                },
                span,
            ),
            _ => self.apply(
                Effect {
                    inputs: word.inputs,
                    outputs: Some(word.outputs),
                },
                span,
            ),
        }
        ops.push(Op {
            span,
            kind: OpKind::Word(word),
        });
    }

    fn users_name(&mut self, span: Span) -> Option<OpKind> {
        if let Some(variable) = self.variable(span) {
            self.flow.depth += 1;
            return Some(OpKind::Get(variable));
        }
        if let Some((local, effect)) = self.block_parameter(span) {
            self.apply(effect, span);
            return Some(OpKind::CallBlock(local, effect));
        }
        let callee = self.callee(span)?;
        if self.expect_blocks(span, callee.blocks.len(), &[]).is_some() {
            self.take(callee.effect.inputs, span);
            self.give_results(&callee);
        }
        Some(OpKind::Call(callee.slot))
    }

    /// The user's word that the name at `span` calls, if it is one.
    pub fn callee(&mut self, span: Span) -> Option<CalledWord> {
        let name = self.text(span);
        let callee = match (&self.locals, self.checker.scope.find(name)) {
            _ if self.is_local(name) => return None,
            (Some(own), _) if own.name == name => CalledWord {
                slot: own.slot,
                effect: own.assumed,
                blocks: own.blocks.clone(),
                is_own: true,
            },
            (_, Some((slot, Meaning::Word(word)))) => {
                self.flow.is_guess |= word.is_broken;
                let blocks = word.blocks.iter().map(|block| block.1).collect();
                CalledWord {
                    slot,
                    effect: word.effect,
                    blocks,
                    is_own: false,
                }
            }
            _ => return None,
        };
        self.note_use(callee.slot);
        self.mention(span, Referent::Word(callee.slot), false);
        Some(callee)
    }

    /// Goes on after a call whose inputs have been taken.
    pub fn give_results(&mut self, callee: &CalledWord) {
        match callee.effect.outputs {
            Some(outputs) => self.flow.depth += outputs as isize,
            None if callee.is_own => self.flow.is_dead = true,
            None => self.dead_end(),
        }
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.is_local(name) || matches!(self.checker.scope.find(name), Some((_, Meaning::Variable)))
    }

    pub fn is_users_name(&self, name: &str) -> bool {
        self.is_local(name) || self.checker.scope.find(name).is_some()
    }

    /// The variable that the name at `span` reads, if it is one.
    fn variable(&mut self, span: Span) -> Option<Variable> {
        if let Some(local) = self.read_local(span) {
            return Some(Variable::Local(local));
        }
        let (slot, Meaning::Variable) = self.checker.scope.find(self.text(span))? else {
            return None;
        };
        if self.is_local(self.text(span))
            || self
                .locals
                .as_ref()
                .is_some_and(|locals| locals.slot == slot)
        {
            return None;
        }
        self.note_use(slot);
        self.mention(span, Referent::Global(slot), false);
        Some(Variable::Global(slot))
    }

    pub fn assign(&mut self, span: Span, name: Span) -> OpKind {
        self.take(1, span);
        if let Some(local) = self.write_local(name) {
            return OpKind::Set(Variable::Local(local));
        }
        let slot = self.checker.scope.slot(self.text(name));
        if let Err(error) = self.checker.scope.bind(slot, Meaning::Variable) {
            self.report(name, error);
        }
        self.mention(name, Referent::Global(slot), true);
        OpKind::Set(Variable::Global(slot))
    }

    fn whole_stack(&mut self, word: &Word, which: WholeStack, span: Span) {
        if self.locals.is_some() || !self.enclosures.is_empty() {
            let message = format!(
                "`{}` works on the whole stack, so it cannot stand inside a block or a list",
                word.name
            );
            self.reject(span, Diagnostic::new(message));
            return;
        }
        self.apply(
            Effect {
                inputs: word.inputs,
                outputs: Some(word.outputs),
            },
            span,
        );
        match which {
            WholeStack::Clear | WholeStack::Pack => {
                (self.flow.depth, self.flow.is_guess) = (word.outputs as isize, false);
                self.floor = Some(0);
            }
            WholeStack::Unpack => self.floor = None,
            WholeStack::Depth | WholeStack::Pick | WholeStack::Roll => {}
        }
    }

    pub fn field(&mut self, span: Span, before: Option<&Op>) -> Option<OpKind> {
        let name = &self.text(span)[1..];
        self.mention(span, Referent::Field, false);
        self.apply(
            Effect {
                inputs: 1,
                outputs: Some(1),
            },
            span,
        );
        let known = || {
            commands::all()
                .flat_map(Command::all_fields)
                .map(|field| field.name)
        };
        // Any other value may be a map.
        let is_result = before.is_some_and(|before| match before.kind {
            OpKind::Word(word) => word.intrinsic == Some(Intrinsic::LatestResult),
            ref other => matches!(other, OpKind::Solve(_)),
        });
        if is_result && !known().any(|field| field.eq_ignore_ascii_case(name)) {
            let error = Diagnostic::new(format!("no result has a field {}", quote(name)));
            self.report(span, error.suggest(".", name, known()));
        }
        Some(OpKind::Field(name.into()))
    }

    pub fn command(&mut self, name: Span) -> Option<&'static Command> {
        let command = commands::find(self.text(name))?;
        self.mention(name, Referent::Command, false);
        Some(command)
    }

    /// Checks a command, adding ops that push the values of its variables.
    pub fn invocation(&mut self, call: &CommandCall, ops: &mut Vec<Op>) -> Option<Rc<Invocation>> {
        let command = self.command(call.name)?;
        let invocation = Invocation::new(command, call, self.lexed.text, self.script.folder());
        let invocation = invocation
            .map_err(|error| self.report(call.name, error))
            .ok()?;
        for (name, fields) in &invocation.variables {
            self.argument_value(*name, ops);
            for &span in fields {
                ops.extend(self.field(span, None).map(|kind| Op { span, kind }));
            }
            self.flow.depth -= 1;
        }
        Some(Rc::new(invocation))
    }

    /// Adds the op that pushes the value of `$name`, which is a variable or `ans`.
    fn argument_value(&mut self, span: Span, ops: &mut Vec<Op>) {
        let name = self.text(span);
        if let Some(variable) = self.variable(span) {
            let kind = OpKind::Get(variable);
            ops.push(Op { span, kind });
        } else if name.eq_ignore_ascii_case("ans") && self.checker.scope.find(name).is_none() {
            return self.name(span, ops);
        } else {
            let locals = self.locals.iter().flat_map(Locals::names);
            self.report(
                span,
                hints::unknown_variable(name, locals, &self.checker.scope),
            );
            self.mention(span, Referent::Unknown, false);
        }
        self.flow.depth += 1;
    }

    pub fn solve(&mut self, call: &CommandCall, ops: &mut Vec<Op>) -> Option<OpKind> {
        self.flow.depth += 1;
        let invocation = self.invocation(call, ops)?;
        if !invocation.command.is_solver() {
            let message = format!(
                "`{}` is not a solver, so it has no result",
                invocation.command.name
            );
            self.report(
                call.name,
                Diagnostic::new(message).help("put it on a line of its own"),
            );
            return None;
        }
        Some(OpKind::Solve(invocation))
    }
}
