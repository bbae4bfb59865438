//! The lines of a saved session that push a value.
//!
//! Any value is written in [`Form::Source`]. Only a list or a map that is too large or too deep for
//! one statement, or whose results need different settings, is built in steps.

use super::Writer;
use crate::check::Scope;
use crate::diagnostic::{Diagnostic, Result};
use crate::ide;
use crate::syntax::Class;
use crate::value::number::Settings;
use crate::value::{Form, List, MAX_DEPTH, Number, Record, Value};

/// The most values in one literal, and how deep they may be. Both are well within the parser's limits.
const MAX_LITERAL_VALUES: usize = 100_000;
const MAX_LITERAL_DEPTH: usize = MAX_DEPTH / 2;

/// What the values in one literal have used up, and the settings that they need.
#[derive(Clone, Copy, Default)]
struct LiteralSize {
    values: usize,
    settings: Option<Settings>,
}

impl Writer<'_> {
    /// Writes lines that push `value`, the last of which ends with `then`.
    pub(super) fn push(&mut self, value: &Value, then: &str) -> Result<()> {
        value.charge_walk(self.context.budget())?;
        let mut size = LiteralSize::default();
        match (self.fits(value, 0, &mut size), value) {
            (false, Value::List(items)) => self.build_list(items)?,
            (false, Value::Map(map)) => {
                self.line(&["[:]"])?;
                for (key, value) in map.iter() {
                    self.push(&key, "")?;
                    self.push(&value, " put")?;
                }
            }
            _ => return self.literal(value, size, then),
        }
        self.code(then.trim_start())
    }

    fn build_list(&mut self, items: &List) -> Result<()> {
        self.line(&["[]"])?;
        let mut items = items.iter().peekable();
        while items.peek().is_some() {
            let (mut size, mut run) = (LiteralSize::default(), Vec::new());
            while let Some(item) = items.next_if(|item| self.fits(item, 1, &mut size)) {
                run.push(item);
            }
            if !run.is_empty() {
                self.literal(&List::gather(run)?.into(), size, " concat")?;
            } else if let Some(item) = items.next() {
                self.push(&item, " append")?;
            }
        }
        Ok(())
    }

    /// Whether `value` can be added to a literal, `depth` brackets in.
    fn fits(&self, value: &Value, depth: usize, size: &mut LiteralSize) -> bool {
        size.values += 1;
        let needs = match value {
            _ if size.values > MAX_LITERAL_VALUES || depth > MAX_LITERAL_DEPTH => return false,
            Value::List(items) => return items.iter().all(|it| self.fits(&it, depth + 1, size)),
            // A key in a literal is a single token.
            Value::Map(map) => {
                return map.iter().all(|(key, value)| {
                    matches!(key, Value::Text(_) | Value::Number(Number::Small(_)))
                        && self.fits(&value, depth + 1, size)
                });
            }
            _ => value.downcast::<Record>().map(|record| record.settings),
        };
        needs.is_none_or(|needs| *size.settings.get_or_insert(needs) == needs)
    }

    fn literal(&mut self, value: &Value, size: LiteralSize, then: &str) -> Result<()> {
        self.change_settings(size.settings.unwrap_or(self.settings));
        self.code(&(value.to_form(Form::Source, &self.context)? + then))
    }

    /// Writes a line in which every name is built in, whatever the user's names hide.
    fn code(&mut self, code: &str) -> Result<()> {
        let mut code = code.to_string();
        if code.contains(|letter: char| letter.is_ascii_alphabetic()) {
            for token in ide::tokens(&code, 0) {
                let is_key = code[token.span.end()..].starts_with(':');
                if matches!(token.class, Class::Name | Class::Keyword) && !is_key {
                    let spelling = unhidden(token.span.of(&code), self.scope)?;
                    code.replace_range(token.span.range(), &spelling);
                }
            }
        }
        self.line(&[&code])
    }
}

/// A built-in word, in a letter case that none of the user's names hides.
pub(super) fn unhidden(word: &str, scope: &Scope) -> Result<String> {
    let spelling = |capitals: u64| -> String {
        let case = |(index, letter): (usize, char)| match capitals >> index & 1 {
            0 => letter,
            _ => letter.to_ascii_uppercase(),
        };
        word.char_indices().map(case).collect()
    };
    let mut spellings = (0..1 << word.len()).map(spelling);
    spellings
        .find(|spelling| scope.find(spelling).is_none())
        .ok_or_else(|| Diagnostic::new(format!("`{word}` is hidden in every letter case")))
}
