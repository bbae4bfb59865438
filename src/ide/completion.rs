//! The ways to finish the token that is being typed. The REPL and the editor both show them.

use std::path::{Path, is_separator};

use super::{CursorContext, Expected, Subject};
use crate::check::{Meaning, Scope};
use crate::commands::settings::SETTINGS;
use crate::commands::{self, Action, Command, SessionCommand};
use crate::host::locate;
use crate::syntax::{is_name, split_number};
use crate::value::{UnitEntry, write_quoted};

/// The most of the user's names, and of a folder's files, that are offered.
const MAX_OFFERED: usize = 200;

/// One way to finish a token.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// What replaces the code from the start of the completion to the cursor.
    pub text: String,
    /// What it is; `None` for a path or for one of a fixed few values.
    pub subject: Option<Subject>,
}

/// The ways to finish a token, in alphabetical order.
#[derive(Clone, Debug)]
pub struct Completions {
    /// Where the code that they replace starts.
    pub start: usize,
    /// Those that begin with what has been typed.
    pub candidates: Vec<Candidate>,
}

/// Gathers the candidates that begin with `typed`.
struct Collector<'a> {
    typed: &'a str,
    slots: usize,
    candidates: Vec<Candidate>,
}

impl CursorContext<'_> {
    /// What can be typed here, given the names in `scope`. Paths start from `folder`.
    pub fn completions(&self, scope: &Scope, folder: &Path) -> Completions {
        let mut found = Collector {
            typed: self.typed,
            slots: self.slots,
            candidates: Vec::new(),
        };
        let is_word = |subject: &Subject| matches!(subject, Subject::Word(_) | Subject::Keyword(_));
        match self.expected {
            Expected::Nothing => {}
            Expected::Argument(command) => self.argument(command, scope, folder, &mut found),
            Expected::Text => {
                found.paths(Path::new(""));
                if found.candidates.is_empty() {
                    found.units();
                }
            }
            Expected::Statement | Expected::Code if split_number(self.typed).is_some() => {
                found.units()
            }
            Expected::Variable => found.variables("", &self.locals, scope),
            Expected::Solver => {
                found.built_in(|it| matches!(it, Subject::Command(it) if it.is_solver()))
            }
            Expected::Field(solver) => found.fields(solver),
            Expected::Game if scope.find("play").is_none() => {
                found.built_in(|it| matches!(it, Subject::Command(it) if it.is_game()))
            }
            Expected::Statement | Expected::Code | Expected::Game => {
                found.own("", scope, |_| true);
                found.variables("", &self.locals, &Scope::default());
                found.built_in(is_word);
                if let Expected::Statement = self.expected {
                    found.built_in(|subject| matches!(subject, Subject::Command(_)));
                }
            }
        }
        // The sort is stable, so a user's name stays ahead of the built-in word that it hides.
        found.candidates.sort_by(|a, b| a.text.cmp(&b.text));
        found.candidates.dedup_by(|a, b| a.text == b.text);
        Completions {
            start: self.start + self.typed.len() - found.typed.len(),
            candidates: found.candidates,
        }
    }

    fn argument(&self, command: &Command, scope: &Scope, folder: &Path, found: &mut Collector) {
        let mut option = self.arguments.last().copied();
        if let Some((name, value)) = found
            .typed
            .split_once('=')
            .filter(|_| self.typed.starts_with("--"))
        {
            (option, found.typed) = (Some(name), value);
        }
        let flag = option.and_then(|option| Subject::flag(command, option.strip_prefix("--")?));
        if let Some(path) = found.typed.strip_prefix('@') {
            found.typed = path;
            if !path.starts_with('$') {
                return found.paths(folder);
            }
        }
        if found.typed.starts_with('$') {
            return found.variables("$", &self.locals, scope);
        }
        match (flag, command.action, self.arguments.as_slice()) {
            (Some(Subject::Flag(flag)), ..) if !flag.value.is_empty() => {
                found.values(flag.choices())
            }
            (_, Action::Session(SessionCommand::Load | SessionCommand::Save), _)
                if !found.typed.starts_with('-') =>
            {
                found.paths(folder)
            }
            (_, Action::Session(SessionCommand::Help), []) => {
                found.own("", scope, |_| true);
                found.built_in(|_| true);
            }
            (_, Action::Session(SessionCommand::Set), []) => {
                found.built_in(|subject| matches!(subject, Subject::Setting(_)));
            }
            (_, Action::Session(SessionCommand::Set), [name]) => {
                let chosen = SETTINGS
                    .iter()
                    .filter(|it| it.name.eq_ignore_ascii_case(name));
                found.values(chosen.flat_map(|setting| setting.choices).copied());
            }
            _ => command.all_flags().for_each(|flag| {
                found.add(&format!("--{}", flag.name), Some(Subject::Flag(flag)));
            }),
        }
    }
}

impl Collector<'_> {
    /// Adds something built in, which matches in any letter case.
    fn add(&mut self, text: &str, subject: Option<Subject>) {
        if text
            .get(..self.typed.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(self.typed))
        {
            self.candidates.push(Candidate {
                text: text.into(),
                subject,
            });
        }
    }

    fn built_in(&mut self, wanted: impl Fn(&Subject) -> bool) {
        for (name, subject) in Subject::built_in().filter(|(_, subject)| wanted(subject)) {
            self.add(name, Some(subject));
        }
    }

    fn values(&mut self, values: impl Iterator<Item = &'static str>) {
        values.for_each(|value| self.add(value, None));
    }

    fn own(&mut self, sigil: &str, scope: &Scope, wanted: impl Fn(&Meaning) -> bool) {
        let typed = &self.typed[sigil.len()..];
        let slots = self.slots;
        let names = scope.iter().rev().skip_while(|(slot, ..)| *slot >= slots);
        let names = names.filter(|(_, name, meaning)| name.starts_with(typed) && wanted(meaning));
        for (_, name, meaning) in names.take(MAX_OFFERED) {
            self.add(&[sigil, name].concat(), Some(Subject::own(name, meaning)));
        }
    }

    fn variables(&mut self, sigil: &str, locals: &[&str], scope: &Scope) {
        for &name in locals.iter().filter(|name| is_name(name)) {
            self.add(
                &[sigil, name].concat(),
                Some(Subject::Variable(name.into())),
            );
        }
        self.own(sigil, scope, |meaning| matches!(meaning, Meaning::Variable));
    }

    /// Adds the units that start as the typed token ends. Letter case matters in them.
    fn units(&mut self) {
        let start = self.typed.trim_end_matches(char::is_alphabetic);
        let typed = &self.typed[start.len()..];
        let follows = |last: char| last.is_ascii_digit() || "\"*/)".contains(last);
        if typed.is_empty() || !start.ends_with(follows) {
            return;
        }
        // Every unit has every prefix, so one is offered only once its name has been started.
        for unit in UnitEntry::all() {
            let bare = unit.names.split(' ').map(String::from);
            let prefixed = unit.spellings(30).filter(|_| typed.chars().count() > 1);
            for name in bare.chain(prefixed).filter(|name| name.starts_with(typed)) {
                self.add(&[start, &name].concat(), Some(Subject::Unit(unit)));
            }
        }
    }

    /// Adds the fields of one solver, if that is `known`, and otherwise those of all.
    fn fields(&mut self, known: Option<&'static Command>) {
        for command in commands::all().filter(|it| known.is_none_or(|known| known.name == it.name))
        {
            for field in command.all_fields() {
                self.add(
                    &format!(".{}", field.name),
                    Some(Subject::Field(command, field)),
                );
            }
        }
    }

    /// Adds the files of the folder that has been typed, in quotes where they need them.
    fn paths(&mut self, from: &Path) {
        let path = self.typed.trim_start_matches('"');
        let (folder, start) = path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1));
        let entries = locate(&from.join("."), folder)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let names =
            entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry)));
        let is_hidden = |name: &str| start.is_empty() && name.starts_with('.');
        let names = names.filter(|(name, _)| name.starts_with(start) && !is_hidden(name));
        for (name, entry) in names.take(MAX_OFFERED) {
            let is_folder = entry.path().is_dir();
            let mut text = [folder, &name, if is_folder { "/" } else { "" }].concat();
            let is_plain = |next: char| next.is_alphanumeric() || "/._-~+".contains(next);
            if self.typed.starts_with('"') || !text.chars().all(is_plain) {
                let path = std::mem::take(&mut text);
                write_quoted(&mut text, &path);
                // A folder's quotes stay open for the rest of the path.
                text.truncate(text.len() - usize::from(is_folder));
            }
            self.candidates.push(Candidate {
                text,
                subject: None,
            });
        }
    }
}
