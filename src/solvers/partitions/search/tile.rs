//! Comparing a few partitions with a few others, all at once.

use crate::solvers::partitions::boxes::{Run, Strip};

/// The most partitions on a side of a tile.
pub const SIDE: usize = 32;

/// For each of `theirs`, a bit for each of `ours` whose hull meets its own in every column.
/// If the two are the same partitions, a pair is reported once.
pub fn meeting(strips: &[Strip], ours: &[u32], theirs: &[u32]) -> [u32; SIDE] {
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
    for strip in strips {
        let mut shared = strip.whole;
        for ((start, end), &rule) in starts.iter_mut().zip(&mut ends).zip(theirs) {
            let hull = strip.hulls[rule as usize];
            (*start, *end) = (hull.start, hull.end);
            shared = shared.and(hull);
        }
        let mut hulls = [Run::default(); SIDE];
        for (hull, &rule) in hulls.iter_mut().zip(ours) {
            *hull = strip.hulls[rule as usize];
        }
        for (index, hull) in hulls[..ours.len()].iter().enumerate() {
            if hull.meets(shared) {
                continue;
            }
            for ((bits, &start), &end) in met.iter_mut().zip(&starts).zip(&ends) {
                let apart = !hull.meets(Run::new(start, end));
                *bits &= !(u32::from(apart).wrapping_neg() & (1 << index));
            }
        }
        if met == [0; SIDE] {
            break;
        }
    }
    met
}
