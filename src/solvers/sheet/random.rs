//! Made-up prose, set in columns.

use crate::solvers::Seeded;

const OPENINGS: &[&str] = &[
    "The",
    "One",
    "Each",
    "That",
    "No",
    "At dawn, the",
    "By winter, one",
];
const QUALITIES: &[&str] = &[
    "",
    "",
    "old ",
    "silent ",
    "far-off ",
    "curious ",
    "half-built ",
    "punctual ",
];
const THINGS: &[&str] = &[
    "clock",
    "weaver",
    "map",
    "telescope",
    "barge",
    "printer",
    "stone",
    "astronomer",
    "kiln",
    "courier",
];
const DEEDS: &[&str] = &[
    "met",
    "outlasted",
    "drew",
    "puzzled",
    "found",
    "resembled",
    "woke",
    "accompanied",
];
const ENDINGS: &[&str] = &[
    "",
    "",
    " again",
    " in the square",
    " before the fair",
    " without a word",
];

/// `count` lines of paragraphs, at most `width` cells wide, with an empty line after each paragraph.
pub fn prose(seeded: &mut Seeded, count: usize, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    while lines.len() < count {
        let mut line = String::new();
        for _ in 0..2 + seeded.below(4) {
            for word in sentence(seeded).split(' ') {
                if line.len() + 1 + word.len() > width {
                    lines.push(std::mem::take(&mut line));
                } else if !line.is_empty() {
                    line.push(' ');
                }
                line.push_str(word);
            }
        }
        lines.extend([line, String::new()]);
    }
    lines.truncate(count);
    lines
}

fn sentence(seeded: &mut Seeded) -> String {
    let [
        opening,
        quality,
        subject,
        deed,
        other_quality,
        object,
        ending,
    ] = [
        OPENINGS, QUALITIES, THINGS, DEEDS, QUALITIES, THINGS, ENDINGS,
    ]
    .map(|choices| choices[seeded.below(choices.len())]);
    format!("{opening} {quality}{subject} {deed} the {other_quality}{object}{ending}.")
}

/// Sets `lines` in `columns` columns that start `pitch` cells apart.
pub fn side_by_side(lines: &[String], columns: usize, pitch: usize) -> String {
    let rows = lines.len().div_ceil(columns);
    let mut page = String::new();
    for row in 0..rows {
        let cells = lines[row..]
            .iter()
            .step_by(rows)
            .map(|line| format!("{line:pitch$}"));
        page.push_str(cells.collect::<String>().trim_end());
        page.push('\n');
    }
    page
}
