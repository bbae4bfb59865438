//! The shapes of a winning hand, and how much of each a hand already has.

use std::fmt;

use super::hand::{FULL_HAND, Hand, Rules};
use super::packed::{PackedCounts, Totals};
use super::tables;

/// A shape that wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A pair, and groups of three.
    Standard,
    /// Seven different pairs.
    SevenPairs,
    /// Every one, nine, wind and dragon, and a second of one of them.
    ThirteenOrphans,
}

impl Form {
    /// The most of `counts` that a winning hand of this form can share, given the size, rules and
    /// called tiles of `hand`; `None` if there is no such winning hand.
    #[inline(always)]
    pub(super) fn shared(self, counts: &PackedCounts, hand: &Hand) -> Option<u8> {
        let (size, rules) = (hand.winning_size(), hand.rules);
        let Totals { all, orphans, .. } = counts.totals();
        match self {
            Self::Standard if hand.called != PackedCounts::default() => {
                Some(hand.shared_within_supply(counts))
            }
            Self::Standard => Some(tables::shared(counts, size, rules)),
            _ if rules != Rules::Riichi || size != FULL_HAND => None,
            Self::SevenPairs => Some(all.kinds().min(7) + all.pairs()),
            Self::ThirteenOrphans => Some(orphans.kinds() + orphans.pairs().min(1)),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Standard => "groups and a pair",
            Self::SevenPairs => "seven pairs",
            Self::ThirteenOrphans => "thirteen orphans",
        })
    }
}
