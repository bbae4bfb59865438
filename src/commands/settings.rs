//! The `set` command.

use super::Literal;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::{DateOrder, DecimalMark};
use crate::report::{Line, Report, Role};
use crate::value::number::{Angle, MAX_PRECISION, Notation, Settings};

const ANGLES: [Angle; 2] = [Angle::Rad, Angle::Deg];
const MARKS: [Option<DecimalMark>; 3] = [None, Some(DecimalMark::Point), Some(DecimalMark::Comma)];
const ORDERS: [Option<DateOrder>; 3] =
    [None, Some(DateOrder::DayFirst), Some(DateOrder::MonthFirst)];
const BASES: [u32; 4] = [2, 8, 10, 16];

/// Something that `set` changes.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// Its name.
    pub name: &'static str,
    /// Its values, if they are a fixed few.
    pub choices: &'static [&'static str],
    /// What it does.
    pub doc: &'static str,
}

/// Every setting.
#[rustfmt::skip]
pub static SETTINGS: [Setting; 8] = [
    Setting { name: "precision", choices: &[],
        doc: "How many significant digits a real shows, from 1 to 10,000; 20 at first." },
    Setting { name: "angle", choices: &["rad", "deg"],
        doc: "The unit that the trigonometric words use; `rad` at first." },
    Setting { name: "base", choices: &["2", "8", "10", "16"],
        doc: "How integers are displayed; 10 at first. It never affects `str` or JSON." },
    Setting { name: "decimal", choices: &["auto", "point", "comma"],
        doc: "The decimal mark of a column that `records` could read either way, as with `1,234`; under `auto` that is an error." },
    Setting { name: "dates", choices: &["auto", "dmy", "mdy"],
        doc: "Whether the day or the month comes first in a column of dates such as `03/04/2024`; under `auto` that is an error." },
    Setting { name: "seed", choices: &[],
        doc: "A whole number that starts `random` and `shuffle` on the same values everywhere; under `auto` each run has its own." },
    Setting { name: "format", choices: &["auto", "fix", "sci", "eng"],
        doc: "How numbers are displayed: `set format fix 2` gives `47000.00`, `sci 2` gives `4.70e4`, and `eng 2` gives `47.00e3`. It never affects their value, `str` or JSON." },
    Setting { name: "group", choices: &["off", "on"],
        doc: "Whether numbers are displayed with commas between thousands. It never affects `str` or JSON." },
];

/// Each setting's name and value.
pub fn names_and_values(
    settings: &Settings,
) -> impl Iterator<Item = (&'static str, String)> + use<> {
    let angle = SETTINGS[1].choices[usize::from(settings.angle == ANGLES[1])];
    let values = [
        settings.precision.to_string(),
        angle.into(),
        settings.base.to_string(),
        SETTINGS[3].choices[settings.reading.mark.map_or(0, |mark| mark as usize + 1)].into(),
        SETTINGS[4].choices[settings.reading.order.map_or(0, |order| order as usize + 1)].into(),
        settings.seed.map_or("auto".into(), |seed| seed.to_string()),
        match settings.notation {
            Notation::Auto => "auto".into(),
            Notation::Fixed(places) => format!("fix {places}"),
            Notation::Scientific(places) => format!("sci {places}"),
            Notation::Engineering(places) => format!("eng {places}"),
        },
        SETTINGS[7].choices[usize::from(settings.group)].into(),
    ];
    SETTINGS.iter().map(|setting| setting.name).zip(values)
}

/// Changes a setting, given its name and a value; with less, lists it or them all.
pub fn set(settings: &mut Settings, words: &[&Literal], report: &mut Report) -> Result<()> {
    let names = SETTINGS.map(|setting| setting.name);
    let chosen = words
        .first()
        .map(|name| name.choice("the setting", &names))
        .transpose()?;
    let (Some(index), Some(value)) = (chosen, words.get(1)) else {
        let listed = names_and_values(settings)
            .filter(|(name, _)| chosen.is_none_or(|index| names[index] == *name));
        let row = |(name, value)| vec![Line::of(Role::Dim, name), Line::of(Role::Plain, value)];
        report.table(listed.map(row).collect());
        return Ok(());
    };
    let Setting { name, choices, .. } = SETTINGS[index];
    let what = format!("`{name}`");
    let is_counted = name == "format" && value.choice(&what, choices)? > 0;
    if let Some(extra) = words.get(2 + usize::from(is_counted)) {
        return Err(Diagnostic::new(format!("{what} takes no more")).at(extra.span));
    }
    match name {
        "format" if !is_counted => settings.notation = Notation::Auto,
        "format" => {
            let places = words.get(2).ok_or_else(|| {
                let error = Diagnostic::new("this needs a count of places after it").at(value.span);
                error.help(format_args!("write `set format {} 2`", value.text()))
            })?;
            let places = places.integer("the count of places", 0..=MAX_PRECISION.into())?;
            let notations = [Notation::Fixed, Notation::Scientific, Notation::Engineering];
            settings.notation = notations[value.choice(&what, choices)? - 1](places as u16);
        }
        "group" => settings.group = value.choice(&what, choices)? == 1,
        "angle" => settings.angle = ANGLES[value.choice(&what, choices)?],
        "decimal" => settings.reading.mark = MARKS[value.choice(&what, choices)?],
        "dates" => settings.reading.order = ORDERS[value.choice(&what, choices)?],
        "seed" if value.text().eq_ignore_ascii_case("auto") => settings.seed = None,
        "seed" => settings.seed = Some(value.integer(&what, 0..=u64::MAX)?),
        "base" => settings.base = BASES[value.choice(&what, choices)?],
        _ => {
            let digits = value.integer(&what, 1..=MAX_PRECISION.into());
            settings.precision =
                digits.map_err(|error| error.help("the limit is 10,000 digits"))? as u32;
        }
    }
    Ok(())
}
