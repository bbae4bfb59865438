//! Finding the rows that fit no partition.
//!
//! The search halves a window until a partition covers it or none touches it. Every cell has a
//! random weight modulo a prime; a window that weighs as much as the partitions' parts inside it is
//! taken to be tiled by them, and is skipped. That only spares the search: a gap is reported when no
//! partition touches it, and the verdict comes from exact volumes.

use super::cut::{Chooser, sample};
use super::grow::grow;
use crate::solvers::Seeded;
use crate::solvers::partitions::LISTED;
use crate::solvers::partitions::axis::Axis;
use crate::solvers::partitions::boxes::{Region, Run, Strip, hull, touching};
use crate::solvers::partitions::pace::{Pace, Paced, Progress};

const PRIME: u64 = (1 << 61) - 1;

/// A plane that separates fewer sampled pairs than this, in thousandths, cuts too many in two.
const WELL_SEPARATED: usize = 120;

/// The rows that fit no partition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gaps {
    /// At most [`LISTED`] regions, in order. No two overlap, and none can be widened.
    pub regions: Vec<Region>,
    /// Whether there are others.
    pub more: bool,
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

pub fn find(axes: &[Axis], strips: &[Strip], rules: &[u32], pace: &mut Pace) -> Paced<Gaps> {
    let mut search = Search::new(strips, rules.last().map_or(0, |last| last + 1));
    let runs: Vec<Run> = strips.iter().map(|strip| strip.whole).collect();
    let pieces = search.whole_pieces(rules, pace)?;
    let mut windows = vec![Window {
        runs,
        pieces,
        gaps: 0,
    }];
    let mut gaps = Gaps::default();
    while let Some(mut window) = windows.pop() {
        gaps.windows += 1;
        pace.tick(300 * strips.len() + 15 * window.pieces.len())?;
        let fresh = (window.gaps..gaps.regions.len()).map(|gap| search.first_gap + gap as u32);
        (window.pieces).extend(fresh.filter_map(|gap| search.piece(gap, &window.runs)));
        window.gaps = gaps.regions.len();
        if !window.pieces.is_empty() {
            if !search.is_covered(&window) {
                let [low, high] = search.halve(&window, pace)?;
                windows.extend([high, low]);
            }
        } else if gaps.regions.len() == LISTED {
            gaps.more = true;
            break;
        } else {
            let found: Vec<u32> = (0..gaps.regions.len() as u32).collect();
            let obstacles = [(strips, rules), (&search.gap_strips[..], &found[..])];
            let gap = grow(axes, &window.runs, obstacles, pace)?;
            for (strip, set) in search.gap_strips.iter_mut().zip(&gap.0) {
                strip.push(set);
            }
            gaps.regions.push(gap);
            let found = gaps.regions.len();
            pace.progress = Progress::Gaps { found };
        }
    }
    gaps.regions.sort();
    Ok(gaps)
}

impl<'a> Search<'a> {
    fn new(strips: &'a [Strip], first_gap: u32) -> Self {
        let mut random = Seeded::new(0);
        let sums = |strip: &Strip| {
            let weights = (0..=strip.whole.end).map(|_| reduce(random.bits() >> 3));
            weights.collect()
        };
        Self {
            strips,
            gap_strips: strips.iter().map(|_| Strip::default()).collect(),
            first_gap,
            sums: strips.iter().map(sums).collect(),
            random,
            chooser: Chooser::default(),
        }
    }

    /// The runs of a rule's set that reach into a window's run.
    #[inline]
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
    fn weight(&self, column: usize, set: &[Run], window: Run) -> u64 {
        let sums = &self.sums[column];
        set.iter().fold(0, |total, run| {
            let Run { start, end } = run.and(window);
            reduce(total + sums[end as usize] + PRIME - sums[start as usize])
        })
    }

    /// Every partition's piece of the whole domain, worked out a column at a time.
    fn whole_pieces(&self, rules: &[u32], pace: &mut Pace) -> Paced<Vec<Piece>> {
        let piece = |&rule| Piece {
            rule,
            short: 0,
            weight: 1,
        };
        let mut pieces: Vec<Piece> = rules.iter().map(piece).collect();
        for (column, strip) in self.strips.iter().enumerate() {
            for piece in &mut pieces {
                pace.tick(4)?;
                self.account(piece, column, strip.set(piece.rule), strip.whole);
            }
        }
        Ok(pieces)
    }

    #[inline]
    fn account(&self, piece: &mut Piece, column: usize, set: &[Run], window: Run) {
        piece.short += u32::from(!set[0].holds(window));
        piece.weight = times(piece.weight, self.weight(column, set, window));
    }

    fn piece(&self, rule: u32, window: &[Run]) -> Option<Piece> {
        let mut piece = Piece {
            rule,
            short: 0,
            weight: 1,
        };
        for (column, &run) in window.iter().enumerate() {
            let set = Some(self.set(rule, column, run)).filter(|set| !set.is_empty())?;
            self.account(&mut piece, column, set, run);
        }
        Some(piece)
    }

    fn is_covered(&self, window: &Window) -> bool {
        let runs = window.runs.iter().enumerate();
        let weights = runs.map(|(column, &run)| self.weight(column, &[run], run));
        let pieces = window.pieces.iter();
        pieces.clone().any(|piece| piece.short == 0)
            || pieces.fold(0, |sum, piece| reduce(sum + piece.weight)) == weights.fold(1, times)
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

    fn halve(&mut self, window: &Window, pace: &mut Pace) -> Paced<[Window; 2]> {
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
        for &piece in &window.pieces {
            let set = self.set(piece.rule, column, run);
            let reach = hull(set);
            if reach.end <= at || reach.start >= at {
                let half = &mut halves[usize::from(reach.start >= at)];
                let short = piece.short - u32::from(set[0].holds(half.runs[column]));
                half.pieces.push(Piece { short, ..piece });
                continue;
            }
            pace.tick(20 * window.runs.len())?;
            for half in &mut halves {
                half.pieces.extend(self.piece(piece.rule, &half.runs));
            }
        }
        Ok(halves)
    }
}

fn reduce(number: u64) -> u64 {
    let folded = (number & PRIME) + (number >> 61);
    if folded >= PRIME {
        folded - PRIME
    } else {
        folded
    }
}

fn times(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    reduce((product as u64 & PRIME) + (product >> 61) as u64)
}
