//! Puts the lines of a page in reading order, and finds the column of each.

use super::lines::PlacedLine;
use super::tuning::*;

/// Lines that stand close under each other, in one size of type.
struct TextBox {
    /// Their positions in the file's order, from top to bottom.
    lines: Vec<usize>,
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
    /// Its lines run on from one to the next.
    is_prose: bool,
    /// Where the columns beside it and under it end: at a gap right across them, or at wider text.
    band_bottom: f32,
    column_width: f32,
}

impl TextBox {
    /// Whether it must be read first: it stands over the other, or on its left.
    fn precedes(&self, other: &Self) -> bool {
        let is_over = self.left < other.right && other.left < self.right && self.bottom < other.top;
        // A heading in the margin goes with the text beside it, but a column is read to its foot.
        let is_column = self.is_prose || 2.0 * (self.right - self.left) > other.column_width;
        let reach = if is_column {
            other.band_bottom
        } else {
            other.bottom
        };
        is_over || (self.right <= other.left && self.top <= reach && other.top <= self.bottom)
    }
}

/// The lines in reading order, which is the file's wherever their places allow, unless it jumps about.
/// No two lines of a paragraph are more than `spacing` ems apart.
pub fn arrange(mut lines: Vec<PlacedLine>, spacing: f32) -> Vec<PlacedLine> {
    let mut boxes = boxes(&lines, spacing);
    find_columns(&mut lines, &boxes);
    if boxes.len() <= MOST_BOXES {
        find_bands(&mut boxes, &lines);
    }
    let steps = || boxes.iter().flat_map(|text| text.lines.windows(2));
    let jumps = steps().filter(|pair| pair[0] + 1 != pair[1]).count();
    if 3 * jumps > steps().count() {
        boxes.sort_by(|a, b| a.left.total_cmp(&b.left));
    } else {
        boxes.sort_by_key(|text| text.lines[0]);
    }
    let order = sorted(&boxes).into_iter().flat_map(|at| &boxes[at].lines);
    order.map(|&at| std::mem::take(&mut lines[at])).collect()
}

fn boxes(lines: &[PlacedLine], spacing: f32) -> Vec<TextBox> {
    let mut downward: Vec<usize> = (0..lines.len()).collect();
    downward.sort_by(|&a, &b| lines[a].baseline.total_cmp(&lines[b].baseline));
    let mut boxes: Vec<TextBox> = Vec::new();
    let mut box_of = vec![0; lines.len()];
    for (seen, &at) in downward.iter().enumerate() {
        let line = &lines[at];
        let is_over = |&other: &usize| {
            let above = &lines[other];
            let is_next = other + 1 == at;
            let is_near = line.drop_from(above) < spacing
                && line.has_size(above.size)
                && (is_next || (line.left - above.left).abs() < DEEPEST_INDENT * line.size);
            boxes[box_of[other]].lines.last() == Some(&other)
                && line.overlaps(above)
                && line.is_row == above.is_row
                && if line.is_row { is_next } else { is_near }
        };
        match downward[..seen]
            .iter()
            .rev()
            .take(NEIGHBOURS)
            .copied()
            .find(is_over)
        {
            Some(above) => {
                box_of[at] = box_of[above];
                let text = &mut boxes[box_of[at]];
                text.lines.push(at);
                (text.left, text.right) = (text.left.min(line.left), text.right.max(line.right));
                (text.bottom, text.band_bottom) = (line.baseline, line.baseline);
                text.is_prose |= lines[above].wraps_to(line);
            }
            None => {
                box_of[at] = boxes.len();
                let top = line.baseline - SAME_LINE * line.size;
                boxes.push(TextBox {
                    lines: vec![at],
                    left: line.left,
                    right: line.right,
                    top,
                    bottom: line.baseline,
                    is_prose: false,
                    band_bottom: line.baseline,
                    column_width: 0.0,
                });
            }
        }
    }
    boxes
}

/// Sets the `band_bottom` and the `column_width` of some boxes, which are in order from the top.
fn find_bands(boxes: &mut [TextBox], lines: &[PlacedLine]) {
    for at in 0..boxes.len() {
        let (left, size) = (boxes[at].left, lines[boxes[at].lines[0]].size);
        let mut bottom = boxes[at].bottom;
        for other in boxes.iter().filter(|other| other.bottom > boxes[at].bottom) {
            let spans = other.left < left - DEEPEST_INDENT * size && other.right > left;
            if spans || other.top > bottom + BAND_GAP * size {
                break;
            }
            bottom = bottom.max(other.bottom);
        }
        let column = &lines[boxes[at].lines[0]].column;
        boxes[at].band_bottom = bottom;
        boxes[at].column_width = (column.end - column.start).max(PROSE_LENGTH as f32 * size / 2.0);
    }
}

/// The boxes in their own order, except that each comes after all that must precede it.
fn sorted(boxes: &[TextBox]) -> Vec<usize> {
    if boxes.len() > MOST_BOXES {
        return (0..boxes.len()).collect();
    }
    let (mut order, mut is_seen) = (Vec::new(), vec![false; boxes.len()]);
    let mut path: Vec<usize> = Vec::new();
    loop {
        let is_due = |&at: &usize| {
            !is_seen[at]
                && path
                    .last()
                    .is_none_or(|&last| boxes[at].precedes(&boxes[last]))
        };
        if let Some(next) = (0..boxes.len()).find(is_due) {
            is_seen[next] = true;
            path.push(next);
        } else if let Some(ready) = path.pop() {
            order.push(ready);
        } else {
            return order;
        }
    }
}

/// Sets where each line's column starts and ends. Text may flow round a figure, so the lines nearby
/// count most; a box of short lines takes its width from the other boxes at its margin.
fn find_columns(lines: &mut [PlacedLine], boxes: &[TextBox]) {
    let wraps = |pair: &[usize]| lines[pair[0]].wraps_to(&lines[pair[1]]);
    let filled: Vec<&TextBox> = boxes
        .iter()
        .filter(|text| text.is_prose)
        .take(MOST_BOXES)
        .collect();
    let mut columns = Vec::with_capacity(lines.len());
    for text in boxes {
        let size = lines[text.lines[0]].size;
        let reach = DEEPEST_INDENT * size;
        let at_margin = || {
            filled
                .iter()
                .filter(|other| (other.left - text.left).abs() < reach)
        };
        let distance = |other: &&&TextBox| {
            let apart = (other.top - text.bottom).max(text.top - other.bottom);
            (!lines[other.lines[0]].has_size(size), apart as i32)
        };
        let model = at_margin().min_by_key(distance).map_or(text, |model| model);
        let alike = at_margin().filter(|other| lines[other.lines[0]].has_size(size));
        let margin = alike.map(|other| other.left).fold(text.left, f32::min);
        for (row, &at) in text.lines.iter().enumerate() {
            let line = &lines[at];
            let near =
                &text.lines[row.saturating_sub(2 * QUORUM)..text.lines.len().min(row + 2 * QUORUM)];
            let rights = || near.iter().map(|&other| lines[other].right);
            let is_justified = line.is_prose()
                && rights()
                    .filter(|right| (right - line.right).abs() < ALIGNED * size / 2.0)
                    .count()
                    >= QUORUM;
            let right = match near.windows(2).any(wraps) {
                _ if is_justified => line.right,
                true => rights().fold(line.right, f32::max),
                false => text.right.max(model.right),
            };
            let lefts = near.iter().map(|&other| lines[other].left).chain([margin]);
            let left = lefts
                .filter(|&left| left > line.left - reach)
                .fold(line.left, f32::min);
            columns.push((
                at,
                if line.left > margin + reach && near.len() < QUORUM {
                    margin
                } else {
                    left
                }..right,
            ));
        }
    }
    columns
        .into_iter()
        .for_each(|(at, column)| lines[at].column = column);
}
