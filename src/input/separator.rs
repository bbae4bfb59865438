//! Finding the separator of a delimited table.

use super::Rows;

/// How many rows at the top of a table are enough to judge it by.
const SAMPLE_ROWS: usize = 100;

/// How a delimited table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// A comma, a semicolon, a tab or a bar.
    pub separator: u8,
    /// Where the rows start: after a line such as `sep=;`, if there is one.
    pub start: usize,
}

impl Dialect {
    /// The dialect that a first line such as `sep=;` declares, as it does for Excel.
    pub fn declared(text: &str) -> Option<Self> {
        let (key, rest) = text.as_bytes().split_at_checked(4)?;
        match *rest {
            [separator @ (b',' | b';' | b'\t' | b'|'), b'\r' | b'\n', ..] => {
                (key.eq_ignore_ascii_case(b"sep=")).then_some(Self {
                    separator,
                    start: 6,
                })
            }
            _ => None,
        }
    }

    /// The dialect that is declared, or else the one that splits the first rows most evenly.
    pub fn of(text: &str) -> Self {
        Self::declared(text).unwrap_or_else(|| {
            let rated = b"|;\t,".map(|separator| (rate(text, separator), separator));
            let best = rated.into_iter().filter(|(rating, _)| rating.is_some());
            let separator = best
                .max_by_key(|(rating, _)| *rating)
                .map_or(b',', |best| best.1);
            Self {
                separator,
                start: 0,
            }
        })
    }
}

/// How well a separator fits. Earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SeparatorFit {
    /// The rows that it splits, less those among them that it leaves whole.
    split_rows: isize,
    /// The rows that have the commonest width.
    even_rows: usize,
    /// False for a comma that is always followed by a digit or a space, as in numbers and prose.
    is_plain: bool,
}

fn rate(text: &str, separator: u8) -> Option<SeparatorFit> {
    let mut rows = Rows::part(text, 0..text.len(), separator);
    let (mut widths, mut is_plain) = (Vec::new(), separator != b',');
    let (mut title_rows, mut title_end, mut is_set_apart) = (0, 0, true);
    for _ in 0..SAMPLE_ROWS {
        let Ok(Some(row)) = rows.next_row() else {
            break;
        };
        if row.is_remark() || row.width() == 1 && row.is_blank() {
            continue;
        }
        if widths.is_empty() && row.width() == 1 {
            (title_rows, title_end) = (title_rows + 1, row.span().end);
            continue;
        }
        if widths.is_empty() && title_rows > 0 {
            is_set_apart = super::line_count(&text[title_end..row.span().start]) > 1;
        }
        widths.push(row.width());
        let continues = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit() || c == ' ');
        is_plain |= !row.cells().skip(1).all(continues);
    }
    let split = widths.iter().filter(|&&width| width > 1);
    let count = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let even_rows = split.clone().map(count).max()?;
    let split_rows = 2 * split.count() as isize - widths.len() as isize;
    // A table of one column may hold any of the others in some of its cells.
    let is_likely = match separator {
        b',' => true,
        b'|' => is_set_apart && even_rows == widths.len() && even_rows > 1,
        _ => split_rows > isize::from(title_rows > 0),
    };
    is_likely.then_some(SeparatorFit {
        split_rows,
        even_rows,
        is_plain,
    })
}
