//! The script that `save` writes.
//!
//! A name may hide a built-in word from the time that it is made, so names are written in that
//! order. A word that is needed before its present text was made gets a stub with the same effect.

mod format;
mod values;

use std::path::{self, Path, PathBuf};

pub(super) use format::{is_format_1, migrate};
use rustc_hash::FxHashSet;

use super::Session;
use crate::check::{Checker, Definition, Meaning, Op, OpKind, Scope, Script, Slot};
use crate::commands::settings::names_and_values;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::host::{Host, locate};
use crate::report::printable;
use crate::syntax::Splitter;
use crate::value::number::Settings;
use crate::value::{Context, Text, write_quoted};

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
            out: format!("{}\n\n", format::HEADER),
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
        check_loads(&writer.out, &writer.context)?;
        Ok(writer.out)
    }
}

/// Reads `script` as `load` will, but runs nothing, so that a file which would be refused is not written.
fn check_loads(script: &str, context: &Context) -> Result<()> {
    let (mut checker, mut splitter) = (Checker::default(), Splitter::default());
    let name = Script::named("<session>");
    while let Some(lexed) = splitter.next(script) {
        context.charge_items(lexed.tokens.len())?;
        checker.check(&lexed, &name, context.math);
        let refused = checker.errors.first().cloned().or_else(|| {
            checker.checked.ops.iter().find_map(|op| match &op.kind {
                OpKind::Solve(call) => call.validate(context).err(),
                _ => None,
            })
        });
        match refused {
            Some(error) if error.stop.is_some() => return Err(error.within(&name.source(&lexed))),
            Some(error) => {
                let message = "nothing is saved, since `load` would refuse a part of it";
                return Err(Diagnostic::new(message).noting(error.within(&name.source(&lexed))));
            }
            None => {}
        }
    }
    Ok(())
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
}

/// Adds the literal `@path`s of `ops`.
fn files_of<'a>(ops: &'a [Op], found: &mut Vec<&'a (Span, PathBuf)>) {
    for op in ops {
        match &op.kind {
            OpKind::Solve(call) => found.extend(&call.files),
            OpKind::Control(control) => control
                .0
                .blocks()
                .into_iter()
                .for_each(|block| files_of(block, found)),
            _ => {}
        }
    }
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.into())
}

/// A word that has the name and the effect of `definition`, and uses no other.
fn stub(definition: &Definition) -> String {
    let values = (0..definition.effect.inputs).map(|index| format!("_{index}"));
    let blocks = (definition.blocks.iter()).map(|block| block.0.of(&definition.source.text).into());
    let inputs = Vec::from_iter(values.chain(blocks));
    let body = match definition.effect.outputs {
        Some(outputs) => "0 ".repeat(outputs),
        None => "while { true } { } ".into(),
    };
    let (name, inputs) = (definition.name(), inputs.join(" "));
    format!("def {name}({inputs}) {{ {body}}}  # defined in full below")
}
