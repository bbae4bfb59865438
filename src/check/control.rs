//! Choices and loops: every way through one must leave the same depth.

use super::flow::PathState;
use super::statement::StatementChecker;
use super::{Control, Effect, Op, OpKind};
use crate::diagnostic::{Diagnostic, Span, count};
use crate::syntax::{self, Block, Item, ItemKind, Loop};

/// A block or a list that is being checked.
pub(super) enum Enclosure {
    /// An arm of an `if` or a `try`.
    Arm,
    /// A loop, with the place and the state of each `break` from it, and its depth at the start.
    Loop(Vec<(Span, PathState)>, isize),
    /// A `map`, a `filter` or the like, which nothing may leave.
    Builder,
    /// A block that a word calls, which nothing may leave.
    Argument,
    /// A list, which nothing may leave.
    List,
}

impl StatementChecker<'_> {
    pub fn control(&mut self, keyword: Span, control: &syntax::Control) -> Option<OpKind> {
        let (start, outer_lowest) = (self.flow.depth, self.lowest);
        self.lowest = start;
        let control = match control {
            syntax::Control::If(first, others, last) => {
                Some(self.choice(keyword, first, others, last.as_ref()))
            }
            syntax::Control::While(test, body) => Some(self.while_loop(test, body)),
            syntax::Control::Loop(kind, body) => {
                self.take(if *kind == Loop::For { 2 } else { 1 }, keyword);
                Some(Control::Loop(*kind, self.loop_body(*kind, body)))
            }
            syntax::Control::Try(body, handler) => Some(self.attempt(keyword, body, handler)),
            syntax::Control::Call(blocks) => self.call_with_blocks(keyword, blocks),
        };
        let outputs = (!self.flow.is_dead).then_some((self.flow.depth - self.lowest) as usize);
        let effect = Effect {
            inputs: (start - self.lowest) as usize,
            outputs,
        };
        self.lowest = self.lowest.min(outer_lowest);
        Some(OpKind::Control(Box::new((control?, effect))))
    }

    /// Checks a block. Returns its code, and the enclosure as the block left it.
    pub fn block(&mut self, block: &Block, enclosure: Enclosure) -> (Vec<Op>, Enclosure) {
        let mut ops = Vec::with_capacity(block.items.len());
        self.enclosures.push(enclosure);
        self.items(&block.items, &mut ops);
        (ops, self.enclosures.pop().unwrap_or(Enclosure::Arm))
    }

    /// The state in which a branch starts. It is not marked as a guess, since branches are compared
    /// only with each other.
    pub fn fork(&mut self) -> (PathState, bool) {
        let was_guess = std::mem::take(&mut self.flow.is_guess);
        (self.flow.clone(), was_guess)
    }

    fn choice(
        &mut self,
        keyword: Span,
        first: &Block,
        others: &[(Span, Block, Block)],
        last: Option<&Block>,
    ) -> Control {
        self.take(1, keyword);
        let (before, was_guess) = self.fork();
        let start = before.depth;
        let first = self.block(first, Enclosure::Arm).0;
        let mut joined = std::mem::replace(&mut self.flow, before);
        let others = Vec::from_iter(others.iter().map(|(elif, test, arm)| {
            let test = self.condition(test);
            let before = self.flow.clone();
            let arm = self.block(arm, Enclosure::Arm).0;
            let end = std::mem::replace(&mut self.flow, before);
            self.join_arm(&mut joined, end, start, *elif, ("if", Some("this one")));
            (*elif, test, arm)
        }));
        let ops = last.map(|last| self.block(last, Enclosure::Arm).0);
        let (end, name) = (
            std::mem::take(&mut self.flow),
            if others.is_empty() {
                "the second"
            } else {
                "the last"
            },
        );
        self.join_arm(&mut joined, end, start, keyword, ("if", last.map(|_| name)));
        self.flow = joined;
        self.flow.is_guess |= was_guess;
        Control::If(first, others, ops.unwrap_or_default())
    }

    /// Checks a block that must add just a boolean, and takes that off again.
    fn condition(&mut self, block: &Block) -> Vec<Op> {
        let start = self.flow.depth;
        let ops = self.block(block, Enclosure::Arm).0;
        self.balance(block, start, start + 1, "it must leave just the condition");
        self.flow.depth = start;
        ops
    }

    /// Joins the `end` of one arm to those before it. `names` are what the error calls the form
    /// and the arm, if that is written.
    fn join_arm(
        &mut self,
        joined: &mut PathState,
        end: PathState,
        start: isize,
        span: Span,
        names: (&str, Option<&str>),
    ) {
        let Some((first, other)) = joined.join(end) else {
            return;
        };
        let (first, other) = (change(first - start), change(other - start));
        let error = match names {
            (form, Some(arm)) => Diagnostic::new(format!(
                "the first arm of this `{form}` {first}, but {arm} {other}"
            ))
            .help(match form {
                "try" => {
                    "the second arm starts with the message on top; `drop` it if it is not needed"
                }
                _ => "both arms must change the depth of the stack equally",
            }),
            (form, None) => Diagnostic::new(format!(
                "the block of this `{form}` {first}, and there is no `else`"
            ))
            .help("add an `else` that does the same, on the line of the closing `}`"),
        };
        self.report(span, error);
    }

    fn attempt(&mut self, keyword: Span, body: &Block, handler: &Block) -> Control {
        let (before, was_guess) = self.fork();
        let start = before.depth;
        let body = self.block(body, Enclosure::Arm).0;
        let mut joined = std::mem::replace(&mut self.flow, before);
        self.flow.depth += 1;
        let handler = self.block(handler, Enclosure::Arm).0;
        let end = std::mem::take(&mut self.flow);
        self.join_arm(
            &mut joined,
            end,
            start,
            keyword,
            ("try", Some("the second")),
        );
        self.flow = joined;
        self.flow.is_guess |= was_guess;
        Control::Try(body, handler)
    }

    /// Checks the block of `and` or `or`.
    pub fn short_circuit(&mut self, keyword: Span, block: &Block) -> Vec<Op> {
        self.take(1, keyword);
        let (skipped, was_guess) = self.fork();
        let ops = self.condition(block);
        self.flow = skipped;
        self.flow.depth += 1;
        self.flow.is_guess = was_guess;
        ops
    }

    fn while_loop(&mut self, test: &Block, body: &Block) -> Control {
        let (before, was_guess) = self.fork();
        let (test_ops, enclosure) = self.block(test, Enclosure::Loop(Vec::new(), before.depth));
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
            PathState::dead()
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

    /// Checks the block of a loop whose operands have been taken, and adds the loop's result.
    pub fn loop_body(&mut self, kind: Loop, body: &Block) -> Vec<Op> {
        let (given, left, rule) = match kind {
            Loop::Times => (0, 0, "it must leave the depth as it found it"),
            Loop::For => (
                1,
                0,
                "it must use up the number that it is given, and no more",
            ),
            Loop::Each => (
                1,
                0,
                "it must use up the item that it is given, and no more",
            ),
            Loop::Map => (1, 1, "it must replace the item with one value"),
            Loop::Filter => (1, 1, "it must replace the item with one boolean"),
        };
        let (mut after, was_guess) = self.fork();
        self.flow.depth += given;
        let enclosure = if left > 0 {
            Enclosure::Builder
        } else {
            Enclosure::Loop(Vec::new(), after.depth)
        };
        let (ops, enclosure) = self.block(body, enclosure);
        self.balance(body, after.depth + given, after.depth + left, rule);
        after.depth += left;
        self.leave(after, enclosure, was_guess);
        ops
    }

    /// Reports a loop's block that started at depth `start` and did not end at `wanted`.
    pub fn balance(&mut self, block: &Block, start: isize, wanted: isize, rule: &str) {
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
    fn leave(&mut self, mut after: PathState, enclosure: Enclosure, was_guess: bool) {
        if let Enclosure::Loop(breaks, _) = enclosure {
            for (span, flow) in breaks {
                self.join_exit(&mut after, flow, span);
            }
        }
        self.flow = after;
        self.flow.is_guess |= was_guess;
    }

    /// Joins the way out at `span` to the others.
    pub fn join_exit(&mut self, others: &mut PathState, exit: PathState, span: Span) {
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

    /// Checks `kind`, which is a `break` or a `continue`.
    pub fn leave_loop(&mut self, span: Span, kind: OpKind) -> Option<OpKind> {
        let keyword = if let OpKind::Break = kind {
            "break"
        } else {
            "continue"
        };
        let mut around = self.enclosures.iter_mut().rev();
        let message = match around.find(|enclosure| !matches!(enclosure, Enclosure::Arm)) {
            Some(Enclosure::Loop(breaks, start)) => {
                let (here, mut next_round) = (self.flow.clone(), PathState::default());
                next_round.depth = *start;
                match kind {
                    OpKind::Break => breaks.push((span, here)),
                    _ => self.join_exit(&mut next_round, here, span),
                }
                self.flow.is_dead = true;
                return Some(kind);
            }
            Some(_) => format!(
                "`{keyword}` cannot leave a `map`, a `filter`, a list or the block of a word"
            ),
            None => format!("`{keyword}` belongs inside `times`, `for`, `while` or `each`"),
        };
        self.report(span, Diagnostic::new(message));
        None
    }

    pub fn leave_definition(&mut self, span: Span) -> Option<OpKind> {
        let sealed = |around: &Enclosure| !matches!(around, Enclosure::Arm | Enclosure::Loop(..));
        let error = match &mut self.locals {
            None => Diagnostic::new("`return` belongs inside a `def`"),
            Some(_) if self.enclosures.iter().any(sealed) => Diagnostic::new(
                "`return` cannot leave a `map`, a `filter`, a list or the block of a word",
            ),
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
