//! The best that one side can hold: a heaviest set of chords of which no two cross.
//!
//! The chords under a point are a suffix of the list, so one pass from right to left finds the
//! best under every chord that ends at that point. Time is the chords' total length, and memory
//! is linear. Values are integers from 0 whose sum is at most [`MAX_SUM`], so all of it is exact.

use std::ops::Range;

use wide::bytemuck::cast;
use wide::{f32x16, i32x16};

use super::chord::{Chord, closings};
use super::tracker::{Halt, Tracker};

/// The most that the values of the chords may add up to.
pub const MAX_SUM: i64 = 3 << 29;

/// A value for each of the points that are handled together.
type PointLanes = i32x16;
const LANES: usize = 16;

/// The greater in each lane. Integers from 0 to [`MAX_SUM`] are in the same order as the floats
/// with their bits, and baseline x86-64 has a vector maximum only for floats.
#[inline(always)]
fn max(a: PointLanes, b: PointLanes) -> PointLanes {
    cast(cast::<_, f32x16>(a).fast_max(cast(b)))
}

/// `values` with 0 in the lanes before `first`.
#[inline(always)]
fn from_lane(first: usize, values: PointLanes) -> PointLanes {
    let lanes = PointLanes::from_array(std::array::from_fn(|lane| lane as i32));
    values & lanes.simd_gt(PointLanes::splat(first as i32 - 1))
}

/// Neighbouring points at which chords end, a lane each.
struct PointBatch {
    /// The chords that open under any of those that end here.
    under: Range<usize>,
    /// The part of [`OneSide::ending`] that ends here.
    ending: Range<usize>,
}

pub struct OneSide {
    /// For each chord, the first that opens after it has closed.
    after: Vec<u32>,
    /// For each chord, how many close before it.
    rank: Vec<u32>,
    /// Each chord and its lane, by batch and then by index.
    ending: Vec<(usize, usize)>,
    batches: Vec<PointBatch>,
    /// For each chord, its value plus that of the best set under it; 0 until it has closed.
    filled: Vec<i32>,
    /// For each chord, the best set from it up to each point of the batch in hand.
    suffixes: Vec<PointLanes>,
}

impl OneSide {
    pub fn new(chords: &[Chord]) -> Self {
        let closings = closings(chords);
        let (mut after, mut rank) = (vec![0; chords.len()], vec![0; chords.len()]);
        for (closing, closed) in closings.iter().zip(0..) {
            after[closing.chord] = closing.opened as u32;
            rank[closing.chord] = closed;
        }
        let points = closings.chunk_by(|x, y| chords[x.chord].end == chords[y.chord].end);
        let (mut ending, mut batches) = (Vec::new(), Vec::new());
        for points in Vec::from_iter(points).chunks(LANES) {
            let start = ending.len();
            for (lane, point) in points.iter().enumerate() {
                ending.extend(point.iter().map(|closing| (closing.chord, lane)));
            }
            ending[start..].sort_unstable();
            batches.push(PointBatch {
                under: ending[start].0..closings[ending.len() - 1].opened,
                ending: start..ending.len(),
            });
        }
        Self {
            after,
            rank,
            ending,
            batches,
            filled: vec![0; chords.len()],
            suffixes: vec![PointLanes::ZERO; chords.len() + 1],
        }
    }

    /// The vector operations that one pass takes, for each chord.
    pub fn cost_per_chord(&self) -> usize {
        let cost: usize = self.batches.iter().map(|batch| batch.under.len()).sum();
        cost / self.after.len().max(1)
    }

    /// A best set, by index, for these values of the chords. It has none whose value is 0.
    pub fn best_set(&mut self, values: &[i32], tracker: &mut Tracker) -> Result<Vec<usize>, Halt> {
        self.fill(values, tracker)?;
        let (mut chosen, mut suffix) = (Vec::new(), vec![0; values.len() + 1]);
        // Each chosen chord leaves the chords that open under it, and close before it, to choose from.
        let mut pending = vec![(0..values.len(), u32::MAX)];
        while let Some((mut under, closes)) = pending.pop() {
            tracker.spend(under.len())?;
            let mut best = 0;
            suffix[under.end] = 0;
            let range = under.clone();
            let chords = (self.filled[range.clone()].iter())
                .zip(&self.after[range.clone()])
                .zip(&self.rank[range.clone()]);
            for (chord, ((&filled, &after), &rank)) in range.zip(chords).rev() {
                let with = (filled + suffix[after as usize]) & -i32::from(rank < closes);
                best = best.max(with);
                suffix[chord] = best;
            }
            while let Some(chord) = under.find(|&at| suffix[at] > suffix[at + 1]) {
                chosen.push(chord);
                under.start = self.after[chord] as usize;
                pending.push((chord + 1..under.start, self.rank[chord]));
            }
        }
        Ok(chosen)
    }

    /// For each chord, how far the best set that holds it falls short of the best of all.
    ///
    /// This runs the batches again from right to left, and finds the best set outside each chord.
    pub fn regrets(&mut self, values: &[i32], tracker: &mut Tracker) -> Result<Vec<i32>, Halt> {
        self.fill(values, tracker)?;
        let count = values.len();
        let (mut outside, mut holding) = (vec![0; count], vec![0; count]);
        let mut prefixes = vec![PointLanes::ZERO; count + 1];
        let whole_line = PointBatch {
            under: 0..count,
            ending: count..count,
        };
        for batch in self.batches.iter().chain([&whole_line]).rev() {
            tracker.spend(4 * batch.under.len())?;
            let ending = &self.ending[batch.ending.clone()];
            scan(
                batch,
                ending,
                values,
                &self.after,
                &mut self.filled,
                &mut self.suffixes,
            );
            let (mut ending, mut best) = (ending.iter().peekable(), PointLanes::ZERO);
            for chord in batch.under.clone() {
                best = max(best, std::mem::take(&mut prefixes[chord]));
                if self.rank[chord] as usize >= batch.ending.end {
                    continue;
                }
                let after = self.after[chord] as usize;
                let mut around = best + self.suffixes[after];
                let mut with = best + PointLanes::splat(self.filled[chord]);
                let ends_here = ending.next_if(|ending| ending.0 == chord);
                if let Some(&(_, lane)) = ends_here {
                    (around, with) = (from_lane(lane, around), from_lane(lane, with));
                }
                prefixes[after] = max(prefixes[after], with);
                outside[chord] = around.reduce_max().max(outside[chord]);
                if let Some(&(_, lane)) = ends_here {
                    holding[chord] = outside[chord] + std::mem::take(&mut self.filled[chord]);
                    let entry = &mut best.as_mut_array()[lane];
                    *entry = (outside[chord] + values[chord]).max(*entry);
                }
            }
            prefixes[batch.under.end] = PointLanes::ZERO;
        }
        let best = holding.iter().copied().max().unwrap_or(0);
        Ok(holding.into_iter().map(|holding| best - holding).collect())
    }

    /// Works out `filled`.
    fn fill(&mut self, values: &[i32], tracker: &mut Tracker) -> Result<(), Halt> {
        tracker.counters.passes += 1;
        self.filled.fill(0);
        for batch in &self.batches {
            tracker.spend(batch.under.len() + 8 * batch.ending.len())?;
            let ending = &self.ending[batch.ending.clone()];
            scan(
                batch,
                ending,
                values,
                &self.after,
                &mut self.filled,
                &mut self.suffixes,
            );
        }
        Ok(())
    }
}

/// Works out the suffixes of a batch, and fills the chords that end in it.
fn scan(
    batch: &PointBatch,
    ending: &[(usize, usize)],
    values: &[i32],
    after: &[u32],
    filled: &mut [i32],
    suffixes: &mut [PointLanes],
) {
    let last = batch.under.end;
    let suffixes = &mut suffixes[..=last];
    let (mut best, mut done) = (PointLanes::ZERO, last);
    suffixes[last] = best;
    let mut ending = ending.iter().rev();
    loop {
        let next = ending.next();
        let others = next.map_or(batch.under.start, |&(chord, _)| chord + 1)..done;
        let chords = filled[others.clone()].iter().zip(&after[others.clone()]);
        for (chord, (&filled, &after)) in others.zip(chords).rev() {
            best = max(
                best,
                PointLanes::splat(filled) + suffixes[last.min(after as usize)],
            );
            suffixes[chord] = best;
        }
        let Some(&(chord, lane)) = next else { return };
        filled[chord] = values[chord] + suffixes[chord + 1].as_array()[lane];
        let with = PointLanes::splat(filled[chord]) + suffixes[after[chord] as usize];
        best = max(best, from_lane(lane, with));
        (suffixes[chord], done) = (best, chord);
    }
}
