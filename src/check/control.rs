//! Choices and loops: every way through one must leave the same depth.

use super::flow::Flow;
use super::walker::Walker;
use super::{Effect, Op, OpKind};
use crate::diagnostic::{Diagnostic, Span, count};
use crate::syntax::{Block, Control, Item, ItemKind, Loop};

/// A block or a list that is being checked.
pub(super) enum Enclosure {
    /// An arm of an `if`.
    Arm,
    /// A loop, with the place and the state of each `break` from it.
    Loop(Vec<(Span, Flow)>),
    /// A `map` or a `filter`, which nothing may leave.
    Builder,
    /// A list, which nothing may leave.
    List,
}

impl Walker<'_> {
    pub fn control(&mut self, keyword: Span, control: &Control) -> OpKind {
        let (start, outer_lowest) = (self.flow.depth, self.lowest);
        self.lowest = start;
        let control = match control {
            Control::If(yes, no) => self.choice(keyword, yes, no.as_ref()),
            Control::While(test, body) => self.while_loop(test, body),
            Control::Loop(kind, body) => {
                Control::Loop(*kind, self.counted_loop(keyword, *kind, body))
            }
        };
        let outputs = (!self.flow.is_dead).then_some((self.flow.depth - self.lowest) as usize);
        let effect = Effect {
            inputs: (start - self.lowest) as usize,
            outputs,
        };
        self.lowest = self.lowest.min(outer_lowest);
        OpKind::Control(Box::new((control, effect)))
    }

    /// Checks a block. Returns its code, and the enclosure as the block left it.
    fn block(&mut self, block: &Block, enclosure: Enclosure) -> (Vec<Op>, Enclosure) {
        let mut ops = Vec::with_capacity(block.items.len());
        self.enclosures.push(enclosure);
        self.items(&block.items, &mut ops);
        (ops, self.enclosures.pop().unwrap_or(Enclosure::Arm))
    }

    /// The state here, with a guess in earlier code forgotten: only differences in depth matter.
    fn fork(&mut self) -> (Flow, bool) {
        let was_guess = std::mem::take(&mut self.flow.is_guess);
        (self.flow.clone(), was_guess)
    }

    fn choice(&mut self, keyword: Span, yes: &Block, no: Option<&Block>) -> Control<Vec<Op>> {
        self.take(1, keyword);
        let (before, was_guess) = self.fork();
        let start = before.depth;
        let yes = self.block(yes, Enclosure::Arm).0;
        let mut joined = std::mem::replace(&mut self.flow, before);
        let no = no.map(|no| self.block(no, Enclosure::Arm).0);
        if let Some((first, second)) = joined.join(std::mem::take(&mut self.flow)) {
            let (first, second) = (change(first - start), change(second - start));
            let error = match no {
                Some(_) => Diagnostic::new(format!(
                    "the first arm of this `if` {first}, but the second {second}"
                ))
                .help("both arms must change the depth of the stack equally"),
                None => Diagnostic::new(format!(
                    "the block of this `if` {first}, and there is no `else`"
                ))
                .help("add an `else` that does the same, on the line of the closing `}`"),
            };
            self.report(keyword, error);
        }
        self.flow = joined;
        self.flow.is_guess |= was_guess;
        Control::If(yes, no)
    }

    fn while_loop(&mut self, test: &Block, body: &Block) -> Control<Vec<Op>> {
        let (before, was_guess) = self.fork();
        let (test_ops, enclosure) = self.block(test, Enclosure::Loop(Vec::new()));
        let rule = "it must leave just the condition";
        self.balance(test, before.depth, before.depth + 1, rule);
        // What the condition sets is set on the way out, but not what the body sets.
        self.flow.depth = before.depth;
        let endless = matches!(
            test.items[..],
            [Item {
                kind: ItemKind::Bool(true),
                ..
            }]
        );
        let after = if endless {
            Flow::dead()
        } else {
            self.flow.clone()
        };
        let (body_ops, enclosure) = self.block(body, enclosure);
        self.balance(
            body,
            before.depth,
            before.depth,
            "it must leave the depth as it found it",
        );
        if endless {
            self.dead_end();
        }
        self.leave(after, enclosure, was_guess);
        Control::While(test_ops, body_ops)
    }

    fn counted_loop(&mut self, keyword: Span, kind: Loop, body: &Block) -> Vec<Op> {
        let (operands, given, left, rule) = match kind {
            Loop::Times => (1, 0, 0, "it must leave the depth as it found it"),
            Loop::For => (
                2,
                1,
                0,
                "it must use up the number that it is given, and no more",
            ),
            Loop::Each => (
                1,
                1,
                0,
                "it must use up the item that it is given, and no more",
            ),
            Loop::Map => (1, 1, 1, "it must replace the item with one value"),
            Loop::Filter => (1, 1, 1, "it must replace the item with one boolean"),
        };
        self.take(operands, keyword);
        let (mut after, was_guess) = self.fork();
        self.flow.depth += given;
        let enclosure = if left > 0 {
            Enclosure::Builder
        } else {
            Enclosure::Loop(Vec::new())
        };
        let (ops, enclosure) = self.block(body, enclosure);
        self.balance(body, after.depth + given, after.depth + left, rule);
        after.depth += left;
        self.leave(after, enclosure, was_guess);
        ops
    }

    /// Reports a loop's block that started at depth `start` and did not end at `wanted`.
    fn balance(&mut self, block: &Block, start: isize, wanted: isize, rule: &str) {
        if self.flow.contradicts(wanted) {
            let message = format!("this block {}, but {rule}", change(self.flow.depth - start));
            let help = if self.flow.depth > wanted {
                "`drop` or `print` what is not needed; `map` collects values in a list"
            } else {
                "`dup` keeps a value for the next round"
            };
            self.report(block.span, Diagnostic::new(message).help(help));
        }
    }

    /// Goes on after a loop: from `after`, its ordinary end, and from each `break`.
    fn leave(&mut self, mut after: Flow, enclosure: Enclosure, was_guess: bool) {
        if let Enclosure::Loop(breaks) = enclosure {
            for (span, flow) in breaks {
                self.join_exit(&mut after, flow, span);
            }
        }
        self.flow = after;
        self.flow.is_guess |= was_guess;
    }

    /// Joins the way out at `span` to the others.
    pub fn join_exit(&mut self, others: &mut Flow, exit: Flow, span: Span) {
        if let Some((usual, here)) = others.join(exit) {
            let more = if here > usual { "more" } else { "fewer" };
            let difference =
                count(here.abs_diff(usual), "value").replacen(' ', &format!(" {more} "), 1);
            let message = format!(
                "`{}` leaves {difference} than the other way out",
                self.text(span)
            );
            self.report(
                span,
                Diagnostic::new(message).help("every way out must leave the same depth"),
            );
        }
    }

    pub fn leave_loop(&mut self, span: Span) -> Option<OpKind> {
        let mut around = self.enclosures.iter_mut().rev();
        let error = match around.find(|enclosure| !matches!(enclosure, Enclosure::Arm)) {
            Some(Enclosure::Loop(breaks)) => {
                breaks.push((span, self.flow.clone()));
                self.flow.is_dead = true;
                return Some(OpKind::Break);
            }
            Some(_) => Diagnostic::new("`break` cannot leave a `map`, a `filter` or a list"),
            None => Diagnostic::new("`break` belongs inside `times`, `for`, `while` or `each`"),
        };
        self.report(span, error);
        None
    }

    pub fn leave_definition(&mut self, span: Span) -> Option<OpKind> {
        let sealed = |around: &Enclosure| matches!(around, Enclosure::Builder | Enclosure::List);
        let error = match &mut self.locals {
            None => Diagnostic::new("`return` belongs inside a `def`"),
            Some(_) if self.enclosures.iter().any(sealed) => {
                Diagnostic::new("`return` cannot leave a `map`, a `filter` or a list")
            }
            Some(locals) => {
                let mut flow = self.flow.clone();
                // A fork has forgotten any guess before it.
                flow.is_guess |= self.checker.errors.len() > locals.errors_before;
                locals.returns.push((span, flow));
                self.flow.is_dead = true;
                return Some(OpKind::Return);
            }
        };
        self.report(span, error);
        None
    }
}

/// A change of depth, in words.
fn change(by: isize) -> String {
    match by {
        0 => "leaves the depth alone".into(),
        1.. => format!("adds {}", count(by.unsigned_abs(), "value")),
        _ => format!("removes {}", count(by.unsigned_abs(), "value")),
    }
}
