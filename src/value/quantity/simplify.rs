//! The unit that a product or a root is given.

use std::rc::Rc;

use super::Unit;
use super::symbol::{Dimension, UnitSymbol};
use super::table::{BASES, NAMED};
use super::unit::{MAX_POWER, Term, factors, too_high};
use crate::diagnostic::Result;
use crate::value::Number;
use crate::value::number::MathContext;

/// The prefixes that a result may take, so that volts over kilohms are milliamperes.
const PREFIXES: [&str; 9] = ["", "k", "m", "M", "u", "G", "n", "T", "p"];

impl Unit {
    /// The simplest unit for this one times `other`, or over it if `sign` is -1.
    pub(super) fn times(&self, other: &Self, sign: i32, math: MathContext) -> Result<Rc<Self>> {
        let others = other.terms.iter().map(|(it, n)| (it.clone(), n * sign));
        let terms = Vec::from_iter(self.terms.iter().cloned().chain(others));
        let plain = Self::new(cancel(terms.clone()), math)?;
        if plain.terms.len() < 2 || *plain.dimension() == Dimension::default() {
            return Ok(plain);
        }
        // The others may cancel among themselves, as in `$/kWh` times `kW*h`.
        if let Some((symbol, _)) = (plain.terms.iter())
            .find(|(symbol, power)| *power == 1 && symbol.size.dimension == *plain.dimension())
        {
            return Self::new(vec![(symbol.clone(), 1)], math);
        }
        // A newton metre may be a torque, which is not given in joules.
        let is_torque =
            plain.terms.len() == 2 && plain.has("N") && plain.has("m") && plain.terms[1].1 == 1;
        if plain.terms.iter().all(|(symbol, _)| symbol.is_metric())
            && !is_torque
            && let Some(named) = Self::named(plain.dimension(), &plain.size.scale, math)?
        {
            return Ok(named);
        }
        // `kW*h` is `kWh`.
        if let [(first, 1), (second, 1)] = &plain.terms[..]
            && let Some(both) = UnitSymbol::find(&format!("{first}{second}"), math)?
            && both.size.dimension == *plain.dimension()
        {
            return Self::new(vec![(both, 1)], math);
        }
        let expanded = cancel(expand(terms, math)?);
        match expanded.len() < plain.terms.len() {
            true => Self::new(expanded, math),
            false => Ok(plain),
        }
    }

    /// This unit to a whole power.
    pub(super) fn power(&self, power: i64, math: MathContext) -> Result<Rc<Self>> {
        if power.unsigned_abs() > MAX_POWER as u64 {
            return Err(too_high());
        }
        let raise = |(symbol, n): &Term| (symbol.clone(), n * power as i32);
        Self::new(self.terms.iter().map(raise).collect(), math)
    }

    /// A unit whose power of this degree measures what this one does, if there is any.
    pub(super) fn root(&self, degree: i32, math: MathContext) -> Result<Option<Rc<Self>>> {
        if self.terms.iter().all(|(_, power)| power % degree == 0) {
            let lower = |(symbol, power): &Term| (symbol.clone(), power / degree);
            return Self::new(self.terms.iter().map(lower).collect(), math).map(Some);
        }
        if self.dimension().iter().any(|power| power % degree != 0) {
            return Ok(None);
        }
        let dimension = self.dimension().map(|power| power / degree);
        let scale = self.size.scale.root(&i64::from(degree).into(), math)?;
        if let Some(named) = Self::named(&dimension, &scale, math)? {
            return Ok(Some(named));
        }
        let term = |(base, power)| Ok((Self::symbol(base, math)?, power));
        let terms = BASES.into_iter().zip(dimension).map(term);
        Self::new(terms.collect::<Result<_>>()?, math).map(Some)
    }

    /// The SI's unit of this dimension if it has a name, with the prefix for `scale` if there is one.
    fn named(dimension: &Dimension, scale: &Number, math: MathContext) -> Result<Option<Rc<Self>>> {
        for name in NAMED {
            let mut chosen = Self::symbol(if name == "g" { "kg" } else { name }, math)?;
            if chosen.size.dimension != *dimension {
                continue;
            }
            for prefix in PREFIXES {
                let symbol = Self::symbol(&[prefix, name].concat(), math)?;
                if symbol.size.scale.compare(scale, math)?.is_eq() {
                    chosen = symbol;
                    break;
                }
            }
            return Self::new(vec![(chosen, 1)], math).map(Some);
        }
        Ok(None)
    }
}

/// Gathers the terms that measure the same thing under the first of them.
fn cancel(terms: Vec<Term>) -> Vec<Term> {
    let mut kept: Vec<Term> = Vec::new();
    for (symbol, power) in terms {
        let is_alike = |other: &&mut Term| other.0.size.dimension == symbol.size.dimension;
        match kept.iter_mut().find(is_alike) {
            Some((_, total)) => *total += power,
            None => kept.push((symbol, power)),
        }
    }
    kept.retain(|(_, power)| *power != 0);
    kept
}

/// Spells out the symbols that only abbreviate others, such as `mph` and `kWh`.
fn expand(terms: Vec<Term>, math: MathContext) -> Result<Vec<Term>> {
    let mut expanded = Vec::new();
    for (symbol, power) in terms {
        let spelling = [symbol.prefix, symbol.entry.definition].concat();
        let parts = factors(&spelling).unwrap_or_default().into_iter();
        let parts =
            parts.map(|(name, n)| Ok(UnitSymbol::find(name, math)?.map(|it| (it, n * power))));
        match parts.collect::<Result<Option<Vec<Term>>>>()? {
            Some(parts) if parts.len() > 1 && !symbol.is_metric() => expanded.extend(parts),
            _ => expanded.push((symbol, power)),
        }
    }
    Ok(expanded)
}
