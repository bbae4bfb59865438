//! Finding the pairs of partitions that share a row.
//!
//! A plane divides the partitions into those below it, across it and above it, and no pair from
//! opposite sides need be compared. Nothing is cut in two, so a pinwheel costs no more than a grid.
//! A set such as `1|500` would lie across most planes, so each of its runs is entered separately.

use std::collections::BTreeSet;

use super::cut::{CutChooser, SetCut, WELL_SEPARATED, sample, sparsest_column};
use super::job::Job;
use super::tile::{self, SIDE};
use crate::budget::Poller;
use crate::solvers::Seeded;
use crate::solvers::partitions::LISTED;
use crate::solvers::partitions::boxes::{Extents, Run};
use crate::solvers::partitions::progress::{Polled, Progress};

/// With no more tiles than this, comparing every pair is quicker than choosing a plane.
const FEW_TILES: usize = 4;

/// A large search is divided into about this many jobs, for the cores to share.
const SHARES: usize = 32;

/// A job whose hulls take no more bytes than this is copied together, to be done within the cache.
const CACHED_BYTES: usize = 1 << 20;

/// Each column that is split up multiplies the entries.
const MOST_SPLIT_COLUMNS: usize = 4;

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
struct PairLog {
    /// The least pairs so far; one more than is listed, to know whether there are more.
    pairs: BTreeSet<[u32; 2]>,
    planes: u64,
    compared: u64,
}

/// The hulls of some partitions, side by side.
struct HullCopy {
    extents: Vec<Extents>,
    /// For each entry, the one that it is a copy of, and its partition's position in the table.
    originals: Vec<u32>,
    positions: Vec<u32>,
    split_columns: Vec<usize>,
}

struct OverlapSearch<'a> {
    table: &'a [Extents],
    /// The hulls that jobs refer to: the table's, or those of a copy of part of it.
    extents: &'a [Extents],
    /// In a copy, the position in the table of each partition.
    positions: Option<&'a [u32]>,
    /// The table's columns in which the copy has an entry for each run of a set.
    split_columns: Vec<usize>,
    /// If given, partitions of one class may overlap.
    classes: Option<&'a [u32]>,
    chooser: CutChooser,
    random: Seeded,
    found: PairLog,
}

/// The overlaps among `rules`, but for those between two of the same class.
pub fn find(
    extents: &[Extents],
    rules: Vec<u32>,
    classes: Option<&[u32]>,
    poller: &mut Poller<Progress>,
) -> Polled<Overlaps> {
    let (size, search) = (rules.len(), OverlapSearch::new(extents, classes));
    let split =
        sparsest_column(extents, &rules, &[]).map(|column| search.copy(&rules, Some(column)));
    let jobs = |rules: Vec<u32>, classes: Option<&[u32]>| match classes {
        Some(classes) => Job::across_classes(rules, classes),
        None => vec![Job::within(rules)],
    };
    let (mut search, mut jobs) = match &split {
        Some(copy) => {
            let classes = classes
                .map(|all| Vec::from_iter(copy.positions.iter().map(|&rule| all[rule as usize])));
            (
                search.on(copy),
                jobs(
                    (0..copy.positions.len() as u32).collect(),
                    classes.as_deref(),
                ),
            )
        }
        None => (search, jobs(rules, classes)),
    };
    jobs.sort_by_key(Job::size);
    while jobs.len() < SHARES
        && let Some(largest) = jobs.pop_if(|job| job.size() > size / SHARES)
    {
        search.step(largest, &mut jobs, poller)?;
        jobs.sort_by_key(Job::size);
    }
    jobs.reverse();
    // Each share keeps its own log, so that the counters never depend on timing.
    let work = |job, poller: &mut Poller<Progress>| search.fresh().finish(job, poller);
    let shares = poller.share(jobs, size * 300, work)?;
    let mut found = search.found;
    for share in shares {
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

impl<'a> OverlapSearch<'a> {
    fn new(table: &'a [Extents], classes: Option<&'a [u32]>) -> Self {
        Self {
            table,
            extents: table,
            positions: None,
            split_columns: Vec::new(),
            classes,
            chooser: CutChooser::default(),
            random: Seeded::new(0),
            found: PairLog::default(),
        }
    }

    /// A search of the same entries, with nothing in its log.
    fn fresh(&self) -> Self {
        Self {
            extents: self.extents,
            positions: self.positions,
            split_columns: self.split_columns.clone(),
            ..Self::new(self.table, self.classes)
        }
    }

    /// A search of a copy, with nothing in its log.
    fn on<'b>(&self, copy: &'b HullCopy) -> OverlapSearch<'b>
    where
        'a: 'b,
    {
        OverlapSearch {
            extents: &copy.extents,
            positions: Some(&copy.positions),
            split_columns: copy.split_columns.clone(),
            ..OverlapSearch::new(self.table, self.classes)
        }
    }

    /// Copies some entries: once each, or once for each of their runs in a column of the table.
    fn copy(&self, entries: &[u32], split_column: Option<usize>) -> HullCopy {
        let (mut originals, mut runs) = (Vec::new(), Vec::new());
        for &entry in entries {
            let set = split_column.map(|column| self.table[column].set(self.position(entry)));
            originals.extend(std::iter::repeat_n(entry, set.map_or(1, <[Run]>::len)));
            runs.extend(set.unwrap_or_default());
        }
        let copy = |extent: &Extents| {
            let hulls: Vec<Run> = originals
                .iter()
                .map(|&entry| extent.hulls[entry as usize])
                .collect();
            // A column in which all of them share a cell keeps no pair apart.
            let shared = hulls.iter().fold(extent.whole, |run, &hull| run.and(hull));
            shared.is_empty().then(|| Extents::new(extent.whole, hulls))
        };
        let split = split_column.map(|column| Extents::new(self.table[column].whole, runs));
        HullCopy {
            extents: split
                .into_iter()
                .chain(self.extents.iter().filter_map(copy))
                .collect(),
            positions: self.positions(&originals),
            originals,
            split_columns: self
                .split_columns
                .iter()
                .copied()
                .chain(split_column)
                .collect(),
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

    fn finish(mut self, job: Job, poller: &mut Poller<Progress>) -> Polled<PairLog> {
        let cached = CACHED_BYTES / size_of::<Run>() / self.table.len().max(1);
        let is_spread = self.extents.first().is_some_and(|s| s.hulls.len() > cached);
        let mut jobs = vec![job];
        while let Some(job) = jobs.pop() {
            if is_spread && job.size() <= cached && job.is_balanced() {
                self.finish_on_copy(&job, None, poller)?;
            } else {
                self.step(job, &mut jobs, poller)?;
            }
        }
        Ok(self.found)
    }

    fn finish_on_copy(
        &mut self,
        job: &Job,
        split_column: Option<usize>,
        poller: &mut Poller<Progress>,
    ) -> Polled<()> {
        let copy = self.copy(&job.rules(), split_column);
        poller.tick(4 * copy.originals.len() * self.table.len())?;
        let mut search = self.on(&copy);
        search.found = std::mem::take(&mut self.found);
        self.found = search.finish(job.renumbered(&copy.originals), poller)?;
        Ok(())
    }

    /// Settles a job, or replaces it by smaller ones.
    fn step(&mut self, job: Job, jobs: &mut Vec<Job>, poller: &mut Poller<Progress>) -> Polled<()> {
        let (ours, theirs) = (&job.ours[..], job.theirs.as_deref());
        let others = theirs.unwrap_or(ours);
        let [limit, _] = self.limit();
        let early = |rules: &[u32]| rules.partition_point(|&rule| self.position(rule) <= limit);
        let wanted = early(ours) * others.len() + early(others) * ours.len();
        let tiles = ours.len().div_ceil(SIDE) * others.len().div_ceil(SIDE);
        if tiles <= FEW_TILES || wanted < 2 * job.size().min(ours.len() * others.len()) {
            return self.compare(ours, theirs, poller);
        }
        poller.tick(4 * job.size() + 200 * self.extents.len())?;
        let ours = sample(ours, &mut self.random);
        let theirs = theirs.map(|theirs| sample(theirs, &mut self.random));
        let hull = |rule: u32, column: usize| self.extents[column].hulls[rule as usize];
        let plane = (self.chooser).best(self.extents.len(), &ours, theirs.as_deref(), hull);
        let separated = plane.map_or(0, |plane| plane.separated);
        if separated < WELL_SEPARATED {
            // Either the partitions overlap a lot, or it is their holes that keep them apart.
            let rules = self.positions(&job.rules());
            if self.split_columns.len() < MOST_SPLIT_COLUMNS
                && let Some(column) = sparsest_column(self.table, &rules, &self.split_columns)
            {
                return self.finish_on_copy(&job, Some(column), poller);
            }
            let ours = self.positions(&ours);
            let theirs = theirs.map(|theirs| self.positions(&theirs));
            let theirs = theirs.as_ref().unwrap_or(&ours);
            if let Some(cut) = SetCut::best(self.table, &ours, theirs, separated) {
                poller.tick(50 * job.size())?;
                self.found.planes += 1;
                let inside = |rule| cut.holds(self.position(rule));
                job.split(inside, |rule| cut.misses(self.position(rule)), jobs);
                return Ok(());
            }
        }
        let Some(plane) = plane else {
            return self.compare(&job.ours, job.theirs.as_deref(), poller);
        };
        self.found.planes += 1;
        let hulls = &self.extents[plane.column].hulls;
        let below = |rule: u32| hulls[rule as usize].end <= plane.at;
        job.split(below, |rule| hulls[rule as usize].start >= plane.at, jobs);
        Ok(())
    }

    /// Compares every pair that could still be listed.
    fn compare(
        &mut self,
        ours: &[u32],
        theirs: Option<&[u32]>,
        poller: &mut Poller<Progress>,
    ) -> Polled<()> {
        for (index, few) in ours.chunks(SIDE).enumerate() {
            for others in theirs.unwrap_or(&ours[index * SIDE..]).chunks(SIDE) {
                if self.pair(few[0], others[0]) >= self.limit() {
                    break;
                }
                poller.tick(50 + 100 * self.extents.len())?;
                self.found.compared += match few[0] == others[0] {
                    true => few.len() * (few.len() - 1) / 2,
                    false => few.len() * others.len(),
                } as u64;
                let met = tile::meeting(self.extents, few, others);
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

    /// Records a pair of positions in the table if the two share a cell in every column.
    fn confirm(&mut self, pair: [u32; 2], poller: &mut Poller<Progress>) -> Polled<()> {
        let (mut nanos, [first, second]) = (10, pair);
        let meet = |extent: &Extents| {
            let set = extent.set(second);
            nanos += 20 * set.len();
            extent.meets(first, set)
        };
        let may_overlap = self.classes.map_or(first == second, |all| {
            all[first as usize] == all[second as usize]
        });
        if !may_overlap && pair < self.limit() && self.table.iter().all(meet) {
            self.found.pairs.insert(pair);
            if self.found.pairs.len() > LISTED + 1 {
                self.found.pairs.pop_last();
            }
        }
        poller.tick(nanos)
    }
}
