//! Counts of cards, packed so that three ranks are looked up at once.

use std::{array, iter};

use super::card::{Card, Counts, KINDS, Notation};

/// Three neighbouring ranks' counts, four bits each, make a *chunk*. This order of the bits is
/// the one that three bytes fold into with a single shift. `build/` has it too.
const SHIFTS: [usize; 3] = [0, 8, 4];

/// How many values a chunk has.
pub(super) const CHUNKS: usize = 1 << 12;

/// Cards other than jokers: three chunks for each suit, and three for the honours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PackedCounts([u16; KINDS.div_ceil(3)]);

impl PackedCounts {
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
    pub(super) fn chunk(&self, at: usize) -> usize {
        usize::from(self.0[at]) % CHUNKS
    }

    pub(super) fn count(&self, card: Card) -> u8 {
        (self.0[card.index() / 3] >> SHIFTS[card.index() % 3]) as u8 & 0xf
    }

    pub(super) fn cards(self, notation: Notation) -> impl Iterator<Item = Card> {
        (notation.cards()).flat_map(move |card| iter::repeat_n(card, self.count(card).into()))
    }

    /// The counts are meaningless once one has passed 15.
    #[inline]
    pub(super) fn add(&mut self, card: Card) {
        let chunk = &mut self.0[card.index() / 3];
        *chunk = chunk.wrapping_add(1 << SHIFTS[card.index() % 3]);
    }

    /// These counts less `cards`, if all of those are there.
    pub(super) fn without(mut self, cards: &[Card]) -> Option<Self> {
        for &card in cards {
            self.count(card).checked_sub(1)?;
            self.0[card.index() / 3] -= 1 << SHIFTS[card.index() % 3];
        }
        Some(self)
    }

    /// Counts everything that the rules ask about, in one pass.
    #[inline(always)]
    pub(super) fn totals(&self) -> Totals {
        let sum = |chunks: [usize; 3]| chunks.iter().map(|&at| TALLIES[self.chunk(at)]).sum();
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
        Totals {
            size: all as u16,
            has_fifth: (all >> FIFTHS) as u8 != 0,
            all: Variety((all >> EVERY) as u8),
            orphans: Variety(orphans as u8),
        }
    }
}

/// Totals over all the cards. `all` and `orphans` hold only for cards that fit in a hand.
pub(super) struct Totals {
    pub(super) size: u16,
    /// Whether there are more than four of some card.
    pub(super) has_fifth: bool,
    pub(super) all: Variety,
    /// The ones, nines, winds and dragons.
    pub(super) orphans: Variety,
}

/// How many different cards are held, and in the upper four bits how many of them twice.
#[derive(Clone, Copy)]
pub(super) struct Variety(u8);

impl Variety {
    #[inline]
    pub(super) fn kinds(self) -> u8 {
        self.0 & 0xf
    }

    #[inline]
    pub(super) fn pairs(self) -> u8 {
        self.0 >> 4
    }
}

// Where a tally keeps each total, above its number of cards. The last three are a `Variety` each.
const FIFTHS: u32 = 16;
const EVERY: u32 = 24;
const FIRST: u32 = 32;
const LAST: u32 = 40;

/// The totals of each chunk, packed so that one addition sums them all.
static TALLIES: [u64; CHUNKS] = {
    let mut tallies = [0; CHUNKS];
    let mut chunk = 0;
    while chunk < CHUNKS {
        let [first, middle, last] = SHIFTS;
        let (first, last) = (tally(chunk >> first), tally(chunk >> last));
        let ends = (first >> EVERY) << FIRST | (last >> EVERY) << LAST;
        tallies[chunk] = first + tally(chunk >> middle) + last + ends;
        chunk += 1;
    }
    tallies
};

const fn tally(bits: usize) -> u64 {
    let count = bits as u64 & 0xf;
    let held = (count >= 1) as u64 | ((count >= 2) as u64) << 4;
    count | ((count > 4) as u64) << FIFTHS | held << EVERY
}
