//! The report: the domains, each fault with the partitions that it concerns, and the map.

use std::collections::BTreeMap;

use super::{Checked, picture};
use crate::diagnostic::{count, quote};
use crate::report::{Line, Report, Role, elide};
use crate::solvers::partitions::{Axis, Cover, Gaps, LISTED, Origin, Region, Verdict};

/// How many partitions, columns or faults are shown, unless they are the faults of a file.
pub const SHOWN: usize = 12;

/// How a report refers to partitions: by line, or as `#0` by position.
pub struct Names(Option<BTreeMap<usize, usize>>);

impl Names {
    /// Names for the partitions in `rules`. Lines are counted in one pass over the text.
    pub fn of(checked: &Checked, rules: impl IntoIterator<Item = usize>) -> Self {
        Self(checked.input.by_line.then(|| {
            let mut rules: Vec<usize> = rules.into_iter().collect();
            rules.sort_unstable();
            let offsets = rules.iter().map(|&rule| checked.table.offset(rule));
            let lines = checked.input.line_numbers(offsets);
            rules.iter().copied().zip(lines).collect()
        }))
    }

    fn short(&self, rule: usize) -> String {
        match &self.0 {
            Some(lines) => lines[&rule].to_string(),
            None => format!("#{rule}"),
        }
    }

    /// `line 4`, `lines 4, 5 and 7`, `#0 and #2`.
    pub fn list(&self, rules: &[usize]) -> String {
        let mut names: Vec<String> = rules.iter().map(|&rule| self.short(rule)).collect();
        let last = names.pop().unwrap_or_default();
        match (self.0.is_some(), names.join(", ")) {
            (true, first) if first.is_empty() => format!("line {last}"),
            (true, first) => format!("lines {first} and {last}"),
            (false, first) if first.is_empty() => last,
            (false, first) => format!("{first} and {last}"),
        }
    }
}

pub fn write(checked: &Checked, gaps: &Gaps, report: &mut Report) {
    let Checked { table, check, .. } = checked;
    let shown = if checked.input.by_line { LISTED } else { SHOWN };
    let empty = &check.empty[..check.empty.len().min(shown)];
    let pairs = &check.overlaps.pairs[..check.overlaps.pairs.len().min(shown)];
    let found = &gaps.found[..gaps.found.len().min(shown)];
    let map = table.map();
    let mapped = map.iter().flat_map(|map| map.squares.iter().flatten());
    let mapped = mapped.filter_map(|cover| match cover {
        Cover::Rule(rule) => Some(rule),
        _ => None,
    });
    let beside = found.iter().flat_map(|gap| &gap.beside);
    let named = empty.iter().chain(pairs.iter().flatten());
    let names = Names::of(checked, named.chain(beside).chain(mapped).copied());

    write_input(checked, report);
    write_domains(table.axes(), report);
    write_advice(checked, gaps, report);
    if check.verdict != Verdict::Ok {
        report.gap();
    }
    for &rule in empty {
        let column = quote(table.empty_column(rule).map_or("", Axis::name));
        let text = format!("{} allows no value of {column}", names.list(&[rule]));
        fault(report, "empty", &text);
    }
    write_rest(report, check.empty.len() - empty.len(), false, "empty");
    for pair in pairs {
        if let Some(region) = table.shared(*pair) {
            let rows = rows(checked, &region);
            fault(
                report,
                "overlap",
                &format!("{} share {rows}", names.list(pair)),
            );
            write_witness(checked, &region, None, report);
        }
    }
    let unshown = check.overlaps.pairs.len() - pairs.len();
    write_rest(report, unshown, check.overlaps.more, "overlaps");
    for gap in found {
        fault(report, "gap", &rows(checked, &gap.region));
        let beside = (!gap.beside.is_empty()).then(|| names.list(&gap.beside));
        write_witness(checked, &gap.region, beside, report);
    }
    write_rest(report, gaps.found.len() - found.len(), gaps.more, "gaps");
    if gaps.unfinished {
        report.field(
            "note",
            "the search for gaps was cut short; .gaps finishes it",
        );
    }
    let pasted: Vec<String> = found.iter().filter_map(|g| table.row(&g.region)).collect();
    if !pasted.is_empty() {
        report.heading("Rows that fill the gaps");
        (pasted.iter()).for_each(|row| report.add(Line::of(Role::Good, row)));
    }
    if let Some(map) = &map {
        picture::draw(map, table.axes(), &|rule| names.short(rule), report);
    }
}

/// Text cut to what a few lines hold.
pub fn brief<'a>(text: &'a str, report: &Report) -> std::borrow::Cow<'a, str> {
    elide(text, 1000.max(4 * report.width()))
}

fn fault(report: &mut Report, label: &str, text: &str) {
    let label = Line::of(Role::Bad, format_args!("{label:10}"));
    report.hanging(label, Role::Plain, brief(text, report));
}

fn aside(report: &mut Report, text: &str) {
    let margin = Line::of(Role::Plain, " ".repeat(10));
    report.hanging(margin, Role::Dim, brief(text, report));
}

fn rows(checked: &Checked, region: &Region) -> String {
    let constraints = Some(checked.table.constraints(region));
    (constraints.filter(|text| !text.is_empty())).unwrap_or_else(|| "every row".into())
}

fn write_witness(checked: &Checked, region: &Region, beside: Option<String>, report: &mut Report) {
    let witness = Some(checked.table.witness(region));
    let witness = witness.filter(|row| *row != checked.table.constraints(region));
    let witness = witness.map(|row| format!("such as {row}"));
    let beside = beside.map(|names| format!("next to {names}"));
    let parts: Vec<String> = witness.into_iter().chain(beside).collect();
    if !parts.is_empty() {
        aside(report, &parts.join(", "));
    }
}

fn write_rest(report: &mut Report, unshown: usize, unlisted: bool, field: &str) {
    match (unshown, unlisted) {
        (0, false) => {}
        (0, true) => aside(report, &format!("… and more {field} than these {LISTED}")),
        (_, false) => aside(report, &format!("… and {unshown} more, in .{field}")),
        (_, true) => aside(report, &format!("… and more; .{field} has {LISTED}")),
    }
}

fn write_input(checked: &Checked, report: &mut Report) {
    let Checked { input, table, .. } = checked;
    if input.by_line || table.is_empty() {
        let header = table.header().map(|(header, _)| header.start);
        let line = input.line_numbers(header.into_iter()).next();
        let header = line.map(|line| format!(", under the header on line {line}"));
        let rules = count(table.len(), "rule");
        return report.field("input", rules + &header.unwrap_or_default());
    }
    for rule in 0..table.len().min(SHOWN) {
        let text = input.line_at(table.offset(rule));
        let text = if text == "-" { "every row" } else { text };
        report.field(&format!("#{rule}"), brief(text, report));
    }
    write_rest(report, table.len().saturating_sub(SHOWN), false, "input");
}

/// The domains, with neighbouring columns that hold the same on one line.
fn write_domains(axes: &[Axis], report: &mut Report) {
    let domain = |axis: &Axis| {
        let domain = elide(&axis.domain(), 3 * report.width()).into_owned();
        let inferred = *axis.origin() == Origin::Inferred;
        domain + if inferred { " (inferred)" } else { "" }
    };
    let domains: Vec<(&str, String)> = axes.iter().map(|a| (a.name(), domain(a))).collect();
    for (index, alike) in domains.chunk_by(|a, b| a.1 == b.1).enumerate() {
        let names: Vec<&str> = alike.iter().map(|column| column.0).collect();
        let label = if index == 0 { "domain" } else { "" };
        let names = names.join(", ");
        report.field(
            label,
            format_args!("{}: {}", brief(&names, report), alike[0].1),
        );
    }
}

/// What to try if the faults come from what had to be assumed. It stands above them, as they may
/// run to pages.
fn write_advice(checked: &Checked, gaps: &Gaps, report: &mut Report) {
    let axes = checked.table.axes();
    let is_sheet = checked.table.header().is_some();
    if gaps.found.is_empty() || checked.table.is_empty() {
        return;
    }
    if is_sheet && !checked.input.picks_inputs && axes.len() > 1 {
        let advice = "every column was checked; if some hold results, name the others in --inputs";
        report.field("note", advice);
    } else {
        let narrower: Vec<String> = axes.iter().filter_map(Axis::narrower).collect();
        if !narrower.is_empty() {
            let advice = format!(
                "to rule out other values, add --domain \"{}\"",
                narrower.join(" ")
            );
            report.field("note", brief(&advice, report));
        }
    }
}
