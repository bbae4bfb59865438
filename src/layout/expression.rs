//! RPN as a tree, and the tree as infix. Nothing here recurses, since a tree can be very deep.

use std::borrow::Cow;
use std::ops::Range;

use crate::diagnostic::Result;
use crate::report::elide;
use crate::value::{Context, Text};
use crate::words::{Action, Word, shuffle};

/// How tightly a node's operator binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Comparison,
    /// Languages disagree about these, so any operation under one is in parentheses.
    Bits,
    Sum,
    Product,
    Negation,
    Power,
    Factorial,
    Whole,
}

struct ExpressionNode<'a> {
    label: Cow<'a, str>,
    binding: Precedence,
    /// Its operands, in `Expression::operands`.
    operands: Range<usize>,
    /// At least how long its infix form is. Shared operands can make that astronomical.
    length: usize,
}

/// The values on a stack, each as the expression that made it.
#[derive(Default)]
pub struct Expression<'a> {
    nodes: Vec<ExpressionNode<'a>>,
    operands: Vec<usize>,
    stack: Vec<usize>,
}

enum InfixPart<'a> {
    Text(&'a str),
    /// A node, and whether it needs parentheses.
    Node(usize, bool),
}

impl<'a> Expression<'a> {
    /// How many values there are.
    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// Forgets the values below the top `count`.
    pub fn keep(&mut self, count: usize) {
        self.stack.drain(..self.stack.len() - count);
    }

    /// Removes the top value, and gives the start of its infix form.
    pub fn pop(&mut self, cells: usize) -> String {
        let below = self.stack.drain(..self.stack.len() - 1).collect();
        let infix = self.abridged(cells);
        self.stack = below;
        infix
    }

    /// Pushes a literal or a name.
    pub fn leaf(&mut self, label: impl Into<Cow<'a, str>>) {
        let label = label.into();
        let binding = match () {
            _ if label.starts_with(['"', '[']) => Precedence::Whole,
            _ if label.contains('/') => Precedence::Product,
            _ if label.starts_with(['-', '−']) => Precedence::Negation,
            _ => Precedence::Whole,
        };
        self.add(label, binding, 0);
    }

    /// Applies a built-in word whose inputs are there.
    pub fn word(&mut self, word: &'static Word) {
        let binding = match word.name {
            "or" => Precedence::Or,
            "and" => Precedence::And,
            "==" | "!=" | "<" | "<=" | ">" | ">=" => Precedence::Comparison,
            "&" | "|" | "xor" | "<<" | ">>" => Precedence::Bits,
            "+" | "-" => Precedence::Sum,
            "*" | "/" | "div" | "mod" | "rem" => Precedence::Product,
            "~" | "neg" => Precedence::Negation,
            "^" => Precedence::Power,
            "!" => Precedence::Factorial,
            _ => Precedence::Whole,
        };
        match word.action {
            Action::Shuffle(order) => shuffle(&mut self.stack, word.inputs, order),
            _ => self.add(word.name.into(), binding, word.inputs),
        }
    }

    /// Applies a function of `inputs` values that leaves one.
    pub fn call(&mut self, name: &'a str, inputs: usize) {
        self.add(name.into(), Precedence::Whole, inputs);
    }

    fn add(&mut self, label: Cow<'a, str>, binding: Precedence, inputs: usize) {
        let first = self.operands.len();
        self.operands
            .extend(self.stack.drain(self.stack.len() - inputs..));
        let lengths = self.operands[first..]
            .iter()
            .map(|&operand| self.nodes[operand].length);
        let length = lengths.fold(label.len(), usize::saturating_add);
        self.stack.push(self.nodes.len());
        self.nodes.push(ExpressionNode {
            label,
            binding,
            operands: first..first + inputs,
            length,
        });
    }

    /// The infix form of each value, separated by commas.
    pub fn infix(&self, context: &Context) -> Result<String> {
        let lengths = self.stack.iter().map(|&node| self.nodes[node].length);
        let length = lengths.fold(0, usize::saturating_add);
        Text::check_size(length.saturating_mul(5))?;
        context.charge_items(length)?;
        Ok(self.write(usize::MAX))
    }

    /// The start of the infix form, in at most `cells`.
    pub fn abridged(&self, cells: usize) -> String {
        elide(&self.write(4 * cells), cells).into_owned()
    }

    fn write(&self, enough: usize) -> String {
        let (mut text, mut pending) = (String::new(), Vec::new());
        push_separated(&mut pending, &self.stack);
        while let Some(part) = pending.pop().filter(|_| text.len() <= enough) {
            match part {
                InfixPart::Text(piece) => text.push_str(piece),
                InfixPart::Node(node, true) => {
                    pending.extend([
                        InfixPart::Text(")"),
                        InfixPart::Node(node, false),
                        InfixPart::Text("("),
                    ]);
                }
                InfixPart::Node(node, false) => self.expand(&self.nodes[node], &mut pending),
            }
        }
        text
    }

    /// Pushes the parts of `node`, last first.
    fn expand<'b>(&self, node: &'b ExpressionNode, pending: &mut Vec<InfixPart<'b>>) {
        let (label, binding) = (InfixPart::Text(&node.label), node.binding);
        let of = |operand: usize| self.nodes[operand].binding;
        match (binding, &self.operands[node.operands.clone()]) {
            (_, []) => pending.push(label),
            (Precedence::Negation, &[only]) => {
                pending.extend([
                    InfixPart::Node(only, of(only) <= binding),
                    InfixPart::Text("-"),
                ]);
            }
            (Precedence::Factorial, &[only]) => {
                pending.extend([label, InfixPart::Node(only, of(only) <= binding)]);
            }
            (_, &[left, right]) if binding != Precedence::Whole => {
                let binding = if binding == Precedence::Bits {
                    Precedence::Power
                } else {
                    binding
                };
                let groups_left = !matches!(binding, Precedence::Power | Precedence::Comparison);
                let wrap_left = of(left) < binding || of(left) == binding && !groups_left;
                let wrap_right = of(right) <= binding || of(right) == Precedence::Negation;
                let space = || InfixPart::Text(" ");
                let (left, right) = (
                    InfixPart::Node(left, wrap_left),
                    InfixPart::Node(right, wrap_right),
                );
                pending.extend([right, space(), label, space(), left]);
            }
            (_, operands) => {
                pending.push(InfixPart::Text(")"));
                push_separated(pending, operands);
                pending.extend([InfixPart::Text("("), label]);
            }
        }
    }

    /// The node of each value.
    pub fn roots(&self) -> &[usize] {
        &self.stack
    }

    /// A node's label and operands.
    pub fn node(&self, node: usize) -> (&str, &[usize]) {
        let node = &self.nodes[node];
        (&node.label, &self.operands[node.operands.clone()])
    }
}

fn push_separated(pending: &mut Vec<InfixPart>, nodes: &[usize]) {
    for (index, &node) in nodes.iter().enumerate().rev() {
        pending.push(InfixPart::Node(node, false));
        if index > 0 {
            pending.push(InfixPart::Text(", "));
        }
    }
}
