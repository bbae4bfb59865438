//! Telling a row of units, such as `kg,$`, from a rule.

use crate::input::{InputError, Row, is_space, is_unit, quote};
use crate::solvers::partitions::describe::is_wildcard;

/// Whether a row only gives units. `numeric` says which columns hold numbers in the other rows.
/// A row that could as well be a rule for every input is an error.
pub fn is_row_of_units(
    row: Row,
    inputs: &[usize],
    numeric: &[bool],
    is_first: bool,
) -> Result<bool, InputError> {
    let cells = row
        .cells()
        .map(|cell| cell.trim_matches(is_space))
        .enumerate();
    let filled = cells.filter(|(_, cell)| !is_wildcard(cell));
    let is_numeric = |position: usize| numeric.get(position) == Some(&true);
    let are_units =
        filled.clone().next().is_some() && filled.clone().all(|(_, cell)| is_unit(cell));
    let are_out_of_place = filled
        .clone()
        .all(|(at, cell)| is_numeric(at) && !cell.contains(char::is_numeric));
    let has_no_inputs = inputs.iter().all(|&at| row.cell(at).chars().all(is_space));
    if are_units && are_out_of_place {
        Ok(true)
    } else if has_no_inputs && (are_units || is_first && are_out_of_place) {
        let message = format!(
            "the row {} may be a rule for every input, or give units",
            quote(row.line())
        );
        Err(InputError::at(row.span(), message)
            .help("if it is a rule, write - in its inputs; if not, delete it"))
    } else {
        Ok(false)
    }
}
