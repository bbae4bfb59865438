//! What `reflow` finds.

use super::hyphens::{Hyphens, Vocabulary};
use crate::solvers::sheet::{Reading, append_words};

/// What becomes of running heads and page numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heads {
    /// They go to [`Reflowed::dropped`].
    Drop,
    /// Each is a paragraph, after the one that it interrupts.
    Keep,
}

/// The paragraphs of a document, and what was done to get them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reflowed {
    /// The paragraphs and, if they were read from text, their lines.
    pub reading: Reading,
    /// What each paragraph is.
    pub blocks: Vec<Block>,
    /// Where each line stands, if they were read from a PDF.
    pub frames: Vec<LineFrame>,
    /// The running heads, page numbers and stamps that were left out.
    pub dropped: Vec<String>,
    /// What became of the hyphens at the ends of lines.
    pub hyphens: Hyphens,
}

/// What one of the paragraphs is, and where it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its kind.
    pub kind: BlockKind,
    /// The number of its first page, from 1.
    pub page: usize,
    /// The rank of a heading, from 1, or the indent of a line of code, in characters.
    pub level: usize,
    /// The cells of a row of a table.
    pub cells: Vec<String>,
}

/// The kinds of [`Block`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// Running text.
    Paragraph,
    /// A title or a heading.
    Heading,
    /// An item of a list, with its label.
    Item,
    /// The caption of a figure or a table.
    Caption,
    /// A note at the foot of a page.
    Footnote,
    /// A row of a table.
    Row,
    /// A line of a program.
    Code,
    /// A running head or a page number, kept by [`Heads::Keep`].
    Head,
}

impl BlockKind {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Paragraph => "paragraph",
            Self::Heading => "heading",
            Self::Item => "item",
            Self::Caption => "caption",
            Self::Footnote => "footnote",
            Self::Row => "row",
            Self::Code => "code",
            Self::Head => "head",
        }
    }
}

/// The place of a line on a page of a PDF, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineFrame {
    /// The position of its page in the document.
    pub page: usize,
    /// Where it starts.
    pub left: f32,
    /// Where it ends.
    pub right: f32,
    /// How far down the page it stands.
    pub baseline: f32,
    /// The size of its type.
    pub size: f32,
    /// The position of its paragraph; `None` if it was left out.
    pub paragraph: Option<usize>,
}

impl Reflowed {
    /// Adds a block of `lines`, and returns its position.
    pub(super) fn add_block<'a>(
        &mut self,
        block: Block,
        lines: impl Iterator<Item = &'a str> + Clone,
        vocabulary: &Vocabulary,
    ) -> usize {
        let text = vocabulary.join_lines(lines, &mut self.hyphens);
        self.reading.paragraphs.push(text);
        self.blocks.push(block);
        self.blocks.len() - 1
    }

    /// Adds a running head, and returns its position if it is kept.
    pub(super) fn add_head(&mut self, line: &str, page: usize, heads: Heads) -> Option<usize> {
        if heads == Heads::Keep {
            let block = Block {
                kind: BlockKind::Head,
                page,
                level: 0,
                cells: Vec::new(),
            };
            return Some(self.add_block(block, [line].into_iter(), &Vocabulary::default()));
        }
        let mut text = String::new();
        append_words(&mut text, line);
        self.dropped.push(text);
        None
    }
}
