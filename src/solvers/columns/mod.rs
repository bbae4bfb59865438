//! The contest's rule for reading text that is set in columns.
//!
//! ```
//! use reckon::solvers::{columns, patient, sheet::Sheet};
//!
//! let sheet = Sheet::parse("one two    five\nthree      six\nfour")?;
//! let found = columns::read(&sheet, columns::GUTTER, &mut patient)?;
//! assert_eq!(found.reading.paragraphs, ["one two three four five six"]);
//! assert_eq!(found.columns, [[0..7, 11..15]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::num::NonZeroUsize;
use std::ops::Range;

use super::sheet::{self, Line, Poller, Progress, Reading, Sheet};
use super::{Poll, Seeded, Stopped};

/// The contest's narrowest gutter.
pub const GUTTER: NonZeroUsize = NonZeroUsize::new(3).unwrap();

/// The paragraphs of a sheet, and the columns they were read from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    /// The paragraphs and their lines.
    pub reading: Reading,
    /// For each page, the cells of each column.
    pub columns: Vec<Vec<Range<u32>>>,
}

/// Reads the columns that are parted by `gutter` or more cells that are blank in every row of a page.
pub fn read(
    sheet: &Sheet,
    gutter: NonZeroUsize,
    poll: Poll<Progress>,
) -> Result<Columns, Stopped<Progress>> {
    let mut poller = Poller::over(sheet, poll);
    let mut reading = Reading {
        pages: sheet.pages().to_vec(),
        ..Reading::default()
    };
    let mut columns = Vec::new();
    let (mut words, mut row_ends) = (Vec::new(), Vec::new());
    let mut columns_before = 0;
    for page in sheet.pages() {
        words.clear();
        row_ends.clear();
        for row in page.clone() {
            poller.pass(1)?;
            words.extend(sheet.words(row));
            row_ends.push(words.len());
        }
        let spans = sheet::inked_spans(words.iter().copied(), gutter.get());
        let first_line = reading.lines.len();
        let mut next = 0;
        for (row, &end) in page.clone().zip(&row_ends) {
            while next < end {
                let first = words[next];
                let column = spans.partition_point(|span| span.end <= first.start);
                next += words[next..end].partition_point(|word| word.start < spans[column].end);
                reading.lines.push(Line::new(
                    row,
                    first,
                    words[next - 1],
                    columns_before + column,
                ));
            }
        }
        reading.lines[first_line..].sort_by_key(|line| line.column);
        columns_before += spans.len();
        columns.push(spans);
        poller.progress.pages_read += 1;
    }
    join(sheet, &mut reading, &mut poller)?;
    Ok(Columns { reading, columns })
}

/// Only a blank row between two lines of one column ends a paragraph.
fn join(
    sheet: &Sheet,
    reading: &mut Reading,
    poller: &mut Poller,
) -> Result<(), Stopped<Progress>> {
    let parted =
        |above: &Line, below: &Line| above.column == below.column && below.row > above.row + 1;
    for lines in reading
        .lines
        .chunk_by_mut(|above, below| !parted(above, below))
    {
        let mut paragraph =
            String::with_capacity(lines.iter().map(|line| line.bytes.len() + 1).sum());
        for line in lines {
            poller.pass(1)?;
            sheet::append_words(&mut paragraph, line.text(sheet));
            paragraph.push(' ');
            line.paragraph = Some(reading.paragraphs.len() as u32);
        }
        paragraph.pop();
        reading.paragraphs.push(paragraph);
    }
    Ok(())
}

/// A page of made-up prose in two or three columns, `rows` rows long.
pub fn random(seed: u64, rows: usize) -> String {
    let mut seeded = Seeded::new(seed);
    let columns = 2 + seeded.below(2);
    let pitch = 72 / columns;
    let width = pitch - GUTTER.get() - seeded.below(3);
    sheet::side_by_side(
        &sheet::prose(&mut seeded, rows * columns, width),
        columns,
        pitch,
    )
}
