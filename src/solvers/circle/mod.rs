//! The fewest wires to remove from a ring so that the rest, each inside or outside it, do not cross.
//!
//! Repeated wires are merged, and the crossing graph is split into components. One that has a
//! two-colouring is kept whole. Of the others, a narrow one is swept from end to end by a dynamic
//! programme, and a wide one is searched by branch and bound on a Lagrangian relaxation.
//!
//! ```
//! use reckon::solvers::circle::{self, Side};
//! use reckon::solvers::patient;
//!
//! let wires = circle::parse("0-3 2-5 4-1")?;
//! let layout = circle::solve(&wires, &mut patient)?;
//! assert_eq!(layout.removed(), 1);
//! assert!(layout.sides.contains(&Some(Side::Outside)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brackets;
mod chord;
mod components;
mod dominance;
mod long_chords;
mod notation;
mod one_side;
mod pivot;
mod proof;
mod reasons;
mod relaxation;
mod search;
mod sweep;
mod tracker;

use std::fmt;

pub use brackets::{parse_brackets, write_brackets};
use chord::total_weight;
pub use notation::parse;
pub(crate) use notation::{TOO_MANY_WIRES, join, parse_point};
use proof::Proof;
pub use reasons::{Prices, Proving, odd_cycle, prices};
use tracker::Tracker;

use super::{Poll, Seeded, Stopped};

/// The most wires that the notation reads.
pub const MAX_WIRES: usize = 2_000_000;

/// The highest number that the notation takes for a point.
pub const MAX_POINT: u64 = 1_000_000_000_000_000_000;

/// A wire between two different points of the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wire([u64; 2]);

impl Wire {
    /// The wire between two points, unless they are the same.
    pub fn new(a: u64, b: u64) -> Option<Self> {
        (a != b).then_some(Self([a.min(b), a.max(b)]))
    }

    /// Its ends, the lower first.
    pub fn ends(self) -> [u64; 2] {
        self.0
    }

    /// Whether the four ends differ and interleave, so that the two cannot share a side.
    pub fn crosses(self, other: Self) -> bool {
        let ([a, b], [c, d]) = (self.min(other).0, self.max(other).0);
        a < c && c < b && b < d
    }
}

impl fmt::Display for Wire {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}

/// Where a kept wire runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Within the ring.
    Inside,
    /// Round the ring.
    Outside,
}

impl Side {
    const BOTH: [Self; 2] = [Self::Inside, Self::Outside];
}

/// A way to run the wires that removes as few as possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// For each wire, in the order given, its side, or `None` if it is removed.
    pub sides: Vec<Option<Side>>,
    /// The components of the crossing graph that lose a wire, each as the positions of its wires.
    pub components: Vec<Vec<usize>>,
    /// The work that it took.
    pub counters: Counters,
}

impl Layout {
    /// The answer: how many wires are removed.
    pub fn removed(&self) -> usize {
        self.sides.iter().filter(|side| side.is_none()).count()
    }

    /// Chooses the sides of the kept `wires` afresh, so that the first of any that cross is inside.
    pub fn prefer_inside(&mut self, wires: &[Wire]) {
        let placed = wires.iter().zip(&self.sides);
        let kept = Vec::from_iter(placed.filter_map(|(&wire, side)| side.and(Some(wire))));
        let (chords, ids) = chord::gather(&kept);
        let mut places = components::split(&chords).0.places;
        places.sort_unstable_by_key(|place| place.0);
        for (side, id) in self.sides.iter_mut().flatten().zip(ids) {
            *side = places[id as usize].1;
        }
    }
}

/// The work done by a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// States carried along by sweeps.
    pub states: u64,
    /// Runs of the programme that fills one side.
    pub passes: u64,
    /// Wires on which the search branched.
    pub branches: u64,
}

/// What an unfinished search has proved about the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// No layout removes fewer wires.
    pub at_least: usize,
    /// Some layout removes no more.
    pub at_most: usize,
    /// Whether the search itself gave up, at its limit on open branches.
    pub too_deep: bool,
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "the answer is between {} and {}",
            self.at_least, self.at_most
        )
    }
}

/// Finds a best layout. The same wires always get the same one.
///
/// # Errors
/// If `poll` ends the search, or its open branches would fill more than about a gigabyte.
pub fn solve(wires: &[Wire], poll: Poll<Bounds>) -> Result<Layout, Stopped<Bounds>> {
    lay_out(wires, &mut Proof(None), poll)
}

/// The layout that [`solve`] finds, and a proof that none is better, as `docs/circle.md` defines it.
///
/// # Errors
/// As for [`solve`].
pub fn prove(wires: &[Wire], poll: Poll<Bounds>) -> Result<(Layout, String), Stopped<Bounds>> {
    let mut proof = Proof(Some(String::new()));
    let layout = lay_out(wires, &mut proof, poll)?;
    Ok((layout, proof.0.unwrap_or_default()))
}

fn lay_out(
    wires: &[Wire],
    proof: &mut Proof,
    poll: Poll<Bounds>,
) -> Result<Layout, Stopped<Bounds>> {
    let unknown = Bounds {
        at_most: wires.len(),
        ..Bounds::default()
    };
    let mut tracker = Tracker::new(poll, unknown);
    let (chords, ids) = chord::gather(wires);
    tracker.poller.tick(50 * wires.len())?;
    for (wire, chord) in chord::distinct(wires, &ids).iter().zip(&chords) {
        proof.add("wire", [wire.0[0], wire.0[1], chord.weight as u64]);
    }
    std::mem::swap(proof, &mut tracker.proof);

    let (whole, components) = components::split(&chords);
    tracker.poller.progress.at_least = components.len();
    tracker.poller.progress.at_most -= whole.weight as usize;
    let (mut sides, mut component_of) = (vec![None; chords.len()], vec![None; chords.len()]);
    let mut members = vec![Vec::new(); components.len()];
    (whole.places.into_iter()).for_each(|(id, side)| sides[id as usize] = Some(side));
    for (mut component, number) in components.into_iter().zip(0u32..) {
        (component.iter()).for_each(|chord| component_of[chord.id as usize] = Some(number));
        tracker.proof.add_chords("part", &component);
        let merged = chord::merge_parallel(&mut component);
        tracker.proof.add("merge", merged.as_flattened());
        tracker.begin_component(total_weight(&component));
        let best = search::best_layout(component, true, &mut tracker);
        let best = best.map_err(|_| Stopped(tracker.poller.progress))?;
        tracker.learn(best.weight, best.weight);
        (best.places.into_iter()).for_each(|(id, side)| sides[id as usize] = Some(side));
        for [inner, outer] in merged.into_iter().rev() {
            sides[inner as usize] = sides[outer as usize];
        }
    }
    for (position, &id) in ids.iter().enumerate() {
        if let Some(number) = component_of[id as usize] {
            members[number as usize].push(position);
        }
    }
    members.sort_unstable();

    *proof = tracker.proof;
    proof.add_chords("end", []);
    for (rule, side) in ["inside", "outside"].into_iter().zip(Side::BOTH) {
        proof.add(rule, (0..sides.len()).filter(|&id| sides[id] == Some(side)));
    }
    Ok(Layout {
        sides: ids.iter().map(|&id| sides[id as usize]).collect(),
        components: members,
        counters: tracker.counters,
    })
}

/// `count` wires that pair the points from 0 to `2 * count - 1` at random.
pub fn random(seed: u64, count: usize) -> Vec<Wire> {
    let mut points: Vec<u64> = (0..2 * count as u64).collect();
    Seeded::new(seed).shuffle(&mut points);
    let (pairs, _) = points.as_chunks();
    pairs.iter().filter_map(|&[a, b]| Wire::new(a, b)).collect()
}
