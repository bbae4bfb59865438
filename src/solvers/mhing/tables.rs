//! Look-ups in the tables that the build script in `build/` computes.

use super::hand::Rules;
use super::packed::{CHUNKS, PackedCounts};

macro_rules! table {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/mhing-", $name))
    };
}

/// The automaton's first state: for a suit and for the honours, under each of the rules.
const STARTS: &[u8; 2 * 4] = table!("starts");
static SYMBOLS: &[u8; 2 * CHUNKS] = table!("symbols");
static STEPS: &[u8] = table!("steps");
static MERGED: &[u8; 256 * 256] = table!("merged");
static SHARED: &[u8; 256 * 16] = table!("shared");

/// A state's row in `STEPS` starts at this multiple of it.
const ROW_UNIT: usize = 8;

/// The most of `counts` that fits in a pair and `size / 3` groups.
///
/// There must be at most 14 cards, and no more of one than the rules supply.
#[inline(always)]
pub(super) fn shared(counts: &PackedCounts, size: u8, rules: Rules) -> u8 {
    let [suit, honours] = [0, 1].map(|kind| entry(STARTS, 2 * rules as usize + kind));
    let left = merge(class(suit, counts, 0), class(suit, counts, 3));
    let right = merge(class(suit, counts, 6), class(honours, counts, 9));
    SHARED[usize::from(merge(left, right)) * 16 + usize::from(size % 16)]
}

#[inline(always)]
fn class(start: usize, counts: &PackedCounts, first: usize) -> u8 {
    let step = |state, at| entry(STEPS, state * ROW_UNIT + entry(SYMBOLS, counts.chunk(at)));
    (first..first + 3).fold(start, step) as u8
}

#[inline(always)]
fn merge(first: u8, second: u8) -> u8 {
    MERGED[usize::from(first) * 256 + usize::from(second)]
}

#[inline(always)]
fn entry(table: &[u8], index: usize) -> usize {
    u16::from_le_bytes(table.as_chunks().0[index]).into()
}
