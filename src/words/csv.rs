//! The word `csv`.

use super::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{List, MAX_ITEMS, Value};

/// Follows the text, as a row of its own. A quote that is never closed swallows it.
const END_MARK: &str = "\n\0";

pub(super) fn rows(call: &mut Call) -> Result<Value> {
    let text = call.scan_text(0)?;
    check_separator(text)?;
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
        call.context.charge_items(record.len())?;
        if record.len() > 1 || !record[0].trim().is_empty() {
            rows.push(record.iter().collect(), call.math().budget)?;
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

/// A table with another separator would be read as one column, or be cut at its decimal commas.
fn check_separator(text: &str) -> Result<()> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).take(20);
    let Some(header) = lines.next().filter(|line| !line.contains(',')) else {
        return Ok(());
    };
    for (separator, name, literal) in [(';', "semicolons", ";"), ('\t', "tabs", "\\t")] {
        let count = |line: &str| line.matches(separator).count();
        let (wanted, mut counts) = (count(header), lines.clone().map(count));
        let is_one_cell = header.starts_with('"') && header.matches('"').count() == 2;
        if wanted > 0
            && !is_one_cell
            && counts.next() == Some(wanted)
            && counts.all(|it| it == wanted)
        {
            return Err(Diagnostic::new(format!(
                "these cells are separated by {name}, not by commas"
            ))
            .help(format_args!(
                "`lines map {{ \"{literal}\" split }}` reads them"
            )));
        }
    }
    Ok(())
}
