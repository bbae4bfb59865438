//! The `partitions` command.

mod arguments;
mod checked;
mod evidence;
mod explain;
mod picture;
mod source;
mod svg;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use self::checked::CheckedTable;
use self::source::{Numbering, RuleText};
use super::{Action, Arguments, Command, Field, Flag, Search, Solution};
use crate::diagnostic::Result;
use crate::input::InputError;
use crate::report::Report;
use crate::solvers::partitions::{Decision, Verdict};
use crate::svg::Svg;
use crate::value::{Context, Record, Value, write_quoted};

#[rustfmt::skip]
pub(super) static COMMAND: Command = Command {
    name: "partitions",
    usage: "\"RULE\"... | @FILE",
    summary: "Checks that a set of rules gives every row exactly one home.",
    doc: "Each text, or each line of a file, is a rule: constraints such as `age>=18 \
          tier=gold|silver`, with `= != < <= > >=`, that must all hold. The answer is `EMPTY` if \
          some rule can hold no row, else `OVERLAP` if some row fits two, else `MASKED` if some \
          rule is never chosen, else `INCOMPLETE` if some row fits none, else `OK`. A table with a \
          cell that depends on a variable is `UNCHECKED`.\n\n\
          A `.csv`, `.tsv` or `.md` file or a workbook is a decision table: a header of column \
          names, then a rule a row, with cells such as `-`, `5`, `<5`, `[1..5)`, `gold|silver` and \
          `not(\"a\",\"b\")`. In a `.dmn` model, every table is checked under its own hit policy.\n\n\
          A column that `--domain` does not declare holds all reals, all days, or the words seen \
          and anything else. After the contest's count of columns, as in `partitions 2 ...`, one \
          named by a single letter holds the integers 0 to 100.",
    flags: &[
        Flag { name: "domain", value: "DOMAINS",
            doc: "What columns hold, as in `\"age=0..150 price=0.0..99.99 tier=gold|silver n=int x=real due=day note=text\"`." },
        Flag { name: "table", value: "", doc: "Reads the input as a decision table." },
        Flag { name: "inputs", value: "NAMES", doc: "The columns of a decision table to check; all of them at first." },
        Flag { name: "policy", value: "unique|any|first|priority|collect|rule-order|output-order",
            doc: "The hit policy, which says what an overlap means; `unique` at first." },
        Flag { name: "outputs", value: "NAMES", doc: "The columns of results, for `any` and `priority`; at first, those after the inputs." },
        Flag { name: "decision", value: "NAME", doc: "The one table of a DMN model to check." },
        Flag { name: "sheet", value: "NAME", doc: "The sheet of a workbook to check; at first, the first that holds a table." },
        Flag { name: "decimal", value: "point|comma", doc: "The decimal mark, for a table that leaves `1,234` or `1.234` in doubt." },
        Flag { name: "contest", value: "",
            doc: "Plain notation: one-letter columns hold the integers 0 to 100 with no count, and no cell is FEEL or a phrase." },
        Flag::RANDOM,
        Flag { name: "size", value: "PARTITIONS", doc: "How many partitions `--random` makes; 8 at first." },
    ],
    fields: &[
        Field { name: "empty", doc: "The positions of the rules that can hold no row." },
        Field { name: "overlaps", doc: "The first 100 pairs `[i j]` of rules that share a row and must not." },
        Field { name: "masked", doc: "The positions of the rules that are never chosen, under `first` or `priority`." },
        Field { name: "gaps", doc: "Up to 100 regions that no rule holds, each as constraints that can be added." },
        Field { name: "witness", doc: "A row that shows the answer: it fits two rules, a masked one or none." },
        Field { name: "rows", doc: "For a decision table, the gaps as rows that can be pasted into it." },
        Field { name: "lines", doc: "For a file or a table, the line of each rule, from 1." },
        Field { name: "name", doc: "The name of the decision or the sheet. Of several tables, the fields describe the worst." },
        Field { name: "unchecked", doc: "For `UNCHECKED`, which cell could not be checked, and why." },
        Field { name: "tables", doc: "A result for each decision table in the input." },
    ],
    examples: &[
        ("partitions 2 \"a>3\" \"a<=3 b>5\" \"b<6 a<=3\"", "OK"),
        ("(partitions \"price<9.99\" \"price>9.99\") .gaps", "[\"price=9.99\"]"),
        ("partitions \"age<=17\" \"age>=18\" --domain \"age=0..150\"", "OK"),
        ("(partitions \"kg,fee\\n<=2,5\\n[2..10),8\" --inputs kg) .witness", "kg=2"),
        ("(partitions \"age<65\" \"age<18\" \"-\" --policy first) .masked", "[1]"),
    ],
    action: Action::Solve(read),
};

fn read(arguments: &Arguments, context: &Context) -> Result<Search> {
    let (text, decisions) = arguments::read(arguments, context)?;
    let (text, options) = (Rc::new(text), arguments.lasting_options("decision"));
    let timeout = super::solution::timeout(arguments)?;
    Ok(Box::new(move |context| {
        let check = |Decision { name, table }| {
            let outcome = match table {
                Ok(table) => Ok(CheckedTable::new(text.clone(), table, context)?),
                Err(reason) => Err(reason),
            };
            Ok(Rc::new(TableFinding { name, outcome }))
        };
        let findings = decisions.into_iter().map(check).collect::<Result<_>>()?;
        Ok(Box::new(PartitionsSolution {
            text,
            findings,
            options,
            timeout,
        }))
    }))
}

/// What was found about one table.
struct TableFinding {
    name: String,
    /// The table and its verdict, or why it has none.
    outcome: Result<CheckedTable, InputError>,
}

impl TableFinding {
    fn verdict(&self) -> Verdict {
        (self.outcome.as_ref()).map_or(Verdict::Unchecked, |checked| checked.check.verdict)
    }
}

/// The findings for the input, which has at least one table.
#[derive(Clone)]
struct PartitionsSolution {
    text: Rc<RuleText>,
    findings: Vec<Rc<TableFinding>>,
    /// The command's options, but for `--decision`.
    options: String,
    timeout: Option<Duration>,
}

impl PartitionsSolution {
    fn worst(&self) -> &TableFinding {
        let worst = self.findings.iter().min_by_key(|finding| finding.verdict());
        worst.expect("there is a table")
    }

    /// The table, if it is written as constraints.
    fn constraints(&self) -> Option<&CheckedTable> {
        (self.worst().outcome.as_ref().ok()).filter(|checked| checked.table.header().is_none())
    }

    /// The result that the command would give for one table alone.
    fn result_for(&self, finding: &Rc<TableFinding>, context: &Context) -> Value {
        let mut options = self.options.clone();
        if self.text.numbering == Numbering::Rule {
            options.push_str(" --decision ");
            write_quoted(&mut options, &finding.name);
        }
        let fields = COMMAND
            .all_fields()
            .skip(1)
            .filter(|field| field.name != "tables");
        Value::object(Record {
            command: COMMAND.name,
            options,
            settings: *context.math.settings,
            answer: finding.verdict().to_string().into(),
            fields: fields.map(|field| (field.name, OnceCell::new())).collect(),
            solution: RefCell::new(Box::new(Self {
                findings: vec![finding.clone()],
                ..self.clone()
            })),
            timeout: self.timeout,
            took: Duration::ZERO,
        })
    }
}

impl Solution for PartitionsSolution {
    fn field(&mut self, name: &str, context: &Context) -> Result<Value> {
        let worst = self.worst();
        Ok(match (name, &worst.outcome) {
            ("answer", _) => worst.verdict().to_string().into(),
            ("name", _) => worst.name.as_str().into(),
            ("input", _) => {
                context.charge_bytes(self.text.whole().len())?;
                self.constraints().map_or_else(
                    || Ok(self.text.as_text()),
                    |it| self.text.as_list(&it.table),
                )?
            }
            ("tables", _) => {
                let tables = self
                    .findings
                    .iter()
                    .filter(|_| self.constraints().is_none());
                tables
                    .map(|finding| self.result_for(finding, context))
                    .collect()
            }
            ("unchecked", Err(reason)) => evidence::why_unchecked(reason, &self.text).into(),
            ("unchecked", Ok(_)) | ("witness", Err(_)) => "".into(),
            (_, Ok(checked)) => checked.field(name, context)?,
            (_, Err(_)) => Value::from_iter([0usize; 0]),
        })
    }

    fn evidence(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        context.charge_bytes(self.text.whole().len())?;
        evidence::write(self, report, context)
    }

    fn explain(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        if let Ok(checked) = &self.worst().outcome {
            explain::write(
                checked,
                &self.worst().name,
                &checked.gaps(false, context)?,
                report,
            );
        }
        Ok(())
    }

    fn picture(&mut self, context: &Context) -> Result<Svg> {
        let worst = self.worst();
        let mut svg = match &worst.outcome {
            Ok(checked) => svg::draw(checked, &checked.gaps(false, context)?),
            Err(reason) => {
                let mut svg = Svg::new(480.0, 0.0);
                svg.caption(evidence::why_unchecked(reason, &self.text));
                svg
            }
        };
        let name = if worst.name.is_empty() {
            "partitions"
        } else {
            &worst.name
        };
        svg.title(format_args!("{name}: {}", worst.verdict()));
        Ok(svg)
    }

    fn saved_input(&self) -> Option<Value> {
        (self.text.numbering != Numbering::Position).then(|| self.text.as_text())
    }
}
