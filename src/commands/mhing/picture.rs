//! The nearest winning hand, drawn as tiles.

use crate::report::{Line, Report, Role};
use crate::solvers::mhing::{Card, Notation, Origin, Plan};

/// The top edge, the faces, the bottom edge, and the marks underneath.
type Strip = [Line; 4];

/// Draws the groups side by side, in as few and as even rows as fit.
pub(super) fn draw(plan: &Plan, notation: Notation, report: &mut Report) {
    let widest = plan
        .groups
        .iter()
        .map(|group| width(group))
        .max()
        .unwrap_or(1);
    let rows = plan
        .groups
        .len()
        .div_ceil((report.width() + 1) / (widest + 1));
    let fits = plan
        .groups
        .iter()
        .map(|group| width(group) + 1)
        .sum::<usize>()
        <= report.width() + 1;
    for groups in plan
        .groups
        .chunks(plan.groups.len().div_ceil(if fits { 1 } else { rows }))
    {
        let mut strip = Strip::default();
        groups
            .iter()
            .for_each(|group| add_group(&mut strip, group, notation));
        strip
            .into_iter()
            .filter(|line| line.width() > 0)
            .for_each(|line| report.add(line));
    }
    let keys = [
        (Origin::Drawn, "+ to draw"),
        (Origin::Joker, "= a joker's card"),
    ];
    let is_used =
        |(origin, _): &(Origin, &str)| plan.groups.iter().flatten().any(|card| card.1 == *origin);
    let legend: Vec<&str> = keys
        .into_iter()
        .filter(is_used)
        .map(|(_, key)| key)
        .collect();
    if !legend.is_empty() {
        report.paragraph(Role::Dim, legend.join("   "));
    }
}

fn width(group: &[(Card, Origin)]) -> usize {
    3 * group.len() + 1
}

fn add_group(
    [top, faces, bottom, marks]: &mut Strip,
    group: &[(Card, Origin)],
    notation: Notation,
) {
    let gap = if top.width() == 0 { "" } else { " " };
    let edge = |joint| vec!["──"; group.len()].join(joint);
    top.push(Role::Dim, format_args!("{gap}┌{}┐", edge("┬")));
    bottom.push(Role::Dim, format_args!("{gap}└{}┘", edge("┴")));
    faces.push(Role::Dim, gap);
    for &(card, origin) in group {
        let (role, mark) = match origin {
            Origin::Held => (Role::Strong, String::new()),
            Origin::Joker => (Role::Accent, format!("={}", card.name(notation))),
            Origin::Drawn => (Role::Good, " +".to_string()),
        };
        if !mark.is_empty() {
            let padding = " ".repeat(faces.width() - marks.width());
            marks.push(Role::Plain, padding).push(role, mark);
        }
        faces
            .push(Role::Dim, "│")
            .push(role, origin.shown(card).name(notation));
    }
    faces.push(Role::Dim, "│");
}
