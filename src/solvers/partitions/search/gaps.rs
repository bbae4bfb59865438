//! Finding the rows that fit no partition.
//!
//! The search halves a window until a partition covers it or none touches it. Every cell has a
//! random weight modulo a prime; a window that weighs as much as the partitions' parts inside it is
//! taken to be tiled by them, and is skipped. That only spares the search: a gap is reported when no
//! partition touches it, and the verdict comes from exact volumes.

use super::cut::{Chooser, WELL_SEPARATED, sample};
use super::grow::grow;
use crate::solvers::Seeded;
use crate::solvers::partitions::boxes::{Region, Run, Strip, hull, touching};
use crate::solvers::partitions::poller::{Paced, Poller, Progress};
use crate::solvers::partitions::{LISTED, Table};

/// Added to the `short` of a piece that turns out to lie outside its window.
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
struct Piece {
    rule: u32,
    /// The number of columns in which it does not fill the window.
    short: u32,
    weight: u64,
}

impl Piece {
    /// A piece with no column accounted for.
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
    pieces: Vec<Piece>,
    /// How many of the gaps are accounted for in `pieces`.
    gaps: usize,
}

struct Search<'a> {
    strips: &'a [Strip],
    /// The gaps found, which are numbered after the partitions.
    gap_strips: Vec<Strip>,
    first_gap: u32,
    /// For each column and cell, the weight of all the cells before it.
    sums: Vec<Vec<u64>>,
    random: Seeded,
    chooser: Chooser,
}

/// Gives up after about `effort` nanoseconds of work.
pub fn find(table: &Table, mut effort: usize, poller: &mut Poller) -> Paced<Gaps> {
    let (axes, strips, count) = (&table.axes, &table.strips[..], table.len());
    let rules = &table.inhabited()[..];
    let mut search = Search::new(strips, count as u32);
    let runs: Vec<Run> = strips.iter().map(|strip| strip.whole).collect();
    let columns: Vec<usize> = (0..strips.len()).collect();
    let pieces = rules.iter().copied().map(Piece::new).collect();
    let pieces = search.weigh(pieces, &columns, &runs, poller)?;
    let mut windows = vec![Window {
        runs,
        pieces,
        gaps: 0,
    }];
    let mut gaps = Gaps::default();
    while let Some(mut window) = windows.pop() {
        let nanos = 300 * (strips.len() + 1) + 30 * window.pieces.len();
        poller.tick(nanos)?;
        gaps.unfinished = nanos > effort;
        if gaps.unfinished {
            break;
        }
        effort -= nanos;
        gaps.windows += 1;
        let fresh = (window.gaps..gaps.found.len()).map(|gap| search.first_gap + gap as u32);
        let fresh = search.weigh(
            fresh.map(Piece::new).collect(),
            &columns,
            &window.runs,
            poller,
        )?;
        window.pieces.extend(fresh);
        window.gaps = gaps.found.len();
        if !window.pieces.is_empty() {
            if !search.is_covered(&window) {
                let [low, high] = search.halve(&window, poller)?;
                windows.extend([high, low]);
            }
        } else if gaps.found.len() == LISTED {
            gaps.more = true;
            break;
        } else {
            let found: Vec<u32> = (0..gaps.found.len() as u32).collect();
            let obstacles = [(strips, rules), (&search.gap_strips[..], &found[..])];
            let gap = grow(axes, &window.runs, obstacles, poller)?;
            for (strip, set) in search.gap_strips.iter_mut().zip(&gap.region.0) {
                strip.hulls.push(Run::default());
                strip.put(gaps.found.len(), set);
            }
            gaps.found.push(gap);
            let found = gaps.found.len();
            poller.progress = Progress::Gaps { found };
        }
    }
    gaps.found.sort();
    Ok(gaps)
}

impl<'a> Search<'a> {
    fn new(strips: &'a [Strip], first_gap: u32) -> Self {
        let mut random = Seeded::new(0);
        let sums = |strip: &Strip| {
            let weights = (0..=strip.whole.end).map(|_| random.bits() % PRIME);
            weights.collect()
        };
        Self {
            strips,
            gap_strips: strips
                .iter()
                .map(|strip| Strip::new(strip.whole, Vec::new()))
                .collect(),
            first_gap,
            sums: strips.iter().map(sums).collect(),
            random,
            chooser: Chooser::default(),
        }
    }

    /// The runs of a rule's set that reach into a window's run.
    #[inline(always)]
    fn set(&self, rule: u32, column: usize, window: Run) -> &[Run] {
        let set = match rule.checked_sub(self.first_gap) {
            None => self.strips[column].set(rule),
            Some(gap) => self.gap_strips[column].set(gap),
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

    /// These pieces with more columns accounted for, less those that miss the window in one.
    fn weigh(
        &self,
        mut pieces: Vec<Piece>,
        columns: &[usize],
        window: &[Run],
        poller: &mut Poller,
    ) -> Paced<Vec<Piece>> {
        let nanos = 5 * pieces.len() * columns.len();
        let shares = pieces.chunks_mut(1 << 15).collect();
        poller.share(shares, nanos, |pieces: &mut [Piece], poller| {
            columns.iter().try_for_each(|&column| {
                self.account(pieces, column, window[column]);
                poller.tick(5 * pieces.len())
            })
        })?;
        pieces.retain(|piece| piece.short < MISSES);
        Ok(pieces)
    }

    fn account(&self, pieces: &mut [Piece], column: usize, run: Run) {
        let Strip { hulls, holed, .. } = &self.strips[column];
        let hulls = if holed.is_empty() { &hulls[..] } else { &[] };
        for piece in pieces {
            let (fills, weight) = match hulls.get(piece.rule as usize) {
                Some(hull) if hull.meets(run) => {
                    (hull.holds(run), self.weight(column, hull.and(run)))
                }
                _ => {
                    let set = self.set(piece.rule, column, run);
                    piece.short |= if set.is_empty() { MISSES } else { 0 };
                    let parts = set.iter().map(|part| self.weight(column, part.and(run)));
                    (set.iter().any(|part| part.holds(run)), parts.fold(0, plus))
                }
            };
            piece.short += u32::from(!fills);
            piece.weight = times(piece.weight, weight);
        }
    }

    fn is_covered(&self, window: &Window) -> bool {
        let runs = window.runs.iter().enumerate();
        let weights = runs.map(|(column, &run)| self.weight(column, run));
        let pieces = window.pieces.iter();
        pieces.clone().any(|piece| piece.short == 0)
            || pieces.map(|piece| piece.weight).fold(0, plus) == weights.fold(1, times)
    }

    /// A plane between the pieces or, if there is no good one, along the piece that covers most.
    fn plane(&mut self, window: &Window) -> (usize, i32) {
        let sampled = sample(&window.pieces, &mut self.random);
        let rules: Vec<u32> = sampled.iter().map(|piece| piece.rule).collect();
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
            .pieces
            .split_at(self.random.below(window.pieces.len()));
        let widest = late.iter().chain(early).min_by_key(|piece| piece.short);
        let edge = |(column, &run): (usize, &Run)| {
            let set = self.set(widest?.rule, column, run);
            let middle = set[set.len() / 2];
            let inside = |&at: &i32| run.start < at && at < run.end;
            Some((column, [middle.start, middle.end].into_iter().find(inside)?))
        };
        let edge = window.runs.iter().enumerate().find_map(edge);
        edge.expect("a piece that does not cover its window has an edge inside it")
    }

    fn halve(&mut self, window: &Window, poller: &mut Poller) -> Paced<[Window; 2]> {
        let (column, at) = self.plane(window);
        let run = window.runs[column];
        let mut halves = [Run::new(run.start, at), Run::new(at, run.end)].map(|half| {
            let mut runs = window.runs.clone();
            runs[column] = half;
            Window {
                runs,
                pieces: Vec::new(),
                gaps: window.gaps,
            }
        });
        let mut across = Vec::new();
        for &piece in &window.pieces {
            let set = self.set(piece.rule, column, run);
            let reach = hull(set);
            if reach.end > at && reach.start < at {
                across.push(Piece::new(piece.rule));
                continue;
            }
            let half = &mut halves[usize::from(reach.start >= at)];
            let short = piece.short - u32::from(set[0].holds(half.runs[column]));
            half.pieces.push(Piece { short, ..piece });
        }
        let others = (0..window.runs.len()).filter(|&other| other != column);
        let across = self.weigh(across, &others.collect::<Vec<_>>(), &window.runs, poller)?;
        for half in &mut halves {
            half.pieces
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
