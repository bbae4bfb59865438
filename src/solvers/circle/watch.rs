//! Keeps a search's counters and bounds, and polls its caller.

use super::{Bounds, Counters};
use crate::solvers::Poll;

/// Steps of an inner loop that take about a millisecond.
const STEPS_PER_POLL: usize = 500_000;

/// The chords that open branches may hold between them: about a gigabyte.
const MOST_HELD: usize = 25_000_000;

/// The least that a branch counts for, which keeps the depth, and so the call stack, under 1,000.
const LEAST_HELD: usize = MOST_HELD / 1000;

/// The search must stop.
pub struct Halt;

pub struct Watch<'a> {
    pub counters: Counters,
    /// The bounds for all the other knots.
    others: Bounds,
    /// The weight of the knot in hand.
    weight: i64,
    /// The least and the most that its best layout keeps.
    keeps: (i64, i64),
    held: usize,
    steps: usize,
    poll: Poll<'a, Bounds>,
}

impl<'a> Watch<'a> {
    /// Starts on `knots` knots of `wires` wires in all.
    pub fn new(knots: usize, wires: usize, poll: Poll<'a, Bounds>) -> Self {
        Self {
            counters: Counters::default(),
            others: Bounds {
                at_least: knots,
                at_most: wires,
                too_deep: false,
            },
            weight: 0,
            keeps: (0, 0),
            held: 0,
            steps: 0,
            poll,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds {
            at_least: self.others.at_least + (self.weight - self.keeps.1) as usize,
            at_most: self.others.at_most + (self.weight - self.keeps.0) as usize,
            ..self.others
        }
    }

    /// Moves on to a knot of this weight. Like any knot, it must lose at least one wire.
    pub fn begin_knot(&mut self, weight: i64) {
        self.others = self.bounds();
        self.others.at_least -= 1;
        self.others.at_most -= weight as usize;
        (self.weight, self.keeps) = (weight, (0, weight - 1));
    }

    /// Notes that, beside `settled`, some layout keeps `least` and no new one keeps over `most`.
    /// What is learnt within a branch says nothing of the whole.
    pub fn learn(&mut self, settled: i64, least: i64, most: i64) {
        if self.held == 0 {
            self.keeps.0 = self.keeps.0.max(settled + least);
            self.keeps.1 = self.keeps.1.min(settled + most).max(self.keeps.0);
        }
    }

    /// Runs a branch, while the search that it belongs to holds on to `chords` chords.
    pub fn branch<T>(
        &mut self,
        chords: usize,
        search: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let held = chords.max(LEAST_HELD);
        if self.held + held > MOST_HELD {
            self.others.too_deep = true;
            return Err(Halt);
        }
        self.held += held;
        let outcome = search(self);
        self.held -= held;
        outcome
    }

    /// Notes work done, and polls if it is time to.
    pub fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps += steps;
        if self.steps >= STEPS_PER_POLL {
            self.steps = 0;
            let bounds = self.bounds();
            if (self.poll)(&bounds).is_break() {
                return Err(Halt);
            }
        }
        Ok(())
    }
}
