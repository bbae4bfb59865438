//! Bytes to text: UTF-8, or UTF-16 with a byte-order mark.

use std::io::{self, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::InputError;
use crate::budget::Stop;

/// The most bytes in a text or a file.
pub const MAX_TEXT_BYTES: usize = 1 << 30;

/// Reads start small, so that a short script touches little memory, and grow to this.
const CHUNK_BYTES: usize = 64 << 10;

/// Decodes a stream a chunk at a time.
pub struct TextStream<R> {
    pub(super) name: String,
    reader: R,
    decoder: Decoder,
    bytes: Vec<u8>,
    decoded: String,
    malformed: bool,
    has_line_feed: bool,
}

impl<R: Read> TextStream<R> {
    /// Reads from `reader`, which errors call `name`.
    pub fn new(name: &str, reader: R) -> Self {
        Self {
            name: name.into(),
            reader,
            decoder: UTF_8.new_decoder(),
            bytes: vec![0; 1 << 10],
            decoded: String::new(),
            malformed: false,
            has_line_feed: false,
        }
    }

    /// Adds what has arrived to `text`, which starts on `first_line`. False once the stream ends.
    pub fn read_more(&mut self, text: &mut String, first_line: usize) -> Result<bool, InputError> {
        if self.malformed {
            let shown = format!("{text}�");
            return Err(
                InputError::at(text.len()..shown.len(), "this is not UTF-8 text")
                    .help("save it as UTF-8, or as UTF-16 with a byte-order mark")
                    .within(&self.name, &shown, first_line),
            );
        }
        let length = match self.reader.read(&mut self.bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            outcome => outcome.map_err(|error| InputError::unreadable(&self.name, &error))?,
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
            return Err(InputError::too_large(&self.name));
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

/// All the text of a stream, which errors call `name`.
pub fn read_text(name: &str, reader: impl Read) -> Result<String, InputError> {
    let (mut stream, mut text) = (TextStream::new(name, reader), String::new());
    while stream.read_more(&mut text, 1)? {}
    text.shrink_to_fit();
    Ok(text)
}

/// The text that `bytes` hold, which errors call `name`. Plain UTF-8 is not copied.
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<String, InputError> {
    match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') && text.contains('\n') => Ok(text),
        Ok(text) => read_text(name, text.as_bytes()),
        Err(error) => read_text(name, error.as_bytes()),
    }
}

/// All the bytes of a stream, which errors call `name`.
pub fn read_bytes(name: &str, reader: impl Read) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    let mut reader = reader.take(MAX_TEXT_BYTES as u64 + 1);
    match reader.read_to_end(&mut bytes) {
        Ok(length) if length > MAX_TEXT_BYTES => Err(InputError::too_large(name)),
        Ok(_) => {
            bytes.shrink_to_fit();
            Ok(bytes)
        }
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(Stop::OutOfMemory.into()),
        Err(error) => Err(InputError::unreadable(name, &error)),
    }
}
