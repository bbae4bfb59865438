//! Finding the pairs of partitions that share a row.
//!
//! A plane divides the partitions into those below it, across it and above it, and no pair from
//! opposite sides need be compared. Nothing is cut in two, so a pinwheel costs no more than a grid.

use std::collections::BinaryHeap;

use super::cut::{Chooser, Cut, sample};
use super::tile::{self, SIDE};
use crate::solvers::Seeded;
use crate::solvers::partitions::LISTED;
use crate::solvers::partitions::boxes::Strip;
use crate::solvers::partitions::pace::{Pace, Paced};

/// With no more pairs than this, comparing them all is quicker than choosing a plane.
const FEW_PAIRS: usize = 64 * 64;

/// A large search is divided into about this many jobs, for the cores to share.
const SHARES: usize = 32;

/// The pairs of partitions that share a row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overlaps {
    /// The first [`LISTED`] pairs of positions, in order.
    pub pairs: Vec<[usize; 2]>,
    /// Whether there are others.
    pub more: bool,
    /// How many planes divided the partitions.
    pub planes: u64,
    /// How many pairs were compared directly.
    pub compared: u64,
}

/// The pairs within `ours`, or else between it and `theirs`. Both are in order.
struct Job {
    ours: Vec<u32>,
    theirs: Option<Vec<u32>>,
}

impl Job {
    fn size(&self) -> usize {
        self.ours.len() + self.theirs.as_ref().map_or(0, Vec::len)
    }
}

struct Search<'a> {
    strips: &'a [Strip],
    chooser: Chooser,
    random: Seeded,
    /// The least pairs so far; one more than is listed, to know whether there are more.
    found: BinaryHeap<[u32; 2]>,
    planes: u64,
    compared: u64,
}

pub fn find(strips: &[Strip], rules: Vec<u32>, pace: &mut Pace) -> Paced<Overlaps> {
    let size = rules.len();
    let mut search = Search::new(strips);
    let mut jobs = vec![Job {
        ours: rules,
        theirs: None,
    }];
    while jobs.len() < SHARES
        && let Some(largest) = jobs.pop_if(|job| job.size() > size / SHARES)
    {
        search.step(largest, &mut jobs, pace)?;
        jobs.sort_by_key(Job::size);
    }
    jobs.reverse();
    // Each share keeps its own findings, so that the counters never depend on timing.
    let shares = pace.share(jobs, size * 500, |job, pace| {
        let (mut share, mut jobs) = (Search::new(strips), vec![job]);
        while let Some(job) = jobs.pop() {
            share.step(job, &mut jobs, pace)?;
        }
        Ok(share)
    })?;
    for share in shares {
        search.found.extend(share.found);
        search.planes += share.planes;
        search.compared += share.compared;
    }
    let pairs = search.found.into_sorted_vec();
    Ok(Overlaps {
        more: pairs.len() > LISTED,
        pairs: (pairs.iter().take(LISTED))
            .map(|pair| pair.map(|rule| rule as usize))
            .collect(),
        planes: search.planes,
        compared: search.compared,
    })
}

impl<'a> Search<'a> {
    fn new(strips: &'a [Strip]) -> Self {
        Self {
            strips,
            chooser: Chooser::default(),
            random: Seeded::new(0),
            found: BinaryHeap::new(),
            planes: 0,
            compared: 0,
        }
    }

    /// Pairs from this one on are too late to be listed.
    fn limit(&self) -> [u32; 2] {
        let last = self.found.peek().filter(|_| self.found.len() > LISTED);
        last.copied().unwrap_or([u32::MAX; 2])
    }

    /// Settles a job, or replaces it by smaller ones.
    fn step(&mut self, job: Job, jobs: &mut Vec<Job>, pace: &mut Pace) -> Paced<()> {
        let (ours, theirs) = (&job.ours[..], job.theirs.as_deref());
        let others = theirs.unwrap_or(ours);
        let early = |rules: &[u32]| rules.partition_point(|&rule| rule <= self.limit()[0]);
        let wanted = early(ours) * others.len() + early(others) * ours.len();
        let pairs = wanted.min(ours.len() * others.len());
        let cut = match pairs > FEW_PAIRS.max(2 * job.size()) {
            true => self.choose(ours, theirs),
            false => None,
        };
        let Some(cut) = cut else {
            return self.compare(ours, theirs, pace);
        };
        pace.tick(4 * job.size() + 200 * self.strips.len())?;
        self.planes += 1;
        let mut add = |ours: Vec<u32>, theirs: Option<Vec<u32>>| {
            if !ours.is_empty() && theirs.as_ref().is_none_or(|theirs| !theirs.is_empty()) {
                jobs.push(Job { ours, theirs });
            }
        };
        let hulls = &self.strips[cut.column].hulls;
        let below = |rule: u32| hulls[rule as usize].end <= cut.at;
        let above = |rule: u32| hulls[rule as usize].start >= cut.at;
        let (across, aside) = divide(ours, |rule| !below(rule) & !above(rule));
        let (low, high) = divide(&aside, below);
        match job.theirs {
            None => {
                add(across.clone(), Some(aside));
                add(across, None);
                add(high, None);
                add(low, None);
            }
            Some(theirs) => {
                let partners = |side: &[u32], apart: &dyn Fn(u32) -> bool| match side {
                    [] => Vec::new(),
                    _ => divide(&theirs, apart).1,
                };
                let (for_low, for_high) = (partners(&low, &above), partners(&high, &below));
                add(theirs, Some(across));
                add(for_high, Some(high));
                add(for_low, Some(low));
            }
        }
        Ok(())
    }

    fn choose(&mut self, ours: &[u32], theirs: Option<&[u32]>) -> Option<Cut> {
        let ours = sample(ours, &mut self.random);
        let theirs = theirs.map(|theirs| sample(theirs, &mut self.random));
        let hull = |rule: u32, column: usize| self.strips[column].hulls[rule as usize];
        (self.chooser).best(self.strips.len(), &ours, theirs.as_deref(), hull)
    }

    /// Compares every pair that could still be listed.
    fn compare(&mut self, ours: &[u32], theirs: Option<&[u32]>, pace: &mut Pace) -> Paced<()> {
        for (index, few) in ours.chunks(SIDE).enumerate() {
            for others in theirs.unwrap_or(&ours[index * SIDE..]).chunks(SIDE) {
                if ordered(few[0], others[0]) >= self.limit() {
                    break;
                }
                pace.tick(50 + 100 * self.strips.len())?;
                self.compared += match few[0] == others[0] {
                    true => few.len() * (few.len() - 1) / 2,
                    false => few.len() * others.len(),
                } as u64;
                let met = tile::meeting(self.strips, few, others);
                for (mut bits, &other) in met.into_iter().zip(others) {
                    while bits != 0 {
                        pace.tick(20)?;
                        self.confirm(ordered(few[bits.trailing_zeros() as usize], other));
                        bits &= bits - 1;
                    }
                }
            }
        }
        Ok(())
    }

    /// Records a pair whose hulls meet, unless a hole keeps them apart.
    fn confirm(&mut self, pair: [u32; 2]) {
        let mut holed = self.strips.iter().filter(|strip| !strip.holed.is_empty());
        if pair < self.limit() && holed.all(|strip| strip.meets(pair[0], strip.set(pair[1]))) {
            self.found.push(pair);
            if self.found.len() > LISTED + 1 {
                self.found.pop();
            }
        }
    }
}

fn ordered(a: u32, b: u32) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

/// The rules that pass `test` and those that fail it, with no branch for the processor to guess.
pub fn divide(rules: &[u32], test: impl Fn(u32) -> bool) -> (Vec<u32>, Vec<u32>) {
    let (mut passed, mut failed) = (vec![0; rules.len()], vec![0; rules.len()]);
    let mut count = 0;
    for (index, &rule) in rules.iter().enumerate() {
        (passed[count], failed[index - count]) = (rule, rule);
        count += usize::from(test(rule));
    }
    passed.truncate(count);
    failed.truncate(rules.len() - count);
    (passed, failed)
}
