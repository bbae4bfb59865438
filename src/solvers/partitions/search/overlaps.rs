//! Finding the pairs of partitions that share a row.
//!
//! A plane divides the partitions into those below it, across it and above it, and no pair from
//! opposite sides need be compared. Nothing is cut in two, so a pinwheel costs no more than a grid.

use std::collections::BTreeSet;

use super::cut::{Chooser, Outline, WELL_SEPARATED, sample};
use super::job::Job;
use super::sweep::Sweep;
use super::tile::{self, SIDE};
use crate::solvers::Seeded;
use crate::solvers::partitions::LISTED;
use crate::solvers::partitions::boxes::{Run, Strip};
use crate::solvers::partitions::poller::{Paced, Poller};

/// With no more tiles than this, comparing every pair is quicker than choosing a plane.
const FEW_TILES: usize = 4;

/// A large search is divided into about this many jobs, for the cores to share.
const SHARES: usize = 32;

/// A job whose hulls take no more bytes than this is copied together, to be done within the cache.
const CACHED_BYTES: usize = 1 << 20;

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

#[derive(Default)]
struct Findings {
    /// The least pairs so far; one more than is listed, to know whether there are more.
    pairs: BTreeSet<[u32; 2]>,
    planes: u64,
    compared: u64,
}

struct Search<'a> {
    table: &'a [Strip],
    /// The hulls that jobs refer to: the table's, or those of a copy of part of it.
    strips: &'a [Strip],
    /// In a copy, the position in the table of each partition.
    positions: Option<&'a [u32]>,
    chooser: Chooser,
    random: Seeded,
    found: Findings,
}

pub fn find(strips: &[Strip], rules: Vec<u32>, poller: &mut Poller) -> Paced<Overlaps> {
    let size = rules.len();
    let mut search = Search::new(strips);
    let mut jobs = vec![Job::within(rules)];
    while jobs.len() < SHARES
        && let Some(largest) = jobs.pop_if(|job| job.size() > size / SHARES)
    {
        search.step(largest, &mut jobs, poller)?;
        jobs.sort_by_key(Job::size);
    }
    jobs.reverse();
    // Each share keeps its own findings, so that the counters never depend on timing.
    let work = |job, poller: &mut Poller| Search::new(strips).finish(job, poller);
    let mut found = search.found;
    for share in poller.share(jobs, size * 300, work)? {
        found.pairs.extend(share.pairs);
        found.planes += share.planes;
        found.compared += share.compared;
    }
    let listed = found.pairs.iter().take(LISTED);
    Ok(Overlaps {
        pairs: listed.map(|pair| pair.map(|rule| rule as usize)).collect(),
        more: found.pairs.len() > LISTED,
        planes: found.planes,
        compared: found.compared,
    })
}

impl<'a> Search<'a> {
    fn new(table: &'a [Strip]) -> Self {
        Self {
            table,
            strips: table,
            positions: None,
            chooser: Chooser::default(),
            random: Seeded::new(0),
            found: Findings::default(),
        }
    }

    fn position(&self, rule: u32) -> u32 {
        self.positions.map_or(rule, |all| all[rule as usize])
    }

    fn positions(&self, rules: &[u32]) -> Vec<u32> {
        rules.iter().map(|&rule| self.position(rule)).collect()
    }

    fn pair(&self, a: u32, b: u32) -> [u32; 2] {
        [a.min(b), a.max(b)].map(|rule| self.position(rule))
    }

    /// Pairs from this one on are too late to be listed.
    fn limit(&self) -> [u32; 2] {
        let pairs = &self.found.pairs;
        let last = (pairs.len() > LISTED).then(|| pairs.last()).flatten();
        last.copied().unwrap_or([u32::MAX; 2])
    }

    fn finish(mut self, job: Job, poller: &mut Poller) -> Paced<Findings> {
        let cached = CACHED_BYTES / size_of::<Run>() / self.table.len().max(1);
        let is_spread = self.strips.first().is_some_and(|s| s.hulls.len() > cached);
        let mut jobs = vec![job];
        while let Some(job) = jobs.pop() {
            if is_spread && job.size() <= cached && job.is_balanced() {
                self.found = self.finish_in_cache(&job, poller)?;
            } else {
                self.step(job, &mut jobs, poller)?;
            }
        }
        Ok(self.found)
    }

    fn finish_in_cache(&mut self, job: &Job, poller: &mut Poller) -> Paced<Findings> {
        let rules = &job.rules()[..];
        let copy = |strip: &Strip| {
            let hulls: Vec<Run> = rules
                .iter()
                .map(|&rule| strip.hulls[rule as usize])
                .collect();
            let shared = hulls.iter().fold(strip.whole, |run, &hull| run.and(hull));
            shared.is_empty().then(|| Strip::new(strip.whole, hulls))
        };
        poller.tick(4 * rules.len() * self.table.len())?;
        let strips: Vec<Strip> = self.table.iter().filter_map(copy).collect();
        let search = Search {
            strips: &strips,
            positions: Some(rules),
            found: std::mem::take(&mut self.found),
            ..Search::new(self.table)
        };
        search.finish(job.renumbered(rules), poller)
    }

    /// Settles a job, or replaces it by smaller ones.
    fn step(&mut self, job: Job, jobs: &mut Vec<Job>, poller: &mut Poller) -> Paced<()> {
        let (ours, theirs) = (&job.ours[..], job.theirs.as_deref());
        let others = theirs.unwrap_or(ours);
        let [limit, _] = self.limit();
        let early = |rules: &[u32]| rules.partition_point(|&rule| self.position(rule) <= limit);
        let wanted = early(ours) * others.len() + early(others) * ours.len();
        let pairs = wanted.min(ours.len() * others.len());
        let tiles = ours.len().div_ceil(SIDE) * others.len().div_ceil(SIDE);
        if tiles <= FEW_TILES || wanted < 2 * job.size().min(ours.len() * others.len()) {
            return self.compare(ours, theirs, poller);
        }
        poller.tick(4 * job.size() + 200 * self.strips.len())?;
        let ours = sample(ours, &mut self.random);
        let theirs = theirs.map(|theirs| sample(theirs, &mut self.random));
        let hull = |rule: u32, column: usize| self.strips[column].hulls[rule as usize];
        let plane = (self.chooser).best(self.strips.len(), &ours, theirs.as_deref(), hull);
        let separated = plane.map_or(0, |plane| plane.separated);
        if separated < WELL_SEPARATED {
            // Either the partitions overlap a lot, or it is their holes that keep them apart.
            let ours = self.positions(&ours);
            let theirs = theirs.map(|theirs| self.positions(&theirs));
            let theirs = theirs.as_ref().unwrap_or(&ours);
            if let Some(outline) = Outline::best(self.table, &ours, theirs, separated) {
                poller.tick(50 * job.size())?;
                self.found.planes += 1;
                let inside = |rule| outline.holds(self.position(rule));
                job.split(inside, |rule| outline.misses(self.position(rule)), jobs);
                return Ok(());
            }
            if self.sweep(&job, plane.map_or(pairs / 2, |_| SIDE * job.size()), poller)? {
                return Ok(());
            }
        }
        let Some(plane) = plane else {
            return self.compare(&job.ours, job.theirs.as_deref(), poller);
        };
        self.found.planes += 1;
        let hulls = &self.strips[plane.column].hulls;
        let below = |rule: u32| hulls[rule as usize].end <= plane.at;
        job.split(below, |rule| hulls[rule as usize].start >= plane.at, jobs);
        Ok(())
    }

    /// Compares every pair that could still be listed.
    fn compare(&mut self, ours: &[u32], theirs: Option<&[u32]>, poller: &mut Poller) -> Paced<()> {
        for (index, few) in ours.chunks(SIDE).enumerate() {
            for others in theirs.unwrap_or(&ours[index * SIDE..]).chunks(SIDE) {
                if self.pair(few[0], others[0]) >= self.limit() {
                    break;
                }
                poller.tick(50 + 100 * self.strips.len())?;
                self.found.compared += match few[0] == others[0] {
                    true => few.len() * (few.len() - 1) / 2,
                    false => few.len() * others.len(),
                } as u64;
                let met = tile::meeting(self.strips, few, others);
                for (mut bits, &other) in met.into_iter().zip(others) {
                    while bits != 0 {
                        let pair = self.pair(few[bits.trailing_zeros() as usize], other);
                        self.confirm(pair, poller)?;
                        bits &= bits - 1;
                    }
                }
            }
        }
        Ok(())
    }

    /// Settles a job if, in some column with holes, fewer than `most` of its pairs meet.
    fn sweep(&mut self, job: &Job, most: usize, poller: &mut Poller) -> Paced<bool> {
        if self.table.iter().all(|strip| strip.holed.is_empty()) {
            return Ok(false);
        }
        let sweep = Sweep::cheapest(self.table, &self.positions(&job.rules()), most, poller)?;
        for pair in sweep.iter().flat_map(Sweep::pairs) {
            self.found.compared += 1;
            self.confirm(pair, poller)?;
        }
        Ok(sweep.is_some())
    }

    /// Records a pair of positions in the table if the two share a cell in every column.
    fn confirm(&mut self, pair: [u32; 2], poller: &mut Poller) -> Paced<()> {
        let (mut nanos, [first, second]) = (10, pair);
        let meet = |strip: &Strip| {
            let set = strip.set(second);
            nanos += 20 * set.len();
            strip.meets(first, set)
        };
        if pair < self.limit() && self.table.iter().all(meet) {
            self.found.pairs.insert(pair);
            if self.found.pairs.len() > LISTED + 1 {
                self.found.pairs.pop_last();
            }
        }
        poller.tick(nanos)
    }
}
