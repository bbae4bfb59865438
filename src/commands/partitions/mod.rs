//! The `partitions` command.

mod evidence;
mod explain;
mod input;
mod picture;

use self::input::Input;
use super::{Action, Arguments, Command, Field, Flag, Search, Solution};
use crate::diagnostic::Result;
use crate::report::Report;
use crate::solvers::partitions::{Check, Gaps, Region, Table, Verdict};
use crate::value::{Context, Value};

#[rustfmt::skip]
pub(super) static COMMAND: Command = Command {
    name: "partitions",
    usage: "\"RULE\"... | @FILE",
    summary: "Checks that a set of rules gives every row exactly one home.",
    doc: "Each text, or each line of a file, is a partition: constraints such as `age>=18 \
          tier=gold|silver`, with `= != < <= > >=`, that must all hold. The answer is `EMPTY` if \
          some partition can hold no row, else `OVERLAP` if some row fits two, else `INCOMPLETE` \
          if some row fits none, else `OK`.\n\n\
          A `.csv` or `.tsv` file is a decision table: a header of column names, then a rule a \
          row, with cells such as `-`, `5`, `<5`, `!=5`, `1..5`, `[1..5)` and `gold|silver`.\n\n\
          A column that `--domain` does not declare holds all reals, all days, or the words seen \
          and anything else. Outside decision tables, one named by a single letter holds the \
          integers 0 to 100.",
    flags: &[
        Flag { name: "domain", value: "DOMAINS",
            doc: "What columns hold, as in `\"age=0..150 price=0.0..99.99 tier=gold|silver n=int x=real due=day note=text\"`." },
        Flag { name: "table", value: "", doc: "Reads the input as a decision table." },
        Flag { name: "inputs", value: "NAMES", doc: "The columns of a decision table to check; all of them at first." },
        Flag { name: "decimal", value: "point|comma", doc: "The decimal mark, for a table that leaves `1,234` or `1.234` in doubt." },
        Flag { name: "contest", value: "", doc: "Gives each one-letter column the integers 0 to 100, as a count of columns does." },
        Flag::RANDOM,
        Flag { name: "size", value: "PARTITIONS", doc: "How many partitions `--random` makes; 8 at first." },
    ],
    fields: &[
        Field { name: "empty", doc: "The positions of the partitions that can hold no row." },
        Field { name: "overlaps", doc: "The first 100 pairs `[i j]` of partitions that share a row." },
        Field { name: "gaps", doc: "Up to 100 regions that no partition holds, each as constraints that can be added." },
        Field { name: "witness", doc: "A row that fits two partitions or none, whichever the answer says." },
        Field { name: "rows", doc: "For a decision table, the gaps as rows that can be pasted into it." },
        Field { name: "lines", doc: "For a file or a table, the line of each partition, from 1." },
    ],
    examples: &[
        ("partitions \"a>3\" \"a<=3 b>5\" \"b<6 a<=3\"", "OK"),
        ("(partitions \"price<9.99\" \"price>9.99\") .gaps", "[\"price=9.99\"]"),
        ("partitions \"age<=17\" \"age>=18\" --domain \"age=0..150\"", "OK"),
        ("(partitions \"kg,fee\\n<=2,5\\n[2..10),8\" --inputs kg) .witness", "kg=2"),
    ],
    action: Action::Solve(read),
};

fn read(arguments: &Arguments, context: &Context) -> Result<Search> {
    let (input, table) = input::read(arguments, context)?;
    Ok(Box::new(move |context| {
        let check = context.search(|poll| table.check(poll))?;
        Ok(Box::new(Checked {
            gaps: (check.verdict == Verdict::Ok).then(Gaps::default),
            input,
            table,
            check,
        }))
    }))
}

struct Checked {
    input: Input,
    table: Table,
    check: Check,
    gaps: Option<Gaps>,
}

impl Checked {
    /// Finds the gaps. Among overlaps that can take very long, which a report does not wait for.
    fn find_gaps(&mut self, patient: bool, context: &Context) -> Result<Gaps> {
        let patient = patient || self.check.overlaps.pairs.is_empty();
        let gaps = match self.gaps.take() {
            Some(gaps) if !(gaps.unfinished && patient) => gaps,
            _ if patient => context.search(|poll| self.table.gaps(poll))?,
            _ => context.search(|poll| self.table.gaps_briefly(poll))?,
        };
        Ok(self.gaps.insert(gaps).clone())
    }

    /// The rows that show the answer.
    fn fault(&mut self, context: &Context) -> Result<Option<Region>> {
        Ok(match self.check.verdict {
            Verdict::Empty | Verdict::Ok => None,
            Verdict::Overlap => self.table.shared(self.check.overlaps.pairs[0]),
            Verdict::Incomplete => {
                let gaps = self.find_gaps(true, context)?;
                gaps.found.into_iter().next().map(|gap| gap.region)
            }
        })
    }

    fn gap_texts(
        &mut self,
        text: impl Fn(&Table, &Region) -> Option<String>,
        context: &Context,
    ) -> Result<Value> {
        let gaps = self.find_gaps(true, context)?.found;
        Ok((gaps.iter().filter_map(|gap| text(&self.table, &gap.region))).collect())
    }
}

impl Solution for Checked {
    fn field(&mut self, name: &str, context: &Context) -> Result<Value> {
        let positions = |positions: &[usize]| Value::from_iter(positions.iter().copied());
        if matches!(name, "input" | "lines") {
            context.charge_bytes(self.input.text().len())?;
        }
        Ok(match name {
            "answer" => self.check.verdict.to_string().into(),
            "empty" => positions(&self.check.empty),
            "overlaps" => (self.check.overlaps.pairs.iter().map(|pair| positions(pair))).collect(),
            "gaps" => self.gap_texts(|table, gap| Some(table.constraints(gap)), context)?,
            "rows" if self.table.header().is_some() => self.gap_texts(Table::row, context)?,
            "lines" if self.input.by_line => {
                let offsets = (0..self.table.len()).map(|rule| self.table.offset(rule));
                self.input.line_numbers(offsets).collect()
            }
            "rows" | "lines" => positions(&[]),
            "witness" => {
                let witness = self.fault(context)?.map(|rows| self.table.witness(&rows));
                witness.unwrap_or_default().into()
            }
            _ => self.input.value(&self.table)?,
        })
    }

    fn evidence(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        context.charge_bytes(self.input.text().len())?;
        let gaps = self.find_gaps(false, context)?;
        evidence::write(self, &gaps, report);
        Ok(())
    }

    fn explain(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        let gaps = self.find_gaps(false, context)?;
        explain::write(self, &gaps, report);
        Ok(())
    }
}
