//! The sheets of a workbook (`.xlsx`, `.ods` or `.xls`), each as CSV with a line for each row.

mod grid;
mod ods;
mod xls;
mod xlsx;

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use self::grid::Grid;
use super::{DecimalMark, InputError};

/// The most bytes that a workbook may unpack to, and that its cells may hold.
const MAX_UNPACKED_BYTES: usize = 256 << 20;

/// The most cells in a workbook, counting the empty ones between the others.
const MAX_CELLS: usize = 20_000_000;

/// A sheet that has something in it.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The name on its tab.
    pub name: String,
    /// Whether its tab is hidden.
    pub is_hidden: bool,
    /// Its cells as they are shown, but not rounded. A merged cell fills all that it spans.
    pub csv: String,
}

/// Whether `bytes` start as a workbook does: as a ZIP archive or a compound file.
pub fn is_workbook(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..])
}

/// The sheets of the workbook in `bytes`, with `mark` as the decimal mark of their numbers.
pub fn read_workbook(bytes: &[u8], mark: DecimalMark) -> Result<Vec<Sheet>, InputError> {
    let mut grid = Grid::new(mark);
    if !is_workbook(bytes) {
        return Err(InputError::new(
            "this is not an .xlsx, .ods or .xls workbook",
        ));
    } else if !bytes.starts_with(b"PK") {
        xls::read(bytes, &mut grid)?;
        return Ok(grid.sheets);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    match archive.by_name("content.xml") {
        Ok(content) => ods::read(&io::read_to_string(content).map_err(damaged)?, &mut grid)?,
        Err(_) => xlsx::read(bytes, &mut grid)?,
    }
    Ok(grid.sheets)
}

/// The sizes that an archive states may be false, so this unpacks it and counts.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), InputError> {
    let too_large = || InputError::limit("this workbook unpacks to more than the limit of 256 MiB");
    let mut room = MAX_UNPACKED_BYTES as u64;
    if archive
        .decompressed_size()
        .is_some_and(|size| size > room.into())
    {
        return Err(too_large());
    }
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(room + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn damaged(error: impl Display) -> InputError {
    InputError::new(format_args!("cannot read this workbook: {error}"))
        .help("if it has a password or is damaged, save a plain copy as .xlsx, .ods or .xls")
}

fn too_many_cells() -> InputError {
    InputError::limit("this workbook is past the limit of 20,000,000 cells")
}
