//! Dates: a day of the calendar, or a moment with its time zone.

use std::cmp::Ordering;
use std::hash::Hasher;

use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime, civil};

use super::number::{MathContext, Rounding};
use super::{Context, Form, Number, Object, Operator, Quantity, Unit, Value};
use crate::diagnostic::{Diagnostic, Result, quote};

const EPOCH: civil::Date = civil::date(1970, 1, 1);
const NANOS_A_SECOND: i64 = 1_000_000_000;
const NANOS_A_DAY: i128 = 86_400 * NANOS_A_SECOND as i128;

/// A date in the years 1 to 9999. Beside a moment, a day stands for its start in UTC.
#[derive(Clone, Debug)]
pub enum Date {
    /// A whole day, in no time zone.
    Day(civil::Date),
    /// A moment, to the nanosecond.
    Moment(ZonedDateTime),
}

impl Date {
    /// Whether `text` starts as `2024-03-01` does.
    pub fn starts(text: &str) -> bool {
        let mut parts = text.splitn(3, '-');
        let mut digits =
            || (parts.next()).map(|it| it.bytes().take_while(u8::is_ascii_digit).count());
        matches!(
            (digits(), digits(), digits()),
            (Some(4), Some(1 | 2), Some(1 | 2))
        ) && text.as_bytes()[4] == b'-'
    }

    /// Reads a date as ISO 8601 writes it. A time with no offset or zone is in UTC.
    pub fn parse(text: &str) -> Result<Value> {
        let read = || {
            let pieces = Pieces::parse(text)?;
            if pieces.time_zone_annotation().is_some() {
                return text.parse().map(Self::Moment);
            }
            let Some(time) = pieces.time() else {
                return Ok(Self::Day(pieces.date()));
            };
            let zone = TimeZone::fixed(pieces.to_numeric_offset().unwrap_or(Offset::UTC));
            (zone.to_zoned_datetime(pieces.date().to_datetime(time))).map(Self::Moment)
        };
        let date = read().map_err(|error: jiff::Error| {
            // The innermost cause is the one that says which part is wrong.
            let cause = error.to_string();
            let cause = cause.rsplit(": ").next().unwrap_or_default();
            Diagnostic::new(format!("{} is not a date: {cause}", quote(text))).help(
                "dates look like `2024-03-01`, `2024-03-01T12:30Z` or `2024-03-01T12:30:00+01:00`",
            )
        })?;
        date.checked()
    }

    /// The moment this many seconds after 1970 began, in UTC.
    pub fn from_unix(seconds: &Number, math: MathContext) -> Result<Value> {
        Self::at(nanos(seconds, math)?, TimeZone::UTC)
    }

    /// The seconds since 1970 began.
    pub fn unix(&self, math: MathContext) -> Result<Number> {
        Ok(Number::from(self.nanos()).div(&NANOS_A_SECOND.into(), math)?)
    }

    /// The day and the time that a clock in its zone shows.
    pub fn civil(&self) -> civil::DateTime {
        match self {
            Self::Day(day) => day.to_datetime(civil::Time::midnight()),
            Self::Moment(moment) => moment.datetime(),
        }
    }

    /// The same day of a later or earlier month, or that month's last.
    pub fn add_months(&self, months: i64) -> Result<Value> {
        let later = Span::new().try_months(months).and_then(|span| match self {
            Self::Day(day) => day.checked_add(span).map(Self::Day),
            Self::Moment(moment) => moment.checked_add(span).map(Self::Moment),
        });
        later.map_err(out_of_range)?.checked()
    }

    /// The same moment in the zone of this name. A day becomes its start there.
    pub fn in_zone(&self, name: &str) -> Result<Value> {
        let zone = TimeZone::get(name).map_err(|_| {
            Diagnostic::new(format!("there is no time zone {}", quote(name))).help(
                "zones are named as `\"Europe/Paris\"`, `\"America/New_York\"` and `\"UTC\"` are",
            )
        })?;
        match self {
            Self::Day(day) => Self::Moment(day.to_zoned_datetime(zone).map_err(out_of_range)?),
            Self::Moment(moment) => Self::Moment(moment.with_time_zone(zone)),
        }
        .checked()
    }

    fn checked(self) -> Result<Value> {
        match self.civil().year() {
            1.. => Ok(Value::object(self)),
            _ => Err(out_of_range(())),
        }
    }

    fn at(nanos: i128, zone: TimeZone) -> Result<Value> {
        let timestamp = Timestamp::from_nanosecond(nanos).map_err(out_of_range)?;
        Self::Moment(timestamp.to_zoned_datetime(zone)).checked()
    }

    fn nanos(&self) -> i128 {
        match self {
            Self::Day(day) => day.duration_since(EPOCH).as_nanos(),
            Self::Moment(moment) => moment.timestamp().as_nanosecond(),
        }
    }

    /// The date that is `time` later. A day stays one if that is whole days.
    fn after(&self, time: &Value, context: &Context) -> Result<Value> {
        let seconds = match time.downcast::<Quantity>() {
            Some(time) if time.is_in_months() => {
                return Err(Diagnostic::new("months and years differ in length")
                    .help("`add-months` follows the calendar, as in `12 add-months`"));
            }
            Some(time) => time.amount_in(&*Unit::parse("s", context.math)?, context)?,
            None => Value::Null,
        };
        let Value::Number(seconds) = seconds else {
            let message = format!("a date can be moved by a time, not by {}", time.describe());
            return Err(Diagnostic::new(message).help("give it a unit, as in `2day` or `90min`"));
        };
        let shift = nanos(&seconds, context.math)?;
        match self {
            Self::Day(day) if shift % NANOS_A_DAY == 0 => {
                let later = day.checked_add(SignedDuration::from_nanos_i128(shift));
                Self::Day(later.map_err(out_of_range)?).checked()
            }
            Self::Day(_) => Self::at(self.nanos() + shift, TimeZone::UTC),
            Self::Moment(moment) => Self::at(self.nanos() + shift, moment.time_zone().clone()),
        }
    }

    fn since(&self, earlier: &Self, math: MathContext) -> Result<Value> {
        let (unit, length) = match (self, earlier) {
            (Self::Day(_), Self::Day(_)) => ("day", NANOS_A_DAY),
            _ => ("s", NANOS_A_SECOND.into()),
        };
        let amount = Number::from(self.nanos() - earlier.nanos()).div(&length.into(), math)?;
        Quantity::value(amount.into(), Unit::parse(unit, math)?, math)
    }
}

/// A time as the nearest count of nanoseconds, unless it is longer than the range of dates.
fn nanos(seconds: &Number, math: MathContext) -> Result<i128> {
    let nanos = seconds.mul(&NANOS_A_SECOND.into(), math)?;
    let nanos = i128::try_from(&*nanos.round(Rounding::Nearest, math)?.integer()?).ok();
    let nanos = nanos.filter(|nanos| nanos.unsigned_abs() < 4_000_000 * NANOS_A_DAY as u128);
    nanos.ok_or_else(|| out_of_range(()))
}

fn out_of_range<E>(_: E) -> Diagnostic {
    Diagnostic::new("this date is outside the years 1 to 9999")
}

impl Object for Date {
    fn kind(&self) -> &'static str {
        "a date"
    }

    fn write(&self, out: &mut String, form: Form, _: &Context) -> Result<()> {
        let text = match self {
            Self::Day(day) => day.to_string(),
            Self::Moment(moment) => {
                let offset = moment.offset();
                match moment.time_zone().iana_name() {
                    Some(name) if form == Form::Source && name != "UTC" => moment.to_string(),
                    _ if offset.is_zero() => moment.timestamp().to_string(),
                    // ISO 8601 has no seconds in an offset, as local mean times had.
                    _ if offset.seconds() % 60 != 0 => moment.to_string(),
                    _ => moment.timestamp().display_with_offset(offset).to_string(),
                }
            }
        };
        let quote = if form == Form::Json { "\"" } else { "" };
        out.extend([quote, &text, quote]);
        Ok(())
    }

    fn compare(&self, other: &Value, _: &Context) -> Result<Option<Ordering>> {
        Ok((other.downcast::<Self>()).map(|other| self.nanos().cmp(&other.nanos())))
    }

    fn equals(&self, other: &Value, context: &Context) -> Result<bool> {
        Ok(self.compare(other, context)? == Some(Ordering::Equal))
    }

    fn hash(&self, hasher: &mut dyn Hasher, _: &Context) -> Result<()> {
        hasher.write_i128(self.nanos());
        Ok(())
    }

    fn field(&self, name: &str, context: &Context) -> Result<Option<Value>> {
        let clock = self.civil();
        let count: i64 = match &*name.to_ascii_lowercase() {
            "year" => clock.year().into(),
            "month" => clock.month().into(),
            "day" => clock.day().into(),
            "hour" => clock.hour().into(),
            "minute" => clock.minute().into(),
            "second" => {
                let whole = i64::from(clock.second()) * NANOS_A_SECOND;
                let nanos = Value::from(whole + i64::from(clock.subsec_nanosecond()));
                return nanos.div(&NANOS_A_SECOND.into(), context).map(Some);
            }
            "weekday" => clock.weekday().to_monday_one_offset().into(),
            "week" => clock.iso_week_date().week().into(),
            "yearday" => clock.day_of_year().into(),
            "date" => return Ok(Some(Value::object(Self::Day(clock.date())))),
            _ => {
                return Err(Diagnostic::new(format!("a date has no field `{name}`")).help(
                    "it has .year .month .day .hour .minute .second .weekday .week .yearday .date",
                ));
            }
        };
        Ok(Some(count.into()))
    }

    fn operate(&self, op: Operator, operands: &[Value], cx: &Context) -> Result<Option<Value>> {
        let [a, b] = operands else { return Ok(None) };
        Ok(Some(
            match (op, a.downcast::<Self>(), b.downcast::<Self>()) {
                (Operator::Subtract, Some(a), Some(b)) => a.since(b, cx.math)?,
                (Operator::Subtract, Some(a), None) => {
                    a.after(&b.mul(&(-1_i64).into(), cx)?, cx)?
                }
                (Operator::Add, Some(a), _) => a.after(b, cx)?,
                (Operator::Add, None, Some(b)) => b.after(a, cx)?,
                (Operator::Minimum | Operator::Maximum, ..) => op.extreme(a, b, cx)?,
                _ => return Ok(None),
            },
        ))
    }
}
