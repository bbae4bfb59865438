//! Widening a gap as far as it goes, which merges the fragments that the search cut it into.

use super::gaps::Gap;
use super::job::Labelled;
use crate::budget::Poller;
use crate::solvers::partitions::axis::Axis;
use crate::solvers::partitions::boxes::{Extents, Region, Run, complement, touching, union};
use crate::solvers::partitions::progress::{Polled, Progress};

/// The most bordering partitions that are named.
const NEIGHBOURS: usize = 6;

const MEETS: u8 = 1;
const MISSES: u8 = 2;

/// Widens `seed`, one column after another, until the obstacles stop it. They are the partitions
/// and the earlier gaps, as extents and positions, and none of them touches the seed.
pub fn grow(
    axes: &[Axis],
    seed: &[Run],
    obstacles: [(&[Extents], &[u32]); 2],
    poller: &mut Poller<Progress>,
) -> Polled<Gap> {
    // An obstacle can only get in the way in the last column in which it misses the seed.
    let mut blockers = vec![Vec::new(); seed.len()];
    for (extents, rules) in obstacles {
        let mut near = rules.to_vec();
        for (column, extent) in extents.iter().enumerate().rev() {
            let labelled = meeting(extent, &near, &seed[column..=column], poller)?;
            blockers[column].push(labelled.only(MISSES));
            near = labelled.only(MEETS);
        }
    }
    let (mut sets, mut beside) = (Vec::<Vec<Run>>::new(), [Vec::new(), Vec::new()]);
    for (column, mut blockers) in blockers.into_iter().enumerate() {
        let mut blocked = Vec::new();
        for (rules, (extents, _)) in blockers.iter_mut().zip(obstacles) {
            for (extent, set) in extents.iter().zip(&sets) {
                *rules = meeting(extent, rules, set, poller)?.only(MEETS);
            }
            blocked.extend(rules.iter().flat_map(|&rule| extents[column].set(rule)));
        }
        let (axis, extent) = (&axes[column], &obstacles[0].0[column]);
        let set = free_set(axis, extent, seed[column], blocked);
        let widened = set.iter().map(|run| Run::new(run.start - 1, run.end + 1));
        let widened = union(widened.collect());
        let borders = |&&rule: &&u32| axis.is_choice() || extent.meets(rule, &widened);
        let bordering = blockers[0].iter().filter(borders).take(NEIGHBOURS);
        beside[usize::from(axis.is_choice())].extend(bordering.map(|&rule| rule as usize));
        sets.push(set);
    }
    // Every choice borders every other, which says less than a shared bound does.
    let [by_bound, by_choice] = beside;
    let mut beside = if by_bound.is_empty() {
        by_choice
    } else {
        by_bound
    };
    beside.sort_unstable();
    beside.truncate(NEIGHBOURS);
    let region = Region(sets);
    Ok(Gap { region, beside })
}

/// The cells that a gap takes in a column: an interval round its seed, or every free cell if
/// they are choices, or if the table uses sets there and `!=` can name the blocked values.
fn free_set(axis: &Axis, extent: &Extents, seed: Run, blocked: Vec<Run>) -> Vec<Run> {
    let blocked = union(blocked);
    let free = complement(&blocked, axis.whole());
    let unequal =
        !extent.with_holes.is_empty() && blocked.iter().all(|&run| axis.is_one_value(run));
    match axis.is_choice() || unequal {
        true => free,
        false => touching(&free, seed).to_vec(),
    }
}

/// The rules, each labelled [`MEETS`] or [`MISSES`] by whether it meets `set` in a column.
fn meeting<'a>(
    extent: &Extents,
    rules: &'a [u32],
    set: &[Run],
    poller: &mut Poller<Progress>,
) -> Polled<Labelled<'a>> {
    poller.tick(2 * rules.len())?;
    let label = |meets| if meets { MEETS } else { MISSES };
    Ok(match (set, extent.with_holes.is_empty()) {
        (&[run], true) => {
            Labelled::new(rules, |rule| label(extent.hulls[rule as usize].meets(run)))
        }
        _ => Labelled::new(rules, |rule| label(extent.meets(rule, set))),
    })
}
