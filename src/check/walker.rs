//! The walk over a statement: literals, names, lists and commands.

use std::rc::Rc;
use std::sync::Arc;

use super::control::Enclosure;
use super::definition::Locals;
use super::flow::Flow;
use super::{
    Checker, Depth, Effect, Meaning, Mention, Op, OpKind, Script, Target, Variable, hints,
};
use crate::commands::{self, Command, Invocation};
use crate::diagnostic::{Diagnostic, Source, Span, quote};
use crate::syntax::{Block, CommandCall, Item, ItemKind, Piece};
use crate::value::number::{Math, NumberError};
use crate::value::{List, Number, Value};
use crate::words::{self, Action, WholeStack, Word};

pub(super) struct Walker<'a> {
    pub checker: &'a mut Checker,
    pub piece: &'a Piece<'a>,
    pub script: &'a Script,
    math: Math<'a>,
    /// The copy of the statement that its definitions share.
    pub source: Option<Arc<Source>>,
    pub flow: Flow,
    /// The least depth that has been reached.
    pub lowest: isize,
    /// The depth below which there is nothing, if that is known.
    pub floor: Option<isize>,
    /// The blocks and lists around this point, outermost first.
    pub enclosures: Vec<Enclosure>,
    pub locals: Option<Locals<'a>>,
}

impl<'a> Walker<'a> {
    pub fn new(
        checker: &'a mut Checker,
        piece: &'a Piece<'a>,
        script: &'a Script,
        math: Math<'a>,
    ) -> Self {
        let mut flow = Flow::default();
        flow.is_guess = matches!(checker.depth, Depth::AtMost(_));
        let floor = match checker.depth {
            Depth::Exact(depth) | Depth::AtMost(depth) => {
                flow.depth = depth as isize;
                Some(0)
            }
            Depth::Unknown => None,
        };
        let (source, enclosures, locals) = Default::default();
        Self {
            checker,
            piece,
            script,
            math,
            source,
            flow,
            lowest: 0,
            floor,
            enclosures,
            locals,
        }
    }

    pub fn depth_after(&self) -> Depth {
        match (self.floor, &self.flow) {
            (None, _) | (_, Flow { is_dead: true, .. }) => Depth::Unknown,
            (
                _,
                Flow {
                    is_guess: true,
                    depth,
                    ..
                },
            ) => Depth::AtMost(*depth as usize),
            (_, Flow { depth, .. }) => Depth::Exact(*depth as usize),
        }
    }

    #[inline]
    pub fn text(&self, span: Span) -> &'a str {
        span.of(self.piece.text)
    }

    pub fn report(&mut self, span: Span, error: Diagnostic) {
        self.checker.errors.push(error.at(span));
    }

    #[inline]
    pub fn mention(&mut self, span: Span, target: Target, binds: bool) {
        if let Some(mentions) = &mut self.checker.mentions {
            mentions.push(Mention {
                span,
                target,
                binds,
            });
        }
    }

    /// Steps over something faulty, guessing that it would have pushed a value.
    pub fn guess(&mut self) {
        self.flow.is_guess = true;
        self.flow.depth += 1;
    }

    /// Takes the values that the code at `span` needs.
    #[inline]
    pub fn take(&mut self, count: usize, span: Span) {
        self.flow.depth -= count as isize;
        if self.flow.depth < self.floor.unwrap_or(isize::MIN) {
            self.underflow(count, span);
        }
        if !self.flow.is_dead {
            self.lowest = self.lowest.min(self.flow.depth);
        }
    }

    #[cold]
    fn underflow(&mut self, needed: usize, span: Span) {
        let floor = self.floor.unwrap_or(0);
        if !self.flow.is_dead {
            let found = (self.flow.depth + needed as isize - floor) as usize;
            let in_list = self
                .enclosures
                .iter()
                .any(|around| matches!(around, Enclosure::List));
            let error = hints::underflow(self.piece.text, span, needed, found, &self.checker.scope);
            let own_stack = "the content of a list runs on a stack of its own";
            self.report(
                span,
                if in_list {
                    error.help(own_stack)
                } else {
                    error
                },
            );
        }
        self.flow.depth = floor;
    }

    #[inline]
    pub fn apply(&mut self, effect: Effect, span: Span) {
        self.take(effect.inputs, span);
        match effect.outputs {
            Some(outputs) => self.flow.depth += outputs as isize,
            None => self.dead_end(),
        }
    }

    /// Ends the path at something that never returns.
    pub fn dead_end(&mut self) {
        if let Some(locals) = &mut self.locals {
            locals.can_stop |= !self.flow.is_dead;
        }
        self.flow.is_dead = true;
    }

    pub fn items(&mut self, items: &[Item], ops: &mut Vec<Op>) {
        let mut live = ops.len();
        for item in items {
            if self.checker.errors.len() >= Diagnostic::MOST_SOUGHT {
                self.guess();
                break;
            }
            let was_dead = self.flow.is_dead;
            self.item(item, ops);
            if !was_dead {
                live = ops.len();
            }
        }
        ops.truncate(live);
    }

    #[inline]
    fn item(&mut self, item: &Item, ops: &mut Vec<Op>) {
        let span = item.span;
        let kind = match item.kind {
            ItemKind::Integer(integer) => {
                return ops.push(Op {
                    span,
                    kind: self.push(integer.into()),
                });
            }
            ItemKind::Name => return self.name(span, ops),
            _ => self.rarer_item(item, ops),
        };
        ops.extend(kind.map(|kind| Op { span, kind }));
    }

    fn rarer_item(&mut self, item: &Item, ops: &mut Vec<Op>) -> Option<OpKind> {
        let span = item.span;
        match &item.kind {
            ItemKind::Integer(_) | ItemKind::Name => unreachable!("these are not rare"),
            ItemKind::Number => self.number(span),
            ItemKind::Bool(truth) => Some(self.push((*truth).into())),
            ItemKind::Text(literal) => Some(self.push(literal.text.clone().into())),
            ItemKind::Field => self.field(span),
            ItemKind::Assign(name) => Some(self.assign(span, *name)),
            ItemKind::List(block) => self.list(block, ops),
            ItemKind::Command(call) => self.solve(call, ops),
            ItemKind::Definition(definition) => self.definition(span, definition),
            ItemKind::Control(keyword, control) => {
                let kind = self.control(*keyword, control);
                ops.push(Op {
                    span: *keyword,
                    kind,
                });
                None
            }
            ItemKind::Break => self.leave_loop(span),
            ItemKind::Return => self.leave_definition(span),
            ItemKind::Error => {
                self.guess();
                None
            }
        }
    }

    /// Reports a fault in something that would have made an op.
    pub fn reject(&mut self, span: Span, error: Diagnostic) -> Option<OpKind> {
        self.report(span, error);
        self.guess();
        None
    }

    #[inline]
    fn push(&mut self, value: Value) -> OpKind {
        self.flow.depth += 1;
        OpKind::Push(value)
    }

    fn number(&mut self, span: Span) -> Option<OpKind> {
        match Number::parse(self.text(span), self.math) {
            Ok(number) => Some(self.push(number.into())),
            Err(NumberError::NotANumber) => self.reject(span, hints::not_a_number(self.text(span))),
            Err(error) => self.reject(span, error.into()),
        }
    }

    #[inline]
    fn name(&mut self, span: Span, ops: &mut Vec<Op>) {
        let name = self.text(span);
        // An operator cannot be a user's name.
        if !matches!(name.as_bytes(), [0..b'A', ..])
            && let Some(kind) = self.users_name(span)
        {
            return ops.push(Op { span, kind });
        }
        let Some(word) = words::find(name) else {
            self.mention(span, Target::Unknown, false);
            let locals = self.locals.iter().flat_map(Locals::names);
            self.reject(
                span,
                hints::unknown_name(self.piece.text, span, locals, &self.checker.scope),
            );
            return;
        };
        self.mention(span, Target::Builtin(word), false);
        match word.action {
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
        if let Some(slot) = self.own_name(span) {
            return Some(OpKind::Call(slot));
        }
        let (slot, Meaning::Word(definition)) = self.checker.scope.find(self.text(span))? else {
            return None;
        };
        let effect = definition.effect;
        self.flow.is_guess |= definition.is_broken;
        self.note_use(slot);
        self.mention(span, Target::Word(slot), false);
        self.apply(effect, span);
        Some(OpKind::Call(slot))
    }

    /// The variable that the name at `span` reads, if it is one.
    fn variable(&mut self, span: Span) -> Option<Variable> {
        if let Some(local) = self.read_local(span) {
            return Some(Variable::Local(local));
        }
        let (slot, Meaning::Variable) = self.checker.scope.find(self.text(span))? else {
            return None;
        };
        if self
            .locals
            .as_ref()
            .is_some_and(|locals| locals.slot == slot)
        {
            return None;
        }
        self.note_use(slot);
        self.mention(span, Target::Global(slot), false);
        Some(Variable::Global(slot))
    }

    fn assign(&mut self, span: Span, name: Span) -> OpKind {
        self.take(1, span);
        if let Some(local) = self.write_local(name) {
            return OpKind::Set(Variable::Local(local));
        }
        let slot = self.checker.scope.slot(self.text(name));
        if let Err(error) = self.checker.scope.bind(slot, Meaning::Variable) {
            self.report(name, error);
        }
        self.mention(name, Target::Global(slot), true);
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

    fn field(&mut self, span: Span) -> Option<OpKind> {
        let name = &self.text(span)[1..];
        self.mention(span, Target::Field, false);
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
        if !known().any(|field| field.eq_ignore_ascii_case(name)) {
            let error = Diagnostic::new(format!("no result has a field {}", quote(name)));
            self.report(span, error.suggest(".", name, known()));
        }
        Some(OpKind::Field(name.into()))
    }

    fn list(&mut self, block: &Block, ops: &mut Vec<Op>) -> Option<OpKind> {
        let (start, first) = (self.flow.depth, ops.len());
        let (floor, was_guess) = (self.floor.replace(start), self.flow.is_guess);
        self.enclosures.push(Enclosure::List);
        self.flow.is_guess = false;
        self.items(&block.items, ops);
        self.enclosures.pop();
        let length = (self.flow.depth - start) as usize;
        (self.floor, self.flow.is_guess, self.flow.depth) = (floor, was_guess, start + 1);
        if self.flow.is_dead {
            return None;
        }
        if !ops[first..]
            .iter()
            .all(|op| matches!(op.kind, OpKind::Push(_)))
        {
            return Some(OpKind::Gather(length));
        }
        let literals = ops.drain(first..).filter_map(|op| match op.kind {
            OpKind::Push(value) => Some(value),
            _ => None,
        });
        match List::gather(literals) {
            Ok(list) => Some(OpKind::Push(list.into())),
            Err(error) => self.reject(block.span, error),
        }
    }

    pub fn command(&mut self, name: Span) -> Option<&'static Command> {
        let command = commands::find(self.text(name))?;
        self.mention(name, Target::Command(command), false);
        Some(command)
    }

    /// Checks a command, adding ops that push the values of its variables.
    pub fn invocation(&mut self, call: &CommandCall, ops: &mut Vec<Op>) -> Option<Rc<Invocation>> {
        let command = self.command(call.name)?;
        let invocation = Invocation::new(command, call, self.piece.text, self.script.folder());
        let invocation = invocation
            .map_err(|error| self.report(call.name, error))
            .ok()?;
        for &span in &invocation.variables {
            if let Some(variable) = self.variable(span) {
                ops.push(Op {
                    span,
                    kind: OpKind::Get(variable),
                });
                continue;
            }
            let (name, locals) = (self.text(span), self.locals.iter().flat_map(Locals::names));
            self.report(
                span,
                hints::unknown_variable(name, locals, &self.checker.scope),
            );
            self.mention(span, Target::Unknown, false);
        }
        Some(Rc::new(invocation))
    }

    fn solve(&mut self, call: &CommandCall, ops: &mut Vec<Op>) -> Option<OpKind> {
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
