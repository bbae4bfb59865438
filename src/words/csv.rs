//! The word `csv`.

use super::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{List, MAX_ITEMS, Value};

/// Follows the text, as a row of its own. A quote that is never closed swallows it.
const END_MARK: &str = "\n\0";

pub(super) fn rows(call: &mut Call) -> Result<Value> {
    let text = call.scan_text(0, 10)?;
    if text.len() > MAX_ITEMS {
        // The reader would take in the whole of a row before its cells could be counted.
        List::check_length(memchr::memchr_iter(b',', text.as_bytes()).count())?;
    }
    let bytes = std::io::Read::chain(text.as_bytes(), END_MARK.as_bytes());
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes);
    let (mut rows, mut record, mut cells) = (List::default(), csv::StringRecord::new(), 0);
    while reader.read_record(&mut record).map_err(Diagnostic::new)? {
        if reader.position().byte() > (text.len() + 1) as u64 {
            break;
        }
        cells += record.len();
        List::check_length(cells)?;
        call.context.charge(record.len(), 50)?;
        if record.len() > 1 || !record[0].trim().is_empty() {
            rows.push(record.iter().collect(), call.math().meter)?;
        }
    }
    if record.as_slice().ends_with(END_MARK) {
        let line = record.position().map_or(1, csv::Position::line);
        return Err(Diagnostic::new(format!(
            "a quote in the row on line {line} is never closed"
        )));
    }
    Ok(rows.into())
}
