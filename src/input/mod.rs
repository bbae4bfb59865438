//! Reading what people save and type: bytes, lines, delimited tables, numbers and dates.
//!
//! Nothing here knows of values or opens a file. Every reader fails with an [`InputError`].

mod dates;
mod decode;
mod delimited;
mod error;
mod lines;
mod markdown;
mod numbers;
mod records;
mod scalar;
mod separator;
mod stream;
mod units;
mod workbook;
pub(crate) mod xml;

pub use dates::DateOrder;
pub use decode::{MAX_TEXT_BYTES, TextStream, decode, read_bytes, read_text};
pub use delimited::{Row, Rows, write_cell};
pub use error::{Excerpt, InputError, InputErrorDetails, quote};
pub use lines::{LineIndex, line_count, lines_around, located_lines};
pub use markdown::markdown_tables;
pub use numbers::{Decimal, DecimalMark, MAX_DIGITS, plain_decimal};
pub use records::{Field, Preferences, RecordStream, Schema};
pub use scalar::{Ambiguity, Conventions, Scalar, narrow};
pub use separator::Dialect;
pub use stream::{LineStream, MAX_LINE_BYTES, RowStream, line_too_long};
pub use units::is_unit;
pub use workbook::{Sheet, is_workbook, read_workbook};

/// Whether a character is white space, or one of the invisible marks that pasted text carries.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}
