//! The stack, the names and the compiled words, and the top level that drives them.

use super::compile::Source;
use super::expect::{list_of_length, no_boolean};
use super::interpreter::{Environment, Interpreter};
use super::names::{Binding, Names, UNSET, is_unset, unset_error};
use super::native::Tier;
use super::program::Program;
use super::stack::{Stack, Top};
use super::trail;
use crate::check::{self, Control, Op, OpKind, Scope, Slot, Variable};
use crate::diagnostic::Result;
use crate::journal::Changes;
use crate::value::{Context, List, Value};
use crate::words::Action;

/// Runs checked code.
#[derive(Debug, Default)]
pub(crate) struct Machine {
    stack: Stack,
    names: Names,
    program: Program,
    pub tier: Tier,
}

/// The parts of a [`Machine`] that differ at another time.
#[derive(Debug)]
pub(crate) struct Snapshot {
    top: Option<Top>,
    bindings: Changes<Binding>,
}

impl Snapshot {
    pub fn is_empty(&self) -> bool {
        self.top.is_none() && self.bindings.is_empty()
    }

    /// About how much memory it keeps alive.
    pub fn bytes(&self) -> usize {
        let stack = self
            .top
            .iter()
            .flat_map(|top| &top.values)
            .map(Value::bytes);
        let bindings = self.bindings.values().map(|binding| match binding {
            Binding::Value(value) => value.bytes(),
            _ => size_of::<Binding>(),
        });
        stack.chain(bindings).fold(0, usize::saturating_add)
    }
}

impl Machine {
    /// The stack, bottom first.
    #[inline]
    pub fn stack(&self) -> &[Value] {
        self.stack.values()
    }

    /// The value of a global, if it is set.
    pub fn global(&self, slot: Slot) -> Option<&Value> {
        self.names.value(slot)
    }

    /// Removes the top `count` values, and gives them deepest first.
    pub fn pop(&mut self, count: usize) -> Vec<Value> {
        self.stack.pop(count).collect()
    }

    /// Starts a journal.
    pub fn begin(&mut self) {
        self.stack.begin();
        self.names.bindings.begin();
    }

    /// Ends the journal, and returns it.
    pub fn end(&mut self) -> Snapshot {
        Snapshot {
            top: self.stack.end(),
            bindings: self.names.bindings.end(),
        }
    }

    /// Goes back to the time of `snapshot`, which then leads forward again.
    pub fn exchange(&mut self, snapshot: &mut Snapshot) {
        snapshot
            .top
            .iter_mut()
            .for_each(|top| self.stack.exchange(top));
        if !snapshot.bindings.is_empty() {
            self.names.bindings.exchange(&mut snapshot.bindings);
            self.program = Program::default();
        }
    }

    /// Runs top-level code from the statement `text`. After an error only the journal can tell
    /// what the stack and the globals held.
    pub fn run(&mut self, ops: &[Op], text: &str, scope: &Scope, context: &Context) -> Result<()> {
        context.charge_items(ops.len() + 1)?;
        let mut rest = ops;
        while let [op, after @ ..] = rest {
            if let OpKind::Push(value) = &op.kind {
                match value.to_i64() {
                    Some(integer) => self.stack.edit(0).push(integer.into()),
                    None => self.stack.edit(0).push(value.clone()),
                }
                rest = after;
                continue;
            }
            let length = 1 + usize::from(Source::unbuilt(rest).is_some());
            let needed = self.inputs(&rest[..length]);
            let found = self.stack().len();
            if needed > found {
                return Err(check::underflow(text, op.span, needed, found, scope).at(op.span));
            }
            let outcome = match &op.kind {
                OpKind::Word(word) if length == 1 => match word.action {
                    Action::WholeStack(which) => self.stack.whole(word, which, context),
                    _ => {
                        self.release_overwritten(after);
                        word.run(self.stack.edit(needed), context)
                    }
                },
                OpKind::Control(control)
                    if let (Control::If(yes, others, no), _) = &**control
                        && others.is_empty() =>
                {
                    let arm = match self.stack.edit(1).pop().unwrap_or_default() {
                        Value::Bool(true) => Ok(&yes[..]),
                        Value::Bool(false) => Ok(&no[..]),
                        other => Err(no_boolean("if", &other)),
                    };
                    arm.and_then(|arm| self.run(arm, text, scope, context))
                }
                _ => self.rarer_op(&rest[..length], needed, scope, context),
            };
            outcome.map_err(|error| error.at(op.span))?;
            rest = &rest[length..];
        }
        let Some(last) = ops.last() else {
            return Ok(());
        };
        List::check_length(self.stack().len()).map_err(|error| error.at(last.span))
    }

    /// How many values the first of `ops` takes, with the loop after it if there is one.
    #[inline]
    fn inputs(&self, ops: &[Op]) -> usize {
        let own = |op: &Op| match &op.kind {
            OpKind::Word(word) => word.inputs,
            OpKind::Call(slot) => self.names.definition(*slot).effect.inputs,
            OpKind::Set(_) | OpKind::Field(_) | OpKind::Unpack(_) => 1,
            OpKind::Gather(count) => *count,
            OpKind::Solve(invocation) => invocation.variables.len(),
            OpKind::Primitive(primitive) => primitive.arity().0,
            OpKind::Control(control) => control.1.inputs,
            _ => 0,
        };
        match ops {
            [range, over_it] => own(range) + own(over_it) - 1,
            _ => own(&ops[0]),
        }
    }

    /// Empties the variable that a word's result is about to replace, so that a list which came
    /// from there is changed in place.
    #[inline]
    fn release_overwritten(&mut self, after: &[Op]) {
        if let [
            Op {
                kind: OpKind::Set(Variable::Global(slot)),
                ..
            },
            ..,
        ] = after
        {
            *self.names.bindings.edit(*slot) = Binding::Unset;
        }
    }

    fn rarer_op(
        &mut self,
        ops: &[Op],
        inputs: usize,
        scope: &Scope,
        context: &Context,
    ) -> Result<()> {
        let result = match &ops[0].kind {
            OpKind::Get(Variable::Global(slot)) => self
                .names
                .value(*slot)
                .cloned()
                .ok_or_else(|| unset_error(scope.name(*slot)))?,
            OpKind::Set(Variable::Global(slot)) => {
                let value = self.stack.edit(1).pop().unwrap_or_default();

                *self.names.bindings.edit(*slot) = Binding::Value(value);
                return Ok(());
            }
            OpKind::Define(definition) => {
                // Compiled code may have the old word built into it.
                if self.program.find(definition.slot).is_some()
                    || matches!(self.names.get(definition.slot), Binding::Word(_))
                {
                    self.program = Program::default();
                }
                self.names.define(definition);
                return Ok(());
            }
            OpKind::Field(name) => self.pop(1)[0].field(name, context)?,
            OpKind::Gather(count) => List::gather(self.stack.pop(*count))?.into(),
            OpKind::Solve(invocation) => invocation.solve(&self.pop(inputs), context)?,
            OpKind::Unpack(length) => {
                let list = self.pop(1).remove(0);
                self.stack
                    .edit(0)
                    .extend(list_of_length(&list, *length)?.iter());
                return Ok(());
            }
            OpKind::Primitive(primitive) => return primitive.run(self.stack.edit(inputs), context),
            _ => return self.compiled(ops, inputs, scope, context),
        };
        self.stack.edit(0).push(result);
        Ok(())
    }

    fn compiled(
        &mut self,
        ops: &[Op],
        inputs: usize,
        scope: &Scope,
        context: &Context,
    ) -> Result<()> {
        let budget = context.budget();
        let (entry, globals) = match ops[0].kind {
            OpKind::Call(slot) => (self.program.word(slot, &self.names, budget)?, Vec::new()),
            _ => {
                let globals = assigned_globals(ops);
                (
                    self.program
                        .statement(ops, inputs, &globals, &self.names, budget)?,
                    globals,
                )
            }
        };

        // The globals follow the inputs.
        let mut registers = self.pop(inputs);
        for &slot in &globals {
            let home = Binding::InRegister(registers.len());
            registers.push(
                match std::mem::replace(self.names.bindings.edit(slot), home) {
                    Binding::Value(value) => value,
                    _ => UNSET,
                },
            );
        }
        let (program, names) = (&self.program, &self.names);
        let mut interpreter = Interpreter::new(
            Environment {
                program,
                names,
                scope,
                context,
            },
            registers,
            self.tier,
        );
        let outcome = interpreter.run(entry);
        for (&slot, value) in globals
            .iter()
            .zip(interpreter.registers.into_iter().skip(inputs))
        {
            *self.names.bindings.edit(slot) = match is_unset(&value) {
                true => Binding::Unset,
                false => Binding::Value(value),
            };
        }
        self.program.forget_statement();
        let results = outcome.map_err(|error| trail::called_from(error, &ops[0], scope))?;
        self.stack.edit(0).extend(results);
        Ok(())
    }
}

/// The globals that `ops` assign, which stay in registers while they run.
fn assigned_globals(ops: &[Op]) -> Vec<Slot> {
    let mut slots = Vec::new();
    check::any_op(ops, &mut |kind| {
        if let OpKind::Set(Variable::Global(slot)) = kind {
            slots.push(*slot);
        }
        false
    });
    slots.sort_unstable();
    slots.dedup();
    slots
}
