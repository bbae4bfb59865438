//! `file:` URIs and paths.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// The path of a file on this machine. An untitled or a remote document has none.
pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.0.strip_prefix("file:")?;
    let path = match rest.strip_prefix("//") {
        Some(rest) => rest.strip_prefix("localhost").unwrap_or(rest),
        None => rest,
    };
    let path = percent_decode_str(path).decode_utf8().ok()?;
    let from_drive = path.strip_prefix('/')?;
    Some(PathBuf::from(if cfg!(windows) {
        from_drive
    } else {
        &path
    }))
}

/// The URI of an absolute path.
pub(super) fn from_path(path: &Path) -> Uri {
    let mut path = path.to_string_lossy();
    if cfg!(windows) {
        path = format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/")).into();
    }
    Uri(format!("file://{}", utf8_percent_encode(&path, ESCAPED)))
}
