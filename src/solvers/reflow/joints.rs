//! What can be seen where one line ends and the next begins.

use super::cues::{self, Ending, Opening};
use super::layout::{Follows, Layout};
use super::measure::Size;
use super::region::{WIDE, has_wide_gap, is_stretched, phrases};
use super::seam::NARROWEST;
use crate::solvers::sheet::{Line, Sheet, Word};

/// The place between a line and the next.
pub struct Joint {
    pub ending: Ending,
    pub opening: Opening,
    pub gap: Gap,
    pub step: Step,
    pub heading: Heading,
    /// The upper line is a row of a table, or an entry in a list of contents.
    pub is_tabular: bool,
    pub above: Size,
    pub below: Size,
}

impl Joint {
    /// The joint above `layout.lines[at]`, given the sizes of the lines in the columns there.
    pub fn new<'a>(
        sheet: &Sheet,
        layout: &Layout,
        at: usize,
        size: impl Fn(usize) -> Option<&'a Size>,
    ) -> Self {
        let [above, below] = [at - 1, at].map(|line| size(line).copied().unwrap_or_default());
        let text = |line: usize| layout.lines[line].text(sheet);
        let (ending, opening) = (Ending::of(text(at - 1)), Opening::of(text(at)));
        let gap = Gap::before(layout, at);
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
                        Gap::before(layout, at + 1),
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
                if at < 2
                    || matches!(Ending::of(text(at - 2)), Ending::Sentence | Ending::Colon) =>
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
        let is_labelled = |opening| matches!(opening, Opening::Label | Opening::Bullet);
        let step = match Step::of(&layout.lines, at, |line| {
            size(line).map_or(0, |size| size.indent)
        }) {
            _ if heading == Heading::Within => Step::Level,
            Step::In
                if gap == Gap::None
                    && !is_labelled(opening)
                    && is_labelled(Opening::of(text(at - 1)))
                    && above.length[0] > 0.8 =>
            {
                Step::Hang
            }
            Step::Back if is_labelled(opening) => Step::Out,
            step => step,
        };
        Self {
            ending,
            opening,
            gap,
            step,
            heading,
            is_tabular: is_row(at) || (opening != Opening::Lower && at >= 2 && is_row(at - 1)),
            above,
            below,
        }
    }

    /// The lines meet in the middle of a sentence.
    pub fn surely_continues(&self) -> bool {
        self.ending.is_unfinished()
            && matches!(self.opening, Opening::Lower | Opening::Other)
            && !self.is_tabular
            && self.above.length[0]
                > if self.opening == Opening::Lower {
                    0.5
                } else {
                    0.75
                }
            && self.above.cell < 1.0 / NARROWEST as f32
    }

    /// `pdftotext` may drop the end of a widely spaced line to the next row.
    pub fn is_dropped_end(&self) -> bool {
        let start = self.below.indent as f32 * self.below.cell;
        self.ending.is_unfinished()
            && self.opening == Opening::Lower
            && self.gap == Gap::None
            && start > 0.25
    }

    /// A sentence ends with room to spare.
    pub fn surely_breaks(&self) -> bool {
        self.ending == Ending::Sentence
            && self.opening != Opening::Lower
            && self.above.length[0] + self.below.word[0] < 0.8
    }
}

/// Whether the upper line has a leader of dots, or both have cells that line up.
fn is_tabular(sheet: &Sheet, above: &Line, below: &Line) -> bool {
    let (upper, lower) = (above.text(sheet), below.text(sheet));
    if upper.ends_with(|last: char| last.is_ascii_digit())
        && (upper.contains(".....") || upper.contains(". . . ."))
    {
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
        upper.0 == lower.0 || (has_figures && upper.0 < lower.1 + WIDE && lower.0 < upper.1 + WIDE)
    };
    let is_justified = above.cells == below.cells && is_stretched(&upper) && !has_figures;
    upper_cells.len() >= 2
        && upper_cells.len() == lower_cells.len()
        && !is_justified
        && upper_cells.iter().zip(&lower_cells).all(lines_up)
}

/// Where the joint lies in relation to lines that are capitalised as headings are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    None,
    Above,
    Within,
    Below,
}

/// What lies between two lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    None,
    /// A row that may be blank only to hold a line of another column, which is out of step with
    /// this one. `pdftotext` leaves these.
    Hole,
    /// The same, where the other column falls into step or out of it, as after a little extra space.
    Shift,
    BlankRow,
    BlankRows,
    /// The first runs to the foot of its column, and the second is at the head of the next.
    Turn,
    /// The same, with blank rows at the foot or the head.
    LooseTurn,
    /// The number of columns changes.
    Band,
}

impl Gap {
    pub const KINDS: usize = 8;

    fn before(layout: &Layout, at: usize) -> Self {
        let (above, below) = (&layout.lines[at - 1], &layout.lines[at]);
        let (upper, lower) = (above.row as usize, below.row as usize);
        if above.column == below.column {
            return match lower - upper {
                1 => Self::None,
                _ => skipped_rows(layout, above, below),
            };
        }
        let (ended, begun) = (
            &layout.columns[above.column as usize],
            &layout.columns[below.column as usize],
        );
        match begun.follows {
            Follows::Below => Self::Band,
            _ if upper + 1 == ended.rows.end && lower == begun.rows.start => Self::Turn,
            _ => Self::LooseTurn,
        }
    }
}

/// What the rows between two lines of a column stand for. Lines that are one step apart have no
/// empty row between them, and no two lines of another column.
fn skipped_rows(layout: &Layout, above: &Line, below: &Line) -> Gap {
    const REACH: usize = 4;
    let (own, upper, lower) = (above.column as usize, above.row, below.row);
    let (mut filled, mut gap) = (0, Gap::Hole);
    let blank = if lower - upper == 2 {
        Gap::BlankRow
    } else {
        Gap::BlankRows
    };
    for column in layout
        .columns
        .iter()
        .take(own + REACH + 1)
        .skip(own.saturating_sub(REACH))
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

/// How the second of two lines is set against its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Level,
    /// It is indented as a first line.
    In,
    /// It is the first of several that are indented, as under a label.
    Hang,
    /// It comes back out after several that were indented.
    Out,
    /// It comes back out after one that was indented.
    Back,
}

impl Step {
    pub const KINDS: usize = 5;

    fn of(lines: &[Line], at: usize, indent_of: impl Fn(usize) -> i32) -> Self {
        let indent = indent_of(at);
        // How far this line starts to the right of a neighbour in its column.
        let past = |other: Option<usize>| {
            (lines.get(other?)?.column == lines[at].column).then_some(indent - indent_of(other?))
        };
        let (second_above, above, below) = (
            past(at.checked_sub(2)),
            past(Some(at - 1)),
            past(Some(at + 1)),
        );
        match (above.unwrap_or(indent), below.unwrap_or(indent)) {
            (2.., 2..) => Self::In,
            (-1.., 2..) if indent >= 2 && second_above.is_some_and(|past| past >= 2) => Self::In,
            (2.., _) => Self::Hang,
            (..=-2, _) if second_above.is_some_and(|past| past <= -2) => Self::Out,
            (..=-2, _) if above.is_some() => Self::Back,
            _ => Self::Level,
        }
    }
}
