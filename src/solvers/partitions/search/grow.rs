//! Widening a gap as far as it goes, which merges the fragments that the search cut it into.

use super::job::divide;
use crate::solvers::partitions::axis::Axis;
use crate::solvers::partitions::boxes::{Region, Run, Strip, complement, touching, union};
use crate::solvers::partitions::pace::{Pace, Paced};

/// Widens `seed`, one column after another, until the obstacles stop it: the given rules of
/// each set of strips, none of which touches the seed.
pub fn grow(
    axes: &[Axis],
    seed: &[Run],
    obstacles: [(&[Strip], &[u32]); 2],
    pace: &mut Pace,
) -> Paced<Region> {
    // An obstacle can only get in the way in the last column in which it misses the seed.
    let mut threats = vec![Vec::new(); seed.len()];
    for (strips, rules) in obstacles {
        let mut near = rules.to_vec();
        for (column, strip) in strips.iter().enumerate().rev() {
            let missing;
            (near, missing) = meeting(strip, &near, &seed[column..=column], pace)?;
            threats[column].push((strips, missing));
        }
    }
    let mut sets: Vec<Vec<Run>> = Vec::new();
    for ((axis, &seed), threats) in axes.iter().zip(seed).zip(threats) {
        let mut blocked = Vec::new();
        for (strips, mut rules) in threats {
            for (strip, set) in strips.iter().zip(&sets) {
                rules = meeting(strip, &rules, set, pace)?.0;
            }
            blocked.extend(rules.iter().flat_map(|&rule| strips[sets.len()].set(rule)));
        }
        let blocked = union(blocked);
        let free = complement(&blocked, axis.whole());
        // A gap is an interval, unless the table itself uses sets there and `!=` can say it.
        let uses_sets = !obstacles[0].0[sets.len()].holed.is_empty();
        let unequal = uses_sets && blocked.iter().all(|&run| axis.is_one_value(run));
        sets.push(match axis.is_choice() || unequal {
            true => free,
            false => touching(&free, seed).to_vec(),
        });
    }
    Ok(Region(sets))
}

/// The rules that meet `set` in a column, and those that miss it.
fn meeting(
    strip: &Strip,
    rules: &[u32],
    set: &[Run],
    pace: &mut Pace,
) -> Paced<(Vec<u32>, Vec<u32>)> {
    pace.tick(2 * rules.len())?;
    Ok(match (set, strip.holed.is_empty()) {
        (&[run], true) => divide(rules, |rule| strip.hulls[rule as usize].meets(run)),
        _ => divide(rules, |rule| strip.meets(rule, set)),
    })
}
