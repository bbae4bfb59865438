//! The dynamic programme that finds how many of a hand's cards fit in groups, a rank at a time.
//!
//! The build script runs it over every possible suit to make the tables. A hand with called tiles
//! has a supply of its own, so it runs the programme itself.

/// The groups in a full winning hand, besides its pair.
pub const GROUPS: usize = 4;

/// The most cards that fit in some groups: byte `2 * groups + pairs` is for at most that many of each.
///
/// Build scripts are not optimised, and working on all ten bytes at once keeps this one quick.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Coverage(u128);

impl Coverage {
    const ONES: u128 = 0x0101_0101_0101_0101_0101;
    const ALL: u128 = Self::ONES * 0xff;
    const PAIRLESS: u128 = 0x00ff_00ff_00ff_00ff_00ff;

    pub fn get(self, groups: usize, pairs: usize) -> usize {
        usize::from((self.0 >> (16 * groups + 8 * pairs)) as u8)
    }

    /// Adds `cards` wherever there are at least `groups` to hold them.
    pub fn gain(self, cards: usize, groups: usize) -> Self {
        Self(self.0 + (((cards as u128 * Self::ONES) << (16 * groups)) & Self::ALL))
    }

    /// Moves every byte up by the groups and pairs that have just been used.
    pub fn spend(self, groups: usize, pairs: usize) -> Self {
        let able = if pairs == 0 {
            self.0
        } else {
            (self.0 & Self::PAIRLESS) << 8
        };
        Self((able << (16 * groups)) & Self::ALL)
    }

    pub fn max(self, other: Self) -> Self {
        let at_least = (((self.0 | (Self::ONES << 7)) - other.0) >> 7) & Self::ONES;
        let mine = at_least * 0xff;
        Self((self.0 & mine) | (other.0 & !mine))
    }
}

/// The coverage of the ranks read so far, by how many runs lack one more card and how many lack
/// two. Three equal runs are also three triples, so two of each are enough.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PartialCoverage([[Option<Coverage>; 3]; 3]);

impl PartialCoverage {
    pub const START: Self = Self([[Some(Coverage(0)), None, None], [None; 3], [None; 3]]);

    /// Reads a rank of which the hand has `held` cards, and a winning hand at most `supply`.
    pub fn advance(&self, held: usize, supply: usize, can_start_run: bool) -> Self {
        let mut next = [[None::<Coverage>; 3]; 3];
        for (ending, row) in self.0.iter().enumerate() {
            for (passing, coverage) in row.iter().enumerate() {
                let Some(coverage) = *coverage else { continue };
                let open = ending + passing;
                let starts = if can_start_run { 3 } else { 1 };
                for (starting, best) in next[passing][..starts].iter_mut().enumerate() {
                    for pairs in 0..=1 {
                        for triples in 0..=held.div_ceil(3).min(GROUPS) {
                            let wanted = open + starting + 3 * triples + 2 * pairs;
                            if wanted <= supply {
                                let gained = coverage.gain(wanted.min(held), open);
                                let way = gained.spend(starting + triples, pairs);
                                *best = Some(way.max(best.unwrap_or_default()));
                            }
                        }
                    }
                }
            }
        }
        Self(next)
    }

    /// The coverage with no run left open.
    pub fn finish(&self) -> Coverage {
        self.0[0][0].unwrap_or_default()
    }
}
