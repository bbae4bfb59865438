//! Divides typeset lines into blocks, and rejoins the paragraphs that something interrupts.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lines::{PlacedLine, bit};
use super::styles::{SizeClass, Styles, size_class};
use super::tuning::*;
use crate::solvers::Stopped;
use crate::solvers::reflow::BlockKind;
use crate::solvers::reflow::breaks::{BreakModel, Gap, Heading, IndentStep, LinePair, LineSize};
use crate::solvers::reflow::cues::{self, Ending, Opening};
use crate::solvers::sheet::{Poller, Progress};

/// A block, as the runs of lines that make it up.
pub struct Draft {
    pub kind: BlockKind,
    pub runs: Vec<Range<usize>>,
}

impl Draft {
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.runs.iter().flat_map(Range::clone)
    }

    fn last(&self) -> usize {
        self.runs[self.runs.len() - 1].end - 1
    }
}

struct Flow<'a> {
    lines: &'a [PlacedLine],
    styles: &'a Styles,
    /// The body, the references and the captions each have a model of their own.
    models: BTreeMap<SizeClass, BreakModel>,
}

/// The blocks of some lines, which are in reading order.
pub fn drafts(
    lines: &[PlacedLine],
    styles: &Styles,
    poller: &mut Poller,
) -> Result<Vec<Draft>, Stopped<Progress>> {
    let mut flow = Flow {
        lines,
        styles,
        models: BTreeMap::new(),
    };
    let mut pairs: BTreeMap<SizeClass, Vec<LinePair>> = BTreeMap::new();
    for (at, line) in lines.iter().enumerate() {
        poller.pass(2)?;
        pairs
            .entry(size_class(line))
            .or_default()
            .extend(flow.pair_above(at));
    }
    flow.models = pairs
        .iter()
        .map(|(&size, pairs)| (size, BreakModel::learn(pairs, false)))
        .collect();

    let mut drafts: Vec<Draft> = Vec::new();
    let mut start = 0;
    for end in 1..=lines.len() {
        poller.pass(4)?;
        if end == lines.len() || flow.starts_block(end, start) {
            let kind = styles.kind(&lines[start..end], &lines[end..]);
            flow.add(&mut drafts, kind, std::mem::replace(&mut start, end)..end);
        }
    }
    Ok(drafts)
}

impl Flow<'_> {
    /// How far the line at `at` stands below the one before it, in ems, if they are in one column.
    fn drop(&self, at: usize) -> Option<f32> {
        let (above, below) = (self.lines.get(at.checked_sub(1)?)?, self.lines.get(at)?);
        let is_under = above.page == below.page
            && below.left < above.column.end
            && above.column.start < below.right;
        let drop = below.drop_from(above);
        (is_under && drop > 0.0 && drop < FIGURE_SPACE * self.styles.spacing(below)).then_some(drop)
    }

    /// The pair of a line and the one before it, if they could be of one paragraph.
    fn pair_above(&self, at: usize) -> Option<LinePair> {
        let drop = self.drop(at)?;
        let (above, below) = (&self.lines[at - 1], &self.lines[at]);
        let around = [at - 1, at + 1]
            .map(|other| self.drop(other))
            .into_iter()
            .flatten();
        let nearest = around
            .reduce(f32::min)
            .filter(|&drop| drop < SINGLE_SPACING + ALIGNED);
        let gap = match drop - self.styles.spacing(below).max(nearest.unwrap_or(0.0)) {
            extra if extra < EXTRA_SPACE[0] => Gap::None,
            extra if extra < EXTRA_SPACE[1] => Gap::Slight,
            _ => Gap::BlankRow,
        };
        let pair = self.pair(at - 1, at, gap);
        let reads_on = gap == Gap::None
            && pair.surely_continues()
            && pair.opening == Opening::Lower
            && (above.size - below.size).abs() < 2.0 * ALIGNED * below.size;
        let changes_weight = above.end_fonts[1].is_bold != below.end_fonts[0].is_bold
            && pair.heading != Heading::None;
        let is_apart = above.is_row
            || below.is_row
            || (self.styles.is_code(above) && self.styles.is_code(below));
        (!is_apart && (reads_on || (below.has_size(above.size) && !changes_weight))).then_some(pair)
    }

    fn pair(&self, upper: usize, lower: usize, gap: Gap) -> LinePair {
        let (above, below) = (&self.lines[upper], &self.lines[lower]);
        let steps = |distance: f32| (distance / below.size / INDENT_STEP).round() as i32;
        let past = |other: usize| steps(below.left - self.lines[other].left);
        let has_above = gap != Gap::Turn;
        let step = IndentStep::of(
            steps(below.left - below.column.start),
            self.drop(upper)
                .filter(|_| has_above)
                .map(|_| past(upper - 1)),
            has_above.then(|| past(upper)),
            self.drop(lower + 1)
                .filter(|_| self.lines[lower + 1].has_size(below.size))
                .map(|_| past(lower + 1)),
        );
        // The last line of a hanging item is no first line, though the next item starts further left.
        let step = if step == IndentStep::In
            && has_above
            && past(upper) < 2
            && above.ending.is_unfinished()
        {
            IndentStep::Level
        } else {
            step
        };
        let is_centred = has_above
            && past(upper).abs() >= 2
            && (above.left + above.right - below.left - below.right).abs()
                < 2.0 * ALIGNED * below.size;
        let changes_font = above.end_fonts[1] != below.end_fonts[0];
        let lacks = |line: &PlacedLine, other: &PlacedLine| line.fonts & bit(other.font) == 0;
        let is_display = |line: &PlacedLine| {
            line.size > HEADING_SIZE * self.styles.body_size
                || (line.font.is_bold && line.fonts & bit(self.styles.body_font) == 0)
        };
        let heading = if changes_font && lacks(above, below) && above.font != self.styles.body_font
        {
            Heading::Above
        } else if changes_font && lacks(below, above) && below.font != self.styles.body_font {
            Heading::Below
        } else if gap == Gap::None
            && above.ending != Ending::Sentence
            && (is_centred || is_display(above) && is_display(below))
            && below.opening() != Opening::Label
        {
            Heading::Within
        } else {
            Heading::None
        };
        let mut pair = LinePair {
            ending: above.ending,
            opening: if below.starts_raised && above.ending == Ending::Sentence {
                Opening::Label
            } else {
                below.opening()
            },
            gap,
            step,
            heading,
            is_tabular: cues::has_leader(&above.text),
            above: size(above),
            below: size(below),
        };
        pair.allow_for_labels(above.opening());
        pair
    }

    fn weigh(&self, pair: &LinePair, lower: usize) -> f32 {
        self.models[&size_class(&self.lines[lower])].weigh(pair)
    }

    /// Whether the line at `at` starts a block, when the one before it is in a block from `start`.
    fn starts_block(&self, at: usize, start: usize) -> bool {
        let (first, above, below) = (&self.lines[start], &self.lines[at - 1], &self.lines[at]);
        let ends_code = at == start + 1 && self.styles.is_code(first);
        let is_next_item = [first, below].map(PlacedLine::opening) == [Opening::Label; 2]
            && (first.left - below.left).abs() < SAME_LINE * below.size
            && (!above.ending.is_unfinished()
                || cues::first_word(&first.text) == cues::first_word(&below.text));
        ends_code
            || is_next_item
            || self.pair_above(at).is_none_or(|mut pair| {
                // A caption changes its font freely.
                if cues::is_caption(&first.text) && pair.gap == Gap::None {
                    pair.heading = Heading::None;
                }
                self.weigh(&pair, at) > 0.0
            })
    }

    /// Adds a run of lines: to the block that it goes on from, if there is one.
    fn add(&self, drafts: &mut Vec<Draft>, kind: BlockKind, run: Range<usize>) {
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
            drafts.push(Draft {
                kind,
                runs: vec![run],
            });
        }
    }

    /// The paragraph whose sentence runs through a displayed formula, and goes on in `run`.
    fn before_formula(&self, drafts: &[Draft], run: &Range<usize>) -> Option<usize> {
        let first = &self.lines[run.start];
        if first.opening() != Opening::Lower
            || !self.styles.is_body(first)
            || !first.is_prose()
            || cues::is_formula(&first.text) && first.left > first.column.start + first.size
        {
            return None;
        }
        let is_displayed = |draft: &&Draft| {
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
            .flat_map(Draft::lines)
            .any(|at| cues::is_formula(&self.lines[at].text));
        (has_formula
            && drafts[at].kind == BlockKind::Paragraph
            && self.styles.is_body(above)
            && above.ending != Ending::Sentence)
            .then_some(at)
    }

    /// The block that was cut off by the end of its column or by other blocks, and goes on in `run`.
    fn interrupted(&self, drafts: &[Draft], run: &Range<usize>) -> Option<usize> {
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

fn size(line: &PlacedLine) -> LineSize {
    let width = (line.column.end - line.column.start).max(line.size);
    let cell = (line.right - line.left) / line.text.chars().count().max(1) as f32 / width;
    LineSize {
        length: [(line.right - line.column.start) / width; 3],
        word: [(cues::first_unit(&line.text).chars().count() + 1) as f32 * cell; 3],
        cell: cell.max(f32::EPSILON),
        indent: 0,
    }
}
