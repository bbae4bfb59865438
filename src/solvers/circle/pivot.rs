//! Chooses the chord to branch on, by trying a few (strong branching).

use super::chord::Chord;
use super::relaxation::{BRANCH_STEP, Relaxation};
use super::tracker::{Halt, Tracker};

/// Candidates for each whole chord of gap, and the most of them. A narrow gap leaves a small tree.
const CANDIDATES_PER_GAP: f64 = 10.0;
const MAX_CANDIDATES: usize = 24;

/// Chords whose usage differs by less than this are chosen together, so only one is tried.
const SAME_USAGE: f64 = 0.003;

/// The price steps in a trial, and the least gain that it counts for.
const TRIAL_STEPS: usize = 20;
const MIN_GAIN: f64 = 0.01;

/// Chords whose bound has stopped falling.
pub struct Stall {
    pub chords: Vec<Chord>,
    /// The weight that a layout needs, and the bound.
    pub target: i64,
    pub bound: f64,
    pub typical_weight: f64,
}

impl Stall {
    /// How many chords of a typical weight the bound is above the target.
    pub fn gap(&self) -> f64 {
        (self.bound - self.target as f64) / self.typical_weight
    }

    /// An extra weight for one chord, so great that no layout without it can make up for it.
    pub fn bonus(&self) -> i64 {
        (self.gap() as i64 + 8) * self.typical_weight as i64
    }

    /// The index of a chord that lowers the bound both when it is kept and when it is removed.
    /// There is none if all are pinned.
    pub fn pivot(&self, tracker: &mut Tracker) -> Result<Option<usize>, Halt> {
        let candidates = self.candidates();
        if candidates.len() <= 2 {
            return Ok(candidates.first().copied());
        }
        // Removal is the weaker branch, so only the best third by that are tried as kept too.
        let mut removals = self.gains(candidates, false, tracker)?;
        removals.sort_by(|a, b| b.1.total_cmp(&a.1));
        let finalists = removals
            .iter()
            .take(1 + removals.len() / 3)
            .map(|tried| tried.0);
        let kept = self.gains(finalists.collect(), true, tracker)?;
        let scores = kept
            .iter()
            .zip(&removals)
            .map(|(kept, removed)| (kept.0, kept.1 * removed.1));
        Ok(scores.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0))
    }

    /// Each candidate with its [`Stall::gain`].
    fn gains(
        &self,
        candidates: Vec<usize>,
        is_kept: bool,
        tracker: &mut Tracker,
    ) -> Result<Vec<(usize, f64)>, Halt> {
        let steps = 40 * TRIAL_STEPS * candidates.len() * self.chords.len();
        tracker.share(candidates, steps, |index, tracker| {
            Ok((index, self.gain(index, is_kept, tracker)?))
        })
    }

    /// Chords that the relaxation half keeps, and that are long, so that they decide much.
    fn candidates(&self) -> Vec<usize> {
        let chords = &self.chords;
        let points = chords.iter().map(|chord| chord.end + 1).max().unwrap_or(0);
        let doubt = |index: usize| {
            let chord = &chords[index];
            let split = chord.usage * (1.0 - chord.usage) - chord.price;
            split * chord.weight as f64 * f64::from(chord.length(points))
        };
        let mut ranked =
            Vec::from_iter((0..chords.len()).filter(|&index| !chords[index].is_pinned));
        ranked.sort_by(|&a, &b| doubt(b).total_cmp(&doubt(a)));
        let wanted = MAX_CANDIDATES.min(1 + (self.gap() * CANDIDATES_PER_GAP) as usize);
        let mut candidates: Vec<usize> = Vec::new();
        for index in ranked {
            let differs =
                |&other: &usize| (chords[other].usage - chords[index].usage).abs() > SAME_USAGE;
            if candidates.len() < wanted && candidates.iter().all(differs) {
                candidates.push(index);
            }
        }
        candidates
    }

    /// An estimate, from the chords in use, of how far the bound falls in one branch.
    fn gain(&self, pivot: usize, is_kept: bool, tracker: &mut Tracker) -> Result<f64, Halt> {
        let bonus = if is_kept { self.bonus() } else { 0 };
        let in_branch = |(index, chord): (usize, &Chord)| match index == pivot {
            true => is_kept.then(|| chord.pinned(bonus)),
            false => chord.is_in_use().then_some(*chord),
        };
        let chords = self
            .chords
            .iter()
            .enumerate()
            .filter_map(in_branch)
            .collect();
        let mut relaxation = Relaxation::new(chords, BRANCH_STEP, tracker)?;
        for _ in 0..TRIAL_STEPS {
            relaxation.step(self.target + bonus, tracker)?;
        }
        let gain = self.bound + bonus as f64 - relaxation.bound();
        Ok(gain.max(0.0) / self.typical_weight + MIN_GAIN)
    }
}
