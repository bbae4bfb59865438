//! Partitions as geometry. A column's values are cut into cells that no constraint divides, so a
//! partition is a set of cells in each column.

use std::ops::Range;
use std::slice;

/// The cells `start..end` of one column. Signed, since that is what every SIMD unit compares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub start: i32,
    pub end: i32,
}

impl Run {
    #[inline]
    pub fn new(start: i32, end: i32) -> Self {
        Self { start, end }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    #[inline]
    pub fn len(self) -> usize {
        (self.end - self.start).max(0) as usize
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self::new(self.start.max(other.start), self.end.min(other.end))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.start < other.end) & (other.start < self.end)
    }

    #[inline]
    pub fn holds(self, other: Self) -> bool {
        (self.start <= other.start) & (other.end <= self.end)
    }
}

// A set of cells is a slice of runs in order, none of them empty and no two touching.

/// The set that holds the cells of all these runs.
pub fn union(mut runs: Vec<Run>) -> Vec<Run> {
    runs.retain(|run| !run.is_empty());
    runs.sort_unstable();
    runs.dedup_by(|later, earlier| {
        let touching = later.start <= earlier.end;
        if touching {
            earlier.end = earlier.end.max(later.end);
        }
        touching
    });
    runs
}

/// The cells of `whole` that are not in `set`.
pub fn complement(set: &[Run], whole: Run) -> Vec<Run> {
    let starts = [whole.start].into_iter().chain(set.iter().map(|r| r.end));
    let ends = set.iter().map(|run| run.start).chain([whole.end]);
    let between = starts.zip(ends).map(|(start, end)| Run::new(start, end));
    between.filter(|run| !run.is_empty()).collect()
}

/// The runs of `set` that meet `window`, whole.
pub fn touching(set: &[Run], window: Run) -> &[Run] {
    let set = &set[set.partition_point(|run| run.end <= window.start)..];
    &set[..set.partition_point(|run| run.start < window.end)]
}

/// The cells that two sets share.
pub fn common<'a>(a: &'a [Run], b: &'a [Run]) -> impl Iterator<Item = Run> + 'a {
    let (few, many) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    few.iter()
        .flat_map(move |&run| touching(many, run).iter().map(move |other| other.and(run)))
}

/// Whether every cell of `set` is in `other`.
#[inline]
pub fn is_subset(set: &[Run], other: &[Run]) -> bool {
    match other {
        [only] => only.holds(hull(set)),
        _ => set
            .iter()
            .all(|&run| touching(other, run).first().is_some_and(|it| it.holds(run))),
    }
}

/// The smallest run that holds a set.
#[inline]
pub fn hull(set: &[Run]) -> Run {
    match (set.first(), set.last()) {
        (Some(first), Some(last)) => Run::new(first.start, last.end),
        _ => Run::default(),
    }
}

/// A set of rows: those whose every column lies in that column's set of cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region(pub(super) Vec<Vec<Run>>);

/// The sets of some partitions, side by side in memory, as searches go through them in order.
#[derive(Debug, Default)]
pub struct SetStore {
    runs: Vec<Run>,
    places: Vec<Range<u32>>,
}

impl SetStore {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    #[inline]
    pub fn get(&self, rule: u32) -> Option<&[Run]> {
        let place = self
            .places
            .get(rule as usize)
            .filter(|place| !place.is_empty())?;
        Some(&self.runs[place.start as usize..place.end as usize])
    }

    fn insert(&mut self, rule: usize, set: &[Run]) {
        self.places.resize(self.places.len().max(rule + 1), 0..0);
        self.places[rule] = self.runs.len() as u32..(self.runs.len() + set.len()) as u32;
        self.runs.extend(set);
    }
}

/// Every partition's cells in one column. A search mostly reads one column at a time.
#[derive(Debug)]
pub struct Extents {
    /// All of the column's cells.
    pub whole: Run,
    pub hulls: Vec<Run>,
    /// The sets that are not just their hull, such as that of `a!=5`, by partition.
    pub with_holes: SetStore,
    /// The partitions that allow no cell.
    pub empty: Vec<u32>,
}

impl Extents {
    pub fn new(whole: Run, hulls: Vec<Run>) -> Self {
        Self {
            whole,
            hulls,
            with_holes: SetStore::default(),
            empty: Vec::new(),
        }
    }

    #[inline]
    pub fn set(&self, rule: u32) -> &[Run] {
        (self.with_holes.get(rule)).unwrap_or(slice::from_ref(&self.hulls[rule as usize]))
    }

    /// Whether a rule allows some cell of `set`.
    #[inline]
    pub fn meets(&self, rule: u32, set: &[Run]) -> bool {
        self.hulls[rule as usize].meets(hull(set))
            && match (self.set(rule), set) {
                ([run], [_]) => !run.is_empty(),
                (own @ ([_, _] | [_, _, _]), &[run]) => own.iter().any(|part| part.meets(run)),
                (own, _) => common(own, set).next().is_some(),
            }
    }

    /// Whether a rule allows every cell of `set`.
    #[inline]
    pub fn holds(&self, rule: u32, set: &[Run]) -> bool {
        self.hulls[rule as usize].holds(hull(set)) && is_subset(set, self.set(rule))
    }

    pub fn put(&mut self, rule: usize, set: &[Run]) {
        if set.len() > 1 {
            self.with_holes.insert(rule, set);
        }
        self.hulls[rule] = hull(set);
    }
}
