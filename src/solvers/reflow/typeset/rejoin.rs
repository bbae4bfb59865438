//! Rejoins the paragraphs that the end of a column, a formula or other blocks interrupt.

use std::ops::Range;

use super::lines::bit;
use super::paragraphs::{BlockDraft, OrderedLines};
use super::tuning::*;
use crate::solvers::reflow::BlockKind;
use crate::solvers::reflow::breaks::Gap;
use crate::solvers::reflow::cues::{self, Ending, Opening};

impl OrderedLines<'_> {
    /// Adds a run of lines: to the block that it goes on from, if there is one.
    pub fn add(&self, drafts: &mut Vec<BlockDraft>, kind: BlockKind, run: Range<usize>) {
        let is_prose = matches!(kind, BlockKind::Paragraph | BlockKind::Item);
        if is_prose && let Some(at) = self.before_formula(drafts, &run) {
            let formula: Vec<_> = drafts
                .drain(at + 1..)
                .flat_map(|draft| draft.runs)
                .collect();
            drafts[at].runs.extend(formula.into_iter().chain([run]));
        } else if is_prose && let Some(at) = self.interrupted(drafts, &run) {
            drafts[at].runs.push(run);
        } else {
            drafts.push(BlockDraft {
                kind,
                runs: vec![run],
            });
        }
    }

    /// The paragraph whose sentence runs through a displayed formula, and goes on in `run`.
    fn before_formula(&self, drafts: &[BlockDraft], run: &Range<usize>) -> Option<usize> {
        let first = &self.lines[run.start];
        if first.opening() != Opening::Lower
            || !self.styles.is_body(first)
            || !first.is_prose()
            || cues::is_formula(&first.text) && first.left > first.column.start + first.size
        {
            return None;
        }
        let is_displayed = |draft: &&BlockDraft| {
            !matches!(
                draft.kind,
                BlockKind::Caption | BlockKind::Code | BlockKind::Footnote
            ) && draft
                .lines()
                .all(|at| cues::is_formula(&self.lines[at].text) || !self.lines[at].is_prose())
                && self.lines[draft.last()].page == first.page
                && !cues::has_words(&self.lines[draft.runs[0].start].text)
        };
        let count = drafts
            .iter()
            .rev()
            .take(NEIGHBOURS)
            .take_while(is_displayed)
            .count();
        let at = drafts.len().checked_sub(count + 1)?;
        let above = &self.lines[drafts[at].last()];
        let has_formula = drafts[at + 1..]
            .iter()
            .flat_map(BlockDraft::lines)
            .any(|at| cues::is_formula(&self.lines[at].text));
        (has_formula
            && drafts[at].kind == BlockKind::Paragraph
            && self.styles.is_body(above)
            && above.ending != Ending::Sentence)
            .then_some(at)
    }

    /// The block that was cut off by the end of its column or by other blocks, and goes on in `run`.
    fn interrupted(&self, drafts: &[BlockDraft], run: &Range<usize>) -> Option<usize> {
        let first = &self.lines[run.start];
        let is_lower = first.opening() == Opening::Lower;
        let is_fragment =
            |lines: &Range<usize>| lines.len() == 1 && !self.lines[lines.start].is_prose();
        // A label in a figure is no part of a paragraph, but the last word of one may stand alone.
        let is_astray = first.left > first.column.start + DEEPEST_INDENT * first.size;
        let is_formula = cues::is_formula(&first.text) && !first.is_prose();
        if is_astray
            || is_formula
            || (is_fragment(run) && !matches!(first.ending, Ending::Sentence | Ending::Colon))
        {
            return None;
        }
        // A paragraph that has been rejoined may have reached further than those that start after it.
        let mut recent: Vec<usize> =
            (drafts.len().saturating_sub(BLOCKS_SEARCHED)..drafts.len()).collect();
        recent.sort_by_key(|&at| std::cmp::Reverse(drafts[at].last()));
        // Until something else claims the place, a paragraph may go on even after a full stop.
        let (mut is_nearest, mut lines_passed) = (true, 0);
        for at in recent {
            let (draft, last) = (&drafts[at], drafts[at].last());
            let above = &self.lines[last];
            let (is_adjacent, is_body) = (last + 1 == run.start, self.styles.is_body(first));
            let fonts = |lines: &mut dyn Iterator<Item = usize>| {
                lines
                    .take(2)
                    .fold(0, |fonts, at| fonts | bit(self.lines[at].font))
            };
            let is_alike = above.has_size(first.size)
                && fonts(&mut draft.lines().rev()) & fonts(&mut run.clone()) != 0;
            if above.page + LONGEST_INTERRUPTION < first.page
                || (draft.kind == BlockKind::Heading && is_adjacent && !is_lower)
            {
                break;
            }
            is_nearest &= draft.kind != BlockKind::Heading;
            if !is_alike
                || matches!(
                    draft.kind,
                    BlockKind::Heading | BlockKind::Row | BlockKind::Code
                )
                || (draft.runs.len() == 1 && is_fragment(&draft.runs[0]))
            {
                continue;
            }
            let is_aside = matches!(draft.kind, BlockKind::Caption | BlockKind::Footnote);
            let is_body = is_body || (!is_aside && self.styles.is_running_text(first));
            // A line that stands under it in the same type has been judged to start another paragraph.
            let is_closed = self.pair_above(last + 1).is_some() && !is_lower;
            let widths = [above, first].map(|line| line.column.end - line.column.start);
            let may_go_on = match above.ending.is_unfinished() {
                true => is_adjacent || is_aside != is_body || (is_lower && !is_body),
                false => {
                    is_nearest
                        && !is_aside
                        && (is_body || is_adjacent)
                        && (is_lower || (widths[0] - widths[1]).abs() < DEEPEST_INDENT * first.size)
                }
            };
            let is_judged = is_closed || (is_adjacent && self.drop(run.start).is_some());
            if may_go_on
                && !is_judged
                && self.weigh(&self.pair(last, run.start, Gap::Turn), run.start) <= 0.0
            {
                return Some(at);
            }
            // A note under a table may be in the body's type, but it is short.
            let longest_note = if is_lower {
                CELL_LINES
            } else {
                HEADING_LINES / 2
            };
            lines_passed += if is_aside { 0 } else { draft.lines().count() };
            if !is_aside && (lines_passed > longest_note || (is_adjacent && !is_lower)) {
                break;
            }
            is_nearest &= is_aside;
        }
        None
    }
}
