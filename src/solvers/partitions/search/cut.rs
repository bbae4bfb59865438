//! Choosing, from a sample, the plane that best separates partitions.

use crate::solvers::Seeded;
use crate::solvers::partitions::boxes::{Extents, Run, common, is_subset};

const LARGEST_SAMPLE: usize = 256;

/// How much a plane is marked down for the partitions across it. They must be compared with
/// both sides, so a clean cut beats a better balanced one.
const ACROSS_PENALTY: u32 = 32;

/// A cut that separates fewer sampled pairs than this, in thousandths, is a poor one.
pub const WELL_SEPARATED: usize = 120;

/// The plane just below cell `at` of a column.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub column: usize,
    pub at: i32,
    /// The share of the sampled pairs that lie on opposite sides of it, in thousandths.
    pub separated: usize,
}

/// Some of `items`, one from each of as many equal stretches.
pub fn sample<T: Copy>(items: &[T], random: &mut Seeded) -> Vec<T> {
    let size = (items.len().isqrt() * 2 / 3).clamp(16, LARGEST_SAMPLE);
    if items.len() <= size {
        return items.to_vec();
    }
    let stride = items.len() / size;
    let pick = |index| items[index * items.len() / size + random.below(stride)];
    (0..size).map(pick).collect()
}

/// One column of a sample, laid out for SIMD.
#[derive(Default)]
struct SampledColumn {
    starts: Vec<i32>,
    ends: Vec<i32>,
}

impl SampledColumn {
    /// Returns what all the hulls share; a plane can separate some only if that is empty.
    fn load(&mut self, hulls: impl Iterator<Item = Run>) -> Run {
        self.starts.clear();
        self.ends.clear();
        hulls.fold(Run::new(0, i32::MAX), |shared, hull| {
            self.starts.push(hull.start);
            self.ends.push(hull.end);
            shared.and(hull)
        })
    }

    /// How many lie wholly below the plane, and how many wholly above.
    fn sides(&self, at: i32) -> (u32, u32) {
        let below = self.ends.iter().map(|&end| u32::from(end <= at));
        let above = self.starts.iter().map(|&start| u32::from(start >= at));
        (below.sum(), above.sum())
    }
}

#[derive(Default)]
pub struct CutChooser {
    ours: SampledColumn,
    theirs: SampledColumn,
}

impl CutChooser {
    /// The plane that best separates pairs: within `ours`, or else between it and `theirs`.
    pub fn best(
        &mut self,
        columns: usize,
        ours: &[u32],
        theirs: Option<&[u32]>,
        hull: impl Fn(u32, usize) -> Run,
    ) -> Option<Cut> {
        let (mut best, mut most) = (None, 0);
        for column in 0..columns {
            let hull = |&rule: &u32| hull(rule, column);
            let shared = self.ours.load(ours.iter().map(hull));
            let others = self.theirs.load(theirs.unwrap_or(&[]).iter().map(hull));
            let shared = shared.and(others);
            let starts = self.ours.starts.iter().chain(&self.theirs.starts);
            for &at in starts.filter(|&&start| start >= shared.end) {
                let (below, above) = self.ours.sides(at);
                let (others_below, others_above) = match theirs {
                    Some(_) => self.theirs.sides(at),
                    None => (below, above),
                };
                let pairs = below * others_above + above * others_below;
                let size = ours.len() as u32;
                let across = theirs.map_or(size - below - above, |_| 0);
                let merit = (pairs << 14) / (size + ACROSS_PENALTY * across);
                if merit > most {
                    (best, most) = (Some((column, at, pairs)), merit);
                }
            }
        }
        let sampled = ours.len() * theirs.unwrap_or(ours).len();
        best.map(|(column, at, pairs)| Cut {
            column,
            at,
            separated: pairs as usize * 1000 / sampled,
        })
    }
}

/// The column, other than those in `except`, in which these rules' sets fill least of their hulls,
/// as `1|500` does. It must be under half, and the sets' runs must be few enough to list.
pub fn sparsest_column(extents: &[Extents], rules: &[u32], except: &[usize]) -> Option<usize> {
    let most_runs = (rules.len().saturating_pow(2) / 32).min(50_000_000 / (extents.len() + 1));
    let filled_share = |column: usize| {
        let extent = &extents[column];
        let sampled = rules
            .iter()
            .step_by(rules.len().div_ceil(LARGEST_SAMPLE).max(1));
        let spanned: usize = sampled
            .clone()
            .map(|&rule| extent.hulls[rule as usize].len())
            .sum();
        let filled: usize = sampled
            .flat_map(|&rule| extent.set(rule))
            .map(|run| run.len())
            .sum();
        let are_few = || {
            rules
                .iter()
                .map(|&rule| extent.set(rule).len())
                .sum::<usize>()
                <= most_runs
        };
        (filled * 2 < spanned && are_few()).then(|| ((filled << 30) / spanned, column))
    };
    let columns =
        (0..extents.len()).filter(|at| !extents[*at].with_holes.is_empty() && !except.contains(at));
    columns
        .filter_map(filled_share)
        .min()
        .map(|sparsest| sparsest.1)
}

/// A cut that is no plane: between one partition's set of cells in a column, and the other cells.
/// It is what separates `tier=gold` from `tier!=gold`.
pub struct SetCut<'a> {
    extent: &'a Extents,
    set: &'a [Run],
}

impl<'a> SetCut<'a> {
    /// The cut that separates the most pairs, if that is more than `least` thousandths.
    pub fn best(
        extents: &'a [Extents],
        ours: &[u32],
        theirs: &[u32],
        least: usize,
    ) -> Option<Self> {
        const CANDIDATES: usize = 3;
        let (mut best, mut most) = (None, least * ours.len() * theirs.len() / 1000);
        for extent in extents
            .iter()
            .filter(|extent| !extent.with_holes.is_empty())
        {
            let with_holes = |rules: &[u32]| {
                let sets = rules.iter().filter_map(|rule| extent.with_holes.get(*rule));
                sets.take(CANDIDATES).collect::<Vec<_>>()
            };
            let mut sets = [with_holes(ours), with_holes(theirs)].concat();
            sets.sort_unstable();
            sets.dedup();
            for set in sets {
                let cut = Self { extent, set };
                let sides = |rules: &[u32]| {
                    let inside = rules.iter().filter(|&&rule| cut.holds(rule));
                    let outside = rules.iter().filter(|&&rule| cut.misses(rule));
                    (inside.count(), outside.count())
                };
                let (a, b) = (sides(ours), sides(theirs));
                let pairs = a.0 * b.1 + a.1 * b.0;
                // One that holds only itself would peel the partitions off one at a time.
                if pairs > most && a.0.max(b.0) > 1 {
                    (best, most) = (Some(cut), pairs);
                }
            }
        }
        best
    }

    pub fn holds(&self, rule: u32) -> bool {
        is_subset(self.extent.set(rule), self.set)
    }

    pub fn misses(&self, rule: u32) -> bool {
        common(self.set, self.extent.set(rule)).next().is_none()
    }
}
