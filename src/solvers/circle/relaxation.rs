//! The Lagrangian bound, and the layouts that its prices lead to.
//!
//! Drop the rule that a chord is used only once, charge its price for each use, and refund the
//! price once. No layout loses by that, and the two sides become the same problem, so none keeps
//! more than `Σ price + 2 · oneSide(weight − price)`. That holds for any prices from 0 up.
//! Floating point only picks them: the bound is summed in whole [`UNIT`]s, and so is exact.

use super::chord::{Chord, Kept};
use super::one_side::{BARRED, OneSide};
use super::watch::{Halt, Watch};
use crate::solvers::Seeded;

/// The weight of one wire, in the fixed point of prices and bounds.
pub const UNIT: i64 = 1 << 20;

/// The poller at which prices start to move.
pub const BRISK: f64 = 0.1;

/// How the poller changes after a step that could have gone further, and after one that failed.
const QUICKEN: f64 = 1.2;
const SLACKEN: f64 = 0.97;

/// How far below the need a step aims, so that steps do not vanish as the bound nears it.
const OVERSHOOT: f64 = 1.5;

/// A step is no longer than it would be on a slope this steep.
const FLATTEST: f64 = 0.01;

/// The share of a chord's usage that carries over from one step to the next.
const MEMORY: f64 = 0.98;

/// While the sides trade: how much a side shuns what the other holds, how far a price moves in a
/// turn, and the noise that breaks ties.
const STRICTNESS: f64 = 0.3;
const BID: f64 = 0.15;
const NOISE: f64 = 0.01;

pub struct Relaxation {
    /// The chords, with the best prices so far.
    pub chords: Vec<Chord>,
    /// The bound at those prices, in units.
    pub bound: i64,
    /// The length of a step, as a share of the distance to the goal.
    pub poller: f64,
    /// The weight of a typical chord, which sets the scale of everything that is tuned.
    pub grain: f64,
    one_side: OneSide,
    /// The latest best set for one side.
    chosen: Vec<usize>,
}

impl Relaxation {
    pub fn new(chords: Vec<Chord>, poller: f64, watch: &mut Watch) -> Result<Self, Halt> {
        let mut relaxation = Self {
            one_side: OneSide::new(&chords),
            grain: typical_weight(&chords),
            chords,
            bound: i64::MAX,
            poller,
            chosen: Vec::new(),
        };
        relaxation.try_prices(relaxation.prices(), watch)?;
        Ok(relaxation)
    }

    /// The most weight that any layout keeps.
    pub fn most(&self) -> i64 {
        self.bound / UNIT
    }

    /// Tries one change of prices, aiming to bring the bound below `need`.
    ///
    /// This is the volume algorithm: a step goes from the best prices along the average of recent
    /// subgradients, which zigzags far less than the latest one does.
    pub fn step(&mut self, need: i64, watch: &mut Watch) -> Result<(), Halt> {
        watch.spend(16 * self.chords.len())?;
        let slopes: Vec<f64> = self.chords.iter().map(slope).collect();
        let steepness: f64 = slopes.iter().map(|slope| slope * slope).sum();
        let distance = (self.bound - need * UNIT) as f64 / UNIT as f64 + OVERSHOOT * self.grain;
        let length = self.poller * distance / steepness.max(FLATTEST);
        let prices = (self.chords.iter().zip(&slopes))
            .map(|(chord, slope)| units(chord.price + length * slope).clamp(0, chord.weight * UNIT))
            .collect();
        if self.try_prices(prices, watch)? {
            let chosen: f64 = self.chosen.iter().map(|&index| slopes[index]).sum();
            let still_downhill = 2.0 * chosen >= slopes.iter().sum();
            if still_downhill {
                self.poller = (self.poller * QUICKEN).min(2.0);
            }
        } else {
            self.poller = (self.poller * SLACKEN).max(1e-4);
        }
        Ok(())
    }

    /// Takes these prices if they lower the bound, and says whether they did.
    fn try_prices(&mut self, prices: Vec<i64>, watch: &mut Watch) -> Result<bool, Halt> {
        let values = self.values(&prices);
        self.chosen = self.one_side.best_set(&values, watch)?;
        self.chords
            .iter_mut()
            .for_each(|chord| chord.usage *= MEMORY);
        let mut bound: i64 = prices.iter().sum();
        for &index in &self.chosen {
            self.chords[index].usage += 2.0 * (1.0 - MEMORY);
            bound += 2 * values[index];
        }
        let lower = bound < self.bound;
        if lower {
            self.bound = bound;
            for (chord, price) in self.chords.iter_mut().zip(prices) {
                chord.price = price as f64 / UNIT as f64;
            }
        }
        Ok(lower)
    }

    /// The prices behind `bound`, in units. Scaling by a power of two loses nothing.
    fn prices(&self) -> Vec<i64> {
        self.chords.iter().map(|chord| units(chord.price)).collect()
    }

    fn values(&self, prices: &[i64]) -> Vec<i64> {
        let value = |(chord, price): (&Chord, &i64)| chord.weight * UNIT - price;
        self.chords.iter().zip(prices).map(value).collect()
    }

    /// The chords that the bound does not rule out of a layout of weight `need`.
    pub fn candidates(&mut self, need: i64, watch: &mut Watch) -> Result<Vec<Chord>, Halt> {
        let slack = self.bound - need * UNIT;
        let regrets = self.one_side.regrets(&self.values(&self.prices()), watch)?;
        let possible = |(chord, regret): (&Chord, i64)| (regret <= slack).then_some(*chord);
        Ok(self
            .chords
            .iter()
            .zip(regrets)
            .filter_map(possible)
            .collect())
    }

    /// A good layout, found by letting the sides choose in turn.
    ///
    /// At first a side is only discouraged from taking what the other holds, and a chord that both
    /// take grows dearer, so they can trade their way out of a poor start. The last two turns are
    /// strict.
    pub fn layout(&mut self, turns: usize, watch: &mut Watch) -> Result<Kept, Halt> {
        let mut prices: Vec<f64> = self.chords.iter().map(|chord| chord.price).collect();
        let mut dice = Seeded::new(watch.counters.passes);
        let mut held = self.chosen.clone();
        let mut best = Kept::default();
        for turns_left in (0..turns).rev() {
            watch.spend(16 * self.chords.len())?;
            // On a strict turn, all the noise together must weigh less than a wire.
            let (strictness, noise) = match turns_left {
                0 | 1 => (1.0, 1.0 / prices.len() as f64),
                _ => (STRICTNESS, NOISE * self.grain),
            };
            let mut taken = vec![false; prices.len()];
            held.iter().for_each(|&index| taken[index] = true);
            let values: Vec<i64> = (self.chords.iter().zip(&prices).zip(&taken))
                .map(|((chord, price), &taken)| {
                    let weight = chord.weight as f64;
                    let gain = if taken { 0.0 } else { weight };
                    match units(strictness * gain + (1.0 - strictness) * (weight - price)) {
                        ..=0 => BARRED,
                        value => value + dice.below(units(noise) as usize) as i64,
                    }
                })
                .collect();
            let chosen = self.one_side.best_set(&values, watch)?;

            let mut kept = Kept::default();
            held.iter()
                .for_each(|&index| kept.keep(&self.chords[index], 0));
            let mut uses: Vec<f64> = taken.iter().map(|&taken| f64::from(taken)).collect();
            for &index in &chosen {
                uses[index] += 1.0;
                if !taken[index] {
                    kept.keep(&self.chords[index], 1);
                }
            }
            if kept.weight > best.weight {
                best = kept;
            }
            if best.weight == self.most() {
                break;
            }
            for ((price, uses), chord) in prices.iter_mut().zip(uses).zip(&self.chords) {
                *price = (*price + BID * self.grain * (uses - 1.0)).clamp(0.0, chord.weight as f64);
            }
            held = chosen;
        }
        Ok(best)
    }
}

fn typical_weight(chords: &[Chord]) -> f64 {
    let unpinned = chords.iter().filter(|chord| !chord.pinned);
    let mut weights: Vec<i64> = unpinned.map(|chord| chord.weight).collect();
    weights.sort_unstable();
    weights
        .get(weights.len() / 2)
        .map_or(1.0, |&median| median as f64)
}

fn units(wires: f64) -> i64 {
    (wires * UNIT as f64) as i64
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
