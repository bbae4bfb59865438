//! Draws an expression as a tree, in a report or as SVG.

use crate::layout::Expression;
use crate::report::{Line, Report, Role, elide};
use crate::svg::{Colour, Font, Paint, Path, Point, Svg};

const MAX_LINES: usize = 60;

/// A picture shows whole levels of the tree, as many as these limits allow.
const MAX_NODES: usize = 600;
const MAX_LEVELS: usize = 100;

const LEVEL_HEIGHT: f64 = 58.0;
const NODE_HEIGHT: f64 = 32.0;
const GAP: f64 = 12.0;

fn role(operands: &[usize]) -> Role {
    if operands.is_empty() {
        Role::Number
    } else {
        Role::Word
    }
}

/// Adds each value's tree to `report`, an operand a line.
pub fn outline(expression: &Expression, report: &mut Report) {
    let roots = expression.roots().iter().rev();
    let mut pending: Vec<_> = roots.map(|&root| (root, String::new(), ("", ""))).collect();
    for drawn in 0.. {
        let Some((node, margin, (branch, below))) = pending.pop() else {
            return;
        };
        let (label, operands) = expression.node(node);
        let line = Line::of(Role::Dim, format_args!("{margin}{branch}"));
        let room = report.width().saturating_sub(line.width());
        if drawn == MAX_LINES || room < 6 {
            return report.add(line.with(Role::Dim, "…"));
        }
        report.add(line.with(role(operands), elide(label, room)));
        for (index, &operand) in operands.iter().rev().enumerate() {
            let lines = match index {
                0 => ("└─ ", "   "),
                _ => ("├─ ", "│  "),
            };
            pending.push((operand, format!("{margin}{below}"), lines));
        }
    }
}

/// Each value's tree, with its root at the top.
pub fn picture(expression: &Expression) -> Svg {
    let mut layout = TreeLayout {
        expression,
        levels: levels_that_fit(expression),
        nodes: Vec::new(),
        edges: Path::default(),
        width: 0.0,
    };
    for &root in expression.roots() {
        layout.place(root, 0);
    }
    let height = layout.levels.saturating_sub(1) as f64 * LEVEL_HEIGHT + NODE_HEIGHT;
    let mut svg = Svg::new(layout.width, height);
    svg.path(
        &layout.edges,
        Paint::stroke(Colour::Muted, 1.5).opacity(0.6),
    );
    for ((x, y), label, colour) in layout.nodes {
        let size = (node_width(&label), NODE_HEIGHT);
        let (corner, radius) = ((x - size.0 / 2.0, y - size.1 / 2.0), size.1 / 2.0);
        let paint = Paint::fill(colour).opacity(0.12).outlined(colour, 1.5);
        svg.rect(corner, size, radius, paint);
        svg.text((x, y), label, font(Colour::Ink));
    }
    svg
}

fn levels_that_fit(expression: &Expression) -> usize {
    let (mut level, mut nodes) = (expression.roots().to_vec(), 0);
    for levels in 0..MAX_LEVELS {
        nodes += level.len();
        if level.is_empty() || nodes > MAX_NODES {
            return levels;
        }
        let operands = level.iter().flat_map(|&node| expression.node(node).1);
        level = operands.copied().collect();
    }
    MAX_LEVELS
}

fn font(colour: Colour) -> Font {
    Font::new(15.0, colour).mono().centred()
}

fn node_width(label: &str) -> f64 {
    (font(Colour::Ink).width(label) + 20.0).max(NODE_HEIGHT)
}

struct TreeLayout<'a> {
    expression: &'a Expression<'a>,
    levels: usize,
    nodes: Vec<(Point, String, Colour)>,
    edges: Path,
    /// How far to the right the nodes so far reach.
    width: f64,
}

impl TreeLayout<'_> {
    /// Places a node's tree to the right of all that is placed, and returns the node's centre.
    fn place(&mut self, node: usize, level: usize) -> Point {
        let (label, operands) = self.expression.node(node);
        let is_cut = level + 1 >= self.levels && !operands.is_empty();
        let (label, colour, operands) = match is_cut {
            true => ("…".into(), Colour::Muted, &[][..]),
            false => (elide(label, 24), role(operands).into(), operands),
        };
        let half = (node_width(&label) + GAP) / 2.0;
        let leftmost = self.width + half;
        let below = operands.iter().map(|&node| self.place(node, level + 1));
        let below: Vec<Point> = below.collect();
        let mean = below.iter().map(|point| point.0).sum::<f64>() / below.len().max(1) as f64;
        let (x, y) = (
            mean.max(leftmost),
            level as f64 * LEVEL_HEIGHT + NODE_HEIGHT / 2.0,
        );
        let (top, bend) = (y + NODE_HEIGHT / 2.0, y + LEVEL_HEIGHT / 2.0);
        for (to_x, to_y) in below {
            let end = (to_x, to_y - NODE_HEIGHT / 2.0);
            (self.edges.move_to((x, top))).curve_to((x, bend), (to_x, bend), end);
        }
        self.width = self.width.max(x + half);
        self.nodes.push(((x, y), label.into_owned(), colour));
        (x, y)
    }
}
