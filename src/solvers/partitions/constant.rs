//! The values that rules compare columns with.

use dashu_int::IBig;
use unicode_normalization::UnicodeNormalization;

use super::{ValueKind, temporal};
use crate::input::{Ambiguity, Conventions, Scalar, narrow};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constant {
    Ordered(Ordered),
    /// A choice, which has no order.
    Word,
    /// The missing value.
    Null,
}

/// A point on an axis: `digits / 10^places` of the unit that its kind counts in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ordered {
    pub kind: ValueKind,
    pub digits: IBig,
    pub places: usize,
    pub suffix: Suffix,
}

/// What is written with a value, and must be the same all down its column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Suffix {
    #[default]
    None,
    Percent,
    Currency(char),
    /// A time zone's offset.
    Zone(jiff::tz::Offset),
}

impl Ordered {
    pub fn new(kind: ValueKind, digits: impl Into<IBig>, places: usize) -> Self {
        Self {
            kind,
            digits: digits.into(),
            places,
            suffix: Suffix::None,
        }
    }
}

impl Constant {
    pub fn number(digits: impl Into<IBig>, places: usize) -> Self {
        Self::Ordered(Ordered::new(ValueKind::Reals, digits, places))
    }

    /// What a value with no quotes round it spells.
    pub fn read(spelling: &str, conventions: &Conventions) -> Result<Self, Ambiguity> {
        Ok(match conventions.read(spelling)? {
            Scalar::Date(date) => Self::Ordered(temporal::day(date)),
            Scalar::Number(number) => Self::Ordered(Ordered {
                suffix: match number.currency {
                    _ if number.is_percentage => Suffix::Percent,
                    sign => sign.map_or(Suffix::None, Suffix::Currency),
                },
                ..Ordered::new(ValueKind::Reals, number.digits, number.places)
            }),
            Scalar::Text if spelling == "null" => Self::Null,
            Scalar::Text => temporal::read(spelling).map_or(Self::Word, Self::Ordered),
        })
    }

    pub fn ordered(&self) -> Option<&Ordered> {
        match self {
            Self::Ordered(value) => Some(value),
            _ => None,
        }
    }

    /// The widest kind of column that holds it. Any kind holds `null`.
    pub fn kind(&self) -> Option<ValueKind> {
        match self {
            Self::Ordered(value) => Some(value.kind),
            Self::Word => Some(ValueKind::Words),
            Self::Null => None,
        }
    }

    /// The form in which two spellings of it are equal, unless it is a word or `null`.
    pub fn canonical(&self) -> Option<String> {
        (self.ordered()).map(|value| value_text(value.kind, &value.digits, value.places))
    }
}

/// The form in which two spellings of one choice are equal.
pub fn fold(text: &str) -> String {
    let lower = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => narrow(text).to_lowercase().nfc().collect(),
    };
    match lower.contains(char::is_whitespace) {
        true => lower.split_whitespace().collect::<Vec<_>>().join(" "),
        false => lower,
    }
}

/// The form in which two spellings of one column's name are equal.
pub fn fold_name(name: &str) -> String {
    fold(name).replace(' ', "_")
}

pub fn ten_to(power: usize) -> IBig {
    match 10u64.checked_pow(power as u32) {
        Some(small) => small.into(),
        None => IBig::from(10).pow(power),
    }
}

/// `digits / 10^places`, with all its places.
pub fn decimal_text(digits: &IBig, places: usize) -> String {
    let text = digits.to_string();
    if places == 0 {
        return text;
    }
    let (sign, text) = text.split_at(usize::from(text.starts_with('-')));
    let text = format!("{text:0>width$}", width = places + 1);
    let (whole, fraction) = text.split_at(text.len() - places);
    format!("{sign}{whole}.{fraction}")
}

/// A value of an ordered kind, with no trailing zeros.
pub fn value_text(kind: ValueKind, digits: &IBig, places: usize) -> String {
    match (kind, places) {
        (ValueKind::Integers | ValueKind::Reals, 0) => digits.to_string(),
        (ValueKind::Integers | ValueKind::Reals, _) => {
            let text = decimal_text(digits, places);
            text.trim_end_matches('0').trim_end_matches('.').into()
        }
        _ => temporal::text(kind, digits, places),
    }
}
