//! Checks one statement, item by item, tracking the depth of the stack.

use std::sync::Arc;

use super::control::Enclosure;
use super::flow::PathState;
use super::locals::Locals;
use super::{Checker, Depth, Effect, Mention, Op, OpKind, Referent, Script, hints};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::syntax::{Item, ItemKind, LexedStatement};
use crate::value::Value;
use crate::value::number::MathContext;

/// The state of checking one statement. The sibling modules add a method for each form.
pub(super) struct StatementChecker<'a> {
    pub checker: &'a mut Checker,
    pub lexed: &'a LexedStatement<'a>,
    pub script: &'a Script,
    math: MathContext<'a>,
    /// The copy of the statement that its definitions share.
    pub source: Option<Arc<Source>>,
    pub flow: PathState,
    /// The least depth that has been reached.
    pub lowest: isize,
    /// The depth below which there is nothing, if that is known.
    pub floor: Option<isize>,
    /// The blocks and lists around this point, outermost first.
    pub enclosures: Vec<Enclosure>,
    pub locals: Option<Locals<'a>>,
}

impl<'a> StatementChecker<'a> {
    pub fn new(
        checker: &'a mut Checker,
        lexed: &'a LexedStatement<'a>,
        script: &'a Script,
        math: MathContext<'a>,
    ) -> Self {
        let mut flow = PathState::default();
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
            lexed,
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
            (None, _) | (_, PathState { is_dead: true, .. }) => Depth::Unknown,
            (
                _,
                PathState {
                    is_guess: true,
                    depth,
                    ..
                },
            ) => Depth::AtMost(*depth as usize),
            (_, PathState { depth, .. }) => Depth::Exact(*depth as usize),
        }
    }

    #[inline]
    pub fn text(&self, span: Span) -> &'a str {
        span.of(self.lexed.text)
    }

    pub fn report(&mut self, span: Span, error: Diagnostic) {
        self.checker.errors.push(error.at(span));
    }

    pub fn warn(&mut self, span: Span, warning: Diagnostic) {
        self.checker.warnings.push(warning.warning().at(span));
    }

    #[inline]
    pub fn mention(&mut self, span: Span, target: Referent, binds: bool) {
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
            let error = hints::underflow(self.lexed.text, span, needed, found, &self.checker.scope);
            let own_stack = self
                .enclosures
                .iter()
                .rev()
                .find_map(|around| match around {
                    Enclosure::List => Some("the content of a list runs on a stack of its own"),
                    Enclosure::Argument => Some(
                        "this block has only the values that it is given; it can read variables",
                    ),
                    _ => None,
                });
            self.report(span, own_stack.into_iter().fold(error, Diagnostic::help));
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
            ItemKind::Name | ItemKind::Number
                if let Some(input) = &self.checker.filter
                    && self.text(span).trim_start_matches('-').starts_with('$') =>
            {
                return self.line_field(span, input.clone(), ops);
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
            ItemKind::Template(parts) => self.template(parts, ops),
            ItemKind::Field => self.field(span, ops.last()),
            ItemKind::Assign(pattern) => {
                self.bind(pattern, span, ops);
                None
            }
            ItemKind::Map(entries) => self.map(entries, ops),
            ItemKind::BareKey => {
                let key = self.bare_key(span);
                Some(self.push(key))
            }
            ItemKind::List(block) => self.list(block, ops),
            ItemKind::Command(call) => self.solve(call, ops),
            ItemKind::Definition(definition) => self.definition(definition, ops),
            ItemKind::Control(keyword, control) => {
                let kind = self.control(*keyword, control);
                ops.extend(kind.map(|kind| Op {
                    span: *keyword,
                    kind,
                }));
                None
            }
            ItemKind::Break => self.leave_loop(span, OpKind::Break),
            ItemKind::Return => self.leave_definition(span),
            ItemKind::Error | ItemKind::Colon => {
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
        let text = self.text(span);
        match Value::parse(text, self.math) {
            Ok(Some(value)) => Some(self.push(value)),
            Ok(None) => self.reject(span, hints::not_a_number(text)),
            Err(error) => self.reject(span, hints::bad_literal(error, text, span)),
        }
    }
}
