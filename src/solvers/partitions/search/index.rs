//! A tree of bounding boxes over the rules. Its shape is fixed at the start, but a node's box
//! holds only the rules that have been added, so a search never looks at the others.

use std::ops::{ControlFlow, Range};

use super::cut::sparsest_column;
use crate::budget::Poller;
use crate::solvers::partitions::boxes::{Extents, Run};
use crate::solvers::partitions::progress::{Polled, Progress};

/// The most entries in a leaf.
const LEAF: usize = 8;

/// How many entries are looked at to choose how a node is divided.
const SAMPLE: usize = 32;

/// The bounds of a node with nothing in it.
const NOTHING: Run = Run {
    start: i32::MAX,
    end: 0,
};

/// A rule, with one of its runs in the column that is split up.
type Entry = (u32, Run);

pub struct RuleIndex<'a> {
    extents: &'a [Extents],
    /// The column in which each run of a set has an entry of its own, as hulls say little there.
    split_column: Option<usize>,
    /// Node `n` has the children `2n` and `2n + 1`, and each has a run for each column.
    bounds: Vec<Run>,
    /// The number of leaves, a power of two, which is also the number of the first.
    leaves: usize,
    /// For each leaf, its rules that have been added.
    added: Vec<Vec<u32>>,
    /// Each entry with its leaf, in the order of the rules.
    homes: Vec<(Entry, u32)>,
}

impl<'a> RuleIndex<'a> {
    /// An empty index with room for `rules`.
    pub fn new(
        extents: &'a [Extents],
        rules: &[u32],
        poller: &mut Poller<Progress>,
    ) -> Polled<Self> {
        let split_column = sparsest_column(extents, rules, &[]);
        let runs =
            |rule: u32| split_column.map_or(&[NOTHING][..], |column| extents[column].set(rule));
        let mut entries: Vec<Entry> = rules
            .iter()
            .flat_map(|&rule| runs(rule).iter().map(move |&run| (rule, run)))
            .collect();
        let leaves = entries.len().div_ceil(LEAF).next_power_of_two();
        let mut index = Self {
            extents,
            split_column,
            bounds: vec![NOTHING; 2 * leaves * extents.len()],
            leaves,
            added: vec![Vec::new(); leaves],
            homes: Vec::with_capacity(entries.len()),
        };
        index.arrange(1, &mut entries, poller)?;
        index.homes.sort_unstable();
        Ok(index)
    }

    #[inline]
    fn run(&self, (rule, run): Entry, column: usize) -> Run {
        match self.split_column == Some(column) {
            true => run,
            false => self.extents[column].hulls[rule as usize],
        }
    }

    /// Halves the entries by whichever end of whichever column varies most, as a k-d tree does.
    fn arrange(
        &mut self,
        node: usize,
        entries: &mut [Entry],
        poller: &mut Poller<Progress>,
    ) -> Polled<()> {
        if node >= self.leaves || entries.is_empty() {
            self.homes
                .extend(entries.iter().map(|&entry| (entry, node as u32)));
            return Ok(());
        }
        poller.tick(10 * entries.len() + 2 * SAMPLE * self.extents.len())?;
        let end = |entry: Entry, side: usize| {
            let run = self.run(entry, side / 2);
            [run.start, run.end][side % 2]
        };
        let spread = |&side: &usize| {
            let ends = entries
                .iter()
                .step_by(entries.len().div_ceil(SAMPLE))
                .map(|&entry| i64::from(end(entry, side)));
            let mean = ends.clone().sum::<i64>() / ends.len() as i64;
            (ends.map(|end| (end - mean).abs()).sum::<i64>() << 20)
                / i64::from(self.extents[side / 2].whole.end)
        };
        let middle = entries.len() / 2;
        if let Some(side) = (0..2 * self.extents.len()).max_by_key(spread) {
            entries.select_nth_unstable_by_key(middle, |&entry| end(entry, side));
        }
        let (low, high) = entries.split_at_mut(middle);
        self.arrange(2 * node, low, poller)?;
        self.arrange(2 * node + 1, high, poller)
    }

    fn slots(&self, node: usize) -> Range<usize> {
        node * self.extents.len()..(node + 1) * self.extents.len()
    }

    pub fn add(&mut self, rule: u32) {
        let first = self.homes.partition_point(|home| home.0.0 < rule);
        for &(entry, leaf) in self.homes[first..]
            .iter()
            .take_while(|home| home.0.0 == rule)
        {
            self.added[leaf as usize - self.leaves].push(rule);
            let (mut node, mut has_grown) = (leaf as usize, true);
            while node > 0 && std::mem::take(&mut has_grown) {
                for (column, slot) in self.slots(node).enumerate() {
                    let (run, old) = (self.run(entry, column), self.bounds[slot]);
                    self.bounds[slot] = Run::new(old.start.min(run.start), old.end.max(run.end));
                    has_grown |= !old.holds(run);
                }
                node /= 2;
            }
        }
    }

    /// Visits the added rules in the nodes whose bounds pass `enters`. True if `visit` breaks off.
    pub fn search(
        &self,
        enters: impl Fn(&[Run]) -> bool,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
        poller: &mut Poller<Progress>,
    ) -> Polled<bool> {
        let (mut node, mut visited) = (1usize, 0);
        let is_found = loop {
            visited += 1;
            if enters(&self.bounds[self.slots(node)]) {
                if node < self.leaves {
                    node *= 2;
                    continue;
                } else if self.added[node - self.leaves]
                    .iter()
                    .try_for_each(|&rule| visit(rule))
                    .is_break()
                {
                    break true;
                }
            }
            // On to the next sibling of this node, or of its nearest ancestor that has one.
            node = (node + 1) >> node.trailing_ones();
            if node == 1 {
                break false;
            }
        };
        poller.tick(visited * (10 + 2 * self.extents.len()))?;
        Ok(is_found)
    }
}
