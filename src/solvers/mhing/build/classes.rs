//! Numbers the coverages that suits can have, and tabulates that of any two suits together.

use std::array;
use std::collections::HashMap;

use super::FULL_HAND;
use super::coverage::{Coverage, GROUPS};

const CLASSES: usize = 1 << 8;

/// The coverage of two suits together.
fn merge(one: Coverage, other: Coverage) -> Coverage {
    let mut best = Coverage::default();
    for groups in 0..=GROUPS {
        for pairs in 0..=1 {
            best = best.max(one.gain(other.get(groups, pairs), 0).spend(groups, pairs));
        }
    }
    best
}

/// The different coverages, numbered.
#[derive(Default)]
pub struct Classes {
    coverages: Vec<Coverage>,
    numbers: HashMap<Coverage, u8>,
}

impl Classes {
    pub fn class(&mut self, coverage: Coverage) -> u8 {
        *self.numbers.entry(coverage).or_insert_with(|| {
            self.coverages.push(coverage);
            u8::try_from(self.coverages.len() - 1).expect("classes fit in 8 bits")
        })
    }

    /// The class of every two classes that fit in one hand. Merging finds new classes as it goes.
    pub fn merged(&mut self) -> Vec<u8> {
        let mut merged = vec![0; CLASSES * CLASSES];
        for first in 0..CLASSES {
            let Some(&one) = self.coverages.get(first) else {
                break;
            };
            for second in 0..=first {
                let other = self.coverages[second];
                if one.get(GROUPS, 1) + other.get(GROUPS, 1) <= FULL_HAND {
                    let class = self.class(merge(one, other));
                    merged[first * CLASSES + second] = class;
                    merged[second * CLASSES + first] = class;
                }
            }
        }
        merged
    }

    /// For each class and each size of hand, the cards shared with the nearest winning hand.
    pub fn shared(&self) -> Vec<u8> {
        let mut shared = vec![[0; 16]; CLASSES];
        for (row, coverage) in shared.iter_mut().zip(&self.coverages) {
            *row = array::from_fn(|size| coverage.get((size / 3).min(GROUPS), 1) as u8);
        }
        shared.concat()
    }
}
