//! List and map literals, and the patterns that take lists apart.

use std::rc::Rc;

use super::control::Enclosure;
use super::statement::StatementChecker;
use super::{Op, OpKind, Primitive};
use crate::diagnostic::{Diagnostic, Result, Span, count};
use crate::syntax::{Block, Item, MapEntry, Pattern};
use crate::value::{Context, List, Map, Value};

/// Makes a map of this many keys, each with its value after it.
#[derive(Debug)]
struct GatherMap(usize);

impl Primitive for GatherMap {
    fn arity(&self) -> (usize, usize) {
        (2 * self.0, 1)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let base = stack.len() - 2 * self.0;
        let (pairs, _) = stack[base..].as_chunks_mut();
        let map = Map::gather(
            pairs
                .iter_mut()
                .map(|[key, value]| (key.take(), value.take())),
            context,
        )?;
        stack.truncate(base);
        stack.push(map.into());
        Ok(())
    }
}

impl StatementChecker<'_> {
    /// Checks items that run on an empty stack of their own. Returns how many values they leave,
    /// unless a fault has made that a guess.
    pub fn on_own_stack(&mut self, items: &[Item], ops: &mut Vec<Op>) -> Option<usize> {
        let start = self.flow.depth;
        let (floor, was_guess) = (
            self.floor.replace(start),
            std::mem::take(&mut self.flow.is_guess),
        );
        self.enclosures.push(Enclosure::List);
        self.items(items, ops);
        self.enclosures.pop();
        let left = (!self.flow.is_guess && !self.flow.is_dead)
            .then_some((self.flow.depth - start) as usize);
        (self.floor, self.flow.is_guess, self.flow.depth) = (floor, was_guess, start);
        left
    }

    pub fn list(&mut self, block: &Block, ops: &mut Vec<Op>) -> Option<OpKind> {
        let first = ops.len();
        let length = self.on_own_stack(&block.items, ops);
        self.flow.depth += 1;
        let length = length?;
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

    pub fn map(&mut self, entries: &[MapEntry], ops: &mut Vec<Op>) -> Option<OpKind> {
        let (start, mut live) = (self.flow.depth, ops.len());
        for MapEntry { key, colon, value } in entries {
            for (items, place) in [(key, "before"), (value, "after")] {
                let was_dead = self.flow.is_dead;
                if let Some(left) = self.on_own_stack(items, ops).filter(|&left| left != 1) {
                    let left = count(left, "value");
                    let message = format!("the code {place} this colon leaves {left}, not one");
                    let help = "each key has one value; `[ ]` makes a list of several";
                    self.report(*colon, Diagnostic::new(message).help(help));
                }
                live = if was_dead { live } else { ops.len() };
            }
        }
        ops.truncate(live);
        self.flow.depth = start + 1;
        (!self.flow.is_dead).then(|| match entries.len() {
            0 => OpKind::Push(Map::default().into()),
            length => OpKind::Primitive(Rc::new(GatherMap(length))),
        })
    }

    /// The value of a name that stands before a map's colon.
    pub fn bare_key(&mut self, span: Span) -> Value {
        let name = self.text(span);
        if name.eq_ignore_ascii_case("null") {
            return Value::Null;
        }
        if self.is_variable(name) {
            let message = format!("this key is the text \"{name}\", not the value of `{name}`");
            let help = format!("write `\"{name}\":` for the text, or use `put` for the value");
            self.warn(span, Diagnostic::new(message).help(help));
        }
        name.into()
    }

    /// Adds ops that pop a value into `pattern`. They are placed at `span`.
    pub fn bind(&mut self, pattern: &Pattern, span: Span, ops: &mut Vec<Op>) {
        match pattern {
            Pattern::Name(name) => {
                let kind = self.assign(span, *name);
                ops.push(Op { span, kind });
            }
            Pattern::List(whole, parts) => {
                self.take(1, span);
                self.flow.depth += parts.len() as isize;
                ops.push(Op {
                    span: *whole,
                    kind: OpKind::Unpack(parts.len()),
                });
                for part in parts.iter().rev() {
                    self.bind(part, part.span(), ops);
                }
            }
        }
    }
}
