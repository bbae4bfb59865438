//! The different values that a column is compared with, and the kind of column that they suggest.

use std::collections::HashMap;

use rustc_hash::FxHashMap;

use super::column::ValueSyntax;
use super::comparisons::{Comparison, Comparisons, Operand};
use crate::budget::Poller;
use crate::input::{Ambiguity, InputError, quote};
use crate::solvers::partitions::constant::{Constant, Suffix};
use crate::solvers::partitions::progress::{Polled, Progress};
use crate::solvers::partitions::{ConditionSyntax, Error, ValueKind, quoted};

pub const SPELLINGS: &str =
    "write numbers with no unit, a range as 1..5 or >=1, a day as 2024-12-31, and - for any value";

/// An operand, with the first comparison that has it.
#[derive(Clone, Copy)]
pub struct SeenOperand<'a> {
    batch: &'a Comparisons,
    first: &'a Comparison,
}

impl<'a> SeenOperand<'a> {
    pub fn operand(&self) -> Operand<'a> {
        self.batch.operand(*self.first)
    }

    pub fn fault(&self, problem: impl std::fmt::Display) -> Error {
        fault(self.first.offset, self.operand(), problem).into()
    }
}

/// An error that reads "`operand` `problem`".
pub fn fault(offset: u32, operand: Operand, problem: impl std::fmt::Display) -> InputError {
    let (start, spelling) = (offset as usize, operand.spelling());
    InputError::at(
        start..start + spelling.len(),
        format_args!("{} {problem}", quote(&spelling)),
    )
}

/// Adds the advice for `ambiguity` to an error about it.
pub fn explain_ambiguity(error: InputError, ambiguity: Ambiguity) -> Error {
    let advice = match ambiguity {
        Ambiguity::DecimalMark => "give --decimal point or --decimal comma",
        Ambiguity::OtherMark => {
            "write 1.5 for a number and 1|5 for either value, or give --decimal comma"
        }
        Ambiguity::DateOrder => "write 2024-12-31",
        Ambiguity::TooLong => "the limit is for each side of the point",
    };
    error
        .help(advice)
        .limit_if(ambiguity == Ambiguity::TooLong)
        .into()
}

pub struct Operands<'a> {
    /// Each operand once, in order of appearance.
    pub seen: Vec<SeenOperand<'a>>,
    /// For each comparison in turn, the position of its operand in `seen`.
    pub ids: Vec<u32>,
    /// The first comparison that needs the values to have an order.
    pub ordering: Option<SeenOperand<'a>>,
}

impl<'a> Operands<'a> {
    pub fn of(batches: &'a [Comparisons], poller: &mut Poller<Progress>) -> Polled<Self> {
        let count = batches.iter().map(|batch| batch.list.len()).sum();
        let (mut seen, mut ids, mut ordering) = (Vec::new(), Vec::with_capacity(count), None);
        let (mut plain, mut spelled) = (FxHashMap::default(), HashMap::new());
        for batch in batches {
            for first in &batch.list {
                poller.tick(20)?;
                let fresh = seen.len() as u32;
                let id = match batch.operand(*first) {
                    Operand::Plain(..) => *plain.entry(first.plain_key()).or_insert(fresh),
                    operand => *spelled.entry(operand).or_insert(fresh),
                };
                if id == fresh {
                    seen.push(SeenOperand { batch, first });
                }
                if ordering.is_none() && first.op().orders() {
                    ordering = Some(SeenOperand { batch, first });
                }
                ids.push(id);
            }
        }
        Ok(Self {
            seen,
            ids,
            ordering,
        })
    }

    pub fn values(
        &self,
        reading: &ValueSyntax,
        poller: &mut Poller<Progress>,
    ) -> Result<Vec<Constant>, Error> {
        let mut values = Vec::with_capacity(self.seen.len());
        for seen in &self.seen {
            poller.tick(100)?;
            let value = reading.value(seen.operand());
            values.push(value.map_err(|doubt| {
                explain_ambiguity(fault(seen.first.offset, seen.operand(), doubt), doubt)
            })?);
        }
        Ok(values)
    }

    /// What the column's values are written with, given what those of its domain are.
    pub fn suffix(&self, values: &[Constant], mut known: Option<Suffix>) -> Result<Suffix, Error> {
        let mut currency = None;
        for (seen, value) in self.seen.iter().zip(values) {
            if let Some(Suffix::Currency(sign)) = value.ordered().map(|value| value.suffix)
                && *currency.get_or_insert(sign) != sign
            {
                return Err(seen.fault("is in another currency than the amounts above it"));
            }
            let Some(own) = telling_suffix(value) else {
                continue;
            };
            return Err(match (own, *known.get_or_insert(own)) {
                (own, known) if own == known => continue,
                (Suffix::Percent, _) => seen
                    .fault("is a percentage, but its column has numbers that are not")
                    .help(ALL_PERCENTAGES),
                (_, Suffix::Percent) => seen
                    .fault("is no percentage, but its column has numbers that are")
                    .help(ALL_PERCENTAGES),
                _ => seen.fault("is not in the time zone of the rest of its column"),
            });
        }
        Ok(known.unwrap_or_default())
    }

    /// The widest kind that holds the values of an undeclared column.
    pub fn suggested_kind(
        &self,
        name: &str,
        values: &[Constant],
        reading: &ValueSyntax,
    ) -> Result<ValueKind, Error> {
        let mut kinds = values.iter().filter_map(Constant::kind);
        let ordered = kinds.clone().find(|&kind| kind != ValueKind::Words);
        if let Some(kind) =
            ordered.filter(|&kind| self.ordering.is_some() || kinds.all(|other| other == kind))
        {
            return Ok(kind);
        }
        for (seen, value) in self.seen.iter().zip(values) {
            match seen.operand() {
                Operand::Bare(text) if *value == Constant::Word => {
                    check_word(name, text, seen, reading)?
                }
                _ => {}
            }
        }
        Ok(ValueKind::Words)
    }
}

pub const ALL_PERCENTAGES: &str =
    "write % after all of a column's numbers or none, in --domain too";

/// The suffix that a value's column must have, if it tells. Beside `5%`, a bare `1` might mean 1% or
/// 100%, but 0 is the same either way.
pub fn telling_suffix(value: &Constant) -> Option<Suffix> {
    let value = value.ordered()?;
    match value.suffix {
        Suffix::None | Suffix::Currency(_)
            if value.kind == ValueKind::Reals && value.digits.is_zero() =>
        {
            None
        }
        Suffix::Currency(_) => Some(Suffix::None),
        suffix => Some(suffix),
    }
}

/// Refuses to take as a choice what was more likely meant as something else.
fn check_word(
    name: &str,
    text: &str,
    seen: &SeenOperand,
    reading: &ValueSyntax,
) -> Result<(), Error> {
    let is_spreadsheet_error =
        text.starts_with('#') && text.ends_with(['!', '?']) || text.eq_ignore_ascii_case("#n/a");
    let is_call = !reading.is_contest && text.contains("(\"") || text.starts_with("@\"");
    let (problem, advice) = if is_spreadsheet_error {
        (
            "is a spreadsheet's error, or a formula with no result",
            "mend the cell",
        )
    } else if text.eq_ignore_ascii_case("any") {
        (
            "may be a choice, or stand for any value",
            "write - for any value",
        )
    } else if is_call || !text.contains(char::is_alphabetic) && text.contains(char::is_numeric) {
        ("is not a number, a day or a word", SPELLINGS)
    } else if text.contains([',', ';']) {
        ("may be one choice or several", "write | between choices")
    } else {
        return Ok(());
    };
    Err(seen.fault(problem).help(or_as_it_is(advice, name)))
}

pub fn or_as_it_is(advice: &str, column: &str) -> String {
    let name = quoted(column, ConditionSyntax::Constraint);
    format!(
        "{advice}; or, to take it as it is, put it in single quotes or give --domain \"{name}=text\""
    )
}
