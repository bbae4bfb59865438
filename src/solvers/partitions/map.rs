//! A map of a table with one or two columns.

use super::boxes::Run;
use super::{ConditionSyntax, Policy, Table};

/// The most squares that a map has.
const MAX_SQUARES: usize = 1 << 18;

/// Which partitions hold the rows of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// None.
    Gap,
    /// Only the one at this position, or the policy chooses it.
    Rule(usize),
    /// Two or more, and the policy forbids that.
    Overlap,
}

/// The domain cut into squares along every partition's edges.
#[derive(Clone, Debug)]
pub struct RuleMap {
    /// For each of two columns, the condition of each band. One column gets a blank second one.
    pub bands: [Vec<String>; 2],
    /// The squares, by band of the first column and then of the second.
    pub squares: Vec<Vec<Cover>>,
}

impl Table {
    /// The map, if there are one or two columns, some edges but not too many, and gaps are faults.
    pub fn map(&self) -> Option<RuleMap> {
        if !(1..=2).contains(&self.extents.len()) || self.len() > MAX_SQUARES || self.allows_gaps()
        {
            return None;
        }
        let rules = self.inhabited();
        let unit = [Run::new(0, 1)];
        let set = |column: usize, rule| self.extents.get(column).map_or(&unit[..], |s| s.set(rule));
        let edges = [0, 1].map(|column| {
            let whole = self
                .extents
                .get(column)
                .map_or(unit[0], |extent| extent.whole);
            let runs = rules.iter().flat_map(|&rule| set(column, rule));
            let ends = runs.chain([&whole]).flat_map(|run| [run.start, run.end]);
            let mut edges: Vec<i32> = ends.collect();
            edges.sort_unstable();
            edges.dedup();
            edges
        });
        let bands = |column: usize, rule| {
            let edges = &edges[column];
            let band = move |edge| edges.partition_point(|&other| other < edge);
            (set(column, rule).iter()).map(move |run| band(run.start)..band(run.end))
        };
        let area = |rule| [0, 1].map(|c| bands(c, rule).map(|b| b.len()).sum::<usize>());
        let painted: usize = rules.iter().map(|&r| area(r)[0] * area(r)[1]).sum();
        let squares = (edges[0].len() - 1) * (edges[1].len() - 1);
        if !(2..=MAX_SQUARES).contains(&squares) || painted > 16 * MAX_SQUARES {
            return None;
        }
        let mut squares = vec![vec![Cover::Gap; edges[1].len() - 1]; edges[0].len() - 1];
        for &rule in &rules {
            for first in bands(0, rule).flatten() {
                for second in bands(1, rule).flatten() {
                    let square = &mut squares[first][second];
                    *square = self.with_rule(*square, rule as usize);
                }
            }
        }
        let label = |column: usize, band: &[i32]| match self.axes.get(column) {
            Some(axis) => axis.condition(&[Run::new(band[0], band[1])], ConditionSyntax::Cell),
            None => String::new(),
        };
        let bands = [0, 1].map(|c| edges[c].windows(2).map(|band| label(c, band)).collect());
        Some(RuleMap { bands, squares })
    }

    /// What covers a square once a later rule does too.
    fn with_rule(&self, cover: Cover, rule: usize) -> Cover {
        match (cover, self.policy) {
            (Cover::Gap, _) => Cover::Rule(rule),
            (Cover::Rule(earlier), Policy::Any) if self.outputs[earlier] == self.outputs[rule] => {
                cover
            }
            (Cover::Rule(earlier), Policy::First | Policy::Priority) => {
                Cover::Rule(std::cmp::min_by_key(earlier, rule, |&it| self.rank(it)))
            }
            _ => Cover::Overlap,
        }
    }
}
