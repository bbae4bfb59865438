//! The word `csv`.

use super::Call;
use crate::diagnostic::Result;
use crate::input::{InputError, Rows};
use crate::value::{List, Value};

pub(super) fn rows(call: &mut Call) -> Result<Value> {
    let text = call.scan_text(0)?;
    let locate = |error: InputError| error.within("<text>", text, 1);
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
