//! The text that the rules were read from, and places in it.

use std::cell::OnceCell;

use crate::commands::Literal;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::{InputError, LineIndex};
use crate::solvers::partitions::Table;
use crate::value::{List, Value};

/// A line that marks a text as a decision table. It goes last, so that line numbers do not change.
pub const TABLE_MARK: &str = "\n# decision table";

/// How the user's own tool refers to a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    /// `#0`, among the arguments.
    Position,
    /// `line 4`, in a file.
    Line,
    /// `row 4`, in a workbook.
    Row,
    /// `rule 1`, in a DMN table.
    Rule,
}

/// Literals taken as one text, each followed by a separator of one byte.
#[derive(Default)]
pub struct JoinedLiterals(Vec<(usize, Literal)>);

impl JoinedLiterals {
    pub fn new(literals: impl IntoIterator<Item = Literal>) -> Self {
        let mut next = 0;
        let placed = literals.into_iter().map(|literal| {
            let start = next;
            next += Self::text_of(&literal).len() + 1;
            (start, literal)
        });
        Self(placed.collect())
    }

    /// An argument with nothing in it is a rule with no constraint.
    fn text_of(literal: &Literal) -> &str {
        let is_blank = literal.file().is_none() && literal.text().trim().is_empty();
        if is_blank { "-" } else { literal.text() }
    }

    pub fn texts(&self) -> Vec<&str> {
        self.0.iter().map(|part| Self::text_of(&part.1)).collect()
    }

    fn at(&self, offset: usize) -> Option<&(usize, Literal)> {
        self.0.get(
            self.0
                .partition_point(|part| part.0 <= offset)
                .checked_sub(1)?,
        )
    }

    /// The error, pointing into whichever literal holds the fault.
    pub fn locate(&self, mut error: InputError) -> Diagnostic {
        let Some((start, literal)) = self.at(error.span.start) else {
            return error.into();
        };
        let text = literal.text();
        if literal.file().is_none()
            && has_extension(
                text,
                &["csv", "tsv", "txt", "md", "dmn", "xlsx", "xls", "ods"],
            )
        {
            error = error.help(format_args!("to read a file, write `@{text}`"));
        }
        let inside = |offset: usize| text.floor_char_boundary(offset - start);
        literal.locate(
            inside(error.span.start)..inside(error.span.end),
            error.into(),
        )
    }
}

pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = std::path::Path::new(path).extension().unwrap_or_default();
    extensions
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
}

/// The rules as they were given.
pub struct RuleText {
    pub parts: JoinedLiterals,
    /// The text, if it is not just the one literal: random rules, a sheet, or a table's rows joined.
    pub made: Option<String>,
    pub numbering: Numbering,
    /// The contest's count of columns.
    pub count: Option<usize>,
    /// The name of the workbook's sheet.
    pub sheet: Option<String>,
    /// Whether only its file's name or kind says that it is a decision table.
    pub needs_mark: bool,
    pub has_picked_inputs: bool,
    pub index: OnceCell<LineIndex>,
}

impl RuleText {
    /// All of it, unless it is several texts of constraints.
    pub fn whole(&self) -> &str {
        let only = self.parts.0.first().map_or("", |part| part.1.text());
        self.made.as_deref().unwrap_or(only)
    }

    /// The rest of the line from `offset`.
    pub fn line_at(&self, offset: usize) -> &str {
        let rest = match (&self.made, self.parts.at(offset)) {
            (None, Some((start, literal))) => &JoinedLiterals::text_of(literal)[offset - start..],
            _ => &self.whole()[offset..],
        };
        rest.split(['\r', '\n']).next().unwrap_or_default().trim()
    }

    /// The line, from 1, of an offset.
    pub fn line_number(&self, offset: usize) -> usize {
        self.index
            .get_or_init(|| LineIndex::new(self.whole()))
            .line_of(offset)
            + 1
    }

    /// The number that the user knows a rule by.
    pub fn label(&self, table: &Table, rule: usize) -> String {
        match self.numbering {
            Numbering::Position => format!("#{rule}"),
            Numbering::Rule => (rule + 1).to_string(),
            _ => self.line_number(table.offset(rule)).to_string(),
        }
    }

    /// The word that goes before such a number.
    pub fn noun(&self) -> Option<&'static str> {
        match self.numbering {
            Numbering::Position => None,
            Numbering::Line => Some("line"),
            Numbering::Row => Some("row"),
            Numbering::Rule => Some("rule"),
        }
    }

    /// `line 4`, `rules 4, 5 and 7`, `#0 and #2`.
    pub fn list(&self, table: &Table, rules: &[usize]) -> String {
        let mut labels: Vec<String> = rules.iter().map(|&rule| self.label(table, rule)).collect();
        let last = labels.pop().unwrap_or_default();
        let (plural, others) = if labels.is_empty() {
            ("", String::new())
        } else {
            ("s", labels.join(", ") + " and ")
        };
        let noun = self
            .noun()
            .map_or_else(String::new, |noun| format!("{noun}{plural} "));
        noun + &others + &last
    }

    /// The whole text as an input that is read as this one was, with every rule on the same line.
    pub fn as_text(&self) -> Value {
        let text = self.whole();
        let text: Value = match self.needs_mark {
            true => [text.strip_suffix('\n').unwrap_or(text), TABLE_MARK, "\n"]
                .concat()
                .into(),
            false if text.contains('\n') => text.into(),
            false => format!("{text}\n").into(),
        };
        self.count
            .map_or(text.clone(), |count| Value::from_iter([count.into(), text]))
    }

    /// Constraints as a list of rules, after the contest's count if there is one.
    pub fn as_list(&self, table: &Table) -> Result<Value> {
        List::check_length(table.len())?;
        let rules = (0..table.len()).map(|rule| self.line_at(table.offset(rule)));
        let rules = rules.map(|rule| Value::from(if rule == "-" { "" } else { rule }));
        Ok(self
            .count
            .map(Value::from)
            .into_iter()
            .chain(rules)
            .collect())
    }
}
