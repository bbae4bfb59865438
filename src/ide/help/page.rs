//! What there is to say about each thing that has a name. `help` and the editor both show it.

use std::rc::Rc;

use super::topics::{TOPICS, Topic};
use crate::check::{Definition, Meaning, Scope};
use crate::commands::settings::{SETTINGS, Setting};
use crate::commands::{self, Command, Field, Flag};
use crate::syntax::KEYWORDS;
use crate::value::{Prefixes, UnitEntry};
use crate::words::{self, Example, Word};

/// Something that has a name and a page of help.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A built-in word.
    Word(&'static Word),
    /// An entry of [`KEYWORDS`].
    Keyword(&'static (&'static str, &'static str, &'static str)),
    /// A command.
    Command(&'static Command),
    /// An option of a command.
    Flag(&'static Flag),
    /// A field of a solver's result.
    Field(&'static Command, &'static Field),
    /// A setting.
    Setting(&'static Setting),
    /// A help topic.
    Topic(&'static Topic),
    /// A unit.
    Unit(&'static UnitEntry),
    /// A user's word.
    Definition(Rc<Definition>),
    /// A user's variable.
    Variable(Rc<str>),
}

/// The documentation of a [`Subject`], with no layout.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// How it is written.
    pub title: String,
    /// What it does. Code is in backquotes.
    pub paragraphs: Vec<String>,
    /// Headings, each over a list of terms and what they mean.
    pub lists: Vec<(&'static str, Vec<(String, &'static str)>)>,
    /// Code, and what it prints.
    pub examples: &'static [Example],
}

impl Subject {
    /// Everything built in that `help` knows by a plain name, with that name.
    pub fn built_in() -> impl Iterator<Item = (&'static str, Self)> {
        let words =
            words::all().flat_map(|word| word.names().map(move |name| (name, Self::Word(word))));
        words
            .chain(KEYWORDS.iter().map(|entry| (entry.0, Self::Keyword(entry))))
            .chain(commands::all().map(|entry| (entry.name, Self::Command(entry))))
            .chain(
                SETTINGS
                    .iter()
                    .map(|entry| (entry.name, Self::Setting(entry))),
            )
            .chain(TOPICS.iter().map(|entry| (entry.name, Self::Topic(entry))))
    }

    /// Everything that `name` can mean, the user's own meaning first. A field has its dot, and an
    /// option its dashes.
    pub fn named(name: &str, scope: &Scope) -> Vec<Self> {
        let own = scope
            .find(name)
            .map(|(_, meaning)| Self::own(name, meaning));
        let built_in = Self::built_in().filter(|(known, _)| known.eq_ignore_ascii_case(name));
        let parts = commands::all().flat_map(|command| {
            let field = name
                .strip_prefix('.')
                .and_then(|name| Self::field(command, name));
            field.or_else(|| Self::flag(command, name.strip_prefix("--")?))
        });
        own.into_iter()
            .chain(built_in.map(|(_, subject)| subject))
            .chain(parts)
            .chain(UnitEntry::find(name).map(Self::Unit))
            .collect()
    }

    /// One of the user's names.
    pub fn own(name: &str, meaning: &Meaning) -> Self {
        match meaning {
            Meaning::Word(definition) => Self::Definition(definition.clone()),
            Meaning::Variable => Self::Variable(name.into()),
        }
    }

    /// The option of `command` that is called `name`, without its dashes.
    pub fn flag(command: &Command, name: &str) -> Option<Self> {
        let mut flags = command.all_flags();
        flags
            .find(|flag| flag.name.eq_ignore_ascii_case(name))
            .map(Self::Flag)
    }

    /// The field of `command` that is called `name`, without its dot.
    pub fn field(command: &'static Command, name: &str) -> Option<Self> {
        let field = command
            .all_fields()
            .find(|field| field.name.eq_ignore_ascii_case(name));
        field.map(|field| Self::Field(command, field))
    }

    /// The few words to show beside its name: an effect, or the arguments that it takes.
    pub fn detail(&self) -> String {
        match self {
            Self::Word(word) => format!("( {} )", word.effect),
            Self::Definition(definition) => format!("( {} )", definition.signature()),
            Self::Command(command) => command.usage.into(),
            Self::Flag(flag) => flag.value.into(),
            Self::Setting(setting) if setting.choices.is_empty() => "N".into(),
            Self::Setting(setting) => setting.choices.join("|"),
            Self::Keyword(_)
            | Self::Unit(_)
            | Self::Field(..)
            | Self::Topic(_)
            | Self::Variable(_) => String::new(),
        }
    }

    /// Its name, followed by its [`detail`](Self::detail).
    pub fn title(&self) -> String {
        let name = match self {
            Self::Word(word) => word.name.into(),
            Self::Keyword((_, form, _)) => (*form).into(),
            Self::Command(command) => command.name.into(),
            Self::Flag(flag) => format!("--{}", flag.name),
            Self::Field(command, field) => format!("({} ...) .{}", command.name, field.name),
            Self::Setting(setting) => format!("set {}", setting.name),
            Self::Topic(topic) => topic.name.into(),
            Self::Unit(unit) => unit.names.into(),
            Self::Definition(definition) => definition.name().into(),
            Self::Variable(name) => name.to_string(),
        };
        format!("{name} {}", self.detail()).trim_end().into()
    }

    /// Its documentation.
    pub fn page(&self) -> Page {
        let mut page = Page {
            title: self.title(),
            ..Page::default()
        };
        let text = match self {
            Self::Word(word) => {
                page.examples = word.examples;
                match word.aliases {
                    [] => word.doc.into(),
                    aliases => format!("{} Also written `{}`.", word.doc, aliases.join("` or `")),
                }
            }
            Self::Command(command) => {
                let flags = command
                    .all_flags()
                    .map(|flag| (Self::Flag(flag).title(), flag.doc));
                let fields = command
                    .all_fields()
                    .map(|field| (format!(".{}", field.name), field.doc));
                page.lists = vec![("Options", flags.collect()), ("Fields", fields.collect())];
                page.lists.retain(|(_, terms)| !terms.is_empty());
                page.examples = command.examples;
                format!("{}\n\n{}", command.summary, command.doc)
            }
            Self::Topic(topic) => {
                page.examples = topic.examples;
                topic.doc.into()
            }
            Self::Unit(unit) => {
                let definition = match unit.definition {
                    "" => String::new(),
                    definition => format!(" Its size is `{definition}`."),
                };
                let prefixes = match unit.prefixes {
                    Prefixes::None => "",
                    Prefixes::Metric => " It takes the SI's prefixes.",
                    Prefixes::Large => " It takes the prefixes from `k` up.",
                    Prefixes::Data => " It takes the prefixes from `k` and `Ki` up.",
                };
                [unit.doc, &definition, prefixes].concat()
            }
            Self::Keyword((name, _, doc)) => {
                page.examples = super::topics::keyword_examples(name);
                (*doc).into()
            }
            Self::Flag(Flag { doc, .. })
            | Self::Field(_, Field { doc, .. })
            | Self::Setting(Setting { doc, .. }) => (*doc).into(),
            Self::Definition(definition) => definition.comment().collect::<Vec<_>>().join("\n"),
            Self::Variable(_) => "A variable.".into(),
        };
        let paragraphs = text.split("\n\n").filter(|paragraph| !paragraph.is_empty());
        page.paragraphs = paragraphs
            .map(|paragraph| paragraph.replace('\n', " "))
            .collect();
        page
    }
}
