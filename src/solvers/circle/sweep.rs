//! An exact dynamic programme for narrow knots, in time linear in their length.
//!
//! It walks along the line and decides each chord as it closes. All that the past means for the
//! future is which of the open chords are still uncrossed on each side, so a state is two bit sets
//! and a weight, and few states survive comparison with the others.

use std::cmp::Reverse;

use super::chord::{Chord, Closing, Kept, closings, total_weight};
use super::rivals::{Open, Rivals, members};
use super::watch::{Halt, Watch};

/// The least and the most steps that a sweep is usually allowed for a chord.
const LEAST_ALLOWANCE: u64 = 1500;
const MOST_ALLOWANCE: u64 = 30_000;

/// Each open chord takes a bit of a word.
const MOST_OPEN: usize = u64::BITS as usize;

/// The most steps to remember for tracing the layout back: half a gigabyte.
const MOST_STEPS: usize = 1 << 26;

/// One way to lay out the chords that have closed.
#[derive(Clone, Copy)]
struct State {
    /// For each side, the open chords that could still go there, the oldest in the lowest bit.
    free: [u64; 2],
    weight: i64,
    /// The last of its steps.
    trail: u32,
    /// The side on which it has just put a chord, until that is made a step.
    placed: Option<u8>,
}

/// A chord that was kept.
struct Step {
    chord_and_side: u32,
    previous: u32,
}

/// The most chords that are open at once.
fn width(closings: &[Closing]) -> usize {
    let widths = (closings.iter().enumerate()).map(|(closed, closing)| closing.opened - closed);
    widths.max().unwrap_or(1)
}

pub fn is_narrow(chords: &[Chord]) -> bool {
    width(&closings(chords)) <= MOST_OPEN
}

/// The best layout, or `None` as soon as that looks like taking `budget` more steps than the
/// usual allowance. `settled` is the weight already kept beside the knot.
pub fn sweep(
    chords: &[Chord],
    budget: u64,
    settled: i64,
    watch: &mut Watch,
) -> Result<Option<Kept>, Halt> {
    let closings = closings(chords);
    let (count, width) = (chords.len() as u64, width(&closings));
    if width > MOST_OPEN {
        return Ok(None);
    }
    // The longer a knot is for its width, the less likely a bound is to settle it instead.
    let length = count / width as u64;
    let usual = (50 * length * length).clamp(LEAST_ALLOWANCE, MOST_ALLOWANCE);
    let allowance = usual.saturating_add(budget / count.max(1));
    let mut credit = allowance.saturating_mul(count / 8 + 8);
    let mut unclosed = total_weight(chords);
    let mut front = Front::new();
    let mut opened = 0;
    for closing in closings {
        front.open(opened..closing.opened, chords);
        opened = closing.opened;
        let candidates = front.close(closing.chord);
        let before = watch.spent();
        front.prune(candidates, closing.chord, watch)?;
        let work = watch.spent() - before;
        unclosed -= chords[closing.chord].weight;
        let best = front.states[0].weight;
        watch.learn(settled, best, best + unclosed);
        match credit.saturating_add(allowance).checked_sub(work) {
            Some(left) if front.steps.len() < MOST_STEPS => credit = left,
            _ => return Ok(None),
        }
    }
    Ok(Some(front.trace_back(chords)))
}

/// The states at one place on the line.
struct Front {
    /// The heaviest first.
    states: Vec<State>,
    open: Vec<Open>,
    rivals: Rivals,
    steps: Vec<Step>,
}

impl Front {
    fn new() -> Self {
        Self {
            states: vec![State {
                free: [0; 2],
                weight: 0,
                trail: u32::MAX,
                placed: None,
            }],
            open: Vec::new(),
            rivals: Rivals::default(),
            steps: Vec::new(),
        }
    }

    fn open(&mut self, indices: std::ops::Range<usize>, chords: &[Chord]) {
        let mut fresh = 0;
        for index in indices {
            fresh |= 1 << self.open.len();
            let Chord { end, weight, .. } = chords[index];
            let is_roof =
                |(place, open): (usize, &Open)| u64::from(chords[open.index].end >= end) << place;
            let roofs = self.open.iter().enumerate().map(is_roof).sum();
            self.open.push(Open {
                index,
                weight,
                roofs,
            });
        }
        for state in &mut self.states {
            state.free = [state.free[0] | fresh, state.free[1] | fresh];
        }
    }

    /// Every way to go on from every state: without this chord, or with it on a side that is free.
    fn close(&mut self, chord: usize) -> Vec<State> {
        let place = self.open.partition_point(|open| open.index < chord);
        let weight = self.open.remove(place).weight;
        let older = (1 << place) - 1;
        let forget = |set: u64| set & older | set >> 1 & !older;
        self.open
            .iter_mut()
            .for_each(|open| open.roofs = forget(open.roofs));
        let mut candidates = Vec::with_capacity(3 * self.states.len());
        for state in &self.states {
            let free = [forget(state.free[0]), forget(state.free[1])];
            let without = State { free, ..*state };
            let mut worth_removing = true;
            for side in (0..2).filter(|&side| state.free[side] >> place & 1 == 1) {
                let mut with = without;
                with.free[side] &= older;
                with.weight += weight;
                with.placed = Some(side as u8);
                let crossed = members(free[side] & !older).map(|place| self.open[place].weight);
                worth_removing &= crossed.sum::<i64>() > weight;
                candidates.push(with);
            }
            candidates.extend(worth_removing.then_some(without));
        }
        candidates
    }

    /// Keeps the candidates that no other covers.
    fn prune(
        &mut self,
        mut candidates: Vec<State>,
        chord: usize,
        watch: &mut Watch,
    ) -> Result<(), Halt> {
        candidates.sort_unstable_by_key(|state| {
            Reverse((
                state.weight,
                state.free[0].count_ones() + state.free[1].count_ones(),
            ))
        });
        self.states.clear();
        self.rivals.clear(candidates[0].weight, &self.open);
        for mut state in candidates {
            watch.spend(6 * self.states.len() + 300)?;
            if self.rivals.cover(state.free, state.weight, &self.open) {
                continue;
            }
            if let Some(side) = state.placed.take() {
                let chord_and_side = 2 * chord as u32 + u32::from(side);
                self.steps.push(Step {
                    chord_and_side,
                    previous: state.trail,
                });
                state.trail = self.steps.len() as u32 - 1;
            }
            self.rivals.add(state.free, state.weight, &self.open);
            self.states.push(state);
        }
        watch.counters.states += self.states.len() as u64;
        Ok(())
    }

    fn trace_back(&self, chords: &[Chord]) -> Kept {
        let mut kept = Kept::default();
        let mut trail = self.states[0].trail;
        while let Some(step) = self.steps.get(trail as usize) {
            let choice = step.chord_and_side as usize;
            kept.keep(&chords[choice / 2], choice % 2);
            trail = step.previous;
        }
        kept
    }
}
