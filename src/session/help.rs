//! The `help` command.

use super::Session;
use crate::commands::Literal;
use crate::diagnostic::Result;
use crate::report::{Report, Role};
use crate::words;

impl Session {
    pub(super) fn help(&self, name: Option<&Literal>, report: &mut Report) -> Result<()> {
        match name.and_then(|name| words::find(name.text())) {
            Some(word) => report.field(word.name, format_args!("{}  {}", word.effect, word.doc)),
            None => report.paragraph(Role::Word, words::names().collect::<Vec<_>>().join(" ")),
        }
        Ok(())
    }
}
