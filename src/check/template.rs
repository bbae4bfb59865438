//! Texts with holes.

use std::cell::Cell;
use std::rc::Rc;

use super::statement::StatementChecker;
use super::{Op, OpKind, Primitive};
use crate::diagnostic::{Diagnostic, Result, count};
use crate::syntax::TemplatePart;
use crate::value::{Context, Value};
use crate::words::FormatSpec;

/// Makes a text of the values of its holes.
#[derive(Debug, Default)]
struct Template {
    /// The text before each hole, and the hole's format.
    holes: Vec<(String, FormatSpec)>,
    tail: String,
    /// How much room the latest text took, which the next is likely to need.
    capacity: Cell<usize>,
}

impl Primitive for Template {
    fn arity(&self) -> (usize, usize) {
        (self.holes.len(), 1)
    }

    fn run(&self, stack: &mut Vec<Value>, context: &Context) -> Result<()> {
        let base = stack.len() - self.holes.len();
        let mut text = String::with_capacity(self.capacity.get());
        for ((before, spec), value) in self.holes.iter().zip(&stack[base..]) {
            text.push_str(before);
            spec.write(value, &mut text, context)?;
        }
        text.push_str(&self.tail);
        context.charge_bytes(text.len())?;
        self.capacity.set(text.len().min(1000) + 8);
        let text = context.text(&text)?;
        stack.truncate(base);
        stack.push(text);
        Ok(())
    }
}

impl StatementChecker<'_> {
    pub fn template(&mut self, parts: &[TemplatePart], ops: &mut Vec<Op>) -> Option<OpKind> {
        let (mut template, mut live) = (Template::default(), ops.len());
        for part in parts {
            let (code, spec) = match part {
                TemplatePart::Text(text) => {
                    template.tail.push_str(text);
                    continue;
                }
                TemplatePart::Hole(code, spec) => (code, *spec),
            };
            let was_dead = self.flow.is_dead;
            if let Some(left) = (self.on_own_stack(&code.items, ops)).filter(|&left| left != 1) {
                let message = format!("this hole leaves {}, not one", count(left, "value"));
                let help = "a hole holds code, as in `{n 2 *}`, and `{{` is a brace";
                self.report(code.span, Diagnostic::new(message).help(help));
            }
            live = if was_dead { live } else { ops.len() };
            let spec = spec.and_then(|span| {
                (FormatSpec::parse(self.text(span)).map_err(|error| self.report(span, error))).ok()
            });
            let before = std::mem::take(&mut template.tail);
            template.holes.push((before, spec.unwrap_or_default()));
        }
        ops.truncate(live);
        self.flow.depth += 1;
        (!self.flow.is_dead).then(|| OpKind::Primitive(Rc::new(template)))
    }
}
