//! The different values that a column is compared with, and the kind of column that they suggest.

use rustc_hash::FxHashMap;

use super::domain::Domain;
use super::draft::{Comparison, Literal, Sheaf};
use super::notation::quoted;
use crate::solvers::partitions::axis::Kind;
use crate::solvers::partitions::error::{Error, cited};
use crate::solvers::partitions::poller::{Paced, Poller};
use crate::solvers::partitions::value::{CURRENCIES, Habits, Value, is_percentage};

/// A literal, with the first comparison that has it.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    sheaf: &'a Sheaf,
    first: &'a Comparison,
}

impl Seen<'_> {
    pub fn spelling(&self) -> String {
        self.sheaf.spelling(*self.first)
    }

    pub fn value(&self, habits: &Habits) -> Result<Value, Error> {
        match self.sheaf.literal(*self.first) {
            Literal::Plain { digits, places } => Ok(Value::Number {
                digits: digits.into(),
                places: places.into(),
            }),
            Literal::Spelled(text) => habits.read(text).map_err(|doubt| {
                Error::at(self.sheaf.span(*self.first), doubt.message).help(doubt.help)
            }),
        }
    }

    /// An error that reads "`literal` `problem`".
    pub fn fault(&self, problem: &str) -> Error {
        let message = format!("{} {problem}", cited(&self.spelling()));
        Error::at(self.sheaf.span(*self.first), message)
    }

    /// The spelling, unless it is that of a plain number.
    fn spelled(&self) -> &str {
        match self.sheaf.literal(*self.first) {
            Literal::Plain { .. } => "",
            Literal::Spelled(text) => text,
        }
    }

    fn currency(&self) -> Option<char> {
        self.spelled().chars().find(|c| CURRENCIES.contains(c))
    }
}

pub struct Literals<'a> {
    /// Each literal once, in order of appearance.
    pub seen: Vec<Seen<'a>>,
    /// For each comparison in turn, the position of its literal in `seen`.
    pub ids: Vec<u32>,
    /// The first comparison that needs the values to have an order.
    pub ordering: Option<Seen<'a>>,
}

impl<'a> Literals<'a> {
    pub fn of(sheaves: &'a [Sheaf], poller: &mut Poller) -> Paced<Self> {
        let count = sheaves.iter().map(|sheaf| sheaf.comparisons.len()).sum();
        let (mut seen, mut ids, mut ordering) = (Vec::new(), Vec::with_capacity(count), None);
        let (mut plain, mut spelled) = (FxHashMap::default(), FxHashMap::default());
        for sheaf in sheaves {
            for first in &sheaf.comparisons {
                poller.tick(20)?;
                let fresh = seen.len() as u32;
                let id = match sheaf.literal(*first) {
                    Literal::Plain { .. } => *plain.entry(first.plain_key()).or_insert(fresh),
                    Literal::Spelled(text) => *spelled.entry(text).or_insert(fresh),
                };
                if id == fresh {
                    seen.push(Seen { sheaf, first });
                }
                if ordering.is_none() && first.op().orders() {
                    ordering = Some(Seen { sheaf, first });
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

    pub fn values(&self, habits: &Habits, poller: &mut Poller) -> Result<Vec<Value>, Error> {
        let mut currency = None;
        let mut values = Vec::with_capacity(self.seen.len());
        for seen in &self.seen {
            poller.tick(100)?;
            let value = seen.value(habits)?;
            if let Some(symbol) = seen.currency().filter(|_| value != Value::Word)
                && *currency.get_or_insert(symbol) != symbol
            {
                return Err(seen.fault("is in another currency than the amounts above it"));
            }
            values.push(value);
        }
        Ok(values)
    }

    /// Whether the column holds percentages. Beside one, a bare `1` might mean 1% or 100%.
    pub fn are_percentages(&self, values: &[Value], domain: &Domain) -> Result<bool, Error> {
        let mut percentages = domain.has_percentages();
        for (seen, value) in self.seen.iter().zip(values) {
            let Some(is) = is_percentage(seen.spelled(), value) else {
                continue;
            };
            if *percentages.get_or_insert(is) != is {
                let problem = match is {
                    true => "is a percentage, but its column has numbers that are not",
                    false => "is no percentage, but its column has numbers that are",
                };
                return Err(seen.fault(problem).help(ALL_PERCENTAGES));
            }
        }
        Ok(percentages == Some(true))
    }

    /// The widest kind that holds the values of an undeclared column.
    pub fn suggested_kind(&self, name: &str, values: &[Value]) -> Result<Kind, Error> {
        let mut kinds = values.iter().map(Kind::of);
        let ordered = kinds.clone().find(|&kind| kind != Kind::Words);
        match ordered {
            Some(kind) if self.ordering.is_some() || kinds.all(|other| other == kind) => Ok(kind),
            _ => {
                let words = self.seen.iter().zip(values);
                let mut words = words.filter(|(_, value)| **value == Value::Word);
                words.try_for_each(|(seen, _)| check_word(name, seen))?;
                Ok(Kind::Words)
            }
        }
    }
}

/// Refuses to take as a choice what was more likely meant as something else.
fn check_word(name: &str, seen: &Seen) -> Result<(), Error> {
    let text = seen.spelling().to_lowercase();
    let (problem, advice) = if text.starts_with('#') && text.ends_with(['!', '?']) || text == "#n/a"
    {
        ("is a spreadsheet's error", "mend the cell")
    } else if text == "any" {
        (
            "may be a choice, or stand for any value",
            "write - for any value",
        )
    } else if text.starts_with("not(") {
        ("may be a choice, or a negation", "write != for a negation")
    } else if !text.contains(char::is_alphabetic) && text.contains(char::is_numeric) {
        ("is not a number, a day or a word", SPELLINGS)
    } else if text.contains([',', ';']) {
        ("may be one choice or several", "write | between choices")
    } else {
        return Ok(());
    };
    let name = quoted(name, false);
    let help = format!("{advice}; or, to take it as it is, give --domain \"{name}=text\"");
    Err(seen.fault(problem).help(help))
}

pub const ALL_PERCENTAGES: &str =
    "write % after all of a column's numbers or none, in --domain too";

pub const SPELLINGS: &str =
    "write numbers with no unit, a range as 1..5 or >=1, a day as 2024-12-31, and - for any value";
