//! Sets of a column's cells, written back as conditions and as examples.

use std::borrow::Cow;

use dashu_base::DivEuclid;
use dashu_int::IBig;

use super::axis::{Axis, Choice, End, Origin, ValueKind};
use super::boxes::{Run, complement, hull};
use super::constant::{Suffix, fold, ten_to, value_text};
use super::temporal;

/// How many choices a description spells out.
const FEW_WORDS: usize = 12;

/// Where a condition is to be read back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConditionSyntax {
    /// After a column's name: `tier=gold|'rose gold'`.
    Constraint,
    /// In a table's cell: `gold|rose gold`.
    Cell,
    /// In a DMN model: `"gold", "rose gold"`.
    Feel,
}

/// Whether a rule or a cell stands for no constraint at all.
pub fn is_wildcard(text: &str) -> bool {
    text.len() <= 3 && matches!(text, "" | "-" | "*" | "–" | "—" | "−")
}

/// A name or a choice as it must be written to be read back.
pub fn quoted(text: &str, notation: ConditionSyntax) -> Cow<'_, str> {
    let plain = |c: char| {
        c.is_alphanumeric()
            || "_-+./".contains(c)
            || (notation == ConditionSyntax::Cell && c == ' ')
    };
    let is_keyword = |word: &str| {
        ["and", "or", "not", "otherwise", "else"]
            .iter()
            .any(|it| word.eq_ignore_ascii_case(it))
    };
    let special = is_wildcard(text) || text.contains("..") || text.split(' ').any(is_keyword);
    match text.chars().all(plain) && !special {
        true => text.into(),
        false => in_quotes(text).into(),
    }
}

fn in_quotes(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

impl Choice {
    fn written(&self, notation: ConditionSyntax) -> String {
        let text = self.text.as_str();
        let could_be_value = || {
            text.starts_with(|c: char| c.is_ascii_digit())
                || ["null", "true", "false"].contains(&text)
        };
        match (notation, self.is_quoted) {
            (ConditionSyntax::Feel, true) => {
                format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            (_, true) if could_be_value() => in_quotes(text),
            _ => quoted(text, notation).into(),
        }
    }
}

impl Axis {
    /// Its domain in words, such as `integers 0..150`.
    pub fn domain(&self) -> String {
        match self.kind() {
            ValueKind::Words if self.words.is_empty() => return "anything".into(),
            ValueKind::Words if !self.listed => {
                return format!("{} or anything else", self.first_choices(self.words.len()));
            }
            _ if self.listed => return self.first_choices(self.cells()),
            _ => {}
        }
        let (noun, null) = (
            self.kind().noun(),
            if self.has_null { " or null" } else { "" },
        );
        let stretches = self.stretches(self.ordered()).into_iter();
        let ranges =
            stretches.map(|run| self.interval(self.stated_ends(run), ConditionSyntax::Cell));
        match ranges.collect::<Vec<_>>().join("|").as_str() {
            "-" => format!("all {noun}s{null}"),
            ranges => format!("{noun}s {ranges}{null}"),
        }
    }

    /// For an inferred domain, a narrower declaration that may have been meant, such as `n=int`.
    pub fn narrower(&self) -> Option<String> {
        let domain = match self.kind() {
            _ if *self.origin() != Origin::Inferred || self.listed => return None,
            ValueKind::Reals if self.places == 0 => "int".into(),
            ValueKind::Words if (2..=FEW_WORDS).contains(&self.words.len()) => self.choices(
                &[Run::new(0, self.words.len() as i32)],
                ConditionSyntax::Constraint,
            ),
            _ => return None,
        };
        Some(format!(
            "{}={domain}",
            quoted(self.name(), ConditionSyntax::Constraint)
        ))
    }

    fn text(&self, value: &IBig, places: usize, notation: ConditionSyntax) -> String {
        let mut text = value_text(self.kind(), value, places);
        match self.suffix {
            Suffix::Percent => text.push('%'),
            Suffix::Zone(offset) if offset.seconds() == 0 => text.push('Z'),
            Suffix::Zone(offset) => {
                let (sign, minutes) = (
                    if offset.is_negative() { '-' } else { '+' },
                    offset.seconds().abs() / 60,
                );
                text += &format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60);
            }
            _ => {}
        }
        match temporal::feel_function(self.kind()) {
            Some(function) if notation == ConditionSyntax::Feel => {
                format!("{function}(\"{text}\")")
            }
            _ => text,
        }
    }

    fn comparison(&self, end: &End, sign: char, notation: ConditionSyntax) -> String {
        let equal = if end.closed { "=" } else { "" };
        format!(
            "{sign}{equal}{}",
            self.text(&end.value, self.places, notation)
        )
    }

    fn interval(&self, ends: [Option<End>; 2], notation: ConditionSyntax) -> String {
        let text = |end: &End| self.text(&end.value, self.places, notation);
        match ends {
            [None, None] => "-".into(),
            [Some(low), None] => self.comparison(&low, '>', notation),
            [None, Some(high)] => self.comparison(&high, '<', notation),
            [Some(low), Some(high)] if low.value == high.value => text(&low),
            [Some(low), Some(high)] => {
                let range = format!("{}..{}", text(&low), text(&high));
                match (low.closed, high.closed) {
                    (true, true) if notation == ConditionSyntax::Feel => format!("[{range}]"),
                    (true, true) => range,
                    (true, false) => format!("[{range})"),
                    (false, true) => format!("({range}]"),
                    (false, false) => format!("({range})"),
                }
            }
        }
    }

    /// The ends of a run that the domain does not imply; both, if it is a single value.
    fn needed_ends(&self, run: Run) -> [Option<End>; 2] {
        let (single, [low, high]) = (self.is_one_value(run), self.ends(run));
        [
            low.filter(|_| single || run.start > 0),
            high.filter(|_| single || run.end < self.ordered().end),
        ]
    }

    fn choices(&self, set: &[Run], notation: ConditionSyntax) -> String {
        let cells = set.iter().flat_map(|run| run.start..run.end);
        either(
            cells.map(|cell| self.example(Run::new(cell, cell + 1), notation)),
            notation,
        )
    }

    fn first_choices(&self, count: usize) -> String {
        let first = self.choices(
            &[Run::new(0, count.min(FEW_WORDS) as i32)],
            ConditionSyntax::Cell,
        );
        match count.saturating_sub(FEW_WORDS) {
            0 => first,
            rest => format!("{first}, {rest} more"),
        }
    }

    /// A set of cells as a decision table's cell, such as `-`, `[1..5)` or `!=gold`.
    pub(super) fn condition(&self, set: &[Run], notation: ConditionSyntax) -> String {
        let whole = self.whole();
        if set == [whole] {
            return "-".into();
        }
        let others = complement(set, whole);
        let is_unequal = match self.is_choice() {
            true => !self.listed && hull(set).end == whole.end,
            false => {
                (set.len() > 1 || set == [self.ordered()])
                    && others.iter().all(|&run| self.is_one_value(run))
            }
        };
        if is_unequal {
            return match (self.choices(&others, notation), notation) {
                (choices, ConditionSyntax::Feel) => format!("not({choices})"),
                (choices, _) => format!("!={choices}"),
            };
        } else if self.is_choice() {
            return self.choices(set, notation);
        }
        let runs = set
            .iter()
            .map(|run| run.and(self.ordered()))
            .filter(|run| !run.is_empty());
        let intervals = runs.map(|run| self.interval(self.needed_ends(run), notation));
        let null = (hull(set).end > self.ordered().end).then(|| "null".into());
        either(intervals.chain(null), notation)
    }

    /// A set of cells as constraints, such as `a>=1 a<5`; none if it is every cell.
    pub(super) fn constraints(&self, set: &[Run]) -> Option<String> {
        if set == [self.whole()] {
            return None;
        }
        let notation = ConditionSyntax::Constraint;
        let name = quoted(self.name(), notation);
        if let (&[run], false) = (set, self.is_choice())
            && self.ordered().holds(run)
            && let [Some(low), Some(high)] = self.needed_ends(run)
            && low.value != high.value
        {
            let (low, high) = (
                self.comparison(&low, '>', notation),
                self.comparison(&high, '<', notation),
            );
            return Some(format!("{name}{low} {name}{high}"));
        }
        let condition = self.condition(set, notation);
        let equals = if condition.starts_with(['<', '>', '!']) {
            ""
        } else {
            "="
        };
        Some(format!("{name}{equals}{condition}"))
    }

    /// A value in `run`, near a bound that some constraint names.
    pub(super) fn example(&self, run: Run, notation: ConditionSyntax) -> String {
        if self.kind() == ValueKind::Words {
            let word = self.words.get(run.start as usize);
            return word.map_or_else(|| self.unseen_word(), |word| word.written(notation));
        }
        let run = run.and(self.ordered());
        if run.is_empty() {
            return "null".into();
        }
        let endless = run.start == 0 && self.stated_ends(run)[0].is_none();
        let cell = match endless {
            true if run == self.ordered() => run.end / 2,
            true => run.end - 1,
            false => run.start,
        };
        let [low, high] = self.ends(Run::new(cell, cell + 1));
        let unit = ten_to(self.places);
        let value = match (
            low.as_ref().filter(|_| !endless || run == self.ordered()),
            &high,
        ) {
            (None, None) => IBig::ZERO,
            (Some(end), _) | (None, Some(end)) if end.closed => {
                return self.text(&end.value, self.places, notation);
            }
            (None, Some(high)) => (&high.value - 1u8).div_euclid(&unit) * &unit,
            (Some(low), _) => ((&low.value).div_euclid(&unit) + 1u8) * &unit,
        };
        match (low, high) {
            // The nearest whole number is outside the cell, so its middle will do.
            (Some(low), Some(high)) if value <= low.value || value >= high.value => {
                self.text(&((low.value + high.value) * 5u8), self.places + 1, notation)
            }
            _ => self.text(&value, self.places, notation),
        }
    }

    fn unseen_word(&self) -> String {
        let words = self.words.iter().map(|word| fold(&word.text));
        let alike = words.filter(|word| word.starts_with("other"));
        let longest = alike.map(|word| word.len()).max();
        format!("{:_<1$}", "other", longest.map_or(0, |length| length + 1))
    }
}

fn either(options: impl Iterator<Item = String>, notation: ConditionSyntax) -> String {
    let separator = if notation == ConditionSyntax::Feel {
        ", "
    } else {
        "|"
    };
    options.collect::<Vec<_>>().join(separator)
}
