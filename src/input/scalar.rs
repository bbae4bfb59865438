//! What a cell spells, given the conventions that the cells around it show.

use std::borrow::Cow;
use std::fmt;

use jiff::civil::Date;

use super::numbers::Numeral;
use super::{DateOrder, Decimal, DecimalMark, MAX_DIGITS, dates};

/// The meaning of a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// A number.
    Number(Decimal),
    /// A day in the years 1 to 9999.
    Date(Date),
    /// Anything else.
    Text,
}

/// Why a cell has no sure meaning. It prints as the rest of a sentence about the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ambiguity {
    /// `1,234`, when nothing settles the decimal mark.
    DecimalMark,
    /// `1,5` or `1.5`, when the other mark was chosen.
    OtherMark,
    /// `03/04/2024`, when nothing settles the order.
    DateOrder,
    /// A number past [`MAX_DIGITS`].
    TooLong,
}

impl fmt::Display for Ambiguity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::DecimalMark => f.write_str("may have a fraction or grouped thousands"),
            Self::OtherMark => f.write_str("may be one number or two"),
            Self::DateOrder => f.write_str("may have its day or its month first"),
            Self::TooLong => write!(f, "is past the limit of {MAX_DIGITS} digits"),
        }
    }
}

/// How a set of cells writes numbers and dates. Cells with one reading settle those with two.
///
/// ```
/// use reckon::input::{Ambiguity, Conventions, Scalar};
///
/// let mut conventions = Conventions::default();
/// assert_eq!(conventions.read("1,234"), Err(Ambiguity::DecimalMark));
/// conventions.observe("0,5");
/// assert!(matches!(conventions.read("1,234"), Ok(Scalar::Number(n)) if n.places == 3));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    /// A decimal mark that was chosen beforehand.
    pub mark: Option<DecimalMark>,
    /// An order that was chosen beforehand.
    pub order: Option<DateOrder>,
    /// Whether `1.234` may well be a thousand and more, as it may in a table with semicolons.
    pub points_may_group: bool,
    /// For each mark and each order, whether a cell could be read only in that way.
    marks_seen: [bool; 2],
    orders_seen: [bool; 2],
}

impl Conventions {
    /// Learns what a cell shows.
    pub fn observe(&mut self, cell: &str) {
        let (mut marks, mut slashes) = (false, false);
        for byte in cell.bytes() {
            marks |= matches!(byte, b'.' | b',');
            slashes |= matches!(byte, b'/' | b'-');
        }
        if marks && self.mark.is_none() {
            note_only(&mut self.marks_seen, &Numeral::readings(&narrow(cell)));
        }
        if slashes && self.order.is_none() {
            note_only(&mut self.orders_seen, &dates::readings(cell));
        }
    }

    /// Learns that a cell could be read only with `mark`.
    #[inline]
    pub fn observe_mark(&mut self, mark: DecimalMark) {
        self.marks_seen[mark as usize] = true;
    }

    /// Learns what `other` has observed.
    pub fn merge(&mut self, other: Self) {
        for index in 0..2 {
            self.marks_seen[index] |= other.marks_seen[index];
            self.orders_seen[index] |= other.orders_seen[index];
        }
    }

    /// The mark that was chosen, or else the only one seen.
    pub fn decimal_mark(&self) -> Option<DecimalMark> {
        (self.mark).or(only(
            self.marks_seen,
            [DecimalMark::Point, DecimalMark::Comma],
        ))
    }

    /// The order that was chosen, or else the only one seen.
    pub fn date_order(&self) -> Option<DateOrder> {
        (self.order).or(only(
            self.orders_seen,
            [DateOrder::DayFirst, DateOrder::MonthFirst],
        ))
    }

    /// What a cell spells. It has no white space at its ends.
    pub fn read(&self, cell: &str) -> Result<Scalar, Ambiguity> {
        let text = narrow(cell);
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return Ok(Scalar::Text);
        }
        let date = match (dates::readings(&text), self.date_order()) {
            ([Some(one), Some(other)], None) if one != other => return Err(Ambiguity::DateOrder),
            ([day_first, month_first], Some(DateOrder::MonthFirst)) => month_first.or(day_first),
            ([day_first, month_first], _) => day_first.or(month_first),
        };
        if let Some(date) = date {
            return Ok(Scalar::Date(date));
        }
        let may_group = self.points_may_group || self.marks_seen[DecimalMark::Comma as usize];
        let numeral = match (Numeral::readings(&text), self.decimal_mark()) {
            ([None, Some(_)], _) if self.mark == Some(DecimalMark::Point) => {
                return Err(Ambiguity::OtherMark);
            }
            ([Some(point), Some(comma)], None)
                if point != comma && (may_group || text.contains(',')) =>
            {
                return Err(Ambiguity::DecimalMark);
            }
            ([point, comma], Some(DecimalMark::Comma)) => comma.or(point),
            ([point, comma], _) => point.or(comma),
        };
        numeral.map_or(Ok(Scalar::Text), |numeral| {
            numeral
                .value()
                .map(Scalar::Number)
                .ok_or(Ambiguity::TooLong)
        })
    }
}

fn note_only<T>(seen: &mut [bool; 2], [first, second]: &[Option<T>; 2]) {
    seen[0] |= first.is_some() && second.is_none();
    seen[1] |= second.is_some() && first.is_none();
}

fn only<T>(seen: [bool; 2], [first, second]: [T; 2]) -> Option<T> {
    (seen[0] != seen[1]).then_some(if seen[0] { first } else { second })
}

/// The text with full-width characters, odd spaces and typographic signs made ASCII.
pub fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let narrowed = text.chars().map(|c| match c {
        '\u{FF01}'..='\u{FF5E}' => char::from((c as u32 - 0xFEE0) as u8),
        '−' => '-',
        '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    });
    narrowed.collect::<String>().into()
}
