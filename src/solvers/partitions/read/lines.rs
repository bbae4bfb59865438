//! Partitions written one a line, as constraints: `a>3 b<=5`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::domain::{CONTEST_TOP, Declaration};
use super::draft::{Batch, Literal, Sheaf};
use super::notation::{Cursor, Word, is_space, is_wildcard};
use crate::input::located_lines;
use crate::solvers::partitions::error::{Error, cited};
use crate::solvers::partitions::poller::Poller;
use crate::solvers::partitions::value::{Habits, fold_name};

/// The lines of `text` that hold a partition, trimmed, each with its offset.
fn rule_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    located_lines(text).filter_map(|(start, line)| {
        let end = start + line.len();
        let line = line.trim_start_matches(is_space);
        let holds_rule = !line.is_empty() && !line.starts_with('#');
        holds_rule.then(|| (end - line.len(), line.trim_end_matches(is_space)))
    })
}

/// Whether an undeclared column of this name holds the contest's integers.
pub fn is_contest_name(name: &str) -> bool {
    matches!(name.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

pub struct Reader<'a> {
    pub declared: &'a [Declaration],
    /// The contest's count of columns.
    pub count: Option<usize>,
    pub habits: Habits,
}

/// A column's place in its batch, and whether it holds the contest's integers.
type Slot = (usize, bool);

impl Reader<'_> {
    pub fn read(
        &self,
        text: &str,
        stretch: Range<usize>,
        poller: &mut Poller,
    ) -> Result<Batch, Error> {
        let mut batch = Batch {
            habits: self.habits,
            ..Batch::default()
        };
        let mut by_spelling = FxHashMap::<String, Slot>::default();
        let mut by_key = FxHashMap::default();
        for (offset, line) in rule_lines(&text[stretch.clone()]) {
            batch.starts.push((stretch.start + offset) as u32);
            let mut cursor = Cursor::line(line, stretch.start + offset);
            while !is_wildcard(line) && cursor.more() {
                poller.tick(40)?;
                let name = cursor.word("a column's name")?;
                let Some(op) = cursor.operator() else {
                    return Err(cursor
                        .expected("= != < <= > or >=")
                        .help("a constraint looks like age>=18; a decision table needs --table"));
                };
                let (index, contest) = match by_spelling.get(&*name.text) {
                    Some(&slot) => slot,
                    None => {
                        let slot = self.slot(&name, &mut by_key, &mut batch)?;
                        by_spelling.insert(name.text.to_string(), slot);
                        slot
                    }
                };
                let sheaf = &mut batch.columns[index].1;
                let first = sheaf.comparisons.len();
                cursor.condition(op, &mut |link, op, value| {
                    sheaf.push(link, op, &value, &mut batch.habits);
                })?;
                if contest {
                    check_contest_values(&name.text, sheaf, first)?;
                }
            }
        }
        Ok(batch)
    }

    #[cold]
    fn slot(
        &self,
        name: &Word,
        by_key: &mut FxHashMap<String, Slot>,
        batch: &mut Batch,
    ) -> Result<Slot, Error> {
        let key = fold_name(&name.text);
        if let Some(&slot) = by_key.get(&key) {
            return Ok(slot);
        }
        let fault = |message| Error::at(name.span.clone(), message);
        let bare = name.span.len() == name.text.len();
        if bare
            && !name
                .text
                .starts_with(|c: char| c.is_alphabetic() || c == '_')
        {
            let message = format!("{} is not a column's name", cited(&name.text));
            return Err(fault(message).help("the name comes first, as in age>=18 age<65"));
        }
        let contest = is_contest_name(&key) && self.declared.iter().all(|d| d.key != key);
        if let Some(count) = self.count
            && contest
            && usize::from(key.as_bytes()[0] - b'a') >= count
        {
            let message = format!("there is no column `{key}`: the column count is {count}");
            return Err(fault(message));
        }
        super::check_columns(batch.columns.len() + 1, &name.span)?;
        let slot = (batch.columns.len(), contest);
        batch
            .columns
            .push((name.text.to_string(), Sheaf::default()));
        by_key.insert(key, slot);
        Ok(slot)
    }
}

fn check_contest_values(name: &str, sheaf: &Sheaf, first: usize) -> Result<(), Error> {
    for &comparison in &sheaf.comparisons[first..] {
        let (integer, kind) = match sheaf.literal(comparison) {
            Literal::Plain { digits, places: 0 } => (Some(digits), "int"),
            Literal::Plain { .. } => (None, "real"),
            Literal::Spelled(text) if text.contains(char::is_alphabetic) => (None, "text"),
            Literal::Spelled(text) => (text.parse().ok(), "real"),
        };
        if !integer.is_some_and(|integer| (0..=CONTEST_TOP).contains(&integer)) {
            let message = format!(
                "column `{name}` holds the integers 0 to {CONTEST_TOP}, as its name is one letter"
            );
            let help = format!("declare other values, as in --domain \"{name}={kind}\"");
            return Err(Error::at(sheaf.span(comparison), message).help(help));
        }
    }
    Ok(())
}
