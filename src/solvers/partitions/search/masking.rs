//! Finding the rules that are never chosen, since those that beat them cover them.
//!
//! The rules are taken best first, against an index of those that were found to be chosen. Most
//! are settled by a corner that no earlier rule holds, or by one earlier rule that holds them whole.

use std::ops::ControlFlow::{Break, Continue};

use super::cover;
use super::index::RuleIndex;
use crate::budget::Poller;
use crate::solvers::Seeded;
use crate::solvers::partitions::boxes::{Extents, Region, Run, hull, touching};
use crate::solvers::partitions::progress::{Polled, Progress};

/// How many of a rule's corners are tried before the full search.
const CORNERS: usize = 4;

/// The masked rules, in order. A rule beats those of a greater rank.
pub fn find(
    extents: &[Extents],
    rules: &[u32],
    rank: impl Fn(u32) -> u32,
    poller: &mut Poller<Progress>,
) -> Polled<Vec<usize>> {
    let mut index = RuleIndex::new(extents, rules, poller)?;
    let (mut rules, mut masked, mut random) = (rules.to_vec(), Vec::new(), Seeded::new(0));
    rules.sort_by_key(|&rule| rank(rule));
    for equals in rules.chunk_by(|&a, &b| rank(a) == rank(b)) {
        let mut chosen = Vec::new();
        for &rule in equals {
            poller.progress = Progress::Masking {
                found: masked.len(),
            };
            match is_masked(extents, &index, rule, &mut random, poller)? {
                true => masked.push(rule as usize),
                false => chosen.push(rule),
            }
        }
        // A masked rule adds nothing to what the others cover.
        chosen.into_iter().for_each(|rule| index.add(rule));
    }
    masked.sort_unstable();
    Ok(masked)
}

fn is_masked(
    extents: &[Extents],
    index: &RuleIndex,
    rule: u32,
    random: &mut Seeded,
    poller: &mut Poller<Progress>,
) -> Polled<bool> {
    let sets: Vec<&[Run]> = extents.iter().map(|column| column.set(rule)).collect();
    let holds_all = |other: u32, sets: &[&[Run]]| {
        extents
            .iter()
            .zip(sets)
            .all(|(column, set)| column.holds(other, set))
    };
    let is_held = |sets: &[&[Run]], poller: &mut Poller<Progress>| {
        // A rule with holes is indexed as several boxes, so only one of its runs is looked up.
        let first: Vec<Run> = sets.iter().map(|set| set[0]).collect();
        let may_hold = |bounds: &[Run]| {
            bounds
                .iter()
                .zip(&first)
                .all(|(bound, &run)| bound.holds(run))
        };
        index.search(
            may_hold,
            |other| {
                if holds_all(other, sets) {
                    Break(())
                } else {
                    Continue(())
                }
            },
            poller,
        )
    };
    for attempt in 0..CORNERS {
        let cell = |(column, set): (&Extents, &&[Run])| {
            let hull = hull(set);
            // The ends that the rule itself sets come first, as it is there that it may stick out.
            let is_high = if attempt < 2 {
                (hull.end < column.whole.end) == (attempt == 0)
            } else {
                random.below(2) == 0
            };
            let cell = if is_high { hull.end - 1 } else { hull.start };
            Run::new(cell, cell + 1)
        };
        let corner: Vec<Run> = extents.iter().zip(&sets).map(cell).collect();
        if !is_held(&Vec::from_iter(corner.chunks(1)), poller)? {
            return Ok(false);
        } else if attempt == 0 && is_held(&sets, poller)? {
            return Ok(true);
        }
    }
    let mut rivals = Vec::new();
    let may_meet = |bounds: &[Run]| {
        bounds
            .iter()
            .zip(&sets)
            .all(|(&bound, set)| !touching(set, bound).is_empty())
    };
    let note = |other| {
        rivals.push(other);
        Continue(())
    };
    index.search(may_meet, note, poller)?;
    rivals.sort_unstable();
    rivals.dedup();
    let region = Region(sets.iter().map(|set| set.to_vec()).collect());
    Ok(cover::uncovered(extents, region, rivals, poller)?.is_none())
}
