//! One column's comparisons, turned into an axis and each partition's cells on it.

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::domain::Domain;
use super::draft::Sheaf;
use super::literals::{Literals, SPELLINGS, Seen};
use super::notation::{Link, Op};
use crate::solvers::partitions::axis::{Axis, Kind, Origin};
use crate::solvers::partitions::boxes::{Run, Strip, complement, union};
use crate::solvers::partitions::error::{Error, Part, cited};
use crate::solvers::partitions::poller::{Paced, Poller};
use crate::solvers::partitions::value::{
    Habits, LAST_DAY, Value, day_text, fold, number_text, ten_to,
};

pub struct Column {
    name: String,
    pub key: String,
    pub domain: Option<Domain>,
    pub origin: Origin,
    pub sheaves: Vec<Sheaf>,
}

impl Column {
    pub fn new(name: String, key: String) -> Self {
        Self {
            name,
            key,
            domain: None,
            origin: Origin::Inferred,
            sheaves: Vec::new(),
        }
    }

    pub fn build(
        self,
        starts: &[u32],
        habits: &Habits,
        poller: &mut Poller,
    ) -> Result<(Axis, Strip), Error> {
        let literals = Literals::of(&self.sheaves, poller)?;
        let values = match &self.domain {
            Some(domain) if domain.kind == Kind::Words => Vec::new(),
            _ => literals.values(habits, poller)?,
        };
        let domain = match &self.domain {
            Some(domain) => domain,
            None => &Domain::all(literals.suggested_kind(&self.name, &values)?),
        };
        let mut axis = Axis::new(self.name.clone(), domain.kind, self.origin.clone());
        axis.listed = domain.is_listed();
        if literals.are_percentages(&values, domain)? {
            axis.unit = "%";
        }
        let places = match domain.kind {
            Kind::Words => self.place_words(&mut axis, domain, &literals, &values)?,
            _ => self.place_values(&mut axis, domain, &literals, values)?,
        };
        if let Origin::Declared(span) = &self.origin
            && axis.whole().is_empty()
        {
            let error = Error::at(span.clone(), "this domain holds no value");
            return Err(error.within(Part::Domain));
        }
        let places = literals.ids.iter().map(|&id| places[id as usize]);
        let strip = self.strip(axis.whole(), starts, places, poller)?;
        Ok((axis, strip))
    }

    fn not_a_choice(&self, seen: &Seen, domain: &Domain) -> Error {
        let choices = domain.limits.iter().take(20);
        let choices: Vec<String> = choices.map(|limit| cited(&limit.spelling)).collect();
        seen.fault(&format!("is not a choice of column {}", cited(&self.name)))
            .help(format!("--domain declares {}", choices.join(", ")))
    }

    /// Gives each word a cell, and returns the cell of each literal.
    fn place_words(
        &self,
        axis: &mut Axis,
        domain: &Domain,
        literals: &Literals,
        values: &[Value],
    ) -> Result<Vec<Run>, Error> {
        if let Some(seen) = literals.ordering {
            let problem = format!("has no order: column {} holds words", cited(&self.name));
            return Err(seen.fault(&problem).help(SPELLINGS));
        }
        let mut cells = FxHashMap::default();
        let mut cell = |key: String, spelling: String| {
            *cells.entry(key).or_insert_with(|| {
                axis.words.push(spelling);
                axis.words.len() - 1
            })
        };
        let declared = domain.limits.iter();
        let last_declared = declared
            .map(|limit| cell(fold(&limit.spelling), limit.spelling.clone()))
            .max();
        let mut places = Vec::new();
        for (index, seen) in literals.seen.iter().enumerate() {
            let spelling = seen.spelling();
            let key = match values.get(index) {
                Some(Value::Number { digits, places }) => number_text(digits, *places),
                Some(Value::Day(day)) => day_text(*day),
                _ => fold(&spelling),
            };
            let cell = cell(key, spelling);
            if last_declared.is_some_and(|last| cell > last) {
                return Err(self.not_a_choice(seen, domain));
            }
            places.push(Run::new(cell as i32, cell as i32 + 1));
        }
        Ok(places)
    }

    /// Cuts the axis at each value, and returns the cells that equal each literal: one or none.
    fn place_values(
        &self,
        axis: &mut Axis,
        domain: &Domain,
        literals: &Literals,
        mut values: Vec<Value>,
    ) -> Result<Vec<Run>, Error> {
        let (wanted, noun) = match domain.kind {
            Kind::Days => (Kind::Days, "day"),
            _ => (Kind::Reals, "number"),
        };
        if let Some(index) = values.iter().position(|value| Kind::of(value) != wanted) {
            let name = cited(&self.name);
            let problem = format!("is not a {noun}, and column {name} holds {noun}s");
            return Err(literals.seen[index].fault(&problem).help(SPELLINGS));
        }
        let mut ops: Vec<Op> = domain.limits.iter().map(|limit| limit.op).collect();
        values.extend(domain.limits.iter().map(|limit| limit.value.clone()));
        if domain.kind == Kind::Days && !axis.listed {
            ops.extend([Op::AtLeast, Op::AtMost]);
            values.extend([Value::Day(0), Value::Day(LAST_DAY)]);
        }
        let cuts = cut(axis, values);
        let (cuts, limits) = cuts.split_at(literals.seen.len());

        // Piece 2k + 1 is the k-th cut, and the even pieces are the intervals between the cuts.
        let piece = |&cut: &u32| Run::new(2 * cut as i32 + 1, 2 * cut as i32 + 2);
        let all = Run::new(0, 2 * axis.cuts.len() as i32 + 1);
        let allowed = match axis.listed {
            true => union(limits.iter().map(piece).collect()),
            false => {
                let ends = ops.iter().zip(limits);
                vec![ends.fold(all, |run, (&op, cut)| run.and(passing(op, piece(cut), all)))]
            }
        };
        axis.keep_pieces(&allowed);
        let mut cells_before = Vec::with_capacity(all.len() + 1);
        for (cell, &piece) in axis.pieces.iter().enumerate() {
            cells_before.resize(piece as usize + 1, cell as i32);
        }
        cells_before.resize(all.len() + 1, axis.pieces.len() as i32);
        let before = |piece: i32| cells_before[piece as usize];
        let places = cuts.iter().map(piece);
        let places: Vec<Run> = places
            .map(|p| Run::new(before(p.start), before(p.end)))
            .collect();
        if axis.listed {
            let comparisons = self.sheaves.iter().flat_map(|sheaf| &sheaf.comparisons);
            for (comparison, &id) in comparisons.zip(&literals.ids) {
                if !comparison.op().orders() && places[id as usize].is_empty() {
                    return Err(self.not_a_choice(&literals.seen[id as usize], domain));
                }
            }
        }
        Ok(places)
    }

    /// Each partition's cells, given the cells that equal the value of each comparison.
    fn strip(
        &self,
        whole: Run,
        starts: &[u32],
        places: impl Iterator<Item = Run>,
        poller: &mut Poller,
    ) -> Paced<Strip> {
        let mut strip = Strip::new(whole, vec![whole; starts.len()]);
        let comparisons = self.sheaves.iter().flat_map(|sheaf| &sheaf.comparisons);
        // The latest partition, its comparisons, and whether its hull says all that they do.
        let (mut rule, mut terms, mut simple) = (0, Vec::new(), true);
        let mut finish = |strip: &mut Strip, rule: usize, terms: &[_], simple: bool| {
            if !simple {
                strip.put(rule, &set(terms, whole));
            }
            if strip.hulls.get(rule).is_some_and(|hull| hull.is_empty()) {
                strip.empty.push(rule as u32);
            }
            poller.tick(10 * terms.len())
        };
        for (comparison, place) in comparisons.zip(places) {
            let passed = |rule: usize| {
                starts
                    .get(rule + 1)
                    .is_some_and(|&s| s <= comparison.offset)
            };
            if passed(rule) {
                finish(
                    &mut strip,
                    rule,
                    &terms,
                    std::mem::replace(&mut simple, true),
                )?;
                terms.clear();
                while passed(rule) {
                    rule += 1;
                }
            }
            simple &= comparison.link() != Link::Or && comparison.op() != Op::Unequal;
            let run = passing(comparison.op(), place, whole);
            strip.hulls[rule] = strip.hulls[rule].and(run);
            terms.push((comparison.link(), comparison.op(), run));
        }
        finish(&mut strip, rule, &terms, simple)?;
        Ok(strip)
    }
}

/// Sets the axis's cuts to the values, in order and on one scale; returns which cut each became.
fn cut(axis: &mut Axis, values: Vec<Value>) -> Vec<u32> {
    let places = |value: &Value| match value {
        Value::Number { places, .. } => *places,
        _ => 0,
    };
    axis.places = values.iter().map(places).max().unwrap_or(0);
    let scaled = values.into_iter().map(|value| match value {
        Value::Number { digits, places } if places == axis.places => digits,
        Value::Number { digits, places } => digits * ten_to(axis.places - places),
        Value::Day(day) => day.into(),
        Value::Word => IBig::ZERO,
    });
    let mut scaled: Vec<(IBig, u32)> = scaled.zip(0..).collect();
    scaled.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let mut cuts = vec![0; scaled.len()];
    for (value, index) in scaled {
        if axis.cuts.last() != Some(&value) {
            axis.cuts.push(value);
        }
        cuts[index as usize] = axis.cuts.len() as u32 - 1;
    }
    cuts
}

/// The part of `whole` that passes a comparison with the value at `place`; for `!=`, that fails it.
fn passing(op: Op, place: Run, whole: Run) -> Run {
    match op {
        Op::Less => Run::new(whole.start, place.start),
        Op::AtMost => Run::new(whole.start, place.end),
        Op::Equal | Op::Unequal => place,
        Op::AtLeast => Run::new(place.start, whole.end),
        Op::Greater => Run::new(place.end, whole.end),
    }
}

/// The cells that pass every condition: those that no condition rules out.
fn set(terms: &[(Link, Op, Run)], whole: Run) -> Vec<Run> {
    let mut excluded = Vec::new();
    for condition in terms.chunk_by(|_, next| next.0 != Link::And) {
        if let [(_, Op::Unequal, run)] = condition {
            excluded.push(*run);
            continue;
        }
        let options = condition.chunk_by(|_, next| next.0 == Link::Both);
        let options = options.map(|ends| ends.iter().fold(whole, |run, end| run.and(end.2)));
        excluded.extend(complement(&union(options.collect()), whole));
    }
    complement(&union(excluded), whole)
}
