//! The step that sorting and selection are made of, in a form that can be interrupted.

use std::cmp::Ordering;
use std::ops::Range;

use crate::budget::{Budget, Stop};

/// About how long it takes to compare two values, the larger of which holds `bytes`.
pub(super) fn comparison_nanos(bytes: usize) -> u64 {
    20 + bytes as u64 / 16
}

/// Picks one of `items`, and moves the lesser before it and the greater after. Returns where those
/// equal to it lie. A comparison takes about `nanos`.
pub(super) fn partition<T: Clone>(
    items: &mut [T],
    order: impl Fn(&T, &T) -> Ordering,
    nanos: u64,
    budget: &Budget,
) -> Result<Range<usize>, Stop> {
    // Places that no pattern in the items is likely to follow.
    let place = |number: u64| {
        let scattered = (items.len() as u64 + number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (scattered >> 32) as usize % items.len()
    };
    let mut sample = [1, 2, 3, 4, 5].map(|number| &items[place(number)]);
    sample.sort_unstable_by(|a, b| order(a, b));
    let pivot = sample[2].clone();

    let (mut equal, mut greater) = (0..0, items.len());
    while equal.end < greater {
        budget.charge(nanos)?;
        match order(&items[equal.end], &pivot) {
            Ordering::Less => {
                items.swap(equal.start, equal.end);
                equal = equal.start + 1..equal.end + 1;
            }
            Ordering::Equal => equal.end += 1,
            Ordering::Greater => {
                greater -= 1;
                items.swap(equal.end, greater);
            }
        }
    }
    Ok(equal)
}
