//! How far a check has got.

use std::fmt;

use crate::solvers::Stopped;

/// What a check has established so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The partitions are being read.
    Reading,
    /// Pairs of partitions are being compared.
    Overlaps {
        /// How many partitions can hold no row.
        empty: usize,
    },
    /// Rules that are never chosen are being sought.
    Masking {
        /// How many are known.
        found: usize,
    },
    /// The rules have no fault among themselves, and may or may not cover every row.
    Coverage,
    /// Rows that fit no partition are being sought.
    Gaps {
        /// How many gaps are known.
        found: usize,
    },
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reading => f.write_str("reading the partitions"),
            Self::Overlaps { empty: 0 } => f.write_str("not EMPTY; looking for overlaps"),
            Self::Overlaps { .. } => f.write_str("EMPTY; looking for overlaps"),
            Self::Masking { found } => write!(f, "looking for masked rules, {found} so far"),
            Self::Coverage => f.write_str("OK or INCOMPLETE; seeing whether every row is covered"),
            Self::Gaps { found } => write!(f, "looking for gaps, {found} so far"),
        }
    }
}

pub type Polled<T> = Result<T, Stopped<Progress>>;
