//! Random tables over small domains of every kind, checked by trying every row.

use std::collections::BTreeSet;

use reckon::solvers::Seeded;
use reckon::solvers::partitions::{Cover, Form, LISTED, Options, Verdict};

use crate::{cases, solve};

/// A kind of column. A value is its index in `values`, which are in order.
struct Column {
    name: &'static str,
    declaration: &'static str,
    values: &'static [&'static str],
    /// The values that constraints name.
    bounds: &'static [usize],
    /// A value from every class that those constraints can tell apart.
    rows: &'static [usize],
    ordered: bool,
}

#[rustfmt::skip]
const COLUMNS: &[Column] = &[
    Column { name: "n", declaration: "n=0..3", values: &["-1", "0", "0.5", "1", "2", "2.50", "3", "7"],
        bounds: &[0, 1, 2, 3, 4, 5, 6, 7], rows: &[1, 3, 4, 6], ordered: true },
    Column { name: "count", declaration: "count=int", values: &["-3", "-2", "-1.5", "-1", "0", "1", "2"],
        bounds: &[1, 2, 4, 5], rows: &[0, 1, 3, 4, 5, 6], ordered: true },
    Column { name: "price", declaration: "price=[0.0..1.0)",
        values: &["0", "0.05", "0.1", "0.100000000000000000000005", "0.10000000000000000000001", "0.5", "1"],
        bounds: &[0, 2, 4, 6], rows: &[0, 1, 2, 3, 4, 5], ordered: true },
    Column { name: "level", declaration: "", values: &["-9", "-1", "-0.5", "0", "0.5", "1", "9"],
        bounds: &[1, 3, 5], rows: &[0, 1, 2, 3, 4, 5, 6], ordered: true },
    Column { name: "day", declaration: "",
        values: &["2020-02-27", "2020-02-28", "2020-02-29", "2020-03-01", "2020-03-02", "2020-03-03"],
        bounds: &[1, 3, 4], rows: &[0, 1, 2, 3, 4, 5], ordered: true },
    Column { name: "due", declaration: "due=2020-12-30..2021-01-01",
        values: &["2020-12-01", "2020-12-30", "2020-12-31", "2021-01-01"],
        bounds: &[0, 1, 2, 3], rows: &[1, 2, 3], ordered: true },
    Column { name: "size", declaration: "size=8|1|2", values: &["1", "2", "8"],
        bounds: &[0, 1, 2], rows: &[0, 1, 2], ordered: true },
    Column { name: "tier", declaration: "tier=gold|silver|tin|lead", values: &["gold", "silver", "tin", "lead"],
        bounds: &[0, 1, 2, 3], rows: &[0, 1, 2, 3], ordered: false },
    Column { name: "zone", declaration: "", values: &["eu", "us", "other", "unnamed"],
        bounds: &[0, 1, 2], rows: &[0, 1, 2, 3], ordered: false },
];

/// A condition as a table's cell, and the values that pass it.
type Condition = (String, Vec<bool>);

fn compare(op: &str, value: usize, bound: usize) -> bool {
    match op {
        "<" => value < bound,
        "<=" => value <= bound,
        ">" => value > bound,
        ">=" => value >= bound,
        "!=" => value != bound,
        _ => value == bound,
    }
}

fn condition(column: &Column, random: &mut Seeded) -> Condition {
    let [a, b] = [(); 2].map(|()| column.bounds[random.below(column.bounds.len())]);
    let (a, b) = (a.min(b), a.max(b));
    let (low, high) = (column.values[a], column.values[b]);
    let passing = |test: &dyn Fn(usize) -> bool| (0..column.values.len()).map(test).collect();
    match random.below(if column.ordered { 12 } else { 4 }) {
        0 => (format!("={low}"), passing(&|v| v == a)),
        1 => (format!("!={high}"), passing(&|v| v != b)),
        2 => (format!("={high}|{low}"), passing(&|v| v == a || v == b)),
        3 => (format!("!={low}|{high}"), passing(&|v| v != a && v != b)),
        4 => (format!("={low}..{high}"), passing(&|v| a <= v && v <= b)),
        5 => (format!("=({low}..{high}]"), passing(&|v| a < v && v <= b)),
        6 => (format!("!=[{low}..{high})"), passing(&|v| v < a || v >= b)),
        7 => (format!("<{low}|>={high}"), passing(&|v| v < a || v >= b)),
        choice => {
            let op = ["<", "<=", ">", ">="][choice - 8];
            (format!("{op}{low}"), passing(&|v| compare(op, v, a)))
        }
    }
}

/// The conditions of a rule, by column.
type Rule = Vec<Vec<Condition>>;

/// Either rules at random, which mostly overlap, or a decision tree with a few leaves lost.
fn rules(columns: &[&Column], random: &mut Seeded) -> Vec<Rule> {
    let mut rules = vec![vec![Vec::new(); columns.len()]];
    if random.below(3) == 0 {
        let count = [4, 8, 90][random.below(3)];
        rules = vec![rules[0].clone(); random.below(count)];
        for (index, conditions) in rules.iter_mut().flat_map(|r| r.iter_mut().enumerate()) {
            conditions.extend((0..random.below(3)).map(|_| condition(columns[index], random)));
        }
        return rules;
    }
    for _ in 0..random.below(30) {
        let (leaf, index) = (random.below(rules.len()), random.below(columns.len()));
        let column = columns[index];
        let bound = column.bounds[random.below(column.bounds.len())];
        let ops = [["=", "!="], ["<", ">="], ["<=", ">"]];
        let halves = ops[random.below(if column.ordered { 3 } else { 1 })].map(|op| {
            let passing = (0..column.values.len()).map(|value| compare(op, value, bound));
            let mut half = rules[leaf].clone();
            half[index].push((format!("{op}{}", column.values[bound]), passing.collect()));
            half
        });
        let inhabited = |half: &Rule| {
            let passes = |&value: &usize| half[index].iter().all(|(_, passing)| passing[value]);
            column.rows.iter().any(passes)
        };
        if halves.iter().all(inhabited) {
            rules.splice(leaf..=leaf, halves);
        }
    }
    random.shuffle(&mut rules);
    rules.truncate(
        rules
            .len()
            .saturating_sub(random.below(2) * random.below(6)),
    );
    rules
}

fn text(columns: &[&Column], rules: &[Rule], as_table: bool) -> String {
    let line = |rule: &Rule| {
        let cells = columns.iter().zip(rule).map(|(column, conditions)| {
            let name = if as_table { "" } else { column.name };
            let conditions = conditions.iter().map(|(text, _)| format!("{name}{text} "));
            conditions.collect::<String>()
        });
        let line = cells
            .collect::<Vec<_>>()
            .join(if as_table { "," } else { "" });
        match (as_table, line.is_empty()) {
            (true, _) => line + ",out\n",
            (false, true) => "-\n".into(),
            (false, false) => line + "\n",
        }
    };
    let header = format!("{},result\n", names(columns));
    let header = if as_table { header } else { String::new() };
    header + &rules.iter().map(line).collect::<String>()
}

fn names(columns: &[&Column]) -> String {
    let names: Vec<&str> = columns.iter().map(|column| column.name).collect();
    names.join(",")
}

/// Whether a row passes the constraints of a reported gap.
fn in_gap(columns: &[&Column], gap: &str, row: &[usize]) -> bool {
    gap.split_whitespace().all(|constraint| {
        let is_op = |c| "<>=!".contains(c);
        let (name, rest) = constraint.split_at(constraint.find(is_op).unwrap());
        let (op, values) = rest.split_at(rest.find(|c| !is_op(c)).unwrap());
        let index = columns.iter().position(|c| c.name == name).unwrap();
        let position = |value| columns[index].values.iter().position(|v| *v == value);
        let mut results =
            (values.split('|')).map(|value| compare(op, row[index], position(value).unwrap()));
        match op {
            "!=" => results.all(|passed| passed),
            _ => results.any(|passed| passed),
        }
    })
}

fn check_one(seed: u64) -> Verdict {
    let random = &mut Seeded::new(seed);
    let mut columns: Vec<&Column> = COLUMNS.iter().collect();
    random.shuffle(&mut columns);
    columns.truncate(1 + random.below(3));
    let rules = rules(&columns, random);
    let as_table = random.below(2) == 0;
    let text = text(&columns, &rules, as_table);
    let domain: Vec<&str> = columns.iter().map(|column| column.declaration).collect();
    let inputs = names(&columns);
    let lines = Options {
        domain: &domain.join(" "),
        ..Options::default()
    };
    let mut options = lines;
    if as_table {
        let inputs = Some(inputs.as_str());
        options.form = Form::Table { inputs };
    }
    let context = format!("seed {seed}, {options:?}\n{text}");
    let (table, check, gaps) = solve(&text, &options);

    let rows = columns.iter().fold(vec![Vec::new()], |rows, column| {
        let extend = |row: &Vec<usize>, &value| [&row[..], &[value]].concat();
        let longer = rows
            .iter()
            .flat_map(|row| column.rows.iter().map(move |v| extend(row, v)));
        longer.collect()
    });
    let gap_texts: Vec<String> = gaps
        .found
        .iter()
        .map(|g| table.constraints(&g.region))
        .collect();
    let (mut empty, mut pairs) = ((0..rules.len()).collect::<BTreeSet<_>>(), BTreeSet::new());
    let mut complete = true;
    for row in &rows {
        let fits = |&rule: &usize| {
            let mut cells = rules[rule].iter().zip(row);
            cells.all(|(conditions, &value)| conditions.iter().all(|c| c.1[value]))
        };
        let homes: Vec<usize> = (0..rules.len()).filter(fits).collect();
        for (index, &home) in homes.iter().enumerate() {
            empty.remove(&home);
            pairs.extend(
                homes[index + 1..]
                    .iter()
                    .take(LISTED + 1)
                    .map(|&b| [home, b]),
            );
        }
        complete &= !homes.is_empty();
        let holders = gap_texts.iter().filter(|gap| in_gap(&columns, gap, row));
        let wanted = usize::from(homes.is_empty());
        assert_eq!(
            holders.count(),
            wanted,
            "{row:?} in {gap_texts:?}: {context}"
        );
    }
    let verdict = match (empty.is_empty(), pairs.is_empty(), complete) {
        (false, _, _) => Verdict::Empty,
        (_, false, _) => Verdict::Overlap,
        (_, _, false) => Verdict::Incomplete,
        _ => Verdict::Ok,
    };
    assert_eq!(check.verdict, verdict, "{context}");
    assert_eq!(check.empty, Vec::from_iter(empty), "{context}");
    assert_eq!(check.overlaps.more, pairs.len() > LISTED, "{context}");
    let listed: Vec<_> = pairs.iter().copied().take(LISTED).collect();
    assert_eq!(check.overlaps.pairs, listed, "{context}");
    if let Some(map) = table.map() {
        let shown = |cover| map.squares.iter().flatten().any(|&square| square == cover);
        assert_eq!(shown(Cover::Gap), !complete, "{context}");
        assert_eq!(shown(Cover::Overlap), !pairs.is_empty(), "{context}");
    }

    // A witness is a partition of one row, so it overlaps just the rules that hold that row.
    let as_lines = self::text(&columns, &rules, false);
    let homes = |witness: String| {
        let (_, check, _) = solve(&format!("{witness}\n{as_lines}"), &lines);
        assert!(!check.empty.contains(&0), "{witness}: {context}");
        let pairs = check.overlaps.pairs.into_iter().filter(|pair| pair[0] == 0);
        pairs.map(|pair| pair[1] - 1).collect::<Vec<_>>()
    };
    if let Some(gap) = gaps.found.last().filter(|_| !table.axes().is_empty()) {
        assert_eq!(homes(table.witness(&gap.region)), [0; 0], "{context}");
    }
    if let Some(&pair) = listed.last().filter(|_| !table.axes().is_empty()) {
        let homes = homes(table.witness(&table.shared(pair).unwrap()));
        assert!(pair.iter().all(|rule| homes.contains(rule)), "{context}");
    }
    if verdict == Verdict::Incomplete && !rules.is_empty() {
        let pasted = gaps.found.iter().zip(gap_texts);
        let pasted =
            pasted.map(|(gap, constraints)| table.row(&gap.region).unwrap_or(constraints) + "\n");
        let mended = text + &pasted.collect::<String>();
        assert_eq!(solve(&mended, &options).1.verdict, Verdict::Ok, "{mended}");
    }
    verdict
}

#[test]
fn every_field_agrees_with_trying_every_row() {
    let count = cases(1000);
    let verdicts: Vec<Verdict> = (0..count).map(check_one).collect();
    for verdict in [
        Verdict::Empty,
        Verdict::Overlap,
        Verdict::Incomplete,
        Verdict::Ok,
    ] {
        assert!(verdicts.iter().filter(|&&v| v == verdict).count() > 10);
    }
}
