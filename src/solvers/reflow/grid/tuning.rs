//! The distances, counts and costs by which text on a grid is judged. A distance is in cells.

// Running heads and pages

/// A head, or a foot, has at most so many rows.
pub const HEAD_ROWS: usize = 3;
/// A running head comes again within so many pages.
pub const NEARBY_PAGES: usize = 2;
/// The parts of a running head stand at least so many cells apart.
pub const HEAD_GAP: u32 = 6;
/// No running head has more words than this.
pub const HEAD_WORDS: usize = 30;
/// No page has fewer rows than this between one head and the next.
pub const SHORTEST_PAGE: usize = 10;
/// `pr -t` starts a new page after this many rows, and leaves nothing to show it.
pub const PR_PAGE: usize = 66;

// Columns

/// A gap of so many cells is wider than any ordinary space between words.
pub const WIDE_GAP: u32 = 3;
/// No column of prose is narrower than this.
pub const NARROWEST_COLUMN: u32 = 11;
/// No first line is indented further than this.
pub const DEEPEST_INDENT: u32 = 6;
/// Words that start at one cell in so many rows running show a margin, even after a single space.
pub const ALIGNED_ROWS: u32 = 4;
/// So many margins are tried in turn.
pub const MARGINS_TRIED: usize = 3;
/// How far a margin may stray from the cell that was voted for, either way.
pub const DRIFT: usize = 12;
/// A page of no more rows than this may take its columns from the page before.
pub const FEW_ROWS: usize = 12;
/// An author's name or a foot at one end of some columns has at most so many rows.
pub const BANNER_ROWS: usize = 4;
/// A page of word lists has at most so many columns.
pub const MOST_NARROW_COLUMNS: usize = 32;
/// Two words are parted at a margin only if it shows within so many rows of them.
pub const MARGIN_ROWS: usize = 3;

// Scores of an open gutter, as logarithms of odds in tenths

/// The cost of moving the margin between one row and the next.
pub const SHIFT_COST: i32 = 15;
/// The cost of changing between columns and spanning text at a blank row.
pub const SWITCH_COST: i32 = 10;
/// The cost of a change in the number of columns with no blank row to mark it.
pub const ABRUPT_COST: i32 = 50;
/// The evidence that makes a gap down some rows a gutter.
pub const LEAST_EVIDENCE: i32 = 60;

// Gutters that close to a single space

/// No page of such columns is wider than this.
pub const WIDEST_PAGE: u32 = 400;
/// Nor has it more columns than this.
pub const MOST_COLUMNS: usize = 4;
/// How far a first guess at the width of a column may be out, as a share of it.
pub const FIRST_WIDTH_ERROR: f32 = 0.06;
/// How many times the cuts and the width correct each other.
pub const WIDTH_ROUNDS: usize = 4;
/// Fewer full lines than this cannot correct what the page before has shown.
pub const FEW_LINES: usize = 20;
/// So many rows at the head or the foot of such a page may show no margin.
pub const LOOSE_ROWS: usize = 6;
/// A full line ends within about a word of the margin: this share of its column.
pub const WORD_SHARE: f32 = 0.125;
/// A line seems at most so many times as wide as its column.
pub const LONGEST_LINE: f32 = 1.15;
/// The most cells that a space can gain and still be shown as one.
pub const HIDDEN_STRETCH: f32 = 3.1;
/// A row of more words is no prose, and could be split in too many ways.
pub const ROW_WORDS: usize = 64;
/// So many readings are kept after each row.
pub const BEAM_WIDTH: usize = 8;
/// None is kept whose log odds are so far behind the best.
pub const BEAM_MARGIN: f32 = 7.0;
/// Pairs of words are counted in so many words of the pages nearby.
pub const BIGRAM_WORDS: usize = 3000;
/// The count that is assumed for a pair before any is seen.
pub const BIGRAM_PRIOR: f32 = 0.3;

// Paragraphs

/// A column of fewer lines than this takes its width from its neighbour.
pub const MEASURED_LINES: usize = 6;
/// A blank row may be due to any of so many columns on each side.
pub const NEARBY_COLUMNS: usize = 4;
/// A footnote or a caption that interrupts a paragraph has at most so many lines.
pub const LONGEST_ASIDE: usize = 25;
/// The model of breaks is learnt afresh for each stretch of about this many lines.
pub const LEARNING_LINES: usize = 3000;

// Bounds on work

/// How deep columns may nest, which bounds the passes over a page.
pub const MAX_NESTING: usize = 12;
/// The cores share pages in batches of about so many rows.
pub const BATCH_ROWS: usize = 500;
/// Progress is counted after so many batches.
pub const BATCHES_A_ROUND: usize = 64;
