//! What can be seen where one line ends and the next begins.

use super::cues::{self, Ending, Opening};
use super::layout::{Follows, Layout};
use super::measure::Size;
use super::region::{WIDE, is_stretched, phrases};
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
    /// The joint above `layout.lines[at]`, given the sizes of the two lines.
    pub fn new(sheet: &Sheet, layout: &Layout, at: usize, [above, below]: [Size; 2]) -> Self {
        let text = |line: usize| layout.lines[line].text(sheet);
        let (ending, opening) = (Ending::of(text(at - 1)), Opening::of(text(at)));
        let gap = Gap::before(sheet, layout, at);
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
                        Gap::before(sheet, layout, at + 1),
                        Gap::BlankRow | Gap::BlankRows
                    )
            })
        };
        let heading = match (
            is_open && cues::is_title(text(at - 1)),
            cues::is_title(text(at)),
        ) {
            (true, true) if gap == Gap::None && above.length[0] > 0.55 => Heading::Within,
            (true, _) if gap == Gap::None && is_centred() => Heading::Within,
            (true, false)
                if at < 2
                    || matches!(Ending::of(text(at - 2)), Ending::Sentence | Ending::Colon) =>
            {
                Heading::Above
            }
            (_, is_title)
                if ending == Ending::Sentence
                    && Ending::of(text(at)) == Ending::Word
                    && (is_title || stands_alone()) =>
            {
                Heading::Below
            }
            _ => Heading::None,
        };
        let is_row = |at: usize| is_tabular(sheet, &layout.lines[at - 1], &layout.lines[at]);
        let is_labelled = |opening| matches!(opening, Opening::Label | Opening::Bullet);
        let step = match Step::of(&layout.lines, at, below.indent) {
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
    let has_cells = |line: &Line, text: &str| line.cells.len() > text.len() || text.contains("   ");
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
    pub const KINDS: usize = 7;

    fn before(sheet: &Sheet, layout: &Layout, at: usize) -> Self {
        let (above, below) = (&layout.lines[at - 1], &layout.lines[at]);
        let (upper, lower) = (above.row as usize, below.row as usize);
        if above.column == below.column {
            return match lower - upper {
                1 => Self::None,
                2 if is_out_of_step(sheet, upper + 1) => Self::Hole,
                2 => Self::BlankRow,
                _ => Self::BlankRows,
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

/// Whether a row has text, but none that is in step with the rows above and below it. A line in step
/// has lines of its own column on both, unless it is the first or last of a paragraph.
fn is_out_of_step(sheet: &Sheet, row: usize) -> bool {
    const ENOUGH_WORDS: usize = 64;
    let [above, words, below] =
        [row - 1, row, row + 1].map(|row| sheet.words(row).take(ENOUGH_WORDS).collect::<Vec<_>>());
    let is_in_step = |line: &[Word]| {
        let (first, last) = (line[0], line[line.len() - 1]);
        let text = sheet.slice(first.from..last.to);
        match [&above, &below].map(|row| {
            row.iter()
                .any(|other| other.end > first.start && other.start <= first.end)
        }) {
            [true, true] => true,
            [true, false] => matches!(Ending::of(text), Ending::Sentence | Ending::Colon),
            [false, true] => Opening::of(text) != Opening::Lower,
            [false, false] => false,
        }
    };
    !words.is_empty() && !phrases(&words).any(is_in_step)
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

    fn of(lines: &[Line], at: usize, indent: i32) -> Self {
        let line = &lines[at];
        // How far this line starts to the right of a neighbour in its column.
        let past = |other: Option<usize>| {
            let other = lines
                .get(other?)
                .filter(|other| other.column == line.column)?;
            Some(line.cells.start as i32 - other.cells.start as i32)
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
