//! The best that one side can hold: a heaviest set of chords of which no two cross.
//!
//! The chords under a point are a suffix of the list, so one pass from right to left finds the
//! best under every chord that ends at that point. Time is the chords' total length, and memory
//! is linear. All values are integers, so a bound made of them is exact.

use std::ops::Range;

use wide::f64x8;

use super::chord::{Chord, closings};
use super::watch::{Halt, Watch};

/// The value of a chord that may not be used. Two of them still add without overflow.
pub const BARRED: i64 = i64::MIN / 4;

/// How many columns are filled at once.
const LANES: usize = 8;

pub struct OneSide {
    /// For each chord, the first that opens after it has closed.
    after: Vec<u32>,
    /// For each chord, how many close before it.
    rank: Vec<u32>,
    /// The chords in the order in which they close.
    closing: Vec<usize>,
    /// The stretches of `closing` that end at one point.
    columns: Vec<Range<usize>>,
    /// For each chord that has closed, its value plus that of the best set under it.
    filled: Vec<i64>,
    /// For each chord, the best set from it up to the point in hand.
    suffix: Vec<i64>,
    /// The same for several points. These are floats because every processor has vector
    /// instructions for them, but they hold whole numbers below 2^53, and so add exactly.
    suffixes: Vec<f64x8>,
}

impl OneSide {
    pub fn new(chords: &[Chord]) -> Self {
        let closings = closings(chords);
        let (mut after, mut rank) = (vec![0; chords.len()], vec![0; chords.len()]);
        for (closing, closed) in closings.iter().zip(0..) {
            after[closing.chord] = closing.opened as u32;
            rank[closing.chord] = closed;
        }
        let closing: Vec<_> = closings.iter().map(|closing| closing.chord).collect();
        let columns = (closing.chunk_by(|&x, &y| chords[x].end == chords[y].end))
            .map(|column| rank[column[0]] as usize..rank[column[0]] as usize + column.len())
            .collect();
        Self {
            after,
            rank,
            closing,
            columns,
            filled: vec![BARRED; chords.len()],
            suffix: vec![0; chords.len() + 1],
            suffixes: vec![f64x8::ZERO; chords.len() + 1],
        }
    }

    /// A best set, by index, for these values of the chords.
    pub fn best_set(&mut self, values: &[i64], watch: &mut Watch) -> Result<Vec<usize>, Halt> {
        self.fill(values, watch)?;
        let mut chosen = Vec::new();
        let mut rooms = vec![(0..values.len(), u32::MAX)];
        while let Some((mut room, roof)) = rooms.pop() {
            watch.spend(room.len())?;
            let mut best = 0;
            self.suffix[room.end] = 0;
            for chord in room.clone().rev() {
                let filled = if self.rank[chord] < roof {
                    self.filled[chord]
                } else {
                    BARRED
                };
                best = best.max(filled + self.suffix[self.after[chord] as usize]);
                self.suffix[chord] = best;
            }
            while let Some(chord) = room.find(|&at| self.suffix[at] > self.suffix[at + 1]) {
                chosen.push(chord);
                room.start = self.after[chord] as usize;
                rooms.push((chord + 1..room.start, self.rank[chord]));
            }
        }
        Ok(chosen)
    }

    /// For each chord, how far the best set that holds it falls short of the best of all.
    pub fn regrets(&mut self, values: &[i64], watch: &mut Watch) -> Result<Vec<i64>, Halt> {
        self.fill(values, watch)?;
        let count = values.len();
        // The best of what lies outside each chord, and before each place in the column in hand.
        let (mut around, mut before) = (vec![BARRED; count], vec![BARRED; count + 1]);
        self.suffix[count] = 0;
        let best = self.scan(0..count);
        self.spread(0..count, 0, &mut before, &mut around);
        let mut regrets = vec![-BARRED; count];
        for column in (0..self.columns.len()).rev() {
            let column = self.columns[column].clone();
            let outermost = self.closing[column.end - 1];
            let room = outermost..self.after[outermost] as usize;
            watch.spend(3 * room.len())?;
            self.suffix[room.end] = 0;
            self.scan(room.clone());
            before[room.clone()].fill(BARRED);
            for closed in column.clone().rev() {
                let chord = self.closing[closed];
                regrets[chord] = best - around[chord] - self.filled[chord];
                let next = if closed > column.start {
                    self.closing[closed - 1] + 1
                } else {
                    room.end
                };
                let entry = (around[chord] + values[chord]).max(before[chord]);
                self.spread(chord + 1..next, entry, &mut before, &mut around);
                self.filled[chord] = BARRED;
            }
        }
        Ok(regrets)
    }

    /// Works out `filled`. This is `scan` for several columns at once, in vector registers.
    fn fill(&mut self, values: &[i64], watch: &mut Watch) -> Result<(), Halt> {
        watch.counters.passes += 1;
        self.filled.fill(BARRED);
        let (suffixes, filled) = (&mut self.suffixes[..], &mut self.filled[..]);
        for columns in self.columns.chunks(LANES) {
            let closing = columns[0].start..columns[columns.len() - 1].end;
            let outermost = columns.iter().map(|column| self.closing[column.end - 1]);
            let opened = self.after[self.closing[closing.end - 1]] as usize;
            let room = outermost.min().unwrap_or(opened)..opened;
            watch.spend(2 * room.len() + 8 * closing.len())?;
            let mut best = f64x8::ZERO;
            suffixes[opened] = best;
            let (after, rank) = (&self.after[room.clone()], &self.rank[room.clone()]);
            let chords = filled[room.clone()].iter_mut().zip(after).zip(rank);
            for (chord, ((filled, &after), &rank)) in room.zip(chords).rev() {
                let mut worth = f64x8::splat(*filled as f64);
                if (rank as usize).wrapping_sub(closing.start) < closing.len()
                    && values[chord] != BARRED
                {
                    let lane = columns.partition_point(|column| column.end <= rank as usize);
                    *filled = values[chord] + suffixes[chord + 1].as_array()[lane] as i64;
                    worth = f64x8::splat(*filled as f64);
                    worth.as_mut_array()[..lane].fill(BARRED as f64);
                }
                best = best.fast_max(worth + suffixes[after as usize]);
                suffixes[chord] = best;
            }
        }
        Ok(())
    }

    /// Extends `suffix` leftward over some chords, and returns its first entry.
    fn scan(&mut self, chords: Range<usize>) -> i64 {
        let mut best = self.suffix[chords.end];
        let (filled, after) = (&self.filled[chords.clone()], &self.after[chords.clone()]);
        for (chord, (filled, &after)) in chords.zip(filled.iter().zip(after)).rev() {
            best = best.max(filled + self.suffix[after as usize]);
            self.suffix[chord] = best;
        }
        best
    }

    /// The mirror of `scan`: carries the best so far rightward, and offers it to each chord.
    fn spread(&self, chords: Range<usize>, mut best: i64, before: &mut [i64], around: &mut [i64]) {
        for chord in chords {
            let after = self.after[chord] as usize;
            best = best.max(before[chord]);
            before[chord] = best;
            before[after] = before[after].max(best + self.filled[chord]);
            around[chord] = around[chord].max(best + self.suffix[after]);
        }
    }
}
