//! The Lagrangian bound, and the layouts that its prices lead to.
//!
//! Drop the rule that a chord is used only once, charge its price for each use, and refund the
//! price once. No layout loses by that, and the two sides become the same problem, so none keeps
//! more than `Σ price + 2 · oneSide(weight − price)`. That holds for any prices from 0 up.
//! Floating point only picks them: the bound is summed in integers, and so is exact.

use super::Side;
use super::chord::{Chord, Kept, total_weight};
use super::one_side::{MAX_SUM, OneSide};
use super::proof::Proof;
use super::tracker::{Halt, Tracker};
use crate::solvers::Seeded;

/// The step size at which prices start to move.
pub const FIRST_STEP: f64 = 0.1;

/// The step size after a branch, when prices are nearly right already.
pub const BRANCH_STEP: f64 = 0.01;

/// A core saves little unless a pass takes this many operations for each chord.
const MIN_COST_FOR_CORE: usize = 60;

/// How the step size changes after a step that could have gone further, and after one that failed.
const STEP_GROWTH: f64 = 1.2;
const STEP_DECAY: f64 = 0.97;

/// How far below the need a step aims, so that steps do not vanish as the bound nears it.
const OVERSHOOT: f64 = 1.5;

/// A step is no longer than it would be on a slope this steep.
const MIN_STEEPNESS: f64 = 0.01;

/// The share of a chord's usage that carries over from one step to the next.
const MEMORY: f64 = 0.98;

/// While the sides take turns: how much one avoids what the other holds, how far a price moves in a
/// turn, and the noise that breaks ties.
const STRICTNESS: f64 = 0.3;
const PRICE_CHANGE: f64 = 0.15;
const NOISE: f64 = 0.01;

pub struct Relaxation {
    /// The chords, with the best prices so far.
    pub chords: Vec<Chord>,
    /// The weight of one wire in the fixed point of prices and bounds: a power of two.
    unit: i64,
    /// The bound at those prices, in fixed point.
    bound: i64,
    /// The length of a step, as a share of the distance to the goal.
    pub step_size: f64,
    /// The weight of a typical chord, which sets the scale of everything that is tuned.
    pub typical_weight: f64,
    one_side: OneSide,
    /// The latest best set for one side.
    chosen: Vec<usize>,
    /// [`OneSide::regrets`] at the best prices, once they have been asked for.
    regrets: Option<Vec<i32>>,
}

impl Relaxation {
    pub fn new(chords: Vec<Chord>, step_size: f64, tracker: &mut Tracker) -> Result<Self, Halt> {
        // The rest of the range is for the noise that `layout` adds.
        let Some(bits) = (MAX_SUM * 2 / 3 / total_weight(&chords).max(1)).checked_ilog2() else {
            return Err(tracker.too_deep());
        };
        let mut relaxation = Self {
            one_side: OneSide::new(&chords),
            typical_weight: typical_weight(&chords),
            chords,
            unit: 1 << bits,
            bound: i64::MAX,
            step_size,
            chosen: Vec::new(),
            regrets: None,
        };
        relaxation.try_prices(relaxation.prices(), tracker)?;
        Ok(relaxation)
    }

    /// No layout keeps more weight than this.
    pub fn bound(&self) -> f64 {
        self.bound as f64 / self.unit as f64
    }

    /// The bound, rounded down.
    pub fn most(&self) -> i64 {
        self.bound / self.unit
    }

    /// Adds the prices to a proof.
    pub fn record(&self, proof: &mut Proof) {
        let priced = self.chords.iter().filter(|chord| chord.price > 0.0);
        let pairs = priced.flat_map(|chord| [chord.id.into(), self.fixed(chord.price)]);
        proof.add("prices", [self.unit].into_iter().chain(pairs));
    }

    fn fixed(&self, wires: f64) -> i64 {
        (wires * self.unit as f64) as i64
    }

    /// Tries one change of prices, aiming to bring the bound below `need`.
    ///
    /// This is the volume algorithm: a step goes from the best prices along the average of recent
    /// subgradients, which zigzags far less than the latest one does.
    pub fn step(&mut self, need: i64, tracker: &mut Tracker) -> Result<(), Halt> {
        tracker.spend(16 * self.chords.len())?;
        let slopes: Vec<f64> = self.chords.iter().map(slope).collect();
        let steepness: f64 = slopes.iter().map(|slope| slope * slope).sum();
        let distance = (self.bound() - need as f64).max(0.0) + OVERSHOOT * self.typical_weight;
        let length = self.step_size * distance / steepness.max(MIN_STEEPNESS);
        let prices = (self.chords.iter().zip(&slopes))
            .map(|(chord, slope)| {
                self.fixed(chord.price + length * slope)
                    .clamp(0, chord.weight * self.unit)
            })
            .collect();
        if self.try_prices(prices, tracker)? {
            let chosen: f64 = self.chosen.iter().map(|&index| slopes[index]).sum();
            let still_downhill = 2.0 * chosen >= slopes.iter().sum();
            if still_downhill {
                self.step_size = (self.step_size * STEP_GROWTH).min(2.0);
            }
        } else {
            self.step_size = (self.step_size * STEP_DECAY).max(1e-4);
        }
        Ok(())
    }

    /// Takes these prices if they lower the bound, and says whether they did.
    fn try_prices(&mut self, prices: Vec<i64>, tracker: &mut Tracker) -> Result<bool, Halt> {
        let values = self.values(&prices);
        self.chosen = self.one_side.best_set(&values, tracker)?;
        self.chords
            .iter_mut()
            .for_each(|chord| chord.usage *= MEMORY);
        let mut bound: i64 = prices.iter().sum();
        for &index in &self.chosen {
            self.chords[index].usage += 2.0 * (1.0 - MEMORY);
            bound += 2 * i64::from(values[index]);
        }
        let lower = bound < self.bound;
        if lower {
            (self.bound, self.regrets) = (bound, None);
            for (chord, price) in self.chords.iter_mut().zip(prices) {
                chord.price = price as f64 / self.unit as f64;
            }
        }
        Ok(lower)
    }

    /// The prices behind `bound`, in fixed point. Scaling by a power of two loses nothing.
    fn prices(&self) -> Vec<i64> {
        self.chords
            .iter()
            .map(|chord| self.fixed(chord.price))
            .collect()
    }

    fn values(&self, prices: &[i64]) -> Vec<i32> {
        let value = |(chord, price): (&Chord, &i64)| (chord.weight * self.unit - price) as i32;
        self.chords.iter().zip(prices).map(value).collect()
    }

    fn regrets(&mut self, tracker: &mut Tracker) -> Result<Vec<i32>, Halt> {
        let regrets = match self.regrets.take() {
            Some(known) => known,
            None => self
                .one_side
                .regrets(&self.values(&self.prices()), tracker)?,
        };
        Ok(self.regrets.insert(regrets).clone())
    }

    /// The chords that could be in a layout of weight `need`, and those that the bound rules out.
    pub fn narrow(
        &mut self,
        need: i64,
        tracker: &mut Tracker,
    ) -> Result<(Vec<Chord>, Vec<Chord>), Halt> {
        let slack = self.bound - need * self.unit;
        let mut regrets = self.regrets(tracker)?.into_iter();
        let is_possible = |_: &&Chord| {
            regrets
                .next()
                .is_some_and(|regret| i64::from(regret) <= slack)
        };
        Ok(self.chords.iter().partition(is_possible))
    }

    /// The relaxation of just the chords that are in use and `spare` more with the least regret,
    /// if that is much cheaper to work on. Its bound says nothing of the whole, but its prices are good.
    pub fn core(&mut self, spare: usize, tracker: &mut Tracker) -> Result<Option<Self>, Halt> {
        let size = spare + self.chords.iter().filter(|chord| chord.is_in_use()).count();
        if self.one_side.cost_per_chord() < MIN_COST_FOR_CORE || size * 10 > self.chords.len() * 7 {
            return Ok(None);
        }
        let regrets = self.regrets(tracker)?;
        let mut indices = Vec::from_iter(0..self.chords.len());
        // Ties are many at first, and must not all go to one part of the ring.
        let scatter = |index: usize| (index as u32).wrapping_mul(0x9e37_79b9);
        indices.sort_by_key(|&index| {
            (
                !self.chords[index].is_in_use(),
                regrets[index],
                scatter(index),
            )
        });
        indices[..size].sort_unstable();
        let chords = indices[..size]
            .iter()
            .map(|&index| self.chords[index])
            .collect();
        Self::new(chords, self.step_size, tracker).map(Some)
    }

    /// Takes the prices of a [`Relaxation::core`], even if they raise the bound: the chords that
    /// they overlook then join the next core.
    pub fn adopt(&mut self, core: &Self, tracker: &mut Tracker) -> Result<(), Halt> {
        let mut tuned = core.chords.iter().peekable();
        for chord in &mut self.chords {
            *chord = *tuned.next_if(|tuned| tuned.id == chord.id).unwrap_or(chord);
        }
        (self.bound, self.step_size) = (i64::MAX, core.step_size);
        self.try_prices(self.prices(), tracker).map(drop)
    }

    /// A good layout, found by letting the sides choose in turn.
    ///
    /// At first a side is only discouraged from taking what the other holds, and a chord that both
    /// take goes up in price, so that they can escape a poor start. The last two turns are
    /// strict.
    pub fn layout(&mut self, turns: usize, tracker: &mut Tracker) -> Result<Kept, Halt> {
        let mut prices: Vec<f64> = self.chords.iter().map(|chord| chord.price).collect();
        let mut random = Seeded::new(tracker.counters.passes);
        let mut held = self.chosen.clone();
        let mut best = Kept::default();
        for turns_left in (0..turns).rev() {
            tracker.spend(16 * self.chords.len())?;
            // On a strict turn, all the noise together must weigh less than a wire.
            let (strictness, noise) = match turns_left {
                0 | 1 => (1.0, 1.0 / prices.len() as f64),
                _ => (STRICTNESS, NOISE * self.typical_weight),
            };
            let mut taken = vec![false; prices.len()];
            held.iter().for_each(|&index| taken[index] = true);
            let values: Vec<i32> = (self.chords.iter().zip(&prices).zip(&taken))
                .map(|((chord, price), &taken)| {
                    let weight = chord.weight as f64;
                    let gain = if taken { 0.0 } else { weight };
                    match self.fixed(strictness * gain + (1.0 - strictness) * (weight - price)) {
                        ..=0 => 0,
                        value => value as i32 + random.below(self.fixed(noise) as usize) as i32,
                    }
                })
                .collect();
            let chosen = self.one_side.best_set(&values, tracker)?;

            let mut kept = Kept::default();
            held.iter()
                .for_each(|&index| kept.keep(&self.chords[index], Side::Inside));
            let mut uses: Vec<f64> = taken.iter().map(|&taken| f64::from(taken)).collect();
            for &index in &chosen {
                uses[index] += 1.0;
                if !taken[index] {
                    kept.keep(&self.chords[index], Side::Outside);
                }
            }
            if kept.weight > best.weight {
                best = kept;
            }
            if best.weight == self.most() {
                break;
            }
            for ((price, uses), chord) in prices.iter_mut().zip(uses).zip(&self.chords) {
                *price = (*price + PRICE_CHANGE * self.typical_weight * (uses - 1.0))
                    .clamp(0.0, chord.weight as f64);
            }
            held = chosen;
        }
        Ok(best)
    }
}

fn typical_weight(chords: &[Chord]) -> f64 {
    let unpinned = chords.iter().filter(|chord| !chord.is_pinned);
    let mut weights: Vec<i64> = unpinned.map(|chord| chord.weight).collect();
    weights.sort_unstable();
    weights
        .get(weights.len() / 2)
        .map_or(1.0, |&median| median as f64)
}

/// Which way a chord's price should move: up if it is used more than once, and down if less.
fn slope(chord: &Chord) -> f64 {
    let excess = chord.usage - 1.0;
    let stuck = if excess < 0.0 {
        chord.price <= 0.0
    } else {
        chord.price >= chord.weight as f64
    };
    if stuck { 0.0 } else { excess }
}
