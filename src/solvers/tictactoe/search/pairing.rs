//! Pairing strategies: if each line has two cells of its own, the defender answers one with the
//! other and no line is ever completed.

use crate::solvers::tictactoe::cells::{self, Cells, first, rest, several};

/// Overlapping lines that one pair can serve.
#[derive(Clone, Copy)]
struct Bundle {
    /// The free cells that are in all of the lines.
    shared: Cells,
    /// The free cells that are in any of them.
    reach: Cells,
    /// The cells matched to the bundle so far.
    pair: Cells,
    lines: usize,
}

/// A maximum matching of bundles to two cells each.
pub struct Matching {
    bundles: Vec<Bundle>,
    /// The bundle that each matched cell belongs to.
    owner: [u8; 64],
    unmatched: Cells,
    /// Cells that a single bundle reaches; they are spent first.
    private: Cells,
}

impl Default for Matching {
    fn default() -> Self {
        Self {
            bundles: Vec::new(),
            owner: [0; 64],
            unmatched: 0,
            private: 0,
        }
    }
}

impl Matching {
    /// Removes the lines that can be paired with cells that no remaining line needs, which
    /// leaves the outcome as it was. Returns the cells of those pairs.
    pub fn remove_paired(&mut self, lines: &mut Vec<Cells>, free: Cells) -> Cells {
        self.bundle(lines, free);
        let mut contested = 0;
        // A failed search for a cell would fail again from any cell that it saw.
        let mut hopeless = 0;
        for index in 0..self.bundles.len() {
            for _ in 0..2 {
                let mut seen = hopeless;
                if !self.augment(index, &mut seen) {
                    hopeless = seen;
                    contested |= self.bundles[index].reach;
                }
            }
        }
        if contested == 0 {
            lines.clear();
            return free & !self.unmatched;
        }
        self.spread(contested);
        let (mut paired, mut read, mut kept) = (0, 0, 0);
        for bundle in &self.bundles {
            if several(bundle.pair) {
                paired |= bundle.pair;
            } else {
                for offset in 0..bundle.lines {
                    lines[kept + offset] = lines[read + offset];
                }
                kept += bundle.lines;
            }
            read += bundle.lines;
        }
        lines.truncate(kept);
        paired
    }

    fn bundle(&mut self, lines: &[Cells], free: Cells) {
        self.bundles.clear();
        for line in lines {
            let needed = line & free;
            match self.bundles.last_mut() {
                Some(last) if several(last.shared & needed) => {
                    last.shared &= needed;
                    last.reach |= needed;
                    last.lines += 1;
                }
                _ => self.bundles.push(Bundle {
                    shared: needed,
                    reach: needed,
                    pair: 0,
                    lines: 1,
                }),
            }
        }
        self.private = cells::in_just_one(self.bundles.iter().map(|bundle| bundle.reach));
        self.unmatched = free;
    }

    /// Finds one more cell for a bundle, moving other bundles to other cells if need be.
    fn augment(&mut self, index: usize, seen: &mut Cells) -> bool {
        let Bundle { shared, pair, .. } = self.bundles[index];
        let spare = shared & self.unmatched;
        let cell = if spare != 0 {
            let private = spare & self.private;
            first(if private != 0 { private } else { spare })
        } else {
            let taken = shared & !pair & !*seen;
            *seen |= shared;
            let Some(number) =
                cells::numbers(taken).find(|&number| self.augment(self.owner[number].into(), seen))
            else {
                return false;
            };
            self.bundles[usize::from(self.owner[number])].pair ^= 1 << number;
            1 << number
        };
        self.unmatched &= !cell;
        self.bundles[index].pair |= cell;
        self.owner[cell.trailing_zeros() as usize] = index as u8;
        true
    }

    /// Breaks up each pair that depends on a cell which an unpaired line needs.
    fn spread(&mut self, mut contested: Cells) {
        loop {
            let before = contested;
            for bundle in &mut self.bundles {
                if bundle.pair & contested != 0 {
                    let safe = (bundle.pair | bundle.shared & self.unmatched) & !contested;
                    if several(safe) {
                        bundle.pair = first(safe) | first(rest(safe));
                        self.unmatched &= !bundle.pair;
                    } else {
                        bundle.pair = 0;
                        contested |= bundle.reach;
                    }
                }
            }
            if contested == before {
                return;
            }
        }
    }
}
