//! Why no layout removes fewer wires.

use std::cmp::Reverse;

use super::{listed, room};
use crate::diagnostic::{Result, count};
use crate::report::{Line, Report, Role};
use crate::solvers::circle::{self, Layout, Prices, Wire};
use crate::value::Context;

/// How many wires have their crossings listed, and how many groups their proof.
const WIRES_SHOWN: usize = 20;
const GROUPS_SHOWN: usize = 3;

pub(super) fn explain(
    wires: &[Wire],
    layout: &Layout,
    report: &mut Report,
    context: &Context,
) -> Result<()> {
    context.charge_items(wires.len())?;
    crossings(wires, report);
    let mut groups: Vec<_> = layout.components.iter().collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    let losses = |group: &[usize]| {
        group
            .iter()
            .filter(|&&at| layout.sides[at].is_none())
            .count()
    };
    if groups.is_empty() {
        report.heading("Why nothing need go");
        report.paragraph(
            Role::Plain,
            "The crossings form no odd cycle, so wires that cross can always take opposite sides.",
        );
    }
    for group in groups.iter().take(GROUPS_SHOWN) {
        let mut members: Vec<_> = group.iter().map(|&position| wires[position]).collect();
        members.sort_unstable();
        prove(
            &members,
            losses(group),
            members.len() == wires.len(),
            report,
            context,
        )?;
    }
    if let Some(rest @ [_, ..]) = groups.get(GROUPS_SHOWN..) {
        let lost: usize = rest.iter().map(|group| losses(group)).sum();
        let rest = count(rest.len(), "smaller group");
        report.heading(format_args!("{lost} more must go from {rest}"));
    }
    report.gap();
    report.field("wires", wires.len());
    report.field("groups", groups.len());
    report.field("states", format_args!("{} swept", layout.counters.states));
    report.field(
        "passes",
        format_args!("{} over one side", layout.counters.passes),
    );
    report.field("branches", layout.counters.branches);
    report.suggest(
        "circle $ans.input --proof ring.proof",
        "writes a proof that a program can check",
    );
    Ok(())
}

fn crossings(wires: &[Wire], report: &mut Report) {
    let mut distinct = wires.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    let shown = &distinct[..distinct.len().min(WIRES_SHOWN)];
    let Some(indent) = shown.iter().map(|wire| wire.to_string().len()).max() else {
        return;
    };
    report.heading("Who crosses whom");
    for &wire in shown {
        let lead = Line::of(Role::Accent, format_args!("{:indent$}", wire.to_string()))
            .with(Role::Dim, " × ");
        let crossed = distinct.iter().filter(|other| other.crosses(wire));
        let cells = room(report, 1).saturating_sub(indent);
        report.hanging(lead, Role::Plain, listed(crossed, cells));
    }
    if distinct.len() > shown.len() {
        report.paragraph(
            Role::Dim,
            format_args!("… {} more", distinct.len() - shown.len()),
        );
    }
}

/// Shows why a group of wires linked by crossings must lose `removed` of them.
fn prove(
    group: &[Wire],
    removed: usize,
    is_all: bool,
    report: &mut Report,
    context: &Context,
) -> Result<()> {
    if is_all {
        report.heading(format_args!("Why {removed} must go"));
    } else {
        report.heading(format_args!(
            "Why {removed} must go from a group of {}",
            group.len()
        ));
        report.field("group", listed(group.iter(), room(report, 2)));
    }
    let cycle = context.search(|poll| circle::odd_cycle(group, poll))?;
    report.field("odd cycle", listed(cycle.iter(), room(report, 2)));
    report.field(
        "",
        "Each crosses the next, and the last the first, so two sides cannot hold them all.",
    );

    let kept = group.len() - removed;
    let prices = context.search(|poll| circle::prices(group, kept, poll))?;
    bound(
        &prices,
        if prices.most_kept() == kept { 12 } else { 2 },
        report,
    );
    let (all, most) = (group.len(), prices.most_kept().min(group.len()));
    let conclusion = match most - kept {
        0 => format!("So at most {kept} of {all} stay, as in this layout."),
        _ if removed == 1 => format!("It allows {most} of {all}, but the odd cycle leaves {kept}."),
        _ => format!(
            "It allows {most} of {all}. A search shows that only {kept} can stay; `--proof FILE` writes it out."
        ),
    };
    report.field("", conclusion);
    Ok(())
}

/// Shows a bound, with up to `lines` lines of its prices.
fn bound(prices: &Prices, lines: usize, report: &mut Report) {
    // The denominators all divide a power of ten, so these print exactly.
    let amount = |parts: u64| parts as f64 / prices.denominator as f64;
    let (side, total) = (amount(prices.one_side), amount(prices.total()));
    let sum = amount(2 * prices.one_side + prices.total());
    if prices.priced.is_empty() {
        report.field(
            "bound",
            format_args!("One side holds at most {side}, and 2 × {side} = {sum}."),
        );
        return;
    }
    let priced = prices
        .priced
        .iter()
        .map(|&(wire, price)| format!("{wire}:{}", amount(price)));
    report.field("prices", listed(priced, room(report, lines)));
    report.field(
        "bound",
        format_args!(
            "If a wire counts for less by its price, one side holds at most {side}. \
             Two sides, with the prices added back, hold at most 2 × {side} + {total} = {sum}."
        ),
    );
}
