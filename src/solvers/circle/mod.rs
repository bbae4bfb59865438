//! The fewest wires to remove from a ring so that the rest, each inside or outside it, do not cross.
//!
//! Repeated wires are merged, and the crossing graph is split into components. One that has a
//! two-colouring is kept whole. Any other is a *knot*: a narrow knot is swept from end to end by a
//! dynamic programme, and a wide one is searched by branch and bound on a Lagrangian relaxation.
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

mod chord;
mod knots;
mod notation;
mod one_side;
mod proof;
mod relaxation;
mod rivals;
mod search;
mod sweep;
mod watch;

use std::fmt;

use chord::Kept;
pub use notation::{NotationError, parse};
pub(crate) use notation::{TOO_MANY_WIRES, join, parse_point};
pub use proof::{Prices, Proving, odd_cycle, prices};
use watch::Watch;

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

/// A way to run the wires that removes as few as possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// For each wire, in the order given, its side, or `None` if it is removed.
    pub sides: Vec<Option<Side>>,
    /// The components of the crossing graph that lose a wire, each as the positions of its wires.
    pub knots: Vec<Vec<usize>>,
    /// The work that it took.
    pub counters: Counters,
}

impl Layout {
    /// The answer: how many wires are removed.
    pub fn removed(&self) -> usize {
        self.sides.iter().filter(|side| side.is_none()).count()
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
    let (chords, ids) = chord::gather(wires);
    let unknown = Bounds {
        at_most: wires.len(),
        ..Bounds::default()
    };
    // Sorting a great many wires takes long enough to be worth a look up.
    if wires.len() > 10_000 && poll(&unknown).is_break() {
        return Err(Stopped(unknown));
    }
    let mut kept = Kept::default();
    let knots = knots::untangle(&chords, &mut kept);
    let mut knot_of = vec![None; chords.len()];
    for (knot, number) in knots.iter().zip(0u32..) {
        knot.iter()
            .for_each(|chord| knot_of[chord.id as usize] = Some(number));
    }
    let mut members = vec![Vec::new(); knots.len()];
    for (position, &id) in ids.iter().enumerate() {
        if let Some(number) = knot_of[id as usize] {
            members[number as usize].push(position);
        }
    }

    let mut watch = Watch::new(knots.len(), wires.len() - kept.weight as usize, poll);
    let mut twins = Vec::new();
    for mut knot in knots {
        chord::merge_parallel(&mut knot, &mut twins);
        match search::solve_knot(knot, true, &mut watch) {
            Ok(best) => kept.join(&best),
            Err(_) => return Err(Stopped(watch.bounds())),
        }
    }
    let mut sides = vec![None; chords.len()];
    for (id, side) in kept.places {
        sides[id as usize] = Some(side);
    }
    for [inner, outer] in twins.into_iter().rev() {
        sides[inner as usize] = sides[outer as usize];
    }
    Ok(Layout {
        sides: ids.iter().map(|&id| sides[id as usize]).collect(),
        knots: members,
        counters: watch.counters,
    })
}

/// `count` wires that pair the points from 0 to `2 * count - 1` at random.
pub fn random(seed: u64, count: usize) -> Vec<Wire> {
    let mut points: Vec<u64> = (0..2 * count as u64).collect();
    Seeded::new(seed).shuffle(&mut points);
    let (pairs, _) = points.as_chunks();
    pairs.iter().filter_map(|&[a, b]| Wire::new(a, b)).collect()
}
