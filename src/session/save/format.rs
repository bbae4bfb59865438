//! The mark of a saved session's format, and the migration from format 1.

use crate::commands;
use crate::diagnostic::{Diagnostic, Result};
use crate::ide;
use crate::syntax::{Class, Classified};

/// The first line of a saved session.
pub(super) const HEADER: &str = "# A reckon session, format 2. `load` brings it back.";

/// The first line that version 0.1 wrote.
const HEADER_1: &str = "# A reckon session. `load` brings it back.";

/// Whether a script that starts with `text` is a session of format 1. A later format is an error.
pub fn is_format_1(text: &str) -> Result<bool> {
    let marked = text.strip_prefix("# A reckon session, format ");
    match marked.and_then(|rest| rest.split('.').next()?.parse::<u32>().ok()) {
        Some(format @ 3..) => Err(Diagnostic::new(format!(
            "this session has format {format}, and needs a later version of reckon"
        ))),
        _ => Ok(text.starts_with(HEADER_1)),
    }
}

/// A statement of format 1, spelt so that it means what it did.
pub fn migrate(statement: &str) -> String {
    let tokens = ide::tokens(statement, 0);
    let (mut migrated, mut from) = (String::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        if token.class == Class::Command {
            let end = token.span.end();
            migrated.extend([
                &statement[from..end],
                old_defaults(&tokens[index..], statement),
            ]);
            from = end;
        }
    }
    migrated + &statement[from..]
}

/// The options that give the command which `tokens` start with its old defaults.
fn old_defaults(tokens: &[Classified], text: &str) -> &'static str {
    let name = tokens[0].span;
    let has = |option: &str| {
        let code = tokens.iter().filter(|token| token.class != Class::Comment);
        let mut arguments = code.take_while(|token| token.command == Some(name));
        arguments.any(|token| {
            let given = token.span.of(text).split('=').next().unwrap_or_default();
            given.eq_ignore_ascii_case(option)
        })
    };
    match commands::find(name.of(text)).map(|command| command.name) {
        Some("mhing") if !has("--rules") => " --rules contest",
        Some("partitions") if !has("--contest") => " --contest",
        _ => "",
    }
}
