//! Tells whether a state of the sweep is worth keeping, against many others at once.
//!
//! A rival *covers* a state if it does as well whatever comes next: it can make the same choices,
//! and its lead pays for the open chords that it has blocked. Those cost at most their weight, and
//! at most the heaviest nest of them on each side, since open chords that do not nest cross.
//! A rival's mirror image, with its sides swapped, is a rival too.

use std::array;

/// Rivals are compared a batch at a time, in arrays that the compiler turns into vector code.
const LANES: usize = 32;

/// A weight for each rival of a batch. It saturates, and a saturated cost is never paid for.
type Lanes = [i16; LANES];

/// A chord that has opened and not yet closed.
#[derive(Clone, Copy)]
pub struct Open {
    pub index: usize,
    pub weight: i64,
    /// The open chords that it lies under, as a bit set.
    pub roofs: u64,
}

/// States, which are added heaviest first.
#[derive(Default)]
pub struct Rivals {
    count: usize,
    heaviest: i64,
    /// For each batch, how far each rival is behind the heaviest.
    lags: Vec<Lanes>,
    /// For each batch, open chord and side: the chord's weight where a rival has blocked it.
    blocked: Vec<[Lanes; 2]>,
    /// For each open chord, the heaviest nest of blocked chords from it outward.
    nests: Vec<Lanes>,
}

impl Rivals {
    pub fn clear(&mut self, heaviest: i64, open: &[Open]) {
        (self.count, self.heaviest) = (0, heaviest);
        self.lags.clear();
        self.blocked.clear();
        self.nests.resize(open.len(), [0; LANES]);
    }

    pub fn add(&mut self, free: [u64; 2], weight: i64, open: &[Open]) {
        let (batch, lane) = (self.count / LANES, self.count % LANES);
        if lane == 0 {
            self.lags.push([i16::MAX; LANES]);
            self.blocked
                .resize((batch + 1) * open.len(), [[0; LANES]; 2]);
        }
        self.count += 2;
        self.lags[batch][lane..lane + 2].fill(saturated(self.heaviest - weight));
        let rows = self.blocked[batch * open.len()..].iter_mut();
        for (place, (row, chord)) in rows.zip(open).enumerate() {
            let [a, b] = free.map(|set| (!set >> place & 1) as i16 * saturated(chord.weight));
            row[0][lane..lane + 2].copy_from_slice(&[a, b]);
            row[1][lane..lane + 2].copy_from_slice(&[b, a]);
        }
    }

    pub fn cover(&mut self, free: [u64; 2], weight: i64, open: &[Open]) -> bool {
        let lag = saturated(self.heaviest - weight).min(i16::MAX - 1);
        self.lags.iter().enumerate().any(|(batch, lags)| {
            let blocked = &self.blocked[batch * open.len()..][..open.len()];
            let mut whole = [0; LANES];
            for place in members(free[0] | free[1]) {
                let [a, b] = free.map(|set| -((set >> place & 1) as i16));
                let either = both(&blocked[place][0], &blocked[place][1], |x, y| x & a | y & b);
                whole = both(&whole, &either, i16::saturating_add);
            }
            let [a, b] = [0, 1].map(|side| {
                let mut heaviest = [0; LANES];
                for place in members(free[side]) {
                    let mut nest = [0; LANES];
                    let mut roofs = open[place].roofs & free[side];
                    while let Some(roof) = roofs.checked_ilog2() {
                        nest = both(&nest, &self.nests[roof as usize], i16::max);
                        roofs &= !(1 << roof | open[roof as usize].roofs);
                    }
                    nest = both(&nest, &blocked[place][side], i16::saturating_add);
                    heaviest = both(&heaviest, &nest, i16::max);
                    self.nests[place] = nest;
                }
                heaviest
            });
            let costs = both(&both(&a, &b, i16::saturating_add), &whole, i16::min);
            both(&costs, lags, i16::saturating_add)
                .into_iter()
                .fold(i16::MAX, i16::min)
                <= lag
        })
    }
}

#[inline(always)]
fn both(a: &Lanes, b: &Lanes, combine: impl Fn(i16, i16) -> i16) -> Lanes {
    array::from_fn(|lane| combine(a[lane], b[lane]))
}

fn saturated(weight: i64) -> i16 {
    weight.min(i16::MAX.into()) as i16
}

/// The bits of a set, lowest first.
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
