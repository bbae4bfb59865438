//! The search's view of the wires: distinct, weighted, and in the order in which they open.

use std::cmp::Reverse;

use super::{Side, Wire};

/// All the copies of one wire. Any list of chords is sorted by [`Chord::order`].
#[derive(Clone, Copy, Debug)]
pub struct Chord {
    pub start: u32,
    pub end: u32,
    /// The number of copies.
    pub weight: i64,
    /// Its place among the distinct wires.
    pub id: u32,
    /// Whether a branch has chosen to keep it.
    pub is_pinned: bool,
    /// Whether the ring was cut open between its ends, so that it starts at its higher point.
    pub is_reversed: bool,
    /// Its Lagrange multiplier, from 0 to its weight.
    pub price: f64,
    /// How many sides have lately chosen it, on average: from 0 to 2.
    pub usage: f64,
}

impl Chord {
    /// Of two chords with one start the longer opens first, so that they nest.
    fn order(&self) -> (u32, Reverse<u32>) {
        (self.start, Reverse(self.end))
    }

    /// The points from end to end, the shorter way round a ring of `points`.
    pub fn length(&self, points: u32) -> u32 {
        (self.end - self.start).min(points - self.end + self.start)
    }

    /// Whether the relaxation has lately had any use for it.
    pub fn is_in_use(&self) -> bool {
        self.price > 0.0 || self.usage > 0.005
    }

    /// The chord as a branch that keeps it sees it: heavier by `bonus`.
    pub fn pinned(&self, bonus: i64) -> Self {
        Self {
            weight: self.weight + bonus,
            price: self.price + bonus as f64,
            is_pinned: true,
            ..*self
        }
    }

    pub fn crosses(&self, other: &Self) -> bool {
        let leads = |a: &Self, b: &Self| a.start < b.start && b.start < a.end && a.end < b.end;
        leads(self, other) || leads(other, self)
    }
}

/// The chords of some wires, and for each wire the id of its chord, which is also its index.
pub fn gather(wires: &[Wire]) -> (Vec<Chord>, Vec<u32>) {
    let ranks = rank_ends(wires.iter().map(|wire| wire.ends()));
    let mut spans: Vec<_> = (ranks.iter().zip(0u32..))
        .map(|(&[start, end], index)| (start, Reverse(end), index))
        .collect();
    spans.sort_unstable();
    let mut ids = vec![0; wires.len()];
    let chords = (spans.chunk_by(|x, y| (x.0, x.1) == (y.0, y.1)).zip(0..))
        .map(|(copies, id)| {
            copies.iter().for_each(|copy| ids[copy.2 as usize] = id);
            Chord {
                start: copies[0].0,
                end: copies[0].1.0,
                weight: copies.len() as i64,
                id,
                is_pinned: false,
                is_reversed: false,
                price: 0.0,
                usage: 0.0,
            }
        })
        .collect();
    (chords, ids)
}

/// The wire of each chord, given the ids from [`gather`].
pub fn distinct(wires: &[Wire], ids: &[u32]) -> Vec<Wire> {
    let count = ids.iter().max().map_or(0, |&last| last as usize + 1);
    let mut distinct = wires[..count].to_vec();
    for (&wire, &id) in wires.iter().zip(ids) {
        distinct[id as usize] = wire;
    }
    distinct
}

/// Renumbers the points in use from 0, keeping their order.
fn rank_ends<T: Ord + Copy>(spans: impl Iterator<Item = [T; 2]>) -> Vec<[u32; 2]> {
    let mut points: Vec<(T, u32)> = spans.flatten().zip(0..).collect();
    points.sort_unstable_by_key(|point| point.0);
    let mut ranks = vec![[0; 2]; points.len() / 2];
    for (uses, rank) in points.chunk_by(|x, y| x.0 == y.0).zip(0..) {
        for &(_, place) in uses {
            ranks.as_flattened_mut()[place as usize] = rank;
        }
    }
    ranks
}

/// Cuts the ring open where that leaves the chords shortest, since the search's work grows with
/// their lengths. Short wires that pass over point 0 would otherwise span all the others.
pub fn cut_open(chords: &mut [Chord]) {
    let ranks = rank_ends(chords.iter().map(|chord| [chord.start, chord.end]));
    let points = ranks.iter().map(|span| span[1] + 1).max().unwrap_or(0);
    let mut change = vec![0; points as usize + 1];
    for &[start, end] in &ranks {
        let growth = i64::from(points) - 2 * i64::from(end - start);
        change[start as usize + 1] += growth;
        change[end as usize + 1] -= growth;
    }
    let growth = change.iter().scan(0, |sum, change| {
        *sum += change;
        Some(*sum)
    });
    let cut = growth.zip(0..points).min().map_or(0, |(_, cut)| cut);
    for (chord, span) in chords.iter_mut().zip(ranks) {
        let [a, b] = span.map(|point| (point + points - cut) % points);
        chord.is_reversed ^= a > b;
        (chord.start, chord.end) = (a.min(b), a.max(b));
    }
    chords.sort_by_key(Chord::order);
}

/// A chord's far end, met on a walk along the line.
#[derive(Clone, Copy)]
pub struct Closing {
    /// The index of the chord that ends.
    pub chord: usize,
    /// How many chords have opened by then.
    pub opened: usize,
}

/// The chords' far ends from left to right. Each chord crosses just those that open after it and
/// are still open when it closes: at a shared point, chords close innermost first, then open.
pub fn closings(chords: &[Chord]) -> Vec<Closing> {
    let mut ends: Vec<u64> = (chords.iter().zip(0u32..))
        .map(|(chord, index)| u64::from(chord.end) << 32 | u64::from(!index))
        .collect();
    ends.sort_unstable();
    let mut opened = 0;
    let closing = |key: u64| {
        let chord = !(key as u32) as usize;
        while (chords.get(opened)).is_some_and(|next| next.start < chords[chord].end) {
            opened += 1;
        }
        Closing { chord, opened }
    };
    ends.into_iter().map(closing).collect()
}

/// Merges each run of chords that lie side by side, with no end between them, into its outermost.
/// They cross the same chords, so they stay or go together. Returns `[inner, outer]` ids.
pub fn merge_parallel(chords: &mut Vec<Chord>) -> Vec<[u32; 2]> {
    let mut merged = Vec::new();
    let closings = closings(chords);
    let mut follows_an_end = vec![false; chords.len() + 1];
    closings
        .iter()
        .for_each(|closing| follows_an_end[closing.opened] = true);
    for [inner, outer] in closings.array_windows() {
        if inner.chord == outer.chord + 1
            && inner.opened == outer.opened
            && !follows_an_end[inner.chord]
        {
            chords[outer.chord].weight += std::mem::take(&mut chords[inner.chord].weight);
            merged.push([chords[inner.chord].id, chords[outer.chord].id]);
        }
    }
    chords.retain(|chord| chord.weight > 0);
    merged
}

pub fn total_weight(chords: &[Chord]) -> i64 {
    chords.iter().map(|chord| chord.weight).sum()
}

/// Chords that are kept, by id, with their sides.
#[derive(Clone, Default)]
pub struct Kept {
    pub weight: i64,
    pub places: Vec<(u32, Side)>,
    /// The ends of long chords that a sweep took, by id and point.
    pub ends: Vec<(u32, u32)>,
}

impl Kept {
    pub fn keep(&mut self, chord: &Chord, side: Side) {
        self.weight += chord.weight;
        self.places.push((chord.id, side));
    }

    pub fn side_of(&self, chord: &Chord) -> Option<Side> {
        Some(self.places.iter().find(|place| place.0 == chord.id)?.1)
    }

    pub fn join(&mut self, other: &Self) {
        self.weight += other.weight;
        self.places.extend(&other.places);
    }
}
