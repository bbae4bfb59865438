//! Text in and out of files: UTF-8, or UTF-16 with a byte-order mark.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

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
    write_atomically(path, text.as_bytes(), replace).map_err(|error| unwritable(path, &error))
}

/// Gives a file a new text, whole or not at all, and keeps what reading it took away: its encoding,
/// its byte-order mark, and lines that end in CR alone.
pub fn rewrite_file(path: &Path, text: &str) -> Result<()> {
    let rewrite = || {
        let about = path.metadata()?;
        let old = if about.is_file() {
            fs::read(path)?
        } else {
            Vec::new()
        };
        write_atomically(path, &encode_like(&old, text), true)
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

fn write_atomically(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    // A link stays a link: the file behind it is the one replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|about| !about.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    // Renaming over a file needs only the folder's permission, so the file's own is checked here.
    if replace && (existing.as_ref()).is_some_and(|about| about.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // `File::create_new` gives the usual permissions; a temporary file's own are private.
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(about) = existing {
        draft.as_file().set_permissions(about.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    let saved = if replace {
        draft.persist(&path)
    } else {
        draft.persist_noclobber(&path)
    };
    saved.map(drop).map_err(|failure| failure.error)
}
