//! Texts, indexed by character. Indexing takes constant time, and so does a slice of most of one.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use ecow::EcoString;

use crate::diagnostic::{Diagnostic, Result};
use crate::input::MAX_TEXT_BYTES;

/// A text of up to this many bytes is cheap to copy, and to index by walking it.
const SHORT: usize = 128;

/// How many characters lie between two entries of a [`Buffer`]'s index.
const STRIDE: usize = 32;

/// A text. A short one is held inline, and a long one is shared until it changes.
#[derive(Clone)]
pub struct Text(Storage);

#[derive(Clone)]
enum Storage {
    /// A text that is ASCII or short.
    Whole {
        string: EcoString,
        chars: u32,
        is_ascii: bool,
    },
    Part(Arc<Part>),
}

struct Part {
    buffer: Arc<Buffer>,
    bytes: Range<usize>,
    chars: Range<usize>,
}

struct Buffer {
    string: EcoString,
    /// The offset of every character whose position is a multiple of [`STRIDE`].
    index: OnceLock<Vec<u32>>,
    /// The file that it was read from.
    origin: OnceLock<Box<str>>,
}

/// The entries that `text` adds to an index, if it comes after so many bytes and characters.
fn index_entries(text: &str, bytes: usize, chars: usize) -> impl Iterator<Item = u32> {
    let offsets = text.char_indices().map(move |(at, _)| (bytes + at) as u32);
    offsets
        .skip(chars.next_multiple_of(STRIDE) - chars)
        .step_by(STRIDE)
}

fn walk(text: &str, chars: usize) -> usize {
    text.char_indices()
        .nth(chars)
        .map_or(text.len(), |(at, _)| at)
}

impl Text {
    /// An error if a text of `bytes` would be past the limit.
    #[inline]
    pub fn check_size(bytes: usize) -> Result<()> {
        if bytes > MAX_TEXT_BYTES {
            return Err(Diagnostic::limit(
                "this text would be past the limit of 1 GiB",
            ));
        }
        Ok(())
    }

    #[inline]
    fn new(string: EcoString, chars: usize) -> Self {
        let is_ascii = chars == string.len();
        if is_ascii || string.len() <= SHORT {
            let chars = chars as u32;
            return Self(Storage::Whole {
                string,
                chars,
                is_ascii,
            });
        }
        Self::part(0..string.len(), 0..chars, Buffer::new(string))
    }

    fn part(bytes: Range<usize>, chars: Range<usize>, buffer: Arc<Buffer>) -> Self {
        Self(Storage::Part(Arc::new(Part {
            buffer,
            bytes,
            chars,
        })))
    }

    /// Moves it out a field at a time, for [`Value::move_to`](super::Value::move_to).
    #[inline(always)]
    pub(super) fn take(&mut self) -> Self {
        match &mut self.0 {
            Storage::Whole {
                string,
                chars,
                is_ascii,
            } => Self(Storage::Whole {
                string: std::mem::take(string),
                chars: std::mem::take(chars),
                is_ascii: *is_ascii,
            }),
            Storage::Part(_) => std::mem::replace(self, Self::new(EcoString::new(), 0)),
        }
    }

    /// The text of the file `name`, which errors in it will name.
    pub fn from_file(name: &str, text: &str) -> Self {
        let buffer = Buffer::new(text.into());
        buffer.origin.get_or_init(|| name.into());
        Self::part(0..text.len(), 0..text.chars().count(), buffer)
    }

    /// What an error in it calls it: the name of its file, if its lines are still the file's.
    pub fn origin(&self) -> &str {
        match &self.0 {
            Storage::Part(part) if part.bytes.start == 0 => part.buffer.origin.get(),
            _ => None,
        }
        .map_or("<text>", |name| name)
    }

    /// How many characters it has.
    #[inline]
    pub fn char_count(&self) -> usize {
        match &self.0 {
            Storage::Whole { chars, .. } => *chars as usize,
            Storage::Part(part) => part.chars.len(),
        }
    }

    /// The byte at which character `index` starts, or the length if there are too few.
    #[inline]
    pub fn offset(&self, index: usize) -> usize {
        match &self.0 {
            _ if index >= self.char_count() => self.len(),
            _ if self.char_count() == self.len() => index,
            Storage::Whole { string, .. } => walk(string, index),
            Storage::Part(part) => part.buffer.offset(part.chars.start + index) - part.bytes.start,
        }
    }

    /// The character at `index`.
    #[inline(always)]
    pub fn char_at(&self, index: usize) -> Option<char> {
        match &self.0 {
            Storage::Whole {
                string,
                is_ascii: true,
                ..
            } => string.as_bytes().get(index).copied().map(char::from),
            _ => self[self.offset(index)..].chars().next(),
        }
    }

    /// The characters in a range, which must be within the text.
    #[inline]
    pub fn slice(&self, chars: Range<usize>) -> Self {
        if let Storage::Whole {
            string,
            is_ascii: true,
            ..
        } = &self.0
            && chars.len() <= SHORT
        {
            return Self::new(string[chars.clone()].into(), chars.len());
        }
        let bytes = self.offset(chars.start)..self.offset(chars.end);
        let moved = |range: Range<usize>, by: usize| range.start + by..range.end + by;
        // A small part is copied, so that it does not keep a large buffer alive.
        let shares = |whole: &str| bytes.len() > SHORT.max(whole.len() / 4);
        match &self.0 {
            Storage::Whole { string, .. } if shares(string) => {
                Self::part(bytes, chars, Buffer::new(string.clone()))
            }
            Storage::Part(part) if shares(&part.buffer.string) => Self::part(
                moved(bytes, part.bytes.start),
                moved(chars, part.chars.start),
                part.buffer.clone(),
            ),
            _ => Self::new(self[bytes].into(), chars.len()),
        }
    }

    /// The text after a change that keeps ASCII as ASCII of the same length, if it is plain ASCII.
    #[inline]
    pub(crate) fn map_ascii(&self, change: fn(&EcoString) -> EcoString) -> Option<Self> {
        match &self.0 {
            Storage::Whole {
                string,
                is_ascii: true,
                ..
            } => Some(Self::new(change(string), string.len())),
            _ => None,
        }
    }

    /// Adds `other` at the end, in place if this text is not shared.
    pub fn push(&mut self, other: &Text) -> Result<()> {
        let (bytes, chars) = (
            self.len() + other.len(),
            self.char_count() + other.char_count(),
        );
        Self::check_size(bytes)?;
        // `EcoString` copies a shared text a byte at a time, which is slow enough to hold up Ctrl-C.
        let is_small_addition = other.len() <= 4096 + self.len() / 8;
        if is_small_addition {
            let pushed = match &mut self.0 {
                Storage::Whole {
                    string,
                    chars: count,
                    is_ascii: true,
                } if chars == bytes => {
                    string.push_str(other);
                    *count = chars as u32;
                    Some(())
                }
                Storage::Whole { string, .. } => {
                    string.push_str(other);
                    *self = Self::new(std::mem::take(string), chars);
                    Some(())
                }
                Storage::Part(part) => Arc::get_mut(part).and_then(|part| part.push(other)),
            };
            if pushed.is_some() {
                return Ok(());
            }
        }
        let mut joined = EcoString::with_capacity(bytes);
        joined.push_str(self);
        joined.push_str(other);
        *self = Self::new(joined, chars);
        Ok(())
    }
}

impl Part {
    /// Adds `other` in place, if this is the end of a buffer that nothing shares.
    fn push(&mut self, other: &Text) -> Option<()> {
        let buffer = Arc::get_mut(&mut self.buffer)?;
        // What was cut off the end is still there.
        buffer.string.truncate(self.bytes.end);
        if let Some(index) = buffer.index.get_mut() {
            index.truncate(self.chars.end.div_ceil(STRIDE));
            index.extend(index_entries(other, self.bytes.end, self.chars.end));
        }
        buffer.string.push_str(other);
        self.bytes.end += other.len();
        self.chars.end += other.char_count();
        Some(())
    }
}

impl Buffer {
    fn new(string: EcoString) -> Arc<Self> {
        Arc::new(Self {
            origin: OnceLock::new(),
            string,
            index: OnceLock::new(),
        })
    }

    fn offset(&self, position: usize) -> usize {
        if position == 0 {
            return 0;
        }
        let index = self
            .index
            .get_or_init(|| index_entries(&self.string, 0, 0).collect());
        let near = index[position / STRIDE] as usize;
        near + walk(&self.string[near..], position % STRIDE)
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.0 {
            Storage::Whole { string, .. } => string,
            Storage::Part(part) => &part.buffer.string[part.bytes.clone()],
        }
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(&**self, &**other) || **self == **other
    }
}

impl Eq for Text {}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Text {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Self {
        let chars = if text.is_ascii() {
            text.len()
        } else {
            text.chars().count()
        };
        Self::new(text.into(), chars)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<char> for Text {
    #[inline]
    fn from(character: char) -> Self {
        Self::new(character.into(), 1)
    }
}
