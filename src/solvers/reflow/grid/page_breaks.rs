//! Finds the page breaks that no form feed marks.

use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::head_row::HeadRow;
use super::layout::{ColumnLayout, Follows};
use super::region::percentile;
use super::tuning::*;
use crate::solvers::Stopped;
use crate::solvers::reflow::cues::{Ending, Opening, first_word};
use crate::solvers::sheet::{Line, Poller, Progress, Sheet};

/// The rows at which new pages start where no form feed says so, as in the output of `pr`. They show
/// by a lone row that comes again and again, with a rising number or at even distances.
pub fn by_heads(
    sheet: &Sheet,
    rows: Range<usize>,
    poller: &mut Poller,
) -> Result<Vec<usize>, Stopped<Progress>> {
    let is_clear =
        |row: Option<usize>| row.is_none_or(|row| !rows.contains(&row) || sheet.is_blank(row));
    let mut families: FxHashMap<u64, Vec<HeadRow>> = FxHashMap::default();
    for row in rows.clone() {
        poller.pass(1)?;
        let clear = [is_clear(row.checked_sub(1)), is_clear(Some(row + 1))];
        // A foot may touch the next page's first row.
        let may_be_foot = clear[0]
            && sheet
                .row(row)
                .trim_end()
                .trim_end_matches(['-', ' '])
                .ends_with(|last: char| last.is_ascii_digit());
        if (clear == [true; 2] || may_be_foot)
            && let Some(lone) = HeadRow::new(sheet, row)
        {
            families.entry(lone.wording).or_default().push(lone);
        }
    }
    let text = sheet.trim(rows.clone());
    let is_paging = |family: &&Vec<HeadRow>| {
        let first = &family[0];
        let distance = |pair: &[HeadRow]| pair[1].row - pair[0].row;
        let is_page_number =
            first.says_page || first.number_stands_off || (first.is_bare && first.cells.start > 10);
        let rises = |pair: &[HeadRow]| {
            is_page_number
                && pair[0].number.is_some_and(|number| {
                    [Some(number + 1), Some(1), Some(2)].contains(&pair[1].number)
                })
        };
        let is_even = |pair: &[HeadRow]| {
            family.len() > 2
                && !first.is_heading
                && distance(pair) == distance(&family[..2])
                && distance(pair) >= 3 * SHORTEST_PAGE
        };
        let in_step = family
            .windows(2)
            .filter(|pair| distance(pair) >= SHORTEST_PAGE && (rises(pair) || is_even(pair)))
            .count();
        let is_second_page = family.len() == 1
            && is_page_number
            && first.number == Some(2)
            && first.row >= rows.start + 3 * SHORTEST_PAGE;
        is_second_page || (in_step > 0 && 4 * in_step >= 3 * (family.len() - 1))
    };
    let Some(family) = families
        .values()
        .filter(is_paging)
        .max_by_key(|family| (family.len(), std::cmp::Reverse(family[0].row)))
    else {
        return Ok(Vec::new());
    };
    let is_foot = family[0].row != text.start
        && (family[family.len() - 1].row + 1 == text.end || family[0].number == Some(1));
    let starts = family.iter().map(|lone| lone.row + usize::from(is_foot));
    Ok(starts
        .filter(|&start| text.start < start && start < text.end)
        .collect())
}

/// The pages of `pr -t`, if a sheet that was laid out as one long page reads better in those.
pub fn by_continuity(sheet: &Sheet, layout: &ColumnLayout) -> Option<Vec<Range<usize>>> {
    let [rows] = sheet.pages() else { return None };
    let (first, others) = layout.columns.split_first()?;
    let is_one_band = !others.is_empty()
        && others
            .iter()
            .all(|column| column.follows == Follows::Beside);
    if !is_one_band || first.rows.start > 1 || first.rows.end <= PR_PAGE {
        return None;
    }
    let columns: Vec<&[Line]> = layout
        .columns
        .iter()
        .map(|column| &layout.lines[column.lines.clone()])
        .collect();
    let wraps = layout.lines.windows(2).filter(|pair| {
        pair[0].row + 1 == pair[1].row && Ending::of(pair[0].text(sheet)) == Ending::Word
    });
    let measure = percentile(
        &mut wraps
            .map(|pair| unwrapped(sheet, &pair[0], &pair[1]))
            .collect::<Vec<_>>(),
        3,
    )?;
    let line_at = |(column, row): (usize, usize)| {
        let at = columns[column].binary_search_by_key(&row, |line| line.row as usize);
        at.ok().map(|at| &columns[column][at])
    };
    let pages: Vec<Range<usize>> = (0..first.rows.end)
        .step_by(PR_PAGE)
        .map(|start| start..rows.end.min(start + PR_PAGE))
        .collect();
    let part = |column: usize, page: &Range<usize>| {
        [
            (column, page.start),
            (column, page.end.min(first.rows.end) - 1),
        ]
    };
    let faults = |parts: Vec<[(usize, usize); 2]>| -> u32 {
        parts
            .windows(2)
            .map(|pair| fault(sheet, line_at(pair[0][1]), line_at(pair[1][0]), measure))
            .sum()
    };
    let across = faults(
        pages
            .iter()
            .flat_map(|page| (0..columns.len()).map(move |column| part(column, page)))
            .collect(),
    );
    let down = faults(
        (0..columns.len())
            .flat_map(|column| pages.iter().map(move |page| part(column, page)))
            .collect(),
    );
    // `pr` parts its columns with tabs.
    let has_tabs = (0..PR_PAGE).any(|row| sheet.row(row).contains('\t'));
    (across < down || (across == down && has_tabs)).then_some(pages)
}

/// How badly one line, or blank row, is followed by another. No line is wrapped short of `measure`.
fn fault(sheet: &Sheet, above: Option<&Line>, below: Option<&Line>, measure: usize) -> u32 {
    let ending = above.map(|line| Ending::of(line.text(sheet)));
    let has_ended = matches!(ending, None | Some(Ending::Sentence | Ending::Colon));
    let has_room = above
        .zip(below)
        .is_some_and(|(above, below)| unwrapped(sheet, above, below) < measure);
    let wording = match (has_ended, below.map(|line| Opening::of(line.text(sheet)))) {
        (true, Some(Opening::Lower)) | (false, None) => 2,
        (false, Some(Opening::Capital)) => 1,
        (true, None) => u32::from(above.is_none()),
        _ => 0,
    };
    wording + u32::from(has_room)
}

/// How long a line would be with the next one's first word.
fn unwrapped(sheet: &Sheet, above: &Line, below: &Line) -> usize {
    above.cells.len() + 1 + first_word(below.text(sheet)).width()
}
