//! The distances and counts by which typeset pages are judged. A distance is in ems of the type.

// Lines

/// Spans whose baselines are this close are on one line, with their raised and lowered figures.
pub const SAME_LINE: f32 = 0.55;
/// A gap wider than this is a space between words.
pub const WORD_GAP: f32 = 0.14;
/// A gap wider than this may part two cells or columns.
pub const WIDE_GAP: f32 = 0.85;
/// Justification widens no space beyond this.
pub const WIDEST_SPACE: f32 = 2.5;
/// A lone letter that is so many times as large as the text after it is a drop capital.
pub const DROP_CAPITAL: f32 = 1.8;
/// Sizes of type that differ by less than this share are the same.
pub const SAME_SIZE: f32 = 0.045;
/// Edges this close are aligned.
pub const ALIGNED: f32 = 0.2;

// Columns

/// A line of prose has at least so many characters; a cell or a label seldom does.
pub const PROSE_LENGTH: usize = 24;
/// No gutter is narrower than this.
pub const NARROWEST_GUTTER: f32 = 0.45;
/// So many lines must agree on a margin or a measure before it is believed.
pub const QUORUM: usize = 4;
/// No first line or list item is indented further than this.
pub const DEEPEST_INDENT: f32 = 4.2;
/// An indent is counted in steps of this, and two steps show.
pub const INDENT_STEP: f32 = 0.3;
/// Baselines are at most this far apart in single-spaced text.
pub const SINGLE_SPACING: f32 = 1.55;
/// Space between lines beyond the usual: a little, as tall formulas need, and enough to part them.
pub const EXTRA_SPACE: [f32; 2] = [0.14, 0.4];
/// Lines that are further apart than so many usual distances have a figure between them.
pub const FIGURE_SPACE: f32 = 3.2;
/// A gap deeper than this right across some columns ends them.
pub const BAND_GAP: f32 = 2.4;

// Running heads

/// They lie in this share of the page's height, at its top or bottom.
pub const HEAD_ZONE: f32 = 0.2;
/// They come again within so many pages, since left and right pages may differ.
pub const NEARBY_PAGES: usize = 2;

// Blocks

/// Type that is so many times as large as the body's is a heading's.
pub const HEADING_SIZE: f32 = 1.08;
/// The same for a title's or a chapter's, which no running head has.
pub const TITLE_SIZE: f32 = 1.35;
/// No heading has more lines than this, and no title twice as many.
pub const HEADING_LINES: usize = 4;
/// A size of type is that of running text if so many of its lines end within a sentence.
pub const PASSAGE_LINES: usize = 60;
/// No cell of a table has more lines than this.
pub const CELL_LINES: usize = 12;
/// The rows of a table are at most this far apart.
pub const ROW_SPACING: f32 = 4.0;
/// A paragraph may go on after so many pages of figures and tables.
pub const LONGEST_INTERRUPTION: usize = 6;

// Bounds on work. Each keeps a step that compares neighbours from growing faster than its page.

/// How many neighbours a line, a row or a head is compared with.
pub const NEIGHBOURS: usize = 32;
/// How many blocks are searched for the start of a paragraph.
pub const BLOCKS_SEARCHED: usize = 400;
/// A page with more boxes of text than this, such as a map, keeps the order of its file.
pub const MOST_BOXES: usize = 400;
