//! Comparing a few partitions with a few others, all at once.

use crate::solvers::partitions::boxes::{Extents, Run};

/// The most partitions on a side of a tile.
pub const SIDE: usize = 32;

/// For each of `theirs`, a bit for each of `ours` whose hull meets its own in every column.
/// If the two are the same partitions, a pair is reported once.
pub fn meeting(extents: &[Extents], ours: &[u32], theirs: &[u32]) -> [u32; SIDE] {
    let mut met = [0; SIDE];
    for (index, bits) in met.iter_mut().enumerate().take(theirs.len()) {
        let partners = if ours[0] == theirs[0] {
            index
        } else {
            ours.len()
        };
        *bits = ((1u64 << partners) - 1) as u32;
    }
    let (mut starts, mut ends) = ([0; SIDE], [0; SIDE]);
    for extent in extents {
        let mut shared = extent.whole;
        for ((start, end), &rule) in starts.iter_mut().zip(&mut ends).zip(theirs) {
            let hull = extent.hulls[rule as usize];
            (*start, *end) = (hull.start, hull.end);
            shared = shared.and(hull);
        }
        // In a wide table most hulls meet all of theirs, and are passed over without a branch.
        let (mut telling, mut count) = ([(Run::default(), 0); SIDE], 0);
        for (index, &rule) in ours.iter().enumerate() {
            let hull = extent.hulls[rule as usize];
            telling[count] = (hull, 1u32 << index);
            count += usize::from(!hull.meets(shared));
        }
        for &(hull, bit) in &telling[..count] {
            for ((bits, &start), &end) in met.iter_mut().zip(&starts).zip(&ends) {
                let meets = u32::from(hull.meets(Run::new(start, end))).wrapping_neg();
                *bits &= meets | !bit;
            }
        }
        if met == [0; SIDE] {
            break;
        }
    }
    met
}
