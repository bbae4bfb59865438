//! Finding a table's header, under whatever title or export details it has.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::column::ColumnReader;
use crate::input::{Conventions, Dialect, InputError, Rows, Scalar, is_space, is_unit, line_count};

/// How many rows are looked at.
pub const MOST_ROWS: usize = 60;

/// A row near the top.
struct TopRow {
    span: Range<usize>,
    cells: Vec<String>,
    follows_blank: bool,
    /// Whether a space follows each separator, as it follows a comma in prose.
    is_spaced: bool,
}

impl TopRow {
    fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        (self.cells.iter().map(String::as_str)).filter(|cell| !cell.is_empty())
    }

    /// How many different cells it has. A title that is merged across the table has one.
    fn distinct(&self) -> usize {
        self.filled().collect::<HashSet<_>>().len()
    }

    fn has_only_names(&self) -> bool {
        let is_missing = |cell: &str| ["-", "n/a", "na", "null"].contains(&&*cell.to_lowercase());
        self.filled()
            .all(|cell| !is_value(cell) && !is_missing(cell))
    }

    /// In how many columns it has a name where `next` has a number or a date.
    fn contrast(&self, next: Option<&Self>) -> usize {
        let pairs = self
            .cells
            .iter()
            .zip(next.iter().flat_map(|row| &row.cells));
        pairs
            .filter(|(name, cell)| !name.is_empty() && !is_value(name) && is_value(cell))
            .count()
    }

    /// Whether it has nothing but units, each above a number.
    fn gives_units(&self, next: Option<&Self>) -> bool {
        let units = self.filled().filter(|cell| *cell != "-");
        units.clone().all(is_unit) && self.contrast(next) >= units.count().max(1)
    }

    /// Whether it is prose, a label with its value, or a row of headings over groups of columns.
    fn introduces(&self, next: &Self) -> bool {
        let has_groups =
            self.distinct() < self.filled().count() && self.distinct() < next.distinct();
        let is_label = self.filled().count() <= 2 && self.cells[0].ends_with(':');
        is_label || next.has_only_names() && (has_groups || self.is_spaced && !next.is_spaced)
    }
}

fn is_value(cell: &str) -> bool {
    Conventions::default().read(cell) != Ok(Scalar::Text)
}

/// The dialect of the rows under the header, the header as it is written, and its names.
pub fn find(text: &str) -> Result<(Dialect, &str, Vec<String>), InputError> {
    let mut dialect = Dialect::of(text);
    let mut rows = top_rows(text, dialect)?;
    if header_index(&rows).is_none() && dialect.separator == b',' {
        // One column of numbers with decimal commas looks like two columns under a title.
        dialect.separator = b';';
        rows = top_rows(text, dialect).unwrap_or_default();
        rows.truncate(
            if rows.first().is_some_and(|row| !row.cells[0].contains(',')) {
                MOST_ROWS
            } else {
                0
            },
        );
    }
    let Some(index) = header_index(&rows) else {
        if text[dialect.start..].chars().all(is_space) {
            return Ok((dialect, "", Vec::new()));
        }
        return Err(
            InputError::at(dialect.start..dialect.start, "the table has no header")
                .help("put a row of column names above the data, or read it with `csv`"),
        );
    };
    let units = rows
        .get(index + 1)
        .filter(|row| row.gives_units(rows.get(index + 2)));
    dialect.start = units.unwrap_or(&rows[index]).span.end;
    let header = rows.swap_remove(index);
    Ok((dialect, &text[header.span], header.cells))
}

/// The first rows that have something in them, up to any that is malformed.
fn top_rows(text: &str, dialect: Dialect) -> Result<Vec<TopRow>, InputError> {
    let mut reader = Rows::part(text, dialect.start..text.len(), dialect.separator);
    let (mut rows, mut end) = (Vec::new(), dialect.start);
    while rows.len() < MOST_ROWS && end < crate::input::MAX_LINE_BYTES {
        match reader.next_row() {
            Ok(Some(row)) if row.is_blank() || row.is_remark() => {}
            Ok(Some(row)) => {
                rows.push(TopRow {
                    span: row.span(),
                    cells: row
                        .cells()
                        .map(|cell| cell.trim_matches(is_space).into())
                        .collect(),
                    follows_blank: line_count(&text[end..row.span().start]) > 1,
                    is_spaced: row.width() > 1
                        && row.cells().skip(1).all(|cell| cell.starts_with(' ')),
                });
                end = row.span().end;
            }
            Err(error) if header_index(&rows).is_none() => return Err(error),
            _ => break,
        }
    }
    Ok(rows)
}

fn header_index(rows: &[TopRow]) -> Option<usize> {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.filled().count()).collect();
    widths.sort_unstable();
    // A few rows that are too wide are faults, and must not rule out the header.
    let usual = *widths.get(widths.len() * 3 / 4)?;
    let spans_table = |&index: &usize| {
        let row = &rows[index];
        row.filled().count() * 2 > usual
            && !rows.get(index + 1).is_some_and(|next| row.introduces(next))
    };
    let mut candidates = (0..rows.len()).filter(spans_table);
    let first = candidates.next()?;
    // Export details may be as wide as the table. Then a blank row sets the header apart.
    let merit = |index: usize| {
        (
            rows[index].cells.len(),
            rows[index].contrast(rows.get(index + 1)),
        )
    };
    let is_better = |&index: &usize| {
        rows[index].follows_blank && rows[index].has_only_names() && merit(index) > merit(first)
    };
    let index = candidates.find(is_better).unwrap_or(first);
    (!rows[index].filled().all(is_value)).then_some(index)
}

/// Names a column with no name by its position, and numbers those that share one.
pub fn make_distinct(columns: &mut [ColumnReader]) {
    let mut uses = HashMap::<String, usize>::new();
    for column in columns {
        if column.name.is_empty() {
            column.name = format!("column {}", column.position + 1);
        }
        while let Some(count) = uses.get_mut(&column.name) {
            *count += 1;
            column.name = format!("{} {count}", column.name);
        }
        uses.insert(column.name.clone(), 1);
    }
}
