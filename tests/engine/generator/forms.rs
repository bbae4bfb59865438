//! Random uses of maps, paths, masks, decimals, and the forms that take blocks.

use super::Generator;
use super::Kind::{self, Amount, Double, Doubles, Grid, Number, Row, Table, Text, Truth};
use crate::tree::Block;
use crate::tree::Node::{self, Decimal, Get, Integer, Set, Word};

impl Generator {
    pub(super) fn other_form(&mut self) {
        match self.random.below(if self.nesting < 3 { 13 } else { 7 }) {
            0 => self.masked(),
            1 => self.amount(),
            2 => self.map_word(),
            3 => self.path(),
            4 => self.change_variable(),
            5 => self.doubles_word(),
            6 if self.has_block => {
                self.want(Number);
                self.code.push(Node::CallBlock);
            }
            6 => self.push(Truth),
            7 | 8 => self.attempt(),
            9 => self.chain(),
            10 => {
                self.want(Truth);
                self.stack.pop();
                let (name, block) = (self.pick(&["and", "or"]), self.sealed_block(&[], Truth));
                self.emit(0, [Node::WithBlock(name, block)], &[Truth]);
            }
            11 => {
                self.want(Row);
                let (name, result) =
                    self.pick(&[("any?", Truth), ("all?", Truth), ("count", Number)]);
                let block = self.sealed_block(&[Number], Truth);
                self.emit(1, [Node::WithBlock(name, block)], &[result]);
            }
            _ => self.update(),
        }
    }

    /// A block that has only the values that it is given, and that nothing may leave.
    pub(super) fn sealed_block(&mut self, given: &[Kind], result: Kind) -> Block {
        let outer = (
            std::mem::take(&mut self.stack),
            self.at_break.take(),
            self.at_return.take(),
        );
        let block = self.random_block(given, &[result]);
        (self.stack, self.at_break, self.at_return) = outer;
        block
    }

    fn masked(&mut self) {
        self.want(Number);
        for _ in 0..self.random.below(3) {
            let operand = Decimal(self.pick(&["13", "0x9e3779b97f4a7c15", "-7", "1099511628211"]));
            match self.random.below(4) {
                0 => self
                    .code
                    .extend([Word("dup"), Integer(17), Word("<<"), Word("xor")]),
                1 => self.code.push(Word("bnot")),
                _ => {
                    let word = Word(self.pick(&["*", "+", "-", "xor", "|"]));
                    self.code.extend([operand, word]);
                }
            }
        }
        let (mask, word) = self.pick(&[
            ("0xffffffffffffffff", "&"),
            ("0xffffffff", "&"),
            ("0x10000000000000000", "mod"),
            ("256", "mod"),
            ("64", "wrap"),
        ]);
        self.code.extend([Decimal(mask), Word(word)]);
    }

    fn amount(&mut self) {
        self.want(Amount);
        let other = self.pick(&[Amount, Number]);
        match self.pick(&[
            "+", "-", "*", "max", "<", "roundto", "/", "mod", "div", "float", "round",
        ]) {
            "roundto" => {
                let places = Integer(self.pick(&[0, 1, 2]));
                self.code.extend([places, Word("roundto")]);
            }
            "float" => self.emit(1, [Word("float")], &[Double]),
            "round" => {
                let rounding = Word(self.pick(&["floor", "ceil", "round", "trunc"]));
                self.emit(1, [rounding], &[Number]);
            }
            name @ ("/" | "mod" | "div") => {
                let divisor = Decimal(self.pick(&["4", "0.25", "3", "-2", "100"]));
                self.code.extend([divisor, Word(name)]);
            }
            name => {
                self.push(other);
                self.emit(2, [Word(name)], &[if name == "<" { Truth } else { Amount }]);
            }
        }
    }

    fn key(&mut self) {
        let kind = self.pick(&[Number, Number, Text, Row]);
        if kind == Number {
            self.small()
        } else {
            self.push(kind)
        }
    }

    fn map_word(&mut self) {
        self.want(Table);
        self.key();
        match self.random.below(4) {
            0 => self.emit(2, [Word("has?")], &[Truth]),
            1 => self.emit(2, [Integer(0), Word("get-or")], &[Number]),
            2 => {
                let count = [
                    Word("over"),
                    Word("over"),
                    Integer(0),
                    Word("get-or"),
                    Integer(1),
                    Word("+"),
                    Word("put"),
                ];
                self.emit(2, count, &[Table]);
            }
            _ => {
                self.push(Number);
                self.emit(3, [Word("put")], &[Table]);
            }
        }
    }

    fn path(&mut self) {
        self.want(Grid);
        let outer = (
            std::mem::take(&mut self.stack),
            std::mem::take(&mut self.code),
        );
        (0..2).for_each(|_| self.small());
        let path = Node::List(Block(std::mem::replace(&mut self.code, outer.1)));
        self.stack = outer.0;
        self.emit(0, [path], &[Row]);
        if self.random.below(2) == 0 {
            return self.emit(2, [Word("get")], &[Number]);
        }
        self.push(Number);
        self.emit(3, [Word("put")], &[Grid]);
    }

    /// Changes a list and stores it where it came from, which is done in place.
    fn change_variable(&mut self) {
        let Some(xs) = self
            .variable(&self.writable.clone(), Row)
            .filter(|it| self.readable.contains(&(*it, Row)))
        else {
            return;
        };
        let [i, j] = [(); 2].map(|()| Integer(self.pick(&[0, 1, 2, 2, -1, 3])));
        self.emit(0, [Get(xs)], &[Row]);
        match self.random.below(3) {
            0 => {
                let (nth, put) = (Word("nth"), Word("put"));
                self.code.extend([
                    i.clone(),
                    Get(xs),
                    j.clone(),
                    nth.clone(),
                    put.clone(),
                    j,
                    Get(xs),
                    i,
                    nth,
                    put,
                ]);
            }
            1 => {
                self.push(Number);
                self.emit(1, [Word("append"), Word("pop"), Word("print")], &[]);
            }
            _ => {
                self.code.push(i);
                self.push(Number);
                self.emit(1, [Word("put")], &[]);
            }
        }
        self.emit(1, [Set(xs)], &[]);
    }

    fn doubles_word(&mut self) {
        self.want(Doubles);
        self.small();
        if self.random.below(2) == 0 {
            return self.emit(2, [Word("nth")], &[Double]);
        }
        self.push(Double);
        self.emit(3, [Word("put")], &[Doubles]);
    }

    fn update(&mut self) {
        let (container, item) = self.pick(&[(Row, Number), (Grid, Row), (Table, Number)]);
        self.want(container);
        self.small();
        self.code.extend((container == Table).then_some(Integer(1)));
        let name = if container == Table {
            "update-or"
        } else {
            "update"
        };
        let block = self.sealed_block(&[item], item);
        self.emit(2, [Node::WithBlock(name, block)], &[container]);
    }

    fn attempt(&mut self) {
        let mut end = self.stack.clone();
        end.extend(self.kinds(1));
        let body = self.block(&end, |this| {
            this.action();
            this.small();
            this.emit(1, [Word("inv"), Word("drop")], &[]);
            this.action();
        });
        let handler = Block([vec![Word("drop")], self.random_block(&[], &end).0].concat());
        self.emit(self.stack.len(), [Node::Try(body, handler)], &end);
    }

    fn chain(&mut self) {
        self.want(Truth);
        self.stack.pop();
        let mut end = self.stack.clone();
        end.extend(self.kinds(1));
        let [first, second, last] = [(); 3].map(|()| self.random_block(&[], &end));
        let node = Node::Elif([first, self.sealed_block(&[], Truth), second, last]);
        self.emit(self.stack.len(), [node], &end);
    }
}
