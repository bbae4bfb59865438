//! Days, times and durations as points on an axis, written as in ISO 8601 or as FEEL's literals.

use dashu_int::IBig;
use jiff::civil::{Date, DateTime, Time, date};
use jiff::fmt::temporal::Pieces;
use jiff::{SignedDuration, Span, SpanRelativeTo};

use super::ValueKind;
use super::constant::{Ordered, Suffix, ten_to};

/// Days and moments count from here.
const EPOCH: DateTime = date(1, 1, 1).at(0, 0, 0, 0);

/// The number of 9999-12-31.
const LAST_DAY: i64 = 3_652_058;

const DAY: i64 = 86_400;

/// Times, moments and durations count in seconds, to this many places.
const PLACES: usize = 9;

pub fn day(date: Date) -> Ordered {
    Ordered::new(
        ValueKind::Days,
        date.duration_since(EPOCH.date()).as_hours() / 24,
        0,
    )
}

fn seconds(kind: ValueKind, duration: SignedDuration) -> Ordered {
    Ordered::new(kind, duration.as_nanos(), PLACES)
}

/// For a kind whose values end, its first value and the one after its last.
pub fn bounds(kind: ValueKind) -> Option<[Ordered; 2]> {
    let end = match kind {
        ValueKind::Days => LAST_DAY + 1,
        ValueKind::Times => DAY,
        ValueKind::Moments => (LAST_DAY + 1) * DAY,
        _ => return None,
    };
    Some([0, end].map(|value| Ordered::new(kind, value, 0)))
}

/// The name of FEEL's function that makes a value of this kind from a text.
pub fn feel_function(kind: ValueKind) -> Option<&'static str> {
    match kind {
        ValueKind::Days => Some("date"),
        ValueKind::Times => Some("time"),
        ValueKind::Moments => Some("date and time"),
        ValueKind::Durations | ValueKind::Months => Some("duration"),
        _ => None,
    }
}

/// Reads `08:30`, `2024-01-01T08:30:00Z` or `P2D`: bare, after `@` or in FEEL's function for it.
pub fn read(spelling: &str) -> Option<Ordered> {
    let Some((function, rest)) = spelling.split_once('"') else {
        return read_bare(spelling);
    };
    let (text, closing) = rest.split_once('"')?;
    let value = read_bare(text)?;
    let function = function.trim_end();
    let is_call = function.strip_suffix('(').map(str::trim_end) == feel_function(value.kind);
    (is_call && closing.trim() == ")" || function == "@" && closing.is_empty()).then_some(value)
}

fn read_bare(text: &str) -> Option<Ordered> {
    match text.as_bytes() {
        [b'P', ..] | [b'-', b'P', ..] => read_duration(text),
        [_, b':', ..] => read_bare(&format!("0{text}")),
        b"24:00" | b"24:00:00" => Some(seconds(ValueKind::Times, SignedDuration::from_secs(DAY))),
        [_, _, b':', ..] => {
            let (moment, suffix) = read_moment(&format!("0001-01-01T{text}"))?;
            let since = seconds(ValueKind::Times, moment.duration_since(EPOCH));
            Some(Ordered { suffix, ..since })
        }
        [_, _, _, _, b'-', _, _, b'-', _, _] => {
            text.parse().ok().filter(|it| *it >= EPOCH.date()).map(day)
        }
        [_, _, _, _, b'-', _, _, b'-', _, _, _, _, _, b':', ..] => {
            let (moment, suffix) = read_moment(text)?;
            let (ahead, suffix) = match suffix {
                Suffix::Zone(offset) => (offset.seconds(), Suffix::Zone(jiff::tz::Offset::UTC)),
                _ => (0, suffix),
            };
            let since = moment.duration_since(EPOCH) - SignedDuration::from_secs(ahead.into());
            Some(Ordered {
                suffix,
                ..seconds(ValueKind::Moments, since)
            })
        }
        _ => None,
    }
}

fn read_moment(text: &str) -> Option<(DateTime, Suffix)> {
    let pieces = Pieces::parse(text)
        .ok()
        .filter(|it| it.time_zone_annotation().is_none())?;
    let suffix = pieces
        .to_numeric_offset()
        .map_or(Suffix::None, Suffix::Zone);
    Some((pieces.date().to_datetime(pieces.time()?), suffix))
}

/// FEEL keeps durations of years and months apart from those of days and times.
fn read_duration(text: &str) -> Option<Ordered> {
    let span: Span = text.parse().ok()?;
    let has_months = text.split('T').next()?.contains(['Y', 'M']);
    if !has_months {
        let duration = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
        return Some(seconds(ValueKind::Durations, duration));
    }
    let months = i64::from(span.get_years()) * 12 + i64::from(span.get_months());
    (!text.contains(['W', 'D', 'T'])).then(|| Ordered::new(ValueKind::Months, months, 0))
}

/// A value of a temporal kind, as ISO 8601 writes it.
pub fn text(kind: ValueKind, digits: &IBig, places: usize) -> String {
    let nanos = i128::try_from(digits * ten_to(PLACES) / ten_to(places)).unwrap_or(0);
    let (count, since) = (
        (nanos / 1_000_000_000) as i64,
        SignedDuration::from_nanos_i128(nanos),
    );
    let sign = if nanos < 0 { "-" } else { "" };
    match kind {
        ValueKind::Days => EPOCH
            .saturating_add(SignedDuration::from_secs(count * DAY))
            .date()
            .to_string(),
        ValueKind::Times if count == DAY => "24:00:00".into(),
        ValueKind::Times => Time::midnight().wrapping_add(since).to_string(),
        ValueKind::Moments => EPOCH.saturating_add(since).to_string(),
        ValueKind::Months => match (count.abs() / 12, count.abs() % 12) {
            (0, months) => format!("{sign}P{months}M"),
            (years, 0) => format!("{sign}P{years}Y"),
            (years, months) => format!("{sign}P{years}Y{months}M"),
        },
        _ => {
            let days = count.abs() / DAY;
            match since.abs() - SignedDuration::from_secs(days * DAY) {
                rest if days == 0 => format!("{sign}{rest}"),
                SignedDuration::ZERO => format!("{sign}P{days}D"),
                rest => format!("{sign}P{days}D{}", &rest.to_string()[1..]),
            }
        }
    }
}
