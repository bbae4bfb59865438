//! Rows of lists or maps, written as CSV or as aligned columns.

use unicode_width::UnicodeWidthStr;

use super::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::write_cell;
use crate::report::{Line, Report, Role, printable};
use crate::value::{Context, Form, List, Map, Text, Value};

/// The first input, as rows of cells.
struct ExportRows<'a> {
    rows: List,
    /// If the rows are maps, the keys of them all, in the order in which they came.
    header: Option<Vec<Value>>,
    context: &'a Context<'a>,
}

impl<'a> ExportRows<'a> {
    fn new(call: &Call<'a>) -> Result<Self> {
        let (rows, context) = (call.items(0)?, call.context);
        rows.charge_walk(context.budget())?;
        let (mut keys, has_maps) = (Map::default(), matches!(rows.get(0), Some(Value::Map(_))));
        rows.visit(|position, row| match row {
            Value::Map(row) if has_maps => {
                (row.iter()).try_for_each(|(key, _)| keys.insert(key, Value::Null, context))
            }
            _ if has_maps || matches!(row, Value::Map(_)) => Err(Diagnostic::new(format!(
                "`{}` needs rows that are all maps or all lists, but position {position} holds {}",
                call.name,
                row.describe()
            ))),
            _ => Ok(()),
        })?;
        List::check_length(keys.len().saturating_mul(rows.len()))?;
        let header = has_maps.then(|| keys.iter().map(|(key, _)| key).collect());
        Ok(Self {
            rows,
            header,
            context,
        })
    }

    /// Calls `visitor` with the cells of each row, starting with the header.
    fn visit(&self, mut visitor: impl FnMut(&[Value]) -> Result<()>) -> Result<()> {
        let mut cells = Vec::new();
        self.header.iter().try_for_each(|header| visitor(header))?;
        self.rows.visit(|_, row| {
            cells.clear();
            match row {
                Value::List(list) => cells.extend(list.iter()),
                Value::Map(map) => {
                    for key in self.header.iter().flatten() {
                        cells.push(map.get(key, self.context)?.unwrap_or_default());
                    }
                }
                single => cells.push(single.clone()),
            }
            self.context.charge_items(1 + 2 * cells.len())?;
            visitor(&cells)
        })
    }
}

pub(super) fn to_csv(call: &mut Call) -> Result<Value> {
    let (mut csv, mut cell) = (String::new(), String::new());
    ExportRows::new(call)?.visit(|row| {
        for (column, value) in row.iter().enumerate() {
            cell.clear();
            match value {
                Value::Null => {}
                Value::Number(number) => number.write_json(&mut cell, call.math())?,
                _ => value.write_str(&mut cell, call.context)?,
            }
            if matches!(value, Value::Text(_)) && is_formula(&cell) {
                cell.insert(0, '\'');
            }
            csv.push_str(if column > 0 { "," } else { "" });
            match row.len() == 1 && cell.is_empty() {
                // A blank line would not be read back as a row.
                true => csv.push_str("\"\""),
                false => write_cell(&mut csv, &cell, b','),
            }
            Text::check_size(csv.len())?;
        }
        csv.push('\n');
        Ok(())
    })?;
    call.context.text(&csv)
}

/// Whether a spreadsheet would run this text. A signed number is only read.
fn is_formula(cell: &str) -> bool {
    let is_number = |it: &str| {
        it.bytes()
            .all(|it| it.is_ascii_digit() || b".,".contains(&it))
    };
    let trimmed = cell.trim_start();
    cell.starts_with(['\t', '\r'])
        || trimmed.starts_with(['=', '@'])
        || (trimmed.strip_prefix(['+', '-'])).is_some_and(|rest| !is_number(rest))
}

#[derive(Clone, Default)]
struct AlignedColumn {
    width: usize,
    /// Whether a cell below the first row holds something that is no amount.
    has_words: bool,
}

pub(super) fn table(call: &mut Call) -> Result<()> {
    let (table, context) = (ExportRows::new(call)?, call.context);
    if context.host.style().json {
        return super::print(&call.args[0], context);
    }
    let spell = |value: &Value| match value {
        Value::Null => Ok(String::new()),
        _ => (value.to_form(Form::Bare, context)).map(|text| printable(&text).into_owned()),
    };
    let (mut columns, mut rows) = (Vec::<AlignedColumn>::new(), Vec::new());
    let is_one_row = table.header.is_none() && table.rows.len() == 1;
    table.visit(|row| {
        columns.resize(columns.len().max(row.len()), AlignedColumn::default());
        let cells = row.iter().map(spell).collect::<Result<Vec<_>>>()?;
        for ((column, cell), value) in columns.iter_mut().zip(&cells).zip(row) {
            column.width = column.width.max(cell.width());
            column.has_words |= (is_one_row || !rows.is_empty()) && !is_amount(value);
        }
        rows.push(cells);
        Ok(())
    })?;
    for (index, row) in rows.iter().enumerate() {
        let mut line = String::new();
        for (cell, column) in row.iter().zip(&columns) {
            let gap = " ".repeat(column.width - cell.width());
            line.extend(match column.has_words {
                true => [cell, &gap, "  "],
                false => [&gap, cell, "  "],
            });
        }
        context.charge_bytes(line.len())?;
        let is_header = index == 0 && table.header.is_some();
        let role = if is_header { Role::Strong } else { Role::Plain };
        let mut report = Report::new(line.len());
        report.add(Line::of(role, line.trim_end()));
        context.host.show(&report)?;
    }
    Ok(())
}

/// Whether a cell belongs on the right of its column, as a number does, formatted or not.
fn is_amount(value: &Value) -> bool {
    match value {
        Value::Text(text) => {
            (text.chars()).all(|it| it.is_ascii_digit() || "+-.,%$€£ ".contains(it))
        }
        _ => matches!(value, Value::Null | Value::Number(_) | Value::Object(_)),
    }
}
