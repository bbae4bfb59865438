//! Paragraphs in reading order from real pages: a PDF, or text such as `pdftotext -layout` and `pr` write.
//!
//! `typeset` finds the lines and columns of a PDF, and `grid` those of text. From there one model
//! serves both: `breaks` weighs where paragraphs end, by the wording (`cues`) and the layout, and
//! `hyphens` mends the words that were broken.
//!
//! ```
//! use reckon::solvers::{patient, reflow, sheet::Sheet};
//!
//! let page = "
//!             A Title Across the Gutter
//!
//! A word that is broken at the    end of a column is mended.
//! end of a line, like tempo-
//! rary, is mended. One at the     Another paragraph follows.
//!
//!                        - 1 -";
//! let found = reflow::read(&Sheet::parse(page)?, reflow::Heads::Drop, &mut patient)?;
//! assert_eq!(found.reading.paragraphs.len(), 3);
//! assert!(found.reading.paragraphs[1].contains("like temporary, is mended. One at the end of"));
//! assert_eq!(found.dropped, ["- 1 -"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod breaks;
mod cues;
mod grid;
mod hyphens;
mod markdown;
mod typeset;

pub use blocks::{Block, BlockKind, Heads, LineFrame, Reflowed};
pub use grid::read;
pub use hyphens::Hyphens;
pub use markdown::markdown;
pub use typeset::read_pdf;

use super::{Seeded, sheet};

/// Pages of made-up prose with `rows` rows of columns in all, under a title and running heads.
pub fn random(seed: u64, rows: usize) -> String {
    const ROWS_A_PAGE: usize = 50;
    let mut seeded = Seeded::new(seed);
    let columns = 2 + seeded.below(2);
    let pitch = 72 / columns;
    let width = pitch - 1 - seeded.below(3);
    let lines = sheet::prose(&mut seeded, rows * columns, width);
    let mut text = String::new();
    for (number, page) in (1..).zip(lines.chunks(ROWS_A_PAGE * columns)) {
        text += &match number {
            1 => format!("{:>54}\n\n", "An Account of the Town and Its Trades"),
            _ => format!("\x0c{:60}{}\n\n\n", "The Town", "Its Trades"),
        };
        text += &sheet::side_by_side(page, columns, pitch);
        text += &format!("\n\n{:>38}\n", format!("- {number} -"));
    }
    text
}
