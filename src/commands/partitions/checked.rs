//! One table with its verdict, and the evidence that is worked out when it is asked for.

use std::cell::RefCell;
use std::rc::Rc;

use super::source::{Numbering, RuleText};
use crate::diagnostic::Result;
use crate::solvers::partitions::{Check, Gap, Gaps, Region, Table, Verdict};
use crate::value::{Context, Value};

pub struct CheckedTable {
    pub text: Rc<RuleText>,
    pub table: Table,
    pub check: Check,
    gaps: RefCell<Option<Gaps>>,
}

impl CheckedTable {
    pub fn new(text: Rc<RuleText>, table: Table, context: &Context) -> Result<Self> {
        let check = context.search(|poll| table.check(poll))?;
        let has_no_gaps = check.verdict == Verdict::Ok || table.allows_gaps();
        let gaps = RefCell::new(has_no_gaps.then(Gaps::default));
        Ok(Self {
            text,
            table,
            check,
            gaps,
        })
    }

    /// Finds the gaps. Among overlaps that can take very long, which a report does not wait for.
    pub fn gaps(&self, is_patient: bool, context: &Context) -> Result<Gaps> {
        let is_patient = is_patient || self.check.volume.is_some();
        let mut gaps = match self.gaps.take() {
            Some(gaps) if !(gaps.unfinished && is_patient) => gaps,
            _ if is_patient => context.search(|poll| self.table.gaps(poll))?,
            _ => context.search(|poll| self.table.gaps_briefly(poll))?,
        };
        if gaps.found.is_empty() {
            let known = self.check.uncovered.clone();
            gaps.found.extend(known.map(|region| Gap {
                region,
                beside: Vec::new(),
            }));
        }
        self.gaps.replace(Some(gaps.clone()));
        Ok(gaps)
    }

    /// The rows that show the answer.
    fn fault(&self, context: &Context) -> Result<Option<Region>> {
        Ok(match self.check.verdict {
            Verdict::Overlap => self.table.shared(self.check.overlaps.pairs[0]),
            Verdict::Masked => self.table.shared([self.check.masked[0]; 2]),
            Verdict::Incomplete => self
                .gaps(false, context)?
                .found
                .into_iter()
                .next()
                .map(|gap| gap.region),
            _ => None,
        })
    }

    pub fn list(&self, rules: &[usize]) -> String {
        self.text.list(&self.table, rules)
    }

    pub fn label(&self, rule: usize) -> String {
        self.text.label(&self.table, rule)
    }

    /// One of the fields that are about a single table.
    pub fn field(&self, name: &str, context: &Context) -> Result<Value> {
        let Self {
            text, table, check, ..
        } = self;
        let positions = |positions: &[usize]| Value::from_iter(positions.iter().copied());
        let gap_texts = |write: &dyn Fn(&Region) -> Option<String>| {
            Ok((self
                .gaps(true, context)?
                .found
                .iter()
                .filter_map(|gap| write(&gap.region)))
            .collect())
        };
        match name {
            "empty" => Ok(positions(&check.empty)),
            "masked" => Ok(positions(&check.masked)),
            "overlaps" => Ok(check
                .overlaps
                .pairs
                .iter()
                .map(|pair| positions(pair))
                .collect()),
            "gaps" => gap_texts(&|gap| Some(table.constraints(gap))),
            "rows" if table.header().is_some() => gap_texts(&|gap| table.row(gap)),
            "lines" if text.numbering != Numbering::Position => {
                context.charge_bytes(text.whole().len())?;
                Ok((0..table.len())
                    .map(|rule| text.line_number(table.offset(rule)))
                    .collect())
            }
            "witness" => Ok(self
                .fault(context)?
                .map(|rows| table.witness(&rows))
                .unwrap_or_default()
                .into()),
            _ => Ok(positions(&[])),
        }
    }
}
