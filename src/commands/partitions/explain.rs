//! The reasoning behind a verdict, and the counters.

use super::CheckedTable;
use super::evidence::{SHOWN, brief};
use super::source::Numbering;
use crate::diagnostic::count;
use crate::report::{Report, Role};
use crate::solvers::partitions::{Gaps, Verdict};

pub fn write(checked: &CheckedTable, name: &str, gaps: &Gaps, report: &mut Report) {
    let CheckedTable { table, check, .. } = checked;
    let axes = table.axes();
    if !axes.is_empty() {
        report.heading("Cells");
        let cells = axes.iter().take(SHOWN);
        let cells = cells.map(|axis| format!("{} into {}", axis.name(), axis.cells()));
        let others = if axes.len() > SHOWN {
            ", and so on"
        } else {
            ""
        };
        let text = format!(
            "The values that the rules name cut {}{others}. Rows in the same cell of every \
             column fit the same rules, so it is enough to count cells.",
            cells.collect::<Vec<_>>().join(", ")
        );
        report.paragraph(Role::Plain, brief(&text, report));
    }
    let subject = if name.is_empty() {
        String::new()
    } else {
        format!("{} is ", brief(name, report))
    };
    report.heading(format_args!("Why {subject}{}", check.verdict));
    let (reason, culprits) = reason(checked);
    report.paragraph(Role::Plain, reason);
    for &rule in culprits {
        let text = match table.shared([rule; 2]) {
            _ if checked.text.numbering != Numbering::Rule => {
                checked.text.line_at(table.offset(rule)).into()
            }
            region => region
                .map(|region| table.constraints(&region))
                .unwrap_or_default(),
        };
        report.field(&checked.list(&[rule]), brief(&text, report));
    }
    report.gap();
    let pairs = table.len() * table.len().saturating_sub(1) / 2;
    let compared = check.overlaps.compared;
    report.field("pairs", format_args!("{compared} compared, of {pairs}"));
    let cuts = count(check.overlaps.planes as usize, "cut");
    report.field("division", format_args!("{cuts} to keep pairs apart"));
    let windows = count(gaps.windows as usize, "window");
    report.field("search", format_args!("{windows} examined for gaps"));
}

/// Why the verdict holds, and the partitions to show with that.
fn reason(checked: &CheckedTable) -> (String, &[usize]) {
    let check = &checked.check;
    let Some(volume) = &check.volume else {
        let (reason, culprits): (_, &[usize]) = match check.verdict {
            Verdict::Empty => (
                "In one column, no value of the domain passes this rule:",
                &check.empty[..1],
            ),
            Verdict::Overlap => (
                "No rule is empty, but these two have a cell in common in every column:",
                &check.overlaps.pairs[0],
            ),
            Verdict::Masked => (
                "Every row of this rule also fits a rule that beats it:",
                &check.masked[..1],
            ),
            Verdict::Incomplete => (
                "The policy allows these overlaps, but splitting the domain leaves a part that no rule meets.",
                &[],
            ),
            _ if checked.table.allows_gaps() => (
                "The rules break no demand of the policy, and a row need not fit any of them.",
                &[],
            ),
            _ => (
                "The policy allows these overlaps, and splitting the domain leaves no part that the rules do not cover.",
                &[],
            ),
        };
        return (reason.into(), culprits);
    };
    let outcome = match check.verdict {
        Verdict::Ok => format!("all {}", volume.whole),
        _ => format!("only {} of the {}", volume.covered, volume.whole),
    };
    let reason = "No rule is empty and no two overlap, so their volumes add up";
    (
        format!("{reason}. Together they hold {outcome} combinations of cells."),
        &[],
    )
}
