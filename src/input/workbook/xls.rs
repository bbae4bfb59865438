//! Excel's workbooks before 2007.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetVisible, Xls};

use super::grid::Position;
use super::{Grid, MAX_CELLS, MAX_UNPACKED_BYTES, damaged, too_many_cells};
use crate::input::InputError;

pub fn read(bytes: &[u8], grid: &mut Grid) -> Result<(), InputError> {
    let surveys = survey(&record_stream(bytes)?)?;
    let mut book = Xls::new(Cursor::new(bytes)).map_err(damaged)?;
    for (sheet, percentages) in book.sheets_metadata().to_vec().into_iter().zip(surveys) {
        let range = book.worksheet_range(&sheet.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let at = (top + row as u32, left + column as u32);
            let value = match value {
                Data::Int(number) => DataRef::Int(*number),
                Data::Float(number) => DataRef::Float(*number),
                Data::DateTime(moment) => DataRef::DateTime(*moment),
                other => DataRef::String(other.to_string()),
            };
            grid.put(at, &value, if percentages.contains(&at) { "%" } else { "" })?;
        }
        for area in book
            .merge_cells_by_sheet_name(&sheet.name)
            .map_err(damaged)?
        {
            grid.merge(area)?;
        }
        grid.finish_sheet(&sheet.name, sheet.visible != SheetVisible::Visible)?;
    }
    Ok(())
}

fn record_stream(bytes: &[u8]) -> Result<Vec<u8>, InputError> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    let name = ["Workbook", "Book"]
        .into_iter()
        .find(|name| file.is_stream(name));
    let stream =
        file.open_stream(name.ok_or_else(|| damaged("it has no sheets that can be read"))?);
    let mut records = Vec::new();
    let mut stream = stream.map_err(damaged)?.take(MAX_UNPACKED_BYTES as u64);
    stream.read_to_end(&mut records).map_err(damaged)?;
    Ok(records)
}

// The types of record, from [MS-XLS] 2.3.
const END: u16 = 0x000A;
const SHEET: u16 = 0x0085;
const FORMAT: u16 = 0x041E;
const STYLE: u16 = 0x00E0;
const NUMBERS: u16 = 0x00BD;
const CELLS: [u16; 7] = [0x0006, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];

fn word(bytes: &[u8], at: usize) -> u16 {
    let pair = bytes.get(at..).and_then(<[u8]>::first_chunk);
    pair.map_or(0, |pair| u16::from_le_bytes(*pair))
}

/// The type and the body of each record, up to the one that ends a sheet or the workbook's own part.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (record, rest) = stream.split_at_checked(4 + usize::from(word(stream, 2)))?;
        stream = rest;
        Some((word(record, 0), &record[4..])).filter(|record| record.0 != END)
    })
}

/// For each sheet, the cells that are shown as percentages, which calamine does not tell.
/// It makes room for every sheet as a whole rectangle, so their areas are checked here too.
fn survey(stream: &[u8]) -> Result<Vec<HashSet<Position>>, InputError> {
    // Formats 9 and 10 are built in, as `0%` and `0.00%`.
    let mut formats = HashMap::from([(9, true), (10, true)]);
    let (mut styles, mut starts) = (Vec::new(), Vec::new());
    for (kind, body) in records(stream) {
        match kind {
            FORMAT if body.len() > 4 => {
                let mut unquoted = body[4..].split(|&byte| byte == b'"').step_by(2);
                formats.insert(word(body, 0), unquoted.any(|part| part.contains(&b'%')));
            }
            STYLE => styles.push(word(body, 2)),
            SHEET => starts.push(usize::from(word(body, 0)) | usize::from(word(body, 2)) << 16),
            _ => {}
        }
    }
    let is_percentage = |style: u16| {
        styles
            .get(usize::from(style))
            .and_then(|it| formats.get(it))
            == Some(&true)
    };
    let mut cells = 0;
    let mut sheet = |start: usize| {
        let (mut percentages, mut rows, mut columns) = (HashSet::new(), 0, 0);
        for (kind, body) in records(stream.get(start..).unwrap_or_default()) {
            let count = match kind {
                NUMBERS => body.len().saturating_sub(6) / 6,
                _ => usize::from(CELLS.contains(&kind)),
            };
            for index in 0..count {
                let at = (
                    u32::from(word(body, 0)),
                    u32::from(word(body, 2)) + index as u32,
                );
                (rows, columns) = (rows.max(at.0 as usize + 1), columns.max(at.1 as usize + 1));
                percentages.extend(is_percentage(word(body, 4 + 6 * index)).then_some(at));
            }
        }
        cells += rows * columns;
        (cells <= MAX_CELLS)
            .then_some(percentages)
            .ok_or_else(too_many_cells)
    };
    starts.into_iter().map(&mut sheet).collect()
}
