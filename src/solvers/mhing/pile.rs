//! A multiset of cards, packed so that three ranks are looked up at once.

use std::array;

use super::card::{Card, Counts, KINDS};

/// Three neighbouring ranks' counts, four bits each, make a *stretch*. This order of the bits is
/// the one that three bytes fold into with a single shift. `build/` has it too.
const SHIFTS: [usize; 3] = [0, 8, 4];

/// How many values a stretch has.
pub(super) const STRETCHES: usize = 1 << 12;

/// Cards other than jokers: three stretches for each suit, and three for the honours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pile([u16; KINDS.div_ceil(3)]);

impl Pile {
    /// `None` if some count does not fit.
    #[inline]
    pub(super) fn new(counts: &Counts) -> Option<Self> {
        let bytes = |at: usize| match counts[3 * at..].first_chunk() {
            Some(&four) => u32::from_le_bytes(four),
            None => counts[KINDS - 1].into(),
        };
        let all: [u32; _] = array::from_fn(bytes);
        let fits = all.iter().fold(0, |any, bytes| any | bytes) & 0xf0f0_f0f0 == 0;
        fits.then(|| Self(all.map(|bytes| ((bytes | bytes >> 12) & 0xfff) as u16)))
    }

    #[inline]
    pub(super) fn stretch(&self, at: usize) -> usize {
        usize::from(self.0[at]) % STRETCHES
    }

    pub(super) fn count(&self, card: Card) -> u8 {
        (self.0[card.index() / 3] >> SHIFTS[card.index() % 3]) as u8 & 0xf
    }

    /// The counts are meaningless once one has passed 15.
    #[inline]
    pub(super) fn add(&mut self, card: Card) {
        let stretch = &mut self.0[card.index() / 3];
        *stretch = stretch.wrapping_add(1 << SHIFTS[card.index() % 3]);
    }

    /// The pile less `cards`, if it has them all.
    pub(super) fn without(mut self, cards: &[Card]) -> Option<Self> {
        for &card in cards {
            self.count(card).checked_sub(1)?;
            self.0[card.index() / 3] -= 1 << SHIFTS[card.index() % 3];
        }
        Some(self)
    }

    /// Counts everything that the rules ask about, in one pass.
    #[inline(always)]
    pub(super) fn census(&self) -> Census {
        let sum =
            |stretches: [usize; 3]| stretches.iter().map(|&at| TALLIES[self.stretch(at)]).sum();
        let [low, middle, high, honours]: [u64; 4] = [
            sum([0, 3, 6]),
            sum([1, 4, 7]),
            sum([2, 5, 8]),
            sum([9, 10, 11]),
        ];
        let all = low + middle + high + honours;
        let orphans = (low >> FIRST)
            .wrapping_add(high >> LAST)
            .wrapping_add(honours >> EVERY);
        Census {
            size: all as u16,
            has_fifth: (all >> FIFTHS) as u8 != 0,
            all: Held((all >> EVERY) as u8),
            orphans: Held(orphans as u8),
        }
    }
}

/// Totals over a pile. `all` and `orphans` hold only for a pile that fits in a hand.
pub(super) struct Census {
    pub(super) size: u16,
    /// Whether there are more than four of some card.
    pub(super) has_fifth: bool,
    pub(super) all: Held,
    /// The ones, nines, winds and dragons.
    pub(super) orphans: Held,
}

/// How many different cards are held, and in the upper four bits how many of them twice.
#[derive(Clone, Copy)]
pub(super) struct Held(u8);

impl Held {
    #[inline]
    pub(super) fn kinds(self) -> u8 {
        self.0 & 0xf
    }

    #[inline]
    pub(super) fn pairs(self) -> u8 {
        self.0 >> 4
    }
}

// Where a tally keeps each total, above its number of cards. The last three are a `Held` each.
const FIFTHS: u32 = 16;
const EVERY: u32 = 24;
const FIRST: u32 = 32;
const LAST: u32 = 40;

/// The totals of each stretch, packed so that one addition sums them all.
static TALLIES: [u64; STRETCHES] = {
    let mut tallies = [0; STRETCHES];
    let mut stretch = 0;
    while stretch < STRETCHES {
        let [first, middle, last] = SHIFTS;
        let (first, last) = (tally(stretch >> first), tally(stretch >> last));
        let ends = (first >> EVERY) << FIRST | (last >> EVERY) << LAST;
        tallies[stretch] = first + tally(stretch >> middle) + last + ends;
        stretch += 1;
    }
    tallies
};

const fn tally(bits: usize) -> u64 {
    let count = bits as u64 & 0xf;
    let held = (count >= 1) as u64 | ((count >= 2) as u64) << 4;
    count | ((count > 4) as u64) << FIFTHS | held << EVERY
}
