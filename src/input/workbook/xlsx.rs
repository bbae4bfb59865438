//! Excel's workbooks since 2007.

use std::io::Cursor;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use super::{Grid, damaged};
use crate::input::InputError;

/// Stands for a formula that was saved without its result, which must not pass for an empty cell.
const UNCALCULATED: &str = "#UNCALCULATED!";

pub fn read(bytes: &[u8], grid: &mut Grid) -> Result<(), InputError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    for sheet in sheets {
        let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let mut has_empty_cells = false;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let format = cells
                .styles()
                .get(style)
                .and_then(|style| style.number_format.as_ref());
            let code = format.map_or("", |format| &format.format_code);
            grid.put(cell.get_position(), cell.get_value(), code)?;
            has_empty_cells |= *cell.get_value() == DataRef::Empty;
        }
        drop(cells);
        if has_empty_cells {
            let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
            while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
                if cell.formula.is_some() && cell.value == DataRef::Empty {
                    grid.fill(Dimensions::new(cell.pos, cell.pos), UNCALCULATED)?;
                }
            }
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
