//! Finding the rows that fit no partition.
//!
//! The search halves a window until a partition covers it or none touches it. Every cell has a
//! random weight modulo a prime; a window that weighs as much as the partitions' parts inside it is
//! taken to be tiled by them, and is skipped. That only prunes the search: a gap is reported when no
//! partition touches it, and the verdict comes from exact volumes.

use super::cut::{CutChooser, WELL_SEPARATED, sample};
use super::grow::grow;
use crate::budget::Poller;
use crate::solvers::Seeded;
use crate::solvers::partitions::boxes::{Extents, Region, Run, hull, touching};
use crate::solvers::partitions::progress::{Polled, Progress};
use crate::solvers::partitions::{LISTED, Table};

/// Added to the `short` of a fragment that turns out to lie outside its window.
const MISSES: u32 = 1 << 31;

const PRIME: u64 = (1 << 61) - 1;

/// A region that fits no partition, and cannot be widened without meeting one or another gap.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    /// Its rows.
    pub region: Region,
    /// The positions of some of the partitions that border it.
    pub beside: Vec<usize>,
}

/// The rows that fit no partition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gaps {
    /// At most [`LISTED`] gaps, in order. No two overlap.
    pub found: Vec<Gap>,
    /// Whether there are others.
    pub more: bool,
    /// Whether a brief search gave up, so that there may be others.
    pub unfinished: bool,
    /// How many windows were examined.
    pub windows: u64,
}

/// The part of a partition, or of a gap already found, that lies in a window.
#[derive(Clone, Copy)]
struct Fragment {
    rule: u32,
    /// The number of columns in which it does not fill the window.
    short: u32,
    weight: u64,
}

impl Fragment {
    /// A fragment with no column accounted for.
    fn new(rule: u32) -> Self {
        let (short, weight) = (0, 1);
        Self {
            rule,
            short,
            weight,
        }
    }
}

struct Window {
    runs: Vec<Run>,
    fragments: Vec<Fragment>,
    /// How many of the gaps are accounted for in `fragments`.
    gaps: usize,
}

struct GapSearch<'a> {
    extents: &'a [Extents],
    /// The gaps found, which are numbered after the partitions.
    gap_columns: Vec<Extents>,
    first_gap: u32,
    /// For each column and cell, the weight of all the cells before it.
    sums: Vec<Vec<u64>>,
    random: Seeded,
    chooser: CutChooser,
}

/// Gives up after about `effort` nanoseconds of work.
pub fn find(table: &Table, mut effort: usize, poller: &mut Poller<Progress>) -> Polled<Gaps> {
    let (axes, extents, count) = (&table.axes, &table.extents[..], table.len());
    let rules = &table.inhabited()[..];
    let mut search = GapSearch::new(extents, count as u32);
    let runs: Vec<Run> = extents.iter().map(|extent| extent.whole).collect();
    let columns: Vec<usize> = (0..extents.len()).collect();
    let fragments = rules.iter().copied().map(Fragment::new).collect();
    let fragments = search.weigh(fragments, &columns, &runs, poller)?;
    let mut windows = vec![Window {
        runs,
        fragments,
        gaps: 0,
    }];
    let mut gaps = Gaps::default();
    while let Some(mut window) = windows.pop() {
        let nanos = 300 * (extents.len() + 1) + 30 * window.fragments.len();
        poller.tick(nanos)?;
        gaps.unfinished = nanos > effort;
        if gaps.unfinished {
            break;
        }
        effort -= nanos;
        gaps.windows += 1;
        let fresh = (window.gaps..gaps.found.len()).map(|gap| search.first_gap + gap as u32);
        let fresh = search.weigh(
            fresh.map(Fragment::new).collect(),
            &columns,
            &window.runs,
            poller,
        )?;
        window.fragments.extend(fresh);
        window.gaps = gaps.found.len();
        if !window.fragments.is_empty() {
            if !search.is_covered(&window) {
                let [low, high] = search.halve(&window, poller)?;
                windows.extend([high, low]);
            }
        } else if gaps.found.len() == LISTED {
            gaps.more = true;
            break;
        } else {
            let found: Vec<u32> = (0..gaps.found.len() as u32).collect();
            let obstacles = [(extents, rules), (&search.gap_columns[..], &found[..])];
            let gap = grow(axes, &window.runs, obstacles, poller)?;
            for (extent, set) in search.gap_columns.iter_mut().zip(&gap.region.0) {
                extent.hulls.push(Run::default());
                extent.put(gaps.found.len(), set);
            }
            gaps.found.push(gap);
            let found = gaps.found.len();
            poller.progress = Progress::Gaps { found };
        }
    }
    gaps.found.sort();
    Ok(gaps)
}

impl<'a> GapSearch<'a> {
    fn new(extents: &'a [Extents], first_gap: u32) -> Self {
        let mut random = Seeded::new(0);
        let sums = |extent: &Extents| {
            let weights = (0..=extent.whole.end).map(|_| random.bits() % PRIME);
            weights.collect()
        };
        Self {
            extents,
            gap_columns: extents
                .iter()
                .map(|extent| Extents::new(extent.whole, Vec::new()))
                .collect(),
            first_gap,
            sums: extents.iter().map(sums).collect(),
            random,
            chooser: CutChooser::default(),
        }
    }

    /// The runs of a rule's set that reach into a window's run.
    #[inline(always)]
    fn set(&self, rule: u32, column: usize, window: Run) -> &[Run] {
        let set = match rule.checked_sub(self.first_gap) {
            None => self.extents[column].set(rule),
            Some(gap) => self.gap_columns[column].set(gap),
        };
        match set {
            [run] if run.meets(window) => set,
            _ => touching(set, window),
        }
    }

    #[inline]
    fn weight(&self, column: usize, run: Run) -> u64 {
        let sums = &self.sums[column];
        plus(sums[run.end as usize], PRIME - sums[run.start as usize])
    }

    /// These fragments with more columns accounted for, less those that miss the window in one.
    fn weigh(
        &self,
        mut fragments: Vec<Fragment>,
        columns: &[usize],
        window: &[Run],
        poller: &mut Poller<Progress>,
    ) -> Polled<Vec<Fragment>> {
        let nanos = 5 * fragments.len() * columns.len();
        let shares = fragments.chunks_mut(1 << 15).collect();
        poller.share(shares, nanos, |fragments: &mut [Fragment], poller| {
            columns.iter().try_for_each(|&column| {
                self.account(fragments, column, window[column]);
                poller.tick(5 * fragments.len())
            })
        })?;
        fragments.retain(|fragment| fragment.short < MISSES);
        Ok(fragments)
    }

    fn account(&self, fragments: &mut [Fragment], column: usize, run: Run) {
        let Extents {
            hulls, with_holes, ..
        } = &self.extents[column];
        let hulls = if with_holes.is_empty() {
            &hulls[..]
        } else {
            &[]
        };
        for fragment in fragments {
            let (fills, weight) = match hulls.get(fragment.rule as usize) {
                Some(hull) if hull.meets(run) => {
                    (hull.holds(run), self.weight(column, hull.and(run)))
                }
                _ => {
                    let set = self.set(fragment.rule, column, run);
                    fragment.short |= if set.is_empty() { MISSES } else { 0 };
                    let parts = set.iter().map(|part| self.weight(column, part.and(run)));
                    (set.iter().any(|part| part.holds(run)), parts.fold(0, plus))
                }
            };
            fragment.short += u32::from(!fills);
            fragment.weight = times(fragment.weight, weight);
        }
    }

    fn is_covered(&self, window: &Window) -> bool {
        let runs = window.runs.iter().enumerate();
        let weights = runs.map(|(column, &run)| self.weight(column, run));
        let fragments = window.fragments.iter();
        fragments.clone().any(|fragment| fragment.short == 0)
            || fragments.map(|fragment| fragment.weight).fold(0, plus) == weights.fold(1, times)
    }

    /// A plane between the fragments or, if there is no good one, along the fragment that covers most.
    fn plane(&mut self, window: &Window) -> (usize, i32) {
        let sampled = sample(&window.fragments, &mut self.random);
        let rules: Vec<u32> = sampled.iter().map(|fragment| fragment.rule).collect();
        let mut chooser = std::mem::take(&mut self.chooser);
        let cut = chooser.best(window.runs.len(), &rules, None, |rule, column| {
            let run = window.runs[column];
            hull(self.set(rule, column, run)).and(run)
        });
        self.chooser = chooser;
        if let Some(cut) = cut.filter(|cut| cut.separated >= WELL_SEPARATED) {
            return (cut.column, cut.at);
        }
        let (early, late) = window
            .fragments
            .split_at(self.random.below(window.fragments.len()));
        let widest = late
            .iter()
            .chain(early)
            .min_by_key(|fragment| fragment.short);
        let edge = |(column, &run): (usize, &Run)| {
            let set = self.set(widest?.rule, column, run);
            let middle = set[set.len() / 2];
            let inside = |&at: &i32| run.start < at && at < run.end;
            Some((column, [middle.start, middle.end].into_iter().find(inside)?))
        };
        let edge = window.runs.iter().enumerate().find_map(edge);
        edge.expect("a fragment that does not cover its window has an edge inside it")
    }

    fn halve(&mut self, window: &Window, poller: &mut Poller<Progress>) -> Polled<[Window; 2]> {
        let (column, at) = self.plane(window);
        let run = window.runs[column];
        let mut halves = [Run::new(run.start, at), Run::new(at, run.end)].map(|half| {
            let mut runs = window.runs.clone();
            runs[column] = half;
            Window {
                runs,
                fragments: Vec::new(),
                gaps: window.gaps,
            }
        });
        let mut across = Vec::new();
        for &fragment in &window.fragments {
            let set = self.set(fragment.rule, column, run);
            let reach = hull(set);
            if reach.end > at && reach.start < at {
                across.push(Fragment::new(fragment.rule));
                continue;
            }
            let half = &mut halves[usize::from(reach.start >= at)];
            let short = fragment.short - u32::from(set[0].holds(half.runs[column]));
            half.fragments.push(Fragment { short, ..fragment });
        }
        let others = (0..window.runs.len()).filter(|&other| other != column);
        let across = self.weigh(across, &others.collect::<Vec<_>>(), &window.runs, poller)?;
        for half in &mut halves {
            half.fragments
                .extend(self.weigh(across.clone(), &[column], &half.runs, poller)?);
        }
        Ok(halves)
    }
}

fn plus(a: u64, b: u64) -> u64 {
    (a + b).min((a + b).wrapping_sub(PRIME))
}

fn times(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    plus(product as u64 & PRIME, (product >> 61) as u64)
}
