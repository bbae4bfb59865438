//! Hit policies, and the verdict that a table gets under one.

use std::fmt;

use super::progress::{Polled, Progress};
use super::{Overlaps, Region, Table, Volume, search};
use crate::budget::Poller;
use crate::solvers::{Poll, Stopped};

/// What a table does with a row that fits several rules, as DMN names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// No row may fit two rules.
    #[default]
    Unique,
    /// Rules may overlap if their outputs are the same.
    Any,
    /// The first rule that fits is chosen.
    First,
    /// The rule whose output is listed first is chosen.
    Priority,
    /// Every rule that fits gives a result, and none need fit.
    Collect,
    /// The same, with the results in the order of their rules.
    RuleOrder,
    /// The same, with the results in the order that the outputs are listed.
    OutputOrder,
}

impl Policy {
    /// Every policy, with its name.
    pub const ALL: [(Self, &str); 7] = [
        (Self::Unique, "unique"),
        (Self::Any, "any"),
        (Self::First, "first"),
        (Self::Priority, "priority"),
        (Self::Collect, "collect"),
        (Self::RuleOrder, "rule order"),
        (Self::OutputOrder, "output order"),
    ];

    /// The policy of this name, in any letter case, and with a space, `-` or `_` in it.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase().replace(['-', '_'], " ");
        Self::ALL
            .iter()
            .find(|known| known.1 == name)
            .map(|known| known.0)
    }

    /// Whether it gives every rule that fits, so that neither an overlap nor a gap is a fault.
    pub fn collects(self) -> bool {
        matches!(self, Self::Collect | Self::RuleOrder | Self::OutputOrder)
    }

    /// Whether it looks at the rules' outputs.
    pub(super) fn needs_outputs(self) -> bool {
        matches!(self, Self::Any | Self::Priority)
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].1)
    }
}

/// The first of these that applies. They are ordered from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Some rule can hold no row.
    Empty,
    /// Some row fits two rules, and the policy forbids that.
    Overlap,
    /// Some rule is never chosen, since others always beat it.
    Masked,
    /// Some row fits no rule.
    Incomplete,
    /// The table could not be checked: see [`Error::Unchecked`](super::Error::Unchecked).
    Unchecked,
    /// There is no fault.
    Ok,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_uppercase())
    }
}

/// A verdict and its grounds.
#[derive(Clone, Debug)]
pub struct Check {
    /// The answer.
    pub verdict: Verdict,
    /// The positions of the rules that can hold no row.
    pub empty: Vec<usize>,
    /// The pairs that share a row and must not.
    pub overlaps: Overlaps,
    /// The positions of the rules that are never chosen.
    pub masked: Vec<usize>,
    /// The volumes, if they settled the verdict: when no rule is empty and none overlap.
    pub volume: Option<Volume>,
    /// Rows that fit no rule, if a search among overlapping rules settled the verdict.
    pub uncovered: Option<Region>,
}

impl Table {
    /// Decides the verdict, exactly.
    pub fn check(&self, poll: Poll<Progress>) -> Result<Check, Stopped<Progress>> {
        let rules = self.inhabited();
        let mut inhabited = rules.iter().peekable();
        let is_empty = |&rule: &usize| inhabited.next_if_eq(&&(rule as u32)).is_none();
        let mut check = Check {
            verdict: Verdict::Ok,
            empty: (0..self.len()).filter(is_empty).collect(),
            overlaps: Overlaps::default(),
            masked: Vec::new(),
            volume: None,
            uncovered: None,
        };
        let poller = &mut Poller::new(
            poll,
            Progress::Overlaps {
                empty: check.empty.len(),
            },
        );
        let (choosable, are_disjoint) = self.find_conflicts(rules, &mut check, poller)?;
        check.verdict = if !check.empty.is_empty() {
            Verdict::Empty
        } else if !check.overlaps.pairs.is_empty() {
            Verdict::Overlap
        } else if !check.masked.is_empty() {
            Verdict::Masked
        } else if self.allows_gaps() {
            Verdict::Ok
        } else {
            poller.progress = Progress::Coverage;
            if are_disjoint {
                check.volume = Some(search::volume::measure(&self.extents, self.len(), poller)?);
            } else {
                let whole = Region(
                    self.extents
                        .iter()
                        .map(|column| vec![column.whole])
                        .collect(),
                );
                check.uncovered =
                    search::cover::uncovered(&self.extents, whole, choosable, poller)?;
            }
            let falls_short = (check.volume.as_ref()).is_some_and(|it| it.covered != it.whole);
            if falls_short || check.uncovered.is_some() {
                Verdict::Incomplete
            } else {
                Verdict::Ok
            }
        };
        Ok(check)
    }

    /// Notes the overlaps or the masked rules that the policy makes faults. Gives the rules that
    /// are not masked, and whether no two of them overlap.
    fn find_conflicts(
        &self,
        mut rules: Vec<u32>,
        check: &mut Check,
        poller: &mut Poller<Progress>,
    ) -> Polled<(Vec<u32>, bool)> {
        if self.policy.collects() {
            return Ok((rules, false));
        }
        check.overlaps = search::overlaps::find(&self.extents, rules.clone(), None, poller)?;
        let are_disjoint = check.overlaps.pairs.is_empty();
        match self.policy {
            _ if are_disjoint => {}
            Policy::Unique => {}
            Policy::Any => {
                check.overlaps = search::overlaps::find(
                    &self.extents,
                    rules.clone(),
                    Some(&self.outputs),
                    poller,
                )?;
            }
            _ => {
                (check.overlaps.pairs, check.overlaps.more) = (Vec::new(), false);
                let rank = |rule: u32| self.rank(rule as usize);
                check.masked = search::masking::find(&self.extents, &rules, rank, poller)?;
                rules.retain(|&rule| check.masked.binary_search(&(rule as usize)).is_err());
            }
        }
        Ok((rules, are_disjoint))
    }

    /// Under `first` or `priority`, a rule beats those of a greater rank.
    pub(super) fn rank(&self, rule: usize) -> u32 {
        self.outputs.get(rule).map_or(rule as u32, |&rank| rank)
    }

    /// Whether a row that fits no rule is no fault, because of the policy or a default output.
    pub fn allows_gaps(&self) -> bool {
        self.policy.collects() || self.has_default
    }

    /// The rules that take a masked rule's rows from it, best first: just one, if that takes all.
    pub fn maskers(&self, masked: usize) -> Vec<usize> {
        let meets = |rule: usize| {
            let meets_in =
                |column: &super::Extents| column.meets(rule as u32, column.set(masked as u32));
            self.extents.iter().all(meets_in)
        };
        let beats = |&rule: &usize| self.rank(rule) < self.rank(masked) && meets(rule);
        let mut rules: Vec<usize> = (0..self.len()).filter(beats).collect();
        rules.sort_by_key(|&rule| self.rank(rule));
        let takes_all = |&&rule: &&usize| {
            (self.extents.iter()).all(|column| column.holds(rule as u32, column.set(masked as u32)))
        };
        rules
            .iter()
            .find(takes_all)
            .copied()
            .map_or(rules, |rule| vec![rule])
    }
}

/// Numbers each key by its place among the different keys, in order.
pub(super) fn ranks<K: Ord>(keys: &[K]) -> Vec<u32> {
    let mut sorted: Vec<&K> = keys.iter().collect();
    sorted.sort_unstable();
    sorted.dedup();
    keys.iter()
        .map(|key| sorted.partition_point(|other| *other < key) as u32)
        .collect()
}
