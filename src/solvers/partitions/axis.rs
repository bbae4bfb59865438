//! A column's values, cut into cells.

use std::ops::Range;

use dashu_base::DivEuclid;
use dashu_int::IBig;

use super::boxes::Run;
use super::constant::{Suffix, ten_to};
use super::temporal;

/// The kind of value that a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ValueKind {
    /// Whole numbers.
    Integers,
    /// All numbers, with no gaps between them.
    Reals,
    /// Calendar days.
    Days,
    /// Times of day.
    Times,
    /// Dates with times.
    Moments,
    /// Durations in days, hours, minutes and seconds.
    Durations,
    /// Durations in years and months.
    Months,
    /// Words, which have no order.
    Words,
}

impl ValueKind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Integers => "integer",
            Self::Reals => "real",
            Self::Days => "day",
            Self::Times => "time",
            Self::Moments => "date-time",
            Self::Durations => "duration",
            Self::Months => "month",
            Self::Words => "word",
        }
    }

    /// Whether there is always another value between two of them.
    fn is_dense(self) -> bool {
        matches!(
            self,
            Self::Reals | Self::Times | Self::Moments | Self::Durations
        )
    }
}

/// Where a column's domain comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// These bytes of [`Options::domain`](super::Options::domain).
    Declared(Range<usize>),
    /// It is one of the contest's one-letter columns, which hold the integers 0 to 100.
    Contest,
    /// Its type or its allowed values in a DMN model.
    Model,
    /// It is the widest that its values suggest.
    Inferred,
}

/// A column.
#[derive(Debug)]
pub struct Axis {
    name: String,
    kind: ValueKind,
    origin: Origin,
    /// Whether it holds only values that were listed one by one.
    pub(super) listed: bool,
    /// For words, a cell each; unless they were listed, one more cell stands for all others.
    pub(super) words: Vec<Choice>,
    /// For the other kinds, each value that a constraint names, in order, times `10^places`.
    pub(super) cuts: Vec<IBig>,
    pub(super) places: usize,
    /// What is written after each number.
    pub(super) suffix: Suffix,
    /// For the ordered kinds, whether a last cell stands for `null`.
    pub(super) has_null: bool,
    /// Each cell's piece: 2k + 1 is the k-th cut itself, and 2k is the interval just below it.
    pub(super) pieces: Vec<u32>,
}

/// A word that a column holds, as it was first spelled.
#[derive(Debug)]
pub(super) struct Choice {
    pub text: String,
    pub is_quoted: bool,
}

/// One end of an interval.
pub(super) struct End {
    pub value: IBig,
    pub closed: bool,
}

impl Axis {
    pub(super) fn new(name: String, kind: ValueKind, origin: Origin) -> Self {
        Self {
            name,
            kind,
            origin,
            listed: false,
            words: Vec::new(),
            cuts: Vec::new(),
            places: 0,
            suffix: Suffix::None,
            has_null: false,
            pieces: Vec::new(),
        }
    }

    /// The name, as it was first spelled.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind of its values.
    pub fn kind(&self) -> ValueKind {
        self.kind
    }

    /// Where its domain comes from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How many classes of values the constraints tell apart, at most.
    pub fn cells(&self) -> usize {
        match self.kind {
            ValueKind::Words => self.words.len() + usize::from(!self.listed),
            _ => self.pieces.len() + usize::from(self.has_null),
        }
    }

    /// The cells of an ordered kind, without that of `null`.
    pub(super) fn ordered(&self) -> Run {
        Run::new(0, self.pieces.len() as i32)
    }

    pub(super) fn whole(&self) -> Run {
        Run::new(0, self.cells() as i32)
    }

    pub(super) fn is_choice(&self) -> bool {
        self.listed || self.kind == ValueKind::Words
    }

    /// Makes a cell of each allowed piece that holds a value.
    pub(super) fn keep_pieces(&mut self, allowed: &[Run]) {
        let pieces = allowed.iter().flat_map(|run| run.start..run.end);
        let inhabited = pieces.map(|piece| piece as u32).filter(|&piece| {
            self.kind.is_dense()
                || match (self.low(piece), self.high(piece)) {
                    (Some(low), Some(high)) => low.value <= high.value,
                    _ => true,
                }
        });
        self.pieces = inhabited.collect();
    }

    /// The lower end of a piece. For integers and days it is the first of them.
    fn low(&self, piece: u32) -> Option<End> {
        let cut = &self.cuts[(piece as usize).checked_sub(1)? / 2];
        Some(self.inwards(cut, piece % 2 == 1, 1))
    }

    /// The upper end of a piece. For integers and days it is the last of them.
    fn high(&self, piece: u32) -> Option<End> {
        let cut = self.cuts.get(piece as usize / 2)?;
        Some(self.inwards(cut, piece % 2 == 1, -1))
    }

    fn inwards(&self, cut: &IBig, closed: bool, direction: i8) -> End {
        if self.kind.is_dense() {
            let value = cut.clone();
            return End { value, closed };
        }
        let value = match (self.places, closed) {
            (0, true) => cut.clone(),
            (0, false) => cut + direction,
            _ => {
                let unit = ten_to(self.places);
                let steps = (cut * direction - u8::from(closed)).div_euclid(&unit) + 1;
                steps * unit * direction
            }
        };
        End {
            value,
            closed: true,
        }
    }

    pub(super) fn ends(&self, run: Run) -> [Option<End>; 2] {
        let piece = |cell: i32| self.pieces[cell as usize];
        [self.low(piece(run.start)), self.high(piece(run.end - 1))]
    }

    /// The ends of a run, other than those of the calendar or the clock.
    pub(super) fn stated_ends(&self, run: Run) -> [Option<End>; 2] {
        let [low, high] = self.ends(run);
        let Some([_, after_last]) = temporal::bounds(self.kind) else {
            return [low, high];
        };
        let top = after_last.digits * ten_to(self.places) - u8::from(!self.kind.is_dense());
        [
            low.filter(|end| !end.value.is_zero() || !end.closed),
            high.filter(|end| end.value != top),
        ]
    }

    /// A run of ordered cells, parted wherever the domain leaves values out.
    pub(super) fn stretches(&self, run: Run) -> Vec<Run> {
        let adjoins = |&cell: &i32, &next: &i32| match (
            self.high(self.pieces[cell as usize]),
            self.low(self.pieces[next as usize]),
        ) {
            (Some(high), Some(low)) if !self.kind.is_dense() => {
                low.value - high.value == ten_to(self.places)
            }
            _ => self.pieces[cell as usize] + 1 == self.pieces[next as usize],
        };
        let cells: Vec<i32> = (run.start..run.end).collect();
        cells
            .chunk_by(adjoins)
            .map(|cells| Run::new(cells[0], cells[cells.len() - 1] + 1))
            .collect()
    }

    pub(super) fn is_one_value(&self, run: Run) -> bool {
        match self.kind {
            ValueKind::Words => false,
            _ if run.end > self.ordered().end => run.len() == 1,
            _ => matches!(self.ends(run), [Some(low), Some(high)] if low.value == high.value),
        }
    }
}
