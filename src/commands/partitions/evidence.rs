//! The report: the domains, each fault with the partitions that it concerns, and the map.

use super::source::{Numbering, RuleText};
use super::{CheckedTable, PartitionsSolution, TableFinding, picture};
use crate::diagnostic::{Result, count, quote};
use crate::input::InputError;
use crate::report::{Line, Report, Role, elide};
use crate::solvers::partitions::{Axis, Gaps, LISTED, Origin, Policy, Region, Verdict};
use crate::value::{Context, write_quoted};

/// How many rules, columns or faults are shown, unless they are the faults of a file.
pub const SHOWN: usize = 12;

/// How many of the rules that mask another are named.
const MASKERS: usize = 6;

/// For several tables, a line for each and then the evidence for those that are not `OK`.
pub fn write(audit: &PartitionsSolution, report: &mut Report, context: &Context) -> Result<()> {
    let are_several = audit.findings.len() > 1;
    if are_several {
        report.table(
            audit
                .findings
                .iter()
                .map(|finding| summary(finding))
                .collect(),
        );
    }
    for finding in &audit.findings {
        match audit.text.numbering {
            _ if are_several && finding.verdict() == Verdict::Ok => continue,
            _ if are_several => report.heading(format_args!(
                "{}: {}",
                brief(&finding.name, report),
                finding.verdict()
            )),
            Numbering::Rule => report.field("decision", brief(&finding.name, report)),
            Numbering::Row => report.field("sheet", brief(&finding.name, report)),
            _ => {}
        }
        match &finding.outcome {
            Ok(checked) => write_table(checked, &checked.gaps(false, context)?, report),
            Err(reason) => fault(report, "unchecked", &why_unchecked(reason, &audit.text)),
        }
    }
    suggest(audit, report);
    Ok(())
}

fn summary(finding: &TableFinding) -> Vec<Line> {
    let role = if finding.verdict() == Verdict::Ok {
        Role::Good
    } else {
        Role::Bad
    };
    let table = finding.outcome.as_ref().map(|checked| &checked.table);
    let size = table.map(|table| format!("{}, {}", count(table.len(), "rule"), table.policy()));
    vec![
        Line::of(role, finding.verdict()),
        Line::of(Role::Plain, elide(&finding.name, 44)),
        Line::of(Role::Dim, size.unwrap_or_default()),
    ]
}

pub fn why_unchecked(reason: &InputError, text: &RuleText) -> String {
    match text.noun().filter(|_| text.numbering != Numbering::Rule) {
        Some(noun) => format!("{noun} {}: {reason}", text.line_number(reason.span.start)),
        None => reason.to_string(),
    }
}

/// The one next thing worth trying.
fn suggest(audit: &PartitionsSolution, report: &mut Report) {
    let (worst, options) = (audit.worst(), &audit.options);
    let mut again = format!("partitions $ans.input{options}");
    if audit.text.numbering == Numbering::Rule {
        again.push_str(" --decision ");
        write_quoted(&mut again, &worst.name);
    }
    let Ok(checked) = &worst.outcome else { return };
    let may_be_first = audit.text.numbering != Numbering::Rule && !options.contains("--policy");
    match worst.verdict() {
        Verdict::Overlap if may_be_first => report.suggest(
            again + " --policy first",
            "lets the first rule that fits win",
        ),
        Verdict::Incomplete if checked.table.header().is_none() && !checked.table.is_empty() => {
            report.suggest(
                format_args!("partitions $ans.input $ans.gaps{options}"),
                "adds the gaps as rules",
            );
        }
        Verdict::Ok | Verdict::Empty => {
            report.suggest(format_args!("explain {again}"), "shows why")
        }
        _ => report.suggest(again + " --svg rules.svg", "draws the rules"),
    }
}

fn write_table(checked: &CheckedTable, gaps: &Gaps, report: &mut Report) {
    let CheckedTable { table, check, .. } = checked;
    let shown = if checked.text.numbering == Numbering::Position {
        SHOWN
    } else {
        LISTED
    };
    let empty = &check.empty[..check.empty.len().min(shown)];
    let pairs = &check.overlaps.pairs[..check.overlaps.pairs.len().min(shown)];
    let found = &gaps.found[..gaps.found.len().min(shown)];
    write_input(checked, report);
    match (table.policy(), table.allows_gaps()) {
        (Policy::Unique, false) if checked.text.numbering != Numbering::Rule => {}
        (policy, false) => report.field("policy", policy),
        (policy, true) if policy.collects() => report.field(
            "policy",
            format_args!("{policy}, so overlaps and gaps are no faults"),
        ),
        (policy, true) => report.field(
            "policy",
            format_args!("{policy}, with a default output for every gap"),
        ),
    }
    write_domains(table.axes(), report);
    write_advice(checked, gaps, report);
    if check.verdict != Verdict::Ok {
        report.gap();
    }
    for &rule in empty {
        let column = quote(table.empty_column(rule).map_or("", Axis::name));
        let text = format!("{} allows no value of {column}", checked.list(&[rule]));
        fault(report, "empty", &text);
    }
    write_rest(report, check.empty.len() - empty.len(), false, "empty");
    for pair in pairs {
        if let Some(region) = table.shared(*pair) {
            let differ = if table.policy() == Policy::Any {
                ", and their outputs differ"
            } else {
                ""
            };
            let rows = rows(checked, &region) + differ;
            fault(
                report,
                "overlap",
                &format!("{} share {rows}", checked.list(pair)),
            );
            write_witness(checked, &region, None, report);
        }
    }
    let unshown = check.overlaps.pairs.len() - pairs.len();
    write_rest(report, unshown, check.overlaps.more, "overlaps");
    for &rule in check.masked.iter().take(shown) {
        write_masked(checked, rule, report);
    }
    write_rest(
        report,
        check.masked.len().saturating_sub(shown),
        false,
        "masked",
    );
    for gap in found {
        fault(report, "gap", &rows(checked, &gap.region));
        let beside = (!gap.beside.is_empty()).then(|| checked.list(&gap.beside));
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
    if let Some(map) = table.map() {
        picture::draw(&map, table.axes(), &|rule| checked.label(rule), report);
    }
}

fn write_masked(checked: &CheckedTable, rule: usize, report: &mut Report) {
    let maskers = checked.table.maskers(rule);
    let mut named = maskers[..maskers.len().min(MASKERS)].to_vec();
    named.sort_unstable();
    let how = match maskers.len() {
        1 => " always beats it".into(),
        2..=MASKERS => " beat it between them".into(),
        all => format!(", with {} more, beat it between them", all - MASKERS),
    };
    fault(
        report,
        "masked",
        &format!(
            "{} is never chosen: {}{how}",
            checked.list(&[rule]),
            checked.list(&named)
        ),
    );
    if let Some(region) = checked.table.shared([rule, maskers[0]]) {
        let (row, winner) = (checked.table.witness(&region), checked.list(&maskers[..1]));
        aside(report, &format!("such as {row}, where {winner} beats it"));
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

fn rows(checked: &CheckedTable, region: &Region) -> String {
    let constraints = Some(checked.table.constraints(region));
    (constraints.filter(|text| !text.is_empty())).unwrap_or_else(|| "every row".into())
}

fn write_witness(
    checked: &CheckedTable,
    region: &Region,
    beside: Option<String>,
    report: &mut Report,
) {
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

fn write_input(checked: &CheckedTable, report: &mut Report) {
    let CheckedTable { text, table, .. } = checked;
    if text.numbering != Numbering::Position || table.is_empty() {
        let header = table
            .header()
            .zip(text.noun())
            .filter(|_| text.numbering != Numbering::Rule);
        let header = header.map(|(header, noun)| {
            format!(
                ", under the header on {noun} {}",
                text.line_number(header.start)
            )
        });
        return report.field(
            "input",
            count(table.len(), "rule") + &header.unwrap_or_default(),
        );
    }
    for rule in 0..table.len().min(SHOWN) {
        let text = text.line_at(table.offset(rule));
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
fn write_advice(checked: &CheckedTable, gaps: &Gaps, report: &mut Report) {
    let axes = checked.table.axes();
    let is_sheet = checked.table.header().is_some() && checked.text.numbering != Numbering::Rule;
    if gaps.found.is_empty() || checked.table.is_empty() {
        return;
    }
    if is_sheet && !checked.text.has_picked_inputs && axes.len() > 1 {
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
