//! Filters: code that runs on each line. It becomes the body of one `while` loop, so the engine
//! compiles it once and keeps its variables in registers.

use std::cell::RefCell;
use std::rc::Rc;

use super::control::Enclosure;
use super::flow::PathState;
use super::statement::StatementChecker;
use super::{Checker, Control, Depth, Effect, Op, OpKind, Primitive, Script};
use crate::commands;
use crate::diagnostic::{Diagnostic, Result, Span, quote};
use crate::syntax::{self, Body, Item, ItemKind, LexedStatement, is_name};
use crate::value::number::MathContext;
use crate::value::{Context, Form, List, Value};
use crate::words::{self, FieldName, FilterInput, Layout};

/// The input of a filter, which its operations share.
pub type SharedInput = Rc<RefCell<FilterInput>>;

#[derive(Debug)]
enum ReadKind {
    /// Moves to the next line, and pushes whether there is one.
    Advance,
    /// Pushes the values that the code takes.
    Inputs(usize),
    Line,
    /// Counts from 0, or from -1 at the end.
    Position(i64),
    Named(FieldName),
}

#[derive(Debug)]
struct ReadInput(ReadKind, SharedInput);

impl Primitive for ReadInput {
    fn arity(&self) -> (usize, usize) {
        match self.0 {
            ReadKind::Inputs(count) => (0, count),
            _ => (0, 1),
        }
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        if let ReadKind::Inputs(count) = self.0 {
            return self.1.borrow_mut().push_inputs(count, stack, context);
        }
        (self.produce(stack.push_mut(Value::Null), context)).unwrap_or(Ok(()))
    }

    fn produce(&self, value: &mut Value, context: &Context) -> Option<Result<()>> {
        let mut input = self.1.borrow_mut();
        Some(match &self.0 {
            ReadKind::Advance => value.set(Ok(input.advance(context).into())),
            ReadKind::Inputs(_) => return None,
            ReadKind::Line => value.set(input.line().map(Value::from)),
            ReadKind::Position(position) => value.set(input.field_at(*position, context)),
            ReadKind::Named(name) => value.set(input.field_named(name, context)),
        })
    }

    fn has_effects(&self) -> bool {
        true
    }
}

/// Prints this many values on one line, which it builds in the same buffer each time.
#[derive(Debug)]
struct Emit(usize, RefCell<String>);

impl Primitive for Emit {
    fn arity(&self) -> (usize, usize) {
        (self.0, 0)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let base = stack.len() - self.0;
        match &stack[base..] {
            [only] if context.host.style().json => words::print(only, context)?,
            all if context.host.style().json => {
                words::print(&List::gather(all.iter().cloned())?.into(), context)?;
            }
            all => {
                let line = &mut *self.1.borrow_mut();
                line.clear();
                for value in all {
                    value.write(line, Form::Bare, context)?;
                    line.push('\t');
                }
                context.host.print(&line[..line.len() - 1])?;
            }
        }
        stack.truncate(base);
        Ok(())
    }

    fn has_effects(&self) -> bool {
        true
    }
}

impl Checker {
    /// How many values the code of a filter takes. It leaves the code's names defined.
    pub(crate) fn filter_inputs(
        &mut self,
        lexed: &LexedStatement,
        script: &Script,
        math: MathContext,
    ) -> usize {
        let items = self.filter_items(lexed);
        self.depth = Depth::Unknown;
        let mut checker = StatementChecker::new(self, lexed, script, math);
        checker.filter_body(&items, &mut Vec::new(), &mut Vec::new());
        checker.lowest.unsigned_abs()
    }

    /// The definitions in the code of a filter that takes `inputs` values, and then its loop.
    pub(crate) fn check_filter(
        &mut self,
        lexed: &LexedStatement,
        script: &Script,
        math: MathContext,
        inputs: usize,
    ) -> Vec<Op> {
        let (items, span) = (self.filter_items(lexed), Span::new(0, lexed.text.len()));
        let Some(input) = self.filter.clone() else {
            unreachable!("a filter has an input")
        };
        let op = |primitive: Rc<dyn Primitive>| Op {
            span,
            kind: OpKind::Primitive(primitive),
        };
        let read = |what| op(Rc::new(ReadInput(what, input.clone())));
        self.depth = Depth::Exact(inputs);
        let mut checker = StatementChecker::new(self, lexed, script, math);
        if inputs > 1 && input.borrow().layout().has_records() {
            let message = format!("this code takes {inputs} values, but it is given one record");
            checker.report(
                span,
                Diagnostic::new(message).help("`$name` pushes a field"),
            );
        }
        if inputs > 0 {
            input.borrow_mut().request_all();
        }
        let mut ops = Vec::new();
        let mut body = Vec::from_iter((inputs > 0).then(|| read(ReadKind::Inputs(inputs))));
        checker.filter_body(&items, &mut ops, &mut body);
        if !checker.flow.is_dead && checker.flow.depth > 0 {
            let outputs = checker.flow.depth as usize;
            body.push(op(Rc::new(Emit(outputs, RefCell::default()))));
        }
        let effect = Effect {
            inputs: 0,
            outputs: Some(0),
        };
        let whole = (Control::While(vec![read(ReadKind::Advance)], body), effect);
        let kind = OpKind::Control(Box::new(whole));
        ops.push(Op { span, kind });
        ops
    }

    fn filter_items(&mut self, lexed: &LexedStatement) -> Vec<Item> {
        self.errors.clear();
        let statement = syntax::parse(lexed, commands::takes, &mut self.errors);
        let command = match (statement.prefixes.first(), statement.body) {
            (None, Body::Rpn(items)) => return items,
            (Some(&prefix), _) => prefix,
            (_, Body::Command(call)) => call.name,
        };
        let error = Diagnostic::new("the code of a filter cannot be a command line");
        let help = "put it in `--begin`, or run a solver in parentheses: `$0 -> x (rpn $x)`";
        self.errors.push(error.at(command).help(help));
        Vec::new()
    }
}

impl StatementChecker<'_> {
    /// Checks the items as a loop's body, except for definitions, which are made once before it.
    fn filter_body(&mut self, items: &[Item], before: &mut Vec<Op>, body: &mut Vec<Op>) {
        let is_definition = |item: &Item| matches!(item.kind, ItemKind::Definition(_));
        for run in items.chunk_by(|a, b| is_definition(a) == is_definition(b)) {
            if is_definition(&run[0]) {
                self.items(run, before);
                continue;
            }
            self.enclosures.push(Enclosure::Loop(Vec::new(), 0));
            self.items(run, body);
            if let Some(Enclosure::Loop(breaks, _)) = self.enclosures.pop() {
                for (span, flow) in breaks {
                    self.join_exit(&mut PathState::default(), flow, span);
                }
            }
        }
    }

    /// Checks `$0`, `$1`, `$-1` or `$name`, with any `.fields` after it.
    pub fn line_field(&mut self, span: Span, input: SharedInput, ops: &mut Vec<Op>) {
        let spelling = self.text(span);
        let mut names = spelling.strip_prefix('$').unwrap_or_default().split('.');
        let first = names.next().unwrap_or_default();
        let read = match first.parse::<i64>() {
            _ if !names.clone().all(is_name) => None,
            Ok(0) => Some(ReadKind::Line),
            Ok(number) => Some(ReadKind::Position(number - i64::from(number > 0))),
            Err(_) => is_name(first).then(|| ReadKind::Named(input.borrow_mut().request(first))),
        };
        let error = match (read, input.borrow().layout()) {
            (None, _) => Diagnostic::new(format!("{} is not a field", quote(spelling)))
                .help("a field is `$1`, `$-1` or `$name`; money cannot be written with `$` here"),
            (Some(ReadKind::Named(_)), Layout::Spaces | Layout::Separator(_)) => {
                Diagnostic::new("a field has a name only with `--csv` or `--jsonl`")
                    .help("`$1` is the first field, and a variable needs no `$`")
            }
            (Some(read), _) => {
                self.flow.depth += 1;
                let field = OpKind::Primitive(Rc::new(ReadInput(read, input.clone())));
                let inner = names.map(|name| OpKind::Field(name.into()));
                return ops.extend(
                    [field]
                        .into_iter()
                        .chain(inner)
                        .map(|kind| Op { span, kind }),
                );
            }
        };
        self.reject(span, error);
    }
}
