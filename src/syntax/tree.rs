//! The syntax tree. Names and numbers are spans, read from the statement's text when needed.

use super::TextLiteral;
use crate::diagnostic::Span;
use crate::value::Text;

/// One statement.
#[derive(Debug)]
pub struct Statement {
    /// The commands that take the rest of the line, such as `time`, outermost first.
    pub prefixes: Vec<Span>,
    /// The rest of the line.
    pub body: Body,
}

/// What a statement is.
#[derive(Debug)]
pub enum Body {
    /// A line that starts with a command's name.
    Command(CommandCall),
    /// Any other line.
    Rpn(Vec<Item>),
}

/// One step of RPN.
#[derive(Debug)]
pub struct Item {
    /// All of it.
    pub span: Span,
    /// What it is.
    pub kind: ItemKind,
}

/// The kinds of [`Item`].
#[derive(Debug)]
pub enum ItemKind {
    /// A short integer.
    Integer(i64),
    /// Something else that starts as a number does.
    Number,
    /// `true` or `false`.
    Bool(bool),
    /// A quoted or raw text.
    Text(Box<TextLiteral>),
    /// `$"..."`
    Template(Box<[TemplatePart]>),
    /// A word or a variable.
    Name,
    /// `.name`
    Field,
    /// `-> name` or `-> [a b]`
    Assign(Box<Pattern>),
    /// `[ ... ]`
    List(Box<Block>),
    /// `[key: value ...]`
    Map(Box<[MapEntry]>),
    /// A name that is a map's key.
    BareKey,
    /// The colon after a key. It is gone once the whole map has been read.
    Colon,
    /// `(COMMAND ...)`
    Command(Box<CommandCall>),
    /// `def ...`
    Definition(Box<Definition>),
    /// A keyword or a name, at this span, with its blocks.
    Control(Span, Box<Control>),
    /// `break`
    Break,
    /// `return`
    Return,
    /// Something that has been reported as an error.
    Error,
}

/// A part of a text with holes.
#[derive(Debug)]
pub enum TemplatePart {
    /// Characters that stand for themselves.
    Text(Text),
    /// Code in braces, with the span of its format if it has one.
    Hole(Block, Option<Span>),
}

/// Items between brackets.
#[derive(Debug)]
pub struct Block {
    /// From bracket to bracket.
    pub span: Span,
    /// What is inside.
    pub items: Vec<Item>,
}

/// One key of a map, and its value.
#[derive(Debug)]
pub struct MapEntry {
    /// One item, with any fields.
    pub key: Vec<Item>,
    /// The colon between them.
    pub colon: Span,
    /// The code up to the next key.
    pub value: Vec<Item>,
}

/// What a value is popped into.
#[derive(Debug)]
pub enum Pattern {
    /// A variable.
    Name(Span),
    /// A pattern for each item of a list.
    List(Span, Vec<Pattern>),
}

/// `def name(parameters) { body }`
#[derive(Debug)]
pub struct Definition {
    /// The `memo` before it, if any.
    pub memo: Option<Span>,
    /// Its `def`.
    pub keyword: Span,
    /// The word's name.
    pub name: Span,
    /// Its parameters for values, deepest first.
    pub parameters: Vec<Pattern>,
    /// Its parameters for blocks.
    pub blocks: Vec<BlockParameter>,
    /// Its code.
    pub body: Block,
}

/// `{name inputs -- outputs}`
#[derive(Debug)]
pub struct BlockParameter {
    /// All of it.
    pub span: Span,
    /// What the word calls the block.
    pub name: Span,
    /// How many values the block takes.
    pub inputs: usize,
    /// How many it leaves.
    pub outputs: usize,
}

/// A form that has blocks.
#[derive(Debug)]
pub enum Control {
    /// `if { }`, each `elif { condition } { }` with the span of its keyword, and `else { }`.
    If(Block, Vec<(Span, Block, Block)>, Option<Block>),
    /// `while { condition } { body }`
    While(Block, Block),
    /// A loop over a count, a range or a list.
    Loop(Loop, Block),
    /// `try { } else { }`
    Try(Block, Block),
    /// The blocks after a name.
    Call(Vec<Block>),
}

/// The loops that take what they run over from the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the keyword of that name")]
pub enum Loop {
    Times,
    For,
    Each,
    Map,
    Filter,
}

impl ItemKind {
    /// Calls `visit` on each sequence of items that is directly inside this one.
    pub fn for_each_inner(&self, visit: &mut dyn FnMut(&[Item])) {
        let blocks: Vec<&Block> = match self {
            Self::List(block) => vec![block],
            Self::Definition(definition) => vec![&definition.body],
            Self::Template(parts) => Vec::from_iter(parts.iter().filter_map(|part| match part {
                TemplatePart::Hole(code, _) => Some(code),
                TemplatePart::Text(_) => None,
            })),
            Self::Map(entries) => {
                return entries
                    .iter()
                    .flat_map(|it| [&it.key, &it.value])
                    .for_each(|it| visit(it));
            }
            Self::Control(_, control) => match &**control {
                Control::If(first, others, last) => {
                    let others = others.iter().flat_map(|(_, test, body)| [test, body]);
                    [first].into_iter().chain(others).chain(last).collect()
                }
                Control::While(first, second) | Control::Try(first, second) => vec![first, second],
                Control::Loop(_, body) => vec![body],
                Control::Call(blocks) => blocks.iter().collect(),
            },
            _ => return,
        };
        blocks.into_iter().for_each(|block| visit(&block.items));
    }
}

impl Pattern {
    /// All of it.
    pub fn span(&self) -> Span {
        match self {
            Self::Name(span) | Self::List(span, _) => *span,
        }
    }

    /// The variables that it sets.
    pub fn names(&self) -> Vec<Span> {
        match self {
            Self::Name(name) => vec![*name],
            Self::List(_, parts) => parts.iter().flat_map(Self::names).collect(),
        }
    }
}

/// A command's name and its arguments.
#[derive(Debug)]
pub struct CommandCall {
    /// The name.
    pub name: Span,
    /// The arguments and options, as written.
    pub arguments: Vec<Argument>,
}

/// One argument of a command.
#[derive(Debug)]
pub struct Argument {
    /// All of it.
    pub span: Span,
    /// What it is.
    pub kind: ArgumentKind,
}

/// The kinds of [`Argument`].
#[derive(Debug)]
pub enum ArgumentKind {
    /// A bare word or number.
    Word,
    /// A quoted or raw text.
    Text(TextLiteral),
    /// `$name.field`: the name, and each field with its dot.
    Variable(Span, Vec<Span>),
    /// `@path`
    File(Box<Argument>),
    /// Arguments in `[ ]` or `{ }`.
    List(Vec<Argument>),
    /// `--name` or `--name=value`, with the span of `--name`.
    Option(Span, Option<Box<Argument>>),
}
