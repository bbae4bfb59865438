//! `explain` for RPN: the stack after each token, and the infix form.

use super::Session;
use crate::check::{Meaning, Op, OpKind, Scope};
use crate::diagnostic::Result;
use crate::host::Host;
use crate::layout::{Expression, Trace};
use crate::report::Report;
use crate::words::Action;

/// How many of the values already on the stack can appear in the infix form.
const OPERANDS: usize = 16;

/// The infix form of a line, as far as it has got.
struct Infix<'a> {
    expression: Expression<'a>,
    /// How many values at the bottom the line has not touched.
    untouched: usize,
    /// What has been stored or printed.
    finished: Vec<String>,
    room: usize,
}

impl Session {
    /// Runs `ops` one at a time. A choice, a loop or a call is one step.
    pub(super) fn explain(&mut self, ops: &[Op], text: &str, host: &dyn Host) -> Result<()> {
        let mut report = Report::new(host.style().width);
        let mut trace = Trace::new(report.width());
        let mut infix = Some(self.infix(report.width(), host)?);
        let context = self.state.context(host);
        let outcome = ops.iter().try_for_each(|op| {
            self.machine.run(
                std::slice::from_ref(op),
                text,
                &self.checker.scope,
                &context,
            )?;
            infix = infix
                .take()
                .and_then(|infix| infix.after(op, text, &self.checker.scope));
            trace.step(op.span.of(text), self.machine.stack(), &context)
        });
        let outcome = crate::words::note_streamed_line(outcome);
        trace.finish(&mut report);
        if let Some(mut infix) = infix.filter(|_| outcome.is_ok()) {
            infix
                .expression
                .keep(infix.expression.depth() - infix.untouched);
            infix.finished.push(infix.expression.abridged(infix.room));
            report.gap();
            let forms = infix.finished.iter().filter(|form| !form.is_empty());
            forms
                .take(OPERANDS)
                .for_each(|form| report.field("infix", form));
        }
        super::commands::show("explain", &report, host).and(outcome)
    }

    fn infix<'a>(&self, width: usize, host: &dyn Host) -> Result<Infix<'a>> {
        let mut expression = Expression::default();
        for value in &self.stack()[self.stack().len().saturating_sub(OPERANDS)..] {
            expression.leaf(value.brief(width / 3, &self.context(host))?.to_string());
        }
        Ok(Infix {
            untouched: expression.depth(),
            expression,
            finished: Vec::new(),
            room: 4 * width,
        })
    }
}

impl<'a> Infix<'a> {
    /// The form after `op`, unless that has none.
    fn after(mut self, op: &Op, text: &'a str, scope: &Scope) -> Option<Self> {
        let token = op.span.of(text);
        let (inputs, outputs) = match &op.kind {
            OpKind::Word(word) if !matches!(word.action, Action::WholeStack(_)) => {
                (word.inputs, word.outputs)
            }
            OpKind::Call(slot) => match scope.meaning(*slot)? {
                Meaning::Word(word) => {
                    (word.effect.inputs, word.effect.outputs.filter(|&n| n == 1)?)
                }
                Meaning::Variable => return None,
            },
            OpKind::Push(_) | OpKind::Get(_) => (0, 1),
            OpKind::Set(_) => (1, 0),
            OpKind::Field(_) => (1, 1),
            OpKind::Solve(call) if call.variables.is_empty() => (0, 1),
            OpKind::Define(_) => return Some(self),
            _ => return None,
        };
        self.untouched = self
            .untouched
            .min(self.expression.depth().checked_sub(inputs)?);
        match &op.kind {
            OpKind::Word(word) if outputs > 0 || word.name == "drop" => self.expression.word(word),
            OpKind::Set(_) => {
                let name = token.split_whitespace().next_back()?;
                self.finished
                    .push(format!("{name} = {}", self.expression.pop(self.room)));
            }
            _ if outputs == 0 => self
                .finished
                .push(format!("{token}({})", self.expression.pop(self.room))),
            _ if inputs == 0 => self.expression.leaf(token),
            _ => self.expression.call(token.trim_start_matches('.'), inputs),
        }
        Some(self)
    }
}
