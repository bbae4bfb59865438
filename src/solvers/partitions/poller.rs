//! How far a check has got.

use std::fmt;

use crate::solvers::{self, Stopped};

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
    /// No partition is empty and none overlap; their volumes are being added up.
    Volumes,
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
            Self::Volumes => f.write_str("OK or INCOMPLETE; adding up the volumes"),
            Self::Gaps { found } => write!(f, "looking for gaps, {found} so far"),
        }
    }
}

pub type Paced<T> = Result<T, Stopped<Progress>>;

pub type Poller<'a> = solvers::Poller<'a, Progress>;
