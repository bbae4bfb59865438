//! The mark of a saved session's format, and the migration from format 1.

use super::values::unhidden;
use crate::check::Scope;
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

/// A statement of format 1, spelt so that it means what it did under `precision`.
pub fn migrate(statement: &str, scope: &Scope, precision: u32) -> Result<String> {
    let tokens = ide::tokens(statement, 0);
    let is_definition = tokens.iter().any(|token| token.class == Class::Declared);
    let (mut migrated, mut from, mut previous) = (String::new(), 0, "");
    for (index, token) in tokens.iter().enumerate() {
        let old = token.span.of(statement);
        migrated.push_str(&statement[from..token.span.start()]);
        match token.class {
            Class::Command => migrated.extend([old, old_defaults(&tokens[index..], statement)]),
            // A real was saved as a decimal with 15 spare digits, of which the last is rounded.
            Class::Name
                if old.eq_ignore_ascii_case("approx")
                    && !is_definition
                    && scope.find(old).is_none()
                    && significant_digits(previous) > precision as usize + 10 =>
            {
                let word = unhidden("from-recipe", scope)?;
                migrated.push_str(&format!("\"1±1e-{}\" {word} *", precision + 14));
            }
            // A comma between digits always separated two items.
            Class::Punctuation | Class::Number if token.command.is_none() => {
                let next = statement[token.span.end()..].chars().next();
                let is_tight = old != "," || next.is_some_and(|next| next.is_ascii_digit());
                migrated.push_str(&old.replace(',', if is_tight { ", " } else { "," }));
            }
            _ => migrated.push_str(old),
        }
        previous = if token.class == Class::Number {
            old
        } else {
            ""
        };
        from = token.span.end();
    }
    Ok(migrated + &statement[from..])
}

fn significant_digits(decimal: &str) -> usize {
    let mantissa = decimal.split('e').next().unwrap_or_default();
    let digits = mantissa.trim_matches(['-', '.', '0']).bytes();
    digits.filter(u8::is_ascii_digit).count()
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
