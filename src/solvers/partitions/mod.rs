//! Whether a set of rules gives every row exactly one home: the TablePartitions problem, for
//! integers, reals, days and choices, written as constraints or as a decision table.
//!
//! ```
//! use reckon::solvers::partitions::{Options, Table, Verdict};
//! use reckon::solvers::patient;
//!
//! let table = Table::read("price<9.99\nprice>9.99", &Options::default(), &mut patient)?;
//! assert_eq!(table.check(&mut patient)?.verdict, Verdict::Incomplete);
//! let gaps = table.gaps(&mut patient)?;
//! assert_eq!(table.constraints(&gaps.found[0].region), "price=9.99");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axis;
mod boxes;
mod error;
mod map;
mod poller;
mod random;
mod read;
mod search;
mod value;

use std::fmt;
use std::ops::Range;

pub use self::axis::{Axis, Kind, Origin};
pub use self::boxes::Region;
use self::boxes::{Run, Strip, common};
pub use self::error::{Error, Invalid, Part};
pub use self::map::{Cover, Map};
use self::poller::Poller;
pub use self::poller::Progress;
pub use self::random::{MAX_RANDOM, random};
pub(crate) use self::read::names_separator;
use self::read::quoted;
pub use self::search::gaps::{Gap, Gaps};
pub use self::search::overlaps::Overlaps;
pub use self::search::volume::Volume;
pub use self::value::DecimalMark;
use super::{Poll, Stopped};

/// How many overlaps, and how many gaps, are listed.
pub const LISTED: usize = 100;

/// The most columns that are checked.
pub const MAX_COLUMNS: usize = 1000;

/// The most that the number of partitions times the number of columns may be.
pub const MAX_ENTRIES: usize = 100_000_000;

/// How the partitions are written.
#[derive(Clone, Copy, Debug)]
pub enum Form<'a> {
    /// One a line, as constraints such as `a>3 tier=gold`; `-` has none.
    Lines {
        /// The contest's count of columns, which are then the first letters of the alphabet.
        columns: Option<usize>,
    },
    /// A decision table: a header of names and a rule a row, between commas, semicolons or tabs.
    Table {
        /// The names of the columns to check, if not all.
        inputs: Option<&'a str>,
    },
}

impl Default for Form<'_> {
    fn default() -> Self {
        Self::Lines { columns: None }
    }
}

/// How to read the partitions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// How they are written.
    pub form: Form<'a>,
    /// The declared domains, such as `age=0..150 tier=gold|silver x=real`.
    pub domain: &'a str,
    /// The decimal mark, for a table that does not make it plain.
    pub decimal: Option<DecimalMark>,
}

/// The first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Some partition can hold no row.
    Empty,
    /// Some row fits two partitions.
    Overlap,
    /// Some row fits no partition.
    Incomplete,
    /// Every row fits exactly one partition.
    Ok,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "EMPTY",
            Self::Overlap => "OVERLAP",
            Self::Incomplete => "INCOMPLETE",
            Self::Ok => "OK",
        })
    }
}

/// A verdict and its grounds.
#[derive(Clone, Debug)]
pub struct Check {
    /// The answer.
    pub verdict: Verdict,
    /// The positions of the partitions that can hold no row.
    pub empty: Vec<usize>,
    /// The pairs that share a row.
    pub overlaps: Overlaps,
    /// The volumes, if it came to them: when no partition is empty and none overlap.
    pub volume: Option<Volume>,
}

/// How a decision table was laid out.
#[derive(Debug)]
struct Layout {
    separator: u8,
    decimal: DecimalMark,
    header: Range<usize>,
    width: usize,
    /// The position in a row of each column that is checked.
    inputs: Vec<usize>,
}

/// Partitions that have been read, with the domains of their columns.
#[derive(Debug)]
pub struct Table {
    axes: Vec<Axis>,
    strips: Vec<Strip>,
    starts: Vec<u32>,
    layout: Option<Layout>,
}

impl Table {
    /// Reads the partitions in `text`.
    pub fn read(text: &str, options: &Options, poll: Poll<Progress>) -> Result<Self, Error> {
        read::read(text, options, &mut Poller::new(poll, Progress::Reading))
    }

    /// The number of partitions.
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Whether there are no partitions.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The columns.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// The byte of the text at which a partition starts.
    pub fn offset(&self, partition: usize) -> usize {
        self.starts[partition] as usize
    }

    /// For a decision table, the bytes of its header and its separator.
    pub fn header(&self) -> Option<(Range<usize>, char)> {
        let layout = self.layout.as_ref()?;
        Some((layout.header.clone(), layout.separator.into()))
    }

    /// Decides the verdict, exactly.
    pub fn check(&self, poll: Poll<Progress>) -> Result<Check, Stopped<Progress>> {
        let rules = self.inhabited();
        let mut inhabited = rules.iter().peekable();
        let is_empty = |&rule: &usize| inhabited.next_if_eq(&&(rule as u32)).is_none();
        let empty: Vec<usize> = (0..self.len()).filter(is_empty).collect();
        let poller = &mut Poller::new(poll, Progress::Overlaps { empty: empty.len() });
        let overlaps = search::overlaps::find(&self.strips, rules, poller)?;
        let (verdict, volume) = if !empty.is_empty() {
            (Verdict::Empty, None)
        } else if !overlaps.pairs.is_empty() {
            (Verdict::Overlap, None)
        } else {
            poller.progress = Progress::Volumes;
            let volume = search::volume::measure(&self.strips, self.len(), poller)?;
            match volume.covered == volume.whole {
                true => (Verdict::Ok, Some(volume)),
                false => (Verdict::Incomplete, Some(volume)),
            }
        };
        Ok(Check {
            verdict,
            empty,
            overlaps,
            volume,
        })
    }

    /// Finds the rows that fit no partition. Where many overlap, this can take exponential time.
    pub fn gaps(&self, poll: Poll<Progress>) -> Result<Gaps, Stopped<Progress>> {
        let poller = &mut Poller::new(poll, Progress::Gaps { found: 0 });
        search::gaps::find(self, usize::MAX, poller)
    }

    /// The same, but it gives up after a fraction of a second and a few passes over the table.
    pub fn gaps_briefly(&self, poll: Poll<Progress>) -> Result<Gaps, Stopped<Progress>> {
        let poller = &mut Poller::new(poll, Progress::Gaps { found: 0 });
        search::gaps::find(self, 200_000_000 + 2000 * self.len(), poller)
    }

    /// The positions of the partitions that can hold a row.
    fn inhabited(&self) -> Vec<u32> {
        let mut inhabited = vec![true; self.len()];
        for &rule in self.strips.iter().flat_map(|strip| &strip.empty) {
            inhabited[rule as usize] = false;
        }
        let rules = (0..).zip(inhabited);
        rules
            .filter_map(|(rule, flag)| flag.then_some(rule))
            .collect()
    }

    /// A column in which a partition allows no value, if it can hold no row.
    pub fn empty_column(&self, partition: usize) -> Option<&Axis> {
        let is_empty = |strip: &Strip| strip.hulls[partition].is_empty();
        Some(&self.axes[self.strips.iter().position(is_empty)?])
    }

    /// The rows that fit both of two partitions, if any do.
    pub fn shared(&self, [first, second]: [usize; 2]) -> Option<Region> {
        let set = |strip: &Strip| {
            let runs = common(strip.set(first as u32), strip.set(second as u32));
            let set: Vec<Run> = runs.filter(|run| !run.is_empty()).collect();
            (!set.is_empty()).then_some(set)
        };
        self.strips
            .iter()
            .map(set)
            .collect::<Option<_>>()
            .map(Region)
    }

    /// A region as a partition's constraints, such as `a>=1 a<5 tier=gold`.
    pub fn constraints(&self, region: &Region) -> String {
        let columns = self.axes.iter().zip(&region.0);
        let constraints = columns.filter_map(|(axis, set)| axis.constraints(set));
        constraints.collect::<Vec<_>>().join(" ")
    }

    /// A row in a region, such as `a=4 b=3`.
    pub fn witness(&self, region: &Region) -> String {
        let values = self.axes.iter().zip(&region.0).map(|(axis, set)| {
            let name = quoted(axis.name(), false);
            format!("{name}={}", axis.example(set[0], false))
        });
        values.collect::<Vec<_>>().join(" ")
    }

    /// For a decision table, a region as a row of it, with the unchecked cells left blank.
    pub fn row(&self, region: &Region) -> Option<String> {
        let layout = self.layout.as_ref()?;
        let mut cells = vec![String::new(); layout.width];
        for ((axis, set), &position) in self.axes.iter().zip(&region.0).zip(&layout.inputs) {
            let mut cell = axis.condition(set, true);
            if layout.decimal == DecimalMark::Comma && axis.kind() != Kind::Words {
                cell = cell.replace('.', ",").replace(",,", "..");
            }
            cells[position] = cell;
        }
        let mut writer = csv::WriterBuilder::new()
            .delimiter(layout.separator)
            .from_writer(Vec::new());
        writer.write_record(&cells).ok()?;
        let mut row = String::from_utf8(writer.into_inner().ok()?).ok()?;
        row.pop();
        Some(row)
    }
}
