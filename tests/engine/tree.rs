//! Programs as trees, and a plain evaluator for them.

use std::collections::HashMap;
use std::fmt::{self, Display};

use reckon::Value;
use reckon::value::{Context, List, Map, Number};

#[derive(Clone, Debug)]
pub enum Node {
    Integer(i64),
    Decimal(&'static str),
    Bool(bool),
    Word(&'static str),
    Get(&'static str),
    Set(&'static str),
    Call(usize, Option<Block>),
    /// Calls the block that the word was given.
    CallBlock,
    WithBlock(&'static str, Block),
    /// The first arm, the second test and arm, and the last arm.
    Elif([Block; 4]),
    Try(Block, Block),
    Continue,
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
    pub takes_block: bool,
    pub body: Block,
}

impl Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|node| match node {
            Node::Integer(integer) => write!(f, "{integer} "),
            Node::Bool(truth) => write!(f, "{truth} "),
            Node::Decimal(name) | Node::Word(name) | Node::Get(name) => write!(f, "{name} "),
            Node::Set(name) => write!(f, "-> {name} "),
            Node::Call(word, None) => write!(f, "word{word} "),
            Node::Call(word, Some(block)) => write!(f, "word{word} {{ {block}}} "),
            Node::CallBlock => write!(f, "f "),
            Node::Elif([a, b, c, d]) => {
                write!(f, "if {{ {a}}} elif {{ {b}}} {{ {c}}} else {{ {d}}} ")
            }
            Node::Try(body, handler) => write!(f, "try {{ {body}}} else {{ {handler}}} "),
            Node::Continue => write!(f, "continue "),
            Node::List(items) => write!(f, "[ {items}] "),
            Node::If(yes, no) if no.0.is_empty() => write!(f, "if {{ {yes}}} "),
            Node::If(yes, no) => write!(f, "if {{ {yes}}} else {{ {no}}} "),
            Node::While(test, body) => write!(f, "while {{ {test}}} {{ {body}}} "),
            Node::Loop(keyword, body) | Node::WithBlock(keyword, body) => {
                write!(f, "{keyword} {{ {body}}} ")
            }
            Node::Break => write!(f, "break "),
            Node::Return => write!(f, "return "),
        })
    }
}

/// Why a block did not reach its end.
#[derive(Debug, PartialEq)]
pub enum Exit {
    Break,
    Continue,
    Return,
    Error,
    /// The program is too slow, or its values too large, to be worth comparing.
    TooMuch,
}

#[derive(Default)]
pub struct Frame {
    pub variables: HashMap<&'static str, Value>,
    /// The block that the call was given, and the frame that it was written in.
    block: Option<(Block, usize)>,
}

pub struct Evaluator<'a> {
    pub words: &'a [Definition],
    pub context: Context<'a>,
    pub stack: Vec<Value>,
    /// The globals, then the locals of each call.
    pub frames: Vec<Frame>,
    /// The frame that the running code was written in.
    pub current: usize,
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
            Node::Word("[:]") => self.stack.push(Map::default().into()),
            Node::Word(name) => {
                let word = reckon::words::find(name).unwrap();
                word.run(&mut self.stack, &self.context).map_err(|error| {
                    if error.is_limit {
                        Exit::TooMuch
                    } else {
                        Exit::Error
                    }
                })?;
            }
            Node::Get(name) => {
                let value = [self.current, 0]
                    .into_iter()
                    .find_map(|frame| self.frames[frame].variables.get(name));
                self.stack.push(value.unwrap().clone());
            }
            Node::Set(name) => {
                let value = self.pop();
                self.frames[self.current].variables.insert(name, value);
            }
            Node::Call(word, block) => {
                let Definition {
                    parameters, body, ..
                } = &self.words[*word];
                let variables = parameters
                    .iter()
                    .rev()
                    .map(|name| (*name, self.pop()))
                    .collect();
                let block = block.clone().map(|block| (block, self.current));
                self.frames.push(Frame { variables, block });
                match self.run_in(self.frames.len() - 1, body) {
                    Ok(()) | Err(Exit::Return) => drop(self.frames.pop()),
                    Err(exit) => return Err(exit),
                }
            }
            Node::CallBlock => {
                let (block, frame) = self.frames[self.current].block.clone().unwrap();
                self.run_in(frame, &block)?;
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
            Node::While(test, body) => loop {
                match self.run(test).and_then(|()| self.truth()) {
                    Err(Exit::Continue) => {}
                    Ok(true) => self.round(body)?,
                    outcome => return outcome.map(drop),
                }
            },
            Node::Loop("times", body) => {
                let count = usize::try_from(self.integer()?).map_err(|_| Exit::Error)?;
                (0..count).try_for_each(|_| self.round(body))?;
            }
            Node::Loop("for", body) => {
                let (last, first) = (self.integer()?, self.integer()?);
                for item in first..=last {
                    self.stack.push(item.into());
                    self.round(body)?;
                }
            }
            Node::Loop(keyword, body) => self.over_list(keyword, body)?,
            Node::Elif([first, test, second, last]) => {
                let arm = match self.truth()? {
                    true => first,
                    false if self.run(test).and_then(|()| self.truth())? => second,
                    false => last,
                };
                self.run(arm)?;
            }
            Node::Try(body, handler) => {
                let before = (self.stack.clone(), self.current, self.frames.len());
                match self.run(body) {
                    Err(Exit::Error) => {
                        self.frames.truncate(before.2);
                        (self.stack, self.current) = (before.0, before.1);
                        self.stack.push("message".into());
                        self.run(handler)?;
                    }
                    outcome => outcome?,
                }
            }
            Node::WithBlock(name, block) => self.with_block(name, block)?,
            Node::Continue => return Err(Exit::Continue),
            Node::Break => return Err(Exit::Break),
            Node::Return => return Err(Exit::Return),
        }
        Ok(())
    }

    fn round(&mut self, body: &Block) -> Result<(), Exit> {
        self.run(body).or_else(|exit| {
            if exit == Exit::Continue {
                Ok(())
            } else {
                Err(exit)
            }
        })
    }

    fn run_in(&mut self, frame: usize, block: &Block) -> Result<(), Exit> {
        let outer = std::mem::replace(&mut self.current, frame);
        let outcome = self.run(block);
        self.current = outer;
        outcome
    }

    fn with_block(&mut self, name: &str, block: &Block) -> Result<(), Exit> {
        let result = match name {
            "and" | "or" if self.truth()? == (name == "or") => (name == "or").into(),
            "and" | "or" => self.run(block).and_then(|()| self.truth())?.into(),
            "update" | "update-or" => {
                let place = self.stack.len() - if name == "update" { 2 } else { 3 };
                let container_and_key = self.stack[place..place + 2].to_vec();
                self.stack.splice(place..place, container_and_key);
                self.node(&Node::Word(if name == "update" { "get" } else { "get-or" }))?;
                self.run(block)?;
                return self.node(&Node::Word("put"));
            }
            _ => {
                let Value::List(items) = self.pop() else {
                    return Err(Exit::Error);
                };
                let mut passed = 0;
                for item in items.iter() {
                    self.stack.push(item);
                    let passes = self.run(block).and_then(|()| self.truth())?;
                    passed += usize::from(passes);
                    if matches!((name, passes), ("any?", true) | ("all?", false)) {
                        break;
                    }
                }
                match name {
                    "any?" => (passed > 0).into(),
                    "all?" => (passed == items.len()).into(),
                    _ => passed.into(),
                }
            }
        };
        self.stack.push(result);
        Ok(())
    }

    fn over_list(&mut self, keyword: &str, body: &Block) -> Result<(), Exit> {
        let Value::List(items) = self.pop() else {
            return Err(Exit::Error);
        };
        let mut built = Vec::new();
        for item in items.iter() {
            self.stack.push(item.clone());
            self.round(body)?;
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
