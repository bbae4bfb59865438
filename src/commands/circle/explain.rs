//! Why no layout removes fewer wires.

use crate::value::Context;
use std::cmp::Reverse;

use super::{listed, room};
use crate::diagnostic::{Result, count};
use crate::report::{Line, Report, Role};
use crate::solvers::circle::{self, Layout, Prices, Wire};

/// How many wires have their crossings listed, and how many knots their proof.
const WIRES_SHOWN: usize = 20;
const KNOTS_SHOWN: usize = 3;

pub(super) fn explain(
    wires: &[Wire],
    layout: &Layout,
    report: &mut Report,
    context: &Context,
) -> Result<()> {
    context.charge_items(wires.len())?;
    crossings(wires, report);
    let mut knots: Vec<_> = layout.knots.iter().collect();
    knots.sort_by_key(|knot| Reverse(knot.len()));
    let losses = |knot: &[usize]| {
        knot.iter()
            .filter(|&&at| layout.sides[at].is_none())
            .count()
    };
    if knots.is_empty() {
        report.heading("Why nothing need go");
        report.paragraph(
            Role::Plain,
            "The crossings form no odd cycle, so wires that cross can always take opposite sides.",
        );
    }
    for knot in knots.iter().take(KNOTS_SHOWN) {
        let mut members: Vec<_> = knot.iter().map(|&position| wires[position]).collect();
        members.sort_unstable();
        prove(
            &members,
            losses(knot),
            members.len() == wires.len(),
            report,
            context,
        )?;
    }
    if let Some(rest @ [_, ..]) = knots.get(KNOTS_SHOWN..) {
        let lost: usize = rest.iter().map(|knot| losses(knot)).sum();
        let rest = count(rest.len(), "smaller knot");
        report.heading(format_args!("{lost} more must go from {rest}"));
    }
    report.gap();
    report.field("wires", wires.len());
    report.field("knots", knots.len());
    report.field("states", format_args!("{} swept", layout.counters.states));
    report.field(
        "passes",
        format_args!("{} over one side", layout.counters.passes),
    );
    report.field("branches", layout.counters.branches);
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

/// Shows why a knot, a group of wires linked by crossings, must lose `removed` of them.
fn prove(
    knot: &[Wire],
    removed: usize,
    is_all: bool,
    report: &mut Report,
    context: &Context,
) -> Result<()> {
    if is_all {
        report.heading(format_args!("Why {removed} must go"));
    } else {
        report.heading(format_args!(
            "Why {removed} must go from a knot of {}",
            knot.len()
        ));
        report.field("knot", listed(knot.iter(), room(report, 2)));
    }
    let cycle = context.search(|poll| circle::odd_cycle(knot, poll))?;
    report.field("odd cycle", listed(cycle.iter(), room(report, 2)));
    report.field(
        "",
        "Each crosses the next, and the last the first, so two sides cannot hold them all.",
    );

    let kept = knot.len() - removed;
    let prices = context.search(|poll| circle::prices(knot, kept, poll))?;
    bound(
        &prices,
        if prices.most_kept() == kept { 12 } else { 2 },
        report,
    );
    let (all, most) = (knot.len(), prices.most_kept().min(knot.len()));
    let conclusion = match most - kept {
        0 => format!("So at most {kept} of {all} stay, as in this layout."),
        _ if removed == 1 => format!("It allows {most} of {all}, but the odd cycle leaves {kept}."),
        _ => format!(
            "It allows {most} of {all}. An exhaustive search shows that only {kept} can stay."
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
