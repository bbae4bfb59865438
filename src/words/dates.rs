//! Words on dates.

use jiff::{Timestamp, ZonedDateTime};

use super::Action::Function;
use super::units::{item_by_item, wrong_item};
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::input::{Ambiguity, Conventions, Scalar};
use crate::value::{Date, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("today", "-- date", "Today's date, in the system's time zone.",
        &[("today 2024-01-01 >", "true")], Function(|_| Ok(Value::object(Date::Day(now().date()))))).with_effects(),
    Word::new("now", "-- date", "This moment, to the millisecond, in the system's time zone.",
        &[("now 2024-01-01 >", "true")], Function(|_| Ok(Value::object(Date::Moment(now()))))).with_effects(),
    Word::new("date", "s -- date", "The date that a text spells. One such as `03/04/2024` needs `set dates`.",
        &[("\"31 Dec 2024\" date", "2024-12-31"), ("\"2024-03-01 12:30\" date", "2024-03-01T12:30:00Z")], Function(date)),
    Word::new("unix", "date -- seconds", "The seconds from the start of 1970 in UTC to a date.",
        &[("2024-03-01T14:00Z unix", "1709301600")], Function(|call| on_dates(call, |date| Ok(date.unix(call.math())?.into())))),
    Word::new("from-unix", "seconds -- date", "The moment that is this many seconds after the start of 1970, in UTC.",
        &[("1700000000 from-unix", "2023-11-14T22:13:20Z")], Function(|call| Date::from_unix(call.number(0)?, call.math()))),
    Word::new("add-months", "date n -- later", "The same day n months on, or the last of that month if it is shorter.",
        &[("2024-01-31 1 add-months", "2024-02-29")], Function(|call| on_dates(call, |date| date.add_months(call.integer(1)?)))),
    Word::new("weekday", "date -- name", "The day of the week, in English. `.weekday` counts it from 1 for Monday.",
        &[("2024-03-01 weekday", "Friday")], Function(|call| on_dates(call, |date| Ok(date.civil().strftime("%A").to_string().into())))),
];

fn now() -> ZonedDateTime {
    let moment = Timestamp::from_millisecond(Timestamp::now().as_millisecond());
    (moment.unwrap_or_default()).to_zoned_datetime(jiff::tz::TimeZone::system())
}

fn on_dates(call: &Call, change: impl Fn(&Date) -> Result<Value>) -> Result<Value> {
    item_by_item(
        &call.args[0],
        call,
        &|value| match (value, value.downcast()) {
            (_, Some(date)) => change(date),
            (Value::Text(_), _) => {
                Err(wrong_item(call, value, "a date").help("`date` reads one from a text"))
            }
            _ => Err(wrong_item(call, value, "a date")),
        },
    )
}

fn date(call: &mut Call) -> Result<Value> {
    if call.args[0].downcast::<Date>().is_some() {
        return Ok(call.args[0].take());
    }
    let (text, mut conventions) = (call.scan_text(0)?.trim(), Conventions::default());
    conventions.order = call.math().settings.reading.order;
    match conventions.read(text) {
        Ok(Scalar::Date(day)) => Ok(Value::object(Date::Day(day))),
        Err(reason @ Ambiguity::DateOrder) => {
            Err(Diagnostic::new(format!("{} {reason}", quote(text)))
                .help("`set dates dmy` or `set dates mdy` says which"))
        }
        _ if Date::starts(text) => Date::parse(text),
        _ if let Ok(moment) = jiff::fmt::rfc2822::parse(text) => {
            Ok(Value::object(Date::Moment(moment)))
        }
        _ => Err(
            Diagnostic::new(format!("{} is not a date", quote(text))).help(
                "dates look like `2024-12-31`, `31.12.2024`, `31 Dec 2024` or `2024-12-31 23:59`",
            ),
        ),
    }
}
