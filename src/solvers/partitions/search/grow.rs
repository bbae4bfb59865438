//! Widening a gap as far as it goes, which merges the fragments that the search cut it into.

use super::gaps::Gap;
use super::job::Labelled;
use crate::solvers::partitions::axis::Axis;
use crate::solvers::partitions::boxes::{Region, Run, Strip, complement, touching, union};
use crate::solvers::partitions::poller::{Paced, Poller};

/// The most bordering partitions that are named.
const NEIGHBOURS: usize = 6;

const MEETS: u8 = 1;
const MISSES: u8 = 2;

/// Widens `seed`, one column after another, until the obstacles stop it. They are the partitions
/// and the earlier gaps, as strips and positions, and none of them touches the seed.
pub fn grow(
    axes: &[Axis],
    seed: &[Run],
    obstacles: [(&[Strip], &[u32]); 2],
    poller: &mut Poller,
) -> Paced<Gap> {
    // An obstacle can only get in the way in the last column in which it misses the seed.
    let mut threats = vec![Vec::new(); seed.len()];
    for (strips, rules) in obstacles {
        let mut near = rules.to_vec();
        for (column, strip) in strips.iter().enumerate().rev() {
            let labelled = meeting(strip, &near, &seed[column..=column], poller)?;
            threats[column].push(labelled.only(MISSES));
            near = labelled.only(MEETS);
        }
    }
    let (mut sets, mut beside) = (Vec::<Vec<Run>>::new(), [Vec::new(), Vec::new()]);
    for (column, mut threats) in threats.into_iter().enumerate() {
        let mut blocked = Vec::new();
        for (rules, (strips, _)) in threats.iter_mut().zip(obstacles) {
            for (strip, set) in strips.iter().zip(&sets) {
                *rules = meeting(strip, rules, set, poller)?.only(MEETS);
            }
            blocked.extend(rules.iter().flat_map(|&rule| strips[column].set(rule)));
        }
        let (axis, strip) = (&axes[column], &obstacles[0].0[column]);
        let set = free_set(axis, strip, seed[column], blocked);
        let widened = set.iter().map(|run| Run::new(run.start - 1, run.end + 1));
        let widened = union(widened.collect());
        let borders = |&&rule: &&u32| axis.is_choice() || strip.meets(rule, &widened);
        let bordering = threats[0].iter().filter(borders).take(NEIGHBOURS);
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
fn free_set(axis: &Axis, strip: &Strip, seed: Run, blocked: Vec<Run>) -> Vec<Run> {
    let blocked = union(blocked);
    let free = complement(&blocked, axis.whole());
    let unequal = !strip.holed.is_empty() && blocked.iter().all(|&run| axis.is_one_value(run));
    match axis.is_choice() || unequal {
        true => free,
        false => touching(&free, seed).to_vec(),
    }
}

/// The rules, each labelled [`MEETS`] or [`MISSES`] by whether it meets `set` in a column.
fn meeting<'a>(
    strip: &Strip,
    rules: &'a [u32],
    set: &[Run],
    poller: &mut Poller,
) -> Paced<Labelled<'a>> {
    poller.tick(2 * rules.len())?;
    let label = |meets| if meets { MEETS } else { MISSES };
    Ok(match (set, strip.holed.is_empty()) {
        (&[run], true) => Labelled::new(rules, |rule| label(strip.hulls[rule as usize].meets(run))),
        _ => Labelled::new(rules, |rule| label(strip.meets(rule, set))),
    })
}
