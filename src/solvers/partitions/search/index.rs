//! A tree of bounding boxes over the rules. Its shape is fixed at the start, but a node's box
//! holds only the rules that have been added, so a search never looks at the others.

use std::ops::{ControlFlow, Range};

use super::cut::{CutChooser, WELL_SEPARATED, sample, sparsest_column};
use crate::budget::Poller;
use crate::solvers::Seeded;
use crate::solvers::partitions::boxes::{Extents, Run};
use crate::solvers::partitions::progress::{Polled, Progress};

/// The most entries in a leaf.
const LEAF: usize = 8;

/// The bounds of a node with nothing in it.
const NOTHING: Run = Run {
    start: i32::MAX,
    end: 0,
};

/// A rule, or one of its runs in the column that is split up.
struct IndexEntry {
    rule: u32,
    run: Run,
    leaf: usize,
}

/// Nodes are in preorder, so a node's first child is the next node.
struct TreeNode {
    parent: Option<usize>,
    /// The node after its last descendant.
    end: usize,
    /// In a leaf, the rules that have been added.
    rules: Vec<u32>,
}

pub struct RuleIndex<'a> {
    extents: &'a [Extents],
    /// The column in which each run of a set has an entry of its own, as hulls say little there.
    split_column: Option<usize>,
    /// In the order of their rules.
    entries: Vec<IndexEntry>,
    nodes: Vec<TreeNode>,
    /// For each node, a run for each column.
    bounds: Vec<Run>,
}

impl<'a> RuleIndex<'a> {
    /// An empty index with room for `rules`, which are in order.
    pub fn new(
        extents: &'a [Extents],
        rules: &[u32],
        poller: &mut Poller<Progress>,
    ) -> Polled<Self> {
        let split_column = sparsest_column(extents, rules, &[]);
        let runs =
            |rule: u32| split_column.map_or(&[NOTHING][..], |column| extents[column].set(rule));
        let entries = rules.iter().flat_map(|&rule| {
            runs(rule)
                .iter()
                .map(move |&run| IndexEntry { rule, run, leaf: 0 })
        });
        let mut index = Self {
            extents,
            split_column,
            entries: entries.collect(),
            nodes: Vec::new(),
            bounds: Vec::new(),
        };
        let (mut chooser, mut random) = (CutChooser::default(), Seeded::new(0));
        let mut pending = vec![(None, Vec::from_iter(0..index.entries.len() as u32))];
        while let Some((parent, entries)) = pending.pop() {
            poller.tick(10 * entries.len() + 200 * extents.len())?;
            let node = index.nodes.len();
            index.nodes.push(TreeNode {
                parent,
                end: node + 1,
                rules: Vec::new(),
            });
            if entries.len() <= LEAF {
                entries
                    .iter()
                    .for_each(|&entry| index.entries[entry as usize].leaf = node);
                continue;
            }
            let parts = index.divide(entries, &mut chooser, &mut random);
            pending.extend(
                parts
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .map(|part| (Some(node), part)),
            );
        }
        for node in (0..index.nodes.len()).rev() {
            if let TreeNode {
                parent: Some(parent),
                end,
                ..
            } = index.nodes[node]
            {
                index.nodes[parent].end = end.max(index.nodes[parent].end);
            }
        }
        index.bounds = vec![NOTHING; index.nodes.len() * extents.len()];
        Ok(index)
    }

    #[inline]
    fn run(&self, entry: u32, column: usize) -> Run {
        let entry = &self.entries[entry as usize];
        match self.split_column == Some(column) {
            true => entry.run,
            false => self.extents[column].hulls[entry.rule as usize],
        }
    }

    /// The entries below, across and above a plane. If no plane is good, the two halves by
    /// whichever end of whichever column varies most, as in a k-d tree.
    fn divide(
        &self,
        mut entries: Vec<u32>,
        chooser: &mut CutChooser,
        random: &mut Seeded,
    ) -> [Vec<u32>; 3] {
        let sampled = sample(&entries, random);
        let plane = chooser.best(self.extents.len(), &sampled, None, |entry, column| {
            self.run(entry, column)
        });
        if let Some(plane) = plane.filter(|plane| plane.separated >= WELL_SEPARATED) {
            let mut parts = [const { Vec::new() }; 3];
            for entry in entries {
                let run = self.run(entry, plane.column);
                parts[usize::from(run.end > plane.at) + usize::from(run.start >= plane.at)]
                    .push(entry);
            }
            return parts;
        }
        let end = |entry: u32, side: usize| {
            let run = self.run(entry, side / 2);
            [run.start, run.end][side % 2]
        };
        let spread = |&side: &usize| {
            let ends = sampled.iter().map(|&entry| i64::from(end(entry, side)));
            let mean = ends.clone().sum::<i64>() / ends.len() as i64;
            (ends.map(|end| (end - mean).abs()).sum::<i64>() << 20)
                / i64::from(self.extents[side / 2].whole.end)
        };
        let middle = entries.len() / 2;
        if let Some(side) = (0..2 * self.extents.len()).max_by_key(spread) {
            entries.select_nth_unstable_by_key(middle, |&entry| end(entry, side));
        }
        [entries.split_off(middle), entries, Vec::new()]
    }

    fn slots(&self, node: usize) -> Range<usize> {
        node * self.extents.len()..(node + 1) * self.extents.len()
    }

    pub fn add(&mut self, rule: u32) {
        let first = |rule| self.entries.partition_point(|entry| entry.rule < rule);
        for entry in first(rule)..first(rule + 1) {
            let leaf = self.entries[entry].leaf;
            self.nodes[leaf].rules.push(rule);
            let mut next = Some(leaf);
            while let Some(node) = next.take() {
                for (column, slot) in self.slots(node).enumerate() {
                    let (run, old) = (self.run(entry as u32, column), self.bounds[slot]);
                    if !old.holds(run) {
                        self.bounds[slot] =
                            Run::new(old.start.min(run.start), old.end.max(run.end));
                        next = self.nodes[node].parent;
                    }
                }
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
        let mut node = 0;
        while let Some(TreeNode { end, rules, .. }) = self.nodes.get(node) {
            poller.tick(10 + 2 * self.extents.len())?;
            if !enters(&self.bounds[self.slots(node)]) {
                node = *end;
            } else if rules.iter().try_for_each(|&rule| visit(rule)).is_break() {
                return Ok(true);
            } else {
                node += 1;
            }
        }
        Ok(false)
    }
}
