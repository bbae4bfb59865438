//! From comparisons to sets of cells.

use super::comparisons::Comparisons;
use super::notation::{Link, Op};
use crate::budget::Poller;
use crate::solvers::partitions::Axis;
use crate::solvers::partitions::boxes::{Extents, Run, complement, union};
use crate::solvers::partitions::progress::{Polled, Progress};

/// Each rule's cells. For each comparison in turn, `ids` says which of `places` equals its value.
pub fn extents(
    batches: &[Comparisons],
    axis: &Axis,
    starts: &[u32],
    mut ids: &[u32],
    places: &[Run],
    poller: &mut Poller<Progress>,
) -> Polled<Extents> {
    let (whole, ordered) = (axis.whole(), axis.ordered());
    let mut extents = Extents::new(whole, vec![whole; starts.len()]);
    let mut rule = 0;
    for batch in batches {
        let mut rest = &batch.list[..];
        while let Some(first) = rest.first() {
            while starts
                .get(rule + 1)
                .is_some_and(|&next| next <= first.offset)
            {
                rule += 1;
            }
            let end = starts.get(rule + 1).copied().unwrap_or(u32::MAX);
            let count = rest.iter().take_while(|it| it.offset < end).count();
            let terms = rest[..count].iter().zip(ids).map(|(it, &id)| {
                (
                    it.link(),
                    it.op(),
                    passing(it.op(), places[id as usize], ordered),
                )
            });
            // The hull says all, unless the rule has `|` or `!=`.
            if rest[..count]
                .iter()
                .all(|it| it.link() != Link::Or && it.op() != Op::Unequal)
            {
                extents.hulls[rule] = terms.fold(whole, |hull, term| hull.and(term.2));
            } else {
                extents.put(rule, &set(&Vec::from_iter(terms), whole));
            }
            if extents.hulls[rule].is_empty() {
                extents.empty.push(rule as u32);
            }
            (rest, ids) = (&rest[count..], &ids[count..]);
            poller.tick(10 * count)?;
        }
    }
    Ok(extents)
}

/// The part of `whole` that passes a comparison with the value at `place`; for `!=`, that fails it.
pub fn passing(op: Op, place: Run, whole: Run) -> Run {
    match op {
        Op::Less => Run::new(whole.start, place.start),
        Op::AtMost => Run::new(whole.start, place.end),
        Op::Equal | Op::Unequal => place,
        Op::AtLeast => Run::new(place.start, whole.end),
        Op::Greater => Run::new(place.end, whole.end),
    }
}

/// The cells that pass every condition: those that no condition rules out.
pub fn set(terms: &[(Link, Op, Run)], whole: Run) -> Vec<Run> {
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
