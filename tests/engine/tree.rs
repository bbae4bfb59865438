//! Programs as trees, and a plain evaluator for them.

use std::collections::HashMap;
use std::fmt::{self, Display};

use reckon::Value;
use reckon::value::{Context, List, Number};

#[derive(Clone, Debug)]
pub enum Node {
    Integer(i64),
    Decimal(&'static str),
    Bool(bool),
    Word(&'static str),
    Get(&'static str),
    Set(&'static str),
    Call(usize),
    List(Block),
    If(Block, Block),
    While(Block, Block),
    Loop(&'static str, Block),
    Break,
    Return,
}

#[derive(Clone, Debug, Default)]
pub struct Block(pub Vec<Node>);

#[derive(Debug)]
pub struct Definition {
    pub parameters: Vec<&'static str>,
    pub body: Block,
}

impl Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|node| match node {
            Node::Integer(integer) => write!(f, "{integer} "),
            Node::Bool(truth) => write!(f, "{truth} "),
            Node::Decimal(name) | Node::Word(name) | Node::Get(name) => write!(f, "{name} "),
            Node::Set(name) => write!(f, "-> {name} "),
            Node::Call(word) => write!(f, "word{word} "),
            Node::List(items) => write!(f, "[ {items}] "),
            Node::If(yes, no) if no.0.is_empty() => write!(f, "if {{ {yes}}} "),
            Node::If(yes, no) => write!(f, "if {{ {yes}}} else {{ {no}}} "),
            Node::While(test, body) => write!(f, "while {{ {test}}} {{ {body}}} "),
            Node::Loop(keyword, body) => write!(f, "{keyword} {{ {body}}} "),
            Node::Break => write!(f, "break "),
            Node::Return => write!(f, "return "),
        })
    }
}

/// Why a block did not reach its end.
#[derive(Debug, PartialEq)]
pub enum Exit {
    Break,
    Return,
    Error,
    /// The program is too slow, or its values too large, to be worth comparing.
    TooMuch,
}

pub struct Evaluator<'a> {
    pub words: &'a [Definition],
    pub context: Context<'a>,
    pub stack: Vec<Value>,
    /// The globals, then the locals of each call.
    pub frames: Vec<HashMap<&'static str, Value>>,
    pub fuel: usize,
}

impl Evaluator<'_> {
    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap()
    }

    fn truth(&mut self) -> Result<bool, Exit> {
        if let Value::Bool(truth) = self.pop() {
            Ok(truth)
        } else {
            Err(Exit::Error)
        }
    }

    fn integer(&mut self) -> Result<i64, Exit> {
        self.pop().to_i64().ok_or(Exit::TooMuch)
    }

    pub fn run(&mut self, block: &Block) -> Result<(), Exit> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Exit::TooMuch)?;
        for node in &block.0 {
            match self.node(node) {
                Err(Exit::Break) if matches!(node, Node::While(..) | Node::Loop(..)) => {}
                outcome => outcome?,
            }
            if self.stack.last().is_some_and(|top| top.bytes() > 2_000) {
                return Err(Exit::TooMuch);
            }
        }
        Ok(())
    }

    fn node(&mut self, node: &Node) -> Result<(), Exit> {
        match node {
            Node::Integer(integer) => self.stack.push((*integer).into()),
            Node::Decimal(text) => self
                .stack
                .push(Number::parse(text, self.context.math).unwrap().into()),
            Node::Bool(truth) => self.stack.push((*truth).into()),
            Node::Word(name) => {
                let word = reckon::words::find(name).unwrap();
                word.run(&mut self.stack, &self.context)
                    .map_err(|_| Exit::Error)?;
            }
            Node::Get(name) => {
                let value = self
                    .frames
                    .last()
                    .unwrap()
                    .get(name)
                    .or(self.frames[0].get(name));
                self.stack.push(value.unwrap().clone());
            }
            Node::Set(name) => {
                let value = self.pop();
                self.frames.last_mut().unwrap().insert(name, value);
            }
            Node::Call(word) => {
                let Definition { parameters, body } = &self.words[*word];
                let locals = parameters
                    .iter()
                    .rev()
                    .map(|name| (*name, self.pop()))
                    .collect();
                self.frames.push(locals);
                self.run(body).or_else(|exit| {
                    if exit == Exit::Return {
                        Ok(())
                    } else {
                        Err(exit)
                    }
                })?;
                self.frames.pop();
            }
            Node::List(items) => {
                let outer = std::mem::take(&mut self.stack);
                self.run(items)?;
                let items = std::mem::replace(&mut self.stack, outer);
                self.stack.push(List::gather(items).unwrap().into());
            }
            Node::If(yes, no) => {
                let arm = if self.truth()? { yes } else { no };
                self.run(arm)?;
            }
            Node::While(test, body) => {
                while self.run(test).and_then(|()| self.truth())? {
                    self.run(body)?;
                }
            }
            Node::Loop("times", body) => {
                let count = usize::try_from(self.integer()?).map_err(|_| Exit::Error)?;
                (0..count).try_for_each(|_| self.run(body))?;
            }
            Node::Loop("for", body) => {
                let (last, first) = (self.integer()?, self.integer()?);
                for item in first..=last {
                    self.stack.push(item.into());
                    self.run(body)?;
                }
            }
            Node::Loop(keyword, body) => self.over_list(keyword, body)?,
            Node::Break => return Err(Exit::Break),
            Node::Return => return Err(Exit::Return),
        }
        Ok(())
    }

    fn over_list(&mut self, keyword: &str, body: &Block) -> Result<(), Exit> {
        let Value::List(items) = self.pop() else {
            return Err(Exit::Error);
        };
        let mut built = Vec::new();
        for item in items.iter() {
            self.stack.push(item.clone());
            self.run(body)?;
            match keyword {
                "map" => built.push(self.pop()),
                "filter" if self.truth()? => built.push(item),
                _ => {}
            }
        }
        self.stack
            .extend((keyword != "each").then(|| Value::from_iter(built)));
        Ok(())
    }
}
