//! What a suit is worth to a hand, and the numbering of those worths.

use std::array;
use std::collections::HashMap;

use super::{FULL_HAND, GROUPS};

const CLASSES: usize = 1 << 8;

/// Cards put to use, in ten bytes: byte `2 * groups + pairs` is for at most that many of each.
///
/// Build scripts are not optimised, and working on all the bytes at once keeps this one quick.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Worth(u128);

impl Worth {
    const ONES: u128 = 0x0101_0101_0101_0101_0101;
    const ALL: u128 = Self::ONES * 0xff;
    const PAIRLESS: u128 = 0x00ff_00ff_00ff_00ff_00ff;

    fn get(self, groups: usize, pairs: usize) -> usize {
        usize::from((self.0 >> (16 * groups + 8 * pairs)) as u8)
    }

    /// Adds `cards` wherever there are at least `groups` to hold them.
    pub fn gain(self, cards: usize, groups: usize) -> Self {
        Self(self.0 + (((cards as u128 * Self::ONES) << (16 * groups)) & Self::ALL))
    }

    /// Moves every byte up by the groups and pairs that have just been used.
    pub fn spend(self, groups: usize, pairs: usize) -> Self {
        let able = if pairs == 0 {
            self.0
        } else {
            (self.0 & Self::PAIRLESS) << 8
        };
        Self((able << (16 * groups)) & Self::ALL)
    }

    pub fn max(self, other: Self) -> Self {
        let at_least = (((self.0 | (Self::ONES << 7)) - other.0) >> 7) & Self::ONES;
        let mine = at_least * 0xff;
        Self((self.0 & mine) | (other.0 & !mine))
    }

    fn merge(self, other: Self) -> Self {
        let mut best = Self::default();
        for groups in 0..=GROUPS {
            for pairs in 0..=1 {
                best = best.max(self.gain(other.get(groups, pairs), 0).spend(groups, pairs));
            }
        }
        best
    }
}

/// The different worths, numbered.
#[derive(Default)]
pub struct Classes {
    worths: Vec<Worth>,
    numbers: HashMap<Worth, u8>,
}

impl Classes {
    pub fn class(&mut self, worth: Worth) -> u8 {
        *self.numbers.entry(worth).or_insert_with(|| {
            self.worths.push(worth);
            u8::try_from(self.worths.len() - 1).expect("classes fit in 8 bits")
        })
    }

    /// The class of every two classes that fit in one hand. Merging finds new classes as it goes.
    pub fn merged(&mut self) -> Vec<u8> {
        let mut merged = vec![0; CLASSES * CLASSES];
        for first in 0..CLASSES {
            let Some(&one) = self.worths.get(first) else {
                break;
            };
            for second in 0..=first {
                let other = self.worths[second];
                if one.get(GROUPS, 1) + other.get(GROUPS, 1) <= FULL_HAND {
                    let class = self.class(one.merge(other));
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
        for (row, worth) in shared.iter_mut().zip(&self.worths) {
            *row = array::from_fn(|size| worth.get((size / 3).min(GROUPS), 1) as u8);
        }
        shared.concat()
    }
}
