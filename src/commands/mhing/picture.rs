//! The nearest winning hand, drawn as tiles.

use crate::report::{Line, Report, Role};
use crate::solvers::mhing::{Card, Notation, Origin, Plan};

/// The top edge, the faces, the bottom edge, and the marks underneath.
type TileRow = [Line; 4];

/// Draws the groups side by side, starting a new row where they would not fit.
pub(super) fn draw(plan: &Plan, notation: Notation, report: &mut Report) {
    let mut rows = vec![TileRow::default()];
    for group in &plan.groups {
        let last = rows.len() - 1;
        let fits = rows[last][0].width() + 3 * group.len() + 2 <= report.width();
        let row = if fits {
            &mut rows[last]
        } else {
            rows.push_mut(TileRow::default())
        };
        add_group(row, group, notation);
    }
    for line in rows.into_iter().flatten().filter(|line| line.width() > 0) {
        report.add(line);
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

fn add_group(
    [top, faces, bottom, marks]: &mut TileRow,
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
