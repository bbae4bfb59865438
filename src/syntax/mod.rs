//! Text to tokens to trees. Nothing here knows what a name means.

mod arguments;
mod binding;
mod classify;
mod control;
mod format;
pub mod infix;
mod input;
mod joined;
mod literal;
mod map;
mod parser;
mod splitter;
mod template;
mod token;
mod tree;

pub use crate::value::is_name;
pub use classify::{Class, Classified, classify, classify_last, flatten_spans};
pub use format::format;
pub use literal::{TextLiteral, split_number};
pub use parser::{Takes, parse};
pub use splitter::{LexedStatement, Splitter};
pub use token::{Bracket, KEYWORDS, Keyword, RESERVED, Token, TokenKind};
pub use tree::{
    Argument, ArgumentKind, Block, BlockParameter, Body, CommandCall, Control, Definition, Item,
    ItemKind, Loop, MapEntry, Pattern, Statement, TemplatePart,
};
