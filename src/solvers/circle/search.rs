//! Branch and bound over one knot.
//!
//! A branch keeps a chord or removes it, and never names its side. That leaves the sides alike, so
//! one run of the one-side programme serves both, and no branch is the mirror image of another.

use dashu_base::Gcd;

use super::chord::{Chord, Kept, cut_open, total_weight};
use super::knots::untangle;
use super::relaxation::{BRISK, Relaxation, UNIT};
use super::sweep::{is_narrow, sweep};
use super::watch::{Halt, SORTING, Watch};

/// Price steps, then turns at finding a layout, between two looks at how the bound is doing.
const STEPS: usize = 14;
const TURNS: usize = 6;

/// The poller after a branch, when prices are nearly right already.
const BRANCH_PACE: f64 = 0.01;

/// The bound has stalled when the poller is below this and a round closes under this share of the gap.
const STALLED_PACE: f64 = 0.003;
const STALLED_GAIN: f64 = 0.1;

/// The best layout of a knot.
pub fn solve_knot(knot: Vec<Chord>, sweeps: bool, watch: &mut Watch) -> Result<Kept, Halt> {
    watch.begin_knot(total_weight(&knot));
    let weights = knot.iter().map(|chord| chord.weight.cast_unsigned());
    let quantum = weights.reduce(Gcd::gcd).map_or(1, u64::cast_signed);
    let mut node = Node {
        need: 0,
        settled: Kept::default(),
        found: None,
        quantum,
        poller: BRISK,
        sweeps,
        began: watch.spent(),
        last_sweep: 0,
    };
    node.search(vec![knot], watch)?;
    let best = node.found.unwrap_or_default();
    watch.learn(0, best.weight, best.weight);
    Ok(best)
}

/// A search for the best layout of some chords, among those of at least a given weight.
struct Node {
    /// The weight that a layout needs to be of interest. It rises past each one found.
    need: i64,
    /// The best layout of the chords that have been split off.
    settled: Kept,
    found: Option<Kept>,
    /// A number that divides every weight, and so the least that a layout can improve by.
    quantum: i64,
    poller: f64,
    /// Whether to sweep at all. Tests turn it off, to check the branches against it.
    sweeps: bool,
    /// The steps spent before this search began, and by it before its last sweep.
    began: u64,
    last_sweep: u64,
}

/// How far the bound got.
enum Verdict {
    /// No layout is left that is of interest.
    Done,
    /// Only these chords can be in one, and they are few enough to start afresh.
    Narrowed(Vec<Chord>),
    Stalled(Stall),
}

/// The bound has stopped falling, `gap` whole chords of weight `grain` above the need.
struct Stall {
    chords: Vec<Chord>,
    gap: i64,
    grain: i64,
}

impl Node {
    fn child(&self, need: i64, watch: &Watch) -> Self {
        Self {
            need,
            settled: Kept::default(),
            found: None,
            began: watch.spent(),
            last_sweep: 0,
            ..*self
        }
    }

    /// What the chords still in play must add to those settled.
    fn lack(&self) -> i64 {
        self.need - self.settled.weight
    }

    /// Takes a layout of the chords still in play, if it is of interest.
    fn offer(&mut self, mut kept: Kept) {
        if kept.weight >= self.lack() {
            kept.join(&self.settled);
            self.need = kept.weight + self.quantum;
            self.found = Some(kept);
        }
    }

    fn search(&mut self, mut knots: Vec<Vec<Chord>>, watch: &mut Watch) -> Result<(), Halt> {
        loop {
            knots.sort_by_key(Vec::len);
            let Some(mut knot) = knots.pop() else {
                self.offer(Kept::default());
                return Ok(());
            };
            for smaller in knots {
                let mut part = self.child(0, watch);
                watch.branch(knot.len(), |watch| part.search(vec![smaller], watch))?;
                let Some(kept) = part.found else {
                    return Ok(());
                };
                self.settled.join(&kept);
            }
            watch.spend(SORTING * knot.len())?;
            cut_open(&mut knot);
            watch.spend(SORTING * knot.len())?;
            let chords = match self.tighten(knot, watch)? {
                Verdict::Done => return Ok(()),
                Verdict::Narrowed(chords) => chords,
                Verdict::Stalled(stall) => match self.branch(stall, watch)? {
                    Some(chords) => chords,
                    None => return Ok(()),
                },
            };
            watch.spend(SORTING * chords.len())?;
            knots = untangle(&chords, &mut self.settled);
        }
    }

    /// Settles a knot by a sweep, unless that is too much for `budget`.
    fn sweep(&mut self, knot: &[Chord], budget: u64, watch: &mut Watch) -> Result<bool, Halt> {
        let best = if self.sweeps {
            sweep(knot, budget, self.settled.weight, watch)?
        } else {
            None
        };
        Ok(best.map(|kept| self.offer(kept)).is_some())
    }

    /// Searches one branch, and returns the chords that are left to search, if any are.
    ///
    /// There is no telling whether branches or a sweep will finish a narrow knot first, so they
    /// take turns, each as long as all the work before it.
    fn branch(&mut self, stall: Stall, watch: &mut Watch) -> Result<Option<Vec<Chord>>, Halt> {
        let Stall {
            mut chords,
            gap,
            grain,
        } = stall;
        let mut turn = None;
        if !watch.is_on_a_turn() && is_narrow(&chords) {
            let spent = watch.spent() - self.began;
            if spent >= 2 * self.last_sweep {
                self.last_sweep = spent;
                // Branches multiply with the gap, so a wider one earns the sweep a longer turn.
                if self.sweep(&chords, spent.saturating_mul(1 << gap.min(20)), watch)? {
                    return Ok(None);
                }
            }
            turn = Some(watch.spent() - self.began);
        }
        let Some(pivot) = most_doubtful(&chords) else {
            // All that is left is pinned, so it fits whole or this branch is empty.
            let mut kept = Kept::default();
            untangle(&chords, &mut kept);
            self.offer(kept);
            return Ok(None);
        };
        let bonus = (gap + 8) * grain;
        if watch.take_turn(turn, |watch| self.try_keeping(&chords, pivot, bonus, watch))? {
            chords.remove(pivot);
        }
        Ok(Some(chords))
    }

    /// Lowers the bound and looks for layouts, in turns, for as long as that pays.
    fn tighten(&mut self, knot: Vec<Chord>, watch: &mut Watch) -> Result<Verdict, Halt> {
        let mut relaxation = Relaxation::new(knot, self.poller, watch)?;
        if self.lack() <= 0 {
            self.offer(relaxation.layout(2, watch)?);
        }
        if relaxation.most() < self.lack() || self.sweep(&relaxation.chords, 0, watch)? {
            return Ok(Verdict::Done);
        }
        loop {
            let before = relaxation.bound;
            for _ in 0..STEPS {
                watch.learn(
                    self.settled.weight,
                    self.lack() - self.quantum,
                    relaxation.most(),
                );
                if relaxation.most() < self.lack() {
                    return Ok(Verdict::Done);
                }
                relaxation.step(self.lack(), watch)?;
            }
            self.offer(relaxation.layout(TURNS, watch)?);
            let slack = relaxation.bound - self.lack() * UNIT;
            if slack < 0 {
                return Ok(Verdict::Done);
            }
            let grain = relaxation.grain as i64;
            let stalled = relaxation.poller < STALLED_PACE
                && (before - relaxation.bound) as f64 <= STALLED_GAIN * slack as f64;
            if stalled || slack < 4 * grain * UNIT {
                let chords = relaxation.candidates(self.lack(), watch)?;
                if chords.len() * 10 < relaxation.chords.len() * 9 {
                    self.poller = relaxation.poller;
                    return Ok(Verdict::Narrowed(chords));
                }
                if stalled {
                    self.poller = BRANCH_PACE;
                    let gap = slack / (grain * UNIT);
                    return Ok(Verdict::Stalled(Stall { chords, gap, grain }));
                }
            }
        }
    }

    /// Searches the layouts that keep `pivot`, by making it so heavy that no other meets the need.
    fn try_keeping(
        &mut self,
        chords: &[Chord],
        pivot: usize,
        bonus: i64,
        watch: &mut Watch,
    ) -> Result<(), Halt> {
        watch.counters.branches += 1;
        let mut child = self.child(self.lack() + bonus, watch);
        let mut pinned = chords.to_vec();
        pinned[pivot].weight += bonus;
        pinned[pivot].price += bonus as f64;
        pinned[pivot].pinned = true;
        let knots = untangle(&pinned, &mut child.settled);
        drop(pinned);
        let outcome = watch.branch(chords.len(), |watch| child.search(knots, watch));
        if let Some(mut kept) = child.found {
            kept.weight -= bonus;
            self.offer(kept);
        }
        outcome
    }
}

/// The chord to branch on: one that the relaxation half keeps, and long, so that it decides much.
fn most_doubtful(chords: &[Chord]) -> Option<usize> {
    let doubt = |chord: &Chord| {
        let split = chord.usage * (1.0 - chord.usage) - chord.price;
        split * chord.weight as f64 * f64::from(chord.end - chord.start)
    };
    (0..chords.len())
        .filter(|&index| !chords[index].pinned)
        .max_by(|&a, &b| doubt(&chords[a]).total_cmp(&doubt(&chords[b])))
}

#[cfg(test)]
mod tests {
    use super::{Watch, solve_knot, untangle};
    use crate::solvers::circle::chord::{Kept, gather};
    use crate::solvers::circle::{Wire, parse, random};
    use crate::solvers::{Seeded, patient};

    /// The weight kept, and the branches taken.
    fn search(wires: &[Wire], sweeps: bool) -> (i64, u64) {
        let mut kept = Kept::default();
        let knots = untangle(&gather(wires).0, &mut kept);
        let mut poll = patient;
        let mut watch = Watch::new(knots.len(), wires.len(), &mut poll);
        for knot in knots {
            kept.join(&solve_knot(knot, sweeps, &mut watch).ok().unwrap());
        }
        (kept.weight, watch.counters.branches)
    }

    /// Inputs small enough for an oracle are all swept, so branching is checked against the sweep.
    #[test]
    fn branching_agrees_with_sweeping() {
        let mut dice = Seeded::new(1);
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
                wires.extend_from_within(dice.below(wires.len())..);
            }
        }
        assert!(branches > 5, "{branches}");
    }
}
