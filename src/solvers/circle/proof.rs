//! Reasons, which a reader can check, why wires must go.

use std::collections::VecDeque;
use std::fmt;

use super::Wire;
use super::chord::{Chord, closings, gather};
use super::one_side::OneSide;
use super::relaxation::{BRISK, Relaxation};
use super::watch::{Halt, Watch};
use crate::solvers::{Poll, Stopped};

/// What is known while a proof is sought: nothing new.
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
    watched(poll, |watch| {
        let (chords, distinct) = distinct(wires);
        let closings = closings(&chords);
        let mut closes = vec![0; chords.len()];
        (closings.iter().enumerate()).for_each(|(rank, closing)| closes[closing.chord] = rank);
        // For each chord that the breadth-first search has reached: its parent and its depth.
        let mut reached: Vec<Option<(usize, usize)>> = vec![None; chords.len()];
        for root in 0..chords.len() {
            if reached[root].is_some() {
                continue;
            }
            reached[root] = Some((root, 0));
            let mut queue = VecDeque::from([(root, 0)]);
            while let Some((chord, depth)) = queue.pop_front() {
                // Whatever crosses a chord opens or closes under it.
                let opening = chord + 1..closings[closes[chord]].opened;
                let earlier = closings[..closes[chord]].iter().rev();
                let closing = earlier.take_while(|closing| closing.opened > chord);
                watch.spend(4 * opening.len() + 4)?;
                for other in opening.chain(closing.map(|closing| closing.chord)) {
                    match reached[other] {
                        _ if !distinct[chord].crosses(distinct[other]) => {}
                        None => {
                            reached[other] = Some((chord, depth + 1));
                            queue.push_back((other, depth + 1));
                        }
                        Some((_, level)) if level == depth => {
                            let cycle = join_paths(chord, other, &reached);
                            return Ok(cycle.into_iter().map(|index| distinct[index]).collect());
                        }
                        Some(_) => {}
                    }
                }
            }
        }
        Ok(Vec::new())
    })
}

/// The cycle that runs from the common ancestor of two nodes of equal depth through both of them.
fn join_paths(mut a: usize, mut b: usize, tree: &[Option<(usize, usize)>]) -> VecDeque<usize> {
    let parent = |node: usize| tree[node].map_or(node, |(parent, _)| parent);
    let mut cycle = VecDeque::new();
    while a != b {
        cycle.push_front(a);
        cycle.push_back(b);
        (a, b) = (parent(a), parent(b));
    }
    cycle.push_front(a);
    cycle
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
    watched(poll, |watch| {
        let (chords, distinct) = distinct(wires);
        let mut one_side = OneSide::new(&chords);
        let mut relaxation = Relaxation::new(chords, BRISK, watch)?;
        let mut round = |relaxation: &Relaxation, denominator: u64, watch: &mut Watch| {
            let parts = |wires: f64| (wires * denominator as f64).round() as i64;
            let chords = &relaxation.chords;
            let values: Vec<i64> = (chords.iter())
                .map(|chord| parts(chord.weight as f64) - parts(chord.price))
                .collect();
            let chosen = one_side.best_set(&values, watch)?;
            let prices = chords.iter().map(|chord| parts(chord.price) as u64);
            Ok(Prices {
                denominator,
                priced: (distinct.iter().copied().zip(prices))
                    .filter(|priced| priced.1 > 0)
                    .collect(),
                one_side: chosen.iter().map(|&index| values[index] as u64).sum(),
            })
        };
        let mut best = round(&relaxation, 1, watch)?;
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
                relaxation.step(kept as i64, watch)?;
            }
            for denominator in [1, 2, 4, 10, 100, 10_000] {
                let prices = round(&relaxation, denominator, watch)?;
                if (prices.most_kept(), denominator) < (best.most_kept(), best.denominator) {
                    best = prices;
                }
            }
        }
        best.priced.sort_unstable();
        Ok(best)
    })
}

/// The chords of some wires, and the wire of each chord.
fn distinct(wires: &[Wire]) -> (Vec<Chord>, Vec<Wire>) {
    let (chords, ids) = gather(wires);
    let mut distinct = wires[..chords.len()].to_vec();
    for (&wire, id) in wires.iter().zip(ids) {
        distinct[id as usize] = wire;
    }
    (chords, distinct)
}

fn watched<T>(
    poll: Poll<Proving>,
    work: impl FnOnce(&mut Watch) -> Result<T, Halt>,
) -> Result<T, Stopped<Proving>> {
    work(&mut Watch::new(0, 0, &mut |_| poll(&Proving))).map_err(|_| Stopped(Proving))
}
