//! The `circle` command.

mod arguments;
mod explain;
mod picture;
mod svg;

use super::{Action, Arguments, Command, Field, Flag, Search, Solution};
use crate::diagnostic::{Diagnostic, Result};
use crate::report::{Report, elide};
use crate::solvers::circle::{self, Bounds, Layout, MAX_WIRES, Side, Wire};
use crate::solvers::{Poll, Stopped};
use crate::svg::Svg;
use crate::value::{Context, List, Value};

pub(super) static COMMAND: Command = Command {
    name: "circle",
    usage: "WIRES",
    summary: "Finds the fewest wires to remove from a ring so that none cross.",
    doc: "Each wire joins two numbered points on a ring, and runs inside or outside it. Two wires \
          cross if they are on the same side and their four ends differ and interleave.\n\n\
          Write the wires as `0-3 2-5`, as `[[0 3] [2 5]]`, or in a file with two numbers a line. \
          `{0,2} {3,5} 6` gives the first ends, the second ends and the number of points. A \
          repeated wire counts each time. A text or a file may also be in dot-bracket notation, as \
          `\"((..[[..))..]]\"` is.",
    flags: &[
        Flag::RANDOM,
        Flag {
            name: "size",
            value: "WIRES",
            doc: "How many wires `--random` makes; 8 at first.",
        },
        Flag {
            name: "proof",
            value: "FILE",
            doc: "Writes a proof of the answer that a short program can check.",
        },
    ],
    fields: &[
        Field {
            name: "inside",
            doc: "The wires that run inside, each as `[a b]` with a < b.",
        },
        Field {
            name: "outside",
            doc: "The wires that run outside.",
        },
        Field {
            name: "removed",
            doc: "The wires that are removed.",
        },
        Field {
            name: "brackets",
            doc: "The layout in dot-bracket notation, with `()` inside and `[]` outside; `null` if it has no such form.",
        },
    ],
    examples: &[
        ("circle 0-3 2-5 4-1", "1"),
        ("circle {0,1} {2,3} 4", "0"),
        ("(circle 0-3 0-3 2-5 2-5 4-1) .removed", "[[1 4]]"),
        ("(circle \"((.[[.{.)).]].}\") .brackets", "((.[[...)).]].."),
    ],
    action: Action::Solve(read),
};

/// The fields that list wires, and the wires that each lists.
const PLACES: [(&str, Option<Side>); 3] = [
    ("inside", Some(Side::Inside)),
    ("outside", Some(Side::Outside)),
    ("removed", None),
];

fn read(arguments: &Arguments, context: &Context) -> Result<Search> {
    let random = arguments.random(8, MAX_WIRES)?;
    let (given, structure) = match random {
        Some(_) => Default::default(),
        None => arguments::wires(arguments, context)?,
    };
    let proof_file = arguments.output_path("proof")?;
    Ok(Box::new(move |context| {
        let count = random.map_or(given.len(), |(_, size)| size);
        context.charge_items(count)?;
        let wires = random.map_or(given, |(seed, size)| circle::random(seed, size));
        let mut layout = match proof_file {
            None => search(context, |poll| circle::solve(&wires, poll))?,
            Some((path, span)) => {
                let (layout, proof) = search(context, |poll| circle::prove(&wires, poll))?;
                let written = context.host.write_as(&path, &proof, "proof");
                written.map_err(|error| error.at(span))?;
                layout
            }
        };
        if structure.is_some() {
            layout.prefer_inside(&wires);
        }
        Ok(Box::new(CircleSolution {
            wires,
            structure,
            layout,
            is_random: random.is_some(),
        }))
    }))
}

/// Runs a search, and tells its own limit apart from a timeout.
fn search<T>(
    context: &Context,
    run: impl FnOnce(Poll<Bounds>) -> Result<T, Stopped<Bounds>>,
) -> Result<T> {
    let outcome = context.search(|poll| match run(poll) {
        Err(Stopped(bounds)) if bounds.too_deep => Ok(Err(bounds)),
        outcome => outcome.map(Ok),
    })?;
    outcome.map_err(|bounds| {
        Diagnostic::limit("the search is past its limit of 1,000 open branches, or 1 GB for them")
            .help(format_args!("known so far: {bounds}"))
    })
}

struct CircleSolution {
    wires: Vec<Wire>,
    /// The input, if it was in dot-bracket notation.
    structure: Option<String>,
    layout: Layout,
    is_random: bool,
}

impl CircleSolution {
    /// The layout in dot-bracket notation, unless it has none or that would be nearly all dots.
    fn brackets(&self) -> Option<String> {
        let points = self
            .wires
            .iter()
            .map(|wire| wire.ends()[1] + 1)
            .max()
            .unwrap_or(0);
        let length = match &self.structure {
            Some(text) => text.len(),
            None if points <= 10_000 + 20 * self.wires.len() as u64 => points as usize,
            None => return None,
        };
        circle::write_brackets(&self.wires, &self.layout.sides, length)
    }

    /// The wires on one side, or the removed ones, in order.
    fn placed(&self, place: Option<Side>) -> Vec<Wire> {
        let all = self.wires.iter().zip(&self.layout.sides);
        let mut wires: Vec<_> = all
            .filter_map(|(wire, side)| (*side == place).then_some(*wire))
            .collect();
        wires.sort_unstable();
        wires
    }
}

impl Solution for CircleSolution {
    fn field(&mut self, name: &str, context: &Context) -> Result<Value> {
        if name == "answer" {
            return Ok(self.layout.removed().into());
        }
        context.charge_items(self.wires.len())?;
        match (name, &self.structure) {
            ("brackets", _) => return Ok(self.brackets().map_or(Value::Null, Value::from)),
            ("input", Some(text)) => return Ok(text.as_str().into()),
            _ => {}
        }
        let place = PLACES.iter().find(|place| place.0 == name);
        let wires = place.map_or_else(|| self.wires.clone(), |place| self.placed(place.1));
        let pair = |wire: Wire| List::from(wire.ends().map(u64::cast_signed).to_vec());
        Ok(wires.into_iter().map(pair).collect())
    }

    fn evidence(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        context.charge_items(self.wires.len())?;
        if self.is_random {
            report.field("input", listed(self.wires.iter(), room(report, 3)));
        }
        let placed = PLACES.map(|place| self.placed(place.1));
        for ((name, _), wires) in PLACES.iter().zip(&placed) {
            report.field(name, listed(wires.iter(), room(report, 3)));
        }
        if self.structure.is_some()
            && let Some(brackets) = self.brackets()
        {
            report.field("brackets", elide(&brackets, room(report, 3)));
        }
        if picture::draw(&placed, report) {
            report.suggest(
                "explain circle $ans.input",
                "shows why no layout keeps more",
            );
        } else {
            report.suggest("circle $ans.input --svg ring.svg", "draws the ring");
        }
        Ok(())
    }

    fn picture(&mut self, context: &Context) -> Result<Svg> {
        context.charge_items(self.wires.len())?;
        Ok(svg::draw(&PLACES.map(|place| self.placed(place.1))))
    }

    fn explain(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        explain::explain(&self.wires, &self.layout, report, context)
    }
}

/// About how many cells there are in some lines beside a label.
fn room(report: &Report, lines: usize) -> usize {
    lines * (report.width() - 16)
}

/// As many items as fit in `cells`, and how many more there are.
fn listed(mut items: impl Iterator<Item = impl ToString>, cells: usize) -> String {
    const TAIL: usize = "… 999 more".len();
    let mut text = items
        .next()
        .map_or("none".into(), |first| first.to_string());
    while let Some(item) = items.next() {
        if text.len() + TAIL > cells {
            return match items.count() {
                0 => format!("{text} {}", item.to_string()),
                rest => format!("{text} … {} more", rest + 1),
            };
        }
        text.extend([" ", &item.to_string()]);
    }
    text
}
