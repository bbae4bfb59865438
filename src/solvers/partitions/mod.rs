//! Whether a set of rules gives every row exactly one home: the TablePartitions problem, for
//! numbers, dates and choices, written as constraints, as a decision table or as a DMN model.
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
mod constant;
mod describe;
mod error;
mod map;
mod policy;
mod progress;
mod random;
mod read;
mod search;
mod temporal;

use std::ops::Range;

pub use self::axis::{Axis, Origin, ValueKind};
pub use self::boxes::Region;
use self::boxes::{Extents, Run, common};
use self::describe::{ConditionSyntax, quoted};
pub use self::error::{Error, Part};
pub use self::map::{Cover, RuleMap};
pub use self::policy::{Check, Policy, Verdict};
pub use self::progress::Progress;
pub use self::random::{MAX_RANDOM, random, random_columns};
pub use self::read::{Constraint, Decision, Op, Target, holds_table, is_model, read_model};
pub use self::search::gaps::{Gap, Gaps};
pub use self::search::overlaps::Overlaps;
pub use self::search::volume::Volume;
use super::{Poll, Stopped};
use crate::budget::Poller;
pub use crate::input::DecimalMark;
use crate::input::write_cell;

/// How many overlaps, and how many gaps, are listed.
pub const LISTED: usize = 100;

/// The most columns that are checked.
pub const MAX_COLUMNS: usize = 1000;

/// The most that the number of rules times the number of columns may be.
pub const MAX_ENTRIES: usize = 100_000_000;

/// How the rules are written.
#[derive(Clone, Copy, Debug)]
pub enum Form<'a> {
    /// One a line, as constraints such as `a>3 tier=gold`; `-` has none.
    Lines {
        /// The contest's count of columns. They are then the first letters of the alphabet, and
        /// hold the integers 0 to 100.
        columns: Option<usize>,
    },
    /// A decision table, delimited or in Markdown: a header of names, and a rule a row.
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

/// How to read the rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// How they are written.
    pub form: Form<'a>,
    /// The declared domains, such as `age=0..150 tier=gold|silver x=real`.
    pub domain: &'a str,
    /// The decimal mark, for a table that does not make it plain.
    pub decimal: Option<DecimalMark>,
    /// The hit policy. A DMN model has its own.
    pub policy: Policy,
    /// The names of a table's columns of results, if not all those after its inputs.
    pub outputs: Option<&'a str>,
    /// Whether one-letter columns in constraints hold the integers 0 to 100 even with no count, and
    /// every value is a plain number, day or word, whatever its quotes.
    pub is_contest: bool,
}

/// How a decision table was laid out, so that a row can be written for it.
#[derive(Debug)]
struct TableLayout {
    syntax: RowSyntax,
    decimal: DecimalMark,
    header: Range<usize>,
    /// For each cell of a row, the column that it is checked as.
    columns: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RowSyntax {
    Delimited(u8),
    Markdown,
    Dmn,
}

/// Rules that have been read, with the domains of their columns.
#[derive(Debug, Default)]
pub struct Table {
    axes: Vec<Axis>,
    extents: Vec<Extents>,
    starts: Vec<u32>,
    layout: Option<TableLayout>,
    policy: Policy,
    /// For each rule, a number for its outputs: equal if they are, and less if they have priority.
    /// It is empty unless the policy looks at outputs.
    outputs: Vec<u32>,
    has_default: bool,
}

impl Table {
    /// Reads the rules in `text`.
    pub fn read(text: &str, options: &Options, poll: Poll<Progress>) -> Result<Self, Error> {
        let poller = &mut Poller::new(poll, Progress::Reading);
        match options.form {
            Form::Lines { .. } => read::lines::read(&[text], options, poller),
            Form::Table { inputs } => read::rows::read(text, inputs, options, poller),
        }
    }

    /// Reads texts of constraints, as if each were followed by a line break.
    pub fn read_each(
        texts: &[&str],
        options: &Options,
        poll: Poll<Progress>,
    ) -> Result<Self, Error> {
        read::lines::read(texts, options, &mut Poller::new(poll, Progress::Reading))
    }

    /// Makes a table of rules that are not text. An error's span starts at its rule's position.
    ///
    /// ```
    /// use reckon::solvers::partitions::{Constraint, Op, Options, Table, Target, Verdict};
    /// use reckon::solvers::patient;
    ///
    /// let rule = |op| vec![Constraint { column: "age", op, targets: vec![Target::Number(18, 0)] }];
    /// let rules = [rule(Op::Less), rule(Op::AtLeast)];
    /// let table = Table::from_rules(&rules, &Options::default(), &mut patient)?;
    /// assert_eq!(table.check(&mut patient)?.verdict, Verdict::Ok);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_rules(
        rules: &[Vec<Constraint>],
        options: &Options,
        poll: Poll<Progress>,
    ) -> Result<Self, Error> {
        read::from_rules(rules, options, &mut Poller::new(poll, Progress::Reading))
    }

    /// The number of rules.
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Whether there are no rules.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The columns.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// The hit policy.
    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// The byte of the text at which a rule starts.
    pub fn offset(&self, rule: usize) -> usize {
        self.starts[rule] as usize
    }

    /// For a decision table, the bytes of its header.
    pub fn header(&self) -> Option<Range<usize>> {
        Some(self.layout.as_ref()?.header.clone())
    }

    /// Finds the rows that fit no rule. Where many overlap, this can take exponential time.
    pub fn gaps(&self, poll: Poll<Progress>) -> Result<Gaps, Stopped<Progress>> {
        let poller = &mut Poller::new(poll, Progress::Gaps { found: 0 });
        search::gaps::find(self, usize::MAX, poller)
    }

    /// The same, but it gives up after a fraction of a second and a few passes over the table.
    pub fn gaps_briefly(&self, poll: Poll<Progress>) -> Result<Gaps, Stopped<Progress>> {
        let poller = &mut Poller::new(poll, Progress::Gaps { found: 0 });
        search::gaps::find(self, 200_000_000 + 2000 * self.len(), poller)
    }

    /// The positions of the rules that can hold a row.
    fn inhabited(&self) -> Vec<u32> {
        let mut inhabited = vec![true; self.len()];
        for &rule in self.extents.iter().flat_map(|column| &column.empty) {
            inhabited[rule as usize] = false;
        }
        let rules = (0..).zip(inhabited);
        rules
            .filter_map(|(rule, flag)| flag.then_some(rule))
            .collect()
    }

    /// A column in which a rule allows no value, if it can hold no row.
    pub fn empty_column(&self, rule: usize) -> Option<&Axis> {
        let is_empty = |column: &Extents| column.hulls[rule].is_empty();
        Some(&self.axes[self.extents.iter().position(is_empty)?])
    }

    /// The rows that fit both of two rules, if any do. Given one rule twice, its own rows.
    pub fn shared(&self, [first, second]: [usize; 2]) -> Option<Region> {
        let set = |column: &Extents| {
            let runs = common(column.set(first as u32), column.set(second as u32));
            let set: Vec<Run> = runs.filter(|run| !run.is_empty()).collect();
            (!set.is_empty()).then_some(set)
        };
        self.extents
            .iter()
            .map(set)
            .collect::<Option<_>>()
            .map(Region)
    }

    /// A region as a rule's constraints, such as `a>=1 a<5 tier=gold`.
    pub fn constraints(&self, region: &Region) -> String {
        let columns = self.axes.iter().zip(&region.0);
        let constraints = columns.filter_map(|(axis, set)| axis.constraints(set));
        constraints.collect::<Vec<_>>().join(" ")
    }

    /// A row in a region, such as `a=4 b=3`.
    pub fn witness(&self, region: &Region) -> String {
        let values = self.axes.iter().zip(&region.0).map(|(axis, set)| {
            let name = quoted(axis.name(), ConditionSyntax::Constraint);
            format!(
                "{name}={}",
                axis.example(set[0], ConditionSyntax::Constraint)
            )
        });
        values.collect::<Vec<_>>().join(" ")
    }

    /// For each column, a region's condition, and its stretches as shares of the column's cells.
    pub fn profile(&self, region: &Region) -> Vec<(String, Vec<Range<f64>>)> {
        let columns = self.axes.iter().zip(&region.0).map(|(axis, set)| {
            let share = |cell: i32| f64::from(cell) / axis.cells() as f64;
            let stretches = set.iter().map(|run| share(run.start)..share(run.end));
            (
                axis.condition(set, ConditionSyntax::Cell),
                stretches.collect(),
            )
        });
        columns.collect()
    }

    /// For a decision table, a region as a row of it, with the unchecked cells left blank.
    pub fn row(&self, region: &Region) -> Option<String> {
        let layout = self.layout.as_ref()?;
        let notation = if layout.syntax == RowSyntax::Dmn {
            ConditionSyntax::Feel
        } else {
            ConditionSyntax::Cell
        };
        let mut row = String::new();
        for &column in &layout.columns {
            let cell = column.map_or_else(String::new, |column| {
                let (axis, set) = (&self.axes[column], &region.0[column]);
                let cell = axis.condition(set, notation);
                match layout.decimal == DecimalMark::Comma && axis.kind() <= ValueKind::Reals {
                    true => cell.replace('.', ",").replace(",,", ".."),
                    false => cell,
                }
            });
            match layout.syntax {
                RowSyntax::Delimited(separator) => {
                    write_cell(&mut row, &cell, separator);
                    row.push(separator.into());
                }
                RowSyntax::Markdown => row.extend([" ", &cell.replace('|', "\\|"), " |"]),
                RowSyntax::Dmn => row.extend([" ", &cell, " |"]),
            }
        }
        match layout.syntax {
            RowSyntax::Delimited(_) => drop(row.pop()),
            _ => row.insert(0, '|'),
        }
        Some(row)
    }
}
