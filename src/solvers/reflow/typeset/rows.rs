//! Gathers the spans of a page into rows, and cuts those that cross a gutter.

use super::tuning::*;
use crate::solvers::pdf::TextSpan;

/// The spans of each line from left to right, and whether it was cut from the line before it.
pub fn of_columns<'a>(spans: impl Iterator<Item = TextSpan<'a>>) -> Vec<(Vec<TextSpan<'a>>, bool)> {
    let mut rows = rows(spans);
    mend(&mut rows);
    let margins = inner_margins(&rows);
    let is_gutter = |left: &TextSpan, right: &TextSpan| {
        let is_at =
            |&margin: &f32| left.right < margin && right.left > margin - ALIGNED * right.size;
        gap(left, right) > NARROWEST_GUTTER && margins.iter().any(is_at)
    };
    let parts = rows.iter().flat_map(|row| {
        row.chunk_by(|left, right| !is_gutter(left, right))
            .enumerate()
    });
    parts.map(|(at, spans)| (spans.to_vec(), at > 0)).collect()
}

/// The runs of spans that the file draws one after another along a baseline.
fn rows<'a>(spans: impl Iterator<Item = TextSpan<'a>>) -> Vec<Vec<TextSpan<'a>>> {
    let mut rows: Vec<Vec<TextSpan>> = Vec::new();
    let mut main: Option<TextSpan> = None;
    for span in spans {
        match (rows.last_mut(), &mut main) {
            (Some(row), Some(main)) if goes_on(main, &row[row.len() - 1], &span) => {
                row.push(span);
                if span.text.len() > main.text.len() {
                    *main = span;
                }
            }
            _ => {
                rows.push(vec![span]);
                main = Some(span);
            }
        }
    }
    rows
}

/// Whether `next` goes on from `last`, in a row whose baseline is that of `main`.
fn goes_on(main: &TextSpan, last: &TextSpan, next: &TextSpan) -> bool {
    let (small, large) = (main.size.min(next.size), main.size.max(next.size));
    let (rise, gap) = (main.baseline - next.baseline, gap(last, next));
    let touches = gap.abs() < WIDE_GAP;
    if main.size > DROP_CAPITAL * next.size && main.text.trim().chars().count() == 1 {
        return touches && (-small..large).contains(&rise);
    }
    // A tall sign in a formula hangs from well above the line, and stacked figures step back.
    let is_sign =
        touches && main.text.len().min(next.text.len()) <= 4 && large < DROP_CAPITAL * small;
    let reach = if is_sign {
        large
    } else {
        SAME_LINE * large.min(DROP_CAPITAL * small)
    };
    rise.abs() < reach && gap > -WIDEST_SPACE
}

/// Joins the rows that are parts of one line, though the file draws them at different times.
fn mend<'a>(rows: &mut Vec<Vec<TextSpan<'a>>>) {
    let extent = |row: &Vec<TextSpan<'a>>| {
        let main = main_span(row);
        let left = row.iter().map(|span| span.left).fold(f32::MAX, f32::min);
        TextSpan {
            left,
            right: right(row),
            ..*main
        }
    };
    let mut extents: Vec<(usize, TextSpan)> = rows.iter().map(extent).enumerate().collect();
    let level = |span: &TextSpan| span.baseline.round();
    extents.sort_by(|a, b| {
        level(&a.1)
            .total_cmp(&level(&b.1))
            .then(a.1.left.total_cmp(&b.1.left))
    });
    for at in 0..extents.len() {
        for other in (at.saturating_sub(NEIGHBOURS)..at).rev() {
            let ((row, a), (other_row, b)) = (extents[at], extents[other]);
            let size = a.size.max(b.size);
            let joins = (a.baseline - b.baseline).abs() < SAME_LINE * size
                && size < DROP_CAPITAL * a.size.min(b.size)
                && a.left.max(b.left) - a.right.min(b.right) < NARROWEST_GUTTER * size;
            if joins && row != other_row && !rows[other_row].is_empty() {
                let (kept, emptied) = (row.min(other_row), row.max(other_row));
                // Moving the shorter row keeps a long chain of joins from taking quadratic time.
                if rows[emptied].len() > rows[kept].len() {
                    rows.swap(emptied, kept);
                }
                let moved = std::mem::take(&mut rows[emptied]);
                rows[kept].extend(moved);
                let main = if a.text.len() > b.text.len() { a } else { b };
                let whole = TextSpan {
                    left: a.left.min(b.left),
                    right: a.right.max(b.right),
                    ..main
                };
                (extents[at], extents[other]) = ((kept, whole), (kept, whole));
            }
        }
    }
    rows.retain(|row| !row.is_empty());
    rows.iter_mut()
        .for_each(|row| row.sort_by(|a, b| a.left.total_cmp(&b.left)));
}

/// The margins of columns that the file draws side by side, a line of each in turn. Unlike the cells
/// of a table, their lines are long and mostly start in the middle of a sentence.
fn inner_margins(rows: &[Vec<TextSpan>]) -> Vec<f32> {
    let mut starts: Vec<&TextSpan> = Vec::new();
    for row in rows {
        let stretches = row.chunk_by(|left, right| gap(left, right) < WIDEST_SPACE);
        let mut is_after_prose = false;
        for stretch in stretches {
            let length: usize = stretch.iter().map(|span| span.text.len()).sum();
            let mut before = 0;
            for (at, span) in stretch.iter().enumerate() {
                let follows_prose = if at == 0 {
                    is_after_prose
                } else {
                    before >= PROSE_LENGTH && gap(&stretch[at - 1], span) > NARROWEST_GUTTER
                };
                starts.extend((follows_prose && length - before >= PROSE_LENGTH).then_some(span));
                before += span.text.len();
            }
            is_after_prose = length >= PROSE_LENGTH;
        }
    }
    starts.sort_by(|a, b| a.left.total_cmp(&b.left));
    let is_margin = |starts: &&[&TextSpan]| {
        let is_opening = |first: char| first.is_uppercase() || first.is_numeric();
        let openings = starts
            .iter()
            .filter(|span| span.text.trim_start().starts_with(is_opening));
        let (margin, size) = (starts[0].left, starts[0].size);
        let heights = starts.iter().map(|span| span.baseline);
        let heights = heights.clone().fold(f32::MAX, f32::min)..heights.fold(f32::MIN, f32::max);
        // Spaces in justified text line up by chance, but then words on the lines between cover the place.
        let covering = || {
            rows.iter().flatten().filter(|span| {
                heights.contains(&span.baseline) && span.left < margin - size && span.right > margin
            })
        };
        starts.len() >= QUORUM
            && 2 * openings.count() <= starts.len()
            && 2 * covering().count() < starts.len()
    };
    let aligned = starts
        .chunk_by(|a, b| b.left - a.left < ALIGNED * ALIGNED * a.size)
        .filter(|starts| starts.len() >= QUORUM)
        .take(NEIGHBOURS);
    aligned
        .filter(is_margin)
        .map(|starts| starts[0].left)
        .collect()
}

/// The stretches of spans between wide gaps.
pub fn phrases<'s, 'a>(spans: &'s [TextSpan<'a>]) -> impl Iterator<Item = &'s [TextSpan<'a>]> {
    spans.chunk_by(|left, right| gap(left, right) <= WIDE_GAP)
}

pub fn gap(left: &TextSpan, right: &TextSpan) -> f32 {
    (right.left - left.right) / left.size.max(right.size)
}

pub fn right(spans: &[TextSpan]) -> f32 {
    spans.iter().map(|span| span.right).fold(f32::MIN, f32::max)
}

/// The longest span in the font and size that most of the text has.
pub fn main_span<'s, 'a>(spans: &'s [TextSpan<'a>]) -> &'s TextSpan<'a> {
    let weight = |span: &&TextSpan| {
        let alike = spans
            .iter()
            .take(NEIGHBOURS)
            .filter(|other| (other.font, other.size) == (span.font, span.size));
        (
            alike.map(|other| other.text.len()).sum::<usize>(),
            span.text.len(),
        )
    };
    spans
        .iter()
        .take(NEIGHBOURS)
        .max_by_key(weight)
        .unwrap_or(&spans[0])
}
