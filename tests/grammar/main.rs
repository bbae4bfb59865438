//! Keeps the files in `grammar/` true to the parser and the tables.

mod ebnf;
mod generated;
mod syntax;
mod textmate;
mod tree_sitter;
