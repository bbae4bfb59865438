//! The syntax tree. Names and numbers are spans, read from the statement's text when needed.

use super::TextLiteral;
use crate::diagnostic::Span;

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
    /// A word or a variable.
    Name,
    /// `.name`
    Field,
    /// `-> name`, with the span of the name.
    Assign(Span),
    /// `[ ... ]`
    List(Box<Block>),
    /// `(COMMAND ...)`
    Command(Box<CommandCall>),
    /// `def ...`
    Definition(Box<Definition>),
    /// A keyword with its blocks, and the span of the keyword.
    Control(Span, Box<Control>),
    /// `break`
    Break,
    /// `return`
    Return,
    /// Something that has been reported as an error.
    Error,
}

/// Items between brackets.
#[derive(Debug)]
pub struct Block {
    /// From bracket to bracket.
    pub span: Span,
    /// What is inside.
    pub items: Vec<Item>,
}

/// `def name(parameters) { body }`
#[derive(Debug)]
pub struct Definition {
    /// The word's name.
    pub name: Span,
    /// Its parameters, deepest first.
    pub parameters: Vec<Span>,
    /// Its code.
    pub body: Block,
}

/// A choice or a loop, over blocks of type `B`.
#[derive(Debug)]
pub enum Control<B = Block> {
    /// `if { } else { }`
    If(B, Option<B>),
    /// `while { condition } { body }`
    While(B, B),
    /// A loop over a count, a range or a list.
    Loop(Loop, B),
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

impl<B> Control<B> {
    /// Its blocks, in the order they are written.
    pub fn blocks(&self) -> impl Iterator<Item = &B> {
        let (first, second) = match self {
            Self::If(first, second) => (first, second.as_ref()),
            Self::While(first, second) => (first, Some(second)),
            Self::Loop(_, body) => (body, None),
        };
        std::iter::once(first).chain(second)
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
