//! Paragraphs in reading order from real pages, such as those of `pdftotext -layout` and `pr`.
//!
//! The work has four steps: `heads` sets running heads aside, `layout` cuts each page into
//! columns, `breaks` decides where paragraphs end, and `hyphens` mends the words that were broken.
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

mod breaks;
mod crowded;
mod cues;
mod fit;
mod folio;
mod gutter;
mod heads;
mod hyphens;
mod joints;
mod layout;
mod lengths;
mod measure;
mod pairs;
mod parting;
mod print;
mod region;
mod seam;
mod unglue;
mod unmarked;

use heads::Page;
use hyphens::{Join, Vocabulary};
use layout::Layout;

use super::sheet::{self, Line, Poller, Progress, Reading, Sheet};
use super::{Poll, Seeded, Stopped};

/// What becomes of running heads and page numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heads {
    /// They go to [`Reflowed::dropped`].
    Drop,
    /// Each is a paragraph, after the one that it interrupts.
    Keep,
}

/// The paragraphs of a sheet, and what was done to get them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reflowed {
    /// The paragraphs and their lines.
    pub reading: Reading,
    /// The running heads and page numbers that were left out.
    pub dropped: Vec<String>,
    /// How many hyphens at the end of a line were the typesetter's, and were taken out.
    pub hyphens_undone: usize,
    /// How many hyphens at the end of a line belong to their word, and were kept.
    pub hyphens_kept: usize,
}

/// Finds the layout of each page from the evidence on it, and reads its paragraphs.
pub fn read(
    sheet: &Sheet,
    heads: Heads,
    poll: Poll<Progress>,
) -> Result<Reflowed, Stopped<Progress>> {
    let mut poller = Poller::over(sheet, poll);
    let mut pages = heads::find(sheet, &mut poller)?;
    let mut layout = Layout::of(sheet, &pages, &mut poller)?;
    if pages.len() == 1
        && pages[0].body == sheet.trim(pages[0].rows.clone())
        && let Some(rows) = unmarked::by_continuity(sheet, &layout)
    {
        pages = rows
            .into_iter()
            .map(|rows| Page::new(sheet, rows))
            .collect();
        layout = Layout::of(sheet, &pages, &mut poller)?;
    }
    let starts = breaks::paragraph_starts(sheet, &mut layout, &mut poller)?;
    let vocabulary = Vocabulary::gather(sheet, &layout.lines, &mut poller)?;

    let mut found = Reflowed::default();
    let mut head_rows = pages.iter().flat_map(Page::head_rows).peekable();
    let mut head_lines = Vec::new();
    let mut next = 0;
    for paragraph in starts.chunk_by(|_, &starts_another| !starts_another) {
        let lines = &mut layout.lines[next..next + paragraph.len()];
        next += paragraph.len();
        while let Some(row) = head_rows.next_if(|&row| row < lines[0].row as usize) {
            head_lines.extend(found.add_head(sheet, row, heads));
        }
        found.add_paragraph(sheet, lines, &vocabulary, &mut poller)?;
    }
    head_lines.extend(head_rows.filter_map(|row| found.add_head(sheet, row, heads)));
    found.reading.lines = layout.lines;
    found.reading.heads = head_lines;
    found.reading.pages = pages.into_iter().map(|page| page.rows).collect();
    Ok(found)
}

impl Reflowed {
    fn add_head(&mut self, sheet: &Sheet, row: usize, heads: Heads) -> Option<Line> {
        let mut line = Line::new(row, sheet.words(row).next()?, sheet.words(row).last()?, 0);
        let mut text = String::new();
        line.append_to(&mut text, sheet);
        match heads {
            Heads::Drop => self.dropped.push(text),
            Heads::Keep => {
                line.paragraph = Some(self.reading.paragraphs.len() as u32);
                self.reading.paragraphs.push(text);
            }
        }
        Some(line)
    }

    fn add_paragraph(
        &mut self,
        sheet: &Sheet,
        lines: &mut [Line],
        vocabulary: &Vocabulary,
        poller: &mut Poller,
    ) -> Result<(), Stopped<Progress>> {
        let mut text = String::with_capacity(lines.iter().map(|line| line.bytes.len() + 1).sum());
        let mut above = None;
        for line in lines {
            poller.pass(1)?;
            let below = line.text(sheet);
            match above
                .replace(below)
                .map(|above| vocabulary.join(above, below))
            {
                Some(Join::Space) => text.push(' '),
                Some(Join::Mend) => {
                    text.pop();
                    self.hyphens_undone += 1;
                }
                Some(Join::Compound) => self.hyphens_kept += 1,
                Some(Join::Close) | None => {}
            }
            line.append_to(&mut text, sheet);
            line.paragraph = Some(self.reading.paragraphs.len() as u32);
        }
        self.reading.paragraphs.push(text);
        Ok(())
    }
}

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
