//! Values as coordinates, and the round numbers that label an axis.

use jiff::{Timestamp, civil};

use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Context, Date, Quantity, Value};

/// Past this, the difference of two coordinates might overflow.
const LARGEST: f64 = 1e300;

/// Turns values into coordinates, in the unit of the first.
#[derive(Default)]
pub(super) struct Measure {
    first: Option<Value>,
}

impl Measure {
    /// The coordinate of a value; `None` if it is missing, complex or huge.
    pub fn of(&mut self, value: &Value, context: &Context) -> Result<Option<f64>> {
        let amount = match (value.downcast::<Date>(), Quantity::amount_of(value)) {
            (Some(date), _) => date.unix(context.math)?.into(),
            (_, Some(amount @ Value::Number(_))) => amount.clone(),
            (_, Some(_)) => return Ok(None),
            _ if matches!(value, Value::Null) => return Ok(None),
            _ => {
                let found = value.describe();
                return Err(Diagnostic::new(format!(
                    "`plot` draws numbers, quantities and dates, not {found}"
                )));
            }
        };
        // A plain 0 goes with any unit, so it does not settle which there is.
        let amount = match value.to_i64() {
            Some(0) => amount,
            _ => {
                let first = self.first.get_or_insert_with(|| value.clone());
                match (first.downcast::<Quantity>(), value.downcast::<Quantity>()) {
                    (Some(first), Some(quantity)) => quantity.amount_in(&first.unit, context)?,
                    _ if first.kind() == value.kind() => amount,
                    _ => return value.compare(first, context).map(|_| Some(0.0)),
                }
            }
        };
        let Value::Number(number) = amount else {
            return Ok(None);
        };
        Ok(Some(number.to_double(context.math)?).filter(|it| it.abs() < LARGEST))
    }

    /// An axis that covers this range, or some room around it if it is empty.
    pub fn axis(&self, (low, high): (f64, f64)) -> Axis {
        let first = self.first.as_ref();
        let is_time = first.is_some_and(|it| it.downcast::<Date>().is_some());
        let size = low.abs().max(high.abs());
        let margin = match high - low {
            width if width > (size * 1e-12).max(1e-300) => 0.0,
            _ if is_time => 86_400.0,
            _ if size < 1e-290 => 1.0,
            _ => size / 10.0,
        };
        let quantity = first.and_then(Value::downcast::<Quantity>);
        Axis {
            low: low - margin,
            high: high + margin,
            unit: quantity.map_or(String::new(), |it| it.unit.to_string()),
            is_time,
            least_step: 0.0,
        }
    }
}

/// The range of a coordinate, and what it counts.
#[derive(Clone)]
pub(super) struct Axis {
    pub low: f64,
    pub high: f64,
    pub unit: String,
    /// Whether it counts the seconds of Unix time.
    pub is_time: bool,
    /// The least distance between ticks.
    pub least_step: f64,
}

impl Axis {
    /// How far along a coordinate is, from 0 to 1.
    pub fn share(&self, coordinate: f64) -> f64 {
        (coordinate - self.low) / (self.high - self.low)
    }

    /// A round distance that goes into the range at most `most` times.
    pub fn step(&self, most: usize) -> f64 {
        let least = (self.high - self.low) / most as f64;
        let clock = [
            1, 5, 15, 30, 60, 300, 900, 1800, 3600, 10_800, 21_600, 43_200,
        ];
        let mut clock = clock.into_iter().map(f64::from).filter(|_| self.is_time);
        clock.find(|step| *step >= least).unwrap_or_else(|| {
            let unit = if self.is_time { 86_400.0 } else { 1.0 };
            let power = 10_f64.powf((least / unit).log10().floor()) * unit;
            let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * power);
            let step = steps.into_iter().find(|step| *step >= least * 0.999_999);
            step.unwrap_or(least)
                .max(if self.is_time { unit } else { 0.0 })
        })
    }

    /// The same axis, widened to end on multiples of `step`.
    pub fn rounded(&self, step: f64) -> Self {
        Self {
            low: (self.low / step + 1e-3).floor() * step,
            high: (self.high / step - 1e-3).ceil() * step,
            ..self.clone()
        }
    }

    /// The multiples of `step` in the range, each with its label.
    pub fn ticks(&self, step: f64) -> Vec<(f64, String)> {
        let (first, last) = (
            (self.low / step - 1e-3).ceil(),
            (self.high / step + 1e-3).floor(),
        );
        let ticks = (first as i64..=last as i64).map(|count| count as f64 * step);
        ticks.map(|at| (at, self.label(at, step))).collect()
    }

    /// At most about `most` ticks, which need not be evenly spaced: dates go by the calendar.
    pub fn round_ticks(&self, most: usize) -> Vec<(f64, String)> {
        const MONTH: f64 = 30.4 * 86_400.0;
        let step = self.step(most).max(self.least_step);
        if !self.is_time || step < 0.6 * MONTH {
            return self.ticks(step);
        }
        let least = (self.high - self.low) / MONTH / most as f64;
        let mut steps = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000].into_iter();
        let months = steps.find(|it| *it as f64 >= least).unwrap_or(24_000);
        let format = if months < 12 { "%Y-%m" } else { "%Y" };
        let tick = |month: usize| {
            let day = civil::Date::new((month / 12) as i16, (month % 12) as i8 + 1, 1).ok()?;
            let at = day.duration_since(civil::date(1970, 1, 1)).as_secs_f64();
            (self.low..=self.high)
                .contains(&at)
                .then(|| (at, day.strftime(format).to_string()))
        };
        (0..120_000).step_by(months).filter_map(tick).collect()
    }

    fn label(&self, at: f64, step: f64) -> String {
        if self.is_time {
            let format = match step {
                ..60.0 => "%H:%M:%S",
                _ if at % 86_400.0 == 0.0 => "%Y-%m-%d",
                _ => "%H:%M",
            };
            let moment = Timestamp::from_second(at as i64);
            return moment.map_or(String::new(), |it| it.strftime(format).to_string());
        }
        let exponent = |x: f64| (x.abs().log10() + 1e-9).floor() as i32;
        let largest = exponent(self.low.abs().max(self.high.abs()));
        match exponent(step) {
            _ if at == 0.0 => "0".into(),
            last if (-4..7).contains(&largest) => format!("{at:.0$}", (-last).max(0) as usize),
            last => format!("{at:.0$e}", (exponent(at) - last).max(0) as usize).replace(".0e", "e"),
        }
    }
}
