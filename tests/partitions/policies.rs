//! Every hit policy on random tables, as CSV and as DMN, against trying every row.

use std::collections::BTreeSet;

use reckon::solvers::partitions::{Form, LISTED, Options, Policy, Table, Verdict, read_model};
use reckon::solvers::{Seeded, patient};

use crate::cases;

/// The values of a column are the integers below its size, and perhaps `null`, which is one more.
#[derive(Clone, Copy)]
struct Column {
    size: usize,
    has_null: bool,
}

/// A cell in FEEL, and the values that pass it, as bits.
type Cell = (String, u64);

fn cell(Column { size, has_null }: Column, is_narrow: bool, random: &mut Seeded) -> Cell {
    let (all, null) = ((1u64 << size) - 1, u64::from(has_null) << size);
    let (a, b) = (random.below(size), random.below(size));
    let (low, high) = (
        a.min(b),
        if is_narrow {
            (a.min(b) + random.below(3)).min(size - 1)
        } else {
            a.max(b)
        },
    );
    let range = (2 << high) - (1 << low);
    match random.below(if is_narrow { 3 } else { 11 }) {
        0 => (format!("{a}"), 1 << a),
        1 => (format!("{a}, {b}"), 1 << a | 1 << b),
        2 => (format!("[{low}..{high}]"), range),
        3 => (format!("<= {a}"), (2 << a) - 1),
        4 => (format!(">={a}"), all & !((1 << a) - 1)),
        5 => (format!("not({a},{b})"), all & !(1 << a | 1 << b) | null),
        6 if range != all => (format!("not([{low}..{high}])"), all & !range),
        7 if has_null => (format!("null, {a}"), null | 1 << a),
        8 if has_null => ("not(null)".into(), all),
        _ => ("-".into(), all | null),
    }
}

const OUTPUTS: [&str; 4] = ["stop", "hold", "slow", "go"];

struct Case {
    columns: Vec<Column>,
    rules: Vec<(Vec<Cell>, usize)>,
    policy: Policy,
}

impl Case {
    fn new(seed: u64) -> Self {
        let random = &mut Seeded::new(seed);
        // Some are large enough for the planes, the index and the splitting of sets.
        let (size, count, is_narrow) = match seed % 16 {
            0 => (30, 500, true),
            1 => (12, 150, false),
            _ => (5, 9, false),
        };
        let width = if is_narrow { 2 } else { 1 + random.below(3) };
        let columns = Vec::from_iter((0..width).map(|_| Column {
            size,
            has_null: random.below(3) == 0,
        }));
        let rule = |_| {
            let is_narrow = is_narrow && random.below(40) > 0;
            (
                columns
                    .iter()
                    .map(|&column| cell(column, is_narrow, random))
                    .collect(),
                random.below(4),
            )
        };
        let rules = Vec::from_iter((0..1 + count / 2 + seed as usize / 16 % count).map(rule));
        let policy = Policy::ALL[[0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 6][random.below(12)]].0;
        Self {
            columns,
            rules,
            policy,
        }
    }

    fn as_csv(&self) -> Table {
        let names = Vec::from_iter((0..self.columns.len()).map(|index| format!("c{index}")));
        let mut text = names.join(",") + ",action\n";
        for (cells, output) in &self.rules {
            text.extend(cells.iter().map(|cell| format!("\"{}\",", cell.0)));
            text.extend([OUTPUTS[*output], "\n"]);
        }
        let declare = |(name, it): (&String, &Column)| {
            format!(
                "{name}=0..{}{} ",
                it.size - 1,
                if it.has_null { "|null" } else { "" }
            )
        };
        let domain = String::from_iter(names.iter().zip(&self.columns).map(declare))
            + "action="
            + &OUTPUTS.join("|");
        let options = Options {
            form: Form::Table {
                inputs: Some(&names.join(" ")),
            },
            domain: &domain,
            policy: self.policy,
            ..Options::default()
        };
        Table::read(&text, &options, &mut patient).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    fn as_dmn(&self) -> Table {
        let policy = self.policy.to_string().to_uppercase();
        let mut text =
            format!("<definitions><decision name='d'><decisionTable hitPolicy='{policy}'>");
        for (index, Column { size, has_null }) in self.columns.iter().enumerate() {
            let null = if *has_null { ", null" } else { "" };
            text += &format!(
                "<input><inputExpression typeRef='integer'><text>c{index}</text></inputExpression>\
                 <inputValues><text>[0..{size}){null}</text></inputValues></input>"
            );
        }
        text += &format!(
            "<output><outputValues><text>\"{}\"</text></outputValues></output>",
            OUTPUTS.join("\",\"")
        );
        for (cells, output) in &self.rules {
            text += "<rule>";
            text.extend(cells.iter().map(|cell| {
                format!(
                    "<inputEntry><text><![CDATA[{}]]></text></inputEntry>",
                    cell.0
                )
            }));
            text += &format!(
                "<outputEntry><text>\"{}\"</text></outputEntry></rule>",
                OUTPUTS[*output]
            );
        }
        text += "</decisionTable></decision></definitions>";
        read_model(&text, &Options::default(), &mut patient)
            .unwrap()
            .remove(0)
            .table
            .unwrap()
    }

    fn fitting(&self, row: &[usize]) -> Vec<usize> {
        let fits = |&rule: &usize| {
            self.rules[rule]
                .0
                .iter()
                .zip(row)
                .all(|(cell, value)| cell.1 >> value & 1 == 1)
        };
        (0..self.rules.len()).filter(fits).collect()
    }

    /// The rules that fit a witness such as `c0=1 c1=null`.
    fn fitting_witness(&self, witness: &str) -> Vec<usize> {
        let value = |(pair, column): (&str, &Column)| pair[3..].parse().unwrap_or(column.size);
        self.fitting(&Vec::from_iter(
            witness.split(' ').zip(&self.columns).map(value),
        ))
    }

    fn rank(&self, rule: usize) -> usize {
        if self.policy == Policy::Priority {
            self.rules[rule].1
        } else {
            rule
        }
    }
}

/// The verdict, and whether some rule is masked only by several together.
fn check_one(seed: u64) -> (Verdict, bool) {
    let case = Case::new(seed);
    let rows = case.columns.iter().fold(vec![Vec::new()], |rows, column| {
        let values = 0..column.size + usize::from(column.has_null);
        Vec::from_iter(
            values.flat_map(|value| rows.iter().map(move |row| [&row[..], &[value]].concat())),
        )
    });
    let (mut pairs, mut has_gap) = (BTreeSet::new(), false);
    let mut masked = BTreeSet::from_iter(0..case.rules.len());
    for fitting in rows.iter().map(|row| case.fitting(row)) {
        has_gap |= fitting.is_empty() && !case.policy.collects();
        let best = fitting.iter().map(|&rule| case.rank(rule)).min();
        for (index, &rule) in fitting.iter().enumerate() {
            if Some(case.rank(rule)) == best
                || !matches!(case.policy, Policy::First | Policy::Priority)
            {
                masked.remove(&rule);
            }
            let conflicts = |&&other: &&usize| {
                case.policy == Policy::Unique
                    || case.policy == Policy::Any && case.rules[rule].1 != case.rules[other].1
            };
            pairs.extend(
                fitting[index + 1..]
                    .iter()
                    .filter(conflicts)
                    .map(|&other| [rule, other]),
            );
        }
    }
    let faults = [
        (!pairs.is_empty(), Verdict::Overlap),
        (!masked.is_empty(), Verdict::Masked),
        (has_gap, Verdict::Incomplete),
    ];
    let verdict = faults
        .iter()
        .find(|fault| fault.0)
        .map_or(Verdict::Ok, |fault| fault.1);
    let mut is_masked_jointly = false;
    for table in [case.as_csv(), case.as_dmn()] {
        let check = table.check(&mut patient).unwrap();
        assert_eq!(check.verdict, verdict, "seed {seed}");
        assert!(
            check.overlaps.pairs.iter().eq(pairs.iter().take(LISTED)),
            "seed {seed}"
        );
        assert!(check.masked.iter().eq(&masked), "seed {seed}");
        for &rule in masked.iter().take(5) {
            let maskers = table.maskers(rule);
            is_masked_jointly |= maskers.len() > 1;
            let fitting =
                case.fitting_witness(&table.witness(&table.shared([rule, maskers[0]]).unwrap()));
            assert!(
                fitting.contains(&rule) && fitting.contains(&maskers[0]),
                "seed {seed}"
            );
            assert!(case.rank(maskers[0]) < case.rank(rule), "seed {seed}");
        }
        let gaps = table.gaps(&mut patient).unwrap().found;
        assert!(
            case.policy.collects() || gaps.is_empty() != has_gap,
            "seed {seed}"
        );
        for region in gaps.iter().map(|gap| &gap.region).chain(&check.uncovered) {
            assert_eq!(
                case.fitting_witness(&table.witness(region)),
                [0; 0],
                "seed {seed}"
            );
        }
    }
    (verdict, is_masked_jointly)
}

#[test]
fn every_policy_agrees_with_trying_every_row() {
    let outcomes = Vec::from_iter((0..cases(400)).map(check_one));
    for verdict in [
        Verdict::Overlap,
        Verdict::Masked,
        Verdict::Incomplete,
        Verdict::Ok,
    ] {
        assert!(
            outcomes
                .iter()
                .filter(|outcome| outcome.0 == verdict)
                .count()
                > 5,
            "{verdict}"
        );
    }
    assert!(outcomes.iter().filter(|outcome| outcome.1).count() > 5);
}
