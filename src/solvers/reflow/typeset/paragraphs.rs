//! Divides typeset lines into blocks.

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
pub struct BlockDraft {
    pub kind: BlockKind,
    pub runs: Vec<Range<usize>>,
}

impl BlockDraft {
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.runs.iter().flat_map(Range::clone)
    }

    pub fn last(&self) -> usize {
        self.runs[self.runs.len() - 1].end - 1
    }
}

/// A document's lines in reading order, with the models of paragraph breaks learnt from them.
pub struct OrderedLines<'a> {
    pub lines: &'a [PlacedLine],
    pub styles: &'a Styles,
    /// The body, the references and the captions each have a model of their own.
    models: BTreeMap<SizeClass, BreakModel>,
}

/// The blocks of some lines, which are in reading order.
pub fn drafts(
    lines: &[PlacedLine],
    styles: &Styles,
    poller: &mut Poller,
) -> Result<Vec<BlockDraft>, Stopped<Progress>> {
    let mut flow = OrderedLines {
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

    let mut drafts: Vec<BlockDraft> = Vec::new();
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

impl OrderedLines<'_> {
    /// How far the line at `at` stands below the one before it, in ems, if they are in one column.
    pub fn drop(&self, at: usize) -> Option<f32> {
        let (above, below) = (self.lines.get(at.checked_sub(1)?)?, self.lines.get(at)?);
        let is_under = above.page == below.page
            && below.left < above.column.end
            && above.column.start < below.right;
        let drop = below.drop_from(above);
        (is_under && drop > 0.0 && drop < FIGURE_SPACE * self.styles.spacing(below)).then_some(drop)
    }

    /// The pair of a line and the one before it, if they could be of one paragraph.
    pub fn pair_above(&self, at: usize) -> Option<LinePair> {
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

    pub fn pair(&self, upper: usize, lower: usize, gap: Gap) -> LinePair {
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
            && past(upper).unsigned_abs() >= 2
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

    pub fn weigh(&self, pair: &LinePair, lower: usize) -> f32 {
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
