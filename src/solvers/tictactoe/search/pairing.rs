//! Pairing strategies: if each line holds a pair of cells, and no two pairs overlap, the defender
//! answers one cell of a pair with the other and no line is ever completed.
//!
//! Consecutive lines of a row can share a pair. The lines are cut into such bundles, and a maximum
//! matching gives each bundle two cells. Where too many bundles want the same cells, they are cut
//! differently: two short bundles need more cells than one long one, but have more to choose from.

use std::ops::Range;

use crate::solvers::tictactoe::cells::{self, Cells, first, rest, several};
use crate::solvers::tictactoe::shape::MAX_CELLS;

/// Consecutive lines that one pair serves.
#[derive(Clone, Copy)]
struct LineGroup {
    start: u32,
    end: u32,
    /// The free cells that are in all of the lines.
    shared: Cells,
    /// The cells matched to the bundle so far.
    pair: Cells,
}

impl LineGroup {
    fn new(lines: &[Cells], free: Cells, range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
            shared: lines[range].iter().fold(free, |all, line| all & line),
            pair: 0,
        }
    }

    fn lines(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// How many of its two cells can only come from `set`.
    fn demand_on(&self, set: Cells) -> u32 {
        let elsewhere = self.shared & !set;
        u32::from(elsewhere == 0) + u32::from(!several(elsewhere))
    }
}

/// What a search for a pairing found.
#[derive(Clone, Copy)]
pub struct Pairing {
    /// The cells of the pairs whose lines were removed.
    pub cells: Cells,
    /// How many more cells it would take to pair every line.
    pub deficit: u32,
}

/// Finds pairings. It is kept only so that its buffers are used again.
#[derive(Default)]
pub struct Pairer {
    matching: Matching,
    trial: Matching,
}

impl Pairer {
    /// Removes the lines that can be paired with cells that no remaining line needs, which leaves
    /// the outcome as it was. Each line must lack two cells or more. Where there is a choice, the
    /// pairs keep clear of `avoid`.
    pub fn remove_paired(&mut self, lines: &mut Vec<Cells>, free: Cells, avoid: Cells) -> Pairing {
        self.matching.start(lines, free, avoid);
        let mut index = 0;
        while self.matching.deficit > 0 && index < self.matching.bundles.len() {
            self.recut_around(index, lines, free);
            index += 1;
        }
        let deficit = self.matching.deficit;
        let cells = self.matching.remove_paired(lines, free);
        Pairing { cells, deficit }
    }

    /// Splits a bundle, or moves its border with a neighbour, if that lowers the deficit.
    fn recut_around(&mut self, index: usize, lines: &[Cells], free: Cells) {
        let Matching {
            bundles, scarce, ..
        } = &self.matching;
        let bundle = bundles[index];
        if bundle.shared & !scarce != 0 || bundle.lines().len() == 1 {
            return;
        }
        let Range { start, end } = bundle.lines();
        let overlaps = |before: usize| several(lines[before] & lines[before + 1] & free);
        let with_previous = (start > 0 && overlaps(start - 1)).then(|| index - 1..index + 1);
        let with_next = (end < lines.len() && overlaps(end - 1)).then(|| index..index + 2);
        let alone = Some(index..index + 1);
        for old in [with_previous, with_next, alone].into_iter().flatten() {
            let replaced = &bundles[old.clone()];
            let (start, end) = (
                replaced[0].lines().start,
                replaced[old.len() - 1].lines().end,
            );
            let demand =
                |parts: &[LineGroup]| parts.iter().map(|it| it.demand_on(*scarce)).sum::<u32>();
            for cut in bundle.lines().skip(1) {
                let new = [start..cut, cut..end].map(|range| LineGroup::new(lines, free, range));
                if new.iter().all(|part| several(part.shared)) && demand(&new) < demand(replaced) {
                    self.trial.replace(&self.matching, old.clone(), new);
                    if self.trial.deficit < self.matching.deficit {
                        return std::mem::swap(&mut self.matching, &mut self.trial);
                    }
                }
            }
        }
    }
}

/// A maximum matching of bundles to two cells each.
struct Matching {
    bundles: Vec<LineGroup>,
    /// The bundle that each matched cell belongs to.
    owner: [u8; MAX_CELLS],
    unmatched: Cells,
    /// The cells that are matched last.
    avoid: Cells,
    /// The cells that more bundles depend on than they can serve: the set in Hall's theorem.
    scarce: Cells,
    /// How many cells the bundles lack.
    deficit: u32,
}

impl Default for Matching {
    fn default() -> Self {
        Self {
            bundles: Vec::new(),
            owner: [0; MAX_CELLS],
            unmatched: 0,
            avoid: 0,
            scarce: 0,
            deficit: 0,
        }
    }
}

impl Matching {
    /// Cuts the lines into as few bundles as possible, and matches those.
    fn start(&mut self, lines: &[Cells], free: Cells, avoid: Cells) {
        self.bundles.clear();
        for (index, line) in lines.iter().enumerate() {
            match self.bundles.last_mut() {
                Some(last) if several(last.shared & line) => {
                    last.shared &= line;
                    last.end += 1;
                }
                _ => (self.bundles).push(LineGroup::new(lines, free, index..index + 1)),
            }
        }
        self.avoid = avoid;
        self.unmatched = free;
        self.maximise();
    }

    /// Becomes `other`, with `new` in place of its bundles `old`.
    fn replace(&mut self, other: &Self, old: Range<usize>, new: [LineGroup; 2]) {
        let (before, after) = (&other.bundles[..old.start], &other.bundles[old.end..]);
        self.bundles.clear();
        for part in [before, &new, after] {
            self.bundles.extend_from_slice(part);
        }
        let (last_kept, added) = (old.start as u8, (new.len() - old.len()) as u8);
        // The owners of unmatched cells mean nothing, so they may wrap.
        let moved = |index: u8| index.wrapping_add(if index > last_kept { added } else { 0 });
        self.owner = other.owner.map(moved);
        self.unmatched =
            other.unmatched | cells::union(other.bundles[old].iter().map(|it| it.pair));
        self.avoid = other.avoid;
        self.maximise();
    }

    fn maximise(&mut self) {
        (self.scarce, self.deficit) = (0, 0);
        for index in 0..self.bundles.len() {
            let pair = self.bundles[index].pair;
            for _ in 0..u32::from(pair == 0) + u32::from(!several(pair)) {
                // A failed search for a cell would fail again from any cell that it saw.
                let mut seen = self.scarce;
                if !self.augment(index, &mut seen) {
                    self.scarce = seen;
                    self.deficit += 1;
                }
            }
        }
    }

    /// Finds one more cell for a bundle, moving other bundles to other cells if need be.
    fn augment(&mut self, index: usize, seen: &mut Cells) -> bool {
        let LineGroup { shared, pair, .. } = self.bundles[index];
        let spare = shared & self.unmatched;
        let cell = if spare != 0 {
            let preferred = spare & !self.avoid;
            first(if preferred != 0 { preferred } else { spare })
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

    /// Removes the lines of each bundle that has a pair which no remaining line needs, and
    /// returns the cells of those pairs.
    fn remove_paired(&mut self, lines: &mut Vec<Cells>, free: Cells) -> Cells {
        if self.deficit == 0 {
            lines.clear();
            return free & !self.unmatched;
        }
        let (mut contested, mut before) = (self.scarce, 0);
        while contested != before {
            before = contested;
            for bundle in &mut self.bundles {
                let safe = (bundle.pair | bundle.shared & self.unmatched) & !contested;
                if !several(safe) {
                    bundle.pair = 0;
                    contested |= cells::union(lines[bundle.lines()].iter().copied());
                } else if bundle.pair & contested != 0 {
                    bundle.pair = first(safe) | first(rest(safe));
                    self.unmatched &= !bundle.pair;
                }
            }
        }
        let mut kept = 0;
        for index in (self.bundles.iter().filter(|it| it.pair == 0)).flat_map(LineGroup::lines) {
            lines[kept] = lines[index];
            kept += 1;
        }
        lines.truncate(kept);
        cells::union(self.bundles.iter().map(|bundle| bundle.pair))
    }
}
