//! The words that read tables: `csv`, `records` and `sheet`.

use std::path::Path;

use super::Action::Function;
use super::{Call, Word};
use crate::diagnostic::{Diagnostic, Result};
use crate::host::locate;
use crate::input::{DecimalMark, Field, InputError, Rows, Schema, read_workbook};
use crate::value::{Context, Date, List, Map, Number, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("csv", "s -- rows", "The rows of a table, each a list of texts. The separator is found, quotes are honoured, and blank lines are left out.",
        &[("\"a,\\\"b,c\\\"\\n1,2\" csv", "[[\"a\" \"b,c\"] [\"1\" \"2\"]]")], Function(csv)),
    Word::new("records", "s -- maps", "A map for each row under a table's header. A column of numbers or dates is read as such, and an empty cell is `null`.",
        &[("\"item;price\\nnuts;1,50\\nfigs;\" records", "[[item: \"nuts\", price: 1.5] [item: \"figs\", price: null]]")], Function(records)),
    Word::new("sheet", "path -- s", "The first sheet of an `.xlsx`, `.ods` or `.xls` workbook, as CSV.",
        &[("\"examples/data/discounts.xlsx\" sheet records len", "5")], Function(sheet)).with_effects(),
];

fn csv(call: &mut Call) -> Result<Value> {
    let text = call.scan_text(0)?;
    let locate = |error: InputError| error.within(text.origin(), text, 1);
    let (mut reader, mut rows, mut cells) = (Rows::new(text), List::default(), 0);
    while let Some(row) = reader.next_row().map_err(locate)? {
        cells += row.width();
        List::check_length(cells)?;
        call.context.charge_items(row.width())?;
        if row.width() > 1 || !row.line().trim().is_empty() {
            rows.push(row.cells().collect(), call.math().budget)?;
        }
    }
    Ok(rows.into())
}

fn records(call: &mut Call) -> Result<Value> {
    let (text, context) = (call.scan_text(0)?, call.context);
    let locate = |error: InputError| error.within(text.origin(), text, 1);
    let preferences = context.math.settings.reading;
    let (mut schema, dialect) = Schema::of(text, usize::MAX, preferences).map_err(locate)?;
    let names: Vec<Value> = schema.names().map(Value::from).collect();
    let mut reader = Rows::part(text, dialect.start..text.len(), dialect.separator);
    let mut records = List::default();
    while let Some(row) = reader.next_row().map_err(locate)? {
        context.charge_items(row.width() + names.len())?;
        if schema.accepts(row).map_err(locate)? {
            List::check_length((records.len() + 1) * names.len())?;
            let mut record = Map::default();
            for (column, name) in names.iter().enumerate() {
                let field = schema.field(row, column).map_err(locate)?;
                record.insert(name.clone(), field_value(field, context)?, context)?;
            }
            records.push(record.into(), context.budget())?;
        }
    }
    Ok(records.into())
}

/// A cell of a table as a value.
#[inline]
pub fn field_value(field: Field, context: &Context) -> Result<Value> {
    Ok(match field {
        Field::Empty => Value::Null,
        Field::Text(text) => text.into(),
        Field::Short(digits, places) => match Number::from_decimal(digits, places) {
            Some(number) => number.into(),
            None => decimal(digits, places.into(), context)?,
        },
        Field::Number(number) => {
            let places = number.places + if number.is_percentage { 2 } else { 0 };
            decimal(number.digits, places, context)?
        }
        Field::Date(date) => Value::object(Date::Day(date)),
    })
}

fn decimal(digits: impl std::fmt::Display, places: usize, context: &Context) -> Result<Value> {
    Ok(Number::parse(&format!("{digits}e-{places}"), context.math)?.into())
}

fn sheet(call: &mut Call) -> Result<Value> {
    let (path, context) = (call.text(0)?, call.context);
    let bytes = match &**path {
        "-" => context.host.input_bytes()?,
        path => context.host.read_bytes(&locate(Path::new(""), path))?,
    };
    let mark = context
        .math
        .settings
        .reading
        .mark
        .unwrap_or(DecimalMark::Point);
    // A workbook is compressed, so it is many times the work of a text of its size.
    let size = bytes.len().saturating_mul(100);
    let sheets = context
        .budget()
        .run_over_bytes(size, move || read_workbook(&bytes, mark))?;
    let sheets = sheets.map_err(|error| Diagnostic::from(error.prefixed(&**path)))?;
    let first = sheets.iter().find(|sheet| !sheet.is_hidden);
    context.file_text(path, first.map_or("", |sheet| &sheet.csv))
}
