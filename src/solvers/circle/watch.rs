//! Keeps a search's counters and bounds, and polls its caller.

use super::{Bounds, Counters};
use crate::solvers::Poll;

/// Steps of an inner loop that take about a millisecond.
const STEPS_PER_POLL: u64 = 500_000;

/// The steps, for each chord, in sorting them.
pub const SORTING: usize = 40;

/// The chords that open branches may hold between them: about a gigabyte.
const MOST_HELD: usize = 25_000_000;

/// The least that a branch counts for, which keeps the depth, and so the call stack, under 1,000.
const LEAST_HELD: usize = MOST_HELD / 1000;

/// Why a search ends early.
pub enum Halt {
    /// For good.
    Stopped,
    /// Until its next turn.
    TurnOver,
}

pub struct Watch<'a> {
    pub counters: Counters,
    /// The bounds for all the other knots.
    others: Bounds,
    /// The weight of the knot in hand.
    weight: i64,
    /// The least and the most that its best layout keeps.
    keeps: (i64, i64),
    held: usize,
    spent: u64,
    next_poll: u64,
    turn_ends: Option<u64>,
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
            spent: 0,
            next_poll: STEPS_PER_POLL,
            turn_ends: None,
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
            return Err(Halt::Stopped);
        }
        self.held += held;
        let outcome = search(self);
        self.held -= held;
        outcome
    }

    /// Runs a search for up to `steps`, if a number is given, and says whether it finished.
    pub fn take_turn(
        &mut self,
        steps: Option<u64>,
        search: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        let Some(steps) = steps else {
            return search(self).map(|()| true);
        };
        self.turn_ends = Some(self.spent + steps);
        let outcome = search(self);
        self.turn_ends = None;
        match outcome {
            Err(Halt::TurnOver) => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }

    pub fn is_on_a_turn(&self) -> bool {
        self.turn_ends.is_some()
    }

    /// The steps taken so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Notes work done, and polls if it is time to.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.spent += steps as u64;
        if self.spent < self.next_poll {
            Ok(())
        } else {
            self.look_up()
        }
    }

    #[cold]
    fn look_up(&mut self) -> Result<(), Halt> {
        self.next_poll = self.spent + STEPS_PER_POLL;
        let bounds = self.bounds();
        if (self.poll)(&bounds).is_break() {
            return Err(Halt::Stopped);
        }
        match self.turn_ends {
            Some(end) if end <= self.spent => Err(Halt::TurnOver),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Halt, Watch};
    use crate::solvers::patient;

    fn gives_up(depth: usize, chords: usize) -> bool {
        fn dive(depth: usize, chords: usize, watch: &mut Watch) -> Result<(), Halt> {
            match depth {
                0 => Ok(()),
                _ => watch.branch(chords, |watch| dive(depth - 1, chords, watch)),
            }
        }
        let mut poll = patient;
        let mut watch = Watch::new(0, 0, &mut poll);
        let stopped = dive(depth, chords, &mut watch).is_err();
        assert_eq!(stopped, watch.bounds().too_deep);
        stopped
    }

    #[test]
    fn open_branches_have_a_limit() {
        assert!(!gives_up(1000, 10) && gives_up(1001, 10));
        assert!(!gives_up(25, 1_000_000) && gives_up(26, 1_000_000));
    }
}
