//! The script that `save` writes.
//!
//! A name may hide a built-in word from the time that it is made, so names are written in that
//! order. A word that is needed before its present text was made gets a stub with the same effect.

use std::path::{self, Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Session;
use crate::check::{Definition, Meaning, Op, OpKind, Scope, Slot};
use crate::commands::settings::names_and_values;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::host::{Host, locate};
use crate::report::printable;
use crate::value::number::Settings;
use crate::value::{Context, Form, MAX_DEPTH, Record, Text, Value, write_quoted};

/// A list nested deeper than this is built by `append`, to stay within the limit for source.
const MAX_LITERAL_DEPTH: usize = MAX_DEPTH / 2;

struct Writer<'a> {
    out: String,
    /// The settings that are in force at the end of `out`.
    settings: Settings,
    /// The names that `out` has given a meaning.
    written: FxHashSet<Slot>,
    /// The folder that the script is for.
    folder: PathBuf,
    scope: &'a Scope,
    context: Context<'a>,
}

impl Session {
    /// The script that rebuilds the session when it is kept in the file at `path`.
    pub(super) fn to_script(&self, path: &Path, host: &dyn Host) -> Result<String> {
        let (scope, settings) = (self.scope(), self.state.settings);
        let mut writer = Writer {
            out: "# A reckon session. `load` brings it back.\n\n".into(),
            settings,
            written: FxHashSet::default(),
            folder: absolute(path)
                .parent()
                .map(Path::to_path_buf)
                .unwrap_or_default(),
            scope,
            context: self.context(host),
        };
        names_and_values(&settings).for_each(|setting| writer.set(setting));
        writer.gap();

        let mut names: Vec<_> = scope.iter().collect();
        names.sort_by_key(|&(slot, _, meaning)| match meaning {
            Meaning::Variable => scope.since(slot),
            Meaning::Word(definition) => definition.time,
        });
        for (slot, name, meaning) in names {
            writer.written.insert(slot);
            match (meaning, self.machine.global(slot)) {
                (Meaning::Word(definition), _) => writer.definition(definition)?,
                (Meaning::Variable, Some(value)) => writer.push(value, &format!(" -> {name}"))?,
                (Meaning::Variable, None) => writer.line(&["false if { 0 -> ", name, " }"])?,
            }
        }
        writer.gap();
        self.stack()
            .iter()
            .try_for_each(|value| writer.push(value, ""))?;
        writer.change_settings(settings);
        Ok(writer.out)
    }
}

impl Writer<'_> {
    fn line(&mut self, parts: &[&str]) -> Result<()> {
        self.context.charge_items(1)?;
        self.out.extend(parts.iter().copied().chain(["\n"]));
        Text::check_size(self.out.len())
    }

    fn gap(&mut self) {
        if !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }

    fn set(&mut self, (name, value): (&str, String)) {
        self.out.extend(["set ", name, " ", &value, "\n"]);
    }

    fn change_settings(&mut self, settings: Settings) {
        if settings != self.settings {
            let changes = names_and_values(&settings).zip(names_and_values(&self.settings));
            changes
                .filter(|(new, old)| new != old)
                .for_each(|(new, _)| self.set(new));
            self.settings = settings;
        }
    }

    fn definition(&mut self, definition: &Definition) -> Result<()> {
        for &slot in &definition.uses {
            if let Some(Meaning::Word(later)) = self.scope.meaning(slot)
                && self.written.insert(slot)
            {
                self.line(&[&stub(later)])?;
            }
        }
        self.gap();
        for comment in definition.comment() {
            self.line(&[format!("# {}", printable(comment)).trim_end()])?;
        }
        self.line(&[&self.with_relocated_paths(definition), "\n"])
    }

    /// The text of a definition, in which each `@path` leads from the script to the same file.
    fn with_relocated_paths(&self, definition: &Definition) -> String {
        let (text, mut files) = (&definition.source.text, Vec::new());
        files_of(&definition.body, &mut files);
        files.sort();
        let (mut code, mut from) = (String::new(), definition.span.start());
        for (span, file) in files {
            let file = absolute(file);
            if locate(&self.folder, span.of(text).trim_matches('"')) != file {
                code.push_str(&text[from..span.start()]);
                let nearest = file.strip_prefix(&self.folder).unwrap_or(&file);
                write_quoted(&mut code, &nearest.to_string_lossy());
                from = span.end();
            }
        }
        code + &text[from..definition.span.end()]
    }

    /// Writes lines that push `value`, the last of which ends with `then`.
    fn push(&mut self, value: &Value, then: &str) -> Result<()> {
        if let Some(settings) = self.first_needs(value)? {
            self.change_settings(settings);
        }
        let mut code = String::new();
        if self.literal(value, 0, &mut code)? {
            return self.line(&[&code, then]);
        }
        // `set` cannot stand inside a list, so items that differ in their settings are added singly.
        let Value::List(items) = value else {
            unreachable!("any other value is one literal under its own settings")
        };
        let append = format!(" {}", self.built_in("append")?);
        self.line(&["[]"])?;
        items
            .iter()
            .try_for_each(|item| self.push(&item, &append))?;
        self.line(&[then.trim_start()])
    }

    /// The settings that rebuild the first part of `value` that depends on any.
    fn first_needs(&self, value: &Value) -> Result<Option<Settings>> {
        self.context.charge_bytes(1)?;
        Ok(match value {
            Value::Number(number) => number.precision().map(|precision| Settings {
                precision,
                ..self.settings
            }),
            Value::List(items) => {
                items.charge_walk(self.context.budget())?;
                let mut needs = items
                    .iter()
                    .filter_map(|item| self.first_needs(&item).transpose());
                needs.next().transpose()?
            }
            _ => value.downcast::<Record>().map(|record| record.settings),
        })
    }

    /// Adds code that pushes `value`, and says whether the settings in force allow that.
    fn literal(&self, value: &Value, depth: usize, code: &mut String) -> Result<bool> {
        self.context.charge_items(1)?;
        Text::check_size(code.len())?;
        match value {
            Value::List(_) if depth >= MAX_LITERAL_DEPTH => return Ok(false),
            Value::List(items) => {
                code.push('[');
                for (index, item) in items.iter().enumerate() {
                    code.push_str(if index > 0 { " " } else { "" });
                    if !self.literal(&item, depth + 1, code)? {
                        return Ok(false);
                    }
                }
                code.push(']');
            }
            _ if self
                .first_needs(value)?
                .is_some_and(|needs| needs != self.settings) =>
            {
                return Ok(false);
            }
            Value::Number(number) if number.is_approximate() => {
                let source = number.source(self.context.math)?;
                code.push_str(&source.replace("approx", &self.built_in("approx")?));
            }
            _ => value.write(code, Form::Source, &self.context)?,
        }
        Ok(true)
    }

    /// A spelling of a built-in word that none of the user's names hides.
    fn built_in(&self, word: &str) -> Result<String> {
        let spelling = |capitals: u32| -> String {
            let case = |(index, letter): (usize, char)| match capitals >> index & 1 {
                0 => letter,
                _ => letter.to_ascii_uppercase(),
            };
            word.char_indices().map(case).collect()
        };
        let mut spellings = (0..1 << word.len()).map(spelling);
        spellings
            .find(|spelling| self.scope.find(spelling).is_none())
            .ok_or_else(|| {
                Diagnostic::new(format!(
                    "`save` needs `{word}`, which is hidden in every letter case"
                ))
            })
    }
}

/// Adds the literal `@path`s of `ops`.
fn files_of<'a>(ops: &'a [Op], found: &mut Vec<&'a (Span, PathBuf)>) {
    for op in ops {
        match &op.kind {
            OpKind::Solve(call) => found.extend(&call.files),
            OpKind::Control(control) => control.0.blocks().for_each(|block| files_of(block, found)),
            _ => {}
        }
    }
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.into())
}

/// A word that has the name and the effect of `definition`, and uses no other.
fn stub(definition: &Definition) -> String {
    let inputs: Vec<_> = (0..definition.effect.inputs)
        .map(|index| format!("_{index}"))
        .collect();
    let body = match definition.effect.outputs {
        Some(outputs) => "0 ".repeat(outputs),
        None => "while { true } { } ".into(),
    };
    let (name, inputs) = (definition.name(), inputs.join(" "));
    format!("def {name}({inputs}) {{ {body}}}  # defined in full below")
}
