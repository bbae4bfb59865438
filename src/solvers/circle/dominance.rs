//! Tells whether a state of the sweep is worth keeping, against many others at once.
//!
//! One state *dominates* another if it does as well whatever comes next: it can make the same
//! choices, and its lead pays for the open chords that it has blocked. Those cost at most their
//! weight, and at most the heaviest nest of them on each side, since open chords that do not nest
//! cross. While the two sides are alike, a state's mirror image may dominate in its place.

use wide::i16x32;

/// A weight for each state of a batch. It saturates, and a saturated cost is never paid for.
type StateLanes = i16x32;
const LANES: usize = 32;

/// A chord that has opened and not yet closed.
#[derive(Clone, Copy)]
pub struct OpenChord {
    pub index: usize,
    pub weight: i64,
    /// The open chords that it lies under, as a bit set.
    pub enclosing: u64,
}

/// States, which are added heaviest first.
#[derive(Default)]
pub struct Dominators {
    /// Whether the sides differ, so that mirror images do not count.
    pub is_sided: bool,
    count: usize,
    heaviest: i64,
    /// For each batch, how far each state is behind the heaviest.
    lags: Vec<StateLanes>,
    /// For each batch, open chord and side: the chord's weight where a state has blocked it.
    blocked: Vec<[StateLanes; 2]>,
    /// For each open chord, the heaviest nest of blocked chords from it outward.
    nests: Vec<StateLanes>,
}

impl Dominators {
    pub fn clear(&mut self, heaviest: i64, open: &[OpenChord]) {
        (self.count, self.heaviest) = (0, heaviest);
        self.lags.clear();
        self.blocked.clear();
        self.nests.resize(open.len(), StateLanes::ZERO);
    }

    pub fn add(&mut self, free: [u64; 2], weight: i64, open: &[OpenChord]) {
        let (batch, lane) = (self.count / LANES, self.count % LANES);
        if lane == 0 {
            self.lags.push(StateLanes::MAX);
            self.blocked
                .resize((batch + 1) * open.len(), [StateLanes::ZERO; 2]);
        }
        let images = 2 - usize::from(self.is_sided);
        self.count += images;
        self.lags[batch].as_mut_array()[lane..lane + images]
            .fill(saturated(self.heaviest - weight));
        let rows = self.blocked[batch * open.len()..].iter_mut();
        for (place, (row, chord)) in rows.zip(open).enumerate() {
            let cost = |side: usize| saturated(chord.weight) & !mask(free[side], place);
            for image in 0..images {
                row[0].as_mut_array()[lane + image] = cost(image);
                row[1].as_mut_array()[lane + image] = cost(1 - image);
            }
        }
    }

    /// Whether any of them dominates a state that is no heavier.
    pub fn dominate(&mut self, free: [u64; 2], weight: i64, open: &[OpenChord]) -> bool {
        let lag = saturated(self.heaviest - weight).min(i16::MAX - 1);
        (0..self.lags.len()).any(|batch| {
            let blocked = &self.blocked[batch * open.len()..][..open.len()];
            let mut whole = StateLanes::ZERO;
            for place in members(free[0] | free[1]) {
                let cost =
                    |side: usize| blocked[place][side] & StateLanes::splat(mask(free[side], place));
                whole = whole.saturating_add(cost(0) | cost(1));
            }
            let mut nested = StateLanes::ZERO;
            for (side, free) in free.into_iter().enumerate() {
                let mut heaviest = StateLanes::ZERO;
                for place in members(free) {
                    let mut nest = StateLanes::ZERO;
                    let mut enclosing = open[place].enclosing & free;
                    while let Some(outer) = enclosing.checked_ilog2() {
                        nest = nest.max(self.nests[outer as usize]);
                        enclosing &= !(1 << outer | open[outer as usize].enclosing);
                    }
                    nest = nest.saturating_add(blocked[place][side]);
                    heaviest = heaviest.max(nest);
                    self.nests[place] = nest;
                }
                nested = nested.saturating_add(heaviest);
            }
            let behind = nested.min(whole).saturating_add(self.lags[batch]);
            behind.reduce_min() <= lag
        })
    }
}

/// All ones if `place` is in the set, and otherwise 0.
fn mask(set: u64, place: usize) -> i16 {
    -((set >> place & 1) as i16)
}

fn saturated(weight: i64) -> i16 {
    weight.min(i16::MAX.into()) as i16
}

/// The bits of a set, lowest first.
#[inline]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
