//! What an `@path` argument holds: text, or the bytes of a format that one command reads.

use std::path::Path;
use std::sync::Arc;

use super::{Command, Literal, Spelling};
use crate::diagnostic::{Result, Source};
use crate::host::{Host, locate};
use crate::input::{decode, is_workbook};

/// A format of file that is not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryFormat {
    /// A PDF.
    Pdf,
    /// A ZIP archive (`.xlsx`, `.ods`) or a compound file (`.xls`).
    Workbook,
}

/// A file that is not text.
#[derive(Debug)]
pub struct BinaryFile {
    /// Its path, or `<stdin>`.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// What its first bytes say that it is.
    pub format: BinaryFormat,
}

impl BinaryFormat {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes.trim_ascii_start() {
            [b'%', b'P', b'D', b'F', b'-', ..] => Some(Self::Pdf),
            start if is_workbook(start) => Some(Self::Workbook),
            _ => None,
        }
    }
}

/// Reads the file at `path` from `folder`, or standard input for `-`.
pub(super) fn read(path: &str, folder: &Path, host: &dyn Host) -> Result<Spelling> {
    let (name, bytes) = if path == "-" {
        ("<stdin>".into(), host.input_bytes()?)
    } else {
        let path = locate(folder, path);
        (path.to_string_lossy().into_owned(), host.read_bytes(&path)?)
    };
    Ok(match BinaryFormat::of(&bytes) {
        Some(format) => Spelling::Binary(Arc::new(BinaryFile {
            name,
            bytes,
            format,
        })),
        None => Spelling::File(Source::new(&*name, decode(&name, bytes)?, 1)),
    })
}

/// Refuses a file that is not text, unless `command` is the one that reads its format.
pub(super) fn check_format(literal: &Literal, command: &Command) -> Result<()> {
    let (what, reader) = match literal.binary().map(|file| file.format) {
        None => return Ok(()),
        Some(BinaryFormat::Pdf) => ("a PDF file", "reflow"),
        Some(BinaryFormat::Workbook) => ("a workbook or an archive", "partitions"),
    };
    if command.name == reader {
        return Ok(());
    }
    let error = literal.error(format!("this is {what}, not text"));
    Err(error.help(format_args!("use `{reader}`, which reads it")))
}
