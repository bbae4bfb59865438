//! Branch and bound over one component.
//!
//! A branch keeps a chord or removes it, and never names its side. That leaves the sides alike, so
//! one run of the one-side programme serves both, and no branch is the mirror image of another.

use dashu_base::Gcd;

use super::chord::{Chord, Kept, cut_open};
use super::components::{odd_cycle, split};
use super::long_chords::solve_by_ends;
use super::pivot::Stall;
use super::relaxation::{BRANCH_STEP, FIRST_STEP, Relaxation};
use super::sweep::{is_narrow, sweep};
use super::tracker::{Halt, Tracker};

/// The cost of sorting, in steps for each chord.
const SORTING: usize = 40;

/// A round is some steps of the prices, and then some turns at finding a layout.
const STEPS: usize = 14;
const TURNS: usize = 6;

/// After a branch a better layout is rare, so only one round in this many looks for one.
const ROUNDS_PER_LAYOUT: usize = 4;

/// The rounds on a core between two passes over all the chords.
const CORE_ROUNDS: usize = 3;

/// The bound has stalled when the step size is below this and a round closes under this share of the gap.
const STALLED_STEP: f64 = 0.006;
const STALLED_GAIN: f64 = 0.25;

/// The best layout of some chords.
pub fn best_layout(chords: Vec<Chord>, sweeps: bool, tracker: &mut Tracker) -> Result<Kept, Halt> {
    let weights = chords.iter().map(|chord| chord.weight.cast_unsigned());
    let mut node = SearchNode {
        need: 0,
        settled: Kept::default(),
        found: None,
        quantum: weights.reduce(Gcd::gcd).map_or(1, u64::cast_signed),
        step_size: FIRST_STEP,
        sweeps,
        rounds: None,
        began: tracker.steps,
        last_sweep: 0,
    };
    node.search(chords, tracker)?;
    Ok(node.found.unwrap_or_default())
}

/// A search for the best layout of some chords, among those of at least a given weight.
struct SearchNode {
    /// The weight that a layout needs to be of interest. It rises past each one found.
    need: i64,
    /// The best layout of the chords that have been split off.
    settled: Kept,
    found: Option<Kept>,
    /// A number that divides every weight, and so the least that a layout can improve by.
    quantum: i64,
    step_size: f64,
    /// Whether to sweep at all. Tests turn it off, to check the branches against it.
    sweeps: bool,
    /// The steps spent before this search began, and by it before its last sweep.
    began: u64,
    last_sweep: u64,
    /// The rounds since the first branch, if there has been one.
    rounds: Option<usize>,
}

/// How far the bound got.
enum Tightened {
    /// No layout is left that is of interest.
    Done,
    /// Only these chords can be in one, and they are few enough to start afresh.
    Narrowed(Vec<Chord>),
    Stalled(Stall),
}

impl SearchNode {
    fn child(&self, need: i64, tracker: &Tracker) -> Self {
        Self {
            need,
            settled: Kept::default(),
            found: None,
            began: tracker.steps,
            last_sweep: 0,
            ..*self
        }
    }

    /// What the chords still in play must add to those settled.
    fn target(&self) -> i64 {
        self.need - self.settled.weight
    }

    /// Takes a layout of the chords still in play, if it is of interest.
    fn offer(&mut self, mut kept: Kept) {
        if kept.weight >= self.target() {
            kept.join(&self.settled);
            self.need = kept.weight + self.quantum;
            self.found = Some(kept);
        }
    }

    /// Notes that no layout of interest keeps over `most` of the chords in play, and says whether
    /// that leaves none.
    fn is_done(&self, most: i64, tracker: &mut Tracker) -> bool {
        tracker.learn(self.need - self.quantum, self.settled.weight + most);
        most < self.target()
    }

    fn search(&mut self, mut chords: Vec<Chord>, tracker: &mut Tracker) -> Result<(), Halt> {
        loop {
            tracker.spend(SORTING * chords.len())?;
            let (whole, mut components) = split(&chords);
            drop(chords);
            if !whole.places.is_empty() {
                tracker
                    .proof
                    .add("whole", whole.places.iter().map(|place| place.0));
                self.settled.join(&whole);
            }
            let Some(mut largest) = components.pop() else {
                tracker.proof.add_chords("end", []);
                self.offer(Kept::default());
                return Ok(());
            };
            for smaller in components {
                tracker.proof.add_chords("part", &smaller);
                let mut part = self.child(0, tracker);
                tracker.branch(largest.len(), |tracker| part.search(smaller, tracker))?;
                self.settled.join(&part.found.unwrap_or_default());
            }
            tracker.spend(2 * SORTING * largest.len())?;
            cut_open(&mut largest);
            tracker
                .proof
                .add("cut", [largest[0].id, largest[0].is_reversed.into()]);
            chords = match self.tighten(largest, tracker)? {
                Tightened::Done => return Ok(()),
                Tightened::Narrowed(chords) => chords,
                Tightened::Stalled(stall) => match self.branch(stall, tracker)? {
                    Some(chords) => chords,
                    None => return Ok(()),
                },
            };
        }
    }

    /// Settles the chords by a sweep, unless that is too much for `budget`.
    fn sweep(
        &mut self,
        chords: &[Chord],
        budget: u64,
        tracker: &mut Tracker,
    ) -> Result<bool, Halt> {
        if self.sweeps
            && let Some(kept) = sweep(chords, &[], budget, self.settled.weight, tracker)?
        {
            tracker.proof.add_chords("sweep", []);
            self.offer(kept);
            return Ok(true);
        }
        Ok(false)
    }

    /// Settles short chords with a few long ones across them, if their ends can be taken apart.
    fn sweep_by_ends(&mut self, chords: &[Chord], tracker: &mut Tracker) -> Result<bool, Halt> {
        let attempt = tracker.branch(chords.len(), |tracker| solve_by_ends(chords, tracker))?;
        self.offer(attempt.found);
        Ok(attempt.is_best)
    }

    /// Searches one branch, and returns the chords that are left to search, if any are.
    ///
    /// There is no telling whether branches or a sweep will finish narrow chords first, so they
    /// take turns, each as long as all the work before it.
    fn branch(
        &mut self,
        mut stall: Stall,
        tracker: &mut Tracker,
    ) -> Result<Option<Vec<Chord>>, Halt> {
        let takes_turns = tracker.step_limit.is_none() && is_narrow(&stall.chords);
        let spent = tracker.steps - self.began;
        if takes_turns && spent >= 2 * self.last_sweep {
            self.last_sweep = spent;
            // Branches multiply with the gap, so a wider one earns the sweep a longer turn.
            let budget = spent.saturating_mul(1 << (stall.gap() as u32).min(20));
            if self.sweep(&stall.chords, budget, tracker)? {
                return Ok(None);
            }
        }
        let Some(pivot) = stall.pivot(tracker)? else {
            // All that is left is pinned, so it fits whole or this branch is empty.
            let cycle = odd_cycle(&stall.chords, tracker)?;
            if cycle.is_empty() {
                return Ok(Some(stall.chords));
            }
            tracker.proof.add("odd", cycle);
            return Ok(None);
        };
        self.rounds.get_or_insert(0);
        let turn = tracker.steps - self.began;
        let mut keep = |tracker: &mut Tracker| self.try_keeping(&stall, pivot, tracker);
        let is_finished = match takes_turns {
            true => tracker.within(turn, keep)?,
            false => keep(tracker).map(|()| true)?,
        };
        if is_finished {
            stall.chords.remove(pivot);
        }
        Ok(Some(stall.chords))
    }

    /// Lowers the bound and looks for layouts, in turns, for as long as that pays.
    fn tighten(&mut self, chords: Vec<Chord>, tracker: &mut Tracker) -> Result<Tightened, Halt> {
        let mut relaxation = Relaxation::new(chords, self.step_size, tracker)?;
        let is_fresh = self.target() <= 0;
        if is_fresh {
            self.offer(relaxation.layout(2, tracker)?);
        }
        if self.sweeps
            && !self.is_done(relaxation.most(), tracker)
            && (is_fresh && self.sweep_by_ends(&relaxation.chords, tracker)?
                || self.sweep(&relaxation.chords, 0, tracker)?)
        {
            return Ok(Tightened::Done);
        }
        let mut spare = relaxation.chords.len() / 8;
        while !self.is_done(relaxation.most(), tracker) {
            let gain = match relaxation.core(spare, tracker)? {
                Some(core) => self.improve_core(core, &mut relaxation, tracker)?,
                None => Some(self.improve(&mut relaxation, 0.0, tracker)?),
            };
            if gain.is_none() {
                spare += spare / 10 + 1;
            }
            let slack = relaxation.bound() - self.target() as f64;
            let is_stalled = relaxation.step_size < STALLED_STEP
                && gain.is_some_and(|gain| gain <= STALLED_GAIN * slack);
            if slack < 0.0 || slack >= 4.0 * relaxation.typical_weight && !is_stalled {
                continue;
            }
            let (chords, dropped) = relaxation.narrow(self.target(), tracker)?;
            let is_narrowed = dropped.len() * 10 > relaxation.chords.len();
            if !is_stalled && !is_narrowed {
                continue;
            }
            relaxation.record(&mut tracker.proof);
            tracker.proof.add_chords("drop", &dropped);
            if is_narrowed {
                self.step_size = relaxation.step_size;
                return Ok(Tightened::Narrowed(chords));
            }
            self.step_size = BRANCH_STEP;
            return Ok(Tightened::Stalled(Stall {
                chords,
                target: self.target(),
                bound: relaxation.bound(),
                typical_weight: relaxation.typical_weight,
            }));
        }
        relaxation.record(&mut tracker.proof);
        tracker.proof.add_chords("bound", []);
        Ok(Tightened::Done)
    }

    /// Runs a round, or until the bound is `margin` below the target, and says how far it fell.
    fn improve(
        &mut self,
        relaxation: &mut Relaxation,
        margin: f64,
        tracker: &mut Tracker,
    ) -> Result<f64, Halt> {
        let before = relaxation.bound();
        for _ in 0..STEPS {
            if relaxation.bound() + margin < self.target() as f64 {
                return Ok(before - relaxation.bound());
            }
            relaxation.step(self.target(), tracker)?;
        }
        self.rounds = self.rounds.map(|rounds| rounds + 1);
        if self
            .rounds
            .is_none_or(|rounds| rounds % ROUNDS_PER_LAYOUT == 0)
        {
            self.offer(relaxation.layout(TURNS, tracker)?);
        }
        Ok(before - relaxation.bound())
    }

    /// Improves the prices of `whole` on its core. Says how far the bound fell in the last round,
    /// unless chords outside the core hold it up.
    fn improve_core(
        &mut self,
        mut core: Relaxation,
        whole: &mut Relaxation,
        tracker: &mut Tracker,
    ) -> Result<Option<f64>, Halt> {
        let mut gain = 0.0;
        for _ in 0..CORE_ROUNDS {
            gain = self.improve(&mut core, 0.1, tracker)?;
        }
        whole.adopt(&core, tracker)?;
        let slack = (whole.bound() - self.target() as f64).max(0.2);
        Ok((whole.bound() - core.bound() < 0.15 * slack).then_some(gain))
    }

    /// Searches the layouts that keep `pivot`, by making it so heavy that no other meets the need.
    fn try_keeping(
        &mut self,
        stall: &Stall,
        pivot: usize,
        tracker: &mut Tracker,
    ) -> Result<(), Halt> {
        let (bonus, mut chords) = (stall.bonus(), stall.chords.clone());
        chords[pivot] = chords[pivot].pinned(bonus);
        tracker.counters.branches += 1;
        tracker
            .proof
            .add("branch", [chords[pivot].id.into(), bonus]);
        let mut child = self.child(self.target() + bonus, tracker);
        let outcome = tracker.branch(chords.len(), |tracker| child.search(chords, tracker));
        if let Some(mut kept) = child.found {
            kept.weight -= bonus;
            self.offer(kept);
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::{Tracker, best_layout};
    use crate::solvers::circle::chord::gather;
    use crate::solvers::circle::{Bounds, Wire, parse, random};
    use crate::solvers::{Seeded, patient};

    /// The weight kept, and the branches taken.
    fn search(wires: &[Wire], sweeps: bool) -> (i64, u64) {
        let mut poll = patient;
        let mut tracker = Tracker::new(&mut poll, Bounds::default());
        let search = |tracker: &mut Tracker| best_layout(gather(wires).0, sweeps, tracker);
        let kept = tracker.branch(0, search).ok().unwrap();
        (kept.weight, tracker.counters.branches)
    }

    /// Inputs small enough for an oracle are all swept, so branching is checked against the sweep.
    #[test]
    fn branching_agrees_with_sweeping() {
        let mut seeded = Seeded::new(1);
        let gaps = include_str!("../../../tests/circle/gaps.txt")
            .lines()
            .skip(1)
            .take(8);
        let gaps = gaps.map(|line| parse(line.split_once(" =>").unwrap().0).unwrap());
        let mut branches = 0;
        for mut wires in gaps.chain((0..8).map(|seed| random(seed, 30))) {
            for _ in 0..3 {
                let (kept, taken) = search(&wires, false);
                assert_eq!(kept, search(&wires, true).0, "{wires:?}");
                branches += taken;
                wires.extend_from_within(seeded.below(wires.len())..);
            }
        }
        assert!(branches > 5, "{branches}");
    }
}
