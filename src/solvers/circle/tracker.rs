//! The shared state of a search: its poller, its counters and limits, and its proof so far.

use std::ops::ControlFlow::{Break, Continue};

use super::proof::Proof;
use super::{Bounds, Counters};
use crate::budget::{Poll, Poller, Stopped};

/// Work is counted in steps of an inner loop, each of about this long.
const NANOS_PER_STEP: usize = 2;

/// The chords that open branches may hold between them: about a gigabyte.
const MAX_HELD: usize = 25_000_000;

/// The least that a branch counts for, which keeps the depth, and so the call stack, under 1,000.
const MIN_HELD: usize = MAX_HELD / 1000;

/// Why a search ends early.
pub enum Halt {
    /// The caller stopped it, or it reached a limit.
    Stopped,
    /// It used up the steps of [`Tracker::within`].
    OutOfSteps,
}

impl From<Stopped<Bounds>> for Halt {
    fn from(_: Stopped<Bounds>) -> Self {
        Self::Stopped
    }
}

pub struct Tracker<'a> {
    pub poller: Poller<'a, Bounds>,
    pub counters: Counters,
    pub proof: Proof,
    /// The steps taken so far.
    pub steps: u64,
    pub step_limit: Option<u64>,
    /// The least and the most that the best layout of the component in hand keeps.
    keeps: (i64, i64),
    held: usize,
}

impl<'a> Tracker<'a> {
    pub fn new(poll: Poll<'a, Bounds>, bounds: Bounds) -> Self {
        Self {
            poller: Poller::new(poll, bounds),
            counters: Counters::default(),
            proof: Proof::default(),
            steps: 0,
            step_limit: None,
            keeps: (0, 0),
            held: 0,
        }
    }

    /// Accounts for some work.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps += steps as u64;
        self.poller.tick(NANOS_PER_STEP * steps)?;
        match self.step_limit {
            Some(limit) if self.steps > limit => Err(Halt::OutOfSteps),
            _ => Ok(()),
        }
    }

    /// Maps `work`, which takes about `steps` in all and proves nothing, over `items` on every core.
    pub fn share<T: Send, R: Send>(
        &mut self,
        items: Vec<T>,
        steps: usize,
        work: impl Fn(T, &mut Tracker) -> Result<R, Halt> + Sync,
    ) -> Result<Vec<R>, Halt> {
        let done = self
            .poller
            .share(items, NANOS_PER_STEP * steps, |item, poller| {
                let bounds = poller.progress;
                let mut poll = |_: &Bounds| poller.tick(1_000_000).map_or(Break(()), Continue);
                let mut tracker = Tracker::new(&mut poll, bounds);
                Ok::<_, Halt>((
                    work(item, &mut tracker)?,
                    tracker.steps,
                    tracker.counters.passes,
                ))
            })?;
        for (_, steps, passes) in &done {
            self.steps += steps;
            self.counters.passes += passes;
        }
        Ok(done.into_iter().map(|done| done.0).collect())
    }

    /// Moves on to a component of this weight, which is known to lose at least one wire.
    pub fn begin_component(&mut self, weight: i64) {
        self.keeps = (0, weight - 1);
    }

    /// Notes that some layout of the component keeps `least`, and no better one keeps over `most`.
    /// What is learnt within a branch says nothing of the whole.
    pub fn learn(&mut self, least: i64, most: i64) {
        if self.held == 0 {
            let (old, least) = (self.keeps, least.max(self.keeps.0));
            self.keeps = (least, most.min(old.1).max(least));
            self.poller.progress.at_most -= (self.keeps.0 - old.0) as usize;
            self.poller.progress.at_least += (old.1 - self.keeps.1) as usize;
        }
    }

    /// Runs a branch, while the search that it belongs to holds on to `chords` chords.
    pub fn branch<T>(
        &mut self,
        chords: usize,
        search: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let held = chords.max(MIN_HELD);
        if self.held + held > MAX_HELD {
            return Err(self.too_deep());
        }
        self.held += held;
        let outcome = search(self);
        self.held -= held;
        outcome
    }

    /// Ends the search at its limit on open branches.
    pub fn too_deep(&mut self) -> Halt {
        self.poller.progress.too_deep = true;
        Halt::Stopped
    }

    /// Runs a search for up to `steps`, and says whether it finished. If not, it leaves no proof.
    pub fn within(
        &mut self,
        steps: u64,
        search: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        let proved = self.proof.len();
        self.step_limit = Some(self.steps + steps);
        let outcome = search(self);
        self.step_limit = None;
        if let Err(Halt::OutOfSteps) = outcome {
            self.proof.truncate(proved);
            return Ok(false);
        }
        outcome.map(|()| true)
    }
}

#[cfg(test)]
mod tests {
    use super::{Bounds, Halt, Tracker};
    use crate::solvers::patient;

    fn gives_up(depth: usize, chords: usize) -> bool {
        fn dive(depth: usize, chords: usize, tracker: &mut Tracker) -> Result<(), Halt> {
            match depth {
                0 => Ok(()),
                _ => tracker.branch(chords, |tracker| dive(depth - 1, chords, tracker)),
            }
        }
        let mut poll = patient;
        let mut tracker = Tracker::new(&mut poll, Bounds::default());
        let stopped = dive(depth, chords, &mut tracker).is_err();
        assert_eq!(stopped, tracker.poller.progress.too_deep);
        stopped
    }

    #[test]
    fn open_branches_have_a_limit() {
        assert!(!gives_up(1000, 10) && gives_up(1001, 10));
        assert!(!gives_up(25, 1_000_000) && gives_up(26, 1_000_000));
    }
}
