//! A table with a header, whose columns hold numbers, dates or texts.

mod column;
mod header;

use std::io::Read;

use self::column::ColumnReader;
pub use self::column::{Field, Preferences};
use super::{Dialect, InputError, Row, RowStream, Rows, is_space, quote};

/// How many rows of a stream decide what its columns hold.
const JUDGED_ROWS: usize = 1000;

/// The names of a table's columns, and what each holds.
pub struct Schema {
    columns: Vec<ColumnReader>,
    /// The header as it is written, since files that were joined repeat it.
    header: String,
    /// The positions under the header that have no name and no values.
    unused: Vec<usize>,
    width: usize,
}

impl Schema {
    /// Finds the header in `text`, and judges each column from at most `most_rows` rows.
    /// Also gives the separator, and where the rows under the header start.
    pub fn of(
        text: &str,
        most_rows: usize,
        preferences: Preferences,
    ) -> Result<(Self, Dialect), InputError> {
        let (dialect, header, names) = header::find(text)?;
        let columns = names.into_iter().enumerate();
        let mut schema = Self {
            width: columns.len(),
            columns: columns
                .map(|(at, name)| ColumnReader::new(name, at, preferences))
                .collect(),
            header: header.into(),
            unused: Vec::new(),
        };
        let mut rows = Rows::part(text, dialect.start..text.len(), dialect.separator);
        for _ in 0..most_rows {
            // A malformed row is reported when it is read.
            let Ok(Some(row)) = rows.next_row() else {
                break;
            };
            if schema.is_record(row) {
                for (column, cell) in schema.columns.iter_mut().zip(row.cells()) {
                    column.observe(cell.trim_matches(is_space));
                }
            }
        }
        let has_commas = dialect.separator == b';'
            || schema.columns.iter().any(ColumnReader::has_decimal_commas);
        let unused = schema
            .columns
            .extract_if(.., |column| column.name.is_empty() && column.is_empty());
        schema.unused = unused.map(|column| column.position).collect();
        header::make_distinct(&mut schema.columns);
        (schema.columns.iter_mut()).for_each(|column| column.points_may_group = has_commas);
        Ok((schema, dialect))
    }

    /// The names of the columns, all different.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// Whether a row holds data: it is not blank, a comment, a total or the header again.
    #[inline]
    fn is_record(&self, row: Row) -> bool {
        !(row.is_blank() || row.is_remark() || row.line() == self.header || self.is_total(row))
    }

    /// Whether a row has the label `Total` where the others have a date or a number.
    #[inline]
    fn is_total(&self, row: Row) -> bool {
        let is_label = |cell: &str| {
            let label = cell.trim().trim_end_matches(':');
            ["total", "totals", "subtotal", "grand total", "sum"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(label))
        };
        let has_values =
            |column: &ColumnReader| column.position == 0 && !column.is_text() && !column.is_empty();
        self.columns.first().is_some_and(has_values)
            && row.cell(0).starts_with(char::is_alphabetic)
            && is_label(row.cell(0))
    }

    /// Whether a row holds data. One with a value under no column is an error.
    #[inline]
    pub fn accepts(&self, row: Row) -> Result<bool, InputError> {
        if !self.is_record(row) {
            return Ok(false);
        }
        let mut outside = self.unused.iter().copied().chain(self.width..row.width());
        match outside.find(|&position| !row.cell(position).chars().all(is_space)) {
            None => Ok(true),
            Some(position) => {
                let message = format!(
                    "the cell {} is under no column's name",
                    quote(row.cell(position))
                );
                Err(InputError::at(row.cell_span(position), message)
                    .help("put a cell that holds the separator in double quotes"))
            }
        }
    }

    /// The value that a row has in a column.
    #[inline]
    pub fn field<'a>(&mut self, row: Row<'a>, column: usize) -> Result<Field<'a>, InputError> {
        self.columns[column].read(row)
    }
}

/// Reads a table from a stream in constant memory. Its first rows decide what the columns hold,
/// and a later value that contradicts them is an error.
///
/// ```
/// use reckon::input::{Field, Preferences, RecordStream};
///
/// let file = &b"Export\n\nitem;price\nnuts;1,50\n"[..];
/// let mut records = RecordStream::new("prices.csv", file, Preferences::default())?;
/// assert!(records.names().eq(["item", "price"]) && records.advance()?);
/// assert_eq!(records.field(1)?, Field::Short(150, 2));
/// # Ok::<(), reckon::input::InputError>(())
/// ```
pub struct RecordStream<R> {
    rows: RowStream<R>,
    schema: Schema,
}

impl<R: Read> RecordStream<R> {
    /// Waits for the first rows of `reader`, which errors call `name`, and judges them.
    pub fn new(name: &str, reader: R, preferences: Preferences) -> Result<Self, InputError> {
        let judge = |head: &str| Schema::of(head, JUDGED_ROWS, preferences);
        let (schema, rows) = RowStream::open(name, reader, JUDGED_ROWS + header::MOST_ROWS, judge)?;
        Ok(Self { rows, schema })
    }

    /// The names of the columns, all different.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.schema.names()
    }

    /// Moves to the next record. False if there is none.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, InputError> {
        while self.rows.advance()? {
            if (self.schema.accepts(self.rows.row())).map_err(|error| self.rows.locate(error))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The latest record's value in a column. A column that is never asked for costs nothing.
    #[inline]
    pub fn field(&mut self, column: usize) -> Result<Field<'_>, InputError> {
        (self.schema.field(self.rows.row(), column)).map_err(|error| self.rows.locate(error))
    }

    /// The rows underneath, which give the latest one's text and place an error in it.
    pub fn rows(&self) -> &RowStream<R> {
        &self.rows
    }
}
