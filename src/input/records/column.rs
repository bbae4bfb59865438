//! What a column holds. Each cell rules out the ways of reading that do not fit it.

use jiff::civil::Date;

use crate::input::numbers::Numeral;
use crate::input::{
    Ambiguity, DateOrder, Decimal, DecimalMark, InputError, Row, dates, is_space, narrow,
    plain_decimal, quote,
};

/// The value of a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field<'a> {
    /// There is nothing in it.
    Empty,
    /// A text, without white space at its ends.
    Text(&'a str),
    /// A number of at most 15 digits: the digits, and how many of them follow the point.
    Short(i64, u8),
    /// Any other number.
    Number(Decimal),
    /// A day.
    Date(Date),
}

/// How to read a column that could be read in two ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    /// For `1,234` and `1.234`.
    pub mark: Option<DecimalMark>,
    /// For `03/04/2024`.
    pub order: Option<DateOrder>,
}

const NEITHER: [bool; 2] = [false; 2];

pub struct ColumnReader {
    pub name: String,
    pub position: usize,
    /// Whether `1.234` may well be a thousand and more.
    pub points_may_group: bool,
    preferences: Preferences,
    /// Whether every cell so far is a number with a decimal point, and with a decimal comma.
    marks: [bool; 2],
    /// Whether every cell so far is a date with its day first, and with its month first.
    orders: [bool; 2],
    currency: Option<char>,
}

impl ColumnReader {
    pub fn new(name: String, position: usize, preferences: Preferences) -> Self {
        Self {
            name,
            position,
            points_may_group: false,
            preferences,
            marks: [true; 2],
            orders: [true; 2],
            currency: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.marks != NEITHER && self.orders != NEITHER
    }

    #[inline]
    pub fn is_text(&self) -> bool {
        self.marks == NEITHER && self.orders == NEITHER
    }

    pub fn has_decimal_commas(&self) -> bool {
        self.marks == [false, true]
    }

    /// The fast path: a plain number that tells nothing new about its column.
    #[inline]
    fn plain(&self, cell: &str) -> Option<(i64, u8)> {
        match self.marks {
            [true, false] => plain_decimal(cell, DecimalMark::Point),
            [false, true] => plain_decimal(cell, DecimalMark::Comma),
            [true, true] if self.orders == NEITHER => {
                plain_decimal(cell, DecimalMark::Point).filter(|number| number.1 == 0)
            }
            _ => None,
        }
    }

    /// Rules out what does not fit a cell, and gives the readings that are left.
    pub fn observe(&mut self, cell: &str) -> [Option<Field<'static>>; 2] {
        if cell.is_empty() || self.is_text() {
            return [None, None];
        }
        if let Some((digits, places)) = self.plain(cell) {
            return [Some(Field::Short(digits, places)), None];
        }
        let cell = narrow(cell);
        if self.orders != NEITHER {
            let dates = keep(&mut self.orders, dates::readings(&cell));
            if self.orders != NEITHER {
                self.marks = NEITHER;
                return dates.map(|date| date.map(Field::Date));
            }
        }
        let numbers = numbers(&cell).map(|number| {
            number.filter(|it| {
                it.currency
                    .is_none_or(|sign| *self.currency.get_or_insert(sign) == sign)
            })
        });
        keep(&mut self.marks, numbers).map(|number| number.map(Field::Number))
    }

    #[inline]
    pub fn read<'a>(&mut self, row: Row<'a>) -> Result<Field<'a>, InputError> {
        let cell = row.cell(self.position);
        if let Some((digits, places)) = self.plain(cell) {
            return Ok(Field::Short(digits, places));
        }
        match cell.trim_matches(is_space) {
            "" => Ok(Field::Empty),
            cell if self.is_text() => Ok(Field::Text(cell)),
            cell => self.read_slowly(cell).map_err(|(problem, help)| {
                let message = format!("in column {}, {} {problem}", quote(&self.name), quote(cell));
                InputError::at(row.cell_span(self.position), message).help(help)
            }),
        }
    }

    /// The value, or else what is wrong with it and some advice.
    fn read_slowly<'a>(&mut self, cell: &'a str) -> Result<Field<'a>, (String, &'static str)> {
        let (was_empty, had_numbers) = (self.is_empty(), self.marks != NEITHER);
        match self.observe(cell) {
            [None, None] if was_empty => Ok(Field::Text(cell)),
            [None, None] => {
                let kind = if had_numbers { "numbers" } else { "dates" };
                let help = "`read records` judges a column from all of its rows";
                Err((format!("is not like the {kind} in the rows above it"), help))
            }
            [Some(first), Some(second)] if first != second => {
                let choice = self.choose(cell)?;
                Ok(if choice == 0 { first } else { second })
            }
            [Some(field), _] | [_, Some(field)] => Ok(field),
        }
    }

    /// Which of a cell's two readings is meant. The rest of the column must then agree.
    fn choose(&mut self, cell: &str) -> Result<usize, (String, &'static str)> {
        let (possible, preferred, ambiguity, help) = if self.marks == NEITHER {
            let order = self.preferences.order.map(|order| order as usize);
            let help = "say which with `set dates dmy` or `set dates mdy`";
            (&mut self.orders, order, Ambiguity::DateOrder, help)
        } else {
            let usual =
                (!self.points_may_group && !cell.contains(',')).then_some(DecimalMark::Point);
            let mark = self.preferences.mark.or(usual).map(|mark| mark as usize);
            let help = "say which with `set decimal point` or `set decimal comma`";
            (&mut self.marks, mark, Ambiguity::DecimalMark, help)
        };
        let choice = preferred.ok_or_else(|| (ambiguity.to_string(), help))?;
        possible[1 - choice] = false;
        Ok(choice)
    }
}

/// The readings that are still possible. One that is missing is possible no more.
fn keep<T>(possible: &mut [bool; 2], [first, second]: [Option<T>; 2]) -> [Option<T>; 2] {
    let kept = [
        first.filter(|_| possible[0]),
        second.filter(|_| possible[1]),
    ];
    *possible = kept.each_ref().map(Option::is_some);
    kept
}

/// A cell as a number with each mark. Accounts write a loss as `(12.50)` or `12.50-`.
fn numbers(cell: &str) -> [Option<Decimal>; 2] {
    let is_code = matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let bracketed = cell
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let loss = (bracketed.or(cell.strip_suffix('-'))).filter(|amount| !amount.contains('-'));
    Numeral::readings(loss.unwrap_or(cell)).map(|numeral| {
        let mut number = numeral.filter(|_| !is_code)?.value()?;
        if loss.is_some() {
            number.digits = -number.digits;
        }
        Some(number)
    })
}
