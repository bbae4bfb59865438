//! Units: products of powers of symbols, such as `kg*m/s^2`.

use std::fmt;
use std::rc::Rc;

use super::symbol::{Dimension, UnitSize, UnitSymbol};
use super::table::{BASES, CURRENCIES, UNITS, UnitEntry};
use crate::diagnostic::{Diagnostic, Result, near_misses, quote};
use crate::value::Number;
use crate::value::number::MathContext;

/// The highest power of a symbol.
pub(super) const MAX_POWER: i32 = 1000;

/// The longest spelling of a unit, which also bounds the nesting of its parentheses.
const MAX_BYTES: usize = 200;

/// A symbol, and its power.
pub(super) type Term = (Rc<UnitSymbol>, i32);

/// A unit, as it is written.
#[derive(Debug)]
pub struct Unit {
    pub(super) terms: Vec<Term>,
    pub(super) size: UnitSize,
}

impl Unit {
    /// The product of `terms`. In a product, a scale of temperature stands for its degree.
    pub(super) fn new(mut terms: Vec<Term>, math: MathContext) -> Result<Rc<Self>> {
        terms.retain(|(_, power)| *power != 0);
        terms.sort_by_key(|(symbol, power)| (*power < 0, !is_currency(symbol)));
        let (mut size, is_single) = (UnitSize::ONE, matches!(terms[..], [(_, 1)]));
        for (symbol, power) in &mut terms {
            if power.abs() > MAX_POWER {
                return Err(too_high());
            }
            if let Some((degree, _)) = temperature_scale(symbol).filter(|_| !is_single) {
                *symbol = Self::symbol(degree, math)?;
            }
            size = size.times(&symbol.size, *power, math)?;
        }
        Ok(Rc::new(Self { terms, size }))
    }

    /// Reads a unit such as `km/h`, `m^2`, `/s` or `W/(m*K)`.
    pub fn parse(text: &str, math: MathContext) -> Result<Rc<Self>> {
        let factors = factors(text).ok_or_else(|| {
            Diagnostic::new(format!("{} is not a unit", quote(text)))
                .help("units look like `km/h`, `m^2` or `kg*m/s^2`, and `help units` lists them")
        })?;
        let factors = factors.into_iter().filter(|(name, _)| *name != "1");
        let terms = factors.map(|(name, power)| Ok((Self::symbol(name, math)?, power)));
        Self::new(terms.collect::<Result<_>>()?, math)
    }

    pub(super) fn symbol(name: &str, math: MathContext) -> Result<Rc<UnitSymbol>> {
        UnitSymbol::find(name, math)?.ok_or_else(|| unknown(name))
    }

    /// Whether `text` is laid out as a unit is, though its names may be unknown.
    pub fn is_well_formed(text: &str) -> bool {
        let is_name = |name: &str| name.chars().all(is_in_name);
        factors(text).is_some_and(|factors| factors.iter().all(|(name, _)| is_name(name)))
    }

    /// The entries of the table that `text` is made of.
    pub fn entries(text: &str) -> impl Iterator<Item = &'static UnitEntry> {
        (factors(text).into_iter().flatten()).filter_map(|(name, _)| UnitEntry::find(name))
    }

    pub(super) fn dimension(&self) -> &Dimension {
        &self.size.dimension
    }

    /// Whether it measures what the base unit `base` does.
    pub(super) fn measures(&self, base: &str) -> bool {
        (BASES.iter().zip(self.dimension())).all(|(name, power)| *power == i32::from(*name == base))
    }

    /// Whether it is, or has as a factor, the unit whose main name is `name`.
    pub(super) fn has(&self, name: &str) -> bool {
        (self.terms.iter()).any(|(symbol, _)| symbol.entry.name() == name)
    }

    /// For `degC` and `degF`: the unit of a difference, and how far 0 is above absolute zero.
    pub(super) fn temperature_scale(&self) -> Option<(&'static str, Number)> {
        temperature_scale(&self.terms.first()?.0)
    }

    /// The currency that is written before the number.
    pub(super) fn currency(&self) -> Option<&'static str> {
        match self.terms.first()? {
            (symbol, 1) if is_currency(symbol) => Some(symbol.name),
            _ => None,
        }
    }

    /// The unit, and what it measures if that has a name: `` `km` (length) ``.
    pub(super) fn describe(&self, math: MathContext) -> Result<String> {
        for (measure, entries) in UNITS {
            for entry in *entries {
                if Self::symbol(entry.name(), math)?.size.dimension == *self.dimension() {
                    return Ok(format!("`{self}` ({measure})"));
                }
            }
        }
        Ok(format!("`{self}`"))
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, (symbol, power)) in self.terms.iter().enumerate() {
            match (index, power) {
                (_, ..0) => write!(f, "/{symbol}")?,
                (0, _) => write!(f, "{symbol}")?,
                _ => write!(f, "*{symbol}")?,
            }
            if power.abs() > 1 {
                write!(f, "^{}", power.abs())?;
            }
        }
        Ok(())
    }
}

pub(super) fn too_high() -> Diagnostic {
    Diagnostic::limit("this is past the limit of 1,000 on the power of a unit")
}

fn is_currency(symbol: &UnitSymbol) -> bool {
    symbol.name.starts_with(CURRENCIES)
}

fn is_in_name(character: char) -> bool {
    character.is_alphabetic() || character == '°' || CURRENCIES.contains(&character)
}

fn temperature_scale(symbol: &UnitSymbol) -> Option<(&'static str, Number)> {
    let (degree, zero) = match symbol.entry.name() {
        "degC" => ("deltaC", "273.15"),
        "degF" => ("deltaF", "459.67"),
        _ => return None,
    };
    Some((degree, Number::parse_start(zero)?.0))
}

fn unknown(name: &str) -> Diagnostic {
    let error = Diagnostic::new(format!("there is no unit {}", quote(name)));
    let known = Vec::from_iter(UnitEntry::all().flat_map(|entry| entry.spellings(12)));
    let mut alike = Vec::from_iter(known.iter().filter(|it| it.eq_ignore_ascii_case(name)));
    alike.dedup();
    let alike = Vec::from_iter(alike.into_iter().map(|it| quote(it))).join(" or ");
    if !alike.is_empty() {
        return error.help(format_args!("letter case matters: did you mean {alike}?"));
    }
    let whole_names = UnitEntry::all().flat_map(|entry| entry.names.split(' '));
    match near_misses(name, whole_names).first() {
        Some(near) if name.len() > 3 => error.help(format_args!("did you mean `{near}`?")),
        _ => error.help("`help units` lists the units"),
    }
}

/// The names or numbers in a product such as `a*b/(c d)^2`, each with its power.
pub(super) fn factors(text: &str) -> Option<Vec<(&str, i32)>> {
    let (factors, rest) = product(Some(text).filter(|text| text.len() <= MAX_BYTES)?)?;
    rest.is_empty().then_some(factors)
}

fn product(text: &str) -> Option<(Vec<(&str, i32)>, &str)> {
    let (mut all, mut rest) = (Vec::new(), text.trim_start());
    loop {
        let sign = if rest.starts_with('/') { -1 } else { 1 };
        let marks: &[char] = if all.is_empty() {
            &['/']
        } else {
            &['/', '*', '·']
        };
        rest = rest.strip_prefix(marks).unwrap_or(rest).trim_start();
        let (group, after) = match rest.strip_prefix('(') {
            Some(inside) => {
                let (group, after) = product(inside)?;
                (group, after.strip_prefix(')')?)
            }
            None => {
                let end = rest.find(|c| "*·/^() ²³".contains(c));
                let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
                (vec![(Some(name).filter(|it| !it.is_empty())?, 1)], after)
            }
        };
        let (power, after) = exponent(after)?;
        for (name, inner) in group {
            all.push((name, i32::checked_mul(inner, power * sign)?.max(-i32::MAX)));
        }
        rest = after.trim_start();
        if rest.is_empty() || rest.starts_with(')') {
            return Some((all, rest));
        }
    }
}

/// The power that `text` starts with, which is 1 if there is none, and the rest.
fn exponent(text: &str) -> Option<(i32, &str)> {
    for (mark, power) in [('²', 2), ('³', 3)] {
        if let Some(rest) = text.strip_prefix(mark) {
            return Some((power, rest));
        }
    }
    let Some(text) = text.strip_prefix('^') else {
        return Some((1, text));
    };
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let power: i16 = text[..text.len() - rest.len()].parse().ok()?;
    Some((power.into(), rest))
}
