//! One column's comparisons, turned into an axis and each partition's cells on it.

use std::collections::{HashMap, HashSet};

use super::comparisons::{Comparisons, Operand};
use super::domain::{Domain, Limit};
use super::notation::{Link, Op};
use super::operands::{Operands, SPELLINGS, SeenOperand};
use super::{phrases, sets};
use crate::budget::Poller;
use crate::input::{Ambiguity, Conventions, InputError, quote};
use crate::solvers::partitions::axis::Choice;
use crate::solvers::partitions::boxes::{Extents, Run, complement, union};
use crate::solvers::partitions::constant::{Constant, Ordered, fold, fold_name, ten_to};
use crate::solvers::partitions::progress::Progress;
use crate::solvers::partitions::{Axis, Error, Options, Origin, Part, Policy, ValueKind, temporal};

/// How the values of a table are read.
pub struct ValueSyntax {
    pub conventions: Conventions,
    pub policy: Policy,
    pub is_mark_given: bool,
    /// See [`Options::is_contest`].
    pub is_contest: bool,
    /// In a DMN model, letter case matters, and a rule may name a value that is not allowed.
    pub is_model: bool,
}

impl ValueSyntax {
    pub fn new(conventions: Conventions, options: &Options) -> Self {
        Self {
            conventions,
            policy: options.policy,
            is_mark_given: options.decimal.is_some(),
            is_contest: options.is_contest,
            is_model: false,
        }
    }

    pub fn value(&self, operand: Operand) -> Result<Constant, Ambiguity> {
        let is_plain = |value: &Constant| value.kind().is_some_and(|kind| kind <= ValueKind::Days);
        Ok(match operand {
            Operand::Plain(digits, places) => Constant::number(digits, places.into()),
            Operand::Bare(text) | Operand::Quoted(text) if self.is_contest => {
                Some(Constant::read(text, &self.conventions)?)
                    .filter(is_plain)
                    .unwrap_or(Constant::Word)
            }
            Operand::Bare(text) => Constant::read(text, &self.conventions)?,
            Operand::Quoted(_) if self.is_model => Constant::Word,
            // A day with spaces in it needs quotes among constraints.
            Operand::Quoted(text) => {
                let is_day =
                    |value: &Constant| text.contains(' ') && value.kind() == Some(ValueKind::Days);
                Constant::read(text, &self.conventions)
                    .ok()
                    .filter(is_day)
                    .unwrap_or(Constant::Word)
            }
        })
    }
}

pub struct Column {
    pub name: String,
    pub key: String,
    pub domain: Option<Domain>,
    pub origin: Origin,
    pub batches: Vec<Comparisons>,
    /// Whether a fault in it may only mean that it holds results, and should not be checked.
    pub may_be_output: bool,
}

impl Column {
    pub fn new(name: String) -> Self {
        Self {
            key: fold_name(&name),
            name,
            domain: None,
            origin: Origin::Inferred,
            batches: Vec::new(),
            may_be_output: false,
        }
    }

    pub fn build(
        self,
        starts: &[u32],
        reading: &ValueSyntax,
        poller: &mut Poller<Progress>,
    ) -> Result<(Axis, Extents), Error> {
        let operands = Operands::of(&self.batches, poller)?;
        let is_verbatim = (self.domain.as_ref())
            .is_some_and(|it| it.kind == ValueKind::Words && it.limits.is_empty());
        let is_literal = is_verbatim || reading.is_contest || reading.is_model;
        if is_literal
            || !operands
                .seen
                .iter()
                .any(|seen| phrases::may_be_phrase(seen.operand()))
        {
            return self.place(&self.batches, &operands, starts, reading, poller);
        }
        let (settled, otherwise) =
            phrases::settle(&self.name, &self.batches, self.domain.as_ref(), reading)?;
        let settled = [settled];
        let (axis, mut extents) = self.place(
            &settled,
            &Operands::of(&settled, poller)?,
            starts,
            reading,
            poller,
        )?;
        if !otherwise.is_empty() {
            let sets = (0..starts.len() as u32).map(|rule| extents.set(rule));
            let named = sets
                .filter(|set| *set != [extents.whole])
                .flatten()
                .copied()
                .collect();
            let rest = complement(&union(named), extents.whole);
            for rule in otherwise
                .iter()
                .map(|offset| starts.partition_point(|start| start <= offset) - 1)
            {
                extents.put(rule, &rest);
                extents.empty.extend(rest.is_empty().then_some(rule as u32));
            }
        }
        Ok((axis, extents))
    }

    /// Makes the axis, and finds each rule's cells on it.
    fn place(
        &self,
        batches: &[Comparisons],
        operands: &Operands,
        starts: &[u32],
        reading: &ValueSyntax,
        poller: &mut Poller<Progress>,
    ) -> Result<(Axis, Extents), Error> {
        let values = match &self.domain {
            Some(domain) if domain.kind == ValueKind::Words && !reading.is_model => Vec::new(),
            _ => operands.values(reading, poller)?,
        };
        check_for_variables(batches, operands, &values, reading)?;
        let is_boolean = |seen: &SeenOperand| matches!(seen.operand(), Operand::Bare(text) if ["true", "false", "null"].contains(&&*fold(text)));
        let domain = match &self.domain {
            Some(domain) => domain,
            None if !reading.is_contest
                && values.contains(&Constant::Word)
                && operands.seen.iter().all(is_boolean) =>
            {
                &Domain::booleans()
            }
            None => &Domain::all(operands.suggested_kind(&self.name, &values, reading)?),
        };
        let mut axis = Axis::new(self.name.clone(), domain.kind, self.origin.clone());
        axis.listed = domain.is_listed();
        let places = match domain.kind {
            ValueKind::Words => self.place_words(&mut axis, domain, operands, &values, reading)?,
            _ => self.place_values(&mut axis, domain, operands, values)?,
        };
        if axis.whole().is_empty() || !axis.is_choice() && axis.ordered().is_empty() {
            return Err(match &self.origin {
                Origin::Declared(span) => {
                    Error::at(span.clone(), "this domain holds no value").within(Part::Domain)
                }
                _ => Error::Unchecked(InputError::new(format_args!(
                    "column {} allows no value",
                    quote(&self.name)
                ))),
            });
        }
        let comparisons = batches
            .iter()
            .flat_map(|batch| &batch.list)
            .zip(&operands.ids);
        if axis.listed && self.origin != Origin::Model {
            let mut unlisted = comparisons
                .filter(|(it, id)| !it.op().orders() && places[**id as usize].is_empty());
            if let Some((_, &id)) = unlisted.next() {
                let choices: Vec<String> = domain
                    .limits
                    .iter()
                    .take(20)
                    .map(|it| quote(&it.spelling))
                    .collect();
                return Err(operands.seen[id as usize]
                    .fault(format_args!(
                        "is not a choice of column {}",
                        quote(&self.name)
                    ))
                    .help(format_args!("--domain declares {}", choices.join(", "))));
            }
        }
        let extents = sets::extents(batches, &axis, starts, &operands.ids, &places, poller)?;
        Ok((axis, extents))
    }

    /// Gives each word a cell, and returns the cells that equal each operand: one or none.
    fn place_words(
        &self,
        axis: &mut Axis,
        domain: &Domain,
        operands: &Operands,
        values: &[Constant],
        reading: &ValueSyntax,
    ) -> Result<Vec<Run>, Error> {
        if let Some(seen) = operands.ordering {
            let problem = format!("has no order: column {} holds words", quote(&self.name));
            return Err(seen.fault(problem).help(SPELLINGS));
        }
        // Beside `"1.10"`, a bare `1.1` is a text too.
        let is_quoted_number = |seen: &SeenOperand| matches!(seen.operand(), Operand::Quoted(text) if text.contains(char::is_numeric));
        let by_spelling = !reading.is_contest && operands.seen.iter().any(is_quoted_number);
        // A quoted text differs from the `null` of its spelling, and in a model from any bare value.
        let key = |text: &str, is_quoted: bool| match reading.is_model
            && !matches!(self.origin, Origin::Declared(_))
        {
            true => (text.to_string(), is_quoted),
            false if reading.is_model => (text.to_string(), is_quoted || text != "null"),
            false => (
                fold(text),
                is_quoted || reading.is_contest || text != "null",
            ),
        };
        let limit_key = |limit: &Limit| key(&limit.spelling, limit.is_quoted);
        let conditions = domain
            .conditions()
            .map(|limits| (limits[0].op, limits.iter().map(limit_key).collect()));
        let conditions: Vec<(Op, HashSet<_>)> = conditions.collect();
        let is_allowed = |key: &(String, bool)| {
            conditions
                .iter()
                .all(|(op, keys)| keys.contains(key) == (*op == Op::Equal))
        };
        let mut cells = HashMap::new();
        let mut place = |key: (String, bool), text: String, is_quoted: bool| {
            if !is_allowed(&key) && (key.1 || key.0 != "null") {
                return Run::default();
            }
            let is_quoted =
                is_quoted || reading.is_model && key.1 && !["true", "false"].contains(&&*text);
            let cell = *cells.entry(key).or_insert_with(|| {
                axis.words.push(Choice { text, is_quoted });
                axis.words.len() as i32 - 1
            });
            Run::new(cell, cell + 1)
        };
        for limit in domain.list().unwrap_or_default() {
            place(limit_key(limit), limit.spelling.clone(), limit.is_quoted);
        }
        let places = operands.seen.iter().enumerate().map(|(index, seen)| {
            let (text, is_quoted) = (
                seen.operand().spelling(),
                matches!(seen.operand(), Operand::Quoted(_)),
            );
            let canonical = values
                .get(index)
                .filter(|_| !by_spelling)
                .and_then(Constant::canonical);
            place(
                key(canonical.as_ref().unwrap_or(&text), is_quoted),
                text,
                is_quoted,
            )
        });
        Ok(places.collect())
    }

    /// Cuts the axis at each value, and returns the cells that equal each operand: one or none.
    fn place_values(
        &self,
        axis: &mut Axis,
        domain: &Domain,
        operands: &Operands,
        mut values: Vec<Constant>,
    ) -> Result<Vec<Run>, Error> {
        let wanted = domain.kind.max(ValueKind::Reals);
        if let Some(index) = values
            .iter()
            .position(|value| value.kind().is_some_and(|kind| kind != wanted))
        {
            let noun = if wanted == ValueKind::Reals {
                "number"
            } else {
                wanted.noun()
            };
            let problem = format!(
                "is not a {noun}, and column {} holds {noun}s",
                quote(&self.name)
            );
            return Err(operands.seen[index].fault(problem).help(SPELLINGS));
        }
        axis.suffix = operands.suffix(&values, domain.suffix())?;
        let mut limits: Vec<(Link, Op)> = domain
            .limits
            .iter()
            .map(|limit| (limit.link, limit.op))
            .collect();
        axis.has_null = values.contains(&Constant::Null)
            || domain
                .limits
                .iter()
                .any(|it| it.value == Constant::Null && it.op == Op::Equal);
        values.extend(domain.limits.iter().map(|limit| limit.value.clone()));
        if let Some(bounds) = temporal::bounds(domain.kind) {
            limits.extend([(Link::And, Op::AtLeast), (Link::And, Op::Less)]);
            values.extend(bounds.map(Constant::Ordered));
        }
        let cuts = cut(axis, values);
        let (cuts, limit_cuts) = cuts.split_at(operands.seen.len());

        // Piece 2k + 1 is the k-th cut, and the even pieces are the intervals between the cuts.
        let piece = |cut: u32| Run::new(2 * cut as i32 + 1, 2 * cut as i32 + 2);
        let all = Run::new(0, 2 * axis.cuts.len() as i32 + 1);
        let term = |(&(link, op), &cut): (&(Link, Op), &u32)| {
            (
                link,
                op,
                if cut == NULL {
                    Run::default()
                } else {
                    sets::passing(op, piece(cut), all)
                },
            )
        };
        axis.keep_pieces(&sets::set(
            &Vec::from_iter(limits.iter().zip(limit_cuts).map(term)),
            all,
        ));
        let mut cells_before = Vec::with_capacity(all.len() + 1);
        for (cell, &piece) in axis.pieces.iter().enumerate() {
            cells_before.resize(piece as usize + 1, cell as i32);
        }
        cells_before.resize(all.len() + 1, axis.pieces.len() as i32);
        let place = |&cut: &u32| match cut {
            NULL => Run::new(axis.ordered().end, axis.whole().end),
            cut => Run::new(
                cells_before[piece(cut).start as usize],
                cells_before[piece(cut).end as usize],
            ),
        };
        Ok(cuts.iter().map(place).collect())
    }
}

/// Refuses an ordering against `null`, and finds one against a name, as in `>= Limit`.
fn check_for_variables(
    batches: &[Comparisons],
    operands: &Operands,
    values: &[Constant],
    reading: &ValueSyntax,
) -> Result<(), Error> {
    if operands.ordering.is_none() || values.iter().all(|value| value.ordered().is_some()) {
        return Ok(());
    }
    let has_values = values.iter().any(|value| value.ordered().is_some());
    let comparisons = batches
        .iter()
        .flat_map(Comparisons::iter)
        .zip(&operands.ids);
    for ((comparison, operand), &id) in comparisons.filter(|((it, _), _)| it.op().orders()) {
        let fault = |problem| super::operands::fault(comparison.offset, operand, problem);
        match (&values[id as usize], operand) {
            (Constant::Null, _) => return Err(fault("has no order").into()),
            (Constant::Word, Operand::Bare(name))
                if !reading.is_contest
                    && name.starts_with(char::is_alphabetic)
                    && (has_values || name.contains(['.', '_'])) =>
            {
                return Err(Error::Unchecked(fault(
                    "is not a value, so its rule depends on a variable",
                )));
            }
            _ => {}
        }
    }
    Ok(())
}

/// In place of a cut, for `null`.
const NULL: u32 = u32::MAX;

/// Sets the axis's cuts to the values, in order and on one scale; returns which cut each became.
fn cut(axis: &mut Axis, values: Vec<Constant>) -> Vec<u32> {
    axis.places = values
        .iter()
        .filter_map(Constant::ordered)
        .map(|value| value.places)
        .max()
        .unwrap_or(0);
    let mut cuts = vec![NULL; values.len()];
    let scaled = values
        .into_iter()
        .zip(0..)
        .filter_map(|(value, index)| match value {
            Constant::Ordered(Ordered { digits, places, .. }) if places == axis.places => {
                Some((digits, index))
            }
            Constant::Ordered(Ordered { digits, places, .. }) => {
                Some((digits * ten_to(axis.places - places), index))
            }
            _ => None,
        });
    let mut scaled: Vec<(_, u32)> = scaled.collect();
    scaled.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    for (value, index) in scaled {
        if axis.cuts.last() != Some(&value) {
            axis.cuts.push(value);
        }
        cuts[index as usize] = axis.cuts.len() as u32 - 1;
    }
    cuts
}
