//! Whether rules that may overlap cover a region, exactly.
//!
//! This is DPLL on sets of cells. A rule that falls short of the region in just one column takes its
//! cells there out of the region. When no rule does, the region is split in two.

use super::cut::{CutChooser, WELL_SEPARATED, sample};
use crate::budget::Poller;
use crate::solvers::Seeded;
use crate::solvers::partitions::boxes::{Extents, Region, Run, common, complement, hull, union};
use crate::solvers::partitions::progress::{Polled, Progress};

/// With fewer rules than this, it is not worth looking for a plane between them.
const FEW_RULES: usize = 64;

/// A part of `region` that none of `rules` meets, unless they cover it all.
pub fn uncovered(
    extents: &[Extents],
    region: Region,
    rules: Vec<u32>,
    poller: &mut Poller<Progress>,
) -> Polled<Option<Region>> {
    let (mut random, mut chooser) = (Seeded::new(0), CutChooser::default());
    let mut pending = vec![(region.0, rules)];
    while let Some((mut sets, mut rules)) = pending.pop() {
        let Some(votes) = propagate(extents, &mut sets, &mut rules, poller)? else {
            continue;
        };
        if rules.is_empty() {
            return Ok(Some(Region(sets)));
        }
        let plane = (rules.len() >= FEW_RULES).then(|| {
            let clipped = |rule: u32, column: usize| {
                extents[column].hulls[rule as usize].and(hull(&sets[column]))
            };
            chooser.best(sets.len(), &sample(&rules, &mut random), None, clipped)
        });
        let (column, inside) = match plane
            .flatten()
            .filter(|plane| plane.separated >= WELL_SEPARATED)
        {
            Some(plane) => (plane.column, vec![Run::new(0, plane.at)]),
            None => votes.split(extents, &sets),
        };
        // What lies outside a rule is the likelier to be uncovered, so it is searched first.
        let outside = complement(&inside, extents[column].whole);
        for (half, rules) in [(inside, rules.clone()), (outside, rules)] {
            let mut sets = sets.clone();
            sets[column] = common(&sets[column], &half).collect();
            pending.push((sets, rules));
        }
    }
    Ok(None)
}

/// Where the rules fall short of a region. Those that fall short in fewer columns count for more.
struct Shortfalls {
    by_column: Vec<f32>,
    /// The number of columns in which the nearest rule to covering falls short, and that rule.
    nearest: (usize, u32),
}

impl Shortfalls {
    /// The nearest rule's cells, in the column where most rules fall short along with it.
    fn split(&self, extents: &[Extents], sets: &[Vec<Run>]) -> (usize, Vec<Run>) {
        let rule = self.nearest.1;
        let short = (0..sets.len()).filter(|&column| !extents[column].holds(rule, &sets[column]));
        let column = short.max_by(|&a, &b| self.by_column[a].total_cmp(&self.by_column[b]));
        let column = column.expect("a rule that falls short nowhere covers the region");
        (column, extents[column].set(rule).to_vec())
    }
}

/// Shrinks a region by the rules that fall short of it in one column, and drops those and the
/// rules that miss it, until nothing changes. Gives nothing if the region is then covered.
fn propagate(
    extents: &[Extents],
    sets: &mut [Vec<Run>],
    rules: &mut Vec<u32>,
    poller: &mut Poller<Progress>,
) -> Polled<Option<Shortfalls>> {
    let mut short = Vec::with_capacity(sets.len());
    loop {
        poller.tick(100 + 4 * rules.len() * sets.len())?;
        let mut taken = vec![Vec::new(); sets.len()];
        let mut votes = Shortfalls {
            by_column: vec![0.0; sets.len()],
            nearest: (usize::MAX, 0),
        };
        let mut kept = 0;
        'rules: for index in 0..rules.len() {
            let rule = rules[index];
            short.clear();
            for (column, (extent, set)) in extents.iter().zip(&*sets).enumerate() {
                if !extent.meets(rule, set) {
                    continue 'rules;
                } else if !extent.holds(rule, set) {
                    short.push(column);
                }
            }
            match short[..] {
                [] => return Ok(None),
                [column] => taken[column].extend(extents[column].set(rule)),
                _ => {
                    let weight = 1.0 / (1u32 << short.len().min(30)) as f32;
                    short
                        .iter()
                        .for_each(|&column| votes.by_column[column] += weight);
                    votes.nearest = votes.nearest.min((short.len(), rule));
                    rules[kept] = rule;
                    kept += 1;
                }
            }
        }
        rules.truncate(kept);
        if taken.iter().all(Vec::is_empty) {
            return Ok(Some(votes));
        }
        for ((set, taken), extent) in sets.iter_mut().zip(taken).zip(extents) {
            if !taken.is_empty() {
                *set = common(set, &complement(&union(taken), extent.whole)).collect();
                if set.is_empty() {
                    return Ok(None);
                }
            }
        }
    }
}
