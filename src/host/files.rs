//! Text in and out of files: UTF-8, or UTF-16 with a byte-order mark.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::replace::write_whole;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::{InputError, MAX_TEXT_BYTES, read_text};

/// The file that `written` names in `folder`. As in a shell, a leading `~` is the home folder.
pub fn locate(folder: &Path, written: &str) -> PathBuf {
    let in_home = Path::new(written).strip_prefix("~").ok();
    let in_home = in_home.and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| folder.join(written))
}

/// All the text of a file.
pub fn read_file(path: &Path) -> Result<String> {
    Ok(read_text(&path.to_string_lossy(), open_file(path)?)?)
}

/// Opens a file, unless it is past the limit.
pub fn open_file(path: &Path) -> Result<File> {
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|error| InputError::unreadable(&name, &error))?;
    if file
        .metadata()
        .is_ok_and(|about| about.len() > MAX_TEXT_BYTES as u64)
    {
        return Err(InputError::too_large(&name).into());
    }
    Ok(file)
}

/// Writes a file whole or not at all. One that exists is an error, unless `replace` is set.
pub fn write_file(path: &Path, text: &str, replace: bool) -> Result<()> {
    write_whole(path, text.as_bytes(), replace).map_err(|error| unwritable(path, &error))
}

/// Gives a file a new text, whole or not at all, and keeps what reading it took away: its encoding,
/// its byte-order mark, and lines that end in CR alone.
pub fn rewrite_file(path: &Path, text: &str) -> Result<()> {
    let rewrite = || {
        let old = if path.metadata()?.is_file() {
            fs::read(path)?
        } else {
            Vec::new()
        };
        write_whole(path, &encode_like(&old, text), true)
    };
    rewrite().map_err(|error| unwritable(path, &error))
}

fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (old, encoding, _) = UTF_8.decode(model);
    let mark = Encoding::for_bom(model).map_or("", |_| "\u{feff}");
    let mut text = [mark, text].concat();
    if old.contains('\r') && !old.contains('\n') {
        text = text.replace('\n', "\r");
    }
    // `encoding_rs` does not write UTF-16.
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::AlreadyExists => Diagnostic::new(format!("`{}` exists", path.display()))
            .help("add `--force` to replace it"),
        _ => Diagnostic::new(format!("cannot write `{}`: {error}", path.display())),
    }
}
