//! An exact dynamic programme for narrow components, in time linear in their length.
//!
//! It walks along the line and decides each chord as it closes. All that the past means for the
//! future is which of the open chords are still uncrossed on each side, so a state is two bit sets
//! and a weight, and few states survive comparison with the others.

use std::cmp::Reverse;

use super::Side;
use super::chord::{Chord, Closing, Kept, closings, total_weight};
use super::dominance::{Dominators, OpenChord, members};
use super::tracker::{Halt, Tracker};

/// The least and the most steps that a sweep is usually allowed for a chord.
const MIN_ALLOWANCE: u64 = 1500;
const MAX_ALLOWANCE: u64 = 30_000;

/// Each open chord takes a bit of a word.
const MAX_OPEN: usize = u64::BITS as usize;

/// The most choices to remember for tracing the layout back: half a gigabyte.
const MAX_CHOICES: usize = 1 << 26;

/// An end of a chord that is too long to sweep. On its side, it blocks the open chords that cross it.
pub struct LongChordEnd {
    pub point: u32,
    pub chord: Chord,
    pub placement: Placement,
}

#[derive(Clone, Copy)]
pub enum Placement {
    /// It may go on either side, and then adds this weight.
    Optional(i64),
    Forced(Side),
}

/// One way to lay out the chords that have closed.
#[derive(Clone, Copy)]
struct SweepState {
    /// For each side, the open chords that could still go there, the oldest in the lowest bit.
    free: [u64; 2],
    weight: i64,
    /// The last of its choices.
    last_choice: u32,
    /// The side on which it has just put something, until that is recorded as a choice.
    placed: Option<u8>,
}

impl SweepState {
    /// This state with something put on `side`.
    fn with(mut self, side: usize, blocked: u64, weight: i64) -> Self {
        self.free[side] &= !blocked;
        self.weight += weight;
        self.placed = Some(side as u8);
        self
    }
}

/// A chord that was kept. Ends are numbered after the chords.
struct KeptChord {
    item_and_side: u32,
    previous: u32,
}

/// The most chords that are open at once.
fn width(closings: &[Closing]) -> usize {
    let widths = (closings.iter().enumerate()).map(|(closed, closing)| closing.opened - closed);
    widths.max().unwrap_or(1)
}

pub fn is_narrow(chords: &[Chord]) -> bool {
    width(&closings(chords)) <= MAX_OPEN
}

/// The best layout, or `None` as soon as that looks like taking `budget` more steps than the
/// usual allowance. `settled` is the weight already kept beside the chords.
pub fn sweep(
    chords: &[Chord],
    ends: &[LongChordEnd],
    budget: u64,
    settled: i64,
    tracker: &mut Tracker,
) -> Result<Option<Kept>, Halt> {
    let closings = closings(chords);
    let (count, width) = (chords.len() as u64, width(&closings));
    if width > MAX_OPEN {
        return Ok(None);
    }
    // The longer a component is for its width, the less likely a bound is to settle it instead.
    let length = count / width as u64;
    let usual = (50 * length * length).clamp(MIN_ALLOWANCE, MAX_ALLOWANCE);
    let allowance = usual.saturating_add(budget / count.max(1));
    let mut credit = allowance.saturating_mul(count / 8 + 8);
    let mut unclosed = total_weight(chords);
    let mut frontier = Frontier::new();
    frontier.dominators.is_sided = ends
        .iter()
        .any(|end| matches!(end.placement, Placement::Forced(_)));
    let mut unmet = (chords.len()..).zip(ends).peekable();
    for closing in closings {
        let (before, chord) = (tracker.steps, &chords[closing.chord]);
        while let Some((item, end)) = unmet.next_if(|(_, end)| end.point < chord.end) {
            frontier.meet(item, end, chords, tracker)?;
        }
        frontier.open_before(chord.end, chords);
        let candidates = frontier.close(closing.chord);
        frontier.prune(candidates, closing.chord, tracker)?;
        let work = tracker.steps - before;
        unclosed -= chord.weight;
        let best = settled + frontier.states[0].weight;
        tracker.learn(best, best + unclosed);
        match credit.saturating_add(allowance).checked_sub(work) {
            Some(left) if frontier.choices.len() < MAX_CHOICES => credit = left,
            _ => return Ok(None),
        }
    }
    for (item, end) in unmet {
        frontier.meet(item, end, chords, tracker)?;
    }
    Ok(Some(frontier.trace_back(chords, ends)))
}

/// The states at one place on the line.
struct Frontier {
    /// The heaviest first.
    states: Vec<SweepState>,
    open: Vec<OpenChord>,
    dominators: Dominators,
    opened: usize,
    choices: Vec<KeptChord>,
}

impl Frontier {
    fn new() -> Self {
        Self {
            states: vec![SweepState {
                free: [0; 2],
                weight: 0,
                last_choice: u32::MAX,
                placed: None,
            }],
            open: Vec::new(),
            dominators: Dominators::default(),
            opened: 0,
            choices: Vec::new(),
        }
    }

    fn open_before(&mut self, point: u32, chords: &[Chord]) {
        let mut fresh = 0;
        for index in (self.opened..chords.len()).take_while(|&index| chords[index].start < point) {
            self.opened += 1;
            fresh |= 1 << self.open.len();
            let Chord { end, weight, .. } = chords[index];
            let encloses = |(place, open): (usize, &OpenChord)| {
                u64::from(chords[open.index].end >= end) << place
            };
            let enclosing = self.open.iter().enumerate().map(encloses).sum();
            self.open.push(OpenChord {
                index,
                weight,
                enclosing,
            });
        }
        for state in &mut self.states {
            state.free = [state.free[0] | fresh, state.free[1] | fresh];
        }
    }

    /// Every way to go on from every state: without this chord, or with it on a side that is free.
    fn close(&mut self, chord: usize) -> Vec<SweepState> {
        let place = self.open.partition_point(|open| open.index < chord);
        let weight = self.open.remove(place).weight;
        let older = (1 << place) - 1;
        let forget = |set: u64| set & older | set >> 1 & !older;
        self.open
            .iter_mut()
            .for_each(|open| open.enclosing = forget(open.enclosing));
        let mut candidates = Vec::with_capacity(3 * self.states.len());
        for state in &self.states {
            let free = [forget(state.free[0]), forget(state.free[1])];
            let without = SweepState { free, ..*state };
            let mut worth_removing = true;
            for side in (0..2).filter(|&side| state.free[side] >> place & 1 == 1) {
                let crossed = members(free[side] & !older).map(|place| self.open[place].weight);
                worth_removing &= crossed.sum::<i64>() > weight;
                candidates.push(without.with(side, !older, weight));
            }
            candidates.extend(worth_removing.then_some(without));
        }
        candidates
    }

    /// Goes on from every state past the end of a long chord.
    fn meet(
        &mut self,
        item: usize,
        end: &LongChordEnd,
        chords: &[Chord],
        tracker: &mut Tracker,
    ) -> Result<(), Halt> {
        self.open_before(end.point, chords);
        let crosses = |(place, open): (usize, &OpenChord)| {
            u64::from(chords[open.index].crosses(&end.chord)) << place
        };
        let blocked = self.open.iter().enumerate().map(crosses).sum();
        let mut candidates = Vec::new();
        for &state in &self.states {
            match end.placement {
                Placement::Forced(side) => candidates.push(state.with(side as usize, blocked, 0)),
                Placement::Optional(weight) => {
                    candidates.extend([
                        state,
                        state.with(0, blocked, weight),
                        state.with(1, blocked, weight),
                    ]);
                }
            }
        }
        self.prune(candidates, item, tracker)
    }

    /// Keeps the candidates that no other dominates.
    fn prune(
        &mut self,
        mut candidates: Vec<SweepState>,
        item: usize,
        tracker: &mut Tracker,
    ) -> Result<(), Halt> {
        candidates.sort_unstable_by_key(|state| {
            Reverse((
                state.weight,
                state.free[0].count_ones() + state.free[1].count_ones(),
            ))
        });
        self.states.clear();
        self.dominators.clear(candidates[0].weight, &self.open);
        for mut state in candidates {
            tracker.spend(6 * self.states.len() + 300)?;
            if self
                .dominators
                .dominate(state.free, state.weight, &self.open)
            {
                continue;
            }
            if let Some(side) = state.placed.take() {
                self.choices.push(KeptChord {
                    item_and_side: 2 * item as u32 + u32::from(side),
                    previous: state.last_choice,
                });
                state.last_choice = self.choices.len() as u32 - 1;
            }
            self.dominators.add(state.free, state.weight, &self.open);
            self.states.push(state);
        }
        tracker.counters.states += self.states.len() as u64;
        Ok(())
    }

    fn trace_back(&self, chords: &[Chord], ends: &[LongChordEnd]) -> Kept {
        let mut kept = Kept::default();
        let mut last = self.states[0].last_choice;
        while let Some(choice) = self.choices.get(last as usize) {
            let (item, side) = (
                choice.item_and_side as usize / 2,
                choice.item_and_side as usize % 2,
            );
            match item.checked_sub(chords.len()) {
                Some(end) => kept.ends.push((ends[end].chord.id, ends[end].point)),
                None => kept.keep(&chords[item], Side::BOTH[side]),
            }
            last = choice.previous;
        }
        kept.weight = self.states[0].weight;
        kept
    }
}
