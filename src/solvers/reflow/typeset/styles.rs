//! The type that a document's text is set in, and what other type says about a block.

use std::collections::BTreeMap;

use super::lines::{PlacedLine, bit};
use super::tuning::*;
use crate::solvers::pdf::Typeface;
use crate::solvers::reflow::BlockKind;
use crate::solvers::reflow::breaks::percentile;
use crate::solvers::reflow::cues::{self, Ending, Opening};

/// A size of type, in quarters of a point.
pub type SizeClass = u32;

pub fn size_class(line: &PlacedLine) -> SizeClass {
    (line.size * 4.0).round() as SizeClass
}

pub struct Styles {
    pub body_size: f32,
    pub body_font: Typeface,
    /// The usual distance between baselines, in ems: for the body, and for each size.
    pub body_spacing: f32,
    spacings: BTreeMap<SizeClass, f32>,
    /// The sizes that long passages are set in. A section such as the methods may be smaller than the body.
    text_sizes: Vec<SizeClass>,
}

impl Styles {
    /// Surveys the lines of a document, in the order of its file.
    pub fn survey<'a>(lines: impl Iterator<Item = &'a PlacedLine> + Clone) -> Self {
        let mut amounts: BTreeMap<(SizeClass, Typeface), usize> = BTreeMap::new();
        let mut drops: BTreeMap<SizeClass, Vec<f32>> = BTreeMap::new();
        for (above, below) in lines
            .clone()
            .zip(lines.clone().skip(1).chain(lines.take(1)))
        {
            // References and tables may outweigh the body, but fewer of their lines end within a sentence.
            let wraps = above.wraps_to(below);
            *amounts.entry((size_class(above), above.font)).or_default() +=
                above.text.len() * if wraps { 20 } else { 1 };
            let drop = below.drop_from(above);
            if wraps
                && below.has_size(above.size)
                && below.overlaps(above)
                && (SAME_LINE..ROW_SPACING).contains(&drop)
            {
                drops.entry(size_class(above)).or_default().push(drop);
            }
        }
        let is_common = |(&size, drops): (&SizeClass, &Vec<f32>)| {
            (drops.len() >= PASSAGE_LINES).then_some(size)
        };
        let text_sizes = drops.iter().filter_map(is_common).collect();
        let usual =
            |(size, mut drops): (SizeClass, Vec<f32>)| Some((size, percentile(&mut drops, 50)?));
        let spacings: BTreeMap<_, _> = drops.into_iter().filter_map(usual).collect();
        let (size, body_font) = amounts
            .into_iter()
            .max_by_key(|&(_, amount)| amount)
            .unwrap_or_default()
            .0;
        Self {
            body_size: size as f32 / 4.0,
            body_font,
            body_spacing: spacings.get(&size).copied().unwrap_or(SINGLE_SPACING),
            spacings,
            text_sizes,
        }
    }

    /// The usual distance between lines like this one, in ems.
    pub fn spacing(&self, line: &PlacedLine) -> f32 {
        self.spacings
            .get(&size_class(line))
            .copied()
            .unwrap_or(self.body_spacing.max(SINGLE_SPACING - ALIGNED))
    }

    pub fn is_body(&self, line: &PlacedLine) -> bool {
        line.has_size(self.body_size) && line.fonts & bit(self.body_font) != 0
    }

    pub fn is_running_text(&self, line: &PlacedLine) -> bool {
        self.text_sizes.binary_search(&size_class(line)).is_ok()
    }

    pub fn is_code(&self, line: &PlacedLine) -> bool {
        !self.body_font.is_monospaced
            && line.fonts & bit(self.body_font) == 0
            && line.font.is_monospaced
            && line.end_fonts.iter().all(|font| font.is_monospaced)
    }

    /// The kind of a block, given the lines that come after it.
    pub fn kind(&self, block: &[PlacedLine], after: &[PlacedLine]) -> BlockKind {
        let first = &block[0];
        if first.is_row {
            BlockKind::Row
        } else if block.len() == 1 && self.is_code(first) {
            BlockKind::Code
        } else if cues::has_leader(&block[block.len() - 1].text) {
            BlockKind::Item
        } else if cues::is_caption(&first.text) {
            BlockKind::Caption
        } else if self.is_footnote(first, after) {
            BlockKind::Footnote
        } else if self.is_heading(block, after) {
            BlockKind::Heading
        } else if matches!(first.opening(), Opening::Label | Opening::Bullet) {
            BlockKind::Item
        } else {
            BlockKind::Paragraph
        }
    }

    /// Where the run-in heading of a paragraph ends, if it has one: in which line, and at which byte.
    pub fn run_in_heading(&self, block: &[&PlacedLine]) -> Option<(usize, usize)> {
        let at = block.iter().take(2).position(|line| line.lead.is_some())?;
        let (first, line, last) = (block[0], block[at], block[block.len() - 1]);
        let lead_font = first.end_fonts[0];
        // The summary on the first pages may be in small type, but so are the names in a list of references.
        let is_text = line.size * HEADING_SIZE > self.body_size
            || line.page < NEARBY_PAGES
            || (self.is_running_text(line)
                && block.windows(2).any(|pair| pair[0].wraps_to(pair[1])));
        let is_set_off = lead_font != self.body_font
            && lead_font != last.end_fonts[1]
            && lead_font.is_monospaced == self.body_font.is_monospaced
            && (at == 0
                || first.end_fonts[1] == line.end_fonts[0]
                    && first.fonts & bit(line.end_fonts[1]) == 0);
        let end = line.lead? + usize::from(line.text[line.lead?..].starts_with(['.', ':']));
        (is_text && is_set_off && block.len() > at + 1).then_some((at, end))
    }

    fn is_footnote(&self, first: &PlacedLine, after: &[PlacedLine]) -> bool {
        let is_marked = first.starts_raised || first.text.starts_with(['*', '∗', '†', '‡', '§']);
        let mut below = after
            .iter()
            .take(BLOCKS_SEARCHED)
            .take_while(|line| line.page == first.page && line.baseline > first.baseline);
        is_marked
            && first.size < self.body_size
            && !first.has_size(self.body_size)
            && !below.any(|line| self.is_body(line))
    }

    fn is_heading(&self, block: &[PlacedLine], after: &[PlacedLine]) -> bool {
        let (first, last) = (&block[0], &block[block.len() - 1]);
        let is_worded = first
            .text
            .chars()
            .filter(|letter| letter.is_alphabetic())
            .nth(1)
            .is_some();
        let is_title = first.size > TITLE_SIZE * self.body_size;
        if block.len() > HEADING_LINES << u8::from(is_title)
            || !is_worded
            || first.opening() == Opening::Bullet
            || cues::is_formula(&first.text)
        {
            return false;
        }
        let is_open = last.ending == Ending::Word || last.text.ends_with('?');
        if first.size > HEADING_SIZE * self.body_size {
            return is_open || block.len() == 1;
        }
        // A label in a figure is set off too, but it heads no text.
        let mut next = after.iter().take(HEADING_LINES).take_while(|line| {
            (line.left - first.left).abs() < DEEPEST_INDENT * first.size || line.overlaps(first)
        });
        let heads_text =
            next.any(|line| line.is_prose() && (self.is_body(line) || line.has_size(first.size)));
        let is_set_off = block
            .iter()
            .all(|line| line.fonts & bit(self.body_font) == 0)
            && after
                .first()
                .is_some_and(|next| next.font != first.font || !next.has_size(first.size));
        let is_plain_heading = block.len() == 1
            && self.is_body(first)
            && is_open
            && cues::is_numbered_or_capitals(&first.text);
        heads_text
            && first.opening() != Opening::Lower
            && (is_plain_heading
                || (is_set_off
                    && (first.font.is_bold
                        || (is_open
                            && block.len() <= 2
                            && first.size * (HEADING_SIZE + SAME_SIZE) > self.body_size))))
    }
}
