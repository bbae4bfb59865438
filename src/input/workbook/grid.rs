//! The cells of one sheet after another, and how they are written as CSV.

use std::collections::BTreeMap;
use std::rc::Rc;

use calamine::{DataRef, Dimensions, ExcelDateTime};

use super::{MAX_CELLS, MAX_UNPACKED_BYTES, Sheet, too_many_cells};
use crate::input::{DecimalMark, InputError, write_cell};

/// A row and a column, from 0.
pub type Position = (u32, u32);

pub struct Grid {
    pub sheets: Vec<Sheet>,
    mark: DecimalMark,
    cells: BTreeMap<Position, Rc<str>>,
    /// What the whole workbook has used of its limits.
    cell_count: usize,
    bytes: usize,
}

impl Grid {
    pub fn new(mark: DecimalMark) -> Self {
        Self {
            sheets: Vec::new(),
            mark,
            cells: BTreeMap::new(),
            cell_count: 0,
            bytes: 0,
        }
    }

    /// Puts a text in every cell of an area.
    pub fn fill(&mut self, area: Dimensions, text: &str) -> Result<(), InputError> {
        if text.is_empty() {
            return Ok(());
        }
        let (rows, columns) = (area.start.0..=area.end.0, area.start.1..=area.end.1);
        let count = rows.size_hint().0.saturating_mul(columns.size_hint().0);
        self.count_cells(count)?;
        self.bytes += count * text.len();
        if self.bytes > MAX_UNPACKED_BYTES {
            return Err(InputError::limit(
                "this workbook's cells hold more than the limit of 256 MiB",
            ));
        }
        let text: Rc<str> = text.into();
        for row in rows.filter(|_| count > 0) {
            self.cells
                .extend(columns.clone().map(|column| ((row, column), text.clone())));
        }
        Ok(())
    }

    fn count_cells(&mut self, count: usize) -> Result<(), InputError> {
        self.cell_count = self.cell_count.saturating_add(count);
        (self.cell_count <= MAX_CELLS)
            .then_some(())
            .ok_or_else(too_many_cells)
    }

    /// Puts in one of Excel's values, which has the number format `format`.
    pub fn put(&mut self, at: Position, value: &DataRef, format: &str) -> Result<(), InputError> {
        let shown = match value {
            DataRef::Empty => return Ok(()),
            DataRef::Int(number) => &self.formatted(*number as f64, format),
            DataRef::Float(number) => &self.formatted(*number, format),
            DataRef::SharedString(text) => *text,
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
            DataRef::Bool(truth) => &truth.to_string(),
            DataRef::DateTime(moment) => &moment_text(moment),
            DataRef::Error(error) => &error.to_string(),
        };
        self.fill(Dimensions::new(at, at), shown)
    }

    fn formatted(&self, number: f64, format: &str) -> String {
        // A `%` in quotes or after a backslash is only decoration.
        let mut unquoted = format.split('"').step_by(2);
        let is_percentage = unquoted.any(|part| part.replace("\\%", "").contains('%'));
        let text = self.number(number, is_percentage);
        // Postal codes are numbers with a format such as `00000`.
        match format.bytes().all(|byte| byte == b'0') && number >= 0.0 {
            true => format!("{text:0>width$}", width = format.len().min(30)),
            false => text,
        }
    }

    /// A number to the 15 digits that spreadsheets keep, so that `0.1 + 0.2` is 0.3.
    pub fn number(&self, number: f64, is_percentage: bool) -> String {
        let (scale, sign) = if is_percentage {
            (100.0, "%")
        } else {
            (1.0, "")
        };
        let rounded: f64 = format!("{:.14e}", number * scale).parse().unwrap_or(number);
        let text = format!("{rounded}{sign}");
        match self.mark {
            DecimalMark::Point => text,
            DecimalMark::Comma => text.replace('.', ","),
        }
    }

    /// Spreads the first cell of an area over all of it.
    pub fn merge(&mut self, area: Dimensions) -> Result<(), InputError> {
        let text = self.cells.get(&area.start).cloned();
        self.fill(area, text.as_deref().unwrap_or(""))
    }

    /// Writes out the cells so far as a sheet, and starts the next.
    pub fn finish_sheet(&mut self, name: &str, is_hidden: bool) -> Result<(), InputError> {
        let cells = std::mem::take(&mut self.cells);
        let Some(last_column) = cells.keys().map(|at| at.1).max() else {
            return Ok(());
        };
        let (mut csv, mut line, mut cells) = (String::new(), 0, cells.into_iter().peekable());
        while let Some(&((row, _), _)) = cells.peek() {
            self.count_cells((row - line) as usize)?;
            csv.extend((line..row).map(|_| '\n'));
            line = row;
            for column in 0..=last_column {
                csv.push_str(if column > 0 { "," } else { "" });
                match cells.next_if(|(at, _)| *at == (row, column)) {
                    // With no line break in a cell, lines are numbered as the sheet's rows are.
                    Some((_, text)) => write_cell(&mut csv, &text.replace(['\r', '\n'], " "), b','),
                    None => self.count_cells(1)?,
                }
            }
        }
        csv.push('\n');
        let name = name.into();
        self.sheets.push(Sheet {
            name,
            is_hidden,
            csv,
        });
        Ok(())
    }
}

/// A date, a time, both, or a duration, as ISO 8601 writes it.
fn moment_text(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..LAST_DAY + 1.0).contains(&days) {
        return "#NUM!".into();
    }
    if moment.is_duration() {
        let seconds = jiff::SignedDuration::from_secs((days * 86_400.0).round() as i64);
        return seconds.to_string();
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let time = format!("{hour:02}:{minute:02}:{second:02}");
    match (days < 1.0, (hour, minute, second)) {
        (true, _) => time,
        (false, (0, 0, 0)) => date,
        (false, _) => format!("{date}T{time}"),
    }
}
