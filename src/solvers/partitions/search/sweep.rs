//! The pairs that meet in one column, for sets such as `1|500` that no plane can separate.

use crate::solvers::partitions::boxes::{Run, Strip};
use crate::solvers::partitions::poller::{Paced, Poller};

/// The runs of some partitions in one column, in order, each with its partition.
pub struct Sweep(Vec<(Run, u32)>);

impl Sweep {
    /// The sweep of the column with holes that has the fewest pairs, if that is below `most`.
    pub fn cheapest(
        strips: &[Strip],
        rules: &[u32],
        mut most: usize,
        poller: &mut Poller,
    ) -> Paced<Option<Self>> {
        let mut best = None;
        for strip in strips.iter().filter(|strip| !strip.holed.is_empty()) {
            let runs = |&rule: &u32| strip.set(rule).iter().map(move |&run| (run, rule));
            let mut sweep = Self(rules.iter().flat_map(runs).collect());
            poller.tick(100 * sweep.0.len())?;
            sweep.0.sort_unstable();
            let pairs = sweep.meetings().map(|(_, later)| later.len()).sum();
            if pairs < most {
                (best, most) = (Some(sweep), pairs);
            }
        }
        Ok(best)
    }

    /// Each run's partition, with the later runs that start inside it.
    fn meetings(&self) -> impl Iterator<Item = (u32, &[(Run, u32)])> {
        self.0.iter().enumerate().map(|(index, &(run, rule))| {
            let later = &self.0[index + 1..];
            (
                rule,
                &later[..later.partition_point(|next| next.0.start < run.end)],
            )
        })
    }

    /// The pairs that meet in the column, the lesser first; some of them more than once.
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.meetings()
            .flat_map(|(a, later)| later.iter().map(move |&(_, b)| [a.min(b), a.max(b)]))
    }
}
