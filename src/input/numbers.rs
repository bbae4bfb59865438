//! Numbers as people write them: `1,234.5`, `-1.234,50 €`, `7,5 %`, `1e-3`.

use dashu_int::IBig;

/// The most digits that a number may have on either side of its point.
pub const MAX_DIGITS: usize = 400;

pub(super) const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];

/// The character that starts a number's fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// An exact number, `digits / 10^places`, with the signs that were written beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decimal {
    /// The digits, with the sign.
    pub digits: IBig,
    /// How many of them follow the point.
    pub places: usize,
    /// The currency sign.
    pub currency: Option<char>,
    /// Whether `%` follows. The digits are as written: `5%` has the digit 5.
    pub is_percentage: bool,
}

/// The digits and places of a short number such as `-12.50`, with `mark` as its point. It has no
/// leading zero, grouping or exponent, so it prints just as it is written.
#[inline]
pub fn plain_decimal(text: &str, mark: DecimalMark) -> Option<(i64, u8)> {
    const LONGEST: usize = 15;
    let point = if mark == DecimalMark::Point {
        b'.'
    } else {
        b','
    };
    let (sign, bytes) = match text.as_bytes() {
        [b'-', rest @ ..] => (-1, rest),
        bytes => (1, bytes),
    };
    let is_odd = matches!(
        bytes,
        [] | [b'.' | b',', ..] | [.., b'.' | b','] | [b'0', b'0'..=b'9', ..]
    );
    if is_odd || bytes.len() > LONGEST {
        return None;
    }
    let (mut digits, mut places) = (0, 0);
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            _ if byte == point && places == 0 => places = (bytes.len() - index - 1) as u8,
            _ => return None,
        }
    }
    Some((sign * digits, places))
}

/// A number that is not yet known to be of a sane size: `digits * 10^exponent`.
#[derive(PartialEq)]
pub(super) struct Numeral {
    digits: String,
    exponent: i64,
    currency: Option<char>,
    is_percentage: bool,
}

impl Numeral {
    /// What a text spells with a decimal point, and with a decimal comma.
    pub fn readings(text: &str) -> [Option<Self>; 2] {
        let currency = text.chars().find(|c| CURRENCIES.contains(c));
        let bare = |text| str::trim_matches(text, |c| c == ' ' || Some(c) == currency);
        let is_percentage = text.ends_with('%');
        let text = bare(text.strip_suffix('%').unwrap_or(text));
        let sign = if text.starts_with('-') { "-" } else { "" };
        let text = bare(text.strip_prefix(['-', '+']).unwrap_or(text));
        let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        [('.', ','), (',', '.')].map(|(mark, grouping)| {
            let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
            let groups = whole.split([grouping, ' ', '\'', '_']);
            if !is_digits(fraction) || !are_grouped(groups.clone(), grouping == ',') {
                return None;
            }
            let exponent = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64;
            let digits: String = [sign].into_iter().chain(groups).chain([fraction]).collect();
            (digits.len() > sign.len()).then_some(Self {
                digits,
                exponent,
                currency,
                is_percentage,
            })
        })
    }

    /// The number, unless it is past [`MAX_DIGITS`].
    pub fn value(&self) -> Option<Decimal> {
        let length = self.digits.trim_start_matches(['-', '0']).len() as i64;
        if length.saturating_add(self.exponent).max(-self.exponent) > MAX_DIGITS as i64 {
            return None;
        }
        let mut digits: IBig = self.digits.parse().ok()?;
        if self.exponent > 0 {
            digits *= IBig::from(10).pow(self.exponent as usize);
        }
        Some(Decimal {
            digits,
            places: (-self.exponent).max(0) as usize,
            currency: self.currency,
            is_percentage: self.is_percentage,
        })
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether these are digits in groups of three, or as India groups them: `12,34,567`.
fn are_grouped<'a>(
    mut groups: impl DoubleEndedIterator<Item = &'a str> + Clone,
    may_be_indian: bool,
) -> bool {
    if !groups.clone().all(is_digits) {
        return false;
    }
    let (Some(first), Some(last)) = (groups.next(), groups.next_back()) else {
        return true;
    };
    let fits =
        |size| (1..=size).contains(&first.len()) && groups.clone().all(|it| it.len() == size);
    last.len() == 3 && !first.starts_with('0') && (fits(3) || may_be_indian && fits(2))
}
