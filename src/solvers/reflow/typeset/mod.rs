//! The layout of a PDF, whose words have exact places, sizes and fonts.
//!
//! `rows` and `lines` gather spans into lines, `heads` sets running heads aside, `tables` finds tables,
//! `order` puts each page in reading order, and `paragraphs` and `rejoin` make the blocks.

mod heads;
mod lines;
mod order;
mod paragraphs;
mod rejoin;
mod rows;
mod styles;
mod tables;
mod tuning;

use std::ops::RangeInclusive;

use lines::PlacedLine;
use paragraphs::BlockDraft;
use styles::{Styles, size_class};
use tuning::*;

use super::cues;
use super::hyphens::Vocabulary;
use super::{Block, BlockKind, Heads, LineFrame, Reflowed};
use crate::solvers::pdf::{Document, Page, TextSpan};
use crate::solvers::sheet::{Poller, Progress};
use crate::solvers::{Poll, Stopped, script};

/// The lines of one page.
struct PageLines {
    upright: Vec<PlacedLine>,
    /// Stamps in the margin, and tables and labels that lie on their side.
    turned: Vec<PlacedLine>,
    /// The numbers of a manuscript's lines.
    numbers: Vec<PlacedLine>,
    is_mirrored: bool,
}

impl PageLines {
    fn new(page: &Page, position: usize) -> Self {
        let is_mirrored = script::is_mostly_right_to_left(page.spans.iter().map(|span| span.text));
        let numbers = heads::line_numbers(page);
        let gather = |is_wanted: &dyn Fn(bool, &TextSpan) -> bool| {
            let spans = page
                .spans
                .iter()
                .enumerate()
                .filter(|(at, span)| is_wanted(numbers.binary_search(at).is_ok(), span));
            lines::gather(spans.map(|(_, span)| *span), position, is_mirrored)
        };
        let mut upright = gather(&|is_number, span| !is_number && !span.is_turned);
        let turned = gather(&|_, span| span.is_turned);
        let numbers = gather(&|is_number, _| is_number);
        if is_mirrored {
            upright.iter_mut().for_each(|line| line.mirror(page.width));
        }
        Self {
            upright,
            turned,
            numbers,
            is_mirrored,
        }
    }
}

/// Reads the paragraphs on the `wanted` pages of a PDF. Any others help to show its running heads.
pub fn read_pdf(
    document: &Document,
    wanted: RangeInclusive<usize>,
    heads: Heads,
    poll: Poll<Progress>,
) -> Result<Reflowed, Stopped<Progress>> {
    let mut poller = Poller::new(
        poll,
        Progress {
            pages_read: 0,
            pages: document.pages.len(),
        },
    );
    let mut pages = Vec::new();
    for (position, page) in document.pages.iter().enumerate() {
        poller.pass(4 * page.spans.len())?;
        pages.push(PageLines::new(page, position));
    }
    let all_lines = pages.iter().flat_map(|page| &page.upright);
    let styles = Styles::survey(all_lines.clone());
    let vocabulary = Vocabulary::gather(all_lines.map(|line| line.text.as_str()), &mut poller)?;
    let bodies: Vec<_> = pages
        .iter()
        .zip(&document.pages)
        .map(|(lines, page)| (&lines.upright[..], page.height))
        .collect();
    let head_positions = heads::find(&bodies, styles.body_size);
    let stamps = heads::stamps(pages.iter().map(|page| &page.turned[..]));
    let mirrored: Vec<bool> = pages.iter().map(|page| page.is_mirrored).collect();

    let spacing = SINGLE_SPACING.max(styles.body_spacing) + EXTRA_SPACE[1];
    let (mut text, mut margins) = (Vec::new(), Vec::new());
    for ((mut lines, positions), page) in pages.into_iter().zip(head_positions).zip(&document.pages)
    {
        poller.pass(10 * lines.upright.len())?;
        poller.progress.pages_read += 1;
        if !wanted.contains(&page.number) {
            continue;
        }
        margins.extend(
            positions
                .iter()
                .map(|&at| (std::mem::take(&mut lines.upright[at]), true)),
        );
        margins.extend(lines.numbers.into_iter().map(|line| (line, true)));
        let is_stamp = |line: &mut PlacedLine| stamps.contains(&cues::wording(&line.text));
        margins.extend(
            lines
                .turned
                .extract_if(.., is_stamp)
                .map(|line| (line, false)),
        );
        if lines.turned.len() < QUORUM {
            margins.extend(lines.turned.drain(..).map(|line| (line, false)));
        }
        for mut part in [lines.upright, lines.turned] {
            part.retain(|line| !line.text.is_empty());
            text.extend(order::arrange(tables::gather(part, &vocabulary), spacing));
        }
    }
    let drafts = paragraphs::drafts(&text, &styles, &mut poller)?;

    let mut found = Reflowed::default();
    let frame = |line: &PlacedLine, paragraph: Option<usize>| {
        let width = document.pages[line.page].width;
        let (left, right) = if mirrored[line.page] {
            (width - line.right, width - line.left)
        } else {
            (line.left, line.right)
        };
        LineFrame {
            page: line.page,
            left,
            right,
            baseline: line.baseline,
            size: line.size,
            paragraph,
        }
    };
    let heading_styles = heading_styles(&drafts, &text);
    let mut margins = margins.into_iter().peekable();
    for draft in drafts.iter().map(Some).chain([None]) {
        let first = draft.map(|draft| &text[draft.runs[0].start]);
        while let Some((line, is_upright)) =
            margins.next_if(|(line, _)| first.is_none_or(|first| line.page < first.page))
        {
            let paragraph = found.add_head(&line.text, document.pages[line.page].number, heads);
            found
                .frames
                .extend(is_upright.then(|| frame(&line, paragraph)));
        }
        let Some((draft, first)) = draft.zip(first) else {
            break;
        };
        poller.pass(draft.lines().count())?;
        let mut block = Block {
            kind: draft.kind,
            page: document.pages[first.page].number,
            level: match draft.kind {
                BlockKind::Heading => {
                    heading_styles.partition_point(|&style| style > heading_style(first)) + 1
                }
                BlockKind::Code => {
                    ((first.left - first.column.start) / (0.6 * first.size)).round() as usize
                }
                _ => 0,
            },
            cells: first
                .cells
                .iter()
                .filter(|_| first.is_row)
                .map(|cell| cell.text.clone())
                .collect(),
        };
        let lines: Vec<&PlacedLine> = draft.lines().map(|at| &text[at]).collect();
        let mut texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
        let may_be_headed = draft.kind == BlockKind::Paragraph
            || draft.kind == BlockKind::Item && cues::is_numbered_or_capitals(&first.text);
        if may_be_headed && let Some((at, end)) = styles.run_in_heading(&lines) {
            let (lead, rest) = texts[at].split_at(end);
            let heading = Block {
                kind: BlockKind::Heading,
                level: heading_styles.len() + 1,
                ..block.clone()
            };
            found.add_block(
                heading,
                texts[..at].iter().copied().chain([lead]),
                &vocabulary,
            );
            texts.splice(..=at, [rest.trim_start()]);
            block.kind = BlockKind::Paragraph;
        }
        let paragraph = found.add_block(block, texts.into_iter(), &vocabulary);
        found
            .frames
            .extend(draft.lines().map(|at| frame(&text[at], Some(paragraph))));
    }
    Ok(found)
}

fn heading_style(line: &PlacedLine) -> (u32, bool) {
    (size_class(line) / 2, line.font.is_bold)
}

/// The styles of the headings, from the most prominent down. A style counts as a level of its own only
/// if it is the title's or is used again.
fn heading_styles(drafts: &[BlockDraft], lines: &[PlacedLine]) -> Vec<(u32, bool)> {
    let headings = drafts
        .iter()
        .filter(|draft| draft.kind == BlockKind::Heading);
    let mut styles: Vec<_> = headings
        .map(|draft| heading_style(&lines[draft.runs[0].start]))
        .collect();
    styles.sort_unstable_by(|a, b| b.cmp(a));
    let uses = styles.chunk_by(|a, b| a == b).enumerate();
    uses.filter(|(rank, uses)| *rank == 0 || uses.len() > 1)
        .map(|(_, uses)| uses[0])
        .collect()
}
