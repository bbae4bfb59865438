//! Exact volumes, counted in cells. Each cell holds at least one row, so partitions that do not
//! overlap cover every row just when their volumes add up to the whole.

use dashu_int::UBig;

use crate::budget::Poller;
use crate::solvers::partitions::boxes::Extents;
use crate::solvers::partitions::progress::{Polled, Progress};

/// How much of the domain the partitions cover, in cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Volume {
    /// The sum of the partitions' volumes.
    pub covered: UBig,
    /// The volume of the domain.
    pub whole: UBig,
}

pub fn measure(extents: &[Extents], count: usize, poller: &mut Poller<Progress>) -> Polled<Volume> {
    const SHARE: usize = 1 << 13;
    let firsts = (0..count).step_by(SHARE).collect();
    let nanos = 20 + 8 * extents.len();
    let sums = poller.share(firsts, count * nanos, |first, poller| {
        let mut sum = UBig::ZERO;
        for rule in first..count.min(first + SHARE) {
            poller.tick(nanos)?;
            let cells =
                |extent: &Extents| extent.set(rule as u32).iter().map(|run| run.len()).sum();
            sum += product(extents.iter().map(cells));
        }
        Ok(sum)
    })?;
    Ok(Volume {
        covered: sums.into_iter().sum(),
        whole: product(extents.iter().map(|extent| extent.whole.len())),
    })
}

/// Multiplies in a machine word for as long as that holds the product.
fn product(factors: impl Iterator<Item = usize>) -> UBig {
    let (mut big, mut small) = (UBig::ONE, 1u64);
    for factor in factors {
        small = small.checked_mul(factor as u64).unwrap_or_else(|| {
            big *= small;
            factor as u64
        });
    }
    big * small
}
