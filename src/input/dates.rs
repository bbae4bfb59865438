//! Dates as people write them: `2024-12-31`, `31.12.2024`, `Dec 31, 2024`, `12/31/2024`.

use jiff::civil::Date;

use super::numbers::is_digits;

/// Which comes first in a date such as `03/04/2024`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// The 3rd of April.
    DayFirst,
    /// March the 4th.
    MonthFirst,
}

/// The date that a text spells with its day first, and with its month first. They are the same
/// if it has one reading: with its year first, with points, or with its month's name.
pub(super) fn readings(text: &str) -> [Option<Date>; 2] {
    for separator in ['-', '/', '.'] {
        match numeric_parts(text, separator) {
            Some([year, month, day]) if year.len() == 4 => return [date(year, month, day); 2],
            Some([day, month, year]) if separator == '.' => return [date(year, month, day); 2],
            Some([one, other, year]) => return [date(year, other, one), date(year, one, other)],
            None => {}
        }
    }
    [with_month_name(text); 2]
}

fn numeric_parts(text: &str, separator: char) -> Option<[&str; 3]> {
    let (first, rest) = text.split_once(separator)?;
    let (second, third) = rest.split_once(separator)?;
    Some([first, second, third]).filter(|parts| parts.iter().copied().all(is_digits))
}

fn date(year: &str, month: &str, day: &str) -> Option<Date> {
    let year = Some(year).filter(|year| year.len() == 4)?.parse().ok()?;
    Date::new(year, month.parse().ok()?, day.parse().ok()?)
        .ok()
        .filter(|_| year > 0)
}

fn with_month_name(text: &str) -> Option<Date> {
    let (rest, year) = text.rsplit_once([' ', '-'])?;
    if year.len() != 4 || !is_digits(year) || year == "0000" || !rest.contains([' ', '-']) {
        return None;
    }
    let text = text.replace(['-', ',', '.'], " ");
    let formats = ["%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"];
    (formats.iter()).find_map(|format| Date::strptime(format, &text).ok())
}
