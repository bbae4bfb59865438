//! What can be seen where one line ends and the next begins.

use super::layout::{ColumnLayout, Follows};
use super::region::{has_wide_gap, is_stretched, phrases};
use super::tuning::*;
use crate::solvers::reflow::breaks::{Gap, Heading, IndentStep, LinePair, LineSize};
use crate::solvers::reflow::cues::{self, Ending, Opening};
use crate::solvers::sheet::{Line, Sheet, Word};

/// The pair that ends with `layout.lines[at]`, given the sizes of the lines in the columns there.
pub fn pair<'a>(
    sheet: &Sheet,
    layout: &ColumnLayout,
    at: usize,
    size: impl Fn(usize) -> Option<&'a LineSize>,
) -> LinePair {
    let [above, below] = [at - 1, at].map(|line| size(line).copied().unwrap_or_default());
    let text = |line: usize| layout.lines[line].text(sheet);
    let (ending, opening) = (Ending::of(text(at - 1)), Opening::of(text(at)));
    let gap = gap_above(layout, at);
    let is_open = matches!(ending, Ending::Word | Ending::Comma);
    let is_centred = || {
        let (upper, lower) = (&layout.lines[at - 1].cells, &layout.lines[at].cells);
        let is_long = upper.len() >= 30 || opening == Opening::Lower;
        is_long
            && upper.start.abs_diff(lower.start) >= 3
            && (upper.start + upper.end).abs_diff(lower.start + lower.end) as usize
                <= 2 + upper.len() / 5
    };
    let stands_alone = || {
        layout.lines.get(at + 1).is_some_and(|next| {
            next.column == layout.lines[at].column
                && matches!(
                    gap_above(layout, at + 1),
                    Gap::Shift | Gap::BlankRow | Gap::BlankRows
                )
        })
    };
    let is_sentence_start = || {
        (below.length[0] > 0.75 || !cues::is_title(text(at)))
            && at + 1 < layout.lines.len()
            && Opening::of(text(at + 1)) == Opening::Lower
    };
    let heading = match (
        is_open && cues::is_title(text(at - 1)),
        cues::is_title(text(at)),
    ) {
        (true, true) if gap == Gap::None && above.length[0] > 0.55 => Heading::Within,
        (true, _) if gap == Gap::None && is_centred() => Heading::Within,
        (true, false) if above.length[0] > 0.85 && gap == Gap::None => Heading::None,
        (true, false)
            if at < 2 || matches!(Ending::of(text(at - 2)), Ending::Sentence | Ending::Colon) =>
        {
            Heading::Above
        }
        (_, is_title)
            if ending == Ending::Sentence
                && Ending::of(text(at)) == Ending::Word
                && (is_title || stands_alone())
                && !is_sentence_start() =>
        {
            Heading::Below
        }
        _ => Heading::None,
    };
    let is_row = |at: usize| is_tabular(sheet, &layout.lines[at - 1], &layout.lines[at]);
    let indent = |line: usize| size(line).map_or(0, |size| size.indent);
    let past = |other: Option<usize>| {
        let is_in_column = layout.lines.get(other?)?.column == layout.lines[at].column;
        is_in_column.then_some(indent(at) - indent(other?))
    };
    let step = IndentStep::of(
        indent(at),
        past(at.checked_sub(2)),
        past(Some(at - 1)),
        past(Some(at + 1)),
    );
    let mut pair = LinePair {
        ending,
        opening,
        gap,
        step,
        heading,
        is_tabular: is_row(at) || (opening != Opening::Lower && at >= 2 && is_row(at - 1)),
        above,
        below,
    };
    pair.allow_for_labels(Opening::of(text(at - 1)));
    pair
}

/// Whether the upper line has a leader of dots, or both have cells that line up.
pub fn is_tabular(sheet: &Sheet, above: &Line, below: &Line) -> bool {
    let (upper, lower) = (above.text(sheet), below.text(sheet));
    if cues::has_leader(upper) {
        return true;
    }
    let has_cells = |line: &Line, text: &str| line.cells.len() > text.len() || has_wide_gap(text);
    if above.column != below.column || !has_cells(above, upper) || !has_cells(below, lower) {
        return false;
    }
    let [upper, lower] = [above, below].map(|line| line.words(sheet).collect::<Vec<_>>());
    let cells = |words: &[Word]| -> Vec<(u32, u32)> {
        phrases(words)
            .map(|cell| (cell[0].start, cell[cell.len() - 1].end))
            .collect()
    };
    let (upper_cells, lower_cells) = (cells(&upper), cells(&lower));
    // Justified lines start and end together too, so only figures may line up by anything but their starts.
    let has_figures = below
        .text(sheet)
        .ends_with(|last: char| last.is_ascii_digit());
    let lines_up = |(upper, lower): (&(u32, u32), &(u32, u32))| {
        upper.0 == lower.0
            || (has_figures && upper.0 < lower.1 + WIDE_GAP && lower.0 < upper.1 + WIDE_GAP)
    };
    let is_justified = above.cells == below.cells && is_stretched(&upper) && !has_figures;
    upper_cells.len() >= 2
        && upper_cells.len() == lower_cells.len()
        && !is_justified
        && upper_cells.iter().zip(&lower_cells).all(lines_up)
}

fn gap_above(layout: &ColumnLayout, at: usize) -> Gap {
    let (above, below) = (&layout.lines[at - 1], &layout.lines[at]);
    let (upper, lower) = (above.row as usize, below.row as usize);
    if above.column == below.column {
        return match lower - upper {
            1 => Gap::None,
            _ => skipped_rows(layout, above, below),
        };
    }
    let (ended, begun) = (
        &layout.columns[above.column as usize],
        &layout.columns[below.column as usize],
    );
    match begun.follows {
        Follows::Below => Gap::Band,
        _ if upper + 1 == ended.rows.end && lower == begun.rows.start => Gap::Turn,
        _ => Gap::LooseTurn,
    }
}

/// What the rows between two lines of a column stand for. Lines that are one step apart have no
/// empty row between them, and no two lines of another column.
fn skipped_rows(layout: &ColumnLayout, above: &Line, below: &Line) -> Gap {
    let (own, upper, lower) = (above.column as usize, above.row, below.row);
    let (mut filled, mut gap) = (0, Gap::Slight);
    let blank = if lower - upper == 2 {
        Gap::BlankRow
    } else {
        Gap::BlankRows
    };
    for column in layout
        .columns
        .iter()
        .take(own + NEARBY_COLUMNS + 1)
        .skip(own.saturating_sub(NEARBY_COLUMNS))
    {
        if column.rows.end <= upper as usize || column.rows.start > lower as usize {
            continue;
        }
        let lines = &layout.lines[column.lines.clone()];
        let before = |row: u32| lines.partition_point(|line| line.row < row) as u32;
        let (between, all) = (
            before(lower) - before(upper + 1),
            before(lower + 1) - before(upper),
        );
        match (between, all) {
            (1.., 3..) => return blank,
            (1.., 2) => gap = Gap::Shift,
            _ => {}
        }
        filled += between;
    }
    if upper + filled + 1 < lower {
        blank
    } else {
        gap
    }
}
