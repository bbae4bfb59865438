//! Random programs that pass the checker, and whose types mostly fit, so that they run a long way.

mod forms;

use reckon::solvers::Seeded;

use crate::tree::Node::{self, Get, Integer, Set, Word};
use crate::tree::{Block, Definition};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// An integer.
    Number,
    Real,
    Double,
    /// An exact number, mostly a short decimal.
    Amount,
    /// Three doubles.
    Doubles,
    /// A map to integers.
    Table,
    /// At least one character.
    Text,
    Truth,
    /// At least three numbers.
    Row,
    /// At least three rows.
    Grid,
}
use Kind::{Amount, Double, Doubles, Grid, Number, Real, Row, Table, Text, Truth};

type Variables = &'static [(&'static str, Kind)];

pub const GLOBALS: Variables = &[
    ("g", Number),
    ("h", Number),
    ("flag", Truth),
    ("gs", Row),
    ("hs", Row),
    ("table", Grid),
    ("surd", Real),
    ("speed", Double),
    ("label", Text),
    ("price", Amount),
    ("samples", Doubles),
    ("counts", Table),
];
const LOCALS: Variables = &[
    ("a", Number),
    ("b", Number),
    ("xs", Row),
    ("ys", Row),
    ("p", Truth),
    ("rows", Grid),
    ("r", Real),
    ("d", Double),
    ("s", Text),
    ("cost", Amount),
    ("m", Table),
];

/// Either side of where an integer leaves an instruction, a register and a machine word.
const EDGES: [i64; 5] = [1 << 31, 1 << 32, 1 << 61, 1 << 62, i64::MAX];

pub struct Generator {
    pub random: Seeded,
    pub words: Vec<Definition>,
    /// What each word takes and leaves.
    effects: Vec<(Vec<Kind>, Vec<Kind>)>,
    stack: Vec<Kind>,
    code: Vec<Node>,
    readable: Vec<(&'static str, Kind)>,
    writable: Vec<(&'static str, Kind)>,
    at_break: Option<Vec<Kind>>,
    at_return: Option<Vec<Kind>>,
    nesting: usize,
    /// Whether the word that is being made takes a block `f`, from one integer to another.
    has_block: bool,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let (words, effects, stack, code, readable, at_break, at_return, nesting) =
            Default::default();
        let (random, writable) = (Seeded::new(seed), GLOBALS.to_vec());
        Self {
            random,
            words,
            effects,
            stack,
            code,
            readable,
            writable,
            at_break,
            at_return,
            nesting,
            has_block: false,
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len())]
    }

    fn kinds(&mut self, most: usize) -> Vec<Kind> {
        let count = self.random.below(most + 1);
        (0..count)
            .map(|_| {
                self.pick(&[
                    Number, Number, Number, Row, Truth, Grid, Real, Double, Text, Amount, Table,
                ])
            })
            .collect()
    }

    /// A line that sets every global.
    pub fn prologue(&mut self) -> Block {
        self.initialise(GLOBALS);
        Block(std::mem::take(&mut self.code))
    }

    fn initialise(&mut self, variables: &[(&'static str, Kind)]) {
        for &(name, kind) in variables {
            self.push(kind);
            self.emit(1, [Set(name)], &[]);
            self.readable.push((name, kind));
        }
    }

    pub fn line(&mut self) -> Block {
        (0..6).for_each(|_| self.action());
        Block(std::mem::take(&mut self.code))
    }

    /// A line that is one loop.
    pub fn looped_line(&mut self, rounds: i64) -> Block {
        let stack = self.stack.clone();
        let body = self.block(&stack, |this| {
            this.nesting -= 1;
            (0..6).for_each(|_| this.action());
            this.nesting += 1;
        });
        Block(vec![Integer(rounds), Node::Loop("times", body)])
    }

    pub fn define(&mut self) {
        let (mut inputs, outputs) = (self.kinds(2), self.kinds(3));
        let outer = (
            std::mem::replace(&mut self.stack, inputs.clone()),
            self.readable.clone(),
        );
        let mut locals = LOCALS.to_vec();
        self.random.shuffle(&mut locals);
        locals.truncate(1 + self.random.below(LOCALS.len()));
        let (parameters, others) = locals.split_at(self.random.below(locals.len() + 1));
        inputs.extend(parameters.iter().map(|&(_, kind)| kind));
        self.readable.extend(parameters);
        self.writable = locals.clone();
        self.initialise(others);
        self.at_return = Some(outputs.clone());
        self.has_block = self.random.below(2) == 0;

        let mut parameters: Vec<_> = parameters.iter().map(|&(name, _)| name).collect();
        let recurses = self.random.below(3) == 0;
        if recurses {
            parameters.push("levels");
            let recursion = self.block(&outputs, |this| {
                inputs.iter().for_each(|&kind| this.push(kind));
                let block = this.has_block.then(|| match this.random.below(2) {
                    0 => Block(vec![Node::CallBlock]),
                    _ => this.sealed_block(&[Number], Number),
                });
                let call = [
                    Get("levels"),
                    Integer(1),
                    Word("-"),
                    Node::Call(this.words.len(), block),
                ];
                this.emit(inputs.len(), call, &outputs);
                this.action();
            });
            let recursion = Block([recursion.0, vec![Node::Return]].concat());
            let test = [
                Get("levels"),
                Integer(0),
                Word(">"),
                Node::If(recursion, Block::default()),
            ];
            self.code.extend(test);
        }
        (0..self.random.below(5)).for_each(|_| self.action());
        self.fit(&outputs);
        self.words.push(Definition {
            parameters,
            takes_block: std::mem::take(&mut self.has_block),
            body: Block(std::mem::take(&mut self.code)),
        });
        self.effects.push((inputs, outputs));
        (self.stack, self.readable) = outer;
        (self.writable, self.at_return) = (GLOBALS.to_vec(), None);
    }

    fn emit(&mut self, takes: usize, nodes: impl IntoIterator<Item = Node>, leaves: &[Kind]) {
        self.stack.truncate(self.stack.len() - takes);
        self.stack.extend(leaves);
        self.code.extend(nodes);
    }

    /// A block that starts from the present stack, and ends with `end`.
    fn block(&mut self, end: &[Kind], fill: impl FnOnce(&mut Self)) -> Block {
        let outer = (std::mem::take(&mut self.code), self.stack.clone());
        self.nesting += 1;
        fill(self);
        self.fit(end);
        self.nesting -= 1;
        self.stack = outer.1;
        Block(std::mem::replace(&mut self.code, outer.0))
    }

    fn random_block(&mut self, given: &[Kind], end: &[Kind]) -> Block {
        self.block(end, |this| {
            this.stack.extend(given);
            (0..this.random.below(4)).for_each(|_| this.action());
        })
    }

    fn fit(&mut self, wanted: &[Kind]) {
        while !wanted.starts_with(&self.stack) {
            self.consume();
        }
        wanted[self.stack.len()..]
            .iter()
            .for_each(|&kind| self.push(kind));
    }

    fn variable(&mut self, among: &[(&'static str, Kind)], kind: Kind) -> Option<&'static str> {
        let names: Vec<_> = among.iter().filter(|v| v.1 == kind).map(|v| v.0).collect();
        (!names.is_empty()).then(|| self.pick(&names))
    }

    fn consume(&mut self) {
        let Some(&kind) = self.stack.last() else {
            return;
        };
        let node = match (
            self.variable(&self.writable.clone(), kind),
            self.random.below(6),
        ) {
            (_, 0) if self.stack.ends_with(&[Number, Number]) => Word("+"),
            (_, 1) => Word("drop"),
            (Some(name), 2..5) => Set(name),
            _ => Word("print"),
        };
        self.emit(1, [node], &[]);
    }

    fn push(&mut self, kind: Kind) {
        if let (Some(name), 0..2) = (
            self.variable(&self.readable.clone(), kind),
            self.random.below(3),
        ) {
            return self.emit(0, [Get(name)], &[kind]);
        }
        let node = match (kind, self.random.below(8)) {
            (Number, 0) => {
                Integer((self.pick(&EDGES) - self.pick(&[0, 1, 2])) * self.pick(&[1, -1]))
            }
            (Number, _) => Integer(self.pick(&[0, 1, 1, 2, 2, 3, 4, 7, 8, 10, 1000, -1, -3])),
            (Real | Double | Text, _) => {
                self.push(Number);
                let words: &[_] = match kind {
                    Real => self.pick(&[&["approx"][..], &["abs", "sqrt"], &["atan"]]),
                    Double => &["float"],
                    _ => &["str"],
                };
                return self.emit(1, words.iter().copied().map(Word), &[kind]);
            }
            (Truth, 0..2) => Node::Bool(self.pick(&[true, false])),
            (Truth, _) => {
                let kinds = match self.random.below(8) {
                    0 => [Text; 2],
                    1 | 2 => [(); 2].map(|()| self.pick(&[Number, Real, Double, Double])),
                    _ => [Number; 2],
                };
                kinds.into_iter().for_each(|kind| self.push(kind));
                let comparison = Word(self.pick(&["==", "!=", "<", "<=", ">", ">="]));
                return self.emit(2, [comparison], &[Truth]);
            }
            (Amount, _) => Node::Decimal(self.pick(&[
                "0.5",
                "-1.25",
                "19.99",
                "3",
                "0.001",
                "922337203685477.58",
            ])),
            (Table, _) => Node::Word("[:]"),
            (Row | Grid | Doubles, _) => {
                let outer = std::mem::take(&mut self.stack);
                let items = self.block(
                    &[match kind {
                        Row => Number,
                        Grid => Row,
                        _ => Double,
                    }; 3],
                    |_| {},
                );
                self.stack = outer;
                Node::List(items)
            }
        };
        self.emit(0, [node], &[kind]);
    }

    /// Puts a value on top, unless one of that kind is there and chance says to use it.
    fn want(&mut self, kind: Kind) {
        if self.stack.last() != Some(&kind) || self.random.below(4) == 0 {
            self.push(kind);
        }
    }

    /// A number from 0 to 2.
    fn small(&mut self) {
        self.push(Number);
        self.emit(0, [Integer(3), Word("mod")], &[]);
    }

    fn action(&mut self) {
        if self.random.below(3) == 0 {
            return self.other_form();
        }
        match self.random.below(if self.nesting < 3 { 20 } else { 13 }) {
            0 | 1 => self.consume(),
            2 | 3 => self.shuffle(),
            4..=7 => self.arithmetic(),
            8..=10 => self.list_word(),
            11 | 12 if !self.words.is_empty() && self.nesting < 4 => {
                let word = self.random.below(self.words.len());
                let (inputs, outputs) = self.effects[word].clone();
                if !self.stack.ends_with(&inputs) {
                    inputs.iter().for_each(|&kind| self.push(kind));
                }
                let levels = self.words[word]
                    .parameters
                    .ends_with(&["levels"])
                    .then_some(Integer(2));
                let block =
                    (self.words[word].takes_block).then(|| self.sealed_block(&[Number], Number));
                self.emit(
                    inputs.len(),
                    levels.into_iter().chain([Node::Call(word, block)]),
                    &outputs,
                );
            }
            11 | 12 => self.push(Truth),
            13..=16 => self.choice(),
            _ => self.repeat(),
        }
    }

    fn shuffle(&mut self) {
        let name = self.pick(&["dup", "swap", "over", "rot", "nip", "tuck"]);
        let word = reckon::words::find(name).unwrap();
        if let (reckon::words::Action::Shuffle(order), true) =
            (word.action, word.inputs <= self.stack.len())
        {
            reckon::words::shuffle(&mut self.stack, word.inputs, order);
            self.code.push(Word(name));
        }
    }

    fn arithmetic(&mut self) {
        if self.stack.last() == Some(&Truth) {
            self.push(Truth);
            let (word, not) = (self.pick(&["and", "or", "=="]), self.random.below(2));
            return self.emit(
                2,
                [Word(word), Word("not")].into_iter().take(1 + not),
                &[Truth],
            );
        }
        match (self.stack.last(), self.random.below(8)) {
            (Some(Real), 0..6) | (_, 0) => return self.inexact(Real),
            (Some(Double), 0..6) | (_, 1) => return self.inexact(Double),
            (Some(Text), 0..6) | (_, 2) => return self.text_word(),
            _ => self.want(Number),
        }
        let name = self.pick(&[
            "+", "+", "+", "-", "-", "*", "*", "min", "max", "&", "|", "xor", "neg", "abs", "bnot",
            "div", "mod", "rem", "/", "<<", ">>", "^", "decimal", "decimal",
        ]);
        match name {
            "neg" | "abs" | "bnot" => self.code.push(Word(name)),
            "^" => {
                let exponent = Integer(self.pick(&[0, 1, 2, 3]));
                self.code.extend([exponent, Word(name)]);
            }
            "decimal" => {
                let decimal = Node::Decimal(self.pick(&[
                    "0.5",
                    "-0.25",
                    "1.05",
                    "0.000000001",
                    "360287970189639.67",
                ]));
                let (first, second) = (
                    self.pick(&["+", "-", "*"]),
                    self.pick(&["+", "-", "*", "max"]),
                );

                self.code
                    .extend([decimal.clone(), Word(first), decimal.clone(), Word(second)]);
                self.code.extend([
                    Word("dup"),
                    Word("print"),
                    Word("dup"),
                    decimal,
                    Word("<"),
                    Word("print"),
                    Word("floor"),
                ]);
            }
            "div" | "mod" | "rem" | "/" | "<<" | ">>" => {
                let operand = match (self.random.below(2), name) {
                    (0, "<<" | ">>") => vec![Integer(self.pick(&[0, 1, 5, 61, 62, 63, 64]))],
                    (0, _) => vec![Integer(self.pick(&[
                        1,
                        2,
                        3,
                        8,
                        10,
                        1_000_000_007,
                        1 << 31,
                        -1,
                        -4,
                    ]))],
                    (_, "<<" | ">>") => vec![Word("dup"), Integer(70), Word("mod")],
                    _ => vec![Get(self.readable[0].0), Integer(1), Word("|")],
                };
                self.code.extend(operand.into_iter().chain([Word(name)]));
                self.code.extend((name == "/").then_some(Word("floor")));
            }
            _ => {
                if !self.stack.ends_with(&[Number, Number]) {
                    self.push(Number);
                }
                self.emit(2, [Word(name)], &[Number]);
            }
        }
    }

    /// Arithmetic that leaves a real or a double, or leads from one back to an integer.
    fn inexact(&mut self, kind: Kind) {
        self.want(kind);
        match self.random.below(8) {
            0 => {
                let rounding = Word(self.pick(&["floor", "ceil", "round", "trunc", "sign"]));
                self.emit(1, [rounding], &[Number]);
            }
            1 => {
                let name = self.pick(&["neg", "abs", "sin", "cos", "atan"]);
                self.code.push(Word(name));
            }
            2 => self.code.extend([Word("abs"), Word("sqrt")]),
            3 => {
                let operand = Node::Decimal(self.pick(&["0.1", "-2.5", "1e-300", "1e300", "3"]));
                let word = Word(self.pick(&["+", "*", "/", "mod"]));
                self.code.extend([operand, word]);
            }
            _ => {
                let other = self.pick(&[kind, kind, Number, Real]);
                self.push(other);
                let word = Word(self.pick(&["+", "+", "-", "-", "*", "*", "/", "max"]));
                let swap = (self.random.below(2) == 0).then_some(Word("swap"));
                self.emit(2, swap.into_iter().chain([word]), &[kind]);
            }
        }
    }

    fn text_word(&mut self) {
        self.want(Text);
        match self.random.below(4) {
            0 => self.emit(1, [Word("len")], &[Number]),
            1 => self.code.push(Word("reverse")),
            2 => {
                let position = Integer(self.pick(&[0, -1]));
                self.code.extend([position, Word("nth")]);
            }
            _ => {
                self.push(Text);
                self.emit(2, [Word("concat")], &[Text]);
            }
        }
    }

    fn list_word(&mut self) {
        let (list, item) = self.pick(&[(Row, Number), (Row, Number), (Grid, Row)]);
        self.want(list);
        match self.random.below(8) {
            0 => self.emit(1, [Word("len")], &[Number]),
            6 => {
                let position = Integer(self.pick(&[-1, -3, -3, -4]));
                self.emit(1, [position, Word("nth")], &[item]);
            }
            7 if list == Grid => {
                self.small();
                self.emit(2, [Word("nth")], &[Row]);
                self.small();
                self.emit(2, [Word("nth")], &[Number]);
            }
            1 => {
                self.small();
                self.emit(2, [Word("nth")], &[item]);
            }
            2 => {
                self.push(item);
                self.emit(2, [Word("append")], &[list]);
            }
            3 if list == Grid => {
                self.small();
                self.emit(0, [Word("over"), Word("over"), Word("nth")], &[Row]);
                self.small();
                self.push(Number);
                self.emit(5, [Word("put"), Word("put")], &[Grid]);
            }
            _ => {
                self.small();
                self.push(item);
                self.emit(3, [Word("put")], &[list]);
            }
        }
    }

    fn choice(&mut self) {
        self.want(Truth);
        self.stack.pop();
        let exit = match self.random.below(4) {
            0 => self.at_break.clone().map(|end| {
                (
                    end,
                    if self.random.below(2) == 0 {
                        Node::Break
                    } else {
                        Node::Continue
                    },
                )
            }),
            1 => self.at_return.clone().map(|end| (end, Node::Return)),
            _ => None,
        };
        let mut end = self.stack.clone();
        if let Some((exit_stack, exit)) = exit {
            let mut yes = self.random_block(&[], &exit_stack);
            yes.0.push(exit);
            let no = self.random_block(&[], &end);
            return self.code.push(Node::If(yes, no));
        }
        end.truncate(end.len().saturating_sub(self.random.below(2)));
        end.extend(self.kinds(2));
        let node = Node::If(self.random_block(&[], &end), self.random_block(&[], &end));
        self.emit(self.stack.len(), [node], &end);
    }

    fn repeat(&mut self) {
        let keyword = self.pick(&["times", "for", "for", "while", "each", "map", "filter"]);
        match keyword {
            "times" => self.small(),
            "for" => {
                self.push(Number);
                self.code.extend([
                    Word("dup"),
                    Integer(self.random.below(4) as i64 - 1),
                    Word("+"),
                ]);
            }
            "while" => self.stack.push(Number),
            _ if self.random.below(3) == 0 => {
                self.small();
                self.code.extend([Integer(4), Word("range")]);
            }
            _ => self.want(Row),
        }
        self.stack.pop();
        let (stack, outer) = (
            self.stack.clone(),
            (self.at_break.take(), self.at_return.clone()),
        );
        let with = |kind| [&stack[..], &[kind]].concat();
        let node = match keyword {
            "map" | "filter" => {
                self.at_return = None;
                let result = if keyword == "map" { Number } else { Truth };
                Node::Loop(keyword, self.random_block(&[Number], &with(result)))
            }
            _ => {
                self.at_break = Some(stack.clone());
                match keyword {
                    "while" => Node::While(
                        self.random_block(&[], &with(Truth)),
                        self.last_round(&stack),
                    ),
                    "times" => Node::Loop(keyword, self.random_block(&[], &stack)),
                    _ => Node::Loop(keyword, self.random_block(&[Number], &stack)),
                }
            }
        };
        (self.at_break, self.at_return) = outer;
        self.code.push(node);
        match keyword {
            "map" => self.stack.push(Row),
            "filter" => {
                self.push(Row);
                self.code.push(Word("concat"));
            }
            _ => {}
        }
    }

    /// The body of a `while`, which counts a variable up and breaks before long.
    fn last_round(&mut self, stack: &[Kind]) -> Block {
        let mut body = self.random_block(&[], stack);
        let leave = Node::If(Block(vec![Node::Break]), Block::default());
        match self.variable(&self.writable.clone(), Number) {
            Some(name) => body.0.extend([
                Get(name),
                Integer(1),
                Word("+"),
                Set(name),
                Get(name),
                Integer(4),
                Word("mod"),
                Integer(0),
                Word("=="),
                leave,
            ]),
            None => body.0.push(Node::Break),
        }
        body
    }
}
