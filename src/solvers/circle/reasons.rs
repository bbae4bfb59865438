//! Reasons why wires must go that are short enough for a person to check.

use std::fmt;

use super::chord::{distinct, gather};
use super::one_side::{MAX_SUM, OneSide};
use super::relaxation::{FIRST_STEP, Relaxation};
use super::tracker::{Halt, Tracker};
use super::{Bounds, Wire, components};
use crate::solvers::{Poll, Stopped};

/// The progress of a search for a proof, which has nothing to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proving;

impl fmt::Display for Proving {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the answer, but not yet a short proof of it")
    }
}

/// An odd number of wires, each crossing the next and the last crossing the first, so that two
/// sides cannot hold them all. It is empty if there is none, and then nothing need be removed.
///
/// # Errors
/// If `poll` ends the search.
pub fn odd_cycle(wires: &[Wire], poll: Poll<Proving>) -> Result<Vec<Wire>, Stopped<Proving>> {
    tracked(poll, |tracker| {
        let (chords, ids) = gather(wires);
        let distinct = distinct(wires, &ids);
        let cycle = components::odd_cycle(&chords, tracker)?;
        Ok(cycle.into_iter().map(|id| distinct[id as usize]).collect())
    })
}

/// A bound on the wires that can be kept. Amounts are in parts of a wire, `denominator` to the whole.
///
/// Count each wire, with its repeats, for its number less its price. Then one side holds at most
/// `one_side`, so both together keep at most twice that plus all the prices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prices {
    /// How many parts make a wire.
    pub denominator: u64,
    /// The wires whose price is not 0, in order.
    pub priced: Vec<(Wire, u64)>,
    /// The most that wires of which no two cross can count for.
    pub one_side: u64,
}

impl Prices {
    /// The sum of the prices.
    pub fn total(&self) -> u64 {
        self.priced.iter().map(|priced| priced.1).sum()
    }

    /// The most wires that any layout keeps.
    pub fn most_kept(&self) -> usize {
        ((self.total() + 2 * self.one_side) / self.denominator) as usize
    }
}

/// The simplest prices found that bound the wires kept by `kept`, or failing that the best found.
///
/// # Errors
/// If `poll` ends the search.
pub fn prices(
    wires: &[Wire],
    kept: usize,
    poll: Poll<Proving>,
) -> Result<Prices, Stopped<Proving>> {
    const STEPS_PER_ROUND: usize = 40;
    tracked(poll, |tracker| {
        let (chords, ids) = gather(wires);
        let distinct = distinct(wires, &ids);
        let mut one_side = OneSide::new(&chords);
        let mut relaxation = Relaxation::new(chords, FIRST_STEP, tracker)?;
        let mut round = |relaxation: &Relaxation, denominator: u64, tracker: &mut Tracker| {
            let parts = |wires: f64| (wires * denominator as f64).round() as i32;
            let chords = &relaxation.chords;
            let values: Vec<i32> = (chords.iter())
                .map(|chord| parts(chord.weight as f64) - parts(chord.price))
                .collect();
            let chosen = one_side.best_set(&values, tracker)?;
            let prices = chords.iter().map(|chord| parts(chord.price) as u64);
            Ok::<_, Halt>(Prices {
                denominator,
                priced: (distinct.iter().copied().zip(prices))
                    .filter(|priced| priced.1 > 0)
                    .collect(),
                one_side: chosen.iter().map(|&index| values[index] as u64).sum(),
            })
        };
        let mut best = round(&relaxation, 1, tracker)?;
        // Simple prices are worth more work only while there are few enough to read.
        let (rounds, simple) = match distinct.len() {
            ..100 => (12, 2),
            100..10_000 => (12, u64::MAX),
            _ => (3, u64::MAX),
        };
        for _ in 0..rounds {
            if best.most_kept() <= kept && best.denominator <= simple {
                break;
            }
            for _ in 0..STEPS_PER_ROUND {
                relaxation.step(kept as i64, tracker)?;
            }
            let fits = |denominator: &u64| denominator * wires.len() as u64 <= MAX_SUM as u64;
            for denominator in [1, 2, 4, 10, 100, 10_000].into_iter().filter(fits) {
                let prices = round(&relaxation, denominator, tracker)?;
                if (prices.most_kept(), denominator) < (best.most_kept(), best.denominator) {
                    best = prices;
                }
            }
        }
        best.priced.sort_unstable();
        Ok(best)
    })
}

fn tracked<T>(
    poll: Poll<Proving>,
    work: impl FnOnce(&mut Tracker) -> Result<T, Halt>,
) -> Result<T, Stopped<Proving>> {
    work(&mut Tracker::new(
        &mut |_| poll(&Proving),
        Bounds::default(),
    ))
    .map_err(|_| Stopped(Proving))
}
