//! The layout of text, whose words lie on a grid of cells.
//!
//! `heads` sets running heads aside, `layout` cuts each page into columns, and `paragraphs` divides
//! their lines into blocks. `margins` finds the gutters. An open one is followed down the page by
//! `gutter_path`; where `pdftotext` has closed one to a single space, `closed_gutters` splits each
//! row by the printed widths of its words.

mod bigrams;
mod closed_gutters;
mod column_width;
mod gutter_path;
mod gutter_scores;
mod head_row;
mod heads;
mod layout;
mod line_pairs;
mod margins;
mod measure;
mod page_breaks;
mod paragraphs;
mod print_widths;
mod region;
mod row_splits;
mod run_together;
mod tuning;

use heads::PageRows;
use layout::ColumnLayout;

use super::cues::{self, Ending, Opening};
use super::hyphens::Vocabulary;
use super::{Block, BlockKind, Heads, Reflowed};
use crate::solvers::sheet::{Line, Poller, Progress, Sheet};
use crate::solvers::{Poll, Stopped};

/// Finds the layout of each page from the evidence on it, and reads its paragraphs.
pub fn read(
    sheet: &Sheet,
    heads: Heads,
    poll: Poll<Progress>,
) -> Result<Reflowed, Stopped<Progress>> {
    let mut poller = Poller::over(sheet, poll);
    let mut pages = heads::find(sheet, &mut poller)?;
    let mut layout = ColumnLayout::of(sheet, &pages, &mut poller)?;
    if pages.len() == 1
        && pages[0].body == sheet.trim(pages[0].rows.clone())
        && let Some(rows) = page_breaks::by_continuity(sheet, &layout)
    {
        pages = rows
            .into_iter()
            .map(|rows| PageRows::new(sheet, rows))
            .collect();
        layout = ColumnLayout::of(sheet, &pages, &mut poller)?;
    }
    let starts = paragraphs::paragraph_starts(sheet, &mut layout, &mut poller)?;
    let vocabulary = Vocabulary::gather(
        layout.lines.iter().map(|line| line.text(sheet)),
        &mut poller,
    )?;

    let mut found = Reflowed::default();
    let page_of = |row: usize| pages.partition_point(|page| page.rows.end <= row) + 1;
    let add_head = |found: &mut Reflowed, row: usize| {
        if let Some((first, last)) = sheet.words(row).next().zip(sheet.words(row).last()) {
            let mut line = Line::new(row, first, last, 0);
            line.paragraph = found
                .add_head(line.text(sheet), page_of(row), heads)
                .map(|at| at as u32);
            found.reading.heads.push(line);
        }
    };
    let mut head_rows = pages.iter().flat_map(PageRows::head_rows).peekable();
    let mut next = 0;
    for paragraph in starts.chunk_by(|_, &starts_another| !starts_another) {
        let range = next..next + paragraph.len();
        next = range.end;
        poller.pass(range.len())?;
        let row = layout.lines[range.start].row as usize;
        while let Some(head) = head_rows.next_if(|&head| head < row) {
            add_head(&mut found, head);
        }
        let block = describe(sheet, &layout.lines, range.clone(), page_of(row));
        let texts = layout.lines[range.clone()]
            .iter()
            .map(|line| line.text(sheet));
        let position = found.add_block(block, texts, &vocabulary) as u32;
        layout.lines[range]
            .iter_mut()
            .for_each(|line| line.paragraph = Some(position));
    }
    head_rows.for_each(|row| add_head(&mut found, row));
    found.reading.lines = layout.lines;
    found.reading.pages = pages.into_iter().map(|page| page.rows).collect();
    Ok(found)
}

/// The kind of the `block` of lines. Text has one size of type, so only the wording and the gaps can tell.
fn describe(sheet: &Sheet, lines: &[Line], block: std::ops::Range<usize>, page: usize) -> Block {
    let (first, text) = (&lines[block.start], lines[block.start].text(sheet));
    let lines_up = |at: usize| {
        lines
            .get(at..=at + 1)
            .is_some_and(|pair| line_pairs::is_tabular(sheet, &pair[0], &pair[1]))
    };
    let is_open = Ending::of(lines[block.end - 1].text(sheet)) == Ending::Word;
    let kind =
        if block.len() == 1 && (lines_up(block.start) || lines_up(block.start.saturating_sub(1))) {
            BlockKind::Row
        } else if cues::is_caption(text) {
            BlockKind::Caption
        } else if Opening::of(text) != Opening::Bullet
            && block.len() <= 2
            && is_open
            && cues::is_title(text)
        {
            BlockKind::Heading
        } else if matches!(Opening::of(text), Opening::Label | Opening::Bullet) {
            BlockKind::Item
        } else {
            BlockKind::Paragraph
        };
    let mut cells = Vec::new();
    if kind == BlockKind::Row {
        let words: Vec<_> = first.words(sheet).collect();
        let cell = |words: &[crate::solvers::sheet::Word]| {
            sheet
                .slice(words[0].from..words[words.len() - 1].to)
                .to_owned()
        };
        cells.extend(region::phrases(&words).map(cell));
    }
    let level = if kind == BlockKind::Heading {
        1 + usize::from(block.start > 0)
    } else {
        0
    };
    Block {
        kind,
        page,
        level,
        cells,
    }
}
