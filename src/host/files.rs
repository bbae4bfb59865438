//! Text in and out of files: UTF-8, or UTF-16 with a byte-order mark.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::budget::Stop;
use crate::diagnostic::{Diagnostic, Result, Source, Span};

/// The most bytes in a text or a file.
pub const MAX_TEXT_BYTES: usize = 1 << 30;

/// Reads start small, so that a short script touches little memory, and grow to this.
const CHUNK_BYTES: usize = 64 << 10;

/// Decodes a stream a chunk at a time.
pub struct TextStream<'a, R> {
    name: &'a str,
    reader: R,
    decoder: Decoder,
    bytes: Vec<u8>,
    decoded: String,
    malformed: bool,
    has_line_feed: bool,
}

impl<'a, R: Read> TextStream<'a, R> {
    /// Reads from `reader`, which errors call `name`.
    pub fn new(name: &'a str, reader: R) -> Self {
        let (bytes, decoded) = (vec![0; 1 << 10], String::new());
        Self {
            name,
            reader,
            decoder: UTF_8.new_decoder(),
            bytes,
            decoded,
            malformed: false,
            has_line_feed: false,
        }
    }

    /// Adds what has arrived to `text`, which starts on `first_line`. False once the stream ends.
    pub fn read_more(&mut self, text: &mut String, first_line: usize) -> Result<bool> {
        if self.malformed {
            let source = Source::new(self.name, format!("{text}�"), first_line);
            return Err(Diagnostic::new("this is not UTF-8 text")
                .help("save it as UTF-8, or as UTF-16 with a byte-order mark")
                .at(Span::new(text.len(), source.text.len()))
                .within(&source));
        }
        let length = match self.reader.read(&mut self.bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            outcome => outcome.map_err(|error| unreadable(self.name, &error))?,
        };
        self.decoded.clear();
        self.decoded
            .reserve(self.decoder.max_utf8_buffer_length(length).unwrap_or(0));
        let (outcome, _) = self.decoder.decode_to_string_without_replacement(
            &self.bytes[..length],
            &mut self.decoded,
            length == 0,
        );
        if length == self.bytes.len() {
            self.bytes.resize(CHUNK_BYTES, 0);
        }
        self.malformed = outcome != DecoderResult::InputEmpty;
        if text.len() + self.decoded.len() > MAX_TEXT_BYTES {
            return Err(too_large(self.name));
        }
        text.try_reserve(self.decoded.len())
            .map_err(|_| Stop::OutOfMemory)?;
        text.push_str(&self.decoded);
        self.has_line_feed = self.has_line_feed || self.decoded.contains('\n');
        // Old Mac programs end lines with CR alone. Beside LF, a CR may mean something else.
        if length == 0 && !self.has_line_feed && text.contains('\r') {
            *text = text.replace('\r', "\n");
        }
        Ok(length > 0 || self.malformed)
    }
}

/// The file that `written` names in `folder`. As in a shell, a leading `~` is the home folder.
pub fn locate(folder: &Path, written: &str) -> PathBuf {
    let in_home = Path::new(written).strip_prefix("~").ok();
    let in_home = in_home.and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| folder.join(written))
}

/// All the text of a stream, which errors call `name`.
pub fn read_text(name: &str, reader: impl Read) -> Result<String> {
    let (mut stream, mut text) = (TextStream::new(name, reader), String::new());
    while stream.read_more(&mut text, 1)? {}
    text.shrink_to_fit();
    Ok(text)
}

/// The text that `bytes` hold, which errors call `name`. Plain UTF-8 is not copied.
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<String> {
    match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') && text.contains('\n') => Ok(text),
        Ok(text) => read_text(name, text.as_bytes()),
        Err(error) => read_text(name, error.as_bytes()),
    }
}

/// All the bytes of a stream, which errors call `name`.
pub fn read_bytes(name: &str, reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut reader = reader.take(MAX_TEXT_BYTES as u64 + 1);
    match reader.read_to_end(&mut bytes) {
        Ok(length) if length > MAX_TEXT_BYTES => Err(too_large(name)),
        Ok(_) => {
            bytes.shrink_to_fit();
            Ok(bytes)
        }
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(Stop::OutOfMemory.into()),
        Err(error) => Err(unreadable(name, &error)),
    }
}

/// All the text of a file.
pub fn read_file(path: &Path) -> Result<String> {
    read_text(&path.to_string_lossy(), open_file(path)?)
}

/// Opens a file, unless it is past the limit.
pub fn open_file(path: &Path) -> Result<File> {
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    if file
        .metadata()
        .is_ok_and(|about| about.len() > MAX_TEXT_BYTES as u64)
    {
        return Err(too_large(&name));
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
        // An atomic write needs leave only from the folder, so the file's own wish is heeded here.
        if about.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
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

fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot read `{name}`: {error}"))
}

fn too_large(name: &str) -> Diagnostic {
    Diagnostic::new(format!("`{name}` is past the limit of 1 GiB"))
}
