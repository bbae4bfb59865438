//! Values as people spell them: exact decimals, days and words.

use dashu_int::IBig;
use jiff::SignedDuration;
use jiff::civil::{Date, date};
use unicode_normalization::UnicodeNormalization;

use super::error::cited;

/// The most digits that a number may have on either side of its point.
pub const MAX_DIGITS: usize = 400;

const FIRST_DAY: Date = date(1, 1, 1);
/// The number of 9999-12-31, counting from [`FIRST_DAY`].
pub const LAST_DAY: i32 = 3_652_058;

pub const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];

/// The character that starts a number's fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// `digits / 10^places`.
    Number {
        digits: IBig,
        places: usize,
    },
    Day(i32),
    Word,
}

/// Why a spelling has no sure meaning, and how to give it one.
pub struct Doubt {
    pub message: String,
    pub help: &'static str,
}

/// What the unambiguous values of a table show about how it spells the others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// A mark that is settled beforehand.
    pub mark: Option<DecimalMark>,
    /// Semicolons hint at a locale in which `1.234` is a thousand and more.
    pub semicolons: bool,
    pub points: bool,
    commas: bool,
    day_first: bool,
    month_first: bool,
}

impl Habits {
    pub fn new(mark: Option<DecimalMark>, semicolons: bool) -> Self {
        Self {
            mark,
            semicolons,
            ..Self::default()
        }
    }

    pub fn observe(&mut self, spelling: &str) {
        let (mut marks, mut slashes) = (false, false);
        for byte in spelling.bytes() {
            marks |= matches!(byte, b'.' | b',');
            slashes |= matches!(byte, b'/' | b'-');
        }
        if marks && self.mark.is_none() {
            let [point, comma] = numbers(&narrow(spelling)).map(|number| number.is_some());
            self.points |= point && !comma;
            self.commas |= comma && !point;
        }
        if slashes && let Some([day_first, month_first]) = year_last_days(spelling) {
            self.day_first |= month_first.is_none() && day_first.is_some();
            self.month_first |= day_first.is_none() && month_first.is_some();
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.points |= other.points;
        self.commas |= other.commas;
        self.day_first |= other.day_first;
        self.month_first |= other.month_first;
    }

    pub fn decimal_mark(&self) -> Option<DecimalMark> {
        self.mark.or(match (self.points, self.commas) {
            (true, false) => Some(DecimalMark::Point),
            (false, true) => Some(DecimalMark::Comma),
            _ => None,
        })
    }

    pub fn read(&self, spelling: &str) -> Result<Value, Doubt> {
        let doubt = |problem: &str, help| {
            let message = format!("{} {problem}", cited(spelling));
            Err(Doubt { message, help })
        };
        let text = narrow(spelling);
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return Ok(Value::Word);
        }
        if let Some(day) = sure_day(&text) {
            return Ok(day);
        }
        let number = match (numbers(&text), self.decimal_mark()) {
            ([None, Some(_)], _) if self.mark == Some(DecimalMark::Point) => {
                let help =
                    "write 1.5 for a number and 1|5 for either value, or give --decimal comma";
                return doubt("may be one number or two", help);
            }
            ([Some(point), Some(comma)], None) if point != comma => {
                if self.semicolons || self.commas || text.contains(',') {
                    let help = "give --decimal point or --decimal comma";
                    return doubt("may have a fraction or grouped thousands", help);
                }
                Some(point)
            }
            ([point, comma], Some(DecimalMark::Comma)) => comma.or(point),
            ([point, comma], _) => point.or(comma),
        };
        if let Some(number) = number {
            return match number.value() {
                Some(value) => Ok(value),
                None => {
                    let limit = format!("is past the limit of {MAX_DIGITS} digits");
                    doubt(&limit, "the limit is for each side of the point")
                }
            };
        }
        match year_last_days(&text) {
            Some([Some(one), Some(other)]) if one != other => {
                match (self.day_first, self.month_first) {
                    (true, false) => Ok(one),
                    (false, true) => Ok(other),
                    _ => doubt("may have its day or its month first", "write 2024-12-31"),
                }
            }
            Some([one, other]) => Ok(one.or(other).unwrap_or(Value::Word)),
            None => Ok(Value::Word),
        }
    }
}

/// The text with full-width characters, odd spaces and the typographic minus made ASCII.
fn narrow(text: &str) -> std::borrow::Cow<'_, str> {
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

/// The form in which two spellings of one choice are equal.
pub fn fold(text: &str) -> String {
    let lower = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => narrow(text).to_lowercase().nfc().collect(),
    };
    match lower.contains(char::is_whitespace) {
        true => lower.split_whitespace().collect::<Vec<_>>().join(" "),
        false => lower,
    }
}

/// The form in which two spellings of one column's name are equal.
pub fn fold_name(name: &str) -> String {
    fold(name).replace(' ', "_")
}

/// `digits * 10^exponent`, not yet known to be of a sane size.
#[derive(PartialEq)]
struct Scientific {
    digits: String,
    exponent: i64,
}

impl Scientific {
    fn value(&self) -> Option<Value> {
        let length = self.digits.trim_start_matches(['-', '0']).len() as i64;
        if length.saturating_add(self.exponent).max(-self.exponent) > MAX_DIGITS as i64 {
            return None;
        }
        let digits: IBig = self.digits.parse().ok()?;
        Some(Value::Number {
            digits: digits * ten_to(self.exponent.max(0) as usize),
            places: (-self.exponent).max(0) as usize,
        })
    }
}

/// Whether `value`, spelled so, is a percentage. Zero with no sign could be either.
pub fn is_percentage(spelling: &str, value: &Value) -> Option<bool> {
    match value {
        Value::Number { .. } if spelling.ends_with(['%', '％']) => Some(true),
        Value::Number { digits, .. } if !digits.is_zero() => Some(false),
        _ => None,
    }
}

/// The number that a text spells with a decimal point, and with a decimal comma. `5%` spells 5.
fn numbers(text: &str) -> [Option<Scientific>; 2] {
    let bare = |text| str::trim_matches(text, |c| c == ' ' || CURRENCIES.contains(&c));
    let text = bare(text.strip_suffix('%').unwrap_or(text));
    let sign = if text.starts_with('-') { "-" } else { "" };
    let text = bare(text.strip_prefix(['-', '+']).unwrap_or(text));
    let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    [('.', ','), (',', '.')].map(|(mark, grouping)| {
        let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
        let mut groups = whole.split([grouping, ' ', '\'', '_']);
        let first = groups.next().filter(|first| is_digits(first))?;
        let mut digits = [sign, first].concat();
        for group in groups {
            let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
            digits.push_str((leads && group.len() == 3 && is_digits(group)).then_some(group)?);
        }
        digits.push_str(Some(fraction).filter(|fraction| is_digits(fraction))?);
        let exponent = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64;
        (digits.len() > sign.len()).then_some(Scientific { digits, exponent })
    })
}

fn day(date: Date) -> Option<Value> {
    let number = date.duration_since(FIRST_DAY).as_hours() / 24;
    (number >= 0).then_some(Value::Day(number as i32))
}

/// The three numbers of a date, if `separator` stands between them.
fn date_parts(text: &str, separator: char) -> Option<[&str; 3]> {
    let (first, rest) = text.split_once(separator)?;
    let (second, third) = rest.split_once(separator)?;
    let is_digits = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
    Some([first, second, third]).filter(|parts| parts.iter().all(is_digits))
}

fn numbered_day(year: &str, month: &str, day_of_month: &str) -> Option<Value> {
    let year = Some(year).filter(|year| year.len() == 4)?.parse().ok()?;
    day(Date::new(year, month.parse().ok()?, day_of_month.parse().ok()?).ok()?)
}

/// A day that has one reading: year first, with points, or with its month's name.
fn sure_day(text: &str) -> Option<Value> {
    for separator in ['-', '/', '.'] {
        if let Some([first, month, last]) = date_parts(text, separator) {
            let day_first = || numbered_day(last, month, first).filter(|_| separator == '.');
            return numbered_day(first, month, last).or_else(day_first);
        }
    }
    let (rest, year) = text.rsplit_once([' ', '-'])?;
    let is_year = year.len() == 4 && year.bytes().all(|byte| byte.is_ascii_digit());
    if !is_year || !rest.contains([' ', '-']) {
        return None;
    }
    let text = text.replace(['-', ','], " ");
    let formats = ["%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"];
    formats
        .iter()
        .find_map(|format| day(Date::strptime(format, &text).ok()?))
}

/// A date such as `01/02/2024`, read with its day first and with its month first.
fn year_last_days(text: &str) -> Option<[Option<Value>; 2]> {
    let [first, second, year] = date_parts(text, '/').or_else(|| date_parts(text, '-'))?;
    (year.len() == 4).then(|| {
        [
            numbered_day(year, second, first),
            numbered_day(year, first, second),
        ]
    })
}

pub fn ten_to(power: usize) -> IBig {
    match 10u64.checked_pow(power as u32) {
        Some(small) => small.into(),
        None => IBig::from(10).pow(power),
    }
}

/// `digits / 10^places`, with all its places.
pub fn decimal_text(digits: &IBig, places: usize) -> String {
    let text = digits.to_string();
    if places == 0 {
        return text;
    }
    let (sign, text) = text.split_at(usize::from(text.starts_with('-')));
    let text = format!("{text:0>width$}", width = places + 1);
    let (whole, fraction) = text.split_at(text.len() - places);
    format!("{sign}{whole}.{fraction}")
}

/// `digits / 10^places`, with no trailing zeros.
pub fn number_text(digits: &IBig, places: usize) -> String {
    let text = decimal_text(digits, places);
    match places {
        0 => text,
        _ => text.trim_end_matches('0').trim_end_matches('.').into(),
    }
}

pub fn day_text(number: i32) -> String {
    let since = SignedDuration::from_hours(i64::from(number) * 24);
    FIRST_DAY.saturating_add(since).to_string()
}
